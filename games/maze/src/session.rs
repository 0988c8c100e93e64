//! The script of a game, from the first "READY!" to "GAME OVER".

use vblank_kit::prelude::*;
use vblank_kit::shell::Paused;

use crate::art::{GOLD, RED};
use crate::chase::Outcome;
use crate::players::{NAMES, pressed};
use crate::sound::{CAUGHT, CLEARED, GAME_OVER, OPENING};
use crate::{Game, SECOND, Scene, intermission, menus, present, sound, view};

const OPENING_FRAMES: u32 = 200;
const READY_FRAMES: u32 = 100;
/// Time to hand the pad over.
const CALL_FRAMES: u32 = 90;
/// Time to find the ghosts that the pause menu covered.
const RESUME_FRAMES: u32 = 30;
/// How long everything stands still when a life or a stage ends.
const HUSH_FRAMES: u32 = 40;
const DYING_FRAMES: u32 = 110;
const CELEBRATION_FRAMES: u32 = 120;
const RETIRED_FRAMES: u32 = 4 * SECOND;
const GAME_OVER_FRAMES: u32 = 5 * SECOND;
/// The scores are stored this often, so that switching off in mid-game keeps them.
const STORE_FRAMES: u32 = 2 * SECOND;

#[cart]
pub async fn play_game(game: &mut Game, has_rival: bool) {
    game.begin_game(has_rival);
    game.begin_stage(Scene::Ready);
    play(OPENING);
    if has_rival {
        call_player(game).await;
        get_ready(game, OPENING_FRAMES - CALL_FRAMES).await;
    } else {
        get_ready(game, OPENING_FRAMES).await;
    }
    loop {
        let outcome = play_life(game).await;
        game.store_scores();
        game.sparks.clear();
        sound::silence();
        match outcome {
            Outcome::Undecided => break,
            Outcome::Cleared => {
                celebrate(game).await;
                intermission::perform(game).await;
                game.stage.0 += 1;
                game.begin_stage(Scene::Ready);
            }
            Outcome::Caught => {
                game.scene = Scene::Dying;
                perish(game).await;
                game.lives -= 1;
                if game.waiting.lives > 0 {
                    change_players(game).await;
                } else if game.lives > 0 {
                    game.take_places(true);
                } else {
                    game.scene = Scene::GameOver;
                    let headline = verdict(game);
                    mourn(game, headline, GAME_OVER_FRAMES).await;
                    break;
                }
            }
        }
        get_ready(game, READY_FRAMES).await;
    }
    menus::sign_scores(game).await;
}

#[cart]
async fn change_players(game: &mut Game) {
    if game.lives == 0 {
        game.scene = Scene::Retired;
        let name = NAMES[game.player];
        mourn(game, name, RETIRED_FRAMES).await;
        Music::stop();
    }
    game.pass_turn();
    call_player(game).await;
}

#[cart]
async fn call_player(game: &mut Game) {
    for _ in 0..CALL_FRAMES {
        view::show_board(game);
        text!(view::headline(), "{}", NAMES[game.player]);
        text!(view::banner(GOLD.shade(3)), "READY!");
        present(game).await;
        game.steer();
    }
}

#[cart]
async fn get_ready(game: &mut Game, frames: u32) {
    game.scene = Scene::Ready;
    for _ in 0..frames {
        view::show_play(game);
        text!(view::banner(GOLD.shade(3)), "READY!");
        present(game).await;
        game.steer();
    }
}

/// It is undecided if the player quits.
#[cart]
async fn play_life(game: &mut Game) -> Outcome {
    game.scene = Scene::Play;
    loop {
        sound::accompany(game);
        view::show_play(game);
        present(game).await;
        if pressed(Button::Start) {
            game.store_scores();
            let paused = menus::pause(game).await;
            if paused == Paused::Quit {
                return Outcome::Undecided;
            }
            resume(game).await;
        }
        if game.clock.is_multiple_of(STORE_FRAMES) {
            game.store_scores();
        }
        game.steer();
        let outcome = game.advance();
        if outcome != Outcome::Undecided {
            return outcome;
        }
    }
}

#[cart]
async fn resume(game: &mut Game) {
    sound::accompany(game);
    for _ in 0..RESUME_FRAMES {
        game.steer();
        view::show_play(game);
        present(game).await;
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

/// What there is to say about a game that has ended.
#[cart]
fn verdict(game: &Game) -> &'static str {
    let (first, second) = (game.score_of(0), game.score_of(1));
    match game.has_rival {
        true if first > second => "PLAYER ONE WINS",
        true if second > first => "PLAYER TWO WINS",
        true => "A DRAW",
        false if first > game.scores_to_beat.best() => "HIGH SCORE!",
        false => "",
    }
}

#[cart]
async fn mourn(game: &mut Game, headline: &'static str, frames: u32) {
    play(GAME_OVER);
    for age in 0..frames {
        view::show_board(game);
        text!(view::headline(), "{}", headline);
        text!(view::banner(RED.shade(3)), "GAME OVER");
        present(game).await;
        if age >= SECOND && (pressed(Button::Start) || pressed(Button::A)) {
            break;
        }
    }
}
