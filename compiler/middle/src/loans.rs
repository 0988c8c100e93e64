//! What each reference in a body may refer to.
//!
//! Memory is cut into *cells*: locals, their fields, all the elements of an array as one, and what
//! the parameters refer to. Each statement says that some cells may refer to others, wherever in
//! the body it stands, much as Rust's lifetimes do. A call says what its callee's [`Summary`] does.

use crate::ir::{
    Body, ExitKind, InstanceId, Local, Operation, Place, Position, Projection, Statement, Target,
    Transfer,
};
use crate::types::{Kind, Ty, Types};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    /// To what a reference refers to, which has this type.
    Deref(Ty),
    Field(u32, u32),
    Element,
    /// From the result, to all that has been put in a `Script`, and so may be kept for ever.
    Kept,
}

/// The cells that some steps lead to, from a local or else from the body's result.
#[derive(Clone)]
struct Path {
    root: Option<Local>,
    steps: Vec<Step>,
}

impl Path {
    fn then(&self, steps: &[Step]) -> Self {
        Self {
            root: self.root,
            steps: [&self.steps, steps].concat(),
        }
    }

    fn derefs(&self) -> usize {
        self.steps
            .iter()
            .filter(|step| matches!(step, Step::Deref(_)))
            .count()
    }
}

/// The references that a call may leave in its result and behind its parameters, each with what it
/// refers to.
#[derive(Clone, Default)]
pub struct Summary {
    references: Vec<(Path, Path)>,
    /// For each parameter, whether a task is given it at each step, and not when it is made.
    is_lent: Vec<bool>,
}

/// What the analyses of all bodies share.
#[derive(Default)]
pub struct Lenders {
    /// One for each instance.
    pub summaries: Vec<Summary>,
    references: FxHashMap<Ty, Rc<Vec<Vec<Step>>>>,
}

impl Lenders {
    /// The steps from a value to what each reference in it refers to.
    fn references(&mut self, ty: Ty, types: &Types) -> Rc<Vec<Vec<Step>>> {
        if let Some(known) = self.references.get(&ty) {
            return known.clone();
        }
        let (kind, mut parts, mut found) = (types.kind(ty), Vec::new(), Vec::new());
        match *kind {
            Kind::Reference(target, _) => found.push(vec![Step::Deref(target)]),
            Kind::Array(element, _) => parts.push((Step::Element, element)),
            _ => {}
        }
        for (variant, each) in (0..).zip(kind.variants()) {
            parts.extend(
                (0..)
                    .zip(&each.fields)
                    .map(|(index, field)| (Step::Field(variant, index), field.ty)),
            );
        }
        for (step, part) in parts {
            found.extend(
                self.references(part, types)
                    .iter()
                    .map(|within| [&[step], &within[..]].concat()),
            );
        }
        self.references.entry(ty).or_insert(Rc::new(found)).clone()
    }
}

/// Gathers what a body's statements say: that one path's cells may refer to another's.
struct Rules<'a> {
    body: &'a Body,
    types: &'a Types,
    lenders: &'a mut Lenders,
    /// Each task's script, and the inputs that it was made from.
    tasks: FxHashMap<Local, (InstanceId, Vec<Place>)>,
    found: Vec<(Path, Path)>,
}

