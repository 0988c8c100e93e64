//! Snapshots: exact when whole, and refused or harmless when not.

use fastrand::Rng;
use vblank_rom::isa::{Instruction, Reg};
use vblank_rom::memory::SOUND_REGISTERS;
use vblank_rom::{Call, Segment, sound, video};
use vblank_test_support::small_programs::{DATA, IDLE, Program, boot, program, run_frame, seeds};
use vblank_vm::{Console, SnapshotError, snapshot_rom_hash};

/// Each frame it copies different noise to the palette, the bitmap and seven voices.
fn noisy_game(busy_trips: u32) -> Console {
    let copy = |code: Program, to, size| code.set(Reg::A0, to).set(Reg::A2, size).call(Call::Copy);
    let code = program()
        .call_with(Call::Fill, [video::BITMAP_SHOWN, 1, 1])
        .set(Reg::A1, DATA);
    let code = code.forever(|code| {
        let code = copy(copy(code, video::PALETTE, 1024), video::BITMAP, 9000);
        let code = copy(
            code,
            SOUND_REGISTERS.start + sound::VOICE_REGISTERS + sound::VOICE_STRIDE,
            200,
        );
        let code = code.then(Instruction::addi(Reg::A1, Reg::A1, 37));
        code.repeat(Reg::T0, busy_trips, |code| code)
            .call(Call::Frame)
            .call(Call::Frame)
    });
    let (mut image, mut rng) = (code.image(), Rng::with_seed(1));
    let noise: Vec<_> = (0..20_000).map(|_| rng.u8(..)).collect();
    image.segments.push(Segment::data(DATA, noise));
    boot(&image)
}

fn fresh(console: &Console) -> Console {
    Console::new(console.rom(), Default::default())
}

#[test]
fn a_restored_console_gives_the_same_pictures_and_sound_even_from_a_lag_frame() {
    let mut console = noisy_game(600_000);
    // A slow, filtered note, whose sound depends on all that came before.
    let note = sound::Voice {
        wave: sound::wave::SAW,
        pitch: 50 * 256,
        volume: 200,
        attack: 40,
        sustain: 99,
        filter: sound::filter::LOW_PASS,
        cutoff: 80,
        echo: 200,
        key: sound::key::STRIKE,
        ..Default::default()
    };
    console
        .poke(
            SOUND_REGISTERS.start + sound::VOICE_REGISTERS,
            &note.to_bytes(),
        )
        .unwrap();
    console
        .poke(SOUND_REGISTERS.start + sound::ECHO_DELAY, &[20, 128])
        .unwrap();
    let (mut was_heard, mut copies) = (false, Vec::new());
    for tick in 0..14 {
        let mut copy = fresh(&console);
        match tick % 2 {
            0 => copy.restore(&console.snapshot()).unwrap(),
            _ => copy.restore_raw(&console.raw_snapshot()).unwrap(),
        }
        assert!(copy.picture() == console.picture(), "tick {tick}");
        copies.push(copy);
        let outcome = console.run_tick(IDLE);
        was_heard |= console.samples().iter().any(|&sample| sample != [0, 0]);
        for copy in &mut copies {
            assert_eq!(copy.run_tick(IDLE), outcome);
            assert!(copy.picture() == console.picture(), "tick {tick}");
            assert!(copy.samples() == console.samples(), "tick {tick}");
            assert_eq!(copy.totals(), console.totals());
        }
    }
    assert!(was_heard && console.totals().lag_frames > 0);
    assert!(copies[0].raw_snapshot() == console.raw_snapshot());
}

#[test]
fn a_snapshot_names_its_rom_and_version() {
    let (mut console, mut other) = (noisy_game(1), noisy_game(2));
    let (needed, loaded) = (console.rom().hash(), other.rom().hash());
    let mut snapshot = console.snapshot();
    assert_eq!(snapshot_rom_hash(&snapshot), Ok(needed));
    assert_eq!(snapshot_rom_hash(&console.raw_snapshot()), Ok(needed));
    assert_eq!(
        other.restore(&snapshot),
        Err(SnapshotError::OtherRom { needed, loaded })
    );
    assert_eq!(console.restore(b""), Err(SnapshotError::Foreign));
    assert_eq!(
        console.restore_raw(&console.raw_snapshot()[..99]),
        Err(SnapshotError::Damaged)
    );
    snapshot[8] = 2;
    assert_eq!(console.restore(&snapshot), Err(SnapshotError::Newer(2)));
}

#[test]
fn any_damage_to_a_packed_snapshot_is_refused_and_changes_nothing() {
    let mut console = noisy_game(1);
    let snapshot = console.snapshot();
    run_frame(&mut console);
    let before = console.raw_snapshot();
    for seed in seeds(400) {
        let (mut rng, mut damaged) = (Rng::with_seed(seed), snapshot.clone());
        let reach = if rng.bool() { 48 } else { damaged.len() };
        let at = rng.usize(..reach);
        match seed % 3 {
            0 => damaged.truncate(at),
            1 => damaged.insert(at, rng.u8(..)),
            _ => damaged[at] ^= rng.u8(1..),
        }
        assert!(console.restore(&damaged).is_err(), "seed {seed}");
    }
    assert!(console.raw_snapshot() == before);
}
