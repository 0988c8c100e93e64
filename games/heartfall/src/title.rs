//! The title screen.

use crate::art::bosses::{LOTUS_SEAL, ZANMU};
use crate::art::colors::{GOLD, INK, PETAL, VELVET};
use crate::art::effects::HEART;
use crate::art::hisami::PORTRAIT;
use crate::art::lettering::LOGO;
use crate::art::panel::LIFE_ICON;
use crate::backdrop;
use crate::difficulty::Difficulty;
use vblank_kit::prelude::*;

const MENU_TOP: i32 = 82;
const MENU_STEP: i32 = 14;

#[cart]
pub fn show(chosen: Difficulty, best: [u32; 3], age: u32) {
    backdrop::show_behind_title(age);
    rain_hearts(Style::SCREEN, age);
    let bob = Angle::turns(age as i32 % 180, 180).sin() * 2;
    let zanmu = vec2(288, 84 - bob);
    Style::SCREEN
        .translucent()
        .rotate(Angle::degrees(0.5) * age as i32)
        .draw(LOTUS_SEAL, zanmu);
    draw(ZANMU.tag("level"), zanmu);
    draw(LOGO, vec2(156, bob + 30));
    draw(PORTRAIT.tag("calm"), xy(256, 228));
    let pen = Pen::at(0, 0).outline(INK);
    let pink = pen.color(const { PETAL.at(2) });
    text!(
        pink.moved(150, 58).centered(),
        "A valentine for the ruler of Hell"
    );

    let (card, edge) = (Style::SCREEN.translucent(), const { GOLD.at(1) });
    for frame in [Rect::new(14, 76, 190, 50), Rect::new(14, 131, 190, 70)] {
        card.rect(frame, const { VELVET.at(1) });
        Style::SCREEN.border(frame, edge);
    }
    let row = |level: Difficulty| {
        let color = if level == chosen {
            const { GOLD.at(3) }
        } else {
            const { PETAL.at(1) }
        };
        pen.color(color)
            .moved(42, MENU_TOP + level as i32 * MENU_STEP)
    };
    text!(row(Difficulty::Easy), "Easy");
    text!(row(Difficulty::Normal), "Normal");
    text!(row(Difficulty::Hard), "Hard");
    for level in Difficulty::ALL {
        text!(
            row(level).moved(154, 0).right_aligned(),
            "{:08}",
            best[level as usize]
        );
    }
    draw(
        LIFE_ICON,
        vec2(bob + 29, MENU_TOP + 4 + chosen as i32 * MENU_STEP),
    );

    text!(pink.moved(22, 137), "PAD\nA\nB\nL or R");
    text!(
        pen.moved(72, 137),
        "fly\nshoot\nhyper, on a full bar\nfocus"
    );
    let hint = pink.font(Font::SMALL).moved(109, 190).centered();
    text!(hint, "HIT THEM, CATCH HEARTS, HYPER, HIT MORE");
    if age & 32 == 0 {
        text!(pen.moved(109, 208).centered(), "PRESS START");
    }
}

#[cart]
pub fn rain_hearts(style: Style, age: u32) {
    for n in 0..48u32 {
        let fallen = (n * 61 + age * (2 + n % 3) / 3) % 240;
        let heart = HEART.frame(((age / 8 + n) % 4) as usize);
        style.draw(heart, xy((n * 131 % 320) as i32, fallen as i32 - 8));
    }
}
