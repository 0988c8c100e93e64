//! The logo, the banners and the score's figures.

use super::colors::*;
use super::heart_shape;
use crate::caster::Pattern;
use crate::route::ACT_NAMES;
use vblank_kit::prelude::*;

asset!(pub LOGO: Image = logo());
asset!(pub FIGURES: Font = Typeface::large()
    .each(|glyph| glyph.resized(glyph.width() * 3 / 2, glyph.height() * 3 / 2).gilded(GOLD))
    .spaced(1, 2));
asset!(pub GAME_OVER: Image = banner("HEARTBREAK", BLUE));
asset!(pub DELIVERED: Image = banner("DELIVERED!", ROSE));
asset!(pub WELL_FLOWN: Image = banner("WELL FLOWN", GOLD));
asset!(pub DANGER: Image = caption("! ! !  DANGER  ! ! !", YELLOW));
asset!(pub WARNING: Image = caption("> > >  WARNING  < < <", YELLOW));
asset!(pub ENCORE: Image = caption("Encore!", PETAL));
asset!(pub QUICK: Image = caption("Quick clear", GOLD));
asset!(pub SPEED_BONUS: Image = caption("Speed bonus", GOLD));
asset!(pub NO_MISS: Image = caption("No miss", GOLD));
asset!(pub LIVES_LEFT: Image = caption("Lives left", GOLD));
asset!(pub TIME_UP: Image = caption("Time up: no bonus", BLUE));
asset!(pub EXTRA_LIFE: Image = caption("Extra life!", VINE).boxed(INK));
asset!(pub ACTS: Sheet = (1..).zip(ACT_NAMES)
    .map(|(number, name)| caption(&format!("Act {number}: {name}"), PETAL))
    .collect::<Vec<_>>());
asset!(pub TITLES: Sheet =
    Frames::from(Pattern::NAMES.map(|name| caption(name, PETAL)).to_vec()).pivot(0, 0));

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
