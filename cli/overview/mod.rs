//! Reading a ROM's art back into pictures. Nothing in the ROM is trusted.

mod canvas;
mod pages;
#[cfg(test)]
mod tests;

use vblank_media::Picture;
use vblank_rom::art::{self, GLYPH_SIZE, LIST_SIZE, SLOT_SIZE, TAG_SIZE, kind};
use vblank_rom::video::{self, cell, extras, image};
use vblank_rom::{AssetEntry, Rom};

use canvas::{CLEAR, Canvas, MOST_PIXELS};
use pages::Strip;

/// A picture of part of a ROM's art.
#[derive(Debug)]
pub struct Page {
    /// The asset's name. It may hold any text, so it is not a safe file name.
    pub asset: String,
    /// Which view of the asset this is: one word.
    pub view: &'static str,
    /// One line about it.
    pub summary: String,
    /// The labelled picture.
    pub picture: Picture,
}

/// Draws the palette and then each sheet, font, map and bitmap, one at a time. An asset that cannot
/// be read gives an error that names it.
pub fn overview(rom: &Rom) -> impl Iterator<Item = Result<Page, String>> {
    let reader = Reader::new(rom);
    let palette = (reader.colors.len() > 1).then(|| Page {
        asset: "palette".into(),
        view: "colors",
        summary: format!("{} of 255 colours", reader.colors.len() - 1),
        picture: pages::palette(&reader.colors),
    });
    let assets = rom.manifest().assets.iter().flat_map(move |asset| {
        let problem = || {
            format!(
                "the {} {} is damaged, or too large to show",
                asset.kind, asset.name
            )
        };
        match reader.pages(asset) {
            Some(pages) => pages.into_iter().map(Ok).collect(),
            None => vec![Err(problem())],
        }
    });
    palette.map(Ok).into_iter().chain(assets)
}

struct Reader<'a> {
    rom: &'a Rom,
    colors: Vec<u32>,
}

