//! How the bot fights: it goes for the nearest enemy, unless it sees that it would be hurt.

use crate::bot::buttons;
use crate::support::*;
use vblank_harness::{Harness, Part};

const FORESIGHT: u32 = 60;
/// The way to go, where 1 is toward the enemy, with what else to hold, and for how long.
const DODGES: [(f64, &str, u32); 11] = [
    (0.0, "", 0),
    (0.0, "", 8),
    (-1.0, "", 10),
    (-1.0, "", 22),
    (-1.0, "", 40),
    (0.0, "down", 20),
    (0.0, "a", 40),
    (-1.0, "a", 40),
    (1.0, "a", 40),
    (1.0, "", 36),
    (1.0, "a", 60),
];

/// The nearest enemy that shares the hero's floor and can be beaten.
pub fn foe_in_the_way(game: &Harness) -> Option<Part<'_>> {
    let (x, y) = hero(game);
    let gap = |foe: &Part| (foe.point("feet").0 - x).abs() as i64;
    let is_in_the_way = |foe: &Part| {
        let (left, floor) = foe.point("beat.pos");
        (floor - y).abs() < 4.0
            && (left - 14.0..left + foe.number("beat.size.x") + 14.0).contains(&x)
            && foe.int("health") > 0
            && foe.variant("kind") != "StaticDummy"
            && (gap(foe) < 72 || foe.variant("kind") == "Shogun")
    };
    let near = foes(game).filter(|foe| gap(foe) < 150);
    near.filter(is_in_the_way).min_by_key(gap)
}

/// Whether an arrow is about to arrive.
pub fn should_strike(game: &Harness) -> bool {
    let (x, y) = hero(game);
    let facing = game.int("stage.world.hero.facing") as f64;
    let is_close = |(ax, ay): Point| (0.0..36.0).contains(&((ax - x) * facing)) && ay < y;
    let mut arrows = game.items("stage.world.arrows");
    game.frame().is_multiple_of(2) && arrows.any(|arrow| is_close(arrow.point("flight.pos")))
}

/// Which way to run from a blow that no strike would stop: back, or past him if that is shorter.
fn way_out(foe: &Part, x: f64) -> Option<f64> {
    let reach = match foe.variant("kind") {
        "Sensei" => 36.0,
        "Samurai" => 42.0,
        "Lord" => 48.0,
        "Shogun" => 76.0,
        _ => return None,
    };
    let facing = foe.int("facing") as f64;
    let ahead = (x - foe.number("feet.x")) * facing;
    let (left, length) = (foe.number("beat.pos.x"), foe.number("beat.size.x"));
    let has_room = (left..left + length).contains(&(x + (reach - ahead) * facing));
    let way = match ahead {
        _ if ahead > reach || ahead < -10.0 => 0.0,
        _ if has_room && ahead > reach / 3.0 => facing,
        _ => -facing,
    };
    let is_coming =
        foe.variant("act") == "WindUp" || (foe.variant("act") == "Strike" && foe.int("age") < 9);
    is_coming.then_some(way)
}

fn attack(game: &mut Harness) {
    let Some(foe) = foe_in_the_way(game) else {
        game.release().step();
        return;
    };
    let (gap, kind) = (foe.point("feet").0 - hero(game).0, foe.variant("kind"));
    let reach = match kind {
        "Thug" => 25.0,
        "Shogun" => 33.0,
        _ => 28.0,
    };
    let is_open = kind != "Shogun" || foe.variant("act") == "Recover";
    let is_facing = gap * game.int("stage.world.hero.facing") as f64 >= 0.0;
    let strikes = game.frame().is_multiple_of(2);
    let held = if should_strike(game) {
        buttons(0.0, "b")
    } else if let Some(way) = way_out(&foe, hero(game).0) {
        buttons(way, "")
    } else if !is_open {
        buttons(f64::from(gap.abs() > 84.0) * gap.signum(), "")
    } else if gap.abs() > reach || !(is_facing || kind == "Thug") {
        buttons(gap.signum(), "")
    } else if kind == "Thug" {
        buttons(0.0, if strikes { "down b" } else { "down" })
    } else {
        buttons(0.0, if strikes { "b" } else { "" })
    };
    game.hold(held).step();
}

/// Fights for a moment.
pub fn fight(game: &mut Harness) {
    let foe = foe_in_the_way(game).expect("an enemy");
    let side = (foe.point("feet").0 - hero(game).0).signum();
    let mut best: Option<((i64, u32), Harness)> = None;
    for (toward, others, frames) in DODGES {
        let mut trial = game.clone();
        trial.hold(buttons(side * toward, others)).run(frames);
        for _ in frames..12 {
            attack(&mut trial);
        }
        let (kept, mut unhurt_for) = (trial.clone(), frames);
        for _ in 0..FORESIGHT.saturating_sub(frames).max(30) {
            attack(&mut trial);
            unhurt_for += u32::from(trial.int("health") >= game.int("health"));
        }
        let worth = (trial.int("health"), unhurt_for);
        if best.as_ref().is_none_or(|(known, _)| worth > *known) {
            best = Some((worth, kept));
        }
        if worth.0 >= game.int("health") {
            break;
        }
    }
    *game = best.expect("a dodge").1;
}