impl Rules<'_> {
    /// A constant has none: it refers only to the ROM.
    fn path(&self, place: &Place) -> Option<Path> {
        let root = place.root()?;
        let (mut ty, mut steps) = (self.body.locals[root.index()].ty, Vec::new());
        for &step in &place.path {
            ty = step.ty(ty, self.types)?;
            steps.extend(match step {
                Projection::Deref => Some(Step::Deref(ty)),
                Projection::Field { variant, index } => Some(Step::Field(variant, index)),
                Projection::Index(_) => Some(Step::Element),
                Projection::Slice(..) => None,
            });
        }
        Some(Path {
            root: Some(root),
            steps,
        })
    }

    /// Puts a value's references in the same parts of `to`, or if it has no such parts, in its whole.
    fn copy(&mut self, to: &Path, value: &Place, is_alike: bool) {
        for steps in self.lenders.references(value.ty, self.types).iter() {
            let holder = to.then(&steps[..if is_alike { steps.len() - 1 } else { 0 }]);
            self.found
                .extend(self.path(value).map(|from| (holder, from.then(steps))));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        if let (Operation::Transfer(Transfer::Between, _), [to, from]) =
            (&statement.operation, &statement.operands[..])
            && let Some(to) = self.path(to)
        {
            let first = Projection::Index(Position::Number(0));
            let item = from.clone().project(first, self.types);
            return self.copy(&to.then(&[Step::Element]), &item, true);
        }
        // A `Script` may keep its inputs, and any reference that it finds in what it is lent.
        for operand in &statement.operands {
            let held = match statement.operation {
                Operation::NewScript(..) => operand.clone(),
                Operation::Resume(_) => operand.clone().project(Projection::Deref, self.types),
                _ => break,
            };
            let (root, steps) = (None, vec![Step::Kept]);
            self.copy(&Path { root, steps }, &held, false);
        }
        let to = match &statement.target {
            Target::Nowhere => None,
            Target::New(local) => Some(Path {
                root: Some(*local),
                steps: Vec::new(),
            }),
            Target::Place(place) => self.path(place),
        };
        let (Some(to), operands) = (to, &statement.operands) else {
            return;
        };
        match statement.operation {
            Operation::Copy => self.copy(&to, &operands[0], true),
            Operation::Construct(variant) => {
                for (index, field) in (0..).zip(operands) {
                    self.copy(&to.then(&[Step::Field(variant, index)]), field, true);
                }
            }
            Operation::Array | Operation::Repeat => {
                operands
                    .iter()
                    .for_each(|item| self.copy(&to.then(&[Step::Element]), item, true));
            }
            Operation::Borrow { .. } if !is_empty(operands[0].ty, self.types) => {
                self.found
                    .extend(self.path(&operands[0]).map(|target| (to, target)));
            }
            Operation::Transmute | Operation::NewTask(_) => {
                operands
                    .iter()
                    .for_each(|input| self.copy(&to, input, false));
            }
            Operation::Call(callee, _) => self.call(callee, operands, &to),
            Operation::StepTask(_) => {
                let task = operands[0].whole().and_then(|task| self.tasks.get(&task));
                let (script, inputs) = task.expect("a task is made before it is stepped");
                let mut sources = [inputs.iter(), operands[1..].iter()];
                let is_lent = self.lenders.summaries[script.index()].is_lent.iter();
                let arguments = is_lent.filter_map(|&it| sources[usize::from(it)].next().cloned());
                self.call(*script, &Vec::from_iter(arguments), &to);
            }
            _ => {}
        }
        if let (&Operation::NewTask(script), Some(task)) = (&statement.operation, statement.made())
        {
            self.tasks.insert(task, (script, operands.clone()));
        }
    }

    fn call(&mut self, callee: InstanceId, arguments: &[Place], result: &Path) {
        let here = |path: &Path| match path.root {
            Some(parameter) => Some(self.path(&arguments[parameter.index()])?.then(&path.steps)),
            None if path.steps.first() == Some(&Step::Kept) => Some(path.clone()),
            None => Some(result.then(&path.steps)),
        };
        let summary = self.lenders.summaries[callee.index()].references.iter();
        let rules =
            Vec::from_iter(summary.filter_map(|(holder, target)| here(holder).zip(here(target))));
        self.found.extend(rules);
    }
}

/// Whether nothing can be read through a reference to a type. Rust promotes even `&mut []`.
fn is_empty(ty: Ty, types: &Types) -> bool {
    match &*types.kind(ty) {
        Kind::Array(_, count) => *count == 0,
        Kind::Made(only, _) => only.fields.is_empty(),
        _ => false,
    }
}

struct Cell {
    /// The one path that names it with no reference of the body's own.
    path: Path,
    targets: BTreeSet<usize>,
}

pub struct Loans {
    /// For each parameter, whether it is a `&mut`.
    is_lent: Vec<bool>,
    cells: Vec<Cell>,
    roots: FxHashMap<Option<Local>, usize>,
    parts: FxHashMap<(usize, Step), usize>,
}

