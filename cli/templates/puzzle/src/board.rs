//! The rules. Nothing here draws, so `cargo test` can call it as plain Rust.

use vblank_kit::grid::{Cell, Grid, Moves};
use vblank_kit::prelude::*;

pub const SIDE: usize = 8;

#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Dark,
    Light,
}

#[cart]
impl Side {
    pub fn other(self) -> Side {
        if self == Side::Dark { Side::Light } else { Side::Dark }
    }
}

#[derive(Data, Clone, Copy, Default)]
pub struct Board {
    pub discs: Grid<Option<Side>, SIDE, SIDE>,
}

#[cart]
impl Board {
    pub fn opening() -> Board {
        let mut board = Board::default();
        for (x, y) in [(3, 3), (4, 3), (3, 4), (4, 4)] {
            board.discs[Cell::new(x, y)] = Some(if x == y { Side::Light } else { Side::Dark });
        }
        board
    }

    pub fn count(&self, side: Side) -> i32 {
        self.discs.cells().filter(|&cell| self.discs[cell] == Some(side)).count() as i32
    }

    pub fn allows(&self, cell: Cell, side: Side) -> bool {
        let mut steps = Moves::SidesAndCorners.steps().iter();
        self.discs[cell].is_none() && steps.any(|&step| self.trapped(cell, step, side) > 0)
    }

    /// Makes a move, and tells `turned` of each disc that turns over, and how far away it is.
    pub fn play(&mut self, cell: Cell, side: Side, mut turned: impl FnMut(Cell, i32)) {
        self.discs[cell] = Some(side);
        for &step in Moves::SidesAndCorners.steps() {
            for distance in 1..=self.trapped(cell, step, side) {
                self.discs[cell + step * distance] = Some(side);
                turned(cell + step * distance, distance);
            }
        }
    }

    /// How many discs a move would trap in one direction.
    fn trapped(&self, cell: Cell, step: Cell, side: Side) -> i32 {
        for distance in 1..SIDE as i32 {
            match self.discs.get(cell + step * distance) {
                Some(Some(disc)) if *disc == side => return distance - 1,
                Some(Some(_)) => {}
                _ => break,
            }
        }
        0
    }
}

#[test]
fn dark_opens_with_one_of_four_moves_and_takes_a_disc() {
    let mut board = Board::opening();
    assert_eq!(board.discs.cells().filter(|&cell| board.allows(cell, Side::Dark)).count(), 4);
    board.play(Cell::new(3, 2), Side::Dark, |_, _| {});
    assert_eq!((board.count(Side::Dark), board.count(Side::Light)), (4, 1));
}
