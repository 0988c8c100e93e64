//! From the title to the ending.

use crate::art::colors::INK;
use crate::hero::Stance;
use crate::levels::LEVEL_COUNT;
use crate::shrines::Bookmark;
use crate::sounds::{CLEARED, CONFIRM, CURSOR, ENDING_TUNE, LAMENT, TITLE_TUNE};
use crate::stage::Stage;
use crate::{demo, panel, screens};
use vblank_kit::prelude::*;

const TITLE_FRAMES: u32 = 12 * 60;
const DEMO_FRAMES: u32 = 20 * 60;
const DEMO_LEVEL: usize = 5;
const CLEARED_FRAMES: u32 = 200;
const GAME_OVER_FRAMES: u32 = 5 * 60;
/// The last screens ignore the pad for this long, so that a last press does not skip them.
const DEAF_FRAMES: u32 = 45;
const FADE_FRAMES: u32 = 20;

const HEALTH_POINTS: u32 = 500;
/// Each second under par is worth `SECOND_POINTS`.
const PAR_SECONDS: u32 = 180;
const SECOND_POINTS: u32 = 20;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Scene {
    #[default]
    Title,
    Demo,
    Play,
    Paused,
    Cleared,
    GameOver,
    Ending,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Records {
    pub best: u32,
    /// The furthest level reached.
    pub furthest: usize,
    /// The last shrine lit in that level.
    pub bookmark: Option<Bookmark>,
}

#[cart]
impl Records {
    /// Whether continuing would begin anywhere but where a new game does.
    pub fn can_continue(self) -> bool {
        self.furthest > 1 || self.bookmark.is_some()
    }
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
    records: Records,
    /// Whether the title's cursor is on "Continue".
    continues: bool,
    /// The points for health and for time in the level just cleared.
    bonus: (u32, u32),
    /// What the demo is holding.
    demo_pad: Pad,
    stage: Stage,
}

#[cart]
impl Game {
    pub fn power_on(&mut self) {
        self.records = load_save::<Records>().unwrap_or_default();
        self.records.furthest = self.records.furthest.clamp(1, LEVEL_COUNT);
        self.enter(Scene::Title);
    }

    fn enter(&mut self, scene: Scene) {
        self.scene = scene;
        self.age = 0;
        match scene {
            Scene::Title => {
                self.continues = self.records.can_continue();
                play(TITLE_TUNE);
            }
            Scene::Play | Scene::Demo => play(self.stage.theme().tune),
            Scene::Cleared => play(CLEARED),
            Scene::GameOver => play(LAMENT),
            Scene::Ending => play(ENDING_TUNE),
            Scene::Paused => {}
        }
    }

    pub fn update(&mut self) {
        let held = pad(0);
        let starts = held.pressed(Button::Start);
        self.age += 1;
        match self.scene {
            Scene::Title => self.choose(held),
            Scene::Play if starts => {
                Music::pause();
                play(CURSOR);
                self.scene = Scene::Paused;
            }
            Scene::Paused if starts => {
                Music::resume();
                self.scene = Scene::Play;
            }
            Scene::Paused if held.pressed(Button::Select) => {
                self.keep_records();
                self.enter(Scene::Title);
            }
            Scene::Paused => {}
            Scene::Cleared if self.age > CLEARED_FRAMES => self.go_on(),
            Scene::GameOver | Scene::Ending => {
                let is_over = self.scene == Scene::GameOver && self.age > GAME_OVER_FRAMES;
                let skips = starts || (held.pressed(Button::A) && self.scene == Scene::GameOver);
                if is_over || (skips && self.age > DEAF_FRAMES) {
                    self.enter(Scene::Title);
                }
            }
            Scene::Demo | Scene::Play | Scene::Cleared => self.run_stage(held),
        }
    }

    fn choose(&mut self, held: Pad) {
        let moves = held.pressed(Button::Up) || held.pressed(Button::Down);
        if held.pressed(Button::Start) || held.pressed(Button::A) {
            play(CONFIRM);
            let furthest = self.records.furthest;
            self.begin(if self.continues { furthest } else { 1 }, 0);
            if let Some(bookmark) = self.records.bookmark.filter(|_| self.continues) {
                self.stage.resume(bookmark);
            }
        } else if moves && self.records.can_continue() {
            play(CURSOR);
            self.continues = !self.continues;
            self.age = FADE_FRAMES;
        } else if self.age > TITLE_FRAMES {
            self.stage.begin(DEMO_LEVEL, 0);
            self.enter(Scene::Demo);
        }
    }

    fn begin(&mut self, level: usize, score: u32) {
        self.stage.begin(level, score);
        self.keep_records();
        self.enter(Scene::Play);
    }

    fn go_on(&mut self) {
        if self.stage.number == LEVEL_COUNT {
            self.keep_records();
            self.enter(Scene::Ending);
        } else {
            self.begin(self.stage.number + 1, self.stage.world.score);
        }
    }

    fn run_stage(&mut self, held: Pad) {
        let is_demo = self.scene == Scene::Demo;
        if is_demo {
            self.demo_pad = demo::steer(self.demo_pad, &self.stage);
        }
        let (clock, bookmark) = (self.stage.world.clock, self.stage.bookmark);
        self.stage
            .update(if is_demo { self.demo_pad } else { held });
        if is_demo {
            if held.any_pressed() || self.age > DEMO_FRAMES || self.stage.is_lost() {
                self.enter(Scene::Title);
            }
        } else if self.stage.is_lost() {
            self.keep_records();
            self.enter(Scene::GameOver);
        } else if self.scene == Scene::Play && self.stage.is_cleared() {
            self.stage.world.hero.take(Stance::Bow);
            let seconds_left = PAR_SECONDS.saturating_sub(clock / 60);
            let health = self.stage.world.hero.health as u32;
            self.bonus = (health * HEALTH_POINTS, seconds_left * SECOND_POINTS);
            self.stage.world.score += self.bonus.0 + self.bonus.1;
            self.enter(Scene::Cleared);
        } else if self.stage.bookmark != bookmark {
            self.keep_records();
        }
    }

    fn keep_records(&mut self) {
        let (records, stage) = (&mut self.records, &self.stage);
        records.best = records.best.max(stage.world.score);
        if stage.number > records.furthest {
            records.furthest = stage.number;
            records.bookmark = None;
        } else if stage.number == records.furthest {
            records.bookmark = stage.bookmark.or(records.bookmark);
        }
        store_save(self.records);
    }

    pub fn show(&self) {
        let dark = match self.scene {
            Scene::Cleared => (self.age + FADE_FRAMES).saturating_sub(CLEARED_FRAMES),
            Scene::Paused | Scene::GameOver => 0,
            _ => FADE_FRAMES.saturating_sub(self.age),
        };
        fade_to(INK, Fx::ratio(dark as i32, FADE_FRAMES as i32));
        let score = self.stage.world.score;
        match self.scene {
            Scene::Title => screens::title(self.records, self.continues, self.age),
            Scene::Ending => screens::ending(score, self.records.best, self.age),
            _ => {
                self.stage.show();
                panel::show(&self.stage);
            }
        }
        match self.scene {
            Scene::Demo => screens::demo(self.age),
            Scene::Play => screens::level_name(&self.stage),
            Scene::Paused => screens::paused(),
            Scene::Cleared => screens::cleared(self.bonus),
            Scene::GameOver => screens::game_over(score, self.records.best),
            Scene::Title | Scene::Ending => {}
        }
    }
}
