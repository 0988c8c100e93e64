//! Particles. Each sheet plays once over a life, and those in red can take any hue.

use super::colors::*;
use super::sketch;
use vblank_kit::prelude::*;

asset!(pub BLAST: Sheet = poses(8, blast));
asset!(pub RIPPLE: Sheet = poses(4, ripple));
asset!(pub SMOKE: Sheet = poses(5, smoke));
asset!(pub FLAME: Sheet = typed(GOLD, "
    ..222.. ....... ....... .......
    .23332. ..222.. ....... .......
    2344432 .23332. ..121.. .......
    2344432 .23432. ..232.. ...1...
    2344432 .23332. ..121.. .......
    .23332. ..222.. ....... .......
    ..222.. ....... ....... ......."));
asset!(pub TWINKLE: Sheet = typed(RED, "
    ...2... ....... ....... .......
    ...3... ...2... ....... .......
    ..242.. ..232.. ...2... .......
    2344432 .23432. ..242.. ...3...
    ..242.. ..232.. ...2... .......
    ...3... ...2... ....... .......
    ...2... ....... ....... ......."));
asset!(pub DROP: Sheet = typed(RED, "
    .... .2.. .2.. ....
    .21. .21. .2.. ....
    2321 2321 231. .2..
    2221 2221 221. .2..
    .11. .11. .1.. .1.."));

fn typed(ramp: Ramp, stages: &str) -> Vec<Picture> {
    Picture::grids(stages, Legend::new().ramp("01234", ramp))
}

/// It is at once as wide as a Rainbomb's blast, and then thins to a ring of coloured clouds.
fn blast(phase: f64) -> Picture {
    sketch(64, 64, |figure| {
        for nth in 0..12 {
            let place = Joint::at(0, 0).turn(nth * 30).go(0, 17.0 + phase * 9.0);
            let girth = (1.0 - phase) * (7.0 + noise(nth, 0, 1) * 2.5);
            figure.part(
                Shape::circle(place, girth),
                Paint::glow(HUES[nth as usize % 6]),
            );
        }
        if phase < 0.45 {
            let core = Shape::star((0, 0), 10, 17.0 - phase * 30.0, 24.0 - phase * 36.0);
            figure.part(core, Paint::glow(YELLOW).lighter());
        }
        figure.outline(Color::CLEAR);
    })
}

fn ripple(phase: f64) -> Picture {
    let (mut picture, radius) = (Picture::new(64, 64), 12.0 + phase * 22.0);
    for (share, shade) in [(1.0, 3), (0.5, 4)] {
        let inner = radius - (5.0 - phase * 5.0) * share;
        let ring = Shape::circle((32, 32), radius).minus(Shape::circle((32, 32), inner));
        picture.fill(ring, RED.at(shade));
    }
    picture
}

fn smoke(phase: f64) -> Picture {
    sketch(16, 16, |figure| {
        let size = 1.0 - phase * 0.85;
        let lumps = [(-2, 1), (2, 2), (1, -2)].map(|center| Shape::circle(center, 4.2 * size));
        figure.part(Shape::all(lumps), Paint::round(PEARL).lighter());
        figure.outline(Color::CLEAR);
    })
}
