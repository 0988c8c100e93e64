//! Chompers, Jollinesses and the Crystal Giant.

use super::colors::*;
use super::{crystal, hostile, sketch};
use vblank_kit::prelude::*;

asset!(pub CHOMPER: Sheet = Frames::new()
    .animation("chomp", 80, poses(4, |phase| chomper(34.0 + wave(phase) * 18.0, phase)))
    .animation("glow", 50, poses(2, |phase| chomper(60.0, phase + 0.25))));
asset!(pub JOLLINESS: Sheet = Frames::new()
    .animation("smile", 120, poses(4, |phase| jolliness(PINK, SMILE, phase)))
    .animation("seethe", 50, [jolliness(RED, GRIN, 0.25), jolliness(PINK, GRIN, 0.75)])
    .animation("lunge", 60, poses(2, |phase| jolliness(RED, GAPE, phase + 0.25))));
// From dark to light.
asset!(pub GIANT: Sheet = [
    giant(PLUM, VIOLET, RED),
    giant(VIOLET, BLUE, RED),
    giant(COAT, BLUE, RED),
]);
asset!(pub PIECE: Image = hostile(sketch(32, 20, |figure| {
    crystal(figure, Joint::at(-4, 0).turn(-90), 3.0, 8.0, VIOLET);
    crystal(figure, Joint::at(-5, 0).turn(90), 5.0, 17.0, RED);
}).outlined(Color::WHITE)));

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
fn chomper(gape: f64, phase: f64) -> Picture {
    hostile(sketch(36, 36, |figure| {
        for tilt in [-62.0, -22.0] {
            let wing = Joint::at(-4, -4).turn(tilt + wave(phase * 2.0 + 0.25) * 14.0);
            figure.part(
                Shape::ellipse((0, -6.5), 2.8, 6).on(wing),
                Paint::round(BLUE).darker(),
            );
        }
        figure.part(Shape::stroke([(-6, 2), (-11, 5), (-14, 2)], 2.5, 0.5), BLUE);
        figure.part(Shape::circle((-2, 0), 5.5), RED.at(0));
        for side in [1.0, -1.0] {
            let hinge = Joint::at(-5, 0.5).turn(side * gape * 0.55);
            for along in [6.5, 10.0, 13.5] {
                let fang = Shape::path("M-2 1 L0 -3.4 L2 1 Z").moved(along, 0);
                figure.part(fang.scaled(1, side).on(hinge), Color::WHITE);
            }
            let jaw = Shape::path("M-4 0 Q-3 8 5 8 Q14 8 15.5 0 Z");
            let depth = if side > 0.0 { 0.75 } else { -1.1 };
            figure.part(jaw.scaled(1, depth).on(hinge), Paint::shiny(BLUE));
            if side < 0.0 {
                let eye = Picture::grid("###..\nWW###\nWWRW#\n.WWW.", KEY);
                figure.stamp(&eye, hinge.go(7, -5));
            }
        }
        figure.outline(INK);
    }))
}

fn jolliness(flesh: Ramp, face: &str, phase: f64) -> Picture {
    hostile(sketch(30, 34, |figure| {
        figure.part(Shape::limb((2, -6), 2.2, (4, -11), 0.6), BONE);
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
        figure.outline(INK);
    }))
}

/// A golem five times the heroine's height, whose soles are 46 pixels below its centre.
fn giant(body: Ramp, spikes: Ramp, eyes: Ramp) -> Picture {
    hostile(sketch(124, 132, |figure| {
        let slab = |figure: &mut Figure, outline: &str| {
            figure.part(
                Shape::path(outline).symmetric(0),
                Paint::bevel(body, 2).lined(),
            );
        };
        for side in [-1, 1] {
            for (x, y, degrees, height) in [(30, -20, 48, 28), (24, -24, 18, 33), (7, -36, 20, 22)]
            {
                let root = Joint::at(side * x, y).turn(side * degrees);
                crystal(figure, root, 5.0, f64::from(height), spikes);
            }
        }
        crystal(figure, Joint::at(0, -38), 5.5, 26.0, spikes);
        slab(figure, "M4 16 H20 L23 34 L27 44 H6 L7 32 Z");
        slab(figure, "M27 -18 L40 -14 L45 8 L33 10 Z");
        slab(figure, "M-1 -27 H22 L32 -16 L27 4 L17 22 H-1 Z");
        slab(figure, "M33 4 L46 2 L51 16 L46 28 L32 27 L29 15 Z");
        slab(figure, "M20 -28 L34 -27 L41 -16 L32 -8 L21 -13 Z");
        for facet in [
            "M27 4 L17 22 H0 L14 8 Z",
            "M40 16 L51 16 L46 28 L32 27 Z",
            "M14 30 L23 34 L27 44 H12 Z",
            "M31 -18 L41 -16 L32 -8 Z",
        ] {
            figure.shade(Shape::path(facet).symmetric(0), -1);
        }
        for facet in [
            "M8 -8 L20 -11 L24 -2 Z",
            "M34 6 L43 5 L37 15 Z",
            "M23 -25 L32 -25 L26 -17 Z",
            "M9 24 L17 24 L10 33 Z",
        ] {
            figure.shade(Shape::path(facet).symmetric(0), 1);
        }
        figure.part(
            Shape::path("M0 -7 L9 5 L0 18 L-9 5 Z"),
            Paint::glow(eyes).lined(),
        );
        slab(figure, "M-1 -43 H10 L17 -33 L14 -17 L7 -11 H-1 Z");
        figure.part(
            Shape::path("M-13 -35 L-2 -30 L-3 -25 L-11 -26 Z").symmetric(0),
            INK,
        );
        figure.part(
            Shape::path("M-11 -32 L-4 -29 V-27 H-10 Z").symmetric(0),
            eyes.at(3),
        );
        let mouth = "M-9 -22 L-6 -20 L-3 -22 L0 -20 L3 -22 L6 -20 L9 -22 L7 -15 L3 -17 L0 -14 \
                     L-3 -17 L-7 -15 Z";
        figure.part(Shape::path(mouth), INK);
    }))
}
