//! Recognises a project folder, and hands it to the right builder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use crate::{ProjectError, make, package::Package, runner};

/// How to build a ROM. Only `show_progress` applies to a C project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Fault on arithmetic overflow instead of wrapping.
    pub checked: bool,
    /// Build even if a budget cannot be proven.
    pub allow_unproven: bool,
    /// Begin at this named starting point.
    pub start: Option<String>,
    /// Leave out this pass of the optimiser.
    pub skip_pass: Option<String>,
    /// Make pools report every push in the debug log.
    pub count_pushes: bool,
    /// Let cargo report its progress on standard error.
    pub show_progress: bool,
}

impl Options {
    /// Whether these options give another ROM than the one that ships.
    pub fn changes_the_rom(&self) -> bool {
        self.checked || self.count_pushes || self.start.is_some() || self.skip_pass.is_some()
    }
}

/// What a successful build gives.
#[derive(Clone, Debug)]
pub struct Built {
    /// The ROM file's contents.
    pub bytes: Vec<u8>,
    /// The compilers' warnings, ready to print. Usually empty.
    pub warnings: String,
}

/// A folder that holds a game's source.
#[derive(Clone, Debug)]
pub struct Project {
    folder: PathBuf,
    /// The crate, or `None` for a C project.
    pub(crate) package: Option<Package>,
}

impl Project {
    /// Opens the project in `folder`: a game crate if it has a `Cargo.toml`, otherwise a C
    /// project if it has a `Makefile`.
    pub fn open(folder: &Path) -> Result<Self, ProjectError> {
        let package = if folder.join("Cargo.toml").is_file() {
            Some(Package::describe(folder)?)
        } else if folder.join("Makefile").is_file() {
            None
        } else {
            let problem = "this folder has no Cargo.toml or Makefile, so it is not a project; \
                           start one with `vblank new DIR`";
            return Err(ProjectError::unsuitable(folder, problem));
        };
        Ok(Self {
            folder: folder.into(),
            package,
        })
    }

    /// The folder of the game that `file` belongs to, if any.
    pub fn folder_around(file: &Path) -> Option<PathBuf> {
        let file = std::path::absolute(file).ok()?;
        let mentions =
            |path: PathBuf, word| fs::read_to_string(path).is_ok_and(|t| t.contains(word));
        let is_game = |folder: &&Path| {
            (folder.join("src/lib.rs").is_file()
                && mentions(folder.join("Cargo.toml"), "vblank-kit"))
                || mentions(folder.join("Makefile"), make::ROM)
        };
        file.ancestors()
            .skip(1)
            .find(is_game)
            .map(Path::to_path_buf)
    }

    /// The folder `games/ID` of the workspace that `file` is in, if there is one.
    pub fn folder_of_game(file: &Path, id: &str) -> Option<PathBuf> {
        let file = std::path::absolute(file).ok()?;
        let mut folders = file.ancestors().map(|folder| folder.join("games").join(id));
        folders.find(|folder| folder.join("Cargo.toml").is_file())
    }

    /// The name and folder of each crate in the workspace around `folder`. Asking builds nothing.
    pub fn workspace_members(folder: &Path) -> Vec<(String, PathBuf)> {
        Package::members(folder).unwrap_or_default()
    }

    /// The folder, as it was given.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether it is a game in Rust.
    pub fn is_rust(&self) -> bool {
        self.package.is_some()
    }

    /// The folders of the author's other crates that the game uses.
    pub fn own_libraries(&self) -> &[PathBuf] {
        self.package.as_ref().map_or(&[], |it| &it.own_libraries)
    }

    /// Where the project's ROM belongs: `game.rom` in its folder.
    pub fn rom_path(&self) -> PathBuf {
        self.folder.join(make::ROM)
    }

    /// Builds the ROM. Call it again to rebuild: only what changed is compiled.
    pub fn build(&self, options: &Options) -> Result<Built, ProjectError> {
        match &self.package {
            Some(package) => {
                package.kit.check_usable(&self.folder)?;
                runner::build(package, options)
            }
            None if options.changes_the_rom() => {
                let problem = "--checked, --start and --skip-pass are for games in Rust; \
                               set a C project's flags in its Makefile";
                Err(ProjectError::unsuitable(&self.folder, problem))
            }
            None => make::build(&self.folder, options),
        }
    }

    /// The files that a build may read, as they are now: source, manifests and assets, but not
    /// what builds, recordings and editors write. Cheap enough to poll several times a second.
    pub fn source_files(&self) -> Vec<PathBuf> {
        let libraries = self.package.iter().flat_map(|it| &it.own_libraries);
        let mut files = Vec::from_iter(libraries.chain([&self.folder]).flat_map(sources_in));
        files.sort();
        files
    }
}

/// The folders at the top of a project that hold nothing of its ROM.
const NOT_SOURCE: &[&str] = &[
    "target",
    "build",
    "tests",
    "replays",
    "vblank",
    "vblank-report",
];

fn sources_in(folder: &PathBuf) -> impl Iterator<Item = PathBuf> {
    const SKIPPED_ENDINGS: &[&str] = &[
        "~",
        ".rom",
        ".o",
        ".d",
        ".replay",
        ".hashes",
        ".swp",
        ".tmp",
        "Cargo.lock",
    ];
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_skipped = match entry.depth() {
            _ if !entry.file_type().is_dir() => SKIPPED_ENDINGS.iter().any(|it| name.ends_with(it)),
            1 => NOT_SOURCE.contains(&&*name),
            _ => name == "target",
        };
        !is_skipped && !name.starts_with(['.', '#'])
    };
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    (entries.filter_entry(is_wanted).flatten())
        .filter(|entry| !entry.file_type().is_dir())
        .map(DirEntry::into_path)
}
