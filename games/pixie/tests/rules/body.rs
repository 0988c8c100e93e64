//! P2 to P7.

use crate::support::*;
use std::collections::BTreeSet;
use vblank_harness::Harness;
use vblank_kit::prelude::noise;

const CHAIN_LENGTH: f64 = 50.0;

fn chains(game: &Harness) -> Vec<Vec<Point>> {
    let joints = |chain: vblank_harness::Part| {
        chain
            .items("joints")
            .map(|joint| point(joint, ""))
            .collect()
    };
    game.items("fight.boss.rig.chains").map(joints).collect()
}

/// A fight in which the Queen keeps whatever speed she is given, until the head comes to rest.
fn adrift() -> Harness {
    let mut game = under("Horn", 1);
    until(&mut game, HORN, "Sighting");
    game.set("fight.boss.rig.is_steadied", false);
    game
}

fn fling(game: &mut Harness, vel: Point) {
    place(game, &format!("{QUEEN}.vel"), vel);
}

#[test]
fn p2_the_head_falls_trails_and_tilts_on_its_chains() {
    let mut still = adrift();
    until(&mut still, HORN, "Firing");
    let hang = pos(&still, HEAD) - pos(&still, QUEEN);
    assert!(hang.0 == 0.0 && hang.1 > CHAIN_LENGTH);
    assert_eq!(drawn(&still, "HEAD")[0].angle, 0);

    let tilts = [-3.0, 3.0].map(|speed| {
        let mut game = still.clone();
        fling(&mut game, Point(speed, 0.0));
        let lag = pos(game.run(14), QUEEN).0 - pos(&game, HEAD).0;
        assert!(lag / speed > 4.0, "it trails by {lag}");
        let sprite = &drawn(&game, "HEAD")[0];
        assert!((place_of(&game, sprite) - pos(&game, HEAD)).length() < 5.0);
        sprite.angle as i16
    });
    assert!(
        tilts[0].signum() == -tilts[1].signum() && tilts.iter().all(|tilt| tilt.abs() > 500),
        "{tilts:?}"
    );

    // Lifted, it falls freely and the chains go slack.
    let lifted = pos(&still, HEAD) - Point(0.0, 30.0);
    place(&mut still, &format!("{HEAD}.pos"), lifted);
    let heights: Vec<_> = (0..12).map(|_| pos(still.step(), HEAD).1).collect();
    assert!(heights.windows(3).all(|y| y[2] - y[1] > y[1] - y[0]));
    for chain in chains(&still) {
        let path: f64 = chain
            .windows(2)
            .map(|link| (link[1] - link[0]).length())
            .sum();
        assert!(path > (chain[8] - chain[0]).length() + 1.0);
    }
}

#[test]
fn p2_the_chains_stand_ten_minutes_of_violence_and_then_lie_still() {
    let mut game = adrift();
    let (home, end) = (pos(&game, QUEEN), game.frame() + 10 * 60 * 60);
    let mut longest = 0.0_f64;
    while game.frame() < end {
        // Up to 8 pixels a frame on each axis, which is over twice her top speed, with no easing.
        let roll = |which| noise(game.frame() as i32, which, 1);
        let (jerk, frames) = (
            Point(roll(0) - 0.5, roll(1) - 0.5) * 16.0,
            1 + (roll(2) * 24.0) as u32,
        );
        let homeward = (home - pos(&game, QUEEN)) * 0.02;
        fling(&mut game, jerk + homeward);
        for _ in 0..frames {
            for chain in chains(game.step()) {
                for link in 1..chain.len() {
                    longest = longest.max((chain[link] - chain[link - 1]).length());
                }
            }
        }
    }
    let stretch = longest / (CHAIN_LENGTH / 8.0);
    println!("the longest link was {stretch:.3} of its length");
    assert!((1.0..=1.1).contains(&stretch), "{stretch}");

    fling(&mut game, Point(0.0, 0.0));
    until(&mut game, HORN, "Firing");
    let at_rest = game.run(120).value("fight.boss.rig");
    assert!((0..200).all(|_| game.step().value("fight.boss.rig") == at_rest));
}

#[test]
fn p3_the_chains_end_in_hooks_that_drip() {
    for phase in [1, 2] {
        let mut game = arena(phase);
        let mut last_drips = [game.frame(); 2];
        for _ in 0..240 {
            game.step();
            let facing = game.number("fight.boss.turn");
            for (side, chain) in chains(&game).iter().enumerate() {
                let across = side as f64 * 2.0 - 1.0;
                if facing.abs() == 1.0 {
                    let ring = on_head(&game, Point(26.0 * across * facing, -22.0));
                    assert!((chain[8] - ring).length() < 0.5);
                }
                let tilt = game.number("fight.boss.rig.tilt") / std::f64::consts::TAU;
                let tip = pos(&game, HEAD)
                    + Point::polar(tilt, 39.0 * across)
                    + Point::polar(tilt + 0.25, -17.0);
                let mut drops = game.items("fight.world.effects.particles.live");
                if drops.any(|drop| {
                    drop.int("age") == 1
                        && drop.int("look.hue") == 0
                        && (point(drop, "pos") - tip).length() < 2.0
                }) {
                    last_drips[side] = game.frame();
                }
                assert!(game.frame() - last_drips[side] < 20);
            }
        }
        assert!(drawn(&game, "DROP").len() >= 3);
    }
}

