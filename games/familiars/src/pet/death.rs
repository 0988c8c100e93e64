//! A pet's death: ten explosions round its hit box, timed in steps of one explosion frame.

use super::{Action, BEAST, Pet};
use crate::art::magic::EXPLOSION;
use crate::audio;
use crate::world::World;
use vblank_kit::prelude::*;

const STEP_MILLIS: u32 = 80;
const EXPLOSION_STEPS: u32 = 8;
const STEPS_BETWEEN_EXPLOSIONS: u32 = 3;
/// When the seventh explosion ends.
const VANISHING_STEP: u32 = 6 * STEPS_BETWEEN_EXPLOSIONS + EXPLOSION_STEPS;
/// When the tenth does.
const LAST_STEP: u32 = 9 * STEPS_BETWEEN_EXPLOSIONS + EXPLOSION_STEPS;

/// On the edge of the hit box, each across from the one before.
const PLACES: [Vec2; 10] = [
    xy(-22, -25),
    xy(22, 25),
    xy(22, -25),
    xy(-22, 25),
    xy(0, -37),
    xy(22, 4),
    xy(-22, -4),
    xy(0, 37),
    xy(22, -14),
    xy(-22, 14),
];

#[cart]
fn step_at(age: u32) -> u32 {
    age * 1000 / (60 * STEP_MILLIS)
}

#[cart]
pub async fn die(me: &mut Pet, world: &mut World) {
    me.begin(Action::Die);
    me.aim = Vec2::ZERO;
    world.dispel();
    for (i, place) in PLACES.into_iter().enumerate() {
        until_step(me, i as u32 * STEPS_BETWEEN_EXPLOSIONS).await;
        world.shower(me.pos + place);
        world.camera.shake(3, 12);
        play(audio::BLAST);
    }
    until_step(me, LAST_STEP).await;
    me.begin(Action::Gone);
}

#[cart]
async fn until_step(me: &mut Pet, step: u32) {
    while step_at(me.age) < step {
        frame().await;
    }
}

#[cart]
pub fn show_death(me: &Pet, body: Image) {
    let step = step_at(me.age);
    if step < VANISHING_STEP {
        let shudder = xy(step as i32 % 2 * 2 - 1, 0);
        let is_white = me.age < 4 || step + 2 >= VANISHING_STEP;
        BEAST.flash_if(is_white).draw(body, me.pos + shudder);
    }
    for (i, place) in PLACES.into_iter().enumerate() {
        let start = i as u32 * STEPS_BETWEEN_EXPLOSIONS;
        if step >= start && step < start + EXPLOSION_STEPS {
            BEAST.draw(EXPLOSION.frame((step - start) as usize), me.pos + place);
        }
    }
}
