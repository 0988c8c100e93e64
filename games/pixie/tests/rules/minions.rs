//! P10, P11 and P17 to P19.

use crate::sight::ground_at;
use crate::support::*;
use std::collections::BTreeSet;
use vblank_harness::Harness;
use vblank_rom::video::cell;

const WAIT: &str = "fight.boss.brood.timer";
const LEFT: &str = "fight.boss.brood.left";

#[test]
fn p10_waits_and_counts_fill_their_ranges() {
    for (phase, waits, counts) in [(1, (60, 180), (4, 8)), (2, (30, 120), (6, 10))] {
        let mut game = arena(phase);
        let mut plan = |seed| {
            reseed(&mut game, seed);
            clear(&mut game, CHOMPERS);
            game.set(WAIT, 1).set(LEFT, 1).step();
            (game.int(WAIT), game.int(LEFT))
        };
        let plans: Vec<_> = (0..600).map(&mut plan).collect();
        assert_eq!(span(plans.iter().map(|plan| plan.0)), waits);
        assert_eq!(span(plans.iter().map(|plan| plan.1)), counts);
    }
}

#[test]
fn p10_chompers_come_as_planned_whatever_else_she_does() {
    let mut game = under("Horn", 1);
    game.set(WAIT, 1).set(LEFT, 1).step();
    for _ in 0..2 {
        let (wait, count) = (game.int(WAIT) as u32, game.int(LEFT));
        for nth in 0..count {
            clear(&mut game, CHOMPERS);
            assert_eq!(
                until_any(&mut game, CHOMPERS),
                if nth == 0 { wait } else { 57 }
            );
        }
        assert_ne!(game.variant(HORN), "Idle");
    }
    for _ in 0..20 {
        game.set(WAIT, 1).step();
    }
    assert_eq!(game.count(CHOMPERS), 4);
}

#[test]
fn p11_chompers_hover_and_shoot_badly() {
    let mut game = under("chompers", 1);
    let chomper = format!("{CHOMPERS}[0]");
    let (mut errors, mut looks) = (Vec::new(), Vec::new());
    game.run(200);
    while errors.len() < 6 {
        clear(&mut game, LASERS);
        let reload = game.run_until(400, |game| {
            let offset = pos(game, &format!("{chomper}.motion")) - hero(game);
            assert!(offset.1 < -20.0 && offset.length() < 160.0);
            if matches!(game.int(&format!("{chomper}.reload")), 30 | 60) {
                looks.push((
                    game.int(&format!("{chomper}.reload")),
                    drawn(game, "CHOMPER")[0].image,
                ));
            }
            game.count(LASERS) > 0
        });
        assert!(errors.is_empty() || reload > 120);
        let laser = game.at(LASERS).items("").next().unwrap();
        errors.push(
            turn(
                velocity(laser).degrees(),
                (hero(&game) - point(laser, "pos")).degrees(),
            )
            .abs(),
        );
    }
    assert!(errors.iter().all(|&error| error < 45.0) && errors.iter().any(|&error| error > 10.0));
    // It looks different for half a second before each shot.
    assert!(
        looks.len() >= 10
            && looks
                .iter()
                .all(|a| looks.iter().all(|b| a.0 == b.0 || a.1 != b.1))
    );

    let laser = drawn(game.run(20), "LASER").remove(0);
    let (x, y) = (laser.x as usize, laser.y as usize);
    let yellow =
        (0..81).filter(|n| game.pixel(x + n % 9 - 4, y + n / 9 - 4) & 0xffffff == 0xffe030);
    assert!(yellow.count() > 20 && game.pixel(x, y) & 0xffffff == 0xffffff);
}

#[test]
fn p17_five_jollinesses_lunge_as_far_as_their_veins_allow() {
    let mut game = arena(1);
    ruin(&mut game);
    assert_eq!(game.count(JOLLINESSES), 5);
    let (mut furthest, mut lunges) = (0.0_f64, 0);
    for _ in 0..280 {
        game.step();
        for one in game.items(JOLLINESSES) {
            let (place, vel) = (point(one, "motion.pos"), point(one, "motion.vel"));
            furthest = furthest.max((place - tongue(&game)).length());
            if one.int("lunge") == 30 {
                let error = turn(vel.degrees(), (hero(&game) - place).degrees());
                assert!(vel.length() > 4.0 && error.abs() < 10.0);
                lunges += 1;
            }
        }
    }
    assert!(
        lunges >= 5 && (71.5..72.5).contains(&furthest),
        "{lunges}, {furthest}"
    );
    let veins = game
        .sprites()
        .into_iter()
        .filter(|sprite| sprite.image.is_none() && sprite.priority == 3);
    assert!(
        veins
            .map(|vein| vein.style & 255)
            .collect::<BTreeSet<_>>()
            .len()
            >= 6
    );
}

