//! Loops whose counts are not constants, and notes that the code does or does not bear out.

use fastrand::Rng;
use vblank_rom::isa::{AluOp, Condition, Reg};
use vblank_rom::{Bound, Call, Pad, Reason, Rom, memory, prove};
use vblank_test_support::assembler::Assembler;
use vblank_vm::{Console, PowerOn};

/// A routine that steps a pointer over as many items of 24 bytes as `a1` says, in 2 cycles each.
fn walk(code: &mut Assembler, guard: Option<u32>, claimed: u32, step: i32) {
    let end = code.label();
    code.branch(Condition::Eq, Reg::A1, Reg::ZERO, end);
    if let Some(most) = guard {
        code.li(Reg::T0, most)
            .branch(Condition::Ltu, Reg::T0, Reg::A1, end);
    }
    code.li(Reg::T0, 24)
        .op(AluOp::Mul, Reg::T0, Reg::T0, Reg::A1);
    let header = code
        .op(AluOp::Add, Reg::T0, Reg::T0, Reg::A0)
        .header(claimed);
    code.addi(Reg::A0, Reg::A0, step)
        .branch(Condition::Ne, Reg::A0, Reg::T0, header);
    code.bind(end).ret();
}

/// Its bound, and what is wrong with its note.
fn verdict(
    guard: Option<u32>,
    claimed: u32,
    step: i32,
    is_enforced: bool,
) -> (Bound, Option<String>) {
    let mut code = Assembler::default();
    walk(&mut code, guard, claimed, step);
    let mut image = code.image();
    image.manifest.loop_bounds[0].is_enforced = is_enforced;
    let proof = prove(&Rom::from_image(&image).unwrap());
    (
        proof.startup,
        proof.false_claims.first().map(ToString::to_string),
    )
}

#[test]
fn a_note_is_verified_assumed_or_refused() {
    let verified = Bound::Proven(6 + 100 * 2 + 1);
    assert_eq!(verdict(Some(100), 100, 24, true), (verified.clone(), None));
    assert_eq!(verdict(Some(100), 500, 24, false), (verified.clone(), None));
    assert_eq!(
        verdict(None, 100, 24, false),
        (Bound::Assumed(4 + 100 * 2 + 1), None)
    );
    let error =
        "the loop at bullets.rs:17 is said to keep within 99 trips, but its code allows 100";
    assert_eq!(
        verdict(Some(100), 99, 24, true),
        (verified, Some(error.into()))
    );
    // With no guard, or with a step that can jump the end.
    for (guard, step) in [(None, 24), (Some(100), 48)] {
        let (bound, error) = verdict(guard, 100, step, true);
        assert_eq!(bound.obstacle().unwrap().reason, Reason::UnboundedLoop);
        assert!(error.unwrap().ends_with("no limit that can be verified"));
    }
}

#[test]
fn a_constant_argument_verifies_a_callees_loop() {
    let mut code = Assembler::default();
    let callee = code.routine("walk");
    walk(&mut code, None, 100, 24);
    code.routine("main");
    code.li(Reg::A1, 7).call(callee).ecall(Call::Exit);
    let proof = prove(&code.rom());
    assert_eq!(proof.startup, Bound::Proven(2 + (4 + 7 * 2 + 1) + 2));
    assert!(proof.routines[0].bound.is_assumed() && !proof.assumes());
}

#[test]
fn tests_that_differ_by_path_bound_nothing() {
    let mut code = Assembler::default();
    let [other, end] = [(); 2].map(|()| code.label());
    let header = code.li(Reg::A0, 0).li(Reg::A1, 5).li(Reg::A2, 7).here();
    code.addi(Reg::A0, Reg::A0, 1).maybe(other);
    code.branch(Condition::Ne, Reg::A0, Reg::A1, header)
        .jump(end);
    code.bind(other)
        .branch(Condition::Ne, Reg::A0, Reg::A2, header);
    code.bind(end).ret();
    assert_eq!(prove(&code.rom()).startup.figure(), None);
}

/// A loop or two with any ends, steps, guards and tests, near where numbers wrap. Most never end.
fn any_loops(rng: &mut Rng) -> Rom {
    const CELLS: [Reg; 4] = [Reg::A0, Reg::A1, Reg::A2, Reg::A3];
    let edge = [0, 0, 1 << 31][rng.usize(..3)];
    let cell = |rng: &mut Rng| CELLS[rng.usize(..4)];
    let condition = |rng: &mut Rng| Condition::ALL[rng.usize(..6)];
    let mut code = Assembler::default();
    let end = code.label();
    code.addi(Reg::SP, Reg::SP, -16)
        .li(Reg::T0, memory::SEED)
        .lw(Reg::T0, Reg::T0, 0);
    for (register, shift) in CELLS.into_iter().zip([0, 8, 16, 24]) {
        code.op_imm(AluOp::Srl, register, Reg::T0, shift).op_imm(
            AluOp::And,
            register,
            register,
            [0, 3, 7][rng.usize(..3)],
        );
        code.op_imm(AluOp::Sll, register, register, rng.i32(0..2));
        code.li(Reg::T1, rng.i32(-9..9).wrapping_add(edge) as u32)
            .op(AluOp::Add, register, register, Reg::T1);
    }
    let statement = |code: &mut Assembler, rng: &mut Rng| {
        let (to, from, past) = (cell(rng), cell(rng), code.label());
        match rng.u8(..10) {
            0 => code.branch(condition(rng), to, from, end),
            1 => code
                .branch(condition(rng), to, from, past)
                .addi(to, from, 0),
            2 => code.sw(from, Reg::SP, 4 * rng.i32(0..2)),
            3 => code.lw(to, Reg::SP, 4 * rng.i32(0..2)),
            4 => code.op([AluOp::Add, AluOp::Sub][rng.usize(..2)], to, to, from),
            _ => code.addi(to, to, rng.i32(-3..4)),
        };
        code.bind(past);
    };
    let mut headers = Vec::new();
    for _ in 0..rng.usize(1..3) {
        (0..rng.usize(..3)).for_each(|_| statement(&mut code, rng));
        headers.push(code.idle(1).here());
    }
    while let Some(header) = headers.pop() {
        (0..rng.usize(..3)).for_each(|_| statement(&mut code, rng));
        let counter = cell(rng);
        code.addi(counter, counter, rng.i32(-3..4));
        code.branch(condition(rng), counter, cell(rng), header);
    }
    code.bind(end).ecall(Call::Frame).ecall(Call::Exit);
    code.rom()
}

#[test]
fn no_run_of_a_random_loop_passes_a_derived_bound() {
    let programs = std::env::var("VBLANK_PROGRAMS").map_or(1500, |count| count.parse().unwrap());
    let mut bounded = 0;
    for seed in 0..programs {
        let rng = &mut Rng::with_seed(seed);
        let rom = any_loops(rng);
        let Some(bound) = prove(&rom).startup.proven().filter(|&it| it < 100_000) else {
            continue;
        };
        bounded += 1;
        let start = Console::new(&rom, PowerOn::default());
        for _ in 0..4 {
            let mut console = start.clone();
            console
                .poke(memory::SEED, &rng.u32(..).to_le_bytes())
                .unwrap();
            console.run_tick([Pad::NONE; 4]).unwrap();
            let is_kept = console.frame() == 1 && console.frame_stats().cycles <= bound;
            assert!(is_kept, "program {seed} passed {bound}");
        }
    }
    assert!(bounded * 10 > programs, "only {bounded} had a bound");
}
