//! Guards, blows and openings, and who can win a fight.

use crate::duel::Duel;
use crate::fighter::fight;
use crate::sight::Player;
use crate::support::*;
use std::collections::BTreeSet;

/// Each master: his level, kind and school.
const MASTERS: [(usize, &str, &str); 6] = [
    (4, "Sensei", "Plain"),
    (7, "Lord", "Twin"),
    (7, "Lord", "Bow"),
    (7, "Lord", "Wind"),
    (7, "Lord", "Iron"),
    (9, "Shogun", "Plain"),
];

fn facing((number, kind, school): (usize, &str, &str)) -> Duel {
    let mut duel = Duel::new(number, kind);
    duel.set("school", school);
    duel.stand_off(80.0);
    duel
}

/// Holds some buttons and taps others every `period` frames, until one side falls or half a minute
/// is up. `toward` stands for the way to the enemy. It gives the enemy's health.
fn repeat(mut duel: Duel, held: &str, tapped: &str, period: u32) -> i64 {
    for frame in 0..1800 {
        if duel.game.int("health") == 0 || duel.foe().int("health") == 0 {
            break;
        }
        let is_right = duel.foe().number("feet.x") > hero(&duel.game).0;
        let tapped = if frame % period < period / 2 {
            tapped
        } else {
            ""
        };
        let buttons =
            format!("{held} {tapped}").replace("toward", if is_right { "right" } else { "left" });
        duel.game.hold(buttons.as_str()).step();
    }
    duel.foe().int("health")
}

fn no_repeated_input_wins(helds: &[&str], taps: &[&str], periods: &[u32]) {
    let mut wins = Vec::new();
    for master in MASTERS {
        let duel = facing(master);
        for (held, tapped) in helds
            .iter()
            .flat_map(|held| taps.iter().map(move |it| (held, it)))
        {
            for &period in periods {
                if repeat(duel.clone(), held, tapped, period) == 0 {
                    wins.push((master, held, tapped, period));
                }
            }
        }
    }
    assert!(wins.is_empty(), "{wins:?}");
}

#[test]
fn no_single_repeated_input_beats_a_master() {
    no_repeated_input_wins(&["toward", "down"], &["b"], &[8]);
}

#[test]
#[ignore = "slow; 144 fights"]
fn nor_does_any_other_at_any_rate() {
    no_repeated_input_wins(
        &["", "toward", "toward down", "toward x"],
        &["a b", "x b", "down b"],
        &[20, 50],
    );
}

#[test]
fn a_player_who_reacts_in_a_quarter_of_a_second_beats_each_master() {
    for master in MASTERS {
        let duel = facing(master);
        let mut player = Player::new(duel.game.clone());
        let (health, mut phases) = (duel.path("health"), Vec::new());
        while player.game.int(&health) > 0 {
            assert!(
                player.game.int("health") > 0 && player.game.frame() < 7200,
                "{master:?}"
            );
            fight(&mut player);
            phases.push(player.game.variant(&duel.path("phase")).to_owned());
        }
        println!(
            "{master:?}: {} frames, {} health",
            player.game.frame(),
            player.game.int("health")
        );
        phases.dedup();
        assert_eq!(phases.len(), if master.1 == "Shogun" { 3 } else { 1 });
    }
}

#[test]
fn neither_sweeps_nor_punches_alone_beat_a_crowd() {
    for held in ["down", ""] {
        let mut game = level(5);
        put_hero(&mut game, feet_of(5, "thug")[1]);
        while game.int("health") > 0 {
            assert!(game.frame() < 1800, "holding \"{held}\" keeps him alive");
            game.press(format!("{held} b").as_str(), 1).press(held, 1);
        }
    }
}

/// A samurai, at the start of a blow on this line.
fn winding_up(line: &str) -> Duel {
    let mut duel = Duel::new(6, "Samurai");
    // He strikes where the guard is not.
    duel.stand_off(24.0)
        .game
        .hold(if line == "Low" { "x" } else { "down" });
    duel.until("WindUp");
    assert_eq!(duel.foe().variant("line"), line);
    duel.game.release();
    duel
}

#[test]
fn a_blow_is_stopped_only_by_the_guard_of_its_height() {
    for (line, held, health) in [
        ("High", "x", 6),
        ("High", "down x", 5),
        ("High", "down", 5),
        ("High", "left x", 5),
        ("Low", "down x", 6),
        ("Low", "x", 5),
    ] {
        let mut duel = winding_up(line);
        duel.game.step().hold(held).run(56);
        assert_eq!(duel.game.int("health"), health, "{line} against {held}");
        assert_eq!(duel.foe().variant("act") == "Recover", health == 6);
    }
}

