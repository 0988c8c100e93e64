//! Sparks, smoke and drips.

use core::slice::Iter;

use crate::math::{Angle, Fx, Rng, Vec2, fx};
use crate::pool::Pool;
use crate::{Data, cart};

/// How particles are thrown out and how they fly. Make it a `const`, from [`Burst::SPARKS`].
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// How many.
    pub count: i32,
    /// The least and the greatest speed, in pixels a frame.
    pub speed: (Fx, Fx),
    /// The shortest and the longest life, in frames.
    pub life: (u16, u16),
    /// Which way they go.
    pub angle: Angle,
    /// How far to either side of that they stray. [`Angle::HALF`] is all round.
    pub stray: Angle,
    /// The downward speed that they gain in a frame. Smoke has a negative one.
    pub gravity: Fx,
    /// The share of its speed that each loses in a frame.
    pub drag: Fx,
}

impl Burst {
    /// Eight quick sparks that fly all round and slow down.
    pub const SPARKS: Burst = Burst {
        count: 8,
        speed: (fx(0.5), fx(2.5)),
        life: (12, 24),
        angle: Angle::UP,
        stray: Angle::HALF,
        gravity: Fx::ZERO,
        drag: fx(0.0625),
    };
}

#[cart]
impl Burst {
    /// The same burst in another direction.
    #[inline(always)]
    pub const fn toward(self, angle: Angle) -> Burst {
        Burst { angle, ..self }
    }
}

/// One of some [`Particles`].
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Particle<Look> {
    /// Where it is.
    pub pos: Vec2,
    /// How far it moves in a frame.
    pub vel: Vec2,
    gravity: Fx,
    drag: Fx,
    /// How many frames it has flown. It is always less than `life`.
    pub age: u16,
    /// How many frames it lasts.
    pub life: u16,
    /// Whatever tells the game how to draw it.
    pub look: Look,
}

#[cart]
impl<Look: Data> Particle<Look> {
    /// Which of `stages` equal parts of its life it is in: the frame or the colour to show.
    #[inline(always)]
    pub fn stage(&self, stages: usize) -> usize {
        self.age as usize * stages / self.life as usize
    }
}

/// Up to `N` particles. `Look` is the game's own: a colour, an animation or an enum.
///
/// They have their own random stream, so they never change how a game plays out.
#[derive(Data, Clone, Copy)]
pub struct Particles<Look, const N: usize> {
    live: Pool<Particle<Look>, N>,
    dice: Rng,
}

impl<Look: Data, const N: usize> Default for Particles<Look, N> {
    fn default() -> Self {
        Particles {
            live: Pool::default(),
            dice: Rng::decoration(1),
        }
    }
}

#[cart]
impl<Look: Data + Copy, const N: usize> Particles<Look, N> {
    /// Throws out a burst from `pos`. Those for which there is no room are left out. Faults if the
    /// burst's speeds or lives are given greatest first.
    #[track_caller]
    pub fn emit(&mut self, pos: Vec2, burst: Burst, look: Look) {
        for _ in 0..burst.count {
            self.emit_one(pos, &burst, look);
        }
    }

    fn emit_one(&mut self, pos: Vec2, burst: &Burst, look: Look) {
        let angle = burst.angle + self.dice.wobble(burst.stray);
        let speed = self.dice.range(burst.speed.0..=burst.speed.1);
        let life = self.dice.range(burst.life.0..=burst.life.1);
        self.live.push(Particle {
            pos,
            vel: Vec2::polar(angle, speed),
            gravity: burst.gravity,
            drag: burst.drag,
            age: 0,
            life: life.max(1),
            look,
        });
    }

    /// Moves them on by a frame, and removes those whose time is up.
    #[track_caller]
    pub fn update(&mut self) {
        self.live.retain(|particle| {
            particle.vel *= Fx::ONE - particle.drag;
            particle.vel.y += particle.gravity;
            particle.pos += particle.vel;
            particle.age += 1;
            particle.age < particle.life
        });
    }

    /// Each of them, oldest first, to draw.
    #[inline(always)]
    pub fn iter(&self) -> Iter<'_, Particle<Look>> {
        self.live.iter()
    }

    /// How many there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Removes them all.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.live.clear();
    }
}
