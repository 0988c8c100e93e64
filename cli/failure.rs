//! How a subcommand ends when it does not succeed.

use std::{fmt::Display, path::Path, process::ExitCode};

use vblank_project::ProjectError;
use vblank_rom::printable;

use crate::output::remark;

/// What every subcommand returns.
pub type Outcome<T = ()> = Result<T, Failure>;

/// An exit status, and a message that says what is wrong, where, and what to do.
#[derive(Clone, Debug)]
pub struct Failure {
    status: u8,
    pub message: String,
}

impl Failure {
    /// Status 1: a failed test, build or budget, or a fault.
    pub fn failed(message: impl Display) -> Self {
        Self {
            status: 1,
            message: message.to_string(),
        }
    }

    /// Status 2: bad input or usage.
    pub fn bad_input(message: impl Display) -> Self {
        Self {
            status: 2,
            message: message.to_string(),
        }
    }

    /// Status 2, for a problem with the file at `path`.
    pub fn in_file(path: &Path, problem: impl Display) -> Self {
        // A replay can name the file.
        let path = path.to_string_lossy();
        Self::bad_input(format_args!("{}: {problem}", printable(&path)))
    }

    /// A ROM's own status, which is not zero. One that does not fit a byte must not become zero.
    pub fn exit(status: i32) -> Self {
        Self {
            status: (status as u8).max(1),
            message: String::new(),
        }
    }

    pub fn is_bad_input(&self) -> bool {
        self.status == 2
    }

    /// Prints the message on standard error, and gives the exit status.
    pub fn report(self) -> ExitCode {
        // Compilers and the replay reader bring their own heading.
        let bare = self.message.is_empty() || self.message.lines().any(|l| l.starts_with("error"));
        let text = if bare {
            self.message
        } else {
            format!("error: {}", self.message)
        };
        if !text.is_empty() {
            remark(text);
        }
        ExitCode::from(self.status)
    }
}

impl From<ProjectError> for Failure {
    fn from(error: ProjectError) -> Self {
        match error {
            ProjectError::Build(_) => Self::failed(error),
            _ => Self::bad_input(error),
        }
    }
}

impl From<vblank_harness::Error> for Failure {
    fn from(error: vblank_harness::Error) -> Self {
        Self::bad_input(error)
    }
}
