//! What a frame call latches: the registers, the palette, and the entries that will be drawn.

use super::descriptor::{self, Image};
use super::geometry::{Area, Point};
use super::palette::Colours;
use super::style::Style;
use super::{shapes, turned};
use crate::memory::{Memory, Record};
use std::array;
use vblank_rom::Screen;
use vblank_rom::memory::VIDEO;
use vblank_rom::video::{self, FILL_LIMIT, MAX_SPRITES, fade, sprite, style as bits, view};

const ENTRY_BYTES: usize = sprite::SIZE as usize;
/// The registers and the palette come first in video memory.
const HEAD_BYTES: u32 = video::LINE_SCROLL - VIDEO.start;

#[derive(Clone)]
pub(super) struct Scene {
    pub screen: Screen,
    head: Box<[u8]>,
    views: [View; video::VIEW_COUNT as usize],
    /// The visible entries, in table order.
    items: Vec<Item>,
    /// The entries that are not plain sprites, whose other fields are needed to draw them.
    unusual: Vec<[u8; ENTRY_BYTES]>,
    /// A bit for each priority that any item has.
    priorities: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct View {
    pub camera: Point,
    pub window: Area,
}

/// An entry of the sprite table that is valid and can be seen.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// Its place in `unusual`, unless it is a plain sprite.
    number: u16,
    pub style: Style,
    /// Where on the screen the entry's x and y are.
    pub origin: Point,
    /// Its clipped bounding box, outside which nothing is drawn.
    pub area: Area,
    /// Empty for a shape.
    pub image: Image,
    fill: u32,
}

/// What a scene asks of the video unit.
pub(crate) struct Load {
    pub sprites: u32,
    pub fill: u32,
    pub dropped: u32,
    /// Those of them that were marked as decoration.
    pub dropped_decoration: u32,
}

