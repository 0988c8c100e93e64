//! Reads a game's state by path, failing the test on a wrong one.

use vblank_vm::watch::{self, Value, Variable, WatchError};

use crate::{Harness, or_fail};

/// Part of a game's state, such as one bullet. Paths given to it start from there, and `""` is
/// the part itself.
#[derive(Clone, Copy)]
pub struct Part<'a>(Variable<'a>);

#[track_caller]
fn of_kind<T>(value: Option<T>, variable: Variable<'_>, path: &str, wanted: &str) -> T {
    match value {
        Some(value) => value,
        None => panic!("`{path}` is {}, not {wanted}", variable.kind()),
    }
}

/// The same readers serve the whole game and any part of it.
macro_rules! readers {
    ($life:lifetime, $($this:tt)+) => {
        /// The part at `path`, to read several things from.
        #[track_caller]
        pub fn at(self: $($this)+, path: &str) -> Part<$life> {
            Part(or_fail(self.find(path)))
        }

        /// The part at `path`, unless it is absent just now: past a pool's end, or in another
        /// variant. A wrong name still fails the test.
        #[track_caller]
        pub fn get(self: $($this)+, path: &str) -> Option<Part<$life>> {
            match self.find(path) {
                Err(error) if error.is_absent() => None,
                found => Some(Part(or_fail(found))),
            }
        }

        /// An integer of any width.
        #[track_caller]
        pub fn int(self: $($this)+, path: &str) -> i64 {
            let Part(variable) = self.at(path);
            of_kind(variable.int(), variable, path, "an integer")
        }

        /// A fixed-point number, exactly, or an integer.
        #[track_caller]
        pub fn number(self: $($this)+, path: &str) -> f64 {
            let Part(variable) = self.at(path);
            let fixed = variable.fixed().map(|fixed| f64::from(fixed.bits) / (1_u64 << fixed.fraction_bits) as f64);
            let number = fixed.or_else(|| variable.int().map(|int| int as f64));
            of_kind(number, variable, path, "a number")
        }

        /// The `x` and `y` of a vector.
        #[track_caller]
        pub fn point(self: $($this)+, path: &str) -> (f64, f64) {
            let part = self.at(path);
            (part.number("x"), part.number("y"))
        }

        /// A `bool`.
        #[track_caller]
        pub fn flag(self: $($this)+, path: &str) -> bool {
            let Part(variable) = self.at(path);
            of_kind(variable.flag(), variable, path, "a bool")
        }

        /// The name of the variant that an enum holds, such as `"Title"` or `"None"`.
        #[track_caller]
        pub fn variant(self: $($this)+, path: &str) -> &$life str {
            let Part(variable) = self.at(path);
            of_kind(variable.variant(), variable, path, "an enum that holds one of its variants")
        }

        /// An array's elements, or a pool's live items.
        #[track_caller]
        pub fn items(self: $($this)+, path: &str) -> impl ExactSizeIterator<Item = Part<$life>> + Clone + use<$life> {
            let Part(variable) = self.at(path);
            of_kind(variable.items(), variable, path, "an array or a pool").map(Part)
        }

        /// How many [`items`](Self::items) there are.
        #[track_caller]
        pub fn count(self: $($this)+, path: &str) -> usize {
            self.items(path).len()
        }

        /// A copy of anything, to print or to compare with a later one.
        #[track_caller]
        pub fn value(self: $($this)+, path: &str) -> Value {
            self.at(path).0.value()
        }
    };
}

impl<'a> Part<'a> {
    fn find(self, path: &str) -> Result<Variable<'a>, WatchError> {
        self.0.at(path)
    }

    readers!('a, Self);
}

/// Reading state. A path is a watch's name or any field of the game's state, such as `score`,
/// `ghosts[2].mode` or `bullets.len`. A wrong one fails the test and names the nearest right one.
impl<'a> Harness {
    fn find(&'a self, path: &str) -> Result<Variable<'a>, WatchError> {
        watch::find(self.console(), path)
    }

    readers!('a, &'a Self);
}

impl std::fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0.value())
    }
}
