//! From the title to the ending.

use crate::art::colors::{BLUE, INK, YELLOW};
use crate::art::head::HEAD;
use crate::art::heroine::{WINGS, WITCH};
use crate::art::lettering::{GAME_OVER, PAUSED, VICTORY};
use crate::art::queen::QUEEN_WINGS;
use crate::boss::{QUEEN_VITALS, WEAK_SPOT_VITALS};
use crate::fight::Fight;
use crate::layers::FRONT;
use crate::sounds::{BEAMS, CONFIRM, CURSOR, ENDING_TUNE, HALLOW_TUNE, LAMENT};
use crate::title::card;
use crate::world::{Mode, sway};
use crate::{backdrop, demo, panel, title};
use vblank_kit::prelude::*;

const TITLE_FRAMES: u32 = 14 * 60;
const DEMO_FRAMES: u32 = 26 * 60;
/// The results ignore the pad for this long, so that a last press does not skip them.
const RESULTS_FRAMES: u32 = 60;
const FADE_FRAMES: u32 = 16;
/// Where on the screen the freed head flies.
const FREED: Vec2 = xy(160, 82);

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Scene {
    #[default]
    Title,
    Demo,
    Play,
    Paused,
    GameOver,
    Ending,
}

/// The best score in each mode.
#[derive(Data, Clone, Copy, Default)]
pub struct Records {
    best: [u32; 2],
}

impl Saved for Records {
    const VERSION: u32 = 1;
}

#[derive(Data, Default)]
pub struct Game {
    #[watch]
    scene: Scene,
    /// Frames since the scene began.
    age: u32,
    mode: Mode,
    pub records: Records,
    is_new_record: bool,
    /// What the demo is holding.
    demo_pad: Pad,
    fight: Fight,
}

#[cart]
impl Game {
    pub fn enter(&mut self, scene: Scene) {
        self.scene = scene;
        self.age = 0;
        BEAMS.stop();
        match scene {
            Scene::Title => {
                backdrop::set_up();
                title::set_up(&mut self.fight);
                play(HALLOW_TUNE);
            }
            Scene::GameOver => play(LAMENT),
            Scene::Ending => play(ENDING_TUNE),
            Scene::Demo | Scene::Play | Scene::Paused => {}
        }
    }

    pub fn update(&mut self) {
        let held = pad(0);
        let starts = held.pressed(Button::Start);
        self.age += 1;
        match self.scene {
            Scene::Title => self.choose(held),
            Scene::Demo => self.demonstrate(held),
            Scene::Play if starts => {
                Music::pause();
                BEAMS.stop();
                play(CURSOR);
                self.scene = Scene::Paused;
            }
            Scene::Play => self.advance(held),
            Scene::Paused if starts => {
                Music::resume();
                self.scene = Scene::Play;
            }
            Scene::Paused if held.pressed(Button::Select) => {
                self.keep_record();
                self.enter(Scene::Title);
            }
            Scene::Paused => {}
            Scene::GameOver | Scene::Ending if starts && self.age > RESULTS_FRAMES => {
                self.enter(Scene::Title);
            }
            Scene::GameOver => self.fight.update_scenery(),
            Scene::Ending => self.celebrate(),
        }
    }

    fn choose(&mut self, held: Pad) {
        title::update(&mut self.fight);
        if held.pressed(Button::Start) || held.pressed(Button::A) {
            play(CONFIRM);
            self.fight.begin(self.mode, seed().wrapping_add(self.age));
            self.enter(Scene::Play);
        } else if held.pressed(Button::Up) || held.pressed(Button::Down) {
            play(CURSOR);
            self.mode = self.mode.pick(Mode::Normal, Mode::Easy);
            self.age = FADE_FRAMES;
        } else if self.age > TITLE_FRAMES {
            self.fight.begin(Mode::Easy, seed());
            self.enter(Scene::Demo);
        }
    }

    fn demonstrate(&mut self, held: Pad) {
        self.demo_pad = demo::steer(self.demo_pad, &self.fight);
        self.fight.update(self.demo_pad);
        if held.any_pressed() || self.age > DEMO_FRAMES || self.fight.is_over() {
            self.enter(Scene::Title);
        }
    }

