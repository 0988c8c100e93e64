//! Rules F1 to F5: the arena, the cast and the hit boxes.

use crate::film::FILMS;
use crate::support::*;
use std::collections::BTreeSet;
use std::ops::Range;
use vblank_harness::Harness;

#[test]
fn f1_the_arena_is_black_and_does_not_scroll() {
    for element in ELEMENTS {
        let mut game = element.doing("Walk");
        let before = game.picture();
        assert_eq!(before.size(), (320, 224));
        let floor = before.crop(8, 26, 304, 178);
        let black = floor.pixels().iter().filter(|&&pixel| pixel == 0).count();
        assert!(
            black * 100 > floor.pixels().len() * 80,
            "{element:?}: {black}"
        );

        let mut game = element.fight();
        let wall = game.run(20).picture().crop(0, 204, 320, 8);
        assert!(wall.pixels().iter().all(|&pixel| pixel != 0));
        for (way, stop) in [("left", LEFT + 8.0), ("right", RIGHT - 8.0)] {
            // The pet is still spawning, so nothing shakes the screen.
            put(
                &mut game,
                "world.hero.pos",
                ((stop - 160.0) * 0.9 + 160.0, 150.0),
            );
            game.press(way, 15);
            assert_eq!(game.point("world.hero.pos").0, stop);
            assert!(game.picture().crop(0, 204, 320, 8).pixels() == wall.pixels());
        }
    }
}

/// Which of a frame's pixels are drawn.
fn silhouettes(game: &Harness, sheet: &str, frames: Range<u32>) -> Vec<Vec<bool>> {
    let sheet = Sheet::named(game, sheet);
    frames.map(|frame| sheet.mask(game, frame)).collect()
}

#[test]
fn f2_four_bosses_each_have_a_sheet_and_a_projectile() {
    let game = title();
    let (mut pets, mut projectiles) = (BTreeSet::new(), BTreeSet::new());
    for film in &*FILMS {
        let element = film.element;
        let mut firing = element.doing("Fire");
        shield(&mut firing);
        assert_eq!(firing.variant("element"), element.name);
        let mut seen = BTreeSet::new();
        while firing.variant("pet.action") == "Fire" {
            let names = firing
                .run(4)
                .sprites()
                .into_iter()
                .filter_map(|it| it.asset);
            seen.extend(names.filter(|name| {
                let is_of = |any: &Element| name == any.sheet || name == any.projectile;
                ELEMENTS.iter().any(is_of) || name.ends_with("_SPELL")
            }));
        }
        assert_eq!(
            seen,
            [element.sheet, element.projectile].map(String::from).into()
        );
        // A name of its own is not enough: no frame may be another's, even in other colours.
        let own = BTreeSet::from_iter(silhouettes(&game, element.sheet, 0..16));
        assert!(pets.is_disjoint(&own), "{}", element.sheet);
        pets.extend(own);
        let own = BTreeSet::from_iter(silhouettes(&game, element.projectile, 0..5));
        assert!(projectiles.is_disjoint(&own), "{}", element.projectile);
        projectiles.extend(own);
    }
}

#[test]
fn f2_earth_is_brown() {
    let body = ELEMENTS[1].doing("Walk").picture().crop(130, 36, 60, 56);
    let is_brown = |pixel: &&u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        red > green && green > blue && red < 0xe0
    };
    assert!(body.pixels().iter().filter(is_brown).count() * 2 > body.pixels().len());
}

#[test]
fn f3_a_wizard_is_met_only_once_the_pet_is_dead() {
    for element in ELEMENTS {
        let mut game = element.fight();
        shield(&mut game);
        for _ in 0..40 {
            assert_eq!(game.run(30).variant("scene"), "Pet");
            assert!(shown(&game, element.wizard).is_empty());
        }
        let mut game = element.dying();
        while game.variant("pet.action") == "Die" {
            assert!(shown(&game, element.wizard).is_empty());
            game.step();
        }
        assert_eq!(game.step().variant("scene"), "Duel");
        assert_eq!(shown(&game, element.wizard).len(), 1);
    }
}

#[test]
fn f4_it_spawns_at_the_top_center_then_attacks_then_dies() {
    for film in &*FILMS {
        for tick in film.phases().next().unwrap() {
            assert_eq!(tick.action, "Spawn");
            assert_eq!(tick.pos, (160.0, TOP + 75.0 / 2.0));
            // Frames 0 to 2 face down the screen, where the hero starts.
            assert!(tick.pet.frame <= 2);
        }
        assert!(film.element.fight().point("world.hero.pos").1 > 150.0);
        let mut game = film.element.dying();
        assert_eq!(game.variant("pet.action"), "Die");
        assert_eq!(game.run(600).variant("pet.action"), "Gone");
    }
}

