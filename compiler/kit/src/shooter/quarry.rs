//! What bullets and lasers are after, and what they do to it.

use core::ops::{Add, AddAssign};

use crate::collision::{Beam, Circle, Hits};
use crate::math::{Fx, Scalar};
use crate::{Data, cart};

/// The player's ship, as bullets and lasers see it.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quarry {
    /// What they hit, and aim at.
    pub hitbox: Circle,
    /// How near to the hit box they must come to graze it. It must not be negative.
    pub graze: Fx,
    /// Whether they pass through it, neither hitting nor grazing.
    pub is_shielded: bool,
}

/// How many hits and grazes there were in a frame. They add up with `+`.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Touches {
    /// What touched the hit box.
    pub hits: u32,
    /// What came near it, and did not hit in this frame.
    pub grazes: u32,
}

#[cart]
impl Quarry {
    /// A ship that can be hit, and is grazed by what comes within `graze` of its hit box.
    #[inline(always)]
    pub fn new(hitbox: Circle, graze: impl Scalar) -> Quarry {
        Quarry {
            hitbox,
            graze: graze.to_fx(),
            is_shielded: false,
        }
    }

    /// The same ship, out of harm's way if `is_shielded`.
    #[inline(always)]
    pub fn shielded(self, is_shielded: bool) -> Quarry {
        Quarry {
            is_shielded,
            ..self
        }
    }

    /// Whether a beam hits it, and whether it comes near enough to graze.
    pub(super) fn meets(&self, beam: Beam) -> (bool, bool) {
        let halo = Circle::new(self.hitbox.center, self.hitbox.radius + self.graze);
        (beam.hits(self.hitbox), beam.hits(halo))
    }

    /// One hit or one graze, at most.
    #[inline(always)]
    pub(super) fn touched(&self, is_hit: bool, is_near: bool) -> Touches {
        Touches {
            hits: (is_hit && !self.is_shielded) as u32,
            grazes: (is_near && !is_hit && !self.is_shielded) as u32,
        }
    }
}

#[cart]
impl Add for Touches {
    type Output = Touches;

    #[inline(always)]
    fn add(self, other: Touches) -> Touches {
        Touches {
            hits: self.hits + other.hits,
            grazes: self.grazes + other.grazes,
        }
    }
}

#[cart]
impl AddAssign for Touches {
    #[inline(always)]
    fn add_assign(&mut self, other: Touches) {
        *self = *self + other;
    }
}
