//! The mid-boss's two patterns.

use crate::bullets::Ammo;
use crate::caster::{Caster, sidestep};
use crate::lasers::WARNING_FRAMES;
use crate::sounds::{CHIME, VOLLEY};
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::Laser;

/// Triangles that grow from him, each upside down to the last, so that two make a star. One
/// more, of lasers, shuts her in meanwhile.
#[cart]
pub async fn triangles(me: &mut Caster, world: &mut World) {
    loop {
        let aim = world.aim(me.pos, fx(1.7));
        cage(world, aim.angle);
        for n in 0..world.difficulty.pick(3, 4, 6) {
            let corner = aim.turned(Angle::degrees(64.0) * n);
            triangle(world, corner, Ammo::TRIANGLES[n as usize % 2]);
            play(VOLLEY);
            wait(world.difficulty.pick(36, 26, 18)).await;
        }
        sidestep(me, world, 40).await;
    }
}

#[cart]
fn cage(world: &mut World, heading: Angle) {
    const BURN_FRAMES: u16 = 70;
    let reach = world.difficulty.pick(84, 68, 58);
    Flight::new(world.hero.pos, heading, 0).ring(3, |spoke| {
        let along = spoke.angle + Angle::degrees(150.0);
        let side = Laser::new(spoke.ahead(reach).pos, along, fx(1.732) * reach, 2);
        world.shine(side.timed(WARNING_FRAMES, BURN_FRAMES));
    });
}

/// The bullets' velocities lie along a triangle's sides, and so the bullets always do.
#[cart]
fn triangle(world: &mut World, first_corner: Flight, ammo: Ammo) {
    /// In frames, so that it appears round him and not over his face.
    const HEAD_START: i32 = 16;
    let per_side = world.difficulty.pick(8, 11, 14);
    first_corner.ring(3, |corner| {
        let (from, to) = (corner.vel(), corner.turned(Angle::degrees(120.0)).vel());
        for step in 0..per_side {
            let vel = from.lerp(to, Fx::ratio(step, per_side));
            world.fire(
                Flight::new(corner.pos + vel * HEAD_START, vel.angle(), vel.length()),
                ammo,
            );
        }
    });
}

/// Solid pyramids, laid course by course, which fly point first until their capstones break.
#[cart]
pub async fn pyramids(me: &mut Caster, world: &mut World) {
    const BRICK: i32 = 9;
    loop {
        for volley in 0..2 {
            let count = world.difficulty.pick(5, 7, 9);
            // The first volley has a pyramid aimed at her, and the second a gap.
            let aim = world
                .aim(me.pos, fx(1.4))
                .turned(Angle::turns(volley, count * 2));
            play(CHIME);
            for course in 1..=world.difficulty.pick(3, 4, 5) {
                let ammo = if course == 1 {
                    Ammo::CAPSTONE
                } else {
                    Ammo::TRIANGLES[1]
                };
                aim.ring(count, |peak| {
                    peak.row(course, BRICK, |brick| world.fire(brick, ammo))
                });
                wait(6).await;
            }
            wait(world.difficulty.pick(36, 22, 12)).await;
        }
        sidestep(me, world, 30).await;
    }
}
