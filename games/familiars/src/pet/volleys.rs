//! What each pet fires from the top of the screen.

use crate::element::Element;
use crate::shot::Missile;
use crate::world::{World, gather};
use vblank_kit::prelude::*;

#[cart]
pub async fn volley(world: &mut World, from: Vec2, is_furious: bool) {
    gather(world, from).await;
    match world.element {
        Element::Water => {
            for _ in 0..3 {
                let count = if is_furious { 5 } else { 3 };
                let aim = world.take_aim(fx(1.25));
                aim.spread(count, Angle::degrees(34.0), |shot| {
                    world.launch(shot, Missile::Bubble)
                });
                wait(46).await;
            }
        }
        Element::Earth => {
            for _ in 0..2 {
                let count = if is_furious { 3 } else { 2 };
                let aim = world.take_aim(fx(1.5));
                aim.spread(count, Angle::degrees(42.0), |shot| {
                    world.launch(shot, Missile::Boulder)
                });
                wait(70).await;
            }
        }
        Element::Fire => {
            for i in 0..if is_furious { 8 } else { 6 } {
                let aim = world.take_aim(fx(0.5));
                let side = Angle::degrees(55.0) * (i % 2 * 2 - 1);
                world.launch(aim.turned(side), Missile::Fireball);
                wait(if is_furious { 18 } else { 24 }).await;
            }
        }
        Element::Energy => {
            for _ in 0..2 {
                let count = if is_furious { 6 } else { 4 };
                let aim = world.take_aim(fx(1.875));
                aim.spread(count, Angle::degrees(44.0), |shot| {
                    world.launch(shot, Missile::Spark)
                });
                wait(70).await;
            }
        }
    }
    world.muzzle = None;
}
