//! Platforms, pits, doors, the trick floor, the maze and the stampers.

use crate::support::*;
use crate::survey::Survey;
use std::collections::BTreeSet;
use vblank_harness::Harness;
use vblank_kit::prelude::Object;

/// The showpiece has every obstacle.
const HALL: usize = 2;

/// The hall, with no enemies, and the hero at a place.
fn hall_at(place: Point) -> Harness {
    let mut game = level(HALL);
    put_hero(game.set("stage.foes.len", 0), place);
    game
}

/// The middle of the top of the hall's first object of a class that is `wanted`.
fn top_of(class: &str, wanted: impl Fn(&Object) -> bool) -> Point {
    let map = map(HALL);
    let mut objects = map.objects().iter();
    let found = objects
        .find(|it| it.class() == class && wanted(it))
        .expect(class);
    ((found.x + found.width / 2).into(), found.y.into())
}

fn doors_with(game: &Harness, lock: &str) -> Vec<String> {
    let doors = game.items(DOORS).enumerate();
    let found = doors.filter(|(_, door)| door.variant("lock") == lock);
    found
        .map(|(number, _)| format!("{DOORS}[{number}]"))
        .collect()
}

fn door_with(game: &Harness, lock: &str) -> String {
    doors_with(game, lock).remove(0)
}

/// Whether running right takes the hero through a door.
fn passes(game: &Harness, door: &str) -> bool {
    let (mut game, (x, y)) = (game.clone(), game.point(&format!("{door}.frame.pos")));
    put_hero(&mut game, (x - 16.0, y + 64.0));
    hero(game.press("right", 60)).0 > x + 16.0
}

#[test]
fn d9_hanging_planks_and_rising_blocks_carry_the_hero() {
    let plank = top_of("hanging plank", |it| it.int::<i32>("across") > 0);
    let mut game = hall_at(plank);
    assert!(hero(game.run(150)).0 > plank.0 + 100.0 && is_grounded(&game));

    let block = top_of("rising block", |_| true);
    let mut game = hall_at(block);
    assert!(hero(game.run(120)).1 > block.1 + 60.0);
    assert_eq!(hero(game.run(120)), block);
}

#[test]
fn d9_wall_planks_and_balconies_hold_him_until_he_drops_through() {
    for class in ["plank", "balcony"] {
        let tiles = map(HALL).flag(class, 1).flag("solid", 2).layer("ground");
        let mut cells = (0..tiles.rows()).flat_map(|row| (1..99).map(move |column| (column, row)));
        let juts = |&(column, row): &(i32, i32)| {
            (tiles.flags(column - 1, row), tiles.flags(column, row)) == (2, 1)
        };
        let (column, row) = cells.find(juts).expect(class);
        let top = (f64::from(column * 16 + 8), f64::from(row * 16));
        let mut game = hall_at(top);
        assert_eq!(hero(game.run(30)), top, "{class}");
        assert!(hero(game.tap("down a").run(20)).1 > top.1 + 16.0, "{class}");
    }
}

#[test]
fn d10_a_fall_into_fire_leads_to_the_title_and_one_press_plays_on_within_two_seconds() {
    let (shrine, (x, y)) = (feet_of(HALL, "shrine")[0], top_of("fire", |_| true));
    let mut game = hall_at(shrine);
    put_hero(game.set("score", 700).run(2), (x + 40.0, y - 60.0));
    game.run_until(40, |game| game.int("health") == 0);
    let died_at = game.frame();
    game.run_until(600, |game| game.variant("scene") == "Title");
    game.tap("a").press("right", 4);
    assert!(game.frame() - died_at < 120);
    assert_eq!(
        (game.int("level"), game.int("health"), game.int("score")),
        (2, 6, 0)
    );
    assert!(
        (1.0..8.0).contains(&(hero(&game).0 - shrine.0)),
        "he is running from the shrine"
    );
}

#[test]
fn d10_continuing_begins_at_the_last_shrine_with_the_same_doors_open() {
    let mut game = level(HALL);
    let (door, shrine) = (door_with(&game, "Key"), feet_of(HALL, "shrine")[1]);
    put_hero(game.set(&format!("{door}.is_open"), true), shrine);
    let mut game = game.run(2).restarted();
    assert_eq!(hero(game.run(5).tap("start")), shrine);
    assert!(passes(&game, &door) && !passes(&game, &door_with(&game, "Gongs")));

    put_hero(&mut game, feet_of(HALL, "exit")[0]);
    game.run_until(300, |game| game.int("level") == 3);
    let start = feet_of(3, "start")[0];
    assert_eq!(hero(game.restarted().run(5).tap("start")), start);
}

#[test]
fn d10_a_shrine_counts_in_the_first_level_too() {
    let (mut game, shrine) = (level(1), feet_of(1, "shrine")[0]);
    put_hero(&mut game, shrine);
    let mut game = game.run(2).restarted();
    let start = feet_of(1, "start")[0];
    let mut anew = game.run(5).clone();
    assert_eq!(hero(anew.tap("down").tap("a").tap("a")), start);
    assert_eq!(hero(game.tap("start")), shrine);
}

