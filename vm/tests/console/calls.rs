//! Frames that are crowded with console calls, against the processor's plain `step`.

use fastrand::Rng;
use vblank_rom::Call;
use vblank_rom::isa::{Instruction, Reg};
use vblank_rom::memory::{ROM, WRITABLE};
use vblank_test_support::small_programs::{DATA, IDLE, Program, on_each_processor, program, seeds};
use vblank_vm::{Console, Executed};

fn assert_runs_as_stepped(mut plain: Console, name: &str) {
    let fast = on_each_processor(plain.clone());
    let outcome = plain.run_frame_observed(IDLE, &mut |_: &Executed| {});
    let expected = (outcome, plain.take_log(), plain.raw_snapshot());
    for mut fast in fast {
        let found = (fast.run_frame(IDLE), fast.take_log(), fast.raw_snapshot());
        assert!(found == expected, "{name}");
    }
}

/// Calls and gaps, in a mix that may suit translated code, the interpreter or neither.
fn crowd(code: Program, rng: &mut Rng) -> Program {
    let (start, size) = (DATA + rng.u32(..64), rng.u32(..64) >> rng.u8(..7));
    let source = rng.choice([DATA + 20, ROM.start]).unwrap();
    let code = code.call_with(Call::Copy, [start, source, size]);
    code.repeat(Reg::T0, rng.u32(1..6000), |code| {
        (0..rng.u32(1..8)).fold(code, |code, _| match rng.u8(..6) {
            0 => code.call(Call::Copy),
            1 => code.call(Call::Fill),
            2 => code.call(Call::Log),
            3 => code.then(Instruction::Ecall),
            4 => code.then(Instruction::addi(Reg::A0, Reg::A0, 1)),
            _ => code.repeat(Reg::T1, rng.u32(1..20), |code| code),
        })
    })
}

#[test]
fn crowded_calls_leave_the_same_state_through_lag_and_up_to_the_watchdog() {
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let code = (0..16).fold(program(), |code, _| crowd(code, rng));
        let mut console = code.call(Call::Frame).boot();
        console.set_watchdog(rng.u32(1..3));
        assert_runs_as_stepped(console, &format!("seed {seed}"));
    }
}

#[test]
fn a_call_that_is_not_valid_faults_alike() {
    let last = WRITABLE.end() - 1;
    for call in [Call::Copy, Call::Fill] {
        for arguments in [
            [last, DATA, 2],
            [ROM.start, DATA, 1],
            [DATA, last, 2],
            [0, 0, 0],
        ] {
            let code = program().call_with(call, arguments).call(Call::Frame);
            assert_runs_as_stepped(code.boot(), &format!("{call:?} {arguments:?}"));
        }
    }
    let mut console = program().call(Call::Frame).boot();
    let ecall = Instruction::Ecall.encode().to_le_bytes();
    console.poke(DATA, &ecall).unwrap();
    console.set_register(Reg::A7, Call::Log.number());
    console.set_pc(DATA);
    assert_runs_as_stepped(console, "outside the code");
}
