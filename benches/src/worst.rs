//! The frames that cost the host most. Each spends all its cycles in one dear way, changes save RAM,
//! plays every voice, blends every layer, and goes over the fill limit.

use crate::command::scratch;
use crate::sprites::{looping_game, show};
use crate::{Bench, Contestant, Figure, Measured, Race, first};
use std::{fs, hint::black_box};
use vblank_harness::LogText;
use vblank_rom::isa::{Condition, Instruction, LoadWidth, Reg, StoreWidth};
use vblank_rom::memory::{PRELOADED, RAM, ROM, SAVE, SOUND_REGISTERS, VIDEO};
use vblank_rom::video::{self, extras, image, layer, sprite, style, turn};
use vblank_rom::{Call, Pad, Rom, Segment, cycles, sound};
use vblank_vm::{Console, PowerOn};

const IMAGES: u32 = RAM.start + 0x1_0000;
/// The rest of the largest ROM, so that images can be far apart in the host's caches.
const PIXELS: u32 = ROM.start + 0x1_0000;
const PIXEL_BYTES: u32 = 15 << 20;
const ANIMATIONS: u32 = PIXELS + PIXEL_BYTES - (4 << 16);
const EXTRAS: u32 = video::POINTS;
/// How many frames each command is timed over.
const FRAMES: u32 = 30;

/// A frame, all of whose entries are alike.
struct Entry {
    name: &'static str,
    style: u32,
    /// The words at `ANGLE`, `SCALE_X` and `END_X`.
    words: [u32; 3],
    /// The width and height that each is clipped to.
    clip: [u32; 2],
    /// Each has an image of its own, with a row to a page, instead of sharing one.
    is_scattered: bool,
    layers: Layers,
    /// Memory is random, so that the host can neither predict it nor compress it.
    is_noisy: bool,
    work: Work,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layers {
    /// Of the smallest tiles, flipped, with a scroll for each line.
    Scrolled,
    /// With each pixel in another cell and tile.
    Turned,
    /// With each cell in another animation. The ROM must be noisy, for their table.
    ScrolledAndAnimated,
    /// The same, but turned.
    TurnedAndAnimated,
}

const fn entry(name: &'static str, style: u32, words: [u32; 3], clipped_width: u32) -> Entry {
    Entry {
        name,
        style,
        words,
        clip: [clipped_width, 224],
        is_scattered: false,
        layers: Layers::Scrolled,
        is_noisy: false,
        work: Work::Calls,
    }
}

const TURNED: [u32; 3] = [9000, 300 | 300 << 16, 0];
/// Its time is that of the host's memory, whatever runs it.
const CHASE: Entry = Entry {
    work: Work::Chase,
    ..entry("strips-and-chase", style::TRANSFORM, TURNED, 5)
};
/// So is this one's. Each pixel comes from another cache line, as does each cell and animation.
const MISSES: Entry = Entry {
    is_scattered: true,
    layers: Layers::TurnedAndAnimated,
    is_noisy: true,
    ..entry("misses", style::TRANSFORM, [0, 3 | 256 << 16, 0], 320)
};
const ENTRIES: [Entry; 14] = [
    Entry {
        layers: Layers::TurnedAndAnimated,
        is_noisy: true,
        ..entry(
            "slivers-and-turned-animations",
            style::TRANSFORM,
            [9000, 900 | 900 << 16, 0],
            3,
        )
    },
    Entry {
        layers: Layers::ScrolledAndAnimated,
        is_noisy: true,
        ..entry("slivers-and-animations", style::FLIP_X, [0; 3], 3)
    },
    entry(
        "flat-threads",
        style::TRANSFORM,
        [16, 400 | 2 << 16, 0],
        320,
    ),
    Entry {
        clip: [320, 2],
        ..entry("flat-polygons", style::KIND_POLYGON, [64 << 16, 0, 0], 320)
    },
    Entry {
        layers: Layers::Turned,
        ..entry("strips-and-turned-layers", style::TRANSFORM, TURNED, 5)
    },
    Entry {
        work: Work::Log,
        ..entry("strips-and-log", style::TRANSFORM, TURNED, 5)
    },
    entry("turned", style::TRANSFORM, TURNED, 320),
    entry("turned-slivers", style::TRANSFORM, TURNED, 3),
    entry("turned-strips", style::TRANSFORM, TURNED, 5),
    entry(
        "turned-threads",
        style::TRANSFORM,
        [8192, 1 | 400 << 16, 0],
        320,
    ),
    Entry {
        is_scattered: true,
        ..entry(
            "scattered",
            style::TRANSFORM,
            [16384, 256 | 3 << 16, 0],
            320,
        )
    },
    entry("slivers", style::FLIP_X, [0; 3], 3),
    entry("lines", style::KIND_LINE, [900 << 16, 0, 0], 3),
    entry("polygons", style::KIND_POLYGON, [64 << 16, 0, 0], 320),
];

/// How a frame spends its cycles.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    /// Two logs to each copy of a byte, which suits neither translated code nor the interpreter.
    Calls,
    Log,
    /// Loads that each wait for the one before, from all over the ROM.
    Chase,
}

