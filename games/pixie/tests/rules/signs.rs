//! What the winning replay shows: a sign before every attack, and the fight within the frame.

use crate::sight::ground_at;
use crate::support::*;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use vblank_harness::{Harness, Sprite};

const LEAST_WARNING: usize = 20;
/// How many frames are looked back over. A sign must be in each of the last `LEAST_WARNING`.
const MEMORY: usize = 48;

/// An attack that can hurt from this frame on: its name, its source, and the sprite that warns of
/// it, which must have been so near that source.
type Onset = (&'static str, Point, &'static str, f64);

/// What is on the screen, and where in the world. A sprite that serves for several things is named
/// for the one that it stands for, and an alarm at the edge for the attack.
fn visible(game: &Harness) -> Vec<(String, Point)> {
    let (corner, sprites) = (pos(game, "fight.world.camera.view"), game.sprites());
    let is_maw = |sprite: &&Sprite| sprite.asset.as_deref() == Some("MAW");
    let maw = sprites.iter().find(is_maw).map(|maw| (maw.x, maw.y));
    let mut shown = Vec::new();
    for sprite in &sprites {
        let place = Point(sprite.x.into(), sprite.y.into());
        let name = match (sprite.asset.as_deref(), sprite.priority) {
            (Some("ALARM"), 7) => {
                shown.extend(alarmed(game, place));
                continue;
            }
            (Some(name @ ("RAINBOMB" | "RAINBOW_BALL" | "GIANT")), 6)
                if maw == Some((sprite.x, sprite.y)) =>
            {
                format!("swelling {name}")
            }
            (Some(name), 5 | 6) => name.to_owned(),
            _ => continue,
        };
        if is_on_screen(place) {
            shown.push((name, corner + place));
        }
    }
    shown
}

/// The attacks that are being wound up by whoever's badge is beside an alarm.
fn alarmed(game: &Harness, alarm: Point) -> Vec<(String, Point)> {
    let (head, queen, mouth) = (pos(game, HEAD), pos(game, QUEEN), tongue(game));
    let swells = game.number("fight.boss.swelling") > 0.0;
    let scythes = game.variant(SCYTHES) != "Idle";
    let winding = [
        ("swing", head, game.flag("fight.boss.is_wild")),
        ("shriek", head, game.at(SHRIEK).int("breath") > 0),
        ("rainbomb", mouth, swells),
        ("charge", mouth, swells),
        ("giant", mouth, swells),
        ("volley", queen, game.flag("fight.boss.is_casting")),
        ("scythes", queen, scythes),
        ("circle", queen, scythes),
    ];
    let corner = pos(game, "fight.world.camera.view");
    let own = winding.into_iter().filter(|&(_, source, is_on)| {
        let Point(x, y) = source - corner;
        let badge = Point(x.clamp(22.0, 298.0), y.clamp(44.0, 184.0));
        is_on && (badge - alarm).length() < 36.0
    });
    own.map(|(name, source, _)| (name.to_owned(), source))
        .collect()
}

/// The attacks that are able to hurt. Each but a touch is an onset only in its first frame.
fn under_way(game: &Harness) -> Vec<Onset> {
    let (head, queen, heroine) = (pos(game, HEAD), pos(game, QUEEN), hero(game));
    let closing = game.number(&format!("{QUEEN}.vel.x")) * (heroine.0 - queen.0).signum();
    let swings =
        game.flag("fight.boss.is_wild") && closing > 2.0 && (heroine.0 - queen.0).abs() < 100.0;
    let (scythes, spat) = (game.variant(SCYTHES), tongue(game));
    let all = [
        (swings, ("swing", head, "GLARE", 400.0)),
        (
            game.count(BOMBS) > 0,
            ("rainbomb", spat, "swelling RAINBOMB", 130.0),
        ),
        (
            game.count(RAINBOW) > 0,
            ("charge", spat, "swelling RAINBOW_BALL", 130.0),
        ),
        (
            game.count(GIANTS) > 0,
            ("giant", spat, "swelling GIANT", 130.0),
        ),
        (scythes == "Spinning", ("scythes", queen, "SCYTHE", 90.0)),
        (scythes == "Burning", ("circle", queen, "BOUND", 170.0)),
        (
            game.variant(HORN) == "Firing",
            ("horn", horn_tip(game), "SIGHT", 400.0),
        ),
        (
            game.at(SHRIEK).number("radius") > 0.0,
            ("shriek", head, "CHEVRON", 130.0),
        ),
    ];
    all.into_iter()
        .filter_map(|(is_on, onset)| is_on.then_some(onset))
        .collect()
}

