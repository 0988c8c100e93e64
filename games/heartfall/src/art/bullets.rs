//! What is fired, by either side. An enemy bullet has a white core, a coloured body and a dark rim.

use super::colors::*;
use super::flame_shape;
use vblank_kit::prelude::*;

/// Every bullet's animation has this many frames.
const BEATS: u32 = 4;

asset!(pub WISP_ORB: Sheet = orb(GLOW_CYAN));
asset!(pub SIN_ORB: Sheet = orb(GLOW_VIOLET));
asset!(pub RED_ORB: Sheet = orb(GLOW_RED));
asset!(pub FLAME: Sheet = pointed(GLOW_FIRE, flame));
asset!(pub SNOWFLAKE: Sheet = spinning(GLOW_ICE, 6, 3.0));
asset!(pub GREEN_BLADE: Sheet = pointed(GLOW_WIND, blade));
asset!(pub CYAN_BLADE: Sheet = pointed(GLOW_CYAN, blade));
asset!(pub BOLT: Sheet = pointed(GLOW_GOLD, bolt));
asset!(pub GOLD_TRIANGLE: Sheet = spinning(GLOW_GOLD, 3, 3.1));
asset!(pub BLUE_TRIANGLE: Sheet = spinning(GLOW_ICE, 3, 3.1));
asset!(pub GOLD_SEED: Sheet = pointed(GLOW_GOLD, blade));
asset!(pub GOLD_PELLET: Sheet = pellet(GLOW_GOLD));
asset!(pub GREEN_PELLET: Sheet = pellet(GLOW_WIND));
asset!(pub SPEAR: Sheet = Frames::new().animation("gleam", 140, poses(2, spear)).pivot(7, 68));
asset!(pub CRATER: Image = Picture::grid(CRACKS, ARMS));
asset!(pub VINE_SHOT: Image = vine());
asset!(pub HYPER_SHOT: Image = petal().picture().pivot(30, 10));

fn glowing(ramp: Ramp, shape: Shape, is_flashing: bool) -> Picture {
    let mut figure = Figure::new(15, 15);
    let paint = Paint::glow(ramp);
    figure.part(
        shape.moved(7.5, 7.5),
        if is_flashing { paint.lighter() } else { paint },
    );
    let mut picture = figure.picture();
    picture.set(7, 7, Color::WHITE);
    picture
}

fn orb(ramp: Ramp) -> Vec<Picture> {
    poses(BEATS, |phase| {
        let wobble = wave(phase) * 0.5;
        glowing(
            ramp,
            Shape::ellipse((0, 0), 3.8 + wobble, 3.8 - wobble),
            phase == 0.0,
        )
    })
}

fn spinning(ramp: Ramp, tips: u32, inner: f64) -> Vec<Picture> {
    poses(BEATS, |phase| {
        let turn = Joint::at(0, 0).turn(phase * 360.0 / f64::from(tips));
        glowing(ramp, Shape::star((0, 0), tips, inner, 5.4).on(turn), false)
    })
}

/// `shape` is drawn flying upward, and the console needs it flying right.
fn pointed(ramp: Ramp, shape: fn(f64) -> Shape) -> Vec<Picture> {
    let turn = Joint::at(0, 0).turn(90.0);
    poses(BEATS, |phase| {
        glowing(ramp, shape(phase).on(turn), phase == 0.0)
    })
}

fn flame(phase: f64) -> Shape {
    flame_shape((0.0, 1.0), 3.6, 7.0, phase).scaled(1, -1)
}

fn blade(_phase: f64) -> Shape {
    Shape::path("M0 -5.5 Q5.4 0 0 5 Q-5.4 0 0 -5.5 Z")
}

fn bolt(phase: f64) -> Shape {
    let zigzag = Shape::path("M1 -6 L1.5 -1.5 L4 -1 L-1 6 L-1.5 1.5 L-4 1 Z");
    zigzag.scaled(if phase < 0.5 { 1 } else { -1 }, 1)
}

fn pellet(ramp: Ramp) -> Vec<Picture> {
    let beats = "
        .11. .11. .22. .11.
        1441 1441 2442 1441
        1431 1441 2442 1341
        .00. .11. .11. .11.";
    Picture::grids(beats, Legend::new().ramp("01234", ramp))
}

const ARMS: Legend = Legend::new()
    .ramp("01234", LINEN)
    .ramp("abcde", GOLD)
    .ramp("ABCDE", RED)
    .color('#', INK);

const BUTT: &str = "
    ......###......
    .....#edc#.....
    .....#dcb#.....";

const SHAFT: &str = "
    .....#DCB#.....
    .....#DCB#.....
    .....#DCB#.....
    .....#DCB#.....
    .....#DCB#.....
    .....#DCB#.....
    .....#DCB#.....
    .....#DCB#.....
    .....#DCB#.....
    .....#edc#.....";

/// A steel leaf with a ridge, under a gold collar and two wings.
const HEAD: &str = "
    ....#edccb#....
    .##.#dccbb#.##.
    #ed#########cb#
    #edddddcccccbb#
    .##ddcccccbb##.
    ...###431###...
    ....#44311#....
    ...#4443111#...
    ..#444431111#..
    ..#444431111#..
    ..#444431111#..
    ..#444431111#..
    ..#444431111#..
    ...#4443111#...
    ...#4443111#...
    ...#4443111#...
    ....#44311#....
    ....#44311#....
    ....#44311#....
    .....#431#.....
    .....#431#.....
    .....#431#.....
    ......#4#......
    ......#4#......
    ......#4#......
    .......#.......";

const CRACKS: &str = "
    ..1.....#.....1..
    1..##.#####.##..1
    .###0#######0###.
    ...##1#####1##...
    .##...#...#...##.";

/// Point down. Its blade catches the light in turn.
fn spear(phase: f64) -> Picture {
    let shaft = Picture::grid(SHAFT, ARMS).repeated(15, 40);
    let mut spear = Picture::new(15, 69);
    spear
        .stamp(&Picture::grid(BUTT, ARMS), 0, 0)
        .stamp(&shaft, 0, 3)
        .stamp(&Picture::grid(HEAD, ARMS), 0, 43);
    let glint = if phase < 0.5 { 1 } else { 2 };
    spear.replaced(LINEN.at(1), BLUE.at(1 + glint))
}

/// Two twining stems. One shot ends where the next begins, so a stream of them is one vine.
fn vine() -> Picture {
    let mut figure = Figure::new(30, 96);
    for side in [-1.0, 1.0] {
        let stem = (0..=24).map(|n| {
            (
                15.0 + side * wave(f64::from(n) / 8.0) * 6.0,
                f64::from(n) * 4.0,
            )
        });
        figure.part(Shape::stroke(stem, 2.1, 2.1), SAP);
        let leaf = Shape::path("M0 0 Q0 -8 8 -9 Q9 -1 0 0 Z").scaled(side, 1);
        figure.part(leaf.moved(15.0 + side * 5.0, 52.0 + side * 8.0), SAP);
    }
    figure.picture().cropped(0, 32, 30, 32)
}

/// A long petal, flying right.
fn petal() -> Figure {
    let mut figure = Figure::new(44, 20);
    figure.part(
        Shape::path("M1 10 Q30 -3 43 10 Q30 23 1 10 Z"),
        Paint::glow(BLUSH),
    );
    figure.outline(BLUSH.at(0));
    figure
}
