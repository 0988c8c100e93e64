//! Tests that play the real ROM on a console with no window.

use std::sync::LazyLock;

use vblank_harness::{Harness, check_replays_with};
use vblank_kit::BuildOptions;

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| build(None));

/// The ROM, as it ships or at one of the game's starting points.
fn build(start: Option<String>) -> Vec<u8> {
    let options = BuildOptions { start, ..Default::default() };
    game::cartridge().build(&options).unwrap().bytes
}

#[test]
fn the_replays_pass() {
    check_replays_with(build, "replays");
}

#[test]
fn the_language_and_the_floor_outlast_a_power_off() {
    let mut game = Harness::boot(&ROM);
    game.play("replays/opening.replay").expect("floor == 2");
    let mut game = game.restarted();
    game.step().expect("save.language == 1");
    game.tap("start").run(40).expect("floor == 2");
}
