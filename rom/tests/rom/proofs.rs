//! Small programs whose bounds can be counted by eye.

use vblank_rom::isa::{AluOp, Condition, Instruction, Reg};
use vblank_rom::{Bound, Call, FrameProof, Reason, Rom, limits, memory, prove};
use vblank_test_support::assembler::{Assembler, CODE};

fn assemble(write: impl FnOnce(&mut Assembler)) -> Assembler {
    let mut code = Assembler::default();
    code.routine("subject");
    write(&mut code);
    code
}

/// The bound of the first routine.
pub fn bound(write: impl FnOnce(&mut Assembler)) -> Bound {
    prove(&assemble(write).rom()).routines.remove(0).bound
}

/// What stops the first routine's proof, and at which instruction, from 0.
fn obstacle(write: impl FnOnce(&mut Assembler)) -> (Reason, u32) {
    let bound = bound(write);
    let obstacle = bound.obstacle().unwrap_or_else(|| panic!("{bound:?}"));
    (obstacle.reason, (obstacle.address - CODE) / 4)
}

/// A game whose frame moves `count` bullets at 41 cycles each.
fn bullets(count: u32, budget: u32) -> Assembler {
    let mut code = Assembler::default();
    let update = code.routine("move_bullets");
    code.budget(budget)
        .repeat(Reg::T0, count, |code| _ = code.idle(39))
        .ret();
    let step = code.routine("step");
    code.enter(32).call(update).leave(32).ret();
    let main = code.routine("main");
    code.call(step).ecall(Call::Frame).jump(main);
    code
}

#[test]
fn divides_and_transfers_cost_what_the_design_says() {
    assert_eq!(
        bound(|code| _ = code.op(AluOp::Rem, Reg::A0, Reg::A0, Reg::A1).ret()),
        Bound::Proven(8 + 1)
    );
    assert_eq!(
        bound(|code| _ = code.li(Reg::A2, 17).ecall(Call::Copy).ret()),
        Bound::Proven(4 + 4 + 3)
    );
    assert_eq!(
        bound(|code| _ = code.ecall(Call::Fill).of_at_most(800).ret()),
        Bound::Assumed(3 + 4 + 100)
    );
}

#[test]
fn a_last_trip_is_charged_only_as_far_as_it_goes() {
    let bound = bound(|code| {
        let end = code.label();
        let header = code.header(11);
        code.idle(2)
            .maybe(end)
            .idle(96)
            .jump(header)
            .bind(end)
            .ret();
    });
    assert_eq!(bound, Bound::Assumed(10 * 100 + 3 + 1));
}

#[test]
fn a_path_that_ends_in_a_fault_counts() {
    let bound = bound(|code| {
        let fault = code.label();
        code.maybe(fault)
            .ret()
            .bind(fault)
            .idle(50)
            .ecall(Call::Fault);
    });
    assert_eq!(bound, Bound::Proven(1 + 50 + 2));
}

#[test]
fn nothing_is_charged_after_a_call_that_never_returns() {
    let bound = bound(|code| {
        let stop = code.label();
        code.call(stop).idle(100).bind(stop).ecall(Call::Exit);
    });
    assert_eq!(bound, Bound::Proven(1 + 2));
}

#[test]
fn a_table_is_followed_when_its_index_starts_as_a_constant() {
    let bound = bound(|code| {
        let [cheap, dear, next, end] = [(); 4].map(|()| code.label());
        let header = code.li(Reg::A0, 0).li(Reg::A1, 2).header(3);
        code.branch(Condition::Geu, Reg::A0, Reg::A1, end)
            .table_jump(Reg::A0, &[cheap, dear]);
        code.bind(dear)
            .idle(20)
            .bind(cheap)
            .bind(next)
            .addi(Reg::A0, Reg::A0, 1)
            .jump(header);
        code.bind(end).ret();
    });
    assert_eq!(bound, Bound::Proven(2 + 2 * (1 + 5 + 20 + 2) + 1 + 1));
}

#[test]
fn loops_that_share_a_header_multiply() {
    let bound = bound(|code| {
        code.header(3);
        let header = code.header(5);
        code.maybe(header).maybe(header).ret();
    });
    assert_eq!(bound, Bound::Assumed(15 * 2 + 1));
}

#[test]
fn start_up_is_apart_from_the_frames() {
    let proof = prove(
        &assemble(|code| {
            let setup = code.here();
            let frame = code.maybe(setup).here();
            code.ecall(Call::Frame).idle(7).jump(frame);
        })
        .rom(),
    );
    assert_eq!(proof.frame, Bound::Proven(7 + 1 + 2));
    assert_eq!(
        proof.startup.obstacle().unwrap().reason,
        Reason::UnboundedLoop
    );
    assert!(proof.is_proven());
}

