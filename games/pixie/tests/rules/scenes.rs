//! What every game has, and what the heroine can do.

use crate::support::*;
use vblank_harness::{Harness, PowerOn};

const NORMAL_SCORES: &str = "records.tables[1].lines";

#[test]
fn the_title_gives_way_to_a_demo_that_sets_no_record() {
    let mut game = Harness::boot(&ROM);
    until(&mut game, "scene", "Demo");
    assert_eq!(
        game.clone().run(14).tap("b").run(16).variant("scene"),
        "Title"
    );
    assert!(game.run(600).int("score") > 0);
    game.run_until(1200, |game| game.variant("scene") == "Title");
    assert!(
        game.items("records.tables")
            .all(|table| table.count("lines") == 0)
    );
}

#[test]
fn a_pause_holds_everything() {
    let mut game = under("Scythes", 2);
    game.run(100).tap("start");
    let held = game.value("fight");
    assert!(game.press("left l r", 50).value("fight") == held);
    assert_eq!(choose(&mut game.clone(), 2).variant("scene"), "Title");
    assert_eq!(choose(&mut game, 0).variant("scene"), "Play");
}

fn best_after_restart(game: &Harness) -> i64 {
    game.restarted()
        .step()
        .int(&format!("{NORMAL_SCORES}[0].points"))
}

#[test]
fn a_record_survives_a_restart_and_once_more_starts_afresh() {
    let mut game = arena(2);
    until(game.set("queen.life", 0), "scene", "Ending");
    let score = game.int("score");
    assert!(score > 0);
    assert_eq!(best_after_restart(&game), score);
    assert!((0..70).filter(|_| game.step().loudness() > 1000).count() > 30);
    // The results, a letter, the end of the initials, the table, and the menu.
    for button in ["a", "a", "start", "start", "start", "start"] {
        if game.variant("scene") == "Ending" {
            game.tap(button).run(30);
        }
    }
    assert_eq!(
        (
            game.variant("scene"),
            game.variant("phase"),
            game.int("score")
        ),
        ("Play", "Absent", 0)
    );
    let mut restarted = game.restarted();
    assert_eq!(restarted.step().count(NORMAL_SCORES), 1);
    assert_eq!(restarted.variant("records.ranks[1]"), "S");
    assert!(
        restarted.value(&format!("{NORMAL_SCORES}[0].initials"))
            == restarted.value("records.initials")
    );
}

#[test]
fn a_save_of_the_first_version_keeps_its_score() {
    // What that version saved after a win on Normal with 66,760 points.
    let words: [u32; 7] = [0x3253_4256, 0x1198_45b1, 1, 0xc12e_cccb, 2, 0, 66_760];
    let save = Some(words.into_iter().flat_map(u32::to_le_bytes).collect());
    let mut game = Harness::boot_with(&ROM, PowerOn { seed: 0, save });
    // Leaving the options saves in the new form.
    choose(game.run(30), 3).tap("b").run(4);
    assert_eq!(best_after_restart(&game), 66_760);
    assert!(
        game.flag("records.has_reached_second_phase") && game.count("records.tables[0].lines") == 0
    );
}

#[test]
fn the_rank_falls_with_time_and_with_damage() {
    for (seconds, damage, rank) in [
        (170, 0, "S"),
        (170, 400, "A"),
        (290, 0, "A"),
        (290, 1000, "B"),
        (550, 0, "C"),
        (550, 200, "D"),
    ] {
        let mut game = arena(2);
        game.set("fight.frames", seconds * 60)
            .set("fight.world.hero.damage_taken", damage);
        until(game.set("queen.life", 0), "scene", "Ending");
        assert_eq!(
            (game.variant("rank"), drawn(&game, "MEDALS").len()),
            (rank, 1)
        );
    }
}

#[test]
fn a_phase_can_be_practised_once_it_is_reached_and_sets_no_record() {
    let practise = |mut game: Harness, phase: u32| {
        choose(choose(choose(game.run(30), 1), phase), 1).run(4);
        game
    };
    let mut first = practise(title(), 1);
    assert_eq!(first.variant("phase"), "First");
    until(
        first.set("score", 900).set("weak_spot.life", 0),
        "scene",
        "Ending",
    );
    assert_eq!(first.variant("rank"), "S");
    assert_eq!(first.restarted().step().count(NORMAL_SCORES), 0);

    let second = practise(arena(2).restarted(), 1);
    assert_eq!(
        (second.variant("phase"), second.int("queen.life")),
        ("Second", 9000)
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
            .at("fight.world.wand.shots[0]");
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
        let mut game = begun(Mode::Easy, 0);
        game.hold(way);
        game.run_until(600, |game| hero(game).1 > 600.0);
    }
}

/// Gives initials, sees that the only score is saved under them, and leaves the table for a scene.
fn sign(game: &mut Harness, next: &str) {
    let unsigned = game.value("records.initials");
    for button in ["a", "start", "start"] {
        if game.value("records.initials") == unsigned {
            game.tap(button).run(4);
        }
    }
    let initials = game.value("records.initials");
    let mut restarted = game.restarted();
    assert_eq!(restarted.step().count(NORMAL_SCORES), 1);
    assert!(initials != unsigned);
    assert!(restarted.value(&format!("{NORMAL_SCORES}[0].initials")) == initials);
    assert_eq!(game.run(60).variant("scene"), "Paused");
    assert_eq!(game.tap("start").run(30).variant("scene"), next);
}

#[test]
fn giving_up_asks_whose_the_score_is() {
    let mut game = arena(1);
    sign(give_up(game.set("score", 1234)), "Title");
    assert_eq!(best_after_restart(&game), 1234);
}

#[test]
fn a_fight_that_she_leaves_keeps_its_record_and_the_next_counts_afresh() {
    let mut game = arena(1);
    game.set("score", 1234)
        .set("fight.world.hero.hits_taken", 7);
    place_hero(&mut game, Point(100.0, 300.0));
    assert_eq!(game.step().variant("phase"), "Absent");
    assert_eq!(best_after_restart(&game), 1234);
    sign(game.run(70), "Play");
    place_hero(&mut game, SHRINE);
    assert_eq!(game.tap("up").variant("phase"), "First");
    assert_eq!((game.int("score"), hits(&game)), (0, 0));
    assert_eq!(best_after_restart(&game), 1234);
}

#[test]
fn the_arrow_to_the_shrine_is_clear_of_the_gauges_and_the_advice() {
    for lost in [Point(3200.0, 630.0), Point(SHRINE.0, 60.0)] {
        let mut game = begun(Mode::Easy, 0);
        for _ in 0..60 {
            place_hero(&mut game, lost);
            game.step();
        }
        let y = drawn(&game, "ARROW")[0].y;
        assert!((28..=200).contains(&y), "{y}");
    }
}
