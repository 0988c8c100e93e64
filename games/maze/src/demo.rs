//! The attract demo: the game plays itself, with no great skill.

use vblank_kit::prelude::*;

use crate::board::{Cell, HEADINGS, Heading};
use crate::chase::Outcome;
use crate::ghost::Mode;
use crate::{Game, SECOND, Scene, present, session, view};

const DEMO_FRAMES: u32 = 30 * SECOND;
/// The square of the distance, in cells, at which the pilot notices a ghost.
const SIGHT: i32 = 36;
const DOT_APPEAL: i32 = 12;
/// What keeps him from dithering.
const TURNING_BACK: i32 = 20;

#[cart]
pub async fn perform(game: &mut Game) {
    game.begin_game();
    game.begin_stage(Scene::Demo);
    Effect::set_volume(0);
    let mut decided_at = Cell::default();
    for _ in 0..DEMO_FRAMES {
        view::show_play(game);
        let invitation = if game.clock % 128 < 64 {
            "DEMO"
        } else {
            "PRESS START"
        };
        text!(view::banner(Color::WHITE), "{}", invitation);
        present(game).await;
        if pad(0).any_pressed() {
            break;
        }
        if game.muncher.spot.cell() != decided_at {
            decided_at = game.muncher.spot.cell();
            game.muncher.wish = best_way(game);
        }
        if game.advance() != Outcome::Undecided {
            session::perish(game).await;
            break;
        }
    }
    Effect::stop_all();
    Effect::set_volume(255);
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
