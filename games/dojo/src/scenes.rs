//! From the title to the ending.
//!
//! The kit's shell is used in parts, since a death must lead back into play with one press: a score
//! goes into the table as it is made, and waits there for its initials.

use crate::art::colors::INK;
use crate::hero::Stance;
use crate::levels::LEVEL_COUNT;
use crate::menus::{self, SHELL, THEME};
use crate::records::{Records, Scores};
use crate::screens::Tally;
use crate::shrines::Bookmark;
use crate::sounds::{CLEARED, ENDING_TUNE, LAMENT, TITLE_TUNE};
use crate::stage::Stage;
use crate::{demo, panel, screens};
use vblank_kit::prelude::*;
use vblank_kit::shell::Paused;
use vblank_kit::ui::{Choice, Menu};

const DEMO_LEVEL: usize = 5;
const CLEARED_FRAMES: u32 = 220;
const GAME_OVER_FRAMES: u32 = 72;
/// The ending ignores the pad for this long, so that a last press does not skip it.
const DEAF_FRAMES: u32 = 45;
const FADE_FRAMES: u32 = 12;

const HEALTH_POINTS: u32 = 500;
/// Each second under par is worth `SECOND_POINTS`.
const PAR_SECONDS: u32 = 180;
const SECOND_POINTS: u32 = 20;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Scene {
    #[default]
    Title,
    Levels,
    Scores,
    Options,
    Demo,
    Play,
    Paused,
    Cleared,
    GameOver,
    Ending,
}

#[derive(Data, Default)]
pub struct Game {
    #[watch]
    scene: Scene,
    /// Frames since the scene began.
    age: u32,
    records: Records,
    /// The table as it was before this run.
    rivals: Scores,
    /// Whether this run has come as far as "Continue", which from then on follows it.
    is_leading: bool,
    tally: Tally,
    /// What the demo is holding.
    demo_pad: Pad,
    stage: Stage,
}

#[cart]
pub async fn run(game: &mut Game) {
    game.records = Records::load();
    game.records.volumes.apply();
    loop {
        let first = if game.records.can_continue() {
            "Continue"
        } else {
            "Start"
        };
        let is_unsigned = game.records.unsigned.is_some();
        let scores = if is_unsigned {
            "Sign your score"
        } else {
            "Best scores"
        };
        game.enter(Scene::Title);
        let items = [first, "Levels", scores, "Options"];
        match SHELL.title(game, |game| game.show(), items).await {
            Some(0) => {
                let (level, bookmark) = (game.records.level, game.records.bookmark);
                play_run(game, level, bookmark).await;
            }
            Some(1) => {
                if let Some(level) = choose_level(game).await {
                    play_run(game, level, None).await;
                }
            }
            Some(2) => show_scores(game).await,
            Some(_) => {
                game.enter(Scene::Options);
                let mut volumes = game.records.volumes;
                SHELL.options(game, |game| game.show(), &mut volumes).await;
                game.records.volumes = volumes;
                store_save(game.records);
            }
            None => {
                game.stage.begin(DEMO_LEVEL, 0, 0);
                game.enter(Scene::Demo);
                SHELL.demo(game, |game| game.demonstrate()).await;
            }
        }
    }
}

#[cart]
async fn choose_level(game: &mut Game) -> Option<usize> {
    game.enter(Scene::Levels);
    let mut menu = (Menu::new(&THEME).heading("Levels"))
        .wider(menus::RECORD_WIDTH)
        .starting_at(game.records.level - 1);
    let mut choice = None;
    // One more frame is shown after a choice, so that what follows does not see its press.
    loop {
        game.advance_fade();
        screens::vista(game.age);
        menus::show_levels(&mut menu, &game.records);
        frame().await;
        match choice {
            Some(Choice::Item(index)) => return Some(index + 1),
            Some(Choice::Cancelled) => return None,
            None => choice = menu.update(),
        }
    }
}

#[cart]
async fn show_scores(game: &mut Game) {
    game.enter(Scene::Scores);
    let (place, last) = (game.records.unsigned, game.records.initials);
    if place.is_some() {
        let initials = SHELL.initials(game, |game| game.show(), last).await;
        game.records.sign(initials);
        store_save(game.records);
    }
    let table = game.records.scores;
    SHELL.scores(game, |game| game.show(), table, place).await;
}

/// One run, to a death, the ending, or the pause menu's "Give up".
#[cart]
async fn play_run(game: &mut Game, level: usize, bookmark: Option<Bookmark>) {
    game.rivals = game.records.scores;
    game.is_leading = false;
    game.begin(level, bookmark, 0);
    loop {
        game.show();
        frame().await;
        let starts = pad(0).pressed(Button::Start);
        match game.scene {
            Scene::Play if starts => {
                game.scene = Scene::Paused;
                let mut volumes = game.records.volumes;
                let paused = SHELL.pause(game, |game| game.show(), &mut volumes).await;
                game.records.volumes = volumes;
                store_save(game.records);
                if paused == Paused::Quit {
                    break;
                }
                game.scene = Scene::Play;
            }
            Scene::GameOver if game.age >= GAME_OVER_FRAMES => return,
            Scene::Cleared if game.age >= CLEARED_FRAMES => game.go_on(),
            Scene::Ending if starts && game.age > DEAF_FRAMES => break,
            Scene::Ending => {}
            _ => game.play_frame(),
        }
    }
    if game.rivals.place_of(game.stage.world.score).is_some() {
        show_scores(game).await;
    }
}

