//! The title screen.

use vblank_kit::prelude::*;

use crate::art::{DOT, GHOST_COLORS, LOGO, MARQUEE, PELLET, PINK, SLATE};
use crate::board::Heading;
use crate::menus::SHELL;
use crate::sound::TITLE_TUNE;
use crate::{Game, SECOND, Scene, demo, menus, session, switches, view};

const MIDDLE: i32 = 64;
const LINES: [&str; 5] = ["1 PLAYER", "2 PLAYERS", "SCORES", "SWITCHES", "SOUND"];
const NAMES: [&str; 4] = ["BLINKY", "PINKY", "INKY", "CLYDE"];
/// The bottom line gives the controls for this long, and then the high score.
const FOOTER_FRAMES: u32 = 4 * SECOND;

/// The corridors round the logo and round the table of scores, in pixels.
const TRACK_CORNER: i32 = 6;
const TRACK_WIDTH: i32 = 116;
const MARQUEE_HEIGHT: i32 = 52;
const ARENA_HEIGHT: i32 = 116;
/// How far round the track the muncher starts, and the pellet lies.
const LAP_START: i32 = 56;

/// Shows the menu, and does what is chosen from it.
#[cart]
pub async fn offer(game: &mut Game) {
    if !matches!(game.scene, Scene::Switches | Scene::Sound) {
        game.cut_to(Scene::Title);
        Layer::BACK.show(MARQUEE, Style::SCREEN);
        TITLE_TUNE.keep_playing();
    }
    game.scene = Scene::Title;
    let choice = SHELL.title(game, show_title, LINES).await;
    match choice {
        Some(2) => menus::show_scores(game, None).await,
        Some(3) => switches::offer(game).await,
        Some(4) => menus::set_volumes(game).await,
        Some(line) => session::play_game(game, line == 1).await,
        None => demo::perform(game).await,
    }
}

#[cart]
fn show_title(game: &mut Game) {
    show_logo(game);
    show_cast(game.clock);
    let (pen, best) = (Pen::at(MIDDLE, 121).centered(), game.records.scores.best());
    if best > 0 && game.clock / FOOTER_FRAMES % 2 == 1 {
        text!(pen.color(PINK.shade(3)), "HIGH SCORE {}", best);
    } else {
        text!(pen.color(SLATE.shade(4)), "D-PAD STEERS   START PAUSES");
    }
}

/// Two ghosts on each side of the menu.
#[cart]
fn show_cast(clock: u32) {
    for who in 0..4 {
        let (x, y) = (18 + 92 * (who as i32 / 2), 77 + 23 * (who as i32 % 2));
        let turn = clock / 50 + who as u32;
        let heading = if turn % 4 < 2 {
            Heading::Left
        } else {
            Heading::Right
        };
        draw(view::ghost_image(who, heading, clock), xy(x, y));
        text!(
            Pen::at(x, y + 5).centered().color(GHOST_COLORS[who]),
            "{}",
            NAMES[who]
        );
    }
}

#[cart]
pub fn show_logo(game: &mut Game) {
    game.tick();
    draw(LOGO, xy(MIDDLE, 32));
    show_parade(game.clock, MARQUEE_HEIGHT);
}

#[cart]
pub fn show_arena(game: &mut Game) {
    game.tick();
    show_parade(game.clock, ARENA_HEIGHT);
}

/// The ghosts chase the muncher round a track to a pellet, and he chases them back.
#[cart]
fn show_parade(clock: u32, height: i32) {
    let lap = 2 * (TRACK_WIDTH + height);
    let time = (clock % (2 * lap as u32)) as i32;
    let hunting = time >= lap;
    let run = if hunting { 2 * lap - time } else { time };
    for dot in 1..lap / 4 {
        if dot * 4 > run {
            draw(DOT, on_track(dot * 4, height).0);
        }
    }
    if !hunting && run > lap / 4 {
        draw(PELLET.tag("flash"), on_track(0, height).0);
    }
    for who in 0..4 {
        let (at, heading) = on_track(run - 20 - 10 * who as i32, height);
        if hunting {
            draw(view::blue_image(run < 100 && run % 20 < 10, clock), at);
        } else {
            draw(view::ghost_image(who, heading, clock), at);
        }
    }
    let (at, onward) = on_track(run, height);
    let heading = if hunting { onward.opposite() } else { onward };
    draw(view::muncher_image(heading, clock), at);
}

/// The point that is so many pixels clockwise round the track, and the way that it runs there.
#[cart]
fn on_track(distance: i32, height: i32) -> (Vec2, Heading) {
    let lap = 2 * (TRACK_WIDTH + height);
    let along = (distance + LAP_START).rem_euclid(lap);
    let (x, y, heading) = if along < TRACK_WIDTH {
        (along, 0, Heading::Right)
    } else if along < lap / 2 {
        (TRACK_WIDTH, along - TRACK_WIDTH, Heading::Down)
    } else if along < lap - height {
        (lap - height - along, height, Heading::Left)
    } else {
        (0, lap - along, Heading::Up)
    };
    (xy(TRACK_CORNER + x, TRACK_CORNER + y), heading)
}
