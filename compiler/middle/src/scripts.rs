//! Works out what a script keeps from one frame to the next, and where.
//!
//! A script becomes one step routine, with the scripts that it awaits inlined. Each wait is a
//! return, and each resume a case of one switch, so the proof sees exactly the code between two
//! frames. The locals that outlast a wait live in a fixed *area* of RAM. A script that is stored
//! elsewhere is copied there and back round each step, so references to its own locals stay good.

use crate::diagnostic::{Diagnostic, Outcome};
use crate::ir::{BlockId, Body, ExitKind, Local, Site};
use crate::layout::{SCRIPT_HEADER_BYTES, aligned};
use crate::liveness::{Liveness, Point};
use crate::loans::{Lenders, Loans};
use crate::program::Program;
use crate::simplify;
use crate::types::{Ty, Types};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// A local of the state, and the stretch of the body in which it needs its room.
pub struct Lasting {
    local: Local,
    first: Point,
    last: Point,
}

/// Where a script's state lies.
pub struct State {
    pub offsets: FxHashMap<Local, u32>,
    pub size: u32,
}

/// Finds the locals of a script's state: its inputs first, and the others as they begin.
///
/// What a script is lent may move between frames, so a reference into that cannot be kept. It is
/// replaced by the place that it names, which is then found anew from the parameter.
pub fn lasting(body: &mut Body, lenders: &mut Lenders, program: &Program) -> Outcome<Vec<Lasting>> {
    let (lent, inputs) = body.lent_and_kept(&program.types);
    loop {
        let (loans, liveness) = (Loans::of(body, lenders, &program.types), Liveness::of(body));
        let waits = body
            .blocks
            .iter()
            .filter(|block| block.exit.kind == ExitKind::Wait);
        let resumes: FxHashMap<BlockId, Site> = waits
            .map(|block| (block.exit.targets[0], block.exit.site))
            .collect();
        let holders = loans.holders();
        let with_holders = |local: Local| {
            [local]
                .into_iter()
                .chain(holders.get(&local).into_iter().flatten().copied())
        };
        let first_wait = |local: Local| {
            let blocks = with_holders(local).flat_map(|each| liveness.live_in(each));
            blocks
                .filter(|block| resumes.contains_key(block))
                .min()
                .map(|block| resumes[block])
        };
        let mut kept = loans.borrowers_of(&lent);
        kept.retain(|&local| first_wait(local).is_some());
        let Some(&culprit) = kept.first() else {
            let others = (body.parameters as u32..body.locals.len() as u32).map(Local);
            let mut found = Vec::new();
            for local in inputs
                .iter()
                .copied()
                .chain(others.filter(|&local| first_wait(local).is_some()))
            {
                let entry = Point::start_of(BlockId(0));
                let extents = with_holders(local).filter_map(|each| liveness.extent(each));
                let extents = extents.chain(inputs.contains(&local).then_some((entry, entry)));
                let extent = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
                found.extend(extent.map(|(first, last)| Lasting { local, first, last }));
            }
            found.sort_by_key(|lasting| lasting.first);
            return Ok(found);
        };
        let refusal = refusal(body, culprit, first_wait(culprit));
        if !relend(body, &kept, &program.types) {
            return Err(refusal);
        }
    }
}

/// Says whether it did away with any reference.
fn relend(body: &mut Body, references: &BTreeSet<Local>, types: &Types) -> bool {
    let before = body.locals.len();
    simplify::run(body, types, references);
    body.locals.len() < before
}

fn refusal(body: &Body, reference: Local, wait: Option<Site>) -> Box<Diagnostic> {
    let made = body
        .statements()
        .find(|each| each.made() == Some(reference))
        .map_or(body.site, |each| each.site);
    let mut diagnostic = Diagnostic::new("a script keeps this borrow from frame to frame, but what it refers to may move or change")
        .at(made.at, "")
        .help("lend an awaited script a field or an array element of a `&mut` parameter, as in `&mut me.pos`, or a local");
    diagnostic.labels.extend(wait.map(|wait| {
        (
            wait.call.unwrap_or(wait.at),
            "it is kept while this waits".to_owned(),
        )
    }));
    Box::new(diagnostic)
}

/// Where each of a script's inputs lies in its state.
pub fn input_offsets(inputs: impl Iterator<Item = Ty>, types: &Types) -> Vec<u32> {
    let mut end = SCRIPT_HEADER_BYTES;
    let place = |input| {
        let layout = types.layout(input);
        let offset = aligned(end, layout.align);
        end = offset.saturating_add(layout.size);
        offset
    };
    inputs.map(place).collect()
}

/// Gives each lasting local the first room that is free for as long as it needs it.
pub fn allot(body: &Body, lasting: &[Lasting], types: &Types) -> State {
    let (usage, (_, inputs)) = (body.usage(), body.lent_and_kept(types));
    let given = input_offsets(
        inputs.iter().map(|input| body.locals[input.index()].ty),
        types,
    );
    let mut state = State {
        offsets: inputs.into_iter().zip(given).collect(),
        size: SCRIPT_HEADER_BYTES,
    };
    // The bytes that are in use, in order, each until a point.
    let mut taken: Vec<(u32, u32, Point)> = Vec::new();
    for &Lasting { local, first, last } in lasting
        .iter()
        .filter(|each| usage[each.local.index()].makers > 0)
    {
        taken.retain(|&(.., until)| until >= first);
        let layout = types.layout(body.locals[local.index()].ty);
        let offset = *state.offsets.entry(local).or_insert_with(|| {
            taken
                .iter()
                .fold(SCRIPT_HEADER_BYTES, |offset, &(start, end, _)| {
                    if offset.saturating_add(layout.size) <= start {
                        offset
                    } else {
                        offset.max(aligned(end, layout.align))
                    }
                })
        });
        let end = offset.saturating_add(layout.size);
        taken.insert(
            taken.partition_point(|&(start, ..)| start < offset),
            (offset, end, last),
        );
        state.size = state.size.max(aligned(end, 4));
    }
    state
}
