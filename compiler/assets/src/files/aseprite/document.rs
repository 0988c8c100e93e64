//! An Aseprite file's parts, read by its specification. Pixels stay packed until they are drawn.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use crate::files::allowance::Allowance;
use crate::files::rgba::Pixel;

const MOST_CHUNKS: u64 = 1 << 18;
const MOST_FRAMES: u64 = 4096;
const MOST_LAYERS: u64 = 256;
const MOST_TAGS: u64 = 1024;

#[derive(Default)]
pub struct Document<'a> {
    pub width: i32,
    pub height: i32,
    /// 4 for RGBA, 2 for grey and 1 for indexed.
    pub pixel_bytes: usize,
    /// The index that is clear, except in the background layer.
    pub clear_index: u8,
    /// How many of the screen's pixels wide and high each is.
    pub aspect: (i32, i32),
    /// Whether each group is drawn by itself, and then blended as one.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tile_sets: BTreeMap<u32, TileSet<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

pub struct Layer {
    pub name: String,
    pub is_visible: bool,
    pub is_background: bool,
    /// One to trace over, which is no part of the art.
    pub is_reference: bool,
    pub is_group: bool,
    pub group: Option<usize>,
    pub blend: u16,
    pub opacity: u8,
    pub tile_set: Option<u32>,
}

#[derive(Default)]
pub struct Frame<'a> {
    pub millis: u32,
    /// By their layers.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The palette's entries that change here, of those that a pixel can name.
    pub colors: BTreeMap<u8, Pixel>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub x: i32,
    pub y: i32,
    pub opacity: u8,
    pub z: i32,
    /// In pixels, or for a tilemap, in tiles.
    pub size: (i32, i32),
    pub data: Packed<'a>,
    pub tiling: Option<Tiling>,
}

/// How to read a tilemap's cells.
#[derive(Clone, Copy)]
pub struct Tiling {
    pub cell_bytes: usize,
    /// For the tile's number, and its flips across, down and diagonally.
    pub masks: [u32; 4],
}

pub struct TileSet<'a> {
    pub size: (i32, i32),
    pub count: u32,
    /// The tiles, one under another, unless they are in another file.
    pub data: Option<Packed<'a>>,
    /// Before Aseprite 1.3 was released, the empty cell had every bit set instead.
    pub zero_is_empty: bool,
}

#[derive(Clone, Copy)]
pub struct Packed<'a> {
    bytes: &'a [u8],
    is_compressed: bool,
}

pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    pub bounces: bool,
    /// 0 if it does not say.
    pub passes: u16,
}

pub struct Slice {
    pub name: String,
    /// Each holds from its frame on.
    pub keys: BTreeMap<u32, SliceKey>,
}

pub struct SliceKey {
    /// Its x, y, width and height. It has no size where it is hidden.
    pub bounds: [i32; 4],
    /// From its top left.
    pub pivot: Option<(i32, i32)>,
}

impl<'a> Packed<'a> {
    /// Its bytes, if there are exactly `size` of them.
    pub fn unpack(self, size: usize) -> Option<Cow<'a, [u8]>> {
        let mut bytes = Cow::Borrowed(self.bytes);
        if self.is_compressed {
            let mut unpacked = Vec::with_capacity(size + 1);
            let packed = flate2::bufread::ZlibDecoder::new(self.bytes);
            packed
                .take(size as u64 + 1)
                .read_to_end(&mut unpacked)
                .ok()?;
            bytes = Cow::Owned(unpacked);
        }
        (bytes.len() == size).then_some(bytes)
    }
}

/// Little-endian fields. Past the end they are zeros, and `is_short` is set.
struct Fields<'a> {
    rest: &'a [u8],
    is_short: bool,
}

