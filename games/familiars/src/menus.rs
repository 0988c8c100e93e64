//! The title screen, and the choice of a foe.

use crate::art::LOGO;
use crate::art::colors::{MIST, PAPER, SUN};
use crate::art::interface::THEME;
use crate::element::{ELEMENTS, Element};
use crate::hud::{centered, headline, prompt, show_controls};
use crate::scenes::{self, place_in_row};
use crate::{Game, Scene, audio, demo, practice};
use vblank_kit::prelude::*;
use vblank_kit::shell::Shell;
use vblank_kit::ui::Menu;

pub const SHELL: Shell = Shell {
    title_at: Some(MENU_AT),
    ..Shell::new(&THEME)
};

const MENU_AT: Vec2 = xy(160, 168);
/// Where the pets stand on the title screen: two in front, and two behind.
const GROUP_PHOTO: [Vec2; 4] = [xy(54, 148), xy(112, 96), xy(206, 100), xy(262, 148)];

#[cart]
pub fn confirms() -> bool {
    pad(0).pressed(Button::Start) || pad(0).pressed(Button::A)
}

/// The title, and whatever is chosen from it.
#[cart]
pub async fn title(game: &mut Game) {
    let is_covered = !matches!(game.scene, Scene::Title | Scene::Practice | Scene::Results);
    game.scene = Scene::Title;
    Layer::BACK.hide();
    audio::TITLE_TUNE.keep_playing();
    if is_covered {
        SHELL.transition.uncover(game, show_title).await;
    }
    let items = ["Quest", "Practice", "Best scores", "Options"];
    let chosen = SHELL.title(game, show_title, items).await;
    match chosen {
        Some(0) => set_out(game).await,
        Some(1) => practice::practise(game).await,
        Some(2) => {
            let table = game.progress.records.scores;
            SHELL.scores(game, show_title, table, None).await;
        }
        Some(_) => {
            let mut volumes = game.progress.records.volumes;
            SHELL.options(game, show_title, &mut volumes).await;
            game.progress.records.volumes = volumes;
            store_save(game.progress);
        }
        None => {
            SHELL.transition.cover(game, show_title).await;
            demo::exhibit(game).await;
        }
    }
}

#[cart]
async fn set_out(game: &mut Game) {
    let items = ["Normal: 5 hearts", "Gentle: 8 hearts, half points"];
    let menu = Menu::new(&THEME).around(MENU_AT);
    let chosen = menu.choose(game, show_title, items).await;
    if let Some(setting) = chosen {
        game.world.is_gentle = setting == 1;
        SHELL.transition.cover(game, show_title).await;
        scenes::quest(game).await;
    }
}

#[cart]
pub fn show_title(game: &mut Game) {
    game.clock += 1;
    for element in ELEMENTS {
        show_motes(element, game.clock);
        let place = GROUP_PHOTO[element as usize];
        let walk = element.school().pet.down;
        Style::SCREEN
            .priority(1 + (place.y > 112) as u32)
            .draw(walk.at(game.clock + 7 * element as u32), place);
    }
    Style::SCREEN.priority(2).draw(LOGO, xy(160, 28));
    show_controls(206);
    let best = game.progress.records.scores.best();
    let small = centered(217, MIST).font(Font::SMALL);
    text!(small, "ATTACKS AIM THEMSELVES.   BEST {:06}", best);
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

/// Says whether a foe was chosen.
#[cart]
pub async fn choose(game: &mut Game) -> bool {
    game.enter(Scene::Choose);
    audio::TITLE_TUNE.keep_playing();
    skip_beaten(game, 1);
    SHELL.transition.uncover(game, show_choice).await;
    loop {
        show_choice(game);
        frame().await;
        let fights = confirms();
        if fights || pad(0).pressed(Button::B) {
            play(if fights { audio::CHIME } else { audio::TICK });
            SHELL.transition.cover(game, show_choice).await;
            return fights;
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
fn show_choice(game: &mut Game) {
    game.clock += 1;
    let chosen = game.world.school();
    let spin = Angle::turns(game.clock as i32 % 2400, 2400);
    Style::SCREEN
        .clip(Rect::new(0, 0, 320, 136))
        .rotate(spin)
        .draw(chosen.circle, xy(160, 62));
    draw(chosen.pet.down.at(game.clock), xy(160, 77));
    headline(1, "CHOOSE A FOE");
    let (left, right) = (Pen::at(42, 106).centered(), Pen::at(278, 106).centered());
    draw(chosen.wizard.float.at(game.clock), xy(278, 76));
    text!(right.color(chosen.color), "{}", chosen.wizard_name);
    text!(left.moved(0, -42).color(MIST), "FAMILIAR");
    text!(
        left.moved(0, -28).color(chosen.color),
        "{}",
        chosen.pet_name
    );
    if let Some(rank) = game.progress.ranks[game.world.element as usize] {
        text!(left.color(SUN), "RANK {}", rank.letter());
    }
    text!(centered(127, PAPER), "{}", chosen.advice[0]);
    text!(centered(138, chosen.color), "{}", chosen.advice[1]);
    for element in ELEMENTS {
        let school = element.school();
        let place = place_in_row(element, 179);
        let label = Pen::at_point(place).moved(0, 24).centered();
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
    if game.quest_best > 0 {
        prompt(215, game.clock, "A FIGHT    B GIVE UP");
    } else {
        prompt(215, game.clock, "A FIGHT    B BACK");
    }
}
