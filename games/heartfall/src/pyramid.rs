//! The mid-boss's two patterns.

use crate::bullets::Ammo;
use crate::caster::{Caster, sidestep};
use crate::sounds::{CHIME, VOLLEY};
use crate::world::World;
use vblank_kit::prelude::*;

/// Triangles that grow from him, each upside down to the last, so that two make a star.
#[cart]
pub async fn triangles(me: &mut Caster, world: &mut World) {
    loop {
        let aim = world.aim(me.pos, fx(1.7));
        for n in 0..world.difficulty.pick(3, 4, 6) {
            let corner = aim.turned(Angle::degrees(64.0) * n);
            triangle(world, corner, Ammo::TRIANGLES[n as usize % 2]);
            play(VOLLEY);
            wait(world.difficulty.pick(36, 26, 18)).await;
        }
        sidestep(me, world, 40).await;
    }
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

/// Solid pyramids, laid course by course, which fly point first.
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
                let ammo = Ammo::TRIANGLES[(course > 1) as usize];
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
