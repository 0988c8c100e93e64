//! The hero's size, health and jump.

use crate::support::*;
use vblank_harness::Harness;

/// How high he gets above where he is, in the next second.
fn rise(game: &mut Harness, holds: u32) -> f64 {
    let floor = hero(game).1;
    let heights = (0..60).map(|frame| {
        game.hold(if frame < holds { "a" } else { "" });
        floor - hero(game.step()).1
    });
    heights.fold(0.0, f64::max)
}

#[test]
fn d1_the_hero_has_six_health_and_is_one_point_eight_metres_tall() {
    let game = level(1);
    assert_eq!(game.int("health"), 6);
    assert_eq!(
        game.number(&format!("{HERO}.mover.rect.size.y")),
        1.8 * METRE
    );
    let height = f64::from(drawn(&game, "HERO")[0].size.1);
    assert!(
        (height - 1.8 * METRE).abs() <= 1.0,
        "he is drawn {height} high"
    );
}

#[test]
fn a_longer_press_jumps_higher() {
    let heights = [1, 8, 30].map(|holds| rise(level(1).run(5), holds));
    assert!(
        heights[0] < 20.0 && heights[1] > 30.0 && heights[2] > heights[1] + 10.0,
        "{heights:?}"
    );
}

#[test]
fn a_jump_works_for_a_few_frames_after_a_ledge() {
    let mut game = level(1);
    let (x, y) = feet_of(1, "water")[0];
    put_hero(&mut game, (x - 40.0, y - 32.0));
    game.step()
        .hold("right")
        .run_until(60, |game| !is_grounded(game));
    assert!(rise(game.clone().run(3), 30) > 40.0);
    assert!(rise(game.run(8), 30) < 1.0);
}

#[test]
fn a_press_just_before_landing_is_remembered() {
    let mut game = level(1);
    game.run(5).press("a", 25);
    let frames = game.clone().run_until(60, is_grounded);
    for (early, jumps) in [(4, true), (12, false)] {
        let mut game = game.clone();
        game.run(frames - early).hold("a").run(early + 5);
        assert_eq!(!is_grounded(&game), jumps, "{early} frames early");
    }
}

#[test]
fn all_of_him_is_in_view_at_a_maps_edge() {
    let mut game = level(1);
    game.press("left", 90);
    for held in ["", "right"] {
        assert!(drawn(game.press(held, 1).run(5), "HERO")[0].x >= 0);
    }
}
