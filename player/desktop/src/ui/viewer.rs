//! The author's viewers in their order, and those of video memory: the palette, tiles and sprites.

use vblank_rom::Button;
use vblank_rom::video::{self, cell, image, layer, sprite, style};
use vblank_vm::Console;

use super::Scaling;
use super::canvas::{Canvas, Image, Rect};
use super::memory::MemoryViewer;
use super::theme::*;
use crate::input::{Action, Input};

const LABEL_HEIGHT: i32 = 12;
const SPRITE_CELL: i32 = 64;

/// Which viewer is open. A page's number wraps round at however many pages there turn out to be.
#[derive(Debug)]
pub enum Viewer {
    Palette,
    Tiles { layer: u32, page: i32 },
    Sprites { page: i32 },
    Memory(MemoryViewer),
    Voices,
}

impl Viewer {
    /// The viewer that follows this one, if any does.
    pub fn next(&self) -> Option<Self> {
        let tiles = |layer| Self::Tiles { layer, page: 0 };
        Some(match *self {
            Self::Palette => tiles(0),
            Self::Tiles { layer, .. } if layer + 1 < video::LAYER_COUNT => tiles(layer + 1),
            Self::Tiles { .. } => Self::Sprites { page: 0 },
            Self::Sprites { .. } => Self::Memory(MemoryViewer::default()),
            Self::Memory(_) => Self::Voices,
            Self::Voices => return None,
        })
    }

    /// Sound means nothing at a standstill, so the voices are drawn over the game and not by this.
    pub fn lets_the_game_run(&self) -> bool {
        matches!(self, Self::Voices)
    }

    pub fn press(&mut self, button: Button, console: &Console) {
        match self {
            Self::Tiles { page, .. } | Self::Sprites { page } => {
                *page += i32::from(button == Button::Right) - i32::from(button == Button::Left);
            }
            Self::Memory(viewer) => viewer.press(button, console),
            Self::Palette | Self::Voices => {}
        }
    }

    /// Draws it, and returns the top of its footer.
    pub fn draw(&self, canvas: &mut Canvas, console: &Console, input: &Input) -> i32 {
        let [next, step, back] =
            [Action::Viewer, Action::Step, Action::Menu].map(|a| input.key_for(a));
        let sideways = match self {
            Self::Memory(_) => "Out, in",
            _ => "Page",
        };
        let keys = [
            (&*next, "Next viewer"),
            ("← →", sideways),
            (&step, "Step a frame"),
            (&back, "Back"),
        ];
        let memory = Memory(console);
        let (title, cell, items, number) = match *self {
            Self::Voices => return canvas.bounds().bottom(),
            Self::Memory(ref viewer) => return viewer.draw(canvas, console, &keys),
            Self::Palette => {
                let remark = "before fades; index 0 is transparent";
                let room = page(canvas, "Palette", remark, &keys);
                draw_palette(canvas, room.inset(MARGIN), &memory);
                return room.bottom();
            }
            Self::Tiles { layer, page } => (
                format!("Tiles of layer {layer}"),
                32,
                memory.tiles(layer),
                page,
            ),
            Self::Sprites { page } => (
                "Sprites in this frame".into(),
                SPRITE_CELL,
                memory.sprites(),
                page,
            ),
        };
        let room = page(canvas, &title, "", &keys);
        Self::draw_grid(canvas, room.inset(MARGIN), cell, &items, number, &memory);
        room.bottom()
    }

    fn draw_grid(
        canvas: &mut Canvas,
        room: Rect,
        cell: i32,
        items: &[Item],
        page: i32,
        memory: &Memory,
    ) {
        if items.is_empty() {
            return canvas.text_in(room, "None in this frame", FAINT);
        }
        let (across, down) = (cell + 2, cell + LABEL_HEIGHT + 1);
        let (columns, rows) = ((room.width / across).max(1), (room.height / down).max(1));
        let pages = items.chunks((columns * rows) as usize).collect::<Vec<_>>();
        let page = page.rem_euclid(pages.len() as i32) as usize;
        let remark = format!(
            "{} in use · page {} of {}",
            items.len(),
            page + 1,
            pages.len()
        );
        canvas.text_to(room.right() - MARGIN, 14, &remark, FAINT);
        let left = room.centred(columns * across - 2, 0).x;
        for (index, item) in (0..).zip(pages[page]) {
            let area = Rect::new(
                left + index % columns * across,
                room.y + index / columns * down,
                cell,
                cell,
            );
            canvas.fill(area, PANEL);
            canvas.image(area, &memory.image(item), Scaling::Whole);
            canvas.text_in(
                Rect::new(area.x, area.bottom(), cell, LABEL_HEIGHT),
                &item.label,
                FAINT,
            );
        }
    }
}

