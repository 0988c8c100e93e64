//! The syntax tree that Vblank's macros hand to its compiler.
//!
//! The tree has no types and no paths. Local names are resolved to [`LocalId`]s, and all that only
//! rustc can know is left in numbered slots. It travels as a byte string, which keeps a macro's
//! expansion small.

mod expression;
pub mod origin;
mod pattern;

pub use expression::{
    Arm, BinaryOp, Block, Closure, Expr, ExprKind, Loop, LoopKind, Statement, UnaryOp,
};
pub use pattern::{Pattern, PatternKind};

use serde::{Deserialize, Serialize};

/// Something that rustc inferred: a type, a constant, a callee or an operator.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SlotId(pub u32);

/// One of [`Function::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LocalId(pub u32);

/// A loop or block that `break` can leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabelId(pub u32);

/// A place in the source.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position {
    /// Which of the function's files. One that a macro wrote may be in several.
    pub file: u32,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

/// A cart function.
#[derive(Debug, Serialize, Deserialize)]
pub struct Function {
    /// Its name, after that of its type if it has one.
    pub name: String,
    /// Where its name is.
    pub at: Position,
    /// Its parameters, each with its type.
    pub parameters: Vec<(Pattern, SlotId)>,
    /// The positions of those that could be closures, each with whether its bounds make it `Copy`.
    pub generic_parameters: Vec<(usize, SlotId)>,
    /// The type that it returns.
    pub result: SlotId,
    /// Its code.
    pub body: Expr,
    /// Every name that it binds, those in its closures included.
    pub locals: Vec<Local>,
    /// Whether it is `async`.
    pub is_script: bool,
    /// How it is inlined.
    pub inline: Inline,
    /// The constant in its `#[budget]`.
    pub budget: Option<SlotId>,
    /// The name by which the compiler knows it, if the compiler supplies its code.
    pub intrinsic: Option<String>,
}

/// A name that a pattern binds.
#[derive(Debug, Serialize, Deserialize)]
pub struct Local {
    /// The name.
    pub name: String,
    /// Whether it is declared `mut`.
    pub mutable: bool,
}

/// What the author asked about inlining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inline {
    /// Nothing.
    Auto,
    /// `#[inline]`.
    Hint,
    /// `#[inline(never)]`.
    Never,
    /// `#[inline(always)]`.
    Always,
    /// `#[track_caller]`: always, and its code counts as the caller's line.
    AsCaller,
}

impl Function {
    /// The bytes that a twin holds.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a tree has only sized sequences")
    }

    /// Reads what [`Function::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes).expect("the macros and the compiler are of one version")
    }
}
