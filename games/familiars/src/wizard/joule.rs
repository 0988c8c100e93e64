//! Joule is never in one place for long, until the dynamo starts.

use super::{MIDDLE, Mood, Wizard, appear, blink, cast, keep, vanish};
use crate::shot::Missile;
use crate::sweep::Sweep;
use crate::world::World;
use vblank_kit::prelude::*;

const ARC_LENGTH: i32 = 320;
const DART_GAP: i32 = 16;
const DYNAMO_FRAMES: u32 = 150;

/// Lightning from two perches in turn, and forked darts from a third.
#[cart]
pub async fn sniping(me: &mut Wizard, world: &mut World) {
    for _ in 0..2 {
        blink(me, world).await;
        let end = Flight::aimed(me.pos, world.hero.pos, 1).ahead(ARC_LENGTH);
        world.sweeps.push(Sweep::arc(me.pos, end.pos));
        keep(me, Mood::Cast, 70).await;
    }
    blink(me, world).await;
    cast(me, world).await;
    let aim = world.take_aim(fx(1.375));
    aim.spread(3, Angle::degrees(40.0), |fork| {
        for i in 0..2 {
            let dart = fork.with_speed(fork.speed + fx(0.6) * i);
            world.launch(dart.ahead(DART_GAP * i), Missile::EnergySpell);
        }
    });
    world.muzzle = None;
}

/// Three spokes turn about the middle, and then the floor overloads.
#[cart]
pub async fn dynamo(me: &mut Wizard, world: &mut World) {
    vanish(me, world).await;
    appear(me, world, MIDDLE).await;
    let first = me.pos.angle_to(world.hero.pos) - Angle::degrees(30.0);
    for i in 0..3 {
        let angle = first + Angle::turns(i, 3);
        world
            .sweeps
            .push(Sweep::spoke(MIDDLE, angle, DYNAMO_FRAMES));
    }
    me.begin(Mood::Cast);
    while !world.sweeps.is_empty() {
        frame().await;
    }
    blink(me, world).await;
    world.surge(me.pos);
    keep(me, Mood::Cast, 50).await;
}
