//! M1: the screen, the actors' borders and the walls, judged by their pixels.

use std::collections::BTreeSet;

use vblank_harness::Picture;

use crate::*;

/// In the block left of the box, where nothing is black and no actor comes.
const STAND: Cell = (2, 11);
const SIDE: usize = 14;

fn stand(game: &mut Harness) -> Picture {
    game.picture().crop(3, 41, SIDE, SIDE)
}

/// What has come onto the stand is 8×8 at most, and its outermost pixels are black. Gives its pixels.
fn bordered_actor(game: &mut Harness, empty: &Picture) -> Vec<(usize, usize, u32)> {
    let now = stand(game);
    let covers = |x, y| x < SIDE && y < SIDE && now.pixel(x, y) != empty.pixel(x, y);
    let all = (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE));
    let covered: Vec<_> = all.filter(|&(x, y)| covers(x, y)).collect();
    for &(x, y) in &covered {
        let around = [
            (x.wrapping_sub(1), y),
            (x + 1, y),
            (x, y.wrapping_sub(1)),
            (x, y + 1),
        ];
        if around.iter().any(|&(x, y)| !covers(x, y)) {
            assert_eq!(hue(now.pixel(x, y)), "black", "at ({x}, {y})");
        }
    }
    let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = covered.iter().copied().unzip();
    assert!(columns.len() <= 8 && rows.len() <= 8);
    let (left, top) = (columns.first().unwrap(), rows.first().unwrap());
    let pixel = |&(x, y): &(usize, usize)| (x - left, y - top, now.pixel(x, y));
    covered.iter().map(pixel).collect()
}

fn size_of_look(look: &[(usize, usize, u32)]) -> (usize, usize) {
    look.iter().fold((0, 0), |size, &(x, y, _)| {
        (size.0.max(x + 1), size.1.max(y + 1))
    })
}

/// Each look that a ghost has in a cycle of its hem and of its flashing, whichever way it faces.
fn looks_of(who: usize, mode: &str, blue_frames: u32) -> BTreeSet<Vec<(usize, usize, u32)>> {
    let mut game = playing(1);
    let empty = stand(&mut game);
    hide(&mut game);
    let mut looks = BTreeSet::new();
    for (heading, _) in HEADINGS {
        game.set("fright.left", blue_frames);
        for _ in 0..21 {
            place_ghost(&mut game, who, STAND, heading);
            game.set(&ghost(who, "mode"), mode)
                .set(&ghost(who, "blue"), blue_frames > 0);
            looks.insert(bordered_actor(game.step(), &empty));
        }
    }
    looks
}

#[test]
fn m1_the_screen_is_128_square_and_every_wall_is_green() {
    let picture = playing(1).picture();
    assert_eq!(picture.size(), (128, 128));
    let is_wall = |x: i64, y: i64| {
        let (column, row) = (x.div_euclid(4), (y - 2).div_euclid(4));
        let in_box = (10..=17).contains(&column) && (12..=16).contains(&row);
        let under_score = column >= 22 && (9..=19).contains(&row);
        symbol((column, row)) == b'#' && !in_box && !under_score
    };
    for (x, y) in (2..126).flat_map(|y| (0..112).map(move |x| (x, y))) {
        // Corridors take two pixels of each wall cell, and a corner is rounded by one more.
        let is_set_in = |reach: i64| {
            let corners = [(-reach, -2), (reach, -2), (-reach, 2), (reach, 2)];
            corners.iter().all(|(dx, dy)| is_wall(x + dx, y + dy))
        };
        if is_set_in(2) && is_set_in(3) {
            let pixel = picture.pixel(x as usize, y as usize);
            assert_eq!(hue(pixel), "green", "at ({x}, {y})");
        }
    }
}

#[test]
fn m1_the_muncher_is_8_by_8_in_a_black_border_in_every_pose() {
    let mut game = playing(1);
    let empty = stand(&mut game);
    game.set("freeze", 100).set("muncher.moving", true);
    let mut looks = BTreeSet::new();
    for (heading, _) in HEADINGS {
        for travelled in 0..8 {
            place_muncher(&mut game, STAND, heading);
            game.set("muncher.travelled", travelled).step();
            let look = bordered_actor(&mut game, &empty);
            assert!(look.iter().any(|&(.., pixel)| hue(pixel) == "yellow"));
            looks.insert(look);
        }
    }
    // Shut, and half and wide open each way. An open jaw is a pixel short.
    assert_eq!(looks.len(), 9);
    let sizes = BTreeSet::from_iter(looks.iter().map(|look| size_of_look(look)));
    assert_eq!(sizes.last(), Some(&(8, 8)));
    assert!(sizes.iter().all(|(wide, high)| wide + high >= 15));
}

#[test]
fn m1_each_ghost_is_8_by_8_in_a_black_border_in_every_pose() {
    for (who, colour) in ["red", "pink", "cyan", "orange"].into_iter().enumerate() {
        let looks = looks_of(who, "Roaming", 0);
        assert_eq!(looks.len(), 8, "two hems for each heading");
        for look in looks {
            assert_eq!(size_of_look(&look), (8, 8));
            assert!(look.iter().any(|&(.., pixel)| hue(pixel) == colour));
        }
    }
}

#[test]
fn m1_blue_and_white_ghosts_have_the_border() {
    let looks = looks_of(0, "Roaming", 60);
    let sizes = Vec::from_iter(looks.iter().map(|look| size_of_look(look)));
    assert_eq!(sizes, [(8, 8); 4]);
}

#[test]
fn m1_eyes_have_the_border() {
    let looks = looks_of(0, "Returning", 0);
    let sizes = BTreeSet::from_iter(looks.iter().map(|look| size_of_look(look)));
    assert_eq!(Vec::from_iter(sizes), [(7, 4)]);
}
