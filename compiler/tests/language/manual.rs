//! The whole game that opens `docs/language.md`.

mod catch {
    include!("../samples/catch.rs");
}

use vblank_harness::Harness;

#[test]
fn the_manuals_game_is_this_one() {
    assert!(
        include_str!("../../../docs/language.md").contains(include_str!("../samples/catch.rs"))
    );
}

#[test]
fn the_manuals_game_plays() {
    let mut game = Harness::boot(&catch::cartridge().build(&Default::default()).unwrap().bytes);
    game.run(5);
    assert_eq!(game.int("score"), 0);
    // The ship starts on the star.
    game.tap("start");
    assert_eq!(game.int("score"), 10);
    game.hold("right").run(10);
    assert_eq!(game.point("ship"), (20.0, 0.0));
}
