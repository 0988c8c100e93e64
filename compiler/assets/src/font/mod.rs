//! Bitmap fonts.

use std::collections::BTreeMap;

use crate::{Color, Frames, Legend, Picture, reject};

const INK: Legend = Legend::new().color('#', Color::WHITE);

/// A picture for each character, and how to space them.
#[derive(Clone, Debug)]
pub struct Typeface {
    glyphs: BTreeMap<char, Picture>,
    spacing: i32,
    leading: i32,
}

impl Typeface {
    /// A typeface with no characters yet, spaced one pixel apart.
    pub fn new() -> Typeface {
        Typeface {
            glyphs: BTreeMap::new(),
            spacing: 1,
            leading: 2,
        }
    }

    /// White capitals 5 pixels high, with 3×5 digits, for the 128×128 screen.
    pub fn small() -> Typeface {
        Typeface::built_in(include_str!("small.txt"), Picture::new(2, 5))
    }

    /// Bold white letters, with capitals 8 pixels high, for the 320×224 screen.
    pub fn large() -> Typeface {
        Typeface::built_in(include_str!("large.txt"), Picture::new(3, 10))
    }

    /// Reads blocks that each have a line of characters and then their grids.
    fn built_in(text: &str, space: Picture) -> Typeface {
        let text = text.replace('\r', "");
        let blocks = text.split("\n\n").filter_map(|b| b.split_once('\n'));
        let face = blocks.fold(Typeface::new(), |face, (characters, grids)| {
            face.typed(&characters.replace(' ', ""), grids)
        });
        face.glyph(' ', space)
    }

    /// Adds or replaces white characters, typed side by side in `#` and `.`.
    #[track_caller]
    pub fn typed(self, characters: &str, grids: &str) -> Typeface {
        self.glyphs(characters, Picture::grids(grids, INK))
    }

    /// Adds or replaces a character for each frame, as cut from a file. Spare frames must be empty.
    #[track_caller]
    pub fn glyphs(mut self, characters: &str, frames: impl Into<Frames>) -> Typeface {
        let (frames, count) = (frames.into(), characters.chars().count());
        let pictures = frames.pictures();
        if pictures.len() < count || pictures[count..].iter().any(|spare| spare.bounds().2 > 0) {
            reject(format!(
                "there are {} pictures for the {count} characters \"{characters}\"; give one for each",
                pictures.len()
            ));
        }
        let named = characters.chars().zip(pictures.iter().cloned());
        self.glyphs.extend(named);
        self
    }

    /// Adds or replaces one character, such as a heart or a button.
    pub fn glyph(mut self, character: char, picture: Picture) -> Typeface {
        self.glyphs.insert(character, picture);
        self
    }

    /// With `across` pixels between characters and `down` between lines. Either may be negative.
    pub fn spaced(mut self, across: i32, down: i32) -> Typeface {
        (self.spacing, self.leading) = (across, down);
        self
    }

    /// With every character's picture replaced by `change(picture)`: larger, gilded or outlined.
    pub fn each(mut self, mut change: impl FnMut(&Picture) -> Picture) -> Typeface {
        for picture in self.glyphs.values_mut() {
            *picture = change(picture);
        }
        self
    }

    /// With each character only as wide as its ink.
    pub fn proportional(self) -> Typeface {
        self.each(|glyph| match glyph.bounds() {
            (_, _, 0, _) => Picture::new(glyph.width() / 2, glyph.height()),
            (x, _, width, _) => glyph.cropped(x, 0, width, glyph.height()),
        })
    }

    /// Pixels from one line of text to the next.
    pub fn line_height(&self) -> i32 {
        self.glyphs.values().map(Picture::height).max().unwrap_or(0) + self.leading
    }

    /// Pixels between two characters.
    pub fn spacing(&self) -> i32 {
        self.spacing
    }

    /// The characters that have pictures of their own.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.glyphs.keys().copied()
    }

    /// The picture of a character. A missing small letter takes its capital's, and a missing space
    /// is half as wide as a line is high.
    pub fn picture_of(&self, character: char) -> Option<Picture> {
        let own = self.glyphs.get(&character);
        let found = own.or(self.glyphs.get(&character.to_ascii_uppercase()));
        let space = || Picture::new((self.line_height() / 2).max(1), 1);
        found.cloned().or((character == ' ').then(space))
    }

    /// A picture of some text, with its lines centred: the start of a logo.
    #[track_caller]
    pub fn lettering(&self, text: &str) -> Picture {
        let mut lines: Vec<Vec<Picture>> = Vec::new();
        for line in text.lines() {
            let mut glyphs = Vec::new();
            for character in line.chars() {
                let Some(glyph) = self.picture_of(character) else {
                    reject(format!(
                        "the typeface has no {character:?}, which \"{line}\" needs; add it with `glyph`"
                    ));
                };
                glyphs.push(glyph);
            }
            lines.push(glyphs);
        }
        let measure = |line: &Vec<Picture>| {
            let advances = line.iter().map(|glyph| glyph.width() + self.spacing);
            (advances.sum::<i32>() - self.spacing).max(0)
        };
        let width = lines.iter().map(measure).max().unwrap_or(0);
        let height = self.line_height() * lines.len() as i32 - self.leading;
        let mut page = Picture::new(width, height.max(0));
        for (row, line) in (0..).zip(&lines) {
            let mut x = (width - measure(line)) / 2;
            for glyph in line {
                page.stamp(glyph, x, row * self.line_height());
                x += glyph.width() + self.spacing;
            }
        }
        page
    }
}

impl Default for Typeface {
    fn default() -> Self {
        Typeface::new()
    }
}
