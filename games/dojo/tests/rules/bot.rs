//! A bot that finds its way by the survey, and tries each step on a copy of the game first.

use crate::fighter::{fight, foe_in_the_way, should_strike};
use crate::support::*;
use crate::survey::{Move, Survey, Way};
use vblank_harness::{Buttons, Harness};

/// It waits for a step to be safe for up to this many pauses of `PAUSE` frames.
const PATIENCE: usize = 80;
const PAUSE: u32 = 6;
const LEVEL_FRAMES: i64 = 5 * 60 * 60;

/// The buttons for one frame. `toward` is negative for left, and positive for right.
pub fn buttons(toward: f64, others: &str) -> impl Buttons + use<> {
    let way = ["left", "", "right"][(1.0 + toward.clamp(-1.0, 1.0)) as usize];
    format!("{way} {others}").as_str().pads()
}

/// Which way to push so as to stop at `aim`.
fn steer(game: &Harness, aim: f64) -> f64 {
    let gap = aim - hero(game).0;
    if gap.abs() > 2.5 { gap.signum() } else { 0.0 }
}

/// Plays the level that `game` is in to its end.
pub fn clear_level(game: &mut Harness) {
    let level = game.int("level") as usize;
    let (survey, exit) = (Survey::of(level), feet_of(level, "exit")[0]);
    let mut barred = Vec::new();
    while game.variant("scene") == "Play" {
        let place = format!("level {level}, at {:?}", hero(game));
        assert!(
            game.int(CLOCK) < LEVEL_FRAMES,
            "the bot is stuck in {place}"
        );
        if !is_grounded(game) {
            game.release().step();
        } else if foe_in_the_way(game).is_some() {
            fight(game);
        } else {
            let route = plan(game, survey, exit, &barred);
            let route = route.unwrap_or_else(|| panic!("no way on in {place}, but {barred:?}"));
            barred.extend(follow(game, survey, &route));
        }
    }
    assert_eq!(game.variant("scene"), "Cleared", "at {:?}", hero(game));
}

/// The way to the exit, or else to the nearest thing that helps to open a door.
fn plan(game: &Harness, survey: &Survey, exit: Point, barred: &[Move]) -> Option<Vec<Move>> {
    let (mut open, mut errands) = (Vec::new(), Vec::new());
    for (number, door) in (0..).zip(game.items(DOORS)) {
        open.push(door.flag("is_open") || door.variant("lock") == "Carried");
        match door.variant("lock") {
            "Key" => errands.push(door.point("lock.0")),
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

/// Follows a route until an enemy is in the way. Gives any move that proved impossible.
fn follow(game: &mut Harness, survey: &Survey, route: &[Move]) -> Option<Move> {
    for leg in route.split_inclusive(|step| survey.spots[step.to].is_safe) {
        if game.variant("scene") != "Play" || foe_in_the_way(game).is_some() {
            return None;
        }
        match (0..3).find_map(|wounds| in_good_time(game, survey, leg, wounds)) {
            Some(after) => *game = after,
            None => {
                return leg
                    .iter()
                    .rfind(|step| step.way != Way::Walk)
                    .or(leg.last())
                    .copied();
            }
        }
    }
    let is_here = |feet: Point| (feet.0 - hero(game).0).abs() < 12.0 && feet.1 == hero(game).1;
    if game.items(GONGS).any(|gong| is_here(gong.point("feet"))) {
        game.release().tap("b").run(16);
    }
    game.release().step();
    None
}

/// The game after the shortest wait that lets it make these moves with no more than `wounds`.
fn in_good_time(game: &Harness, survey: &Survey, leg: &[Move], wounds: i64) -> Option<Harness> {
    let least = (game.int("health") - wounds).max(1);
    let mut waiting = game.clone();
    for _ in 0..PATIENCE {
        let mut trial = waiting.clone();
        if leg.iter().all(|step| make(&mut trial, survey, step, least)) {
            return Some(trial);
        }
        for _ in 0..PAUSE {
            let strikes = should_strike(&waiting);
            waiting.hold(if strikes { "b" } else { "" }).step();
        }
        if waiting.int("health") < least {
            return None;
        } else if foe_in_the_way(&waiting).is_some() {
            return Some(waiting);
        }
    }
    None
}

/// Tries a move, and says whether it came off with `least` health left.
fn make(game: &mut Harness, survey: &Survey, step: &Move, least: i64) -> bool {
    let goal = &survey.spots[step.to];
    let is_due = |game: &Harness, early: i64, late: i64| {
        (goal.call).is_none_or(|call| {
            (game.int(CLOCK) + early - call.beat).rem_euclid(call.period) <= early + late
        })
    };
    if step.way == Way::Jump {
        game.hold(buttons(steer(game, goal.feet.0), "")).step();
    }
    for frame in 0..if step.way == Way::Ride { 1200 } else { 150 } {
        let rises = game.number("stage.world.hero.mover.vel.y") < 0.0;
        let others = match step.way {
            Way::Jump if frame == 0 || rises => "a",
            Way::Drop if frame == 0 => "down a",
            _ if should_strike(game) => "b",
            _ => "",
        };
        let steers = step.way != Way::Ride && others != "down a";
        let toward = steer(game, goal.feet.0) * f64::from(steers);
        game.hold(buttons(toward, others)).step();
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
