//! How the bot fights. It knows where its own hero is, sees all else late, and tries nothing first.

use crate::sight::{DELAY, Figure, Player};
use crate::support::*;

/// Whether there is anything to fight or to guard against.
pub fn is_beset(player: &Player) -> bool {
    nearest(player).is_some() || against_shots(player).is_some()
}

fn nearest(player: &Player) -> Option<&Figure> {
    let gap = |foe: &&Figure| (foe.x - hero(&player.game).0).abs() as i64;
    let figures = player.sees().figures.iter();
    figures
        .filter(|foe| gap(foe) < if foe.kind == "Thug" { 90 } else { 150 })
        .min_by_key(gap)
}

/// Fights for a frame.
pub fn fight(player: &mut Player) {
    let held = (against_blows(player).or_else(|| against_shots(player)))
        .or_else(|| nearest(player).map(|foe| attack(player, foe)));
    player.step(&held.unwrap_or_default());
}

fn against_blows(player: &Player) -> Option<String> {
    let x = hero(&player.game).0;
    let is_throwing = |foe: &&Figure| {
        foe.kind != "Thug"
            && (foe.act == "WindUp" || foe.act == "Strike")
            && (foe.x - x).abs() < 100.0
    };
    let foe = player.sees().figures.iter().find(is_throwing)?;
    let (toward, due) = ((foe.x - x).signum(), foe.ring - DELAY as i64);
    if foe.line == "Heavy" {
        let reach = if foe.kind == "Shogun" { 78.0 } else { 48.0 };
        // Out of his reach, or behind him if there is a wall in the way.
        let (ahead, refuge) = ((x - foe.x) * foe.facing, foe.x + reach * foe.facing);
        let way = if (foe.floor.0..foe.floor.1).contains(&refuge) {
            foe.facing
        } else {
            -foe.facing
        };
        let runs = (-10.0..reach).contains(&ahead) && due > -8;
        return Some(buttons(way * f64::from(runs), ""));
    }
    Some(match (due <= 3, foe.line == "Low") {
        (false, _) => String::new(),
        (true, false) => buttons(toward, "x"),
        (true, true) => buttons(toward, "down x"),
    })
}

fn against_shots(player: &Player) -> Option<String> {
    let (x, y) = hero(&player.game);
    let is_near =
        |((ax, ay), _): &&(Point, bool)| (ax - x).abs() < 84.0 && (ay - y + 20.0).abs() < 70.0;
    let shots = player.sees().shots.iter().filter(is_near);
    let shot = shots.min_by_key(|((ax, _), _)| (ax - x).abs() as i64);
    let shot = shot.map(|&((ax, _), is_wave)| (ax, is_wave));
    let aims = nearest(player)
        .filter(|foe| ["Aim", "Loose"].contains(&&*foe.act) && (foe.x - x).abs() < 84.0);
    let (from, is_low) = shot.or(aims.map(|foe| (foe.x, false)))?;
    Some(buttons(
        (from - x).signum(),
        if is_low { "down x" } else { "x" },
    ))
}

fn attack(player: &Player, foe: &Figure) -> String {
    let game = &player.game;
    let (gap, taps) = (foe.x - hero(game).0, game.frame().is_multiple_of(2));
    let strike = |toward: f64, with: &str| {
        buttons(toward, &format!("{with} {}", if taps { "b" } else { "" }))
    };
    let is_facing = gap * game.int("stage.world.hero.facing") as f64 >= 0.0;
    if foe.kind == "Thug" {
        if gap.abs() > 56.0 || (gap.abs() > 24.0 && foe.act != "Chase") {
            return buttons(gap.signum(), "");
        }
        // A sweep and a punch by turns, with the punch toward the nearest club.
        let clubs = player.sees().figures.iter().filter(|foe| foe.has_club);
        let club = clubs
            .map(|foe| foe.x - hero(game).0)
            .min_by_key(|gap| gap.abs() as i64);
        return match club.filter(|gap| gap.abs() < 48.0) {
            Some(gap) if game.variant("stage.world.hero.stance") == "Sweep" => {
                strike(gap.signum(), "")
            }
            _ => strike(0.0, "down"),
        };
    }
    let (reach, post) = if foe.kind == "Shogun" {
        (32.0, 50.0)
    } else {
        (27.0, 27.0)
    };
    let is_spent = foe.act == "Recover" || foe.act == "Stagger";
    if is_spent && foe.guard == "Low" {
        let is_falling = game.number("stage.world.hero.mover.vel.y") > 0.0 && !is_grounded(game);
        let toward = gap.signum() * f64::from(gap.abs() > 20.0);
        return match is_falling {
            true if gap.abs() < 44.0 => strike(toward, ""),
            _ => buttons(
                toward,
                if gap.abs() < 64.0 && (taps || !is_grounded(game)) {
                    "a"
                } else {
                    ""
                },
            ),
        };
    }
    if foe.act == "Leap" || (foe.act == "Chase" && gap.abs() < 70.0 && foe.guard != "Open") {
        String::new()
    } else if gap.abs() > if foe.guard == "Open" { reach } else { post } || !is_facing {
        buttons(gap.signum(), "")
    } else if foe.guard == "Open" {
        strike(0.0, "")
    } else if foe.guard == "High" {
        strike(0.0, "down")
    } else {
        String::new()
    }
}
