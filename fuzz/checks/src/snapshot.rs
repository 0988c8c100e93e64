//! Snapshots of both forms. The header and the checksum are made good, so that damage gets past
//! them as a forger's would.

use crate::execution::assert_is_a_picture;
use crate::patch::{self, Writer};
use crate::{Target, assert_printable};
use std::sync::LazyLock;
use vblank_rom::memory::{SOUND_REGISTERS, VIDEO, WRITABLE};
use vblank_rom::{Call, Screen, Segment, sound};
use vblank_test_support::small_programs::{DATA, IDLE, boot, program, run_frame};
use vblank_vm::{Console, Outcome};
use xxhash_rust::xxh3::xxh3_64;

/// A snapshot is refused and changes nothing, or the console runs on and can be stored again.
pub const SNAPSHOT: Target = Target {
    name: "snapshot",
    check,
    seeds,
    words: &[],
};

// Places in a raw snapshot, from docs/formats.md.
const HEADER: u32 = 28;
pub const FIGURES: u32 = HEADER + 132 + 1028;
const MEMORY: u32 = FIGURES + 12 + 40 + 48;
const SOUND_UNIT: u32 = MEMORY + WRITABLE.size;
const VIDEO_MEMORY: u32 = MEMORY + VIDEO.start - WRITABLE.start;
const CHECKSUM_BYTES: usize = 8;
const MOST_INSTRUCTIONS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Area {
    Raw(u32),
    /// The LZ4 block. With any of these, it is the packed form that is restored.
    Packed,
}

const AREAS: &[Area] = &[
    Area::Raw(0),
    Area::Raw(FIGURES),
    Area::Raw(VIDEO_MEMORY),
    Area::Raw(SOUND_UNIT),
    Area::Packed,
];

/// A console that is some way into a tune, and its snapshots.
struct Original {
    console: Console,
    raw: Vec<u8>,
    packed: Vec<u8>,
}

static ORIGINAL: LazyLock<Original> = LazyLock::new(|| {
    let mut image = program().forever(|code| code.call(Call::Frame)).image();
    image.manifest.screen = Screen::Square;
    image.segments.extend([
        Segment::data(DATA, crate::music::short_score(DATA)),
        Segment::data(
            SOUND_REGISTERS.start + sound::MUSIC_START,
            DATA.to_le_bytes(),
        ),
    ]);
    let mut console = boot(&image);
    (0..2).for_each(|_| run_frame(&mut console));
    Original {
        raw: console.raw_snapshot(),
        packed: console.snapshot(),
        console,
    }
});

fn check(input: &[u8]) -> bool {
    let mut console = ORIGINAL.console.clone();
    let (mut raw, mut block) = (ORIGINAL.raw.clone(), Vec::new());
    for patch in patch::read(input, AREAS) {
        match patch.area {
            Area::Raw(start) => {
                let start = start as usize + usize::from(patch.offset);
                raw[start..][..patch.bytes.len()].copy_from_slice(patch.bytes);
            }
            Area::Packed => block.extend(patch.bytes),
        }
    }
    let outcome = if block.is_empty() {
        console.restore_raw(&raw)
    } else {
        let mut packed = [&raw[..HEADER as usize], &block].concat();
        packed[..8].copy_from_slice(b"VBLKSNAP");
        packed.extend(xxh3_64(&packed).to_le_bytes());
        console.restore(&packed)
    };
    if let Err(error) = outcome {
        assert_printable(&error.to_string());
        assert!(console.raw_snapshot() == ORIGINAL.raw);
        return false;
    }
    assert_is_a_picture(&mut console);
    console.totals();
    for _ in 0..2 {
        let mut instructions = 0..MOST_INSTRUCTIONS;
        match console.run_to_breakpoint(IDLE, |_| instructions.next().is_none()) {
            Ok(Some(Outcome::Frame)) => {}
            Ok(_) => break,
            Err(fault) => assert_printable(&fault.to_string()),
        }
    }
    if let Err(fault) = console.run_tick(IDLE) {
        assert_printable(&fault.to_string());
    }
    assert_eq!(console.restore_raw(&console.raw_snapshot()), Ok(()));
    true
}

fn seeds() -> Vec<Vec<u8>> {
    let part = |start: u32, size: usize| {
        let mut seed = Writer::new(AREAS);
        seed.put(Area::Raw(start), 0, &ORIGINAL.raw[start as usize..][..size]);
        seed.input
    };
    let (packed, mut seed) = (&ORIGINAL.packed, Writer::new(AREAS));
    let block = &packed[HEADER as usize..packed.len() - CHECKSUM_BYTES];
    seed.put(Area::Packed, 0, block);
    vec![
        part(0, 180),
        part(FIGURES, (MEMORY - FIGURES) as usize),
        part(VIDEO_MEMORY, 0x180),
        part(SOUND_UNIT, 900),
        seed.input,
    ]
}

#[test]
fn a_damaged_snapshot_is_refused_or_runs_harmlessly() {
    SNAPSHOT.try_damaged_seeds(300);
}
