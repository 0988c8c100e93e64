//! The maze and the food in it.

use std::collections::BTreeSet;

use crate::*;

/// One of the four pixels in the middle of a cell.
fn middle(game: &mut Harness, (column, row): Cell) -> u32 {
    game.pixel(column as usize * 4 + 1, row as usize * 4 + 3)
}

#[test]
fn m1_actors_are_8_by_8_with_black_borders_among_green_walls() {
    let mut game = playing(1);
    assert_eq!(game.picture().size(), (128, 128));
    let mut actors = [sprites_of(&game, "MUNCHER"), sprites_of(&game, "GHOSTS")].concat();
    actors.retain(|actor| actor.x < 112);
    assert_eq!(
        actors.iter().map(|actor| actor.size).collect::<Vec<_>>(),
        [(8, 8); 5]
    );
    assert_eq!(
        [0, 1, 2, 3].map(|who| hue_of(&mut game, who)),
        ["red", "pink", "cyan", "orange"]
    );

    // Stood on the tall block at the left, he shows his border against its green.
    let edges = [(6, 44), (13, 44), (8, 40), (9, 47)];
    assert_eq!(edges.map(|(x, y)| hue(game.pixel(x, y))), ["green"; 4]);
    place_muncher(&mut game, (2, 10), "Up");
    game.step();
    assert_eq!(edges.map(|(x, y)| hue(game.pixel(x, y))), ["black"; 4]);
    assert_eq!(hue(game.pixel(9, 45)), "yellow");
}

#[test]
fn m2_the_maze_is_as_given() {
    let mut game = playing(1);
    for cell in cells_of(b'.') {
        assert_ne!(middle(&mut game, cell), 0, "no dot at {cell:?}");
    }
    let in_box = |(column, row): Cell| (11..=16).contains(&column) && (13..=15).contains(&row);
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
fn m3_240_dots_and_4_flashing_pellets_make_a_stage() {
    let mut game = playing(1);
    hide(&mut game);
    let looks: BTreeSet<u32> = (0..30).map(|_| middle(game.step(), (26, 3))).collect();
    assert_eq!(looks.len(), 2, "a pellet flashes");

    let (dots, pellets) = (cells_of(b'.'), cells_of(b'o'));
    assert_eq!((dots.len(), pellets.len()), (240, 4));
    for (cells, points) in [(&pellets, 50), (&dots, 10)] {
        for &cell in cells {
            assert_eq!(game.variant("scene"), "Play");
            let before = game.int("score");
            disarm(&mut game);
            eat(&mut game, cell);
            assert_eq!(game.int("score") - before, points, "at {cell:?}");
        }
    }
    assert_eq!(middle(&mut game, (26, 29)), 0, "an eaten dot is gone");
    reach(&mut game, "Ready");
    assert_eq!((game.int("stage"), game.int("dots_left")), (2, 244));
    assert_ne!(middle(game.run(10), (26, 29)), 0);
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
