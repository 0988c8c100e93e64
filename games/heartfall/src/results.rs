//! The screens after a game: the ending, game over, and the end of a practice.

use crate::art::bosses::ZANMU;
use crate::art::colors::{INK, PETAL};
use crate::art::hisami::HISAMI;
use crate::art::lettering::{DELIVERED, GAME_OVER, WELL_FLOWN};
use crate::art::panel::LIFE_ICON;
use crate::game::{Game, Scene, show_panel};
use crate::layers::{FIELD, FRONT, HEARTS};
use crate::tally::Tally;
use crate::title::rain_hearts;
use vblank_kit::prelude::*;

pub const RESULTS_MENU: Vec2 = xy(108, 194);

#[cart]
pub fn show_results(game: &mut Game) {
    game.age += 1;
    let world = &mut game.stage.world;
    world.backdrop.update();
    world.backdrop.show(Vec2::ZERO);
    if game.scene != Scene::GameOver {
        rain_hearts(HEARTS, game.age);
    }
    FRONT.translucent().rect(FIELD, INK);
    let pen = Pen::at(108, 50).centered().outline(INK);
    match game.scene {
        Scene::Ending => show_delivery(game.age),
        Scene::GameOver => {
            FRONT.draw(GAME_OVER, xy(108, 28));
            text!(pen, "Game over. The chocolate\nmelts, undelivered.");
        }
        _ => {
            FRONT.draw(WELL_FLOWN, xy(108, 28));
            text!(pen, "Now do it when it counts.");
        }
    }
    let top = if game.scene == Scene::Ending { 120 } else { 88 };
    show_figures(&world.tally, top);
    show_panel(game);
}

#[cart]
fn show_figures(tally: &Tally, top: i32) {
    let names = Pen::at(30, top).color(const { PETAL.at(3) }).outline(INK);
    text!(names, "Hearts caught\nJuggles\nGrazes");
    text!(names.moved(0, 36), "Longest chain\nBoss bonuses\nContinues");
    text!(
        Pen::at(186, top).right_aligned().outline(INK),
        "{}\n{}\n{}\n{}\n{}\n{}",
        tally.hearts,
        tally.juggles,
        tally.grazes,
        tally.longest_chain,
        tally.bonuses,
        tally.continues
    );
}

/// A heart passes from Hisami to Zanmu.
#[cart]
fn show_delivery(age: u32) {
    const GIVER: Vec2 = xy(74, 60);
    const TAKER: Vec2 = xy(142, 56);
    FRONT.draw(DELIVERED, xy(108, 17));
    let bob = vec2(0, Angle::turns(age as i32 % 120, 120).sin() * 2);
    FRONT.draw(HISAMI.tag("right"), GIVER + bob);
    FRONT.draw(ZANMU.tag("level"), TAKER - bob);
    let passed = Ease::InOut.after(age.min(120) as i32, 120);
    FRONT.draw(LIFE_ICON, GIVER.lerp(TAKER - xy(18, 4), passed) - bob);
    let pen = Pen::at(108, 87).centered().outline(INK);
    text!(pen, "Zanmu sighs, and takes it.");
    text!(pen.moved(0, 12), "\"You could have knocked.\"");
    if age & 32 != 0 {
        text!(pen.moved(0, 117), "Press Start");
    }
}
