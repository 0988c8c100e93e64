//! P8, P9, P20 and P21.

use crate::support::*;
use vblank_harness::Harness;

/// The least warning that any attack gives, in frames.
const WARNING: u32 = 30;

/// The game as a Rainbomb leaves the mouth, with the boss held still and the heroine at `offset`
/// from the head.
fn lobbed(offset: Point, seed: u32) -> Harness {
    let mut game = under("rainbomb", 1);
    reseed(&mut game, seed);
    let mut warned = 0;
    while game.count(BOMBS) == 0 {
        warned += drawn(&game, "RAINBOMB").len() as u32;
        let target = pos(&game, HEAD) + offset;
        place_hero(&mut game, target);
        step_pinned(&mut game);
    }
    assert!(warned >= WARNING);
    game
}

/// The bomb's path, with the heroine held where she is.
fn flight(game: &mut Harness) -> Vec<Point> {
    let (target, mut path) = (hero(game), Vec::new());
    while game.count(BOMBS) > 0 {
        path.push(pos(game, &format!("{BOMBS}[0].motion")));
        place_hero(game, target);
        game.step();
    }
    path
}

#[test]
fn p8_the_rainbomb_is_lobbed_at_the_heroine_up_to_a_cap() {
    let bomb = format!("{BOMBS}[0].motion");
    for (across, is_in_range) in [
        (-150.0, true),
        (-100.0, true),
        (110.0, true),
        (170.0, true),
        (330.0, false),
    ] {
        let offset = Point(across, 10.0);
        let mut game = lobbed(offset, 1);
        assert_eq!(game.value(&bomb), lobbed(offset, 2).value(&bomb));
        let from_tongue = pos(&game, &bomb) - tongue(&game);
        assert!(from_tongue.1 < 0.0 && from_tongue.length() < 20.0);
        assert_eq!(drawn(&game, "HEAD")[0].flip_x, across < 0.0);
        assert!(drawn(&game, "SMOKE").len() >= 5);
        let mut later = game.clone();
        assert!(drawn(later.run(12), "FLAME").len() >= 3);

        let target = hero(&game);
        let path = flight(&mut game);
        assert!(
            path.windows(2)
                .all(|pair| (pair[1].0 - pair[0].0) * across > 0.0)
        );
        assert!(path[1].1 < path[0].1 && path[path.len() - 1].1 > path[path.len() - 2].1);
        let short_by = (target.0 - path[path.len() - 1].0) * across.signum();
        assert_eq!(short_by.abs() < 25.0, is_in_range, "{across}: {short_by}");
        assert!(short_by > -25.0);
    }

    let mut game = arena(1);
    provoke(&mut game, "rainbomb");
    ruin(game.run(10));
    assert!((0..600).all(|_| game.step().count(BOMBS) == 0));
}

/// Throws a bomb from a place beside the heroine, and says where it burst and whether it hurt.
fn burst(heroine: Point, offset: Point, vel: Point) -> (Point, bool) {
    let mut game = under("rainbomb", 1);
    until_any(&mut game, BOMBS);
    shield(&mut game, 0);
    place_hero(&mut game, heroine);
    place(
        &mut game,
        &format!("{BOMBS}[0].motion.pos"),
        heroine + offset,
    );
    place(&mut game, &format!("{BOMBS}[0].motion.vel"), vel);
    game.set(&format!("{BOMBS}[0].was_closing"), false);
    let path = flight(&mut game);
    assert_eq!(drawn(&game, "BLAST").len(), 1);
    (path[path.len() - 1], hits(&game) > 0)
}

#[test]
fn p9_the_rainbomb_bursts_on_the_ground_or_after_a_near_miss() {
    // It bursts 9 pixels below her centre, and she is 4 in radius: 25 + 4 is 27.6 across.
    for (across, hurts) in [(26.0, true), (29.0, false)] {
        assert_eq!(burst(SHRINE, Point(across, 8.5), Point(0.0, 0.5)).1, hurts);
    }
    let (near, _) = burst(ALOFT, Point(34.0, -30.0), Point(0.0, 2.0));
    assert!((near.1 - ALOFT.1).abs() < 5.0);
    let (far, _) = burst(ALOFT, Point(70.0, -30.0), Point(0.0, 2.0));
    assert!(far.1 > SHRINE.1 - 40.0);
}

#[test]
fn p20_the_rainbow_charge_curves_toward_the_heroine() {
    let mut game = under("charge", 2);
    assert_eq!(drawn(game.run(5), "RAINBOW_BALL").len(), 1);
    assert!(until_any(&mut game, RAINBOW) >= WARNING);
    let tip = "fight.boss.charge.tip";
    assert!((pos(&game, tip) - tongue(&game)).length() < 25.0);
    let error = |game: &Harness| {
        turn(
            velocity(game.at(tip)).degrees(),
            (hero(game) - pos(game, tip)).degrees(),
        )
        .abs()
    };
    assert!(error(&game) > 45.0);
    for shift in [-80.0, 0.0] {
        let mut game = game.clone();
        place_hero(&mut game, SHRINE + Point(shift - 110.0, 0.0));
        assert!(game.run_until(64, |game| error(game) < 3.0) > 15);
        assert!(drawn(&game, "RAINBOW_SLICE").len() > 15);
    }
}

#[test]
fn p21_the_queen_fires_dense_bursts_of_which_some_go_wide() {
    let mut errors = Vec::new();
    for seed in 0..8 {
        let mut game = under("volley", 2);
        reseed(&mut game, seed);
        assert!(game.flag("fight.boss.is_casting") && until_any(&mut game, LASERS) >= WARNING);
        for _ in 0..135 {
            let last = game.int("fight.boss.lasers.flying.clock") - 1;
            for laser in game
                .items(LASERS)
                .filter(|laser| laser.int("fired") == last)
            {
                let from = point(laser, "pos");
                assert!((from - pos(&game, QUEEN)).length() < 8.0);
                // A needle is 22 pixels long, and only this one is so near.
                let gaps = game
                    .items(LASERS)
                    .map(|other| (point(other, "pos") - from).length());
                assert_eq!(gaps.filter(|&gap| gap < 22.0).count(), 1);
                errors.push(turn(velocity(laser).degrees(), (hero(&game) - from).degrees()).abs());
            }
            game.step();
        }
    }
    let count = |wanted: fn(f64) -> bool| errors.iter().filter(|&&error| wanted(error)).count();
    assert!(errors.len() >= 8 * 8);
    assert!(count(|error| error < 1.0) > errors.len() / 2 && count(|error| error > 12.0) >= 8);
}

#[test]
fn p20_p21_come_again_and_again_and_only_in_phase_2() {
    for (phase, volleys, charges) in [(1, 0..1, 0..1), (2, 5..9, 2..5)] {
        let mut game = summoned(Mode::Normal, 0);
        shield(&mut game, 10_000);
        if phase == 2 {
            ruin(&mut game);
        }
        game.set("fight.mind.agenda.main", 0);
        let (mut counts, mut before) = ([0; 2], [false; 2]);
        for _ in 0..22 * 6 {
            let now = [
                game.run(10).flag("fight.boss.is_casting"),
                game.count(RAINBOW) > 0,
            ];
            (0..2).for_each(|kind| counts[kind] += u32::from(now[kind] && !before[kind]));
            before = now;
        }
        assert!(
            volleys.contains(&counts[0]) && charges.contains(&counts[1]),
            "{counts:?}"
        );
    }
}
