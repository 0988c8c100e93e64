//! Machines, doors, gongs, lamps and loot.

use super::colors::*;
use super::effects::flame;
use vblank_kit::prelude::*;

const MARKS: Legend = Legend::new().color('#', INK);
/// Sun, moon, wave and leaf.
const EMBLEM_GRIDS: &str = "
    ....#.... ...####.. ......... ......###
    .#.....#. .####.... .##...##. ...######
    ...###... .###..... #..#.#..# ..####.##
    ..#####.. ###...... ....#.... .####.###
    #.#####.# ###...... ......... .###.###.
    ..#####.. ####....# .##...##. .##.####.
    ...###... .######## #..#.#..# .#.####..
    .#.....#. .#######. ....#.... .#.......
    ....#.... ...###... ......... #........";
const UNFOUND: Ramp = Ramp::new(&[0x1a1c2c, 0x1a1c2c, 0x504e70, 0x565e74, 0x8690a2]);
const PAPER: Legend = Legend::new().ramp("01234", BLOSSOM);
const CRANE_GRIDS: &str = "
    .....4.......... ................
    .....44.....44.. ............44..
    4....443...4.322 4..........4.322
    43...4433..43... 43.........43...
    .43..44332.43... .43..4443..43...
    .433.4433243.... .433444332.3....
    ..33344332432... ..344443322432..
    ...3344322332... ..444433222332..
    ....22222222.... .44433222222....
    .....111111..... .33..111111.....";
const SMALL_CRANE: &str = "
    ...4.......
    4..44...44.
    43.443.4..3
    .3344334...
    ..333333...
    ...2222....";
const BLOCK_HEIGHT: i32 = 160;

asset!(pub PLANK: Image = plank().pivot(0, 0));
asset!(pub RISER: Image = riser().pivot(0, 0));
asset!(pub STAMPER: Sheet = Frames::from([stamper(RAVEN), stamper(FIRE)]).pivot_at_feet());
asset!(pub FLOOR_MARK: Image = Picture::from_fn(48, 7, |x, y| match (x + y) / 4 % 2 {
    _ if y == 6 || x == 0 || x == 47 => INK,
    0 => GOLD.at(2),
    _ => RAVEN.at(1),
}).pivot(24, 0));
asset!(pub SLABS: Sheet = Frames::from([0, 1, 2].map(slab)).pivot(0, 0));
asset!(pub DOORS: Sheet = Frames::new()
    .still("key", door(WOOD, "..##..\n.####.\n.####.\n..##..\n..##..\n.####."))
    .still("gongs", door(JADE, ".####.\n#....#\n#.##.#\n#.##.#\n#....#\n.####."))
    .still("target", door(AZURE, "..##..\n..##..\n##..##\n##..##\n..##..\n..##.."))
    .still("guards", door(RED, "#....#\n.#..#.\n..##..\n..##..\n##..##\n##..##"))
    .pivot(0, 0));
asset!(pub KEY: Sheet = Frames::new().animation("gleam", 120, poses(6, key)));
asset!(pub GONG: Sheet = Frames::from([gong(WOOD), gong(GOLD)]).pivot_at_feet());
asset!(pub EMBLEMS: Sheet = Picture::grids(EMBLEM_GRIDS, MARKS)
    .into_iter()
    .flat_map(|emblem| [emblem.clone(), emblem.silhouette(RED.at(2))])
    .collect::<Vec<_>>());
asset!(pub TARGETS: Sheet = Frames::new().still("hung", target(true)).still("low", target(false))
    .pivot(10, 34));
asset!(pub CRANE: Sheet = Frames::new()
    .animation("flap", 260, Picture::grids(CRANE_GRIDS, PAPER))
    .each(|crane| crane.outlined(INK)));
asset!(pub CRANE_TALLY: Sheet = Frames::from([UNFOUND, BLOSSOM].map(|paper| {
    Picture::grid(SMALL_CRANE, PAPER).recolored(BLOSSOM, paper).outlined(INK)
})));
asset!(pub CLUE: Image = scroll());
asset!(pub SIGN: Image = Frames::from(sign()).pivot_at_feet());
asset!(pub SHRINE: Sheet = Frames::new()
    .still("cold", shrine(None))
    .animation("lit", 100, poses(4, |phase| shrine(Some(phase))))
    .pivot_at_feet());
asset!(pub EXIT: Sheet = Frames::new().animation("shine", 130, poses(4, gate)).pivot_at_feet());
asset!(pub LAMPS: Sheet = Frames::new()
    .animation("lantern", 260, poses(4, lantern))
    .animation("torch", 90, poses(4, torch)));
