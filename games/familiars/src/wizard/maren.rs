//! Maren keeps the hero moving, and then makes her swim for it.

use super::{MIDDLE, Mood, Wizard, appear, blink, cast, keep, vanish};
use crate::shot::Missile;
use crate::spot::Eruption;
use crate::world::World;
use vblank_kit::prelude::*;

/// Geysers under the hero's feet, and then rings of drops.
#[cart]
pub async fn springs(me: &mut Wizard, world: &mut World) {
    blink(me, world).await;
    for _ in 0..4 {
        world.erupt(Eruption::Geyser, world.hero.pos);
        keep(me, Mood::Cast, 24).await;
    }
    blink(me, world).await;
    cast(me, world).await;
    for _ in 0..2 {
        let aim = world.take_aim(fx(1.125));
        aim.ring(10, |shot| world.launch(shot, Missile::WaterSpell));
        wait(36).await;
    }
    world.muzzle = None;
}

/// A spiral from the middle, and then two tides.
#[cart]
pub async fn maelstrom(me: &mut Wizard, world: &mut World) {
    vanish(me, world).await;
    appear(me, world, MIDDLE).await;
    cast(me, world).await;
    for i in 0..8 {
        play(world.school().report);
        let arm = Flight::new(me.pos, Angle::degrees(26.0) * i, fx(1.125));
        arm.ring(3, |shot| world.launch(shot, Missile::WaterSpell));
        wait(14).await;
    }
    for _ in 0..2 {
        blink(me, world).await;
        world.surge(me.pos);
        keep(me, Mood::Cast, 100).await;
    }
}