#[test]
fn p17_one_or_two_replace_each_that_dies_up_to_twelve() {
    let kill = |game: &mut Harness| {
        game.set(&format!("{JOLLINESSES}[0].vitals.life"), 0).step();
    };
    let mut game = lone(JOLLINESSES).0;
    kill(&mut game);
    assert!((30..=120).contains(&until_any(&mut game, JOLLINESSES)));

    let (mut broods, mut most) = (Vec::new(), 0);
    for seed in 0..300 {
        if seed % 100 == 0 {
            game.set(&format!("{JOLLINESSES}.len"), 1);
        }
        kill(&mut game);
        let before = game.count(JOLLINESSES);
        reseed(&mut game, seed);
        game.set("fight.boss.jollinesses.buds[0]", 1).step();
        broods.push((game.count(JOLLINESSES) - before) as i64);
        most = most.max(drawn(&game, "JOLLINESS").len());
    }
    assert_eq!((span(broods), most), ((1, 2), 12));
}

#[test]
fn p18_the_giant_is_rare_and_for_phase_2_only() {
    for (phase, expected) in [(1, 0..1), (2, 2..4)] {
        let mut game = summoned(Mode::Normal, 0);
        shield(&mut game, 100_000);
        if phase == 2 {
            ruin(&mut game);
        }
        game.set("fight.mind.agenda.main", 0);
        let mut burps = Vec::new();
        for second in 0..75 {
            if game.run(60).count(GIANTS) > 0 {
                burps.push(second);
                clear(&mut game, GIANTS);
            }
        }
        assert!(expected.contains(&burps.len()), "{burps:?}");
        assert!(burps.windows(2).all(|pair| pair[1] - pair[0] > 20));
    }
}

#[test]
fn p18_the_giant_falls_heavily_and_pulses_ever_faster_unless_it_is_broken() {
    let mut game = under("giant", 2);
    assert!(until_any(&mut game, GIANTS) >= 30);
    let giant = format!("{GIANTS}[0].motion");
    assert!((pos(&game, &giant) - tongue(&game)).length() < 25.0);
    place(
        &mut game,
        &format!("{giant}.pos"),
        SHRINE - Point(50.0, 200.0),
    );
    let mut fastest = 0.0_f64;
    game.run_until(70, |game| {
        fastest = fastest.max(game.number(&format!("{giant}.vel.y")));
        game.int(&format!("{GIANTS}[0].burnt")) > 0
    });
    // That is twice as fast as the heroine falls, and the ground shakes.
    assert!(fastest > 5.5 && game.number("fight.world.camera.strength") > 3.0);
    let (size, landed) = (drawn(&game, "GIANT")[0].size, pos(&game, &giant));
    assert!(size.0 > 90 && size.1 > 100);
    assert!((ground_at(landed.0) - landed.1 - 46.0).abs() < 2.0);

    let mut broken = game.clone();
    (0..21).for_each(|_| shoot(&mut broken, landed));
    assert_eq!(broken.count(GIANTS), 0);
    assert!((0..500).all(|_| broken.step().count(PIECES) == 0));
    assert!(cells(&broken) == cells(&game));

    // Its chest is watched, with the boss kept out of the way.
    let mut levels = Vec::new();
    while game.run(3).count(GIANTS) > 0 && levels.len() < 400 {
        for (part, above) in [(QUEEN, 130.0), (HEAD, 44.0)] {
            place(
                &mut game,
                &format!("{part}.pos"),
                SHRINE + Point(120.0, -above),
            );
        }
        let sprite = &drawn(&game, "GIANT")[0];
        if is_on_screen(Point(sprite.x.into(), sprite.y.into())) {
            levels.push(brightness(
                game.pixel(sprite.x as usize + 12, sprite.y as usize),
            ));
        }
    }
    assert!(game.count(PIECES) > 0);
    let (darkest, lightest) = span(levels.iter().copied());
    assert!(lightest > darkest * 2, "{darkest} {lightest}");
    let is_light = |level: i64| level > (darkest + lightest * 3) / 4;
    let pulses = |levels: &[i64]| {
        levels
            .windows(2)
            .filter(|pair| !is_light(pair[0]) && is_light(pair[1]))
            .count()
    };
    let thirds: Vec<_> = levels.chunks_exact(levels.len() / 3).map(pulses).collect();
    assert!(
        0 < thirds[0]
            && thirds[0] < thirds[1]
            && thirds[1] < thirds[2]
            && thirds[2] > 2 * thirds[0],
        "{thirds:?}"
    );
}

