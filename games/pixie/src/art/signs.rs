//! Warnings, and the badges that stand for what is off the screen.

use super::colors::*;
use super::{crystal, sketch};
use vblank_kit::prelude::*;

asset!(pub ALARM: Image = Picture::grid("
    .WWWWW.
    .WWWWW.
    .WWWWW.
    .WWWWW.
    .WWWWW.
    ..WWW..
    ..WWW..
    ..WWW..
    .......
    .......
    ..WWW..
    ..WWW..
    ..WWW..", Legend::new().color('W', Color::WHITE)).boxed(RED.at(2)).outlined(INK));
pub const HALO_RADIUS: i32 = 20;
// It closes on whatever is about to shoot or lunge.
asset!(pub HALO: Image = halo().outlined(INK));
// The dark ground on which a missile swells in the mouth.
asset!(pub MAW: Image = maw().outlined(INK));
// These point right. They close in before a shriek, mark the horn's beams, and mark the Circle.
asset!(pub CHEVRON: Image = chevron().outlined(INK));
asset!(pub SIGHT: Image = dash(9, Color::WHITE));
asset!(pub BOUND: Image = dash(6, RED.at(3)));
asset!(pub BADGES: Sheet = Frames::new()
    .still("queen", badge(crown))
    .still("head", badge(unicorn))
    .still("crystal", badge(|figure| crystal(figure, Joint::at(0, 7), 4.0, 14.0, VIOLET)))
    .still("shrine", badge(horseshoe)));

fn halo() -> Picture {
    let disc = |radius: i32| Shape::circle((22, 22), radius);
    let mut ring = Picture::new(44, 44);
    ring.fill(
        disc(HALO_RADIUS + 1).minus(disc(HALO_RADIUS - 1)),
        Color::WHITE,
    );
    ring
}

fn maw() -> Picture {
    sketch(56, 56, |figure| {
        figure.part(Shape::star((0, 0), 12, 19, 25), Color::WHITE);
        figure.mark(Shape::circle((0, 0), 17.5), RED.at(2));
        figure.mark(Shape::circle((0, 0), 16), INK);
        figure.outline(INK);
    })
}

fn chevron() -> Picture {
    let outline = "M-6 -7 L0 -7 L6 0 L0 7 L-6 7 L0 0 Z";
    sketch(16, 18, |figure| {
        figure.part(Shape::path(outline), PINK.at(3));
        figure.outline(INK);
    })
}

fn dash(length: i32, color: Color) -> Picture {
    Picture::from_fn(length, 2, |_, _| color).boxed(INK)
}

fn badge(emblem: impl FnOnce(&mut Figure)) -> Picture {
    sketch(24, 24, |figure| {
        figure.part(Shape::circle((0, 0), 10), COAT.at(1));
        figure.part(Shape::circle((0, 0), 9), INK);
        emblem(figure);
        figure.outline(INK);
    })
}

fn crown(figure: &mut Figure) {
    let spikes = "M-5 5 L-7 -5 L-3 -1 L0 -7 L3 -1 L7 -5 L5 5 Z";
    figure.part(Shape::path(spikes), GOLD.at(2));
    figure.part(Shape::circle((0, 2), 1.5), RED.at(2));
}

fn unicorn(figure: &mut Figure) {
    let face = "M-6 6 L-5 -2 L-4 -6 L-2 -3 L1 -3 L7 2 L6 5 L0 3 L-1 7 Z";
    figure.part(Shape::path(face), Color::WHITE);
    figure.part(Shape::line([(1, -4), (4, -8)]), GOLD.at(3));
    figure.part(Shape::rect((-1, -1), 2, 2), RED.at(2));
}

fn horseshoe(figure: &mut Figure) {
    figure.part(Shape::arc((0, 0), 3.5, 6.5, -55, 235), GOLD.at(2));
}
