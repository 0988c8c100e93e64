//! What the boss throws. Whatever has a heading is drawn flying right.

use super::colors::*;
use super::{hostile, sketch};
use vblank_kit::prelude::*;

// A Chomper's laser is a stubby dart, and the Queen's are diamonds.
asset!(pub LASER: Image = bolt("M-8 -8 L11 0 L-8 8 L-5 0 Z"));
asset!(pub NEEDLE: Image = bolt("M-11 0 L2 -5.5 L11 0 L2 5.5 Z"));
asset!(pub RAINBOMB: Image = hostile(rainbomb().outlined(Color::WHITE)));
asset!(pub RAINBOW_BALL: Image = hostile(rainbow_ball()));
asset!(pub RAINBOW_SLICE: Image = rainbow_slice());
asset!(pub SCYTHE: Image = hostile(scythe().boxed(RED.at(2))));
asset!(pub BEAM: Image = beam());
asset!(pub FLARE: Image = flare());

/// A white core and a rim part it from whatever it flies over.
fn bolt(outline: &str) -> Picture {
    let bolt = sketch(32, 24, |figure| {
        figure.part(Shape::path(outline), YELLOW.at(2));
        figure.mark(Shape::path(outline).scaled(0.5, 0.4), Color::WHITE);
        figure.outline(INK);
    });
    hostile(bolt)
}

fn rainbomb() -> Picture {
    sketch(32, 32, |figure| {
        figure.part(
            Shape::stroke([(0, -7), (1, -10), (4, -10)], 1, 0.8),
            BONE.at(2),
        );
        figure.part(Shape::rect((-2, -9), 4, 4), Paint::bevel(IRON, 1));
        figure.part(Shape::circle((0, 0), 7.4), Paint::shiny(RED));
        for (nth, hue) in (0..).zip(HUES) {
            figure.mark(Shape::rect((-8, f64::from(nth) * 2.4 - 7.2), 16, 2.4), hue);
        }
        figure.part(Shape::star((5, -10), 4, 1.4, 3.2), YELLOW.at(3));
        figure.outline(INK);
    })
}

fn rainbow_ball() -> Picture {
    sketch(24, 24, |figure| {
        for (nth, hue) in (0..).zip(HUES) {
            let radius = 10.5 - f64::from(nth) * 1.3;
            figure.part(Shape::star((0, 0), 9, radius * 0.82, radius), hue.base());
        }
        figure.part(Shape::circle((0, 0), 2.8), Color::WHITE);
        figure.outline(INK);
    })
}

fn rainbow_slice() -> Picture {
    Picture::from_fn(5, 14, |_, y| match y {
        0 | 13 => INK,
        _ => HUES[(y as usize - 1) / 2].base(),
    })
}

fn scythe() -> Picture {
    sketch(48, 48, |figure| {
        figure.part(
            Shape::stroke([(-4, -10), (-3, 3), (-5, 16)], 1.6, 1.3),
            BONE.at(2),
        );
        let blade = "M-8 -13 Q12 -20 16 6 Q8 -3 -8 -3 Z";
        figure.part(Shape::path(blade), IRON.at(4));
        figure.mark(Shape::path(blade).moved(-1, 3), Color::WHITE);
        figure.part(Shape::circle((-5, 15), 1.8), Paint::flat(RED));
        figure.outline(INK);
    })
}

/// A section that overlaps the next a little. Its fringe is red, so that it can take any hue.
fn beam() -> Picture {
    const FROM_THE_EDGE: [usize; 9] = [1, 2, 3, 4, 4, 4, 4, 4, 4];
    Picture::from_fn(50, 18, |_, y| RED.at(FROM_THE_EDGE[y.min(17 - y) as usize]))
}

fn flare() -> Picture {
    sketch(52, 52, |figure| {
        let rays = Shape::star((0, 0), 4, 5, 16).on(Joint::at(0, 0).turn(45));
        figure.part(rays, BLUE.at(3));
        figure.part(Shape::star((0, 0), 4, 7, 25), BLUE.at(4));
        figure.part(Shape::star((0, 0), 4, 5, 19), Color::WHITE);
        figure.outline(PINK.at(2));
    })
}
