//! The switches screen, which sets the starting lives and the score for the bonus life.

use vblank_kit::prelude::*;

use crate::art::{CYAN, HEDGE, SLATE};
use crate::records::{POSITIONS, Records};
use crate::sound::SWITCH;
use crate::{Game, Scene, confirmed, present, title};

const LIVES_Y: i32 = 87;
const BONUS_Y: i32 = 99;
const VALUE_X: i32 = 96;

#[cart]
pub async fn offer(game: &mut Game) {
    title::show_marquee(game, Scene::Switches);
    let mut on_lives = true;
    loop {
        title::show_parade(game.clock);
        show(game.records, on_lives, game.clock);
        present(game).await;

        if confirmed() || pad(0).pressed(Button::B) {
            break;
        }
        if title::cursor_moved() {
            on_lives = !on_lives;
        }
        if pad(0).pressed(Button::Left) || pad(0).pressed(Button::Right) {
            if on_lives {
                game.records.lives_switch = turned(game.records.lives_switch);
            } else {
                game.records.bonus_switch = turned(game.records.bonus_switch);
            }
            game.store_records();
            play(SWITCH);
        }
    }
}

#[cart]
fn turned(position: u8) -> u8 {
    let clicks = if pad(0).pressed(Button::Right) {
        1
    } else {
        POSITIONS - 1
    };
    (position % POSITIONS + clicks) % POSITIONS
}

#[cart]
fn show(records: Records, on_lives: bool, clock: u32) {
    let heading = Pen::at(64, 70).centered().font(Font::LARGE);
    text!(heading.color(HEDGE.shade(4)), "SWITCHES");
    title::show_line(24, LIVES_Y, "LIVES", on_lives, clock);
    title::show_line(24, BONUS_Y, "BONUS LIFE", !on_lives, clock);

    let value = Pen::at(VALUE_X, 0).centered();
    text!(value.moved(0, LIVES_Y), "{}", records.starting_lives());
    match records.bonus_score() {
        Some(score) => text!(value.moved(0, BONUS_Y), "{}", score),
        None => text!(value.moved(0, BONUS_Y), "NEVER"),
    }
    let arrows = Pen::at(VALUE_X, if on_lives { LIVES_Y } else { BONUS_Y }).color(CYAN.shade(3));
    text!(arrows.moved(-17, 0), "<");
    text!(arrows.moved(15, 0), ">");
    text!(
        Pen::at(64, 119).centered().color(SLATE.shade(4)),
        "START GOES BACK"
    );
}
