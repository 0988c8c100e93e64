//! Lives, switches, saves, intermissions, and the screens around the game.

use crate::*;

/// The title screen after a visit to the switches and a restart.
fn with_switches(lives: &[&str], bonus: &[&str]) -> Harness {
    let mut game = title();
    game.tap("down").tap("start");
    assert_eq!(game.variant("scene"), "Switches");
    for &button in [lives, &["down"], bonus].concat().iter() {
        game.tap(button);
    }
    assert_eq!(game.tap("start").variant("scene"), "Title");
    let mut game = game.restarted();
    game.run(10);
    game
}

fn clear_stage(stage: u32) -> Harness {
    let mut game = playing(stage);
    eat(game.set("dots_left", 1), (1, 1));
    game.run_until(5 * SECOND, |game| game.variant("scene") != "Cleared");
    game
}

fn loudest(game: &mut Harness, frames: u32) -> u16 {
    (0..frames).map(|_| game.step().loudness()).max().unwrap()
}

#[test]
fn m4_a_touch_costs_a_life_and_the_last_ends_the_game() {
    let mut game = playing(1);
    for lives in [2, 1] {
        lose_life(&mut game);
        assert_eq!(game.int("lives"), lives);
    }
    collide(&mut game, 2);
    reach(&mut game, "GameOver");
    assert_eq!(game.int("lives"), 0);
    reach(&mut game, "Title");
}

#[test]
fn m5_saved_switches_set_the_lives_and_the_one_bonus() {
    let settings: [(&[&str], i64, Option<i64>); 4] = [
        (&[], 3, Some(10_000)),
        (&["right"], 5, Some(15_000)),
        (&["right", "right"], 1, Some(20_000)),
        (&["left"], 2, None),
    ];
    for (clicks, lives, bonus) in settings {
        let mut game = started(with_switches(clicks, clicks));
        assert_eq!(game.int("lives"), lives);
        let scores = [
            9_990, 10_000, 14_990, 15_000, 19_990, 20_000, 30_000, 40_000, 500_000,
        ];
        for (score, dot) in scores.into_iter().zip(cells_of(b'.')) {
            eat(game.set("score", score - 10), dot);
            let earned = bonus.is_some_and(|bonus| score >= bonus);
            assert_eq!(game.int("lives"), lives + i64::from(earned), "at {score}");
        }
    }
}

#[test]
fn m10_three_intermissions_follow_their_stages() {
    let mut acts = Vec::new();
    for stage in 1..=22 {
        let mut game = clear_stage(stage);
        if game.variant("scene") == "Intermission" {
            acts.push((stage, game.run(3 * SECOND).picture()));
            reach(&mut game, "Ready");
        }
        assert_eq!(game.int("stage"), i64::from(stage) + 1);
    }
    let (stages, acts): (Vec<_>, Vec<_>) = acts.into_iter().unzip();
    assert_eq!(stages, [2, 5, 9, 13, 17]);
    let kinds = acts
        .iter()
        .map(|act| acts.iter().position(|other| other == act).unwrap());
    assert_eq!(Vec::from_iter(kinds), [0, 1, 2, 2, 2]);
}

#[test]
fn the_high_score_survives_switching_off_in_mid_game() {
    let mut game = playing(1);
    eat(game.set("score", 1230), (1, 1));
    let best = |game: &Harness| game.restarted().step().int("records.best");
    assert_eq!(best(game.run(2 * SECOND)), 1240);

    let mut worse = started(game.restarted().run(10).clone());
    lose_life(worse.run(SECOND));
    assert_eq!(best(&worse), 1240);
}

#[test]
fn pause_holds_the_game_and_its_music() {
    let mut game = playing(1);
    assert!(loudest(&mut game, 20) > 1000);
    let held = game.tap("start").watches();
    assert!(loudest(game.run(2 * SECOND), 20) < 30);
    assert_eq!(game.watches(), held);
    assert!(loudest(game.tap("start"), 20) > 1000);
    assert_eq!(game.variant("scene"), "Play");
}

#[test]
fn a_dot_is_heard() {
    let mut quiet = playing(1);
    hide(&mut quiet);
    let mut eating = quiet.clone();
    eat(&mut eating, (1, 1));
    assert_ne!(eating.step().samples(), quiet.run(2).samples());
}

#[test]
fn the_demo_plays_itself_and_sets_no_record() {
    let mut game = title();
    assert!(loudest(&mut game, 20) > 1000);
    reach(&mut game, "Demo");
    game.run_until(10 * SECOND, |game| game.int("score") >= 300);
    assert_eq!(game.tap("a").variant("scene"), "Title");
    assert_eq!(game.int("records.best"), 0);
}
