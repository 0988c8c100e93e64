//! The hero's moves.

use crate::support::*;
use std::collections::BTreeSet;

#[test]
fn the_hero_walks_eight_ways_at_one_speed() {
    let start = ELEMENTS[0].fight();
    let (x, y) = start.point("world.hero.pos");
    let mut places = Vec::new();
    for way in WAYS {
        let place = start.clone().press(way, 8).point("world.hero.pos");
        assert!(
            ((place.0 - x).hypot(place.1 - y) - 15.0).abs() < 0.01,
            "{way}"
        );
        assert!(!places.contains(&place));
        places.push(place);
    }
}

#[test]
fn a_dodge_passes_through_harm() {
    for (buttons, health) in [("up", 4), ("up b", 5)] {
        let mut game = ELEMENTS[0].doing("Rest");
        put(&mut game, "world.hero.pos", (160.0, 108.0));
        assert_eq!(game.press(buttons, 10).int("health"), health);
    }
}

#[test]
fn the_sword_does_rill_three_damage_for_thirty_points() {
    let mut game = ELEMENTS[0].doing("Rest");
    let life = game.int("pet.life");
    put(&mut game, "world.hero.pos", (160.0, 120.0));
    game.tap("x").run(25);
    assert_eq!((life - game.int("pet.life"), game.int("score")), (3, 30));
}

#[test]
fn the_quiver_holds_eight_bolts_and_only_the_sword_refills_it() {
    let mut game = ELEMENTS[0].doing("Rest");
    shield(&mut game);
    let life = game.int("pet.life");
    assert_eq!(life - game.press("a", 240).int("pet.life"), 8);
    assert_eq!(game.release().run(20).int("quiver"), 0);
    let pet = game.point("pet.pos");
    put(&mut game, "world.hero.pos", pet);
    assert_eq!(game.tap("x").run(10).int("quiver"), 1);
}

#[test]
fn a_dodge_through_the_ball_charges_one_blow() {
    let mut game = ELEMENTS[0].doing("Rush");
    put(game.set("world.sweeps.len", 0), "pet.pos", (160.0, 100.0));
    put(&mut game, "world.hero.pos", (160.0, 132.0));
    assert!(
        !game
            .clone()
            .press("down b", 4)
            .flag("world.hero.is_charged")
    );
    shield(game.press("up b", 4).release());
    game.run_until(900, |game| game.variant("pet.action") == "Fire");
    for damage in [9, 3] {
        put(&mut game, "world.hero.pos", (160.0, 120.0));
        let life = game.int("pet.life");
        assert_eq!(life - game.tap("x").run(3).int("pet.life"), damage);
        game.run(24).set("world.shots.flying.live.len", 0);
    }
}

#[test]
fn a_dodge_pressed_during_a_hit_stop_is_not_lost() {
    let mut game = ELEMENTS[0].doing("Rest");
    put(&mut game, "world.hero.pos", (160.0, 120.0));
    game.tap("x").run_until(10, |game| game.int("score") > 0);
    assert_eq!(game.press("b", 1).variant("world.hero.stance"), "Swing");
    assert_eq!(game.press("b", 4).variant("world.hero.stance"), "Dodge");
}

#[test]
fn the_sword_sends_a_shot_back() {
    let mut game = ELEMENTS[0].doing("Fire");
    game.run_until(60, |game| game.count("world.shots.flying.live") > 0);
    let life = game.set("world.shots.flying.live.len", 1).int("pet.life");
    put(&mut game, "world.hero.pos", (160.0, 180.0));
    put(&mut game, "world.shots.flying.live[0].pos", (160.0, 156.0));
    game.tap("x").run(30);
    assert_eq!((life - game.int("pet.life"), game.int("health")), (6, 5));
}

#[test]
fn at_half_life_a_pet_fires_more() {
    for element in ELEMENTS {
        let start = element.doing("Uncurl");
        let half = start.int("pet.life") / 2;
        let [calm, furious] = [half + 1, half].map(|life| {
            let mut game = start.clone();
            shield(game.set("pet.life", life));
            let mut fired = 0;
            while game.step().variant("pet.action") != "Rest" {
                fired += game.count("world.shots.flying.live");
                game.set("world.shots.flying.live.len", 0);
            }
            fired
        });
        assert!(furious > calm, "{}: {calm}, {furious}", element.name);
    }
}

#[test]
fn she_is_32_pixels_tall_and_has_poses_for_shooting_and_swinging() {
    let start = ELEMENTS[0].fight();
    let frames =
        ["", "a", "x"].map(|button| shown(start.clone().press(button, 5), "HERO")[0].frame);
    assert_eq!(BTreeSet::from(frames).len(), 3);
    assert!(shown(&start, "HERO")[0].sprite.size.1 >= 32);
}
