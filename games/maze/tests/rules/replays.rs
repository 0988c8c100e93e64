//! Plays whole games with the pad alone. `VBLANK_RECORD=1` writes them as the committed replays.

use crate::bot::play_until;
use crate::*;

fn record(game: &Harness, name: &str) {
    let totals = game.totals();
    assert_eq!((totals.lag_frames, totals.dropped_sprites), (0, 0));
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/replays/maze");
    game.record(format!("{folder}/{name}.replay"));
}

#[test]
fn a_bot_plays_through_the_first_intermission() {
    let mut game = title();
    game.run(SECOND).tap("start");
    let mut played = play_until(&mut game, |game| game.variant("scene") == "Intermission");
    game.expect("scene == Intermission").expect("stage == 2");
    played += play_until(&mut game, |game| {
        game.int("stage") == 3 && game.int("dots_left") <= 150
    });
    let score = game.int("score");
    game.expect("stage == 3")
        .expect(&format!("score == {score}"));
    assert!(played >= 120 * SECOND, "{played} frames of play");
    record(&game, "win");
}

#[test]
fn a_player_who_only_circles_loses() {
    let mut game = started(title());
    for way in ["left", "up", "right", "down"]
        .into_iter()
        .cycle()
        .take(200)
    {
        if game.variant("scene") != "GameOver" {
            game.press(way, 45);
        }
    }
    game.release().run(SECOND);
    game.expect("scene == GameOver")
        .expect("lives == 0")
        .expect("stage == 1");
    reach(&mut game, "Initials");
    for button in ["a", "right", "a", "down", "a", "start"] {
        game.run(10).tap(button);
    }
    game.run(SECOND).expect("scene == Scores");
    record(&game, "lose");
}
