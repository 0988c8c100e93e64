//! Points with whole coordinates.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::format::{Format, Show, Sink, put_text};
use crate::{Data, Vec2, cart, xy};

/// A column and a row, or the step from one cell to another. x points right and y down.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

#[expect(missing_docs, reason = "each is one step that way")]
impl Cell {
    pub const RIGHT: Cell = Cell::new(1, 0);
    pub const DOWN: Cell = Cell::new(0, 1);
    pub const LEFT: Cell = Cell::new(-1, 0);
    pub const UP: Cell = Cell::new(0, -1);
}

const STEPS: [Cell; 8] = [
    Cell::RIGHT,
    Cell::DOWN,
    Cell::LEFT,
    Cell::UP,
    Cell::new(1, 1),
    Cell::new(-1, 1),
    Cell::new(-1, -1),
    Cell::new(1, -1),
];

#[cart]
impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline(always)]
    pub const fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    /// The cell that a point is in, if cells are `side` pixels square and start at the origin.
    #[inline(always)]
    pub fn containing(point: Vec2, side: i32) -> Cell {
        let (x, y) = (point.x.floor(), point.y.floor());
        Cell::new(x.div_euclid(side), y.div_euclid(side))
    }

    /// Its top left, in the same pixels.
    #[inline(always)]
    pub fn corner(self, side: i32) -> Vec2 {
        xy(self.x * side, self.y * side)
    }

    /// Its middle, in the same pixels.
    #[inline(always)]
    pub fn center(self, side: i32) -> Vec2 {
        self.corner(side) + xy(side, side) / 2
    }

    /// How many moves away another is, with nothing in the way.
    #[inline(always)]
    pub fn moves_to(self, other: Cell, moves: Moves) -> u32 {
        let (across, down) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        match moves {
            Moves::Sides => across + down,
            Moves::SidesAndCorners => across.max(down),
        }
    }

    /// The cells that are one move away: right, down, left and up, and then any corners.
    #[inline(always)]
    pub fn neighbours(self, moves: Moves) -> impl Iterator<Item = Cell> {
        moves.steps().iter().map(move |step| self + *step)
    }
}

/// Which cells are next to each other.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// The four that share a side.
    #[default]
    Sides,
    /// All eight. A diagonal move counts as one, and may pass between two walls.
    SidesAndCorners,
}

#[cart]
impl Moves {
    /// The steps to a cell's neighbours.
    #[inline(always)]
    pub fn steps(self) -> &'static [Cell] {
        &STEPS[..4 + 4 * self as usize]
    }
}

/// A cell of a search, in the least room. A search's grid has up to 256 cells a side.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub(super) struct Link {
    x: u8,
    y: u8,
}

#[cart]
impl Link {
    #[inline(always)]
    pub fn to(cell: Cell) -> Link {
        let (x, y) = (cell.x as u8, cell.y as u8);
        Link { x, y }
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new(self.x as i32, self.y as i32)
    }
}

/// Refuses, as the game is compiled, a search that [`Link`] and its counts could not hold.
pub(super) const fn check_size(width: usize, height: usize) -> usize {
    assert!(
        width <= 256 && height <= 256 && width * height < 1 << 16,
        "a search's grid has at most 256 cells a side, and 65,535 in all"
    );
    width * height
}

macro_rules! sums {
    ($($operator:ident $method:ident $assigning:ident $assign:ident $sign:tt,)*) => {$(
        #[cart]
        impl $operator for Cell {
            type Output = Cell;
            #[inline(always)]
            fn $method(self, other: Cell) -> Cell {
                Cell::new(self.x $sign other.x, self.y $sign other.y)
            }
        }

        #[cart]
        impl $assigning for Cell {
            #[inline(always)]
            fn $assign(&mut self, other: Cell) {
                *self = *self $sign other;
            }
        }
    )*};
}

sums!(Add add AddAssign add_assign +, Sub sub SubAssign sub_assign -,);

#[cart]
impl Mul<i32> for Cell {
    type Output = Cell;
    #[inline(always)]
    fn mul(self, times: i32) -> Cell {
        Cell::new(self.x * times, self.y * times)
    }
}

#[cart]
impl Neg for Cell {
    type Output = Cell;
    #[inline(always)]
    fn neg(self) -> Cell {
        Cell::new(-self.x, -self.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

/// As `(x, y)`, with the format applied to each.
#[cart]
impl Show for Cell {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, format: Format) {
        out.put(b'(');
        self.x.show(out, format);
        put_text(out, ", ");
        self.y.show(out, format);
        out.put(b')');
    }
}
