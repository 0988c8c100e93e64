//! Line of sight.

use super::{Cell, Moves};
use crate::{Data, cart};

/// Whether one cell can be seen from another: whether the line between their middles misses every
/// wall between them. Where it runs just between two cells, it is enough that one is clear.
///
/// The answer is the same both ways, and for a cell that is no wall, the same as
/// [`Sight`](super::Sight)'s. A step looks one cell further.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SightLine {
    from: Cell,
    /// A step along the line's longer axis, and one along its shorter.
    along: Cell,
    aside: Cell,
    /// How many of each it has, and how many of the first have been taken.
    length: i32,
    drift: i32,
    depth: i32,
    is_blocked: bool,
}

#[cart]
impl Cell {
    /// Whether another cell is within `reach` moves of eight directions, and in
    /// [sight](SightLine). `reach` sets the cost.
    #[track_caller]
    pub fn sees(self, other: Cell, reach: usize, is_wall: impl Fn(Cell) -> bool) -> bool {
        self.moves_to(other, Moves::SidesAndCorners) <= reach as u32
            && SightLine::new(self, other).advance(reach.saturating_sub(1), is_wall) == Some(true)
    }
}

#[cart]
impl SightLine {
    /// The line between two cells, which are less than 32,768 apart.
    #[inline]
    pub fn new(from: Cell, to: Cell) -> SightLine {
        let way = to - from;
        let mut x = (Cell::new(way.x.signum(), 0), way.x.abs());
        let mut y = (Cell::new(0, way.y.signum()), way.y.abs());
        if y.1 > x.1 {
            (x, y) = (y, x);
        }
        SightLine {
            from,
            along: x.0,
            aside: y.0,
            length: x.1,
            drift: y.1,
            depth: 0,
            is_blocked: false,
        }
    }

    /// Takes up to `steps` more steps, and gives whether the line is clear once that is known.
    #[track_caller]
    pub fn advance(&mut self, steps: usize, is_wall: impl Fn(Cell) -> bool) -> Option<bool> {
        for _ in 0..steps {
            if self.is_blocked || self.depth + 1 >= self.length {
                break;
            }
            self.depth += 1;
            // The nearest cell, with a half rounded up and then down.
            let halves = 2 * self.depth * self.drift + self.length;
            let (ahead, whole) = (self.from + self.along * self.depth, 2 * self.length);
            self.is_blocked = is_wall(ahead + self.aside * (halves / whole))
                & is_wall(ahead + self.aside * ((halves - 1) / whole));
        }
        (self.is_blocked || self.depth + 1 >= self.length).then_some(!self.is_blocked)
    }
}