#[test]
fn f5_a_sheet_has_16_frames_of_128_pixels() {
    let game = title();
    for element in ELEMENTS {
        let sheet = Sheet::named(&game, element.sheet);
        assert_eq!(sheet.frames, 16);
        for frame in 0..16 {
            // The ROM drops clear margins. Art that reached the frame's edge would have been cut.
            let reach = sheet.reach(&game, frame);
            assert!(
                reach.iter().all(|&side| side < 64),
                "{} {frame}: {reach:?}",
                element.name
            );
        }
        let [left, up, right, down] = sheet.reach(&game, 2);
        assert!(
            left > 22 && right > 22 && up > 38 && down > 38,
            "it overhangs"
        );
    }
}

#[test]
fn f5_the_hit_box_is_44_by_75_and_the_ball_44_by_44() {
    const HERO_RADIUS: f64 = 4.0;
    for element in ELEMENTS {
        for (action, half_height) in [("Rest", 37.5), ("Rush", 22.0)] {
            let mut start = element.doing(action);
            put(&mut start, "pet.pos", (160.0, 120.0));
            start.set("world.sweeps.len", 0).set("world.spots.len", 0);
            put(&mut start, "world.ground.current", (0.0, 0.0));
            for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
                for (gap, health) in [(-0.25, 4), (0.25, 5)] {
                    let (across, down) =
                        (22.0 + HERO_RADIUS + gap, half_height + HERO_RADIUS + gap);
                    let mut game = start.clone();
                    put(
                        &mut game,
                        "world.hero.pos",
                        (160.0 + x * across, 120.0 + y * down),
                    );
                    assert_eq!(game.step().int("health"), health, "{action} {x} {y} {gap}");
                }
            }
        }
    }
}

#[test]
fn f5_the_hit_box_meets_each_wall() {
    for element in ELEMENTS {
        let mut reached = [f64::MAX; 4];
        for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
            let mut game = element.doing("Walk");
            shield(game.step());
            put(&mut game, "pet.pos", (160.0 + x * 127.0, 115.0 + y * 48.5));
            let heading = match (x, y) {
                (-1.0, _) => "Left",
                (1.0, _) => "Right",
                (_, -1.0) => "Up",
                _ => "Down",
            };
            game.set("pet.heading", heading);
            for _ in 0..16 {
                let (x, y) = game.step().point("pet.pos");
                let gaps = [
                    x - 22.0 - LEFT,
                    RIGHT - x - 22.0,
                    y - 37.5 - TOP,
                    BOTTOM - y - 37.5,
                ];
                reached = std::array::from_fn(|wall| reached[wall].min(gaps[wall]));
            }
        }
        assert_eq!(reached, [0.0; 4], "{}", element.name);
    }
}

#[test]
fn f5_the_hit_box_is_centered_in_the_frame() {
    let game = title();
    for film in &*FILMS {
        for tick in &film.ticks {
            let (sprite, (x, y)) = (&tick.pet.sprite, tick.pos);
            let (across, down) = (x.floor() - tick.jolt.0, y.floor() - tick.jolt.1);
            assert_eq!((f64::from(sprite.x), f64::from(sprite.y)), (across, down));
        }
        // The ball is round, so its pivot is the middle of its pixels.
        for frame in 12..16 {
            let [left, up, right, down] =
                Sheet::named(&game, film.element.sheet).reach(&game, frame);
            assert!(
                (left - right).abs() <= 8 && (up - down).abs() <= 8,
                "{left} {up} {right} {down}"
            );
        }
    }
}

#[test]
fn f5_no_corner_is_safe() {
    for element in ELEMENTS {
        for (corner, x, y) in [
            ("up left", -1.0, -1.0),
            ("up right", 1.0, -1.0),
            ("down left", -1.0, 1.0),
            ("down right", 1.0, 1.0),
        ] {
            let mut game = element.doing("Walk");
            put(
                &mut game,
                "world.hero.pos",
                (160.0 + x * 140.0, 115.0 + y * 77.0),
            );
            game.press(corner, 12);
            assert_eq!(game.int("health"), 5);
            // The game itself brings the pet back inside the walls, as far into the corner as it can go.
            put(&mut game, "pet.pos", (160.0 + x * 400.0, 115.0 + y * 400.0));
            assert_eq!(game.run(2).int("health"), 4, "{} {corner}", element.name);
        }
    }
}

#[test]
fn neither_the_status_line_nor_the_top_or_bottom_of_the_screen_crops_a_pet() {
    let game = title();
    for film in &*FILMS {
        assert!(film.ticks.iter().all(|tick| tick.covering == 0));
        let sheet = Sheet::named(&game, film.element.sheet);
        for frame in 0..12 {
            let [_, up, _, down] = sheet.reach(&game, frame);
            assert!(f64::from(up) <= TOP + 37.5 && BOTTOM - 37.5 + f64::from(down) <= 224.0);
        }
    }
}
