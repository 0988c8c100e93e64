//! One frame of play: everyone moves, and what meets is eaten.

use vblank_kit::prelude::*;

use crate::art::{GHOST_COLORS, HEDGE};
use crate::board::{Dots, PELLETS, Spot};
use crate::fruit::{FRUIT_POINTS, FRUIT_SPOT, Fruit};
use crate::gate::Gate;
use crate::ghost::{BLINKY, Ghost, Mode, corner, quarry};
use crate::muncher::Muncher;
use crate::sound::{BONUS_LIFE, CHOMPS, FRUIT_EATEN, GHOST_EATEN, PELLET_EATEN};
use crate::stage::Stage;
use crate::waves::Waves;
use crate::{Game, SECOND, Scene, view};

const DOT_POINTS: u32 = 10;
const PELLET_POINTS: u32 = 50;
const FIRST_GHOST_POINTS: u32 = 200;
/// As much as the panel can show.
const MOST_POINTS: u32 = 999_999;
const DOT_CHEWING: u32 = 1;
const PELLET_CHEWING: u32 = 3;
/// What each of Blinky's two spurts adds to his speed.
const SPURT: u32 = 5;
const FREEZE_FRAMES: u32 = 36;
/// A ghost is blue for half of these frames, and then white.
const FLASH_FRAMES: u32 = 20;
pub const PRIZE_FRAMES: u32 = 70;
const SPARKS: Burst = Burst {
    count: 14,
    speed: (fx(0.5), fx(1.5)),
    life: (20, 36),
    gravity: fx(0.02),
    ..Burst::SPARKS
};

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Outcome {
    Undecided,
    Caught,
    Cleared,
}

/// What a power pellet does.
#[derive(Data, Clone, Copy, Default)]
pub struct Fright {
    /// Frames until the ghosts are dangerous again.
    pub left: u32,
    ghosts_eaten: u32,
}

#[cart]
impl Fright {
    pub fn is_flashing(self, stage: Stage) -> bool {
        self.left <= stage.flashes() * FLASH_FRAMES
            && (self.left + FLASH_FRAMES - 1) % FLASH_FRAMES < FLASH_FRAMES / 2
    }
}

/// The points for a ghost or a fruit, shown where they were won.
#[derive(Data, Clone, Copy, Default)]
pub struct Prize {
    pub points: u32,
    pub spot: Spot,
    /// Frames until it goes.
    pub left: u32,
}

#[cart]
impl Game {
    pub fn begin_stage(&mut self, scene: Scene) {
        self.cut_to(scene);
        self.dots = Dots::default();
        self.sparks.clear();
        self.take_places(false);
        view::show_maze();
    }

    pub fn take_places(&mut self, after_death: bool) {
        self.muncher = Muncher::new();
        for who in 0..4 {
            self.ghosts[who] = Ghost::new(who);
        }
        self.gate = Gate::new(after_death);
        self.waves = Waves::default();
        self.fright = Fright::default();
        self.fruit = Fruit::default();
        self.prize = Prize::default();
        self.freeze = 0;
        self.bonus_glow = 0;
    }

    pub fn advance(&mut self) -> Outcome {
        self.prize.left = self.prize.left.saturating_sub(1);
        self.bonus_glow = self.bonus_glow.saturating_sub(1);
        self.sparks.update();
        if self.freeze > 0 {
            self.freeze -= 1;
            return Outcome::Undecided;
        }
        self.run_clocks();
        self.move_muncher();
        if self.dots.left == 0 {
            return Outcome::Cleared;
        }
        self.move_ghosts();
        self.meet_ghosts()
    }

    /// What Blinky gains in speed as the dots run out.
    pub fn haste(&self) -> u32 {
        let threshold = self.stage.hurry_threshold();
        if self.gate.after_death || self.dots.left > threshold {
            0
        } else if self.dots.left > threshold / 2 {
            SPURT
        } else {
            2 * SPURT
        }
    }

