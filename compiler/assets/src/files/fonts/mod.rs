//! Font files.

mod bdf;
mod outlines;
mod strike;

use std::collections::BTreeMap;
use std::path::Path;

use super::allowance::Allowance;
use crate::font::Glyph;
use crate::picture::MOST_PIXELS;
use crate::recipe::{read, warn};
use crate::{Picture, Typeface};

/// The most that any measure of a glyph can be, in pixels.
const LARGEST: i32 = 256;

/// Gathers glyphs, as font files place them about a baseline.
struct Foundry {
    /// The pixels above and below the baseline in a line of text.
    ascent: i32,
    descent: i32,
    glyphs: BTreeMap<char, Glyph>,
    pixels: Allowance,
}

impl Foundry {
    fn new(ascent: i32, descent: i32) -> Result<Foundry, String> {
        if !(1..=LARGEST).contains(&(ascent.saturating_add(descent)))
            || ascent.abs().max(descent.abs()) > LARGEST
        {
            return Err(format!(
                "a line is {} pixels high; use a size from 1 to {LARGEST}",
                ascent.saturating_add(descent)
            ));
        }
        let pixels = Allowance::new(2 * MOST_PIXELS, "pixels in its glyphs");
        Ok(Foundry {
            ascent,
            descent,
            glyphs: BTreeMap::new(),
            pixels,
        })
    }

    /// Adds ink whose top left is `left` of the pen and `top` above the baseline.
    fn add(
        &mut self,
        character: char,
        ink: &Picture,
        (left, top): (i32, i32),
        advance: i32,
    ) -> Result<(), String> {
        if [left, top, advance]
            .iter()
            .any(|it| !(-LARGEST..=LARGEST).contains(it))
        {
            return Err(too_large(character));
        }
        let (x, y, width, height) = ink.bounds();
        let (advance, line) = (advance.max(0), self.ascent + self.descent);
        let (x, y) = (left + x, self.ascent - top + y);
        let overhang = match width {
            0 => [0; 4],
            _ => [-x, -y, x + width - advance, y + height - line].map(|it| it.max(0)),
        };
        let size = (
            advance + overhang[0] + overhang[2],
            line + overhang[1] + overhang[3],
        );
        self.pixels
            .spend((size.0 * size.1) as u64 + ink.pixels().len() as u64 / 4 + 64)?;
        let mut picture = Picture::new(size.0, size.1);
        picture.stamp(ink, overhang[0] + left, overhang[1] + self.ascent - top);
        self.glyphs.insert(character, Glyph { picture, overhang });
        Ok(())
    }

    fn finish(mut self, leading: i32) -> Result<Typeface, String> {
        self.glyphs.retain(|character, _| !character.is_control());
        if self.glyphs.is_empty() {
            return Err(
                "no glyph stands for a character; save the font with Unicode's numbering".into(),
            );
        }
        Ok(Typeface::of(self.glyphs).spaced(0, leading))
    }
}

fn too_large(character: char) -> String {
    format!("{character:?} measures over {LARGEST} pixels; use a smaller size")
}

pub(super) fn bdf(path: &Path) -> Result<Typeface, String> {
    let text = read(path)?;
    bdf::read(&vblank_rom::decode_text(&text))
        .map_err(|problem| format!("in {}, {problem}", path.display()))
}

#[track_caller]
pub(super) fn outlines(path: &Path, size: u32) -> Result<Typeface, String> {
    let name = path.display();
    let (typeface, own_size) =
        outlines::read(&read(path)?, size).map_err(|problem| format!("in {name}, {problem}"))?;
    if let Some(own) = own_size.filter(|own| !size.is_multiple_of(*own)) {
        warn(format!(
            "{name} is drawn for a size of {own}, and is uneven at {size}; use {own}, or a multiple of it"
        ));
    }
    Ok(typeface)
}
