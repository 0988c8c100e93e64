//! Warnings, and the badges that stand for what is off the screen.

use super::colors::*;
use super::{crystal, sketch};
use vblank_kit::prelude::*;

asset!(pub ALARM: Image = Picture::grid("
    WWW
    WWW
    WWW
    WWW
    .W.
    ...
    WWW
    WWW", Legend::new().color('W', Color::WHITE)).boxed(RED.at(2)).outlined(INK));
// Where lasers gather, and the glint of an eye that is about to swing.
asset!(pub SPARK: Image = glint(6, 4.5, 11.0, YELLOW));
asset!(pub GLARE: Image = glint(4, 3.5, 19.0, RED));
asset!(pub BADGES: Sheet = Frames::new()
    .still("queen", badge(crown))
    .still("head", badge(unicorn))
    .still("crystal", badge(|figure| crystal(figure, Joint::at(0, 7), 4.0, 14.0, VIOLET)))
    .still("shrine", badge(horseshoe)));

fn glint(tips: u32, inner: f64, outer: f64, ramp: Ramp) -> Picture {
    sketch(44, 44, |figure| {
        figure.part(Shape::star((0, 0), tips, inner, outer), Paint::glow(ramp));
        figure.part(Shape::circle((0, 0), 2), Color::WHITE);
        figure.outline(INK);
    })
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
