//! The games that `docs/language.md` and the README show.

mod catch {
    include!("../samples/catch.rs");
}

mod storm {
    const MOST_BULLETS: usize = 2_048;
    include!("../samples/storm.rs");
}

mod tempest {
    const MOST_BULLETS: usize = 4_096;
    include!("../samples/storm.rs");
}

use vblank_harness::Harness;

#[test]
fn the_manuals_game_is_this_one() {
    assert!(
        include_str!("../../../../docs/language.md").contains(include_str!("../samples/catch.rs"))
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

#[test]
fn the_readmes_game_plays_and_its_larger_pool_is_refused() {
    let readme = include_str!("../../../../README.md");
    let mut game = Harness::boot(&storm::cartridge().build(&Default::default()).unwrap().bytes);
    assert!(game.run(200).int("hits") > 0);
    let error = tempest::cartridge()
        .build(&Default::default())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("4,096 × ") && readme.contains(error.lines().next().unwrap()),
        "{error}"
    );
    assert!(readme.contains(include_str!("../samples/storm.rs")));
}
