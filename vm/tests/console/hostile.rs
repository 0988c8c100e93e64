//! Nothing that a ROM does can harm the host.

use fastrand::Rng;
use vblank_rom::isa::{Instruction, Reg};
use vblank_rom::memory::{RAM, ROM, SOUND_REGISTERS, VIDEO, WRITABLE};
use vblank_rom::{Call, Screen, video};
use vblank_test_support::scenes::Stage;
use vblank_test_support::small_programs::{
    IDLE, Program, boot, on_each_processor, program, run_frame, seeds,
};
use vblank_vm::Executed;

/// Noise in which addresses, small numbers and extremes are all common.
pub fn telling_word(rng: &mut Rng) -> u32 {
    match rng.u8(0..8) {
        0..=2 => rng.u32(RAM.start..ROM.start + 0x1_5000),
        3 => ROM.start - rng.u32(0..64),
        4..=5 => rng.u32(..) & rng.choice([0x0010_0010, 0x00ff_00ff, 0x0004_0004]).unwrap(),
        6 => rng
            .choice([0, u32::MAX, 0x7fff_7fff, 0x8000_8000, 0x0001_0001])
            .unwrap(),
        _ => rng.u32(..),
    }
}

#[test]
fn arbitrary_memory_and_registers_stay_within_the_limits() {
    let mut most_fill = 0;
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = Stage::new(Screen::ALL[seed as usize % 2], rng);
        let noise = (0..WRITABLE.size / 4).flat_map(|_| telling_word(rng).to_le_bytes());
        stage.bytes(RAM.start, &noise.collect::<Vec<_>>());
        for _ in 0..4 {
            for offset in (0..0x100).step_by(4) {
                stage.word(VIDEO.start + offset, telling_word(rng));
                stage.word(SOUND_REGISTERS.start + offset, telling_word(rng));
            }
            // An open view, or next to nothing would be drawn.
            stage.bytes(video::VIEWS + 16 * rng.u32(0..8), &[0; 16]);
            stage.show(telling_word(rng));
            most_fill = stage.0.frame_stats().fill.max(most_fill);
            assert!(stage.0.picture().iter().all(|&pixel| pixel < 1 << 24));
        }
    }
    assert!((2_900_000..=3_000_000).contains(&most_fill), "{most_fill}");
}

#[test]
fn noise_as_code_does_the_same_however_it_is_run() {
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let mut image = program().image();
        let words = std::iter::repeat_with(|| rng.u32(..));
        // Mostly legal, or nothing would run for long.
        let words = words.filter(|&word| Instruction::decode(word).is_some() || word % 999 == 0);
        image.segments[0].bytes = words.take(2000).flat_map(u32::to_le_bytes).collect();
        let mut plain = boot(&image);
        plain.set_watchdog(1);
        let mut others = on_each_processor(plain.clone());
        for _ in 0..200 {
            let (pc, values) = (
                ROM.start + 4 * rng.u32(0..2001),
                [(); 32].map(|()| telling_word(rng)),
            );
            for console in others.iter_mut().chain([&mut plain]) {
                console.set_pc(pc);
                Reg::all()
                    .zip(values)
                    .for_each(|(reg, value)| console.set_register(reg, value));
            }
            let expected = plain.run_frame_observed(IDLE, &mut |_: &Executed| {});
            for fast in &mut others {
                assert_eq!(fast.run_frame(IDLE), expected, "seed {seed}");
                assert_eq!(fast.registers(), plain.registers(), "seed {seed}");
            }
        }
        for fast in others {
            assert!(fast.raw_snapshot() == plain.raw_snapshot(), "seed {seed}");
        }
    }
}

#[test]
fn a_flooded_log_is_cut_with_one_notice() {
    let flood = |code: Program| code.repeat(Reg::T0, 200_000, |code| code.call(Call::Log));
    let code = program().set(Reg::A0, 'x'.into());
    let mut console = code.forever(|code| flood(code).call(Call::Frame)).boot();
    let mut log = Vec::new();
    for _ in 0..10 {
        run_frame(&mut console);
        log.extend(console.take_log());
    }
    assert!(((1 << 20)..(1 << 20) + 10 * 256).contains(&log.len()));
    assert_eq!(
        String::from_utf8(log).unwrap().matches("flooded").count(),
        1
    );
}
