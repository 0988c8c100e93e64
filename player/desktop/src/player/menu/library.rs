//! The games on offer, each with a thumbnail, and the chosen one running.

use std::path::PathBuf;

use vblank_rom::Rom;
use vblank_vm::{Console, Controls, PowerOn};

use crate::DataFolder;
use crate::ui::{self, Image};

/// A game runs at least this long for its thumbnail, to get past a fade-in, and at most this long
/// in search of a picture that is not blank.
const WARM_UP_FRAMES: u32 = 90;
const MOST_WARM_UP_FRAMES: u32 = 900;
const FRAMES_A_TICK: u32 = 15;

pub struct Game {
    pub rom: Rom,
    pub file: Option<PathBuf>,
    preview: Option<Console>,
    frames: u32,
    pub picture: Image,
    /// Of the pictures so far, the one with the most to see.
    pub thumbnail: Image,
}

impl Game {
    pub fn facts(&self) -> String {
        let manifest = self.rom.manifest();
        let screen = manifest.screen.to_string().replace('x', "×");
        let size = format!("{} KiB", self.rom.bytes().len().div_ceil(1024));
        let facts = [&*manifest.author, &screen, &size].into_iter();
        let facts = Vec::from_iter(facts.filter(|it| !it.is_empty())).join("  ·  ");
        let file = self.file.as_ref().map(|it| it.display().to_string());
        format!("{}\n{facts}\n{}", manifest.title, file.unwrap_or_default())
    }

    fn is_cold(&self) -> bool {
        let is_blank = || contrast(&self.thumbnail) == 0;
        self.frames < WARM_UP_FRAMES || self.frames < MOST_WARM_UP_FRAMES && is_blank()
    }

    /// Runs it with no save and no input. One that stops keeps its last picture.
    fn run(&mut self, frames: u32) {
        let is_cold = self.is_cold();
        let console =
            (self.preview).get_or_insert_with(|| Console::new(&self.rom, PowerOn::default()));
        console.mute();
        (0..frames).for_each(|_| _ = console.run_tick(Controls::NONE));
        self.picture = Image::of(console);
        if is_cold {
            self.frames += frames;
            let thumbnail = ui::thumbnail(&self.picture);
            if contrast(&thumbnail) >= contrast(&self.thumbnail) {
                self.thumbnail = thumbnail;
            }
        }
    }
}

/// How far a pixel's brightness is from the picture's, on average.
fn contrast(image: &Image) -> u32 {
    let brightness = |pixel: &u32| pixel.to_le_bytes().map(u32::from).iter().sum::<u32>();
    let (all, count) = (
        image.pixels.iter().map(brightness),
        image.pixels.len().max(1) as u32,
    );
    let mean = all.clone().sum::<u32>() / count;
    all.map(|it| it.abs_diff(mean)).sum::<u32>() / count
}

pub struct Library(pub Vec<Game>);

impl Library {
    /// The bundled games, then the recent ROMs, then the open game if it is neither.
    pub fn new(bundled: &[Rom], folder: &DataFolder, open: Option<&Rom>) -> Self {
        let fileless = |rom: &Rom| (rom.clone(), None);
        let recent = folder.recent_roms().map(|(path, rom)| (rom, Some(path)));
        let mut library = Self(Vec::new());
        for (rom, file) in (bundled.iter().map(fileless).chain(recent)).chain(open.map(fileless)) {
            if library.place_of(&rom).is_none() {
                library.0.push(Game {
                    rom,
                    file,
                    preview: None,
                    frames: 0,
                    picture: Image::default(),
                    thumbnail: Image::default(),
                });
            }
        }
        library
    }

    pub fn place_of(&self, rom: &Rom) -> Option<usize> {
        self.0.iter().position(|it| it.rom.hash() == rom.hash())
    }

    pub fn tick(&mut self, chosen: usize) {
        let cold = self.0.iter_mut().filter(|game| game.is_cold());
        if let Some(coldest) = cold.min_by_key(|game| game.frames) {
            coldest.run(FRAMES_A_TICK);
        }
        if let Some(game) = self.0.get_mut(chosen) {
            game.run(1);
        }
    }
}
