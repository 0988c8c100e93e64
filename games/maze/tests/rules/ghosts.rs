//! Where the ghosts aim, how they turn, and when they set out.

use std::collections::BTreeSet;

use crate::*;

const CORNERS: [Cell; 4] = [(25, -3), (2, -3), (27, 31), (0, 31)];

fn chasing() -> Harness {
    let mut game = playing(1);
    game.set("waves.number", 7);
    game
}

#[test]
fn m11_each_ghost_has_its_own_target() {
    let mut game = playing(1);
    assert_eq!([0, 1, 2, 3].map(|who| target_of(game.step(), who)), CORNERS);

    let cases = [
        ("Right", (13, 20), (16, 35)),
        ("Left", (5, 20), (8, 35)),
        ("Down", (9, 24), (12, 39)),
        ("Up", (5, 16), (8, 31)),
    ];
    for (heading, pinky, inky) in cases {
        let mut game = chasing();
        place_muncher(&mut game, (9, 20), heading);
        place_ghost(&mut game, 0, (6, 5), "Down");
        game.step();
        assert_eq!(
            [0, 1, 2].map(|who| target_of(&game, who)),
            [(9, 20), pinky, inky]
        );
    }
    for (clyde, target) in [((1, 20), (9, 20)), ((2, 20), CORNERS[3])] {
        let mut game = chasing();
        place_muncher(&mut game, (9, 20), "Up");
        place_ghost(&mut game, 3, clyde, "Left");
        assert_eq!(target_of(game.step(), 3), target);
    }
}

/// The way that Blinky leaves a cell.
fn exit(game: &mut Harness, cell: Cell, heading: &str, prey: Cell) -> String {
    place_muncher(game, prey, "Left");
    place_ghost(game, 0, cell, heading);
    let center = spot_of(game, "ghosts[0]");
    game.set("muncher.chewing", 9);
    game.run_until(4, |game| spot_of(game, "ghosts[0]") != center);
    game.variant("ghosts[0].heading").to_owned()
}

#[test]
fn m12_a_ghost_takes_the_nearest_exit_and_never_reverses() {
    let cases = [
        ("Right", (12, 5), "Right"),
        ("Right", (6, 20), "Down"),
        // Straight behind, so up ties with down.
        ("Right", (2, 5), "Up"),
        ("Left", (3, 2), "Up"),
        ("Down", (3, 8), "Left"),
        ("Down", (9, 8), "Down"),
        ("Down", (6, 1), "Left"),
    ];
    for (heading, prey, expected) in cases {
        assert_eq!(
            exit(&mut chasing(), (6, 5), heading, prey),
            expected,
            "for {prey:?}"
        );
    }
}

#[test]
fn m12_only_a_blue_ghost_turns_up_at_four_cells_and_it_turns_at_random() {
    for cell in [(12, 11), (15, 11), (12, 23), (15, 23)] {
        let (mut game, above) = (chasing(), (cell.0, 1));
        assert_eq!(exit(&mut game, cell, "Left", above), "Left");
        game.set("fright.left", 1000).set("ghosts[0].blue", true);
        let exits: BTreeSet<_> = (0..20)
            .map(|_| exit(&mut game, cell, "Left", above))
            .collect();
        assert_eq!(Vec::from_iter(exits), ["Left", "Up"]);
    }
}

/// The frames until Blinky takes up his corner or gives it up. It checks that he then turns round.
fn wave_length(game: &mut Harness) -> u32 {
    let scatters = |game: &Harness| target_of(game, 0) == CORNERS[0];
    let before = scatters(game);
    for frames in 1..=21 * SECOND {
        place_ghost(game, 0, (3, 29), "Left");
        if scatters(game.step()) != before {
            assert_eq!(game.variant("ghosts[0].heading"), "Right");
            return frames;
        }
    }
    u32::MAX
}

#[test]
fn m13_scatter_and_chase_alternate_and_end_in_chase() {
    let tables = [
        (1, [420, 1200, 420, 1200, 300, 1200, 300]),
        (4, [420, 1200, 420, 1200, 300, 1033 * 60, 1]),
        (5, [300, 1200, 300, 1200, 300, 1037 * 60, 1]),
    ];
    for (stage, table) in tables {
        let mut game = playing(stage);
        hide(&mut game);
        game.step();
        for frames in table {
            // Each wave is joined near its end.
            let skipped = frames - frames.min(50);
            game.set("waves.age", skipped);
            assert_eq!(skipped + wave_length(&mut game), frames, "stage {stage}");
        }
        game.set("waves.age", 1_000_000);
        assert_eq!(wave_length(&mut game), u32::MAX);
    }
}

#[test]
fn m13_the_clock_stops_for_blue_and_starts_over_after_a_death() {
    let mut game = playing(1);
    eat_pellet(&mut game);
    assert_eq!(1 + wave_length(&mut game), (7 + 6) * SECOND);
    lose_life(&mut game);
    assert_eq!(1 + wave_length(game.step()), 7 * SECOND);
}

/// The dots that had been eaten when Pinky, Inky and Clyde each set out.
fn dots_at_release(game: &mut Harness) -> Vec<usize> {
    let (mut counts, mut dots) = (Vec::new(), cells_of(b'.').into_iter());
    for eaten in 0..100 {
        hide(game);
        game.run(3);
        while counts.len() < 3 && game.variant(&ghost(counts.len() + 1, "mode")) != "Waiting" {
            counts.push(eaten);
        }
        for who in 0..=counts.len() {
            if game.variant(&ghost(who, "mode")) == "Roaming" {
                place_ghost(game, who, (3, 1), "Left");
            }
        }
        eat(game, dots.next().unwrap());
    }
    counts
}

#[test]
fn m14_each_ghost_leaves_after_its_own_count_of_dots() {
    assert_eq!(dots_at_release(&mut playing(1)), [0, 30, 30 + 60]);
    assert_eq!(dots_at_release(&mut playing(2)), [0, 0, 50]);
    assert_eq!(dots_at_release(&mut playing(3)), [0, 0, 0]);
}

#[test]
fn m14_after_a_death_one_count_frees_them() {
    let mut game = playing(3);
    lose_life(&mut game);
    assert_eq!(dots_at_release(&mut game), [7, 17, 32]);
}

#[test]
fn m14_a_wait_with_no_dot_frees_the_next() {
    for (stage, seconds) in [(4, 4), (5, 3)] {
        let mut game = playing(stage);
        lose_life(&mut game);
        eat(game.run(SECOND), (1, 1));
        for who in 1..4 {
            let mode = ghost(who, "mode");
            let wait = game.run_until(5 * SECOND, |game| game.variant(&mode) != "Waiting");
            assert_eq!(wait, seconds * SECOND);
        }
    }
}
