//! Every picture in the game, and the lie of the land. All of this runs when the ROM is built.

pub mod attacks;
pub mod blocks;
pub mod colors;
pub mod distance;
pub mod effects;
pub mod geography;
pub mod head;
pub mod heroine;
pub mod lettering;
pub mod minions;
pub mod plants;
pub mod queen;
pub mod signs;

use vblank_kit::prelude::*;

/// A figure that is drawn round (0, 0), which becomes the picture's centre.
fn sketch(width: i32, height: i32, draw: impl FnOnce(&mut Figure)) -> Picture {
    let mut figure = Figure::new(width, height);
    draw(&mut figure);
    let center = Point::new(f64::from(width) / 2.0, f64::from(height) / 2.0);
    figure.warp(|point| point + center).picture()
}

/// A figure that stands on (0, 0), which becomes the middle of the picture's bottom edge.
fn standing(width: i32, height: i32, draw: impl FnOnce(&mut Figure)) -> Picture {
    sketch(width, height, |figure| {
        draw(figure);
        figure.warp(|point| point + Point::new(0, f64::from(height) / 2.0));
    })
}

/// The rim of all that is small and hurts: red, between two dark lines.
fn hostile(picture: Picture) -> Picture {
    picture.outlined(colors::RED.at(2)).outlined(colors::INK)
}

/// A crystal that grows up from a joint, lit on its left face.
fn crystal(figure: &mut Figure, root: Joint, half_width: f64, height: f64, ramp: Ramp) {
    let shoulder = half_width * 1.5 - height;
    let face = |from: f64, to: f64| {
        let corners = [
            (from * half_width * 0.7, 0.0),
            (from * half_width, shoulder),
            (0.0, -height),
            (to * half_width, shoulder),
            (to * half_width * 0.7, 0.0),
        ];
        Shape::polygon(corners).on(root)
    };
    figure.part(face(-1.0, 1.0), Paint::flat(ramp).lined().shadowless());
    figure.mark(face(-1.0, -0.3), Paint::flat(ramp).lighter());
    figure.mark(face(0.45, 1.0), Paint::flat(ramp).darker());
    let glint = [
        root.go(-half_width * 0.4, shoulder),
        root.go(0, 1.5 - height),
    ];
    figure.mark(Shape::line(glint), ramp.lightest());
}
