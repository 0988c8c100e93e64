//! The Queen, who faces the screen with a chain in each fist, and her wings.

use super::colors::*;
use super::sketch;
use vblank_kit::prelude::*;

asset!(pub QUEEN: Sheet = Frames::new()
    .animation("smug", 130, poses(4, |phase| queen(SMUG, phase)))
    .animation("furious", 80, poses(4, |phase| queen(FURIOUS, phase)))
    .animation("casting", 60, poses(4, |phase| queen(ENTRANCED, phase)))
    .animation("stricken", 60, poses(2, |phase| queen(STRICKEN, phase + 0.25))));
asset!(pub QUEEN_WINGS: Sheet = Frames::new()
    .animation("beat", 60, [1.0, 0.94, 0.78, 0.62, 0.84].map(wings)));

const HAIR: Ramp = VIOLET;

const FACE: Legend = Legend::new()
    .color('#', INK)
    .color('W', Color::WHITE)
    .ramp("  gG", GREEN)
    .ramp("mrR", RED)
    .ramp("  yY", YELLOW)
    .ramp(" s", SKIN)
    .ramp("  Pp", PINK);

// The left half of each face.
const SMUG: &str = "
    ..####.....
    ......##...
    #..........
    .#######...
    .#PPPPP##..
    .########..
    ..#Wg#gW...
    ...WGGGW...
    .pp.sss...s
    ppp.m......
    ....mmmmmmm
    .....mWWWWW
    ......mWmmm
    .......mm..";
const FURIOUS: &str = "
    .##........
    ..###......
    #...###....
    .###..###..
    .#WW###.##.
    .#WRRW###..
    ..#R#RWW#..
    ...#####...
    ..........s
    .....mmmmmm
    ....mWWmWWm
    ....mWmmmmm
    ....mmWrWWr
    .....mmmmmm";
const ENTRANCED: &str = "
    ..###......
    .....##....
    #.####.#...
    .#YWWY##...
    .#WWWWWY#..
    .#WWWWWW#..
    ..#YWWY#...
    ...####....
    ..........s
    ........mmm
    .......mWWW
    .......mmmm
    .......mmrr
    ........mmm";
const STRICKEN: &str = "
    ......##...
    ...###.....
    ...........
    ..##..##...
    ...####....
    ....##.....
    ...####....
    ..##..##...
    ..........s
    .......mmmm
    ......mWWWW
    ......mmmmm
    ......mmrRR
    .......mmmm";

fn queen(face: &str, phase: f64) -> Picture {
    sketch(76, 100, |figure| {
        locks(figure, phase);
        body(figure, phase);
        let ear = Shape::path("M-11 -20 Q-19 -21 -27 -27 Q-22 -13 -11 -11 Z");
        figure.part(ear.symmetric(0), Paint::round(SKIN).lined());
        figure.shade(Shape::line([(-21, -21), (-14, -16)]).symmetric(0), -1);
        let cheeks = "M-13 -20 Q-13 -30 0 -30 Q13 -30 13 -20 Q14 -7 0 -3 Q-14 -7 -13 -20 Z";
        figure.part(Shape::path(cheeks), Paint::flat(SKIN).lighter().lined());
        let fringe = "M0 -34 Q-16 -34 -15 -16 Q-12 -24 -7 -25 Q-3 -25 0 -28 Z";
        figure.part(Shape::path(fringe).symmetric(0), Paint::shiny(HAIR));
        figure.stamp(&Picture::grid(face, FACE).symmetric(), (0, -14));
        crown(figure);
    })
}

/// Her hair burns like a torch.
fn locks(figure: &mut Figure, phase: f64) {
    for (nth, degrees) in (0..).zip([132, 100, 68, 38]) {
        let flicker = wave(phase + f64::from(nth) * 0.3) * 2.0;
        let root = Joint::at(0, -19).turn(degrees);
        let lock = [root.go(0, -8), root.go(1, -19), root.go(flicker - 7.0, -30)];
        figure.part(Shape::stroke(lock, 8, 0.6).symmetric(0), HAIR);
    }
}

