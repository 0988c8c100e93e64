//! A*.
//!
//! It searches from the goal, so that each cell that it reaches knows its next move. A cell's cost
//! is the same from every side, which allows two things that keep the proof cheap:
//!
//! - A cell waits once for its neighbours that are nearer the start, and then again for those that
//!   are further. So a cell's best neighbour always comes up first, and no cost is ever revised.
//! - All that wait have estimates within 32 of each other, so the queue is a ring of lists, one
//!   for each estimate, and costs the same however long it is.

use super::point::{Link, check_size};
use super::{Cell, Grid, Moves};
use crate::{Data, cart};

const LISTS: u32 = 32;
/// The dearest cell.
const MOST_COST: u32 = LISTS - 2;

#[derive(Data, Clone, Copy, Default)]
struct Node {
    /// One more than the cost from it to the goal, with its own and without the goal's; or 0 if it
    /// has not been reached.
    mark: u32,
    /// The next in its list. The last leads to itself.
    next: Link,
    /// The cell that it was reached from.
    onward: Link,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Progress {
    #[default]
    Failed,
    Searching,
    /// Its cost, and its first move.
    Found(u32, Cell),
}

/// The cheapest way between two cells, by A*.
///
/// A cell takes up to two steps, or three with [`Moves::SidesAndCorners`], so a search has at most
/// that many times `W × H`. Most need far fewer.
#[derive(Data, Clone, Copy, Default)]
pub struct Route<const W: usize, const H: usize> {
    nodes: Grid<Node, W, H>,
    heads: [Link; LISTS as usize],
    /// A bit for each list that is not empty.
    waiting: u32,
    /// The least estimate that waits, or 0 before the first step.
    estimate: u32,
    start: Cell,
    goal: Cell,
    progress: Progress,
}

#[cart]
impl<const W: usize, const H: usize> Route<W, H> {
    /// Finds a cheapest way from `start` to `goal`, and gives its [`cost`](Self::cost).
    ///
    /// `cost_of` gives what it takes to enter a cell, from 1 to 30, or `None` for a wall. It is
    /// asked only about cells of the grid, and may be asked again. The start may be a wall.
    #[track_caller]
    pub fn find(
        &mut self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cost_of: impl Fn(Cell) -> Option<u32>,
    ) -> Option<u32> {
        self.begin(start, goal);
        let steps = (2 + moves as usize) * const { check_size(W, H) };
        self.advance(steps, moves, cost_of);
        self.cost()
    }

    /// Forgets the last search, and starts one.
    pub fn begin(&mut self, start: Cell, goal: Cell) {
        let _ = const { check_size(W, H) };
        self.nodes.fill(Node::default());
        (self.waiting, self.estimate) = (0, 0);
        (self.start, self.goal) = (start, goal);
        self.progress = if !self.nodes.contains(start) || !self.nodes.contains(goal) {
            Progress::Failed
        } else if start == goal {
            Progress::Found(0, goal)
        } else {
            Progress::Searching
        };
    }

    /// Takes up to `steps` more steps, and says whether the search is done. Give it the same
    /// `moves` each time.
    #[track_caller]
    pub fn advance(
        &mut self,
        steps: usize,
        moves: Moves,
        cost_of: impl Fn(Cell) -> Option<u32>,
    ) -> bool {
        if self.progress != Progress::Searching {
            return true;
        }
        let (start, goal) = (self.start, self.goal);
        let Some(last_cost) = cost_of(goal) else {
            self.progress = Progress::Failed;
            return true;
        };
        if self.estimate == 0 {
            self.estimate = goal.moves_to(start, moves);
            self.nodes[goal].mark = 1;
            self.enlist(goal, self.estimate, true);
        }
        for _ in 0..steps {
            if self.waiting == 0 {
                break;
            }
            let here = self.take_least();
            let (mark, left) = (self.nodes[here].mark, here.moves_to(start, moves));
            // Its turn is for the neighbours that have this many moves left.
            let wanted = self.estimate - mark;
            if wanted == 0 {
                self.progress = Progress::Found(mark - 1 + last_cost, here);
                return true;
            }
            self.enlist(here, self.estimate + 2 - moves as u32, wanted <= left);
            for step in moves.steps() {
                let cell = here + *step;
                if !self.nodes.contains(cell) {
                    continue;
                }
                let cost = cost_of(cell);
                let own = cost.unwrap_or(1);
                assert!(
                    own.wrapping_sub(1) < MOST_COST,
                    "a cell's cost is from 1 to 30"
                );
                let is_due = cell.moves_to(start, moves) == wanted;
                let node = self.nodes.inside(cell);
                let is_new = cost.is_some() & is_due & (node.mark == 0);
                if is_new {
                    (node.mark, node.onward) = (mark + own, Link::to(here));
                }
                self.enlist(cell, self.estimate + own - 1, is_new);
            }
        }
        if self.waiting == 0 {
            self.progress = Progress::Failed;
        }
        self.waiting == 0
    }

    /// Puts a cell on the list for an estimate, if it `is_wanted`. The proof charges for that
    /// anyway, so little depends on it.
    #[inline(always)]
    fn enlist(&mut self, cell: Cell, estimate: u32, is_wanted: bool) {
        let (list, link) = (estimate % LISTS, Link::to(cell));
        let head = &mut self.heads[list as usize];
        let next = if self.waiting >> list & 1 != 0 {
            *head
        } else {
            link
        };
        self.waiting |= (is_wanted as u32) << list;
        let node = self.nodes.inside(cell);
        if is_wanted {
            (node.next, *head) = (next, link);
        }
    }

    #[inline(always)]
    fn take_least(&mut self) -> Cell {
        self.estimate += self.waiting.rotate_right(self.estimate).trailing_zeros();
        let list = self.estimate % LISTS;
        let first = self.heads[list as usize].cell();
        let next = self.nodes[first].next;
        self.heads[list as usize] = next;
        self.waiting ^= ((next.cell() == first) as u32) << list;
        first
    }

    /// What it costs to enter each cell of the way that was found, the start aside. There is none
    /// if there is no way, or the search is not done.
    #[inline(always)]
    pub fn cost(&self) -> Option<u32> {
        match self.progress {
            Progress::Found(cost, _) => Some(cost),
            _ => None,
        }
    }

    /// The next cell on the way from one that is on it, or near it, unless that is the goal.
    pub fn step_from(&self, cell: Cell) -> Option<Cell> {
        match self.progress {
            Progress::Found(..) if cell == self.goal => None,
            Progress::Found(_, first) if cell == self.start => Some(first),
            Progress::Found(..) => {
                let node = self.nodes.get(cell).filter(|node| node.mark != 0)?;
                Some(node.onward.cell())
            }
            _ => None,
        }
    }

    /// The cells of the way, from the first move to the goal.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let first = self.step_from(self.start);
        core::iter::successors(first, move |cell| self.step_from(*cell)).take(W * H)
    }
}
