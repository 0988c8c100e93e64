//! Whole games from power-on. With `VBLANK_RECORD=1`, these write the replays.

use crate::bot::Bot;
use crate::support::{ELEMENTS, ROM};
use vblank_harness::Harness;

fn begin() -> Harness {
    let mut game = Harness::boot(&ROM);
    game.run(90).tap("start");
    game
}

fn path_of(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    format!("{root}/../../tests/replays/familiars/{name}.replay")
}

fn careful_play() -> Harness {
    let mut game = begin();
    for element in ELEMENTS {
        game.comment(element.name).run(40).tap("a");
        game.expect(&format!("element == {}", element.name));

        for scene in ["Pet", "Duel"] {
            game.expect(&format!("scene == {scene}"));
            Bot::EXPERT.play_scene(&mut game);
        }
        game.expect("scene == Victory").release();
        game.run_until(300, |game| game.variant("scene") != "Victory");
    }
    game.run(180)
        .expect("scene == Ending")
        .expect("world.rank == 4");
    game
}

fn standing_still() -> Harness {
    let mut game = begin();
    game.run(40).tap("right").tap("right").tap("a").hold("a");
    game.run_until(7200, |game| game.variant("scene") == "GameOver");
    game.release()
        .run(120)
        .expect("scene == GameOver")
        .expect("health == 0");
    game
}

/// Plays a committed replay from power-on, after recording it afresh if that is asked for.
fn replayed(name: &str, record: fn() -> Harness) -> Harness {
    if vblank_harness::is_recording() {
        record().save_replay(path_of(name));
    }
    let mut game = Harness::boot(&ROM);
    game.play(path_of(name));
    let totals = game.totals();
    assert_eq!((totals.lag_frames, totals.dropped_sprites), (0, 0));
    game
}

#[test]
fn the_win_replay_beats_all_four_pets_and_wizards() {
    let game = replayed("win", careful_play);
    assert_eq!(game.variant("scene"), "Ending");
    assert!((0..4).all(|i| game.flag(&format!("beaten[{i}]"))));
    assert!(game.frame() > 2 * 60 * 60, "it takes two minutes or more");
    assert_eq!(game.int("records.best"), game.int("score"));
}

#[test]
fn the_lose_replay_reaches_game_over() {
    let game = replayed("lose", standing_still);
    assert_eq!((game.variant("scene"), game.int("health")), ("GameOver", 0));
}

#[test]
fn a_beginner_can_win_any_first_fight() {
    for element in ELEMENTS {
        let mut game = element.fight();
        Bot::BEGINNER.play_scene(&mut game);
        assert_eq!(game.variant("scene"), "Duel", "{}", element.name);
        Bot::BEGINNER.play_scene(&mut game);
        assert_eq!(game.variant("scene"), "Victory", "{}", element.name);
    }
}

#[test]
fn standing_still_and_shooting_wins_no_fight() {
    for element in ELEMENTS {
        for way in ["", "down left", "up right"] {
            let mut game = element.fight();
            game.hold(format!("{way} a").as_str());
            game.run_until(7200, |game| {
                matches!(game.variant("scene"), "GameOver" | "Victory")
            });
            assert_eq!(game.variant("scene"), "GameOver", "{} {way}", element.name);
        }
    }
}
