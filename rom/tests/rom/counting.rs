//! Loops that count between constants, with no bound in the ROM.

use crate::proofs::bound;
use vblank_rom::isa::{Condition, Reg};
use vblank_rom::{Bound, Reason};
use vblank_test_support::assembler::Assembler;

/// Counts `s0` down from 10 round a body, and returns.
fn countdown(code: &mut Assembler, body: impl FnOnce(&mut Assembler)) {
    let header = code.enter(16).li(Reg::S0, 10).here();
    body(code);
    code.addi(Reg::S0, Reg::S0, -1)
        .branch(Condition::Ne, Reg::S0, Reg::ZERO, header);
    code.leave(16).ret();
}

fn assert_uncounted(write: impl FnOnce(&mut Assembler)) {
    assert_eq!(
        bound(write).obstacle().map(|obstacle| obstacle.reason),
        Some(Reason::UnboundedLoop)
    );
}

#[test]
fn a_counter_survives_only_callees_that_leave_it_alone() {
    let calling = |changed: Reg| {
        move |code: &mut Assembler| {
            let [outer, inner] = [(); 2].map(|()| code.label());
            countdown(code, |code| _ = code.call(outer));
            code.bind(outer).enter(16).call(inner).leave(16).ret();
            code.bind(inner).addi(changed, changed, 1).ret();
        }
    };
    assert_eq!(
        bound(calling(Reg::S1)),
        Bound::Proven(3 + 10 * (3 + 6 + 2) + 3)
    );
    assert_uncounted(calling(Reg::S0));
}

#[test]
fn a_counter_that_one_path_or_an_inner_loop_changes_is_not_trusted() {
    assert_uncounted(|code| {
        countdown(code, |code| {
            let skip = code.label();
            code.maybe(skip).addi(Reg::S0, Reg::S0, 1).bind(skip);
        });
    });
    assert_uncounted(|code| {
        countdown(code, |code| {
            let (inner, end) = (code.idle(1).header(2), code.label());
            code.maybe(end)
                .addi(Reg::S0, Reg::S0, 1)
                .jump(inner)
                .bind(end);
        });
    });
}

#[test]
fn a_counter_that_steps_over_its_limit_is_not_counted() {
    assert_uncounted(|code| countdown(code, |code| _ = code.addi(Reg::S0, Reg::S0, -3)));
}

#[test]
fn a_test_that_can_be_skipped_bounds_nothing() {
    assert_uncounted(|code| {
        countdown(code, |code| {
            let header = code.here();
            code.maybe(header);
        });
    });
}

#[test]
fn every_way_in_counts() {
    assert_uncounted(|code| {
        let header = code.label();
        code.li(Reg::S0, 3)
            .maybe(header)
            .addi(Reg::S0, Reg::A0, 0)
            .bind(header);
        code.addi(Reg::S0, Reg::S0, -1)
            .branch(Condition::Ne, Reg::S0, Reg::ZERO, header)
            .ret();
    });
}
