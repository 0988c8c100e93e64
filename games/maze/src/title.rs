//! The title screen.

use vblank_kit::prelude::*;

use crate::art::{DOT, GHOST_COLORS, GOLD, LOGO, MARQUEE, PELLET, PINK, SLATE};
use crate::board::Heading;
use crate::sound::{CURSOR, TITLE_TUNE};
use crate::{Game, SECOND, Scene, confirmed, present, view};

const MIDDLE: i32 = 64;
const IDLE_FRAMES: u32 = 11 * SECOND;
const NAMES: [&str; 4] = ["BLINKY", "PINKY", "INKY", "CLYDE"];

/// The corridor round the logo, in pixels.
const TRACK_CORNER: i32 = 6;
const TRACK_WIDTH: i32 = 116;
const TRACK_HEIGHT: i32 = 52;
const LAP: i32 = 2 * (TRACK_WIDTH + TRACK_HEIGHT);
/// How far round the track the muncher starts, and the pellet lies.
const LAP_START: i32 = 56;

#[derive(Data, Clone, Copy)]
pub enum Choice {
    Play,
    Switches,
    Demo,
}

#[cart]
pub async fn offer(game: &mut Game) -> Choice {
    show_marquee(game, Scene::Title);
    let (mut on_play, mut idle) = (true, 0);
    loop {
        show_parade(game.clock);
        show_cast(game.clock);
        show_line(46, 88, "START GAME", on_play, game.clock);
        show_line(46, 96, "SWITCHES", !on_play, game.clock);
        let pen = Pen::at(MIDDLE, 107).centered();
        text!(pen.color(PINK.shade(3)), "HIGH SCORE {}", game.records.best);
        text!(
            pen.moved(0, 12).color(SLATE.shade(4)),
            "D-PAD STEERS   START PAUSES"
        );
        present(game).await;

        idle = if pad(0).any_pressed() { 0 } else { idle + 1 };
        if confirmed() {
            return if on_play {
                Choice::Play
            } else {
                Choice::Switches
            };
        } else if idle >= IDLE_FRAMES {
            return Choice::Demo;
        } else if cursor_moved() {
            on_play = !on_play;
        }
    }
}

/// Sets up the logo's walls and the tune, which the switches screen shares.
#[cart]
pub fn show_marquee(game: &mut Game, scene: Scene) {
    game.cut_to(scene);
    Layer::BACK.show(MARQUEE, Style::SCREEN);
    TITLE_TUNE.keep_playing();
}

/// Whether the player has just asked for the other line of a two-line menu.
#[cart]
pub fn cursor_moved() -> bool {
    let moved = pad(0).pressed(Button::Up)
        || pad(0).pressed(Button::Down)
        || pad(0).pressed(Button::Select);
    if moved {
        play(CURSOR);
    }
    moved
}

/// A line of a menu, with the muncher beside it if it is `chosen`.
#[cart]
pub fn show_line(x: i32, y: i32, label: &'static str, chosen: bool, clock: u32) {
    let color = if chosen {
        GOLD.shade(4)
    } else {
        SLATE.shade(4)
    };
    text!(Pen::at(x, y).color(color), "{}", label);
    if chosen {
        draw(
            view::muncher_image(Heading::Right, clock / 3),
            xy(x - 7, y + 3),
        );
    }
}

#[cart]
fn show_cast(clock: u32) {
    for who in 0..4 {
        let x = 19 + 30 * who as i32;
        let turn = clock / 50 + who as u32;
        let heading = if turn % 4 < 2 {
            Heading::Left
        } else {
            Heading::Right
        };
        draw(view::ghost_image(who, heading, clock), xy(x, 71));
        text!(
            Pen::at(x, 76).centered().color(GHOST_COLORS[who]),
            "{}",
            NAMES[who]
        );
    }
}

/// The logo. The ghosts chase the muncher round it to a pellet, and he chases them back.
#[cart]
pub fn show_parade(clock: u32) {
    draw(LOGO, xy(MIDDLE, 32));
    let time = (clock % (2 * LAP as u32)) as i32;
    let hunting = time >= LAP;
    let run = if hunting { 2 * LAP - time } else { time };
    for dot in 1..LAP / 4 {
        if dot * 4 > run {
            draw(DOT, on_track(dot * 4).0);
        }
    }
    if !hunting && run > LAP / 4 {
        draw(PELLET.tag("flash"), on_track(0).0);
    }
    for who in 0..4 {
        let (at, heading) = on_track(run - 20 - 10 * who as i32);
        if hunting {
            draw(view::blue_image(run < 100 && run % 20 < 10, clock), at);
        } else {
            draw(view::ghost_image(who, heading, clock), at);
        }
    }
    let (at, onward) = on_track(run);
    let heading = if hunting { onward.opposite() } else { onward };
    draw(view::muncher_image(heading, clock), at);
}

/// The point that is so many pixels clockwise round the track, and the way that it runs there.
#[cart]
fn on_track(distance: i32) -> (Vec2, Heading) {
    let along = (distance + LAP_START).rem_euclid(LAP);
    let (x, y, heading) = if along < TRACK_WIDTH {
        (along, 0, Heading::Right)
    } else if along < LAP / 2 {
        (TRACK_WIDTH, along - TRACK_WIDTH, Heading::Down)
    } else if along < LAP - TRACK_HEIGHT {
        (LAP - TRACK_HEIGHT - along, TRACK_HEIGHT, Heading::Left)
    } else {
        (0, LAP - along, Heading::Up)
    };
    (xy(TRACK_CORNER + x, TRACK_CORNER + y), heading)
}
