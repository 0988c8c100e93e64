//! That released art and sound give the pixels and samples that they gave in the first release.

use std::collections::BTreeSet;

use vblank_kit::BuildOptions;
use vblank_rom::art::{self, kind};
use vblank_rom::sound::{self, asset_kind};
use vblank_rom::video::{self, cell, image};
use vblank_rom::{AssetEntry, Rom, memory};
use vblank_vm::Sound;
use xxhash_rust::xxh3::Xxh3Default;

/// Hashes what an asset shows or sounds, wherever it lies in the ROM and its colours in the palette.
struct Digest<'a> {
    rom: &'a Rom,
    colors: &'a [u32],
    hash: Xxh3Default,
}

impl Digest<'_> {
    fn word(&self, address: u32) -> u32 {
        self.rom.word_at(address).unwrap()
    }

    fn add(&mut self, word: u32) {
        self.hash.update(&word.to_le_bytes());
    }

    /// The address of each item of a list.
    fn list(&self, at: u32, item_size: u32) -> impl Iterator<Item = u32> + use<> {
        let start = self.word(at);
        (0..self.word(at + 4)).map(move |index| start + index * item_size)
    }

    fn add_pixels(&mut self, address: u32, count: u32) {
        let entries = self.rom.read(address, count).filter(|_| count > 0);
        let colors = entries
            .unwrap_or_default()
            .iter()
            .map(|&it| self.colors[usize::from(it)]);
        self.hash
            .update(&colors.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    }

    fn add_image(&mut self, at: u32) {
        let size = self.word(at + image::WIDTH);
        self.add(size);
        self.add(self.word(at + image::PIVOT_X));
        self.add_pixels(
            self.word(at + image::PIXELS),
            (size & 0xffff) * (size >> 16),
        );
    }

    fn add_sheet(&mut self, record: u32) {
        self.list(record, image::SIZE)
            .for_each(|at| self.add_image(at));
        for tag in self.list(record + art::LIST_SIZE as u32, art::TAG_SIZE as u32) {
            // Its slots' time, whether it loops, and each slot's step and frame.
            let steps = self.list(tag, art::SLOT_SIZE as u32).map(|slot| slot + 4);
            [tag + 8, tag + 12]
                .into_iter()
                .chain(steps)
                .for_each(|at| self.add(self.word(at)));
        }
    }

    fn add_font(&mut self, record: u32) {
        for glyph in (' '..='~').map(|it| record + it as u32 * art::GLYPH_SIZE as u32) {
            self.add(self.word(glyph + 8));
            if let body @ 1.. = self.word(glyph) {
                self.add_image(body);
            }
        }
        for field in [art::FONT_SPACING, art::FONT_LINE_HEIGHT] {
            self.add(self.word(record + field as u32));
        }
    }

    fn add_map(&mut self, record: u32) {
        let (tiles, area) = (
            self.word(record + 8),
            (self.word(record + 16) & 0xff).pow(2),
        );
        self.add(self.word(record + 12));
        for at in self.list(record, cell::SIZE) {
            let bits = self.word(at);
            self.add(bits & !cell::TILE_MASK);
            if let Some(index) = (bits & cell::TILE_MASK).checked_sub(1) {
                self.add_pixels(tiles + index * area, area);
            }
        }
    }

    fn add_score(&mut self, address: u32) {
        let rom = self.rom;
        let memory = |at: u32| {
            let rest = rom
                .memory()
                .get(at.wrapping_sub(memory::ROM.start) as usize..);
            rest.unwrap_or_default()
        };
        let (mut unit, mut registers) = (Sound::default(), [0; sound::REGISTER_BYTES]);
        registers[sound::MUSIC_START as usize..][..4].copy_from_slice(&address.to_le_bytes());
        let mut heard = [[0; 2]; sound::FRAME_SAMPLES];
        // A second more, for its loop or its last note's ring.
        for _ in 0..self.word(address + sound::score::FRAMES) + 60 {
            unit.run_frame(&mut registers, &memory, &mut heard);
            let bytes = heard.map(|pair| pair.map(i16::to_le_bytes));
            self.hash.update(bytes.as_flattened().as_flattened());
        }
    }
}

/// Each entry's colour, where the first is like no other.
fn palette(rom: &Rom) -> Vec<u32> {
    let byte = |address: u32| {
        let mut segments = rom.segments().iter();
        let found = segments.find_map(|it| {
            it.bytes
                .get(address.wrapping_sub(it.address) as usize)
                .copied()
        });
        found.unwrap_or(0)
    };
    let color = |entry: u32| {
        u32::from_le_bytes([0, 1, 2, 3].map(|at| byte(video::PALETTE + 4 * entry + at)))
    };
    std::iter::once(u32::MAX)
        .chain((1..video::PALETTE_COLOURS).map(color))
        .collect()
}

/// A line for each asset: its game, kind, name and hash.
fn digests(rom: &Rom) -> BTreeSet<String> {
    let colors = &palette(rom);
    let line = |asset: &AssetEntry| {
        let (hash, at) = (Xxh3Default::new(), asset.address);
        let mut digest = Digest { rom, colors, hash };
        match asset.kind.as_str() {
            kind::SHEET => digest.add_sheet(at),
            kind::FONT => digest.add_font(at),
            kind::MAP => digest.add_map(at),
            kind::BITMAP => digest.add_pixels(digest.word(at), digest.word(at + 4)),
            asset_kind::MUSIC | asset_kind::EFFECT | asset_kind::SAMPLE => digest.add_score(at),
            _ => return None,
        }
        let (game, hash) = (&rom.manifest().id, digest.hash.digest());
        Some(format!("{game} {} {} {hash:016x}", asset.kind, asset.name))
    };
    rom.manifest().assets.iter().filter_map(line).collect()
}

#[test]
fn a_rebuild_has_the_roms_pixels_and_samples() {
    let (then, now) = (digests(&crate::rom()), digests(&crate::rebuilt()));
    assert!(!then.is_empty());
    assert_eq!(Vec::from_iter(then.difference(&now)), [""; 0]);
}

#[test]
fn the_bundled_games_have_the_pixels_and_samples_that_they_had() {
    let games = [
        heartfall::cartridge(),
        dojo::cartridge(),
        pixie::cartridge(),
        familiars::cartridge(),
        maze::cartridge(),
    ];
    let built = games.map(|game| game.build(&BuildOptions::default()).unwrap().bytes);
    let now = BTreeSet::from_iter(
        built
            .into_iter()
            .flat_map(|it| digests(&Rom::parse(it).unwrap())),
    );
    let changed = (include_str!("game-assets.txt").lines()).filter(|&line| !now.contains(line));
    let names = changed.map(|line| line.rsplit_once(' ').unwrap().0);
    let remade = include_str!("remade-assets.txt").lines().flat_map(|line| {
        let mut words = line.split(' ');
        let (game, kind) = (words.next().unwrap(), words.next().unwrap());
        words.map(move |name| format!("{game} {kind} {name}"))
    });
    let (changed, remade) = (
        BTreeSet::from_iter(names.map(String::from)),
        remade.collect(),
    );
    let in_one_only = changed.symmetric_difference(&remade);
    assert_eq!(Vec::from_iter(in_one_only), [""; 0]);
}
