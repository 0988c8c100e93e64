//! How well a fight went.

use vblank_kit::prelude::*;

/// A lost heart counts as this much time.
const SECONDS_PER_WOUND: u32 = 15;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Rank {
    S,
    A,
    B,
    C,
    D,
}

#[cart]
impl Rank {
    pub fn letter(self) -> &'static str {
        match self {
            Rank::S => "S",
            Rank::A => "A",
            Rank::B => "B",
            Rank::C => "C",
            Rank::D => "D",
        }
    }
}

#[derive(Data, Clone, Copy, Default)]
pub struct Showing {
    pub seconds: u32,
    pub wounds: u32,
    pub par_seconds: u32,
}

#[cart]
impl Showing {
    pub fn rank(self) -> Rank {
        let spent = self.seconds + self.wounds * SECONDS_PER_WOUND;
        match spent * 100 / self.par_seconds.max(1) {
            0..=100 if self.wounds == 0 => Rank::S,
            0..=125 => Rank::A,
            126..=160 => Rank::B,
            161..=200 => Rank::C,
            _ => Rank::D,
        }
    }
}