asset!(pub LOOT: Sheet = Frames::new()
    .animation("coin", 110, poses(6, coin))
    .timed(&[330, 70, 60, 50, 60, 70])
    .animation("rice", 300, [0, 1].map(rice))
    .still("jar", jar()));

fn plank() -> Picture {
    let mut figure = Figure::new(48, 9);
    figure.part(
        Shape::rounded((1, 1), 46, 6, 1),
        Paint::bevel(WOOD, 1).lighter(),
    );
    for (x, y, length) in [(9, 3, 12), (24, 4, 14)] {
        figure.shade(Shape::rect((x, y), length, 1), -1);
    }
    figure.part(
        Shape::rect((3, 0), 3, 8).symmetric(24),
        Paint::bevel(RED, 1),
    );
    figure.picture()
}

/// A column of great stones.
fn masonry(ramp: Ramp) -> Figure {
    let mut figure = Figure::new(48, BLOCK_HEIGHT);
    for course in 0..BLOCK_HEIGHT / 32 {
        let top = course * 32 + 1;
        figure.part(
            Shape::rounded((1, top), 46, 31, 2),
            Paint::bevel(ramp, 2).lined(),
        );
        let panel = |inset: i32| Shape::rect((inset, top + inset), 48 - 2 * inset, 31 - 2 * inset);
        figure.shade(panel(7).minus(panel(8)), -1);
        figure.shade(panel(11), -1).shade(panel(12).moved(1, 1), 1);
    }
    figure
}

fn riser() -> Picture {
    let mut figure = masonry(STONE);
    figure.part(Shape::rect((1, 1), 46, 5), Paint::bevel(JADE, 1).lined());
    let arrow = Shape::path("M24 12 L32 20 H27 V25 H21 V20 H16 Z");
    figure.part(arrow, Paint::bevel(JADE, 1).lined());
    figure.picture().speckled(STONE, 0.04, 3)
}

/// A demon's face, whose eyes are of `glow`.
fn stamper(glow: Ramp) -> Picture {
    let mut figure = masonry(STONE);
    let face = Joint::at(24, BLOCK_HEIGHT - 24);
    let both = |path: &str| Shape::path(path).symmetric(0).on(face);
    figure.part(
        Shape::rounded((-23, -22), 46, 45, 2).on(face),
        Paint::bevel(STEEL, 2).lined(),
    );
    figure.part(
        both("M7 -11 Q16 -12 18 -20 Q21 -10 14 -5 Z"),
        Paint::round(LINEN).lined(),
    );
    figure.part(
        both("M0 -13 Q17 -14 17 0 Q19 16 0 17 Z"),
        Paint::round(RED).lined(),
    );
    figure.part(
        both("M3 -2 L13 -7 L12 0 L5 1 Z"),
        Paint::flat(glow).lighter().lined(),
    );
    figure.part(both("M2 -3 L14 -10 L15 -7 L3 -1 Z"), INK);
    figure.part(both("M0 -1 L4 4 L0 5 Z"), Paint::flat(RED).lighter());
    figure.part(both("M0 8 L12 5 L10 13 H0 Z"), INK);
    figure.part(both("M6 13 L9 4 L10 13 Z M0 8 H4 V10 H0 Z"), LINEN.at(3));
    figure.part(
        Shape::rect((-23, 19), 46, 4).on(face),
        Paint::bevel(GOLD, 1).lined(),
    );
    figure.picture()
}

/// A whole crest for footing 0, a split one for 1, and an empty socket for 2.
fn slab(footing: i32) -> Figure {
    let mut figure = Figure::new(32, 16);
    figure.part(
        Shape::rounded((1, 1), 30, 14, 1),
        Paint::bevel(STONE, 2).lighter(),
    );
    let crest = Shape::polygon([(16.0, 3.0), (22.0, 8.0), (16.0, 13.0), (10.0, 8.0)]);
    if footing == 2 {
        figure.part(crest, STONE.at(1));
    } else {
        figure.part(crest, Paint::bevel(GOLD, 1).lined());
    }
    if footing == 1 {
        figure.part(Shape::line([(19, 1), (15, 6), (17, 9), (13, 14)]), INK);
        figure.part(Shape::line([(15, 6), (10, 4), (7, 6)]), INK);
    }
    figure
}

