//! P12 to P16.

use crate::support::*;
use vblank_harness::Harness;
use vblank_rom::video::{self, sprite};

/// The beams' headings as they are drawn, in whole degrees.
fn beams(game: &Harness) -> Vec<i64> {
    let degrees = |sprite: &vblank_harness::Sprite| {
        (f64::from(sprite.angle) / 65536.0 * 360.0).round() as i64
    };
    let mut headings: Vec<_> = drawn(game, "BEAM").iter().map(degrees).collect();
    headings.sort();
    headings.dedup();
    headings
}

/// The scale at which the star on the horn's tip is drawn.
fn flare_size(game: &Harness) -> u16 {
    let is_flare = |sprite: &vblank_harness::Sprite| sprite.asset.as_deref() == Some("FLARE");
    let entry = game
        .sprites()
        .iter()
        .position(is_flare)
        .expect("the horn shines") as u32;
    let address = video::SPRITES + entry * sprite::SIZE + sprite::SCALE_X;
    let bytes = game.console().peek(address, 2).unwrap();
    u16::from_le_bytes([bytes[0], bytes[1]])
}

/// Watches one set of beams to its end. Gives the frames for which it held and then turned.
fn watch_sweep(game: &mut Harness) -> (u32, u32) {
    let angle = |game: &Harness| f64::from(drawn(game, "BEAM")[0].angle) / 65536.0 * 360.0;
    let (mut held, mut turning, mut total) = (0, 0, 0.0);
    let tip = horn_tip(game);
    while game.variant(HORN) == "Firing" {
        let before = angle(game);
        let step = turn(before, angle(game.step()));
        assert!((0.0..1.0).contains(&step) && horn_tip(game) == tip);
        held += u32::from(total == 0.0);
        turning += u32::from(step > 0.0);
        total += step;
    }
    assert!((total - 360.0).abs() < 0.1, "{total}");
    assert!(drawn(game.run(12), "TWINKLE").len() > 30);
    assert!(beams(game.run(6)).is_empty());
    (held, turning)
}

#[test]
fn p12_one_main_attack_finishes_before_another_starts() {
    let sweep = ["Sighting", "Firing", "Breaking"];
    let horn = [&["Climbing", "Shining"][..], &sweep, &sweep].concat();
    let ring = vec!["Appearing", "Spinning", "Flying", "Joining", "Burning"];
    for phase in [1, 2] {
        for (first, second, order) in [("Scythes", "Horn", &ring), ("Horn", "Scythes", &horn)] {
            let path = |attack| if attack == "Horn" { HORN } else { SCYTHES };
            let mut game = under(first, phase);
            let mut stages = Vec::new();
            // The other is due in every frame, and must wait through them all.
            for frame in 0..1800 {
                provoke(&mut game, second);
                if game.step().variant(path(first)) == "Idle" {
                    break;
                }
                assert_eq!(game.variant(path(second)), "Idle");
                if frame % 8 == 0 {
                    assert!(drawn(&game, "FLARE").is_empty() || drawn(&game, "SCYTHE").is_empty());
                }
                stages.push(game.variant(path(first)).to_owned());
            }
            stages.dedup();
            assert_eq!(&stages, order);
            assert_eq!(game.variant(path(first)), "Idle");
            assert_ne!(game.run(3).variant(path(second)), "Idle");
        }
    }
}

#[test]
fn p12_p13_left_alone_she_takes_turns_at_random_times() {
    let horns = (0..3).map(|luck| {
        let mut game = summoned(Mode::Normal, luck);
        let start = game.frame();
        shield(&mut game, 100_000);
        game.run_until(1800, |game| game.variant(SCYTHES) == "Burning");
        game.set("fight.mind.agenda.next_main", "Horn");
        until(&mut game, SCYTHES, "Idle");
        let wait = game.int("fight.mind.agenda.main");
        game.run_until(2400, |game| game.variant(HORN) != "Idle");
        assert!(game.frame() - start > wait as u64 && game.variant(SCYTHES) == "Idle");
        wait
    });
    let (soonest, latest) = span(horns);
    assert!(latest - soonest > 30, "{soonest} {latest}");
}

