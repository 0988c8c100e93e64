//! The attract demo's pilot, which holds a pad like anyone else.

use crate::stage::Stage;
use crate::tally::BAR;
use vblank_kit::prelude::*;

/// How far below its target it likes to be.
const RANGE: Vec2 = xy(0, 84);
const WARY_RADIUS: i32 = 22;
/// It watches only the oldest bullets, which have come the furthest.
const MOST_SEEN: usize = 256;

/// The pad for the next frame. It sits under a target, and slips sideways from bullets.
#[cart]
pub fn steer(before: Pad, stage: &Stage) -> Pad {
    let world = &stage.world;
    let hero = world.hero.pos;
    let target = if let Some(sinsack) = stage.cast.sinsacks.get(0) {
        sinsack.fighter.pos
    } else if let Some(body) = world.bodies.get(0) {
        body.motion.pos
    } else {
        xy(108, 80)
    };
    let threat = world
        .bullets
        .iter()
        .take(MOST_SEEN)
        .find(|bullet| bullet.pos.near(hero, WARY_RADIUS));
    let wish = match threat {
        Some(bullet) => {
            let flight = bullet.flight();
            let side = flight.angle.direction().perpendicular() * 8;
            if side.dot(hero - flight.pos) < 0 {
                -side
            } else {
                side
            }
        }
        None => vec2(target.x, target.y.clamp(48, 110)) + RANGE - hero,
    };
    let wants_hyper = world.tally.meter >= BAR && !world.tally.hyper.is_running();
    (before.next_frame())
        .with(Button::A, true)
        .with(Button::B, wants_hyper)
        .with(Button::Left, wish.x < -3)
        .with(Button::Right, wish.x > 3)
        .with(Button::Up, wish.y < -3)
        .with(Button::Down, wish.y > 3)
}
