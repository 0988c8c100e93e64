//! The types that a program uses, each under one number.

use crate::layout::Layout;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::cell::OnceCell;
use std::rc::Rc;
use vblank_codegen::ir::Width;
use vblank_data::{Form, Role, Type, Watch};

/// A type. Two are the same exactly when their numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty(u32);

impl Ty {
    /// The type of every closure, function and iterator.
    pub const OPAQUE: Self = Self(0);
    pub const UNIT: Self = Self(1);
    pub const BOOL: Self = Self(2);
    /// `u32` and `usize`.
    pub const WORD: Self = Self(3);
    pub const BYTE: Self = Self(4);
}

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub bytes: u32,
    pub signed: bool,
}

impl Int {
    pub const BYTE: Self = Self {
        bytes: 1,
        signed: false,
    };
    pub const WORD: Self = Self {
        bytes: 4,
        signed: false,
    };

    pub fn bits(self) -> u32 {
        self.bytes * 8
    }

    pub fn min(self) -> i64 {
        if self.signed {
            -(1 << (self.bits() - 1))
        } else {
            0
        }
    }

    pub fn max(self) -> i64 {
        self.min() + (1 << self.bits()) - 1
    }

    /// The number that a word of this type stands for.
    pub fn number(self, word: u32) -> i64 {
        if self.signed {
            (word as i32).into()
        } else {
            word.into()
        }
    }

    pub fn width(self) -> Width {
        match (self.bytes, self.signed) {
            (1, false) => Width::U8,
            (1, true) => Width::I8,
            (2, false) => Width::U16,
            (2, true) => Width::I16,
            _ => Width::Word,
        }
    }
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
    Opaque,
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
}

impl Kind {
    pub fn variants(&self) -> &[Variant] {
        match self {
            Self::Record(only, _) => std::slice::from_ref(only),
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
    /// The bytes that each kind of `Script` takes, as far as is known.
    pub script_sizes: FxHashMap<TypeId, u32>,
}

impl Types {
    pub fn new(script_sizes: FxHashMap<TypeId, u32>) -> Self {
        let mut types = Self {
            entries: Vec::new(),
            described: FxHashMap::default(),
            structures: FxHashMap::default(),
            script_sizes,
        };
        // In the order of `Ty`'s constants.
        types.add("a closure or an iterator".to_owned(), Kind::Opaque);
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

    pub fn reference(&mut self, target: Ty, mutable: bool) -> Ty {
        self.structural(Structure::Reference(target, mutable))
    }

    pub fn slice(&mut self, element: Ty) -> Ty {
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
            Structure::Array(element, count) => (
                format!("[{}; {count}]", self.name(element)),
                Kind::Array(element, count),
            ),
            Structure::Tuple(ref parts) => {
                let names: Vec<_> = parts.iter().map(|&part| self.name(part)).collect();
                let field = |(index, &ty): (usize, &Ty)| Field {
                    name: index.to_string(),
                    ty,
                    watch: Watch::No,
                };
                let only = Variant {
                    name: "",
                    tag: 0,
                    fields: parts.iter().enumerate().map(field).collect(),
                };
                (
                    format!("({})", names.join(", ")),
                    Kind::Record(only, Role::Plain),
                )
            }
        };
        let ty = self.add(name, kind);
        self.structures.insert(structure, ty);
        ty
    }

    /// The number of a type that rustc described.
    pub fn intern(&mut self, described: Type) -> Ty {
        if let Some(&ty) = self.described.get(&described.id) {
            return ty;
        }
        let structure = match (described.form)() {
            Form::Int { bytes, signed } => Structure::Int(Int { bytes, signed }),
            Form::Bool => Structure::Bool,
            Form::Reference(target, mutable) => Structure::Reference(self.intern(target), mutable),
            Form::Slice(element, mutable) => {
                let element = self.intern(element);
                Structure::Reference(self.slice(element), mutable)
            }
            Form::Str => Structure::Reference(self.slice(Ty::BYTE), false),
            Form::Array(element, count) => {
                Structure::Array(self.intern(element), count.try_into().unwrap_or(u32::MAX))
            }
            Form::Tuple(parts) => {
                Structure::Tuple(parts.into_iter().map(|part| self.intern(part)).collect())
            }
            named => return self.intern_named(described, named),
        };
        let ty = self.structural(structure);
        self.described.insert(described.id, ty);
        ty
    }

    fn intern_named(&mut self, described: Type, form: Form) -> Ty {
        // Numbered before its fields, which may refer to it.
        let ty = self.add(short_name(described.name), Kind::Opaque);
        self.described.insert(described.id, ty);
        let kind = match form {
            Form::Struct(fields, role) => Kind::Record(self.variant("", 0, fields), role),
            Form::Enum(variants) => {
                let variants: Vec<_> = variants
                    .into_iter()
                    .map(|each| self.variant(each.name, each.tag, each.fields))
                    .collect();
                let sizes = [1, 2, 4]
                    .into_iter()
                    .flat_map(|bytes| [false, true].map(|signed| Int { bytes, signed }));
                let holds = |int: &Int| {
                    variants
                        .iter()
                        .all(|each| (Int::min(*int)..=Int::max(*int)).contains(&each.tag))
                };
                let tag = sizes.clone().find(holds).unwrap_or(Int::WORD);
                Kind::Enum(variants, tag)
            }
            Form::Handle(inner) => Kind::Handle(self.intern(inner)),
            Form::Script => Kind::Script(described.id),
            _ => Kind::Char,
        };
        self.entries[ty.0 as usize].kind = Rc::new(kind);
        ty
    }

    fn variant(
        &mut self,
        name: &'static str,
        tag: i64,
        fields: Vec<vblank_data::Field>,
    ) -> Variant {
        let field = |field: vblank_data::Field| Field {
            name: field.name.to_owned(),
            ty: self.intern(field.ty),
            watch: field.watch,
        };
        Variant {
            name,
            tag,
            fields: fields.into_iter().map(field).collect(),
        }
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

/// A type's name without its modules.
pub fn short_name(full: &str) -> String {
    let is_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    full.split_inclusive(|letter| !is_path(letter))
        .filter_map(|path| path.rsplit("::").next())
        .collect()
}
