//! What the twins say: which cart functions a game has, and what each call in them calls.

use crate::refusal::{Place, real_path};
use crate::symbol::{ITERATOR, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use std::sync::Arc;
use vblank_data::Encoder;
use vblank_data::operator::{Body, Presumed};
use vblank_data::twin::{Callee, Definition, Inferred};
use vblank_tree::Position;
use vblank_tree::origin::{Kind, Origin, Site};

/// A cart function as it is written, whatever its generics.
pub(crate) struct Cart {
    pub origin: Origin,
    module: &'static str,
    pub compilation: &'static str,
    files: Vec<Arc<Path>>,
    /// Whether it can be called with no call that names it: as an operator, or as a value.
    pub is_indirect: bool,
}

impl Cart {
    fn locate(&self, at: Position) -> Option<Place> {
        Some(Place {
            file: self.files.get(at.file as usize)?.clone(),
            line: at.line,
            column: at.column,
        })
    }

    /// Where its name is. The kit's functions do not say.
    pub fn place(&self) -> Option<Place> {
        self.locate(self.origin.at)
    }

    /// Whether it stands for a function of Rust's own.
    pub fn is_mirror(&self) -> bool {
        self.module.starts_with("vblank_kit::mirrors")
    }

    /// Whether it is the twin of a function of another crate than the one that is listed.
    pub fn stands_for(&self, symbol: &Symbol) -> bool {
        let Origin { name, kind, .. } = &self.origin;
        let is_of_trait = symbol.trait_path().is_some();
        if symbol.name() != name {
            return false;
        }
        if self.is_mirror() {
            // `Iterator` shares names such as `cmp` with other traits.
            let is_misplaced =
                symbol.trait_path() == Some(ITERATOR) && !self.module.ends_with("::iterators");
            return symbol.is_from_rust()
                && !is_misplaced
                && match kind {
                    Kind::Free => !is_of_trait,
                    Kind::Inherent(owner) => is_of_trait || symbol.owner() == Some(owner),
                    Kind::OfTrait(_) | Kind::Provided(_) => {
                        symbol.may_be_of_trait() || symbol.owner() == Some("Peekable")
                    }
                };
        }
        symbol.is_from(self.module.split("::").next().unwrap_or_default())
            && match kind {
                Kind::Free => symbol.path == format!("{}::{name}", self.module),
                Kind::Inherent(_) => !is_of_trait,
                Kind::OfTrait(_) => is_of_trait,
                Kind::Provided(of_trait) => is_of_trait || symbol.owner() == Some(of_trait),
            }
    }

    /// Tells apart the functions that one macro writes, whose names may all have one place.
    pub fn may_be_named(&self, symbol: &Symbol) -> bool {
        // A function inside a method has the path of its type.
        let has_module = matches!(self.origin.kind, Kind::Free) && !symbol.path.contains('<');
        // A module's own path leaves out any function that it is in.
        let mut names = symbol.path.split("::");
        let is_next = |module: &str| names.any(|it| it == module.trim_start_matches("r#"));
        symbol.function_name() == self.origin.name
            && (!has_module || self.module.split("::").all(is_next))
    }

    fn has_owner_of(&self, symbol: &Symbol) -> bool {
        matches!(&self.origin.kind, Kind::Inherent(owner) | Kind::OfTrait(owner) if symbol.owner() == Some(owner))
    }

    /// What a message calls it.
    pub fn describe(&self) -> String {
        let Origin { name, kind, at, .. } = &self.origin;
        match (kind, self.is_mirror()) {
            (Kind::Inherent(owner), true) => format!("Rust's own `{owner}::{name}`"),
            (_, true) => format!("Rust's own `{name}`"),
            (Kind::Free, _) => format!("`{}::{name}`", self.module),
            (Kind::Inherent(owner) | Kind::OfTrait(owner) | Kind::Provided(owner), _) => {
                let (module, line) = (self.module, at.line);
                format!("the `{owner}::{name}` in `{module}`, on line {line}")
            }
        }
    }
}

/// What the ROM does for a call in the source.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    /// It calls the cart function with this index.
    Cart(usize),
    /// It holds the result, which the host got from the very function.
    Host,
    /// It converts, by Rust's `From`.
    Conversion,
}

/// A call in the author's code.
#[derive(PartialEq)]
pub(crate) struct Written {
    place: Place,
    /// The cart function that has it, and which of that one's calls it is.
    pub site: (usize, usize),
    pub target: Target,
}

