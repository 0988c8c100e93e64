//! The game from title to ending, apart from the fights.

use crate::art::colors::{MIST, PAPER, SUN};
use crate::art::{LOGO, hero::HERO};
use crate::element::{ELEMENTS, Element};
use crate::hud::{centred, headline, panel, prompt, show_controls};
use crate::{Game, Scene, audio, battle};
use vblank_kit::prelude::*;

const FADE_FRAMES: u32 = 16;
const FRAMES_BEFORE_DEMO: u32 = 10 * 60;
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
async fn linger(game: &mut Game) {
    game.clock += 1;
    game.lift_veil();
    frame().await;
}

#[cart]
fn confirms() -> bool {
    pad(0).pressed(Button::Start) || pad(0).pressed(Button::A)
}

/// Where an element stands when all four are in a row.
#[cart]
fn place_in_row(element: Element, y: i32) -> Vec2 {
    xy(52 + 72 * element as i32, y)
}

/// Says whether a player has come. If none does, it is time for the demo.
#[cart]
pub async fn title(game: &mut Game) -> bool {
    game.enter(Scene::Title);
    audio::TITLE_TUNE.keep_playing();
    for _ in 0..FRAMES_BEFORE_DEMO {
        for element in ELEMENTS {
            let is_inner = matches!(element, Element::Earth | Element::Fire);
            let pose = element
                .school()
                .pet
                .down
                .at(game.clock + 7 * element as u32);
            let place = place_in_row(element, if is_inner { 101 } else { 118 });
            Style::SCREEN.priority(!is_inner as u32).draw(pose, place);
        }
        let front = Style::SCREEN.priority(2);
        front.draw(LOGO, xy(160, 32));
        front.draw(HERO.tag("up").at(0), xy(160, 159));
        prompt(175, game.clock, "PRESS START");
        show_controls(190);
        text!(
            centred(213, SUN).font(Font::SMALL),
            "BEST {:06}",
            game.records.best
        );
        linger(game).await;
        if confirms() {
            return true;
        }
    }
    false
}

/// One game: four fights in any order, with another try after each defeat.
#[cart]
pub async fn quest(game: &mut Game) {
    game.beaten = [false; 4];
    game.world.score = 0;
    game.world.rank = 0;
    game.world.element = Element::Water;
    while game.world.rank < 4 {
        choose(game).await;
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

#[cart]
async fn choose(game: &mut Game) {
    game.enter(Scene::Choose);
    audio::TITLE_TUNE.keep_playing();
    play(audio::CHIME);
    skip_beaten(game, 1);
    loop {
        show_choice(game);
        linger(game).await;
        if confirms() {
            return;
        }
        if pad(0).pressed(Button::Right) || pad(0).pressed(Button::Left) {
            let places = if pad(0).pressed(Button::Right) { 1 } else { 3 };
            game.world.element = game.world.element.after(places);
            skip_beaten(game, places);
            play(audio::TICK);
        }
    }
}

#[cart]
fn skip_beaten(game: &mut Game, places: usize) {
    for _ in 0..3 {
        if game.beaten[game.world.element as usize] {
            game.world.element = game.world.element.after(places);
        }
    }
}

#[cart]
fn show_choice(game: &Game) {
    headline(5, "CHOOSE A FOE");
    let chosen = game.world.school();
    draw(chosen.pet.down.at(game.clock), xy(160, 86));
    let (left, right) = (Pen::at(50, 74).centered(), Pen::at(270, 74).centered());
    text!(left.color(MIST), "FAMILIAR");
    text!(left.moved(0, 14).color(chosen.color), "{}", chosen.pet_name);
    text!(right.color(MIST), "WIZARD");
    text!(
        right.moved(0, 14).color(chosen.color),
        "{}",
        chosen.wizard_name
    );
    for element in ELEMENTS {
        let school = element.school();
        let place = place_in_row(element, 166);
        let label = Pen::at_point(place).moved(0, 27).centered();
        if game.beaten[element as usize] {
            draw(school.wizard.beaten, place - xy(0, 8));
            text!(label.color(MIST), "BEATEN");
        } else if element == game.world.element {
            draw(school.portrait.at(game.clock), place);
            text!(label.color(school.color), "< {} >", school.name);
        } else {
            Style::SCREEN
                .translucent()
                .draw(school.portrait.at(0), place);
            text!(label.color(MIST), "{}", school.name);
        }
    }
    prompt(210, game.clock, "PRESS A TO FIGHT");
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
        text!(centred(131, SUN), "START: TRY AGAIN FROM 0 POINTS");
        text!(centred(145, MIST), "B: GIVE UP");
        frame().await;
        if pad(0).pressed(Button::Start) || pad(0).pressed(Button::B) {
            return pad(0).pressed(Button::Start);
        }
    }
}

#[cart]
fn show_scores(game: &Game, y: i32) {
    let best = game.records.best;
    text!(
        centred(y, PAPER),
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
            centred(34, PAPER),
            "The wizards have put away their staves."
        );
        text!(
            centred(47, PAPER),
            "Four small familiars hatch from the dust,"
        );
        text!(centred(60, PAPER), "and they all want to follow you home.");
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
