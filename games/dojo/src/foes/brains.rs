//! How the living enemies fight. Each warns before it strikes, and is open afterward.

use super::{Act, Body};
use crate::arrows::{ARROW_SPEED, Arrow};
use crate::roster::Kind;
use crate::scale::{ahead_of, side};
use crate::sounds::{BOWSTRING, SLASH, STAMP};
use crate::specks::{DUST, PUFF};
use crate::world::World;
use vblank_kit::prelude::*;

/// An archer shoots from further away than this.
const BOW_RANGE: i32 = 72;
/// How long it chases between one arrow and the next.
const CHASE_FRAMES: u32 = 50;
/// The thugs at the head of a queue strike, and the rest wait this far apart.
const QUEUE_HEAD: i32 = 2;
const QUEUE_GAP: i32 = 6;
const QUEUE_LENGTH: i32 = 260;
/// Those who wait hop up and down this often, one after another.
const HOP_FRAMES: u32 = 56;
const CLUB_REACH: i32 = 6;
/// At this health the shogun starts to leap, and to cut twice before he rests.
const SHOGUN_RAGE: i32 = 5;

#[cart]
pub async fn lie_in_wait(me: &mut Body, world: &mut World) {
    while !me.feet.near(world.hero.feet(), me.kind.breed().sight) {
        frame().await;
    }
    fight(me, world).await;
}

/// Staggers back from a blow, and fights on.
#[cart]
pub async fn reel(me: &mut Body, world: &mut World) {
    me.facing = side(me.feet, world.hero.feet());
    me.begin(Act::Reel);
    while me.age < 14 {
        me.shift(Fx::ratio(me.age as i32 - 14, 5) * me.facing);
        frame().await;
    }
    if me.kind == Kind::Sensei {
        // He vaults over the hero, to come at him from behind.
        leap(me, fx(5.5)).await;
    }
    fight(me, world).await;
}

#[cart]
async fn fight(me: &mut Body, world: &mut World) {
    loop {
        let mut patience = CHASE_FRAMES;
        while patience > 0 && !close_in(me, world) {
            patience -= 1;
            frame().await;
        }
        if patience == 0 {
            if has_shot(me, world) {
                shoot(me, world).await;
            }
        } else if me.kind == Kind::Shogun {
            cut_down(me, world).await;
        } else {
            swing(me, world, me.kind.breed().attacks.swing() * 3 / 2).await;
            hold(me, Act::Recover, me.kind.breed().attacks.swing() * 2).await;
        }
        frame().await;
    }
}

#[cart]
fn reach(me: &Body) -> i32 {
    me.kind.breed().reach + CLUB_REACH * me.has_club as i32
}

/// Takes a step toward the hero, unless he is in reach, which it says.
#[cart]
fn close_in(me: &mut Body, world: &mut World) -> bool {
    let (hero, breed) = (world.hero.feet(), me.kind.breed());
    me.facing = side(me.feet, hero);
    let gap = (hero.x - me.feet.x).abs();
    let mut rank = 0;
    if me.kind == Kind::Thug && gap < QUEUE_LENGTH && (hero.y - me.feet.y).abs() < 80 {
        let queue = &mut world.queues[(me.facing < 0) as usize];
        rank = (*queue - QUEUE_HEAD + 1).max(0);
        *queue += 1;
        let hops = (world.clock + rank as u32 * 23).is_multiple_of(HOP_FRAMES);
        if rank > 0 && hops && !me.is_airborne() {
            me.lift = fx(2.0);
        }
    }
    let place = reach(me) + rank * QUEUE_GAP;
    let is_near = gap <= place;
    let pace = breed.moves.map_or(Fx::ZERO, |speed| speed.pace());
    let runs = !is_near && me.shift(pace * me.facing);
    if rank > 0 && gap < place - QUEUE_GAP {
        me.shift(pace * -me.facing / 2);
    }
    me.begin(if runs { Act::Chase } else { Act::Glare });
    let is_level = hero.y > me.feet.y - breed.height - 8 && hero.y < me.feet.y + 24;
    is_near && is_level && rank == 0
}

#[cart]
async fn hold(me: &mut Body, act: Act, frames: u32) {
    me.begin(act);
    wait(frames).await;
}

#[cart]
async fn leap(me: &mut Body, lift: Fx) {
    me.lift = lift;
    me.begin(Act::Leap);
    while me.is_airborne() {
        let pace = me.kind.breed().moves.map_or(Fx::ZERO, |speed| speed.pace());
        me.shift(pace * me.facing);
        frame().await;
    }
}

#[cart]
async fn swing(me: &mut Body, world: &mut World, warning: u32) {
    hold(me, Act::WindUp, warning).await;
    me.begin(Act::Strike);
    play(SLASH);
    while me.age < me.kind.breed().attacks.swing() {
        let breed = me.kind.breed();
        if breed.attacks.lands_at(me.age) {
            let height = if me.cuts_low { 20 } else { breed.height };
            let blow = ahead_of(me.feet, me.facing, reach(me), height);
            world.strike_hero(blow, me.feet, breed.damage);
        }
        frame().await;
    }
}

#[cart]
fn has_shot(me: &Body, world: &World) -> bool {
    let is_far = !me.feet.near(world.hero.feet(), BOW_RANGE);
    me.kind.breed().has_bow && is_far && world.camera.view.contains(me.rect().center())
}

#[cart]
async fn shoot(me: &mut Body, world: &mut World) {
    hold(me, Act::Aim, me.kind.breed().attacks.swing() * 3).await;
    me.facing = side(me.feet, world.hero.feet());
    let bow = me.feet + xy(me.facing * 12, -me.kind.breed().height * 5 / 8);
    let head = world.hero.feet() - xy(0, 29);
    world.arrows.push(Arrow {
        flight: Flight::aimed(bow, head, ARROW_SPEED),
        damage: me.kind.breed().damage,
    });
    play(BOWSTRING);
    hold(me, Act::Loose, me.kind.breed().attacks.swing() * 2).await;
}

/// The shogun cuts high and low by turns. He can be hurt only while he gets his breath back.
#[cart]
async fn cut_down(me: &mut Body, world: &mut World) {
    let swing_frames = me.kind.breed().attacks.swing();
    if me.health <= SHOGUN_RAGE {
        great_cut(me, world, swing_frames * 2).await;
        me.facing = side(me.feet, world.hero.feet());
        leap(me, fx(5.0)).await;
        world.camera.shake(4, 14);
        play(STAMP);
        me.facing = side(me.feet, world.hero.feet());
    }
    great_cut(me, world, swing_frames * 2).await;
    hold(me, Act::Recover, swing_frames * 4).await;
}

#[cart]
async fn great_cut(me: &mut Body, world: &mut World, warning: u32) {
    me.cuts_low = !me.cuts_low;
    swing(me, world, warning).await;
    world.splash(me.feet + xy(me.facing * reach(me), 0), PUFF, DUST);
    world.camera.shake(2, 8);
}
