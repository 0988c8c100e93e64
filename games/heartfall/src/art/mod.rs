//! Every picture in the game. All of this runs when the ROM is built.

pub mod bosses;
pub mod bullets;
pub mod colors;
pub mod effects;
pub mod hell;
pub mod hisami;
pub mod lettering;
pub mod panel;
pub mod sinsacks;

use vblank_kit::prelude::*;

/// A heart round (0, 0) that reaches `radius` to either side.
fn heart_shape(radius: f64) -> Shape {
    let outline =
        "M0 -5 C2 -11 10 -10 10 -3 C10 2 4 6 0 10 C-4 6 -10 2 -10 -3 C-10 -10 -2 -11 0 -5 Z";
    Shape::path(outline).scaled(radius / 10.0, radius / 10.0)
}

/// A flame whose round base is at `base`, and whose tip sways as `phase` goes from 0 to 1.
fn flame_shape(base: (f64, f64), radius: f64, height: f64, phase: f64) -> Shape {
    let (x, y) = base;
    let sway = wave(phase) * radius * 0.35;
    let spine = [(x, y), (x - sway, y - height / 2.0), (x + sway, y - height)];
    Shape::stroke(spine, radius, 0.4)
}
