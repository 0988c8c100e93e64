//! The frames that cost the host most. Each spends all its cycles on console calls that flood the
//! log and change save RAM, plays every voice, blends every layer, and goes over the fill limit.

use crate::sprites::{looping_game, set_word, show};
use crate::{Bench, Contestant, Figure, Measured, Race};
use std::hint::black_box;
use vblank_harness::LogText;
use vblank_rom::isa::{Condition, Instruction, Reg, StoreWidth};
use vblank_rom::memory::{RAM, SAVE, SOUND_REGISTERS, VIDEO};
use vblank_rom::video::{self, image, layer, sprite, style};
use vblank_rom::{Call, Pad, cycles, sound};
use vblank_vm::Console;

const IMAGE: u32 = RAM.start + 0x1_0000;
const PIXELS: u32 = RAM.start + 0x2_0000;

fn flooding_game() -> Console {
    const CALLS: i32 = 98;
    let (counter, zero) = (Reg::T0, Reg::ZERO);
    let mut code = show(video::MAX_SPRITES);
    code.extend(Instruction::load_immediate(counter, SAVE.start));
    code.push(Instruction::addi(Reg::S0, Reg::S0, 1));
    code.push(Instruction::Store {
        width: StoreWidth::Word,
        rs1: counter,
        rs2: Reg::S0,
        offset: 0,
    });
    code.extend(Instruction::load_immediate(Reg::A7, Call::Log.number()));
    code.extend(Instruction::load_immediate(
        counter,
        cycles::PER_FRAME / (CALLS as u32 + 2) - 1,
    ));
    code.extend([Instruction::Ecall; CALLS as usize]);
    code.push(Instruction::addi(counter, counter, -1));
    code.push(Instruction::Branch {
        condition: Condition::Ne,
        rs1: counter,
        rs2: zero,
        offset: -4 * (CALLS + 1),
    });
    looping_game(code)
}

/// Every entry has this style, these two words at `ANGLE` and `END_X`, and this clipped width.
fn frame(name: &'static str, bits: u32, [angle, end]: [u32; 2], width: u32) -> Contestant {
    let mut console = flooding_game();
    console
        .poke(PIXELS, &vec![7; (VIDEO.start - PIXELS) as usize])
        .expect("it is writable");
    console
        .poke(video::BITMAP, &[7; 320 * 224])
        .expect("it is writable");
    play_every_voice(&mut console);
    let mut set = |address, word| set_word(&mut console, address, word);
    set(video::BITMAP_SHOWN, 1);
    set(video::BITMAP_STYLE, style::BLEND_SUBTRACT);
    (0..video::MAX_HEIGHT).for_each(|line| set(video::LINE_SCROLL + 4 * line, line));
    for at in (0..video::LAYER_COUNT).map(|number| video::LAYERS + number * layer::SIZE) {
        set(at + layer::CELLS, video::CELLS);
        set(at + layer::TILES, PIXELS);
        set(at + layer::COLUMNS, 1 | 1 << 16);
        set(at + layer::TILE_SIZE, 4 | 3 << 8);
        set(at + layer::LINE_SCROLL, video::LINE_SCROLL);
        set(at + layer::STYLE, style::BLEND_SUBTRACT);
    }
    set(video::CELLS, 0xe000_0001);
    if bits & style::KIND_MASK == style::KIND_POLYGON {
        for corner in 0..video::MAX_POLYGON_POINTS {
            let turn = f64::from(corner) / f64::from(video::MAX_POLYGON_POINTS);
            let (y, x) = (turn * std::f64::consts::TAU).sin_cos();
            set(
                IMAGE + 4 * corner,
                u32::from((x * 150.0) as i16 as u16) | ((y * 150.0) as i32 as u32) << 16,
            );
        }
    } else {
        set(IMAGE + image::PIXELS, PIXELS);
        set(IMAGE + image::WIDTH, 256 | 256 << 16);
        set(IMAGE + image::PIVOT_X, 128 | 128 << 16);
        set(IMAGE + image::STRIDE, 1024);
    }
    for at in (0..video::MAX_SPRITES).map(|number| video::SPRITES + number * sprite::SIZE) {
        set(at + sprite::X, 128 | 112 << 16);
        set(
            at + sprite::STYLE,
            bits | style::BLEND_SUBTRACT | style::CLIP,
        );
        set(at + sprite::SOURCE, IMAGE);
        set(at + sprite::ANGLE, angle);
        set(at + sprite::SCALE_X, 300 | 300 << 16);
        set(at + sprite::END_X, end);
        set(at + sprite::CLIP_WIDTH, width | 224 << 16);
    }
    Contestant::new(name, move || {
        // Only a first frame has the whole of the log's allowance.
        let mut console = console.clone();
        console.run_tick([Pad::NONE; 4]).expect("it does not fault");
        assert!(console.take_save_changed() && console.totals().lag_frames == 0);
        assert!(console.frame_stats().fill > video::FILL_LIMIT / 10 * 9);
        assert!(console.samples().iter().any(|&sample| sample != [0, 0]));
        // As the player does: the log is escaped, and the frame is kept for rewinding.
        let log = console.take_log();
        assert!(log.len() > cycles::PER_FRAME as usize / 10 * 9);
        black_box(LogText::default().push_paced(&log));
        black_box(console.snapshot());
        console.picture()[0]
    })
}

fn play_every_voice(console: &mut Console) {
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
    set_word(console, SOUND_REGISTERS.start + sound::ECHO_DELAY, 0x80ff);
    for number in 0..sound::VOICES as u32 {
        let at = SOUND_REGISTERS.start + sound::VOICE_REGISTERS + number * sound::VOICE_STRIDE;
        console.poke(at, &voice.to_bytes()).expect("it is writable");
    }
}

pub fn frames(bench: &mut Bench) -> Measured {
    let contestants = vec![
        frame("turned", style::TRANSFORM, [9000, 0], 320),
        frame("turned-slivers", style::TRANSFORM, [9000, 0], 3),
        frame("slivers", style::FLIP_X, [0, 0], 3),
        frame("lines", style::KIND_LINE, [900 << 16, 0], 3),
        frame("polygons", style::KIND_POLYGON, [64 << 16, 0], 320),
    ];
    let mut race = Race {
        name: "worst",
        contestants,
        turns: 9,
    };
    let slowest = race.run(bench).into_values().fold(0.0, f64::max);
    Ok(vec![Ok(Figure::at_most(
        50.0,
        "the worst frame, in ms",
        slowest * 1e3,
    ))])
}
