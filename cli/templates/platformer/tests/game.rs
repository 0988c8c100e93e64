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
fn holding_the_button_makes_a_jump_higher() {
    let [tapped, held] = [1, 20].map(|frames| {
        let mut game = Harness::boot(&ROM);
        game.run(20).tap("start").run(40).press("a", frames).run(20 - frames);
        game.number("hero.body.rect.pos.y")
    });
    assert!(held < tapped - 20.0);
}
