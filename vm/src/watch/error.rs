//! Why a path or a value was refused.

use std::ops::Range;

/// Why a path could not be followed, or a value does not suit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct WatchError {
    pub(crate) message: String,
    /// The bytes of the path that are at fault.
    pub(crate) span: Range<usize>,
    absent: bool,
}

impl WatchError {
    pub(crate) fn mistake(span: Range<usize>, message: String) -> Self {
        Self {
            message,
            span,
            absent: false,
        }
    }

    pub(crate) fn absent(span: Range<usize>, message: String) -> Self {
        Self {
            message,
            span,
            absent: true,
        }
    }

    /// Whether the path is right but leads nowhere just now, like the tenth item of a pool that
    /// holds three. Any other error would be the same on every frame.
    pub fn is_absent(&self) -> bool {
        self.absent
    }
}

/// "; did you mean `x`?", or nothing if there are no names.
pub(crate) fn suggestion<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    vblank_rom::nearest(word, names)
        .map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}
