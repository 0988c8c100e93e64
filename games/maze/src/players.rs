//! Two players take turns, each with a maze of their own.

use core::mem;

use vblank_kit::prelude::*;

use crate::board::{Dots, ROWS};
use crate::stage::Stage;
use crate::{Game, Scene, view};

pub const PLAYERS: usize = 2;
pub const NAMES: [&str; PLAYERS] = ["PLAYER ONE", "PLAYER TWO"];

/// The game of the player whose turn it is not. With one player it has no lives and no score.
#[derive(Data, Default)]
pub struct Waiting {
    score: u32,
    pub lives: u32,
    stage: Stage,
    dot_rows: [u32; ROWS],
    dots_left: u32,
    bonus_at: Option<u32>,
    has_died: bool,
}

#[cart]
impl Game {
    pub fn begin_game(&mut self, has_rival: bool) {
        self.score = 0;
        self.lives = self.records.starting_lives();
        self.bonus_at = self.records.bonus_score();
        self.stage = Stage(1);
        self.scores_to_beat = self.records.scores;
        self.player = 0;
        self.has_rival = has_rival;
        self.has_second_pad = false;
        let dots = Dots::default();
        self.waiting = Waiting {
            score: 0,
            lives: if has_rival { self.lives } else { 0 },
            stage: self.stage,
            dot_rows: dots.rows,
            dots_left: dots.left,
            bonus_at: self.bonus_at,
            has_died: false,
        };
    }

    /// After a death, puts this player's game by and sets out the other's.
    pub fn pass_turn(&mut self) {
        self.player = 1 - self.player;
        mem::swap(&mut self.score, &mut self.waiting.score);
        mem::swap(&mut self.lives, &mut self.waiting.lives);
        mem::swap(&mut self.stage, &mut self.waiting.stage);
        mem::swap(&mut self.dots.rows, &mut self.waiting.dot_rows);
        mem::swap(&mut self.dots.left, &mut self.waiting.dots_left);
        mem::swap(&mut self.bonus_at, &mut self.waiting.bonus_at);
        let after_death = mem::replace(&mut self.waiting.has_died, true);
        self.cut_to(Scene::Ready);
        self.take_places(after_death);
        view::show_maze();
        view::erase_eaten(&self.dots);
    }

    pub fn score_of(&self, player: usize) -> u32 {
        if player == self.player {
            self.score
        } else {
            self.waiting.score
        }
    }

    /// The players share the first pad until the second is touched.
    pub fn steer(&mut self) {
        self.has_second_pad = self.has_second_pad || pad(1).any_pressed();
        let own = if self.has_second_pad { self.player } else { 0 };
        self.muncher.steer(pad(own));
    }
}

/// Whether either player has just pressed a button.
#[cart]
pub fn pressed(button: Button) -> bool {
    pad(0).pressed(button) || pad(1).pressed(button)
}