#[cart]
impl Game {
    fn enter(&mut self, scene: Scene) {
        // The title and its pages share one picture, which goes on behind them.
        if !(self.scene.is_menu() && scene.is_menu()) {
            self.age = 0;
        }
        self.scene = scene;
        match scene {
            Scene::Title | Scene::Levels | Scene::Scores | Scene::Options => {
                TITLE_TUNE.keep_playing()
            }
            Scene::Play | Scene::Demo => play(self.stage.theme().tune),
            Scene::Cleared => play(CLEARED),
            Scene::GameOver => play(LAMENT),
            Scene::Ending => play(ENDING_TUNE),
            Scene::Paused => {}
        }
    }

    fn begin(&mut self, level: usize, bookmark: Option<Bookmark>, score: u32) {
        (self.stage).begin(level, score, self.records.cranes[level - 1]);
        if let Some(bookmark) = bookmark {
            self.stage.resume(bookmark);
        }
        self.keep_records();
        self.enter(Scene::Play);
    }

    fn go_on(&mut self) {
        if self.stage.number == LEVEL_COUNT {
            self.records.level = 1;
            self.records.bookmark = None;
            store_save(self.records);
            self.enter(Scene::Ending);
        } else {
            self.begin(self.stage.number + 1, None, self.stage.world.score);
        }
    }

    fn demonstrate(&mut self) -> bool {
        self.demo_pad = demo::steer(self.demo_pad, &self.stage);
        self.stage.update(self.demo_pad);
        self.show();
        !self.stage.is_lost()
    }

    fn play_frame(&mut self) {
        let (score, bookmark) = (self.stage.world.score, self.stage.bookmark);
        self.stage.update(pad(0));
        if self.scene == Scene::Play && self.stage.is_lost() {
            self.enter(Scene::GameOver);
        } else if self.scene == Scene::Play && self.stage.is_cleared() {
            self.clear_level();
        }
        if self.stage.world.score != score || self.stage.bookmark != bookmark {
            self.keep_records();
        }
    }

    fn clear_level(&mut self) {
        let best = &mut self.records.times[self.stage.number - 1];
        let world = &mut self.stage.world;
        world.hero.take(Stance::Bow);
        let time = (!self.stage.was_resumed).then_some(world.clock);
        let is_best = time.is_some() && best.is_none_or(|best| world.clock < best);
        if is_best {
            *best = time;
        }
        let seconds_left = time.map_or(0, |frames| PAR_SECONDS.saturating_sub(frames / 60));
        self.tally = Tally {
            health_points: world.hero.health as u32 * HEALTH_POINTS,
            time_points: seconds_left * SECOND_POINTS,
            time,
            is_best,
        };
        world.score += self.tally.health_points + self.tally.time_points;
        self.enter(Scene::Cleared);
    }

    fn keep_records(&mut self) {
        let (records, stage) = (&mut self.records, &self.stage);
        records.post(self.rivals, stage.world.score);
        records.furthest = records.furthest.max(stage.number);
        self.is_leading = self.is_leading || records.is_caught_up(stage.number, stage.bookmark);
        if self.is_leading {
            records.level = stage.number;
            records.bookmark = stage.bookmark;
        }
        records.cranes[stage.number - 1] = stage.world.cranes;
        store_save(self.records);
    }

    /// Makes the scene a frame older. It is called once for each frame that is drawn.
    fn advance_fade(&mut self) {
        self.age += 1;
        let dark = match self.scene {
            Scene::Cleared => (self.age + FADE_FRAMES).saturating_sub(CLEARED_FRAMES),
            Scene::GameOver => (self.age + FADE_FRAMES).saturating_sub(GAME_OVER_FRAMES),
            _ => FADE_FRAMES.saturating_sub(self.age),
        };
        fade_to(INK, Fx::ratio(dark as i32, FADE_FRAMES as i32));
    }

    fn show(&mut self) {
        self.advance_fade();
        match self.scene {
            Scene::Title => screens::title(self.age),
            Scene::Levels | Scene::Scores | Scene::Options => screens::vista(self.age),
            Scene::Ending => screens::ending(self.stage.world.score, &self.records, self.age),
            _ => {
                self.stage.show();
                panel::show(&self.stage);
                match self.scene {
                    Scene::Play => screens::level_name(&self.stage),
                    Scene::Cleared => screens::cleared(self.tally, self.stage.world.cranes),
                    Scene::GameOver => screens::game_over(),
                    _ => {}
                }
            }
        }
    }
}

#[cart]
impl Scene {
    fn is_menu(self) -> bool {
        matches!(
            self,
            Scene::Title | Scene::Levels | Scene::Scores | Scene::Options
        )
    }
}
