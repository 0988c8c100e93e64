//! The patterns that pets and wizards fire.

use crate::element::Element;
use crate::world::World;
use vblank_kit::prelude::*;

/// A pause before the first shot, in which the element gathers.
const WARNING_FRAMES: u32 = 24;

#[cart]
pub async fn pet_volley(world: &mut World, from: Vec2, is_furious: bool) {
    gather(world, from).await;
    match world.element {
        Element::Water => {
            for _ in 0..4 {
                let aim = take_aim(world, from, fx(1.375));
                aim.spread(
                    if is_furious { 7 } else { 3 },
                    Angle::degrees(30.0),
                    |shot| spit(world, shot),
                );
                wait(42).await;
            }
        }
        Element::Earth => {
            for _ in 0..2 {
                let aim = take_aim(world, from, fx(1.625));
                aim.spread(
                    if is_furious { 5 } else { 3 },
                    Angle::degrees(42.0),
                    |shot| spit(world, shot),
                );
                wait(75).await;
            }
        }
        Element::Fire => {
            for i in 0..if is_furious { 12 } else { 8 } {
                let aim = take_aim(world, from, fx(0.5));
                spit(world, aim.turned(Angle::degrees(55.0) * (i % 2 * 2 - 1)));
                wait(if is_furious { 14 } else { 20 }).await;
            }
        }
        Element::Energy => {
            for _ in 0..3 {
                let aim = take_aim(world, from, fx(2.5));
                aim.spread(
                    if is_furious { 6 } else { 4 },
                    Angle::degrees(44.0),
                    |shot| spit(world, shot),
                );
                wait(60).await;
            }
        }
    }
}

#[cart]
pub async fn wizard_volley(world: &mut World, from: Vec2) {
    gather(world, from).await;
    match world.element {
        // Whirlpools.
        Element::Water => {
            for i in 0..3 {
                let aim = take_aim(world, from, fx(1.125)).turned(Angle::degrees(10.0) * i);
                aim.ring(12, |shot| conjure(world, shot));
                wait(30).await;
            }
        }
        // Walls, to walk round or to cut through.
        Element::Earth => {
            for _ in 0..2 {
                let aim = take_aim(world, from, fx(1.25));
                aim.row(6, 11, |shot| conjure(world, shot));
                wait(44).await;
            }
        }
        // A jet that sweeps across the hero.
        Element::Fire => {
            for i in 0..13 {
                let aim = take_aim(world, from, fx(1.75));
                conjure(world, aim.turned(Angle::degrees(15.0) * (i - 6)));
                wait(5).await;
            }
        }
        // Forked lightning.
        Element::Energy => {
            for _ in 0..2 {
                let aim = take_aim(world, from, fx(1.5));
                aim.spread(3, Angle::degrees(36.0), |fork| {
                    fork.line(3, fx(0.375), |shot| conjure(world, shot))
                });
                wait(38).await;
            }
        }
    }
}

#[cart]
async fn gather(world: &mut World, from: Vec2) {
    let look = world.school().flares.gather;
    world.flares.light(look, from);
    wait(WARNING_FRAMES).await;
}

/// A shot at the hero, with the sound of firing it.
#[cart]
fn take_aim(world: &World, from: Vec2, speed: Fx) -> Flight {
    play(world.school().report);
    Flight::aimed(from, world.hero.pos, speed)
}

#[cart]
fn spit(world: &mut World, shot: Flight) {
    let missile = world.school().missile;
    world.launch(shot, missile);
}

#[cart]
fn conjure(world: &mut World, shot: Flight) {
    let spell = world.school().spell;
    world.launch(shot, spell);
}
