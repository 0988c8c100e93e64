//! What goes round the stage: the title, the demo, pause, continues, practice and the records.

use crate::runs::{WIN, pattern};
use crate::support::*;
use vblank_harness::{Harness, PowerOn};

/// One difficulty's table.
fn scores(game: &Harness, difficulty: usize) -> Vec<i64> {
    let lines = game.items(&format!("records.tables[{difficulty}].lines"));
    lines.map(|line| line.int("points")).collect()
}

fn saved_scores(game: &Harness, difficulty: usize) -> Vec<i64> {
    scores(game.restarted().step(), difficulty)
}

/// Lets her last life go, and waits for the menu.
fn lose(game: &mut Harness) -> &mut Harness {
    game.release().set("lives", 1).set(&world("hero.shield"), 0);
    game.run_until(2000, |game| game.variant("scene") == "GameOver");
    game.run(70)
}

#[test]
fn the_title_gives_way_to_a_demo_that_sets_no_record() {
    let mut game = Harness::boot(&ROM);
    game.run_until(1000, |game| game.variant("scene") == "Demo");
    let mut pressed = game.clone();
    assert_eq!(pressed.run(60).tap("b").run(30).variant("scene"), "Title");
    game.run_until(2000, |game| game.variant("scene") == "Title");
    assert!(game.int("score") > 0);
    assert!((0..3).all(|level| scores(&game, level).is_empty()));
}

#[test]
fn a_pause_holds_everything_and_can_quit() {
    let mut game = meeting("Ice");
    game.run(100).tap("start");
    let field = |game: &mut Harness| game.picture().crop(0, 0, 216, 224);
    let held = field(&mut game);
    assert_eq!(field(game.press("left", 50)), held);
    reach(choose(&mut game.clone(), 2), "Scores");
    assert_eq!(choose(&mut game, 0).variant("scene"), "Play");
}

#[test]
fn switching_off_in_mid_flight_keeps_the_score() {
    let mut game = started(2);
    let score = game.press("a", 400).int("score");
    assert!(score > 0 && game.variant("scene") == "Play");
    assert_eq!(saved_scores(&game, 2), [score]);
}

#[test]
fn a_winner_signs_the_table_and_a_new_game_starts_afresh() {
    let mut game = WIN.game.clone();
    let score = game.int("score");
    reach(game.release().run(120).tap("start"), "Scores").run(30);
    game.tap("a").tap("right").tap("a").tap("start").run(10);
    assert_eq!(saved_scores(&game, 1), [score]);
    let mut again = game.restarted();
    let name = again.step().items("records.tables[1].lines[0].initials");
    let name: Vec<_> = name.map(|byte| byte.int("") as u8).collect();
    assert!(name.starts_with(b"AB"), "{name:?}");

    reach(game.tap("start"), "Title").run(30);
    reach(choose(choose(&mut game, 0), 0), "Play");
    assert_eq!((game.int("score"), game.int("wave")), (0, 0));
    assert_eq!(game.variant(&world("difficulty")), "Normal");
}

#[test]
fn a_continue_goes_on_from_the_same_place_and_only_the_first_score_counts() {
    let mut game = meeting("Spears");
    game.set(&world("tally.lives_earned"), 50);
    let score = lose(&mut game).int("score");
    assert_eq!(game.tap("b").run(5).variant("scene"), "GameOver");
    choose(&mut game, 0);
    assert_eq!((game.variant("scene"), pattern(&game)), ("Play", "Spears"));
    assert_eq!((game.int("score"), game.int("lives")), (0, 3));

    game.set("score", score * 2).press("a", 100);
    reach(choose(lose(&mut game), 1), "Scores");
    game.run(30).tap("a").tap("start").run(10);
    assert_eq!(saved_scores(&game, 1), [score]);
}

#[test]
fn each_pattern_can_be_practised_alone_and_for_no_record() {
    for (part, name) in [2, 3, 7, 8, 9].into_iter().zip(PATTERNS) {
        let mut game = practising(part);
        game.run_until(300, |game| pattern(game) == name);
        game.set(&format!("{BOSS}.life"), 0);
        reach(&mut game, "Practised").run(70);
        assert!(game.int("score") > 0 && saved_scores(&game, 1).is_empty());
        reach(choose(&mut game, 0), "Play").run_until(300, |game| pattern(game) == name);
    }
}

#[test]
fn the_options_are_saved() {
    let mut game = Harness::boot(&ROM);
    choose(game.run(60), 3).tap("left").tap("b").run(5);
    assert_eq!(game.restarted().step().int("records.volumes.music"), 9);
}

#[test]
fn a_save_of_the_first_version_keeps_its_score() {
    // The save RAM that the first version left, after a win on Normal with 9,020,680 points.
    let save = b"VBS2\x73\xaa\xb1\x35\x01\0\0\0\x8b\x45\xea\xcf\x03\0\0\0\0\0\0\0\x08\xa5\x89\0";
    let save = Some(save.to_vec());
    let mut game = Harness::boot_with(&ROM, PowerOn { seed: 0, save });
    reach(choose(choose(game.run(60), 0), 1), "Play");
    let score = game.press("a", 400).int("score");
    assert_eq!(saved_scores(&game, 1), [9_020_680, score]);
    assert!(saved_scores(&game, 0).is_empty());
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
