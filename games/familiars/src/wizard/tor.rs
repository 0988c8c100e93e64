//! Old Tor makes the ground do the fighting.

use super::{Mood, Wizard, blink, cast, keep};
use crate::arena::ARENA;
use crate::shot::Missile;
use crate::spot::Eruption;
use crate::world::World;
use vblank_kit::prelude::*;

const SPIKE_GAP: i32 = 24;
/// The first spike is this far out, clear of his robe.
const FURROW_START: i32 = 36;
/// The wall fans out from this far behind him, so that its shards start side by side.
const WALL_FOCUS: i32 = 44;

/// Three furrows of spikes, and then a wall of shards to walk round or cut through.
#[cart]
pub async fn furrows(me: &mut Wizard, world: &mut World) {
    blink(me, world).await;
    me.begin(Mood::Cast);
    let aim = Flight::aimed(me.pos, world.hero.pos, 1);
    for i in 0..8 {
        aim.spread(3, Angle::degrees(50.0), |furrow| {
            let pos = furrow.ahead(FURROW_START + i * SPIKE_GAP).pos;
            if ARENA.grown(-6).contains(pos) {
                world.erupt(Eruption::Spike, pos);
            }
        });
        wait(7).await;
    }
    wait(50).await;
    blink(me, world).await;
    cast(me, world).await;
    let aim = world.take_aim(fx(1.25));
    aim.ahead(-WALL_FOCUS)
        .spread(7, Angle::degrees(13.0), |shot| {
            world.launch(shot.ahead(WALL_FOCUS), Missile::EarthSpell)
        });
    world.muzzle = None;
}

/// Rocks fall where the hero stands, and then the floor heaves twice.
#[cart]
pub async fn landslide(me: &mut Wizard, world: &mut World) {
    blink(me, world).await;
    for _ in 0..3 {
        world.erupt(Eruption::Rockfall, ARENA.grown(-24).clamp(world.hero.pos));
        keep(me, Mood::Cast, 30).await;
    }
    blink(me, world).await;
    for _ in 0..2 {
        world.surge(me.pos);
        keep(me, Mood::Cast, 76).await;
    }
}
