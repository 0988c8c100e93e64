//! Lives, switches, saves, intermissions, and the screens around the game.

use std::collections::BTreeSet;

use crate::*;

/// The title screen after a visit to the switches and a restart.
fn with_switches(lives: &[&str], bonus: &[&str]) -> Harness {
    let mut game = title();
    game.tap("up").tap("up").tap("start").step();
    assert_eq!(game.variant("scene"), "Switches");
    for &button in [lives, &["down"], bonus].concat().iter() {
        game.tap(button);
    }
    assert_eq!(game.tap("b").variant("scene"), "Title");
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

/// The close-up actors on the screen in each frame of an intermission. Captions are left out.
fn action_after(stage: u32) -> Vec<Vec<(String, i32, i32)>> {
    let mut game = clear_stage(stage);
    let mut frames = Vec::new();
    game.run_until(20 * SECOND, |game| {
        let cast = ["BIG_MUNCHER", "BIG_GHOSTS"].map(|asset| sprites_of(game, asset));
        let seen = cast
            .into_iter()
            .flatten()
            .filter(|actor| (0..128).contains(&actor.x));
        frames.push(
            seen.map(|actor| (actor.asset.unwrap(), actor.x, actor.y))
                .collect(),
        );
        game.variant("scene") != "Intermission"
    });
    frames
}

/// What shows within the muncher's border.
fn face(game: &mut Harness) -> Vec<u32> {
    let (x, y) = spot_of(game, "muncher");
    let (left, top) = (x as usize / 2 - 2, y as usize / 2);
    game.picture().crop(left, top, 4, 4).pixels().to_vec()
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
fn m10_intermissions_follow_stages_2_5_9_13_and_17_only() {
    let has_one = |&stage: &u32| {
        let mut game = clear_stage(stage);
        let has_one = game.variant("scene") == "Intermission";
        reach(&mut game, "Ready");
        assert_eq!(game.int("stage"), i64::from(stage) + 1);
        has_one
    };
    assert_eq!(Vec::from_iter((1..=30).filter(has_one)), [2, 5, 9, 13, 17]);
}

#[test]
fn m10_three_differ_in_their_action_and_the_third_repeats() {
    let acts = [2, 5, 9, 13, 17].map(action_after);
    let first_like = |act| acts.iter().position(|other| other == act).unwrap();
    assert_eq!(acts.each_ref().map(first_like), [0, 1, 2, 2, 2]);
}

#[test]
fn m10_each_is_a_chase_of_some_seconds_across_the_screen() {
    for stage in [2, 5, 9] {
        let frames = action_after(stage);
        assert!(frames.len() >= 5 * SECOND as usize, "stage {stage}");
        for actor in ["BIG_MUNCHER", "BIG_GHOSTS"] {
            let seen = frames.iter().flatten().filter(|(asset, ..)| asset == actor);
            let places = BTreeSet::from_iter(seen.map(|&(_, x, _)| x));
            assert!(places.len() >= 40, "{actor} after stage {stage}");
        }
    }
}

#[test]
fn pause_holds_the_game_and_its_music() {
    let mut game = playing(1);
    assert!(loudest(&mut game, 20) > 1000);
    let held = game.tap("start").watches();
    assert!(loudest(game.run(2 * SECOND), 20) < 30);
    assert_eq!(game.watches(), held);
    assert!(loudest(game.tap("start").run(SECOND), 20) > 1000);
    assert_eq!(game.variant("scene"), "Play");
}

#[test]
fn pause_can_quit() {
    let mut game = playing(1);
    game.tap("start").tap("up").tap("a").run(2);
    assert_eq!(game.variant("scene"), "Title");
    assert!(loudest(game.run(SECOND), 20) > 1000);
}

#[test]
fn neither_the_pause_menu_nor_its_options_hide_the_muncher() {
    for row in 1..30 {
        let mut game = playing(1);
        place_muncher(&mut game, (12, row), "Left");
        let seen = face(game.set("freeze", 100).step());
        assert_eq!(face(game.tap("start")), seen, "row {row}");
        assert_eq!(face(game.tap("down").tap("a").run(2)), seen, "row {row}");
    }
}

#[test]
fn a_fruits_sparks_and_points_never_hide_the_muncher() {
    let mut plain = playing(1);
    place_muncher(&mut plain, (13, 17), "Up");
    let mut fed = plain.clone();
    fed.set("fruit.left", 100);
    for frame in 0..SECOND {
        assert_eq!(face(fed.step()), face(plain.step()), "frame {frame}");
    }
    assert_eq!(fed.int("score"), 100);
}

#[test]
fn a_score_of_any_length_is_on_one_row() {
    for score in [0, 990, 12_340, 99_990, 999_990] {
        let mut game = playing(1);
        hide(&mut game);
        let mut digits = game.set("score", score).step().sprites();
        digits.retain(|it| it.priority == 7 && it.x >= 91 && (41..55).contains(&it.y));
        assert_eq!(digits.len(), score.to_string().len(), "{score}");
        assert!(digits.iter().all(|digit| digit.y == digits[0].y));
    }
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
    assert_eq!(game.count("records.scores.lines"), 0);
}
