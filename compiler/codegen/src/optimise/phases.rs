//! Cuts a loop in two where a test in it comes out one way for a stretch of trips, and then the
//! other. Neither part makes the test again, so neither is charged for what it cannot do.

use super::{Context, cost};
use crate::analysis::{Arguments, Definitions, Graph, Induction, Loop, Loops};
use crate::edit;
use crate::ir::{Binary, Block, BlockId, Exit, Function, Value};

/// The most instructions that may be left in the code twice.
const LARGEST: usize = 40;
/// What runs once must cost this many times the rest of a trip, since the rest is charged twice.
const MUCH_DEARER: u64 = 8;

/// One of the two edges of a block's branch.
#[derive(Clone, Copy)]
struct Side {
    block: BlockId,
    is_then: bool,
}

enum Cut {
    /// The test is whether this is the first trip, as `reduce` and `min` make.
    FirstTrip,
    /// The counter equals something that does not change, so this side is taken once at most.
    Once(Side),
    /// Every trip takes this side or none does, and an index check there ends the loop early.
    Always(Side),
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    if function.blocks.iter().all(|block| block.bound.is_none()) {
        return false;
    }
    let (graph, loops) = edit::loops_with_preheaders(function, context.graphs);
    let (definitions, arguments) = (Definitions::of(function), Arguments::of(function, &graph));
    let induction = Induction {
        function,
        graph: &graph,
        definitions: &definitions,
        arguments: &arguments,
    };
    let (mut regions, mut cuts) = (vec![None; function.blocks.len()], Vec::new());
    for (index, this) in loops.all.iter().enumerate() {
        let finder = function[this.header].bound.map(|bound| Finder {
            induction: &induction,
            context,
            loops: &loops,
            index,
            trips: bound.trips,
        });
        let is_free = this.blocks.iter().all(|id| regions[id.index()].is_none());
        if let Some(cut) = finder
            .filter(|it| is_free && it.trips > 1)
            .and_then(Finder::find)
        {
            // The trip that runs once is entered part-way, so each block must stand alone.
            for &id in &this.blocks {
                let whole = if let Cut::Once(_) = cut {
                    id
                } else {
                    this.header
                };
                regions[id.index()] = Some(whole.index());
            }
            cuts.push((this, cut));
        }
    }
    if cuts.is_empty() {
        return false;
    }
    edit::seal(function, &regions);
    for (this, cut) in cuts {
        make(function, &graph, this, cut);
    }
    true
}

#[derive(Clone, Copy)]
struct Finder<'a> {
    induction: &'a Induction<'a>,
    context: &'a Context<'a>,
    loops: &'a Loops,
    index: usize,
    trips: u32,
}

