//! The processor against qemu, and its fast paths against its plain one.

use vblank_rom::isa::Reg;
use vblank_rom::memory::{FRAME, PADS, PADS_BEFORE, ROM, SAVE, SEED};
use vblank_rom::{Button, Call, Pad, Rom};
use vblank_test_support::portable_programs::{DATA_BYTES, WRITE, random_program};
use vblank_test_support::small_programs::{
    DATA, IDLE, Program, boot, on_each_processor, program, run_frame, seeds, word,
};
use vblank_vm::{Cause, Console, Executed, Outcome, PowerOn};

#[test]
fn fast_and_observed_runs_agree_to_the_cycle() {
    for seed in seeds(150) {
        let (mut plain, mut cycles) = (boot(&random_program(seed)), 0);
        let others = on_each_processor(plain.clone());
        let mut count = |executed: &Executed| cycles += u64::from(executed.cycles);
        let end = plain.run_frame_observed(IDLE, &mut count).unwrap_err();
        assert_eq!(end.cause, Cause::UnknownCall { number: WRITE });
        for mut fast in others {
            assert_eq!(fast.run_frame(IDLE).as_ref(), Err(&end));
            assert_eq!(fast.cycles_in_frame(), cycles, "seed {seed}");
            assert!(fast.raw_snapshot() == plain.raw_snapshot(), "seed {seed}");
        }
    }
}

/// The console's memory and code as one segment. Linux wants its segments to start on pages of
/// the file, and a ROM's do not.
#[cfg(unix)]
fn linux_executable(console: &Console) -> Vec<u8> {
    const PAGE: u32 = 4096;
    let rom = console.rom();
    let size = rom.code().end() - DATA;
    let identity = [0x464c_457f, 0x01_0101, 0, 0];
    let header = [2 | 243 << 16, 1, rom.entry(), 52, 0, 0, 52 | 32 << 16, 1, 0];
    let segment = [1, PAGE, DATA, DATA, size, size, 7, PAGE];
    let words = [&identity[..], &header, &segment].concat();
    let mut file: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    file.resize(PAGE as usize, 0);
    file.extend(console.peek(DATA, ROM.start - DATA).unwrap());
    file.extend(rom.memory());
    file
}

#[cfg(unix)]
#[test]
#[ignore = "needs qemu-riscv32"]
fn random_programs_match_qemu() {
    use std::os::unix::fs::PermissionsExt;
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("random.elf");
    for seed in seeds(60) {
        let mut console = boot(&random_program(seed));
        std::fs::write(&path, linux_executable(&console)).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        let qemu = std::process::Command::new("qemu-riscv32")
            .arg(&path)
            .output();
        let qemu = qemu.expect("qemu-riscv32 is installed");
        assert!(qemu.status.success(), "seed {seed}: {qemu:?}");
        let end = console.run_frame(IDLE).unwrap_err();
        assert_eq!(end.cause, Cause::UnknownCall { number: WRITE });
        assert_eq!(
            console.peek(DATA, DATA_BYTES).unwrap(),
            qemu.stdout,
            "seed {seed}"
        );
    }
}

#[test]
fn copies_may_overlap_or_come_from_rom_or_be_empty() {
    let mut console = program()
        .call_with(Call::Copy, [DATA + 1, DATA, 4])
        .call_with(Call::Fill, [DATA + 6, 0x1ee, 2])
        .call_with(Call::Copy, [DATA + 8, ROM.start, 4])
        .call_with(Call::Copy, [1, 1, 0])
        .call(Call::Frame)
        .boot();
    console.poke(DATA, &[1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
    run_frame(&mut console);
    assert_eq!(
        console.peek(DATA, 8).unwrap(),
        [1, 1, 2, 3, 4, 6, 0xee, 0xee]
    );
    assert_eq!(word(&console, DATA + 8), word(&console, ROM.start));
}

#[test]
fn a_game_is_given_its_seed_save_pads_and_frame_number() {
    let image = program().forever(|code| code.call(Call::Frame)).image();
    let power_on = PowerOn {
        seed: 77,
        save: Some(vec![9, 8]),
    };
    let mut console = Console::new(&Rom::from_image(&image).unwrap(), power_on);
    for button in [Button::Up, Button::A] {
        console
            .run_frame([Pad::NONE, Pad::NONE, Pad::NONE, button.into()])
            .unwrap();
    }
    let words = [SEED, SAVE.start, PADS + 12, PADS_BEFORE + 12, PADS, FRAME];
    assert_eq!(
        words.map(|address| word(&console, address)),
        [77, 0x809, 16, 1, 0, 1]
    );
}

#[test]
fn a_change_to_save_ram_is_reported_once() {
    let write = |code: Program| {
        code.call_with(Call::Fill, [SAVE.end() - 1, 5, 1])
            .call(Call::Frame)
    };
    let mut console = program().call(Call::Frame).forever(write).boot();
    let changes = [(); 3].map(|()| {
        run_frame(&mut console);
        console.take_save_changed()
    });
    assert_eq!(changes, [false, true, false]);
    assert_eq!(console.save_ram().last(), Some(&5));
    assert!(console.poke(SAVE.end() - 1, &[0, 0]).is_err());
}

#[test]
fn an_exit_repeats_and_keeps_the_log() {
    let code = program().set(Reg::A0, 'k'.into()).call(Call::Log);
    let mut console = code.set(Reg::A0, 3).call(Call::Exit).boot();
    for log in ["k", ""] {
        assert_eq!(console.run_frame(IDLE), Ok(Outcome::Exit(3)));
        assert_eq!(console.take_log(), log.as_bytes());
    }
    assert_eq!(console.frame(), 0);
}