fn body(figure: &mut Figure, phase: f64) {
    for side in [-1.0, 1.0] {
        let foot = Joint::at(side * 3.0, 28.0 + wave(phase) * side * 1.5);
        figure.part(Shape::limb((side * 4.0, 14), 3, foot, 1.7), SKIN);
        figure.part(Shape::limb(foot, 2.3, foot.go(side, 5), 0.8), PINK);
    }
    for (degrees, ramp) in [(66, VIOLET), (42, PINK), (15, VIOLET)] {
        let waist = Joint::at(0, 6).turn(f64::from(degrees) + wave(phase) * 3.0);
        let petal = Shape::path("M0 0 Q9 9 0 19 Q-9 9 0 0 Z").on(waist);
        figure.part(petal.symmetric(0), ramp);
    }
    figure.part(
        Shape::path("M-7 -5 H7 L4 8 L0 11 L-4 8 Z"),
        Paint::shiny(PINK).lined(),
    );
    figure.mark(Shape::rect((-8, 5), 16, 2), GOLD);
    let arm = Shape::limb((8, -1), 2.4, (15, 6), 2).plus(Shape::limb((15, 6), 2, (12, 14), 2));
    figure.part(arm.symmetric(0), Paint::flat(SKIN).lined());
    figure.part(
        Shape::circle((12, 15), 3.3).symmetric(0),
        Paint::round(COAT).lined(),
    );
    figure.part(
        Shape::circle((9, -2), 3.8).symmetric(0),
        Paint::round(VIOLET).lined(),
    );
}

fn crown(figure: &mut Figure) {
    let spikes = "M-9 -30 L-13 -43 L-6 -37 L0 -47 L6 -37 L13 -43 L9 -30 Q0 -32 -9 -30 Z";
    figure.part(Shape::path(spikes), Paint::bevel(GOLD, 1).lined());
    figure.mark(
        Shape::path("M0 -40 L3 -36 L0 -32 L-3 -36 Z"),
        Paint::flat(RED),
    );
    for (tip, hue) in [((-13, -43), GREEN), ((0, -46), BLUE), ((13, -43), GREEN)] {
        figure.part(Shape::circle(tip, 2.2), Paint::shiny(hue));
    }
}

/// A moth's wings, with an eye on each.
fn wings(spread: f64) -> Picture {
    sketch(140, 110, |figure| {
        let lower =
            Shape::path("M3 0 Q30 -2 42 12 Q48 24 38 26 Q40 34 46 40 Q28 38 18 24 Q8 14 3 0 Z");
        figure.part(lower, Paint::bevel(BLUE, 2).darker());
        figure.mark(
            Shape::path("M6 3 Q28 2 37 13 Q41 21 33 23 Q22 24 6 3 Z"),
            Paint::flat(TURF),
        );
        figure.mark(Shape::circle((30, 15), 5), PINK.at(2));
        figure.mark(Shape::circle((30, 15), 2.5), YELLOW.at(3));

        let upper = "M3 -3 Q18 -42 64 -48 Q69 -36 62 -29 Q64 -19 55 -15 Q54 -5 43 -4 Q24 4 3 -3 Z";
        figure.part(Shape::path(upper), Paint::flat(PLUM).lined());
        let bands = [
            VIOLET.at(2),
            BLUE.at(2),
            TURF.at(2),
            GREEN.at(3),
            YELLOW.at(3),
        ];
        for (nth, color) in (0..).zip(bands) {
            let size = 0.9 - f64::from(nth) * 0.12;
            figure.mark(Shape::path(upper).scaled(size, size).moved(1, -1), color);
        }
        for tip in [(60, -43), (59, -29), (52, -15), (41, -5)] {
            figure.mark(Shape::line([(4, -4), tip]), PLUM.at(3));
            figure.mark(Shape::circle(tip, 1.5), Color::WHITE);
        }
        let eye = Joint::at(42, -25).turn(-30);
        figure.mark(Shape::ellipse((0, 0), 10, 7).on(eye), PLUM.at(1));
        figure.mark(Shape::ellipse((0, 0), 8.4, 5.2).on(eye), Color::WHITE);
        figure.mark(Shape::circle(eye, 4.4), PINK.at(2));
        figure.mark(Shape::circle(eye, 2.2), INK);
        figure.stretch((0, 0), spread, 1);
    })
    .cropped(70, 0, 70, 110)
    .mirrored()
    .symmetric()
}
