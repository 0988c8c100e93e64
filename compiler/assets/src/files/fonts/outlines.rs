//! TrueType and OpenType fonts, drawn without smoothing.

use std::collections::BTreeMap;

use tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::strike::Strike;
use super::{Foundry, LARGEST, too_large};
use crate::{Color, Picture, Typeface};

/// The typeface at `size` pixels to the em, and the size that it was drawn for, if it is a pixel font.
pub fn read(bytes: &[u8], size: u32) -> Result<(Typeface, Option<u32>), String> {
    let face = Face::parse(bytes, 0).map_err(|error| {
        format!("this is not a whole TTF or OTF font ({error}); save it as one, or read a BDF file with `load_bdf`")
    })?;
    if !(1..=LARGEST as u32).contains(&size) {
        return Err(format!(
            "the size cannot be {size}; use one from 1 to {LARGEST}"
        ));
    }
    let scale = size as f32 / f32::from(face.units_per_em());
    let pixels = |units: i32| (units as f32 * scale).round() as i32;
    let strike = Strike::of(&face, size);
    let (ascent, descent, leading) = match &strike {
        Some(strike) => (strike.ascent, strike.descent, 0),
        None => (
            pixels(face.ascender().into()),
            pixels(-i32::from(face.descender())),
            pixels(face.line_gap().into()).clamp(0, LARGEST),
        ),
    };
    let mut foundry = Foundry::new(ascent, descent)?;
    let mut pen = Pen {
        path: PathBuilder::new(),
        scale,
        places: BTreeMap::new(),
        points: 0,
    };
    // Asking for every character is bounded, as going through a table's ranges is not.
    let tables = face
        .tables()
        .cmap
        .iter()
        .flat_map(|cmap| cmap.subtables)
        .filter(|it| it.is_unicode());
    let tables: Vec<_> = tables.take(4).collect();
    let is_wide = |table: &ttf_parser::cmap::Subtable<'_>| {
        matches!(table.format, ttf_parser::cmap::Format::SegmentedCoverage(_))
    };
    let last = if tables.iter().any(is_wide) {
        '\u{3ffff}'
    } else {
        '\u{ffff}'
    };
    for character in ' '..=last {
        let found = tables
            .iter()
            .find_map(|table| table.glyph_index(character.into()).filter(|id| id.0 != 0));
        let Some(id) = found else { continue };
        if let Some(bitmap) = strike.as_ref().and_then(|strike| strike.glyph(id)) {
            foundry.add(character, &bitmap.ink, bitmap.corner, bitmap.advance)?;
            continue;
        }
        let (ink, corner) = pen.draw(&face, id).ok_or_else(|| too_large(character))?;
        // With neither a bitmap nor an outline it is missing, and a game that uses it is told so.
        if strike.is_some() && ink.width() == 0 && !character.is_whitespace() {
            continue;
        }
        foundry.pixels.spend(std::mem::take(&mut pen.points))?;
        foundry.add(
            character,
            &ink,
            corner,
            pixels(face.glyph_hor_advance(id).unwrap_or(0).into()),
        )?;
    }
    if foundry
        .glyphs
        .values()
        .all(|glyph| glyph.picture.bounds().2 == 0)
    {
        return Err(format!(
            "no glyph has any pixels at a size of {size}; use the size that the font was drawn for"
        ));
    }
    let own_size = pen.own_size(face.units_per_em().into());
    Ok((
        foundry.finish(leading)?,
        own_size.filter(|_| strike.is_none()),
    ))
}

struct Pen {
    path: PathBuilder,
    /// Pixels to a unit of the font's.
    scale: f32,
    /// How many corners lie at each x or y, in the font's units.
    places: BTreeMap<i32, u32>,
    points: u64,
}

impl Pen {
    /// The pixels whose middles a glyph covers, and their left and top. `None` if it is too large.
    fn draw(&mut self, face: &Face<'_>, id: GlyphId) -> Option<(Picture, (i32, i32))> {
        face.outline_glyph(id, self);
        let Some(path) = std::mem::take(&mut self.path).finish() else {
            return Some((Picture::new(0, 0), (0, 0)));
        };
        let bounds = path.bounds().round_out()?;
        if bounds.width().max(bounds.height()) > LARGEST as u32 {
            return None;
        }
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let moved = Transform::from_translate(-(bounds.x() as f32), -(bounds.y() as f32));
        mask.fill_path(&path, FillRule::Winding, false, moved);
        let (width, height) = (bounds.width() as i32, bounds.height() as i32);
        let shade = |x, y| {
            if mask.data()[(y * width + x) as usize] > 0 {
                Color::WHITE
            } else {
                Color::CLEAR
            }
        };
        Some((
            Picture::from_fn(width, height, shade),
            (bounds.x(), bounds.y().saturating_neg()),
        ))
    }

    /// The least size at which nearly every corner falls between pixels.
    fn own_size(&self, units: f64) -> Option<u32> {
        let count = |size: u32| {
            let fits = |&(&at, _): &(&i32, _)| {
                let pixels = f64::from(at) * f64::from(size) / units;
                (pixels - pixels.round()).abs() < 0.05
            };
            self.places
                .iter()
                .filter(fits)
                .map(|(_, &count)| u64::from(count))
                .sum::<u64>()
        };
        (4..=64).find(|&size| count(size) * 20 > count(0) * 19)
    }

    fn corner(&mut self, x: f32, y: f32) -> (f32, f32) {
        for at in [x, y] {
            *self.places.entry((at as i16).into()).or_default() += 1;
        }
        self.points += 1;
        (x * self.scale, -y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.corner(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.corner(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.corner(x1, y1), self.corner(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) =
            (self.corner(x1, y1), self.corner(x2, y2), self.corner(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
