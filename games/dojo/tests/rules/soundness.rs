//! No level can trap the hero, and nothing solid lets him in or through.

use crate::bot::before_target;
use crate::support::*;
use crate::survey::Survey;
use vblank_harness::Harness;
use vblank_kit::prelude::{Rng, TileMap};

/// Doors open for good and slabs come back, so it is enough that the next thing to do can be
/// reached from everywhere that he can have got to.
#[test]
fn every_level_can_be_won_from_wherever_the_hero_gets_to() {
    for number in 1..=9 {
        let (survey, game) = (Survey::of(number), level(number));
        let start = survey.nearest(hero(&game));
        let exit = survey.nearest(feet_of(number, "exit")[0]);
        let mut open = vec![false; game.count(DOORS)];
        loop {
            let routes = survey.routes(start, &open, &[]);
            let is_reached = |spot: &usize| routes.frames_to(*spot).is_some();
            let next = (0..open.len())
                .filter(|&door| !open[door])
                .find_map(|door| {
                    let spots = errands(&game, door)
                        .into_iter()
                        .map(|it| survey.nearest(it));
                    Some((door, spots.collect::<Vec<_>>())).filter(|it| it.1.iter().all(is_reached))
                });
            for goal in next.clone().map_or(vec![exit], |(_, spots)| spots) {
                let leads = survey.leading_to(goal, &open);
                let mut traps = (0..leads.len()).filter(|spot| is_reached(spot) && !leads[*spot]);
                let trap = traps.next().map(|spot| survey.spots[spot].feet);
                assert_eq!(
                    trap, None,
                    "level {number}, to {:?}",
                    survey.spots[goal].feet
                );
            }
            let Some((door, _)) = next else { break };
            assert!(
                !is_reached(&exit),
                "level {number} does not need door {door}"
            );
            open[door] = true;
        }
    }
}

#[test]
fn every_level_has_three_cranes_within_a_jump_of_where_the_hero_can_stand() {
    for number in 1..=9 {
        let (survey, cranes) = (Survey::of(number), feet_of(number, "crane"));
        let routes = survey.routes(survey.nearest(hero(&level(number))), &[true; 8], &[]);
        assert_eq!(cranes.len(), 3, "level {number}");
        for (x, y) in cranes {
            let mut spots = survey.spots.iter().enumerate();
            let is_reached = spots.any(|(n, spot)| {
                let is_below =
                    (spot.feet.0 - x).abs() < 12.0 && (0.0..80.0).contains(&(spot.feet.1 - y));
                is_below && routes.frames_to(n).is_some()
            });
            assert!(is_reached, "level {number}, at {x}, {y}");
        }
    }
}

/// The places of a door's key, gongs, target or guards.
fn errands(game: &Harness, door: usize) -> Vec<Point> {
    let is_its = |number: Option<i64>| number == Some(door as i64);
    let gongs = game.items(GONGS).filter(|it| is_its(Some(it.int("door"))));
    let guards = foes(game).filter(|it| is_its(it.get("guards.0").map(|door| door.int(""))));
    let mut places: Vec<_> = gongs.chain(guards).map(|it| it.point("feet")).collect();
    if game.variant(&format!("{DOORS}[{door}].lock")) == "Key" {
        places.push(game.point(&format!("{DOORS}[{door}].lock.0")));
    } else if game.variant(&format!("{DOORS}[{door}].lock")) == "Target" {
        places.push(before_target(&game.at(&format!("{DOORS}[{door}]"))));
    }
    places
}

#[test]
fn random_play_never_enters_a_wall_or_falls_through_a_platform() {
    (1..=9).for_each(|number| wander(number, 2_000));
}

#[test]
#[ignore = "slow; VBLANK_FUZZ_FRAMES=100000, for each level, makes it a soak"]
fn long_random_play_never_does_either() {
    let frames = std::env::var("VBLANK_FUZZ_FRAMES").map_or(12_000, |frames| {
        frames.parse().expect("VBLANK_FUZZ_FRAMES is a number")
    });
    (1..=9).for_each(|number| wander(number, frames));
}