/// Shots and lunges that start in this frame, and bodies that are about to touch the heroine.
fn sudden(game: &Harness) -> Vec<Onset> {
    let mut onsets = Vec::new();
    let last = game.int("fight.boss.lasers.flying.clock") - 1;
    for laser in game
        .items(LASERS)
        .filter(|laser| laser.int("fired") == last)
    {
        let is_queens = laser.number("speed") > 2.0;
        let (name, sprite, reach) = if is_queens {
            ("volley", "SPARK", 90.0)
        } else {
            ("dart", "GLINT", 48.0)
        };
        onsets.push((name, point(laser, "pos"), sprite, reach));
    }
    for one in game.items(JOLLINESSES).filter(|one| one.int("lunge") == 30) {
        onsets.push(("lunge", point(one, "motion.pos"), "ALARM", 150.0));
    }
    for (pool, part, sprite) in [
        (CHOMPERS, "motion", "CHOMPER"),
        (JOLLINESSES, "motion", "JOLLINESS"),
        (PIECES, "flight", "PIECE"),
    ] {
        for one in game.items(pool).filter(|one| one.int("age") > 20) {
            let place = point(one.at(part), "pos");
            if (place - hero(game)).length() < 24.0 {
                // A swing carries a Jolliness up to 8 pixels a frame.
                onsets.push(("touch", place, sprite, 160.0));
            }
        }
    }
    onsets
}

#[test]
fn the_winning_replay_signals_every_attack_and_keeps_the_fight_in_frame() {
    let (mut seen, mut before) = (VecDeque::<Vec<(String, Point)>>::new(), Vec::<Onset>::new());
    let (mut shortest, mut unsignalled) = (BTreeMap::new(), Vec::new());
    let (mut frames, mut queen_shown, mut deepest) = (0, 0, f64::MIN);
    let mut clock = 0;
    each_frame_of("win", |game| {
        if !is_undecided(game) {
            return;
        }
        let now = under_way(game);
        let fresh = now
            .iter()
            .filter(|onset| before.iter().all(|old| old.0 != onset.0));
        // While a hit holds the game still, a shot would seem to start in every frame.
        let was = std::mem::replace(&mut clock, game.int("fight.world.clock"));
        let started = if clock == was {
            Vec::new()
        } else {
            sudden(game)
        };
        for &(name, source, sprite, reach) in fresh.chain(&started) {
            let warns = |(shown, place): &(String, Point)| {
                shown == name || (shown == sprite && (*place - source).length() < reach)
            };
            let unbroken = seen.iter().take_while(|frame| frame.iter().any(warns));
            let warning = unbroken.count();
            if warning < LEAST_WARNING {
                unsignalled.push((name, game.frame(), warning));
            }
            let least = shortest.entry(name).or_insert(warning);
            *least = warning.min(*least);
        }
        before = now;
        seen.truncate(MEMORY - 1);
        seen.push_front(visible(game));

        let corner = pos(game, "fight.world.camera.view");
        assert!(is_on_screen(hero(game) - corner));
        frames += 1;
        queen_shown += u32::from(is_on_screen(pos(game, QUEEN) - corner));
        for underside in [Point(43.0, 42.0), Point(-22.0, 36.0)] {
            let Point(x, y) = on_head(game, underside);
            deepest = deepest.max(y - ground_at(x));
        }
    });
    println!(
        "{shortest:?}; the Queen is in {queen_shown} of {frames} frames; the head sinks {deepest:.1}"
    );
    assert!(unsignalled.is_empty(), "{unsignalled:?}");
    shortest.remove("touch");
    assert_eq!(shortest.len(), 11);
    assert!(queen_shown * 100 > frames * 95 && deepest < 4.0);
}

