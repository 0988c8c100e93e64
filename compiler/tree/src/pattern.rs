//! Patterns.

use crate::{LocalId, Position, SlotId};
use serde::{Deserialize, Serialize};

/// A pattern, and where it is.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pattern {
    /// What it matches.
    pub kind: PatternKind,
    /// Where it starts.
    pub at: Position,
}

/// What a pattern matches.
#[derive(Debug, Serialize, Deserialize)]
pub enum PatternKind {
    /// `_`.
    Anything,
    /// `name`, `ref name` or `name @ pattern`.
    Bind {
        /// The name.
        local: LocalId,
        /// For `ref`, whether it is `ref mut`.
        by_reference: Option<bool>,
        /// What follows `@`.
        also: Option<Box<Pattern>>,
    },
    /// An integer, `bool`, byte or `char` literal.
    Number(i64),
    /// A named constant.
    Constant(SlotId),
    /// A range: its ends, each a number or a constant, and whether it includes the upper one.
    Range(Option<Box<Pattern>>, Option<Box<Pattern>>, bool),
    /// `&pattern`.
    Reference(Box<Pattern>),
    /// `a | b`.
    Either(Vec<Pattern>),
    /// A struct or variant with its fields by name.
    Named(String, Vec<(String, Pattern)>),
    /// A tuple, tuple struct, variant or array with its parts in order.
    Ordered {
        /// The struct's or variant's name.
        name: Option<String>,
        /// The parts.
        parts: Vec<Pattern>,
        /// How many of them come before `..`, if there is one.
        gap: Option<usize>,
        /// The name in `name @ ..`.
        rest: Option<Box<Pattern>>,
    },
}
