//! Tests that play the real ROM on a console with no window.

use std::sync::LazyLock;

use vblank_harness::{Harness, check_replays};

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let built = game::cartridge().build(&Default::default());
    built.unwrap_or_else(|error| panic!("{error}")).bytes
});

#[test]
fn the_replays_pass() {
    check_replays(&ROM, "replays");
}

#[test]
fn the_rocket_stays_on_the_screen() {
    let mut game = Harness::boot(&ROM);
    game.step().tap("start").press("left", 60);
    assert_eq!(game.number("rocket.x"), 8.0);
}
