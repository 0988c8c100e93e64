//! Many shots against many targets, at a cost that does not depend on how they are crowded.
//!
//! The targets are sorted by their near edges, as seen from each of the four sides, and each place in
//! those orders has a mask of the targets before it. Four binary searches and their masks then give
//! exactly the targets that a box overlaps.

use super::Swept;
use crate::hardware::{at_most, unchecked_mut};
use crate::math::{Fx, Rect, Vec2, Wide};
use crate::pool::Pool;
use crate::{Data, cart};

const MOST_TARGETS: usize = 64;
/// The strides of a binary search that can end anywhere from 0 to [`MOST_TARGETS`].
const STRIDES: [usize; 7] = [32, 16, 8, 4, 2, 1, 1];

/// The sides. Each is next to its opposite, so that the lowest bit turns one into the other.
const LEFT: usize = 0;
const RIGHT: usize = 1;
const TOP: usize = 2;
const BOTTOM: usize = 3;

/// A frame has this many steps for every two places in the pool of shots. A shot that flies along an
/// axis needs three at most.
const STEPS_A_PAIR: usize = 7;

/// A number whose top five bits differ after each shift left, and which shift gives each five.
const DE_BRUIJN: u32 = 0x077c_b531;
static SHIFTS: [u8; 32] = {
    let mut table = [0; 32];
    let mut shift = 0;
    while shift < 32 {
        table[(DE_BRUIJN << shift >> 27) as usize] = shift;
        shift += 1;
    }
    table
};

/// A set of targets.
#[derive(Data, Clone, Copy, Default)]
struct Mask {
    low: u32,
    high: u32,
}

const NOBODY: Mask = Mask { low: 0, high: 0 };

#[cart]
impl Mask {
    #[inline(always)]
    fn flip(&mut self, index: usize) {
        let bit = 1 << (index % 32);
        if index < 32 {
            self.low ^= bit;
        } else {
            self.high ^= bit;
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.low | self.high == 0
    }

    #[inline(always)]
    fn and(self, other: Mask) -> Mask {
        Mask {
            low: self.low & other.low,
            high: self.high & other.high,
        }
    }

    /// Takes out the lowest index. The set must not be empty.
    #[inline(always)]
    fn pop(&mut self) -> usize {
        let take = |word: &mut u32| {
            let bit = *word & word.wrapping_neg();
            *word ^= bit;
            SHIFTS[(bit.wrapping_mul(DE_BRUIJN) >> 27) as usize] as usize % 32
        };
        if self.low != 0 {
            take(&mut self.low)
        } else {
            take(&mut self.high) + 32
        }
    }
}

/// A target as it looks from one side, mirrored so that numbers rise away from that side.
#[derive(Data, Clone, Copy, Default)]
struct Span {
    near: Fx,
    far: Fx,
    /// The targets that come before it.
    rivals: Mask,
}

/// A place in the order of the targets from one side.
#[derive(Data, Clone, Copy)]
struct Rank {
    near: Fx,
    target: usize,
    before: Mask,
}

/// The targets from one side. Of those that are level, the first in the list comes first.
#[derive(Data, Clone, Copy)]
struct Side {
    spans: [Span; MOST_TARGETS],
    /// Those past the last target are infinitely far, and have all before them.
    ranks: [Rank; MOST_TARGETS + 1],
}

#[cart]
impl Side {
    /// Puts the first `count` spans in order.
    #[inline(always)]
    fn sort(&mut self, count: usize) {
        let mut order = [0_u8; MOST_TARGETS];
        for target in 0..count {
            let (near, mut place) = (self.spans[target].near, 0);
            for stride in STRIDES {
                let other = place + stride - 1;
                if other < target
                    && unchecked_mut(&mut self.spans, order[other] as usize).near <= near
                {
                    place += stride;
                }
            }
            let (place, old) = (place.min(target), order);
            order[place + 1..count].copy_from_slice(&old[place..count - 1]);
            order[place] = target as u8;
        }
        let mut before = NOBODY;
        for (place, target) in order[..count].iter().enumerate() {
            let target = *target as usize;
            let span = unchecked_mut(&mut self.spans, target);
            span.rivals = before;
            self.ranks[place] = Rank {
                near: span.near,
                target,
                before,
            };
            before.flip(target);
        }
        for place in count..MOST_TARGETS + 1 {
            self.ranks[place].before = before;
        }
    }

    /// The targets whose near edges come before a place.
    #[inline(always)]
    fn before(&self, place: Fx) -> Mask {
        let mut rest = &self.ranks[..];
        for stride in STRIDES {
            if rest[stride - 1].near < place {
                rest = &rest[stride..];
            }
        }
        rest[0].before
    }

