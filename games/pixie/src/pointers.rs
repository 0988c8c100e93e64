//! Halos round what is about to attack, and badges that point to what is off the screen.

use crate::art::heroine::ARROW;
use crate::art::signs::{ALARM, BADGES, HALO, HALO_RADIUS};
use crate::boss::Boss;
use crate::effects::in_hue;
use crate::layers::{DANGERS, FRONT, NOTICES};
use crate::world::{SCREEN, World};
use vblank_kit::prelude::*;

/// The badges go round this, which is below the gauges and above the advice.
const TRACK: Rect = Rect::new(22, 44, 276, 140);

/// It closes in to `radius` as the frames run out. It is hollow, and so hides nothing.
#[cart]
pub fn show_halo(center: Vec2, radius: i32, frames_left: u32) {
    let size = Fx::ratio(radius + 3 + frames_left as i32 / 6, HALO_RADIUS);
    DANGERS.scale(size.min(fx(1.5))).draw(HALO, center);
}

#[cart]
fn is_on_screen(place: Vec2, world: &World) -> bool {
    SCREEN.contains(world.camera.to_screen(place))
}

/// The badge has an alarm beside it if the thing is about to attack.
#[cart]
pub fn point_to(place: Vec2, world: &World, badge: Image, is_alarming: bool) {
    if is_on_screen(place, world) {
        return;
    }
    let place = world.camera.to_screen(place);
    let pos = TRACK.clamp(place);
    let angle = pos.angle_to(place);
    let style = in_hue(NOTICES, if is_alarming { 0 } else { 4 });
    style
        .rotate(angle)
        .draw(ARROW, pos + Vec2::polar(angle, 14));
    NOTICES.draw(badge, pos);
    if is_alarming {
        FRONT.draw(ALARM, pos - Vec2::polar(angle, 19));
    }
}

#[cart]
pub fn show(boss: &Boss, world: &World) {
    let is_spitting = boss.swelling > 0;
    let head = if is_spitting && !is_on_screen(boss.mouth(), world) {
        boss.mouth()
    } else {
        boss.rig.head.pos
    };
    let is_riled = boss.grudge.is_running() || is_spitting || boss.shriek.breath.is_running();
    point_to(head, world, BADGES.still("head"), is_riled);
    let is_conjuring = boss.is_casting || boss.scythes.is_in_use();
    point_to(
        boss.rig.queen.pos,
        world,
        BADGES.still("queen"),
        is_conjuring,
    );
    if let Some(crystal) = boss.crystals.most_urgent() {
        point_to(crystal, world, BADGES.still("crystal"), true);
    }
}