/// A loop that takes nearly a frame, over copies of a body that takes `each` cycles.
fn repeat(body: &[Instruction], each: u32) -> Vec<Instruction> {
    const COPIES: u32 = 49;
    let (counter, trips) = (Reg::T0, cycles::PER_FRAME / (each * COPIES + 2) - 1);
    let mut code = Vec::from_iter(Instruction::load_immediate(counter, trips));
    code.extend(body.repeat(COPIES as usize));
    code.push(Instruction::addi(counter, counter, -1));
    code.push(Instruction::Branch {
        condition: Condition::Ne,
        rs1: counter,
        rs2: Reg::ZERO,
        offset: -4 * (COPIES as i32 * body.len() as i32 + 1),
    });
    code
}

fn code(work: Work) -> Vec<Instruction> {
    let mut code = show(video::MAX_SPRITES);
    code.extend(Instruction::load_immediate(Reg::T0, SAVE.start));
    code.push(Instruction::addi(Reg::S0, Reg::S0, 1));
    code.push(Instruction::Store {
        width: StoreWidth::Word,
        rs1: Reg::T0,
        rs2: Reg::S0,
        offset: 0,
    });
    let chase = Instruction::Load {
        width: LoadWidth::Word,
        rd: Reg::A7,
        rs1: Reg::A7,
        offset: 0,
    };
    let a7 = if work == Work::Log {
        Call::Log.number()
    } else {
        PIXELS
    };
    for (register, value) in [
        (Reg::A0, RAM.start),
        (Reg::A1, PIXELS),
        (Reg::A2, 1),
        (Reg::A7, a7),
    ] {
        code.extend(Instruction::load_immediate(register, value));
    }
    let [copy, log] = [Call::Copy, Call::Log].map(|call| {
        let number = Instruction::addi(Reg::A7, Reg::ZERO, call.number() as i32);
        [number, Instruction::Ecall]
    });
    code.extend(match work {
        Work::Calls => repeat([copy, log, log].as_flattened(), 6 + cycles::block(1)),
        Work::Log => repeat(&[Instruction::Ecall; 2], 2),
        Work::Chase => repeat(&[chase; 2], 2),
    });
    code
}

/// Memory from [`IMAGES`] on, as a ROM fills it.
struct Preloaded(Vec<u8>);

