//! What is on the screen.

use crate::art::{BOARD_CORNER, CELL_PIXELS, DISC, FELT, HINT, LOGO, MARKER, TABLE, THEME};
use crate::board::Side;
use crate::{Game, Scene};
use vblank_kit::grid::Cell;
use vblank_kit::input::pointer;
use vblank_kit::prelude::*;

/// `DISC` has one more frame than this: from dark to light.
pub const TURNING_FRAMES: u8 = 12;
pub const PAUSE_BUTTON: Rect = Rect::new(266, 192, 50, 24);

#[cart]
pub fn cell_at(point: Vec2) -> Cell {
    Cell::containing(point - BOARD_CORNER, CELL_PIXELS)
}

#[cart]
fn middle_of(cell: Cell) -> Vec2 {
    BOARD_CORNER + cell.center(CELL_PIXELS)
}

/// A disc that has `left` frames to go until it shows this side.
#[cart]
fn disc(side: Side, left: u8) -> Image {
    let left = left.min(TURNING_FRAMES);
    DISC.frame(if side == Side::Dark { left } else { TURNING_FRAMES - left } as usize)
}

#[cart]
pub fn show_title(game: &mut Game) {
    Layer::BACK.show(FELT, Style::SCREEN);
    Layer::BACK.repeat(true, true);
    draw(LOGO, xy(160, 48));
    for place in 0..7 {
        draw(DISC.tag("spin").at(game.age + 14 * place), xy(88 + 24 * place as i32, 98));
    }
    if game.save.wins > 0 {
        text!(THEME.pen(160, 208).centered(), "Wins against the computer: {}", game.save.wins);
    }
    // Time on the title stirs the dice, so that no two games are alike.
    game.dice.bits();
    game.age += 1;
}

#[cart]
pub fn show(game: &mut Game) {
    Layer::BACK.show(TABLE, Style::SCREEN);
    for cell in game.board.discs.cells() {
        if let Some(side) = game.board.discs[cell] {
            draw(disc(side, game.turning[cell]), middle_of(cell));
            game.turning[cell] = game.turning[cell].saturating_sub(1);
        } else if game.allowed[cell] && game.scene == Scene::Choosing {
            draw(HINT, middle_of(cell));
        }
    }
    if game.scene != Scene::Over {
        draw(MARKER, middle_of(game.cursor));
    }
    show_side(game, Side::Dark, 4, if game.has_computer { "You" } else { "Dark" });
    show_side(game, Side::Light, 266, if game.has_computer { "CPU" } else { "Light" });

    THEME.panel.draw(PAUSE_BUTTON, Style::SCREEN);
    let color = if pointer().is_in(PAUSE_BUTTON) { THEME.highlight } else { THEME.ink };
    let label = THEME.pen(0, 0).color(color).centered().priority(0);
    label.wrapped(PAUSE_BUTTON.moved(xy(0, 2))).middle().draw("Menu");
}

#[cart]
fn show_side(game: &Game, side: Side, x: i32, name: &str) {
    let is_to_move = side == game.turn && game.scene != Scene::Over;
    let pen = THEME.pen(x + 25, 24).centered().priority(0);
    THEME.panel.draw(Rect::new(x, 16, 50, 68), Style::SCREEN);
    text!(if is_to_move { pen.color(THEME.highlight) } else { pen }, "{}", name);
    draw(disc(side, 0), xy(x + 25, 49));
    text!(pen.moved(0, 42), "{}", game.board.count(side));
    if is_to_move {
        draw(MARKER, xy(x + 25, 49));
    }
}
