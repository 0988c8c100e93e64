//! The switches screen, which sets the starting lives and the score for the bonus life.

use vblank_kit::prelude::*;
use vblank_kit::ui::{Choice, Menu};

use crate::art::CYAN;
use crate::menus::{THEME, UNDER_LOGO};
use crate::players::pressed;
use crate::records::{POSITIONS, Records};
use crate::sound::SWITCH;
use crate::{Game, Scene, title};

const LINES: [&str; 3] = ["LIVES", "BONUS LIFE", "BACK"];
const LIVES: usize = 0;
const BONUS: usize = 1;
const BACK: usize = 2;
/// The pixels for a value between its arrows.
const VALUE_WIDTH: i32 = 32;

#[cart]
pub async fn offer(game: &mut Game) {
    game.scene = Scene::Switches;
    let mut menu = Menu::new(&THEME)
        .heading("SWITCHES")
        .around(UNDER_LOGO)
        .wider(VALUE_WIDTH + 4);
    loop {
        title::show_logo(game);
        menu.draw(&LINES);
        show_values(&menu, &game.records);
        frame().await;
        match menu.update() {
            Some(Choice::Cancelled) | Some(Choice::Item(BACK)) => return,
            Some(Choice::Item(line)) => turn(&mut game.records, line, 1),
            None if menu.selected == BACK => {}
            None if pressed(Button::Right) => turn(&mut game.records, menu.selected, 1),
            None if pressed(Button::Left) => turn(&mut game.records, menu.selected, POSITIONS - 1),
            None => {}
        }
    }
}

#[cart]
fn turn(records: &mut Records, line: usize, clicks: u8) {
    let switch = if line == LIVES {
        &mut records.lives_switch
    } else {
        &mut records.bonus_switch
    };
    *switch = (*switch % POSITIONS + clicks) % POSITIONS;
    store_save(*records);
    play(SWITCH);
}

#[cart]
fn show_values(menu: &Menu, records: &Records) {
    let values = [Some(records.starting_lives()), records.bonus_score()];
    for line in [LIVES, BONUS] {
        let row = menu.area_of(line).unwrap_or_default();
        let pen = Pen::at(row.right().floor() - VALUE_WIDTH / 2, row.top().floor() + 2).centered();
        match values[line] {
            Some(value) => text!(pen, "{}", value),
            None => text!(pen, "NEVER"),
        }
        if line == menu.selected {
            let arrow = pen.color(CYAN.shade(3));
            text!(arrow.moved(2 - VALUE_WIDTH / 2, 0), "<");
            text!(arrow.moved(VALUE_WIDTH / 2 - 2, 0), ">");
        }
    }
}
