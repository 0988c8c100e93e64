//! The Rainbomb, which the head lobs in the first phase.

use super::crowd::Crowd;
use crate::art::attacks::RAINBOMB;
use crate::boss::{Boss, swell};
use crate::land::is_solid;
use crate::layers::DANGERS;
use crate::sounds::{EXPLODE, FUSE, SPIT};
use crate::world::World;
use vblank_kit::prelude::*;

const DAMAGE: i32 = 160;
const BLAST_RADIUS: i32 = 25;
const RADIUS: i32 = 5;
const WARNING_FRAMES: i32 = 36;
const GRAVITY: Fx = fx(0.08);
const ROOT_OF_HALF_GRAVITY: Fx = fx(0.2);
/// Its speed along each axis as it leaves. The most carries it 156 pixels over level ground.
const LEAST_POWER: Fx = fx(0.5);
const MOST_POWER: Fx = fx(2.5);
const TOP_SPEED: i32 = 7;
/// Once it has missed, it bursts if it is still this close.
const NEAR_MISS: i32 = 40;

#[derive(Data, Clone, Copy)]
struct Rainbomb {
    motion: Motion,
    age: u32,
    was_closing: bool,
}

#[derive(Data, Default)]
pub struct Rainbombs {
    live: Pool<Rainbomb, 3>,
}

#[cart]
pub async fn attack(me: &mut Boss, world: &mut World) {
    play(FUSE);
    swell(me, world, RAINBOMB, Fx::ONE, WARNING_FRAMES).await;
    let (mouth, facing) = (me.mouth(), me.facing());
    let offset = world.hero.pos() - mouth;
    let power = power_to_reach((offset.x * facing).max(0), offset.y);
    me.rainbombs.live.push(Rainbomb {
        motion: Motion::new(mouth, vec2(power * facing, -power)),
        age: 0,
        was_closing: false,
    });
    world.effects.puff(mouth);
    play(SPIT);
}

/// A throw at 45° with speed `v` on each axis has dropped `g x² / 2 v² - x` after going `x`.
#[cart]
fn power_to_reach(ahead: Fx, below: Fx) -> Fx {
    let root = (ahead + below).max(1).sqrt();
    (ahead * ROOT_OF_HALF_GRAVITY / root).clamp(LEAST_POWER, MOST_POWER)
}

#[cart]
impl Rainbomb {
    /// Flies for a frame, and says whether it is time to explode.
    fn fly(&mut self, hero: Circle) -> bool {
        self.age += 1;
        self.motion.fall(GRAVITY, TOP_SPEED);
        self.motion.advance();
        let Motion { pos, vel } = self.motion;
        let is_closing = vel.dot(hero.center - pos) > 0;
        let has_missed = self.was_closing && !is_closing;
        self.was_closing = is_closing;
        (vel.y > 0 && is_solid(pos))
            || (has_missed && pos.near(hero.center, NEAR_MISS))
            || Circle::new(pos, RADIUS).hits(hero)
    }
}

#[cart]
impl Rainbombs {
    pub fn update(&mut self, world: &mut World) {
        self.live.retain(|bomb| {
            let explodes = bomb.fly(world.hero.hitbox());
            let pos = bomb.motion.pos;
            if explodes {
                world.threaten(Circle::new(pos, BLAST_RADIUS), DAMAGE);
                world.effects.blast(pos);
                world.effects.confetti(pos, 8);
                world.camera.shake(2, 10);
                play(EXPLODE);
            } else if bomb.age % 4 == 0 {
                world.effects.smoke(pos);
            } else if bomb.age % 2 == 1 {
                world.effects.flame(pos);
            }
            !explodes
        });
    }

    pub fn is_near(&self, place: Vec2, distance: i32) -> bool {
        self.live
            .iter()
            .any(|bomb| bomb.motion.pos.near(place, distance))
    }

    pub fn join(&self, crowd: &mut Crowd) {
        for bomb in &self.live {
            crowd.add(bomb.motion.pos, 2 * RADIUS);
        }
    }

    pub fn show(&self) {
        for bomb in &self.live {
            let style = DANGERS.rotate(Angle::degrees(9.0) * bomb.age as i32);
            style.draw(RAINBOMB, bomb.motion.pos);
        }
    }
}