impl<'a> Fields<'a> {
    fn of(rest: &'a [u8]) -> Fields<'a> {
        Fields {
            rest,
            is_short: false,
        }
    }

    fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.is_short |= count > self.rest.len();
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn array<const N: usize>(&mut self) -> [u8; N] {
        self.bytes(N).try_into().unwrap_or([0; N])
    }

    fn byte(&mut self) -> u8 {
        self.array::<1>()[0]
    }

    fn word(&mut self) -> u16 {
        u16::from_le_bytes(self.array())
    }

    fn short(&mut self) -> i32 {
        i16::from_le_bytes(self.array()).into()
    }

    fn dword(&mut self) -> u32 {
        u32::from_le_bytes(self.array())
    }

    fn size(&mut self) -> (i32, i32) {
        (self.word().into(), self.word().into())
    }

    fn string(&mut self) -> String {
        let length = self.word();
        String::from_utf8_lossy(self.bytes(length.into())).into_owned()
    }
}

pub fn damaged(part: impl std::fmt::Display) -> String {
    format!("{part} is damaged or cut short; save the file again from Aseprite")
}

struct Reader<'a> {
    document: Document<'a>,
    has_layer_opacity: bool,
    has_new_palette: bool,
    /// The latest group at each depth.
    groups: Vec<usize>,
    layers: Allowance,
    tags: Allowance,
    chunks: Allowance,
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Document<'a>, String> {
        let mut file = Fields::of(bytes);
        let mut header = Fields::of(file.bytes(128));
        let (_size, magic, frames) = (header.dword(), header.word(), header.word());
        if magic != 0xa5e0 {
            return Err("this is not an Aseprite file; save it as .aseprite, or read it with `load_picture`".into());
        }
        let ((width, height), depth, flags, usual_millis) =
            (header.size(), header.word(), header.dword(), header.word());
        let [.., clear_index, _, _, _, _, _, across, down] = header.array::<16>();
        if file.is_short || frames == 0 || width.min(height) == 0 || ![8, 16, 32].contains(&depth) {
            return Err(damaged("the header"));
        }
        Allowance::new(MOST_FRAMES, "frames").spend(frames.into())?;
        let common = crate::records::common_divisor(across.into(), down.into()) as i32;
        let mut reader = Reader {
            document: Document {
                width,
                height,
                pixel_bytes: usize::from(depth / 8),
                clear_index,
                aspect: if across.min(down) == 0 {
                    (1, 1)
                } else {
                    (i32::from(across) / common, i32::from(down) / common)
                },
                composes_groups: flags & 2 != 0,
                ..Document::default()
            },
            has_layer_opacity: flags & 1 != 0,
            has_new_palette: false,
            groups: Vec::new(),
            layers: Allowance::new(MOST_LAYERS, "layers"),
            tags: Allowance::new(MOST_TAGS, "tags and slices"),
            chunks: Allowance::new(MOST_CHUNKS, "cels and other parts"),
        };
        for number in 1..=frames {
            let size = file.dword() as usize;
            let mut fields = Fields::of(file.bytes(size.saturating_sub(4)));
            let (magic, old_count, millis, _, count) = (
                fields.word(),
                fields.word(),
                fields.word(),
                fields.word(),
                fields.dword(),
            );
            let count = if count == 0 { old_count.into() } else { count };
            reader.chunks.spend(count.into())?;
            let millis = u32::from(if millis == 0 {
                usual_millis.max(1)
            } else {
                millis
            });
            let (mut frame, mut is_sound) = (
                Frame {
                    millis,
                    ..Frame::default()
                },
                magic == 0xf1fa,
            );
            for _ in 0..count {
                let (size, kind) = (fields.dword() as usize, fields.word());
                let mut chunk = Fields::of(fields.bytes(size.saturating_sub(6)));
                is_sound = is_sound
                    && reader.chunk(kind, &mut chunk, &mut frame)?
                    && !chunk.is_short
                    && size >= 6;
            }
            if !is_sound || fields.is_short || file.is_short {
                return Err(damaged(format_args!("frame {number}")));
            }
            reader.document.frames.push(frame);
        }
        Ok(reader.document)
    }
}

impl<'a> Reader<'a> {
    /// Gives whether it makes sense.
    fn chunk(
        &mut self,
        kind: u16,
        fields: &mut Fields<'a>,
        frame: &mut Frame<'a>,
    ) -> Result<bool, String> {
        match kind {
            0x0004 | 0x0011 if !self.has_new_palette => old_palette(fields, kind == 0x0011, frame),
            0x2004 => return self.layer(fields),
            0x2005 => return Ok(self.cel(fields, frame).is_some()),
            0x2018 => self.tags(fields)?,
            0x2019 => {
                self.has_new_palette = true;
                palette(fields, frame);
            }
            0x2022 => self.slice(fields)?,
            0x2023 => self.tile_set(fields),
            // Colour profiles, users' notes and the like change no pixel.
            _ => {}
        }
        Ok(true)
    }

    fn layer(&mut self, fields: &mut Fields<'_>) -> Result<bool, String> {
        self.layers.spend(1)?;
        let (flags, kind, depth, _size, blend) = (
            fields.word(),
            fields.word(),
            fields.word(),
            fields.size(),
            fields.word(),
        );
        let ([opacity, ..], name) = (fields.array::<4>(), fields.string());
        let (is_group, is_background) = (kind == 1, flags & 8 != 0);
        let blends = !is_background && (!is_group || self.document.composes_groups);
        self.groups.truncate(depth.into());
        self.document.layers.push(Layer {
            name,
            is_visible: flags & 1 != 0,
            is_background,
            is_reference: flags & 64 != 0,
            is_group,
            group: self.groups.last().copied(),
            blend: if blends { blend } else { 0 },
            opacity: if blends && (self.has_layer_opacity || is_group) {
                opacity
            } else {
                255
            },
            tile_set: (kind == 2).then(|| fields.dword()),
        });
        self.groups
            .extend(is_group.then_some(self.document.layers.len() - 1));
        Ok(kind <= 2)
    }

