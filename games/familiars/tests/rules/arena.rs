//! Rules F1 to F5: the arena, the cast and the hit boxes.

use crate::film::FILMS;
use crate::support::*;
use std::collections::BTreeSet;

#[test]
fn f1_the_arena_is_black_and_does_not_scroll() {
    for element in ELEMENTS {
        let mut game = element.doing("Curl");
        let before = game.picture();
        assert_eq!(before.size(), (320, 224));
        let floor = before.crop(8, 24, 304, 192);
        let black = floor.pixels().iter().filter(|&&pixel| pixel == 0).count();
        assert!(
            black * 100 > floor.pixels().len() * 80,
            "{element:?}: {black}"
        );

        let mut game = element.fight();
        let wall = game.run(20).picture().crop(0, 216, 320, 8);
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
            assert!(game.picture().crop(0, 216, 320, 8).pixels() == wall.pixels());
        }
    }
}

#[test]
fn f2_four_bosses_each_have_a_sheet_and_a_projectile() {
    let mut outlines = BTreeSet::new();
    for element in ELEMENTS {
        let mut game = element.doing("Fire");
        game.run(30);
        assert_eq!(game.variant("element"), element.name);
        for other in ELEMENTS {
            let is_own = other.name == element.name;
            assert_eq!(!shown(&game, other.sheet).is_empty(), is_own);
            assert_eq!(!shown(&game, other.projectile).is_empty(), is_own);
        }
        outlines.insert(Sheet::named(&game, element.sheet).reach(&game, 2));
    }
    assert_eq!(outlines.len(), 4);
}

#[test]
fn f2_earth_is_brown() {
    let body = ELEMENTS[1].doing("Walk").picture().crop(130, 34, 60, 56);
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
fn f5_the_hit_box_meets_the_walls_and_is_centered_in_the_frame() {
    for film in &*FILMS {
        let mut least_gap = f64::MAX;
        for tick in film.each("Walk").into_iter().flatten() {
            let (x, y) = tick.pos;
            let gaps = [
                x - 22.0 - LEFT,
                RIGHT - x - 22.0,
                y - 37.5 - TOP,
                BOTTOM - y - 37.5,
            ];
            least_gap = gaps.into_iter().fold(least_gap, f64::min);
        }
        assert_eq!(least_gap, 0.0, "{}", film.element.name);
        let resting = &film.ticks[0].pet.sprite;
        assert_eq!((resting.x, resting.y), (160, 61));
    }
}

#[test]
fn f5_no_corner_is_safe() {
    for element in ELEMENTS {
        let start = element.doing("Rest");
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
            let mut game = start.clone();
            put(
                &mut game,
                "world.hero.pos",
                (160.0 + x * 150.0, 120.0 + y * 94.0),
            );
            // As far as she can go, and as far as the pet's hit box can.
            let across = if x < 0.0 { "left" } else { "right" };
            let down = if y < 0.0 { "up" } else { "down" };
            game.press(format!("{across} {down}").as_str(), 2);
            put(&mut game, "pet.pos", (160.0 + x * 130.0, 120.0 + y * 58.5));
            assert_eq!(game.step().int("health"), 4);
        }
    }
}
