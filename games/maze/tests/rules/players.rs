//! Two players, taking turns.

use crate::*;

pub fn two_players() -> Harness {
    let mut game = title();
    game.tap("down");
    started(game)
}

fn standing(game: &Harness) -> [i64; 5] {
    ["player", "score", "lives", "stage", "dots_left"].map(|name| game.int(name))
}

#[test]
fn each_player_keeps_their_own_score_lives_stage_and_dots() {
    let mut game = two_players();
    let dots_shown = |game: &mut Harness| [(1, 1), (26, 29)].map(|cell| middle(game, cell) != 0);
    eat(game.set("stage", 4), (1, 1));
    lose_life(&mut game);
    assert_eq!(standing(&game), [1, 0, 3, 1, 244]);
    assert_eq!(dots_shown(&mut game), [true, true]);
    assert!(!game.flag("gate.after_death"));

    eat(&mut game, (26, 29));
    eat(&mut game, (25, 29));
    lose_life(&mut game);
    assert_eq!(standing(&game), [0, 10, 2, 4, 243]);
    assert_eq!(dots_shown(&mut game), [false, true]);
    assert!(game.flag("gate.after_death"));

    lose_life(&mut game);
    assert_eq!(standing(&game), [1, 20, 2, 1, 242]);
    assert_eq!(dots_shown(&mut game), [true, false]);
}

#[test]
fn clearing_a_stage_keeps_the_turn() {
    let mut game = two_players();
    eat(game.set("dots_left", 1), (1, 1));
    reach(&mut game, "Ready");
    assert_eq!(standing(&game), [0, 10, 3, 2, 244]);
}

#[test]
fn each_player_earns_one_bonus_life() {
    let mut game = two_players();
    for (dot, lives) in [((1, 1), 4), ((1, 1), 4), ((2, 1), 3), ((2, 1), 3)] {
        eat(game.set("score", 9_990), dot);
        assert_eq!(game.int("lives"), lives);
        lose_life(&mut game);
    }
}

#[test]
fn one_plays_on_when_the_other_is_out() {
    let mut game = two_players();
    collide(game.set("lives", 1), 0);
    reach(&mut game, "Retired");
    reach(&mut game, "Play");
    for lives in [2, 1] {
        lose_life(&mut game);
        assert_eq!((game.int("player"), game.int("lives")), (1, lives));
    }
    collide(&mut game, 0);
    reach(&mut game, "GameOver");
}

#[test]
fn they_share_a_pad_until_the_second_is_touched() {
    let mut game = two_players();
    let wish = |game: &mut Harness, buttons| game.tap(buttons).variant("muncher.wish").to_owned();
    lose_life(&mut game);
    assert_eq!(wish(&mut game, "up"), "Up");
    assert_eq!(wish(&mut game, "| down"), "Down");
    assert_eq!(wish(&mut game, "right"), "Down");
    lose_life(&mut game);
    assert_eq!(wish(&mut game, "up"), "Up");
    assert_eq!(wish(&mut game, "| down"), "Up");
}
