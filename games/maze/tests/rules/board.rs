//! The maze and the food in it.

use std::collections::BTreeSet;

use vblank_harness::Picture;

use crate::*;

/// How many of a cell's 16 pixels are lit.
fn lit(picture: &Picture, (column, row): Cell) -> usize {
    let cell = picture.crop(column as usize * 4, row as usize * 4 + 2, 4, 4);
    cell.pixels().iter().filter(|&&pixel| pixel != 0).count()
}

/// The maze with no one in its corridors.
fn deserted() -> Harness {
    let mut game = playing(1);
    place_muncher(&mut game, (2, 11), "Left");
    place_ghost(&mut game, 0, (2, 17), "Left");
    game.set("freeze", 1000).step();
    game
}

fn in_box((column, row): Cell) -> bool {
    (11..=16).contains(&column) && (13..=15).contains(&row)
}

#[test]
fn m2_the_maze_is_as_given() {
    let mut game = playing(1);
    for cell in cells_of(b'.') {
        assert_ne!(middle(&mut game, cell), 0, "no dot at {cell:?}");
    }
    let corridors = [b'.', b'o', b'_'].map(cells_of).concat();
    game.set("dots.left", 1000).set("stage", 19);
    for cell in corridors.into_iter().filter(|&cell| !in_box(cell)) {
        for (heading, (across, down)) in HEADINGS {
            disarm(&mut game);
            place_muncher(&mut game, cell, heading);
            game.set("muncher.chewing", 0).step();
            let next = ((cell.0 + across).rem_euclid(28), cell.1 + down);
            let open = !b"#-".contains(&symbol(next));
            assert_eq!(game.flag("muncher.moving"), open, "{heading} from {cell:?}");
        }
    }
}

#[test]
fn m2_the_tunnel_joins_the_sides() {
    for (from, heading, to) in [((1, 14), "Left", (26, 14)), ((26, 14), "Right", (1, 14))] {
        let mut game = playing(1);
        place_muncher(&mut game, from, heading);
        game.run_until(SECOND, |game| cell_of(game, "muncher") == to);
    }
}

#[test]
fn m3_the_screen_shows_240_dots() {
    let picture = deserted().picture();
    let mut shown = [b'.', b'_'].map(cells_of).concat();
    shown.retain(|&cell| !in_box(cell) && lit(&picture, cell) > 0);
    assert_eq!(shown.len(), 240);
    assert_eq!(shown, cells_of(b'.'));
}

#[test]
fn m3_all_four_pellets_flash_and_are_always_larger_than_a_dot() {
    let mut game = deserted();
    let pictures = Vec::from_iter((0..2 * SECOND).map(|_| game.step().picture()));
    for pellet in [(1, 3), (26, 3), (1, 23), (26, 23)] {
        let mut sizes = Vec::from_iter(pictures.iter().map(|picture| lit(picture, pellet)));
        sizes.dedup();
        assert!(sizes.len() > 4, "{pellet:?} does not flash");
        let dot = lit(&pictures[0], (1, 1));
        assert!(
            sizes.iter().all(|&size| size > dot),
            "{pellet:?}: {sizes:?}"
        );
    }
}

#[test]
fn m3_a_dot_scores_10_and_a_pellet_50_and_each_only_once() {
    let mut game = playing(1);
    game.set("dots_left", 1000);
    for (symbol, points) in [(b'_', 0), (b'.', 10), (b'o', 50)] {
        for cell in cells_of(symbol).into_iter().filter(|&cell| !in_box(cell)) {
            for points in [points, 0] {
                disarm(game.set("score", 0).set("muncher.chewing", 0));
                eat(&mut game, cell);
                assert_eq!(game.int("score"), points, "at {cell:?}");
            }
        }
    }
    place_muncher(&mut game, (2, 11), "Left");
    for who in 0..4 {
        place_ghost(&mut game, who, (2, 17), "Left");
    }
    let picture = game.step().picture();
    for cell in [b'.', b'o'].map(cells_of).concat() {
        assert_eq!(lit(&picture, cell), 0, "{cell:?} still shows");
    }
}

#[test]
fn m3_the_stage_ends_with_the_last_dot_or_pellet_and_the_next_is_full() {
    for order in [[b'.', b'o'], [b'o', b'.']] {
        let mut game = playing(1);
        let food = order.map(cells_of).concat();
        for &cell in &food {
            assert_eq!(game.variant("scene"), "Play", "{cell:?} is left");
            disarm(&mut game);
            eat(&mut game, cell);
        }
        reach(&mut game, "Ready");
        assert_eq!((game.int("stage"), game.int("dots_left")), (2, 244));
        let picture = game.run(10).picture();
        assert!(food.iter().all(|&cell| lit(&picture, cell) > 0));
    }
}

#[test]
fn m9_fruit_comes_at_70_and_170_dots_and_stays_9_to_10_seconds() {
    let mut game = playing(1);
    let showing = |game: &Harness| {
        sprites_of(game, "FRUITS")
            .iter()
            .any(|fruit| (fruit.x, fruit.y) == (56, 72))
    };
    for (eaten, cell) in (1..).zip(cells_of(b'.')).take(200) {
        disarm(&mut game);
        eat(&mut game, cell);
        assert_eq!(
            showing(&game),
            eaten == 70 || eaten == 170,
            "at dot {eaten}"
        );
        if showing(&game) {
            let stay = game.run_until(11 * SECOND, |game| !showing(game));
            assert!((9 * SECOND..=10 * SECOND).contains(&stay), "{stay} frames");
        }
    }
}

#[test]
fn m9_each_of_eight_fruits_has_its_value() {
    let values = [
        100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000,
    ];
    let mut kinds = BTreeSet::new();
    for (stage, points) in (1..).zip(values.into_iter().chain([5000; 10])) {
        let mut game = playing(stage);
        game.set("fruit.left", 100).step();
        let fruit = sprites_of(&game, "FRUITS")
            .into_iter()
            .find(|fruit| fruit.x < 112);
        kinds.insert((points, fruit.unwrap().image));
        eat(&mut game, (13, 17));
        assert_eq!(
            (game.int("score"), game.int("fruit.left")),
            (points, 0),
            "stage {stage}"
        );
    }
    let images: BTreeSet<_> = kinds.iter().map(|(_, image)| image).collect();
    assert_eq!((kinds.len(), images.len()), (8, 8));
}
