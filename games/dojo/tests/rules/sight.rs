//! A player whose eyes are a quarter of a second behind the screen.

use crate::support::*;
use std::collections::VecDeque;
use vblank_harness::Harness;

pub const DELAY: usize = 15;

/// What the screen shows of one enemy.
#[derive(Clone)]
pub struct Figure {
    pub kind: String,
    pub x: f64,
    pub facing: f64,
    /// The ends of its floor.
    pub floor: (f64, f64),
    pub act: String,
    pub guard: String,
    pub has_club: bool,
    /// The mark of the blow that it is throwing.
    pub line: String,
    /// Frames until the ring round that mark has closed. It is negative in the blow itself.
    pub ring: i64,
}

#[derive(Clone, Default)]
pub struct Sight {
    /// The living enemies on the hero's own floor.
    pub figures: Vec<Figure>,
    /// Where each arrow or wave is, and whether it is a wave.
    pub shots: Vec<(Point, bool)>,
}

pub struct Player {
    pub game: Harness,
    sights: VecDeque<Sight>,
    floor: f64,
}

impl Player {
    pub fn new(game: Harness) -> Player {
        let (sights, floor) = (vec![Sight::default(); DELAY + 1].into(), hero(&game).1);
        Player {
            game,
            sights,
            floor,
        }
    }

    /// The screen as it was `DELAY` frames ago.
    pub fn sees(&self) -> &Sight {
        &self.sights[0]
    }

    pub fn step(&mut self, buttons: &str) {
        self.game.hold(buttons).step();
        if is_grounded(&self.game) {
            self.floor = hero(&self.game).1;
        }
        self.sights.pop_front();
        self.sights.push_back(self.look());
    }

    fn look(&self) -> Sight {
        let (x, left) = (
            hero(&self.game).0,
            self.game.number("stage.world.camera.view.pos.x"),
        );
        let on_screen = |x: f64| (left..left + 320.0).contains(&x);
        let figures = foes(&self.game).filter(|foe| {
            on_screen(foe.number("feet.x")) && {
                let (from, floor) = foe.point("beat.pos");
                (floor - self.floor).abs() < 4.0
                    && (from - 14.0..from + foe.number("beat.size.x") + 14.0).contains(&x)
                    && foe.int("health") > 0
                    && !foe.variant("kind").ends_with("Dummy")
            }
        });
        let figures = figures.map(|foe| Figure {
            kind: foe.variant("kind").into(),
            x: foe.number("feet.x"),
            floor: (
                foe.number("beat.pos.x"),
                foe.number("beat.pos.x") + foe.number("beat.size.x"),
            ),
            facing: foe.int("facing") as f64,
            act: foe.variant("act").into(),
            guard: foe.variant("guard").into(),
            has_club: foe.flag("has_club"),
            line: foe.variant("line").into(),
            ring: foe.int("warning") * i64::from(foe.variant("act") == "WindUp") - foe.int("age"),
        });
        let shots = (self.game.items("stage.world.arrows"))
            .map(|shot| (shot.point("flight.pos"), shot.flag("is_wave")))
            .filter(|(place, _)| on_screen(place.0));
        Sight {
            figures: figures.collect(),
            shots: shots.collect(),
        }
    }
}