impl Preloaded {
    fn bytes(&mut self, address: u32, bytes: &[u8]) {
        self.0[(address - IMAGES) as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    fn set(&mut self, address: u32, word: u32) {
        self.bytes(address, &word.to_le_bytes());
    }

    fn blend_every_layer(&mut self) {
        self.bytes(video::BITMAP, &[7; 320 * 224]);
        self.set(video::BITMAP_SHOWN, 1);
        self.set(video::BITMAP_STYLE, style::BLEND_SUBTRACT);
        (0..video::MAX_HEIGHT).for_each(|line| self.set(video::LINE_SCROLL + 4 * line, line));
        for at in (0..video::LAYER_COUNT).map(|number| video::LAYERS + number * layer::SIZE) {
            self.set(at + layer::CELLS, video::CELLS);
            self.set(at + layer::TILES, PIXELS);
            self.set(at + layer::COLUMNS, 1 | 1 << 16);
            self.set(at + layer::TILE_SIZE, 4 | 3 << 8);
            self.set(at + layer::LINE_SCROLL, video::LINE_SCROLL);
            self.set(at + layer::STYLE, style::BLEND_SUBTRACT);
        }
        self.set(video::CELLS, 0xe000_0001);
    }

    fn turn_every_layer(&mut self) {
        for line in 0..video::MAX_HEIGHT {
            let record = [line << 20, line << 18, 0x11_3579, 0x07_2468].map(u32::to_le_bytes);
            self.bytes(video::CELLS + line * turn::SIZE, record.as_flattened());
        }
        for at in (0..video::LAYER_COUNT).map(|number| video::LAYERS + number * layer::SIZE) {
            self.set(at + layer::CELLS, PIXELS);
            self.set(at + layer::COLUMNS, 1900 | 1900 << 16);
            self.set(
                at + layer::TILE_SIZE,
                16 | 3 << 8 | u32::from(layer::TURNED_MARK) << 16,
            );
            self.set(at + layer::LINE_SCROLL, video::CELLS);
        }
    }

    fn animate_every_layer(&mut self, layers: Layers) {
        self.set(EXTRAS + extras::MARK, extras::MARKED);
        self.bytes(EXTRAS + extras::SPAN_X, &[1, 1]);
        self.set(EXTRAS + extras::ANIMATIONS, ANIMATIONS);
        for number in 0..video::LAYER_COUNT {
            let at = video::LAYERS + number * layer::SIZE;
            self.set(at + layer::EXTRAS, EXTRAS);
            self.set(at + layer::CELLS, PIXELS + (number << 22));
            if layers == Layers::ScrolledAndAnimated {
                self.set(at + layer::COLUMNS, 1900 | 500 << 16);
            }
        }
        for line in 0..video::MAX_HEIGHT {
            self.set(video::LINE_SCROLL + 4 * line, noise(line));
        }
    }

    /// A few words in no order, which are the slowest to compress.
    fn fill_spare_ram(&mut self) {
        let descriptors_end = IMAGES + video::MAX_SPRITES * image::SIZE;
        let spare = (descriptors_end..RAM.end()).chain(video::CELLS + 0x1000..VIDEO.end());
        for address in spare.step_by(4) {
            self.set(address, noise(noise(address) % 256));
        }
    }

    fn play_every_voice(&mut self) {
        let voice = sound::Voice {
            wave: sound::wave::SAW,
            pitch: 60 * 256,
            volume: 99,
            sustain: 255,
            filter: sound::filter::LOW_PASS,
            cutoff: 90,
            echo: 99,
            key: sound::key::STRIKE,
            ..Default::default()
        };
        self.set(SOUND_REGISTERS.start + sound::ECHO_DELAY, 0x80ff);
        for number in 0..sound::VOICES as u32 {
            let at = SOUND_REGISTERS.start + sound::VOICE_REGISTERS + number * sound::VOICE_STRIDE;
            self.bytes(at, &voice.to_bytes());
        }
    }

    fn fill_the_table(&mut self, entry: &Entry) {
        for number in 0..video::MAX_SPRITES {
            let (at, own) = (
                video::SPRITES + number * sprite::SIZE,
                number * u32::from(entry.is_scattered),
            );
            let source = IMAGES + own * image::SIZE;
            self.set(at + sprite::X, 128 | 112 << 16);
            self.set(
                at + sprite::STYLE,
                entry.style | style::BLEND_SUBTRACT | style::CLIP,
            );
            self.set(at + sprite::SOURCE, source);
            for (field, word) in [sprite::ANGLE, sprite::SCALE_X, sprite::END_X]
                .into_iter()
                .zip(entry.words)
            {
                self.set(at + field, word);
            }
            self.set(at + sprite::CLIP_WIDTH, entry.clip[0] | entry.clip[1] << 16);
            self.set(
                source + image::PIXELS,
                PIXELS + own * 1_052_929 % (PIXEL_BYTES - (1 << 20)),
            );
            self.set(source + image::WIDTH, 256 | 256 << 16);
            self.set(source + image::PIVOT_X, 128 | 128 << 16);
            self.set(
                source + image::STRIDE,
                if entry.is_scattered { 4096 } else { 1024 },
            );
        }
        if entry.style == style::KIND_POLYGON {
            for corner in 0..video::MAX_POLYGON_POINTS {
                let turn = f64::from(corner) / f64::from(video::MAX_POLYGON_POINTS);
                let (y, x) = (turn * std::f64::consts::TAU).sin_cos();
                let word = u32::from((x * 150.0) as i16 as u16) | ((y * 150.0) as i32 as u32) << 16;
                self.set(IMAGES + 4 * corner, word);
            }
        }
    }
}

fn rom(entry: &Entry) -> Rom {
    let mut memory = Preloaded(vec![0; (PRELOADED.end() - IMAGES) as usize]);
    memory.blend_every_layer();
    if matches!(entry.layers, Layers::Turned | Layers::TurnedAndAnimated) {
        memory.turn_every_layer();
    }
    if !matches!(entry.layers, Layers::Scrolled | Layers::Turned) {
        memory.animate_every_layer(entry.layers);
    }
    if entry.is_noisy {
        memory.fill_spare_ram();
    }
    memory.play_every_voice();
    memory.fill_the_table(entry);
    let mut image = looping_game(code(entry.work));
    let devices = memory.0.split_off((RAM.end() - IMAGES) as usize);
    image.segments.push(Segment::data(IMAGES, memory.0));
    image.segments.push(Segment::data(RAM.end(), devices));
    let pixels = if entry.is_noisy {
        noisy_pixels()
    } else {
        pixels()
    };
    image.segments.push(Segment::data(PIXELS, pixels));
    let mut bytes = Rom::from_image(&image)
        .expect("it is valid")
        .bytes()
        .to_vec();
    // As a ROM of version 1, the first release reads it too, though that neither turns nor animates
    // a layer.
    let header = b"\x01\x00BVVblank\0\0";
    let at = bytes.windows(header.len()).position(|part| part == header);
    bytes[at.expect("a ROM has a header") + header.len()] = 1;
    Rom::parse(bytes).expect("it is still valid")
}

/// As words, they are addresses that lead through every cache line.
fn pixels() -> Vec<u8> {
    const LINES: u64 = PIXEL_BYTES as u64 / 64;
    // One more than a multiple of each of the count's factors, so there is a single cycle.
    let next = |line: u64| PIXELS + ((line * 60_061 + 7) % LINES) as u32 * 64 + 4;
    let line = |line| next(line).to_le_bytes().repeat(16);
    (0..LINES).flat_map(line).collect()
}

/// They end with a table of animations that are all over them.
fn noisy_pixels() -> Vec<u8> {
    let word = |number: u32| match PIXELS + 4 * number < ANIMATIONS {
        true => noise(number),
        false => PIXELS + noise(number) % PIXEL_BYTES,
    };
    let words = (0..PIXEL_BYTES / 4).map(word);
    words.flat_map(u32::to_le_bytes).collect()
}

fn noise(seed: u32) -> u32 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b);
    stir(stir(stir(seed))).rotate_left(16)
}

