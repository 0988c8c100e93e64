//! Bounds the sprites and shapes in a frame, and the pixels that they fill.
//!
//! The kit calls an empty function for each, so this is the most calls of it on any path. Unlike a
//! bound on cycles it is found from the IR, and the checker cannot repeat it.

use crate::analysis::{Graph, Loops, callees_first};
use crate::ir::{BlockId, Function, FunctionId, Instruction, Location, Module, Operation};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use vblank_rom::{SpriteBound, SpriteStep};

/// Calls that draw less than this part of the whole are left out of the path.
const SMALLEST_SHARE: u64 = 20;

/// A function as it runs for one kind of arguments. Its code is the same for all, but what it
/// draws is not the same size.
pub struct Context {
    /// The function.
    pub function: FunctionId,
    /// What its calls run, by their places. A call in inlined code has the place of the call that
    /// was inlined. One that is not listed may run any context of its callee.
    pub calls: Vec<(Location, ContextId)>,
    /// If the function marks a sprite, the most that it fills, where that is known.
    pub pixels: Option<u32>,
}

/// A [`Context`]'s position in the list of them.
#[derive(Clone, Copy, Debug)]
pub struct ContextId(pub u32);

impl ContextId {
    /// The position.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The kit's empty functions by which it says what it draws.
#[derive(Clone, Copy, PartialEq)]
enum Marker {
    /// Here is a sprite.
    Count,
    /// A pen begins to draw, whether or not another is measuring.
    Write,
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
            "count_image" | "count_letter" | "count_rectangle" | "count_sprite" => Self::Count,
            "begin_writing" => Self::Write,
            "begin_measuring" => Self::Begin(Stretch::NoLetters),
            "begin_letters" => Self::Begin(Stretch::OnlyLetters),
            "end_stretch" => Self::Begin(Stretch::Anything),
            _ => return None,
        };
        (module.kit_files.contains(&function.location.file)).then_some(marker)
    }
}

/// Three bounds, each of which may be reached on a different path.
#[derive(Clone, Copy, Default)]
struct Amount {
    sprites: u64,
    /// The fill of those whose size is known.
    pixels: u64,
    of_unknown_size: u64,
}

impl Amount {
    fn one(pixels: Option<u32>) -> Self {
        Self {
            sprites: 1,
            pixels: pixels.unwrap_or(0).into(),
            of_unknown_size: pixels.is_none().into(),
        }
    }

    fn combine(self, other: Self, each: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            sprites: each(self.sprites, other.sprites),
            pixels: each(self.pixels, other.pixels),
            of_unknown_size: each(self.of_unknown_size, other.of_unknown_size),
        }
    }

    fn plus(self, other: Self, times: u64) -> Self {
        self.combine(other, |a, b| a.saturating_add(b.saturating_mul(times)))
    }
}

/// What a call can draw.
#[derive(Clone, Copy, Default)]
struct Summary {
    all: Amount,
    without_letters: Amount,
}

impl Summary {
    fn raise_to(&mut self, other: Self) {
        self.all = self.all.combine(other.all, u64::max);
        self.without_letters = (self.without_letters).combine(other.without_letters, u64::max);
    }
}

/// What some paths through a function draw.
#[derive(Clone, Default)]
struct Drawn {
    total: Amount,
    /// The sprites on the one that has the most.
    by_callee: BTreeMap<FunctionId, u64>,
}

impl Drawn {
    fn add(&mut self, callee: FunctionId, amount: Amount) {
        self.total = self.total.plus(amount, 1);
        self.add_share(callee, amount.sprites);
    }

    fn add_share(&mut self, callee: FunctionId, sprites: u64) {
        if sprites > 0 {
            let share = self.by_callee.entry(callee).or_default();
            *share = share.saturating_add(sprites);
        }
    }

    fn add_path(&mut self, other: &Self, times: u64) {
        self.total = self.total.plus(other.total, times);
        for (&callee, sprites) in &other.by_callee {
            self.add_share(callee, sprites.saturating_mul(times));
        }
    }

    fn raise_to(&mut self, other: &Self) {
        if other.total.sprites > self.total.sprites {
            self.by_callee.clone_from(&other.by_callee);
        }
        self.total = self.total.combine(other.total, u64::max);
    }
}

fn callee(step: &Instruction) -> Option<FunctionId> {
    match step.operation {
        Operation::Call(callee, _) => Some(callee),
        _ => None,
    }
}

