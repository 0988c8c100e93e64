//! How fast everyone goes, and how the muncher is steered.

use crate::*;

const CORRIDOR: Cell = (12, 17);
const TUNNEL: Cell = (3, 14);

/// The units that an actor covers in 80 frames, which at 1.25 a frame for 100% is its percentage.
fn speed(game: &mut Harness, actor: &str, cell: Cell) -> i64 {
    let mut covered = 0;
    for _ in 0..80 {
        place(game, actor, cell, "Left");
        let (from, _) = spot_of(game, actor);
        covered += from - spot_of(game.step(), actor).0;
    }
    covered
}

fn blinky_speed(mut game: Harness, cell: Cell) -> i64 {
    hide(&mut game);
    speed(&mut game, "ghosts[0]", cell)
}

#[test]
fn m15_speeds_follow_the_table() {
    let table = [
        (1, [80, 75, 40], Some([90, 50])),
        (2, [90, 85, 45], Some([95, 55])),
        (4, [90, 85, 45], Some([95, 55])),
        (5, [100, 95, 50], Some([100, 60])),
        (20, [100, 95, 50], None),
        (21, [90, 95, 50], None),
    ];
    for (stage, usual, blue) in table {
        let muncher = speed(&mut playing(stage), "muncher", CORRIDOR);
        let [ghost, tunnel] = [CORRIDOR, TUNNEL].map(|cell| blinky_speed(playing(stage), cell));
        assert_eq!([muncher, ghost, tunnel], usual, "stage {stage}");
        if let Some(blue) = blue {
            let mut game = playing(stage);
            eat_pellet(&mut game);
            let ghost = blinky_speed(game.run(3).clone(), CORRIDOR);
            assert_eq!(
                [speed(&mut game, "muncher", CORRIDOR), ghost],
                blue,
                "stage {stage}"
            );
        }
    }
}

#[test]
fn m15_he_stops_one_frame_for_a_dot_and_three_for_a_pellet() {
    for (cell, stop) in [((1, 2), 1), ((1, 3), 3)] {
        let mut game = playing(1);
        place_muncher(&mut game, cell, "Down");
        let eaten_at = spot_of(game.step(), "muncher");
        assert_eq!(
            game.run_until(9, |game| spot_of(game, "muncher") != eaten_at),
            stop + 1
        );
    }
}

#[test]
fn m15_an_early_turn_is_taken_at_the_next_opening() {
    let mut game = playing(1);
    game.tap("down");
    game.run_until(SECOND, |game| game.variant("muncher.heading") == "Down");
    assert_eq!(cell_of(&game, "muncher"), (9, 23));
    assert_eq!(
        spot_of(game.run(SECOND), "muncher"),
        (9 * 8 + 4, 26 * 8 + 4)
    );
}

#[test]
fn m16_blinky_hurries_as_the_dots_run_out() {
    let thresholds = [
        (1, 20),
        (2, 30),
        (3, 40),
        (5, 40),
        (6, 50),
        (8, 50),
        (9, 60),
        (11, 60),
        (12, 80),
        (14, 80),
        (15, 100),
        (18, 100),
        (19, 120),
        (30, 120),
    ];
    for (stage, threshold) in thresholds {
        let half = threshold / 2;
        let [usual, hurried @ ..] = [threshold + 1, threshold, half + 1, half].map(|left| {
            let mut game = playing(stage);
            game.set("dots_left", left).step();
            assert_eq!(
                target_of(&game, 0) == (25, -3),
                left > threshold,
                "stage {stage}"
            );
            blinky_speed(game, CORRIDOR)
        });
        assert_eq!(hurried, [usual + 5, usual + 5, usual + 10], "stage {stage}");
    }
}

#[test]
fn m16_after_a_death_he_waits_for_clyde() {
    let mut game = playing(1);
    lose_life(game.set("dots_left", 10));
    game.run_until(13 * SECOND, |game| {
        game.variant("ghosts[2].mode") == "Roaming"
    });
    assert_eq!(blinky_speed(game.clone(), CORRIDOR), 75);
    game.run_until(6 * SECOND, |game| {
        game.variant("ghosts[3].mode") == "Roaming"
    });
    assert_eq!(blinky_speed(game.step().clone(), CORRIDOR), 85);
}
