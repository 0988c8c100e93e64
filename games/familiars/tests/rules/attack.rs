//! Rules F6 to F12: the attack loop, tick by tick.

use crate::film::{FILMS, LOOPS, Tick};
use crate::support::*;
use std::collections::BTreeSet;

/// Which walls the ball's hit box touches: a side, and the top or the bottom.
fn walls_met(tick: &Tick) -> (bool, bool) {
    let (x, y) = tick.pos;
    assert!((LEFT + 22.0..=RIGHT - 22.0).contains(&x) && (TOP + 22.0..=BOTTOM - 22.0).contains(&y));
    (
        x == LEFT + 22.0 || x == RIGHT - 22.0,
        y == TOP + 22.0 || y == BOTTOM - 22.0,
    )
}

/// Whether a bolt at the pet's center costs it life, a little way into an action.
fn is_hurt_during(element: Element, action: &str) -> bool {
    let mut game = element.doing(action);
    shield(&mut game);
    put(&mut game, "world.hero.pos", (20.0, 196.0));
    let life = game.int("pet.life");
    game.press("a", 1).release();
    let center = game.point("pet.pos");
    put(&mut game, "world.bolts[0].flight.pos", center);
    // Bolts glance off Cairn, but what the sword sends at it does not.
    game.set("world.bolts[0].damage", 1);
    assert_eq!(game.step().variant("pet.action"), action);
    assert_eq!(game.count("world.bolts"), 0, "the bolt is spent");
    game.int("pet.life") < life
}

#[test]
fn f6_the_attack_loop_runs_in_order() {
    let one_loop = [
        "Walk", "Rest", "Curl", "Rush", "Return", "Uncurl", "Fire", "Rest",
    ];
    for film in &*FILMS {
        let actions: Vec<_> = film
            .phases()
            .map(|phase| phase[0].action.as_str())
            .collect();
        assert_eq!(actions[..2], ["Spawn", "Rest"]);
        assert_eq!(actions[2..], one_loop.repeat(LOOPS));
        for walk in film.each("Walk") {
            assert_eq!(walk.len(), film.element.walk_frames);
            assert!(walk.iter().all(|tick| tick.moved != (0.0, 0.0)));
        }
        for rush in film.each("Rush") {
            let bounces = rush.iter().filter(|tick| walls_met(tick) != (false, false));
            assert_eq!(bounces.count(), film.element.bounces);
        }
        for uncurl in film.each("Uncurl") {
            assert!(uncurl.iter().all(|tick| tick.pos.1 - 37.5 == TOP));
        }
        for back in film.each("Return") {
            // It rolls there, and does not jump.
            assert!(
                back.iter()
                    .all(|tick| tick.moved.0.hypot(tick.moved.1) < 4.0)
            );
            assert_eq!(back.last().unwrap().pos, (160.0, TOP + 37.5));
        }
        for phase in film.phases() {
            // An action's name proves nothing, so look at what it shows and fires.
            let action = phase[0].action.as_str();
            let fires = phase
                .iter()
                .any(|tick| tick.shots.iter().any(|&(age, _)| age == 0));
            assert_eq!(fires, action == "Fire", "{} {action}", film.element.name);
            let is_ball = matches!(action, "Rush" | "Return");
            assert!(phase.iter().all(|tick| (tick.pet.frame >= 12) == is_ball));
        }
    }
}

#[test]
fn f7_walk_frames_last_160_ms() {
    for film in &*FILMS {
        let mut ways = BTreeSet::new();
        for walk in film.each("Walk") {
            for (t, tick) in walk.iter().enumerate() {
                let (way, frames) = match tick.moved {
                    (0.0, y) if y > 0.0 => ("down", [0, 1, 2, 1]),
                    (0.0, y) if y < 0.0 => ("up", [8, 9, 10, 9]),
                    (x, 0.0) if x > 0.0 => ("right", [4, 5, 6, 5]),
                    (x, 0.0) if x < 0.0 => ("left", [4, 5, 6, 5]),
                    moved => panic!("{} walked by {moved:?}", film.element.name),
                };
                assert_eq!(
                    tick.pet.frame,
                    frames[step_at(t, 160) % 4],
                    "{way}, tick {t}"
                );
                assert_eq!(tick.pet.sprite.flip_x, way == "left");
                ways.insert(way);
            }
        }
        assert_eq!(ways.len(), 4, "{} went only {ways:?}", film.element.name);
    }
}

#[test]
fn f8_it_is_hurt_walking_resting_and_firing_but_not_changing_shape() {
    for element in ELEMENTS {
        for action in ["Walk", "Rest", "Fire"] {
            assert!(is_hurt_during(element, action), "{} {action}", element.name);
        }
        for action in ["Curl", "Uncurl"] {
            assert!(
                !is_hurt_during(element, action),
                "{} {action}",
                element.name
            );
        }
    }
}

