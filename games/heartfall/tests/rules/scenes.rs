//! What every game has: a title, a demo, a pause, a record and sound.

use crate::runs::WIN;
use crate::support::*;
use vblank_harness::Harness;

#[test]
fn the_title_gives_way_to_a_demo_that_sets_no_record() {
    let mut game = Harness::boot(&ROM);
    game.run_until(1000, |game| game.variant("scene") == "Demo");
    assert_eq!(game.clone().tap("b").variant("scene"), "Title");
    game.run_until(2000, |game| game.variant("scene") == "Title");
    assert!(game.int("score") > 0);
    assert!(game.items("records.best").all(|best| best.int("") == 0));
}

#[test]
fn a_pause_holds_everything() {
    let mut game = meeting("Ice");
    game.run(100).tap("start");
    let held = game.picture();
    assert_eq!(game.press("left a", 50).picture(), held);
    assert_eq!(game.clone().tap("select").variant("scene"), "Title");
    assert_eq!(game.tap("start").variant("scene"), "Play");
}

#[test]
fn a_record_survives_a_restart_and_a_new_game_starts_afresh() {
    let mut game = WIN.game.clone();
    let score = game.int("score");
    assert_eq!(game.restarted().step().int("records.best[1]"), score);
    game.release().run(120).tap("start").run(20).tap("start");
    assert_eq!(
        (game.variant("scene"), game.int("score"), game.int("wave")),
        ("Play", 0, 0)
    );
}

#[test]
fn every_scene_has_music() {
    for mut game in [
        Harness::boot(&ROM),
        started(0),
        meeting("Spiral"),
        WIN.game.clone(),
    ] {
        assert!((0..60).any(|_| game.step().loudness() > 1000));
    }
}
