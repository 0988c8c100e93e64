//! The list of games, with the chosen one running beside it.

use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH};
use vblank_rom::{Button, Pad, Rom};
use vblank_vm::{Console, PowerOn};

use super::canvas::{Canvas, Image, Rect};
use super::font;
use super::theme::*;
use crate::input::{Action, Input, Target};
use crate::storage::DataFolder;

const LIST_WIDTH: i32 = 138;
const ROW_HEIGHT: i32 = 38;
const THUMBNAIL_SIZE: (i32, i32) = (40, 28);

/// A game runs this long for its picture, to get past a fade-in, and this much of that in a tick.
const WARM_UP_FRAMES: u32 = 90;
const WARM_UP_FRAMES_A_TICK: u32 = 15;

struct Entry {
    rom: Rom,
    /// Where it is from.
    origin: String,
    preview: Option<Console>,
    frames: u32,
    picture: Image,
    thumbnail: Image,
}

impl Entry {
    fn new(rom: Rom, origin: String) -> Self {
        Self {
            rom,
            origin,
            preview: None,
            frames: 0,
            picture: Image::default(),
            thumbnail: Image::default(),
        }
    }

    /// Runs it with no save and no input. One that stops keeps its last picture.
    fn run(&mut self, frames: u32) {
        let console = self
            .preview
            .get_or_insert_with(|| Console::new(&self.rom, PowerOn::default()));
        for _ in 0..frames {
            let _ = console.run_tick([Pad::NONE; 4]);
        }
        let (width, height) = console.size();
        self.picture = Image {
            width,
            height,
            pixels: console.picture().to_vec(),
        };
        if self.frames < WARM_UP_FRAMES {
            self.frames += frames;
            self.thumbnail = shrink(&self.picture, 2 * THUMBNAIL_SIZE.1 as usize);
        }
    }
}

/// The menu.
pub struct Menu {
    entries: Vec<Entry>,
    chosen: usize,
    has_game_open: bool,
}

impl Menu {
    /// The library, which must not be empty, then the recent ROMs, with the open game chosen.
    pub fn new(library: &[Rom], folder: &DataFolder, open: Option<&Rom>) -> Self {
        let bundled = library
            .iter()
            .map(|rom| (rom.clone(), "Bundled".to_owned()));
        let recent = folder
            .recent_roms()
            .map(|(path, rom)| (rom, path.display().to_string()));
        let mut entries: Vec<Entry> = Vec::new();
        for (rom, origin) in bundled
            .chain(recent)
            .chain(open.map(|rom| (rom.clone(), "Open now".to_owned())))
        {
            if entries.iter().all(|entry| entry.rom.hash() != rom.hash()) {
                entries.push(Entry::new(rom, origin));
            }
        }
        let chosen = entries
            .iter()
            .position(|entry| Some(entry.rom.hash()) == open.map(Rom::hash));
        Self {
            entries,
            chosen: chosen.unwrap_or(0),
            has_game_open: open.is_some(),
        }
    }

    pub fn tick(&mut self) {
        if let Some(cold) = self
            .entries
            .iter_mut()
            .find(|entry| entry.frames < WARM_UP_FRAMES)
        {
            cold.run(WARM_UP_FRAMES_A_TICK);
        }
        self.entries[self.chosen].run(1);
    }

    /// Takes a button, and returns the game if that starts one.
    pub fn press(&mut self, button: Button) -> Option<Rom> {
        let count = self.entries.len();
        match button {
            Button::Up | Button::Left => self.chosen = (self.chosen + count - 1) % count,
            Button::Down | Button::Right => self.chosen = (self.chosen + 1) % count,
            Button::A | Button::Start => return Some(self.entries[self.chosen].rom.clone()),
            _ => {}
        }
        None
    }

