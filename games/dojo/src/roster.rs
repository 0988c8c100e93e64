//! The enemy table.

use crate::scale::Speed::{self, Fast, Fastest, Medium, Slower};
use crate::scale::metres;
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    StaticDummy,
    MovingDummy,
    Student,
    Sensei,
    Thug,
    Samurai,
    Lord,
    Shogun,
}

/// One row of the table. Lengths are in pixels.
#[derive(Data, Clone, Copy)]
pub struct Breed {
    pub kind: Kind,
    /// Its class in Tiled.
    pub class: &'static str,
    /// It is in each of these levels and in no other, or the game does not build.
    pub levels: &'static [usize],
    pub height: i32,
    /// `None` cannot be destroyed.
    pub health: Option<i32>,
    pub moves: Option<Speed>,
    /// A dummy has its own rate instead, from its map.
    pub attacks: Speed,
    pub has_bow: bool,
    pub damage: i32,
    pub sight: i32,
    pub reach: i32,
    pub points: u32,
}

/// In the order of [`Kind`].
#[rustfmt::skip]
pub const ROSTER: [Breed; 8] = [
    //  kind               class           levels      metres health moves        attacks  bow damage sight reach points
    row(Kind::StaticDummy, "static dummy", &[1, 2],    2.5, None,     None,          Medium,  false, 1,   0, 26,     0),
    row(Kind::MovingDummy, "moving dummy", &[2, 3, 4], 2.5, Some(2),  Some(Fast),    Medium,  false, 1,   0, 20,   200),
    row(Kind::Student,     "student",      &[3, 4, 6], 1.0, Some(3),  Some(Fast),    Medium,  false, 1, 110, 18,   300),
    row(Kind::Sensei,      "sensei",       &[4],       1.8, Some(6),  Some(Fastest), Fast,    false, 1, 120, 26,  2000),
    row(Kind::Thug,        "thug",         &[5],       0.7, Some(1),  Some(Medium),  Slower,  false, 1, 150, 12,    50),
    row(Kind::Samurai,     "samurai",      &[6],       2.0, Some(4),  Some(Fast),    Fast,    true,  1, 150, 32,   800),
    row(Kind::Lord,        "samurai lord", &[7, 8, 9], 2.5, Some(4),  Some(Fast),    Fast,    true,  1, 160, 38,  1200),
    row(Kind::Shogun,      "shogun",       &[9],       4.0, Some(10), Some(Medium),  Medium,  false, 2, 150, 66, 10000),
];

#[expect(clippy::too_many_arguments, reason = "they are the table's columns")]
const fn row(
    kind: Kind,
    class: &'static str,
    levels: &'static [usize],
    height: f64,
    health: Option<i32>,
    moves: Option<Speed>,
    attacks: Speed,
    has_bow: bool,
    damage: i32,
    sight: i32,
    reach: i32,
    points: u32,
) -> Breed {
    Breed {
        kind,
        class,
        levels,
        height: metres(height),
        health,
        moves,
        attacks,
        has_bow,
        damage,
        sight,
        reach,
        points,
    }
}

#[cart]
impl Kind {
    pub fn breed(self) -> &'static Breed {
        &ROSTER[self as usize]
    }

    pub fn is_boss(self) -> bool {
        matches!(self, Kind::Sensei | Kind::Shogun)
    }

    pub fn is_dummy(self) -> bool {
        matches!(self, Kind::StaticDummy | Kind::MovingDummy)
    }
}