    fn run_clocks(&mut self) {
        if self.fright.left > 0 {
            self.fright.left -= 1;
            for ghost in &mut self.ghosts {
                ghost.blue = ghost.blue && self.fright.left > 0;
            }
        } else if self.waves.tick(self.stage) {
            for ghost in &mut self.ghosts {
                ghost.reverse();
            }
        }
        self.gate.tick(&mut self.ghosts, self.stage);
    }

    fn move_muncher(&mut self) {
        let speeds = self.stage.speeds();
        let hunting = self.fright.left > 0;
        self.muncher.advance(if hunting {
            speeds.hunting
        } else {
            speeds.muncher
        });
        if self.fruit.tick(self.muncher.spot) {
            // Leaves, in a colour that no actor has.
            self.award(FRUIT_POINTS[self.stage.fruit()], FRUIT_SPOT, HEDGE.shade(4));
            play(FRUIT_EATEN);
        }
        let cell = self.muncher.spot.cell();
        if !self.dots.take(cell) {
            return;
        }
        view::erase_dot(cell);
        self.gate.count_dot();
        self.fruit.count_dot(self.dots.eaten(), &mut self.dice);
        if PELLETS.contains(&cell) {
            self.muncher.chewing = PELLET_CHEWING;
            self.add_score(PELLET_POINTS);
            self.frighten();
            play(PELLET_EATEN);
        } else {
            self.muncher.chewing = DOT_CHEWING;
            self.add_score(DOT_POINTS);
            play(CHOMPS[self.dots.left as usize % 2]);
        }
    }

    fn frighten(&mut self) {
        let left = self.stage.blue_frames();
        self.fright = Fright {
            left,
            ghosts_eaten: 0,
        };
        for ghost in &mut self.ghosts {
            ghost.reverse();
            ghost.blue = left > 0 && !ghost.is_eyes();
        }
    }

    fn move_ghosts(&mut self) {
        let speeds = self.stage.speeds();
        for who in 0..4 {
            let haste = if who == BLINKY { self.haste() } else { 0 };
            let target = if self.waves.is_scatter() && haste == 0 {
                corner(who)
            } else {
                quarry(who, &self.ghosts, &self.muncher)
            };
            self.ghosts[who].target = target;
            self.ghosts[who].advance(speeds, haste, &mut self.dice);
        }
    }

    fn ghost_met(&self) -> Option<usize> {
        let mouth = self.muncher.spot;
        self.ghosts.iter().position(|ghost| {
            matches!(ghost.mode, Mode::Roaming | Mode::Leaving) && ghost.spot.touches(mouth)
        })
    }

    pub fn is_caught(&self) -> bool {
        self.ghost_met().is_some_and(|who| !self.ghosts[who].blue)
    }

    fn meet_ghosts(&mut self) -> Outcome {
        let Some(who) = self.ghost_met() else {
            return Outcome::Undecided;
        };
        if !self.ghosts[who].blue {
            return Outcome::Caught;
        }
        let mouth = self.muncher.spot;
        let in_a_row = self.fright.ghosts_eaten;
        self.fright.ghosts_eaten += 1;
        self.ghosts[who].be_eaten();
        self.award(FIRST_GHOST_POINTS << in_a_row, mouth, GHOST_COLORS[who]);
        self.freeze = FREEZE_FRAMES;
        GHOST_EATEN.play_with(255, 0, 2 * in_a_row as i32);
        Outcome::Undecided
    }

    fn award(&mut self, points: u32, spot: Spot, color: Color) {
        self.add_score(points);
        self.sparks.emit(spot.pixel(), SPARKS, color);
        self.prize = Prize {
            points,
            spot,
            left: PRIZE_FRAMES,
        };
    }

    fn add_score(&mut self, points: u32) {
        self.score = (self.score + points).min(MOST_POINTS);
        if self.scene == Scene::Demo {
            return;
        }
        if self.score >= self.bonus_at.unwrap_or(u32::MAX) {
            self.bonus_at = None;
            self.lives += 1;
            self.bonus_glow = 2 * SECOND;
            play(BONUS_LIFE);
        }
    }
}
