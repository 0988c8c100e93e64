//! Rules F13 and F14: the explosions, tick by tick.

use crate::support::*;
use std::collections::BTreeSet;

#[test]
fn f13_ten_explosions_start_three_frames_apart() {
    for element in ELEMENTS {
        let mut game = element.dying();
        let (x, y) = game.point("pet.pos");
        let mut places = BTreeSet::new();
        for t in 0..200 {
            let step = step_at(t, 80);
            let since_start = (0..10).filter_map(|i| step.checked_sub(3 * i));
            let expected: Vec<_> = since_start.filter(|&frame| frame <= 7).collect();
            let explosions = shown(&game, "EXPLOSION");
            let frames: Vec<_> = explosions.iter().map(|shown| shown.frame).collect();
            assert_eq!(frames, expected, "tick {t}");
            assert!(frames.len() <= 3);
            // The screen shakes, and a sprite's place includes that.
            let (jolt_x, jolt_y) = game.point("world.camera.jolt");
            places.extend(explosions.iter().map(|Shown { sprite, .. }| {
                (
                    sprite.x + (jolt_x - x.floor()) as i32,
                    sprite.y + (jolt_y - y.floor()) as i32,
                )
            }));
            game.step();
        }
        assert_eq!(places.len(), 10);
        for (across, down) in places {
            assert!(
                across.abs() == 22 || down.abs() == 37,
                "it is on the hit box's edge"
            );
        }
    }
}

#[test]
fn f14_the_boss_vanishes_at_step_26_and_the_last_explosion_ends_at_35() {
    for element in ELEMENTS {
        let mut game = element.dying();
        for t in 0..200 {
            let step = step_at(t, 80);
            let pet: Vec<_> = shown(&game, element.sheet)
                .iter()
                .map(|s| s.frame)
                .collect();
            assert_eq!(pet, Vec::from_iter((step < 26).then_some(2)), "tick {t}");
            assert_eq!(!shown(&game, "EXPLOSION").is_empty(), step < 35, "tick {t}");
            assert_eq!(game.variant("pet.action") == "Die", step < 35, "tick {t}");
            game.step();
        }
    }
}
