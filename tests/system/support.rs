//! Runs the `vblank` command.

use std::{path::Path, process::Command};

/// How a command ended, and what it printed.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// `vblank` with these arguments, to be run in `folder`.
pub fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vblank"));
    command.args(arguments).current_dir(folder);
    command
}

/// Runs `vblank` to its end.
pub fn vblank(folder: &Path, arguments: &[&str]) -> Ran {
    let output = command(folder, arguments).output().unwrap();
    Ran {
        status: output.status.code().expect("no signal ends vblank"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