impl<'a> Reader<'a> {
    fn new(rom: &'a Rom) -> Reader<'a> {
        // A ROM need not store zeros, so the palette's segment may start and end within an entry.
        let palette = video::PALETTE..video::PALETTE + video::PALETTE_COLOURS * 4;
        let mut bytes = Vec::new();
        for segment in rom.segments() {
            for address in palette.clone() {
                let offset = address.wrapping_sub(segment.address) as usize;
                if let Some(&byte) = segment.bytes.get(offset) {
                    let index = (address - palette.start) as usize;
                    bytes.resize(bytes.len().max((index + 1).next_multiple_of(4)), 0);
                    bytes[index] = byte;
                }
            }
        }
        let words = bytes.as_chunks().0.iter().skip(1);
        let colors = words.map(|&word| u32::from_le_bytes(word) & 0xff_ffff);
        let colors = std::iter::once(CLEAR).chain(colors).collect();
        Reader { rom, colors }
    }

    fn word(&self, record: u32, offset: usize) -> Option<u32> {
        self.rom.word_at(record.checked_add(offset as u32)?)
    }

    fn half(&self, record: u32, offset: u32) -> Option<u16> {
        let bytes = self.rom.read(record.checked_add(offset)?, 2)?;
        Some(u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    fn bytes(&self, address: u32, size: u32) -> Option<&'a [u8]> {
        if size == 0 {
            Some(&[])
        } else {
            self.rom.read(address, size)
        }
    }

    /// The address of each item of a list.
    fn list(&self, record: u32, offset: usize, item_size: usize) -> Option<Vec<u32>> {
        let (start, count) = (self.word(record, offset)?, self.word(record, offset + 4)?);
        self.bytes(start, count.checked_mul(item_size as u32)?)?;
        Some((0..count).map(|i| start + i * item_size as u32).collect())
    }

    fn picture(&self, pixels: u32, width: u32, height: u32) -> Option<Canvas> {
        let pixels = self.bytes(pixels, width.checked_mul(height)?)?;
        Some(Canvas::from_fn(width as i32, height as i32, |x, y| {
            self.color(pixels[(y * width as i32 + x) as usize])
        }))
    }

    fn color(&self, entry: u8) -> u32 {
        *self.colors.get(usize::from(entry)).unwrap_or(&0)
    }

    /// Images placed on canvases of one size, so that their pivots agree; and that pivot.
    fn images(&self, descriptors: &[u32]) -> Option<(Vec<Canvas>, (i32, i32))> {
        let mut boxes = Vec::new();
        for &at in descriptors {
            let fields = [image::PIVOT_X, image::PIVOT_Y, image::WIDTH, image::HEIGHT];
            let [x, y, width, height] = fields.map(|field| self.half(at, field).map(|v| v as i16));
            let (x, y) = (-i32::from(x?), -i32::from(y?));
            boxes.push([x, y, x + i32::from(width?), y + i32::from(height?)]);
        }
        let inked = || boxes.iter().filter(|b| b[2] > b[0] && b[3] > b[1]);
        let [left, top] = [0, 1].map(|side| inked().map(|b| b[side]).min().unwrap_or(0));
        let [right, bottom] = [2, 3].map(|side| inked().map(|b| b[side]).max().unwrap_or(1));
        let (width, height) = (right - left, bottom - top);
        if width as u64 * height as u64 * boxes.len() as u64 > MOST_PIXELS {
            return None;
        }
        let placed = descriptors
            .iter()
            .zip(&boxes)
            .map(|(&at, [x, y, right, bottom])| {
                let pixels = self.word(at, image::PIXELS as usize)?;
                let own = self.picture(
                    pixels,
                    (right - x).try_into().ok()?,
                    (bottom - y).try_into().ok()?,
                )?;
                let mut placed = Canvas::filled(width, height, CLEAR);
                placed.stamp(&own, x - left, y - top);
                Some(placed)
            });
        Some((placed.collect::<Option<_>>()?, (-left, -top)))
    }

    fn pages(&self, asset: &AssetEntry) -> Option<Vec<Page>> {
        let pages = match asset.kind.as_str() {
            kind::SHEET => self.sheet(asset.address)?,
            kind::FONT => vec![self.font(asset.address)?],
            kind::GLYPHS => self.glyphs(asset.address)?.into_iter().collect(),
            kind::MAP => self.map(asset.address)?,
            kind::BITMAP => {
                let rows = self.word(asset.address, 4)? / video::BITMAP_STRIDE;
                let picture =
                    self.picture(self.word(asset.address, 0)?, video::BITMAP_STRIDE, rows)?;
                vec![("bitmap", format!("{rows} lines"), picture)]
            }
            _ => Vec::new(),
        };
        let titled = pages.into_iter().map(|(view, summary, picture)| {
            Some(Page {
                picture: pages::titled(&format!("{}: {summary}", asset.name), &picture)?,
                asset: asset.name.clone(),
                view,
                summary,
            })
        });
        titled.collect()
    }

    fn sheet(&self, record: u32) -> Option<Vec<View>> {
        let (frames, pivot) = self.images(&self.list(record, 0, image::SIZE as usize)?)?;
        let (width, height) = (frames.first()?.width, frames[0].height);
        let summary = format!(
            "{} frames in {width}x{height}, pivot {pivot:?}",
            frames.len()
        );
        let numbered = frames.iter().enumerate().map(|(i, f)| (i.to_string(), f));
        let mut views = vec![(
            "sheet",
            summary,
            pages::contact(&numbered.collect::<Vec<_>>())?,
        )];
        let (mut strips, mut slots_left) = (Vec::new(), self.rom.memory().len() / SLOT_SIZE);
        for tag in self.list(record, LIST_SIZE, TAG_SIZE)? {
            let (grain, slots) = (self.word(tag, 8)?, self.list(tag, 0, SLOT_SIZE)?);
            slots_left = slots_left.checked_sub(slots.len())?;
            let slots: Vec<u32> = slots
                .iter()
                .map(|&s| self.word(s, 4))
                .collect::<Option<_>>()?;
            let steps = slots.chunk_by(|a, b| a == b).map(|run| {
                let (frame, millis) = (run[0] >> 16, u64::from(grain) * run.len() as u64);
                Some((format!("{frame}:{millis}"), frames.get(frame as usize)?))
            });
            let name = self.bytes(self.word(tag, 16)?, self.word(tag, 20)?.min(64))?;
            let ending = if self.word(tag, 12)? == 0 {
                " (once)"
            } else {
                ""
            };
            strips.push(Strip {
                title: format!("{}{ending}", String::from_utf8_lossy(name)),
                steps: steps.collect::<Option<_>>()?,
            });
        }
        if !strips.is_empty() {
            let summary = format!("{} tags, as frame:milliseconds", strips.len());
            views.push(("tags", summary, pages::strips(&strips)?));
        }
        Some(views)
    }

    fn font(&self, record: u32) -> Option<View> {
        let bodies = ('!'..='~').map(|c| Some((c, self.word(record, c as usize * GLYPH_SIZE)?)));
        let bodies: Vec<(char, u32)> = bodies.collect::<Option<_>>()?;
        let (characters, bodies): (Vec<char>, Vec<u32>) =
            bodies.into_iter().filter(|b| b.1 != 0).unzip();
        let (glyphs, _) = self.images(&bodies)?;
        let labelled: Vec<_> = characters
            .iter()
            .map(char::to_string)
            .zip(&glyphs)
            .collect();
        let summary = format!("line height {}", self.word(record, art::FONT_LINE_HEIGHT)?);
        Some(("font", summary, pages::contact(&labelled)?))
    }

    /// A font's characters beyond ASCII, if it has any.
    fn glyphs(&self, first_branch: u32) -> Option<Option<View>> {
        // What the font lacks leads to a box, which is where the code of no character leads too.
        let follow = |branch: u32, bits: u32| self.word(branch & !1, 4 * bits as usize);
        let missing = follow(follow(first_branch, 0)?, 0)?;
        let (mut pending, mut found) = (Vec::new(), Vec::new());
        for bits in (0..0x35).rev() {
            let (left, own) = match bits {
                ..0x20 => (1, bits),
                0x20..0x30 => (2, bits & 0x0f),
                _ => (3, bits & 0x07),
            };
            pending.push((follow(first_branch, bits)?, left, own));
        }
        while let Some((at, left, code)) = pending.pop() {
            if left > 0 {
                for bits in (0..art::BRANCH_WORDS as u32).rev() {
                    pending.extend(
                        Some(follow(at, bits)?)
                            .filter(|&next| next != missing)
                            .map(|next| (next, left - 1, code << 6 | bits)),
                    );
                }
            } else if let body @ 1.. = self.word(at, 0)? {
                found.push((format!("{code:04X}"), body));
            }
        }
        let (codes, bodies): (Vec<String>, Vec<u32>) = found.into_iter().unzip();
        if codes.is_empty() {
            return Some(None);
        }
        let (glyphs, _) = self.images(&bodies)?;
        let summary = format!("{} characters beyond ASCII", codes.len());
        Some(Some((
            "font",
            summary,
            pages::contact(&codes.into_iter().zip(&glyphs).collect::<Vec<_>>())?,
        )))
    }

    fn map(&self, record: u32) -> Option<Vec<View>> {
        let cells = self.list(record, 0, cell::SIZE as usize)?;
        let cells: Vec<u32> = cells
            .iter()
            .map(|&c| self.word(c, 0))
            .collect::<Option<_>>()?;
        let (columns, rows) = (self.half(record, 12)?, self.half(record, 14)?);
        let (first, size) = (self.word(record, 8)?, self.word(record, 16)? & 0xff);
        if cells.len() != usize::from(columns) * usize::from(rows) || ![4, 8, 16].contains(&size) {
            return None;
        }
        let span = |field: u32| match self.word(record, art::MAP_EXTRAS) {
            Some(extras::MARKED) => {
                Some(self.word(record, art::MAP_EXTRAS + field as usize)? & 0xff)
            }
            _ => Some(1),
        };
        let (across, down) = (span(extras::SPAN_X)?, span(extras::SPAN_Y)?);
        let (width, height) = ((across * size) as i32, (down * size) as i32);
        let count = cells.iter().map(|bits| bits & cell::TILE_MASK).max()?;
        let area = u32::try_from(width * height)
            .ok()
            .filter(|&area| area > 0)?;
        let tiles = self
            .bytes(first, count.checked_mul(area)?)?
            .chunks(area as usize)
            .map(|pixels| {
                let size = size as i32;
                Canvas::from_fn(width, height, |x, y| {
                    let part = y / size * across as i32 + x / size;
                    self.color(pixels[((part * size + y % size) * size + x % size) as usize])
                })
            });
        let tiles: Vec<Canvas> = tiles.collect();

        // A map too large to show whole is shown with smaller tiles.
        let mut shrunk =
            (0..12).map(|halvings| [width, height].map(|side| (side >> halvings).max(1)));
        let [wide, high] = shrunk
            .find(|[wide, high]| cells.len() as u64 * (wide * high) as u64 <= MOST_PIXELS / 2)?;
        let columns = i32::from(columns);
        let mut whole = Canvas::filled(columns * wide, i32::from(rows) * high, CLEAR);
        for (i, &bits) in (0..).zip(&cells) {
            if let Some(index) = ((bits & cell::TILE_MASK) as usize).checked_sub(1) {
                let tile = as_in_cell(&tiles[index], bits, wide, high);
                whole.stamp(&tile, i % columns * wide, i / columns * high);
            }
        }
        let numbered: Vec<_> = (1..).map(|i: u32| i.to_string()).zip(&tiles).collect();
        Some(vec![
            (
                "map",
                format!("{columns}x{rows} cells of {width}x{height} pixels"),
                whole,
            ),
            (
                "tiles",
                format!("{count} tiles"),
                pages::contact(&numbered)?,
            ),
        ])
    }
}

/// A tile, flipped as the bits of a cell say and shrunk.
fn as_in_cell(tile: &Canvas, bits: u32, width: i32, height: i32) -> Canvas {
    let along = |at: i32, flip: u32, side: i32, whole: i32| {
        let at = if bits & flip == 0 { at } else { side - 1 - at };
        (2 * at + 1) * whole / (2 * side)
    };
    Canvas::from_fn(width, height, |x, y| {
        let (x, y) = (
            along(x, cell::FLIP_X, width, tile.width),
            along(y, cell::FLIP_Y, height, tile.height),
        );
        match bits & cell::FLIP_DIAGONAL {
            0 => tile.get(x, y),
            _ => tile.get(y, x),
        }
    })
}

/// A page's one word, its summary, and its picture without a title.
type View = (&'static str, String, Canvas);
