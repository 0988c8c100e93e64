//! Sinsacks while they stand. `attacks` has what they fire, and `bodies` what becomes of them.

use crate::art::effects::BLAST;
use crate::art::effects::{EXPLOSION, RETICLE};
use crate::attacks::attack;
use crate::bodies::Body;
use crate::fighter::{Fighter, Kind, Post};
use crate::layers::HEROINE;
use crate::shots::{BEAT, show_target};
use crate::sounds::KNOCKOUT;
use crate::world::World;
use vblank_kit::prelude::*;

const RADIUS: i32 = 17;
/// Only his middle hurts to touch.
const TOUCH_RADIUS: i32 = 10;
const OFF_STAGE: i32 = -30;
const ENTRY_FRAMES: i32 = 36;
const STAY_FRAMES: i32 = 7 * 60;
const PACE_FRAMES: i32 = 280;
const KILL_POINTS: u32 = 2_000;
const KILL_HEARTS: i32 = 10;

#[derive(Data, Clone, Copy)]
pub struct Sinsack {
    pub fighter: Fighter,
    life: i32,
    flinch: Timer,
    brain: Script<Fighter, World>,
}

/// He drops in, attacks for a while, and leaves if he still can.
#[cart]
async fn visit(me: &mut Fighter, world: &mut World) {
    let post = me.post.pos;
    glide_to(&mut me.pos, post, ENTRY_FRAMES, Ease::Out).await;
    race(me, world, attack, pace).await;
    me.mark = None;
    let exit = vec2(me.pos.x, OFF_STAGE);
    glide_to(&mut me.pos, exit, ENTRY_FRAMES, Ease::WindUp).await;
}

#[cart]
async fn pace(me: &mut Fighter, _world: &mut World) {
    for age in 0..STAY_FRAMES {
        me.pos.x = me.post.pos.x + Angle::turns(age, PACE_FRAMES).sin() * me.post.sway;
        frame().await;
    }
}

#[cart]
impl Sinsack {
    pub fn new(post: Post) -> Sinsack {
        Sinsack {
            fighter: Fighter {
                kind: post.kind,
                pos: vec2(post.pos.x, OFF_STAGE),
                post,
                mark: None,
            },
            life: if post.kind == Kind::Plain { 44 } else { 80 },
            flinch: Timer::default(),
            brain: Script::new(visit),
        }
    }

    /// Says whether he is still standing in the field.
    pub fn update(&mut self, world: &mut World) -> bool {
        self.brain.resume(&mut self.fighter, world);
        let pos = self.fighter.pos;
        if pos.near(world.hero.pos, TOUCH_RADIUS) {
            world.hurt_hero();
        }
        self.flinch.tick();
        let damage = world.strike(Circle::new(pos, RADIUS));
        if damage > 0 {
            self.life -= damage;
            self.flinch.start(BEAT);
        }
        if self.life > 0 {
            return self.brain.is_running();
        }
        world.tally.earn(KILL_POINTS);
        world.shed(pos, KILL_HEARTS);
        world
            .bodies
            .push(Body::new(self.fighter.kind, pos, world.hero.pos));
        world.effects.emit(pos, BLAST, EXPLOSION);
        world.camera.shake(2, 8);
        play(KNOCKOUT);
        false
    }

    pub fn show(&self, clock: u32) {
        let me = self.fighter;
        show_target(
            me.kind.sheet().frame(clock as usize / 8 % 4),
            me.pos,
            self.flinch,
        );
        if let Some(mark) = me.mark {
            HEROINE.draw(RETICLE.tag("turn").at(clock), mark);
        }
    }
}
