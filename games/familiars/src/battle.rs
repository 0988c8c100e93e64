//! One element's fight: the pet, and then its wizard.

use crate::hero::FULL_HEALTH;
use crate::pet::{self, Action, Pet};
use crate::wizard::{self, Mood, Wizard};
use crate::{Game, Scene, audio, hud};
use vblank_kit::prelude::*;

const PET_POINTS: u32 = 2000;
const WIZARD_POINTS: u32 = 3000;
const POINTS_PER_HEART: u32 = 500;
/// A fight that is shorter than this earns points for each second saved.
const PAR_SECONDS: u32 = 120;
const POINTS_PER_SECOND: u32 = 20;
const VICTORY_FRAMES: u32 = 240;

/// Plays until the wizard or the hero falls, and says whether the hero won.
#[cart]
pub async fn fight(game: &mut Game) -> bool {
    game.summon(Scene::Pet);
    play(audio::PET_TUNE);
    while game.pet.action != Action::Gone {
        turn(game).await;
        if game.world.hero.health == 0 {
            return false;
        }
    }
    game.call_wizard();
    while game.wizard.mood != Mood::Beaten {
        turn(game).await;
        if game.world.hero.health == 0 {
            return false;
        }
    }
    celebrate(game).await;
    true
}

/// One frame of play, and any pause after it.
#[cart]
async fn turn(game: &mut Game) {
    game.advance(pad(0));
    game.show_battle();
    frame().await;
    if pad(0).pressed(Button::Start) {
        pause(game).await;
    }
}

#[cart]
async fn pause(game: &mut Game) {
    let scene = game.scene;
    game.scene = Scene::Paused;
    Music::pause();
    play(audio::TICK);
    loop {
        game.show_battle();
        hud::show_pause();
        frame().await;
        if pad(0).pressed(Button::Start) {
            break;
        }
    }
    Music::resume();
    game.scene = scene;
}

#[cart]
async fn celebrate(game: &mut Game) {
    let for_hearts = game.world.hero.health * POINTS_PER_HEART;
    let for_speed = PAR_SECONDS.saturating_sub(game.clock / 60) * POINTS_PER_SECOND;
    game.world.score += WIZARD_POINTS + for_hearts + for_speed;
    game.scene = Scene::Victory;
    game.keep_record();
    play(audio::FANFARE);
    for age in 0..VICTORY_FRAMES {
        game.advance(pad(0));
        game.show_battle();
        if age > 50 {
            hud::show_tally(WIZARD_POINTS, for_hearts, for_speed);
        }
        frame().await;
    }
}

#[cart]
impl Game {
    /// Starts a fight with the chosen element's pet.
    pub(crate) fn summon(&mut self, scene: Scene) {
        self.enter(scene);
        let school = self.world.school();
        Layer::BACK.show(school.hall, Style::WORLD);
        self.world.reset();
        self.pet = Pet::new(school.pet_life);
        self.pet_brain = Script::new(pet::live);
        self.wizard = Wizard::default();
        self.wizard_brain = Script::default();
    }

    fn call_wizard(&mut self) {
        self.scene = Scene::Duel;
        self.world.score += PET_POINTS;
        self.world.hero.health = (self.world.hero.health + 1).min(FULL_HEALTH);
        self.wizard_brain = Script::new(wizard::duel);
        play(audio::DUEL_TUNE);
    }

    /// Runs the rules for one frame.
    pub(crate) fn advance(&mut self, input: Pad) {
        if self.world.hit_stop.holds() {
            return;
        }
        self.clock += 1;
        self.pet.tick();
        self.wizard.age += 1;
        let is_duel = self.wizard.mood != Mood::Absent;
        let foe = if is_duel {
            self.wizard.pos
        } else {
            self.pet.pos
        };
        self.world.update(input, foe);
        if self.pet.clash(&mut self.world) {
            self.pet_brain = Script::new(pet::die);
            Music::fade_out(60);
        }
        if self.wizard.clash(&mut self.world) {
            self.wizard_brain = Script::default();
        }
        self.pet_brain.resume(&mut self.pet, &mut self.world);
        self.wizard_brain.resume(&mut self.wizard, &mut self.world);
    }

    pub(crate) fn show_battle(&mut self) {
        self.lift_veil();
        let school = self.world.school();
        self.pet.show(school);
        self.wizard.show(school);
        self.world.show(self.clock);
        hud::show_status(self);
    }
}