impl Scene {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            head: vec![0; HEAD_BYTES as usize].into(),
            views: Default::default(),
            items: Vec::new(),
            unusual: Vec::new(),
            priorities: 0,
        }
    }

    pub fn latch(&mut self, memory: &Memory) -> Load {
        let head = memory.device(VIDEO.start, HEAD_BYTES);
        self.head.copy_from_slice(head);
        self.views = array::from_fn(|number| self.read_view(number as u32));
        self.items.clear();
        self.unusual.clear();
        self.priorities = 0;

        let sprites = self.register(video::SPRITE_COUNT).word(0);
        let count = sprites.min(MAX_SPRITES);
        let mut load = Load {
            sprites,
            fill: 0,
            dropped: sprites - count,
            dropped_decoration: 0,
        };
        let table = memory.device(video::SPRITES, count * sprite::SIZE);
        for entry in table.as_chunks().0 {
            const UNUSUAL: u32 = bits::KIND_MASK | bits::TRANSFORM | bits::CLIP;
            // The two do the same, but here the compiler can leave out what plain sprites lack.
            if Record(entry).word(sprite::STYLE) & UNUSUAL == 0 {
                self.admit(entry, memory, &mut load);
            } else {
                self.admit_unusual(entry, memory, &mut load);
            }
        }
        if load.fill > FILL_LIMIT {
            self.charge_by_cover(memory);
            self.drop_excess(&mut load);
        }
        load
    }

    #[inline(never)]
    fn admit_unusual(&mut self, entry: &[u8; ENTRY_BYTES], memory: &Memory, load: &mut Load) {
        self.admit(entry, memory, load);
        self.unusual.push(*entry);
    }

    #[inline(always)]
    fn admit(&mut self, entry: &[u8; ENTRY_BYTES], memory: &Memory, load: &mut Load) {
        match self.read_entry(entry, memory) {
            None => {
                let style = Style(Record(entry).word(sprite::STYLE));
                load.dropped += 1;
                load.dropped_decoration += u32::from(style.has(bits::DECORATION));
            }
            Some(item) if item.area.is_empty() => {}
            Some(item) => {
                load.fill += item.fill;
                self.priorities |= 1 << item.style.priority();
                self.items.push(item);
            }
        }
    }

    /// `None` if the entry is not valid.
    #[inline(always)]
    fn read_entry(&self, bytes: &[u8; ENTRY_BYTES], memory: &Memory) -> Option<Item> {
        let entry = Record(bytes);
        let style = Style(entry.word(sprite::STYLE));
        let View { camera, window } = self.view(style);
        let origin = Point {
            x: entry.signed(sprite::X) - camera.x,
            y: entry.signed(sprite::Y) - camera.y,
        };
        let (image, (bounds, edges)) = if style.kind() == bits::KIND_IMAGE {
            let image = Image::read(entry.word(sprite::SOURCE), memory)?;
            (image, (descriptor::bounds(image, entry, style), 0))
        } else {
            (Image::default(), shapes::bounds(entry, style, memory)?)
        };
        let mut area = bounds.moved(origin.x, origin.y).within(window);
        if style.has(bits::CLIP) {
            area = area.within(Area::new(
                entry.signed(sprite::CLIP_X) - camera.x,
                entry.signed(sprite::CLIP_Y) - camera.y,
                entry.signed(sprite::CLIP_WIDTH),
                entry.signed(sprite::CLIP_HEIGHT),
            ));
        }
        let row = area.width().max(0) as u32 + edges * video::EDGE_FILL;
        Some(Item {
            number: self.unusual.len() as u16,
            style,
            origin,
            area,
            image,
            fill: row * area.height().max(0) as u32,
        })
    }

    /// Lowers each item's cost from that of its box to that of the pixels that it covers.
    fn charge_by_cover(&mut self, memory: &Memory) {
        for item in &mut self.items {
            let entry = || Record(&self.unusual[usize::from(item.number)]);
            let (pixels, edges) = match item.style.kind() {
                bits::KIND_IMAGE if !item.style.has(bits::TRANSFORM) => continue,
                bits::KIND_RECTANGLE => continue,
                bits::KIND_IMAGE => turned::cover(item, entry()),
                _ => shapes::cover(item, entry(), memory),
            };
            let fill = pixels + u64::from(edges * video::EDGE_FILL * item.area.height() as u32);
            item.fill = fill.min(item.fill.into()) as u32;
        }
    }

    fn drop_excess(&mut self, load: &mut Load) {
        let asked = self.items.len();
        load.fill = 0;
        for decoration in [false, true] {
            let open = self.items.len() == asked;
            self.items.retain(|item| {
                if item.style.has(bits::DECORATION) != decoration {
                    return true;
                }
                let fits = open && load.fill + item.fill <= FILL_LIMIT;
                load.fill += if fits { item.fill } else { 0 };
                load.dropped_decoration += u32::from(decoration && !fits);
                fits
            });
        }
        load.dropped += (asked - self.items.len()) as u32;
    }

    fn register(&self, address: u32) -> Record<'_> {
        Record(&self.head[(address - VIDEO.start) as usize..])
    }

    fn read_view(&self, number: u32) -> View {
        let record = self.register(video::VIEWS + number * view::SIZE);
        View {
            camera: Point {
                x: record.signed(view::X),
                y: record.signed(view::Y),
            },
            window: Area {
                left: record.unsigned(view::MARGIN_LEFT),
                top: record.unsigned(view::MARGIN_TOP),
                right: self.screen.width() as i32 - record.unsigned(view::MARGIN_RIGHT),
                bottom: self.screen.height() as i32 - record.unsigned(view::MARGIN_BOTTOM),
            },
        }
    }

    pub fn view(&self, style: Style) -> View {
        self.views[style.view()]
    }

    /// The entry of an item that is not a plain sprite.
    pub fn entry(&self, item: &Item) -> Record<'_> {
        Record(&self.unusual[usize::from(item.number)])
    }

    pub fn items(&self, priority: u32) -> impl Iterator<Item = &Item> {
        let any = self.priorities & 1 << priority != 0;
        let items = if any { &self.items[..] } else { &[] }.iter();
        items.filter(move |item| item.style.priority() == priority)
    }

    /// The bitmap's style, if it is shown.
    pub fn bitmap(&self) -> Option<Style> {
        let shown = self.register(video::BITMAP_SHOWN).byte(0) != 0;
        shown.then(|| Style(self.register(video::BITMAP_STYLE).word(0)))
    }

    pub fn layer(&self, number: u32) -> Record<'_> {
        self.register(video::LAYERS + number * video::layer::SIZE)
    }

    /// The backdrop's palette index on each line.
    pub fn backdrop(&self, memory: &Memory) -> impl Fn(u32) -> u8 {
        let plain = self.register(video::BACKDROP).byte(0);
        let lines = memory.bytes_from(self.register(video::BACKDROP_LINES).word(0));
        move |line| lines.get(line as usize).copied().unwrap_or(plain)
    }

    /// The palette, after its fades.
    pub fn palette(&self, memory: &Memory) -> Colours {
        let stored = self.register(video::PALETTE);
        let mut palette: Colours = array::from_fn(|i| stored.word(4 * i as u32) & 0x00ff_ffff);
        for number in 0..video::FADE_COUNT {
            let record = self.register(video::FADES + number * fade::SIZE);
            let (target, amount) = (record.word(fade::TARGET), record.byte(fade::AMOUNT));
            if amount == 0 {
                continue;
            }
            let to_table = record.byte(fade::TO_TABLE) != 0;
            let table = Record(memory.bytes_from(target));
            for (step, index) in (0..).zip(record.byte(fade::FIRST)..=record.byte(fade::LAST)) {
                let target = if to_table {
                    table.word(4 * step)
                } else {
                    target
                };
                let colour = &mut palette[usize::from(index)];
                *colour = mix(*colour, target, amount.into());
            }
        }
        palette
    }
}

fn mix(colour: u32, target: u32, amount: u32) -> u32 {
    let channel = |shift: u32| {
        let (from, to) = (colour >> shift & 0xff, target >> shift & 0xff);
        ((from * (255 - amount) + to * amount + 127) / 255) << shift
    };
    channel(16) | channel(8) | channel(0)
}
