//! Things that people have put behind the hero. They are dimmer than all that he can touch.

use crate::colors::*;
use crate::places::Place;
use vblank_kit::prelude::*;

fn dull(ramp: Ramp) -> Paint {
    Paint::bevel(ramp, 1).darker()
}

pub fn scroll(_: &Place) -> Figure {
    let mut figure = Figure::new(32, 64);
    figure.part(Shape::line([(10, 6), (16, 1), (22, 6)]), GOLD.at(1));
    figure.part(Shape::rect((6, 7), 20, 48), dull(JADE));
    figure.part(Shape::rect((9, 12), 14, 37), WOOD.at(4));
    let brush: [&[(i32, i32)]; 6] = [
        &[(11, 18), (16, 17), (21, 17)],
        &[(16, 14), (15, 21), (11, 27)],
        &[(16, 20), (18, 24), (21, 27)],
        &[(11, 34), (19, 33), (19, 41), (16, 42)],
        &[(15, 30), (14, 37), (11, 43)],
        &[(19, 46), (20, 46)],
    ];
    for stroke in brush {
        figure.part(Shape::stroke(stroke.iter().copied(), 1.2, 0.6), WOOD.at(0));
    }
    for y in [6, 54] {
        figure.part(Shape::rect((4, y), 24, 2), dull(WOOD));
    }
    figure
}

pub fn banner(_: &Place) -> Figure {
    let mut figure = Figure::new(32, 64);
    figure.part(Shape::path("M6 3 H26 V60 L16 52 L6 60 Z"), dull(RED));
    figure.mark(Shape::rect((0, 43), 32, 2), GOLD.at(1));
    figure.mark(
        Shape::circle((16, 20), 7.5).minus(Shape::circle((16, 20), 6)),
        GOLD.at(1),
    );
    figure.mark(Shape::star((16, 20), 5, 2.5, 5.5), GOLD.at(2));
    figure.part(Shape::rect((3, 1), 26, 3), dull(GOLD));
    figure
}

pub fn rack(_: &Place) -> Figure {
    let mut figure = Figure::new(48, 48);
    for (x, top) in [(11, 2), (19, 8), (28, 4), (36, 10)] {
        figure.part(
            Shape::rect((x, top + 6), 2, 38 - top),
            Paint::flat(WOOD).darker(),
        );
        let blade = Shape::path("M0 11 Q-2 4 3 0 Q3 6 2 11 Z").moved(x, top - 1);
        figure.part(blade, Paint::bevel(STEEL, 1));
    }
    for y in [24, 42] {
        figure.part(Shape::rect((4, y), 40, 3), dull(WOOD).lined());
    }
    figure.part(
        Shape::rect((3, 20), 3, 28).symmetric(24),
        dull(WOOD).lined(),
    );
    figure
}

pub fn drum(_: &Place) -> Figure {
    let mut figure = Figure::new(48, 48);
    figure.part(
        Shape::limb((9, 47), 2, (30, 24), 2).symmetric(24),
        dull(WOOD),
    );
    figure.part(
        Shape::circle((24, 20), 18),
        Paint::round(RED).darker().lined(),
    );
    figure.part(
        Shape::circle((24, 20), 14),
        Paint::bevel(WOOD, 1).lighter().lined(),
    );
    for third in [0, 120, 240] {
        let hub = Joint::at(24, 20).turn(third);
        let comma = Shape::stroke([hub.go(0, -4), hub.go(6, -5), hub.go(9, 2)], 3, 0.5);
        figure.part(comma, WOOD.at(0));
    }
    for stud in 0..12 {
        figure.part(
            Shape::circle(Joint::at(24, 20).turn(stud * 30).go(0, 16.2), 0.9),
            GOLD.at(2),
        );
    }
    figure
}

pub fn stone_lantern(_: &Place) -> Figure {
    let mut figure = Figure::new(32, 48);
    let stone = Paint::bevel(STONE, 1).lined();
    figure.part(
        Shape::path("M16 28 H12 V42 L7 44 V48 H16 Z").symmetric(16),
        stone,
    );
    figure.part(Shape::rect((10, 15), 12, 11), stone);
    figure.part(Shape::rect((13, 18), 6, 6), Paint::glow(FIRE).lighter());
    figure.part(Shape::path("M16 26 H7 L10 30 H16 Z").symmetric(16), stone);
    figure.part(Shape::circle((16, 6), 2.6), STONE);
    figure.part(
        Shape::path("M16 8 H13 Q9 13 2 12 L4 16 H16 Z").symmetric(16),
        stone,
    );
    figure
}