#[test]
fn p18_the_giant_is_never_left_in_rock_where_no_star_could_reach_it() {
    let mut game = under("giant", 2);
    let land = cells(&game);
    let is_rock = |Point(x, y): Point| land[y as usize / 8 * COLUMNS + x as usize / 8] & SOLID != 0;
    let buried = SHRINE + Point(-120.0, 50.0);
    place(&mut game, &format!("{HEAD}.pos"), buried);
    place(
        &mut game,
        &format!("{QUEEN}.pos"),
        buried - Point(0.0, 80.0),
    );
    place_hero(&mut game, SHRINE + Point(-220.0, 190.0));
    (0..70).for_each(|_| step_pinned(&mut game));
    assert!(is_rock(tongue(&game)));
    until_any(&mut game, GIANTS);
    game.run_until(100, |game| game.int(&format!("{GIANTS}[0].burnt")) > 0);
    assert!(!is_rock(pos(&game, &format!("{GIANTS}[0].motion"))));
}

fn set_off(game: &mut Harness, place_at: Point) {
    place(game, &format!("{GIANTS}[0].motion.pos"), place_at);
    game.set(&format!("{GIANTS}[0].burnt"), 10_000).step();
}

#[test]
fn p19_all_land_within_70_blocks_turns_to_crystal() {
    const CRYSTAL_HALLOW: u32 = 12 << cell::USER_SHIFT;
    let mut game = lone(GIANTS).0;
    let before = cells(&game);
    // Near enough to the forest to take some of it.
    let (column, row) = (90, 52);
    set_off(
        &mut game,
        Point(f64::from(column) * 8.0, f64::from(row) * 8.0),
    );
    let after = cells(game.run(75));
    for (index, (&old, &new)) in before.iter().zip(&after).enumerate() {
        let (across, down) = (
            (index % COLUMNS) as i32 - column,
            (index / COLUMNS) as i32 - row,
        );
        let is_on_ground = before
            .get(index + COLUMNS)
            .is_some_and(|below| below & SOLID != 0);
        assert_eq!(old & SOLID, new & SOLID);
        if across * across + down * down > 70 * 70 {
            assert_eq!(old, new);
        } else if old != 0 || is_on_ground {
            assert_eq!(new & CRYSTAL_HALLOW, CRYSTAL_HALLOW);
            assert!(new & cell::TILE_MASK != 0 && new & cell::TILE_MASK != old & cell::TILE_MASK);
        }
    }
    assert_eq!(game.totals().lag_frames, 0);

    // The Queen now follows into what was forest, and a new game has the old land.
    place_hero(&mut game, Point(280.0, 400.0));
    assert_eq!(game.run(60).variant("phase"), "Second");
    assert!(!drawn(&game, "SPIRES").is_empty());
    assert!(cells(give_up(&mut game)) == before);
}

#[test]
fn p19_five_to_seven_pieces_home_on_the_heroine() {
    let giant = lone(GIANTS).0;
    let broken = |seed| {
        let mut game = giant.clone();
        reseed(&mut game, seed);
        set_off(&mut game, SHRINE + Point(-150.0, -10.0));
        game
    };
    assert_eq!(
        span((0..100).map(|seed| broken(seed).count(PIECES) as i64)),
        (5, 7)
    );

    let mut game = broken(0);
    let piece = |game: &Harness| pos(game, &format!("{PIECES}[0].flight"));
    assert_eq!(damage_at(&game, piece(&game)), 0);
    game.run(110);
    for flight in game.items(PIECES).map(|piece| piece.at("flight")) {
        let error = turn(
            velocity(flight).degrees(),
            (hero(&game) - point(flight, "pos")).degrees(),
        );
        assert!(error.abs() < 3.0);
    }
    let (count, target) = (game.count(PIECES), piece(&game));
    shoot(&mut game, target);
    assert_eq!(game.count(PIECES), count - 1);
    shield(&mut game, 0);
    game.run_until(200, |game| game.int("health") == 0);
    assert_eq!(hits(&game), 1);
}