    /// Which of a set comes first. The set must not be empty.
    #[inline(always)]
    fn first_of(&self, set: Mask) -> usize {
        let mut rest = &self.ranks[..];
        for stride in [32, 16, 8, 4, 2, 1] {
            if rest[stride].before.and(set).is_empty() {
                rest = &rest[stride..];
            }
        }
        rest[0].target
    }
}

/// Up to 64 boxes, filed so that those under any box are found in constant time: a broad phase.
/// Make one in each frame, once the targets have moved.
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::TargetGrid};
/// let enemies = [Rect::new(40, 10, 16, 16), Rect::new(40, 30, 16, 4)];
/// let grid = TargetGrid::new(&enemies, |enemy| *enemy);
/// let mut shots = Pool::<Motion, 8>::default();
/// shots.push(Motion::new(xy(48, 40), xy(0, -20)));
/// let mut struck = None;
/// shots.sweep(
///     &grid,
///     |shot| Rect::around(shot.pos, xy(2, 4)).swept(shot.vel),
///     |shot, target| {
///         shot.advance();
///         struck = target;
///         target.is_none()
///     },
/// );
/// assert_eq!(struck, Some(1));
/// ```
#[derive(Data)]
pub struct TargetGrid {
    /// The targets that have an area.
    solid: Mask,
    sides: [Side; 4],
}

const NO_RANK: Rank = Rank {
    near: Fx::MAX,
    target: 0,
    before: NOBODY,
};

const NO_SIDE: Side = Side {
    spans: [Span {
        near: Fx::ZERO,
        far: Fx::ZERO,
        rivals: NOBODY,
    }; MOST_TARGETS],
    ranks: [NO_RANK; MOST_TARGETS + 1],
};

/// No targets.
impl Default for TargetGrid {
    fn default() -> TargetGrid {
        TargetGrid {
            solid: NOBODY,
            sides: [NO_SIDE; 4],
        }
    }
}

#[cart]
impl TargetGrid {
    /// Files each target by its `bounds`. Faults if there are more than 64.
    #[track_caller]
    pub fn new<U>(targets: &[U], mut bounds: impl FnMut(&U) -> Rect) -> TargetGrid {
        assert!(
            targets.len() <= MOST_TARGETS,
            "a TargetGrid holds 64 targets: use a second one for the rest"
        );
        let mut grid = TargetGrid::default();
        for (index, target) in targets.iter().take(MOST_TARGETS).enumerate() {
            grid.file(index, bounds(target));
        }
        for side in grid.sides.iter_mut() {
            side.sort(targets.len().min(MOST_TARGETS));
        }
        grid
    }

    #[inline(always)]
    fn file(&mut self, index: usize, rect: Rect) {
        let mut span = |side: usize, near: Fx, far: Fx| {
            let span = unchecked_mut(&mut self.sides[side].spans, index);
            span.near = near;
            span.far = far;
        };
        span(LEFT, rect.left(), rect.right());
        span(RIGHT, -rect.right(), -rect.left());
        span(TOP, rect.top(), rect.bottom());
        span(BOTTOM, -rect.bottom(), -rect.top());
        if rect.has_area() {
            self.solid.flip(index);
        }
    }

    /// Shows `visit` the index of each target that `area` hits, in order: for a blast, say. The proof
    /// charges for all 64.
    #[track_caller]
    pub fn each_hit(&self, area: Rect, mut visit: impl FnMut(usize)) {
        let mut hit = (self.sides[LEFT].before(area.right()))
            .and(self.sides[RIGHT].before(-area.left()))
            .and(self.sides[TOP].before(area.bottom()))
            .and(self.sides[BOTTOM].before(-area.top()));
        if !area.has_area() {
            hit = hit.and(self.solid);
        }
        for _ in 0..MOST_TARGETS {
            if hit.is_empty() {
                break;
            }
            visit(hit.pop());
        }
    }
}

/// What a [`Search`] has `found` if it is not a target's index.
const MISSED: usize = MOST_TARGETS;

/// What a [`Search`] does `next`, if that is not to test the target with that index: test the first in
/// the list, or seek the one that comes first from a side, which is added to this.
const ANY: usize = MOST_TARGETS;
const SEEK: usize = 2 * MOST_TARGETS;

/// The search for the first target on one shot's way, mirrored so that the shot goes right and down.
///
/// Times are compared without dividing: each is multiplied by both parts of the move.
#[derive(Data, Clone, Copy, Default)]
struct Search {
    /// The targets in the box round the move that may yet come before what is `found`.
    candidates: Mask,
    /// The sides that it comes from.
    across: usize,
    down: usize,
    front: Vec2,
    back: Vec2,
    /// Neither part is less than a step.
    by: Vec2,
    /// When it meets what is `found`.
    soonest: Wide,
    found: usize,
    next: usize,
}

