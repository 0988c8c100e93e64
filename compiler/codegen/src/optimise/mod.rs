//! The optimiser: which passes run, and in what order.
//!
//! Each pass takes valid IR and leaves valid IR, so any one can be left out. None makes a loop run
//! more often, gives it a second way in, or joins two headers, so every loop bound stays true.

mod addresses;
mod algebra;
mod between;
mod checks;
mod clean;
mod copies;
mod cost;
mod counters;
mod dead;
mod divide;
mod fold;
mod forward;
mod guards;
mod hoist;
mod inline;
mod promote;
mod share;
mod sink;
mod split;
mod stores;
mod stride;
mod switch;
mod thread;
mod unroll;

use crate::analysis::{Definitions, Effects, Graph, Memory, callees_first};
use crate::edit;
use crate::ir::{Function, Module, Object};
use inline::Weight;

/// The passes that [`Options::skip_pass`](crate::Options::skip_pass) can name.
pub const PASSES: &[&str] = &[
    "inline",
    "split",
    "promote",
    "fold",
    "clean",
    "share",
    "dead",
    "thread",
    "forward",
    "checks",
    "unroll",
    "hoist",
    "guards",
    "counters",
    "copies",
    "stores",
    "stride",
    "divide",
    "between",
    "switch",
    "addresses",
    "sink",
    "literals",
];

/// A name, and a function that says whether it may have made work for another pass.
type Pass = (&'static str, fn(&mut Function, &Context) -> bool);

macro_rules! passes {
    ($($name:ident $(:: $variant:ident)?),* $(,)?) => {
        &[$((stringify!($name), passes!(@run $name $($variant)?))),*]
    };
    (@run $name:ident) => { $name::run };
    (@run $name:ident $variant:ident) => { $name::$variant };
}

/// Cheap passes that feed one another.
const SIMPLIFY: &[Pass] = passes![split, promote, fold, clean, share, dead, thread];
/// Dearer ones, which need simple code to work on.
const ANALYSE: &[Pass] = passes![checks, forward, unroll];
const LOOPS: &[Pass] = passes![hoist, guards, counters];
/// These hide what an address points into, so they wait until all inlining is done.
const STEP: &[Pass] = passes![
    stores,
    divide,
    copies::run_on_devices,
    fold,
    share,
    hoist::run_on_arithmetic,
    dead,
    stride
];
const FINISH: &[Pass] = passes![
    switch,
    fold,
    dead,
    clean,
    between,
    fold,
    addresses,
    share,
    hoist::run_on_arithmetic,
    dead,
    clean,
    sink,
];
/// Nearly all code has settled by then, and what has not is still correct.
const MOST_ROUNDS: usize = 6;

/// What a pass may know of the rest of the program.
struct Context<'a> {
    objects: &'a [Object],
    effects: &'a [Effects],
    weights: &'a [Weight],
    skipped: Option<&'a str>,
}

impl<'a> Context<'a> {
    fn memory(&self, function: &Function, graph: &Graph, definitions: &Definitions) -> Memory<'a> {
        Memory::new(function, graph, definitions, self.objects, self.effects)
    }

    fn apply(&self, function: &mut Function, passes: &[Pass]) -> bool {
        let chosen = passes
            .iter()
            .filter(|(name, _)| Some(*name) != self.skipped);
        chosen.fold(false, |changed, (_, pass)| pass(function, self) | changed)
    }

    fn simplify(&self, function: &mut Function) {
        (0..MOST_ROUNDS).all(|_| self.apply(function, SIMPLIFY));
        edit::renumber_values(function);
    }

    fn settle(&self, function: &mut Function) {
        for _ in 0..MOST_ROUNDS {
            self.simplify(function);
            if !self.apply(function, ANALYSE) {
                return;
            }
        }
        self.simplify(function);
    }

    /// Everything that leaves a function fit to be inlined and optimised again.
    fn improve(&self, function: &mut Function) {
        self.settle(function);
        // A hoisted address can make the load from it safe to hoist too.
        for _ in 0..3 {
            if !self.apply(function, LOOPS) {
                break;
            }
            self.settle(function);
        }
        self.apply(function, passes![dead, clean]);
    }

    fn finish(&self, function: &mut Function) {
        if self.apply(function, passes![copies]) {
            self.improve(function);
        }
        self.apply(function, STEP);
        self.apply(function, FINISH);
    }
}

pub(crate) fn run(module: &mut Module, skipped: Option<&str>) {
    let order = callees_first(module);
    let frequencies = inline::frequencies(module, &order);
    let mut effects = vec![Effects::default(); module.functions.len()];
    let mut weights = vec![Weight::default(); module.functions.len()];
    for id in order.iter().map(|id| id.index()) {
        let context = Context {
            objects: &module.objects,
            effects: &effects,
            weights: &weights,
            skipped,
        };
        let blocks = std::mem::take(&mut module.functions[id].blocks);
        let mut function = Function {
            blocks,
            ..module.functions[id].clone()
        };
        if skipped != Some("inline") {
            inline::run(&mut function, &module.functions, &weights, frequencies[id]);
        }
        context.improve(&mut function);
        edit::prune(&mut function);
        let (graph, _) = edit::loops_with_preheaders(&mut function);
        let summary = context
            .memory(&function, &graph, &Definitions::of(&function))
            .effects(&function);
        (effects[id], weights[id]) = (summary, Weight::of(&function, &weights));
        module.functions[id] = function;
    }
    let context = Context {
        objects: &module.objects,
        effects: &effects,
        weights: &weights,
        skipped,
    };
    for id in callees_first(module) {
        let function = &mut module.functions[id.index()];
        context.finish(function);
        edit::prune(function);
    }
}