    /// Draws it, and returns the top of its footer.
    pub fn draw(&self, canvas: &mut Canvas, input: &Input) -> i32 {
        let start = input.keys_for(Target::Button(0, Button::Start)).join(" ");
        let [help, back] = [Action::Help, Action::Menu].map(|action| input.key_for(action));
        let mut keys = vec![("↑ ↓", "Choose"), (&start, "Play"), (&help, "Keys")];
        keys.extend(self.has_game_open.then_some((&*back, "Back to the game")));
        let count = format!("{} of {}", self.chosen + 1, self.entries.len());
        let room = page(canvas, "Vblank", &count, &keys);
        let inside = room.inset(MARGIN);
        self.draw_list(
            canvas,
            Rect {
                width: LIST_WIDTH,
                ..inside
            },
        );
        let x = inside.x + LIST_WIDTH + MARGIN;
        self.draw_chosen(
            canvas,
            Rect {
                x,
                width: inside.right() - x,
                ..inside
            },
        );
        room.bottom()
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let rows = (area.height / ROW_HEIGHT).max(1) as usize;
        let first = self
            .chosen
            .saturating_sub(rows / 2)
            .min(self.entries.len().saturating_sub(rows));
        for (row, (index, entry)) in
            (0..).zip(self.entries.iter().enumerate().skip(first).take(rows))
        {
            let card = Rect::new(
                area.x,
                area.y + row * ROW_HEIGHT,
                area.width,
                ROW_HEIGHT - 2,
            );
            let is_chosen = index == self.chosen;
            let (fill, edge) = if is_chosen {
                (RAISED, ACCENT)
            } else {
                (PANEL, PANEL)
            };
            panel(canvas, card, fill, edge);
            let frame = Rect::new(card.x + 4, card.y + 4, THUMBNAIL_SIZE.0, THUMBNAIL_SIZE.1);
            canvas.fill(frame, 0);
            canvas.image(frame, &entry.thumbnail, super::Scaling::Whole);
            let (x, manifest) = (frame.right() + 5, entry.rom.manifest());
            let room = card.right() - x - 2;
            canvas.text(x, card.y + 8, &font::shorten(&manifest.title, room), TEXT);
            canvas.text(x, card.y + 20, &font::shorten(&manifest.id, room), FAINT);
        }
    }

    fn draw_chosen(&self, canvas: &mut Canvas, area: Rect) {
        const CAPTION_HEIGHT: i32 = 40;
        let entry = &self.entries[self.chosen];
        let fits = (area.width / MAX_WIDTH as i32)
            .min((area.height - CAPTION_HEIGHT) / MAX_HEIGHT as i32)
            .max(1);
        let width = (fits * MAX_WIDTH as i32 + 2).min(area.width);
        let height = (fits * MAX_HEIGHT as i32 + 2).min(area.height - CAPTION_HEIGHT);
        let frame = Rect {
            y: area.y,
            ..area.centred(width, height)
        };
        panel(canvas, frame, 0, EDGE);
        canvas.image(frame.inset(1), &entry.picture, super::Scaling::Whole);
        let manifest = entry.rom.manifest();
        let y = frame.bottom() + 8;
        canvas.large_text(
            frame.x,
            y,
            2,
            &font::shorten(&manifest.title, width / 2),
            TEXT,
        );
        let screen = manifest.screen.to_string().replace('x', "×");
        let size = format!("{} KiB", entry.rom.bytes().len().div_ceil(1024));
        let facts = [&manifest.author, &screen, &size, &entry.origin];
        let facts: Vec<&str> = facts
            .into_iter()
            .map(String::as_str)
            .filter(|fact| !fact.is_empty())
            .collect();
        canvas.text(
            frame.x,
            y + 22,
            &font::shorten(&facts.join("  ·  "), width),
            FAINT,
        );
    }
}

/// A smaller copy, in which each pixel is the mean of those that it stands for.
fn shrink(image: &Image, height: usize) -> Image {
    let width = image.width * height / image.height;
    let span = |at: usize| at * image.height / height..(at + 1) * image.height / height;
    let mean = |index: usize| {
        let (mut sums, mut count) = ([0; 4], 0);
        for y in span(index / width) {
            for pixel in &image.pixels[y * image.width..][span(index % width)] {
                sums.iter_mut()
                    .zip(pixel.to_le_bytes())
                    .for_each(|(sum, part)| *sum += u32::from(part));
                count += 1;
            }
        }
        u32::from_le_bytes(sums.map(|sum| (sum / count) as u8))
    };
    Image {
        width,
        height,
        pixels: (0..width * height).map(mean).collect(),
    }
}
