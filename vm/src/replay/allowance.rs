//! The `allow` line: what would fail a replay, and is meant.

use std::fmt;

/// Something that fails a replay unless it has a line such as `allow lag`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowance {
    /// The game exits, with status 0, before the input ends.
    Exit,
    /// A frame runs out of cycles.
    Lag,
    /// Sprites or shapes that are not decoration are dropped.
    Drops,
    /// The replay has no hash file, and blessing is not to write one.
    Unhashed,
}

impl Allowance {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Exit, Self::Lag, Self::Drops, Self::Unhashed];

    /// The word after `allow`.
    pub const fn name(self) -> &'static str {
        ["exit", "lag", "drops", "unhashed"][self as usize]
    }
}

/// The whole line.
impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "allow {}", self.name())
    }
}

/// A set of [`Allowance`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowed([bool; Allowance::ALL.len()]);

impl Allowed {
    /// Whether it has this one.
    pub fn has(self, allowance: Allowance) -> bool {
        self.0[allowance as usize]
    }

    /// The same set and this one.
    #[must_use]
    pub fn with(mut self, allowance: Allowance) -> Self {
        self.0[allowance as usize] = true;
        self
    }
}
