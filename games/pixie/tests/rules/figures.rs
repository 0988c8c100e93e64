//! P1: the table of figures.

use crate::support::*;
use vblank_harness::Harness;

/// What one star does, and the speed that it gives to something that resists nothing.
const STAR_DAMAGE: f64 = 64.0;
const STAR_PUSH: f64 = 2.0;

fn check_target(game: &Harness, vitals: &str, motion: &str, at: Point, figures: (i64, f64, f64)) {
    let (life, defence, resisted) = figures;
    let life_path = format!("{vitals}.life");
    assert_eq!(game.int(&life_path), life, "{vitals}");
    let (mut hit, mut spared, mut armoured) = (game.clone(), game.clone(), game.clone());
    shoot(&mut hit, at);
    let lost = (STAR_DAMAGE - defence / 2.0).floor() as i64;
    assert_eq!(hit.int(&life_path), life - lost, "{vitals}");
    let speed = format!("{motion}.vel.x");
    let push = hit.number(&speed) - spared.step().number(&speed);
    assert!(
        (push - STAR_PUSH * (1.0 - resisted)).abs() < 0.001,
        "{vitals} was pushed by {push}"
    );

    shoot(armoured.set(&format!("{vitals}.defence"), 500), at);
    assert_eq!(armoured.int(&life_path), life - 1, "{vitals}");
}

#[test]
fn p1_life_defence_and_knockback() {
    let (first, second) = (arena(1), arena(2));
    check_target(
        &first,
        "weak_spot",
        QUEEN,
        tongue(&first),
        (18_000, 45.0, 1.0),
    );
    check_target(
        &second,
        "queen",
        QUEEN,
        pos(&second, QUEEN),
        (9_000, 30.0, 0.98),
    );
    for (pool, figures) in [
        (CHOMPERS, (480, 10.0, 0.6)),
        (JOLLINESSES, (500, 10.0, 0.3)),
        (GIANTS, (1_000, 30.0, 1.0)),
    ] {
        let (game, path) = lone(pool);
        let motion = format!("{path}.motion");
        check_target(
            &game,
            &format!("{path}.vitals"),
            &motion,
            pos(&game, &motion),
            figures,
        );
    }
}

#[test]
fn p1_damage_on_contact() {
    let mut game = arena(1);
    serve_notice(&mut game, "fight.boss");
    assert_eq!(damage_at(&game, pos(&game, HEAD)), 120);
    assert_eq!(damage_at(&game, ALOFT), 0);
    for (pool, damage) in [(CHOMPERS, 80), (JOLLINESSES, 150), (GIANTS, 500)] {
        let (game, path) = lone(pool);
        assert_eq!(
            damage_at(&game, pos(&game, &format!("{path}.motion"))),
            damage,
            "{pool}"
        );
    }
}

#[test]
fn p1_damage_of_missiles() {
    let mut giant = lone(GIANTS).0;
    giant.set(&format!("{GIANTS}[0].burnt"), 10_000).run(60);
    for (mut game, pool, part, damage) in [
        (under("rainbomb", 1), BOMBS, ".motion", 160),
        (lone(CHOMPERS).0, LASERS, "", 100),
        (under("volley", 2), LASERS, "", 80),
        (under("charge", 2), RAINBOW, "", 300),
        (giant, PIECES, ".flight", 1_000),
    ] {
        until_any(&mut game, pool);
        if pool == PIECES {
            serve_notice(&mut game, &format!("{pool}[0]"));
        }
        let spot = ALOFT - Point(200.0, 0.0);
        place(&mut game, &format!("{pool}[0]{part}.pos"), spot);
        assert_eq!(damage_at(&game, spot), damage, "{pool}");
    }
}

#[test]
fn p1_damage_of_main_attacks() {
    for (phase, ranged, circle) in [(1, 160, 200), (2, 200, 260)] {
        let mut game = under("Scythes", phase);
        for (stage, damage) in [("Spinning", 100), ("Flying", ranged)] {
            until(&mut game, SCYTHES, stage);
            assert_eq!(damage_at(&game, scythes(&game)[0]), damage, "{stage}");
        }
        until(&mut game, SCYTHES, "Burning");
        assert_eq!(damage_at(&game, pos(&game, QUEEN)), circle);

        let mut game = under("Horn", phase);
        until(&mut game, HORN, "Firing");
        assert_eq!(damage_at(&game, horn_tip(&game) + Point(-60.0, -60.0)), 250);
    }
}

#[test]
fn p1_the_heroine_has_defence_and_is_safe_after_a_hit() {
    let mut game = arena(1);
    shield(&mut game, 0);
    let half_defence = game.int("fight.world.hero.defence") / 2;
    assert!(half_defence > 0 && game.int("health") == 500);
    let stay_in_the_head = |game: &mut Harness| {
        place_hero(game, pos(game, HEAD));
        game.step();
    };
    serve_notice(&mut game, "fight.boss");
    stay_in_the_head(&mut game);
    assert_eq!(game.int("health"), 500 - (120 - half_defence));
    (0..60).for_each(|_| stay_in_the_head(&mut game));
    assert_eq!(hits(&game), 1);
    (0..60).for_each(|_| stay_in_the_head(&mut game));
    assert_eq!(hits(&game), 2);
}
