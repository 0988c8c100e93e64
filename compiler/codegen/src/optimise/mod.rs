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
mod endless;
mod fold;
mod forward;
mod guards;
mod hoist;
mod inline;
mod phases;
mod promote;
mod share;
mod sink;
mod split;
mod stores;
mod stride;
mod switch;
mod thread;
mod unroll;

use crate::analysis::{Definitions, Effects, Graph, GraphCache, Memory, callees_first};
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
    "phases",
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
const MOST_ROUNDS: usize = 5;

/// What a pass may know of the rest of the program.
struct Context<'a> {
    objects: &'a [Object],
    effects: &'a [Effects],
    weights: &'a [Weight],
    skipped: Option<&'a str>,
    graphs: &'a GraphCache,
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

    /// The cheap passes, for as long as they make work for one another. Says if any edge moved.
    fn simplify(&self, function: &mut Function) -> bool {
        let mut threaded = false;
        for _ in 0..MOST_ROUNDS {
            // A folded address may let another slot be split.
            let folded = self.apply(function, passes![split, promote, fold]);
            let again = self.apply(function, passes![clean]);
            self.apply(function, passes![share]);
            if self.apply(function, passes![dead]) {
                self.apply(function, passes![clean]);
            }
            if self.apply(function, passes![thread]) {
                threaded = true;
            } else if !(again || folded && self.apply(function, passes![split, promote])) {
                break;
            }
        }
        edit::renumber_values(function);
        threaded
    }

    /// The dearer passes, which need simple code to work on, and leave it simple.
    fn analyse(&self, function: &mut Function) {
        for _ in 0..MOST_ROUNDS {
            let forwarded = self.apply(function, passes![forward]);
            if forwarded {
                self.apply(function, passes![fold, share]);
            }
            let decided = self.apply(function, passes![checks]);
            let unrolled = self.apply(function, passes![unroll]);
            let threaded = (forwarded || decided || unrolled) && self.simplify(function);
            if !unrolled && !threaded {
                break;
            }
        }
    }

    /// Everything that leaves a function fit to be inlined and optimised again.
    fn improve(&self, function: &mut Function) {
        self.simplify(function);
        self.analyse(function);
        // A hoisted address can make the load from it safe to hoist too.
        for _ in 0..3 {
            let hoisted = self.apply(function, passes![hoist]);
            if self.apply(function, passes![guards, counters]) {
                self.simplify(function);
                self.analyse(function);
            } else if !hoisted {
                break;
            }
        }
        if self.apply(function, passes![phases]) {
            self.simplify(function);
            self.analyse(function);
        }
        self.apply(function, passes![share, dead, clean]);
    }

    fn finish(&self, function: &mut Function) {
        if self.apply(function, passes![copies]) {
            self.apply(function, passes![fold, share, forward, fold, hoist]);
        }
        // What has sunk below a test gains from it.
        self.apply(function, passes![sink]);
        if self.apply(function, passes![checks]) {
            self.simplify(function);
        }
        self.apply(function, STEP);
        self.apply(function, FINISH);
        endless::run(function, self);
    }
}

pub(crate) fn run(module: &mut Module, skipped: Option<&str>) {
    let (order, graphs) = (callees_first(module), &GraphCache::default());
    let frequencies = inline::frequencies(module, &order);
    let mut effects = vec![Effects::default(); module.functions.len()];
    let mut weights = vec![Weight::default(); module.functions.len()];
    for id in order.iter().map(|id| id.index()) {
        let context = Context {
            objects: &module.objects,
            effects: &effects,
            weights: &weights,
            skipped,
            graphs,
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
        edit::prune(&mut function, context.graphs);
        let graph = edit::add_preheaders(&mut function, context.graphs);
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
        graphs,
    };
    for id in callees_first(module) {
        let function = &mut module.functions[id.index()];
        context.finish(function);
        edit::prune(function, context.graphs);
    }
}
