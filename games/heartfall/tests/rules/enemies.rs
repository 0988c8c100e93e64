//! H8 to H17.

use crate::runs::{WIN, pattern};
use crate::stage::{ACTS, next_wave};
use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};
use vblank_harness::Harness;

const SINSACK: &str = "stage.cast.sinsacks[0].fighter.pos";

#[test]
fn h8_wisps_keep_coming_in_every_wave_that_is_not_marked_dangerous() {
    let mut marked = 0;
    for act in ACTS {
        let mut game = practising(act);
        game.set(&world("hero.shield"), 100_000);
        let mut wave = 0;
        while next_wave(&mut game, wave) {
            wave = game.int("wave");
            let is_marked = !drawn(game.step(), "DANGER").is_empty();
            marked += i32::from(is_marked);
            for _ in 0..2 {
                empty(&mut game, &["wisps"]);
                let came = game.run(60).count(&world("wisps")) > 0;
                assert_eq!(came, !is_marked, "part {act}, wave {wave}");
            }
        }
    }
    assert!(marked >= 2);
}

/// One wisp has just come, to a field in which there will be nothing else.
fn lone_wisp() -> Harness {
    let mut game = started(1);
    game.run_until(100, |game| game.count(&world("wisps")) == 1);
    game
}

fn step_alone(game: &mut Harness) {
    game.set(&world("is_over"), true)
        .set(&format!("{SINSACKS}.len"), 0)
        .set(&world("hero.shield"), 0)
        .step();
}

#[test]
fn h8_a_small_wisp_sends_an_occasional_slow_bullet_that_punishes_standing_still() {
    let mut game = lone_wisp();
    let mut shots = Vec::new();
    while game.int("lives") == 3 {
        assert!(game.frame() < 600, "she stood still, and was not hit");
        step_alone(&mut game);
        let fresh = all_bullets(&game).into_iter().filter(|shot| shot.age == 1);
        shots.extend(fresh.map(|shot| (shot.speed, shot.error(hero(&game)))));
    }
    assert!((1..=2).contains(&shots.len()), "{shots:?}");
    let is_slow_and_true = |&(speed, error): &(f64, f64)| speed < 1.5 && error < 1.0;
    assert!(shots.iter().all(is_slow_and_true), "{shots:?}");
}

#[test]
fn h8_a_dead_wisp_leaves_hearts_and_no_body() {
    // Any hit sheds hearts, so the kill is compared with a hit that does not kill.
    let [hit, kill] = [9, 1].map(|life| {
        let mut game = lone_wisp();
        place(&mut game, &world("wisps[0].pos"), (108.0, 80.0));
        game.set(&world("wisps[0].life"), life).hold("a");
        game.run_until(30, |game| game.count(&world("hearts")) > 0);
        assert_eq!(game.count(&world("wisps")), usize::from(life > 1));
        assert_eq!(game.count(&world("bodies")), 0);
        game.count(&world("hearts"))
    });
    assert!(kill > hit);
}

#[test]
fn h9_clearing_a_wave_early_brings_the_next_early() {
    let until_next = |buttons: &str| {
        let mut game = meeting("Plain");
        let wave = game.int("wave");
        let frames = game
            .hold(buttons)
            .run_until(900, |game| game.int("wave") > wave);
        assert!((1..=2).contains(&game.count(SINSACKS)));
        frames
    };
    assert!(until_next("a") + 120 < until_next(""));
}

#[test]
fn h10_a_body_stays_and_juggling_it_earns_hearts() {
    let mut game = meeting("Plain");
    game.run(40);
    let standing = drawn(&game, "PLAIN_SACK")[0].size;
    game.set(&format!("{SINSACKS}[0].life"), 1).hold("a");
    game.run_until(60, |game| game.count(SINSACKS) == 0);
    let (body, blast) = (
        &drawn(&game, "PLAIN_SACK")[0],
        &drawn(&game, "EXPLOSION")[0],
    );
    assert!(blast.priority > body.priority && blast.size.0 >= body.size.0);
    assert!(
        standing.1 > standing.0 && body.size.0 > body.size.1,
        "he lies down"
    );
    for speed in [-1, 1] {
        let mut knocked = game.clone();
        knocked.set(&world("bodies[0].motion.vel.x"), speed).step();
        assert_eq!(drawn(&knocked, "PLAIN_SACK")[0].flip_x, speed < 0);
    }

    let outcome = |buttons: &str| {
        let mut game = game.clone();
        let caught = game.hold(buttons).int(&world("tally.hearts"));
        for _ in 0..90 {
            let x = game
                .set(&format!("{SINSACKS}.len"), 0)
                .number(&world("bodies[0].motion.pos.x"));
            place_hero(&mut game, (x, 200.0));
            game.step();
        }
        let hearts =
            game.count(&world("hearts")) as i64 + game.int(&world("tally.hearts")) - caught;
        (game.number(&world("bodies[0].motion.pos.y")), hearts)
    };
    let (juggled, dropped) = (outcome("a"), outcome(""));
    assert!(juggled.0 < 48.0 && dropped.0 > 80.0 && juggled.1 > dropped.1 + 20);
}