/// All the cart code that a main script can reach.
#[derive(Default)]
pub(crate) struct Twins {
    /// The main script is the first.
    pub carts: Vec<Cart>,
    /// The calls in the author's code, by line.
    calls: FxHashMap<u32, Vec<Written>>,
    /// The functions that are passed as values: in which cart function, by which names, and to
    /// which cart function that led.
    pub values: Vec<(usize, Callee, usize)>,
    /// The cart functions that there are pointers to.
    pub pointed_to: Vec<usize>,
    /// The type of a field that cannot be compared, and a cart function that compares it.
    pub incomparable: Option<(&'static str, usize)>,
    /// The impls that the ROM takes to be derived: each trait's name, and the type.
    pub presumed: Vec<Presumed>,
    /// Each type that has a written `PartialOrd`, and its `lt`.
    pub orders: Vec<(&'static str, usize)>,
    files: FxHashMap<String, Arc<Path>>,
}

impl Twins {
    pub fn read(main: Callee, pointed_to: &[Callee]) -> Self {
        let (mut twins, mut encoder) = (Self::default(), Encoder::without_constants());
        let (mut instances, mut indices) = (Vec::new(), FxHashMap::default());
        let mut written = FxHashMap::default();
        let (mut pending, mut operators) = ([pointed_to, &[main]].concat(), FxHashSet::default());
        let (mut indirect, mut orders) = (pointed_to.to_vec(), Vec::new());
        while let Some(callee) = pending.pop() {
            if indices.contains_key(&callee.id) {
                continue;
            }
            let definition = (callee.define)(&mut encoder);
            let index = *(written.entry((definition.origin, definition.module)))
                .or_insert_with(|| twins.add(&definition));
            let (mut bodies, earlier) = (Vec::new(), indirect.len());
            for slot in &definition.slots {
                match slot {
                    Inferred::Callee(callee) => pending.push(*callee),
                    Inferred::Operator(body) => bodies.extend(*body),
                    Inferred::Type(ty)
                    | Inferred::Constant(ty, _)
                    | Inferred::Constructor(ty, _) => bodies.extend(ty.next),
                    _ => {}
                }
            }
            while let Some(body) = bodies.pop() {
                match operators.insert(body as usize).then(body) {
                    Some(Body::Cart(callee)) => indirect.push(callee),
                    Some(Body::Ordering(callees, ty)) => {
                        indirect.extend(&callees);
                        orders.push((ty, callees[0]));
                    }
                    Some(Body::Derived(parts, presumed)) => {
                        bodies.extend(parts);
                        twins.presumed.extend(presumed);
                    }
                    Some(Body::Missing(ty)) => twins.incomparable = Some((ty, index)),
                    Some(Body::Builtin | Body::Text) | None => {}
                }
            }
            pending.extend(&indirect[earlier..]);
            indices.insert(callee.id, index);
            instances.push((index, definition.slots));
        }
        for callee in indirect.into_iter().chain([main]) {
            twins.carts[indices[&callee.id]].is_indirect = true;
        }
        twins.orders = (orders.into_iter())
            .map(|(ty, lt)| (ty, indices[&lt.id]))
            .collect();
        twins.pointed_to = pointed_to.iter().map(|it| indices[&it.id]).collect();
        for (index, slots) in instances {
            twins.add_sites(index, |slot| match slots[slot] {
                Inferred::Callee(callee) => (indices[&callee.id], callee),
                _ => unreachable!("the macro made it a callee"),
            });
        }
        twins
    }

    fn add(&mut self, definition: &Definition) -> usize {
        let origin = Origin::from_bytes(definition.origin);
        let files = origin.files.iter().map(|name| {
            let file = self.files.entry(name.clone());
            file.or_insert_with(|| real_path(name.as_ref())).clone()
        });
        self.carts.push(Cart {
            files: files.collect(),
            origin,
            module: definition.module,
            compilation: definition.compilation,
            is_indirect: false,
        });
        self.carts.len() - 1
    }

    fn add_sites(&mut self, caller: usize, callee: impl Fn(usize) -> (usize, Callee)) {
        for (number, site) in self.carts[caller]
            .origin
            .sites
            .clone()
            .into_iter()
            .enumerate()
        {
            let (at, target) = match site {
                Site::Call(at, slot) => (at, Target::Cart(callee(slot.0 as usize).0)),
                Site::Host(at) => (at, Target::Host),
                Site::Conversion(at) => (at, Target::Conversion),
                Site::Value(slot) => {
                    let (value, named) = callee(slot.0 as usize);
                    self.carts[value].is_indirect = true;
                    self.values.push((caller, named, value));
                    continue;
                }
            };
            let calls = self.calls.entry(at.line).or_default();
            let place = self.carts[caller].locate(at);
            let call = place.map(|place| Written {
                place,
                site: (caller, number),
                target,
            });
            calls.extend(call.filter(|call| !calls.contains(call)));
        }
    }

    /// What the ROM does for the calls at a place in a function. Generics and macros can make that
    /// several things.
    pub fn calls_at(&self, place: Option<&Place>, caller: &Symbol) -> Vec<&Written> {
        let calls = place.and_then(|place| self.calls.get(&place.line));
        let is_here = |it: &&Written| place.is_some_and(|place| place.may_be(&it.place));
        let mut calls = Vec::from_iter(calls.into_iter().flatten().filter(is_here));
        // Each use of a macro has its calls at the same places. An alias may hide a type's name.
        let tests = [Cart::may_be_named, Cart::has_owner_of];
        for test in tests {
            let is_callers = |it: &&Written| test(&self.carts[it.site.0], caller);
            if calls.len() > 1 && calls.iter().any(is_callers) {
                calls.retain(is_callers);
            }
        }
        calls
    }

    /// Whether the place is in a file that has cart code of the author's.
    pub fn is_authors(&self, place: &Place) -> bool {
        self.files.values().any(|file| *file == place.file)
    }

    /// How each of the author's crates that has cart code was compiled.
    pub fn compilations(&self) -> Vec<&'static str> {
        let mut seen = FxHashSet::from_iter([""]);
        let all = self.carts.iter().map(|cart| cart.compilation);
        all.filter(|it| seen.insert(it)).collect()
    }
}
