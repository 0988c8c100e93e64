//! `vblank new`, and project folders.

use std::{
    fs,
    path::Path,
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::support::{Ran, Scratch, command, vblank};

/// A project from `vblank new`. Its build products outlive the test and are shared with the other
/// tests, which take turns, so that the toolchain is compiled once.
pub struct Starter {
    folder: Box<Path>,
    _turn: MutexGuard<'static, ()>,
}

impl Starter {
    pub fn new(name: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let (scratch, shared) = (Scratch::new(), Path::new(env!("CARGO_TARGET_TMPDIR")));
        vblank(&scratch.path(""), &["new", name]).exits(0);
        let folder = shared.join("mon projet à moi");
        mirror(&scratch.path(name), &folder);
        Self {
            folder: folder.into(),
            _turn: turn,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    /// Makes one of its folders a copy of another.
    pub fn replace(&self, name: &str, with: &Path) {
        mirror(with, &self.folder.join(name));
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.folder.join(name)).unwrap();
    }

    pub fn vblank(&self, arguments: &[&str]) -> Ran {
        Ran::of(command(&self.folder, arguments).env_remove("CARGO_TARGET_DIR"))
    }

    fn cargo(&self, arguments: &[&str]) -> Ran {
        Ran::of(
            Command::new(env!("CARGO"))
                .args(arguments)
                .current_dir(&self.folder)
                .env_remove("CARGO_TARGET_DIR"),
        )
    }
}

/// Makes `to` the same as `from`, but keeps its `target`, and the times of files that are already
/// right, by which cargo knows that they need no rebuild.
fn mirror(from: &Path, to: &Path) {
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

#[test]
fn new_never_overwrites_a_file() {
    let scratch = Scratch::new();
    scratch
        .write("mine/README.md", "precious")
        .write("blocked/src", "a file")
        .write("roomy/notes.txt", "kept");
    scratch
        .vblank("new mine")
        .exits(2)
        .says("README.md: this exists already");
    scratch
        .vblank("new blocked")
        .exits(2)
        .says("src: this exists already");
    assert_eq!(scratch.read("mine/README.md"), "precious");
    assert_eq!(fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
    scratch.vblank("new roomy").exits(0);
    assert_eq!(scratch.read("roomy/notes.txt"), "kept");
}

#[test]
fn a_new_project_names_nothing_outside_its_folder() {
    let scratch = Scratch::new();
    vblank(&scratch.path(""), &["new", "Ma fusée"])
        .exits(0)
        .prints("`ma-fusee`");
    assert!(
        scratch
            .read("Ma fusée/src/lib.rs")
            .contains("id = \"ma-fusee\", title = \"Ma fusée\"")
    );
    for carried in fs::read_dir(scratch.path("Ma fusée/vblank"))
        .unwrap()
        .flatten()
    {
        let manifest = fs::read_to_string(carried.path().join("Cargo.toml")).unwrap();
        assert!(!manifest.contains("workspace"), "{manifest}");
        for sibling in manifest
            .lines()
            .filter_map(|line| line.strip_prefix("path = \""))
        {
            assert!(
                carried.path().join(sibling.trim_end_matches('"')).exists(),
                "{manifest}"
            );
        }
    }
}

#[test]
fn a_crate_that_is_not_a_game_is_refused() {
    let scratch = Scratch::new();
    scratch
        .write(
            "Cargo.toml",
            "[package]\nname = \"tool\"\nedition = \"2024\"\n[workspace]\n",
        )
        .write("src/lib.rs", "");
    scratch
        .vblank("build")
        .exits(2)
        .says("no path dependency on vblank-kit");
    scratch
        .write("Cargo.toml", "[package")
        .vblank("build")
        .exits(2)
        .says("cargo cannot read Cargo.toml");
}

#[test]
#[ignore = "needs cargo to build a project"]
fn the_starter_builds_and_passes_its_own_checks() {
    let project = Starter::new("Ma fusée");
    let built = project.vblank(&["build"]).exits(0).prints("move_drops");
    assert_eq!(built.stderr, "", "there should be no warnings");
    project.vblank(&["check", "game.rom"]).exits(0);
    project.vblank(&["test"]).exits(0).says("1 replay passed");
    project
        .vblank(&["fuzz", ".", "--checked", "--frames", "20000"])
        .exits(0);

    project.vblank(&["test", "--bless"]).exits(0);
    project.cargo(&["test"]).exits(0).prints("2 passed");
    project
        .cargo(&["clippy", "--all-targets", "--", "-D", "warnings"])
        .exits(0);
    project.write(
        "src/lib.rs",
        &project.read("src/lib.rs").replace("fx(1.5)", "fx(2.5)"),
    );
    project
        .vblank(&["test"])
        .exits(1)
        .says("frame 132: first difference in the picture");
}

#[test]
#[ignore = "needs make, the RISC-V gcc and picolibc"]
fn the_c_starter_builds_and_passes_its_replay() {
    let scratch = Scratch::new();
    vblank(&scratch.path(""), &["new", "jeu à moi", "--lang", "c"]).exits(0);
    vblank(&scratch.path("jeu à moi"), &["test"])
        .exits(0)
        .says("1 replay passed");
    assert!(scratch.path("jeu à moi/game.rom").exists());
    scratch.write(
        "jeu à moi/extra.c",
        "int broken(void) { return nothing; }\n",
    );
    vblank(&scratch.path("jeu à moi"), &["build"])
        .exits(1)
        .says("extra.c:1:");
}

#[test]
#[ignore = "needs cargo to build a project"]
fn each_step_of_the_tutorial_builds() {
    let project = Starter::new("shooter");
    project.remove("tests/game.rs");
    project.remove("replays/opening.replay");
    let steps = include_str!("../../docs/tutorial.md")
        .split("\n## ")
        .filter(|step| step.contains("```"));
    assert_eq!(steps.clone().count(), 4);
    for step in steps {
        for listing in step.split("```").skip(1).step_by(2) {
            let (_language, text) = listing.split_once('\n').unwrap();
            let name = text
                .lines()
                .next()
                .unwrap()
                .trim_start_matches(['/', '#', ' ']);
            project.write(name, text);
        }
        assert_eq!(
            project.vblank(&["build"]).exits(0).stderr,
            "",
            "there should be no warnings"
        );
    }
    project.vblank(&["test", "--bless"]).exits(0);
    project
        .vblank(&["fuzz", ".", "--checked", "--frames", "20000"])
        .exits(0);

    let world = project.read("src/world.rs");
    project.write("src/world.rs", &world.replace("fx(0.6)", "fx(0.7)"));
    project
        .vblank(&["test"])
        .exits(1)
        .says("first difference in the picture");
    project.write(
        "src/world.rs",
        &world.replace("Pool<Vec2, 8>", "Pool<Vec2, 800>"),
    );
    project.vblank(&["build"]).exits(1).says("move_saucers");
}

#[test]
fn only_what_a_build_reads_is_watched() {
    let scratch = Scratch::new();
    let sources = ["Makefile", "art/hero.png", "src/build/wall.c"];
    let others = [
        "game.rom",
        "build/main.o",
        "replays/a.end.png",
        ".git/index",
        "src/wall.c~",
    ];
    for name in sources.iter().chain(&others) {
        scratch.write(name, "");
    }
    let project = vblank_project::Project::open(&scratch.path("")).unwrap();
    assert_eq!(
        project.source_files(),
        sources.map(|name| scratch.path(name))
    );
}

#[test]
#[ignore = "needs cargo to build a project"]
fn the_code_in_the_page_on_testing_compiles() {
    let listings = include_str!("../../docs/testing.md")
        .split("```rust")
        .skip(1);
    let listings: Vec<_> = listings
        .filter_map(|rest| rest.split("```").next())
        .collect();
    let [tests, bot] = listings[..] else {
        panic!("there should be two listings")
    };
    let project = Starter::new("manual");
    project.write(
        "tests/game.rs",
        &format!("{tests}\n#[test]\nfn bot() {{{bot}}}\n"),
    );
    project.cargo(&["test", "--no-run"]).exits(0);
}
