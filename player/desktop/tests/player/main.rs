//! The player, driven by events and ticks, with no window.

mod keeping;
mod killing;
mod losing_nothing;
mod menu;
mod playing;
mod pointing;
mod screens;
mod sharing;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use vblank_player::{DataFolder, Event, Image, Key, Launch, Player};
use vblank_rom::{Pad, Rom, memory, video};
use vblank_test_support::cart;
use vblank_vm::replay::Replay;

/// A player with a data folder of its own.
struct Desk {
    player: Player,
    folder: TempDir,
}

impl Desk {
    /// Build 1 of the test game, at power-on.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let player = Player::new(DataFolder::at(folder.path()), Vec::new());
        let mut desk = Self { player, folder };
        desk.restart(cart::rom("game", 1), Launch::default());
        desk
    }

    /// Leaves the player and starts it again.
    fn restart(&mut self, rom: Rom, launch: Launch) -> &mut Self {
        self.player.finish();
        let library = vec![rom.clone(), cart::rom("other", 2)];
        self.player = Player::new(DataFolder::at(self.folder.path()), library);
        self.player.launch(rom, launch).unwrap();
        self
    }

    fn key(&mut self, key: Key, down: bool) -> &mut Self {
        self.player.handle(Event::Key { key, down });
        self
    }

    fn tap(&mut self, key: Key) -> &mut Self {
        self.key(key, true).key(key, false)
    }

    /// Chooses the row of the menu that is so many down.
    fn pick(&mut self, rows: i32) -> &mut Self {
        let key = if rows < 0 { Key::Up } else { Key::Down };
        (0..rows.abs()).for_each(|_| _ = self.tap(key));
        self.tap(Key::Enter)
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| drop(self.player.tick()));
        self
    }

    fn hold(&mut self, key: Key, ticks: u32) -> &mut Self {
        self.key(key, true).run(ticks).key(key, false)
    }

    fn settle(&mut self) -> &mut Self {
        while self.player.is_seeking() {
            self.run(1);
        }
        self
    }

    fn frame(&self) -> u64 {
        self.player.console().unwrap().frame()
    }

    fn word(&self, address: u32) -> u32 {
        let bytes = self.player.console().unwrap().peek(address, 4).unwrap();
        u32::from_le_bytes(bytes.try_into().unwrap())
    }

    fn pad(&self, index: u32) -> Pad {
        Pad::from_bits(self.word(memory::PADS + 4 * index) as u16)
    }

    fn colour(&self) -> u32 {
        self.word(video::PALETTE)
    }

    fn saved_count(&self) -> u32 {
        self.word(memory::SAVE.start)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for the disk, and returns all that the player has printed.
    fn messages(&mut self) -> String {
        self.player.finish();
        self.player.take_messages().join("\n")
    }

    fn read(&mut self, name: &str) -> Vec<u8> {
        self.player.finish();
        fs::read(self.path(name)).unwrap()
    }

    fn replay(&mut self, name: &str) -> Replay {
        Replay::parse(&self.read(name)).unwrap()
    }

    fn window(&self, width: usize, height: usize) -> Image {
        let mut window = Image::new(width, height);
        self.player.draw(&mut window);
        window
    }
}
