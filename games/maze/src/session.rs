//! The script of a game, from the first "READY!" to "GAME OVER".

use vblank_kit::prelude::*;

use crate::art::{GOLD, RED};
use crate::chase::Outcome;
use crate::sound::{CAUGHT, CLEARED, GAME_OVER, OPENING, PAUSE};
use crate::{Game, SECOND, Scene, confirmed, intermission, present, sound, view};

const OPENING_FRAMES: u32 = 200;
const READY_FRAMES: u32 = 100;
/// How long everything stands still when a life or a stage ends.
const HUSH_FRAMES: u32 = 40;
const DYING_FRAMES: u32 = 110;
const CELEBRATION_FRAMES: u32 = 120;
const GAME_OVER_FRAMES: u32 = 5 * SECOND;
/// A rising high score is stored this often, so that switching off in mid-game keeps it.
const STORE_FRAMES: u32 = 2 * SECOND;

#[cart]
pub async fn play_game(game: &mut Game) {
    let old_best = game.records.best;
    game.begin_game();
    game.begin_stage(Scene::Ready);
    play(OPENING);
    get_ready(game, OPENING_FRAMES).await;
    loop {
        let outcome = play_life(game).await;
        game.store_new_best();
        game.sparks.clear();
        sound::silence();
        if outcome == Outcome::Cleared {
            celebrate(game).await;
            intermission::perform(game).await;
            game.stage.0 += 1;
            game.begin_stage(Scene::Ready);
        } else {
            game.scene = Scene::Dying;
            perish(game).await;
            game.lives -= 1;
            if game.lives == 0 {
                break;
            }
            game.take_places(true);
        }
        get_ready(game, READY_FRAMES).await;
    }
    mourn(game, old_best).await;
}

#[cart]
async fn get_ready(game: &mut Game, frames: u32) {
    game.scene = Scene::Ready;
    for _ in 0..frames {
        view::show_play(game);
        text!(view::banner(GOLD.shade(3)), "READY!");
        present(game).await;
        game.muncher.steer(pad(0));
    }
}

#[cart]
async fn play_life(game: &mut Game) -> Outcome {
    game.scene = Scene::Play;
    loop {
        sound::accompany(game);
        view::show_play(game);
        present(game).await;
        if pad(0).pressed(Button::Start) {
            pause(game).await;
        }
        if game.clock.is_multiple_of(STORE_FRAMES) {
            game.store_new_best();
        }
        game.muncher.steer(pad(0));
        let outcome = game.advance();
        if outcome != Outcome::Undecided {
            return outcome;
        }
    }
}

#[cart]
async fn pause(game: &mut Game) {
    game.scene = Scene::Paused;
    game.store_new_best();
    Music::pause();
    Effect::stop_all();
    play(PAUSE);
    loop {
        view::show_play(game);
        view::show_notice("PAUSED", "PRESS START");
        present(game).await;
        if pad(0).pressed(Button::Start) {
            break;
        }
        game.muncher.steer(pad(0));
    }
    game.scene = Scene::Play;
}

/// The muncher is caught.
#[cart]
pub async fn perish(game: &mut Game) {
    for age in 0..HUSH_FRAMES {
        view::shake(age);
        view::show_play(game);
        present(game).await;
    }
    play(CAUGHT);
    for age in 0..DYING_FRAMES {
        view::show_board(game);
        view::show_collapse(game.muncher.spot, age);
        present(game).await;
    }
}

#[cart]
async fn celebrate(game: &mut Game) {
    game.scene = Scene::Cleared;
    for _ in 0..HUSH_FRAMES {
        view::show_play(game);
        present(game).await;
    }
    play(CLEARED);
    for age in 0..CELEBRATION_FRAMES {
        view::light_walls(age % 30 < 15);
        view::show_board(game);
        view::show_muncher(&game.muncher);
        text!(view::banner(Color::WHITE), "CLEAR!");
        present(game).await;
    }
}

#[cart]
async fn mourn(game: &mut Game, old_best: u32) {
    game.scene = Scene::GameOver;
    play(GAME_OVER);
    for age in 0..GAME_OVER_FRAMES {
        view::show_board(game);
        if game.score > old_best {
            view::show_notice("GAME OVER", "NEW HIGH SCORE!");
        } else {
            text!(view::banner(RED.shade(3)), "GAME OVER");
        }
        present(game).await;
        if age >= SECOND && confirmed() {
            break;
        }
    }
}
