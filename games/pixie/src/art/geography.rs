//! Where the ground, the caves, the Hallow and the plants are.

use vblank_kit::prelude::*;

pub const COLUMNS: i32 = 480;
pub const ROWS: i32 = 96;
const SHRINE_COLUMN: i32 = COLUMNS / 2;
const SHRINE_ROW: i32 = 56;
pub const SHRINE_FOOT: Vec2 = xy(SHRINE_COLUMN * 8, SHRINE_ROW * 8);
/// The columns of plain forest at each end.
const FOREST: i32 = 50;
/// The middle columns of the ways down to the caves.
const SHAFTS: [i32; 4] = [24, 140, 330, 456];

// The first row of ground in each column.
asset!(pub SURFACE: Table<u8> = (0..COLUMNS).map(|column| surface(column) as u8).collect::<Vec<_>>());
asset!(pub CAVE_FLOOR: Table<u8> = (0..COLUMNS).map(cave_floor).collect::<Vec<_>>());
asset!(pub PLANTS: Table<Plant> = plants());

#[derive(Data, Clone, Copy)]
pub struct Plant {
    pub root: Vec2,
    /// Its frame in the sheets of plants.
    pub kind: u8,
}

fn ripple(column: i32, period: f64) -> f64 {
    wave(f64::from(column) / period)
}

/// Rolling hills, which never rise by more than a block at a time and lie flat round the shrine.
pub fn surface(column: i32) -> i32 {
    // Sampled coarsely, so that no ledge is too narrow to stand on.
    let column = column / 3 * 3 + 1;
    let hilliness = (f64::from((column - SHRINE_COLUMN).abs() - 10) / 24.0).clamp(0.0, 1.0);
    let height = ripple(column, 96.0) * 2.3 + ripple(column, 40.0) * 0.9;
    SHRINE_ROW + (height * hilliness).round() as i32
}

/// Under the ground, the Hallow's edge is ragged.
pub fn is_hallow(column: i32, row: i32) -> bool {
    let fray = (noise(0, row, 4) * 3.0) as i32;
    (FOREST + fray..COLUMNS - FOREST - fray).contains(&column)
}

/// One long winding cavern, and the shafts that lead to it.
pub fn is_cave(column: i32, row: i32) -> bool {
    let middle = 79.0 + ripple(column, 97.0) * 3.0;
    let reach = 7.5 + ripple(column, 41.0) * 2.0 + ripple(column, 11.0) * 0.9;
    let flare = f64::from((row - 62).max(0).pow(2)) / 24.0;
    let is_in_shaft = |shaft: &i32| f64::from((column - shaft).abs()) < 4.0 + flare;
    (f64::from(row) - middle).abs() < reach
        || (f64::from(row) < middle && SHAFTS.iter().any(is_in_shaft))
}

fn cave_floor(column: i32) -> u8 {
    let lowest = (0..ROWS).rfind(|&row| is_cave(column, row));
    lowest.expect("the cavern runs from end to end") as u8 + 1
}

pub fn is_stone(column: i32, row: i32) -> bool {
    f64::from(row) > 66.0 + ripple(column, 23.0) * 1.5 + noise(column, 0, 2) * 2.0
}

fn plants() -> Vec<Plant> {
    const HALLOWED: [u8; 11] = [0, 3, 1, 4, 5, 2, 4, 0, 5, 1, 3];
    let mut plants = Vec::new();
    let mut column = 3;
    while column < COLUMNS {
        let row = surface(column);
        let is_firm = (-1..=1).all(|side| !is_cave(column + side, row));
        if is_firm && (column - SHRINE_COLUMN).abs() > 7 {
            let kind = if is_hallow(column, row) {
                HALLOWED[plants.len() % HALLOWED.len()]
            } else {
                6 + plants.len() as u8 % 2
            };
            let root = xy(column * 8 + 4, row * 8 + 2);
            plants.push(Plant { root, kind });
        }
        column += 5 + (noise(column, 0, 9) * 6.0) as i32;
    }
    plants
}
