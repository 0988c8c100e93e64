//! A bot that finds its way by the survey, rehearses each step, and fights what it then meets.

use crate::fighter::{fight, is_beset};
use crate::rehearsal::{Rehearsal, dummy_in_the_way};
use crate::sight::Player;
use crate::support::*;
use crate::survey::{Move, Survey, Way};
use vblank_harness::{Harness, Part};

/// It waits for a step to be safe for up to this many pauses of `PAUSE` frames.
const PATIENCE: usize = 80;
const PAUSE: u32 = 6;
const LEVEL_FRAMES: i64 = 5 * 60 * 60;

/// Which way to push so as to stop at `aim`.
fn steer(game: &Harness, aim: f64) -> f64 {
    let gap = aim - hero(game).0;
    if gap.abs() > 2.5 { gap.signum() } else { 0.0 }
}

/// Plays the level that the game is in, to its end or to a death.
pub fn play_level(player: &mut Player) {
    let level = player.game.int("level") as usize;
    let (survey, exit) = (Survey::of(level), feet_of(level, "exit")[0]);
    let mut barred = Vec::new();
    while player.game.variant("scene") == "Play" {
        let game = &player.game;
        let place = format!("level {level}, at {:?}", hero(game));
        assert!(
            game.int(CLOCK) < LEVEL_FRAMES,
            "the bot is stuck in {place}"
        );
        if is_beset(player) {
            fight(player);
        } else if !is_grounded(game) {
            player.step("");
        } else if dummy_in_the_way(game).is_some() {
            let sparring = Rehearsal::of(game).spar();
            perform(player, &sparring);
        } else {
            let route = plan(game, survey, exit, &barred);
            let route = route.unwrap_or_else(|| panic!("no way on in {place}, but {barred:?}"));
            barred.extend(follow(player, survey, &route));
        }
    }
}

/// Plays what was rehearsed, and says whether nothing came up.
fn perform(player: &mut Player, rehearsal: &Rehearsal) -> bool {
    rehearsal.steps.iter().all(|(held, place)| {
        player.step(held);
        let is_free = !is_grounded(&player.game) || !is_beset(player);
        is_free && hero(&player.game) == *place
    })
}

/// The way to the exit, or else to the nearest thing that helps to open a door.
fn plan(game: &Harness, survey: &Survey, exit: Point, barred: &[Move]) -> Option<Vec<Move>> {
    let (mut open, mut errands) = (Vec::new(), Vec::new());
    for (number, door) in (0..).zip(game.items(DOORS)) {
        open.push(door.flag("is_open") || door.variant("lock") == "Carried");
        match door.variant("lock") {
            "Key" => errands.push(door.point("lock.0")),
            "Target" if !door.flag("is_open") => {
                errands.push(before_target(&door));
            }
            "Gongs" => errands.extend(
                (game.items(GONGS))
                    .filter(|gong| gong.int("door") == number)
                    .filter(|gong| gong.int("turn") == door.int("lock.struck"))
                    .map(|gong| gong.point("feet")),
            ),
            _ => {}
        }
    }
    let guards = foes(game).filter(|foe| foe.variant("guards") == "Some");
    errands.extend(guards.map(|foe| (foe.point("feet").0, foe.point("beat.pos").1)));
    let routes = survey.routes(survey.nearest(hero(game)), &open, barred);
    let reached = |place| {
        let spot = survey.nearest(place);
        Some((routes.frames_to(spot)?, spot))
    };
    let guarded = (game.items(DOORS))
        .filter(|door| door.variant("lock") == "Guards" && !door.flag("is_open"))
        .map(|door| door.point("frame.pos"))
        .flat_map(|(x, y)| [(x - 8.0, y + 64.0), (x + 24.0, y + 64.0)]);
    let (_, goal) = (reached(exit))
        .or_else(|| errands.into_iter().filter_map(reached).min())
        .or_else(|| guarded.filter_map(reached).min())?;
    Some(routes.to(goal))
}

/// Where to stand to hit a door's target.
pub fn before_target(door: &Part) -> Point {
    (
        door.number("lock.center.x") - 16.0,
        door.number("frame.pos.y") + 64.0,
    )
}