#[test]
fn d11_each_key_opens_its_own_door_and_no_other() {
    let mut keys = 0;
    for number in 1..=9 {
        let mut start = level(number);
        shield(&mut start);
        let locked = doors_with(&start, "Key");
        for door in &locked {
            let mut game = start.clone();
            let (x, y) = game.point(&format!("{door}.lock.0"));
            put_hero(&mut game, (x - 40.0, y + 16.0));
            assert!(
                !passes(game.step(), door),
                "level {number} lets him by with no key"
            );
            put_hero(&mut game, (x, y + 16.0));
            game.run(2);
            assert!(
                !game.flag(&format!("{door}.is_open")),
                "it waits for the key to be brought"
            );
            for other in &locked {
                assert_eq!(passes(&game, other), other == door, "level {number}");
            }
            keys += 1;
        }
    }
    assert_eq!(
        keys,
        (1..=9)
            .map(|number| feet_of(number, "key").len())
            .sum::<usize>()
    );
}

#[test]
fn d11_gongs_open_their_door_in_the_order_of_its_scroll_and_in_no_other() {
    let mut game = level(HALL);
    let door = door_with(&game, "Gongs");
    // What a player has to go by: the emblems on the scroll, from the left, and those on the gongs.
    let emblems_at = |game: &Harness, (x, y): Point, reach: i32| {
        let mut game = game.clone();
        put_hero(game.set("stage.world.hit_stop", 9), (x, y));
        let mut emblems = drawn(game.step(), "EMBLEMS");
        emblems.retain(|it| (it.x - 156).abs() < reach && (110..170).contains(&it.y));
        emblems.sort_by_key(|it| it.x);
        emblems.iter().map(|it| it.image).collect::<Vec<_>>()
    };
    let (scroll, gongs) = (
        emblems_at(&game, feet_of(HALL, "clue")[0], 40),
        feet_of(HALL, "gong"),
    );
    let gong_of = |emblem| {
        *(gongs
            .iter()
            .find(|&&at| emblems_at(&game, at, 12) == [emblem]))
        .expect("its gong")
    };
    let in_order: Vec<_> = scroll.into_iter().map(gong_of).collect();
    assert_eq!(in_order.len(), 3);
    let strike = |game: &mut Harness, turns: &[usize]| {
        for &turn in turns {
            put_hero(game, in_order[turn]);
            game.step().tap("b").run(40);
        }
        passes(game, &door)
    };
    for wrong in [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        assert!(!strike(&mut game.clone(), &wrong), "{wrong:?}");
    }
    assert!(
        !strike(&mut game, &[0, 2, 1, 2]),
        "a mistake starts it again"
    );
    assert!(!strike(&mut game, &[0, 1]));
    assert!(strike(&mut game, &[2]));
}

#[test]
fn d11_a_door_opens_when_its_guards_are_down() {
    let mut game = level(HALL);
    let door = door_with(&game, "Guards");
    shield(&mut game);
    assert!(!passes(&game, &door));
    assert!(passes(game.set("stage.foes.len", 0), &door));
}

#[test]
fn d12_a_slab_is_solid_or_gives_way_after_a_second_or_two_or_at_once() {
    let mut looks = BTreeSet::new();
    for (footing, holds) in [("firm", 300..=300), ("cracked", 60..=120), ("false", 0..=2)] {
        let top = top_of("slab", |it| it.text("footing") == footing);
        let mut game = hall_at(top);
        let mut slabs = drawn(game.step(), "SLABS").into_iter();
        looks.insert(
            slabs
                .find(|slab| (slab.x - 144).abs() < 8)
                .expect(footing)
                .image,
        );
        let held = (0..300).take_while(|_| hero(game.step()) == top).count();
        assert!(
            holds.contains(&held),
            "a {footing} slab held for {held} frames"
        );
        assert_eq!(game.run(40).int("health") == 0, footing != "firm");
    }
    assert_eq!(looks.len(), 3, "each kind has its clue");
}

#[test]
fn d12_a_fallen_slab_comes_back() {
    let cracked = top_of("slab", |it| it.text("footing") == "cracked");
    let mut game = hall_at(cracked);
    put_hero(
        game.run(10),
        top_of("slab", |it| it.text("footing") == "firm"),
    );
    put_hero(game.run(100), cracked);
    assert!(!is_grounded(game.step()));
    put_hero(&mut game, top_of("slab", |it| it.text("footing") == "firm"));
    put_hero(game.run(200), cracked);
    assert_eq!(hero(game.run(30)), cracked);
}

/// The left, top, right and bottom of a level's maze, in tiles.
fn maze_of(number: usize) -> [i32; 4] {
    let map = map(number);
    let maze = map
        .objects()
        .iter()
        .find(|it| it.class() == "maze")
        .expect("a maze");
    [maze.x, maze.y, maze.x + maze.width, maze.y + maze.height].map(|pixels| pixels / 16)
}

