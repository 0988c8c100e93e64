//! The strip beside the maze: the stage, its fruit, the scores and the spare lives.
//!
//! It is too narrow for a score, so it reaches into the hedges above and below the tunnel.

use vblank_kit::prelude::*;

use crate::art::{FRUITS, GOLD, HEDGE, PANEL, PINK, SLATE};
use crate::board::Heading;
use crate::stage::Stage;
use crate::{Game, Scene, view};

const LEFT: i32 = 112;
const MIDDLE: i32 = 120;
/// The top of the label and of the digits, on the upper plate and on the lower.
const PLATES: [(i32, i32); 2] = [(34, 44), (81, 68)];
/// As much as a plate holds in large digits.
const MOST_IN_LARGE: u32 = 99_999;
const FRUITS_SHOWN: u32 = 4;
/// Five to start with, and the bonus, less the one in play.
const MOST_SPARE_LIVES: u32 = 5;

#[cart]
pub fn show(game: &Game) {
    draw(PANEL, xy(LEFT, 0));
    let pen = Pen::at(MIDDLE, 3).centered();
    text!(pen.color(HEDGE.shade(4)), "STG");
    text!(pen.moved(0, 6), "{}", game.stage.0.min(999));
    for back in 0..game.stage.0.min(FRUITS_SHOWN) {
        let fruit = FRUITS.frame(Stage(game.stage.0 - back).fruit());
        let (column, row) = (back as i32 % 2, back as i32 / 2);
        draw(fruit, xy(LEFT + 4 + 8 * column, 18 + 8 * row));
    }

    let is_demo = game.scene == Scene::Demo;
    show_player(game, 0, "1UP");
    if game.has_rival {
        show_player(game, 1, "2UP");
    } else {
        let own = if is_demo { 0 } else { game.score };
        let best = game.scores_to_beat.best().max(own);
        show_score(1, "TOP", best, PINK.shade(3), PINK.shade(1));
    }

    if !is_demo {
        // The bonus life blinks as it arrives.
        let hidden = (game.bonus_glow % 20 >= 10) as u32;
        show_spare_lives(game.lives.saturating_sub(1 + hidden));
    }
}

/// The score of a player who is waiting is dim.
#[cart]
fn show_player(game: &Game, player: usize, label: &'static str) {
    let (color, ink) = if player == game.player || game.scene == Scene::GameOver {
        (GOLD.shade(3), Color::WHITE)
    } else {
        (SLATE.shade(3), SLATE.shade(3))
    };
    show_score(player, label, game.score_of(player), color, ink);
}

#[cart]
fn show_score(plate: usize, label: &'static str, score: u32, color: Color, ink: Color) {
    let (label_top, top) = PLATES[plate];
    text!(Pen::at(LEFT + 3, label_top).color(color), "{}", label);
    let pen = Pen::at(127, top).right_aligned().color(ink);
    let pen = if score <= MOST_IN_LARGE {
        pen.font(Font::LARGE)
    } else {
        pen.moved(0, 2)
    };
    text!(pen, "{}", score);
}

#[cart]
fn show_spare_lives(spare: u32) {
    for life in 0..spare.min(MOST_SPARE_LIVES) as i32 {
        let at = xy(LEFT + 4 + 8 * (life % 2), 120 - 8 * (life / 2));
        draw(view::muncher_image(Heading::Right, 2), at);
    }
}