#[test]
fn p13_every_beam_is_drawn_past_the_heroine_and_burns_her_even_in_a_dash() {
    let mut game = under("Horn", 1);
    until(&mut game, HORN, "Firing");
    for (part, rise) in [(QUEEN, 100.0), (HEAD, 100.0)] {
        let higher = pos(&game, part) - Point(0.0, rise);
        place(&mut game, &format!("{part}.pos"), higher);
    }
    let tip = horn_tip(game.run(156));
    assert_eq!(beams(&game), [45, 135, 225, 315]);
    for eighth in 0..8 {
        let place = tip + Point::polar(f64::from(eighth) / 8.0, 140.0);
        assert_eq!(
            damage_at(&game, place),
            i64::from(eighth % 2) * 250,
            "{eighth}"
        );
    }

    let mut dashing = game.clone();
    place_hero(
        dashing.set("fight.world.hero.dash.blur", 10),
        tip + Point(-60.0, -60.0),
    );
    shield(&mut dashing, 0);
    assert_eq!(hits(dashing.step()), 1);

    for across in [150.0, 900.0] {
        place_hero(&mut game, tip + Point(across, 0.0));
        let sections = drawn(game.step(), "BEAM");
        let reaches = sections
            .iter()
            .map(|section| (place_of(&game, section) - tip).length() as i64);
        let (nearest, furthest) = span(reaches);
        assert!(nearest < across as i64 - 100 && furthest > across as i64 + 100);
        assert!(sections.iter().all(|section| section.size.1 >= 16));
    }
}

#[test]
fn p13_the_horn_shines_and_four_beams_turn_full_circle() {
    let mut game = under("Horn", 1);
    until(&mut game, HORN, "Shining");
    let mut glints = vec![game.frame()];
    while game.variant(HORN) == "Shining" {
        assert_eq!(drawn(&game, "FLARE").len(), 1);
        let before = flare_size(&game);
        if flare_size(game.step()) > before && game.variant(HORN) == "Shining" {
            glints.push(game.frame());
        }
    }
    assert!((50..=70).contains(&(game.frame() - glints[0])));
    assert!(glints.len() > 4 && glints.windows(3).all(|at| at[2] - at[1] < at[1] - at[0]));
    let stopped_at = pos(&game, QUEEN);
    until(&mut game, HORN, "Firing");
    assert_eq!(pos(&game, QUEEN), stopped_at);
    assert_eq!(point(game.at(HEAD), "vel"), Point(0.0, 0.0));
    assert_eq!(
        (pos(&game, HEAD).0, drawn(&game, "HEAD")[0].angle),
        (stopped_at.0, 0)
    );
    assert_eq!(beams(&game), [45, 135, 225, 315]);

    let tip = horn_tip(&game);
    assert!(SHRINE.1 - tip.1 > 130.0);
    let mut lit = game.clone();
    let on_screen = tip + Point(70.0, 70.0) - pos(lit.run(25), "fight.world.camera.view");
    let white = lit.pixel(on_screen.0 as usize, on_screen.1 as usize);
    assert_eq!(white & 0xf0f0f0, 0xf0f0f0);
    let mut high = game.clone();
    place(
        &mut high,
        &format!("{QUEEN}.pos"),
        stopped_at - Point(0.0, 600.0),
    );
    place(
        &mut high,
        &format!("{HEAD}.pos"),
        pos(&game, HEAD) - Point(0.0, 600.0),
    );
    assert_eq!(damage_at(&high, tip + Point(600.0, 0.0)), 250);
    assert_eq!(damage_at(&game, tip + Point(0.0, -60.0)), 0);

    let (held, turning) = watch_sweep(&mut game);
    assert!((15..60).contains(&held) && turning > 300);
}

