//! Whole games played by bots, from power-on with the pad alone.

use crate::bot::{Bot, Temper};
use crate::support::{BOSS, SINSACKS, started, world};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use vblank_harness::Harness;

const MINUTE: u64 = 60 * 60;

pub struct Run {
    /// The game at its end.
    pub game: Harness,
    /// The game when each sinsack first came on alone, and as each boss pattern began.
    pub meetings: BTreeMap<String, Harness>,
    /// The game when it had the most bullets.
    pub thickest: Harness,
}

pub static WIN: LazyLock<Run> = LazyLock::new(|| run(1, Bot::new(Temper::Bold, 0), |_| false));
pub static HARD: LazyLock<Run> = LazyLock::new(|| {
    run(2, Bot::new(Temper::Proud, 0), |game| {
        pattern(game) == "Rings"
    })
});

pub fn pattern(game: &Harness) -> &str {
    game.variant(&format!("{BOSS}.caster.pattern"))
}

pub fn run(difficulty: usize, mut bot: Bot, is_enough: impl Fn(&Harness) -> bool) -> Run {
    let mut game = started(difficulty);
    let (mut meetings, mut thickest) = (BTreeMap::new(), game.clone());
    while game.variant("scene") == "Play" && !is_enough(&game) {
        assert!(game.frame() < 7 * MINUTE, "the stage does not end");
        bot.fly(&mut game);
        let name = match game.count(SINSACKS) {
            1 if game.number(&format!("{SINSACKS}[0].fighter.pos.y")) < 0.0 => {
                game.variant(&format!("{SINSACKS}[0].fighter.kind"))
            }
            _ => pattern(&game),
        };
        meetings
            .entry(name.to_owned())
            .or_insert_with(|| game.clone());
        if game.count(&world("bullets.live")) > thickest.count(&world("bullets.live")) + 20 {
            thickest = game.clone();
        }
    }
    Run {
        game,
        meetings,
        thickest,
    }
}

/// Checks that the console kept up, and writes the replay if that is asked for.
fn finish(game: &Harness, name: &str) {
    let totals = game.totals();
    assert_eq!((totals.lag_frames, totals.dropped_sprites), (0, 0));
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/replays/heartfall");
    game.record(format!("{folder}/{name}.replay"));
}

#[test]
fn a_bold_bot_wins_with_chains_juggles_and_extra_lives() {
    let mut game = WIN.game.clone();
    assert!(
        (4 * MINUTE..6 * MINUTE).contains(&game.frame()),
        "{} frames",
        game.frame()
    );
    game.release().run(180).expect("scene == Ending");
    game.expect("stage.world.tally.longest_chain >= 3");
    game.expect("stage.world.tally.juggles >= 100");
    game.expect("stage.world.tally.lives_earned >= 3");
    finish(&game, "win");
}

#[test]
fn a_bot_that_stands_still_loses_on_the_easiest_difficulty() {
    // Shooting, and entering hyper whenever it can, do not save it.
    for buttons in ["", "a", "a b"] {
        let mut game = started(0);
        while game.variant("scene") == "Play" {
            game.press(buttons, 30)
                .press(buttons.trim_end_matches(" b"), 30);
        }
        game.release()
            .run(120)
            .expect("scene == GameOver")
            .expect("lives == 0");
        if buttons == "a" {
            finish(&game, "lose");
        }
    }
}

#[test]
fn a_bot_a_quarter_of_a_second_late_clears_the_easiest_difficulty() {
    let late = run(0, Bot::new(Temper::Bold, 15), |_| false);
    assert_eq!(late.game.variant("scene"), "Ending");
}

#[test]
fn h23_the_hardest_spiral_passes_a_thousand_pellets_and_has_lanes() {
    let mut game = HARD.thickest.clone();
    assert_eq!(pattern(&game), "Spiral");
    let pellets = game
        .sprites()
        .into_iter()
        .filter(|sprite| sprite.size == (4, 4));
    assert!(pellets.count() > 1000);
    game.expect("stage.world.bullets.live.len > 1000");

    // It dodges for ten seconds more, unshielded and with no hyper.
    let (mut bot, lost) = (
        Bot::new(Temper::Proud, 0),
        game.int(&world("tally.lives_lost")),
    );
    let end = game.frame() + 600;
    while game.frame() < end {
        assert_eq!(game.int(&world("hero.shield")), 0);
        bot.fly(&mut game);
    }
    game.expect(&format!("stage.world.tally.lives_lost == {lost}"));
    game.expect("stage.world.bullets.live.len > 1000");
    finish(&game, "hard");
}
