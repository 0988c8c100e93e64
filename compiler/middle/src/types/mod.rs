//! The types that a program uses, each under one number.

mod described;
mod int;
mod made;

pub use int::Int;
pub use made::{Adapter, Indexed, Made};

use crate::layout::{Layout, SCRIPT_HEADER_BYTES};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::TypeId;
use std::cell::OnceCell;
use std::rc::Rc;
use vblank_data::operator::Body;
use vblank_data::twin::Callee;
use vblank_data::{Role, Type, Watch};

/// A type. Two are the same exactly when their numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty(u32);

impl Ty {
    pub const UNIT: Self = Self(0);
    pub const BOOL: Self = Self(1);
    /// `u32` and `usize`.
    pub const WORD: Self = Self(2);
    pub const BYTE: Self = Self(3);
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub ty: Ty,
    pub watch: Watch,
}

/// An enum's variant, or the one variant that a struct or a tuple has.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: &'static str,
    pub tag: i64,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Int(Int),
    Bool,
    Char,
    /// The flag is set for `&mut`.
    Reference(Ty, bool),
    /// `[T]`, and `str` as `[u8]`. Only a place can have this type.
    Slice(Ty),
    Array(Ty, u32),
    /// A struct or a tuple.
    Record(Variant, Role),
    /// The integer is the tag's type.
    Enum(Vec<Variant>, Int),
    Handle(Ty),
    Script(TypeId),
    /// A type that rustc cannot describe, and the fields that the compiler gives it.
    Made(Variant, Made),
}

impl Kind {
    pub fn variants(&self) -> &[Variant] {
        match self {
            Self::Record(only, _) | Self::Made(only, _) => std::slice::from_ref(only),
            Self::Enum(variants, _) => variants,
            _ => &[],
        }
    }
}

/// What identifies a type that has no name of its own.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Structure {
    Int(Int),
    Bool,
    Reference(Ty, bool),
    Slice(Ty),
    Array(Ty, u32),
    Tuple(Vec<Ty>),
    Iterator(Adapter, Vec<Ty>),
    Constructor(Ty, u32),
    Pointer(Vec<Ty>, Ty),
}

struct Entry {
    name: String,
    kind: Rc<Kind>,
    layout: OnceCell<Rc<Layout>>,
}

pub struct Types {
    entries: Vec<Entry>,
    described: FxHashMap<TypeId, Ty>,
    structures: FxHashMap<Structure, Ty>,
    functions: FxHashMap<(TypeId, bool), Ty>,
    pointer_parameters: FxHashMap<Ty, Vec<Ty>>,
    /// The pointers that rustc described, by its names for them.
    pointers: FxHashMap<&'static str, Ty>,
    /// What rustc said of each type that has a name.
    named: FxHashMap<Ty, Type>,
    /// Those that may hold a reference to a local, and have not been checked for a way to themselves.
    pub borrowing: Vec<Ty>,
    /// The bytes that each kind of `Script` takes, as far as is known.
    script_sizes: FxHashMap<TypeId, u32>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self {
            entries: Vec::new(),
            described: FxHashMap::default(),
            structures: FxHashMap::default(),
            functions: FxHashMap::default(),
            pointer_parameters: FxHashMap::default(),
            pointers: FxHashMap::default(),
            named: FxHashMap::default(),
            borrowing: Vec::new(),
            script_sizes: FxHashMap::default(),
        };
        // In the order of `Ty`'s constants.
        types.tuple(Vec::new());
        for structure in [
            Structure::Bool,
            Structure::Int(Int::WORD),
            Structure::Int(Int::BYTE),
        ] {
            types.structural(structure);
        }
        types
    }
}

impl Types {
    /// The bytes that a kind of `Script` takes, as far as is known.
    pub fn script_size(&self, id: TypeId) -> u32 {
        self.script_sizes
            .get(&id)
            .copied()
            .unwrap_or(SCRIPT_HEADER_BYTES)
    }

    /// Changes the size of a kind of `Script`, and so of all that holds one.
    pub fn set_script_size(&mut self, id: TypeId, size: u32) {
        self.script_sizes.insert(id, size);
        self.entries
            .iter_mut()
            .for_each(|entry| drop(entry.layout.take()));
    }

    fn add(&mut self, name: String, kind: Kind) -> Ty {
        self.entries.push(Entry {
            name,
            kind: Rc::new(kind),
            layout: OnceCell::new(),
        });
        Ty(self.entries.len() as u32 - 1)
    }

    pub fn kind(&self, ty: Ty) -> Rc<Kind> {
        self.entries[ty.0 as usize].kind.clone()
    }

