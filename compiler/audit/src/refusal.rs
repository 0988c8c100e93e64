//! What the audit has against a game.

use std::{fmt::Display, path::Path, sync::Arc};

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file, with links followed.
    pub file: Arc<Path>,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1. It is 0 where rustc gives none, as it does for MSVC.
    pub column: u32,
}

impl Place {
    /// Whether this is `other`, as far as rustc's listing can tell.
    pub(crate) fn may_be(&self, other: &Self) -> bool {
        self.line == other.line
            && (self.column == other.column || self.column == 0)
            && self.file == other.file
    }
}

/// The one name that a file has, by whichever path it was reached.
pub(crate) fn real_path(path: &Path) -> Arc<Path> {
    path.canonicalize().as_deref().unwrap_or(path).into()
}

/// Why a ROM is not built.
#[derive(Debug, PartialEq)]
pub struct Refusal {
    /// The cause.
    pub message: String,
    /// The cart code at fault.
    pub place: Option<Place>,
    /// The remedy.
    pub help: String,
}

impl Refusal {
    pub(crate) fn new(message: String, place: Option<&Place>, help: &str) -> Box<Self> {
        Box::new(Self {
            message,
            place: place.cloned(),
            help: help.into(),
        })
    }

    /// What cannot be checked is not built.
    pub(crate) fn unchecked(cause: impl Display) -> Box<Self> {
        Self::new(
            format!("cannot ask rustc which functions the cart code calls: {cause}"),
            None,
            "a ROM is built where cargo compiled the game, with that rustc, source and `target` \
             folder in place: run the build again there",
        )
    }
}
