//! The dash, the three weapons, and the veil at the Hallow's edge.

use crate::support::*;
use vblank_harness::Harness;

fn standing_bare() -> Harness {
    let mut game = arena(1);
    shield(&mut game, 0);
    game
}

#[test]
fn a_dash_goes_far_and_then_needs_rest() {
    let mut game = arena(1);
    place_hero(&mut game, ALOFT);
    let moved = hero(game.press("left r", 12)) - ALOFT;
    assert_eq!(moved, Point(-60.0, 0.0));
    let start = hero(game.run(12));
    assert!((hero(game.press("right r", 12)) - start).0 < 20.0);
}

#[test]
fn a_dash_that_is_asked_for_while_a_hit_holds_the_game_is_not_lost() {
    let mut game = arena(1);
    game.set("fight.world.hit_stop", 6).tap("r").run(6);
    assert!(game.at(HERO).int("dash.blur") > 0);
}

#[test]
fn only_a_dash_gets_through_a_shriek_and_it_strengthens_the_wand() {
    let mut game = standing_bare();
    provoke(&mut game, "shriek");
    let gap = |game: &Harness| {
        let ring = game.at(SHRIEK);
        (hero(game) - point(ring, "center")).length() - ring.number("radius")
    };
    game.run_until(200, |game| game.at(SHRIEK).number("radius") > 0.0);
    for flight in ["left", "right", "a", "left a", "right a"] {
        assert!(hits(game.clone().press(flight, 140)) > 0, "{flight}");
    }
    game.run_until(100, |game| gap(game) < 20.0);
    assert_eq!(hits(game.tap("up r").run(24)), 0);
    assert_eq!(game.at(HERO).int("dash.close_calls"), 1);
    assert_eq!(
        game.press("y", 1).int("fight.world.wand.shots[0].damage"),
        96
    );
}

/// What the gem loses in four seconds, from so far away, with or without a Chomper in between.
fn harm(weapon: usize, range: f64, is_screened: bool) -> i64 {
    let mut game = if is_screened {
        lone(CHOMPERS).0
    } else {
        arena(1)
    };
    (0..weapon).for_each(|_| _ = game.tap("l"));
    game.hold("b");
    for _ in 0..240 {
        let gem = tongue(&game);
        place_hero(&mut game, gem - Point(range, 0.0));
        if is_screened {
            place(
                &mut game,
                &format!("{CHOMPERS}[0].motion.pos"),
                gem - Point(range / 2.0, 0.0),
            );
            game.set(&format!("{CHOMPERS}[0].vitals.life"), 480);
        }
        step_pinned(&mut game);
    }
    18_000 - game.int("weak_spot.life")
}

#[test]
fn each_weapon_is_the_best_somewhere() {
    let harms = |range, is_screened| [0, 1, 2].map(|weapon| harm(weapon, range, is_screened));
    let [stars, thorns, comet] = harms(36.0, false);
    assert!(
        thorns * 4 > stars.max(comet) * 5,
        "{stars} {thorns} {comet}"
    );
    let [stars, thorns, comet] = harms(130.0, true);
    assert!(
        stars == 0 && thorns == 0 && comet > 600,
        "{stars} {thorns} {comet}"
    );

    // Stars do most from afar, and leave her free: a comet slows her, and a dash spills it.
    let [stars, thorns, comet] = harms(130.0, false);
    assert!(stars > comet && thorns == 0, "{stars} {thorns} {comet}");
    let (mut free, mut laden) = (arena(1), arena(1));
    laden.tap("l").tap("l");
    for game in [&mut free, &mut laden] {
        game.press("left b", 30);
    }
    let speed = |game: &Harness| game.at(HERO).number("body.vel.x").abs();
    assert!(speed(&laden) < speed(&free) * 0.7);
    assert_eq!(laden.press("b r", 2).int("fight.world.wand.charge"), 0);
}

#[test]
fn a_heavy_blow_on_the_gem_stops_the_game_for_a_moment() {
    let mut game = arena(1);
    game.tap("l").tap("l");
    let beside = tongue(&game) - Point(60.0, 0.0);
    game.hold("b");
    while game.int("weak_spot.life") == 18_000 && game.frame() < 600 {
        place_hero(&mut game, beside);
        step_pinned(&mut game);
    }
    assert_eq!(drawn(&game, "RIPPLE").len(), 1);
    let clock = game.int("fight.world.clock");
    assert_eq!(game.run(4).int("fight.world.clock"), clock);
}

#[test]
fn the_veil_holds_her_in_the_fight_for_three_seconds_of_pushing() {
    let mut game = arena(1);
    place_hero(&mut game, Point(3400.0, 380.0));
    game.hold("right");
    game.run_until(60, |game| game.int("fight.world.veil.pushed") > 0);
    assert!(!drawn(&game, "CARD").is_empty());
    let mut repentant = game.clone();
    repentant.run(150).hold("left").run(60);
    assert_eq!(
        (repentant.variant("phase"), drawn(&repentant, "CARD").len()),
        ("First", 0)
    );
    assert_eq!(game.tap("r").run(160).variant("phase"), "First");
    assert_eq!(game.run(60).variant("phase"), "Absent");
}