fn door(ramp: Ramp, badge: &str) -> Figure {
    let mut figure = Figure::new(16, 64);
    figure.part(Shape::rect((1, 0), 14, 63), Paint::bevel(ramp, 1));
    figure.shade(Shape::rect((5, 0), 1, 63).symmetric(8), -1);
    for top in [3, 17, 45, 57] {
        figure.part(
            Shape::rect((1, top), 14, 4),
            Paint::bevel(RAVEN, 1).lighter(),
        );
        figure.part(Shape::rect((3, top + 1), 2, 2).symmetric(8), GOLD.at(3));
    }
    figure.part(
        Shape::rounded((2, 27), 12, 12, 3),
        Paint::bevel(GOLD, 1).lined(),
    );
    figure.stamp(&Picture::grid(badge, MARKS), (8, 33));
    figure
}

fn key(phase: f64) -> Figure {
    let mut figure = Figure::new(12, 20);
    let bow = Shape::circle((6, 5), 4.2).minus(Shape::circle((6, 5), 1.6));
    let blade = Shape::path("M5 8 H7 V13 H10 V15 H7 V16 H10 V19 H5 Z");
    figure.part(bow.plus(blade), Paint::bevel(GOLD, 1).lighter());
    figure.shade(Shape::rect((0, phase * 30.0), 12, 3), 1);
    figure
}

fn gong(metal: Ramp) -> Figure {
    let mut figure = Figure::new(36, 40);
    figure.part(
        Shape::rect((3, 4), 3, 35).symmetric(18),
        Paint::bevel(RED, 1),
    );
    figure.part(
        Shape::rect((1, 37), 7, 3).symmetric(18),
        Paint::bevel(RAVEN, 1),
    );
    figure.part(Shape::rect((13, 5), 1, 7).symmetric(18), LINEN.at(2));
    figure.part(
        Shape::path("M18 3 H6 L1 1 L2 6 H18 Z").symmetric(18),
        Paint::bevel(RED, 1),
    );
    figure.part(Shape::circle((18, 20), 10.5), Paint::shiny(metal).lined());
    figure.part(Shape::circle((18, 20), 7.2), metal.at(4));
    figure
}

/// A disc of straw, on a rope or on a short stand.
fn target(is_hung: bool) -> Figure {
    let mut figure = Figure::new(20, 44);
    if is_hung {
        figure.part(Shape::rect((9, 0), 2, 28), Paint::flat(WOOD).lighter());
    } else {
        figure.part(Shape::rect((3, 39), 14, 3), Paint::bevel(WOOD, 1));
    }
    figure.part(Shape::circle((10, 34), 7.5), Paint::round(LINEN).lighter());
    figure.mark(Shape::circle((10, 34), 5.2), Paint::flat(AZURE));
    figure.mark(Shape::circle((10, 34), 3.2), LINEN.at(4));
    figure.mark(Shape::circle((10, 34), 1.6), RED.at(2));
    figure
}

fn scroll() -> Figure {
    let mut figure = Figure::new(74, 28);
    figure.part(Shape::rect((5, 4), 64, 20), Paint::bevel(JADE, 1));
    figure.part(Shape::rect((7, 6), 60, 16), GOLD.at(4));
    figure.part(
        Shape::rounded((2, 1), 4, 26, 1).symmetric(37),
        Paint::round(WOOD).lined(),
    );
    figure
}

fn sign() -> Figure {
    let mut figure = Figure::new(22, 26);
    figure.part(Shape::rect((9, 12), 4, 14), Paint::bevel(WOOD, 1));
    figure.part(
        Shape::path("M2 5 L11 2 L20 5 V17 H2 Z"),
        Paint::bevel(WOOD, 1).lighter(),
    );
    for (x, length) in [(6, 6), (10, 8), (14, 5)] {
        figure.shade(
            Shape::rect((x, 7), 2, length).minus(Shape::rect((0, 10), 22, 1)),
            -2,
        );
    }
    figure.part(
        Shape::path("M1 5 L11 1 L21 5 V7 L11 3.5 L1 7 Z"),
        Paint::flat(RED),
    );
    figure
}

/// A stone monk in a red bib, with a bowl whose flame is at `phase` if it is lit.
fn shrine(phase: Option<f64>) -> Figure {
    let mut figure = Figure::new(32, 40);
    if phase.is_some() {
        let nimbus = Shape::circle((16, 12), 11).minus(Shape::circle((16, 12), 9));
        figure.part(nimbus, Paint::flat(GOLD).lighter().unoutlined());
    }
    let stone = Paint::round(STONE).lighter().lined();
    figure.part(Shape::rounded((9, 16), 14, 20, 5), stone);
    figure.mark(Shape::ellipse((16, 17), 8, 7), Paint::round(RED));
    figure.part(Shape::circle((16, 12), 6), stone);
    let eyes = Shape::rect((12, 12), 3, 1).symmetric(16);
    figure.mark(eyes.plus(Shape::rect((15, 15), 2, 1)), STONE.at(0));
    figure.part(Shape::rect((5, 35), 22, 5), Paint::bevel(STONE, 1).lined());
    if let Some(phase) = phase {
        let fire = flame((16.0, 29.0), 3.0, 10.0, phase);
        figure.part(fire, Paint::glow(FIRE).unoutlined());
    }
    let bowl = Shape::path("M10 30 H22 L19 35 H13 Z");
    figure.part(bowl, Paint::bevel(GOLD, 1).lined());
    figure
}

