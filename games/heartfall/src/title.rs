//! The title screen.

use crate::art::bosses::{LOTUS_SEAL, ZANMU};
use crate::art::colors::{INK, PETAL};
use crate::art::effects::HEART;
use crate::art::hisami::PORTRAIT;
use crate::art::lettering::LOGO;
use crate::art::panel::CARD;
use crate::backdrop;
use crate::game::Game;
use vblank_kit::prelude::*;

#[cart]
pub fn show_title(game: &mut Game) {
    show_parlour(game);
    draw(LOGO, vec2(156, bob(game.age) + 28));
    let pen = Pen::at(0, 0).outline(INK);
    let pink = pen.color(const { PETAL.at(2) });
    text!(
        pink.moved(150, 56).centered(),
        "A valentine for the ruler of Hell"
    );
    CARD.draw(Rect::new(14, 152, 190, 66), Style::SCREEN);
    text!(pink.moved(22, 158), "Pad\nA\nB\nL or R");
    text!(pen.moved(68, 158), "fly\nshoot\nhyper, on a full bar");
    text!(pen.moved(68, 194), "focus");
    let hint = pink.font(Font::SMALL).moved(109, 208).centered();
    text!(hint, "HIT THEM, CATCH HEARTS, HYPER, HIT MORE");
}

/// The title without its words, which goes behind the larger menus.
#[cart]
pub fn show_parlour(game: &mut Game) {
    game.age += 1;
    let age = game.age;
    backdrop::show_behind_title(age);
    rain_hearts(Style::SCREEN, age);
    let zanmu = vec2(288, 84 - bob(age));
    Style::SCREEN
        .translucent()
        .rotate(Angle::degrees(0.5) * age as i32)
        .draw(LOTUS_SEAL, zanmu);
    draw(ZANMU.tag("level"), zanmu);
    draw(PORTRAIT.tag("calm"), xy(268, 228));
}

#[cart]
fn bob(age: u32) -> Fx {
    Angle::turns((age % 180) as i32, 180).sin() * 2
}

#[cart]
pub fn rain_hearts(style: Style, age: u32) {
    for n in 0..48u32 {
        let fallen = (n * 61 + age * (2 + n % 3) / 3) % 240;
        let heart = HEART.frame(((age / 8 + n) % 4) as usize);
        style.draw(heart, xy((n * 131 % 320) as i32, fallen as i32 - 8));
    }
}