impl Loans {
    pub fn of(body: &Body, lenders: &mut Lenders, types: &Types) -> Self {
        let mut rules = Rules {
            body,
            types,
            lenders,
            tasks: FxHashMap::default(),
            found: Vec::new(),
        };
        for block in &body.blocks {
            block
                .statements
                .iter()
                .for_each(|statement| rules.statement(statement));
            if let (ExitKind::Return, Some(value)) = (&block.exit.kind, &block.exit.operand) {
                rules.copy(
                    &Path {
                        root: None,
                        steps: Vec::new(),
                    },
                    value,
                    true,
                );
            }
        }
        let mut loans = Self {
            is_lent: Vec::from_iter(
                body.parameter_types()
                    .map(|it| matches!(types.target(it), Some((_, true)))),
            ),
            cells: Vec::new(),
            roots: FxHashMap::default(),
            parts: FxHashMap::default(),
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (holder, target) in &rules.found {
                let targets = loans.resolve(target);
                for holder in loans.resolve(holder) {
                    targets.iter().for_each(|&target| {
                        has_grown |= loans.cells[holder].targets.insert(target)
                    });
                }
            }
        }
        loans
    }

    fn resolve(&mut self, path: &Path) -> Vec<usize> {
        let root = *self.roots.entry(path.root).or_insert_with(|| {
            self.cells.push(Cell {
                path: Path {
                    root: path.root,
                    steps: Vec::new(),
                },
                targets: BTreeSet::new(),
            });
            self.cells.len() - 1
        });
        let mut cells = vec![root];
        for &step in &path.steps {
            for cell in std::mem::take(&mut cells) {
                let Cell { path, targets } = &self.cells[cell];
                if let Step::Deref(_) = step {
                    cells.extend(targets);
                    // Only `&'static` lets a type refer to itself, so such a chain is not followed.
                    let is_given = path
                        .root
                        .is_some_and(|root| root.index() < self.is_lent.len());
                    if !is_given || path.steps.contains(&step) {
                        continue;
                    }
                }
                cells.push(*self.parts.entry((cell, step)).or_insert_with(|| {
                    self.cells.push(Cell {
                        path: self.cells[cell].path.then(&[step]),
                        targets: BTreeSet::new(),
                    });
                    self.cells.len() - 1
                }));
            }
            cells.sort_unstable();
            cells.dedup();
        }
        cells
    }

    fn all(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.cells.iter().flat_map(|cell| {
            cell.targets
                .iter()
                .map(|&target| (&cell.path, &self.cells[target].path))
        })
    }

    /// What the body's callers can see, or else a local that they would be given a reference to.
    pub fn summary(&self) -> Result<Summary, Local> {
        let seen = self
            .all()
            .filter(|(holder, _)| holder.root.is_none() || holder.derefs() > 0);
        let rules = seen.map(|(holder, target)| match target.root {
            Some(local) if target.derefs() == 0 => Err(local),
            _ => Ok((holder.clone(), target.clone())),
        });
        Ok(Summary {
            references: rules.collect::<Result<_, _>>()?,
            is_lent: self.is_lent.clone(),
        })
    }

    /// For each local that is borrowed, the locals from which it can be reached.
    pub fn holders(&self) -> FxHashMap<Local, BTreeSet<Local>> {
        let mut direct: FxHashMap<Local, BTreeSet<Local>> = FxHashMap::default();
        for (holder, target) in self
            .all()
            .filter(|(holder, target)| holder.derefs() + target.derefs() == 0)
        {
            if let (Some(holder), Some(target)) = (holder.root, target.root) {
                direct.entry(target).or_default().insert(holder);
            }
        }
        let reach = |(&target, first): (&Local, &BTreeSet<Local>)| {
            let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(first));
            while let Some(holder) = pending.pop() {
                if found.insert(*holder) {
                    pending.extend(direct.get(holder).into_iter().flatten());
                }
            }
            (target, found)
        };
        direct.iter().map(reach).collect()
    }

    /// The locals that hold a reference to one of these parameters, or into what it refers to.
    pub fn borrowers_of(&self, parameters: &[Local]) -> BTreeSet<Local> {
        let is_within = |target: &Path| {
            target.derefs() <= 1 && target.root.is_some_and(|root| parameters.contains(&root))
        };
        let loans = self
            .all()
            .filter(|(holder, target)| holder.derefs() == 0 && is_within(target));
        loans.filter_map(|(holder, _)| holder.root).collect()
    }
}
