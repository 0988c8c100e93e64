//! Familiars: an arena fight against four wizards, each behind a giant pet.
//!
//! `menus` and `scenes` are the game from title to ending, and `battle` runs one fight. `pet` and
//! `wizard` are the foes' scripts; they are lent the `world`, which holds the hero and all that flies.
//! `element` has the figures in which the four differ. Pictures are in `art`, and sounds in `audio`.

mod arena;
mod art;
mod audio;
mod battle;
mod demo;
mod element;
mod flare;
mod hero;
mod hud;
mod menus;
mod pet;
mod scenes;
mod shot;
mod volleys;
mod wizard;
mod world;

use pet::Pet;
use vblank_kit::prelude::*;
use wizard::Wizard;
use world::World;

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Scene {
    #[default]
    Title,
    Demo,
    Choose,
    Pet,
    Duel,
    Paused,
    Victory,
    GameOver,
    Ending,
}

#[derive(Data, Clone, Copy, Default)]
struct Records {
    best: u32,
}

impl Saved for Records {
    const VERSION: u32 = 1;
}

#[derive(Data, Default)]
struct Game {
    #[watch]
    scene: Scene,
    /// Frames since the scene began.
    clock: u32,
    /// Runs out as the screen fades in.
    veil: Timer,
    /// Whose wizard has fallen, by element.
    #[watch]
    beaten: [bool; 4],
    records: Records,
    world: World,
    pet: Pet,
    pet_brain: Script<Pet, World>,
    wizard: Wizard,
    wizard_brain: Script<Wizard, World>,
}

#[cart(main, id = "familiars", title = "Familiars")]
async fn run(game: &mut Game) {
    set_backdrop(Color::BLACK);
    Music::set_volume(audio::MUSIC_VOLUME);
    game.records = load_save::<Records>().unwrap_or_default();
    game.world.dice = Rng::new(seed());
    loop {
        let wants_to_play = menus::title(game).await;
        if wants_to_play {
            scenes::quest(game).await;
        } else {
            demo::exhibit(game).await;
        }
    }
}