/// The life that the weak spot and the Queen lose to a star at a place.
fn losses(game: &Harness, target: Point) -> [bool; 2] {
    let mut shot = game.clone();
    shoot(&mut shot, target);
    ["weak_spot.life", "queen.life"].map(|life| shot.int(life) < game.int(life))
}

#[test]
fn p4_only_the_tongue_can_be_hurt_at_first() {
    let game = arena(1);
    assert_eq!(losses(&game, tongue(&game)), [true, false]);
    assert!((place_of(&game, &drawn(&game, "WEAK_SPOT")[0]) - tongue(&game)).length() < 3.0);
    for part in [
        pos(&game, QUEEN),
        pos(&game, HEAD),
        horn_tip(&game),
        chains(&game)[0][4],
    ] {
        assert_eq!(losses(&game, part), [false, false]);
    }
}

#[test]
fn p5_she_swings_the_head_and_only_later_adds_the_rest() {
    for start in [-300.0, 300.0] {
        let mut game = arena(1);
        place_hero(&mut game, SHRINE + Point(start, -40.0));
        shield(&mut game, 0);
        let mut warned = 0;
        game.run_until(700, |game| {
            assert!((pos(game, QUEEN) - hero(game)).length() > 60.0);
            warned += u32::from(game.flag("fight.boss.is_wild"));
            hits(game) > 0
        });
        assert!(warned > 40 && (pos(&game, HEAD) - hero(&game)).length() < 80.0);
        game.run(5);
        assert_eq!(damage_at(&game, pos(&game, QUEEN)), 0);
    }

    let mut game = summoned(Mode::Normal, 0);
    shield(&mut game, 10_000);
    let is_attacking = |game: &Harness| {
        game.count(BOMBS) + game.count(CHOMPERS) > 0 || game.variant(SCYTHES) != "Idle"
    };
    assert!((180..480).contains(&game.run_until(480, is_attacking)));
    game.run_until(400, |game| {
        game.flag("fight.boss.is_wild") && game.count(CHOMPERS) > 0
    });
}

#[test]
fn p6_the_tongue_blows_up_and_then_the_queen_can_be_killed() {
    let mut game = arena(1);
    let whole: BTreeSet<_> = (0..40)
        .map(|_| drawn(game.step(), "HEAD")[0].image)
        .collect();
    game.set("weak_spot.life", 1);
    let target = tongue(&game);
    shoot(&mut game, target);
    assert_eq!(game.variant("phase"), "Second");
    assert!((place_of(&game, &drawn(&game, "BLAST")[0]) - tongue(&game)).length() < 15.0);
    calm(&mut game);
    game.run(90);
    assert!(
        drawn(&game, "WEAK_SPOT").is_empty() && !whole.contains(&drawn(&game, "HEAD")[0].image)
    );
    let hues: BTreeSet<_> = drawn(&game, "DROP")
        .iter()
        .map(|drop| drop.style & 255)
        .collect();
    assert!(hues.len() >= 5, "{hues:?}");

    let queen = pos(&game, QUEEN);
    assert_eq!(losses(&game, queen), [false, true]);
    assert_eq!(losses(&game, pos(&game, HEAD)), [false, false]);
    assert_eq!(losses(&game, tongue(&game)), [false, false]);
    shoot(game.set("queen.life", 1), queen);
    until(&mut game, "scene", "Ending");
}

#[test]
fn p7_she_keeps_to_the_hallow_above_and_below_ground() {
    const EDGE: f64 = 50.0 * 8.0;
    for (height, forest) in [(400.0, 100.0), (630.0, 100.0), (400.0, 3740.0)] {
        let mut game = arena(1);
        let inward = (SHRINE.0 - forest).signum();
        let edge = SHRINE.0 - inward * (SHRINE.0 - EDGE);
        place_hero(&mut game, Point(edge + inward * 36.0, height));
        for (part, above) in [(QUEEN, 120.0), (HEAD, 34.0)] {
            place(
                &mut game,
                &format!("{part}.pos"),
                Point(edge + inward * 150.0, height - above),
            );
        }
        for _ in 0..300 {
            assert!((pos(game.step(), QUEEN).0 - edge) * inward > 0.0);
        }
        assert!(
            game.variant("phase") == "First" && (pos(&game, HEAD) - hero(&game)).length() < 190.0
        );

        place_hero(&mut game, Point(edge - inward * 8.0, height));
        assert_eq!(game.step().variant("phase"), "Absent");
        let sparks = drawn(&game, "TWINKLE");
        let hues: BTreeSet<_> = sparks.iter().map(|spark| spark.style & 255).collect();
        assert!(sparks.len() > 100 && hues.len() == 6 && drawn(&game, "QUEEN").is_empty());

        place_hero(game.set("weak_spot.life", 5), SHRINE);
        assert_eq!(game.tap("up").int("weak_spot.life"), 18_000);
    }
}
