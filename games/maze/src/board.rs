//! The maze, its dots, and places and directions in it.

use vblank_kit::prelude::*;

pub const COLUMNS: i32 = 28;
pub const ROWS: usize = 31;
/// Units in a cell.
pub const CELL: i32 = 8;

/// `#` is wall, `.` a dot, `o` a power pellet, `_` empty and `-` the door of the ghosts' box.
pub const LAYOUT: [&str; ROWS] = [
    "############################",
    "#............##............#",
    "#.####.#####.##.#####.####.#",
    "#o####.#####.##.#####.####o#",
    "#.####.#####.##.#####.####.#",
    "#..........................#",
    "#.####.##.########.##.####.#",
    "#.####.##.########.##.####.#",
    "#......##....##....##......#",
    "######.#####_##_#####.######",
    "######.#####_##_#####.######",
    "######.##__________##.######",
    "######.##_###--###_##.######",
    "######.##_#______#_##.######",
    "______.___#______#___.______",
    "######.##_#______#_##.######",
    "######.##_########_##.######",
    "######.##__________##.######",
    "######.##_########_##.######",
    "######.##_########_##.######",
    "#............##............#",
    "#.####.#####.##.#####.####.#",
    "#.####.#####.##.#####.####.#",
    "#o..##.......__.......##..o#",
    "###.##.##.########.##.##.###",
    "###.##.##.########.##.##.###",
    "#......##....##....##......#",
    "#.##########.##.##########.#",
    "#.##########.##.##########.#",
    "#..........................#",
    "############################",
];

pub const PELLETS: [Cell; 4] = [
    Cell::new(1, 3),
    Cell::new(26, 3),
    Cell::new(1, 23),
    Cell::new(26, 23),
];

const TUNNEL_ROW: i32 = 14;
/// Columns of tunnel at each side.
const TUNNEL_LENGTH: i32 = 6;
/// The tunnel runs a cell past each edge, so that an actor is out of sight when it wraps.
const LAP: i32 = (COLUMNS + 2) * CELL;

const OPEN: [u32; ROWS] = cells_showing(b"._o");
const FOOD: [u32; ROWS] = cells_showing(b".o");
/// The dots and the pellets.
const FOOD_COUNT: u32 = 240 + 4;

/// For each row, a bit for each column that holds one of the symbols.
const fn cells_showing(symbols: &[u8]) -> [u32; ROWS] {
    let mut bits = [0; ROWS];
    let mut cell = 0;
    while cell < ROWS * COLUMNS as usize {
        let (row, column) = (cell / COLUMNS as usize, cell % COLUMNS as usize);
        let mut symbol = 0;
        while symbol < symbols.len() {
            bits[row] |= ((LAYOUT[row].as_bytes()[column] == symbols[symbol]) as u32) << column;
            symbol += 1;
        }
        cell += 1;
    }
    bits
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Heading {
    Up,
    #[default]
    Left,
    Down,
    Right,
}

/// In the order that settles a ghost's ties.
pub const HEADINGS: [Heading; 4] = [Heading::Up, Heading::Left, Heading::Down, Heading::Right];

#[cart]
impl Heading {
    pub fn across(self) -> i32 {
        (self == Heading::Right) as i32 - (self == Heading::Left) as i32
    }

    pub fn down(self) -> i32 {
        (self == Heading::Down) as i32 - (self == Heading::Up) as i32
    }

    pub fn opposite(self) -> Heading {
        HEADINGS[(self as usize + 2) % 4]
    }

    pub fn button(self) -> Button {
        match self {
            Heading::Up => Button::Up,
            Heading::Left => Button::Left,
            Heading::Down => Button::Down,
            Heading::Right => Button::Right,
        }
    }
}

/// A cell, which may lie outside the maze.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

#[cart]
impl Cell {
    pub const fn new(column: i32, row: i32) -> Cell {
        Cell { column, row }
    }

    pub fn toward(self, heading: Heading, cells: i32) -> Cell {
        Cell::new(
            self.column + heading.across() * cells,
            self.row + heading.down() * cells,
        )
    }

    pub fn center(self) -> Spot {
        Spot {
            x: self.column * CELL + CELL / 2,
            y: self.row * CELL + CELL / 2,
        }
    }

    pub fn distance_squared(self, other: Cell) -> i32 {
        let (across, down) = (self.column - other.column, self.row - other.row);
        across * across + down * down
    }

    pub fn is_open(self) -> bool {
        self.is_tunnel() || self.is_among(&OPEN)
    }

    pub fn is_tunnel(self) -> bool {
        self.row == TUNNEL_ROW
            && (self.column < TUNNEL_LENGTH || self.column >= COLUMNS - TUNNEL_LENGTH)
    }

    fn is_among(self, rows: &[u32; ROWS]) -> bool {
        let (column, row) = (self.column as u32, self.row as u32);
        column < COLUMNS as u32 && row < ROWS as u32 && (rows[row as usize] >> column) & 1 != 0
    }
}

/// A place in the maze, in units.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

/// How near two things must be to touch: half the width of a body.
const REACH: i32 = 6;

#[cart]
impl Spot {
    /// On the line down the middle of the maze.
    pub const fn midway(row: i32) -> Spot {
        Spot {
            x: COLUMNS * CELL / 2,
            y: row * CELL + CELL / 2,
        }
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(CELL), self.y.div_euclid(CELL))
    }

    /// One unit on, and through the tunnel if it leads there.
    pub fn stepped(self, heading: Heading) -> Spot {
        Spot {
            x: (self.x + heading.across() + CELL).rem_euclid(LAP) - CELL,
            y: self.y + heading.down(),
        }
    }

    pub fn touches(self, other: Spot) -> bool {
        (self.x - other.x).abs() + (self.y - other.y).abs() <= REACH
    }

    pub fn pixel(self) -> Vec2 {
        xy(self.x >> 1, self.y >> 1)
    }
}

/// Turns a speed into whole units, and keeps the remainder.
#[derive(Data, Clone, Copy, Default)]
pub struct Stride {
    credit: u32,
}

/// The speed, in percent, that moves one unit a frame. 100% is 1.25.
const UNIT_SPEED: u32 = 80;
/// The most that a [`Stride`] can go.
pub const TOP_SPEED: u32 = 2 * UNIT_SPEED;

#[cart]
impl Stride {
    /// The units to move in this frame.
    pub fn units(&mut self, percent: u32) -> u32 {
        let credit = self.credit + percent;
        self.credit = credit % UNIT_SPEED;
        (credit / UNIT_SPEED).min(TOP_SPEED / UNIT_SPEED)
    }
}

/// The dots and pellets that are still to be eaten.
#[derive(Data)]
pub struct Dots {
    pub rows: [u32; ROWS],
    #[watch("dots_left")]
    pub left: u32,
}

impl Default for Dots {
    fn default() -> Dots {
        Dots {
            rows: FOOD,
            left: FOOD_COUNT,
        }
    }
}

#[cart]
impl Dots {
    pub fn has(&self, cell: Cell) -> bool {
        cell.is_among(&self.rows)
    }

    /// Takes what is in a cell, and says whether there was anything.
    pub fn take(&mut self, cell: Cell) -> bool {
        let found = self.has(cell);
        if found {
            self.rows[cell.row as usize] &= !(1 << cell.column);
            self.left -= 1;
        }
        found
    }

    pub fn eaten(&self) -> u32 {
        FOOD_COUNT - self.left
    }
}
