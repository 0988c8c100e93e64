//! The intermediate representation: SSA over 32-bit words, with block parameters.
//!
//! Every value is one word. A narrower integer is kept sign- or zero-extended as its Rust type
//! says, and a `bool` is 0 or 1. The call graph has no cycles, every control-flow graph is
//! reducible, and every loop has a [`LoopBound`] on its header, except the frame loop of the entry
//! function. Lowering may leave blocks that nothing reaches; they mean nothing.

mod function;
mod instruction;
mod module;
mod print;

pub use function::*;
pub use instruction::*;
pub use module::*;

macro_rules! index_types {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// The position in the list that this indexes.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

index_types! {
    /// A word that is defined once.
    Value,
    /// One of [`Function::blocks`].
    BlockId,
    /// One of [`Function::slots`].
    SlotId,
    /// One of [`Module::functions`].
    FunctionId,
    /// One of [`Module::objects`].
    ObjectId,
    /// One of [`Function::inlined_calls`].
    InlinedCallId,
    /// One of [`Module::files`].
    FileId,
}

/// A place in the author's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The source file.
    pub file: FileId,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
    /// The call that this code has taken the place of, if it was inlined.
    pub call: Option<InlinedCallId>,
}

impl Location {
    /// A place in code that has not been inlined.
    pub const fn new(file: FileId, line: u32, column: u32) -> Self {
        Self {
            file,
            line,
            column,
            call: None,
        }
    }
}
