//! Fights played by the bot. The replays go from power-on with the pad alone.

use crate::bot::Bot;
use crate::signs::Lookout;
use crate::support::*;
use std::collections::BTreeSet;
use vblank_harness::Harness;

/// Checks that the console kept up, and writes the replay if that is asked for.
fn finish(game: &Harness, name: &str) {
    let totals = game.totals();
    assert_eq!((totals.lag_frames, totals.dropped_sprites), (0, 0));
    game.record(format!("{REPLAYS}/{name}.replay"));
}

/// Everything that she is doing just now.
fn attacks(game: &Harness) -> impl Iterator<Item = &'static str> {
    let is_plus = game.int("fight.boss.horn.angle") == 0;
    [
        ("swing", game.flag("fight.boss.is_wild")),
        ("rainbomb", game.count(BOMBS) > 0),
        ("chompers", game.count(CHOMPERS) > 0),
        ("horn", game.variant(HORN) == "Firing"),
        ("second horn", game.variant(HORN) == "Sighting" && is_plus),
        ("circle", game.variant(SCYTHES) == "Burning"),
        ("jollinesses", game.count(JOLLINESSES) > 0),
        ("giant", game.count(GIANTS) > 0),
        ("pieces", game.count(PIECES) > 0),
        ("charge", game.count(RAINBOW) > 0),
        ("shriek", game.at(SHRIEK).number("radius") > 0.0),
        ("volley", game.flag("fight.boss.is_casting")),
    ]
    .into_iter()
    .filter_map(|(name, is_under_way)| is_under_way.then_some(name))
}

#[test]
fn a_bot_a_quarter_of_a_second_late_meets_every_attack_and_wins_on_normal() {
    let (mut game, mut bot) = (summoned(Mode::Normal, 0), Bot::new(15));
    bot.giants_to_spare = 1;
    let mut met = BTreeSet::new();
    for phase in ["First", "Second"] {
        game.expect(&format!("phase == {phase}"));
        while game.variant("phase") == phase {
            assert!(game.int("health") > 0 && game.frame() < 6 * MINUTE);
            (0..4).for_each(|_| bot.fly(&mut game));
            met.extend(attacks(&game));
        }
    }
    assert!(game.frame() > 2 * MINUTE);
    assert_eq!(met.len(), 12, "{met:?}");
    game.expect("fight.boss.crystals.gone_off >= 1");
    game.expect("fight.boss.crystals.destroyed >= 1");
    game.release().run(420).expect("scene == Ending");
    finish(&game, "win");
}

#[test]
fn standing_still_and_shooting_loses_even_on_easy() {
    let mut game = summoned(Mode::Easy, 0);
    game.hold("b")
        .run_until(2 * MINUTE as u32, |game| game.variant("scene") != "Play");
    game.release()
        .run(90)
        .expect("scene == GameOver")
        .expect("health == 0");
    finish(&game, "lose");
}

#[test]
fn she_vanishes_when_the_heroine_runs_to_the_forest() {
    let mut game = summoned(Mode::Easy, 0);
    game.press("left a", 30).hold("left a down");
    game.run_until(1300, |game| game.variant("phase") != "First");
    game.release().run(120).expect("phase == Absent");
    game.expect("fight.vanishings == 1").expect("scene == Play");
    finish(&game, "edge");
}

#[test]
fn every_attack_can_be_dodged() {
    for (attack, phases, frames) in [
        ("rainbomb", 1..=1, 300),
        ("chompers", 1..=2, 400),
        ("Scythes", 1..=2, 330),
        ("Horn", 1..=2, 1400),
        ("giant", 2..=2, 900),
        ("charge", 2..=2, 250),
        ("volley", 2..=2, 200),
        ("shriek", 1..=2, 200),
    ] {
        for phase in phases {
            // The head swings as well, and in the second phase it has its Jollinesses.
            let is_unhurt_after = |opening: &str| {
                let (mut game, mut bot) = (under(attack, phase), Bot::new(0));
                game.set(&format!("{JOLLINESSES}.len"), 5 * (phase - 1));
                shield(&mut game, 0);
                game.press(opening, 20);
                bot.giants_to_spare = 1;
                (0..frames / 3).all(|_| {
                    bot.fly(&mut game);
                    hits(&game) == 0
                })
            };
            let openings = ["left", "left a", "a", ""];
            assert!(
                openings.into_iter().any(is_unhurt_after),
                "{attack} in phase {phase}"
            );
        }
    }
}

#[test]
#[ignore = "plays twenty fights"]
fn the_late_bot_is_always_warned_and_wins_but_never_without_its_dash() {
    let wins = [true, false].map(|dashes| {
        let wins = |&luck: &u32| {
            let (mut game, mut bot) = (summoned(Mode::Normal, luck), Bot::new(15));
            bot.dashes = dashes;
            // The lookout doubles what a fight costs.
            bot.lookout = (dashes && luck < 3).then(Lookout::default);
            let has_won = bot.wins(&mut game);
            if let Some(lookout) = bot.lookout {
                println!("seed {luck}: {:?}", lookout.shortest);
                assert!(lookout.shortest.len() >= 8);
            }
            has_won
        };
        (0..10).filter(wins).count()
    });
    println!("with the dash and without: {wins:?}");
    assert!(wins[0] > 5 && wins[1] == 0);
}

#[test]
#[ignore = "plays eighty fights"]
fn lazy_bots_lose_on_ten_seeds() {
    let circling = ["a right", "a left", "left", "right"];
    let (west, east) = (440.0, 3400.0);
    let habits: [(Point, &[&str]); 8] = [
        (SHRINE, &[""]),
        (SHRINE, &circling),
        (Point(west, 380.0), &[""]),
        (Point(east, 380.0), &[""]),
        (Point(west, 20.0), &["a"]),
        (Point(east, 20.0), &["a"]),
        (Point(west, 630.0), &[""]),
        (Point(east, 630.0), &[""]),
    ];
    for (start, pads) in habits {
        for luck in 0..10 {
            let mut game = summoned(Mode::Normal, luck);
            place_hero(&mut game, start);
            for pad in pads.iter().cycle().take(600) {
                if is_undecided(&game) {
                    game.hold(format!("{pad} b x").as_str()).run(40);
                }
            }
            assert_eq!(game.int("health"), 0, "from {start:?} on seed {luck}");
        }
    }
}
