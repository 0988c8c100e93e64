//! A copy of the game with only its clockwork in it: machines, floors and dummies.
//!
//! These keep one beat, which a player can learn. The bot learns it here, and the living enemies,
//! whose next move no player knows, are left out.

use crate::support::*;
use vblank_harness::{Harness, Part};

const FORESIGHT: u32 = 60;
/// The way to go, where 1 is toward the dummy, with what else to hold, and for how long.
const DODGES: [(f64, &str, u32); 10] = [
    (0.0, "", 0),
    (0.0, "", 8),
    (-1.0, "", 10),
    (-1.0, "", 22),
    (-1.0, "", 40),
    (0.0, "a", 40),
    (-1.0, "a", 40),
    (1.0, "a", 40),
    (1.0, "", 36),
    (1.0, "a", 60),
];

#[derive(Clone)]
pub struct Rehearsal {
    pub game: Harness,
    /// What was held in each frame, and where that left the hero.
    pub steps: Vec<(String, Point)>,
}

/// The nearest moving dummy that shares the hero's floor.
pub fn dummy_in_the_way(game: &Harness) -> Option<Part<'_>> {
    let (x, y) = hero(game);
    let gap = |foe: &Part| (foe.number("feet.x") - x).abs() as i64;
    let is_in_the_way = |foe: &Part| {
        let (left, floor) = foe.point("beat.pos");
        (floor - y).abs() < 4.0
            && (left - 14.0..left + foe.number("beat.size.x") + 14.0).contains(&x)
    };
    let near = foes(game).filter(|foe| gap(foe) < 72 && foe.variant("kind") == "MovingDummy");
    near.filter(is_in_the_way).min_by_key(gap)
}

impl Rehearsal {
    pub fn of(real: &Harness) -> Rehearsal {
        let mut game = real.clone();
        for (number, foe) in foes(real).enumerate() {
            let is_near = (foe.number("feet.x") - hero(real).0).abs() < 600.0;
            if is_near && !foe.variant("kind").ends_with("Dummy") && foe.int("health") > 0 {
                game.set(&format!("stage.foes[{number}].body.feet.y"), -9000.0);
            }
        }
        game.set("stage.world.arrows.len", 0);
        Rehearsal {
            game,
            steps: Vec::new(),
        }
    }

    pub fn hold(&mut self, buttons: &str, frames: u32) {
        for _ in 0..frames {
            let place = hero(self.game.hold(buttons).step());
            self.steps.push((buttons.into(), place));
        }
    }

    /// Goes for a moving dummy for a moment, in the first way that keeps clear of its rods.
    pub fn spar(&self) -> Rehearsal {
        let dummy = dummy_in_the_way(&self.game).expect("a dummy");
        let side = (dummy.number("feet.x") - hero(&self.game).0).signum();
        let health = self.game.int("health");
        let mut best: Option<((i64, u32), Rehearsal)> = None;
        for (toward, others, frames) in DODGES {
            let mut trial = self.clone();
            trial.hold(&buttons(side * toward, others), frames);
            (frames..12).for_each(|_| trial.attack());
            let (kept, mut unhurt_for) = (trial.clone(), frames);
            for _ in 0..FORESIGHT.saturating_sub(frames).max(30) {
                trial.attack();
                unhurt_for += u32::from(trial.game.int("health") >= health);
            }
            let worth = (trial.game.int("health"), unhurt_for);
            if best.as_ref().is_none_or(|(known, _)| worth > *known) {
                best = Some((worth, kept));
            }
            if worth.0 >= health {
                break;
            }
        }
        best.expect("a dodge").1
    }

    fn attack(&mut self) {
        let game = &self.game;
        let held = dummy_in_the_way(game).map_or(String::new(), |dummy| {
            let gap = dummy.number("feet.x") - hero(game).0;
            if gap.abs() > 28.0 || gap * (game.int("stage.world.hero.facing") as f64) < 0.0 {
                buttons(gap.signum(), "")
            } else {
                buttons(
                    0.0,
                    if game.frame().is_multiple_of(2) {
                        "b"
                    } else {
                        ""
                    },
                )
            }
        });
        self.hold(&held, 1);
    }
}
