//! The blocks of the world: what is solid, what is Hallow, and the crystal that spreads over them.

use crate::art::blocks::{CRYSTAL_ROCK, CRYSTAL_WALL, LAND, SHARDS};
use crate::art::blocks::{HALLOW, SOLID, WALL};
use crate::art::geography::{CAVE_FLOOR, COLUMNS, ROWS, SURFACE};
use crate::layers::GROUND;
use vblank_kit::prelude::*;

pub const BLOCK: i32 = 8;
/// The Queen flies above the heroine, so the camera goes higher than the heroine can.
const HEADROOM: i32 = 176;
pub const IN_VIEW: Rect = Rect::new(0, -HEADROOM, COLUMNS * BLOCK, ROWS * BLOCK + HEADROOM);

const BLOCKS: Layer = Layer::FRONT;
/// In blocks.
const CRYSTAL_RADIUS: i32 = 70;

/// The crystal spreads a column to each side in a frame, which keeps the frame's bound low.
#[derive(Data, Default)]
pub struct Land {
    column: i32,
    row: i32,
    spread: Timer,
}

/// The world is walled in, above as well.
#[cart]
pub fn is_solid_block(column: i32, row: i32) -> bool {
    let is_inside = (0..COLUMNS).contains(&column) && (0..ROWS).contains(&row);
    !is_inside || BLOCKS.flags(column, row) & SOLID != 0
}

#[cart]
fn block_of(length: Fx) -> i32 {
    length.floor().div_euclid(BLOCK)
}

#[cart]
pub fn is_solid(pos: Vec2) -> bool {
    is_solid_block(block_of(pos.x), block_of(pos.y).max(0))
}

/// The height of the ground, or of the ground that a shaft has replaced.
#[cart]
pub fn surface_at(x: Fx) -> Fx {
    Fx::int(SURFACE[block_of(x).clamp(0, COLUMNS - 1) as usize] as i32 * BLOCK)
}

/// The highest ground within `reach` of a place: of the surface, or else of the caves.
#[cart]
pub fn floor_near(x: Fx, reach: i32, is_above_ground: bool) -> Fx {
    let mut highest = ROWS;
    for step in -2..=2 {
        let column = block_of(x + step * reach / 2).clamp(0, COLUMNS - 1) as usize;
        let row = if is_above_ground {
            SURFACE[column]
        } else {
            CAVE_FLOOR[column]
        };
        highest = highest.min(row as i32);
    }
    Fx::int(highest * BLOCK)
}

#[cart]
pub fn is_under_open_sky(pos: Vec2) -> bool {
    pos.y < surface_at(pos.x)
}

/// The flags of the land at a place: of the block there, or of the ground below the sky there.
#[cart]
pub fn flags_at(pos: Vec2) -> u8 {
    let row = block_of(pos.y.max(surface_at(pos.x)));
    BLOCKS.flags(block_of(pos.x), row)
}

#[cart]
pub fn is_in_hallow(pos: Vec2) -> bool {
    flags_at(pos) & HALLOW != 0
}

/// Puts every block back as it was.
#[cart]
pub fn restore() {
    BLOCKS.show(LAND, GROUND);
}

#[cart]
impl Land {
    pub fn crystallise_from(&mut self, pos: Vec2) {
        self.column = block_of(pos.x);
        self.row = block_of(pos.y);
        self.spread.start(CRYSTAL_RADIUS as u32 + 1);
    }

    #[budget(60_000)]
    pub fn spread_crystal(&mut self) {
        if !self.spread.is_running() {
            return;
        }
        self.spread.tick();
        let across = CRYSTAL_RADIUS - self.spread.left() as i32;
        let height = (CRYSTAL_RADIUS * CRYSTAL_RADIUS - across * across).isqrt();
        for row in 0..ROWS {
            if (row - self.row).abs() <= height {
                crystallise(self.column - across, row);
                crystallise(self.column + across, row);
            }
        }
    }
}

#[cart]
fn crystallise(column: i32, row: i32) {
    let flags = BLOCKS.flags(column, row);
    let is_open = |right: i32, down: i32| !is_solid_block(column + right, row + down) as usize;
    let place = (column & 3 | (row & 3) << 2) as usize;
    let is_in_cave = flags & WALL != 0;
    let shard = (column * 7 + column / 3 + row) as usize % 4 + 4 * is_in_cave as usize;
    let tile = if flags & SOLID != 0 {
        let edges = is_open(0, -1) | is_open(1, 0) << 1 | is_open(0, 1) << 2 | is_open(-1, 0) << 3;
        CRYSTAL_ROCK[edges * 16 + place]
    } else if BLOCKS.flags(column, row + 1) & SOLID != 0 {
        SHARDS[shard]
    } else if BLOCKS.flags(column, row - 1) & SOLID != 0 {
        SHARDS[shard].flip_y(true)
    } else if is_in_cave {
        CRYSTAL_WALL[place]
    } else {
        return;
    };
    BLOCKS.set(column, row, tile);
}
