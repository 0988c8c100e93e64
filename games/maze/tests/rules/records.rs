//! The table of scores, the volumes, and saves.

use vblank_harness::PowerOn;

use crate::players::two_players;
use crate::*;

/// The table as the next power-on finds it.
fn saved_table(game: &Harness) -> Vec<String> {
    let mut game = game.restarted();
    game.step();
    let lines = game.items("records.scores.lines").map(|line| {
        let letters = line.items("initials");
        let initials = String::from_iter(letters.map(|byte| byte.int("") as u8 as char));
        format!("{initials} {}", line.int("points"))
    });
    lines.collect()
}

fn quit(game: &mut Harness) -> &mut Harness {
    game.tap("start").tap("up").tap("a").run(2)
}

/// Erases what is offered, and types the letter that is so far along the top row three times.
fn sign(game: &mut Harness, letter: usize) {
    assert_eq!(game.variant("scene"), "Initials");
    for button in [&["b"; 3], &vec!["right"; letter][..], &["a"; 3], &["start"]].concat() {
        game.tap(button);
    }
    game.run(2);
}

/// A game on from the title, which is given up at this score.
fn score(game: Harness, points: u32) -> Harness {
    let mut game = started(game);
    hide(&mut game);
    quit(game.set("score", points));
    game
}

#[test]
fn the_table_keeps_the_best_five_with_their_initials() {
    let mut game = title();
    for (letter, points) in [300, 500, 100, 400, 200, 450].into_iter().enumerate() {
        game = score(game, points);
        sign(&mut game, letter);
        assert_eq!(game.variant("scene"), "Scores");
        game.tap("a").run(2);
    }
    let table = ["BBB 500", "FFF 450", "DDD 400", "AAA 300", "EEE 200"];
    assert_eq!(saved_table(&game), table);
    let game = score(game, 200);
    assert_eq!(game.variant("scene"), "Title");
    assert_eq!(saved_table(&game), table);
}

#[test]
fn both_players_sign() {
    let mut game = two_players();
    lose_life(game.set("score", 700));
    quit(game.set("score", 900));
    sign(&mut game, 0);
    sign(&mut game, 1);
    assert_eq!(game.variant("scene"), "Scores");
    assert_eq!(saved_table(&game), ["BBB 900", "AAA 700"]);
}

#[test]
fn a_player_whom_the_other_pushes_off_the_table_does_not_sign() {
    let mut game = title();
    for points in [900, 800, 700, 600] {
        game = score(game, points);
        sign(&mut game, 0);
        game.tap("a").run(2);
    }
    game.tap("down");
    let mut game = started(game);
    lose_life(game.set("score", 100));
    sign(quit(game.set("score", 200)), 1);
    assert_eq!(game.variant("scene"), "Scores");
    assert_eq!(saved_table(&game)[3..], ["AAA 600", "BBB 200"]);
}

#[test]
fn a_score_survives_switching_off_in_mid_game_on_one_line() {
    let mut game = playing(1);
    for (score, dot) in [(1240, (1, 1)), (2000, (2, 1))] {
        eat(game.set("score", score - 10), dot);
        assert_eq!(saved_table(game.run(2 * SECOND)), [format!("--- {score}")]);
    }
}

#[test]
fn a_save_of_the_first_version_keeps_its_score_and_switches() {
    // As that version wrote it, with a high score of 100, five lives and no bonus.
    let words = [0x3253_4256, 0x4caa_0c45, 1, 0x377b_fbfa, 2, 100, 0x0303];
    let save = Some(words.into_iter().flat_map(u32::to_le_bytes).collect());
    let mut game = Harness::new(&ROM, PowerOn { seed: 0, save });
    game.run(10);
    let mut game = started(game);
    eat(game.set("score", 20_000), (1, 1));
    assert_eq!(game.int("lives"), 5);
    assert_eq!(saved_table(game.tap("start")), ["--- 20010", "--- 100"]);
    assert_eq!(started(game.restarted().run(10).clone()).int("lives"), 5);
}

#[test]
fn silence_is_saved_and_outlasts_the_demo() {
    let mut game = title();
    assert_eq!(game.tap("up").tap("a").step().variant("scene"), "Sound");
    game.press("left", 2 * SECOND).tap("down");
    game.press("left", 2 * SECOND).tap("b").run(2);
    let mut game = game.restarted();
    reach(game.step(), "Demo");
    game.tap("a").run(2);
    assert_eq!(loudest(&mut started(game), SECOND), 0);
}