#[test]
fn minions_of_a_kind_keep_apart_and_are_drawn_over_the_large_things() {
    // A Jolliness is 20 to 22 pixels wide. A crush at the end of the veins may press their rims together.
    const KINDS: [(&str, &str, f64); 2] = [
        (JOLLINESSES, "JOLLINESS", 19.0),
        (CHOMPERS, "CHOMPER", 31.0),
    ];
    const LARGE: [&str; 5] = ["HEAD", "QUEEN", "GLARE", "MAW", "RAINBOW_SLICE"];
    let (mut nearest, mut covered) = ([f64::MAX; 2], BTreeSet::new());
    each_frame_of("win", |game| {
        if !is_undecided(game) {
            return;
        }
        for (nearest, (pool, ..)) in nearest.iter_mut().zip(KINDS) {
            let grown = game.items(pool).filter(|one| one.int("age") > 20);
            let places: Vec<_> = grown.map(|one| point(one, "motion.pos")).collect();
            for (nth, &one) in places.iter().enumerate() {
                for &other in &places[..nth] {
                    *nearest = nearest.min((one - other).length());
                }
            }
        }
        if game.frame().is_multiple_of(20) {
            let mut sprites = game.sprites();
            sprites.sort_by_key(|sprite| sprite.priority);
            let names: Vec<_> = sprites
                .iter()
                .filter_map(|sprite| sprite.asset.as_deref())
                .collect();
            let is_minion = |name: &&str| KINDS.iter().any(|kind| kind.1 == *name);
            if let Some(first) = names.iter().position(is_minion) {
                assert!(LARGE.iter().all(|large| !names[first..].contains(large)));
                covered.extend(LARGE.into_iter().filter(|large| names.contains(large)));
            }
        }
    });
    println!("the nearest pairs: {nearest:?}");
    assert_eq!(covered.len(), LARGE.len());
    for (nearest, (_, name, width)) in nearest.into_iter().zip(KINDS) {
        assert!((width..width * 2.0).contains(&nearest), "{name}: {nearest}");
    }
}

#[test]
fn nothing_hurts_in_its_first_twenty_frames() {
    for pool in [CHOMPERS, JOLLINESSES, GIANTS] {
        let (mut game, path) = lone(pool);
        game.set(&format!("{path}.age"), 20);
        if pool == CHOMPERS {
            game.set(&format!("{path}.frames_in_sight"), 20);
        }
        assert_eq!(
            damage_at(&game, pos(&game, &format!("{path}.motion"))),
            0,
            "{pool}"
        );
    }
}

#[test]
fn a_badge_points_to_the_queen_and_is_alarmed_when_she_casts() {
    let mut game = arena(2);
    for part in [QUEEN, HEAD] {
        let far = pos(&game, part) + Point(500.0, 0.0);
        place(&mut game, &format!("{part}.pos"), far);
    }
    let badges = drawn(game.step(), "BADGES");
    assert!(badges.len() == 2 && badges.iter().all(|badge| (280..320).contains(&badge.x)));
    assert!(drawn(&game, "ALARM").is_empty());
    provoke(&mut game, "volley");
    assert_eq!(drawn(game.run(2), "ALARM").len(), 1);
}

#[test]
fn the_whole_ring_is_shown_and_only_someone_in_it_is_told_to_leave() {
    let mut game = under("Scythes", 1);
    game.set("weak_spot.life", 9000)
        .set("fight.banner_timer", 0);
    until(&mut game, SCYTHES, "Joining");
    let center = point(game.at("fight.boss.scythes"), "center");
    for (across, is_advised) in [(-60.0, true), (-120.0, false)] {
        for _ in 0..20 {
            place_hero(&mut game, center + Point(across, 0.0));
            game.step();
        }
        let is_advice = |sprite: &Sprite| {
            sprite.priority == 4
                && (80..240).contains(&sprite.x)
                && sprite.y == 205
                && sprite.image.is_none()
        };
        assert_eq!(game.sprites().iter().any(is_advice), is_advised);
        let blades = drawn(&game, "SCYTHE");
        assert!(
            blades
                .iter()
                .all(|blade| is_on_screen(Point(blade.x.into(), blade.y.into())))
        );
    }
}

#[test]
fn the_ground_dims_as_the_fight_thickens() {
    let mut peace = begun(Mode::Easy, 0);
    let turf = |game: &mut Harness| {
        let place = Point(SHRINE.0 - 40.0, SHRINE.1 + 11.0) - pos(game, "fight.world.camera.view");
        brightness(game.pixel(place.0 as usize, place.1 as usize))
    };
    let levels = [
        turf(peace.run(30)),
        turf(arena(1).run(30)),
        turf(arena(2).run(30)),
    ];
    assert!(
        levels[0] > levels[1] + 60 && levels[1] > levels[2] + 60,
        "{levels:?}"
    );
}
