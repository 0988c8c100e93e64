//! Arbitrary code, with arbitrary video and sound registers, stepped, interpreted and translated.

use crate::patch::{self, Patch, Writer};
use crate::snapshot::FIGURES;
use crate::{Target, assert_printable};
use std::sync::LazyLock;
use vblank_rom::isa::{AluOp, Reg};
use vblank_rom::memory::{ROM, SOUND_REGISTERS, WRITABLE};
use vblank_rom::{Call, ClaimedLoop, Proof, Rom, RomImage, Screen, Segment};
use vblank_rom::{cycles, prove, sound, video};
use vblank_test_support::portable_programs::{DATA_BYTES, random_program};
use vblank_test_support::scenes::{ART, ART_BYTES, Stage, random_scene};
use vblank_test_support::small_programs::{DATA, IDLE, on_each_processor, program};
use vblank_vm::{Console, PowerOn};

/// Nothing that a game does panics or passes the fill limit, and every way to run it agrees.
pub const EXECUTION: Target = Target {
    name: "execution",
    check,
    seeds,
    words: &[],
};

const MOST_FRAMES: usize = 6;
const MOST_INSTRUCTIONS: usize = 30_000;
/// Where the program that is there by default finds its count of sprites.
const SPRITE_COUNT: u32 = DATA - 4;
const SCORES: u32 = DATA + 0x1_0000;

#[derive(Clone, Copy, PartialEq)]
enum Area {
    Code,
    Entry,
    WideScreen,
    /// The patches after this one are made a frame later.
    NextFrame,
    /// The frame has only as many cycles left before it lags as the offset says.
    CyclesLeft,
    /// The offset heads a loop. The bytes are its bound, and then how far back each entry is.
    Loop,
    Memory(u32),
}

const AREAS: &[Area] = &[
    Area::Code,
    Area::Entry,
    Area::WideScreen,
    Area::NextFrame,
    Area::CyclesLeft,
    Area::Loop,
    Area::Memory(SPRITE_COUNT),
    Area::Memory(DATA),
    Area::Memory(SCORES),
    Area::Memory(video::SPRITE_COUNT),
    Area::Memory(video::SPRITES),
    Area::Memory(video::CELLS),
    Area::Memory(SOUND_REGISTERS.start),
];

fn check(input: &[u8]) -> bool {
    let patches = patch::read(input, AREAS);
    let Ok(rom) = Rom::from_image(&image(&patches)) else {
        return false;
    };
    let mut plain = Console::new(&rom, PowerOn::default());
    if let Some(proof) = claims(&patches) {
        plain.hold_to(&proof);
    }
    let mut others = on_each_processor(plain.clone());
    // The threads that draw ahead of a replay's check are muted, and must play the same game.
    others[1].mute();
    let frames = patches.split(|patch| patch.area == Area::NextFrame);
    for patches in frames.take(MOST_FRAMES) {
        if let Some(patch) = patches.iter().find(|it| it.area == Area::CyclesLeft) {
            for console in others.iter_mut().chain([&mut plain]) {
                leave_cycles(console, patch.offset.into());
            }
        }
        for patch in patches {
            if let Area::Memory(start) = patch.area {
                let address = start + u32::from(patch.offset);
                let outcome = plain.poke(address, patch.bytes);
                for fast in &mut others {
                    assert_eq!(fast.poke(address, patch.bytes), outcome);
                }
            }
        }
        let mut instructions = 0..MOST_INSTRUCTIONS;
        let outcome = plain.run_to_breakpoint(IDLE, |_| instructions.next().is_none());
        let Some(outcome) = outcome.transpose() else {
            return false;
        };
        let (log, breach) = (plain.take_log(), plain.take_breach());
        for fast in &mut others {
            assert_eq!(fast.run_frame(IDLE), outcome);
            assert_eq!((fast.pc(), &fast.take_log()), (plain.pc(), &log));
            assert_eq!(fast.take_breach(), breach);
            assert_eq!(fast.registers(), plain.registers());
            assert_eq!(fast.cycles_in_frame(), plain.cycles_in_frame());
            assert_eq!(fast.frame_stats(), plain.frame_stats());
        }
        assert!(plain.frame_stats().fill <= video::FILL_LIMIT);
        assert_is_a_picture(&mut plain);
        if let Err(fault) = outcome {
            assert_printable(&fault.to_string());
            break;
        }
    }
    let (start, size) = (WRITABLE.start, WRITABLE.size);
    assert!(
        others
            .iter()
            .all(|fast| fast.peek(start, size) == plain.peek(start, size))
    );
    true
}

/// Puts a console that is between frames near the end of one, which is too far to step to.
fn leave_cycles(console: &mut Console, left: u32) {
    let mut raw = console.raw_snapshot();
    let progress = [1, cycles::PER_FRAME - left].map(u32::to_le_bytes);
    raw[FIGURES as usize..][..8].copy_from_slice(progress.as_flattened());
    console.restore_raw(&raw).expect("it is sound");
}

