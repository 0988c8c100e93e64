//! The director: a script that plays the parts of `route` in turn.

use crate::art::lettering::{
    DANGER, ENCORE, LIVES_LEFT, NO_MISS, QUICK, SPEED_BONUS, TIME_UP, WARNING,
};
use crate::cast::Cast;
use crate::caster::Pattern;
use crate::route::{Act, Part, ROUTE, Wave};
use crate::sinsacks::Sinsack;
use crate::sounds::{ALARM, BOSS_TUNE, PRIZE};
use crate::world::World;
use vblank_kit::prelude::*;

const TITLE_FRAMES: u32 = 100;
const BREATH_FRAMES: u32 = 30;
/// How long a wave lasts that has no sinsack.
const LULL_FRAMES: u32 = 200;
/// A wave is quick if it takes less than this for each sinsack.
const QUICK_FRAMES: u32 = 150;
const QUICK_POINTS: u32 = 5_000;
const PRIZE_FRAMES: u32 = 70;
/// For each life that is left at the end.
const LIFE_POINTS: u32 = 100_000;

#[cart]
pub async fn direct(cast: &mut Cast, world: &mut World) {
    loop {
        match ROUTE[cast.part] {
            Part::Act(act) => caravan(cast, world, act).await,
            Part::Duel(pattern) => duel(cast, world, pattern).await,
        }
        if cast.is_practice || cast.part + 1 == ROUTE.len() {
            break;
        }
        cast.part += 1;
        frame().await;
    }
    world.is_sweeping = true;
    world.is_over = true;
    world.snuff_wisps();
    Music::fade_out(150);
    if !cast.is_practice {
        let points = world.tally.lives * LIFE_POINTS;
        world.tally.add(points);
        world.notice.post_points(LIVES_LEFT, points);
    }
    wait(150).await;
}

#[cart]
async fn caravan(cast: &mut Cast, world: &mut World, act: Act) {
    let began = world.clock;
    world.notice.post(act.title);
    wait(TITLE_FRAMES).await;
    for number in 0..act.waves.len() {
        frame().await;
        let wave = act.waves[number];
        if !wave.is_encore || world.clock - began < act.par {
            fight(cast, world, wave).await;
        }
    }
}

/// Brings on a wave, and waits until no sinsack is standing.
#[cart]
async fn fight(cast: &mut Cast, world: &mut World, wave: Wave) {
    cast.wave += 1;
    world.is_dangerous = wave.is_dangerous;
    if wave.is_dangerous {
        world.notice.post(DANGER);
    } else if wave.is_encore {
        world.notice.post(ENCORE);
    }
    for post in wave.posts.into_iter().flatten() {
        cast.sinsacks.push(Sinsack::new(post));
    }
    world.release_flock(wave.flock);

    let (count, mut age) = (cast.sinsacks.len() as u32, 0);
    while !cast.sinsacks.is_empty() || count == 0 && age < LULL_FRAMES {
        world.erupt(wave.geysers, age);
        age += 1;
        frame().await;
    }
    world.is_dangerous = false;
    if age < QUICK_FRAMES * count {
        let points = QUICK_POINTS * world.tally.multiplier();
        world.tally.add(points);
        world.notice.post_points(QUICK, points);
    }
    wait(BREATH_FRAMES).await;
}

/// One of a boss's patterns, until she breaks it or outlasts it.
#[cart]
async fn duel(cast: &mut Cast, world: &mut World, pattern: Pattern) {
    if !cast.boss.is_present {
        herald(world, pattern).await;
    }
    cast.boss.begin(pattern, world);
    while cast.boss.is_attacking {
        frame().await;
    }
    world.is_dangerous = false;
    if cast.boss.is_broken() {
        let (speed, no_miss) = (cast.boss.speed_bonus(), cast.boss.no_miss_bonus());
        award(world, SPEED_BONUS, speed).await;
        award(world, NO_MISS, no_miss).await;
    } else {
        world.notice.post(TIME_UP);
        wait(PRIZE_FRAMES).await;
    }
}

#[cart]
async fn herald(world: &mut World, pattern: Pattern) {
    if pattern.is_zanmus() {
        Music::fade_out(150);
        world.backdrop.is_descending = true;
        wait(120).await;
    }
    world.is_dangerous = true;
    world.notice.post(WARNING);
    play(ALARM);
    wait(110).await;
    if pattern.is_zanmus() {
        play(BOSS_TUNE);
    }
}

#[cart]
async fn award(world: &mut World, reason: Image, points: u32) {
    if points > 0 {
        world.tally.add(points);
        world.tally.bonuses += points;
        world.notice.post_points(reason, points);
        play(PRIZE);
        wait(PRIZE_FRAMES).await;
    }
}