#[cart]
impl Search {
    /// Starts a blank search, and says whether it has any candidates to test.
    #[inline(always)]
    fn begin(&mut self, grid: &TargetGrid, path: Swept) -> bool {
        let (mut back, mut front, mut by) =
            (path.rect.pos, path.rect.pos + path.rect.size, path.by);
        let (mut across, mut down) = (LEFT, TOP);
        if by.x < Fx::ZERO {
            let left = back.x;
            back.x = -front.x;
            front.x = -left;
            by.x = -by.x;
            across = RIGHT;
        }
        if by.y < Fx::ZERO {
            let top = back.y;
            back.y = -front.y;
            front.y = -top;
            by.y = -by.y;
            down = BOTTOM;
        }
        let mut not_passed =
            (grid.sides[across ^ 1].before(-back.x)).and(grid.sides[down ^ 1].before(-back.y));
        // Not to move is as good as to start a step further back and move that step.
        if by.x == Fx::ZERO {
            if by.y == Fx::ZERO && !path.rect.has_area() {
                not_passed = not_passed.and(grid.solid);
            }
            front.x -= Fx::EPSILON;
            by.x = Fx::EPSILON;
        }
        if by.y == Fx::ZERO {
            front.y -= Fx::EPSILON;
            by.y = Fx::EPSILON;
        }
        let reached = |x: Fx, y: Fx| {
            (not_passed.and(grid.sides[across].before(x))).and(grid.sides[down].before(y))
        };
        let mut at_once = reached(front.x + Fx::EPSILON, front.y + Fx::EPSILON);
        if !at_once.is_empty() {
            self.found = at_once.pop();
            return false;
        }
        let candidates = reached(front.x + by.x, front.y + by.y);
        *self = Search {
            candidates,
            across,
            down,
            front,
            back,
            by,
            soonest: Wide::product(i32::MAX, i32::MAX),
            found: MISSED,
            next: ANY,
        };
        !candidates.is_empty()
    }

    /// Tests a candidate exactly, or chooses the next. There must be one.
    #[inline(always)]
    fn step(&mut self, grid: &TargetGrid) {
        let index = if self.next == ANY {
            self.candidates.pop()
        } else if self.next < ANY {
            let index = self.next;
            self.candidates.flip(index);
            self.next = ANY;
            index
        } else {
            self.next = grid.sides[self.next % 4].first_of(self.candidates);
            return;
        };
        let x = &grid.sides[at_most(self.across, BOTTOM)].spans[index];
        let y = &grid.sides[at_most(self.down, BOTTOM)].spans[index];
        let across = |distance: Fx| Wide::product(distance.to_bits(), self.by.y.to_bits());
        let down = |distance: Fx| Wide::product(distance.to_bits(), self.by.x.to_bits());
        // Each axis is entered before the move ends, and left after it starts. So they meet if each is
        // entered before the other is left.
        let (side, top) = (across(x.near - self.front.x), down(y.near - self.front.y));
        if !side.is_below(down(y.far - self.back.y)) || !top.is_below(across(x.far - self.back.x)) {
            return;
        }
        let (time, rivals, from) = if side.is_below(top) {
            (top, &y.rivals, self.down)
        } else {
            (side, &x.rivals, self.across)
        };
        let is_first = if index < self.found {
            !self.soonest.is_below(time)
        } else {
            time.is_below(self.soonest)
        };
        if is_first {
            self.found = index;
            self.soonest = time;
            self.candidates = self.candidates.and(*rivals);
            self.next = SEEK + from;
        }
    }
}

#[cart]
impl<T: Data, const N: usize> Pool<T, N> {
    /// Finds the first target on each shot's `path`, and hands the shot to `land` with that target's
    /// index, or with `None` if it meets none. `land` moves the shot or spends it, and gives whether
    /// to keep it. Of targets that are met at once, the first in the list is given.
    ///
    /// The answer is always exact. A shot takes a step or two for each target in the box round its move
    /// that is not ruled out, and three at most if it flies along an axis. A frame has seven steps for
    /// every two places in the pool, and 128 at least. If they run out, the shots that still need some
    /// are not handed to `land`, and so wait where they are for the next frame.
    #[track_caller]
    pub fn sweep(
        &mut self,
        targets: &TargetGrid,
        mut path: impl FnMut(&T) -> Swept,
        mut land: impl FnMut(&mut T, Option<usize>) -> bool,
    ) {
        let (mut searches, mut open, mut count) = ([Search::default(); N], [0; N], 0);
        for (index, shot) in self.iter().enumerate() {
            if unchecked_mut(&mut searches, index).begin(targets, path(shot)) {
                *unchecked_mut(&mut open, count) = index;
                count += 1;
            }
        }
        // It is one loop, so that the proof does not multiply the shots by the steps that any one may take.
        let mut settled = 0;
        for _ in 0..const { most_steps(N) } {
            if settled == count {
                break;
            }
            let search = unchecked_mut(&mut searches, *unchecked_mut(&mut open, settled));
            search.step(targets);
            if search.candidates.is_empty() {
                settled += 1;
            }
        }
        let mut seen = 0;
        self.retain(|shot| {
            let search = unchecked_mut(&mut searches, seen);
            seen += 1;
            let found = (search.found != MISSED).then_some(search.found);
            !search.candidates.is_empty() || land(shot, found)
        });
    }
}

const fn most_steps(shots: usize) -> usize {
    if shots * STEPS_A_PAIR / 2 < 2 * MOST_TARGETS {
        2 * MOST_TARGETS
    } else {
        shots * STEPS_A_PAIR / 2
    }
}