fn as_the_player_does(entry: &Entry, rom: &Rom) -> Contestant {
    let Entry { name, work, .. } = *entry;
    let console = Console::new(rom, PowerOn::default());
    Contestant::new(name, move || {
        // Only a first frame has the whole of the log's allowance.
        let mut console = console.clone();
        console.run_tick([Pad::NONE; 4]).expect("it does not fault");
        assert!(console.take_save_changed() && console.totals().lag_frames == 0);
        assert!(console.frame_stats().fill > video::FILL_LIMIT / 10 * 9);
        assert!(console.samples().iter().any(|&sample| sample != [0, 0]));
        // The log is escaped, and the frame is kept for rewinding.
        let log = console.take_log();
        assert!(work != Work::Log || log.len() > cycles::PER_FRAME as usize / 10 * 9);
        black_box(LogText::default().push_paced(&log));
        black_box(console.snapshot());
        console.picture()[0]
    })
}

/// The CPU seconds that the first release and ours take to check the dearest of the ROMs.
fn as_checked(bench: &mut Bench, roms: &[Rom]) -> Result<[f64; 2], String> {
    let (commands, mut slowest) = (first::both(bench)?, [0.0_f64; 2]);
    let write = |name: &str, bytes: &[u8]| {
        let path = scratch().join(name);
        fs::write(&path, bytes)
            .map(|()| path)
            .map_err(|error| error.to_string())
    };
    for (entry, rom) in ENTRIES.iter().zip(roms) {
        let rom = write("worst.rom", rom.bytes())?;
        // The first release has no `allow` lines, and needs none.
        let [first, ours] = [(0, ""), (1, "allow drops\n")].map(|(number, allow)| {
            let text = format!("vblank-replay 1\ngame worst.rom\n{allow}{FRAMES}\n");
            let replay = write(&format!("worst-{number}.replay"), text.as_bytes())?;
            first::checking(&commands[number], &replay, &rom)
        });
        let times = first::race(entry.name, [first?, ours?])?;
        slowest = [0, 1].map(|number| slowest[number].max(times[number].cpu));
    }
    Ok(slowest)
}

pub fn frames(bench: &mut Bench) -> Measured {
    let roms = Vec::from_iter(ENTRIES.iter().map(rom));
    let contestants = ENTRIES.iter().zip(&roms);
    let mut race = Race {
        name: "worst",
        contestants: contestants
            .map(|(entry, rom)| as_the_player_does(entry, rom))
            .chain([CHASE, MISSES].map(|entry| as_the_player_does(&entry, &rom(&entry))))
            .collect(),
        turns: 9,
    };
    let mut times = race.run(bench);
    let [chase, misses] = [CHASE, MISSES].map(|it| times.remove(it.name).expect("it has run"));
    let slowest = times.into_values().fold(0.0, f64::max);
    let against_first =
        |[first, ours]: [f64; 2]| Figure::at_most(0.3, "checking it, now / at first", ours / first);
    Ok(vec![
        Ok(Figure::at_most(
            16.0,
            "the worst frame, in ms",
            slowest * 1e3,
        )),
        as_checked(bench, &roms).map(against_first),
        Ok(Figure::beside(
            "with a cache miss in every pixel, in ms",
            misses * 1e3,
        )),
        Ok(Figure::beside(
            "with a cache miss in every cycle, in ms",
            chase * 1e3,
        )),
    ])
}
