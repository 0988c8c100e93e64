//! Whole games played by bots, from power-on with the pad alone.

use crate::bot::{Bot, Temper};
use crate::support::{BOSS, SINSACKS, practising_on, started, started_after, world};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use vblank_harness::Harness;

const MINUTE: u64 = 60 * 60;

pub struct Run {
    /// The game at its end.
    pub game: Harness,
    /// The game when each sinsack first came on alone, and as each boss pattern began.
    pub meetings: BTreeMap<String, Harness>,
    pub most_lives: i64,
}

/// On Normal, by a bot that is a quarter of a second late.
pub static WIN: LazyLock<Run> =
    LazyLock::new(|| run(started(1), Bot::new(Temper::Bold, 15), |_| false));

pub fn pattern(game: &Harness) -> &str {
    if game.flag(&format!("{BOSS}.is_attacking")) {
        game.variant(&format!("{BOSS}.caster.pattern"))
    } else {
        "None"
    }
}

pub fn run(mut game: Harness, mut bot: Bot, is_enough: impl Fn(&Harness) -> bool) -> Run {
    let mut most_lives = 0;
    let mut meetings = BTreeMap::new();
    while game.variant("scene") == "Play" && !is_enough(&game) {
        assert!(game.frame() < 8 * MINUTE, "the stage does not end");
        bot.fly(&mut game);
        most_lives = most_lives.max(game.int("lives"));
        let name = match game.count(SINSACKS) {
            1 if game.number(&format!("{SINSACKS}[0].fighter.pos.y")) < 0.0 => {
                game.variant(&format!("{SINSACKS}[0].fighter.kind"))
            }
            _ => pattern(&game),
        };
        meetings
            .entry(name.to_owned())
            .or_insert_with(|| game.clone());
    }
    Run {
        game,
        meetings,
        most_lives,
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
fn a_bot_a_quarter_of_a_second_late_wins_on_normal() {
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
    game.expect("stage.world.tally.continues == 0");
    finish(&game, "win");
}

#[test]
fn the_bosses_give_a_quarter_of_the_winning_score_and_lives_stay_in_single_figures() {
    let (score, bonuses) = (WIN.game.int("score"), WIN.game.int(&world("tally.bonuses")));
    assert!(bonuses * 4 >= score, "{bonuses} of {score}");
    assert!(WIN.most_lives < 10);
}

/// Fires, and turns round after each `frames`, until the game is over.
fn sweep(mut game: Harness, frames: u32, uses_hyper: bool) -> Harness {
    let mut ways = ["left a", "right a"].into_iter().cycle();
    game.press("right a", frames / 2);
    while game.variant("scene") == "Play" {
        let way = ways.next().unwrap();
        let hyper = if uses_hyper { " b" } else { "" };
        game.press(&*format!("{way}{hyper}"), 1)
            .press(way, frames - 1);
    }
    game
}

#[test]
fn sweeping_from_side_to_side_while_firing_loses_on_normal() {
    for uses_hyper in [false, true] {
        let game = sweep(started(1), 60, uses_hyper);
        assert_eq!(game.variant("scene"), "GameOver");
    }
}

#[test]
#[ignore = "plays three dozen games"]
fn no_width_or_height_of_sweep_clears_normal() {
    for frames in [20, 40, 60, 80, 100, 130] {
        for (rise, uses_hyper) in [0, 16, 32]
            .into_iter()
            .flat_map(|n| [(n, false), (n, true)])
        {
            let mut game = started_after(60 + frames + rise, 1);
            game.press("up", rise);
            let game = sweep(game, frames, uses_hyper);
            assert_eq!(game.variant("scene"), "GameOver", "{frames}, {rise}");
        }
    }
}

#[test]
fn sweeping_loses_in_the_last_act_too_and_is_hit_in_each_of_zanmus_patterns() {
    let swept = |part: usize| sweep(practising_on(1, part), 80, true);
    assert_eq!(swept(6).variant("scene"), "GameOver");
    for part in 7..10 {
        assert!(swept(part).int(&world("tally.lives_lost")) >= 2, "{part}");
    }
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
#[ignore = "plays another whole game"]
fn a_bot_a_quarter_of_a_second_late_clears_the_easiest_difficulty() {
    let late = run(started(0), Bot::new(Temper::Bold, 15), |_| false);
    assert_eq!(late.game.variant("scene"), "Ending");
}

#[test]
#[ignore = "plays another whole game"]
fn a_bot_with_no_delay_clears_the_hardest_difficulty() {
    let hard = run(started(2), Bot::new(Temper::Bold, 0), |_| false);
    assert_eq!(hard.game.variant("scene"), "Ending");
}

#[test]
fn h23_the_hardest_spiral_passes_a_thousand_pellets_and_has_lanes() {
    let is_thick = |game: &Harness| game.count(&world("bullets.live")) > 1150;
    let mut game = run(practising_on(2, 8), Bot::new(Temper::Proud, 0), is_thick).game;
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