/// The way out: a gate with light in it.
fn gate(phase: f64) -> Picture {
    let mut figure = Figure::new(64, 64);
    figure.part(
        Shape::path("M14 12 H19 L18 64 H12 Z").symmetric(32),
        Paint::bevel(RED, 2),
    );
    figure.part(
        Shape::rect((11, 57), 8, 7).symmetric(32),
        Paint::bevel(RAVEN, 1),
    );
    figure.part(Shape::rect((7, 19), 50, 4), Paint::bevel(RED, 1).lined());
    figure.part(
        Shape::path("M32 9 H6 L7 13 H32 Z").symmetric(32),
        Paint::bevel(RED, 1),
    );
    let lintel = Shape::path("M32 5 Q12 5 1 1 L3 8 Q14 10 32 10 Z").symmetric(32);
    figure.part(lintel, Paint::bevel(RAVEN, 1).lighter());
    figure.part(Shape::rect((28, 11), 8, 10), Paint::bevel(GOLD, 1).lined());
    let light = Picture::from_fn(64, 64, |x, y| {
        let ray = wave(f64::from(x) / 9.0 + phase) * 0.12;
        let strength = f64::from(y - 18) / 42.0 + ray;
        match (18..46).contains(&x) && y > 22 && dither(x, y, strength) {
            true => GOLD.at(3 + usize::from(strength > 0.7)),
            false => Color::CLEAR,
        }
    });
    light.with(&figure.picture(), 0, 0)
}

fn lantern(phase: f64) -> Figure {
    let mut figure = Figure::new(18, 32);
    figure.part(Shape::rect((8, 0), 1, 9), Paint::from(INK).unoutlined());
    figure.part(Shape::ellipse((8.5, 16), 6, 7.5), Paint::glow(FIRE));
    for y in [12, 15, 18] {
        figure.shade(Shape::rect((0, y), 18, 1), -1);
    }
    for y in [8, 22] {
        figure.part(Shape::rect((6, y), 5, 2), RAVEN.at(2));
    }
    figure.part(
        Shape::line([(8.5, 25.0), (8.5 + wave(phase), 29.0)]),
        RED.at(2),
    );
    figure
}

fn torch(phase: f64) -> Figure {
    let mut figure = Figure::new(16, 32);
    figure.part(Shape::rect((7, 20), 2, 11), Paint::flat(WOOD));
    figure.part(
        flame((8.0, 16.0), 4.0, 13.0, phase),
        Paint::glow(FIRE).unoutlined(),
    );
    figure.part(
        Shape::path("M3 18 H13 L10 23 H6 Z"),
        Paint::bevel(RAVEN, 1).lighter(),
    );
    figure
}

fn coin(phase: f64) -> Figure {
    let mut figure = Figure::new(14, 14);
    let width = wave(phase / 2.0 + 0.25).abs();
    figure.part(
        Shape::ellipse((7, 7), 1.0 + width * 4.0, 5),
        Paint::bevel(GOLD, 1).lighter(),
    );
    if width > 0.4 {
        figure.part(Shape::rect((6, 6), 2, 2), GOLD.at(0));
    }
    figure
}

fn rice(lift: i32) -> Figure {
    let mut figure = Figure::new(16, 16);
    let ball = Shape::blob([(8, 3), (13, 9), (13, 14), (3, 14), (3, 9)]);
    figure.part(ball.moved(0, -lift), Paint::round(LINEN).lighter());
    figure.mark(Shape::rect((6, 10 - lift), 4, 6), JADE.at(1));
    figure.mark(Shape::rect((7, 6 - lift), 2, 2), RED.at(2));
    figure
}

fn jar() -> Figure {
    let mut figure = Figure::new(18, 16);
    figure.part(
        Shape::path("M9 3 H6 Q0 7 5 15 H9 Z").symmetric(9),
        Paint::shiny(LINEN),
    );
    figure.mark(
        Shape::rect((0, 7), 18, 2).plus(Shape::rect((0, 11), 18, 1)),
        AZURE,
    );
    figure.part(Shape::rounded((5, 1), 8, 3, 1), Paint::bevel(AZURE, 1));
    figure
}
