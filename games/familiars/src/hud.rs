//! What is written over the arena.

use crate::Game;
use crate::art::colors::{INK, MIST, PAPER, STONE, SUN};
use crate::art::{HEADLINE, hero::HEART};
use crate::hero::FULL_HEALTH;
use crate::pet::Action;
use crate::wizard::{Mood, WIZARD_LIFE};
use vblank_kit::prelude::*;

const OVERLAY: Style = Style::SCREEN.priority(6);
const LIFE_BAR: Rect = Rect::new(120, 5, 144, 6);
const TROUGH: Color = STONE.at(1);
const FRAME: Color = STONE.at(3);

/// A pen for a centered line.
#[cart]
pub fn centered(y: i32, color: Color) -> Pen {
    Pen::at(160, y).centered().color(color).outline(INK)
}

#[cart]
pub fn headline(y: i32, words: &'static str) {
    text!(Pen::at(160, y).centered().font(HEADLINE), "{}", words);
}

/// A line that blinks slowly.
#[cart]
pub fn prompt(y: i32, clock: u32, words: &'static str) {
    if clock % 60 < 44 {
        text!(centered(y, SUN), "{}", words);
    }
}

/// A dark band across the arena, to write on.
#[cart]
pub fn panel(top: i32, height: i32) {
    let band = Rect::new(44, top, 232, height);
    OVERLAY.rect(band, INK);
    OVERLAY.border(band.grown(-1), FRAME);
}

#[cart]
pub fn show_status(game: &Game) {
    let school = game.world.school();
    for heart in 0..FULL_HEALTH {
        let is_lost = heart >= game.world.hero.health;
        OVERLAY.draw(HEART.frame(is_lost as usize), xy(9 + 11 * heart as i32, 8));
    }
    let score = Pen::at(316, 4).right_aligned().color(PAPER).outline(INK);
    text!(score, "{:06}", game.world.score);

    let name = Pen::at(114, 4)
        .right_aligned()
        .color(school.color)
        .outline(INK);
    if game.wizard.mood == Mood::Absent {
        text!(name, "{}", school.pet_name);
        life_bar(game.pet.life, school.pet_life, school.color);
        // Past this notch, the pet is furious.
        OVERLAY.rect(Rect::around(LIFE_BAR.center(), xy(2, 6)), INK);
    } else {
        text!(name, "{}", school.wizard_name);
        life_bar(game.wizard.life, WIZARD_LIFE, school.color);
    }

    if game.pet.action == Action::Spawn {
        headline(124, school.pet_name);
        text!(centered(146, school.color), "FAMILIAR OF {}", school.name);
    } else if game.wizard.mood == Mood::Taunt {
        text!(centered(112, PAPER), "{}", school.taunt);
    }
}

#[cart]
fn life_bar(life: u32, full: u32, color: Color) {
    OVERLAY.rect(LIFE_BAR.grown(2), FRAME);
    OVERLAY.rect(LIFE_BAR.grown(1), INK);
    OVERLAY.rect(LIFE_BAR, TROUGH);
    let width = (LIFE_BAR.size.x * life as i32 / full as i32).ceil();
    let left = Rect {
        pos: LIFE_BAR.pos,
        size: vec2(width, LIFE_BAR.size.y),
    };
    OVERLAY.rect(left, color);
    let gleam = Rect {
        pos: LIFE_BAR.pos,
        size: xy(width, 2),
    };
    OVERLAY.translucent().rect(gleam, PAPER);
}

#[cart]
pub fn show_controls(y: i32) {
    text!(centered(y, PAPER), "A SHOOT    B DODGE    X SWORD");
    let hint = centered(y + 13, MIST).font(Font::SMALL);
    text!(hint, "D-PAD WALKS. ATTACKS AIM THEMSELVES. START PAUSES.");
}

#[cart]
pub fn show_pause() {
    panel(72, 96);
    headline(80, "PAUSED");
    show_controls(108);
    let tip = centered(140, SUN).font(Font::SMALL);
    text!(tip, "THE SWORD HITS HARDEST, AND SENDS SHOTS BACK.");
    text!(tip.moved(0, 10), "DODGE THROUGH THE BALL TO CHARGE IT.");
}

#[cart]
pub fn show_tally(for_wizard: u32, for_hearts: u32, for_speed: u32) {
    panel(92, 80);
    headline(99, "VICTORY");
    tally_line(126, "WIZARD", for_wizard);
    tally_line(139, "HEARTS", for_hearts);
    tally_line(152, "SPEED", for_speed);
}

#[cart]
fn tally_line(y: i32, reason: &'static str, points: u32) {
    text!(Pen::at(108, y).color(PAPER), "{}", reason);
    text!(Pen::at(212, y).right_aligned().color(SUN), "{}", points);
}
