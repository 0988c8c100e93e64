//! What every game has, and what the heroine can do.

use crate::support::*;
use vblank_harness::Harness;

#[test]
fn the_title_gives_way_to_a_demo_that_sets_no_record() {
    let mut game = Harness::boot(&ROM);
    until(&mut game, "scene", "Demo");
    assert_eq!(game.clone().tap("b").variant("scene"), "Title");
    assert!(game.run(600).int("score") > 0);
    game.run_until(1200, |game| game.variant("scene") == "Title");
    assert!(game.items("records.best").all(|best| best.int("") == 0));
}

#[test]
fn a_pause_holds_everything() {
    let mut game = under("Scythes", 2);
    game.run(100).tap("start");
    let held = game.picture();
    assert!(game.press("left a b", 50).picture() == held);
    assert_eq!(game.clone().tap("select").variant("scene"), "Title");
    assert_eq!(game.tap("start").variant("scene"), "Play");
}

#[test]
fn a_record_survives_a_restart_and_a_new_game_starts_afresh() {
    let mut game = arena(2);
    until(game.set("queen.life", 0), "scene", "Ending");
    let score = game.int("score");
    assert!(score > 0);
    assert_eq!(game.restarted().step().int("records.best[1]"), score);
    assert!((0..70).filter(|_| game.step().loudness() > 1000).count() > 30);
    game.tap("start").run(20).tap("start");
    assert_eq!(
        (
            game.variant("scene"),
            game.variant("phase"),
            game.int("score")
        ),
        ("Play", "Absent", 0)
    );
}

#[test]
fn the_title_and_both_phases_have_music() {
    for mut game in [Harness::boot(&ROM), arena(1), arena(2)] {
        assert!((0..180).filter(|_| game.step().loudness() > 1000).count() > 150);
    }
}

#[test]
fn the_wand_shoots_in_eight_directions() {
    let pads = [
        "right",
        "right down",
        "down",
        "left down",
        "left",
        "left up",
        "up",
        "right up",
    ];
    for (eighth, pad) in (0..).zip(pads) {
        let mut game = arena(1);
        let star = game
            .press(format!("y {pad}").as_str(), 1)
            .at("fight.world.wand.stars[0]");
        assert!(
            turn(
                point(star, "motion.vel").degrees(),
                f64::from(eighth) * 45.0
            )
            .abs()
                < 0.1
        );
    }
}

#[test]
fn a_potion_heals_and_then_needs_time() {
    let mut game = arena(1);
    let healed = game.set("health", 50).tap("x").int("health");
    assert!((250..252).contains(&healed));
    assert!(game.run(60).tap("x").int("health") < healed + 10);
}

#[test]
fn her_wings_tire_and_rest_on_the_ground() {
    let mut game = arena(1);
    let risen = hero(game.set("fight.world.hero.wings", 0).press("a", 60)).1;
    assert!(risen < SHRINE.1 - 100.0);
    assert!(hero(game.set("fight.world.hero.wings", 0).press("a", 60)).1 > risen);
}

#[test]
fn she_can_walk_over_the_hills_and_drop_into_the_caves() {
    for way in ["left", "right"] {
        let mut game = Harness::boot(&ROM);
        game.run(5).tap("start").hold(way);
        game.run_until(600, |game| hero(game).1 > 600.0);
    }
}

#[test]
fn a_fight_that_she_leaves_keeps_its_record_and_the_next_counts_afresh() {
    let mut game = arena(1);
    game.set("score", 1234)
        .set("fight.world.hero.hits_taken", 7);
    place_hero(&mut game, Point(100.0, 300.0));
    assert_eq!(game.step().variant("phase"), "Absent");
    place_hero(&mut game, SHRINE);
    assert_eq!(game.tap("up").variant("phase"), "First");
    assert_eq!((game.int("score"), hits(&game)), (0, 0));
    assert_eq!(game.restarted().step().int("records.best[1]"), 1234);
}

#[test]
fn the_arrow_to_the_shrine_is_clear_of_the_gauges_and_the_advice() {
    for lost in [Point(3200.0, 630.0), Point(SHRINE.0, 60.0)] {
        let mut game = Harness::boot(&ROM);
        game.run(5).tap("start");
        for _ in 0..60 {
            place_hero(&mut game, lost);
            game.step();
        }
        let y = drawn(&game, "ARROW")[0].y;
        assert!((32..=196).contains(&y), "{y}");
    }
}
