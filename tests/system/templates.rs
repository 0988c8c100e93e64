//! `vblank new --template`

use std::fs;

use crate::support::{Scratch, starter::Starter};

const TEMPLATES: [&str; 3] = ["platformer", "rpg", "puzzle"];

#[test]
fn each_is_under_500_lines_apart_from_its_art() {
    let scratch = Scratch::new();
    for template in TEMPLATES {
        scratch
            .vblank(&format!("new {template} --template {template}"))
            .exits(0);
        let sources = fs::read_dir(scratch.path(template).join("src")).unwrap();
        let rules =
            (sources.map(|entry| entry.unwrap().path())).filter(|it| !it.ends_with("art.rs"));
        let lines: usize = rules
            .map(|it| fs::read_to_string(it).unwrap().lines().count())
            .sum();
        assert!((200..500).contains(&lines), "{template} has {lines}");
    }
}

#[test]
fn a_wrong_template_writes_nothing() {
    let scratch = Scratch::new();
    scratch.vblank("new a --template rgp").exits(2).says("rpg");
    scratch
        .vblank("new a --template rpg --lang c")
        .exits(2)
        .says("the templates are in Rust");
    assert!(!scratch.path("a").exists());
}

#[test]
#[ignore = "needs cargo to build a project"]
fn each_is_proven_and_passes_its_own_checks() {
    for template in TEMPLATES {
        let project = Starter::from_template(template);
        let manifest = project.read("Cargo.toml");
        let built = project.vblank(&["build"]).exits(0);
        assert_eq!(built.stderr, "", "there should be no warnings");
        assert_eq!(project.read("Cargo.toml"), manifest, "it lacked a feature");
        project
            .vblank(&["check", "game.rom"])
            .exits(0)
            .prints("proven: no frame can lag");
        project.vblank(&["test"]).exits(0);
        project
            .vblank(&["fuzz", "game.rom", "--frames", "50000"])
            .exits(0);
        project.cargo("fmt --check").exits(0);
        project
            .cargo("test --locked")
            .exits(0)
            .never_says("warning");
    }
}