impl<'a> Finder<'a> {
    fn this(self) -> &'a Loop {
        &self.loops.all[self.index]
    }

    /// The blocks of the loop that are in no inner one and end in a branch, with its condition.
    fn branches(self) -> impl Iterator<Item = (BlockId, Value)> {
        let own = move |id: &&BlockId| self.loops.innermost(**id) == Some(self.index);
        (self.this().blocks.iter().filter(own)).filter_map(move |&id| {
            match self.induction.function[id].exit {
                Exit::Branch { condition, .. } => Some((id, condition)),
                _ => None,
            }
        })
    }

    fn find(self) -> Option<Cut> {
        self.branches().find_map(|(block, condition)| {
            let mut sides = [true, false]
                .into_iter()
                .map(|is_then| Side { block, is_then });
            let home = self.induction.definitions.block(condition);
            if !self.loops.contains(self.index, home) {
                return sides.find(|&side| self.ends_early(side)).map(Cut::Always);
            }
            if self.tells_first_trip(condition) && self.size(|_| true) <= LARGEST {
                return Some(Cut::FirstTrip);
            }
            let is_then = self.holds_once(condition)?;
            let side = Side { block, is_then };
            self.is_much_dearer(side).then_some(Cut::Once(side))
        })
    }

    fn is_invariant(self, value: Value) -> bool {
        let definitions = self.induction.definitions;
        definitions.is_literal(value) || !self.loops.contains(self.index, definitions.block(value))
    }

    /// The arguments of one of the header's parameters.
    fn carried(self, value: Value) -> &'a [Value] {
        match self.induction.definitions.block(value) == self.this().header {
            true => self.induction.arguments.to(value),
            false => &[],
        }
    }

    /// Whether a value is another on each trip.
    fn is_counter(self, value: Value) -> bool {
        let (counter, _) = self.induction.definitions.split(value);
        let step = (!self.carried(counter).is_empty()).then(|| self.induction.step(counter));
        step.flatten().is_some_and(|step| {
            let travel = self.induction.travel(counter, step);
            (step.low > 0 || step.high < 0) && travel.is_some_and(|it| it.fits_word())
        })
    }

    fn tells_first_trip(self, condition: Value) -> bool {
        let definitions = self.induction.definitions;
        let flag = definitions
            .with_constant(condition)
            .map_or(condition, |it| it.1);
        let mut numbers = self
            .carried(flag)
            .iter()
            .map(|&it| definitions.constant(it));
        let (Some(Some(first)), Some(Some(later))) = (numbers.next(), numbers.next()) else {
            return false;
        };
        first != later && numbers.all(|it| it == Some(later))
    }

    /// The answer that a condition gives on one trip at most.
    fn holds_once(self, condition: Value) -> Option<bool> {
        let Some((operator @ (Binary::Eq | Binary::Ne), a, b)) =
            self.induction.definitions.binary(condition)
        else {
            return self.is_counter(condition).then_some(false);
        };
        let is_met = |counter, other| self.is_invariant(other) && self.is_counter(counter);
        (is_met(a, b) || is_met(b, a)).then_some(operator == Binary::Eq)
    }

    /// Whether only this side leads to a block of the loop.
    fn is_behind(self, side: Side, block: BlockId) -> bool {
        let graph = self.induction.graph;
        let first = graph.successors(side.block)[usize::from(!side.is_then)];
        graph.predecessors(first).len() == 1 && graph.dominates(first, block)
    }

    fn size(self, is_counted: impl Fn(BlockId) -> bool) -> usize {
        let blocks = self.this().blocks.iter().filter(|&&id| is_counted(id));
        blocks
            .map(|&id| cost::block_size(&self.induction.function[id]))
            .sum()
    }

    fn is_much_dearer(self, side: Side) -> bool {
        let function = self.induction.function;
        let mut cycles = [0_u64; 2];
        for &id in &self.this().blocks {
            let inner = self.loops.around(id).take_while(|&it| it != self.index);
            let bounds = inner.filter_map(|it| function[self.loops.all[it].header].bound);
            let once = cost::block_cycles(&function[id], self.context.weights);
            let part = &mut cycles[usize::from(self.is_behind(side, id))];
            *part = part
                .saturating_add(bounds.fold(once, |all, it| all.saturating_mul(it.trips.into())));
        }
        let [rest, behind] = cycles;
        behind > rest.saturating_mul(MUCH_DEARER)
            && self.size(|id| !self.is_behind(side, id)) <= LARGEST
    }

    fn ends_early(self, side: Side) -> bool {
        let Induction {
            function,
            graph,
            definitions,
            ..
        } = *self.induction;
        let mut behind = self.branches().filter(|&(id, _)| self.is_behind(side, id));
        let checks_counter = behind.any(|(id, condition)| {
            matches!(definitions.with_constant(condition), Some((Binary::LtUnsigned, index, length))
                if (length as u32) < self.trips / 2 && self.is_counter(index))
                && function[graph.successors(id)[1]].stops()
        });
        checks_counter && self.size(|id| !self.is_behind(side, id)) <= LARGEST
    }
}

/// Adds a copy of a loop, and gives the copy of each of its blocks.
fn copy<'a>(function: &mut Function, this: &'a Loop) -> impl Fn(BlockId) -> BlockId + use<'a> {
    let first = edit::duplicate(function, &this.blocks);
    move |original| {
        let position = this.blocks.iter().position(|&id| id == original);
        position.map_or(original, |position| BlockId(first.0 + position as u32))
    }
}

fn redirect(
    function: &mut Function,
    from: impl IntoIterator<Item = BlockId>,
    old: BlockId,
    new: BlockId,
) {
    for id in from {
        let edges = function[id].exit.edges_mut();
        (edges.filter(|edge| edge.block == old)).for_each(|edge| edge.block = new);
    }
}

fn decide(function: &mut Function, block: BlockId, is_then: bool) {
    let edge = function[block].exit.edge_for(is_then.into()).cloned();
    function[block].exit = Exit::Jump(edge.expect("it is a branch"));
}

fn make(function: &mut Function, graph: &Graph, this: &Loop, cut: Cut) {
    let (header, preheader) = (this.header, graph.dominator(this.header));
    let blocks = || this.blocks.iter().copied();
    match cut {
        Cut::FirstTrip => {
            let first = copy(function, this);
            redirect(function, [preheader], header, first(header));
            redirect(function, blocks().map(&first), first(header), header);
            function[first(header)].bound = None;
            (function[header].bound.iter_mut()).for_each(|bound| bound.trips -= 1);
        }
        Cut::Always(Side { block, is_then }) => {
            let other = copy(function, this);
            let (Exit::Branch { condition, .. }, Exit::Jump(entry)) = (
                function[block].exit.clone(),
                function[preheader].exit.clone(),
            ) else {
                unreachable!("it is a branch, and a preheader only jumps")
            };
            let (mut then, mut otherwise) = (entry.clone(), entry);
            (if is_then { &mut otherwise } else { &mut then }).block = other(header);
            let choice = Exit::Branch {
                condition,
                then,
                otherwise,
            };
            let choice = function.add_block(Block::new(choice, function[block].exit_location));
            function[preheader].exit = Exit::Jump(choice.into());
            decide(function, block, is_then);
            decide(function, other(block), !is_then);
        }
        Cut::Once(Side { block, is_then }) => {
            let (rest, later) = (copy(function, this), copy(function, this));
            let edge = function[block].exit.edges_mut().nth(usize::from(!is_then));
            edge.into_iter()
                .for_each(|edge| edge.block = rest(edge.block));
            redirect(function, blocks().map(&rest), rest(header), later(header));
            decide(function, later(block), !is_then);
        }
    }
}