#[test]
fn h11_the_plain_sinsack_wears_sin_and_fires_a_line_of_speeds() {
    let mut game = meeting("Plain");
    place_hero(&mut game, (40.0, 180.0));
    let burst = next_volley(&mut game);
    assert!(burst.len() >= 3 && burst.iter().all(|shot| shot.error(hero(&game)) < 1.0));
    assert!(burst.windows(2).all(|pair| pair[0].speed < pair[1].speed));

    // 罪 is a net of three meshes, over two combs that stand back to back.
    let (x, y) = game.run(20).point(SINSACK);
    let picture = game.picture();
    let row = |down: usize| -> String {
        let pixel = |across| picture.pixel(x as usize - 4 + across, y as usize - 19 + down);
        (0..9)
            .map(|across| {
                if pixel(across) & 0xff < 0x40 {
                    '#'
                } else {
                    '.'
                }
            })
            .collect()
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(row),
        [
            "#########",
            "#..#.#..#",
            "#########",
            "...#.#...",
            "####.####"
        ]
    );
}

#[test]
fn h12_fire_jets_swing_in_and_leave_a_walled_pocket() {
    let mut game = meeting("Fire");
    let first = next_volley(&mut game);
    assert_eq!([first[0].degrees, first[1].degrees], [0.0, 180.0]);
    let x = game.point(SINSACK).0;
    place_hero(game.set(&world("hero.shield"), 0), (x, 130.0));
    let (lives, mut last) = (game.int("lives"), 0.0);
    for _ in 0..60 {
        let jets = next_volley(&mut game);
        assert!(jets[0].degrees >= last && jets[0].degrees < 90.0);
        assert!((jets[0].degrees + jets[1].degrees - 180.0).abs() < 0.1);
        last = jets[0].degrees;
    }
    assert!(last > 75.0 && game.int("lives") == lives);
    let wall = bullets(&game, |pos| pos.0 > x && pos.1 < 150.0);
    assert!(
        wall.len() > 8
            && wall
                .windows(2)
                .all(|pair| distance(pair[0].pos, pair[1].pos) < 9.0)
    );
}

#[test]
fn h13_ice_lays_a_hexagonal_lattice() {
    let mut game = meeting("Ice");
    let rows = [(); 5].map(|()| next_volley(&mut game).len() % 2);
    assert_eq!(rows, [1, 0, 1, 0, 1]);
    let flakes = all_bullets(&game);
    let middle = flakes[flakes.len() / 2].pos;
    let mut gaps: Vec<_> = flakes
        .iter()
        .map(|flake| distance(flake.pos, middle))
        .collect();
    gaps.sort_by(f64::total_cmp);
    assert!(
        gaps[6] - gaps[1] < 0.5 && gaps[7] > gaps[6] * 1.7,
        "six nearest neighbours: {gaps:?}"
    );
}

#[test]
fn h14_wind_fires_crescents_that_curl_both_ways() {
    let mut game = meeting("Wind");
    let before = next_volley(&mut game);
    let after = all_bullets(game.run(20));
    let curls: Vec<_> = before
        .iter()
        .zip(&after)
        .map(|(a, b)| turn(a.degrees, b.degrees))
        .collect();
    let count = |side: f64| curls.iter().filter(|&&curl| curl * side > 5.0).count();
    assert_eq!([count(-1.0), count(1.0)], [before.len() / 2; 2]);
    let speeds: Vec<_> = before[..7].iter().map(|shot| shot.speed).collect();
    assert!(
        speeds[..4].is_sorted() && speeds[3..].iter().rev().is_sorted() && speeds[0] < speeds[3]
    );
}

#[test]
fn h15_lightning_pours_at_where_she_was() {
    let mut game = meeting("Lightning");
    let bait = (60.0, 170.0);
    place_hero(&mut game, bait);
    next_volley(&mut game);
    place_hero(&mut game, (190.0, 200.0));
    for _ in 0..12 {
        assert!(
            next_volley(&mut game)
                .iter()
                .all(|bolt| bolt.error(bait) < 0.5)
        );
    }
    assert!(
        next_volley(game.run(90))[0].error(hero(&game)) < 0.5,
        "he locks on afresh"
    );
}

#[test]
fn h16_the_mid_boss_is_a_triangle_with_two_patterns() {
    let mut game = meeting("Triangles");
    next_volley(&mut game);
    empty(&mut game, &["bullets.live", "lasers"]);
    let (x, y) = game.step().point(&format!("{BOSS}.caster.pos"));
    let picture = game.picture();
    // His sack is the only thing there that is nearly white.
    let sack_width = |down: i32| {
        let is_linen = |across: &usize| {
            let pixel = picture.pixel(*across, (y as i32 + down) as usize);
            pixel & 0xff >= 0xc0 && pixel >> 16 >= 0xa8
        };
        let mut row = (x as usize - 22..x as usize + 22).filter(is_linen);
        let left = row.next().expect("a row of his sack");
        row.next_back().unwrap() - left
    };
    let widths = [-11, -5, 1, 7].map(sack_width);
    let flares = |pair: &[usize]| (pair[0] + 4..=pair[0] + 8).contains(&pair[1]);
    assert!(widths.windows(2).all(flares), "{widths:?}");

    let mut patterns = Vec::new();
    while game.flag(&format!("{BOSS}.is_present")) {
        if game.flag(&format!("{BOSS}.is_attacking")) {
            patterns.push(pattern(&game).to_owned());
            assert_eq!(drawn(&game, "PYRAMID").len(), 1);
            game.set(&format!("{BOSS}.life"), 0);
        }
        game.step();
    }
    assert_eq!(patterns, ["Triangles", "Pyramids"]);
}

