//! What tools see.

use vblank_rom::isa::{AluOp, Instruction, Reg};
use vblank_rom::memory::ROM;
use vblank_rom::{Budget, Call, LoopBound, RomImage, Symbol, SymbolKind, prove};
use vblank_test_support::small_programs::{IDLE, boot, program};
use vblank_vm::{Breach, Executed, LoopTrips, Outcome, Profile};

const LEAF: u32 = ROM.start;
const TAIL: u32 = LEAF + 8;
const MAIN: u32 = TAIL + 8;
const OUTER: u32 = MAIN + 4;
const INNER: u32 = OUTER + 4;

/// Each frame, `main` calls `tail` 3 × 5 times, and `tail` jumps to `leaf`, which divides.
fn nested_loops() -> RomImage {
    let code = program()
        .op(AluOp::Div, Reg::A0, Reg::A0, Reg::A0)
        .then(Instruction::RET);
    let code = code
        .then(Instruction::Fence)
        .jump(Reg::ZERO, LEAF)
        .forever(|code| {
            code.repeat(Reg::S0, 3, |code| {
                code.repeat(Reg::S1, 5, |code| code.jump(Reg::RA, TAIL))
            })
            .call(Call::Frame)
        });
    let mut image = RomImage {
        entry: MAIN,
        ..code.image()
    };
    for (name, address, size) in [("leaf", LEAF, 8), ("tail", TAIL, 8), ("main", MAIN, 40)] {
        let kind = SymbolKind::Function;
        image.symbols.push(Symbol {
            name: name.into(),
            address,
            size,
            kind,
        });
    }
    let bound = |header| LoopBound {
        header,
        trips: 99,
        place: None,
        is_enforced: false,
    };
    image.manifest.loop_bounds = vec![bound(OUTER), bound(INNER)];
    image
}

#[test]
fn a_profile_counts_calls_and_loop_trips_count_entries_apart() {
    let mut console = boot(&nested_loops());
    let mut both = (Profile::new(console.rom()), LoopTrips::new(console.rom()));
    for _ in 0..3 {
        both.0.clear();
        console.run_frame_observed(IDLE, &mut both).unwrap();
    }
    let routines = both.0.routines().into_iter();
    let rows: Vec<_> = routines
        .map(|r| {
            (
                r.address,
                r.calls,
                r.own_cycles,
                r.total_cycles,
                r.dearest_call,
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            (LEAF, 15, 135, 135, 9),
            (MAIN, 0, 58, 223, 0),
            (TAIL, 15, 30, 165, 11)
        ]
    );
    assert_eq!(console.frame_stats().cycles, 223);
    assert_eq!(both.1.iter().collect::<Vec<_>>(), [(OUTER, 3), (INNER, 5)]);
}

#[test]
fn a_debugger_can_step_break_and_change_registers() {
    let mut console = boot(&nested_loops());
    assert_eq!(console.step(IDLE), Ok(None));
    assert_eq!((console.pc(), console.registers()[8]), (OUTER, 3));
    console.set_register(Reg::S0, 2);
    let mut stops = 0;
    while console.run_to_breakpoint(IDLE, |pc| pc == LEAF) != Ok(Some(Outcome::Frame)) {
        assert_eq!(console.pc(), LEAF);
        stops += 1;
    }
    assert_eq!(stops, 10);
}

#[test]
fn a_routine_called_through_t0_is_charged_only_for_itself() {
    let mut image = nested_loops();
    let back = Instruction::Jalr {
        rd: Reg::ZERO,
        rs1: Reg::T0,
        offset: 0,
    };
    let leaf = program().then(Instruction::Fence).then(back);
    let code = leaf
        .jump(Reg::T0, LEAF)
        .then(Instruction::RET)
        .jump(Reg::RA, TAIL)
        .call(Call::Frame);
    image.segments[0].bytes[..28].copy_from_slice(&code.image().segments[0].bytes);
    let mut console = boot(&image);
    let mut profile = Profile::new(console.rom());
    console.run_frame_observed(IDLE, &mut profile).unwrap();
    let routines = profile.routines().into_iter();
    let totals: Vec<_> = routines.map(|r| (r.address, r.total_cycles)).collect();
    assert_eq!(totals, [(MAIN, 7), (LEAF, 2), (TAIL, 4)]);
}

/// The breach in three frames of the nested loops, with these bounds and this budget for `tail`.
fn breach(trips: [u32; 2], budget: u32, is_stepped: bool) -> Option<Breach> {
    let mut image = nested_loops();
    let manifest = &mut image.manifest;
    for (bound, trips) in manifest.loop_bounds.iter_mut().zip(trips) {
        bound.trips = trips;
    }
    manifest.budgets.push(Budget {
        routine: TAIL,
        cycles: budget,
        place: None,
    });
    let mut console = boot(&image);
    console.hold_to(&prove(console.rom()));
    for _ in 0..3 {
        match is_stepped {
            true => console.run_frame_observed(IDLE, &mut |_: &Executed| {}),
            false => console.run_frame(IDLE),
        }
        .unwrap();
    }
    assert_eq!(console.frame_stats().cycles, 223);
    console.take_breach()
}

#[test]
fn a_console_held_to_its_proof_notices_one_trip_or_one_cycle_too_many() {
    let over = |header, trips| {
        let most = trips - 1;
        Some(Breach::Loop {
            header,
            trips,
            most,
        })
    };
    for is_stepped in [false, true] {
        assert_eq!(breach([3, 5], 11, is_stepped), None);
        assert_eq!(breach([2, 5], 11, is_stepped), over(OUTER, 3));
        assert_eq!(breach([3, 4], 11, is_stepped), over(INNER, 5));
        let slow = Breach::Routine {
            address: TAIL,
            cycles: 11,
            most: 10,
        };
        assert_eq!(breach([3, 5], 10, is_stepped), Some(slow));
    }
}
