//! One element's fight: the pet, and then its wizard.

use crate::menus::SHELL;
use crate::pet::{self, Action, Pet};
use crate::rank::Showing;
use crate::wizard::{self, Mood, WIZARD_LIFE, WIZARD_WEAKNESS, Wizard};
use crate::{Game, Scene, audio, hud};
use vblank_kit::prelude::*;
use vblank_kit::shell::Paused;

const PET_POINTS: u32 = 2000;

/// A place at which a fight can be joined.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    Pet,
    FuriousPet,
    Wizard,
    FuriousWizard,
}

pub const STAGES: [Stage; 4] = [
    Stage::Pet,
    Stage::FuriousPet,
    Stage::Wizard,
    Stage::FuriousWizard,
];

#[cart]
impl Stage {
    pub fn is_duel(self) -> bool {
        matches!(self, Stage::Wizard | Stage::FuriousWizard)
    }

    /// A good time from here to this foe's fall.
    pub fn par_seconds(self) -> u32 {
        match self {
            Stage::Pet => 60,
            Stage::FuriousPet => 30,
            Stage::Wizard => 30,
            Stage::FuriousWizard => 18,
        }
    }
}

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
    Quit,
}

/// Fades in on a fight.
#[cart]
pub async fn open(game: &mut Game, stage: Stage) {
    game.summon(stage);
    play(if stage.is_duel() {
        audio::DUEL_TUNE
    } else {
        audio::PET_TUNE
    });
    SHELL.transition.uncover(game, hud::show_battle).await;
}

/// Plays until the pet or the wizard that is there now falls.
#[cart]
pub async fn bout(game: &mut Game) -> Outcome {
    loop {
        game.advance(pad(0));
        game.keep_stage();
        hud::show_battle(game);
        frame().await;
        if game.world.hero.health == 0 {
            return Outcome::Lost;
        }
        if game.is_foe_beaten() {
            return Outcome::Won;
        }
        if pad(0).pressed(Button::Start) {
            let paused = pause(game).await;
            if paused == Paused::Quit {
                return Outcome::Quit;
            }
        }
    }
}

#[cart]
async fn pause(game: &mut Game) -> Paused {
    let (scene, mut volumes) = (game.scene, game.progress.records.volumes);
    game.scene = Scene::Paused;
    let paused = SHELL.pause(game, hud::show_pause, &mut volumes).await;
    game.progress.records.volumes = volumes;
    store_save(game.progress);
    game.scene = scene;
    paused
}

/// Lets the arena settle once a fight is decided, deaf to a player who is still fighting.
#[cart]
pub async fn settle(game: &mut Game, frames: u32) {
    for _ in 0..frames {
        game.world
            .update(Pad::default(), game.pet.pos, WIZARD_WEAKNESS);
        hud::show_battle(game);
        frame().await;
    }
}

#[cart]
impl Game {
    /// Sets up a fight with the chosen element.
    pub(crate) fn summon(&mut self, stage: Stage) {
        self.enter(Scene::Pet);
        self.first_stage = stage;
        let school = self.world.school();
        Layer::BACK.show(school.hall, Style::WORLD);
        self.world.reset();
        self.pet = Pet::default();
        self.pet_brain = Script::default();
        self.wizard = Wizard::default();
        self.wizard_brain = Script::default();
        match stage {
            Stage::Pet => self.call_pet(school.pet_life),
            Stage::FuriousPet => self.call_pet(school.pet_life / 2),
            Stage::Wizard => self.call_wizard(WIZARD_LIFE),
            Stage::FuriousWizard => self.call_wizard(WIZARD_LIFE / 2),
        }
    }

    fn call_pet(&mut self, life: u32) {
        self.pet = Pet::new(life);
        self.pet_brain = Script::new(pet::live);
    }

    fn call_wizard(&mut self, life: u32) {
        self.scene = Scene::Duel;
        self.wizard = Wizard::new(life);
        self.wizard_brain = Script::new(wizard::duel);
    }

    /// Rewards a pet's death, and brings on its wizard.
    pub(crate) fn begin_duel(&mut self) {
        self.world.score += self.world.worth(PET_POINTS);
        self.world.hero.health = (self.world.hero.health + 1).min(self.world.full_health());
        self.call_wizard(WIZARD_LIFE);
        play(audio::DUEL_TUNE);
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.wizard.life > 0 || self.wizard.mood == Mood::Beaten
    }

    pub(crate) fn is_foe_beaten(&self) -> bool {
        self.pet.action == Action::Gone && self.wizard.life == 0
    }

    pub(crate) fn stage(&self) -> Stage {
        match self.is_duel() {
            true if self.wizard.is_furious => Stage::FuriousWizard,
            true => Stage::Wizard,
            false if self.pet.is_furious => Stage::FuriousPet,
            false => Stage::Pet,
        }
    }

    /// How the fight has gone so far.
    pub(crate) fn showing(&self) -> Showing {
        let mut par_seconds = self.first_stage.par_seconds();
        if self.is_duel() && !self.first_stage.is_duel() {
            par_seconds += Stage::Wizard.par_seconds();
        }
        Showing {
            seconds: self.clock / 60,
            wounds: self.world.hero.wounds,
            par_seconds,
        }
    }

    /// Runs the rules for one frame.
    pub(crate) fn advance(&mut self, input: Pad) {
        if self.world.hit_stop.holds() {
            return;
        }
        self.clock += 1;
        self.pet.tick();
        self.wizard.age += 1;
        if self.is_duel() {
            self.world.update(input, self.wizard.pos, WIZARD_WEAKNESS);
        } else {
            let weakness = self.world.school().weakness;
            self.world.update(input, self.pet.pos, weakness);
        }
        if self.pet.clash(&mut self.world) {
            self.pet_brain = Script::new(pet::die);
            Music::fade_out(60);
        }
        if self.wizard.clash(&mut self.world) {
            self.wizard_brain = match self.wizard.life {
                0 => Script::default(),
                _ => Script::new(wizard::duel),
            };
        }
        self.pet_brain.resume(&mut self.pet, &mut self.world);
        self.wizard_brain.resume(&mut self.wizard, &mut self.world);
    }
}
