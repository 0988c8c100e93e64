//! Field of view.
//!
//! Each eighth of the view is swept outward, a row at a time. Light that reaches a cell is a range
//! of slopes, and comes from two cells of the row before. A shadow is wider than any cell behind
//! it, so no cell ever has two ranges, and every cell costs the same.

use super::{Cell, Grid};
use crate::{Data, cart};

const MOST_RADIUS: usize = 63;
/// Enough that unequal slopes stay unequal.
const SLOPE_BITS: u32 = 20;

/// A step outward and a step across, for each eighth.
const OCTANTS: [(Cell, Cell); 8] = [
    (Cell::RIGHT, Cell::DOWN),
    (Cell::DOWN, Cell::RIGHT),
    (Cell::DOWN, Cell::LEFT),
    (Cell::LEFT, Cell::DOWN),
    (Cell::LEFT, Cell::UP),
    (Cell::UP, Cell::LEFT),
    (Cell::UP, Cell::RIGHT),
    (Cell::RIGHT, Cell::UP),
];

/// The slopes from `least` to `most`, both included.
#[derive(Data, Clone, Copy)]
struct Light {
    least: i32,
    most: i32,
}

const ALL: Light = Light {
    least: 0,
    most: 1 << SLOPE_BITS,
};
const DARK: Light = Light {
    least: i32::MAX,
    most: -1,
};

/// The cells that can be seen from one, within a circle.
///
/// A cell that is no wall is seen if there is a [line of sight](super::SightLine) to it, so whoever
/// is seen can see back. A wall is seen if any of it is lit. A look has
/// `4 × radius × (radius + 3)` steps.
#[derive(Data, Clone, Copy)]
pub struct Sight<const W: usize, const H: usize> {
    seen: Grid<bool, W, H>,
    /// What passes each cell of the last row, one place along. A row is swept from its far end.
    passed: [Light; MOST_RADIUS + 3],
    eye: Cell,
    radius: i32,
    octant: usize,
    depth: i32,
    column: i32,
}

impl<const W: usize, const H: usize> Default for Sight<W, H> {
    fn default() -> Self {
        Sight {
            seen: Grid::default(),
            passed: [DARK; MOST_RADIUS + 3],
            eye: Cell::default(),
            radius: 0,
            octant: OCTANTS.len(),
            depth: 0,
            column: 0,
        }
    }
}

#[cart]
impl<const W: usize, const H: usize> Sight<W, H> {
    /// Looks all round from `eye`. `radius` is at most 63, and sets the cost.
    #[track_caller]
    pub fn look(&mut self, eye: Cell, radius: usize, is_wall: impl Fn(Cell) -> bool) {
        self.begin(eye, radius);
        let radius = radius.min(MOST_RADIUS);
        self.advance(4 * radius * (radius + 3), is_wall);
    }

    /// Forgets the last look, and starts one.
    #[track_caller]
    pub fn begin(&mut self, eye: Cell, radius: usize) {
        assert!(radius <= MOST_RADIUS, "sight has a radius of at most 63");
        self.seen.fill(false);
        if let Some(own) = self.seen.get_mut(eye) {
            *own = true;
        }
        (self.eye, self.radius) = (eye, radius as i32);
        self.begin_octant(if radius == 0 { OCTANTS.len() } else { 0 });
    }

    #[inline(always)]
    fn begin_octant(&mut self, octant: usize) {
        (self.octant, self.depth, self.column) = (octant, 1, 1);
        (self.passed[1], self.passed[2]) = (ALL, DARK);
    }

    /// Takes up to `steps` more steps, and says whether the look is done. `is_wall` is asked only
    /// about cells of the grid.
    #[track_caller]
    pub fn advance(&mut self, steps: usize, is_wall: impl Fn(Cell) -> bool) -> bool {
        for _ in 0..steps {
            let Some(&(outward, across)) = OCTANTS.get(self.octant) else {
                break;
            };
            let (depth, column) = (self.depth, self.column);
            let place = column as usize;
            let (inner, outer) = (self.passed[place], self.passed[place + 1]);
            let slope = |halves: i32| (halves << SLOPE_BITS) / (2 * depth);
            let (low, high) = (slope(2 * column - 1), slope(2 * column + 1));
            let (first, second) = (inner.within(low, high), outer.within(low, high));
            let light = Light {
                least: first.least.min(second.least),
                most: first.most.max(second.most),
            };
            let middle = slope(2 * column);
            let is_near = depth * depth + column * column <= self.radius * (self.radius + 1);
            let (is_lit, is_in_line) = (
                light.most >= 0,
                (light.least <= middle) & (middle <= light.most),
            );
            let cell = self.eye + outward * depth + across * column;
            let mut blocks = false;
            if self.seen.contains(cell) {
                blocks = is_wall(cell);
                *self.seen.inside(cell) |= is_near & (is_in_line | is_lit & blocks);
            }
            self.passed[place + 1] = if blocks { DARK } else { light };

            if column > 0 {
                self.column -= 1;
            } else if depth < self.radius {
                (self.depth, self.column) = (depth + 1, depth + 1);
                self.passed[depth as usize + 2] = DARK;
            } else {
                self.begin_octant(self.octant + 1);
            }
        }
        self.octant >= OCTANTS.len()
    }

    /// Whether a cell has been seen.
    #[inline(always)]
    pub fn sees(&self, cell: Cell) -> bool {
        self.seen.get(cell).is_some_and(|seen| *seen)
    }
}

#[cart]
impl Light {
    #[inline(always)]
    fn within(self, low: i32, high: i32) -> Light {
        let (least, most) = (self.least.max(low), self.most.min(high));
        if least <= most {
            Light { least, most }
        } else {
            DARK
        }
    }
}
