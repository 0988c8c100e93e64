//! The hero's moves, and the game round the fights.

use crate::support::*;
use vblank_harness::Harness;

fn game_over() -> Harness {
    let mut game = ELEMENTS[0].doing("Walk");
    let pet = game.point("pet.pos");
    put(&mut game, "world.hero.pos", pet);
    game.set("health", 1).set("score", 1230).run(100);
    assert_eq!(game.variant("scene"), "GameOver");
    game
}

#[test]
fn the_hero_walks_eight_ways_at_one_speed() {
    let start = ELEMENTS[0].fight();
    let (x, y) = start.point("world.hero.pos");
    let mut places = Vec::new();
    for way in [
        "up",
        "down",
        "left",
        "right",
        "up left",
        "up right",
        "down left",
        "down right",
    ] {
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
        put(&mut game, "world.hero.pos", (160.0, 106.0));
        assert_eq!(game.press(buttons, 10).int("health"), health);
    }
}

#[test]
fn the_sword_does_five_damage_for_fifty_points() {
    let mut game = ELEMENTS[0].doing("Rest");
    let life = game.int("pet.life");
    put(&mut game, "world.hero.pos", (160.0, 120.0));
    game.tap("x").run(25);
    assert_eq!((life - game.int("pet.life"), game.int("score")), (5, 50));
}

#[test]
fn a_dodge_through_the_ball_charges_one_blow() {
    let mut game = ELEMENTS[0].doing("Rush");
    let (x, y) = game.point("pet.pos");
    put(&mut game, "world.hero.pos", (x, y + 30.0));
    assert!(
        !game
            .clone()
            .press("down b", 4)
            .flag("world.hero.is_charged")
    );
    shield(game.press("up b", 4).release());
    game.run_until(900, |game| game.variant("pet.action") == "Fire");
    put(&mut game, "world.hero.pos", (160.0, 120.0));
    for damage in [15, 5] {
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
    put(&mut game, "world.shots.flying.live[0].pos", (160.0, 160.0));
    game.tap("x").run(30);
    assert_eq!((life - game.int("pet.life"), game.int("health")), (1, 5));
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
fn start_pauses_and_resumes() {
    let mut game = ELEMENTS[0].doing("Walk");
    assert_eq!(game.tap("start").variant("scene"), "Paused");
    let paused = game.watches();
    assert_eq!(game.press("left a", 60).watches(), paused);
    let pos = game.point("pet.pos");
    assert_eq!(game.tap("start").variant("scene"), "Pet");
    assert_ne!(game.point("pet.pos"), pos);
}

#[test]
fn the_best_score_survives_a_restart() {
    assert_eq!(game_over().restarted().run(2).int("records.best"), 1230);
}

#[test]
fn another_try_keeps_the_beaten_wizards_but_not_the_score() {
    let mut game = game_over();
    assert_eq!(game.clone().tap("select").variant("scene"), "Title");
    game.set("beaten[0]", true).tap("start");
    assert_eq!((game.variant("scene"), game.int("score")), ("Choose", 0));
    assert_eq!(game.variant("element"), "Earth");
    assert_eq!(game.tap("left").variant("element"), "Energy");
    assert_eq!(game.tap("a").int("health"), 5);
}

#[test]
fn the_demo_plays_and_sets_no_record() {
    let mut game = title();
    game.run_until(700, |game| game.variant("scene") == "Demo");
    assert!(game.run(400).int("score") > 0);
    assert_eq!(game.tap("start").variant("scene"), "Title");
    assert_eq!(game.int("records.best"), 0);
}

#[test]
fn a_late_dodge_does_not_give_the_game_up() {
    assert_eq!(game_over().tap("b").variant("scene"), "GameOver");
}

#[test]
fn a_wizard_keeps_away_from_a_hero_who_stands_between_two_perches() {
    let mut game = ELEMENTS[0].dying();
    put(&mut game, "world.hero.pos", (108.0, 68.0));
    shield(&mut game);
    game.run_until(200, |game| game.variant("wizard.mood") == "Appear");
    let (x, y) = game.point("wizard.pos");
    assert!((x - 108.0).hypot(y - 68.0) >= 72.0, "{x}, {y}");
}

#[test]
fn the_title_and_a_fight_have_music() {
    for mut game in [title(), ELEMENTS[0].doing("Walk")] {
        assert!((0..180).filter(|_| game.step().loudness() > 300).count() > 150);
    }
}
