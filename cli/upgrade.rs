//! `vblank upgrade`

use std::{
    ffi::OsStr,
    path::{self, Path, PathBuf},
};

use vblank_harness::ReplayFile;
use vblank_project::Project;

use crate::{
    failure::Outcome,
    game, new,
    output::{remark, say},
    sources,
};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    /// Put back what the last upgrade replaced
    #[arg(long)]
    undo: bool,
}

pub fn run(args: Args) -> Outcome {
    let project = Project::open(&args.folder)?;
    let headers = Vec::from_iter(new::C.iter().copied().filter(|it| it.0.ends_with(".h")));
    if args.undo {
        let kept_in = project.undo_upgrade(&headers)?;
        say(format_args!(
            "The upgrade is undone. The files that this replaced are in {}.",
            kept_in.display()
        ));
        return Ok(());
    }
    let Some(upgraded) = project.upgrade(&sources::toolchain(), &headers)? else {
        say("This project has this command's toolchain already.");
        return Ok(());
    };
    let kept_in = upgraded.kept_in.display();
    say(format_args!(
        "Upgraded. The files that this replaced are in {kept_in}, and `vblank upgrade --undo` \
         puts them back."
    ));
    if upgraded.was_edited {
        remark(format_args!(
            "warning: the old toolchain had been edited, and the new one lacks those edits; \
             carry them over from {kept_in}"
        ));
    }
    check(&args.folder).map_err(|mut failure| {
        failure.message += "\nhelp: Vblank's CHANGELOG.md says what has changed, and what to do; \
                            `vblank test --bless` accepts a replay's new result";
        failure
    })
}

/// Builds the game, and checks the replays in its folder.
fn check(folder: &Path) -> Outcome {
    // A relative name could be taken for a flag, or for a bundled game.
    let full = path::absolute(folder).unwrap_or_else(|_| folder.into());
    if ReplayFile::find(folder)?.is_empty() {
        game::load(&full)?;
        say("It builds. It has no replays to check.");
        return Ok(());
    }
    let [vblank, test, game, rest] = ["vblank", "test", "--game", "--"].map(OsStr::new);
    let arguments = [vblank, test, game, full.as_ref(), rest, folder.as_ref()];
    crate::run(arguments.map(Into::into).into())
}
