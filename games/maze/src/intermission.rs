//! The three comic turns between stages. Each is drawn from its age alone.

use vblank_kit::prelude::*;

use crate::art::{BIG_GHOSTS, BIG_MUNCHER, BURST, GARDEN, GOLD, PEEL, PELLET, POST, SLATE, STAR};
use crate::ghost::{BLINKY, CLYDE};
use crate::players::pressed;
use crate::sound::{BONK, INTERLUDE, LEAP, PELLET_EATEN, SLIP};
use crate::{Game, SECOND, Scene, present, view};

const ACT_FRAMES: i32 = 8 * SECOND as i32;
/// The height of an actor's middle when it stands on the lawn.
const FLOOR: i32 = 90;
/// The place of the blue ghost among the big ones.
const BLUE: usize = 4;

#[derive(Data, Clone, Copy)]
enum Act {
    Brakes,
    Tower,
    Bait,
}

/// Plays the intermission that follows this stage, if there is one.
#[cart]
pub async fn perform(game: &mut Game) {
    let act = match game.stage.0 {
        2 => Act::Brakes,
        5 => Act::Tower,
        9 | 13 | 17 => Act::Bait,
        _ => return,
    };
    game.cut_to(Scene::Intermission);
    Layer::BACK.show(GARDEN, Style::SCREEN);
    play(INTERLUDE);
    for age in 0..ACT_FRAMES {
        match act {
            Act::Brakes => brakes(age),
            Act::Tower => tower(age),
            Act::Bait => bait(age),
        }
        present(game).await;
        if pressed(Button::Start) {
            break;
        }
    }
    Music::stop();
}

/// Blinky gains on the muncher, who hops over him and leaves him to meet a lamp post.
#[cart]
fn brakes(age: i32) {
    const POST_X: i32 = 112;
    const HOP: i32 = 150;
    const CRASH: i32 = 184;
    const EXIT: i32 = 300;
    caption("ACT 1", "NO BRAKES");
    let since = age - CRASH;
    let wobble = if (0..30).contains(&since) {
        since / 3 % 2 * 2 - 1
    } else {
        0
    };
    draw(POST, xy(POST_X + wobble, FLOOR + 10));

    if age < CRASH {
        let x = -50 + age / 2 + (age - HOP).max(0) * 62 / (CRASH - HOP);
        big_ghost(Style::SCREEN, BLINKY, xy(x, FLOOR), age);
    } else {
        // He is flattened against the post, and slowly fills out again.
        let width = fx(0.35) + fx(0.005) * (since - 120).clamp(0, 130);
        let at = Vec2::new(Fx::ONE * (POST_X - 2) - width * 9, Fx::ONE * FLOOR);
        big_ghost(
            Style::SCREEN.stretch(width, fx(1.35) - width / 3),
            BLINKY,
            at,
            0,
        );
        stars(at + xy(0, -15), age);
        pop(xy(POST_X - 2, FLOOR), since);
    }

    let x = -20 + age.min(HOP) / 2 - (age - EXIT).max(0) * 2 / 3;
    let laughing = if (CRASH + 30..EXIT).contains(&age) {
        arc(age % 14, 14, 3)
    } else {
        0
    };
    let y = FLOOR - arc(age - HOP + 6, 44, 30) - laughing;
    big_muncher(age >= EXIT, xy(x, y), age);
    cue(LEAP, age, HOP - 6);
    cue(BONK, age, CRASH);
}

