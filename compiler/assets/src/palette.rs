//! The game's one palette.

use rustc_hash::{FxHashMap, FxHashSet};

use vblank_rom::video::PALETTE_COLOURS;

use crate::{Color, Picture, Ramp};

/// Entry 0 is transparent, which leaves this many for art.
const ROOM: usize = PALETTE_COLOURS as usize - 1;

/// The ramps that a game puts at the start of its palette, each in one unbroken run. Any other
/// colour in its art is added after them.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    ramps: &'static [Ramp],
    closed: bool,
}

impl Palette {
    /// A palette that starts with these ramps.
    pub const fn new(ramps: &'static [Ramp]) -> Palette {
        let closed = false;
        Palette { ramps, closed }
    }

    /// Makes any other colour a build error.
    pub const fn closed(mut self) -> Palette {
        self.closed = true;
        self
    }

    /// The ramps, as for [`Picture::limited_to`].
    pub const fn ramps(self) -> &'static [Ramp] {
        self.ramps
    }
}

/// The palette as it grows, while a ROM is built.
#[derive(Debug, Default)]
pub struct PaletteBuilder {
    /// From entry 1.
    colors: Vec<Color>,
    entries: FxHashMap<Color, u8>,
    ramps: Vec<(Ramp, u8)>,
    closed: bool,
    /// Who added how many colours.
    users: Vec<(String, usize)>,
    /// The maps that have colours which blending made.
    blended: Vec<String>,
}

impl PaletteBuilder {
    /// Starts from the author's palette.
    pub fn new(palette: Palette) -> Result<PaletteBuilder, String> {
        let count: usize = palette.ramps.iter().map(|r| r.colors().len()).sum();
        if count > ROOM {
            return Err(format!(
                "the palette's ramps have {count} colours, and there is room for {ROOM} beside \
                 transparency; shorten or drop some ramps"
            ));
        }
        let mut builder = PaletteBuilder::default();
        for &ramp in palette.ramps {
            builder.ramps.push((ramp, builder.colors.len() as u8 + 1));
            ramp.colors().iter().for_each(|&color| builder.push(color));
        }
        builder.credit("the game's palette", count);
        builder.closed = palette.closed;
        Ok(builder)
    }

    fn push(&mut self, color: Color) {
        self.colors.push(color);
        self.entries.entry(color).or_insert(self.colors.len() as u8);
    }

    fn credit(&mut self, user: &str, count: usize) {
        match self.users.iter_mut().find(|(name, _)| name == user) {
            Some((_, total)) => *total += count,
            None if count > 0 => self.users.push((user.to_owned(), count)),
            None => {}
        }
    }

    /// Notes a map whose layers were blended, so that a full palette can offer to leave that out.
    pub(crate) fn note_blended(&mut self, map: &str) {
        self.blended.push(map.to_owned());
    }

    /// Every entry so far, as `0xRRGGBB`.
    pub fn words(&self) -> Vec<u32> {
        let colors = self.colors.iter().map(|color| color.hex());
        std::iter::once(0).chain(colors).collect()
    }

    /// The entry of a ramp's first colour.
    pub fn ramp_entry(&self, ramp: Ramp) -> Result<u8, String> {
        let listed = self.ramps.iter().find(|(listed, _)| *listed == ramp);
        listed.map(|&(_, first)| first).ok_or_else(|| {
            format!(
                "cart code uses the ramp {ramp:?}, which is not in the game's palette; list it in \
                 a `Palette::new(&[…])`, and name that in `#[cart(main, palette = …)]`"
            )
        })
    }

    /// The entry of a colour that cart code names.
    pub fn entry(&mut self, color: Color) -> Result<u8, String> {
        let swatch = Picture::filled(1, 1, color);
        Ok(self.index("cart code", &[swatch])?[0][0])
    }

    /// The palette entry of each pixel of an asset's pictures, adding the colours that are new.
    pub fn index(&mut self, asset: &str, pictures: &[Picture]) -> Result<Vec<Vec<u8>>, String> {
        // Each colour, with the picture and pixel where it first appears.
        let mut met: Vec<(Color, usize, usize)> = Vec::new();
        let mut seen = FxHashSet::from_iter([Color::CLEAR]);
        for (number, picture) in pictures.iter().enumerate() {
            let mut previous = Color::CLEAR;
            for (i, &color) in picture.pixels().iter().enumerate() {
                if std::mem::replace(&mut previous, color) != color && seen.insert(color) {
                    met.push((color, number, i));
                }
            }
        }
        let is_new = |(color, ..): &&(Color, _, _)| !self.entries.contains_key(color);
        let new: Vec<_> = met.iter().filter(is_new).copied().collect();
        let room = if self.closed {
            0
        } else {
            ROOM - self.colors.len()
        };
        if let Some(&(color, number, i)) = new.get(room) {
            let (picture, i) = (&pictures[number], i as i32);
            let pixel = picture.place(i % picture.width(), i / picture.width());
            let place = match pictures {
                [only] if only.pixels().len() == 1 => String::new(),
                [_] => format!(", at {pixel}"),
                _ => format!(", in picture {number} at {pixel}"),
            };
            return Err(self.overflow(asset, met.len(), new.len(), format!("{color:?}{place}")));
        }
        new.iter().for_each(|&(color, ..)| self.push(color));
        self.credit(asset, new.len());

        // Ramps may share colours. Art that fits in one takes that one's entries, so that a
        // palette offset moves all of it to another ramp.
        let holds_all = |ramp: Ramp| met.iter().all(|met| ramp.step_of(met.0).is_some());
        let home = self.ramps.iter().find(|(ramp, _)| holds_all(*ramp));
        let look_up = |color: Color| match home {
            Some((ramp, first)) => ramp.step_of(color).map_or(0, |step| first + step as u8),
            None => self.entries.get(&color).copied().unwrap_or(0),
        };
        let mut latest = (Color::CLEAR, 0);
        let mut entry = |&color: &Color| {
            if latest.0 != color {
                latest = (color, look_up(color));
            }
            latest.1
        };
        let indexed = |picture: &Picture| picture.pixels().iter().map(&mut entry).collect();
        Ok(pictures.iter().map(indexed).collect())
    }

    fn overflow(&self, asset: &str, count: usize, new: usize, first: String) -> String {
        let mut users: Vec<_> = self.users.iter().collect();
        users.sort_by_key(|(_, count)| std::cmp::Reverse(count));
        let most = users.iter().take(5);
        let mut suspects = std::iter::once(asset).chain(most.clone().map(|it| it.0.as_str()));
        let blended = suspects.find(|name| self.blended.iter().any(|it| it == name));
        let blending = blended.map_or(String::new(), |map| {
            format!(
                ". Blending the layers of {map} makes new colours: leave that out with `.opaque()`"
            )
        });
        if self.closed {
            return format!(
                "{asset} uses colours that are not in the game's closed palette ({new} of its \
                 {count}). The first is {first}. Add it to a ramp, or redraw it in the palette's \
                 colours with `limited_to`{blending}"
            );
        }
        let most: Vec<String> = most
            .map(|(name, count)| format!("{name} ({count})"))
            .collect();
        let taken = match most.is_empty() {
            true => String::new(),
            false => format!(" The others went mostly to {}.", most.join(", ")),
        };
        format!(
            "too many colours: {asset} uses {count}, of which {new} are new, and the palette has \
             {} of its {ROOM} left.{taken} The first that does not fit is {first}. Share ramps \
             between pictures, or reduce this one with `limited_to`{blending}",
            ROOM - self.colors.len(),
        )
    }
}