/// Gives the most that a frame draws, and removes the calls that mark sprites, so that they cost nothing.
pub fn count_sprites(module: &mut Module, contexts: &[Context]) -> SpriteBound {
    let markers = Vec::from_iter(module.functions.iter().map(|it| Marker::of(it, module)));
    let mut contexts_of = vec![Vec::new(); markers.len()];
    for (index, context) in contexts.iter().enumerate() {
        contexts_of[context.function.index()].push(index);
    }
    let mut drawn = vec![Drawn::default(); markers.len()];
    let mut in_any = vec![Summary::default(); markers.len()];
    let mut in_context = vec![Summary::default(); contexts.len()];
    for id in callees_first(module) {
        let function = &module.functions[id.index()];
        let is_marker = markers[id.index()] == Some(Marker::Count);
        let mut callees = function.instructions().filter_map(callee);
        if !is_marker && callees.all(|callee| in_any[callee.index()].all.sprites == 0) {
            continue;
        }
        let (graph, own) = (Graph::of(function), &contexts_of[id.index()]);
        let loops = Loops::new(&graph);
        let mut callees = function.instructions().filter_map(callee);
        let has_own_pen = callees.any(|callee| markers[callee.index()] == Some(Marker::Write));
        for index in (own.iter().copied().map(Some)).chain(own.is_empty().then_some(None)) {
            let context = index.map(|index| &contexts[index]);
            let mut listed = FxHashMap::<_, Summary>::default();
            for (place, callee) in context.iter().flat_map(|context| &context.calls) {
                let key = (*place, contexts[callee.index()].function);
                (listed.entry(key).or_default()).raise_to(in_context[callee.index()]);
            }
            let of_call = |at: Location, callee: FunctionId| {
                let place = at.call.map_or(at, |it| function.inlined_calls[it.index()]);
                *(listed.get(&(place, callee))).unwrap_or(&in_any[callee.index()])
            };
            let most = |part: fn(Summary, Stretch) -> Amount| {
                let amount = |at, callee, stretch| part(of_call(at, callee), stretch);
                let mut most = most_in(function, (&graph, &loops), &markers, amount);
                if is_marker {
                    most.total = Amount::one(context.and_then(|context| context.pixels));
                }
                most
            };
            let all = most(|call, stretch| match stretch {
                Stretch::NoLetters => call.without_letters,
                _ => call.all,
            });
            let others = most(|call, stretch| match stretch {
                Stretch::OnlyLetters => Amount::default(),
                _ => call.without_letters,
            });
            let summary = Summary {
                all: all.total,
                without_letters: if has_own_pen { all.total } else { others.total },
            };
            drawn[id.index()].raise_to(&all);
            in_any[id.index()].raise_to(summary);
            if let Some(index) = index {
                in_context[index] = summary;
            }
        }
    }
    for block in module.functions.iter_mut().flat_map(|it| &mut it.blocks) {
        (block.instructions)
            .retain(|step| callee(step).is_none_or(|it| markers[it.index()].is_none()));
    }
    describe(module, &drawn, &markers)
}

fn describe(module: &Module, drawn: &[Drawn], markers: &[Option<Marker>]) -> SpriteBound {
    let frame = drawn[module.entry.index()].total;
    let most = frame.sprites;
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
        let times = sprites / total.sprites.max(1);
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
        fill: word(frame.pixels),
        of_unknown_size: word(frame.of_unknown_size),
        path,
    }
}

/// Each header is charged for its loop's whole trips, and then the last is an ordinary path. The
/// frame loop has no bound, and counts once.
fn most_in(
    function: &Function,
    (graph, loops): (&Graph, &Loops),
    markers: &[Option<Marker>],
    amount: impl Fn(Location, FunctionId, Stretch) -> Amount,
) -> Drawn {
    let mut blocks = vec![Drawn::default(); function.blocks.len()];
    let mut last_stretches = vec![Stretch::Anything; blocks.len()];
    for &id in &graph.order {
        let ways_in =
            (graph.predecessors(id).iter()).filter(|&&from| !graph.is_back_edge(from, id));
        let mut stretch = (ways_in.map(|from| last_stretches[from.index()]))
            .reduce(|a, b| if a == b { a } else { Stretch::Anything })
            .unwrap_or(Stretch::Anything);
        for step in &function[id].instructions {
            let Some(callee) = callee(step) else { continue };
            match markers[callee.index()] {
                Some(Marker::Begin(next)) => stretch = next,
                Some(Marker::Write) => stretch = Stretch::Anything,
                _ => blocks[id.index()].add(callee, amount(step.location, callee, stretch)),
            }
        }
        last_stretches[id.index()] = stretch;
    }
    for this in &loops.all {
        let is_latch = |id| graph.successors(id).contains(&this.header);
        let trip = most_along(graph, &blocks, &this.blocks, is_latch);
        let ends_frame = |step: &Instruction| step.operation == Operation::EndFrame;
        let trips = match function[this.header].bound {
            Some(bound) => bound.trips,
            None if function.instructions().any(ends_frame) => 1,
            None => u32::MAX,
        };
        blocks[this.header.index()].add_path(&trip, trips.saturating_sub(1).into());
    }
    most_along(graph, &blocks, &graph.order, |_| true)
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
