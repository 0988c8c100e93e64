//! The bundled games, held to the replays in `tests/replays/`.

use std::{env, path::PathBuf};

use vblank_harness::check_replays;
use vblank_kit::{BuildOptions, Cartridge};
use vblank_rom::Grouped;

use crate::support::{
    Ran, Scratch,
    desktop::Desktop,
    repository,
    starter::{Starter, share_builds},
    vblank,
};

fn games() -> Vec<Cartridge> {
    vec![
        heartfall::cartridge(),
        dojo::cartridge(),
        pixie::cartridge(),
        familiars::cartridge(),
        maze::cartridge(),
    ]
}

fn replays_of(id: &str) -> PathBuf {
    repository().join("tests/replays").join(id)
}

#[test]
fn every_committed_replay_passes() {
    vblank(repository(), &["test", "tests/replays"]).exits(0);
}

#[test]
#[ignore = "plays every replay twice more, which takes half a minute"]
fn every_committed_replay_passes_on_the_interpreter_and_on_narrower_vectors() {
    for flags in [&["--vectors=128", "--interpreter"][..], &["--vectors=256"]] {
        vblank(repository(), &[&["test", "tests/replays"], flags].concat()).exits(0);
    }
}

#[test]
fn every_committed_replay_passes_with_an_optimiser_pass_left_out() {
    let options = BuildOptions {
        allow_unproven: true,
        skip_pass: Some("share".into()),
        ..BuildOptions::default()
    };
    for game in games() {
        check_replays(&game.build(&options).unwrap().bytes, replays_of(game.id()));
    }
}

/// The bundled ROM comes from another process, and another build of the compiler.
#[test]
fn the_same_source_gives_the_same_rom() {
    let scratch = Scratch::new();
    for game in games() {
        scratch
            .vblank(&format!("build {} -o a.rom", game.id()))
            .exits(0);
        let again = game.build(&BuildOptions::default()).unwrap().bytes;
        assert!(std::fs::read(scratch.path("a.rom")).unwrap() == again);
    }
}

#[test]
fn each_games_page_gives_its_proven_bound() {
    for id in games().iter().map(|game| game.id()) {
        let proof = vblank(repository(), &["check", id, "--json"])
            .exits(0)
            .json();
        let bound = Grouped(proof["frame_bound"].as_u64().unwrap()).to_string();
        let page = std::fs::read_to_string(repository().join(format!("docs/games/{id}.md")));
        assert!(page.unwrap().contains(&bound), "{id}'s bound is {bound}");
    }
}

/// `VBLANK_FUZZ_FRAMES=1000000` makes it a soak.
#[test]
fn random_play_finds_nothing() {
    let frames = env::var("VBLANK_FUZZ_FRAMES").unwrap_or("2000".into());
    for game in games() {
        Scratch::new()
            .vblank(&format!("fuzz {} --frames {frames}", game.id()))
            .exits(0);
    }
}

/// A project that is `maze` with one piece of one file replaced.
fn changed_maze(file: &str, change: impl FnOnce(&str) -> String) -> Starter {
    let project = Starter::new("my-maze");
    for folder in ["src", "music"] {
        project.replace(folder, &repository().join("games/maze").join(folder));
    }
    project.replace("replays", &replays_of("maze"));
    let source = project.read(file);
    let changed = change(&source);
    assert!(changed != source);
    project.write(file, &changed);
    project
}

#[test]
#[ignore = "needs cargo to build a project"]
fn a_faster_ghost_fails_the_replays_at_its_frame() {
    let project = changed_maze("src/stage.rs", |source| {
        source.replace("ghost: 75,", "ghost: 76,")
    });
    let ran = project.vblank(&["test"]);
    println!("{}", ran.stderr);
    ran.exits(1).says(": first difference in the watches");
}

#[test]
#[ignore = "needs cargo to build a project, and Xvfb"]
fn a_pool_that_is_too_large_fails_the_build_and_plays_with_a_warning() {
    let project = changed_maze("src/lib.rs", |source| {
        source.replace(
            "const MOST_SPARKS: usize = ",
            "const MOST_SPARKS: usize = 15_000 + 0 * ",
        )
    });
    let ran = project.vblank(&["build"]);
    println!("{}", ran.stderr);
    ran.exits(1)
        .says("its budget is 1,000,000")
        .says("15,000 × ");

    let desktop = Desktop::new();
    let mut play = desktop.vblank("play . --frames 2 --scale 1");
    Ran::of(share_builds(play.current_dir(project.folder())))
        .exits(0)
        .says("warning: a frame can take");
}

#[test]
fn every_game_is_proven_with_nothing_assumed_and_has_room_for_its_sprites() {
    for game in games() {
        let report = vblank(repository(), &["check", game.id(), "--json"]).json();
        assert!(report["proven"] == true && report["loops_assumed"] == 0);
        let sprites = report["sprite_bound"].as_u64().unwrap();
        assert!((1..=4096).contains(&sprites), "{}: {sprites}", game.id());
    }
}
