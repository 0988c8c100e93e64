//! The nine levels, read from the Tiled maps in `maps/` when the ROM is built.

mod dress;
mod enemies;
mod locks;
mod mazes;
mod plan;
mod read;

use crate::foes::Body;
use crate::locks::Locks;
use crate::loot::Loot;
use crate::machines::Machine;
use crate::mazes::PLAN_MARGIN;
use crate::scenery::{Lamp, Pit, Sign};
use crate::slabs::Slab;
use vblank_kit::prelude::*;

pub const LEVEL_COUNT: usize = 9;
pub const LETTERS_IN_A_NAME: usize = 20;
/// The layer that shows the level, and that is asked what is solid.
pub const GROUND: Layer = Layer::FRONT;
const SOLID: u8 = 1;
const LEDGE: u8 = 2;

/// All of a map but its tiles.
#[derive(Data, Clone, Copy)]
pub struct Level {
    pub name: &'static str,
    /// Its place in `THEMES`.
    pub theme: usize,
    pub start: Vec2,
    pub exit: Vec2,
    /// A boss is the last, if there is one.
    pub foes: &'static [Body],
    pub locks: Locks,
    pub machines: &'static [Machine],
    pub slabs: &'static [Slab],
    pub pits: &'static [Pit],
    pub loot: &'static [Loot],
    pub lamps: &'static [Lamp],
    pub signs: &'static [Sign],
    /// The foot of each.
    pub shrines: &'static [Vec2],
    pub maze: Option<Rect>,
}

fn open(path: &str) -> TiledMap {
    (tiled(path).flag("solid", SOLID))
        .flag("plank", LEDGE)
        .flag("balcony", LEDGE)
}

fn numbered(number: usize) -> TiledMap {
    open(&format!("maps/{number}.tmx"))
}

/// Puts the map at `path` through every check that the build makes of level `number`.
///
/// # Panics
/// With the build's own message, if the map has a mistake.
pub fn check_map(path: &str, number: usize) {
    read::level(&open(path), number);
}

asset!(pub LEVELS: Table<Level> = (1..=LEVEL_COUNT)
    .map(|number| read::level(&numbered(number), number))
    .collect::<Vec<_>>());

asset!(pub PLANS: Sheet = Frames::from((1..=LEVEL_COUNT)
    .map(|number| mazes::picture(&numbered(number), number))
    .collect::<Vec<_>>())
    .pivot(PLAN_MARGIN, PLAN_MARGIN));

macro_rules! maps {
    ($($name:ident = $number:literal),*) => {
        [$({
            asset!($name: Map = dress::dressed(numbered($number)));
            $name
        }),*]
    };
}

pub const MAPS: [Map; LEVEL_COUNT] = maps![
    LEVEL_1 = 1,
    LEVEL_2 = 2,
    LEVEL_3 = 3,
    LEVEL_4 = 4,
    LEVEL_5 = 5,
    LEVEL_6 = 6,
    LEVEL_7 = 7,
    LEVEL_8 = 8,
    LEVEL_9 = 9
];

/// A map's first and last columns are walls, so that all of the hero stays in view. Above it is
/// open air, and below it a fall.
#[cart]
pub fn terrain(column: i32, row: i32) -> Terrain {
    let flags = GROUND.flags(column, row);
    if flags & SOLID != 0 || column < 1 || column >= GROUND.columns() - 1 {
        Terrain::Solid
    } else if flags & LEDGE != 0 {
        Terrain::OneWay
    } else {
        Terrain::Open
    }
}
