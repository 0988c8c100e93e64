//! The title screen, and the choice of a foe.

use crate::art::colors::{MIST, PAPER, SUN};
use crate::art::{LOGO, hero::HERO};
use crate::element::{ELEMENTS, Element};
use crate::hud::{centered, headline, prompt, show_controls};
use crate::scenes::{linger, place_in_row};
use crate::{Game, Scene, audio};
use vblank_kit::prelude::*;

const FRAMES_BEFORE_DEMO: u32 = 10 * 60;
/// Where the pets stand on the title screen: two in front, and two behind.
const GROUP_PHOTO: [Vec2; 4] = [xy(58, 140), xy(112, 100), xy(204, 104), xy(262, 140)];

#[cart]
fn confirms() -> bool {
    pad(0).pressed(Button::Start) || pad(0).pressed(Button::A)
}

/// Says whether a player has come. If none does, it is time for the demo.
#[cart]
pub async fn title(game: &mut Game) -> bool {
    game.enter(Scene::Title);
    audio::TITLE_TUNE.keep_playing();
    for _ in 0..FRAMES_BEFORE_DEMO {
        for element in ELEMENTS {
            show_motes(element, game.clock);
            let place = GROUP_PHOTO[element as usize];
            let pose = element
                .school()
                .pet
                .down
                .at(game.clock + 7 * element as u32);

            Style::SCREEN
                .priority(1 + (place.y > 112) as u32)
                .draw(pose, place);
        }
        let front = Style::SCREEN.priority(2);
        front.draw(LOGO, xy(160, 28));
        front.draw(HERO.tag("up").at(0), xy(160, 159));
        prompt(175, game.clock, "PRESS START");
        show_controls(190);
        text!(
            centered(213, SUN).font(Font::SMALL),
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

/// Specks of an element, rising behind its pet.
#[cart]
fn show_motes(element: Element, clock: u32) {
    for i in 0..10 {
        let risen = (clock * (2 + i % 3) / 6 + i * 53) % 160;
        let sway = Angle::turns((risen + i * 20) as i32, 80).sin() * 4;
        let root = place_in_row(element, 160) + xy((i * 37 % 90) as i32 - 45, 0);
        draw(
            element.school().dust.frame(risen as usize / 40),
            root + vec2(sway, -(risen as i32)),
        );
    }
}

#[cart]
pub async fn choose(game: &mut Game) {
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
    let chosen = game.world.school();
    let spin = Angle::turns(game.clock as i32 % 2400, 2400);
    Style::SCREEN
        .clip(Rect::new(0, 0, 320, 136))
        .rotate(spin)
        .draw(chosen.circle, xy(160, 62));
    draw(chosen.pet.down.at(game.clock), xy(160, 76));
    headline(3, "CHOOSE A FOE");
    let (left, right) = (Pen::at(42, 106).centered(), Pen::at(278, 106).centered());
    draw(chosen.wizard.float.at(game.clock), xy(278, 76));
    text!(right.color(chosen.color), "{}", chosen.wizard_name);
    text!(left.moved(0, -42).color(MIST), "FAMILIAR");
    text!(
        left.moved(0, -28).color(chosen.color),
        "{}",
        chosen.pet_name
    );
    text!(centered(127, PAPER), "{}", chosen.advice);
    for element in ELEMENTS {
        let school = element.school();
        let place = place_in_row(element, 172);
        let label = Pen::at_point(place).moved(0, 25).centered();
        if game.beaten[element as usize] {
            draw(school.wizard.beaten, place - xy(0, 6));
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
    prompt(212, game.clock, "PRESS A TO FIGHT");
}
