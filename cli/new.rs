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
    /// The game to start from, in Rust [default: arcade]
    #[arg(long, value_enum, ignore_case = true, value_name = "NAME")]
    template: Option<Template>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// The shortest: catch stars and dodge rocks
    Arcade,
    /// A Tiled map with slopes, an Aseprite hero, and the kit's title, pause and scores
    Platformer,
    /// A dungeon, dialogue in two languages, a bag and a save
    Rpg,
    /// Reversi, by pointer or pad, for two players or against the computer
    Puzzle,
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

type Files<Contents> = &'static [(&'static str, Contents)];

/// What every Rust project has.
const RUST: Files<&str> = templates!("rust":
    "Cargo.toml" = "Cargo.toml.in",
    ".gitignore" = "gitignore",
    ".github/workflows/test.yml" = "workflow.yml",
    "rustfmt.toml",
);

/// Lists a game's own files, after those that each has.
macro_rules! game {
    ($folder:literal: $($path:literal),*) => {
        templates!($folder: "README.md", "src/lib.rs", "src/art.rs", "tests/game.rs",
            "replays/opening.replay", $($path),*)
    };
}

impl Template {
    fn texts(self) -> Files<&'static str> {
        match self {
            Self::Arcade => game!("rust":),
            Self::Platformer => {
                game!("platformer": "src/hero.rs", "src/level.rs", "maps/meadow.tmx")
            }
            Self::Rpg => game!("rpg": "src/dungeon.rs", "src/view.rs", "src/words.rs"),
            Self::Puzzle => game!("puzzle": "src/board.rs", "src/computer.rs", "src/view.rs"),
        }
    }

    /// Its other files, and the kit's features that read them.
    fn art(self) -> (Files<&'static [u8]>, &'static str) {
        const PLATFORMER: Files<&[u8]> = &[
            (
                "art/hero.aseprite",
                include_bytes!("templates/platformer/art/hero.aseprite"),
            ),
            (
                "art/tiles.png",
                include_bytes!("templates/platformer/art/tiles.png"),
            ),
        ];
        match self {
            Self::Platformer => (PLATFORMER, r#", features = ["aseprite", "tiled"]"#),
            _ => (&[], ""),
        }
    }
}

pub const C: Files<&str> = templates!("c":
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
    let source = match (args.lang, args.template) {
        (Language::Rust, template) => {
            let template = template.unwrap_or(Template::Arcade);
            let (art, features) = template.art();
            for (path, text) in RUST.iter().chain(template.texts()) {
                project.add_template(path, &text.replace("{{features}}", features));
            }
            art.iter()
                .for_each(|(path, bytes)| project.add(path, bytes));
            project.add_toolchain(&sources::toolchain());
            "src/lib.rs"
        }
        (Language::C, None) => {
            C.iter()
                .for_each(|(path, text)| project.add_template(path, text));
            "main.c"
        }
        (Language::C, Some(_)) => {
            let problem = "the templates are in Rust; leave out `--template` or `--lang c`";
            return Err(Failure::bad_input(problem));
        }
    };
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
