//! Chompers, Jollinesses and the Crystal Giant.

use super::colors::*;
use super::{crystal, sketch};
use vblank_kit::prelude::*;

asset!(pub CHOMPER: Sheet = Frames::new()
    .animation("chomp", 80, poses(4, |phase| chomper(34.0 + wave(phase) * 18.0, phase, false)))
    .animation("glow", 50, poses(2, |phase| chomper(60.0, phase + 0.25, true))));
asset!(pub JOLLINESS: Sheet = Frames::new()
    .animation("smile", 120, poses(4, |phase| jolliness(PINK, SMILE, phase)))
    .animation("seethe", 50, [jolliness(RED, GRIN, 0.25), jolliness(YELLOW, GRIN, 0.75)])
    .animation("lunge", 60, poses(2, |phase| jolliness(RED, GAPE, phase + 0.25))));
// From dark to light.
asset!(pub GIANT: Sheet = [
    giant(AMETHYST, PLUM, PINK),
    giant(VIOLET, BLUE, YELLOW),
    giant(COAT, PINK, RED),
]);
asset!(pub PIECE: Image = sketch(26, 16, |figure| {
    crystal(figure, Joint::at(-4, 0).turn(-90), 3.0, 8.0, VIOLET);
    crystal(figure, Joint::at(-5, 0).turn(90), 5.0, 17.0, RED);
}).outlined(Color::WHITE));

const KEY: Legend = Legend::new()
    .color('#', INK)
    .color('W', Color::WHITE)
    .ramp(" rR", RED);

const SMILE: &str = "
    .WWW.......
    WWWWW..WWW.
    WW##W..W#W.
    WW##W..WWW.
    .WWW.......
    #.........#
    ###########
    .#WW#WW#W#.
    ..#######..";
const GRIN: &str = "
    ##.......##
    W###...###W
    WWW##.##WWW
    .W#W...W#W.
    ...........
    ###########
    #WW#WW#WW##
    #W#WW#WW#W#
    .#########.";
const GAPE: &str = "
    WW#.....#WW
    .W##...##W.
    ..#######..
    .#WW#W#WW#.
    ##W##W##W##
    ###########
    ###rRRRr###
    .#WrRWRrW#.
    ..#######..";

/// A pixie that is mostly jaws. They are `gape` degrees apart.
fn chomper(gape: f64, phase: f64, glows: bool) -> Picture {
    sketch(36, 36, |figure| {
        for tilt in [-62.0, -22.0] {
            let wing = Joint::at(-4, -4).turn(tilt + wave(phase * 2.0 + 0.25) * 14.0);
            figure.part(
                Shape::ellipse((0, -6.5), 2.8, 6).on(wing),
                Paint::round(BLUE).lighter(),
            );
        }
        figure.part(Shape::stroke([(-6, 2), (-11, 5), (-14, 2)], 2.5, 0.5), GOLD);
        figure.part(Shape::circle((-2, 0), 5.5), RED.at(0));
        for side in [1.0, -1.0] {
            let hinge = Joint::at(-5, 0.5).turn(side * gape * 0.55);
            for along in [6.5, 10.0, 13.5] {
                let fang = Shape::path("M-2 1 L0 -3.4 L2 1 Z").moved(along, 0);
                figure.part(fang.scaled(1, side).on(hinge), Color::WHITE);
            }
            let jaw = Shape::path("M-4 0 Q-3 8 5 8 Q14 8 15.5 0 Z");
            let depth = if side > 0.0 { 0.75 } else { -1.1 };
            figure.part(
                jaw.scaled(1, depth).on(hinge),
                Paint::shiny(if glows { GOLD } else { YELLOW }),
            );
            if side < 0.0 {
                let eye = Picture::grid("###..\nWW###\nWWRW#\n.WWW.", KEY);
                figure.stamp(&eye, hinge.go(7, -5));
            }
        }
        if glows {
            let spark = Shape::star((6, 0.5), 4, 2.8, 7.0 + wave(phase) * 2.0);
            figure.part(spark, Paint::glow(YELLOW).lighter());
        }
        figure.outline(INK);
    })
}

fn jolliness(flesh: Ramp, face: &str, phase: f64) -> Picture {
    sketch(26, 32, |figure| {
        figure.part(Shape::limb((2, -6), 2.2, (5, -13), 0.4), YELLOW);
        figure.part(
            Shape::stroke([(-2, -6), (-6, -9), (-10, -7)], 2.4, 0.6),
            BLUE,
        );
        let lumps = (0..6).map(|nth| {
            let swell = wave(phase + f64::from(nth) * 0.37) * 0.9;
            Shape::circle(Joint::at(0, 0).turn(nth * 60 + 15).go(0, 4.4), 4.0 + swell)
        });
        figure.part(
            Shape::all(lumps).plus(Shape::circle((0, 0), 5)),
            Paint::shiny(flesh),
        );
        figure.mark(Shape::circle((-6, -6), 4.5), COAT);
        figure.stamp(&Picture::grid(face, KEY), (0, 0.5));
    })
}

fn giant(body: Ramp, spikes: Ramp, eyes: Ramp) -> Picture {
    sketch(60, 60, |figure| {
        let center = Joint::at(0, 2);
        for (degrees, height) in [
            (-100, 23),
            (100, 23),
            (-62, 27),
            (62, 26),
            (-28, 27),
            (30, 29),
            (0, 31),
        ] {
            crystal(figure, center.turn(degrees), 4.5, f64::from(height), spikes);
        }
        let block = "M-9 -14 H9 L17 -4 L15 10 L8 17 H-8 L-15 10 L-17 -4 Z";
        figure.part(Shape::path(block), Paint::bevel(body, 1).lined());
        figure.shade(Shape::path("M-9 -14 H3 L-5 -6 L-17 -4 Z"), 1);
        figure.shade(Shape::path("M17 -4 L15 10 L8 17 H-2 L9 6 Z"), -1);
        figure.part(
            Shape::path("M-13 -6 L-2 -1 L-3 4 L-11 3 Z").symmetric(0),
            INK,
        );
        figure.part(
            Shape::path("M-11 -3 L-4 0 V2 H-10 Z").symmetric(0),
            eyes.at(3),
        );
        let mouth = "M-9 7 L-6 9 L-3 6.5 L0 9 L3 6.5 L6 9 L9 7 L7 14 L3 12 L0 14.5 L-3 12 L-7 14 Z";
        figure.part(Shape::path(mouth), INK);
    })
}
