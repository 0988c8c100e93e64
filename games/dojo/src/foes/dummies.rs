//! The wooden dummies, which pay the hero no attention.

use super::Body;
use crate::world::World;
use vblank_kit::prelude::*;

/// The rods turn this many degrees to each side of the viewer.
pub const SWEEP: i32 = 90;
/// The rods lie between these heights.
const LOWEST_ROD: i32 = 10;
const HIGHEST_ROD: i32 = 36;

/// Turns back and forth, and goes its round if it has one.
#[cart]
pub async fn turn(me: &mut Body, world: &mut World) {
    loop {
        let breed = me.kind.breed();
        me.turn += me.rate.pace() * 2 * me.facing;
        if me.turn.abs() >= SWEEP {
            me.facing = -me.turn.signum();
        }
        if let Some(speed) = breed.moves {
            patrol(me, speed.pace());
        }
        let tip = (Angle::degrees(1.0) * me.turn.round()).sin() * breed.reach;
        let middle = me.feet + vec2(tip / 2, -LOWEST_ROD);
        let rods = Rect::standing(middle, vec2(tip.abs(), HIGHEST_ROD - LOWEST_ROD));
        if tip.abs() > me.rect().size.x / 2 + 2 {
            world.strike_hero(rods, me.feet, breed.damage);
        }
        frame().await;
    }
}

/// What is left of a step at a corner is spent on the next leg, so that the pace never changes.
#[cart]
fn patrol(me: &mut Body, pace: Fx) {
    let mut step = pace;
    let left = me.feet.distance(me.patrol[me.corner]);
    if left <= step {
        me.feet = me.patrol[me.corner];
        me.corner = (me.corner + 1) % me.patrol.len();
        step -= left;
    }
    me.feet = me.feet.toward(me.patrol[me.corner], step);
}
