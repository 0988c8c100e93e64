//! Zanmu's three patterns.

use crate::bullets::Ammo;
use crate::caster::{Caster, Gesture, sidestep};
use crate::lasers::WARNING_FRAMES;
use crate::sounds::{CHIME, LOCK_ON, VOLLEY};
use crate::spears::SPEAR_WARNING_FRAMES;
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::Laser;

/// She gathers herself for this long before a volley.
const WIND_UP_FRAMES: u32 = 10;

/// Spears fence the field into pens, and she fires into them.
#[cart]
pub async fn spears(me: &mut Caster, world: &mut World) {
    loop {
        drop_spears(me, world).await;
        wind_up(me).await;
        let darts = world.difficulty.pick(5, 10, 14);
        Flight::new(me.pos, Angle::UP, 2).ring(darts, |dart| world.fire(dart, Ammo::DART));
        wait(12).await;
        for _ in 0..3 {
            wind_up(me).await;
            seed_fan(me.pos, world);
            wait(18).await;
        }
        sidestep(me, world, 44).await;
    }
}

#[cart]
async fn wind_up(me: &mut Caster) {
    me.gesture = Gesture::Gather;
    wait(WIND_UP_FRAMES).await;
    me.gesture = Gesture::Release;
}

#[cart]
async fn drop_spears(me: &mut Caster, world: &mut World) {
    const WIDTH: i32 = 216;
    const GAP_FRAMES: u32 = 7;
    let count = world.difficulty.pick(3, 4, 6);
    // The first is for her, and the rest are spread evenly from it.
    let first = world.hero.pos.x.floor();
    me.gesture = Gesture::Summon;
    play(LOCK_ON);
    for n in 0..count {
        let depth = world.dice.range(170..222);
        world.drop_spear(xy((first + n * WIDTH / count) % WIDTH, depth));
        wait(GAP_FRAMES).await;
    }
    // Her arm comes down as the first spear does.
    wait(SPEAR_WARNING_FRAMES - GAP_FRAMES * count as u32).await;
    me.gesture = Gesture::Hurl;
    wait(24).await;
}

#[cart]
fn seed_fan(from: Vec2, world: &mut World) {
    let count = world.difficulty.pick(5, 9, 13);
    let depth = world.difficulty.pick(1, 2, 3);
    let gap = Angle::turns(1, count * 5 / 2);
    world.aim(from, fx(1.1)).spread(count, gap, |ray| {
        ray.line(depth, fx(0.15), |shot| world.fire(shot, Ammo::SEED));
    });
    play(VOLLEY);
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
    wind_up(me).await;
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

/// Rings that curl left and right in turn, between the spokes of a wheel of lasers. The wisps that
/// come near join her.
#[cart]
pub async fn rings(me: &mut Caster, world: &mut World) {
    let mut spin = Angle::degrees(0.12);
    loop {
        wheel(me.pos, world, spin);
        for n in 0..world.difficulty.pick(4, 6, 8) {
            wind_up(me).await;
            let ammo = Ammo::RINGS[n as usize % 2];
            let count = world.difficulty.pick(20, 36, 48);
            world
                .aim(me.pos, fx(0.95))
                .ring(count, |shot| world.fire(shot.ahead(16), ammo));
            world.turn_wisps(me.pos, world.difficulty.pick(3, 5, 7));
            play(VOLLEY);
            wait(world.difficulty.pick(30, 16, 10)).await;
        }
        spin = -spin;
        sidestep(me, world, 50).await;
    }
}

/// Hisami starts halfway between two spokes.
#[cart]
fn wheel(hub: Vec2, world: &mut World, spin: Angle) {
    const BURN_FRAMES: u16 = 96;
    let spokes = world.difficulty.pick(4, 6, 8);
    let first = world.aim(hub, Fx::ONE).turned(Angle::turns(1, spokes * 2));
    first.ring(spokes, |spoke| {
        let laser = Laser::new(spoke.ahead(24).pos, spoke.angle, 260, 2);
        world.shine(laser.timed(WARNING_FRAMES, BURN_FRAMES).sweeping(spin));
    });
}