/// The ghosts give chase on each other's shoulders, and the muncher drops a banana skin.
#[cart]
fn tower(age: i32) {
    const PEEL_X: i32 = 44;
    const DROP: i32 = 128;
    const FALL: i32 = 220;
    const FLIGHT: i32 = 60;
    caption("ACT 2", "A TALL ORDER");
    let since = (age - FALL).max(0);
    if age >= DROP {
        let y = FLOOR + 7 - arc(age - DROP, 24, 16) - arc(since, 70, 60);
        draw(PEEL, xy(PEEL_X - since, y));
    }
    for who in 0..4 {
        let level = who as i32;
        let flown = since.min(FLIGHT);
        let sway = (arc((age + 8 * level) % 40, 40, 4) - 2) * level / 2;
        let x = PEEL_X + (age - FALL).min(0) / 2 + (level * 21 - 26) * flown / FLIGHT;
        let y = FLOOR - 16 * level * (FLIGHT - flown) / FLIGHT - arc(flown, FLIGHT, 18 + 4 * level);
        if since == 0 {
            big_ghost(Style::SCREEN, who, xy(x + sway, y), age);
        } else {
            // A turn and a half lands each on its head.
            let spin = Angle::from_bits((flown * 0x1_8000 / FLIGHT) as u16);
            big_ghost(Style::SCREEN.rotate(spin), who, xy(x, y), age);
            pop(xy(x, FLOOR + 8), since - FLIGHT);
        }
        if since > FLIGHT {
            stars(xy(x, y - 13), age + 11 * level);
        }
    }
    let leaving = (age - 400).max(0);
    let x = (-20 + age / 2).min(112) + leaving / 2;
    big_muncher(age > 264 && leaving == 0, xy(x, FLOOR), age);
    cue(SLIP, age, FALL);
    cue(BONK, age, FALL + FLIGHT);
}

/// Clyde trails a pellet on a line to lure the muncher, while the rest creep up. It is a real one.
#[cart]
fn bait(age: i32) {
    const JUMP: i32 = 230;
    const BITE: i32 = 250;
    const ROUT: i32 = 310;
    caption("ACT 3", "LIVE BAIT");
    let crept = age.min(BITE) / 2 - 25;
    let fled = (age - ROUT).max(0);
    let tremble = if (BITE..ROUT).contains(&age) {
        age / 2 % 2
    } else {
        0
    };

    let angler = xy(crept + 14 + tremble, 44 - fled * 2 + arc(age % 60, 60, 3));
    if age < BITE {
        let lure = xy(crept + 8, 64 + arc(age % 44, 44, 8));
        draw_line(angler, lure, 1, SLATE.shade(4));
        Style::SCREEN.scale(2).draw(PELLET.tag("flash"), lure);
    }
    let fisher = if age < BITE { CLYDE } else { BLUE };
    big_ghost(Style::SCREEN.flip_x(true), fisher, angler, age);
    for who in 0..CLYDE {
        let at = xy(crept - 34 - 20 * who as i32 - fled + tremble, FLOOR);
        let look = if age < BITE { who } else { BLUE };
        big_ghost(Style::SCREEN.flip_x(fled > 0), look, at, age);
    }
    let at = xy(
        crept - (fled - 10).max(0) * 9 / 8,
        FLOOR - arc(age - JUMP, 40, 22),
    );
    big_muncher(age > BITE + 35, at, age);
    pop(xy(crept + 8, 68), age - BITE);
    cue(LEAP, age, JUMP);
    cue(PELLET_EATEN, age, BITE);
}

/// The height of a jump that lasts `frames`, which is 0 before and after it.
#[cart]
fn arc(age: i32, frames: i32, height: i32) -> i32 {
    let age = age.clamp(0, frames);
    4 * height * age * (frames - age) / (frames * frames)
}

#[cart]
fn cue(sound: Effect, age: i32, when: i32) {
    if age == when {
        play(sound);
    }
}

#[cart]
fn caption(number: &'static str, name: &'static str) {
    let pen = Pen::at(64, 4).centered();
    text!(pen.color(SLATE.shade(4)), "{}", number);
    text!(
        pen.moved(0, 111).font(Font::LARGE).color(GOLD.shade(3)),
        "{}",
        name
    );
}

#[cart]
fn big_muncher(faces_left: bool, at: Vec2, age: i32) {
    Style::SCREEN
        .flip_x(faces_left)
        .draw(BIG_MUNCHER.tag("chomp").at(age as u32), at);
}

#[cart]
fn big_ghost(style: Style, look: usize, at: Vec2, age: i32) {
    style.draw(BIG_GHOSTS.frame(look * 2 + view::hem(age as u32)), at);
}

#[cart]
fn pop(at: Vec2, age: i32) {
    if age >= 0 {
        draw(BURST.tag("pop").at(age as u32), at);
    }
}

/// Three stars circling a sore head.
#[cart]
fn stars(above: Vec2, age: i32) {
    for star in 0..3 {
        let angle = Angle::from_bits((age * 1200 + star * 0x5555) as u16);
        let orbit = Vec2::polar(angle, 7);
        draw(STAR, above + Vec2::new(orbit.x, orbit.y / 3));
    }
}
