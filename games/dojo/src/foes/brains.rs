//! How the living enemies fight.
//!
//! One who is trained comes on behind a guard, marks each blow before he throws it, and is open
//! once it has been stopped. A wound makes him close his guard until then, so no blow of the
//! hero's wins a fight by itself.

use super::{Act, Body, School, shogun};
use crate::arrows::{ARROW_SPEED, Arrow};
use crate::blows::{Guard, Line, Outcome};
use crate::roster::Kind;
use crate::scale::{ahead_of, side};
use crate::sounds::{BOWSTRING, SLASH};
use crate::world::World;
use vblank_kit::prelude::*;

/// An archer shoots from further away than this, or from above.
const BOW_RANGE: i32 = 72;
/// How long it chases between one arrow and the next.
const CHASE_FRAMES: u32 = 50;
/// How long one who is trained stands in reach before he strikes, unless he is struck first.
const POISE_FRAMES: u32 = 30;
const WARNING_FRAMES: u32 = 34;
const SLOW_WARNING_FRAMES: u32 = 48;
const HEAVY_WARNING_FRAMES: u32 = 76;
/// How long he is open after a block, and after a parry.
const RECOVER_FRAMES: u32 = 56;
const STAGGER_FRAMES: u32 = 84;
const REEL_FRAMES: u32 = 14;
const LOW_BLOW_HEIGHT: i32 = 12;
/// The sensei strikes twice over once his health is down to this.
const SENSEI_IN_EARNEST: i32 = 3;
/// The thugs at the head of a queue strike, and the rest wait this far apart.
const QUEUE_HEAD: i32 = 2;
const QUEUE_GAP: i32 = 8;
const QUEUE_LENGTH: i32 = 260;
/// Those who wait hop up and down this often, one after another.
const HOP_FRAMES: u32 = 56;
const CLUB_REACH: i32 = 6;
pub const VAULT: Fx = fx(5.5);
pub const HOP: Fx = fx(4.5);

#[cart]
pub async fn lie_in_wait(me: &mut Body, world: &mut World) {
    raise_guard(me, world);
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
    while me.age < REEL_FRAMES {
        me.shift(Fx::ratio(me.age as i32 - REEL_FRAMES as i32, 5) * me.facing);
        frame().await;
    }
    if me.kind == Kind::Shogun {
        shogun::rally(me, world).await;
    } else if me.kind == Kind::Sensei {
        leap(me, VAULT, 1).await;
    } else if me.school == School::Bow {
        leap(me, HOP, -1).await;
        shoot(me, world).await;
    }
    fight(me, world).await;
}

#[cart]
async fn fight(me: &mut Body, world: &mut World) {
    loop {
        raise_guard(me, world);
        let mut patience = CHASE_FRAMES;
        let mut poise = if me.is_trained() { POISE_FRAMES } else { 1 };
        // All but thugs wait their turn, so that one guard can always answer what is coming.
        while patience > 0 && (poise > 0 || (me.kind != Kind::Thug && world.bout.is_running())) {
            if !close_in(me, world) {
                patience -= 1;
                poise = poise.max(1);
            } else if me.numb.is_running() {
                poise = 0;
            } else {
                poise = poise.saturating_sub(1);
            }
            frame().await;
        }
        if patience > 0 && me.kind == Kind::Shogun {
            shogun::attack(me, world).await;
        } else if patience > 0 {
            attack(me, world).await;
        } else if has_shot(me, world) {
            shoot(me, world).await;
        }
        frame().await;
    }
}

#[cart]
fn raise_guard(me: &mut Body, world: &mut World) {
    me.guard = if !me.is_trained() {
        Guard::Open
    } else if me.is_wary || matches!(me.kind, Kind::Student | Kind::Shogun) {
        Guard::Full
    } else if world.dice.one_in(2) {
        Guard::High
    } else {
        Guard::Low
    };
}

#[cart]
pub fn reach(me: &Body) -> i32 {
    me.kind.breed().reach + CLUB_REACH * me.has_club as i32
}

/// Takes a step toward the hero, unless he is in reach, which it says.
#[cart]
fn close_in(me: &mut Body, world: &mut World) -> bool {
    let (hero, breed) = (world.hero.feet(), me.kind.breed());
    me.facing = side(me.feet, hero);
    let gap = (hero.x - me.feet.x).abs();
    me.saw_guard |= world.hero.holds_guard;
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
    let runs = !is_near && me.shift(me.pace() * me.facing);
    if rank > 0 && gap < place - QUEUE_GAP {
        me.shift(me.pace() * -me.facing / 2);
    }
    me.begin(if runs { Act::Chase } else { Act::Glare });
    let is_level = hero.y > me.feet.y - breed.height - 8 && hero.y < me.feet.y + 24;
    is_near && is_level && rank == 0
}

#[cart]
pub async fn hold(me: &mut Body, act: Act, frames: u32) {
    me.begin(act);
    wait(frames).await;
}

/// `way` is 1 for forward and -1 for back.
#[cart]
pub async fn leap(me: &mut Body, lift: Fx, way: i32) {
    me.lift = lift;
    me.begin(Act::Leap);
    while me.is_airborne() {
        me.shift(me.pace() * me.facing * way);
        frame().await;
    }
}

