//! The shogun's three phases.

use super::brains::{HOP, VAULT, cut, first_cut, hold, leap, lie_open, reach, swing, wind_up};
use super::{Act, Body};
use crate::arrows::{Arrow, WAVE_SPEED};
use crate::blows::{Guard, Line, Outcome};
use crate::scale::side;
use crate::sounds::{BOOM, STAMP};
use crate::specks::{DEBRIS, DUST, PUFF};
use crate::world::World;
use vblank_kit::prelude::*;

/// The health at which each later phase begins.
const THUNDER_HEALTH: i32 = 7;
const FURY_HEALTH: i32 = 3;
const ROAR_FRAMES: u32 = 70;
const LANDING_FRAMES: u32 = 44;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Phase {
    /// Single cuts.
    #[default]
    Steel,
    /// He springs back and sends a wave along the floor, and cuts twice.
    Thunder,
    /// He leaps at the hero, and follows two cuts with a heavy one. Then only his head is open.
    Fury,
}

/// His answer to a wound.
#[cart]
pub async fn rally(me: &mut Body, world: &mut World) {
    let phase = if me.health <= FURY_HEALTH {
        Phase::Fury
    } else if me.health <= THUNDER_HEALTH {
        Phase::Thunder
    } else {
        Phase::Steel
    };
    if phase != me.phase {
        me.phase = phase;
        world.camera.shake(3, ROAR_FRAMES as i32);
        play(BOOM);
        hold(me, Act::Roar, ROAR_FRAMES).await;
    }
    quake(me, world).await;
}

#[cart]
async fn quake(me: &mut Body, world: &mut World) {
    me.facing = side(me.feet, world.hero.feet());
    match me.phase {
        Phase::Steel => return,
        Phase::Thunder => leap(me, HOP, -1).await,
        Phase::Fury => leap(me, VAULT, 1).await,
    }
    wind_up(me, world, Line::Low).await;
    for way in [-1, 1] {
        let from = me.feet - xy(0, 5);
        world.arrows.push(Arrow {
            flight: Flight::aimed(from, from + xy(way * 16, 0), WAVE_SPEED),
            damage: me.kind.breed().damage,
            is_wave: true,
        });
    }
    world.splash(me.feet, DEBRIS, DUST);
    world.camera.shake(4, 14);
    play(STAMP);
    hold(me, Act::Strike, LANDING_FRAMES / 2).await;
    hold(me, Act::Glare, LANDING_FRAMES).await;
}

#[cart]
pub async fn attack(me: &mut Body, world: &mut World) {
    let mut outcome = first_cut(me, world).await;
    if outcome.was_stopped() && me.phase != Phase::Steel {
        outcome = cut(me, world).await;
    }
    if !outcome.was_stopped() {
        hold(me, Act::Glare, LANDING_FRAMES).await;
        quake(me, world).await;
    } else if me.phase == Phase::Fury {
        swing(me, world, Line::Heavy).await;
        world.splash(me.feet + xy(me.facing * reach(me), 0), PUFF, DUST);
        world.camera.shake(4, 14);
        lie_open(me, world, Act::Recover, Guard::Low).await;
    } else if outcome == Outcome::Parried {
        lie_open(me, world, Act::Stagger, Guard::Open).await;
    } else {
        lie_open(me, world, Act::Recover, Guard::Open).await;
    }
}
