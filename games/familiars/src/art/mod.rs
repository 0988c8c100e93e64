//! All of the game's pictures. This is plain Rust, which runs as the ROM is built.

pub mod colors;
pub mod halls;
pub mod hero;
pub mod interface;
pub mod magic;
pub mod perils;
pub mod pets;
pub mod wizards;

use colors::{FLAME, GOLD, INK, STORM};
use vblank_kit::prelude::*;

asset!(pub LOGO: Image = logo());
asset!(pub HEADLINE: Font = Typeface::large()
    .each(|glyph| glyph.doubled().gilded(GOLD).outlined(INK))
    .spaced(0, 4));

fn logo() -> Picture {
    let letters = Typeface::large().lettering("Familiars").doubled().doubled();
    let gilt = letters.gilded(GOLD).shadowed(1, 2, FLAME.at(1));
    gilt.boxed(INK).outlined(STORM.at(2))
}
