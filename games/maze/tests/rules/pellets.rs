//! What a power pellet does to the ghosts.

use crate::*;

#[test]
fn m6_a_pellet_turns_ghosts_blue_and_reverses_them() {
    let mut game = playing(1);
    eat_pellet(&mut game);
    assert_eq!([0, 1, 2, 3].map(|who| hue_of(&mut game, who)), ["blue"; 4]);
    assert_eq!(game.variant("ghosts[0].heading"), "Right");
}

#[test]
fn m6_ghosts_in_a_row_double_in_value_until_the_next_pellet() {
    let mut game = playing(1);
    let prize = |game: &mut Harness, who| {
        let before = game.int("score");
        collide(game, who);
        hide(game);
        game.run_until(SECOND, |game| game.int("freeze") == 0);
        game.int("score") - before
    };
    eat_pellet(&mut game);
    assert_eq!(
        [0, 1, 2, 3].map(|who| prize(&mut game, who)),
        [200, 400, 800, 1600]
    );
    game.run_until(5 * SECOND, |game| {
        game.variant("ghosts[0].mode") == "Roaming"
    });
    eat(&mut game, (26, 3));
    assert_eq!(prize(&mut game, 0), 200);
}

#[test]
fn m6_they_flash_white_five_times_or_three_in_one_second() {
    for (stage, flashes) in [(1, 5), (5, 5), (9, 3)] {
        let mut game = playing(stage);
        eat_pellet(&mut game);
        let mut hues = Vec::new();
        while hues.last() != Some(&"red") {
            assert!(game.frame() < 1000);
            place_ghost(&mut game, 0, (12, 29), "Left");
            hues.push(hue_of(game.step(), 0));
        }
        hues.dedup();
        assert_eq!(
            hues,
            [["blue", "white"].repeat(flashes), vec!["red"]].concat()
        );
    }
}

#[test]
fn an_eaten_ghost_bursts_into_sparks_that_die_away() {
    let mut game = playing(1);
    eat_pellet(&mut game);
    let red_pixels = |game: &mut Harness| {
        let around = game.picture().crop(30, 52, 40, 40);
        around
            .pixels()
            .iter()
            .filter(|&&pixel| hue(pixel) == "red")
            .count()
    };
    assert_eq!(red_pixels(&mut game), 0);
    collide(&mut game, 0);
    assert!(red_pixels(game.run(14)) > 10);
    assert_eq!(game.run(40).count("sparks.live"), 0);
}

#[test]
fn m7_eyes_travel_to_the_box_and_come_back_in_colour() {
    let starts = [(1, 1), (26, 29), (3, 14), (15, 23)];
    for (who, colour) in ["red", "pink", "cyan", "orange"].into_iter().enumerate() {
        let mut game = playing(1);
        eat_pellet(&mut game);
        collide(&mut game, who);
        hide(&mut game);
        assert_eq!(sprites_of(&game, "EYES").len(), 1);
        place(&mut game, &format!("ghosts[{who}]"), starts[who], "Left");
        game.set("fright.left", 1000);
        game.run_until(10 * SECOND, |game| sprites_of(game, "EYES").is_empty());
        let (column, row) = cell_of(&game, &format!("ghosts[{who}]"));
        assert!((11..=16).contains(&column) && (13..=15).contains(&row));
        game.run_until(2 * SECOND, |game| {
            game.variant(&ghost(who, "mode")) == "Roaming"
        });
        assert_eq!(hue_of(&mut game, who), colour);
    }
}

#[test]
fn m8_blue_time_follows_the_table() {
    let table = [
        6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0,
    ];
    for (stage, seconds) in (1..).zip(table) {
        let mut game = playing(stage);
        eat_pellet(&mut game);
        assert_eq!(game.variant("ghosts[0].heading"), "Right", "stage {stage}");
        let frames = game.run_until(7 * SECOND, |game| !game.flag("ghosts[0].blue"));
        assert_eq!(frames, seconds * SECOND, "stage {stage}");
        assert_eq!(sprites_of(&game, "GHOSTS").len(), 4);
    }
}
