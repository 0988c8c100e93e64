//! Badges at the screen's edge, which point to what is beyond it.

use crate::art::heroine::ARROW;
use crate::art::signs::{ALARM, BADGES};
use crate::boss::Boss;
use crate::effects::in_hue;
use crate::layers::FRONT;
use crate::world::{SCREEN, World};
use vblank_kit::prelude::*;

/// The badges go round this, which is below the gauges and above the advice.
const TRACK: Rect = Rect::new(22, 44, 276, 140);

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
    let style = in_hue(FRONT, if is_alarming { 0 } else { 4 });
    style
        .rotate(angle)
        .draw(ARROW, pos + Vec2::polar(angle, 14));
    FRONT.draw(badge, pos);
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
    let is_riled = boss.is_wild || is_spitting || boss.shriek.breath.is_running();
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
