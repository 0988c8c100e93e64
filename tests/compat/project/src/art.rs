//! The pictures and sounds.
//!
//! Nothing here is marked `#[cart]`, so it is ordinary Rust that runs when the ROM is built, and
//! may use floats, `Vec` and files. `asset!` puts a result in the ROM and gives it a name.

use vblank_kit::prelude::*;

// A ramp is the shades of one material, from its outline to its highlight.
const NIGHT: Ramp = Ramp::new(&[0x0b0a22, 0x141238, 0x1f1a50, 0x322466, 0x4c2e78]);
const HULL: Ramp = Ramp::of(0xc8d0e8);
const FIN: Ramp = Ramp::of(0xe04858);
const GLASS: Ramp = Ramp::of(0x40b8f0);
const GOLD: Ramp = Ramp::of(0xffc838);
const STONE: Ramp = Ramp::of(0x9a7868);

pub const INK: Color = NIGHT.darkest();
pub const YELLOW: Color = GOLD.base();

asset!(pub ROCKET: Sheet = Frames::new().animation("fly", 60, poses(4, rocket)));
asset!(pub STAR: Sheet = Frames::new().animation("spin", 90, poses(6, star)));
asset!(pub ROCK: Sheet = Frames::new().animation("tumble", 110, poses(12, rock)));
asset!(pub SKY: Bitmap = sky());

asset!(pub DING: Effect = effect("@pulse25 o6 l32 e b"));
asset!(pub CRASH: Effect = effect("@boom o3 c4"));

/// `phase` goes from 0 to 1 over an animation.
fn rocket(phase: f64) -> Figure {
    let mut figure = Figure::new(20, 28);
    let flame = Shape::ellipse((10, 20), 2.5, 5.0 + wave(phase) * 1.5);
    let fin = Shape::polygon([(7, 11), (2, 17), (2, 21), (8, 18)]);
    figure.part(flame, Paint::glow(GOLD).unoutlined());
    figure.part(fin.symmetric(10), FIN);
    figure.part(Shape::ellipse((10, 11), 4.5, 9), Paint::shiny(HULL));
    figure.mark(Shape::rect((0, 0), 20, 6), FIN);
    figure.part(Shape::circle((10, 11), 2), Paint::shiny(GLASS));
    figure
}

fn star(phase: f64) -> Figure {
    let mut figure = Figure::new(16, 16);
    figure.part(Shape::star((8, 8), 5, 3.2, 6.8), Paint::glow(GOLD));
    figure.turn((8, 8), phase * 72.0);
    figure
}

fn rock(phase: f64) -> Figure {
    let mut figure = Figure::new(20, 20);
    let lump = Shape::blob([(9, 3), (16, 5), (17, 12), (11, 17), (4, 15), (3, 8)]);
    figure.part(lump, STONE);
    figure.shade(Shape::circle((8, 8), 2), -1);
    figure.shade(Shape::circle((13, 12), 1.5), -1);
    figure.turn((10, 10), phase * 360.0);
    figure
}

fn sky() -> Picture {
    let mut planet = Figure::new(128, 128);
    planet.part(Shape::circle((100, 132), 36), Paint::round(GLASS.mix(NIGHT.at(3), 65)).dithered());
    let starry = Picture::gradient(128, 128, NIGHT).map(|x, y, color| match noise(x, y, 1) {
        chance if chance < 0.002 => HULL.base(),
        chance if chance < 0.008 => HULL.at(1),
        _ => color,
    });
    starry.with(&planet.picture(), 0, 0)
}
