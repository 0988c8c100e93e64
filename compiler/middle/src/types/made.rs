//! The types that rustc cannot describe, and the compiler makes itself.

use super::Ty;
use vblank_data::twin::Callee;

#[derive(Clone, Copy, Debug)]
pub enum Made {
    /// One of the program's closures. Its fields are what it captures.
    Closure(usize),
    /// A function that is named, and not called.
    Function(Callee),
    /// A struct or a variant that is named as a function: its type, and which variant.
    Constructor(Ty, u32),
    /// Its fields are what it adapts, the adapter's argument, and how far it has got.
    Iterator(Adapter),
}

/// The iterators that the compiler knows. The kit makes the others from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Adapter {
    Indexed(Indexed),
    /// What an `Option` or a `Result` holds.
    Single,
    /// `iter::from_fn`.
    Generate,
    Map,
    Filter,
    /// `copied`.
    Copy,
    /// `enumerate`.
    Count,
    /// `take`.
    Limit,
    /// `zip`.
    Pair,
    /// `rev`.
    Backwards,
    /// The same items, from an iterator that would give others if it were reversed.
    Forwards,
    /// `take_while`. One that is not fused goes on if it is asked again.
    While {
        is_fused: bool,
    },
    Chain,
    Flatten,
    /// `peekable`. Its argument is what the last look at the next item gave, if that is not yet taken.
    Peek,
}

/// The iterators that can give any of their items at once, with no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Indexed {
    /// Those of an array, a slice or a range.
    Items,
    Copied,
    Enumerate,
    Rev,
    Zip,
    Skip,
    StepBy,
    Take,
    /// `map`, by one of the kit's closures that has no effect.
    View,
}
