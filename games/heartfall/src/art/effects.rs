//! Hearts, explosions, sparks and marks.

use super::colors::*;
use super::heart_shape;
use vblank_kit::prelude::*;

/// One effect that stays where it is put.
pub const BLAST: Burst = Burst {
    count: 1,
    speed: (Fx::ZERO, Fx::ZERO),
    life: (24, 24),
    ..Burst::SPARKS
};

asset!(pub HEART: Sheet = turning_heart());
asset!(pub EXPLOSION: Sheet = poses(8, |phase| explosion(GLOW_FIRE, 60, phase)));
asset!(pub PUFF: Sheet = poses(6, |phase| explosion(BLUE, 30, phase)));
asset!(pub SPARK: Sheet = twinkle(GOLD));
asset!(pub GLITTER: Sheet = twinkle(ROSE));
asset!(pub HEART_WAVE: Image = heart_wave());
asset!(pub RETICLE: Sheet = Frames::new().animation("turn", 50, poses(6, reticle)));
asset!(pub EMBER: Image = Picture::from_fn(1, 9, |_, y| HELL.at(5 + y as usize / 3)));

fn turning_heart() -> Vec<Picture> {
    let turns = "
        .11...11. .11...11. ..11.11.. .11...11.
        133212221 123312221 .1321221. 122213321
        132222221 122322221 .1322221. 122222321
        122222221 122222221 .1222221. 122222221
        .1222221. .1222221. ..12221.. .1222221.
        ..12221.. ..12221.. ..12221.. ..12221..
        ...121... ...121... ...121... ...121...
        ....1.... ....1.... ....1.... ....1....";
    Picture::grids(turns, Legend::new().ramp("0123", DUSTY))
}

/// A ball of fire that is at once large, and then breaks up into dwindling clouds.
fn explosion(ramp: Ramp, size: i32, phase: f64) -> Figure {
    let mut figure = Figure::new(size, size);
    let radius = f64::from(size) / 2.0;
    let center = Joint::at(radius, radius);
    let fresh = Paint::glow(ramp);
    // Small bright clouds would pass for bullets.
    let paint = if phase < 0.3 {
        fresh
    } else {
        Paint::round(RAVEN).lighter()
    };
    for n in 0..9 {
        let reach = radius * (0.5 + phase * 0.35) * (0.7 + noise(n, 0, 3) * 0.35);
        let girth = radius * (1.0 - phase) * (0.26 + noise(n, 1, 3) * 0.22);
        figure.part(
            Shape::circle(center.turn(n * 40).go(0, reach), girth),
            paint,
        );
    }
    if phase < 0.4 {
        figure.part(Shape::circle(center, radius * (0.7 - phase * 0.6)), fresh);
    }
    figure.outline(Color::CLEAR);
    figure
}

fn twinkle(ramp: Ramp) -> Vec<Picture> {
    let stages = "
        ...3... ....... ....... .......
        ...3... ...2... ....... .......
        ..343.. ...3... ...2... .......
        3344433 .23432. ..232.. ...2...
        ..343.. ...3... ...2... .......
        ...3... ...2... ....... .......
        ...3... ....... ....... .......";
    Picture::grids(stages, Legend::new().ramp("01234", ramp))
}

fn heart_wave() -> Picture {
    let mut picture = Picture::new(256, 256);
    let bands = [
        (120.0, ROSE.at(3)),
        (118.0, ROSE.at(1)),
        (113.0, ROSE.at(0)),
        (106.0, Color::CLEAR),
    ];
    for (radius, color) in bands {
        picture.fill(heart_shape(radius).moved(128, 128), color);
    }
    picture
}

fn reticle(phase: f64) -> Picture {
    let mut picture = Picture::new(28, 28);
    let ring = Shape::circle((14, 14), 9).minus(Shape::circle((14, 14), 7.8));
    picture.fill(ring, YELLOW.at(1));
    for quarter in 0..4 {
        let turn = Joint::at(14, 14).turn((f64::from(quarter) + phase) * 90.0);
        picture.fill(Shape::path("M0 -5 L3 -13 H-3 Z").on(turn), YELLOW.at(2));
    }
    picture
}
