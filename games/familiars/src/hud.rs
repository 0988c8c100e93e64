//! The fight as it is shown, and what is written over it.

use crate::arena::ARENA;
use crate::art::HEADLINE;
use crate::art::colors::{INK, JADE, MIST, PAPER, STONE, SUN};
use crate::art::hero::{HEART, PIP};
use crate::art::interface::{PANEL, RANK_FONT};
use crate::hero::QUIVER_SIZE;
use crate::pet::Action;
use crate::rank::Showing;
use crate::wizard::{Mood, WIZARD_LIFE};
use crate::{Game, Scene};
use vblank_kit::prelude::*;

/// Behind the pets, so that it never crops one.
const STATUS: Style = Style::SCREEN.priority(1);
const OVERLAY: Style = Style::SCREEN.priority(6);
const STATUS_TOP: i32 = 214;
const LIFE_BAR: Rect = Rect::new(176, STATUS_TOP + 1, 92, 6);
const TROUGH: Color = STONE.at(1);
const FRAME: Color = STONE.at(3);
const HINT: Color = JADE.at(3);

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

#[cart]
pub fn show_battle(game: &mut Game) {
    let school = game.world.school();
    show_status(game);
    game.pet.show(school);
    game.wizard.show(school);
    game.world.show(game.clock);
    if matches!(game.scene, Scene::Pet | Scene::Duel) {
        show_captions(game);
    }
}

#[cart]
fn show_status(game: &Game) {
    let (school, hero) = (game.world.school(), &game.world.hero);
    let hearts = game.world.full_health() as i32;
    for i in 0..hearts {
        let is_lost = i >= hero.health as i32;
        STATUS.draw(
            HEART.frame(is_lost as usize),
            xy(7 + 10 * i, STATUS_TOP + 4),
        );
    }
    for i in 0..QUIVER_SIZE {
        let place = xy(7 + 10 * hearts + 5 * i as i32, STATUS_TOP + 4);
        STATUS.draw(PIP.frame((i >= hero.quiver) as usize), place);
    }
    let pen = Pen::at(318, STATUS_TOP).right_aligned().priority(1);
    text!(pen.color(PAPER), "{:06}", game.world.score);
    let (name, life, full) = if game.is_duel() {
        (school.wizard_name, game.wizard.life, WIZARD_LIFE)
    } else {
        (school.pet_name, game.pet.life, school.pet_life)
    };
    text!(pen.moved(-146, 0).color(school.color), "{}", name);
    life_bar(life, full, school.color);
}

#[cart]
fn life_bar(life: u32, full: u32, color: Color) {
    STATUS.rect(LIFE_BAR.grown(2), FRAME);
    STATUS.rect(LIFE_BAR.grown(1), INK);
    STATUS.rect(LIFE_BAR, TROUGH);
    let width = (LIFE_BAR.size.x * Fx::ratio(life as i32, full as i32)).ceil();
    let left = Rect {
        pos: LIFE_BAR.pos,
        size: vec2(width, LIFE_BAR.size.y),
    };
    STATUS.rect(left, color);
    let gleam = Rect {
        pos: LIFE_BAR.pos,
        size: xy(width, 2),
    };
    STATUS.translucent().rect(gleam, PAPER);
    // Past this notch, the foe is furious.
    STATUS.rect(Rect::around(LIFE_BAR.center(), xy(2, 6)), INK);
}

/// Names the foe, gives a wizard's words, or teaches the button that is needed now.
#[cart]
fn show_captions(game: &Game) {
    let (school, hero) = (game.world.school(), &game.world.hero);
    if game.pet.action == Action::Spawn {
        headline(122, school.pet_name);
        text!(centered(143, school.color), "FAMILIAR OF {}", school.name);
    } else if game.wizard.mood == Mood::Taunt {
        let words = school.taunts[game.wizard.is_furious as usize];
        text!(centered(8, PAPER), "{}", words);
    } else if !hero.has_dared && game.world.sweeps.iter().any(|it| it.is_inescapable()) {
        hint("B: ROLL THROUGH IT");
    } else if hero.dry_fire.is_running() {
        hint("X: SWORD BLOWS WIN BOLTS BACK");
    }
}

/// A line on the front wall, clear of the floor and behind any shot.
#[cart]
fn hint(words: &'static str) {
    let top = ARENA.bottom().floor();
    let pen = Pen::at(160, top).centered().color(HINT).priority(4);
    let width = pen.measure(words).x.floor() + 8;
    STATUS
        .priority(4)
        .rect(Rect::new(160 - width / 2, top, width, 9), INK);
    text!(pen, "{}", words);
}

#[cart]
pub fn show_controls(y: i32) {
    text!(centered(y, PAPER), "A SHOOT    B ROLL    X SWORD");
}

#[cart]
pub fn show_pause(game: &mut Game) {
    show_battle(game);
    PANEL.draw(Rect::new(40, 152, 240, 52), OVERLAY);
    show_controls(159);
    let tip = centered(174, SUN).font(Font::SMALL);
    text!(tip, "THE SWORD SENDS SHOTS BACK, AND REFILLS YOUR BOLTS.");
    text!(tip.moved(0, 8), "RED MARKS SHOW WHERE HARM IS COMING.");
    text!(
        tip.moved(0, 16),
        "ROLL THROUGH A WAVE OR THE BALL FOR A TRIPLE BLOW."
    );
}

#[cart]
pub fn show_defeat(game: &mut Game) {
    show_battle(game);
    PANEL.draw(Rect::new(84, 72, 152, 32), OVERLAY);
    headline(79, "GAME OVER");
}

#[cart]
pub fn show_victory(game: &mut Game) {
    show_battle(game);
    PANEL.draw(Rect::new(84, 40, 152, 32), OVERLAY);
    headline(47, "VICTORY");
    show_rank(74, game.showing());
}

#[cart]
pub fn show_rank(top: i32, showing: Showing) {
    PANEL.draw(Rect::new(84, top, 152, 52), OVERLAY);
    let (label, figure) = (Pen::at(94, top + 9), Pen::at(180, top + 9).right_aligned());
    let (time, par) = (showing.seconds, showing.par_seconds);
    text!(label.color(PAPER), "TIME");
    text!(figure.color(SUN), "{}:{:02}", time / 60, time % 60);
    text!(label.moved(0, 13).color(MIST), "PAR");
    text!(
        figure.moved(0, 13).color(MIST),
        "{}:{:02}",
        par / 60,
        par % 60
    );
    text!(label.moved(0, 26).color(PAPER), "WOUNDS");
    text!(figure.moved(0, 26).color(SUN), "{}", showing.wounds);
    let letter = Pen::at(210, top + 9).centered().font(RANK_FONT);
    text!(letter, "{}", showing.rank().letter());
}

#[cart]
pub fn show_tally(for_wizard: u32, for_hearts: u32, for_speed: u32) {
    PANEL.draw(Rect::new(84, 128, 152, 52), OVERLAY);
    tally_line(137, "WIZARD", for_wizard);
    tally_line(150, "HEARTS", for_hearts);
    tally_line(163, "SPEED", for_speed);
    text!(centered(186, SUN), "PRESS START");
}

#[cart]
fn tally_line(y: i32, reason: &'static str, points: u32) {
    text!(Pen::at(94, y).color(PAPER), "{}", reason);
    text!(Pen::at(226, y).right_aligned().color(SUN), "{}", points);
}