/// A proof of nothing but the input's loops, if it has any. They need not be loops of the code.
fn claims(patches: &[Patch<'_, Area>]) -> Option<Proof> {
    static BLANK: LazyLock<Proof> = LazyLock::new(|| {
        let mut proof = prove(program().call(Call::Exit).boot().rom());
        proof.routines.clear();
        proof
    });
    let loops = patches.iter().filter(|patch| patch.area == Area::Loop);
    let loops = Vec::from_iter(loops.filter_map(|patch| {
        let (&trips, entries) = patch.bytes.split_first()?;
        let header = ROM.start + u32::from(patch.offset & !3);
        Some(ClaimedLoop {
            header,
            trips: trips.into(),
            entries: (entries.iter().map(|&back| header - 4 * u32::from(back))).collect(),
            opens_routine: patch.offset & 1 == 1,
        })
    }));
    (!loops.is_empty()).then(|| {
        let mut proof = BLANK.clone();
        proof.claimed_loops = loops;
        proof
    })
}

pub fn assert_is_a_picture(console: &mut Console) {
    let (width, height) = console.size();
    let picture = console.picture();
    assert_eq!(picture.len(), width * height);
    // A sample, since under the fuzzer a loop over them all would cost more than drawing them.
    assert!(picture.iter().step_by(61).all(|&pixel| pixel < 1 << 24));
}

/// A program that shows the sprite table for ever, with the input's code laid over it.
fn image(patches: &[Patch<'_, Area>]) -> RomImage {
    static PIXELS: LazyLock<Vec<u8>> =
        LazyLock::new(|| (0..ART_BYTES).map(|at| (at % 7 * at) as u8).collect());
    let code = program().set(Reg::T0, video::SPRITE_COUNT);
    let code = code.set(Reg::T1, SPRITE_COUNT).forever(|code| {
        let code = code.load(Reg::S0, Reg::T1, 0).store(Reg::S0, Reg::T0, 0);
        code.call(Call::Frame)
    });
    let mut image = code.image();
    image.manifest.screen = Screen::Square;
    for patch in patches {
        match patch.area {
            Area::Code => patch.grow_into(&mut image.segments[0].bytes),
            Area::Entry => image.entry = ROM.start + u32::from(patch.offset),
            Area::WideScreen => image.manifest.screen = Screen::Wide,
            Area::NextFrame | Area::CyclesLeft | Area::Loop | Area::Memory(_) => {}
        }
    }
    if image.segments[0].bytes.len() <= (ART - ROM.start) as usize {
        image.segments.push(Segment::data(ART, PIXELS.clone()));
    }
    image
}

fn scene(number: u64) -> Vec<u8> {
    const ENTRIES: u32 = 6;
    let (Stage(console), mut seed) = (random_scene(number), Writer::new(AREAS));
    if console.rom().manifest().screen == Screen::Wide {
        seed.put(Area::WideScreen, 0, &[0]);
    }
    seed.put(Area::Memory(SPRITE_COUNT), 0, &ENTRIES.to_le_bytes());
    for (start, size) in [
        (video::SPRITE_COUNT, 0x180),
        (video::SPRITES, ENTRIES * video::sprite::SIZE),
        (DATA, ENTRIES * 64),
        (video::CELLS, 64),
    ] {
        let bytes = console.peek(start, size).expect("it is mapped");
        seed.put(Area::Memory(start), 0, bytes);
    }
    seed.input
}

fn code(number: u64) -> Vec<u8> {
    let (image, mut seed) = (random_program(number), Writer::new(AREAS));
    seed.put(Area::Code, 0, &image.segments[0].bytes);
    seed.put(Area::Entry, image.entry - ROM.start, &[0]);
    let data = &image.segments[1].bytes[..DATA_BYTES as usize];
    seed.put(Area::Memory(DATA), 0, data);
    seed.input
}

/// A loop that lags and passes its bound. It is short, so that most changes to it are run.
fn short_loop() -> Vec<u8> {
    let code = program().set(Reg::S1, DATA).forever(|code| {
        let code = code.repeat(Reg::T0, 9, |code| {
            let code = code.load(Reg::A0, Reg::S1, 0);
            let code = code.op(AluOp::Div, Reg::A1, Reg::S1, Reg::T0);
            code.store(Reg::A1, Reg::S1, 0).call(Call::Log)
        });
        code.call(Call::Frame)
    });
    let mut seed = Writer::new(AREAS);
    seed.put(Area::Code, 0, &code.image().segments[0].bytes);
    seed.put(Area::Loop, 8, &[8, 1]);
    seed.put(Area::NextFrame, 0, &[0]);
    seed.put(Area::CyclesLeft, 50, &[0]);
    seed.input
}

/// A score that is started at this register, beside a voice that is played by hand.
fn sounds(register: u32) -> Vec<u8> {
    let (registers, mut seed) = (Area::Memory(SOUND_REGISTERS.start), Writer::new(AREAS));
    seed.put(Area::Memory(SCORES), 0, &crate::music::short_score(SCORES));
    seed.put(registers, 0, &[0; sound::EFFECTS_PLAYING as usize]);
    seed.put(registers, register, &u64::from(SCORES).to_le_bytes());
    let voice = sound::Voice {
        wave: sound::wave::SAW,
        pitch: 60 * 256,
        volume: 99,
        sustain: 200,
        filter: sound::filter::BAND_PASS,
        cutoff: 80,
        echo: 99,
        key: sound::key::STRIKE,
        sample: SCORES,
        ..Default::default()
    };
    let fourth_voice = sound::VOICE_REGISTERS + 3 * sound::VOICE_STRIDE;
    for _ in 1..MOST_FRAMES {
        seed.put(Area::NextFrame, 0, &[0]);
        seed.put(registers, fourth_voice, &voice.to_bytes());
    }
    seed.input
}

fn seeds() -> Vec<Vec<u8>> {
    let scores = [sound::MUSIC_START, sound::REQUESTS].map(sounds);
    let scenes = (0..8).map(scene);
    let programs = (0..2).map(code).chain([short_loop()]);
    scenes.chain(programs).chain(scores).collect()
}

#[test]
fn damaged_code_and_registers_are_harmless_and_the_processors_agree() {
    EXECUTION.try_damaged_seeds(300);
}
