//! A player that reads the game's state, and eats what it can reach before the ghosts do. When it
//! is caught it goes back a few seconds and plays them with another margin, so its replay is clean.

use std::sync::LazyLock;

use crate::*;

/// The cells of lead over every ghost that it wants, on each try in turn.
const MARGINS: [i64; 5] = [2, 4, 1, 3, 6];
/// A way is no trap if it can be followed safely for this many cells.
const ESCAPE: i64 = 14;
const FAR: i64 = 99;
const CELLS: usize = 28 * 31;
const CHECKPOINT_FRAMES: u64 = 90;

fn index((column, row): Cell) -> usize {
    (row * 28 + column.clamp(0, 27)) as usize
}

/// The headings that lead out of each cell, and where to.
static EXITS: LazyLock<Vec<Vec<(usize, usize)>>> = LazyLock::new(|| {
    let exits = |cell: i64| {
        let next =
            HEADINGS.map(|(_, (across, down))| ((cell + across).rem_euclid(28), cell / 28 + down));
        let open = next
            .into_iter()
            .enumerate()
            .filter(|&(_, cell)| !b"#-".contains(&symbol(cell)));
        open.map(|(way, cell)| (way, index(cell))).collect()
    };
    (0..CELLS as i64).map(exits).collect()
});

/// Plays on until `done`, and gives the number of frames that were spent in play.
pub fn play_until(game: &mut Harness, done: impl Fn(&Harness) -> bool) -> u32 {
    let mut checkpoints = vec![(game.clone(), 0)];
    let (mut decided_at, mut played, mut tries) = (None, 0, 0);
    while !done(game) {
        assert!(
            tries < 200 && game.frame() < 30_000,
            "the bot is stuck after {tries} tries"
        );
        let cell = cell_of(game, "muncher");
        match game.variant("scene") {
            "Dying" => {
                tries += 1;
                checkpoints.truncate(checkpoints.len().saturating_sub(1 + tries % 7).max(1));
                (*game, played) = checkpoints.last().unwrap().clone();
                decided_at = None;
                continue;
            }
            "Play" => {
                played += 1;
                if decided_at.replace(cell) != Some(cell) && (0..28).contains(&cell.0) {
                    let way = best_way(game, index(cell), MARGINS[tries % MARGINS.len()]);
                    game.hold(HEADINGS[way].0.to_lowercase().as_str());
                }
            }
            _ => {
                game.release();
                decided_at = None;
            }
        }
        if game.step().frame().is_multiple_of(CHECKPOINT_FRAMES) {
            checkpoints.push((game.clone(), played));
        }
    }
    played
}

fn heading_of(game: &Harness, actor: &str) -> usize {
    let heading = game.at(actor).variant("heading");
    HEADINGS
        .iter()
        .position(|(name, _)| *name == heading)
        .unwrap()
}

/// Each cell that `allowed` lets one reach without doubling back, and its steps, counting `start`.
fn flood(start: usize, heading: usize, allowed: impl Fn(usize, i64) -> bool) -> Vec<(usize, i64)> {
    let mut seen = [false; CELLS];
    let (mut reached, mut headings) = (vec![(start, 1)], vec![heading]);
    let mut done = 0;
    while let Some(&(cell, steps)) = reached.get(done) {
        for &(way, next) in &EXITS[cell] {
            if way != (headings[done] + 2) % 4 && !seen[next] && allowed(next, steps + 1) {
                seen[next] = true;
                reached.push((next, steps + 1));
                headings.push(way);
            }
        }
        done += 1;
    }
    reached
}

/// How soon a dangerous ghost could be in each cell, and the cells of blue ghosts and of fruit.
fn survey(game: &Harness) -> ([i64; CELLS], Vec<usize>) {
    let (mut danger, mut prey) = ([FAR; CELLS], Vec::new());
    for who in 0..4 {
        let actor = format!("ghosts[{who}]");
        let (cell, heading) = match game.at(&actor).variant("mode") {
            "Roaming" => (index(cell_of(game, &actor)), heading_of(game, &actor)),
            "Leaving" => (index((13, 11)), 0),
            _ => continue,
        };
        if game.at(&actor).flag("blue") && game.int("fright.left") > 40 {
            prey.push(cell);
            continue;
        }
        for (cell, steps) in flood(cell, heading, |_, steps| steps < 2 * ESCAPE) {
            danger[cell] = danger[cell].min(steps);
        }
    }
    if game.int("fruit.left") > 0 {
        prey.push(index((13, 17)));
    }
    (danger, prey)
}

fn best_way(game: &Harness, here: usize, margin: i64) -> usize {
    let (danger, prey) = survey(game);
    let rows: Vec<i64> = game.items("dots.rows").map(|row| row.int("")).collect();
    let has_food = |cell: usize| rows[cell / 28] >> (cell % 28) & 1 == 1;
    let back = (heading_of(game, "muncher") + 2) % 4;
    let worth = |&&(way, next): &&(usize, usize)| {
        if danger[next] <= 1 + margin {
            return (danger[next] - FAR, 0);
        }
        let (mut room, mut meal) = (0, FAR);
        for (cell, steps) in flood(next, way, |cell, steps| steps + margin < danger[cell]) {
            room = room.max(steps.min(ESCAPE));
            if prey.contains(&cell) {
                meal = meal.min(steps - ESCAPE);
            } else if has_food(cell) {
                meal = meal.min(steps);
            }
        }
        if meal == FAR {
            // With nothing safe to eat, it keeps near what is left.
            let mut all = flood(next, way, |_, _| true).into_iter();
            meal += all
                .find(|&(cell, _)| has_food(cell))
                .map_or(0, |(_, steps)| steps);
        }
        (room, -meal - i64::from(way == back))
    };
    EXITS[here].iter().max_by_key(worth).unwrap().0
}
