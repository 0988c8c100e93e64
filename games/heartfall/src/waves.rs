//! The stage, from its first wave to its last boss.

use crate::art::lettering::{DANGER, QUICK, READY, WARNING};
use crate::cast::Cast;
use crate::caster::Pattern;
use crate::fighter::Kind::{self, Fire, Ice, Lightning, Plain, Wind};
use crate::sinsacks::Sinsack;
use crate::sounds::{ALARM, BOSS_TUNE};
use crate::world::World;
use vblank_kit::prelude::*;

/// Waves follow one another for this long, so the quicker she clears them, the more there are.
const CARAVAN_FRAMES: u32 = 75 * 60;
const BREATH_FRAMES: u32 = 30;
const QUICK_FRAMES: u32 = 3 * 60;
const QUICK_POINTS: u32 = 3_000;
/// For each life that is left at the end.
const LIFE_POINTS: u32 = 20_000;

const LEFT: i32 = 60;
const MIDDLE: i32 = 108;
const RIGHT: i32 = 156;

#[cart]
pub async fn whole_stage(cast: &mut Cast, world: &mut World) {
    world.notice.post(READY);
    wait(120).await;
    outskirts(cast, world).await;

    warn(world).await;
    duel(cast, world, Pattern::Triangles).await;
    duel(cast, world, Pattern::Pyramids).await;
    wait(90).await;
    depths(cast, world).await;

    Music::fade_out(150);
    world.backdrop.is_descending = true;
    wait(120).await;
    warn(world).await;
    play(BOSS_TUNE);
    duel(cast, world, Pattern::Spears).await;
    duel(cast, world, Pattern::Spiral).await;
    duel(cast, world, Pattern::Rings).await;

    world.is_dangerous = true;
    world.snuff_wisps();
    Music::fade_out(180);
    wait(210).await;
    world.tally.earn(world.tally.lives * LIFE_POINTS);
}

/// The first caravan shows each sinsack by himself.
#[cart]
async fn outskirts(cast: &mut Cast, world: &mut World) {
    cast.caravan.start(CARAVAN_FRAMES);
    solo(cast, world, Plain, MIDDLE).await;
    pair(cast, world, Plain, Plain).await;
    solo(cast, world, Ice, MIDDLE).await;
    solo(cast, world, Lightning, RIGHT).await;
    solo(cast, world, Fire, MIDDLE).await;
    solo(cast, world, Wind, LEFT).await;
    dangerous(cast, world, Ice, Lightning).await;
    encores(cast, world, Plain).await;
}

/// The second brings them in twos.
#[cart]
async fn depths(cast: &mut Cast, world: &mut World) {
    cast.caravan.start(CARAVAN_FRAMES);
    pair(cast, world, Wind, Plain).await;
    pair(cast, world, Ice, Ice).await;
    solo(cast, world, Fire, RIGHT).await;
    dangerous(cast, world, Wind, Wind).await;
    pair(cast, world, Lightning, Lightning).await;
    pair(cast, world, Fire, Plain).await;
    dangerous(cast, world, Wind, Ice).await;
    encores(cast, world, Lightning).await;
}

/// More waves for as long as the caravan has time.
#[cart]
async fn encores(cast: &mut Cast, world: &mut World, partner: Kind) {
    while cast.caravan.is_running() {
        let kind = world.dice.pick(&[Plain, Ice, Wind, Lightning]);
        match cast.wave % 3 {
            0 => pair(cast, world, kind, partner).await,
            1 => pair(cast, world, partner, kind).await,
            _ => solo(cast, world, Fire, MIDDLE).await,
        }
    }
}

#[cart]
async fn solo(cast: &mut Cast, world: &mut World, kind: Kind, x: i32) {
    cast.sinsacks.push(Sinsack::new(kind, x));
    fight(cast, world).await;
}

#[cart]
async fn pair(cast: &mut Cast, world: &mut World, left: Kind, right: Kind) {
    cast.sinsacks.push(Sinsack::new(left, LEFT));
    cast.sinsacks.push(Sinsack::new(right, RIGHT));
    fight(cast, world).await;
}

/// A pair that is hard enough without wisps.
#[cart]
async fn dangerous(cast: &mut Cast, world: &mut World, left: Kind, right: Kind) {
    world.is_dangerous = true;
    world.notice.post(DANGER);
    pair(cast, world, left, right).await;
    world.is_dangerous = false;
}

/// Waits until no sinsack is standing.
#[cart]
async fn fight(cast: &mut Cast, world: &mut World) {
    cast.wave += 1;
    let began = world.clock;
    while !cast.sinsacks.is_empty() {
        frame().await;
    }
    if world.clock - began < QUICK_FRAMES {
        world.tally.earn(QUICK_POINTS);
        world.notice.post(QUICK);
    }
    frame().await;
    wait(BREATH_FRAMES).await;
}

#[cart]
async fn warn(world: &mut World) {
    world.notice.post(WARNING);
    play(ALARM);
    wait(110).await;
}

/// One of a boss's patterns, until she breaks it or outlasts it.
#[cart]
async fn duel(cast: &mut Cast, world: &mut World, pattern: Pattern) {
    cast.boss.begin(pattern, world);
    while cast.boss.is_attacking() {
        frame().await;
    }
}
