//! Expressions and statements.

use crate::{LabelId, LocalId, Pattern, Position, SlotId};
use serde::{Deserialize, Serialize};

/// An expression, and where it is.
#[derive(Debug, Serialize, Deserialize)]
pub struct Expr {
    /// What it computes.
    pub kind: ExprKind,
    /// Where its most telling token is.
    pub at: Position,
}

/// What an expression computes. A slot that is not described holds the expression's type, and is
/// absent where the value is not used.
#[derive(Debug, Serialize, Deserialize)]
pub enum ExprKind {
    /// A literal, or anything else that the host works out.
    Constant(SlotId),
    /// A local.
    Local(LocalId),
    /// In a closure, an outer `mut` local or a field of one, and whether that is `Copy`.
    Captured(Box<Expr>, SlotId),
    /// A function that is named and not called.
    Function(SlotId),
    /// A closure.
    Closure(Box<Closure>),
    /// `base.name`.
    Field(Box<Expr>, String),
    /// `base[index]`, with its `Index` and `IndexMut`, and whether Rust indexes it with no call,
    /// if the index may run code.
    Index(Box<Expr>, Box<Expr>, [SlotId; 2], Option<SlotId>),
    /// `*reference`.
    Dereference(Box<Expr>),
    /// `&place`, or `&mut place` if the flag is set.
    Borrow(Box<Expr>, bool),
    /// `-a` or `!a`, with its operator.
    Unary(UnaryOp, Box<Expr>, SlotId),
    /// `a + b` and the like, with its operator.
    Binary(BinaryOp, Box<Expr>, Box<Expr>, SlotId),
    /// `place += value` and the like.
    Update {
        /// What it does.
        op: BinaryOp,
        /// What it changes.
        place: Box<Expr>,
        /// What by.
        value: Box<Expr>,
        /// Its operator.
        body: SlotId,
        /// Whether the source's own types make both sides scalars, unless the value is a literal.
        are_scalars: Option<SlotId>,
    },
    /// `a && b`.
    And(Box<Expr>, Box<Expr>),
    /// `a || b`.
    Or(Box<Expr>, Box<Expr>),
    /// `let pattern = value`, as a condition.
    Matches(Pattern, Box<Expr>),
    /// `place = value`.
    Assign(Box<Expr>, Box<Expr>),
    /// `value as T`.
    Cast(Box<Expr>, SlotId),
    /// `value.into()` or `T::from(value)`, with its operator and then its type.
    Convert(Box<Expr>, SlotId, SlotId),
    /// A struct, variant, tuple or range.
    Construct {
        /// Its type.
        ty: SlotId,
        /// The last name in its path, which tells an enum's variant.
        name: String,
        /// Its fields, in the order written.
        fields: Vec<(String, Expr)>,
        /// What follows `..`.
        rest: Option<Box<Expr>>,
    },
    /// `[a, b, c]`.
    Array(Vec<Expr>, SlotId),
    /// `[a; N]`.
    Repeat(Box<Expr>, SlotId),
    /// A call of a named function.
    Call {
        /// The function.
        callee: SlotId,
        /// Its arguments.
        arguments: Vec<Expr>,
        /// Whether the first of them is a method's receiver.
        is_method: bool,
    },
    /// A call of a closure.
    CallValue(Box<Expr>, Vec<Expr>),
    /// `call.await`.
    Await(Box<Expr>),
    /// `{ ... }`.
    Block(Block),
    /// `'label: { ... }`.
    Labelled(LabelId, Block, Option<SlotId>),
    /// `if`, with its condition and its two branches.
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>, Option<SlotId>),
    /// `match`.
    Match(Box<Expr>, Vec<Arm>, Option<SlotId>),
    /// `loop`, `while` or `for`.
    Loop(Box<Loop>),
    /// A statement's value, with the constant in the `#[bound]` for the loops that it calls.
    Bounded(SlotId, Box<Expr>),
    /// `break`.
    Break(LabelId, Option<Box<Expr>>),
    /// `continue`.
    Continue(LabelId),
    /// `return`.
    Return(Option<Box<Expr>>),
    /// `value?`.
    Try(Box<Expr>),
    /// `panic!`, with its message.
    Fault(String),
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnaryOp {
    /// `-`
    Neg,
    /// `!`
    Not,
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
    /// `%`
    Rem,
    /// `&`
    BitAnd,
    /// `|`
    BitOr,
    /// `^`
    BitXor,
    /// `<<`
    Shl,
    /// `>>`
    Shr,
    /// `==`
    Eq,
    /// `!=`
    Ne,
    /// `<`
    Lt,
    /// `<=`
    Le,
    /// `>`
    Gt,
    /// `>=`
    Ge,
}

impl BinaryOp {
    /// Whether it compares, and so only borrows its operands.
    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge
        )
    }
}

/// Statements in braces.
#[derive(Debug, Serialize, Deserialize)]
pub struct Block {
    /// What it does.
    pub statements: Vec<Statement>,
    /// What it gives.
    pub tail: Option<Box<Expr>>,
}

/// One step of a block.
#[derive(Debug, Serialize, Deserialize)]
pub enum Statement {
    /// `let`.
    Let {
        /// What it binds.
        pattern: Pattern,
        /// Its type, if that is written or there is no value.
        ty: Option<SlotId>,
        /// Its value.
        value: Option<Expr>,
        /// Its `else`.
        otherwise: Option<Box<Expr>>,
    },
    /// An expression whose value is not used.
    Do(Expr),
}

/// An arm of a `match`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Arm {
    /// What it matches.
    pub pattern: Pattern,
    /// Its `if`.
    pub guard: Option<Expr>,
    /// What it gives.
    pub body: Expr,
}

/// A loop.
#[derive(Debug, Serialize, Deserialize)]
pub struct Loop {
    /// What its `break` and `continue` name.
    pub label: LabelId,
    /// What ends it.
    pub kind: LoopKind,
    /// What it repeats.
    pub body: Expr,
    /// The constant in its `#[bound]`.
    pub bound: Option<SlotId>,
}

/// What ends a loop.
#[derive(Debug, Serialize, Deserialize)]
pub enum LoopKind {
    /// `loop`, with the type of its `break`s.
    Forever(Option<SlotId>),
    /// `while`.
    While(Expr),
    /// `for`, with its `IntoIterator`.
    For(Pattern, Expr, SlotId),
}

/// A closure.
#[derive(Debug, Serialize, Deserialize)]
pub struct Closure {
    /// Its parameters, each with its type.
    pub parameters: Vec<(Pattern, SlotId)>,
    /// The type that it returns.
    pub result: SlotId,
    /// Its code.
    pub body: Expr,
    /// The outer locals that it uses.
    pub captures: Vec<LocalId>,
    /// Whether it is `move`.
    pub moves: bool,
    /// Whether it is written in a call's arguments, where a bound can decide which `Fn` traits it has.
    pub is_argument: bool,
    /// Whether it is `async`.
    pub is_script: bool,
}
