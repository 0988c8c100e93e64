//! The opponent. It tries each move and each reply, which is too much for one frame.

use crate::Game;
use crate::board::{Board, SIDE};
use vblank_kit::grid::Cell;
use vblank_kit::prelude::*;
use vblank_kit::work::{pause, spread};

/// A frame is proven for this many, however long the whole search is.
const TRIES_A_FRAME: u32 = 24;

/// What a disc is worth in each cell of a quarter of the board. A corner can never be turned, and
/// the cells beside it give it away.
const WORTH: [[i32; 4]; 4] = [[40, -8, 5, 3], [-8, -14, -1, -1], [5, -1, 2, 1], [3, -1, 1, 1]];

/// Leaves the cursor on its move.
#[cart]
pub async fn choose(game: &mut Game) {
    spread(game, TRIES_A_FRAME, search).await;
}

#[cart]
async fn search(game: &mut Game) {
    let (side, mut best, mut choice) = (game.turn, i32::MIN, game.cursor);
    for cell in game.board.discs.cells() {
        pause().await;
        if !game.allowed[cell] {
            continue;
        }
        let mut after = game.board;
        after.play(cell, side, |_, _| {});
        // The other side will make the reply that is worst for this one, if it has any.
        let mut worst = None;
        for reply in game.board.discs.cells() {
            pause().await;
            if after.allows(reply, side.other()) {
                let mut later = after;
                later.play(reply, side.other(), |_, _| {});
                worst = Some(lead_of_light(&later).min(worst.unwrap_or(i32::MAX)));
            }
        }
        let score = 4 * worst.unwrap_or(lead_of_light(&after)) + game.dice.range(0..4);
        if score > best {
            (best, choice) = (score, cell);
        }
    }
    game.cursor = choice;
}

#[cart]
fn lead_of_light(board: &Board) -> i32 {
    let mut lead = 0;
    for y in 0..SIDE {
        for x in 0..SIDE {
            if let Some(disc) = board.discs[Cell::new(x as i32, y as i32)] {
                lead += WORTH[y.min(SIDE - 1 - y)][x.min(SIDE - 1 - x)] * (2 * disc as i32 - 1);
            }
        }
    }
    lead
}
