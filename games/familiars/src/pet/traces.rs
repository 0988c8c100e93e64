//! What the pets do to the arena as they go. Rill's current comes with its tides.

use super::Pet;
use crate::arena::ARENA;
use crate::element::Element;
use crate::ground::Fixture;
use crate::spot::Eruption;
use crate::sweep::Sweep;
use crate::world::World;
use vblank_kit::prelude::*;

const FRAMES_BETWEEN_FLAMES: u32 = 16;
/// Rocks keep this far from the walls, so that none can pen the hero in.
const ROCK_MARGIN: i32 = 24;

/// Cinder sets fire to the floor that it runs over.
#[cart]
pub fn scorch(me: &Pet, world: &mut World) {
    if world.element == Element::Fire && me.age.is_multiple_of(FRAMES_BETWEEN_FLAMES) {
        world.erupt(Eruption::Flame, me.pos);
    }
}

/// Where they meet a wall, Cairn brings down a rock and Volta leaves a rod.
#[cart]
pub fn bounce(me: &Pet, world: &mut World) {
    match world.element {
        Element::Earth => {
            let above_her = ARENA.grown(-ROCK_MARGIN).clamp(world.hero.pos);
            world.erupt(Eruption::Rockfall, above_her);
        }
        Element::Energy => world.ground.plant(Fixture::Rod, me.pos),
        Element::Water | Element::Fire => {}
    }
}

/// Lightning leaps from each of Volta's rods to the next.
#[cart]
pub fn charge_rods(world: &mut World) {
    if world.element == Element::Energy {
        for pair in world.ground.props.as_slice().windows(2) {
            world.sweeps.push(Sweep::arc(pair[0].pos, pair[1].pos));
        }
    }
}
