//! Why a module did not compile.

use crate::ir::Function;
use std::fmt;

/// Why a module did not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodegenError {
    /// The program does not fit a memory.
    Full {
        /// Which: "work RAM" or "the ROM".
        memory: &'static str,
        /// The bytes that it needs.
        needed: u64,
        /// The bytes that there are.
        capacity: u32,
        /// The names and sizes of the largest things in it, the largest first.
        largest: Vec<(String, u64)>,
    },
    /// The pass that was to be skipped does not exist.
    UnknownPass(String),
    /// The compiler broke one of its own rules.
    Internal {
        /// The function that it was working on.
        function: String,
        /// What is wrong.
        problem: String,
    },
}

impl CodegenError {
    pub(crate) fn internal(function: &Function, problem: impl fmt::Display) -> Self {
        Self::Internal {
            function: format!("`{}`", function.name),
            problem: problem.to_string(),
        }
    }
}

impl fmt::Display for CodegenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full {
                memory,
                needed,
                capacity,
                largest,
            } => {
                write!(
                    f,
                    "{memory} is full: the game needs {needed} bytes, and there are {capacity}. "
                )?;
                write!(f, "Make one of these smaller:")?;
                largest
                    .iter()
                    .try_for_each(|(name, size)| write!(f, "\n  {size:>9} bytes  {name}"))
            }
            Self::UnknownPass(name) => {
                let passes = crate::PASSES.join(", ");
                write!(
                    f,
                    "there is no pass called `{name}`; the passes are {passes}"
                )
            }
            Self::Internal { function, problem } => {
                write!(f, "a bug in the compiler, met in {function}: {problem}")
            }
        }
    }
}

impl std::error::Error for CodegenError {}
