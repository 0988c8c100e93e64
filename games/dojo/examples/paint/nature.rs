//! Plants and water that stand behind the hero.

use crate::colors::*;
use crate::places::Place;
use vblank_kit::prelude::*;

/// A cloud of leaves, made of small tufts so that its edge is ragged.
fn foliage(figure: &mut Figure, (x, y): (i32, i32), radius: f64, paint: Paint) {
    let tufts = (0..14).map(|n| {
        let tip = Joint::at(0, 0)
            .turn(f64::from(n) * 26.0)
            .go(0, radius * (0.6 + noise(n, x, 2) * 0.3));
        Shape::circle(
            (tip.point.x, tip.point.y * 0.55),
            2.5 + noise(n, y, 3) * 2.0,
        )
    });
    let cloud = Shape::all(tufts).plus(Shape::ellipse((0, 0), radius * 0.8, radius * 0.45));
    figure.part(cloud.moved(x, y), paint.dithered());
    for n in 0..(radius as i32) {
        let place = |axis, spread: f64| (noise(n, x + y, axis) - 0.55) * radius * spread;
        let fleck = Shape::rect((place(4, 1.4), place(5, 0.7)), 2, 1);
        figure.shade(fleck.moved(x, y), if n % 3 == 0 { -1 } else { 1 });
    }
}

pub fn tree(place: &Place) -> Figure {
    let mut figure = Figure::new(112, 96);
    let leaves = Paint::round(place.leaves);
    for center in [(38, 26), (76, 28), (58, 36)] {
        foliage(&mut figure, center, 20.0, leaves.darker());
    }
    let trunk = Shape::all([
        Shape::stroke([(54, 100), (58, 76), (50, 54), (56, 24)], 7.5, 2),
        Shape::stroke([(56, 70), (72, 56), (90, 48)], 3.5, 1.2),
        Shape::stroke([(52, 60), (36, 52), (20, 48)], 3, 1),
    ]);
    figure.part(trunk, Paint::round(WOOD).darker());
    for (center, radius) in [
        ((56, 16), 22.0),
        ((22, 42), 18.0),
        ((90, 42), 18.0),
        ((40, 33), 13.0),
        ((72, 31), 13.0),
    ] {
        foliage(&mut figure, center, radius, leaves);
    }
    figure
}

pub fn bush(place: &Place) -> Figure {
    let mut figure = Figure::new(32, 16);
    let leaves = if place.leaves == BLOSSOM {
        JADE
    } else {
        place.leaves
    };
    foliage(&mut figure, (16, 11), 12.0, Paint::round(leaves).darker());
    figure
}

pub fn grass(place: &Place) -> Figure {
    let mut figure = Figure::new(16, 16);
    for (x, tip) in [(5, (2, 10)), (7, (6, 7)), (9, (12, 9))] {
        figure.part(
            Shape::line([(x, 16), tip]),
            Paint::from(JADE.at(2)).unoutlined(),
        );
    }
    figure.part(
        Shape::circle((6.5, 7.5), 1.6),
        Paint::from(place.leaves.at(3)).unoutlined(),
    );
    figure
}

/// It repeats upward.
pub fn bamboo(_: &Place) -> Figure {
    let mut figure = Figure::new(32, 64);
    figure.part(Shape::rect((13, -4), 6, 72), Paint::bevel(JADE, 1).darker());
    figure.shade(Shape::rect((14, 0), 1, 64), 1);
    for (y, side) in [(14, 1), (46, -1)] {
        figure.part(Shape::rect((12, y), 8, 2), Paint::flat(JADE));
        for (reach, drop) in [(14, -8), (15, 0), (11, 7)] {
            let spine = [(16 + side * 5, y - 1), (16 + side * reach, y + drop)];
            figure.part(
                Shape::stroke(spine, 1.5, 0.4),
                Paint::flat(JADE).unoutlined(),
            );
        }
    }
    figure
}

/// It repeats upward.
pub fn waterfall(_: &Place) -> Figure {
    let streaks = Picture::from_fn(30, 32, |x, y| {
        let run = (y + (noise(x / 2, 0, 7) * 32.0) as i32) % 32;
        AZURE.at(match run {
            _ if x == 0 || x == 29 => 0,
            0..3 => 3,
            3..14 => 2,
            _ => 1,
        })
    });
    let mut figure = Figure::new(32, 32);
    figure.stamp(&streaks, (16, 16)).outline(Color::CLEAR);
    figure
}

pub fn crystals(_: &Place) -> Figure {
    let mut figure = Figure::new(48, 48);
    for (x, tilt, size) in [(14, -28, 0.7), (34, 30, 0.6), (24, -4, 1.1), (29, 14, 0.5)] {
        let root = Joint::at(x, 50).turn(tilt);
        let on = |path: &str| Shape::path(path).scaled(size, size).on(root);
        figure.part(
            on("M-5 0 V-32 L0 -41 L5 -32 V0 Z"),
            Paint::flat(PLUM).lined(),
        );
        figure.mark(
            on("M-5 0 V-32 L0 -41 L-1 -31 V0 Z"),
            Paint::flat(PLUM).lighter(),
        );
    }
    figure
}
