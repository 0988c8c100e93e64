//! Zanmu's three patterns.

use crate::bullets::Ammo;
use crate::caster::{Caster, sidestep};
use crate::sounds::{CHIME, LOCK_ON, VOLLEY};
use crate::world::World;
use vblank_kit::prelude::*;

/// Spears fence the field into pens, and she fires into them.
#[cart]
pub async fn spears(me: &mut Caster, world: &mut World) {
    all(me, world, drop_spears, seed_fans).await;
}

#[cart]
async fn drop_spears(_me: &mut Caster, world: &mut World) {
    const WIDTH: i32 = 216;
    let count = world.difficulty.pick(3, 4, 6);
    loop {
        // The first is for her, and the rest are spread evenly from it.
        let first = world.hero.pos.x.floor();
        play(LOCK_ON);
        for n in 0..count {
            let depth = world.dice.range(170..222);
            world.drop_spear(xy((first + n * WIDTH / count) % WIDTH, depth));
            wait(7).await;
        }
        wait(world.difficulty.pick(170, 140, 120)).await;
    }
}

#[cart]
async fn seed_fans(me: &mut Caster, world: &mut World) {
    loop {
        for _ in 0..3 {
            let (count, depth) = (
                world.difficulty.pick(5, 9, 13),
                world.difficulty.pick(1, 2, 3),
            );
            let gap = Angle::turns(1, count * 5 / 2);
            world.aim(me.pos, fx(1.1)).spread(count, gap, |ray| {
                ray.line(depth, fx(0.15), |shot| world.fire(shot, Ammo::SEED));
            });
            play(VOLLEY);
            wait(40).await;
        }
        sidestep(me, world, 50).await;
    }
}

/// Arms of pellets wind out from her. They skip every heading that lies in a lane, and the lanes
/// creep round the other way.
#[cart]
pub async fn spiral(me: &mut Caster, world: &mut World) {
    const LANES: i32 = 10;
    const ARMS: i32 = 4;
    const SPEED: Fx = fx(0.58);
    const MUZZLE: i32 = 18;
    const STRAND_GAP: i32 = 5;
    let level = world.difficulty;
    let strands = level.pick(1, 3, 5);
    // Of a whole turn from one lane to the next, this much is lane.
    let lane = level.pick(
        Angle::degrees(160.0),
        Angle::degrees(120.0),
        Angle::degrees(95.0),
    );
    let mut head = Flight::new(me.pos, Angle::DOWN, SPEED);
    let mut creep = Angle::ZERO;
    loop {
        for arm in 0..ARMS {
            let shot = head.turned(Angle::turns(arm, ARMS));
            if ((shot.angle + creep) * LANES).to_bits() >= lane.to_bits() {
                for strand in 0..strands {
                    world.fire(
                        shot.ahead(MUZZLE + strand * STRAND_GAP),
                        Ammo::PELLETS[arm as usize % 2],
                    );
                }
            }
        }
        head.angle += Angle::degrees(2.3);
        creep += Angle::degrees(0.14);
        CHIME.keep_playing();
        wait(2).await;
    }
}

/// Rings that curl left and right in turn, while the wisps that come near join her.
#[cart]
pub async fn rings(me: &mut Caster, world: &mut World) {
    loop {
        for n in 0..world.difficulty.pick(4, 6, 8) {
            let ammo = Ammo::RINGS[n as usize % 2];
            let count = world.difficulty.pick(20, 36, 48);
            world
                .aim(me.pos, fx(0.95))
                .ring(count, |shot| world.fire(shot.ahead(16), ammo));
            world.turn_wisps(me.pos, world.difficulty.pick(3, 5, 7));
            play(VOLLEY);
            wait(world.difficulty.pick(40, 26, 20)).await;
        }
        sidestep(me, world, 50).await;
    }
}
