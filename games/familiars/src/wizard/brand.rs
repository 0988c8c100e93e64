//! Brand is the one wizard who comes to the hero.

use super::{Mood, Wizard, cast, keep};
use crate::arena::ARENA;
use crate::shot::Missile;
use crate::spot::Eruption;
use crate::sweep::Sweep;
use crate::world::World;
use vblank_kit::prelude::*;

/// How far past the hero a dash ends.
const OVERSHOOT: i32 = 90;
const DASH_FRAMES: i32 = 12;

/// A dash, and then a jet that sweeps across her.
#[cart]
pub async fn fencing(me: &mut Wizard, world: &mut World) {
    dash(me, world).await;
    cast(me, world).await;
    for i in 0..7 {
        let aim = world.take_aim(fx(1.5));
        world.launch(
            aim.turned(Angle::degrees(24.0) * (i - 3)),
            Missile::FireSpell,
        );
        wait(9).await;
    }
    world.muzzle = None;
}

/// Three dashes that leave fires behind, and then a noose.
#[cart]
pub async fn wildfire(me: &mut Wizard, world: &mut World) {
    for _ in 0..3 {
        let from = me.pos;
        dash(me, world).await;
        for i in 0..3 {
            world.erupt(Eruption::Flame, from.lerp(me.pos, Fx::ratio(i, 3)));
        }
    }
    world.surge(me.pos);
    keep(me, Mood::Cast, 80).await;
}

#[cart]
async fn dash(me: &mut Wizard, world: &mut World) {
    let beyond = Vec2::polar(me.pos.angle_to(world.hero.pos), OVERSHOOT);
    let end = ARENA.grown(-20).clamp(world.hero.pos + beyond);
    let streak = Sweep::streak(me.pos, end);
    let warning = streak.wait;
    world.sweeps.push(streak);
    keep(me, Mood::Cast, warning).await;
    me.begin(Mood::Float);
    glide_to(&mut me.pos, end, DASH_FRAMES, Ease::Out).await;
}
