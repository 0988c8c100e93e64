//! The logo, the banners, the medals and the card that menus are written on.

use super::colors::*;
use super::sketch;
use vblank_kit::prelude::*;
use vblank_kit::ui::{NineSlice, Panel};

asset!(pub LOGO: Image = logo());
asset!(pub AWAKENS: Image = banner("SHE AWAKENS", YELLOW));
asset!(pub ENRAGED: Image = banner("SHE IS FURIOUS", RED));
asset!(pub VANISHED: Image = banner("SHE IS GONE", BLUE));
asset!(pub PRACTISED: Image = banner("WELL FOUGHT", GREEN));
asset!(pub GAME_OVER: Image = banner("GAME OVER", RED));
asset!(pub VICTORY: Image = striped(&letters("UNHOOKED!")).boxed(Color::WHITE).boxed(INK));
// In the order of `Rank`.
asset!(pub MEDALS: Sheet = [("S", YELLOW), ("A", PINK), ("B", BLUE), ("C", GREEN), ("D", IRON)].map(medal));
asset!(pub CARD: Panel = NineSlice::new(Picture::grid("
    .###...###.
    #pWp###pWp#
    #WpggggggW#
    #pg00000gp#
    .#g01110g#.
    .#g01110g#.
    .#g01110g#.
    #pg00000gp#
    #WggggggpW#
    #pWp###pWp#
    .###...###.", KEY), 5));
asset!(pub POINTER: Image = Picture::grid("
    ...p...
    ...p...
    ..pWp..
    ppWWWpp
    ..pWp..
    ...p...
    ...p...", KEY).pivot(8, 3));
asset!(pub MORE: Image = Picture::grid("ppppp\n.ppp.\n..p..", KEY));

const KEY: Legend = Legend::new()
    .color('#', INK)
    .color('W', Color::WHITE)
    .color('p', PINK.at(2))
    .color('g', GOLD.at(2))
    .ramp("01", PLUM);

fn medal((letter, ramp): (&str, Ramp)) -> Picture {
    sketch(52, 52, |figure| {
        figure.part(Shape::star((0, 0), 12, 19, 24), Paint::bevel(ramp, 2));
        figure.part(Shape::circle((0, 0), 15), PLUM.at(1));
        figure.stamp(&banner(letter, ramp), (0, 1));
    })
}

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