pub fn statue(_: &Place) -> Figure {
    let mut figure = Figure::new(64, 64);
    let bronze = Paint::round(JADE).darker().lined();
    figure.part(
        Shape::circle((32, 17), 15).minus(Shape::circle((32, 17), 12.5)),
        dull(GOLD),
    );
    figure.part(
        Shape::path("M32 24 Q17 24 17 34 L15 50 H32 Z").symmetric(32),
        bronze,
    );
    figure.part(Shape::limb((14, 51), 6, (32, 53), 4).symmetric(32), bronze);
    figure.part(
        Shape::stroke([(20, 30), (17, 42), (30, 46)], 3.6, 2.4).symmetric(32),
        bronze,
    );
    figure.part(
        Shape::ellipse((32, 17), 7.5, 8.5).plus(Shape::circle((32, 8), 3.4)),
        bronze.lighter(),
    );
    figure.shade(
        Shape::rect((20, 2), 24, 11).within(Shape::ellipse((32, 12), 7, 9)),
        -1,
    );
    figure.shade(
        Shape::rect((27, 17), 3, 1)
            .symmetric(32)
            .plus(Shape::rect((31, 22), 3, 1)),
        -2,
    );
    figure.part(
        Shape::path("M32 57 H6 L10 64 H32 Z").symmetric(32),
        Paint::bevel(STONE, 1).lined(),
    );
    figure
}

pub fn bell(_: &Place) -> Figure {
    let mut figure = Figure::new(48, 48);
    figure.part(Shape::rect((22, 0), 4, 9), dull(STEEL));
    figure.part(
        Shape::path("M24 7 Q10 7 10 22 L9 40 L7 45 H24 Z").symmetric(24),
        Paint::shiny(GOLD).darker(),
    );
    for y in [28, 39] {
        figure.shade(Shape::rect((0, y), 48, 1), -2);
    }
    for n in 0..15 {
        figure.shade(Shape::rect((15 + n % 5 * 4, 15 + n / 5 * 4), 2, 2), 1);
    }
    figure.shade(Shape::circle((24, 34), 3), 1);
    figure
}

pub fn casks(_: &Place) -> Figure {
    let mut figure = Figure::new(48, 32);
    for (x, y) in [(5, 16), (24, 16), (14, 1)] {
        figure.part(
            Shape::rounded((x, y), 18, 16, 4),
            Paint::round(WOOD).darker().lined(),
        );
        for hoop in [2, 12] {
            figure.mark(Shape::rect((x, y + hoop), 18, 2), WOOD.at(0));
        }
        figure.mark(Shape::circle((x + 9, y + 8), 3), RED.at(2));
    }
    figure
}

pub fn shop_front(place: &Place) -> Figure {
    let mut figure = Figure::new(48, 48);
    figure.part(Shape::rect((3, 4), 42, 44), Paint::bevel(place.wall, 2));
    figure.part(Shape::rect((7, 8), 34, 40), place.wall.at(0));
    for x in [7, 19, 31] {
        figure.part(Shape::rect((x, 7), 10, 17), dull(PLUM));
        figure.mark(Shape::star((x + 5, 15), 4, 1.6, 3.6), LINEN.at(1));
    }
    figure.part(Shape::rect((1, 4), 46, 3), dull(WOOD));
    figure
}

pub fn furnace(_: &Place) -> Figure {
    let mut figure = Figure::new(64, 64);
    figure.part(
        Shape::path("M32 0 H22 V14 Q4 22 4 64 H32 Z").symmetric(32),
        Paint::round(STONE).darker(),
    );
    for y in (6..64).step_by(8) {
        figure.shade(Shape::rect((0, y), 64, 1), -1);
    }
    figure.part(
        Shape::path("M32 32 Q17 32 17 58 H32 Z").symmetric(32),
        Paint::glow(FIRE).lined(),
    );
    for x in [23, 31, 39] {
        figure.mark(Shape::rect((x, 30), 2, 30), INK);
    }
    figure
}

/// The shogun's crest.
pub fn crest(_: &Place) -> Figure {
    let mut figure = Figure::new(64, 64);
    figure.part(Shape::circle((32, 32), 30), Paint::bevel(GOLD, 2).darker());
    figure.part(Shape::circle((32, 32), 26), RED.at(0));
    for petal in 0..12 {
        let hub = Joint::at(32, 32).turn(petal * 30);
        figure.part(Shape::limb(hub.go(0, 6), 1, hub.go(0, 19), 4.2), dull(GOLD));
    }
    figure.part(Shape::circle((32, 32), 5), Paint::shiny(GOLD).lined());
    figure
}

pub fn fence(_: &Place) -> Figure {
    let mut figure = Figure::new(32, 32);
    for y in [17, 25] {
        figure.part(Shape::rect((-1, y), 34, 2), Paint::flat(WOOD).darker());
    }
    for (x, top) in [(3, 11), (11, 14), (19, 12), (27, 14)] {
        figure.part(Shape::rect((x, top), 3, 22), Paint::bevel(WOOD, 1));
    }
    figure
}

pub fn chain(place: &Place) -> Figure {
    let mut figure = Figure::new(16, 16);
    let link = Shape::ellipse((8, 8), 3, 5).minus(Shape::ellipse((8, 8), 1, 3));
    figure.part(link, Paint::bevel(place.wall, 1).lighter());
    for y in [-4, 12] {
        figure.part(Shape::rect((7, y), 2, 8), Paint::flat(place.wall).lighter());
    }
    figure
}

/// It stands behind a stack of short planks, which are its rungs.
pub fn ladder(_: &Place) -> Figure {
    let mut figure = Figure::new(32, 32);
    figure.part(Shape::rect((4, -2), 3, 36).symmetric(16), dull(WOOD));
    figure
}
