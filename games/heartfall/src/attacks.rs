//! The five sinsacks' patterns. Each runs until its sinsack falls or leaves.

use crate::bullets::{Ammo, BLADE_CURL};
use crate::fighter::{Fighter, Kind};
use crate::sounds::{CHIME, CRACKLE, GUST, LOCK_ON, VOLLEY};
use crate::world::World;
use vblank_kit::prelude::*;

/// From his middle to his right hand.
const HAND: Vec2 = xy(17, 0);

#[cart]
pub async fn attack(me: &mut Fighter, world: &mut World) {
    match me.kind {
        Kind::Plain => bursts(me, world).await,
        Kind::Fire => flame_jets(me, world).await,
        Kind::Ice => lattice(me, world).await,
        Kind::Wind => wind_cutter(me, world).await,
        Kind::Lightning => lightning(me, world).await,
    }
}

/// Bullets on one heading, each at its own speed.
#[cart]
async fn bursts(me: &mut Fighter, world: &mut World) {
    loop {
        let count = world.difficulty.pick(4, 6, 9);
        world
            .aim(me.pos, fx(1.2))
            .line(count, fx(0.2), |shot| world.fire(shot, Ammo::SIN));
        play(VOLLEY);
        wait(world.difficulty.pick(70, 50, 36)).await;
    }
}

/// Two jets that close like jaws, and stop short of the pocket in front of him.
#[cart]
async fn flame_jets(me: &mut Fighter, world: &mut World) {
    const SWING_PUFFS: i32 = 36;
    const HOLD_PUFFS: i32 = 30;
    let stop = world.difficulty.pick(
        Angle::degrees(78.0),
        Angle::degrees(83.0),
        Angle::degrees(87.0),
    );
    loop {
        for puff in 0..SWING_PUFFS + HOLD_PUFFS {
            let swing = stop * Ease::Out.after(puff, SWING_PUFFS);
            let speed = world.pace(fx(2.6));
            world.fire(
                Flight::new(me.pos + HAND, Angle::RIGHT + swing, speed),
                Ammo::FIRE,
            );
            world.fire(
                Flight::new(me.pos - HAND, Angle::LEFT - swing, speed),
                Ammo::FIRE,
            );
            play(CRACKLE);
            wait(3).await;
        }
        wait(50).await;
    }
}

/// Odd and even rows in turn. They are √3/2 of a gap apart, which makes the lattice hexagonal.
#[cart]
async fn lattice(me: &mut Fighter, world: &mut World) {
    const ROW_FRAMES: i32 = 22;
    let gap = world.difficulty.pick(30, 24, 18);
    let odd = world.difficulty.pick(5, 7, 9);
    let row = Flight::new(
        me.pos + xy(0, 16),
        Angle::DOWN,
        fx(0.866) * gap / ROW_FRAMES,
    );
    loop {
        for fewer in 0..2 {
            row.row(odd - fewer, gap, |shot| world.fire(shot, Ammo::ICE));
            play(CHIME);
            wait(ROW_FRAMES as u32).await;
        }
    }
}

/// Crescents that curl one way, and then crescents that curl across them.
#[cart]
async fn wind_cutter(me: &mut Fighter, world: &mut World) {
    let blades = world.difficulty.pick(3, 4, 6);
    loop {
        let aim = world.aim(me.pos, fx(1.6));
        for (ammo, curl) in Ammo::BLADES.into_iter().zip([BLADE_CURL, -BLADE_CURL]) {
            aim.turned(curl * -45)
                .ring(blades, |blade| crescent(world, blade, ammo));
        }
        play(GUST);
        wait(world.difficulty.pick(70, 52, 42)).await;
    }
}

/// Its tips are slower than its middle, so it bends as it grows.
#[cart]
fn crescent(world: &mut World, middle: Flight, ammo: Ammo) {
    for place in -3..=3 {
        let speed = middle.speed - middle.speed * (place * place) / 64;
        world.fire(
            middle
                .turned(Angle::degrees(4.0) * place)
                .with_speed(speed)
                .ahead(speed * 10),
            ammo,
        );
    }
}

/// He marks where she is, and pours bolts at the mark wherever she goes.
#[cart]
async fn lightning(me: &mut Fighter, world: &mut World) {
    loop {
        let mark = world.hero.pos;
        me.mark = Some(mark);
        play(LOCK_ON);
        wait(world.difficulty.pick(36, 26, 18)).await;
        for _ in 0..world.difficulty.pick(14, 20, 26) {
            for side in [-1, 1] {
                let fist = me.pos + HAND * side - xy(0, 16);
                world.fire(
                    Flight::aimed(fist, mark, world.pace(fx(3.4))),
                    Ammo::LIGHTNING,
                );
            }
            play(CRACKLE);
            wait(3).await;
        }
        wait(30).await;
    }
}
