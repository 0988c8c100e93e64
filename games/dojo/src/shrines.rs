//! Wayside shrines. The title's "Continue" begins at the last one that the hero lit.

use crate::art::effects::HALO;
use crate::art::fixtures::SHRINE;
use crate::layers::BEHIND;
use vblank_kit::prelude::*;

pub const MOST_SHRINES: usize = 6;
/// He lights one from this close, so that he cannot jump past it.
const LIGHTING_SIZE: Vec2 = xy(24, 56);

/// How far into a level the hero has come.
#[derive(Data, Clone, Copy, PartialEq)]
pub struct Bookmark {
    pub shrine: usize,
    /// A bit for each door.
    pub open_doors: u32,
}

#[cart]
impl Bookmark {
    /// More open doors are further on. With the same doors, a later shrine is.
    pub fn has_reached(self, other: Bookmark) -> bool {
        let has_its_doors = self.open_doors & other.open_doors == other.open_doors;
        has_its_doors && (self.open_doors != other.open_doors || self.shrine >= other.shrine)
    }
}

/// Which of a level's shrines the hero is at.
#[cart]
pub fn visited(shrines: &[Vec2], hero: Rect) -> Option<usize> {
    (shrines.iter().take(MOST_SHRINES))
        .position(|feet| Rect::standing(*feet, LIGHTING_SIZE).hits(hero))
}

#[cart]
pub fn show(shrines: &[Vec2], bookmark: Option<Bookmark>, clock: u32) {
    for (number, feet) in shrines.iter().take(MOST_SHRINES).enumerate() {
        if bookmark.is_some_and(|mark| mark.shrine == number) {
            BEHIND.draw(SHRINE.tag("lit").at(clock), *feet);
            let halo = HALO.tag("flicker").at(clock);
            BEHIND.additive().decoration().draw(halo, *feet - xy(0, 18));
        } else {
            BEHIND.draw(SHRINE.tag("cold"), *feet);
        }
    }
}
