//! Flood fill.

use super::point::check_size;
use super::{Cell, Distances, Grid, Moves};
use crate::{Data, cart};

/// Paints a patch of equal cells, as a paint bucket does. To find a patch and leave it as it is,
/// use [`Distances`].
///
/// A step paints one cell, so a fill has at most `W × H`.
#[derive(Data, Clone, Copy, Default)]
pub struct Flood<T, const W: usize, const H: usize> {
    search: Distances<W, H>,
    /// What the patch holds, and what it is to.
    paints: Option<(T, T)>,
}

#[cart]
impl<T: Data + Copy + PartialEq, const W: usize, const H: usize> Flood<T, W, H> {
    /// Paints the patch that `start` is in, and gives its number of cells.
    #[track_caller]
    pub fn fill(&mut self, grid: &mut Grid<T, W, H>, start: Cell, paint: T, moves: Moves) -> usize {
        self.begin(grid, start, paint);
        self.advance(grid, const { check_size(W, H) }, moves);
        self.count()
    }

    /// Starts to paint the patch that `start` is in. Outside the grid there is none.
    pub fn begin(&mut self, grid: &Grid<T, W, H>, start: Cell, paint: T) {
        self.paints = grid.get(start).map(|old| (*old, paint));
        self.search.begin(start);
    }

    /// Paints up to `steps` more cells, nearest first, and says whether the fill is done.
    #[track_caller]
    pub fn advance(&mut self, grid: &mut Grid<T, W, H>, steps: usize, moves: Moves) -> bool {
        let Some((old, new)) = self.paints else {
            return true;
        };
        self.search.advance_with(
            grid,
            steps,
            moves,
            |grid: &Grid<T, W, H>, cell| grid[cell] == old,
            |grid: &mut Grid<T, W, H>, cell| grid[cell] = new,
        )
    }

    /// How many cells of the patch have been found.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.search.count()
    }
}
