//! What can go wrong with a project folder.

use std::{
    io,
    path::{Path, PathBuf},
};

/// Why a project could not be opened, built or created.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    /// The folder is not a game, or cannot become one.
    #[error("{}: {problem}", folder.display())]
    Unsuitable {
        /// The folder, as it was given.
        folder: PathBuf,
        /// What is wrong, and what to do.
        problem: String,
    },
    /// The game's source has errors. The text is the compiler's messages, with no colour codes.
    #[error("{0}")]
    Build(String),
    /// A program that the build needs could not be started.
    #[error("cannot run `{program}`: {cause}; {remedy}")]
    Program {
        /// The program's name.
        program: String,
        /// What the system said.
        cause: io::Error,
        /// How to get the program.
        remedy: &'static str,
    },
    /// A file could not be replaced, and is as it was.
    #[error(transparent)]
    Replace(#[from] vblank_media::Error),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl ProjectError {
    pub(crate) fn unsuitable(folder: &Path, problem: impl Into<String>) -> Self {
        Self::Unsuitable {
            folder: folder.into(),
            problem: problem.into(),
        }
    }

    /// For `map_err`: names the file that an error is about.
    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        |cause| Self::File {
            path: path.into(),
            cause,
        }
    }

    /// For `map_err`: cargo did not start.
    pub(crate) fn no_cargo(cause: io::Error) -> Self {
        Self::Program {
            program: "cargo".into(),
            cause,
            remedy: "install Rust from rustup.rs",
        }
    }
}
