//! H1 to H7.

use crate::bot::{Bot, Temper};
use crate::runs::{WIN, pattern, run};
use crate::support::*;
use vblank_harness::Harness;

const LIFE: &str = "stage.cast.sinsacks[0].life";

/// A plain sinsack has arrived, straight above Hisami.
fn facing_a_sinsack() -> Harness {
    let mut game = meeting("Plain");
    game.run(40);
    game
}

/// Runs to the next hit on him, and gives what it scored.
fn next_hit(game: &mut Harness) -> i64 {
    let (life, score) = (game.int(LIFE), game.int("score"));
    game.hold("a").run_until(60, |game| {
        game.count(SINSACKS) == 0 || game.int(LIFE) < life
    });
    game.int("score") - score
}

/// One bar of the meter: half of what hearts can fill it to.
fn bar() -> i64 {
    let mut game = meeting("Plain");
    (0..500).for_each(|_| feed(&mut game));
    game.int("meter") / 2
}

fn is_hyper(game: &Harness) -> bool {
    game.int(&world("tally.hyper")) > 0
}

#[test]
fn h1_hits_and_kills_score() {
    let mut game = facing_a_sinsack();
    let hit = next_hit(&mut game);
    assert!(hit > 0 && game.count(SINSACKS) == 1);
    let kill = next_hit(game.set(LIFE, 1));
    assert!(kill > hit && game.count(SINSACKS) == 0);
}

#[test]
fn h2_every_hit_sheds_hearts_which_drift_off_the_bottom() {
    let mut game = facing_a_sinsack();
    for _ in 0..5 {
        let before = game.count(&world("hearts"));
        next_hit(&mut game);
        assert!(game.count(&world("hearts")) > before);
    }
    place_hero(game.release(), (8.0, 16.0));
    let caught = game.int(&world("tally.hearts"));
    game.run_until(400, |game| game.number(&world("hearts[0].pos.y")) > 224.0);
    game.run_until(200, |game| game.count(&world("hearts")) == 0);
    assert_eq!(game.int(&world("tally.hearts")), caught);
}

#[test]
fn h3_hearts_score_and_fill_the_meter_which_buys_a_hyper() {
    let mut game = meeting("Plain");
    let score = game.int("score");
    feed(&mut game);
    assert!(game.int("score") > score && game.int("meter") > 0);
    assert!(!is_hyper(game.set("meter", bar() - 1).tap("b")));
    feed(&mut game);
    assert!(!is_hyper(game.run(10)));
    assert!(is_hyper(game.tap("b")));
}

#[test]
fn h4_a_second_bar_holds_a_second_hyper() {
    let mut game = meeting("Plain");
    (0..500).for_each(|_| feed(&mut game));
    for is_paid_for in [true, true, false] {
        assert_eq!(
            is_hyper(game.set(&world("tally.hyper"), 0).tap("b")),
            is_paid_for
        );
    }
}

#[test]
fn h5_hyper_clears_bullets_costs_a_bar_and_lasts_six_seconds() {
    let (mut game, bar) = (facing_a_sinsack(), bar());
    assert!(game.run(10).count(&world("bullets.live")) > 0);
    game.set("meter", bar + 7).press("b", 1).release();
    assert_eq!(
        (game.count(&world("bullets.live")), game.int("meter")),
        (0, 7)
    );
    assert!(is_hyper(game.run(6 * 60 - 1)));
    assert!(!is_hyper(game.step()));
}

#[test]
fn h5_the_hyper_shot_is_stronger_and_wide_and_hypers_chain() {
    let (mut plain, bar) = (facing_a_sinsack(), bar());
    let mut hyper = plain.set(LIFE, 1000).clone();
    hyper.set("meter", bar).tap("b").hold("a").run(60);
    assert!(hyper.int(LIFE) < plain.hold("a").run(62).int(LIFE));
    let across: Vec<_> = drawn(&hyper, "HYPER_SHOT")
        .iter()
        .map(|shot| shot.x)
        .collect();
    assert!(across.iter().any(|&x| x < 30) && across.iter().any(|&x| x > 186));

    while hyper.int("meter") < bar {
        feed(&mut hyper);
    }
    assert!(is_hyper(&hyper));
    assert_eq!(hyper.tap("b").int(&world("tally.chain")), 2);
}

#[test]
fn h6_playing_for_score_earns_more_lives_than_surviving() {
    let timid = run(started(1), Bot::new(Temper::Timid, 0), |game| {
        pattern(game) == "Triangles"
    })
    .game;
    assert_eq!(timid.variant("scene"), "Play");
    let earned = |game: &Harness| game.int(&world("tally.lives_earned"));
    assert!(earned(&WIN.meetings["Triangles"]) > earned(&timid));

    let mut game = started(1);
    let lives = game.int("lives");
    assert_eq!(game.set("score", 199_000).run(10).int("lives"), lives);
    assert_eq!(game.set("score", 800_000).run(10).int("lives"), lives + 2);
}

