//! The title screen, where the Queen swings the head to pass the time.

use crate::art::colors::BLUE;
use crate::art::geography::SHRINE_FOOT;
use crate::art::lettering::{CARD, LOGO};
use crate::fight::{Bout, Fight};
use crate::layers::FRONT;
use crate::world::{Mode, sway};
use vblank_kit::prelude::*;

/// The camera's centre, from the shrine, and the Queen's place on the screen.
const VIEW: Vec2 = xy(230, -100);
const PERCH: Vec2 = xy(245, 58);
const CONTROLS: [[&str; 2]; 3] = [
    ["A\nA+DOWN\nX", "FLY\nHOVER\nPOTION"],
    ["B\nY", "SHOOT AT A FOE\nSHOOT BY PAD"],
    ["R\nL", "DASH THROUGH DANGER\nCHANGE WEAPON"],
];
/// Where each column's buttons are, and what they do.
const COLUMNS: [[i32; 2]; 3] = [[22, 56], [106, 116], [200, 210]];

#[cart]
pub fn set_up(fight: &mut Fight) {
    fight.begin(Mode::Normal, Bout::Whole, 0);
    set_view(fight);
    fight.boss.appear(fight.world.camera.origin() + PERCH);
}

/// Points the camera at a pretty part of the Hallow.
#[cart]
pub fn set_view(fight: &mut Fight) {
    fight.world.camera.look_at(SHRINE_FOOT + VIEW);
}

#[cart]
pub fn animate(fight: &mut Fight) {
    let (origin, clock) = (fight.world.camera.origin(), fight.world.clock);
    let drift = vec2(sway(clock, 170) * 9, sway(clock, 110) * 5);
    fight.boss.rig.fly_to(origin + PERCH + drift, Fx::ONE);
    fight.boss.move_body(&mut fight.world, origin);
    fight.update_scenery();
    fight.show_land();
    fight.boss.show_body(clock);
    fight.world.effects.show();
}

#[cart]
pub fn show_lettering(clock: u32) {
    FRONT.draw(LOGO, vec2(92, sway(clock, 200) * 2 + 47));
    CARD.draw(Rect::new(12, 186, 296, 33), FRONT);
    for (lefts, words) in COLUMNS.into_iter().zip(CONTROLS) {
        let pen = |x: i32| Pen::at(x, 193).font(Font::SMALL);
        let buttons = pen(lefts[0]).color(const { BLUE.at(3) });
        text!(buttons, "{}", words[0]);
        text!(pen(lefts[1]), "{}", words[1]);
    }
}
