//! The nine levels, read from the Tiled maps in `maps/` when the ROM is built.

mod enemies;
mod locks;
mod plan;
mod read;

use crate::foes::Body;
use crate::locks::Locks;
use crate::loot::Loot;
use crate::machines::Machine;
use crate::scenery::{Lamp, Pit, Sign};
use crate::slabs::Slab;
use vblank_kit::prelude::*;

pub const LEVEL_COUNT: usize = 9;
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
    /// The shogun is the last, if he is there.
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

macro_rules! maps {
    ($($name:ident = $number:literal),*) => {
        [$({
            asset!($name: Map = numbered($number).merged());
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

/// A map's sides are walls. Above it is open air, and below it a fall.
#[cart]
pub fn terrain(column: i32, row: i32) -> Terrain {
    let flags = GROUND.flags(column, row);
    if flags & SOLID != 0 || column < 0 || column >= GROUND.columns() {
        Terrain::Solid
    } else if flags & LEDGE != 0 {
        Terrain::OneWay
    } else {
        Terrain::Open
    }
}
