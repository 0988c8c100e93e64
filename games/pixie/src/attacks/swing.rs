//! The wrecking ball. She draws off to one side, then flies over the heroine and lets the head
//! follow.

use crate::boss::Boss;
use crate::rig::HANG;
use crate::sounds::{NEIGH, SWOOP};
use crate::world::{World, sway};
use vblank_kit::prelude::*;

/// How far to the side she waits, draws back to, and flies on to. With Jollinesses on the tongue
/// she waits drawn back.
const WAITING_GAP: i32 = 116;
const DRAWN_GAP: i32 = 136;
const OVERSHOOT: i32 = 96;
const WARNING_FRAMES: i32 = 40;
const SWING_FRAMES: i32 = 84;
const CRUISING_SPEED: Fx = fx(1.7);
/// She cannot be outrun: further off than this, she flies faster than the heroine.
const LEASH: i32 = 176;
const CHASING_SPEED: Fx = fx(3.5);

#[cart]
pub async fn attack(me: &mut Boss, world: &mut World) {
    loop {
        let is_left = me.rig.queen.pos.x < world.hero.pos().x;
        let side = if is_left { -1 } else { 1 };
        let height = world.dice.range(22..46);
        for _ in 0..world.dice.range(70..130) + world.mode.pick(50, 0) {
            let bob = sway(world.clock, 150) * me.by_phase(10, 22);
            follow(
                me,
                world,
                vec2(side * me.by_phase(WAITING_GAP, DRAWN_GAP), bob - height),
            );
            frame().await;
        }
        while me.shriek.is_coming_to(world.hero.pos()) {
            follow(me, world, xy(side * DRAWN_GAP, -height));
            frame().await;
        }

        me.is_wild = true;
        play(NEIGH);
        for _ in 0..WARNING_FRAMES {
            follow(me, world, xy(side * DRAWN_GAP, -10));
            frame().await;
        }

        play(SWOOP);
        let goal = world.hero.pos() - HANG + xy(-side * OVERSHOOT, -8);
        for _ in 0..SWING_FRAMES {
            me.rig.fly_to(goal, world.mode.pick(fx(2.8), fx(3.4)));
            frame().await;
        }
        me.is_wild = false;
    }
}

/// Flies for a frame, so as to hang the head at this offset from the heroine.
#[cart]
pub fn follow(me: &mut Boss, world: &World, offset: Vec2) {
    let hero = world.hero.pos();
    let is_near = me.rig.head.pos.near(hero, LEASH);
    let speed = if is_near {
        CRUISING_SPEED
    } else {
        CHASING_SPEED
    };
    me.rig.fly_to(hero + offset - HANG, speed);
}
