//! Platforms, pits, doors, the trick floor, the maze and the stampers.

use crate::support::*;
use crate::survey::{Survey, Way};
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

fn door_with(game: &Harness, lock: &str) -> String {
    let number = game
        .items(DOORS)
        .position(|door| door.variant("lock") == lock);
    format!("{DOORS}[{}]", number.expect(lock))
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
fn d10_a_fall_into_fire_ends_the_run_and_the_title_offers_to_continue() {
    let (x, y) = top_of("fire", |_| true);
    let mut game = hall_at((x + 40.0, y - 60.0));
    assert_eq!(game.run(40).int("health"), 0);
    game.run_until(600, |game| game.variant("scene") == "Title");
    let mut game = game.restarted();
    assert_eq!(game.run(5).clone().tap("start").int("level"), 2);
    assert_eq!(game.tap("up").tap("start").int("level"), 1);
}

#[test]
fn d10_continuing_begins_at_the_last_shrine_with_the_same_doors_open() {
    let mut game = level(HALL);
    let (door, shrine) = (door_with(&game, "Key"), feet_of(HALL, "shrine")[1]);
    put_hero(game.set(&format!("{door}.is_open"), true), shrine);
    let mut game = game.run(2).restarted();
    assert_ne!(hero(game.run(5).clone().tap("up").tap("start")), shrine);
    assert_eq!(hero(game.tap("start")), shrine);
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
    assert_eq!(hero(game.run(5).clone().tap("up").tap("start")), start);
    assert_eq!(hero(game.tap("start")), shrine);
}

#[test]
fn d11_a_door_opens_for_its_key() {
    let mut game = level(HALL);
    let door = door_with(&game, "Key");
    assert!(!passes(&game, &door));
    let (x, y) = game.point(&format!("{door}.lock.0"));
    put_hero(&mut game, (x, y + 16.0));
    assert!(passes(game.run(2), &door));
}

#[test]
fn d11_a_door_opens_for_its_gongs_in_order_and_a_mistake_is_not_final() {
    let mut game = level(HALL);
    let door = door_with(&game, "Gongs");
    let mut opens_after = |turns: &[i64]| {
        for &turn in turns {
            let gong = game.items(GONGS).find(|gong| gong.int("turn") == turn);
            let feet = gong.expect("a gong").point("feet");
            put_hero(&mut game, feet);
            game.step().tap("b").run(40);
        }
        passes(&game, &door)
    };
    assert!(!opens_after(&[2, 1, 0, 2, 1, 2]));
    assert!(!opens_after(&[0, 1]));
    assert!(opens_after(&[2]));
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

#[test]
fn d13_the_maze_winds_and_has_distinct_landmarks() {
    let (survey, gongs) = (Survey::of(HALL), feet_of(HALL, "gong"));
    let (from, to) = (gongs[1], gongs[2]);
    let routes = survey.routes(survey.nearest(from), &[true; 8], &[]);
    let route = routes.to(survey.nearest(to));
    let climbs = route.iter().filter(|step| step.way != Way::Walk).count();
    let straight = (to.0 - from.0).hypot(to.1 - from.1) / 1.5;
    let frames = routes.frames_to(survey.nearest(to)).expect("a way") as f64;
    assert!(
        climbs >= 4 && frames > straight * 3.0,
        "{climbs} climbs in {frames} frames"
    );

    // A landmark is a prop of six tiles or more, which the maze has only once.
    let props = map(HALL).layer("props");
    let mut cells = Vec::new();
    for (column, row) in (5..45).flat_map(|column| (7..22).map(move |row| (column, row))) {
        cells.push(props.cells()[(row * props.columns() + column) as usize]);
    }
    let is_unique = |cell: &&u32| cells.iter().filter(|other| other == cell).count() == 1;
    assert!(cells.iter().filter(is_unique).count() >= 4 * 6);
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