#[test]
fn h16_his_first_pattern_is_of_triangles() {
    let mut game = meeting("Triangles");
    let count = next_volley(&mut game).len();
    let outline = &all_bullets(game.run(20))[..count];
    let hub = game.point(&format!("{BOSS}.caster.pos"));
    let mut places: Vec<_> = outline.iter().map(|bullet| bullet.pos).collect();
    places.sort_by(|&a, &b| distance(b, hub).total_cmp(&distance(a, hub)));
    let sides = [0, 1, 2].map(|n| (places[n], places[(n + 1) % 3]));
    for (a, b) in sides {
        assert!((distance(a, b) - distance(places[0], places[1])).abs() < 1.0);
        let lies_on = |&&c: &&Point| distance(a, c) + distance(c, b) < distance(a, b) + 0.02;
        assert_eq!(places.iter().filter(lies_on).count(), count / 3 + 1);
    }
    assert!(count >= 15);
}

#[test]
fn h16_his_second_pattern_is_of_pyramids() {
    let mut game = meeting("Pyramids");
    next_volley(&mut game);
    let all = all_bullets(game.run(30));
    let peak = all[0];
    // How far behind the peak, and how far to its side, each brick of one pyramid is.
    let (x, y) = (peak.vel.0 / peak.speed, peak.vel.1 / peak.speed);
    let mut courses = BTreeMap::<i32, Vec<i32>>::new();
    for brick in all.iter().filter(|brick| brick.degrees == peak.degrees) {
        let (dx, dy) = (peak.pos.0 - brick.pos.0, peak.pos.1 - brick.pos.1);
        let course = courses.entry((dx * x + dy * y).round() as i32).or_default();
        course.push(((dx * y - dy * x) * 2.0).round() as i32);
    }
    let half_brick = courses.values().nth(1).unwrap()[0].abs();
    assert!(courses.len() >= 3 && half_brick >= 6, "{courses:?}");
    for (n, course) in (0..).zip(courses.values_mut()) {
        course.sort_unstable();
        let wanted: Vec<_> = (0..=n).map(|k| (2 * k - n) * half_brick).collect();
        assert_eq!(*course, wanted);
    }
}

#[test]
fn h17_zanmus_spears_drop_and_stand_for_two_seconds() {
    let mut game = meeting("Spears");
    game.run_until(200, |game| game.count(&world("spears")) > 0);
    assert_eq!(drawn(&game, "ZANMU").len(), 1);
    let tip = |game: &Harness| game.point(&world("spears[0].tip"));
    game.run_until(200, |game| {
        tip(game).1 == game.number(&world("spears[0].ground"))
    });
    let landed = tip(&game);

    let mut touched = game.clone();
    place_hero(
        touched
            .set(&world("hero.shield"), 0)
            .set(&world("bullets.live.len"), 0),
        (landed.0, landed.1 - 30.0),
    );
    assert_eq!(touched.step().int("lives"), game.int("lives") - 1);
    assert_eq!(tip(game.run(119)), landed);
    assert_ne!(tip(game.step()), landed);
}

#[test]
fn h17_then_come_a_spiral_and_rings_with_turned_wisps() {
    let began = PATTERNS.map(|name| WIN.meetings[name].frame());
    assert!(began.is_sorted());

    let mut game = meeting("Spiral");
    let headings: BTreeSet<_> = (0..60)
        .flat_map(|_| next_volley(&mut game))
        .map(|shot| shot.degrees as i32 / 30)
        .collect();
    assert_eq!(headings.len(), 12, "its arms sweep the whole circle");

    let mut game = meeting("Rings");
    let curls = [(); 3].map(|()| {
        let ring = next_volley(&mut game);
        let gap = 360.0 / ring.len() as f64;
        assert!(
            ring.windows(2)
                .all(|pair| (turn(pair[0].degrees, pair[1].degrees) - gap).abs() < 0.1)
        );
        turn(
            ring[ring.len() - 1].degrees,
            all_bullets(game.step()).last().unwrap().degrees,
        )
        .signum()
    });
    assert_eq!(curls, [1.0, -1.0, 1.0]);
    game.set(&world("is_dangerous"), false).run(400);
    let zanmu = game.point(&format!("{BOSS}.caster.pos"));
    let turned = game
        .items(&world("wisps"))
        .filter(|wisp| wisp.variant("mistress") == "Some");
    assert!(
        turned
            .filter(|wisp| distance(wisp.point("pos"), zanmu) < 100.0)
            .count()
            >= 3
    );
    assert_eq!(pattern(&game), "Rings");
}
