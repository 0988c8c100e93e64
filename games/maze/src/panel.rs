//! The strip beside the maze: the scores, the stage, its fruit and the spare lives.

use vblank_kit::prelude::*;

use crate::art::{FRUITS, GOLD, HEDGE, PANEL, PINK, SLATE};
use crate::board::Heading;
use crate::stage::Stage;
use crate::{Game, Scene, view};

const LEFT: i32 = 112;
const MIDDLE: i32 = 120;
const FRUITS_SHOWN: u32 = 3;
/// Five to start with, and the bonus, less the one in play.
const MOST_SPARE_LIVES: u32 = 5;

#[cart]
pub fn show(game: &Game) {
    draw(PANEL, xy(LEFT, 0));
    show_score(4, "1UP", GOLD.shade(3), game.score);
    show_score(28, "TOP", PINK.shade(3), game.records.best);

    let pen = Pen::at(MIDDLE, 52).centered();
    text!(pen.color(HEDGE.shade(4)), "STG");
    text!(pen.moved(0, 7), "{}", game.stage.0.min(999));
    for back in 0..game.stage.0.min(FRUITS_SHOWN) {
        let fruit = FRUITS.frame(Stage(game.stage.0 - back).fruit());
        draw(fruit, xy(MIDDLE, 71 + 9 * back as i32));
    }

    if game.scene != Scene::Demo {
        // The bonus life blinks as it arrives.
        let hidden = (game.bonus_glow % 20 >= 10) as u32;
        show_spare_lives(game.lives.saturating_sub(1 + hidden));
    }
}

/// Six digits in two rows, with the leading zeros dim.
#[cart]
fn show_score(top: i32, label: &'static str, color: Color, score: u32) {
    text!(Pen::at(LEFT + 3, top).color(color), "{}", label);
    let mut rest = score;
    for place in 0..6 {
        let ink = if rest > 0 || place == 0 {
            Color::WHITE
        } else {
            SLATE.shade(2)
        };
        let pen = Pen::at(LEFT + 11 - 4 * (place % 3), top + 13 - 6 * (place / 3));
        text!(pen.color(ink), "{}", (rest % 10) as u8);
        rest /= 10;
    }
}

#[cart]
fn show_spare_lives(spare: u32) {
    for life in 0..spare.min(MOST_SPARE_LIVES) as i32 {
        let at = xy(LEFT + 4 + 8 * (life % 2), 120 - 8 * (life / 2));
        draw(view::muncher_image(Heading::Right, 2), at);
    }
}
