//! A value for each cell.

use core::ops::{Index, IndexMut};

use super::Cell;
use crate::hardware::unchecked_mut;
use crate::{Data, cart};

/// A `T` for each cell of `W` columns and `H` rows. `grid[cell]` faults outside it.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<T, const W: usize, const H: usize> {
    /// From the top.
    pub rows: [[T; W]; H],
}

impl<T: Default, const W: usize, const H: usize> Default for Grid<T, W, H> {
    fn default() -> Self {
        let row = |_| core::array::from_fn(|_| T::default());
        Grid {
            rows: core::array::from_fn(row),
        }
    }
}

#[cart]
impl<T: Data, const W: usize, const H: usize> Grid<T, W, H> {
    /// A grid with one value all over. A large one is too large for the stack: `fill` it in place.
    #[inline(always)]
    pub const fn filled(value: T) -> Self
    where
        T: Copy,
    {
        Grid {
            rows: [[value; W]; H],
        }
    }

    /// Gives every cell one value.
    #[inline]
    pub fn fill(&mut self, value: T)
    where
        T: Copy,
    {
        // After the first, each row is one block copy.
        if let Some((first, rest)) = self.rows.split_first_mut() {
            first.fill(value);
            for row in rest {
                row.copy_from_slice(first);
            }
        }
    }

    /// Gives each cell the value that a closure does, row by row.
    #[track_caller]
    pub fn fill_with(&mut self, mut value: impl FnMut(Cell) -> T) {
        for (y, row) in self.rows.iter_mut().enumerate() {
            for (x, place) in row.iter_mut().enumerate() {
                *place = value(Cell::new(x as i32, y as i32));
            }
        }
    }

    /// Whether it has this cell.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < W as u32 && (cell.y as u32) < H as u32
    }

    /// What is in a cell, unless that is outside it.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        match self.contains(cell) {
            true => Some(&self[cell]),
            false => None,
        }
    }

    /// The same, to change.
    #[inline(always)]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        match self.contains(cell) {
            true => Some(self.inside(cell)),
            false => None,
        }
    }

    /// A cell that the caller knows it to have.
    #[inline(always)]
    pub(super) fn inside(&mut self, cell: Cell) -> &mut T {
        let row = unchecked_mut(&mut self.rows, cell.y as usize);
        unchecked_mut(row, cell.x as usize)
    }

    /// Each cell, row by row. It does not borrow the grid.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T, W, H> {
        (0..W * H).map(|index| Cell::new((index % W) as i32, (index / W) as i32))
    }
}

#[cart]
impl<T: Data, const W: usize, const H: usize> Index<Cell> for Grid<T, W, H> {
    type Output = T;
    #[track_caller]
    fn index(&self, cell: Cell) -> &T {
        &self.rows[cell.y as usize][cell.x as usize]
    }
}

#[cart]
impl<T: Data, const W: usize, const H: usize> IndexMut<Cell> for Grid<T, W, H> {
    #[track_caller]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.rows[cell.y as usize][cell.x as usize]
    }
}
