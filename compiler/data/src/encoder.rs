//! The state that values share while they are turned into ROM data.

use crate::twin::Callee;
use crate::{Blob, Constant, ImageSize};
use std::any::{Any, TypeId};
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

/// Deeper than any table nests its references, and far short of the stack's limit.
const MAX_REFERENCE_DEPTH: usize = 200;

/// Something wrong with an asset or a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong, where in the asset, and what to do.
    pub message: String,
    /// The Rust source at fault, as a file, line and column. If there is none, the compiler points
    /// at the code that uses the value.
    pub place: Option<(PathBuf, u32, u32)>,
}

/// An asset for the ROM's list, which tools read.
#[derive(Clone, Debug)]
pub struct ListedAsset {
    /// Its name in the source.
    pub name: String,
    /// What it is, such as `sheet` or `music`.
    pub kind: String,
    /// Its data.
    pub blob: Rc<Blob>,
}

type Hook = Box<dyn FnOnce(&mut Encoder)>;

/// What encoding needs, and what it yields besides constants.
#[derive(Default)]
pub struct Encoder {
    /// Reasons that the build fails.
    pub errors: Vec<Problem>,
    /// Things that the author should know.
    pub warnings: Vec<Problem>,
    /// The files that assets were read from.
    pub files: Vec<PathBuf>,
    /// The assets that tools can show.
    pub assets: Vec<ListedAsset>,
    /// What video memory and registers hold at power-on, by address.
    pub device_memory: Vec<(u32, Rc<Blob>)>,
    /// A size that each letter of each font fits in.
    pub largest_letter: ImageSize,
    /// The bytes in the longest text so far.
    pub longest_text: usize,
    /// Gives the kit's function for an operator on 64-bit integers, by its trait's name.
    pub wide_operator: Option<fn(&str) -> Callee>,
    /// The functions that there are pointers to, numbered from 1.
    pub pointed_to: Vec<Callee>,
    /// Whether pools report their pushes in this build.
    pub counts_pushes: bool,
    pub(crate) skips_constants: bool,
    /// The characters beyond ASCII in all the text so far, for fonts to supply.
    pub characters: BTreeSet<char>,
    shared: HashMap<TypeId, Box<dyn Any>>,
    made: HashMap<usize, Constant>,
    hooks: Vec<Hook>,
    depth: usize,
}

impl Encoder {
    /// An encoder with which twins are read for their calls alone, so that no asset is made twice.
    pub fn without_constants() -> Self {
        Self {
            skips_constants: true,
            ..Self::default()
        }
    }

    /// The build's one value of type `T`, such as its palette.
    pub fn shared<T: Any + Default>(&mut self) -> &mut T {
        let value = self.shared.entry(TypeId::of::<T>());
        let value = value.or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("stored under its own type")
    }

    /// Runs `make` only the first time that this `static` is met.
    pub fn once<K>(
        &mut self,
        key: &'static K,
        make: impl FnOnce(&mut Self) -> Constant,
    ) -> Constant {
        let key = std::ptr::from_ref(key).addr();
        if let Some(made) = self.made.get(&key) {
            return made.clone();
        }
        let made = make(self);
        self.made.insert(key, made.clone());
        made
    }

    /// A pointer to a function.
    pub fn pointer(&mut self, callee: Callee) -> Constant {
        let known = self.pointed_to.iter().position(|it| it.id == callee.id);
        let index = known.unwrap_or_else(|| {
            self.pointed_to.push(callee);
            self.pointed_to.len() - 1
        });
        Constant::Word(index as u32 + 1)
    }

    /// Fails the build, and gives a constant that will stand in for a value of any type.
    pub fn error(&mut self, message: impl Into<String>) -> Constant {
        self.errors.push(Problem {
            message: message.into(),
            place: None,
        });
        Constant::Zero
    }

    /// Runs `hook` once everything has been encoded.
    pub fn finally(&mut self, hook: impl FnOnce(&mut Self) + 'static) {
        self.hooks.push(Box::new(hook));
    }

    /// Runs the hooks, in the order that they were given.
    pub fn finish(&mut self) {
        while !self.hooks.is_empty() {
            self.hooks.remove(0)(self);
        }
    }

    /// Encodes what a reference refers to.
    pub fn reference(&mut self, target: impl FnOnce(&mut Self) -> Constant) -> Constant {
        if self.depth >= MAX_REFERENCE_DEPTH || !self.errors.is_empty() {
            if self.errors.is_empty() {
                self.error("this constant refers to itself; link its parts by index instead");
            }
            return Constant::Zero;
        }
        self.depth += 1;
        let target = target(self);
        self.depth -= 1;
        Constant::Reference(Rc::new(target))
    }
}
