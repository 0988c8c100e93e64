//! Builds a C project.

use std::{fs, path::Path, process::Command, time::Duration};

use vblank_rom::{Rom, prove};

use crate::{Built, Options, ProjectError};

/// The file that a project's Makefile must leave.
pub(crate) const ROM: &str = "game.rom";
/// A file that is written twice within this time may seem not to have changed.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

pub(crate) fn build(folder: &Path, options: &Options) -> Result<Built, ProjectError> {
    // Two builds at once would write the ROM under each other. Not every host can lock a folder.
    let _turn = fs::File::open(folder).inspect(|folder| drop(folder.lock()));
    let made_at = || {
        fs::metadata(folder.join(ROM))
            .and_then(|file| file.modified())
            .ok()
    };
    let old = made_at().filter(|time| time.elapsed().is_ok_and(|age| age > COARSEST_CLOCK));
    // A Makefile rarely lists every header, and cannot list a file that has gone. Only building
    // afresh is sure to test the source as it is.
    let output = Command::new("make")
        .args(["--silent", "--always-make"])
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
    if old.is_some() && made_at() == old {
        let problem = format!("`make` left an old {ROM}; have the Makefile's first rule write it");
        return Err(ProjectError::unsuitable(folder, problem));
    }
    let bytes = fs::read(folder.join(ROM)).map_err(|cause| {
        let problem =
            format!("`make` left no {ROM} ({cause}); have the Makefile's first rule write it");
        ProjectError::unsuitable(folder, problem)
    })?;
    let broken = broken_budgets(&bytes);
    let listed = |level| String::from_iter(broken.iter().map(|it| format!("{level}: {it}\n")));
    if !broken.is_empty() && !options.allow_unproven {
        let remedy = "help: make the dearest steps cheaper or fewer, or raise the budget";
        return Err(ProjectError::Build(messages + &listed("error") + remedy));
    }
    Ok(Built {
        bytes,
        warnings: messages + &listed("warning"),
    })
}

/// gcc knows nothing of budgets. What is not a ROM at all is left for its reader to explain.
fn broken_budgets(bytes: &[u8]) -> Vec<String> {
    Rom::parse(bytes).map_or(Vec::new(), |rom| {
        let proof = prove(&rom);
        proof.failures().iter().map(ToString::to_string).collect()
    })
}
