//! The five kinds of sinsack, and the part of one that his script moves.

use crate::art::sinsacks::{FIRE_SACK, ICE_SACK, LIGHTNING_SACK, PLAIN_SACK, WIND_SACK};
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Fire,
    Ice,
    Wind,
    Lightning,
}

#[cart]
impl Kind {
    pub fn sheet(self) -> Sheet {
        match self {
            Kind::Plain => PLAIN_SACK,
            Kind::Fire => FIRE_SACK,
            Kind::Ice => ICE_SACK,
            Kind::Wind => WIND_SACK,
            Kind::Lightning => LIGHTNING_SACK,
        }
    }
}

/// Where a wave puts a sinsack.
#[derive(Data, Clone, Copy)]
pub struct Post {
    pub kind: Kind,
    pub pos: Vec2,
    /// How far he paces to each side, and first to the right if it is positive.
    pub sway: i32,
}

/// The part of a sinsack that his script moves.
#[derive(Data, Clone, Copy)]
pub struct Fighter {
    pub kind: Kind,
    pub pos: Vec2,
    pub post: Post,
    /// The point that he has locked onto.
    pub mark: Option<Vec2>,
}
