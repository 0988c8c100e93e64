//! Familiars: an arena fight against four wizards, each behind a giant pet.
//!
//! `menus`, `scenes` and `practice` are the game from title to ending, and `battle` runs one fight.
//! `pet` and `wizard` are the foes' scripts. They are lent the `world`, which holds the hero, the
//! `ground`, and all that can hurt her: `shot`s, `spot`s and `sweep`s. `element` has the figures in
//! which the four differ. Pictures are in `art`, and sounds in `audio`.

mod arena;
mod art;
mod audio;
mod battle;
mod bolt;
mod demo;
mod element;
mod flare;
mod ground;
mod hero;
mod hud;
mod menus;
mod pet;
mod practice;
mod rank;
mod records;
mod scenes;
mod shot;
mod spot;
mod sweep;
mod wizard;
mod world;

use battle::Stage;
use pet::Pet;
use rank::Showing;
use records::Progress;
use vblank_kit::prelude::*;
use vblank_kit::shell::ScoreTable;
use wizard::Wizard;
use world::World;

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Scene {
    #[default]
    Title,
    Demo,
    Choose,
    Practice,
    Pet,
    Duel,
    Paused,
    Victory,
    GameOver,
    Ending,
    Results,
}

#[derive(Data, Default)]
struct Game {
    #[watch]
    scene: Scene,
    /// Frames since the scene or the fight began.
    clock: u32,
    /// Whose wizard has fallen, by element.
    #[watch]
    beaten: [bool; 4],
    /// Where the fight began.
    first_stage: Stage,
    /// All of this quest's fights, won or lost.
    journey: Showing,
    /// The most that this quest has scored, and the table as it was before.
    quest_best: u32,
    earlier_scores: ScoreTable<5>,
    progress: Progress,
    world: World,
    pet: Pet,
    pet_brain: Script<Pet, World>,
    wizard: Wizard,
    wizard_brain: Script<Wizard, World>,
}

#[cart(main, id = "familiars", title = "Familiars")]
async fn run(game: &mut Game) {
    set_backdrop(Color::BLACK);
    game.progress = Progress::load();
    game.progress.records.volumes.apply();
    game.world.dice = Rng::new(seed());
    loop {
        menus::title(game).await;
    }
}