/// Follows a route until an enemy is in the way. Gives any move that proved impossible.
fn follow(player: &mut Player, survey: &Survey, route: &[Move]) -> Option<Move> {
    let mut rehearsal = Rehearsal::of(&player.game);
    for leg in route.split_inclusive(|step| survey.spots[step.to].is_safe) {
        if player.game.variant("scene") != "Play" || dummy_in_the_way(&player.game).is_some() {
            return None;
        }
        rehearsal.steps.clear();
        // Only a dummy's rods are ever worth a wound.
        let (x, y) = hero(&player.game);
        let is_near = |foe: Part| {
            foe.variant("kind").ends_with("Dummy")
                && (foe.number("feet.x") - x).hypot(foe.number("feet.y") - y) < 160.0
        };
        let most = if foes(&player.game).any(is_near) {
            2
        } else {
            0
        };
        let Some(done) =
            (0..=most).find_map(|wounds| in_good_time(&rehearsal, survey, leg, wounds))
        else {
            return (leg.iter().rfind(|step| step.way != Way::Walk))
                .or(leg.last())
                .copied();
        };
        if !perform(player, &done) {
            return None;
        }
        rehearsal = done;
    }
    let game = &player.game;
    let is_here = |feet: Point| (feet.0 - hero(game).0).abs() < 12.0 && feet.1 == hero(game).1;
    let is_at_gong = game.items(GONGS).any(|gong| is_here(gong.point("feet")));
    let target = (game.items(DOORS))
        .find(|door| door.variant("lock") == "Target" && is_here(before_target(door)));
    let strike: &[(&str, u32)] = match target.map(|door| door.variant("lock.stroke") == "Sweep") {
        Some(true) => &[("", 1), ("down b", 18)],
        Some(false) => &[("right", 1), ("a", 8), ("a b", 18)],
        None if is_at_gong => &[("", 1), ("b", 1), ("", 18)],
        None => &[("", 1)],
    };
    for &(held, frames) in strike {
        (0..frames).for_each(|_| player.step(held));
    }
    None
}

/// These moves, after the shortest wait that lets it make them with no more than `wounds`.
fn in_good_time(
    start: &Rehearsal,
    survey: &Survey,
    leg: &[Move],
    wounds: i64,
) -> Option<Rehearsal> {
    let least = (start.game.int("health") - wounds).max(1);
    let mut waiting = start.clone();
    for _ in 0..PATIENCE {
        let mut trial = waiting.clone();
        if leg.iter().all(|step| make(&mut trial, survey, step, least)) {
            return Some(trial);
        }
        waiting.hold("", PAUSE);
        if waiting.game.int("health") < least {
            return None;
        } else if dummy_in_the_way(&waiting.game).is_some() {
            return Some(waiting);
        }
    }
    None
}

/// Tries a move, and says whether it came off with `least` health left.
fn make(trial: &mut Rehearsal, survey: &Survey, step: &Move, least: i64) -> bool {
    let goal = &survey.spots[step.to];
    let is_due = |game: &Harness, early: i64, late: i64| {
        (goal.call).is_none_or(|call| {
            (game.int(CLOCK) + early - call.beat).rem_euclid(call.period) <= early + late
        })
    };
    if step.way == Way::Jump {
        trial.hold(&buttons(steer(&trial.game, goal.feet.0), ""), 1);
    }
    for frame in 0..if step.way == Way::Ride { 1200 } else { 150 } {
        let rises = trial.game.number("stage.world.hero.mover.vel.y") < 0.0;
        let others = match step.way {
            Way::Jump if frame == 0 || rises => "a",
            Way::Drop if frame == 0 => "down a",
            _ => "",
        };
        let steers = step.way != Way::Ride && others != "down a";
        let toward = steer(&trial.game, goal.feet.0) * f64::from(steers);
        trial.hold(&buttons(toward, others), 1);
        let game = &trial.game;
        let (x, y) = hero(game);
        if game.int("health") < least || y > goal.feet.1.max(survey.spots[step.from].feet.1) + 24.0
        {
            return false;
        } else if game.variant("scene") != "Play" || (step.way == Way::Ride && is_due(game, 16, 0))
        {
            return true;
        } else if step.way != Way::Ride && is_grounded(game) && (x - goal.feet.0).abs() <= 2.5 {
            let slack = if goal.call.is_some() { 12.0 } else { 0.0 };
            return (y - goal.feet.1).abs() <= slack && is_due(game, 40, 45);
        }
    }
    false
}
