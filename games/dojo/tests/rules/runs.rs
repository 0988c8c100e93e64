//! Whole games, from power-on with the pad alone, and what every game has round its levels.

use crate::bot::clear_level;
use crate::support::*;
use vblank_harness::Harness;

const MINUTE: u64 = 60 * 60;

fn replay(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    format!("{root}/../../tests/replays/dojo/{name}.replay")
}

fn started() -> Harness {
    let mut game = Harness::boot(&ROM);
    game.run(60).tap("start");
    game
}

#[test]
#[ignore = "slow; plays two levels, or with VBLANK_RECORD=1 all nine, and writes the replays"]
fn the_bot_wins_and_a_reckless_run_loses() {
    let records = vblank_harness::is_recording();
    let mut won = started();
    // Level 2 has every obstacle.
    for number in 1..=if records { 9 } else { 2 } {
        won.expect(&format!("level == {number}"));
        clear_level(&mut won);
        won.release()
            .run_until(300, |game| game.variant("scene") != "Cleared");
    }

    let mut lost = started();
    while lost.variant("scene") == "Play" {
        assert!(lost.frame() < 2 * MINUTE, "he will not die");
        lost.press("right a", 24).press("right", 30);
    }
    lost.run(30)
        .expect("scene == GameOver")
        .expect("health == 0");
    if records {
        won.run(180).expect("scene == Ending").snapshot("ending");
        won.save_replay(replay("win"));
        lost.save_replay(replay("lose"));
    }
}

#[test]
fn the_replays_win_and_lose_with_no_lag_and_the_record_is_kept() {
    for (name, scene, minutes) in [("win", "Ending", 8), ("lose", "GameOver", 0)] {
        let mut game = Harness::boot(&ROM);
        assert_eq!(game.play(replay(name)).variant("scene"), scene);
        assert!(game.frame() > minutes * MINUTE);
        assert_eq!(
            (game.totals().lag_frames, game.totals().dropped_sprites),
            (0, 0)
        );
        assert!(game.int("score") > 0);
        assert_eq!(
            game.restarted().step().int("records.best"),
            game.int("score")
        );
    }
}

#[test]
fn the_title_gives_way_to_a_demo_that_sets_no_record() {
    let mut game = Harness::boot(&ROM);
    game.run_until(1000, |game| game.variant("scene") == "Demo");
    assert_eq!(game.clone().tap("b").variant("scene"), "Title");
    game.run_until(2000, |game| game.variant("scene") == "Title");
    assert!(game.int("score") > 0);
    assert_eq!(
        (game.int("records.best"), game.int("records.furthest")),
        (0, 1)
    );
}

#[test]
fn a_pause_holds_everything() {
    let mut game = level(5);
    game.press("right", 150).tap("start");
    let held = game.picture();
    assert_eq!(game.press("left a", 50).picture(), held);
    assert_eq!(game.clone().tap("select").variant("scene"), "Title");
    assert_eq!(game.tap("start").variant("scene"), "Play");
}

#[test]
fn the_title_and_every_level_have_music() {
    for mut game in (1..=9).map(level).chain([Harness::boot(&ROM)]) {
        game.run(60);
        assert!((0..60).any(|_| game.step().loudness() > 1000));
    }
}