    fn advance(&mut self, held: Pad) {
        let vanishings = self.fight.vanishings;
        self.fight.update(held);
        if self.fight.vanishings > vanishings {
            // The next summoning starts the score again.
            self.keep_record();
        } else if self.fight.is_over() {
            self.keep_record();
            if self.fight.world.hero.is_alive() {
                title::set_view(&mut self.fight);
                self.enter(Scene::Ending);
            } else {
                self.enter(Scene::GameOver);
            }
        }
    }

    fn celebrate(&mut self) {
        let world = &mut self.fight.world;
        if self.age.is_multiple_of(16) {
            let pos = world.dice.point_in(world.camera.view);
            world.effects.confetti(pos, 18);
        }
        self.fight.update_scenery();
    }

    fn keep_record(&mut self) {
        let best = &mut self.records.best[self.mode as usize];
        self.is_new_record = self.fight.world.score > *best;
        if self.is_new_record {
            *best = self.fight.world.score;
            store_save(self.records);
        }
    }

    pub fn show(&self) {
        let fades_in = !matches!(self.scene, Scene::Paused | Scene::GameOver);
        let left = FADE_FRAMES.saturating_sub(self.age) * fades_in as u32;
        fade_to(Color::WHITE, Fx::ratio(left as i32, FADE_FRAMES as i32));
        match self.scene {
            Scene::Title => title::show(&self.fight, self.mode, self.records.best),
            Scene::Ending => self.show_ending(),
            _ => {
                self.fight.show();
                self.show_over_fight();
            }
        }
    }

    fn show_over_fight(&self) {
        let pen = Pen::at(160, 0).centered().outline(INK);
        if self.scene == Scene::GameOver {
            let boss = &self.fight.boss;
            let left = (boss.weak_spot.life + boss.queen.life) * 100;
            let whole = WEAK_SPOT_VITALS.life + QUEEN_VITALS.life;
            FRONT.draw(GAME_OVER, xy(160, 100));
            self.show_results();
            text!(
                pen.moved(0, 142),
                "The Queen needed a new ornament.\nShe had {}% of her life left.",
                (left + whole - 1) / whole
            );
            return;
        }
        panel::show(&self.fight);
        if self.scene == Scene::Paused {
            FRONT.draw(PAUSED, xy(160, 84));
            card(Rect::new(96, 104, 128, 36));
            text!(pen.moved(0, 111), "START: fight on\nSELECT: give up");
        } else if self.scene == Scene::Demo && self.age & 32 == 0 {
            text!(pen.moved(0, 188), "DEMO - PRESS START");
        }
    }

    /// The head takes the Queen's wings, and the heroine flies beside it.
    fn show_ending(&self) {
        self.fight.show_land();
        self.fight.world.effects.show();
        let bob = vec2(0, sway(self.age, 130) * 4);
        FRONT.draw(QUEEN_WINGS.tag("beat"), FREED + bob - xy(32, 12));
        let tilt = Angle::degrees(5.0) * sway(self.age + 30, 130);
        FRONT
            .rotate(tilt)
            .draw(HEAD.tag("freed"), FREED + bob - xy(16, -6));
        let (facing_it, witch) = (FRONT.flip_x(true), FREED + xy(58, 6) - bob);
        facing_it.draw(WINGS.tag("flap"), witch);
        facing_it.draw(WITCH.tag("fly"), witch + xy(0, 9));
        FRONT.draw(VICTORY, xy(160, 15));
        self.show_results();
        text!(
            Pen::at(160, 142).centered().outline(INK),
            "The head is off the hook.\nIt is keeping her wings."
        );
    }

    fn show_results(&self) {
        card(Rect::new(36, 135, 248, 68));
        let (world, seconds) = (&self.fight.world, self.fight.frames / 60);
        let pen = Pen::at(160, 171).centered();
        text!(
            pen.color(const { BLUE.at(3) }),
            "Time {}:{:02}   Hits taken {}",
            seconds / 60,
            seconds % 60,
            world.hero.hits_taken
        );
        let gold = pen.moved(0, 14).color(const { YELLOW.at(3) });
        if self.is_new_record {
            text!(gold, "Score {}, a new record!", world.score);
        } else {
            text!(gold, "Score {}", world.score);
        }
        if self.age > RESULTS_FRAMES && self.age & 32 == 0 {
            text!(pen.moved(0, 37).outline(INK), "PRESS START");
        }
    }
}
