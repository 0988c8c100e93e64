//! Cycle costs, lag and the watchdog. The figures are the manual's, not the crate's constants.

use vblank_rom::isa::{AluOp, Instruction, Reg};
use vblank_rom::memory::PADS;
use vblank_rom::{Button, Call};
use vblank_test_support::small_programs::{DATA, IDLE, Program, program, run_frame, word};
use vblank_vm::{Cause, Console, Executed, Outcome};

fn cycles_of(code: Program) -> u64 {
    let mut console = code.call(Call::Frame).boot();
    run_frame(&mut console);
    console.frame_stats().cycles - 2
}

/// Spends a million cycles, give or take `extra`, with the frame call that must follow.
fn nearly_a_frame(code: Program, extra: i32) -> Program {
    let code = code.repeat(Reg::T0, 499_990, |code| code);
    (0..16 + extra).fold(code, |code, _| code.then(Instruction::Fence))
}

fn second_frame_takes(extra: i32) -> Console {
    let code = nearly_a_frame(program().call(Call::Frame), extra);
    let mut console = code.forever(|code| code.call(Call::Frame)).boot();
    run_frame(&mut console);
    console
}

#[test]
fn instructions_and_blocks_cost_what_the_manual_says() {
    let op = |op| cycles_of(program().op(op, Reg::T0, Reg::T1, Reg::T2));
    assert_eq!([AluOp::Add, AluOp::Mul, AluOp::Mulhu].map(op), [1; 3]);
    assert_eq!(
        [AluOp::Div, AluOp::Divu, AluOp::Rem, AluOp::Remu].map(op),
        [8; 4]
    );
    // Five of these cycles set registers and make the call.
    let fill = |size| cycles_of(program().call_with(Call::Fill, [DATA, 0, size])) - 5;
    assert_eq!([0, 1, 8, 9, 800].map(fill), [4, 5, 5, 6, 104]);
}

#[test]
fn one_cycle_over_a_million_is_a_lag_frame() {
    for (extra, lag) in [(0, 0), (1, 1)] {
        let mut console = second_frame_takes(extra);
        run_frame(&mut console);
        assert_eq!(console.frame_stats().cycles, 1_000_000 + extra as u64);
        assert_eq!(console.frame_stats().lag_frames, lag);
        assert_eq!((console.totals().lag_frames, console.frame()), (lag, 2));
    }
}

#[test]
fn a_lag_frame_takes_no_input() {
    let mut console = second_frame_takes(1);
    assert_eq!(console.run_tick([Button::Up.into(); 4]), Ok(None));
    assert_eq!((console.totals().lag_frames, console.frame()), (1, 1));
    assert_eq!(console.run_tick(IDLE), Ok(Some(Outcome::Frame)));
    assert_eq!((word(&console, PADS), console.totals().lag_frames), (1, 1));
}

#[test]
fn start_up_is_not_lag() {
    let mut console = nearly_a_frame(program(), 5).call(Call::Frame).boot();
    run_frame(&mut console);
    assert_eq!(
        (console.totals().lag_frames, console.totals().peak_cycles),
        (0, 0)
    );
}

#[test]
fn the_watchdog_waits_600_frames_unless_it_is_raised() {
    let fill = |code: Program| code.call_with(Call::Fill, [DATA, 0, 400_000]);
    let mut console = program()
        .repeat(Reg::T0, 12_100, fill)
        .call(Call::Frame)
        .boot();
    let cause = console.run_frame(IDLE).unwrap_err().cause;
    assert_eq!(cause, Cause::Watchdog { frames: 600 });
    assert_eq!(console.cycles_in_frame() / 1_000_000, 600);
    console.set_watchdog(700);
    run_frame(&mut console);
}

#[test]
fn a_tick_ends_on_the_same_instruction_however_long_the_straight_code() {
    for op in [AluOp::Add, AluOp::Div] {
        let body = |code| {
            (0..50_000).fold(code, |code: Program, _| {
                code.op(op, Reg::T0, Reg::T0, Reg::SP)
            })
        };
        let mut fast = program().forever(body).boot();
        fast.set_watchdog(1);
        let mut plain = fast.clone();
        assert_eq!(
            fast.run_frame(IDLE),
            plain.run_frame_observed(IDLE, &mut |_: &Executed| {})
        );
        assert_eq!(fast.cycles_in_frame(), plain.cycles_in_frame());
    }
}