#[test]
fn lives_beyond_six_fill_the_meter_and_spare_lives_quicken_the_bullets() {
    let mut game = started(1);
    game.set("lives", 6).set("score", 200_000).step();
    assert_eq!((game.int("lives"), game.int("meter")), (6, bar()));
    let [modest, rich] = [3, 6].map(|lives| next_volley(meeting("Plain").set("lives", lives))[0]);
    assert!((rich.speed / modest.speed - 1.15).abs() < 0.01);
}

#[test]
fn a_bullet_that_passes_near_is_grazed_once_for_points_and_meter() {
    for (offset, grazes) in [(8.0, 1), (16.0, 0)] {
        let mut game = meeting("Plain");
        next_volley(&mut game);
        let (x, y) = hero(&game);
        place(
            &mut game,
            &world("bullets.live[0].pos"),
            (x + offset, y - 20.0),
        );
        game.set(&world("bullets.live.len"), 1)
            .set(&world("hero.shield"), 0)
            .set(&world("tally.grazes"), 0);
        let score = game.int("score");
        game.run(30);
        assert_eq!(game.int(&world("tally.grazes")), grazes);
        assert_eq!(game.int("score") - score, grazes * 500);
        assert_eq!((game.int("meter") > 0, game.int("lives")), (grazes > 0, 3));
    }
}

#[test]
fn a_broken_pattern_pays_for_speed_and_for_not_being_hit() {
    for (name, worth) in PATTERNS.into_iter().zip([4, 4, 12, 12, 12]) {
        let paid = |frames: u32, misses: i64, life: i32| {
            let mut game = meeting(name);
            let (bonuses, lost) = (world("tally.bonuses"), world("tally.lives_lost"));
            let (before, score) = (game.int(&bonuses), game.int("score"));
            let lives_lost = game.int(&lost) + misses;
            game.run(frames).set(&lost, lives_lost);
            game.set(&format!("{BOSS}.life"), life);
            if life > 0 {
                game.set(&format!("{BOSS}.time"), 1);
            }
            let paid = game.run(100).int(&bonuses) - before;
            assert!(game.int("score") - score >= paid);
            paid
        };
        let best = paid(80, 0, 0);
        assert!((worth * 140_000..worth * 150_000).contains(&best), "{name}");
        assert!(paid(140, 0, 0) < best, "{name}");
        assert_eq!(paid(80, 1, 0), best - worth * 50_000, "{name}");
        assert_eq!(paid(80, 0, 1), 0, "{name}");
    }
}

#[test]
fn h7_shots_are_half_transparent_green_vines_and_then_pink() {
    for (is_hyper, asset) in [(false, "VINE_SHOT"), (true, "HYPER_SHOT")] {
        let mut idle = started(1);
        idle.set(&world("tally.hyper"), 200 * i32::from(is_hyper))
            .run(20);
        let mut firing = idle.clone();
        let (with, without) = (firing.press("a", 20).picture(), idle.run(20).picture());
        let changed = with
            .pixels()
            .iter()
            .zip(without.pixels())
            .filter(|(a, b)| a != b);
        let sum = |shift: u32| {
            changed
                .clone()
                .map(|(pixel, _)| pixel >> shift & 255)
                .sum::<u32>()
        };
        let (red, green, blue) = (sum(16), sum(8), sum(0));
        assert!(if is_hyper {
            red > blue && blue > green
        } else {
            green > red && green > blue
        });
        let shots = drawn(&firing, asset);
        let half = vblank_rom::video::style::BLEND_HALF;
        let blend = vblank_rom::video::style::BLEND_MASK;
        assert!(shots.len() >= 4 && shots.iter().all(|shot| shot.style & blend == half));
        assert!(
            is_hyper
                || shots
                    .iter()
                    .all(|shot| shot.x == 108 && shot.size.1 > shot.size.0)
        );
    }
}

#[test]
fn h7_a_body_does_not_block_the_shot() {
    let mut clear = facing_a_sinsack();
    let mut blocked = clear.clone();
    blocked.set(&world("bodies.len"), 1).hold("a");
    let juggles = blocked.int(&world("tally.juggles"));
    for _ in 0..60 {
        place(&mut blocked, &world("bodies[0].motion.pos"), (108.0, 120.0));
        blocked.step();
    }
    assert!(blocked.int(&world("tally.juggles")) > juggles);
    let full = clear.int(LIFE);
    assert!(clear.press("a", 60).int(LIFE) < full);
    assert_eq!(blocked.int(LIFE), clear.int(LIFE));
}