#[test]
fn f9_whenever_it_stops_it_rests_on_frame_2() {
    for film in &*FILMS {
        // Changing shape has frames of its own.
        let is_stopped = |tick: &&Tick| {
            tick.moved == (0.0, 0.0) && !matches!(tick.action.as_str(), "Curl" | "Uncurl")
        };
        for tick in film.ticks.iter().filter(is_stopped) {
            assert_eq!((tick.pet.frame, tick.pet.sprite.flip_x), (2, false));
        }
        let phases: Vec<_> = film.phases().collect();
        let after_walks = phases.windows(2).filter(|pair| pair[0][0].action == "Walk");
        assert_eq!(after_walks.clone().count(), LOOPS);
        for pair in after_walks {
            let rest = pair[1].iter().take_while(|tick| tick.pet.frame == 2);
            assert!(
                rest.filter(is_stopped).count() >= 30,
                "{}",
                film.element.name
            );
        }
    }
}

#[test]
fn f10_ball_frames_last_80_ms() {
    let frames = |ticks: &[Tick]| ticks.iter().map(|tick| tick.pet.frame).collect::<Vec<_>>();
    let once = |table: [usize; 4]| -> Vec<_> {
        (0..)
            .map_while(|t| table.get(step_at(t, 80)).copied())
            .collect()
    };
    for film in &*FILMS {
        for curl in film.each("Curl") {
            assert_eq!(frames(curl), once([1, 3, 7, 11]));
        }
        for (rush, back) in film.each("Rush").into_iter().zip(film.each("Return")) {
            for (t, frame) in [frames(rush), frames(back)]
                .concat()
                .into_iter()
                .enumerate()
            {
                assert_eq!(frame, [12, 13, 14, 15][step_at(t, 80) % 4], "tick {t}");
            }
        }
        for uncurl in film.each("Uncurl") {
            assert_eq!(frames(uncurl), once([11, 7, 3, 1]));
        }
    }
}

#[test]
fn f11_the_rush_is_diagonal_and_reflects_off_the_walls() {
    for rush in FILMS.iter().flat_map(|film| film.each("Rush")) {
        for tick in rush {
            assert!(tick.moved.0 != 0.0 && tick.moved.0.abs() == tick.moved.1.abs());
        }
        for pair in rush.windows(2) {
            let (before, after) = (pair[0].moved, pair[1].moved);
            let turned = (before.0 * after.0 < 0.0, before.1 * after.1 < 0.0);
            assert_eq!(turned, walls_met(&pair[0]));
        }
    }
}

#[test]
fn f11_the_ball_hurts_and_cannot_be_hurt() {
    for element in ELEMENTS {
        for action in ["Rush", "Return"] {
            assert!(
                !is_hurt_during(element, action),
                "{} {action}",
                element.name
            );
            let mut game = element.doing(action);
            game.set("world.sweeps.len", 0)
                .set("world.spots.len", 0)
                .set("world.ground.props.len", 0);
            let (ball, life) = (game.point("pet.pos"), game.int("pet.life"));
            put(&mut game, "world.hero.pos", ball);
            game.press("x", 8);
            // Only the rush hurts: it goes home over her head.
            let health = if action == "Rush" { 4 } else { 5 };
            assert_eq!((game.int("health"), game.int("pet.life")), (health, life));
        }
    }
}

#[test]
fn f12_projectiles_are_fired_from_the_top_and_fly_on_frames_0_to_4() {
    for film in &*FILMS {
        let mut fired = 0;
        for tick in &film.ticks {
            assert_eq!(tick.projectiles.len(), tick.shots.len());
            for (shown, &(age, pos)) in tick.projectiles.iter().zip(&tick.shots) {
                assert_eq!(shown.frame, step_at(age, 80) % 5);
                if age == 0 {
                    assert_eq!(
                        (tick.action.as_str(), tick.pos),
                        ("Fire", (160.0, TOP + 37.5))
                    );
                    let out = (pos.0 - tick.pos.0).hypot(pos.1 - tick.pos.1).round();
                    assert_eq!(out, 24.0);
                    fired += 1;
                }
            }
        }
        assert!(fired >= LOOPS);
        // Ages are the game's own, so follow one projectile by the clock too.
        let flight = film.ticks.iter().skip_while(|tick| tick.shots.is_empty());
        for (t, tick) in flight.take(25).enumerate() {
            assert_eq!(tick.projectiles[0].frame, step_at(t, 80) % 5);
        }
    }
}

#[test]
fn f12_a_projectile_plays_frames_5_to_8_on_hitting_the_hero() {
    for element in ELEMENTS {
        let mut game = element.doing("Fire");
        game.run_until(60, |game| game.count("world.shots.flying.live") > 0);
        let hero = game
            .set("world.shots.flying.live.len", 1)
            .point("world.hero.pos");
        put(&mut game, "world.shots.flying.live[0].pos", hero);
        assert_eq!(game.step().int("health"), 4);
        for t in 0..24 {
            let shots = shown(&game, element.projectile);
            let bursts: Vec<_> = shots.iter().map(|s| s.frame).filter(|&f| f >= 5).collect();
            let expected = [5, 6, 7, 8].get(step_at(t, 80)).copied();
            assert_eq!(bursts, Vec::from_iter(expected), "tick {t}");
            game.step();
        }
    }
}
