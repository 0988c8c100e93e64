//! The stage's shape, its lasers, and its bullets that change course.

use crate::support::*;
use std::collections::BTreeSet;
use vblank_harness::Harness;

/// The places of the five acts in the practice menu.
pub const ACTS: [usize; 5] = [0, 1, 4, 5, 6];

/// Sends away the sinsacks of wave `now`, and says whether the act has another.
pub fn next_wave(game: &mut Harness, now: i64) -> bool {
    game.set(&format!("{SINSACKS}.len"), 0);
    game.run_until(600, |game| {
        game.int("wave") > now || game.variant("scene") != "Play"
    });
    game.variant("scene") == "Play"
}

/// What a wave is seen to bring, if it is left alone for so long.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Seen {
    sinsacks: Vec<(String, i32)>,
    flock: Vec<i32>,
    lasers: usize,
}

fn waves(act: usize, frames: u32) -> Vec<Seen> {
    let mut game = practising(act);
    game.set(&world("hero.shield"), 100_000)
        .set(&world("is_over"), true);
    let mut waves = Vec::new();
    while next_wave(&mut game, waves.len() as i64) {
        let flock = game.items(&world("wisps"));
        let flock = flock.map(|wisp| wisp.number("pos.x") as i32).collect();
        let sinsacks = game.run(60).items(SINSACKS).map(|sinsack| {
            let kind = sinsack.variant("fighter.kind").to_owned();
            (kind, sinsack.number("fighter.pos.x") as i32)
        });
        waves.push(Seen {
            sinsacks: sinsacks.collect(),
            flock,
            lasers: game.count(&world("lasers")),
        });
        if game.count(SINSACKS) > 0 {
            game.run(frames - 60);
        }
        empty(&mut game, &["wisps", "lasers"]);
    }
    waves
}

#[test]
fn no_wave_repeats_and_the_acts_introduce_combine_rest_and_peak() {
    let acts = ACTS.map(|act| waves(act, 60));
    let all: BTreeSet<_> = acts.iter().flatten().collect();
    assert_eq!(all.len(), acts.iter().map(Vec::len).sum::<usize>());
    assert!(all.len() >= 30);

    let [gates, company, lane, furnace, peak] = &acts;
    let solos = gates.iter().filter(|wave| wave.sinsacks.len() == 1);
    let introduced: BTreeSet<_> = solos.map(|wave| &*wave.sinsacks[0].0).collect();
    assert_eq!(introduced, BTreeSet::from(KINDS));
    assert!(company.iter().all(|wave| wave.sinsacks.len() == 2));
    assert!(lane.iter().map(|wave| wave.sinsacks.len()).sum::<usize>() <= 1);
    assert!(furnace[0].sinsacks.is_empty() && furnace[0].lasers > 0);
    assert!(peak.iter().all(|wave| wave.sinsacks.len() == 2));
    assert!(peak.iter().filter(|wave| wave.lasers > 0).count() * 2 > peak.len());
}

#[test]
fn a_quick_player_meets_more_waves() {
    assert_eq!([60, 400].map(|frames| waves(0, frames).len()), [8, 6]);
}

#[test]
fn a_laser_warns_for_most_of_a_second_and_then_hurts() {
    let mut game = practising(5);
    game.set(&world("is_over"), true);
    game.run_until(300, |game| game.count(&world("lasers")) > 0);
    let x = game.number(&world("lasers[0].from.x"));
    let mut beside = game.clone();
    place_hero(&mut game, (x, 200.0));
    let frames = game.run_until(100, |game| game.int("lives") < 3);
    assert!((50..60).contains(&frames));

    place_hero(&mut beside, (x + 8.0, 200.0));
    assert_eq!(beside.run(100).int("lives"), 3);
    assert!(beside.int(&world("tally.grazes")) > 4);
}

#[test]
fn both_bosses_have_lasers_and_zanmus_sweep() {
    for (name, count, sweeps) in [("Triangles", 3, false), ("Rings", 6, true)] {
        let mut game = meeting(name);
        game.run_until(100, |game| game.count(&world("lasers")) == count);
        let angle = game.int(&world("lasers[0].angle"));
        assert_eq!(game.run(90).int(&world("lasers[0].angle")) != angle, sweeps);
    }
}

#[test]
fn darts_stop_and_turn_to_her_and_capstones_break_in_three() {
    let mut game = meeting("Spears");
    let count = next_volley(&mut game).len();
    let darts = |game: &Harness| all_bullets(game)[..count].to_vec();
    assert!(darts(game.run(52)).iter().all(|dart| dart.speed == 0.0));
    let is_coming = |dart: &Bullet| dart.speed > 1.0 && dart.error((108.0, 200.0)) < 1.0;
    assert!(darts(game.run(40)).iter().all(is_coming));

    let mut game = meeting("Pyramids");
    next_volley(&mut game);
    let is_aimed_capstone =
        |it: &&Bullet| it.age == 61 && it.pos.1 > 120.0 && (it.pos.0 - 108.0).abs() < 10.0;
    let pieces = all_bullets(game.run(60));
    assert_eq!(pieces.iter().filter(is_aimed_capstone).count(), 3);
}