#[test]
fn nothing_hurts_him_for_two_seconds_after_he_begins_or_continues() {
    let mut unfair = Vec::new();
    for number in 1..=9 {
        let mut starts = vec![level(number)];
        for shrine in feet_of(number, "shrine") {
            let mut game = level(number);
            put_hero(&mut game, shrine);
            game = game.step().restarted();
            game.step().tap("start");
            assert_eq!(hero(&game), shrine);
            starts.push(game);
        }
        for mut game in starts {
            let place = hero(&game);
            if let Some(frame) = (0..120).find(|_| game.step().int("health") < 6) {
                unfair.push((number, place, frame));
            }
        }
    }
    assert_eq!(unfair, []);
}

/// Plays at random in short lives, half of which begin on a machine.
fn wander(number: usize, frames: u32) {
    const PADS: [&str; 10] = [
        "",
        "left",
        "right",
        "a",
        "left a",
        "right a",
        "left b",
        "right a b",
        "down b",
        "down a",
    ];
    let (survey, fresh) = (Survey::of(number), level(number));
    let tiles = map(number).flag("solid", 1).layer("ground");
    let routes = survey.routes(survey.nearest(hero(&fresh)), &[true; 8], &[]);
    let places = |on_machine: bool| -> Vec<_> {
        let spots = survey.spots.iter().enumerate();
        let reached = spots.filter(|(n, spot)| routes.frames_to(*n).is_some() && spot.is_safe);
        (reached.filter(|(_, spot)| !on_machine || spot.call.is_some()))
            .map(|(_, spot)| spot)
            .collect()
    };
    let (starts, mut dice) = ([places(false), places(true)], Rng::new(number as u32));
    let (mut played, mut rides) = (0, 0);
    while played < frames {
        let (mut game, spots) = (fresh.clone(), &starts[dice.range(0..2) as usize]);
        let spot = spots[dice.range(0..spots.len() as i32) as usize];
        let clock = spot
            .call
            .map_or(dice.range(0..600).into(), |call| call.beat);
        put_hero(game.set(CLOCK, clock), spot.feet);
        if is_walled_in(game.step(), &tiles) {
            // The spot is in a shut door, or in a block that has risen.
            continue;
        }
        let (mut pad, mut dropped_at) = ("", 0);
        while game.frame() < 200 && game.int("health") > 0 && game.variant("scene") == "Play" {
            if dice.one_in(14) {
                pad = PADS[dice.range(0..PADS.len() as i32) as usize];
            }
            if pad.contains("down") {
                dropped_at = game.frame();
            }
            let (before, clock) = (hero(&game), game.int(CLOCK));
            let (x, y) = hero(game.hold(pad).step());
            played += 1;
            let place = || format!("level {number}, from {:?}, at {x}, {y}", spot.feet);
            if game.int("health") == 0 || game.int(CLOCK) == clock {
                continue;
            }
            assert!(!is_walled_in(&game, &tiles), "in a wall in {}", place());
            for platform in game.items("stage.solids") {
                let ((left, top), moved) = (platform.point("rect.pos"), platform.point("moved"));
                if x + 6.0 > left && x - 6.0 < left + platform.number("rect.size.x") {
                    let sank = before.1 <= top - moved.1 && y > top;
                    assert!(
                        !sank || game.frame() == dropped_at + 1,
                        "fell through in {}",
                        place()
                    );
                    rides += u32::from(y == top && moved != (0.0, 0.0));
                }
            }
        }
    }
    assert!(rides > 0, "level {number}'s machines were never ridden");
}

fn is_walled_in(game: &Harness, tiles: &TileMap) -> bool {
    let (x, y) = hero(game);
    let overlaps = |(left, top): Point, (width, height): Point| {
        x + 6.0 > left && x - 6.0 < left + width && y > top && y - 36.0 < top + height
    };
    let is_wall = |n: i32| {
        let (column, row) = (x as i32 / 16 - 1 + n % 3, y as i32 / 16 - n / 3);
        let corner = (f64::from(column * 16), f64::from(row * 16));
        tiles.flags(column, row) != 0 && overlaps(corner, (16.0, 16.0))
    };
    let mut solids = game.items("stage.solids").filter(|it| !it.flag("one_way"));
    (0..12).any(is_wall) || solids.any(|it| overlaps(it.point("rect.pos"), it.point("rect.size")))
}