    pub fn name(&self, ty: Ty) -> &str {
        &self.entries[ty.0 as usize].name
    }

    pub fn layout(&self, ty: Ty) -> Rc<Layout> {
        let entry = &self.entries[ty.0 as usize];
        entry
            .layout
            .get_or_init(|| Rc::new(Layout::of(&entry.kind, self)))
            .clone()
    }

    /// How an integer, `bool` or `char` is held.
    pub fn int(&self, ty: Ty) -> Option<Int> {
        match *self.entries[ty.0 as usize].kind {
            Kind::Int(int) => Some(int),
            Kind::Bool => Some(Int::BYTE),
            Kind::Char => Some(Int::WORD),
            _ => None,
        }
    }

    /// What a reference refers to, and whether it is `&mut`.
    pub fn target(&self, ty: Ty) -> Option<(Ty, bool)> {
        match *self.entries[ty.0 as usize].kind {
            Kind::Reference(target, mutable) => Some((target, mutable)),
            _ => None,
        }
    }

    /// The element of an array or a slice, and an array's length.
    pub fn element(&self, ty: Ty) -> Option<(Ty, Option<u32>)> {
        match *self.entries[ty.0 as usize].kind {
            Kind::Array(element, count) => Some((element, Some(count))),
            Kind::Slice(element) => Some((element, None)),
            _ => None,
        }
    }

    pub fn is_slice(&self, ty: Ty) -> bool {
        matches!(self.element(ty), Some((_, None)))
    }

    /// The slice of the same elements as an array or a slice.
    pub fn slice_of(&self, ty: Ty) -> Option<Ty> {
        self.structures
            .get(&Structure::Slice(self.element(ty)?.0))
            .copied()
    }

    pub fn made(&self, ty: Ty) -> Option<Made> {
        match *self.entries[ty.0 as usize].kind {
            Kind::Made(_, made) => Some(made),
            _ => None,
        }
    }

    /// Whether one type is a handle for the other.
    pub fn is_unwrapping(&self, from: Ty, to: Ty) -> bool {
        matches!(*self.kind(from), Kind::Handle(inner) if inner == to)
    }

    /// The type of one of the program's closures, which captures nothing so far.
    pub fn closure(&mut self, index: usize) -> Ty {
        self.add(
            format!("{{closure {index}}}"),
            Kind::Made(numbered(&[]), Made::Closure(index)),
        )
    }

    /// Gives a closure its captures. Nothing has asked for its layout yet.
    pub fn set_captures(&mut self, closure: Ty, captures: &[Ty]) {
        let made = self.made(closure).expect("it is a closure");
        self.entries[closure.0 as usize].kind = Rc::new(Kind::Made(numbered(captures), made));
    }

    pub fn function(&mut self, callee: Callee) -> Ty {
        let key = (callee.id, callee.is_as_named);
        self.functions.get(&key).copied().unwrap_or_else(|| {
            let ty = self.add(
                "{function}".to_owned(),
                Kind::Made(numbered(&[]), Made::Function(callee)),
            );
            self.functions.insert(key, ty);
            ty
        })
    }

    /// The type of a pointer to a function, which is a handle for its number.
    pub fn pointer(&mut self, parameters: Vec<Ty>, result: Ty) -> Ty {
        self.structural(Structure::Pointer(parameters, result))
    }

    /// What a function pointer takes, if a type is one.
    pub fn pointer_parameters(&self, ty: Ty) -> Option<&[Ty]> {
        self.pointer_parameters.get(&ty).map(Vec::as_slice)
    }

    pub fn pointer_named(&self, name: &str) -> Option<Ty> {
        self.pointers.get(name).copied()
    }

    pub fn iterator(&mut self, adapter: Adapter, parts: Vec<Ty>) -> Ty {
        self.structural(Structure::Iterator(adapter, parts))
    }

    pub fn constructor(&mut self, made: Ty, variant: u32) -> Ty {
        self.structural(Structure::Constructor(made, variant))
    }

    /// A type's `Iterator::next`, if that is cart code.
    pub fn next_of(&self, ty: Ty) -> Option<Callee> {
        match self.named.get(&ty)?.next?() {
            Body::Cart(next) => Some(next),
            _ => None,
        }
    }

    /// The variant of an `Option` or a `Result` that has an item.
    pub fn full_variant(&self, ty: Ty) -> Option<usize> {
        self.named.get(&ty)?.full_variant
    }