#[test]
fn a_frame_loop_that_can_skip_its_frame_call_is_not_proven() {
    let proof = prove(
        &assemble(|code| {
            let frame = code.here();
            code.maybe(frame).ecall(Call::Frame).jump(frame);
        })
        .rom(),
    );
    assert_eq!(
        proof.failures()[0].to_string(),
        "a frame is not proven to keep within 1,000,000 cycles: a loop has no bound in `subject`, bullets.rs:1"
    );
    assert_eq!(proof.stack, Bound::Proven(0));
}

#[test]
fn a_frame_can_begin_in_one_trip_and_run_through_the_rest() {
    let code = assemble(|code| {
        let (header, skip) = (code.header(5), code.label());
        code.maybe(skip)
            .ecall(Call::Frame)
            .bind(skip)
            .idle(97)
            .maybe(header);
        code.idle(1000).ecall(Call::Exit);
    });
    let proof = prove(&code.rom());
    assert_eq!(proof.frame, Bound::Assumed(98 + 4 * 99 + 1002));
    assert_eq!(proof.startup, Bound::Assumed(5 * 99 + 1002));
}

#[test]
fn a_game_that_can_hang_is_not_proven() {
    let code = assemble(|code| {
        let (frame, hang) = (code.here(), code.label());
        code.ecall(Call::Frame).maybe(frame).bind(hang).jump(hang);
    });
    let proof = prove(&code.rom());
    assert_eq!(
        proof.frame.obstacle().unwrap().reason,
        Reason::UnboundedLoop
    );
    assert_eq!(proof.startup, Bound::Proven(2));
}

#[test]
fn jumps_that_cannot_be_followed_are_named() {
    let through = |rd| Instruction::Jalr {
        rd,
        rs1: Reg::A0,
        offset: 0,
    };
    assert_eq!(
        obstacle(|code| _ = code.idle(1).emit(through(Reg::RA))),
        (Reason::IndirectCall, 1)
    );
    assert_eq!(
        obstacle(|code| _ = code.emit(through(Reg::ZERO))),
        (Reason::IndirectJump, 0)
    );
    let unchecked_table = |code: &mut Assembler| {
        let case = code.label();
        code.table_jump(Reg::A0, &[case]).bind(case).ret();
    };
    assert_eq!(obstacle(unchecked_table), (Reason::IndirectJump, 4));
    let way_round_the_test = |code: &mut Assembler| {
        let [table, case] = [(); 2].map(|()| code.label());
        code.maybe(table)
            .li(Reg::T0, 1)
            .branch(Condition::Geu, Reg::A0, Reg::T0, case);
        code.bind(table)
            .table_jump(Reg::A0, &[case])
            .bind(case)
            .ret();
    };
    assert_eq!(obstacle(way_round_the_test), (Reason::IndirectJump, 7));
    let pointer_in_ram = |code: &mut Assembler| {
        _ = code
            .li(Reg::A0, memory::RAM.start)
            .lw(Reg::A0, Reg::A0, 0)
            .emit(through(Reg::ZERO))
    };
    assert_eq!(obstacle(pointer_in_ram), (Reason::IndirectJump, 2));
}

#[test]
fn a_return_must_use_the_callers_address_and_stack() {
    assert_eq!(
        obstacle(|code| _ = code.addi(Reg::RA, Reg::RA, 4).ret()),
        (Reason::IndirectJump, 1)
    );
    assert_eq!(
        obstacle(|code| _ = code.enter(16).sw(Reg::A0, Reg::SP, 0).leave(16).ret()),
        (Reason::IndirectJump, 5)
    );
    assert_eq!(
        obstacle(|code| _ = code.enter(16).leave(8).ret()),
        (Reason::UnknownStack, 4)
    );
    assert_eq!(
        obstacle(|code| _ = code.op(AluOp::Sub, Reg::SP, Reg::SP, Reg::A0).ret()),
        (Reason::UnknownStack, 1)
    );
    let growing = |code: &mut Assembler| {
        let header = code.header(4);
        code.addi(Reg::SP, Reg::SP, -4)
            .maybe(header)
            .ecall(Call::Exit);
    };
    assert_eq!(obstacle(growing), (Reason::UnknownStack, 0));
}

#[test]
fn other_obstacles_are_named() {
    assert_eq!(
        obstacle(|code| _ = code.emit(Instruction::Ecall)),
        (Reason::UnknownConsoleCall, 0)
    );
    assert_eq!(
        obstacle(|code| _ = code.ecall(Call::Copy).ret()),
        (Reason::UnboundedBlock, 1)
    );
    let recursive = |code: &mut Assembler| {
        let start = code.here();
        code.enter(16).call(start).leave(16).ret();
    };
    assert_eq!(obstacle(recursive), (Reason::Recursion, 2));
    let endless = |code: &mut Assembler| {
        let header = code.header(5);
        code.jump(header);
    };
    assert_eq!(obstacle(endless), (Reason::UnboundedLoop, 0));
    let two_ways_in = |code: &mut Assembler| {
        let middle = code.label();
        let top = code.maybe(middle).header(2);
        code.idle(1).bind(middle).header(2);
        code.maybe(top).ret();
    };
    assert_eq!(obstacle(two_ways_in).0, Reason::TangledLoop);
}

