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
fn a_click_places_a_disc_only_where_it_traps_another() {
    let mut game = Harness::boot(&ROM);
    game.step().tap("down").tap("a").run(5);
    game.click(70, 20).run(40).expect("turn == Dark");
    game.click(148, 76).run(40).expect("turn == Light");
    game.expect("board.discs.rows[3][3].0 == Dark");
}
