//! Refuses editable maps that are shown together and do not fit in video memory together.
//!
//! It walks the game's code in order, keeping the least that each layer is sure to hold. So a game
//! may have any number of large maps and show them in turn. A map or a layer that is chosen while
//! the game runs counts as nothing, and is left to the check in `Layer::show`.

use crate::definitions::{Definition, Definitions};
use crate::diagnostic::Diagnostic;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::rc::Rc;
use vblank_codegen::ir::Location;
use vblank_data::Constant;
use vblank_data::twin::{Callee, Inferred};
use vblank_rom::{Grouped, video};
use vblank_tree::{Block, Expr, ExprKind, LoopKind, Pattern, PatternKind, SlotId, Statement};

const ROOM: u32 = video::CELLS_SIZE / video::cell::SIZE;
const LAYERS: usize = 3;

/// What is wrong with the way that a game shows its editable maps, if anything.
pub fn objection(main: Callee, definitions: &Definitions) -> Option<Diagnostic> {
    if largest(definitions) <= ROOM / LAYERS as u32 {
        return None;
    }
    let mut walk = Walk {
        definitions,
        shown: Shown::default(),
        at_jumps: None,
        least_ever: [None; LAYERS],
        is_trial: false,
        calls: FxHashMap::default(),
        overflow: None,
    };
    walk.call(main, Vec::new());
    // Layers that are never emptied end up full together, in whatever order they are filled.
    let for_good = Shown(walk.least_ever.map(Option::flatten));
    let shown = walk
        .overflow
        .or(Some(for_good))
        .filter(|it| it.cells() > ROOM)?;
    let [cells, room] = [shown.cells(), ROOM].map(|count| Grouped(count.into()));
    let problem = Diagnostic::new(format!(
        "these editable maps come to {cells} cells together, and video memory has room for {room}"
    ));
    let label = |problem: Diagnostic, map: &Map| {
        problem.at(map.shown_at, format!("{} cells", Grouped(map.cells.into())))
    };
    Some(shown.0.iter().flatten().fold(problem, label).help(
        "hide one layer before showing the next, make the maps smaller, or drop `.editable()` \
         from one that never changes",
    ))
}

/// The cells in the game's largest editable map.
pub fn largest(definitions: &Definitions) -> u32 {
    let maps = (definitions.encoder.assets.iter()).filter(|it| it.kind == "map");
    maps.map(|it| editable_cells(&it.blob.bytes))
        .max()
        .unwrap_or(0)
}

/// Reads a map's record, as the kit's `MapRecord` lays it out.
fn editable_cells(record: &[u8]) -> u32 {
    match *record {
        [_, _, _, _, a, b, c, d, ..] if record.get(17) == Some(&1) => {
            u32::from_le_bytes([a, b, c, d])
        }
        _ => 0,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Map {
    cells: u32,
    shown_at: Location,
}

fn smaller(a: Option<Map>, b: Option<Map>) -> Option<Map> {
    Some(std::cmp::min_by_key(a?, b?, |map| map.cells))
}

/// The editable map on each layer.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Shown([Option<Map>; LAYERS]);

impl Shown {
    fn cells(self) -> u32 {
        self.0.iter().flatten().map(|map| map.cells).sum()
    }

    /// What is sure where two ways meet.
    fn meet(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| smaller(self.0[at], other.0[at])))
    }
}

/// A value that may be a layer or a map.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Known {
    Nothing,
    Layer(usize),
    Cells(u32),
}

/// A function that is being walked, and what is known of its locals.
struct Frame {
    definition: Rc<Definition>,
    locals: FxHashMap<u32, Known>,
}

impl Frame {
    fn bind(&mut self, pattern: &Pattern, value: Known) {
        if let PatternKind::Bind { local, .. } = pattern.kind
            && !self.definition.tree.locals[local.0 as usize].mutable
        {
            self.locals.insert(local.0, value);
        }
    }

    fn callee(&self, slot: SlotId) -> Option<Callee> {
        match self.definition.slot(slot) {
            Inferred::Callee(callee) => Some(*callee),
            _ => None,
        }
    }

