//! A game's instances: each function and closure that it reaches, once for each set of types.

use crate::definitions::{Definition, Definitions};
use crate::diagnostic::{Diagnostic, Outcome};
use crate::ir::{Body, InstanceId, Local, Place, Site};
use crate::loops::Unbounded;
use crate::types::{Ty, Types};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::TypeId;
use std::rc::Rc;
use vblank_codegen::ir::Location;
use vblank_data::twin::Callee;
use vblank_tree::LocalId;

/// What an instance is made from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A function, its parameters' types, and the `#[bound]` on its call. rustc cannot describe the
    /// type of a closure or an iterator.
    Function(TypeId, Vec<Ty>, Option<u32>),
    /// The closure of this type. Its first parameter is a `&mut` to its environment.
    Closure(Ty),
    /// The `async` closure of this type as a script of its own, which owns its environment.
    Started(Ty),
}

/// A closure in the source, in one instance of the function round it.
pub struct Closure {
    /// The body that makes it.
    pub maker: InstanceId,
    pub ty: Ty,
    pub tree: &'static vblank_tree::Closure,
    pub definition: Rc<Definition>,
    /// The variables outside it that it mentions.
    pub variables: Vec<(LocalId, Ty)>,
    /// The locals that stand for them in its body, until its captures are known.
    pub stand_ins: Vec<Local>,
    pub captures: Vec<Capture>,
}

/// One field of a closure's environment.
#[derive(Clone)]
pub struct Capture {
    /// Which of the closure's variables it is part of.
    pub variable: usize,
    /// The part, starting from the variable's stand-in.
    pub place: Place,
    pub mode: CaptureMode,
}

#[derive(Clone, Copy)]
pub enum CaptureMode {
    Reference { mutable: bool },
    Value { is_moved: bool },
}

pub struct Program<'a> {
    pub definitions: &'a mut Definitions,
    pub is_checked: bool,
    /// Whether a function that has been built reads the pointer.
    pub uses_pointer: bool,
    pub types: Types,
    pub instances: FxHashMap<Origin, InstanceId>,
    /// Each instance's code, once it is built.
    pub bodies: Vec<Option<Body>>,
    /// The instances that are built, each after those that it calls.
    pub callees_first: Vec<InstanceId>,
    pub closures: Vec<Closure>,
    /// The scripts that are started in a `Script`, and are still to be built.
    pub started: Vec<(Ty, Vec<Ty>)>,
    /// The types of all that have been, which therefore borrow no local.
    pub kept: FxHashSet<Ty>,
    /// The types of the closures and iterators that are cloned, which therefore hold no `&mut`.
    pub cloned: FxHashSet<Ty>,
    /// The calls that are being worked on, outermost first.
    pub calls: Vec<Location>,
    /// The `#[bound]` on the statement that is being built, until a loop takes it.
    pub stated: Option<u32>,
    /// The types of the iterators that are ever replaced, and so may go through something else.
    pub assigned: FxHashSet<Ty>,
    /// How many functions were known to be pointed to, when a call first chose among them.
    pub first_choice: Option<usize>,
    pub unbounded: Vec<Unbounded>,
    /// What has been refused so far. Building goes on, to find the rest.
    pub refusals: Vec<Diagnostic>,
    /// The instances that have a refusal in them, or in what they call.
    pub refused: FxHashSet<InstanceId>,
}

impl<'a> Program<'a> {
    pub fn new(definitions: &'a mut Definitions, is_checked: bool) -> Self {
        Self {
            definitions,
            is_checked,
            uses_pointer: false,
            types: Types::default(),
            instances: FxHashMap::default(),
            bodies: Vec::new(),
            callees_first: Vec::new(),
            closures: Vec::new(),
            started: Vec::new(),
            kept: FxHashSet::default(),
            cloned: FxHashSet::default(),
            calls: Vec::new(),
            stated: None,
            assigned: FxHashSet::default(),
            first_choice: None,
            unbounded: Vec::new(),
            refusals: Vec::new(),
            refused: FxHashSet::default(),
        }
    }

    pub fn instance(&mut self, origin: Origin) -> InstanceId {
        *self.instances.entry(origin).or_insert_with(|| {
            self.bodies.push(None);
            InstanceId(self.bodies.len() as u32 - 1)
        })
    }

    pub fn body(&self, instance: InstanceId) -> &Body {
        self.bodies[instance.index()]
            .as_ref()
            .expect("every instance is built")
    }

    pub fn define(&mut self, callee: Callee) -> Outcome<Rc<Definition>> {
        let definition = self.definitions.get(callee);
        self.report_assets(Some(definition.locate(definition.tree.at)))?;
        Ok(definition)
    }

    pub fn report_assets(&mut self, used_at: Option<Location>) -> Outcome<()> {
        let Definitions {
            encoder, sources, ..
        } = &mut *self.definitions;
        encoder.errors.first().map_or(Ok(()), |problem| {
            Err(Box::new(sources.explain(problem, used_at)))
        })
    }

    /// An error at a site. If that is in the kit, it points at the author's call first.
    pub fn error(
        &self,
        site: Site,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Box<Diagnostic> {
        let diagnostic = Diagnostic::new(message).help(help);
        let (here, sources) = (site.at, &self.definitions.sources);
        let mut callers = site.call.iter().chain(self.calls.iter().rev());
        Box::new(
            match callers.find(|call| **call != here && !sources.is_kit(call.file)) {
                Some(&call) if sources.is_kit(here.file) => {
                    diagnostic.at(call, "").at(here, "in the kit")
                }
                Some(&call) => diagnostic.at(here, "").at(call, "in this call"),
                None => diagnostic.at(here, ""),
            },
        )
    }

    /// Keeps a refusal for the report, unless that has it already.
    pub fn refuse(&mut self, refusal: Diagnostic) {
        // An asset's file is numbered anew for each message.
        let place = |it: &Diagnostic| it.labels.first().map(|(at, _)| (at.line, at.column));
        let is_same =
            |it: &Diagnostic| it.message == refusal.message && place(it) == place(&refusal);
        if !self.refusals.iter().any(is_same) {
            self.refusals.push(refusal);
        }
    }

    /// Notes a call for errors to point at, until it is popped from `calls`.
    pub fn push_call(&mut self, site: Site) {
        let is_kit = self.definitions.sources.is_kit(site.at.file);
        self.calls
            .push(site.call.filter(|_| is_kit).unwrap_or(site.at));
    }
}