    fn cel(&mut self, fields: &mut Fields<'a>, frame: &mut Frame<'a>) -> Option<()> {
        let (layer, x, y, opacity) = (
            usize::from(fields.word()),
            fields.short(),
            fields.short(),
            fields.byte(),
        );
        let (kind, z, _) = (fields.word(), fields.short(), fields.bytes(5));
        self.document.layers.get(layer)?;
        if kind == 1 {
            let model = self
                .document
                .frames
                .get(usize::from(fields.word()))?
                .cels
                .get(&layer)?;
            frame.cels.insert(
                layer,
                Cel {
                    x,
                    y,
                    opacity,
                    z,
                    ..*model
                },
            );
            return Some(());
        }
        let size = fields.size();
        let tiling = (kind == 3).then(|| {
            let tiling = Tiling {
                cell_bytes: usize::from(fields.word() / 8),
                masks: [(); 4].map(|()| fields.dword()),
            };
            fields.bytes(10);
            tiling
        });
        let data = Packed {
            bytes: fields.rest,
            is_compressed: kind != 0,
        };
        frame.cels.insert(
            layer,
            Cel {
                x,
                y,
                opacity,
                z,
                size,
                data,
                tiling,
            },
        );
        (kind <= 3 && tiling.is_none_or(|it| [1, 2, 4].contains(&it.cell_bytes))).then_some(())
    }

    fn tags(&mut self, fields: &mut Fields<'_>) -> Result<(), String> {
        let (count, _) = (fields.word(), fields.bytes(8));
        self.tags.spend(count.into())?;
        for _ in 0..count {
            let (first, last, direction, passes) = (
                fields.word().into(),
                fields.word().into(),
                fields.byte(),
                fields.word(),
            );
            let (_, name) = (fields.bytes(10), fields.string());
            let (is_reversed, bounces) = (matches!(direction, 1 | 3), matches!(direction, 2 | 3));
            self.document.tags.push(Tag {
                name,
                first,
                last,
                is_reversed,
                bounces,
                passes,
            });
        }
        Ok(())
    }

    fn slice(&mut self, fields: &mut Fields<'_>) -> Result<(), String> {
        self.tags.spend(1)?;
        let (count, flags, _, name) = (
            fields.dword(),
            fields.dword(),
            fields.dword(),
            fields.string(),
        );
        self.chunks.spend(count.into())?;
        let key = |_| {
            let (frame, bounds) = (fields.dword(), [(); 4].map(|()| fields.dword() as i32));
            // The middle of a nine-patch.
            fields.bytes(if flags & 1 != 0 { 16 } else { 0 });
            let pivot = (flags & 2 != 0).then(|| (fields.dword() as i32, fields.dword() as i32));
            (frame, SliceKey { bounds, pivot })
        };
        self.document.slices.push(Slice {
            name,
            keys: (0..count).map(key).collect(),
        });
        Ok(())
    }

    fn tile_set(&mut self, fields: &mut Fields<'a>) {
        let (id, flags, count, size) = (
            fields.dword(),
            fields.dword(),
            fields.dword(),
            fields.size(),
        );
        let (_, _name) = (fields.bytes(16), fields.string());
        // Where its other file is.
        fields.bytes(if flags & 1 != 0 { 8 } else { 0 });
        let data = (flags & 2 != 0).then(|| {
            let length = fields.dword() as usize;
            Packed {
                bytes: fields.bytes(length),
                is_compressed: true,
            }
        });
        self.document.tile_sets.insert(
            id,
            TileSet {
                size,
                count,
                data,
                zero_is_empty: flags & 4 != 0,
            },
        );
    }
}

fn palette(fields: &mut Fields<'_>, frame: &mut Frame<'_>) {
    let (_count, first, last, _) = (
        fields.dword(),
        fields.dword(),
        fields.dword(),
        fields.bytes(8),
    );
    for index in first..=last.min(255) {
        let (flags, color) = (fields.word(), fields.array());
        frame.colors.insert(index as u8, color);
        if flags & 1 != 0 {
            fields.string();
        }
    }
}

fn old_palette(fields: &mut Fields<'_>, has_six_bits: bool, frame: &mut Frame<'_>) {
    let mut index = 0;
    for _ in 0..fields.word() {
        index += usize::from(fields.byte());
        for _ in 0..=fields.byte().wrapping_sub(1) {
            let [red, green, blue] = fields
                .array()
                .map(|it| if has_six_bits { it << 2 | it >> 4 } else { it });
            let (Ok(at), false) = (u8::try_from(index), fields.is_short) else {
                return;
            };
            frame.colors.insert(at, [red, green, blue, 255]);
            index += 1;
        }
    }
}
