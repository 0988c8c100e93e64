//! Bounds the sprites and shapes in a frame.
//!
//! The kit calls an empty function for each, so this is the most calls of it on any path. Unlike a
//! bound on cycles it is found from the IR, and the checker cannot repeat it.

use crate::analysis::{Graph, Loops, callees_first};
use crate::ir::{BlockId, Function, FunctionId, Instruction, Module, Operation};
use std::collections::BTreeMap;
use vblank_rom::{SpriteBound, SpriteStep};

/// Calls that draw less than this part of the whole are left out of the path.
const SMALLEST_SHARE: u64 = 20;

/// The kit's empty functions by which it says what it draws.
#[derive(Clone, Copy, PartialEq)]
enum Marker {
    /// Here is a sprite.
    Count,
    /// This lasts until the next, in the same function.
    Begin(Stretch),
}

/// What the calls in a stretch of code draw.
#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    Anything,
    /// All but letters: text is being measured.
    NoLetters,
    OnlyLetters,
}

impl Marker {
    fn of(function: &Function, module: &Module) -> Option<Self> {
        let marker = match function.name.as_str() {
            "count_sprite" => Self::Count,
            "begin_measuring" => Self::Begin(Stretch::NoLetters),
            "begin_letters" => Self::Begin(Stretch::OnlyLetters),
            "end_stretch" => Self::Begin(Stretch::Anything),
            _ => return None,
        };
        (module.kit_files.contains(&function.location.file)).then_some(marker)
    }
}

/// What some path through a function draws.
#[derive(Clone, Default)]
struct Drawn {
    total: u64,
    by_callee: BTreeMap<FunctionId, u64>,
}

impl Drawn {
    fn add(&mut self, callee: FunctionId, sprites: u64) {
        if sprites > 0 {
            let share = self.by_callee.entry(callee).or_default();
            *share = share.saturating_add(sprites);
            self.total = self.total.saturating_add(sprites);
        }
    }

    fn add_path(&mut self, other: &Self, times: u64) {
        for (&callee, sprites) in &other.by_callee {
            self.add(callee, sprites.saturating_mul(times));
        }
    }

    fn raise_to(&mut self, other: &Self) {
        if other.total > self.total {
            self.clone_from(other);
        }
    }
}

fn callee(step: &Instruction) -> Option<FunctionId> {
    match step.operation {
        Operation::Call(callee, _) => Some(callee),
        _ => None,
    }
}

/// Gives the most sprites in a frame, and removes the calls that mark them, so that they cost nothing.
pub fn count_sprites(module: &mut Module) -> SpriteBound {
    let markers = Vec::from_iter(module.functions.iter().map(|it| Marker::of(it, module)));
    let mut drawn = vec![Drawn::default(); module.functions.len()];
    let mut without_letters = vec![0; drawn.len()];
    for id in callees_first(module) {
        let function = &mut module.functions[id.index()];
        let own = u64::from(markers[id.index()] == Some(Marker::Count));
        drawn[id.index()] = most_in(function, &markers, |callee, stretch| match stretch {
            Stretch::NoLetters => without_letters[callee.index()],
            _ => drawn[callee.index()].total,
        });
        drawn[id.index()].total += own;
        let others = most_in(function, &markers, |callee, stretch| match stretch {
            Stretch::OnlyLetters => 0,
            _ => without_letters[callee.index()],
        });
        without_letters[id.index()] = others.total + own;
        for block in &mut function.blocks {
            (block.instructions)
                .retain(|step| callee(step).is_none_or(|it| markers[it.index()].is_none()));
        }
    }

    let most = drawn[module.entry.index()].total;
    let word = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
    let (mut path, mut pending) = (Vec::new(), vec![(module.entry, 0, most)]);
    while let Some((id, depth, sprites)) = pending.pop() {
        let Drawn { total, by_callee } = &drawn[id.index()];
        if depth > 0 {
            path.push(SpriteStep {
                depth: depth - 1,
                sprites: word(sprites),
                routine: module.functions[id.index()].name.clone(),
            });
        }
        let times = sprites / total.max(&1);
        let calls = by_callee
            .iter()
            .map(|(&callee, share)| (callee, depth + 1, share * times));
        let mut calls = Vec::from_iter(calls.filter(|&(callee, _, sprites)| {
            markers[callee.index()].is_none() && sprites >= most.div_ceil(SMALLEST_SHARE)
        }));
        calls.sort_by_key(|&(.., sprites)| sprites);
        pending.extend(calls);
    }
    SpriteBound {
        most: word(most),
        path,
    }
}

/// Each header is charged for its loop's whole trips, and then the last is an ordinary path. The
/// frame loop has no bound, and counts once.
fn most_in(
    function: &Function,
    markers: &[Option<Marker>],
    sprites_of: impl Fn(FunctionId, Stretch) -> u64,
) -> Drawn {
    let mut calls = function.instructions().filter_map(callee);
    if calls.all(|callee| sprites_of(callee, Stretch::Anything) == 0) {
        return Drawn::default();
    }
    let graph = Graph::of(function);
    let mut blocks = vec![Drawn::default(); function.blocks.len()];
    let mut last_stretches = vec![Stretch::Anything; blocks.len()];
    for &id in &graph.order {
        let ways_in =
            (graph.predecessors(id).iter()).filter(|&&from| !graph.is_back_edge(from, id));
        let mut stretch = (ways_in.map(|from| last_stretches[from.index()]))
            .reduce(|a, b| if a == b { a } else { Stretch::Anything })
            .unwrap_or(Stretch::Anything);
        for callee in function[id].instructions.iter().filter_map(callee) {
            match markers[callee.index()] {
                Some(Marker::Begin(next)) => stretch = next,
                _ => blocks[id.index()].add(callee, sprites_of(callee, stretch)),
            }
        }
        last_stretches[id.index()] = stretch;
    }
    for this in &Loops::new(&graph).all {
        let is_latch = |id| graph.successors(id).contains(&this.header);
        let trip = most_along(&graph, &blocks, &this.blocks, is_latch);
        let trips = function[this.header].bound.map_or(1, |bound| bound.trips);
        blocks[this.header.index()].add_path(&trip, trips.saturating_sub(1).into());
    }
    most_along(&graph, &blocks, &graph.order, |_| true)
}

/// The most on a forward path among some blocks, from the first to one that is an end.
fn most_along(
    graph: &Graph,
    blocks: &[Drawn],
    members: &[BlockId],
    is_end: impl Fn(BlockId) -> bool,
) -> Drawn {
    let (mut most, mut arrivals) = (Drawn::default(), BTreeMap::<BlockId, Drawn>::new());
    for &id in members {
        let mut path = arrivals.remove(&id).unwrap_or_default();
        path.add_path(&blocks[id.index()], 1);
        if is_end(id) {
            most.raise_to(&path);
        }
        for &to in graph.successors(id) {
            arrivals.entry(to).or_default().raise_to(&path);
        }
    }
    most
}