fn draw_palette(canvas: &mut Canvas, room: Rect, memory: &Memory) {
    const SIDE: i32 = 16;
    const LABEL_WIDTH: i32 = 24;
    let (across, down) = (
        (room.width - LABEL_WIDTH) / SIDE,
        (room.height - LABEL_HEIGHT) / SIDE,
    );
    let (left, top) = (room.x + LABEL_WIDTH, room.y + LABEL_HEIGHT);
    for n in 0..SIDE {
        canvas.text_in(
            Rect::new(left + n * across, room.y, across, LABEL_HEIGHT),
            &format!("+{n}"),
            FAINT,
        );
        canvas.text_to(
            left - 5,
            top + n * down + (down - 8) / 2,
            &(n * SIDE).to_string(),
            FAINT,
        );
    }
    for index in 0..SIDE * SIDE {
        let swatch = Rect::new(
            left + index % SIDE * across,
            top + index / SIDE * down,
            across - 1,
            down - 1,
        );
        canvas.rounded(swatch, memory.colour(index as u8));
    }
}

/// Some pixels in the console's memory.
struct Item {
    label: String,
    pixels: u32,
    size: (u32, u32),
    stride: u32,
    palette_offset: u8,
}

/// The console's memory, in which whatever is not mapped reads as zero.
struct Memory<'a>(&'a Console);

impl Memory<'_> {
    fn number(&self, base: u32, offset: u32, bytes: u32) -> u32 {
        let bytes = self
            .0
            .peek(base.wrapping_add(offset), bytes)
            .unwrap_or_default();
        bytes
            .iter()
            .rfold(0, |number, &byte| number << 8 | u32::from(byte))
    }

    fn colour(&self, index: u8) -> u32 {
        self.number(video::PALETTE, 4 * u32::from(index), 3)
    }

    fn image(&self, item: &Item) -> Image {
        let (width, height) = item.size;
        let pixel =
            |at: u32| match self.number(item.pixels, at / width * item.stride + at % width, 1) {
                0 => PANEL,
                index => self.colour((index as u8).wrapping_add(item.palette_offset)),
            };
        Image {
            width: width as usize,
            height: height as usize,
            pixels: (0..width * height).map(pixel).collect(),
        }
    }

    /// The tiles that a layer's map uses, by number.
    fn tiles(&self, number: u32) -> Vec<Item> {
        let field =
            |offset, bytes| self.number(video::LAYERS + number * layer::SIZE, offset, bytes);
        let side = field(layer::TILE_SIZE, 1);
        let bytes = (field(layer::COLUMNS, 2) * field(layer::ROWS, 2)).saturating_mul(cell::SIZE);
        let cells = self
            .0
            .peek(field(layer::CELLS, 4), bytes)
            .filter(|_| [4, 8, 16].contains(&side));
        let mut used = std::collections::BTreeMap::new();
        for &cell in cells.unwrap_or_default().as_chunks().0 {
            let cell = u32::from_le_bytes(cell);
            used.entry(cell & cell::TILE_MASK)
                .or_insert((cell >> cell::OFFSET_SHIFT) as u8);
        }
        used.remove(&0);
        let items = used.into_iter().map(|(tile, offset)| Item {
            label: tile.to_string(),
            pixels: field(layer::TILES, 4).wrapping_add((tile - 1) * side * side),
            size: (side, side),
            stride: side,
            palette_offset: offset.wrapping_add(field(layer::STYLE, 1) as u8),
        });
        items.collect()
    }

    /// Each image in the sprite table, with how many times it is there.
    fn sprites(&self) -> Vec<Item> {
        let mut uses = std::collections::BTreeMap::<_, u32>::new();
        for index in 0..self
            .number(video::SPRITE_COUNT, 0, 4)
            .min(video::MAX_SPRITES)
        {
            let field = |offset| self.number(video::SPRITES + index * sprite::SIZE, offset, 4);
            if field(sprite::STYLE) & style::KIND_MASK == style::KIND_IMAGE {
                *uses
                    .entry((field(sprite::SOURCE), field(sprite::STYLE) as u8))
                    .or_default() += 1;
            }
        }
        let items = uses.into_iter().map(|((source, palette_offset), count)| {
            let side = |offset| self.number(source, offset, 2).min(video::MAX_IMAGE_SIDE);
            let size = (side(image::WIDTH), side(image::HEIGHT));
            Item {
                label: format!("{count} of {}×{}", size.0, size.1),
                pixels: self.number(source, image::PIXELS, 4),
                size,
                stride: self.number(source, image::STRIDE, 2),
                palette_offset,
            }
        });
        items.collect()
    }
}
