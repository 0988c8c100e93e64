//! Builds a C project.

use std::{fs, path::Path, process::Command};

use crate::{Built, ProjectError};

/// The file that a project's Makefile must leave.
pub(crate) const ROM: &str = "game.rom";

pub(crate) fn build(folder: &Path) -> Result<Built, ProjectError> {
    let output = Command::new("make")
        .arg("--silent")
        .current_dir(folder)
        .output();
    let output = output.map_err(|cause| ProjectError::Program {
        program: "make".into(),
        cause,
        remedy: "a C project needs make, riscv64-unknown-elf-gcc and picolibc",
    })?;
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    if !output.status.success() {
        return Err(ProjectError::Build(messages.trim_end().into()));
    }
    let bytes = fs::read(folder.join(ROM)).map_err(|cause| {
        let problem =
            format!("`make` left no {ROM} ({cause}); have the Makefile's first rule write it");
        ProjectError::unsuitable(folder, problem)
    })?;
    Ok(Built {
        bytes,
        warnings: messages,
    })
}
