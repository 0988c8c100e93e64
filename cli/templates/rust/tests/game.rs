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
fn the_rocket_stays_on_the_screen() {
    let mut game = Harness::boot(&ROM);
    game.step().tap("start").press("left", 60);
    assert_eq!(game.number("rocket.x"), 8.0);
}