#[test]
fn d13_the_maze_winds_and_has_dead_ends() {
    let (survey, gongs) = (Survey::of(HALL), feet_of(HALL, "gong"));
    let (from, to) = (gongs[1], gongs[2]);
    let routes = survey.routes(survey.nearest(from), &[true; 8], &[]);
    let straight = (to.0 - from.0).hypot(to.1 - from.1) / 1.5;
    let frames = routes.frames_to(survey.nearest(to)).expect("a way") as f64;
    assert!(frames > straight * 3.0, "{frames} frames");

    let (tiles, [left, top, right, bottom]) =
        (map(HALL).flag("solid", 1).layer("ground"), maze_of(HALL));
    let cells = (left + 2..right)
        .step_by(5)
        .flat_map(|x| (top + 2..bottom).step_by(4).map(move |y| (x, y)));
    let ways_out = cells.map(|(x, y)| {
        let sides = [(x - 2, y), (x + 3, y), (x, y - 2), (x, y + 2)];
        sides
            .into_iter()
            .filter(|&(x, y)| tiles.flags(x, y) == 0)
            .count()
    });
    let ways_out: Vec<_> = ways_out.collect();
    let count = |ways: usize| ways_out.iter().filter(|&&it| it == ways).count();
    assert!(count(1) >= 6 && count(3) + count(4) >= 6, "{ways_out:?}");
}

#[test]
fn d13_from_its_first_step_the_screen_shows_a_mazes_whole_plan_and_the_heros_place() {
    for (number, entrance) in [(HALL, (136.0, 352.0)), (6, (744.0, 192.0))] {
        let mut game = level(number);
        assert!(drawn(&game, "PLANS").is_empty());
        put_hero(game.run(140), entrance);
        let plan = drawn(game.run(2), "PLANS").pop().expect("a plan");
        let (tiles, [left, top, right, bottom]) = (
            map(number).flag("solid", 1).layer("ground"),
            maze_of(number),
        );
        let (picture, mut marked) = (game.picture(), Vec::new());
        for (column, row) in (left..right).flat_map(|x| (top..bottom).map(move |y| (x, y))) {
            let (x, y) = (plan.x + (column - left) * 2, plan.y + (row - top) * 2);
            let [_, red, green, _] = picture.pixel(x as usize, y as usize).to_be_bytes();
            if red > 150 && green < 80 {
                marked.push(
                    (f64::from(column * 16) - entrance.0).hypot(f64::from(row * 16) - entrance.1),
                );
            } else {
                assert_eq!(green < 40, tiles.flags(column, row) != 0, "{column}, {row}");
            }
        }
        assert!(
            !marked.is_empty() && marked.iter().all(|&gap| gap < 48.0),
            "{marked:?}"
        );
    }
}

#[test]
fn d13_every_part_of_a_maze_is_near_a_landmark_that_no_other_has() {
    for number in [HALL, 6] {
        let (props, [left, top, right, bottom]) = (map(number).layer("props"), maze_of(number));
        let cells = (left..right).flat_map(|x| (top..bottom).map(move |y| (x, y)));
        let tile = |(x, y): (i32, i32)| props.cells()[(y * props.columns() + x) as usize];
        let is_unique = |at: &(i32, i32)| {
            cells
                .clone()
                .filter(|other| tile(*other) == tile(*at))
                .count()
                == 1
        };
        let landmarks: Vec<_> = cells.clone().filter(is_unique).collect();
        for (x, y) in cells {
            let in_view = landmarks
                .iter()
                .filter(|at| (at.0 - x).abs() <= 14 && (at.1 - y).abs() <= 9);
            assert!(
                in_view.count() >= 3,
                "level {number} has no landmark near {x}, {y}"
            );
        }
    }
}

#[test]
fn d14_a_stamper_crushes_and_is_passed_by_timing() {
    let (x, floor) = feet_of(HALL, "stamper")[0];
    let lives = (0..200).step_by(20).map(|wait| {
        let mut game = hall_at((x + 34.0, floor));
        game.run(wait).press("left", 46).int("health") == 6 && hero(&game).0 < x - 24.0
    });
    assert_eq!(lives.collect::<BTreeSet<_>>().len(), 2);
    let mut game = hall_at((x + 34.0, floor));
    put_hero(game.run(80), (x, floor));
    assert_eq!(game.run(140).int("health"), 0);
}

#[test]
fn d14_the_floor_is_marked_under_a_stamper_and_its_shadow_grows() {
    let (x, floor) = feet_of(HALL, "stamper")[0];
    let mut game = hall_at((x + 34.0, floor));
    let widths = [80, 60].map(|frames| {
        let view = game.run(frames).point("stage.world.camera.view.pos");
        let left = (x - 24.0 - view.0.floor()) as usize;
        let y = (floor - view.1.floor()) as usize + 1;
        assert_ne!(
            game.pixel(left + 2, y + 3),
            game.pixel(left + 6, y + 3),
            "stripes"
        );
        let ink = game.pixel(left + 24, y);
        (left..left + 48)
            .filter(|&x| game.pixel(x, y) == ink)
            .count()
    });
    assert!(widths[1] > widths[0] + 10, "{widths:?}");
}
