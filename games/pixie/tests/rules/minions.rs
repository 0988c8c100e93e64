//! P10, P11 and P17 to P19.

use crate::support::*;
use std::collections::BTreeSet;
use vblank_harness::Harness;
use vblank_rom::video::{self, cell};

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
    assert_eq!(game.count(CHOMPERS), 5);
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
    let [_, red, green, blue] = game.pixel(laser.x as usize, laser.y as usize).to_be_bytes();
    assert!(red == 255 && green > 200 && blue < green);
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
    for seed in 0..200 {
        if seed % 50 == 0 {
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
fn p18_the_giant_falls_and_pulses_ever_faster_unless_it_is_broken() {
    let mut game = arena(2);
    provoke(&mut game, "giant");
    assert!(until_any(&mut game, GIANTS) >= 30);
    assert!(game.int("fight.mind.agenda.giant") > 20 * 60);
    let giant = format!("{GIANTS}[0].motion");
    assert!((pos(&game, &giant) - tongue(&game)).length() < 25.0);
    game.run_until(60, |game| {
        game.number(&format!("{giant}.vel.y")) == 0.0 && game.int(&format!("{GIANTS}[0].burnt")) > 0
    });
    assert!((pos(&game, &giant).1 - SHRINE.1).abs() < 24.0);

    let mut broken = game.clone();
    while broken.count(GIANTS) > 0 {
        shoot(&mut broken, pos(&game, &giant));
    }
    assert_eq!(broken.run(80).count(PIECES), 0);
    assert!(cells(&broken) == cells(&game));

    let mut looks = Vec::new();
    while game.count(GIANTS) > 0 {
        looks.push(drawn(&game, "GIANT")[0].image);
        game.step();
    }
    let changes = |looks: &[_]| looks.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let thirds: Vec<_> = looks.chunks_exact(looks.len() / 3).map(changes).collect();
    assert!(0 < thirds[0] && thirds[0] < thirds[1] && thirds[1] < thirds[2]);
}

#[test]
fn p18_the_giant_is_never_left_in_rock_where_no_star_could_reach_it() {
    let mut game = under("giant", 2);
    let land = cells(&game);
    let is_rock = |Point(x, y): Point| {
        land[y as usize / 8 * COLUMNS + x as usize / 8] & 1 << cell::USER_SHIFT != 0
    };
    let buried = SHRINE + Point(-120.0, 50.0);
    place(&mut game, &format!("{HEAD}.pos"), buried);
    place(
        &mut game,
        &format!("{QUEEN}.pos"),
        buried - Point(0.0, 80.0),
    );
    (0..70).for_each(|_| step_pinned(&mut game));
    assert!(is_rock(tongue(&game)));
    until_any(&mut game, GIANTS);
    game.run_until(100, |game| game.int(&format!("{GIANTS}[0].burnt")) > 0);
    assert!(!is_rock(pos(&game, &format!("{GIANTS}[0].motion"))));
}

const COLUMNS: usize = 480;

/// The land's cells, row by row, from video memory.
fn cells(game: &Harness) -> Vec<u32> {
    let words = |address, count: u32| {
        let bytes = game.console().peek(address, count * 4).unwrap();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word))
            .collect::<Vec<_>>()
    };
    let front = words(video::LAYERS + 2 * video::layer::SIZE, 3);
    assert_eq!(front[2], 96 << 16 | COLUMNS as u32);
    words(front[0], COLUMNS as u32 * 96)
}

fn set_off(game: &mut Harness, place_at: Point) {
    place(game, &format!("{GIANTS}[0].motion.pos"), place_at);
    game.set(&format!("{GIANTS}[0].burnt"), 10_000).step();
}

#[test]
fn p19_all_land_within_70_blocks_turns_to_crystal() {
    const SOLID: u32 = 1 << cell::USER_SHIFT;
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
    assert!(cells(game.tap("start").tap("select")) == before);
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
