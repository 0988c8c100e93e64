//! Runs the checker over a whole ROM.

use super::checker::Checker;
use super::claims::Ruling;
use super::cost::Cost;
use super::obstacle::Reason;
use super::path;
use super::summary::summarise;
use super::verdict::{Bound, FalseClaim, Limited, Proof, RoutineProof, Tally};
use crate::{Budget, Rom, limits};
use std::collections::BTreeMap;

/// Derives the most cycles that each routine and each frame can take, and the deepest stack.
///
/// It takes time in proportion to the code, and at most a second or two on any ROM.
pub fn prove(rom: &Rom) -> Proof {
    let manifest = rom.manifest();
    let mut checker = Checker::new(rom, summarise);
    let entry = checker.summary(rom.entry(), rom.entry());
    let frame = entry.map_or_else(Cost::Unbounded, |entry| entry.span.resumed());
    let startup = entry.map_or_else(Cost::Unbounded, |entry| entry.span.opening());

    // If the fuel runs out, let it be on routines that have no budget.
    let mut budgets = BTreeMap::new();
    for budget in &manifest.budgets {
        let least = budgets.entry(budget.routine).or_insert(budget);
        *least = std::cmp::min_by_key(*least, budget, |it| it.cycles);
    }
    let frame_path = path::steps(&mut checker, frame);
    let mut routines = BTreeMap::new();
    let named = rom
        .functions()
        .map(|function| function.address)
        .take(limits::PROOF_ROUTINES);
    for address in budgets.keys().copied().chain([rom.entry()]).chain(named) {
        routines
            .entry(address)
            .or_insert_with(|| routine(&mut checker, address, budgets.get(&address).copied()));
    }

    let claimants = Vec::from_iter(budgets.keys().copied().chain([rom.entry()]));
    let (mut loops, mut blocks) = (Tally::default(), Tally::default());
    let mut false_claims = BTreeMap::new();
    for (key @ (limited, address), ruling) in checker.rulings_under(&claimants) {
        let tally = match limited {
            Limited::Loop => &mut loops,
            Limited::Block => &mut blocks,
        };
        match ruling {
            Ruling::Verified(_) => _ = tally.verified.insert(address),
            Ruling::Assumed(_) => _ = tally.assumed.insert(address),
            Ruling::Refuted { claimed, found } => {
                false_claims.insert(key, false_claim(&mut checker, key, claimed, found));
            }
            Ruling::Unbounded => {}
        }
    }
    // One that is verified for some arguments only is assumed.
    for tally in [&mut loops, &mut blocks] {
        tally.verified = &tally.verified - &tally.assumed;
    }

    Proof {
        sprites: manifest.sprite_bound.clone(),
        loops,
        blocks,
        false_claims: false_claims.into_values().collect(),
        frame_proof: manifest.frame_proof,
        frame: checker.bound(frame, rom.entry()),
        frame_path,
        startup: checker.bound(startup, rom.entry()),
        stack: match entry {
            Ok(entry) => Bound::Proven(entry.stack),
            Err(stuck) => checker.not_proven(stuck),
        },
        stack_size: manifest.stack_size,
        deepest_calls: checker.deepest_calls(),
        routines: routines.into_values().collect(),
        claimed_loops: checker.claimed_loops.into_values().collect(),
    }
}

fn false_claim(
    checker: &mut Checker<'_>,
    (limited, address): (Limited, u32),
    claimed: u32,
    found: Option<u32>,
) -> FalseClaim {
    let (place, reason) = match limited {
        Limited::Loop => (checker.loop_place(address), Reason::UnboundedLoop),
        Limited::Block => (checker.rom.place_at(address), Reason::UnboundedBlock),
    };
    FalseClaim {
        limited,
        address,
        place,
        claimed,
        found: match found {
            Some(most) => Bound::Proven(most.into()),
            None => checker.not_proven(reason.at(address)),
        },
    }
}

fn routine(checker: &mut Checker<'_>, address: u32, budget: Option<&Budget>) -> RoutineProof {
    let span = checker
        .summary(address, address)
        .map(|summary| summary.span);
    let cost = span.map_or_else(Cost::Unbounded, |span| span.opening().or(span.resumed()));
    RoutineProof {
        name: checker.routine_name(address),
        address,
        place: (budget.and_then(|it| it.place.clone())).or_else(|| checker.rom.place_at(address)),
        bound: checker.bound(cost, address),
        budget: budget.map(|it| it.cycles),
        ends_frames: span.is_ok_and(|span| span.resumed() != Cost::Never),
        path: budget.map_or_else(Vec::new, |_| path::steps(checker, cost)),
    }
}
