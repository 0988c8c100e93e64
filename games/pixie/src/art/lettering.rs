//! The logo and the banners.

use super::colors::*;
use vblank_kit::prelude::*;

asset!(pub LOGO: Image = logo());
asset!(pub AWAKENS: Image = banner("SHE AWAKENS", YELLOW));
asset!(pub ENRAGED: Image = banner("SHE IS FURIOUS", RED));
asset!(pub VANISHED: Image = banner("SHE IS GONE", BLUE));
asset!(pub PAUSED: Image = banner("PAUSED", PINK));
asset!(pub GAME_OVER: Image = banner("GAME OVER", RED));
asset!(pub VICTORY: Image = striped(&letters("UNHOOKED!")).boxed(Color::WHITE).boxed(INK));

fn letters(words: &str) -> Picture {
    Typeface::large().lettering(words).doubled().trimmed()
}

fn banner(words: &str, ramp: Ramp) -> Picture {
    let bright = Ramp::new(&[1, 2, 3, 3, 4, 4].map(|shade| ramp.at(shade).hex()));
    letters(words)
        .gilded(bright)
        .shadowed(0, 2, ramp.at(1))
        .boxed(INK)
        .boxed(INK)
}

/// Letters filled with a rippling rainbow.
fn striped(letters: &Picture) -> Picture {
    let filled = letters.map(|x, y, own| {
        let ripple = wave(f64::from(x) / 46.0) * 0.45;
        let hue = HUES
            [(f64::from(y * 6) / f64::from(letters.height()) + ripple).clamp(0.0, 5.0) as usize];
        if own.is_clear() {
            own
        } else if !letters.covers(x, y - 1) || !letters.covers(x - 1, y) {
            hue.at(3)
        } else if !letters.covers(x, y + 1) || !letters.covers(x + 1, y) {
            hue.at(1)
        } else {
            hue.base()
        }
    });
    filled.boxed(INK)
}

fn logo() -> Picture {
    let word = |text| {
        let big = striped(&letters(text).doubled());
        big.boxed(Color::WHITE)
            .shadowed(1, 3, PINK.at(1))
            .boxed(INK)
    };
    let mut logo = Picture::new(190, 90);
    logo.stamp(&word("Queen"), 14, 34)
        .stamp(&word("Pixie"), 46, 0);
    logo.stamp(&banner("The", YELLOW), 0, 12).trimmed()
}
