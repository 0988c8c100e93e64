//! `vblank new`

use std::path::PathBuf;

use vblank_project::NewProject;

use crate::{
    failure::{Failure, Outcome},
    game,
    output::say,
    sources,
};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make. Its name is the game's title and, with a random tag, its id
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language to write the game in
    #[arg(long, value_enum, ignore_case = true, default_value_t = Language::Rust)]
    lang: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
    C,
}

/// Lists files as `path in the project`, or `path = template` where the template has another name
/// so that cargo and git do not act on it here.
macro_rules! templates {
    ($folder:literal: $($path:literal $(= $template:literal)?),* $(,)?) => {
        &[$(($path, templates!(@text $folder $path $($template)?))),*]
    };
    (@text $folder:literal $path:literal $template:literal) => { templates!(@text $folder $template) };
    (@text $folder:literal $path:literal) => { include_str!(concat!("templates/", $folder, "/", $path)) };
}

const RUST: &[(&str, &str)] = templates!("rust":
    "Cargo.toml" = "Cargo.toml.in",
    ".gitignore" = "gitignore",
    ".github/workflows/test.yml" = "workflow.yml",
    "README.md",
    "src/lib.rs",
    "src/art.rs",
    "tests/game.rs",
    "replays/opening.replay",
);

pub const C: &[(&str, &str)] = templates!("c":
    ".gitignore" = "gitignore",
    ".github/workflows/test.yml" = "workflow.yml",
    "README.md",
    "Makefile",
    "main.c",
    "start.c",
    "text.c",
    "bounds.awk",
    "vblank.h",
    "vblank_hardware.h",
    "vblank.ld",
    "replays/opening.replay",
);

pub fn run(args: Args) -> Outcome {
    let mut project = NewProject::new(&args.folder);
    let name = vblank_rom::without_tag(project.id());
    if game::bundled(name).is_some() {
        let problem =
            format!("a bundled game is called `{name}`; choose another name, such as `my-{name}`");
        return Err(Failure::in_file(&args.folder, problem));
    }
    let (templates, source) = match args.lang {
        Language::Rust => (RUST, "src/lib.rs"),
        Language::C => (C, "main.c"),
    };
    for (path, template) in templates {
        project.add_template(path, template);
    }
    if let Language::Rust = args.lang {
        project.add_toolchain(&sources::toolchain());
    }
    project.write()?;
    say(format_args!(
        "Made the game `{}` in {}. Its source is {source}. In that folder:\n  \
         vblank play . --watch    play it, and see each edit as you save it\n  \
         vblank build .           write game.rom",
        project.id(),
        args.folder.display(),
    ));
    Ok(())
}
