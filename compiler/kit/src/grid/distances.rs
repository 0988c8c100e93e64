//! Breadth-first search.

use super::point::{Link, check_size};
use super::{Cell, Grid, Moves};
use crate::{Data, cart};

#[derive(Data, Clone, Copy, Default)]
struct Node {
    /// One more than its distance, or 0 if it has not been reached.
    mark: u16,
    /// The cell that was reached after it, which makes the nodes their own queue.
    next: Link,
}

/// How many moves each cell is from the nearest of some starts, by breadth-first search. One search
/// from the hero leads every monster to him.
///
/// A step spreads from one cell, so a search has at most `W × H`.
#[derive(Data, Clone, Copy, Default)]
pub struct Distances<const W: usize, const H: usize> {
    nodes: Grid<Node, W, H>,
    /// The cell to spread from next, and the last to be reached.
    head: Link,
    tail: Link,
    spread: u32,
    reached: u32,
}

#[cart]
impl<const W: usize, const H: usize> Distances<W, H> {
    /// Searches from one cell to all that it leads to, through those that are `open`.
    #[track_caller]
    pub fn search(&mut self, start: Cell, moves: Moves, open: impl Fn(Cell) -> bool) {
        self.begin(start);
        self.advance(const { check_size(W, H) }, moves, open);
    }

    /// Forgets the last search, and starts one from a cell, which need not be open.
    pub fn begin(&mut self, start: Cell) {
        let _ = const { check_size(W, H) };
        self.nodes.fill(Node::default());
        (self.spread, self.reached) = (0, 0);
        self.add_start(start);
    }

    /// Adds another start to a search that has been begun, and not yet advanced. One outside the
    /// grid is left out.
    #[track_caller]
    pub fn add_start(&mut self, start: Cell) {
        assert!(
            self.spread == 0,
            "add every start before the search advances"
        );
        if self.nodes.get(start).is_none_or(|node| node.mark != 0) {
            return;
        }
        if self.reached == 0 {
            self.head = Link::to(start);
        } else {
            self.nodes[self.tail.cell()].next = Link::to(start);
        }
        self.nodes[start].mark = 1;
        (self.tail, self.reached) = (Link::to(start), self.reached + 1);
    }

    /// Takes up to `steps` more steps, and says whether the search is done. `open` is asked only
    /// about cells of the grid, and may be asked again.
    #[track_caller]
    pub fn advance(&mut self, steps: usize, moves: Moves, open: impl Fn(Cell) -> bool) -> bool {
        self.advance_with(&mut (), steps, moves, |_, cell| open(cell), |_, _| {})
    }

    /// The same, and shows `visit` each cell as the search spreads from it.
    #[track_caller]
    pub(super) fn advance_with<World>(
        &mut self,
        world: &mut World,
        steps: usize,
        moves: Moves,
        open: impl Fn(&World, Cell) -> bool,
        visit: impl Fn(&mut World, Cell),
    ) -> bool {
        let (mut here, mut tail) = (self.head.cell(), self.tail.cell());
        let (mut spread, mut reached) = (self.spread, self.reached);
        for _ in 0..steps {
            if spread >= reached {
                break;
            }
            let mark = self.nodes[here].mark.wrapping_add(1);
            visit(world, here);
            for step in moves.steps() {
                let cell = here + *step;
                if !self.nodes.contains(cell) {
                    continue;
                }
                // The proof charges every neighbour as if it were new, so little depends on that.
                self.nodes[tail].next = Link::to(cell);
                let is_open = open(world, cell);
                let node = self.nodes.inside(cell);
                if is_open & (node.mark == 0) {
                    node.mark = mark;
                    (tail, reached) = (cell, reached + 1);
                }
            }
            (here, spread) = (self.nodes[here].next.cell(), spread + 1);
        }
        (self.head, self.tail) = (Link::to(here), Link::to(tail));
        (self.spread, self.reached) = (spread, reached);
        spread >= reached
    }

    /// How many moves a cell is from the nearest start, if it has been reached.
    #[inline(always)]
    pub fn to(&self, cell: Cell) -> Option<u32> {
        (self.nodes.get(cell)?.mark as u32).checked_sub(1)
    }

    /// The neighbour of a cell that is nearest to a start, unless none is nearer than the cell.
    pub fn step_from(&self, cell: Cell, moves: Moves) -> Option<Cell> {
        let (mut best, mut least) = (None, self.to(cell).unwrap_or(u32::MAX));
        for neighbour in cell.neighbours(moves) {
            if let Some(distance) = self.to(neighbour).filter(|it| *it < least) {
                (best, least) = (Some(neighbour), distance);
            }
        }
        best
    }

    /// How many cells have been reached, the starts included.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.reached as usize
    }

    /// The last cell to have been reached. None is further from the starts.
    #[inline(always)]
    pub fn farthest(&self) -> Option<Cell> {
        (self.reached > 0).then_some(self.tail.cell())
    }
}
