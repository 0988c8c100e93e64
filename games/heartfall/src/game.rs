//! All of the game's state.

use crate::demo;
use crate::panel;
use crate::records::Records;
use crate::stage::Stage;
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Scene {
    #[default]
    Title,
    Demo,
    Play,
    Paused,
    GameOver,
    Ending,
    /// A practice has been flown to its end.
    Practised,
    /// Initials, and the table that they go in.
    Scores,
}

#[derive(Data, Default)]
pub struct Game {
    #[watch]
    pub scene: Scene,
    /// Frames that the title or the results have been shown for.
    pub age: u32,
    pub records: Records,
    /// The part that was last practised.
    pub lesson: usize,
    /// What the demo is holding.
    demo_pad: Pad,
    pub stage: Stage,
}

#[cart]
impl Game {
    pub fn enter(&mut self, scene: Scene) {
        self.scene = scene;
        self.age = 0;
    }

    /// Plays and draws a frame of the demo, and says whether it goes on.
    pub fn demonstrate(&mut self) -> bool {
        self.demo_pad = demo::steer(self.demo_pad, &self.stage);
        self.stage.update(self.demo_pad);
        show_play(self);
        !self.stage.is_lost()
    }
}

#[cart]
pub fn show_play(game: &mut Game) {
    game.stage.show();
    show_panel(game);
}

#[cart]
pub fn show_panel(game: &Game) {
    let world = &game.stage.world;
    panel::show(world, game.records.table(world.difficulty).best());
}
