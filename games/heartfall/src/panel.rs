//! The panel: the score, the lives and the meter, over a portrait that follows the play.

use crate::art::colors::{GOLD, INK, PETAL, ROSE};
use crate::art::hisami::PORTRAIT;
use crate::art::lettering::{EXTRA_LIFE, FIGURES};
use crate::art::panel::*;
use crate::layers::FRONT;
use crate::tally::{BAR, HYPER_FRAMES};
use crate::world::World;
use vblank_kit::prelude::*;

const LEFT: i32 = 216;
const RIGHT_MARGIN: i32 = LEFT + BAR_LEFT + BAR_WIDTH;

#[cart]
pub fn show(world: &World, best: u32) {
    let tally = &world.tally;
    let is_hyper = tally.hyper.is_running();
    FRONT.draw(PANEL, xy(LEFT, 0));
    let face = if world.hero.away.is_running() || tally.lives == 0 {
        PORTRAIT.tag("hurt")
    } else if is_hyper {
        PORTRAIT.tag("smitten")
    } else {
        PORTRAIT.tag("calm")
    };
    FRONT.draw(face, xy(LEFT + 55, 224 + (world.clock / 32 % 2) as i32));

    let pen = Pen::at(RIGHT_MARGIN, 0).right_aligned();
    text!(pen.moved(0, 17).font(FIGURES), "{}", tally.score);
    text!(pen.moved(0, 35).color(const { PETAL.at(3) }), "{}", best);
    let cheers = tally.cheer.left() & 8 != 0;
    FRONT.flash_if(cheers).draw(LIFE_ICON, xy(LEFT + 19, 59));
    text!(Pen::at(LEFT + 28, 55), "x{}", tally.lives as u8);
    let grazes = tally.grazes.min(9_999) as u16;
    text!(pen.moved(0, 56).font(Font::SMALL), "{}", grazes);
    if tally.cheer.is_running() {
        FRONT.draw(EXTRA_LIFE, xy(LEFT + 55, 214));
    }

    show_bar(FIRST_BAR, BAR_TOPS[0], tally.meter);
    show_bar(SECOND_BAR, BAR_TOPS[1], tally.meter.saturating_sub(BAR));
    let small = pen.font(Font::SMALL);
    if tally.meter >= BAR && world.clock & 16 == 0 {
        text!(small.moved(0, 73).color(const { GOLD.at(3) }), "B: HYPER!");
    }
    if tally.chain > 0 {
        text!(
            small.moved(0, 8).color(const { ROSE.at(3) }),
            "CHAIN X{}",
            tally.multiplier()
        );
    }
    if is_hyper {
        let width = (tally.hyper.left() * BAR_WIDTH as u32 / HYPER_FRAMES) as i32;
        FRONT.rect(Rect::new(LEFT + BAR_LEFT - 1, 104, BAR_WIDTH + 2, 4), INK);
        FRONT.rect(Rect::new(LEFT + BAR_LEFT, 105, width, 2), Color::WHITE);
    }
}

#[cart]
fn show_bar(bar: Image, top: i32, filled: u32) {
    let width = (filled.min(BAR) * BAR_WIDTH as u32 / BAR) as i32;
    let window = Rect::new(LEFT + BAR_LEFT, top, width, BAR_HEIGHT);
    FRONT.clip(window).draw(bar, window.pos);
}