#[test]
fn p14_a_second_set_starts_as_a_plus_except_on_easy() {
    let mut game = under("Horn", 2);
    until(&mut game, HORN, "Breaking");
    let mut easy = game.clone();
    assert_eq!(
        easy.set("fight.world.mode", "Easy").run(20).variant(HORN),
        "Idle"
    );
    assert!((30..120).contains(&until(&mut game, HORN, "Firing")));
    assert_eq!(beams(&game), [0, 90, 180, 270]);
    watch_sweep(&mut game);
    assert_eq!(game.variant(HORN), "Idle");
}

#[test]
fn p15_scythes_spin_creep_speed_up_and_stop() {
    let mut game = under("Scythes", 1);
    let spin = |game: &Harness| f64::from(drawn(game, "SCYTHE")[0].angle) / 65536.0 * 360.0;
    assert_eq!(damage_at(&game, scythes(&game)[0]), 0);
    until(&mut game, SCYTHES, "Spinning");
    let reaches = scythes(&game)
        .into_iter()
        .map(|scythe| (scythe - pos(&game, QUEEN)).length() as i64);
    let (nearest, furthest) = span(reaches);
    assert!(furthest - nearest < 5 && drawn(&game, "SCYTHE").len() == 8);

    until(&mut game, SCYTHES, "Flying");
    let (mut speeds, mut spins) = (Vec::new(), Vec::new());
    while game.variant(SCYTHES) == "Flying" {
        let before = (scythes(&game)[0], spin(&game));
        speeds.push((before.0 - scythes(game.step())[0]).length());
        spins.push(turn(before.1, spin(&game)));
    }
    let tenths: Vec<_> = (0..10)
        .map(|tenth| speeds[(tenth * 2 + 1) * speeds.len() / 20])
        .collect();
    assert!(tenths[0] > 0.0 && tenths[0] * 3.0 < tenths[4]);
    assert!(tenths[..5].is_sorted() && tenths[5..].iter().rev().is_sorted());
    assert!(spins[0] > 10.0 && spins[spins.len() - 3] < 1.0);
    let stopped = (scythes(&game), spin(&game));
    assert_eq!((scythes(game.run(40)), spin(&game)), stopped);
}

#[test]
fn p16_a_beam_joins_the_scythes_in_turn_and_then_the_ring_fills() {
    let mut game = under("Scythes", 1);
    until(&mut game, SCYTHES, "Joining");
    let (ring, center) = (
        scythes(&game),
        point(game.at("fight.boss.scythes"), "center"),
    );
    assert!(ring[1].0 > ring[0].0);
    let inside = center + Point(0.0, -70.0);
    let is_lit = |game: &Harness| {
        game.sprites()
            .iter()
            .any(|sprite| sprite.blended && sprite.image.is_none())
    };
    let mut order = Vec::new();
    while game.variant(SCYTHES) == "Joining" {
        // A line is listed by the point that it starts from.
        let lines = game
            .sprites()
            .into_iter()
            .filter(|sprite| sprite.image.is_none() && sprite.priority == 6);
        for start in lines.map(|line| place_of(&game, &line)) {
            let side = ring
                .iter()
                .position(|&scythe| (scythe - start).length() < 3.0)
                .unwrap();
            if order.iter().all(|&(known, _)| known != side) {
                order.push((side, game.frame()));
            }
        }
        assert!(!is_lit(&game));
        if game.frame().is_multiple_of(20) && game.number("fight.boss.scythes.joined") < 7.5 {
            assert_eq!(damage_at(&game, inside), 0);
        }
        game.step();
    }
    assert!(order.iter().map(|&(side, _)| side).eq(0..8));
    assert!(order.windows(2).all(|pair| pair[1].1 > pair[0].1 + 5));
    assert!(is_lit(&game));
    assert_eq!(damage_at(&game, inside), 200);
    assert_eq!(damage_at(&game, center + Point(-150.0, 0.0)), 0);
}
