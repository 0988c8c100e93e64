//! Laying a font out for the ROM: its ASCII at once, and the rest when the game's text is known.

use std::collections::BTreeSet;

use vblank_rom::art::{self, BRANCH_WORDS, GLYPH_SIZE, GLYPHS, kind};
use vblank_rom::video::image;

use super::Block;
use super::write::Cutout;
use crate::font::Glyph;
use crate::{Color, PaletteBuilder, Picture, Typeface};

const BRANCH_SIZE: usize = 4 * BRANCH_WORDS;

impl Block {
    /// Lays out a font's ASCII. `number` is its place among the ROM's fonts.
    pub fn font(
        name: &str,
        face: &Typeface,
        number: u32,
        palette: &mut PaletteBuilder,
    ) -> Result<Block, String> {
        let mut block = Block::new(kind::FONT, art::FONT_FIGURE_WIDTH + 4);
        block.set(art::FONT_SPACING, face.spacing().to_le_bytes());
        block.set(art::FONT_LINE_HEIGHT, face.line_height().to_le_bytes());
        block.set(art::FONT_NUMBER, number.to_le_bytes());
        let digits = ('0'..='9').filter_map(|digit| Some(face.glyph_of(digit)?.width()));
        block.set(
            art::FONT_FIGURE_WIDTH,
            digits.max().unwrap_or(0).to_le_bytes(),
        );
        let characters = (0..GLYPHS).map(|code| (code * GLYPH_SIZE, char::from(code as u8)));
        block.set_glyphs(name, face, characters, palette)?;
        Ok(block)
    }

    /// Lays out those of a font's other characters that are `used`, as a tree that their UTF-8 leads
    /// down, so that finding one takes the same time however many there are.
    pub fn glyphs(
        name: &str,
        face: &Typeface,
        used: &BTreeSet<char>,
        palette: &mut PaletteBuilder,
    ) -> Result<Block, String> {
        // After the first branch come those that lead to the box in one, two and three more bytes.
        let mut block = Block::new(kind::GLYPHS, 4 * BRANCH_SIZE + GLYPH_SIZE);
        let missing = 4 * BRANCH_SIZE;
        let to_missing = |bytes_left: usize| {
            if bytes_left == 0 {
                missing
            } else {
                bytes_left * BRANCH_SIZE + 1
            }
        };
        let first = std::array::from_fn(|bits| {
            to_missing(1 + usize::from(bits >= 0x20) + usize::from(bits >= 0x30))
        });
        let mut branches: Vec<(usize, [usize; BRANCH_WORDS])> = vec![(0, first)];
        branches
            .extend((1..4).map(|left| (left * BRANCH_SIZE, [to_missing(left - 1); BRANCH_WORDS])));
        let mut glyphs = vec![(missing, char::from(GLYPHS as u8 - 1))];

        for &character in used
            .union(&face.included)
            .filter(|&&it| !it.is_ascii() && face.has(it))
        {
            let (mut branch, text) = (0, character.to_string());
            for (left, byte) in (0..text.len()).rev().zip(text.bytes()) {
                let (bits, next) = (usize::from(byte) % BRANCH_WORDS, block.bytes.len());
                if left == 0 {
                    branches[branch].1[bits] = block.append(&[0; GLYPH_SIZE]);
                    glyphs.push((next, character));
                    break;
                } else if branches[branch].1[bits] == to_missing(left) {
                    branches[branch].1[bits] = block.append(&[0; BRANCH_SIZE]) + 1;
                    branches.push((next, [to_missing(left - 1); BRANCH_WORDS]));
                }
                let start = branches[branch].1[bits] - 1;
                branch = branches.partition_point(|branch| branch.0 < start);
            }
        }
        for (start, targets) in branches {
            block.pointers.extend((start..).step_by(4).zip(targets));
        }
        block.set_glyphs(name, face, glyphs.into_iter(), palette)?;
        Ok(block)
    }

    /// Fills in the glyph at each place. A character that the font lacks is a box.
    fn set_glyphs(
        &mut self,
        name: &str,
        face: &Typeface,
        glyphs: impl Iterator<Item = (usize, char)>,
        palette: &mut PaletteBuilder,
    ) -> Result<(), String> {
        let ink_of = |character| {
            face.picture_of(character)?
                .pixels()
                .iter()
                .copied()
                .filter(|it| !it.is_clear())
                .max()
        };
        let ascii = face
            .characters()
            .take_while(char::is_ascii)
            .filter_map(ink_of)
            .max();
        let Some(ink) = ascii.or_else(|| face.characters().find_map(ink_of)) else {
            return Err(format!("{name} has no glyphs; add some"));
        };
        let missing = missing_glyph(&face.picture_of('0').unwrap_or(Picture::new(4, 6)), ink);
        let (first, mut cutouts) = (self.bytes.len(), Vec::new());
        for (at, character) in glyphs {
            let glyph = face
                .glyph_of(character)
                .unwrap_or_else(|| Glyph::plain(missing.clone()));
            self.set(at + 8, glyph.width().to_le_bytes());
            if glyph.picture.bounds().2 > 0 {
                let (rim, [left, up, ..]) =
                    (glyph.picture.boxed(ink).silhouette(ink), glyph.overhang);
                for (field, picture, margin) in [(at, &glyph.picture, 0), (at + 4, &rim, 1)] {
                    cutouts.push(Cutout::new(
                        picture,
                        (left + margin, up + margin),
                        &format!("{character:?} in {name}"),
                    )?);
                    let descriptor = self.append(&[0; image::SIZE as usize]);
                    self.pointers.push((field, descriptor));
                }
            }
        }
        self.set_images(first, cutouts, name, palette)
    }
}

/// A hollow box the size of `model`'s ink.
fn missing_glyph(model: &Picture, ink: Color) -> Picture {
    let (x, y, width, height) = model.bounds();
    let (width, height) = (width.max(3), height.max(5));
    let mut glyph = Picture::new(x + width, y + height);
    glyph.fill_rect(x, y, width, height, ink);
    glyph.fill_rect(x + 1, y + 1, width - 2, height - 2, Color::CLEAR);
    glyph
}
