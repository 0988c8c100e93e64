//! From the title to the ending.

use crate::art::bosses::ZANMU;
use crate::art::colors::{GOLD, INK, PETAL};
use crate::art::hisami::HISAMI;
use crate::art::lettering::{DELIVERED, GAME_OVER, PAUSED};
use crate::art::panel::LIFE_ICON;
use crate::difficulty::Difficulty;
use crate::layers::{FIELD, FRONT, HEARTS};
use crate::sounds::{CONFIRM, CURSOR, ENDING_TUNE, LAMENT, TITLE_TUNE};
use crate::stage::Stage;
use crate::{demo, panel, title};
use vblank_kit::prelude::*;

const TITLE_FRAMES: u32 = 12 * 60;
const DEMO_FRAMES: u32 = 30 * 60;
/// The results ignore the pad for this long, so that a last press does not skip them.
const RESULTS_FRAMES: u32 = 90;
const FADE_FRAMES: i32 = 16;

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

/// The best score on each difficulty.
#[derive(Data, Clone, Copy, Default)]
pub struct Records {
    best: [u32; 3],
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
    difficulty: Difficulty,
    pub records: Records,
    is_new_record: bool,
    /// What the demo is holding.
    demo_pad: Pad,
    stage: Stage,
}

#[cart]
impl Game {
    pub fn enter(&mut self, scene: Scene) {
        self.scene = scene;
        self.age = 0;
        match scene {
            Scene::Title => TITLE_TUNE.keep_playing(),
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
                play(CURSOR);
                self.scene = Scene::Paused;
            }
            Scene::Play => self.fly(held),
            Scene::Paused if starts => {
                Music::resume();
                self.scene = Scene::Play;
            }
            Scene::Paused if held.pressed(Button::Select) => {
                self.keep_record();
                self.enter(Scene::Title);
            }
            Scene::Paused => {}
            Scene::GameOver | Scene::Ending => {
                self.stage.linger();
                if starts && self.age > RESULTS_FRAMES {
                    self.enter(Scene::Title);
                }
            }
        }
    }

    fn choose(&mut self, held: Pad) {
        let step = held.pressed(Button::Down) as usize + 2 * held.pressed(Button::Up) as usize;
        if held.pressed(Button::Start) || held.pressed(Button::A) {
            play(CONFIRM);
            self.stage
                .begin(self.difficulty, seed().wrapping_add(self.age));
            self.enter(Scene::Play);
        } else if step > 0 {
            play(CURSOR);
            self.difficulty = Difficulty::ALL[(self.difficulty as usize + step) % 3];
            self.age = FADE_FRAMES as u32;
        } else if self.age > TITLE_FRAMES {
            self.stage.begin(Difficulty::Normal, seed());
            self.enter(Scene::Demo);
        }
    }

    fn demonstrate(&mut self, held: Pad) {
        self.demo_pad = demo::steer(self.demo_pad, &self.stage);
        self.stage.update(self.demo_pad);
        if held.any_pressed() || self.age > DEMO_FRAMES || self.stage.is_lost() {
            self.enter(Scene::Title);
        }
    }

    fn fly(&mut self, held: Pad) {
        self.stage.update(held);
        let is_lost = self.stage.is_lost();
        if is_lost || self.stage.is_won() {
            self.keep_record();
            self.enter(if is_lost {
                Scene::GameOver
            } else {
                Scene::Ending
            });
        }
    }

    fn keep_record(&mut self) {
        let score = self.stage.world.tally.score;
        self.is_new_record = score > self.best();
        if self.is_new_record {
            self.records.best[self.difficulty as usize] = score;
            store_save(self.records);
        }
    }

    fn best(&self) -> u32 {
        self.records.best[self.difficulty as usize]
    }

    pub fn show(&self) {
        let fades_in = matches!(self.scene, Scene::Title | Scene::Demo | Scene::Play);
        let left = FADE_FRAMES - self.age.min(FADE_FRAMES as u32) as i32;
        fade_to(INK, Fx::ratio(left * fades_in as i32, FADE_FRAMES));
        if self.scene == Scene::Title {
            title::show(self.difficulty, self.records.best, self.age);
            return;
        }
        if self.scene == Scene::Ending {
            self.stage.world.backdrop.show(Vec2::ZERO);
        } else {
            self.stage.show();
        }
        let is_counted = self.scene != Scene::Demo;
        let score = self.stage.world.tally.score * is_counted as u32;
        panel::show(&self.stage.world, self.best().max(score));
        let pen = Pen::at(108, 0).centered().outline(INK);
        match self.scene {
            Scene::Demo if self.age & 32 == 0 => text!(pen.moved(0, 208), "DEMO - PRESS START"),
            Scene::Paused => {
                curtain(PAUSED, 84);
                text!(pen.moved(0, 110), "START: fly on\nSELECT: give up");
            }
            Scene::GameOver => {
                curtain(GAME_OVER, 56);
                text!(
                    pen.moved(0, 76),
                    "Game over. The chocolate\nmelts, undelivered."
                );
                self.show_results();
            }
            Scene::Ending => {
                show_delivery(self.age);
                self.show_results();
            }
            _ => {}
        }
    }

    fn show_results(&self) {
        let tally = &self.stage.world.tally;
        let names = Pen::at(36, 121).color(const { PETAL.at(3) }).outline(INK);
        let figures = Pen::at(180, 121).right_aligned().outline(INK);
        text!(
            names,
            "Hearts caught\nJuggles\nLongest chain\nLives earned\nScore"
        );
        text!(
            figures,
            "{}\n{}\n{}\n{}\n{}",
            tally.hearts,
            tally.juggles,
            tally.longest_chain,
            tally.lives_earned,
            tally.score
        );
        let pen = Pen::at(108, 188).centered().outline(INK);
        if self.is_new_record {
            text!(pen.color(const { GOLD.at(3) }), "A new record!");
        }
        if self.age > RESULTS_FRAMES && self.age & 32 == 0 {
            text!(pen.moved(0, 18), "PRESS START");
        }
    }
}

/// Dims the field, under a heading.
#[cart]
fn curtain(heading: Image, y: i32) {
    FRONT.translucent().rect(FIELD, INK);
    FRONT.draw(heading, xy(108, y));
}

/// The ending: a heart passes from Hisami to Zanmu.
#[cart]
fn show_delivery(age: u32) {
    const GIVER: Vec2 = xy(74, 60);
    const TAKER: Vec2 = xy(142, 56);
    title::rain_hearts(HEARTS, age);
    curtain(DELIVERED, 17);
    let bob = vec2(0, Angle::turns(age as i32 % 120, 120).sin() * 2);
    FRONT.draw(HISAMI.tag("right"), GIVER + bob);
    FRONT.draw(ZANMU.tag("level"), TAKER - bob);
    let passed = Ease::InOut.after(age.min(120) as i32, 120);
    FRONT.draw(LIFE_ICON, GIVER.lerp(TAKER - xy(18, 4), passed) - bob);
    let pen = Pen::at(108, 87).centered().outline(INK);
    text!(
        pen,
        "Zanmu sighs, and takes it.\n\"You could have knocked.\""
    );
}
