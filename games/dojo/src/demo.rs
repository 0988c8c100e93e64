//! The attract demo's pilot, which holds a pad like anyone else.

use crate::foes::Act;
use crate::stage::Stage;
use vblank_kit::prelude::*;

const STRIKING_RANGE: i32 = 28;

/// The pad for the next frame. It runs right, jumps what stops it, and strikes what comes near.
#[cart]
pub fn steer(before: Pad, stage: &Stage) -> Pad {
    let hero = &stage.world.hero;
    let (feet, contacts) = (hero.feet(), hero.mover.contacts);
    let is_beset = (stage.foes.iter())
        .any(|foe| foe.body.act != Act::Floored && foe.body.feet.near(feet, STRIKING_RANGE));
    let faces_club = (stage.foes.iter()).any(|foe| {
        foe.body.has_club && foe.body.act == Act::WindUp && foe.body.feet.near(feet, STRIKING_RANGE)
    });
    let jumps = if contacts.ground {
        contacts.right && !before.held(Button::A)
    } else {
        hero.mover.vel.y < 0
    };
    (before.next_frame())
        .with(Button::Right, !is_beset)
        .with(Button::Down, is_beset && !faces_club)
        .with(Button::A, jumps && !is_beset)
        .with(Button::B, is_beset && !before.held(Button::B))
}
