//! The Queen's own lasers, in the second phase.

use super::lasers::laser;
use crate::art::attacks::NEEDLE;
use crate::boss::Boss;
use crate::sounds::{CHARGE_UP, ZAP};
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::Leg;

const DAMAGE: u8 = 80;
const LASER: &[Leg] = &laser(NEEDLE, DAMAGE);
const WARNING_FRAMES: u32 = 36;
const SHOTS: i32 = 10;
const SHOT_FRAMES: u32 = 3;
const SPEED: Fx = fx(2.6);
const WIDE_PERCENT: u32 = 30;
const WIDEST: Angle = Angle::degrees(35.0);

#[cart]
pub async fn attack(me: &mut Boss, world: &mut World) {
    me.is_casting = true;
    play(CHARGE_UP);
    wait(WARNING_FRAMES).await;
    for _ in 0..SHOTS {
        let mut shot = Flight::aimed(me.rig.queen.pos, world.hero.pos(), SPEED);
        if world.dice.percent(WIDE_PERCENT) {
            shot = shot.turned(world.dice.wobble(WIDEST));
        }
        me.lasers.fire(shot, LASER);
        play(ZAP);
        wait(SHOT_FRAMES).await;
    }
    me.is_casting = false;
}
