//! The cart functions that a build has met. Each is read once, however often it is lowered.

use crate::diagnostic::Sources;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, PoisonError};
use vblank_codegen::ir::{FileId, Location};
use vblank_data::twin::{Callee, Inferred};
use vblank_data::{Constant, Encoder, Type};
use vblank_rom::SourceFunction;
use vblank_tree::{Function, Position, SlotId};

/// One instance of a cart function.
pub struct Definition {
    pub id: TypeId,
    pub tree: &'static Function,
    /// Whether it is the kit's.
    pub is_kit: bool,
    files: Vec<FileId>,
    slots: Vec<Inferred>,
    /// The values of the slots that are constants.
    constants: FxHashMap<u32, Rc<Constant>>,
}

impl Definition {
    pub fn slot(&self, slot: SlotId) -> &Inferred {
        &self.slots[slot.0 as usize]
    }

    pub fn constant(&self, slot: SlotId) -> (Type, &Rc<Constant>) {
        let Inferred::Constant(ty, _) = self.slot(slot) else {
            unreachable!("the macro made it a constant")
        };
        (*ty, &self.constants[&slot.0])
    }

    pub fn locate(&self, at: Position) -> Location {
        Location::new(self.files[at.file as usize], at.line, at.column)
    }
}

/// All that a build has read of a game.
#[derive(Default)]
pub struct Definitions {
    /// What makes its constants and assets.
    pub encoder: Encoder,
    /// Its files.
    pub sources: Sources,
    read: FxHashMap<TypeId, Rc<Definition>>,
}

impl Definitions {
    /// A function that lowering has come to.
    pub fn already_read(&self, callee: Callee) -> Option<Rc<Definition>> {
        self.read.get(&callee.id).cloned()
    }

    /// Reads a function. Any asset that it names is made now, and may add to the encoder's errors.
    pub(crate) fn get(&mut self, callee: Callee) -> Rc<Definition> {
        let read = self.read.entry(callee.id).or_insert_with(|| {
            let mut twin = (callee.define)(&mut self.encoder);
            let mut constants = FxHashMap::default();
            for (index, slot) in (0..).zip(&mut twin.slots) {
                if let Inferred::Constant(_, value) = slot {
                    constants.insert(index, Rc::new(std::mem::replace(value, Constant::Zero)));
                }
            }
            let files: Vec<_> = twin
                .sources
                .iter()
                .map(|source| self.sources.add(*source))
                .collect();
            let is_kit = files.iter().all(|&file| self.sources.is_kit(file));
            Rc::new(Definition {
                id: callee.id,
                tree: decode(twin.tree),
                is_kit,
                files,
                slots: twin.slots,
                constants,
            })
        });
        read.clone()
    }

    /// Where each function that has been read begins.
    pub fn source_functions(&self) -> Vec<SourceFunction> {
        let functions = self.read.values().map(|definition| {
            let Location {
                file, line, column, ..
            } = definition.locate(definition.tree.at);
            let (file, name) = (file.0, definition.tree.name.clone());
            SourceFunction {
                file,
                line,
                column,
                name,
            }
        });
        Vec::from_iter(BTreeSet::from_iter(functions))
    }
}

/// A tree is as permanent as the bytes that it comes from, so each is decoded once and kept.
fn decode(bytes: &'static [u8]) -> &'static Function {
    type Trees = FxHashMap<&'static [u8], &'static Function>;
    static TREES: LazyLock<Mutex<Trees>> = LazyLock::new(Mutex::default);
    let mut trees = TREES.lock().unwrap_or_else(PoisonError::into_inner);
    trees
        .entry(bytes)
        .or_insert_with(|| Box::leak(Box::new(Function::from_bytes(bytes))))
}
