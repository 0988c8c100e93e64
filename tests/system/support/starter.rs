//! A project from `vblank new`, built as cheaply as it can be.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{Ran, Scratch};

/// Makes `command` use the tests' own cache of toolchains, and each project's own target folder.
pub fn share_builds(command: &mut Command) -> &mut Command {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    (command.env("VBLANK_CACHE_DIR", cache))
        .env_remove("CARGO_BUILD_BUILD_DIR")
        .env_remove("CARGO_TARGET_DIR")
}

/// Runs cargo with these arguments, which spaces separate.
pub fn cargo(folder: &Path, arguments: &str) -> Ran {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).args(arguments.split_whitespace());
    Ran::of(share_builds(&mut cargo))
}

/// A project from `vblank new`. All tests use one folder and take turns, so that the harness in
/// it is compiled once.
pub struct Starter {
    program: PathBuf,
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Starter {
    pub fn new(name: &str) -> Self {
        Self::made_by(env!("CARGO_BIN_EXE_vblank").as_ref(), name)
    }

    /// A project that this `vblank` makes and builds.
    pub fn made_by(program: &Path, name: &str) -> Self {
        Self::made_with(program, name, &[])
    }

    pub fn from_template(template: &str) -> Self {
        let program = env!("CARGO_BIN_EXE_vblank").as_ref();
        Self::made_with(program, template, &["--template", template])
    }

    fn made_with(program: &Path, name: &str, flags: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let scratch = Scratch::new();
        Ran::of(
            Command::new(program)
                .arg("new")
                .arg(scratch.path(name))
                .args(flags),
        )
        .exits(0);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mon projet à moi");
        mirror(&scratch.path(name), &folder);
        Self {
            program: program.into(),
            folder,
            _turn: turn,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        vblank_harness::write_file(&self.folder.join(name), contents.as_ref()).unwrap();
    }

    /// Makes one of its folders a copy of another.
    pub fn replace(&self, name: &str, with: &Path) {
        mirror(with, &self.folder.join(name));
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.folder.join(name)).unwrap();
    }

    pub fn vblank(&self, arguments: &[&str]) -> Ran {
        let mut vblank = Command::new(&self.program);
        vblank
            .args(arguments)
            .current_dir(&self.folder)
            .env("VBLANK_DATA_DIR", self.folder.join("data"));
        Ran::of(share_builds(&mut vblank))
    }

    /// Runs cargo with these arguments, which spaces separate.
    pub fn cargo(&self, arguments: &str) -> Ran {
        cargo(&self.folder, arguments)
    }
}

/// Makes `to` the same as `from`, but keeps its `target`, and the times of files that are already
/// right, by which cargo knows that they need no rebuild.
pub fn mirror(from: &Path, to: &Path) {
    if from.is_file() {
        if fs::read(from).ok() != fs::read(to).ok() {
            fs::write(to, fs::read(from).unwrap()).unwrap();
        }
        return;
    }
    fs::create_dir_all(to).unwrap();
    for old in fs::read_dir(to).unwrap().flatten() {
        if old.file_name() != "target" && !from.join(old.file_name()).exists() {
            fs::remove_file(old.path())
                .or_else(|_| fs::remove_dir_all(old.path()))
                .unwrap();
        }
    }
    for entry in fs::read_dir(from).unwrap().flatten() {
        mirror(&entry.path(), &to.join(entry.file_name()));
    }
}