#[cart]
async fn attack(me: &mut Body, world: &mut World) {
    if me.school == School::Wind {
        world.bout.start(HEAVY_WARNING_FRAMES);
        leap(me, VAULT, 1).await;
        for _ in 0..REEL_FRAMES {
            if close_in(me, world) {
                break;
            }
            frame().await;
        }
    }
    let mut outcome = first_cut(me, world).await;
    let is_earnest = me.kind == Kind::Sensei && me.health <= SENSEI_IN_EARNEST;
    if outcome == Outcome::Blocked && (me.school == School::Twin || is_earnest) {
        outcome = cut(me, world).await;
    }
    if outcome.was_stopped() && me.school == School::Iron {
        if swing(me, world, Line::Heavy).await == Outcome::Missed {
            lie_open(me, world, Act::Recover, Guard::Open).await;
        }
    } else if outcome == Outcome::Parried {
        lie_open(me, world, Act::Stagger, Guard::Open).await;
    } else if outcome == Outcome::Blocked && me.school != School::Parry {
        lie_open(me, world, Act::Recover, Guard::Open).await;
    } else if me.is_trained() {
        hold(me, Act::Glare, REEL_FRAMES).await;
    } else {
        hold(me, Act::Recover, me.kind.breed().attacks.swing() * 2).await;
    }
}

#[cart]
pub async fn lie_open(me: &mut Body, world: &mut World, act: Act, guard: Guard) {
    let is_long = act == Act::Stagger || me.kind == Kind::Shogun || me.line == Line::Heavy;
    let frames = if is_long {
        STAGGER_FRAMES
    } else {
        RECOVER_FRAMES
    };
    me.guard = guard;
    me.is_wary = false;
    world.bout.start(frames);
    hold(me, act, frames).await;
}

/// A master answers a guard that was up before there was anything to stop with a heavy blow.
#[cart]
pub async fn first_cut(me: &mut Body, world: &mut World) -> Outcome {
    let is_master = matches!(me.kind, Kind::Sensei | Kind::Lord | Kind::Shogun);
    if core::mem::take(&mut me.saw_guard) && is_master {
        swing(me, world, Line::Heavy).await
    } else {
        cut(me, world).await
    }
}

/// A blow, high or low. One who is trained throws it where the hero's guard is not.
#[cart]
pub async fn cut(me: &mut Body, world: &mut World) -> Outcome {
    let is_high = match me.kind {
        Kind::Thug => me.has_club,
        Kind::Student => me.school == School::Parry || me.line == Line::Low,
        _ if world.hero.is_low() => true,
        _ => !world.hero.holds_guard && world.dice.one_in(2),
    };
    swing(me, world, if is_high { Line::High } else { Line::Low }).await
}

#[cart]
pub async fn wind_up(me: &mut Body, world: &mut World, line: Line) {
    me.facing = side(me.feet, world.hero.feet());
    me.line = line;
    me.warning = match me.kind {
        _ if line == Line::Heavy => HEAVY_WARNING_FRAMES,
        Kind::Thug => SLOW_WARNING_FRAMES,
        Kind::Student if me.is_trained() => SLOW_WARNING_FRAMES,
        _ => WARNING_FRAMES,
    };
    if me.is_trained() {
        me.guard = Guard::Full;
    }
    if me.kind != Kind::Thug {
        world.bout.start(me.warning + WARNING_FRAMES);
    }
    let warning = me.warning;
    hold(me, Act::WindUp, warning).await;
}

#[cart]
pub async fn swing(me: &mut Body, world: &mut World, line: Line) -> Outcome {
    wind_up(me, world, line).await;
    me.begin(Act::Strike);
    play(SLASH);
    let mut outcome = Outcome::Missed;
    while me.age < me.kind.breed().attacks.swing() {
        let breed = me.kind.breed();
        if outcome == Outcome::Missed && breed.attacks.lands_at(me.age) {
            let height = if line == Line::Low {
                LOW_BLOW_HEIGHT
            } else {
                breed.height + 8
            };
            let blow = ahead_of(me.feet, me.facing, reach(me), height);
            outcome = world.attack_hero(blow, me.feet, breed.damage, line);
        }
        frame().await;
    }
    outcome
}

#[cart]
fn has_shot(me: &Body, world: &World) -> bool {
    let hero = world.hero.feet();
    let is_far = !me.feet.near(hero, BOW_RANGE) || hero.y > me.feet.y + 24;
    let is_seen = world.camera.view.contains(me.rect().center());
    me.kind.breed().has_bow && is_far && is_seen && !world.bout.is_running()
}

#[cart]
async fn shoot(me: &mut Body, world: &mut World) {
    for _ in 0..if me.school == School::Bow { 3 } else { 1 } {
        hold(me, Act::Aim, me.kind.breed().attacks.swing() * 3).await;
        me.facing = side(me.feet, world.hero.feet());
        let bow = me.feet + xy(me.facing * 12, -me.kind.breed().height * 5 / 8);
        let head = world.hero.feet() - xy(0, 29);
        world.arrows.push(Arrow {
            flight: Flight::aimed(bow, head, ARROW_SPEED),
            damage: me.kind.breed().damage,
            is_wave: false,
        });
        play(BOWSTRING);
        hold(me, Act::Loose, me.kind.breed().attacks.swing()).await;
        if !has_shot(me, world) {
            break;
        }
    }
}
