//! Any stage that has been reached, by itself and for no points.

use crate::art::interface::THEME;
use crate::battle::{self, Outcome, STAGES, Stage};
use crate::element::{ELEMENTS, Element};
use crate::menus::{SHELL, show_title};
use crate::{Game, Scene, audio, hud, scenes};
use vblank_kit::prelude::*;
use vblank_kit::ui::Menu;
use vblank_kit::{Format, Show, Sink};

#[derive(Data, Clone, Copy, Default)]
struct Lesson {
    element: Element,
    stage: Stage,
}

#[cart]
impl Show for Lesson {
    fn show(&self, sink: &mut impl Sink, format: Format) {
        let school = self.element.school();
        let name = if self.stage.is_duel() {
            school.wizard_name
        } else {
            school.pet_name
        };
        name.show(sink, format);
        if matches!(self.stage, Stage::FuriousPet | Stage::FuriousWizard) {
            ", furious".show(sink, format);
        }
    }
}

#[cart]
fn lessons(game: &Game) -> Pool<Lesson, 16> {
    let mut lessons: Pool<Lesson, 16> = Pool::default();
    for element in ELEMENTS {
        for stage in STAGES {
            if (stage as u8) < game.progress.reached[element as usize] {
                lessons.push(Lesson { element, stage });
            }
        }
    }
    lessons
}

#[cart]
pub async fn practise(game: &mut Game) {
    let (lessons, menu) = (lessons(game), Menu::new(&THEME).rows(8));
    game.scene = Scene::Practice;
    if lessons.is_empty() {
        let menu = menu.heading("Meet a foe on a quest first");
        menu.choose(game, show_title, ["Back"]).await;
        return;
    }
    let menu = menu.heading("Practice");
    let chosen = menu.choose(game, show_title, lessons).await;
    if let Some(index) = chosen {
        SHELL.transition.cover(game, show_title).await;
        drill(game, lessons[index]).await;
    }
}

#[cart]
async fn drill(game: &mut Game, lesson: Lesson) {
    game.world.element = lesson.element;
    game.world.is_gentle = false;
    game.world.victories = 0;
    loop {
        game.world.score = 0;
        battle::open(game, lesson.stage).await;
        let outcome = battle::bout(game).await;
        let again = match outcome {
            Outcome::Quit => false,
            Outcome::Lost => scenes::game_over(game, "Try again").await,
            Outcome::Won => review(game).await,
        };
        SHELL.transition.cover(game, hud::show_battle).await;
        if !again {
            return;
        }
    }
}

/// Says whether the player wants to do better.
#[cart]
async fn review(game: &mut Game) -> bool {
    game.scene = Scene::Victory;
    play(audio::FANFARE);
    battle::settle(game, scenes::DEAF_FRAMES).await;
    let menu = Menu::new(&THEME).around(xy(160, 160));
    let items = ["Again", "Leave"];
    let chosen = menu.choose(game, hud::show_victory, items).await;
    chosen == Some(0)
}
