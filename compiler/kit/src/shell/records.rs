//! What the shell saves.

use crate::writing::Text;
use crate::{Data, Effect, Music, Pool, Saved, cart};

/// Up to three letters of ASCII.
pub type Initials = Text<3>;

/// How loud the player wants things, each from 0 to [`Volumes::FULL`].
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    /// The music's level.
    pub music: u8,
    /// The sound effects' level.
    pub effects: u8,
}

impl Volumes {
    /// The loudest level, and the default.
    pub const FULL: u8 = 10;
}

impl Default for Volumes {
    fn default() -> Volumes {
        Volumes {
            music: Volumes::FULL,
            effects: Volumes::FULL,
        }
    }
}

#[cart]
impl Volumes {
    /// Makes the console play at these levels. Call it once they are loaded.
    pub fn apply(self) {
        // Squared, so that the steps sound even.
        let volume = |level: u8| {
            let (level, full) = (level.min(Volumes::FULL) as u32, Volumes::FULL as u32);
            (255 * level * level / (full * full)) as u8
        };
        Music::set_volume(volume(self.music));
        Effect::set_volume(volume(self.effects));
    }
}

/// One line of a [`ScoreTable`].
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// Whose it is.
    pub initials: Initials,
    /// What they scored.
    pub points: u32,
}

/// The `N` highest scores, best first. Of two that are equal, the earlier is ahead.
#[derive(Data, Clone, Copy, Debug, Default)]
pub struct ScoreTable<const N: usize> {
    lines: Pool<Score, N>,
}

#[cart]
impl<const N: usize> ScoreTable<N> {
    /// Its lines, from the top.
    #[inline(always)]
    pub fn lines(&self) -> &[Score] {
        self.lines.as_slice()
    }

    /// The highest score, or 0.
    pub fn best(&self) -> u32 {
        self.lines.first().map_or(0, |line| line.points)
    }

    /// The line, from 0, that a score would take. One of 0 takes none.
    pub fn place_of(&self, points: u32) -> Option<usize> {
        let ahead = self
            .lines
            .iter()
            .filter(|line| line.points >= points)
            .count();
        (points > 0 && ahead < N).then_some(ahead)
    }

    /// Adds a score if it is high enough, and gives its line.
    pub fn add(&mut self, initials: Initials, points: u32) -> Option<usize> {
        let place = self.place_of(points)?;
        self.lines.truncate(N - 1);
        self.lines.insert(place, Score { initials, points });
        Some(place)
    }
}

/// All that [`Shell::run`](super::Shell::run) keeps. Save it as it is, or in a type of your own.
#[derive(Data, Clone, Copy, Debug, Default)]
pub struct Records {
    /// The options.
    pub volumes: Volumes,
    /// The best scores.
    pub scores: ScoreTable<5>,
    /// The initials that were last entered, which are offered next time.
    pub initials: Initials,
}

impl Saved for Records {
    const VERSION: u32 = 1;
}