#[test]
fn a_budget_holds_to_the_cycle() {
    let exact = 2 + 2048 * 41 + 1;
    let proof = prove(&bullets(2048, exact).rom());
    assert_eq!(
        proof.to_string(),
        "                    bound       budget\n\
         each frame         83,981    1,000,000 cycles    9%\n\
         move_bullets       83,971       83,971 cycles  100%\n\
         the stack              32       32,768 bytes     1%\n\
         1 loop verified, 0 assumed; 0 block sizes verified, 0 assumed\n\
         proven: no frame can lag, and the stack cannot overflow"
    );
    let proof = prove(&bullets(2048, exact - 1).rom());
    assert!(!proof.is_proven());
    assert_eq!(
        proof.failures()[0].to_string(),
        "`move_bullets` can take 83,971 cycles, and its budget is 83,970\n  2,048 × 41 cycles, bullets.rs:17"
    );
}

#[test]
fn a_slow_frame_is_explained_by_call_and_loop() {
    let mut image = bullets(30_000, u32::MAX).image();
    assert_eq!(
        prove(&Rom::from_image(&image).unwrap()).failures()[0].to_string(),
        "a frame can take 1,230,013 cycles, and its budget is 1,000,000\n  \
         `step`: 1,230,009 cycles, bullets.rs:51\n    \
         `move_bullets`: 1,230,003 cycles, bullets.rs:47\n      \
         30,000 × 41 cycles, bullets.rs:17"
    );
    image.manifest.frame_proof = FrameProof::Waived;
    let proof = prove(&Rom::from_image(&image).unwrap());
    assert!(proof.failures().is_empty() && !proof.is_proven());
}

#[test]
fn a_loop_that_tests_at_its_top_shows_its_bodys_trips() {
    let code = assemble(|code| {
        let end = code.budget(1).label();
        let header = code.header(2049);
        code.maybe(end).idle(39).jump(header).bind(end).ret();
    });
    assert_eq!(
        prove(&code.rom()).routines[0].path[0].label(),
        "2,048 × 41 cycles"
    );
}

#[test]
fn a_deep_stack_is_explained() {
    let mut image = bullets(1, 100).image();
    image.manifest.stack_size = 16;
    assert_eq!(
        prove(&Rom::from_image(&image).unwrap()).failures()[0].to_string(),
        "the stack can grow to 32 bytes, and its size is 16\n  `main`: 0 bytes\n  `step`: 32 bytes"
    );
}

/// Routines that each call the one before twice, so that there are 2^levels paths.
fn doubling_calls(levels: usize) -> Bound {
    let mut code = Assembler::default();
    let mut callee = code.routine("leaf");
    code.ret();
    for level in 0..levels {
        let start = code.routine(&format!("level_{level}"));
        code.budget(1)
            .enter(16)
            .call(callee)
            .call(callee)
            .leave(16)
            .ret();
        callee = start;
    }
    prove(&code.rom()).startup
}

#[test]
fn exponentially_many_paths_are_counted_at_once() {
    assert_eq!(doubling_calls(50), Bound::Proven((8 << 50) - 7));
    assert_eq!(
        doubling_calls(70).obstacle().unwrap().reason,
        Reason::TooLong
    );
    assert_eq!(
        doubling_calls(limits::PROOF_DEPTH * 20)
            .obstacle()
            .unwrap()
            .reason,
        Reason::TooDeep
    );
}

#[test]
fn a_huge_routine_is_proven() {
    const PIECES: u64 = 30_000;
    let bound = bound(|code| {
        for _ in 0..PIECES {
            code.repeat(Reg::T0, 3, |code| {
                let skip = code.label();
                code.maybe(skip).idle(2).bind(skip);
            });
        }
        code.ret();
    });
    assert_eq!(bound, Bound::Proven(PIECES * (1 + 3 * 5) + 1));
}

#[test]
fn quadratic_work_runs_out_of_fuel() {
    // Every routine falls into the next, so each would be walked to the end of the ROM.
    let mut code = Assembler::default();
    for _ in 0..limits::PROOF_ROUTINES {
        code.routine("slide");
        code.idle(8);
    }
    let proof = prove(&code.ret().rom());
    assert_eq!(
        proof.routines[0].bound,
        Bound::Proven(8 * limits::PROOF_ROUTINES as u64 + 1)
    );
    assert_eq!(
        proof.routines[9000].bound.obstacle().unwrap().reason,
        Reason::TooComplex
    );
}
