//! Rules on each loop and block of a routine: verified, assumed, refuted or unbounded.

use super::checker::Checker;
use super::claims::{Claim, Derived, Ruling};
use super::counting;
use super::flow::{Block, Effect};
use super::loops::Loops;
use super::obstacle::Stuck;
use super::values::{self, Solver};
use super::verdict::Limited;
use crate::registers::Registers;
use std::collections::BTreeMap;

/// The rulings on one routine.
#[derive(Default)]
pub(super) struct Rulings {
    /// By a loop's header, or a block's `ecall`.
    pub all: BTreeMap<(Limited, u32), Ruling>,
    /// Whether knowing the routine's arguments might better any of them.
    pub wants_arguments: bool,
}

impl Rulings {
    pub fn most(&self, limited: Limited, address: u32) -> Option<u32> {
        self.all.get(&(limited, address))?.most()
    }

    fn add(&mut self, key: (Limited, u32), derived: Option<Derived>, claim: Option<Claim>) {
        let is_final =
            derived.is_some_and(|it| it.is_exact) || claim.is_some_and(|it| it.is_enforced);
        self.wants_arguments |= !is_final;
        self.all.insert(key, Ruling::of(derived, claim));
    }
}

pub(super) fn rule(
    checker: &mut Checker<'_>,
    blocks: &[Block],
    loops: &Loops,
    at_entry: &Registers,
) -> Result<Rulings, Stuck> {
    let mut rulings = Rulings::default();
    let mut open_sizes = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let (key, claim) = (
            (Limited::Block, block.last),
            checker.claims.of_block(block.last),
        );
        match block.effect {
            Effect::Transfer(Some(most)) => {
                let is_exact = true;
                rulings.add(key, Some(Derived { most, is_exact }), claim);
            }
            Effect::Transfer(None) => open_sizes.push((index, key, claim)),
            _ => {}
        }
    }
    if loops.bodies.is_empty() && open_sizes.is_empty() {
        return Ok(rulings);
    }

    let private_below = private_below(checker, blocks);
    let (rom, fuel) = (checker.rom, &mut checker.deriving_fuel);
    let trace = values::trace(rom, blocks, loops, at_entry, private_below, fuel).ok();
    let mut solver = trace.as_ref().map(|trace| Solver::new(trace, fuel));
    for (index, key, claim) in open_sizes {
        rulings.add(key, solver.as_mut().map(|it| it.size(index)), claim);
    }
    // Outer loops first, as their counts bound the inner ones.
    let solve = |body: &Vec<usize>| solver.as_mut()?.trips(body[0]);
    let solved = Vec::from_iter(loops.bodies.iter().rev().map(solve));
    for (body, solved) in loops.bodies.iter().rev().zip(solved) {
        let header = blocks[body[0]].start;
        let members = || body.iter().map(|&index| &blocks[index]);
        (checker.fuel).spend(members().map(|block| block.cycles).sum(), header)?;
        let successors = members().flat_map(|block| &block.successors);
        let exits = successors.filter(|&&to| body.binary_search(&(to as usize)).is_err());
        let exits = exits.count();
        let claim = checker.claims.of_loop(blocks, body);
        if let Some(claim) = claim {
            checker.claimed_loops.entry(header).or_default().trips = claim.most;
        }
        // A bound cannot be true of a loop that nothing can end.
        let may_stop =
            |block: &Block| matches!(block.effect, Effect::Call { .. } | Effect::EndFrame);
        if exits == 0 && (claim.is_none() || !members().any(may_stop)) {
            continue;
        }
        let solved = solved.map(|found| Derived {
            is_exact: found.is_exact && exits == 1,
            ..found
        });
        let is_settled = matches!(Ruling::of(solved, claim), Ruling::Verified(_));
        let fuel = &mut checker.counting_fuel;
        let counted =
            (!is_settled).then(|| counting::trips(rom, blocks, loops, body, at_entry, fuel));
        let counted = counted.flatten().map(|most| Derived {
            most,
            is_exact: false,
        });
        let derived = solved.into_iter().chain(counted).min_by_key(|it| it.most);
        rulings.add((Limited::Loop, header), derived, claim);
    }
    Ok(rulings)
}

/// The offset from the caller's `sp` below which no pointer leads to the routine's stack words.
///
/// Once a routine makes a pointer to its frame, the code does not show how far that reaches. The
/// compiler that enforces its bounds keeps its spills below all that it points to; others may not.
fn private_below(checker: &Checker<'_>, blocks: &[Block]) -> i32 {
    let has_enforced_claim = |block: &Block| {
        let claims = &checker.claims;
        let own = [claims.of_header(block.start), claims.of_block(block.last)];
        own.into_iter().flatten().any(|claim| claim.is_enforced)
    };
    match blocks.iter().filter_map(|it| it.lowest_pointer).min() {
        None => 0,
        Some(lowest) if blocks.iter().any(has_enforced_claim) => lowest.min(0) & !3,
        Some(_) => i32::MIN,
    }
}
