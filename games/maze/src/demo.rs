//! The attract demo: the game plays itself, with no great skill.

use vblank_kit::prelude::*;

use crate::board::{Cell, HEADINGS, Heading};
use crate::chase::Outcome;
use crate::ghost::Mode;
use crate::menus::SHELL;
use crate::{Game, Scene, menus, session, view};

/// The square of the distance, in cells, at which the pilot notices a ghost.
const SIGHT: i32 = 36;
const DOT_APPEAL: i32 = 12;
/// What keeps him from dithering.
const TURNING_BACK: i32 = 20;

#[cart]
pub async fn perform(game: &mut Game) {
    game.begin_game(false);
    game.begin_stage(Scene::Demo);
    Effect::set_volume(0);
    let mut decided_at = Cell::default();
    let step = move |game: &mut Game| {
        if game.muncher.spot.cell() != decided_at {
            decided_at = game.muncher.spot.cell();
            game.muncher.wish = best_way(game);
        }
        let outcome = game.advance();
        view::show_play(game);
        game.tick();
        outcome == Outcome::Undecided
    };
    let was_interrupted = SHELL.demo(game, step).await;
    if !was_interrupted && game.is_caught() {
        session::perish(game).await;
    }
    Effect::stop_all();
    game.records.volumes.apply();
    if !was_interrupted && game.records.scores.best() > 0 {
        menus::show_scores(game, None).await;
    }
}

#[cart]
fn best_way(game: &mut Game) -> Heading {
    let (mut best, mut most) = (game.muncher.heading, i32::MIN);
    for heading in HEADINGS {
        let next = game.muncher.spot.cell().toward(heading, 1);
        let mut worth = appeal(game, next) + (game.dice.bits() % 8) as i32;
        if heading == game.muncher.heading.opposite() {
            worth -= TURNING_BACK;
        }
        if next.is_open() && worth > most {
            best = heading;
            most = worth;
        }
    }
    best
}

#[cart]
fn appeal(game: &Game, cell: Cell) -> i32 {
    let mut worth = if game.dots.has(cell) { DOT_APPEAL } else { 0 };
    for ghost in &game.ghosts {
        if ghost.mode == Mode::Roaming {
            let nearness = (SIGHT - cell.distance_squared(ghost.spot.cell())).max(0);
            worth += if ghost.blue { nearness } else { -4 * nearness };
        }
    }
    worth
}
