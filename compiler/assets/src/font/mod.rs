//! Bitmap fonts.

mod accents;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use crate::{Color, Frames, Legend, Picture, reject};

const INK: Legend = Legend::new().color('#', Color::WHITE);

/// A picture for each character, and how to space them.
#[derive(Clone, Debug)]
pub struct Typeface {
    glyphs: BTreeMap<char, Glyph>,
    spacing: i32,
    leading: i32,
    /// The characters that go into the ROM even if no text has them.
    pub(crate) included: BTreeSet<char>,
}

/// A character's picture.
#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub picture: Picture,
    /// How far it reaches past the room that it takes: left, up, right and down.
    pub overhang: [i32; 4],
}

impl Glyph {
    pub fn plain(picture: Picture) -> Glyph {
        Glyph {
            picture,
            overhang: [0; 4],
        }
    }

    pub fn width(&self) -> i32 {
        self.picture.width() - self.overhang[0] - self.overhang[2]
    }

    fn height(&self) -> i32 {
        self.picture.height() - self.overhang[1] - self.overhang[3]
    }

    /// It takes the room that the part inside its room would, so that an accent stays above the
    /// line however the letters grow.
    fn change(&mut self, change: &mut impl FnMut(&Picture) -> Picture) {
        let changed = change(&self.picture);
        if self.overhang != [0; 4] {
            let [left, up, right, down] = self.overhang;
            let inside = change(&self.picture.cropped(
                left,
                up,
                self.width().max(0),
                self.height().max(0),
            ));
            let (across, high) = (
                changed.width() - inside.width(),
                changed.height() - inside.height(),
            );
            let (left, up) = (
                across * left / (left + right).max(1),
                high * up / (up + down).max(1),
            );
            self.overhang = [left, up, across - left, high - up].map(|it| it.max(0));
        }
        self.picture = changed;
    }
}

impl Typeface {
    /// A typeface with no characters yet, spaced one pixel apart.
    pub fn new() -> Typeface {
        Typeface::of(BTreeMap::new())
    }

    pub(crate) fn of(glyphs: BTreeMap<char, Glyph>) -> Typeface {
        Typeface {
            glyphs,
            spacing: 1,
            leading: 2,
            included: BTreeSet::new(),
        }
    }

    /// White capitals 5 pixels high, with 3×5 digits, for the 128×128 screen.
    pub fn small() -> Typeface {
        static SMALL: LazyLock<Typeface> = LazyLock::new(|| {
            let face = Typeface::built_in(include_str!("small.txt"), Picture::new(2, 5));
            face.with_accents(&accents::SMALL)
        });
        SMALL.clone()
    }

    /// Bold white letters, with capitals 8 pixels high, for the 320×224 screen.
    pub fn large() -> Typeface {
        static LARGE: LazyLock<Typeface> = LazyLock::new(|| {
            let face = Typeface::built_in(include_str!("large.txt"), Picture::new(3, 10));
            face.with_accents(&accents::LARGE)
        });
        LARGE.clone()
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
        let named = characters
            .chars()
            .zip(pictures.iter().cloned().map(Glyph::plain));
        self.glyphs.extend(named);
        self
    }

    /// Adds or replaces one character, such as a heart or a button.
    pub fn glyph(mut self, character: char, picture: Picture) -> Typeface {
        self.glyphs.insert(character, Glyph::plain(picture));
        self
    }

    /// Puts these characters in the ROM though no text has them, for cart code that works them out.
    /// ASCII is always there.
    pub fn including(mut self, characters: impl IntoIterator<Item = char>) -> Typeface {
        self.included.extend(characters);
        self
    }

    /// With `across` pixels between characters and `down` between lines. Either may be negative.
    pub fn spaced(mut self, across: i32, down: i32) -> Typeface {
        (self.spacing, self.leading) = (across, down);
        self
    }

    /// With every character's picture replaced by `change(picture)`: larger, gilded or outlined.
    pub fn each(mut self, mut change: impl FnMut(&Picture) -> Picture) -> Typeface {
        self.glyphs
            .values_mut()
            .for_each(|glyph| glyph.change(&mut change));
        self
    }

    /// With each character only as wide as its ink.
    pub fn proportional(mut self) -> Typeface {
        for Glyph { picture, overhang } in self.glyphs.values_mut() {
            *picture = match picture.bounds() {
                (_, _, 0, _) => Picture::new(picture.width() / 2, picture.height()),
                (x, _, width, _) => picture.cropped(x, 0, width, picture.height()),
            };
            (overhang[0], overhang[2]) = (0, 0);
        }
        self
    }

    /// Pixels from one line of text to the next.
    pub fn line_height(&self) -> i32 {
        self.glyphs.values().map(Glyph::height).max().unwrap_or(0) + self.leading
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
        self.glyph_of(character).map(|glyph| glyph.picture)
    }

    /// Whether it can show a character.
    pub fn has(&self, character: char) -> bool {
        self.own_glyph(character).is_some() || [' ', '\u{a0}'].contains(&character)
    }

    fn own_glyph(&self, character: char) -> Option<&Glyph> {
        let mut capitals = character.to_uppercase();
        let capital = capitals.next().filter(|_| capitals.len() == 0);
        let like = if character == '\u{a0}' {
            Some(' ')
        } else {
            capital
        };
        self.glyphs
            .get(&character)
            .or_else(|| self.glyphs.get(&like?))
    }

    pub(crate) fn glyph_of(&self, character: char) -> Option<Glyph> {
        let space = || Glyph::plain(Picture::new((self.line_height() / 2).max(1), 1));
        self.own_glyph(character)
            .cloned()
            .or_else(|| self.has(character).then(space))
    }

    /// A picture of some text, with its lines centred: the start of a logo.
    #[track_caller]
    pub fn lettering(&self, text: &str) -> Picture {
        let mut lines: Vec<Vec<Glyph>> = Vec::new();
        for line in text.lines() {
            let mut glyphs = Vec::new();
            for character in line.chars() {
                let Some(glyph) = self.glyph_of(character) else {
                    reject(format!(
                        "the typeface has no {character:?}, which \"{line}\" needs; add it with `glyph`"
                    ));
                };
                glyphs.push(glyph);
            }
            lines.push(glyphs);
        }
        let measure = |line: &Vec<Glyph>| {
            let advances = line.iter().map(|glyph| glyph.width() + self.spacing);
            (advances.sum::<i32>() - self.spacing).max(0)
        };
        let width = lines.iter().map(measure).max().unwrap_or(0);
        let height = self.line_height() * lines.len() as i32 - self.leading;
        let reach = |side: usize| {
            lines
                .iter()
                .flatten()
                .map(|it| it.overhang[side])
                .max()
                .unwrap_or(0)
        };
        let ([left, up, right, down], line_height) = ([0, 1, 2, 3].map(reach), self.line_height());
        let mut page = Picture::new(left + width + right, up + height.max(0) + down);
        for (row, line) in (0..).zip(&lines) {
            let mut x = (width - measure(line)) / 2;
            for glyph in line {
                page.stamp(
                    &glyph.picture,
                    left + x - glyph.overhang[0],
                    up + row * line_height - glyph.overhang[1],
                );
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
