//! A whole quest, and the ways in which it ends.

use crate::art::colors::PAPER;
use crate::art::hero::HERO;
use crate::art::interface::THEME;
use crate::battle::{self, Outcome, Stage};
use crate::element::{ELEMENTS, Element};
use crate::hud::{self, centered, headline, prompt};
use crate::menus::{self, SHELL, confirms};
use crate::rank::Showing;
use crate::{Game, Scene, audio};
use vblank_kit::prelude::*;
use vblank_kit::ui::Menu;

/// A last screen ignores buttons for this long, so that a player still fighting does not skip it.
pub const DEAF_FRAMES: u32 = 70;

const WIZARD_POINTS: u32 = 3000;
const POINTS_PER_HEART: u32 = 500;
/// A fight that is shorter than this earns points for each second saved.
const BONUS_SECONDS: u32 = 150;
const POINTS_PER_SECOND: u32 = 40;

#[cart]
impl Game {
    pub(crate) fn enter(&mut self, scene: Scene) {
        self.scene = scene;
        self.clock = 0;
        Layer::BACK.hide();
    }
}

/// Where an element stands when all four are in a row.
#[cart]
pub fn place_in_row(element: Element, y: i32) -> Vec2 {
    xy(52 + 72 * element as i32, y)
}

#[cart]
pub async fn quest(game: &mut Game) {
    game.beaten = [false; 4];
    game.journey = Showing::default();
    game.quest_best = 0;
    game.earlier_scores = game.progress.records.scores;
    game.world.score = 0;
    game.world.victories = 0;
    game.world.element = Element::Water;
    let mut goes_on = true;
    while goes_on && game.world.victories < 4 {
        goes_on = menus::choose(game).await;
        if !goes_on {
            break;
        }
        goes_on = fight(game).await;
        SHELL.transition.cover(game, hud::show_battle).await;
        if game.world.hero.health == 0 {
            game.world.score = 0;
        }
    }
    if goes_on {
        ending(game).await;
    }
    results(game).await;
}

/// A pet and its wizard. Says whether the quest goes on.
#[cart]
async fn fight(game: &mut Game) -> bool {
    battle::open(game, Stage::Pet).await;
    let mut outcome = battle::bout(game).await;
    if outcome == Outcome::Won {
        game.begin_duel();
        outcome = battle::bout(game).await;
    }
    let showing = game.showing();
    game.journey.seconds += showing.seconds;
    game.journey.wounds += showing.wounds;
    game.keep_score();
    match outcome {
        Outcome::Quit => false,
        Outcome::Lost => game_over(game, "Try again from 0 points").await,
        Outcome::Won => {
            celebrate(game, showing).await;
            true
        }
    }
}

#[cart]
async fn celebrate(game: &mut Game, showing: Showing) {
    let world = &mut game.world;
    let for_wizard = world.worth(WIZARD_POINTS);
    let for_hearts = world.worth(world.hero.health * POINTS_PER_HEART);
    let for_speed = world.worth(BONUS_SECONDS.saturating_sub(showing.seconds) * POINTS_PER_SECOND);
    world.score += for_wizard + for_hearts + for_speed;
    world.victories += 1;
    game.beaten[game.world.element as usize] = true;
    game.journey.par_seconds += showing.par_seconds;
    game.scene = Scene::Victory;
    game.keep_rank(showing.rank());
    game.keep_score();
    play(audio::FANFARE);
    battle::settle(game, DEAF_FRAMES).await;
    loop {
        hud::show_victory(game);
        hud::show_tally(for_wizard, for_hearts, for_speed);
        frame().await;
        if confirms() {
            return;
        }
    }
}

/// Says whether the player wants another try.
#[cart]
pub async fn game_over(game: &mut Game, offer: &'static str) -> bool {
    game.scene = Scene::GameOver;
    game.world.dispel();
    play(audio::LAMENT);
    battle::settle(game, DEAF_FRAMES).await;
    // B is the roll, so it must not be a way to give up.
    loop {
        let menu = Menu::new(&THEME).around(xy(160, 128));
        let items = [offer, "Give up"];
        let chosen = menu.choose(game, hud::show_defeat, items).await;
        if let Some(index) = chosen {
            return index == 0;
        }
    }
}

#[cart]
async fn ending(game: &mut Game) {
    game.enter(Scene::Ending);
    play(audio::ENDING_TUNE);
    SHELL.transition.uncover(game, show_ending).await;
    while game.clock <= DEAF_FRAMES || !confirms() {
        show_ending(game);
        frame().await;
    }
    SHELL.transition.cover(game, show_ending).await;
}

/// The pets come back small, and parade after the hero.
#[cart]
fn show_ending(game: &mut Game) {
    game.clock += 1;
    headline(4, "THE END");
    let pen = centered(26, PAPER);
    text!(pen, "The wizards promise to keep no more pets.");
    text!(
        pen.moved(0, 12),
        "Four small familiars hatch from the dust,"
    );
    text!(pen.moved(0, 24), "and they all want to follow you home.");
    let lead = game.clock as i32 / 2 + 290;
    for element in ELEMENTS {
        let school = element.school();
        let side = [22, 58, 262, 298][element as usize];
        draw(school.wizard.float.at(game.clock), xy(side, 108));
        let x = (lead - 48 - 60 * element as i32) % 400 - 40;
        draw(school.cub.at(game.clock), xy(x, 176));
    }
    draw(HERO.tag("right").at(game.clock), xy(lead % 400 - 40, 183));
    hud::show_rank(76, game.journey);
    text!(centered(132, PAPER), "SCORE {:06}", game.world.score);
    if game.clock > DEAF_FRAMES {
        prompt(210, game.clock, "PRESS START");
    }
}

/// Asks for initials and shows the table, if the quest has earned a line of it.
#[cart]
async fn results(game: &mut Game) {
    let place = game.earlier_scores.place_of(game.quest_best);
    if place.is_none() {
        return;
    }
    game.enter(Scene::Results);
    audio::TITLE_TUNE.keep_playing();
    SHELL.transition.uncover(game, menus::show_title).await;
    let last = game.progress.records.initials;
    let initials = SHELL.initials(game, menus::show_title, last).await;
    game.progress.records.initials = initials;
    game.keep_score();
    let table = game.progress.records.scores;
    SHELL.scores(game, menus::show_title, table, place).await;
}