    fn constant(&self, slot: SlotId) -> Known {
        let (ty, value) = self.definition.constant(slot);
        let name = ty.name.strip_prefix("vblank_kit::").unwrap_or_default();
        match (name.rsplit("::").next(), &**value) {
            (Some("Map"), Constant::Address(blob)) => Known::Cells(editable_cells(&blob.bytes)),
            (Some("Layer"), Constant::Fields(fields)) => match fields[..] {
                [Constant::Word(number)] => Known::Layer(number as usize),
                _ => Known::Nothing,
            },
            _ => Known::Nothing,
        }
    }
}

struct Walk<'a> {
    definitions: &'a Definitions,
    shown: Shown,
    /// What is sure at every `break`, `continue` and `return` so far in this function.
    at_jumps: Option<Shown>,
    /// For each layer that is used, the least that anything leaves on it.
    least_ever: [Option<Option<Map>>; LAYERS],
    /// A loop is walked once to see what one trip leaves for the next, and then in earnest.
    is_trial: bool,
    calls: FxHashMap<(TypeId, Vec<Known>, Shown, bool), Shown>,
    overflow: Option<Shown>,
}

impl Walk<'_> {
    fn call(&mut self, callee: Callee, arguments: Vec<Known>) {
        let Some(definition) = self.definitions.already_read(callee) else {
            return;
        };
        let key = (callee.id, arguments.clone(), self.shown, self.is_trial);
        if let Some(&shown) = self.calls.get(&key) {
            self.shown = shown;
            return;
        }
        // A script may start another of itself.
        self.calls.insert(key.clone(), Shown::default());
        let (tree, locals) = (definition.tree, FxHashMap::default());
        let mut frame = Frame { definition, locals };
        for ((pattern, _), argument) in tree.parameters.iter().zip(arguments) {
            frame.bind(pattern, argument);
        }
        let callers_jumps = self.at_jumps.take();
        self.walk(&tree.body, &mut frame);
        self.land_jumps();
        self.at_jumps = callers_jumps;
        self.calls.insert(key, self.shown);
    }

    fn land_jumps(&mut self) {
        self.shown = self.shown.meet(self.at_jumps.unwrap_or(self.shown));
    }

    /// Walks code that runs at some other time. Nothing is sure before it, or after.
    fn apart(&mut self, walk: impl FnOnce(&mut Self)) {
        self.shown = Shown::default();
        walk(self);
        self.shown = Shown::default();
    }

    fn put(&mut self, layer: Known, map: Option<Map>) {
        let (layers, map) = match layer {
            Known::Layer(number) => (number..number + 1, map),
            _ => (0..LAYERS, None),
        };
        for layer in layers {
            self.shown.0[layer] = map;
            self.least_ever[layer] = Some(smaller(self.least_ever[layer].unwrap_or(map), map));
        }
        if self.shown.cells() > ROOM && !self.is_trial {
            self.overflow.get_or_insert(self.shown);
        }
    }

    fn walk_call(&mut self, call: &Expr, is_awaited: bool, frame: &mut Frame) {
        let ExprKind::Call {
            callee, arguments, ..
        } = &call.kind
        else {
            self.walk(call, frame);
            return;
        };
        let arguments: Vec<_> = arguments.iter().map(|it| self.walk(it, frame)).collect();
        let Some(callee) = frame.callee(*callee) else {
            return;
        };
        let Some(definition) = self.definitions.already_read(callee) else {
            return;
        };
        let (tree, shown_at) = (definition.tree, frame.definition.locate(call.at));
        let name = if definition.is_kit { &*tree.name } else { "" };
        match (name, &arguments[..]) {
            ("Layer::show", &[layer, Known::Cells(cells @ 1..), ..]) => {
                self.put(layer, Some(Map { cells, shown_at }));
            }
            ("Layer::show" | "Layer::hide", &[layer, ..]) => self.put(layer, None),
            _ if tree.intrinsic.as_deref() == Some("resume") => self.apart(|_| ()),
            _ if tree.is_script && !is_awaited => self.apart(|it| it.call(callee, arguments)),
            _ => self.call(callee, arguments),
        }
    }

    fn walk_all<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>, frame: &mut Frame) {
        for part in parts {
            self.walk(part, frame);
        }
    }

    /// Walks ways of which one is taken. `None` does nothing.
    fn walk_either<'e>(
        &mut self,
        ways: impl IntoIterator<Item = Option<&'e Expr>>,
        frame: &mut Frame,
    ) {
        let before = self.shown;
        let ends = ways.into_iter().map(|way| {
            self.shown = before;
            self.walk_all(way, frame);
            self.shown
        });
        self.shown = ends.reduce(Shown::meet).unwrap_or(before);
    }

    fn walk_block(&mut self, block: &Block, frame: &mut Frame) {
        for statement in &block.statements {
            match statement {
                Statement::Do(expr) => self.walk_all([expr], frame),
                Statement::Let {
                    pattern,
                    value,
                    otherwise,
                    ..
                } => {
                    let value = value.as_ref().map(|value| self.walk(value, frame));
                    frame.bind(pattern, value.unwrap_or(Known::Nothing));
                    self.walk_either([otherwise.as_deref(), None], frame);
                }
            }
        }
        self.walk_all(block.tail.as_deref(), frame);
    }

    fn walk(&mut self, expr: &Expr, frame: &mut Frame) -> Known {
        use ExprKind::*;
        match &expr.kind {
            Constant(slot) => return frame.constant(*slot),
            Local(local) => return *frame.locals.get(&local.0).unwrap_or(&Known::Nothing),
            Call { .. } => self.walk_call(expr, false, frame),
            Await(call) => self.walk_call(call, true, frame),
            Function(slot) => self.apart(|walk| {
                (frame.callee(*slot).into_iter()).for_each(|it| walk.call(it, Vec::new()));
            }),
            Closure(closure) => self.apart(|walk| walk.walk_all([&closure.body], frame)),
            CallValue(_, arguments) => self.apart(|walk| walk.walk_all(arguments, frame)),
            Block(block) => self.walk_block(block, frame),
            Labelled(_, block, _) => {
                self.walk_block(block, frame);
                self.land_jumps();
            }
            If(test, then, otherwise, _) => {
                self.walk(test, frame);
                self.walk_either([Some(&**then), otherwise.as_deref()], frame);
            }
            And(first, second) | Or(first, second) => {
                self.walk(first, frame);
                self.walk_either([Some(&**second), None], frame);
            }
            Match(value, arms, _) => {
                self.walk(value, frame);
                self.walk_either(arms.iter().map(|arm| arm.guard.as_ref()), frame);
                self.walk_either(arms.iter().map(|arm| Some(&arm.body)), frame);
            }
            Loop(repeated) => {
                if let LoopKind::While(head) | LoopKind::For(_, head, _) = &repeated.kind {
                    self.walk(head, frame);
                }
                let was_trial = std::mem::replace(&mut self.is_trial, true);
                self.walk_either([Some(&repeated.body), None], frame);
                self.land_jumps();
                self.is_trial = was_trial;
                self.walk_either([(!was_trial).then_some(&repeated.body), None], frame);
            }
            Break(_, value) | Return(value) => {
                self.walk_all(value.as_deref(), frame);
                self.note_jump();
            }
            Try(value) => {
                self.walk(value, frame);
                self.note_jump();
            }
            Continue(_) => self.note_jump(),
            Construct { fields, rest, .. } => {
                self.walk_all(fields.iter().map(|it| &it.1).chain(rest.as_deref()), frame);
            }
            Array(items, _) => self.walk_all(items, frame),
            Index(a, b, ..)
            | Binary(_, a, b, _)
            | Update {
                place: a, value: b, ..
            }
            | Assign(a, b) => {
                self.walk_all([&**a, &**b], frame);
            }
            Field(part, _)
            | Captured(part, _)
            | Dereference(part)
            | Borrow(part, _)
            | Unary(_, part, _)
            | Matches(_, part)
            | Cast(part, _)
            | Bounded(_, part)
            | Convert(part, ..)
            | Repeat(part, _) => {
                self.walk(part, frame);
            }
            Fault(_) => {}
        }
        Known::Nothing
    }

    fn note_jump(&mut self) {
        self.at_jumps = Some(self.shown.meet(self.at_jumps.unwrap_or(self.shown)));
    }
}
