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
const SHOTS: i32 = 9;
/// From one to the next, which leaves a gap between their pictures.
const SPACING: i32 = 27;
/// She may keep pace with a laser. If it is not clear of her by then, she leaves the next out.
const LONGEST_PAUSE: u32 = 18;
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
        if me.lasers.are_clear_of(shot.pos, SPACING) {
            me.lasers.fire(shot, LASER);
            play(ZAP);
        }
        for _ in 0..LONGEST_PAUSE {
            frame().await;
            shot.advance();
            let lead = (shot.pos - me.rig.queen.pos).dot(shot.angle.direction());
            if lead.abs() >= SPACING && me.lasers.are_clear_of(me.rig.queen.pos, SPACING) {
                break;
            }
        }
    }
    me.is_casting = false;
}
