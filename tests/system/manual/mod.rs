//! All the Rust and C in the manual builds, and runs.
//!
//! A listing that is a whole program is built as it stands. The rest are fitted into their page's
//! file in `frames/`, which supplies what they leave out: see [`Page::framed`]. The art, maps and
//! sounds that they load are in `files/`.

mod page;

use crate::support::{Scratch, starter::Starter, vblank};
use page::{Language, Page, here};

/// Its listings are files of one project.
const TUTORIAL: &str = "tutorial";
/// Its listings are tests of a game.
const TESTING: &str = "testing";

/// Each program in this language, with the name of its page.
fn programs(language: Language) -> Vec<(String, String)> {
    let mut programs = Vec::new();
    for page in Page::all() {
        if ![TUTORIAL, TESTING].contains(&page.name.as_str()) {
            let sources = page.programs(language).into_iter();
            programs.extend(sources.map(|source| (page.name.clone(), source)));
        }
    }
    programs
}

#[test]
fn every_listing_is_part_of_a_program() {
    assert!(!programs(Language::Rust).is_empty() && !programs(Language::C).is_empty());
    assert_eq!(Page::named(TESTING).programs(Language::Rust).len(), 1);
}

/// Its budget makes the build prove the rest of what the page says.
#[test]
fn the_boss_stage_is_short_and_has_a_budget() {
    let stage = Page::named("shooter").programs(Language::Rust).remove(0);
    assert!(stage.lines().count() < 300 && stage.contains("#[budget(700_000)]\nasync fn run"));
}

#[test]
#[ignore = "needs cargo to build a project"]
fn the_rust_listings_build_and_run() {
    let project = Starter::new("manual");
    for folder in ["art", "maps", "music", "sound"] {
        project.replace(folder, &here().join("files").join(folder));
    }
    let mut complaints = String::new();
    for (page, source) in programs(Language::Rust) {
        project.write("src/lib.rs", source);
        let ran = project.vblank(&["run", ".", "--frames", "60"]);
        if ran.status != 0 || ran.stderr.contains("warning") {
            complaints += &format!("---- {page}.md\n{}\n", ran.stderr);
        }
    }
    assert!(complaints.is_empty(), "{complaints}");
}

#[test]
#[ignore = "needs cargo to build a project"]
fn the_listings_of_tests_compile() {
    let project = Starter::new("manual");
    for source in Page::named(TESTING).programs(Language::Rust) {
        project.write("tests/game.rs", source);
        project.cargo("test --no-run --test game").exits(0);
    }
}

#[test]
#[ignore = "needs make, the RISC-V gcc and picolibc"]
fn the_c_listings_build_and_run() {
    for (page, source) in programs(Language::C) {
        let scratch = Scratch::new();
        scratch.vblank("new . --lang c").exits(0);
        scratch.write("main.c", source);
        println!("---- {page}.md");
        vblank(&scratch.path(""), &["run", ".", "--frames", "60"])
            .exits(0)
            .never_says("warning");
    }
}

#[test]
#[ignore = "needs cargo to build a project"]
fn each_step_of_the_tutorial_builds() {
    let project = Starter::new("shooter");
    project.remove("tests/game.rs");
    project.remove("replays/opening.replay");
    let tutorial = Page::named(TUTORIAL).text;
    let steps = tutorial.split("\n## ").filter(|step| step.contains("```"));
    assert_eq!(steps.clone().count(), 4);
    for step in steps {
        for (_language, text) in page::listings(step) {
            let first_line = text.lines().next().unwrap();
            project.write(first_line.trim_start_matches(['/', '#', ' ']), text);
        }
        let built = project.vblank(&["build"]).exits(0);
        assert_eq!(built.stderr, "", "there should be no warnings");
    }
    project.vblank(&["test", "--bless"]).exits(0);
    project
        .vblank(&["fuzz", ".", "--checked", "--frames", "5000"])
        .exits(0);

    let world = project.read("src/world.rs");
    project.write("src/world.rs", world.replace("fx(0.6)", "fx(0.7)"));
    project
        .vblank(&["test"])
        .exits(1)
        .says("first difference in the picture");
    project.write(
        "src/world.rs",
        world.replace("Pool<Vec2, 8>", "Pool<Vec2, 800>"),
    );
    project.vblank(&["build"]).exits(1).says("move_saucers");
}
