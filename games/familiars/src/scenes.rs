//! A whole game, and the two ways in which it ends.

use crate::art::colors::{MIST, PAPER, SUN};
use crate::art::hero::HERO;
use crate::element::{ELEMENTS, Element};
use crate::hud::{centered, headline, panel, prompt};
use crate::{Game, Scene, audio, battle, menus};
use vblank_kit::prelude::*;

const FADE_FRAMES: u32 = 16;

/// A last screen ignores buttons for this long, so that a player still fighting does not skip it.
const DEAF_FRAMES: u32 = 90;

#[cart]
impl Game {
    /// Cuts to a scene, which fades in.
    pub(crate) fn enter(&mut self, scene: Scene) {
        self.scene = scene;
        self.clock = 0;
        self.veil.start(FADE_FRAMES);
        Layer::BACK.hide();
    }

    pub(crate) fn lift_veil(&mut self) {
        self.veil.tick();
        fade_to(
            Color::BLACK,
            Fx::ratio(self.veil.left() as i32, FADE_FRAMES as i32),
        );
    }

    pub(crate) fn keep_record(&mut self) {
        if self.world.score > self.records.best {
            self.records.best = self.world.score;
            store_save(self.records);
        }
    }
}

/// Ends a frame that has no fight in it.
#[cart]
pub async fn linger(game: &mut Game) {
    game.clock += 1;
    game.lift_veil();
    frame().await;
}

/// Where an element stands when all four are in a row.
#[cart]
pub fn place_in_row(element: Element, y: i32) -> Vec2 {
    xy(52 + 72 * element as i32, y)
}

/// One game: four fights in any order, with another try after each defeat.
#[cart]
pub async fn quest(game: &mut Game) {
    game.beaten = [false; 4];
    game.world.score = 0;
    game.world.rank = 0;
    game.world.element = Element::Water;
    while game.world.rank < 4 {
        menus::choose(game).await;
        let has_won = battle::fight(game).await;
        if has_won {
            game.beaten[game.world.element as usize] = true;
            game.world.rank += 1;
        } else {
            let goes_on = game_over(game).await;
            if !goes_on {
                return;
            }
            game.world.score = 0;
        }
    }
    ending(game).await;
}

/// Says whether the player wants another try.
#[cart]
async fn game_over(game: &mut Game) -> bool {
    game.scene = Scene::GameOver;
    play(audio::LAMENT);
    for _ in 0..DEAF_FRAMES {
        game.advance(Pad::default());
        game.show_battle();
        frame().await;
    }
    // Only now, as her last bolts may still have scored.
    game.keep_record();
    loop {
        game.show_battle();
        panel(76, 88);
        headline(84, "GAME OVER");
        show_scores(game, 112);
        text!(centered(131, SUN), "START: TRY AGAIN FROM 0 POINTS");
        text!(centered(145, MIST), "SELECT: GIVE UP");
        frame().await;
        if pad(0).pressed(Button::Start) || pad(0).pressed(Button::Select) {
            return pad(0).pressed(Button::Start);
        }
    }
}

#[cart]
fn show_scores(game: &Game, y: i32) {
    let best = game.records.best;
    text!(
        centered(y, PAPER),
        "SCORE {:06}   BEST {:06}",
        game.world.score,
        best
    );
}

/// The pets come back small, and parade after the hero.
#[cart]
async fn ending(game: &mut Game) {
    game.enter(Scene::Ending);
    play(audio::ENDING_TUNE);
    loop {
        headline(8, "THE END");
        text!(
            centered(34, PAPER),
            "The wizards promise to keep no more pets."
        );
        text!(
            centered(47, PAPER),
            "Four small familiars hatch from the dust,"
        );
        text!(centered(60, PAPER), "and they all want to follow you home.");
        let lead = game.clock as i32 / 2 + 290;
        for element in ELEMENTS {
            let school = element.school();
            draw(
                school.wizard.float.at(game.clock),
                place_in_row(element, 108),
            );
            let x = (lead - 44 - 60 * element as i32) % 400 - 40;
            draw(school.cub.at(game.clock), xy(x, 167));
        }
        draw(HERO.tag("right").at(game.clock), xy(lead % 400 - 40, 178));
        show_scores(game, 196);
        if game.clock > DEAF_FRAMES {
            prompt(209, game.clock, "PRESS START");
        }
        linger(game).await;
        if game.clock > DEAF_FRAMES && pad(0).pressed(Button::Start) {
            return;
        }
    }
}