#[test]
fn a_late_guard_parries_and_earns_two_blows_but_a_drummed_one_does_not() {
    let mut duel = winding_up("High");
    let mut drummed = duel.clone();
    duel.game.run(30).press("x", 28);
    assert_eq!(duel.foe().variant("act"), "Stagger");
    duel.game.tap("b").run(22).tap("b").run(22).tap("b").run(22);
    assert_eq!(duel.foe().int("health"), 2);
    drummed.game.run(20).tap("x").run(8).press("x", 28);
    assert_eq!(drummed.foe().variant("act"), "Recover");
}

#[test]
fn a_sweep_goes_under_a_high_guard_and_a_flying_kick_over_a_low_one() {
    for (guard, opener) in [("High", "down b"), ("Low", "a b"), ("Full", "")] {
        for stroke in ["b", "down b", "a b"] {
            let mut duel = Duel::new(6, "Samurai");
            duel.stand_off(22.0).game.run(3);
            duel.set("guard", guard);
            duel.game.tap(stroke).run(10);
            assert_eq!(
                duel.foe().int("health") < 4,
                stroke == opener,
                "{stroke} at {guard}"
            );
        }
    }
}

#[test]
fn a_guard_that_is_held_up_early_draws_a_masters_heavy_blow() {
    let mut duel = facing(MASTERS[0]);
    duel.game.hold("x");
    duel.until("WindUp");
    assert_eq!(duel.foe().variant("line"), "Heavy");
    assert_eq!(duel.game.run(90).int("health"), 5);
}

#[test]
fn each_school_of_lords_fights_in_its_own_way() {
    let ways = MASTERS[1..5].iter().map(|&master| {
        let mut duel = facing(master);
        duel.stand_off(30.0).game.hold("down");
        let mut way = Vec::new();
        while duel.foe().variant("act") != "Reel" || way.is_empty() {
            let (act, line) = (
                duel.foe().variant("act").to_owned(),
                duel.foe().variant("line").to_owned(),
            );
            let gap = duel.foe().number("feet.x") - hero(&duel.game).0;
            let held = match (act.as_str(), line.as_str()) {
                ("WindUp" | "Strike", "Heavy") => {
                    buttons(-gap.signum() * f64::from(gap.abs() < 50.0), "")
                }
                ("WindUp" | "Strike", "High") => buttons(gap.signum(), "x"),
                ("WindUp" | "Strike", _) => buttons(gap.signum(), "down x"),
                ("Recover", _) if gap.abs() > 28.0 => buttons(gap.signum(), ""),
                ("Recover", _) => buttons(gap.signum(), "b"),
                _ => String::new(),
            };
            way.push(act + if line == "Heavy" { "!" } else { "" });
            assert!(
                duel.game.hold(held.as_str()).step().frame() < 900,
                "{master:?}"
            );
        }
        duel.game.release().run(24);
        way.push(duel.foe().variant("act").into());
        way.retain(|act| act.starts_with("Strike") || act == "Leap" || act == "WindUp");
        way.dedup();
        way
    });
    assert_eq!(ways.collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn each_early_level_has_a_door_that_only_its_lesson_opens() {
    for (number, lesson) in [(1, "a"), (2, "down")] {
        for with in ["", "down", "a"] {
            let mut game = level(number);
            let door = format!("{DOORS}[{}]", game.count(DOORS) - 1);
            let x = feet_of(number, "target")[0].0;
            let floor = game.number(&format!("{door}.frame.pos.y")) + 64.0;
            put_hero(&mut game, (x - 16.0, floor));
            game.step()
                .hold(with)
                .run(8)
                .tap(format!("{with} b").as_str())
                .run(20);
            assert_eq!(
                game.flag(&format!("{door}.is_open")),
                with == lesson,
                "level {number}, {with}"
            );
        }
    }
    for (number, school, opens_to_a_block) in [(3, "Block", true), (4, "Parry", false)] {
        let mut duel = Duel::with(number, |foe| foe.variant("school") == school);
        assert_eq!(duel.foe().variant("guards"), "Some");
        assert_eq!(repeat(duel.stand_off(16.0).clone(), "toward", "b", 8), 3);
        duel.until("WindUp");
        let mut late = duel.clone();
        duel.game.hold("x").run(74);
        assert_eq!(duel.foe().variant("guard") == "Open", opens_to_a_block);
        late.game.run(44).hold("x").run(34);
        assert_eq!(late.foe().variant("guard"), "Open");
    }
}

#[test]
fn one_who_is_hit_keeps_his_features() {
    let mut duel = Duel::new(7, "Lord");
    duel.stand_off(24.0).game.run(3);
    duel.set("guard", "Open");
    let health = duel.path("health");
    duel.game
        .tap("b")
        .run_until(20, |game| game.int(&health) < 4);
    let sprites = duel.game.sprites();
    let lords = sprites
        .iter()
        .filter(|it| it.asset.as_ref().is_some_and(|name| name.ends_with("LORD")));
    assert_eq!(
        lords.map(|it| (it.flash, it.blended)).collect::<Vec<_>>(),
        [(false, false), (false, true)]
    );
}
