//! What the Tiled map means. A tile's class gives it a flag, and each object becomes a `Thing`.

use vblank_kit::Slope;
use vblank_kit::prelude::*;

const SOLID: u8 = 1;
const LEDGE: u8 = 2;
const RISING: u8 = 4;
const FALLING: u8 = 8;
const THORNS: u8 = 16;

/// The tiles' size, the largest box that moves among them, and its top speed.
pub const GRID: TileGrid = TileGrid::new(16, xy(16, 32), 6);

asset!(pub GROUND: Map = meadow().layer("ground"));
asset!(pub THINGS: Table<Thing> = things());

fn meadow() -> TiledMap {
    let map = tiled("maps/meadow.tmx").flag("solid", SOLID).flag("ledge", LEDGE);
    map.flag("rising", RISING).flag("falling", FALLING).flag("thorns", THORNS)
}

/// From the left. The hero starts at the first, which is a checkpoint.
fn things() -> Vec<Thing> {
    let kinds = [
        ("acorn", Kind::Acorn),
        ("beetle", Kind::Beetle),
        ("checkpoint", Kind::Checkpoint),
        ("goal", Kind::Goal),
    ];
    let mut things = meadow().read_objects(|object| {
        let Some(&(_, kind)) = kinds.iter().find(|it| it.0 == object.class()) else {
            object.unknown()
        };
        Thing { kind, feet: object.feet(), heading: -i32::from(kind == Kind::Beetle) }
    });
    things.sort_by_key(|thing| thing.feet.x.floor());
    if things.len() > crate::MOST_THINGS {
        reject("the map has more objects than there is room for; raise `MOST_THINGS`");
    }
    things
}

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Kind {
    Acorn,
    Beetle,
    Checkpoint,
    Goal,
}

#[derive(Data, Clone, Copy)]
pub struct Thing {
    pub kind: Kind,
    pub feet: Vec2,
    /// -1 or 1 for one that crawls, and otherwise 0.
    pub heading: i32,
}

#[cart]
impl Thing {
    /// A beetle turns at anything but level, empty ground.
    pub fn update(&mut self) {
        if self.heading != 0 {
            let (column, row) = GRID.tile_at(self.feet + xy(8 * self.heading, 0));
            if terrain(column, row) == Terrain::Open || GROUND.flags(column, row - 1) != 0 {
                self.heading = -self.heading;
            }
            self.feet.x += fx(0.5) * self.heading;
        }
    }

    pub fn body(&self) -> Rect {
        let is_flag = matches!(self.kind, Kind::Checkpoint | Kind::Goal);
        Rect::standing(self.feet, xy(12, if is_flag { 200 } else { 11 }))
    }
}

#[cart]
pub fn terrain(column: i32, row: i32) -> Terrain {
    match GROUND.flags(column, row) {
        _ if column < 0 || column >= GROUND.columns() => Terrain::Solid,
        SOLID => Terrain::Solid,
        LEDGE => Terrain::OneWay,
        _ => Terrain::Open,
    }
}

#[cart]
pub fn slope(column: i32, row: i32) -> Option<Slope> {
    match GROUND.flags(column, row) {
        RISING => Some(Slope::new(0, 16)),
        FALLING => Some(Slope::new(16, 0)),
        _ => None,
    }
}

#[cart]
pub fn is_floor(column: i32, row: i32) -> bool {
    GROUND.flags(column, row) & !THORNS != 0
}

#[cart]
pub fn has_thorns(column: i32, row: i32) -> bool {
    GROUND.flags(column, row) == THORNS
}
