//! The logo, the banners and the score's figures.

use super::colors::*;
use super::heart_shape;
use vblank_kit::prelude::*;

asset!(pub LOGO: Image = logo());
asset!(pub FIGURES: Font = Typeface::large()
    .each(|glyph| glyph.resized(glyph.width() * 3 / 2, glyph.height() * 3 / 2).gilded(GOLD))
    .spaced(1, 2));
asset!(pub READY: Image = banner("READY?", PETAL));
asset!(pub DANGER: Image = banner("DANGER", RED));
asset!(pub WARNING: Image = banner("WARNING", RED));
asset!(pub PAUSED: Image = banner("PAUSED", PETAL));
asset!(pub GAME_OVER: Image = banner("HEARTBREAK", BLUE));
asset!(pub DELIVERED: Image = banner("DELIVERED!", ROSE));
asset!(pub QUICK: Image = caption("Quick clear!", GOLD));
asset!(pub EXTRA_LIFE: Image = caption("Extra life!", VINE));
asset!(pub BROKEN: Image = caption("Pattern broken!", GOLD));
asset!(pub TITLES: Sheet = Frames::new()
    .still("triangles", caption("Love Triangle", GOLD))
    .still("pyramids", caption("Pyramid Scheme", GOLD))
    .still("spears", caption("Cupid's Armoury", PETAL))
    .still("spiral", caption("Spiral of Longing", PETAL))
    .still("rings", caption("Rings for the Lost", PETAL))
    .pivot(0, 0));

/// The lighter shades of a ramp, which show on a dark ground.
fn bright(ramp: Ramp) -> Ramp {
    Ramp::new(&[1, 2, 2, 3, 4].map(|shade| ramp.at(shade).hex()))
}

fn banner(words: &str, ramp: Ramp) -> Picture {
    let letters = Typeface::large().lettering(words).doubled();
    letters
        .gilded(bright(ramp))
        .shadowed(0, 2, ramp.darkest())
        .boxed(INK)
}

fn caption(words: &str, ramp: Ramp) -> Picture {
    Typeface::large()
        .lettering(words)
        .silhouette(ramp.at(3))
        .boxed(INK)
}

fn logo() -> Picture {
    let letters = Typeface::large()
        .lettering("Heartfall")
        .doubled()
        .doubled()
        .trimmed();
    let slanted = letters.padded(4).slid(|y| 3 - y / 6).trimmed();
    let word = slanted
        .gilded(bright(ROSE))
        .boxed(Color::WHITE)
        .shadowed(1, 3, DRESS.at(1));
    let mut heart = Figure::new(30, 30);
    heart.part(
        heart_shape(11.0).on(Joint::at(15, 15).turn(18)),
        Paint::shiny(ROSE),
    );
    let mut logo = Picture::new(word.width() + 26, word.height() + 12);
    logo.stamp(&word, 0, 10)
        .stamp(&heart.picture(), word.width() - 3, 0);
    logo.boxed(INK)
}
