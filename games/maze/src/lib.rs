//! Maze Muncher: the arcade maze chase, on the 128×128 screen.
//!
//! The rules run at 8 units to a cell, and are drawn at 4 pixels to a cell. `session` is the script
//! of a whole game, and `chase` is one frame of play. `view` and `panel` draw the state, and never
//! change it. docs/games/maze.md is the player's page.

mod art;
mod board;
mod chase;
mod demo;
mod fruit;
mod gate;
mod ghost;
mod intermission;
mod menus;
mod muncher;
mod panel;
mod players;
mod records;
mod session;
mod sound;
mod stage;
mod switches;
mod title;
mod view;
mod waves;

use vblank_kit::prelude::*;
use vblank_kit::shell::ScoreTable;

use art::PALETTE;
use board::Dots;
use chase::{Fright, Prize};
use fruit::Fruit;
use gate::Gate;
use ghost::Ghost;
use muncher::Muncher;
use players::Waiting;
use records::{PLACES, Records};
use stage::Stage;
use waves::Waves;

/// Frames in a second.
const SECOND: u32 = 60;
const FADE_FRAMES: i32 = 8;
const MOST_SPARKS: usize = 32;

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Scene {
    #[default]
    Title,
    Switches,
    Sound,
    Scores,
    Demo,
    Ready,
    Play,
    Paused,
    Dying,
    Cleared,
    Intermission,
    /// One of two players has no lives left, and the other plays on.
    Retired,
    GameOver,
    Initials,
}

#[derive(Data, Default)]
struct Game {
    #[watch]
    scene: Scene,
    /// Whose turn it is, from 0. The score, the lives, the stage and the dots are theirs.
    #[watch]
    player: usize,
    #[watch]
    score: u32,
    /// It counts the life that is being played.
    #[watch]
    lives: u32,
    #[watch]
    stage: Stage,
    #[watch]
    muncher: Muncher,
    /// Blinky, Pinky, Inky and Clyde.
    #[watch]
    ghosts: [Ghost; 4],
    dots: Dots,
    waves: Waves,
    gate: Gate,
    fright: Fright,
    fruit: Fruit,
    prize: Prize,
    sparks: Particles<Color, MOST_SPARKS>,
    /// Frames for which play stands still, after a ghost is eaten.
    freeze: u32,
    /// The score that earns this game's bonus life, until it is earned.
    bonus_at: Option<u32>,
    /// Frames for which the panel celebrates the bonus life.
    bonus_glow: u32,
    has_rival: bool,
    has_second_pad: bool,
    waiting: Waiting,
    records: Records,
    /// The table as it was before this game.
    scores_to_beat: ScoreTable<PLACES>,
    dice: Rng,
    /// Frames since power-on.
    clock: u32,
    /// Frames until the picture has faded in.
    fade: i32,
}

#[cart(
    main,
    id = "maze",
    title = "Maze Muncher",
    screen = "128x128",
    palette = PALETTE
)]
async fn run(game: &mut Game) {
    game.dice = Rng::new(seed());
    game.records = Records::load();
    game.records.volumes.apply();
    set_backdrop(Color::BLACK);
    loop {
        title::offer(game).await;
    }
}

#[cart]
impl Game {
    /// Clears the screen for a scene, which fades in.
    fn cut_to(&mut self, scene: Scene) {
        self.scene = scene;
        self.fade = FADE_FRAMES;
        Layer::BACK.hide();
        Layer::MIDDLE.hide();
    }

    /// Counts a frame that is shown.
    fn tick(&mut self) {
        self.fade = (self.fade - 1).max(0);
        fade_to(Color::BLACK, Fx::ONE * self.fade / FADE_FRAMES);
        self.clock = self.clock.wrapping_add(1);
    }
}

/// Shows what has been drawn, and waits for the next frame's buttons.
#[cart]
async fn present(game: &mut Game) {
    game.tick();
    frame().await;
}
