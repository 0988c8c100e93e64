//! The attract demo's pilot, which holds a pad like anyone else.

use crate::boss::Phase;
use crate::fight::Fight;
use vblank_kit::prelude::*;

/// How far from the head it likes to be, and how high it jumps a swing.
const RANGE: i32 = 104;
const LEAP: i32 = 60;

/// The pad for the next frame. It walks to the shrine, then keeps level with the tongue.
#[cart]
pub fn steer(before: Pad, fight: &Fight) -> Pad {
    let (boss, next) = (&fight.boss, before.next_frame());
    if boss.phase == Phase::Absent {
        return next
            .with(Button::Right, true)
            .with(Button::Up, fight.is_at_shrine());
    }
    let (hero, head) = (fight.world.hero.pos(), boss.rig.head.pos);
    let side = if hero.x < head.x { -1 } else { 1 };
    let wish = if boss.scythes.is_in_use() {
        head + xy(side * (RANGE + 24), 0) - hero
    } else if boss.is_wild && boss.rig.head.vel.x * side > 1 {
        vec2(-side * 8, head.y - LEAP - hero.y)
    } else {
        vec2(head.x + side * RANGE, boss.tongue().y - 8) - hero
    };
    next.with(Button::B, true)
        .with(
            Button::R,
            boss.shriek.is_coming_to(hero) && boss.shriek.gap_to(hero) < 24,
        )
        .with(Button::Up, false)
        .with(Button::X, fight.world.hero.health < 250)
        .with(Button::A, wish.y < -6)
        .with(Button::Left, wish.x < -6)
        .with(Button::Right, wish.x > 6)
}
