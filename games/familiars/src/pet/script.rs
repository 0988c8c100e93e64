//! A pet's life, from spawning through its attack loop.

use super::gait::walk;
use super::{Action, BALL_SIZE, HOME, Pet, SPAWN_FRAMES, traces, volleys};
use crate::arena::ARENA;
use crate::audio;
use crate::world::World;
use vblank_kit::prelude::*;

/// The ball starts slowly, to show which way it will go.
const RUSH_GAIN: Fx = fx(0.0625);
/// Its rest after a walk or a volley, while its surge gathers and breaks.
const REST_FRAMES: u32 = 80;
/// How long the arrows show before it starts to curl up.
const AIM_FRAMES: u32 = 20;
const RETURN_SPEED: Fx = fx(2.5);

/// Runs until the pet is killed, when `die` takes its place.
#[cart]
pub async fn live(me: &mut Pet, world: &mut World) {
    let school = world.school();
    spawn(me, world).await;
    loop {
        walk(me, world, school.walk_frames).await;
        unleash(me, world).await;
        take_aim(me, world);
        wait(AIM_FRAMES).await;
        change_shape(me, Action::Curl, school.pet.curl).await;
        rush(me, world, school.bounces).await;
        return_to_top(me).await;
        change_shape(me, Action::Uncurl, school.pet.uncurl).await;
        fire(me, world).await;
        unleash(me, world).await;
    }
}

#[cart]
async fn spawn(me: &mut Pet, world: &mut World) {
    me.begin(Action::Spawn);
    play(audio::SUMMON);
    for risen in 0..SPAWN_FRAMES as i32 {
        world.speck(me.pos + xy(risen * 37 % 80 - 40, 50 - risen * 3 / 2));
        frame().await;
    }
    me.roar(world);
    rest(me, 45).await;
}

#[cart]
async fn rest(me: &mut Pet, frames: u32) {
    me.begin(Action::Rest);
    wait(frames).await;
}

#[cart]
async fn unleash(me: &mut Pet, world: &mut World) {
    world.surge(me.pos);
    rest(me, REST_FRAMES).await;
}

#[cart]
async fn change_shape(me: &mut Pet, action: Action, animation: Animation) {
    me.begin(action);
    play(audio::MORPH);
    while !animation.is_over(me.age) {
        frame().await;
    }
}

/// Chooses the diagonal nearest the hero.
#[cart]
fn take_aim(me: &mut Pet, world: &World) {
    let toward = world.hero.pos - me.pos;
    me.diagonal = xy(
        if toward.x < 0 { -1 } else { 1 },
        if toward.y < 0 { -1 } else { 1 },
    );
    // It may have curled up against a wall, and leaving that is no bounce.
    reflect(me);
    me.aim = me.diagonal;
}

/// Rolls until it has met the walls `bounces` times.
#[cart]
async fn rush(me: &mut Pet, world: &mut World, bounces: u32) {
    me.begin(Action::Rush);
    me.aim = Vec2::ZERO;
    let mut speed = Fx::ZERO;
    let mut bounced = 0;
    while bounced < bounces {
        speed = speed.toward(me.hastened(world.school().rush_speed), RUSH_GAIN);
        // A short last step meets the wall exactly, and stays on the diagonal.
        let room = room_ahead(me);
        me.pos += me.diagonal * speed.min(room.x).min(room.y);
        world.speck(me.pos - me.diagonal * 16);
        traces::scorch(me, world);
        if reflect(me) {
            traces::bounce(me, world);
            bounced += 1;
            world.shock(me.pos);
            world.camera.shake(3, 10);
            play(audio::THUD);
        }
        frame().await;
    }
}

/// How far the ball can roll on each axis before its hit box meets a wall.
#[cart]
fn room_ahead(me: &Pet) -> Vec2 {
    let reach = (ARENA.size - BALL_SIZE) / 2;
    let offset = me.pos - ARENA.center();
    reach - vec2(offset.x * me.diagonal.x, offset.y * me.diagonal.y)
}

/// Turns away from any wall that the ball has met, and says whether there was one.
#[cart]
fn reflect(me: &mut Pet) -> bool {
    let room = room_ahead(me);
    if room.x <= 0 {
        me.diagonal.x = -me.diagonal.x;
    }
    if room.y <= 0 {
        me.diagonal.y = -me.diagonal.y;
    }
    room.x <= 0 || room.y <= 0
}

/// The ball keeps spinning, so its age is not started again.
#[cart]
async fn return_to_top(me: &mut Pet) {
    me.action = Action::Return;
    travel_to(&mut me.pos, HOME, RETURN_SPEED).await;
}

#[cart]
async fn fire(me: &mut Pet, world: &mut World) {
    me.begin(Action::Fire);
    let (from, is_furious) = (me.pos, me.is_furious);
    traces::charge_rods(world);
    volleys::volley(world, from, is_furious).await;
}