    /// Whether a value of a type can lead to another, through references.
    pub fn leads_to_itself(&self, ty: Ty) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![ty]);
        while let Some(whole) = pending.pop() {
            let kind = self.kind(whole);
            let fields = kind.variants().iter().flat_map(|it| &it.fields);
            let inner = match *kind {
                Kind::Reference(inner, _) | Kind::Slice(inner) | Kind::Array(inner, _) => {
                    Some(inner)
                }
                _ => None,
            };
            pending.extend(
                fields
                    .map(|it| it.ty)
                    .chain(inner)
                    .filter(|&it| seen.insert(it)),
            );
        }
        seen.contains(&ty)
    }

    pub fn array(&mut self, element: Ty, count: u32) -> Ty {
        self.structural(Structure::Array(element, count))
    }

    pub fn reference(&mut self, target: Ty, mutable: bool) -> Ty {
        self.structural(Structure::Reference(target, mutable))
    }

    fn slice(&mut self, element: Ty) -> Ty {
        self.structural(Structure::Slice(element))
    }

    pub fn tuple(&mut self, parts: Vec<Ty>) -> Ty {
        self.structural(Structure::Tuple(parts))
    }

    pub fn integer(&mut self, int: Int) -> Ty {
        self.structural(Structure::Int(int))
    }

    fn structural(&mut self, structure: Structure) -> Ty {
        if let Some(&ty) = self.structures.get(&structure) {
            return ty;
        }
        let (name, kind) = match structure {
            Structure::Int(int) => (
                format!("{}{}", if int.signed { 'i' } else { 'u' }, int.bits()),
                Kind::Int(int),
            ),
            Structure::Bool => ("bool".to_owned(), Kind::Bool),
            Structure::Reference(target, mutable) => {
                let name = format!(
                    "&{}{}",
                    if mutable { "mut " } else { "" },
                    self.name(target)
                );
                (name, Kind::Reference(target, mutable))
            }
            Structure::Slice(element) => {
                (format!("[{}]", self.name(element)), Kind::Slice(element))
            }
            Structure::Array(element, count) => {
                // So that `slice_of` finds it.
                self.slice(element);
                (
                    format!("[{}; {count}]", self.name(element)),
                    Kind::Array(element, count),
                )
            }
            Structure::Constructor(made, variant) => (
                "{function}".to_owned(),
                Kind::Made(numbered(&[]), Made::Constructor(made, variant)),
            ),
            Structure::Pointer(ref parameters, result) => {
                (self.pointer_parameters).insert(Ty(self.entries.len() as u32), parameters.clone());
                let names: Vec<_> = parameters.iter().map(|&it| self.name(it)).collect();
                let name = format!("fn({}) -> {}", names.join(", "), self.name(result));
                (name, Kind::Handle(Ty::WORD))
            }
            Structure::Iterator(adapter, ref parts) => (
                "{iterator}".to_owned(),
                Kind::Made(numbered(parts), Made::Iterator(adapter)),
            ),
            Structure::Tuple(ref parts) => {
                let names: Vec<_> = parts.iter().map(|&part| self.name(part)).collect();
                (
                    format!("({})", names.join(", ")),
                    Kind::Record(numbered(parts), Role::Plain),
                )
            }
        };
        let ty = self.add(name, kind);
        self.structures.insert(structure, ty);
        ty
    }

    /// Whether a value of this type is or holds a closure, a function or an iterator.
    pub fn holds_made(&self, ty: Ty) -> bool {
        self.holds(ty, &|kind| matches!(kind, Kind::Made(..)))
    }

    /// Whether a value of this type holds, itself and not through a reference, one that passes `test`.
    pub fn holds(&self, ty: Ty, test: &impl Fn(&Kind) -> bool) -> bool {
        let kind = self.kind(ty);
        test(&kind)
            || match *kind {
                Kind::Array(inner, _) | Kind::Handle(inner) => self.holds(inner, test),
                _ => kind
                    .variants()
                    .iter()
                    .flat_map(|each| &each.fields)
                    .any(|field| self.holds(field.ty, test)),
            }
    }
}

/// Fields that have numbers for names.
fn numbered(parts: &[Ty]) -> Variant {
    let field = |(index, &ty): (usize, &Ty)| Field {
        name: index.to_string(),
        ty,
        watch: Watch::No,
    };
    Variant {
        name: "",
        tag: 0,
        fields: parts.iter().enumerate().map(field).collect(),
    }
}

/// A type's name without its modules.
pub fn short_name(full: &str) -> String {
    let is_path = |letter: char| letter.is_alphanumeric() || "_:{}".contains(letter);
    full.split_inclusive(|letter| !is_path(letter))
        .filter_map(|path| path.rsplit("::").next())
        .collect()
}
