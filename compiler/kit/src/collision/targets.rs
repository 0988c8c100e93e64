//! Many shots against many targets, at a cost that does not depend on how they are crowded.
//!
//! The field is cut into lanes, both across and down. For each lane, a mask has a bit for every
//! target that begins in it or before it, coming from each of the four sides. A box can overlap only
//! the targets that are in all four of its masks.

use super::{Hits, Swept};
use crate::hardware::mul_high;
use crate::math::{Fx, Rect, Vec2, Wide};
use crate::pool::Pool;
use crate::{Data, cart};

const MOST_TARGETS: usize = 64;
const LANES: usize = 128;
const LAST_LANE: usize = LANES - 1;

/// Where the masks for each side start. Those from the right and the bottom count lanes backward.
const FROM_LEFT: usize = 0;
const FROM_RIGHT: usize = LANES;
const FROM_TOP: usize = 2 * LANES;
const FROM_BOTTOM: usize = 3 * LANES;

/// A frame has this many exact tests for every two places in the pool of shots.
const TESTS_A_PAIR: usize = 9;

/// What is found for a shot, if it is not a target's index.
const MISSED: u8 = 254;
const UNDECIDED: u8 = 255;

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
    fn only(index: usize) -> Mask {
        let bit = 1 << (index % 32);
        if index < 32 {
            Mask { low: bit, high: 0 }
        } else {
            Mask { low: 0, high: bit }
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

    #[inline(always)]
    fn add(&mut self, other: Mask) {
        self.low |= other.low;
        self.high |= other.high;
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

/// A target as it looks to shots that go one way, mirrored so that they go right and down.
#[derive(Data, Clone, Copy, Default)]
struct Face {
    near: Vec2,
    far: Vec2,
    /// Which masks hold the targets that begin no later than this one, across and down.
    rivals: (u16, u16),
}

/// Up to 64 boxes, filed so that those near any place are found in constant time: a broad phase.
/// Make one in each frame, once the targets have moved.
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::TargetGrid};
/// let enemies = [Rect::new(40, 10, 16, 16), Rect::new(40, 30, 16, 4)];
/// let grid = TargetGrid::new(Rect::new(0, 0, 320, 224), &enemies, |enemy| *enemy);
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
    origin: Vec2,
    /// The lanes in a pixel, across and down, in 65,536ths.
    scale: (i32, i32),
    /// The targets that have an area.
    solid: Mask,
    masks: [Mask; 4 * LANES],
    /// Each target, for each of the four ways that a shot may go.
    faces: [Face; 4 * MOST_TARGETS],
}

/// No targets.
impl Default for TargetGrid {
    fn default() -> TargetGrid {
        TargetGrid {
            origin: Vec2::ZERO,
            scale: (0, 0),
            solid: NOBODY,
            masks: [NOBODY; 4 * LANES],
            faces: [Face::default(); 4 * MOST_TARGETS],
        }
    }
}

#[cart]
impl TargetGrid {
    /// Files each target by its `bounds`. Faults if there are more than 64.
    ///
    /// `field` is where most things happen. What is outside it is found too, but takes more tests.
    #[track_caller]
    pub fn new<U>(field: Rect, targets: &[U], mut bounds: impl FnMut(&U) -> Rect) -> TargetGrid {
        assert!(
            targets.len() <= MOST_TARGETS,
            "a TargetGrid holds 64 targets: use a second one for the rest"
        );
        let scale = |size: Fx| (LANES << 16) as i32 / size.ceil().max(1);
        let mut grid = TargetGrid {
            origin: field.pos,
            scale: (scale(field.size.x), scale(field.size.y)),
            ..TargetGrid::default()
        };
        for (index, target) in targets.iter().take(MOST_TARGETS).enumerate() {
            grid.file(index, bounds(target));
        }
        grid.spread();
        grid
    }

    fn file(&mut self, index: usize, rect: Rect) {
        let (left, top, right, bottom) = (rect.left(), rect.top(), rect.right(), rect.bottom());
        let bit = Mask::only(index);
        let across = (
            FROM_LEFT + self.column(left),
            FROM_RIGHT + LAST_LANE - self.column(right),
        );
        let down = (
            FROM_TOP + self.row(top),
            FROM_BOTTOM + LAST_LANE - self.row(bottom),
        );
        for lane in [across.0, across.1, down.0, down.1] {
            self.masks[lane].add(bit);
        }
        if rect.has_area() {
            self.solid.add(bit);
        }
        let face = |x: (Fx, Fx, usize), y: (Fx, Fx, usize)| Face {
            near: Vec2::new(x.0, y.0),
            far: Vec2::new(x.1, y.1),
            rivals: (x.2 as u16, y.2 as u16),
        };
        let (rightward, leftward) = ((left, right, across.0), (-right, -left, across.1));
        let (downward, upward) = ((top, bottom, down.0), (-bottom, -top, down.1));
        let first = index % MOST_TARGETS * 4;
        self.faces[first] = face(rightward, downward);
        self.faces[first + 1] = face(leftward, downward);
        self.faces[first + 2] = face(rightward, upward);
        self.faces[first + 3] = face(leftward, upward);
    }

    /// Carries each target's bit on from the lane where it begins.
    fn spread(&mut self) {
        for side in 0..4 {
            let mut begun = NOBODY;
            for lane in 0..LANES {
                let mask = &mut self.masks[side * LANES + lane];
                begun.add(*mask);
                *mask = begun;
            }
        }
    }

    #[inline(always)]
    fn column(&self, x: Fx) -> usize {
        lane(x, self.origin.x, self.scale.0)
    }

    #[inline(always)]
    fn row(&self, y: Fx) -> usize {
        lane(y, self.origin.y, self.scale.1)
    }

    /// The targets that share a column and a row with the box between two corners.
    #[inline(always)]
    fn near(&self, least: Vec2, most: Vec2) -> Mask {
        self.masks[FROM_LEFT + self.column(most.x)]
            .and(self.masks[FROM_RIGHT + (LAST_LANE ^ self.column(least.x))])
            .and(self.masks[FROM_TOP + self.row(most.y)])
            .and(self.masks[FROM_BOTTOM + (LAST_LANE ^ self.row(least.y))])
    }

    /// Shows `visit` the index of each target that `area` hits, in order: for a blast, say. The proof
    /// charges for all 64.
    #[track_caller]
    pub fn each_hit(&self, area: Rect, mut visit: impl FnMut(usize)) {
        let mut near = self.near(area.pos, area.pos + area.size);
        for _ in 0..MOST_TARGETS {
            if near.is_empty() {
                break;
            }
            let index = near.pop();
            let face = self.faces[index * 4];
            let (pos, size) = (face.near, face.far - face.near);
            if area.hits(Rect { pos, size }) {
                visit(index);
            }
        }
    }
}

/// It never falls as `place` rises, which is all that the masks need to be right.
#[cart]
#[inline(always)]
fn lane(place: Fx, origin: Fx, scale: i32) -> usize {
    let lane = mul_high(place.to_bits().wrapping_sub(origin.to_bits()), scale);
    if (lane as usize) < LANES {
        lane as usize
    } else {
        (!lane >> 31) as usize & LAST_LANE
    }
}

/// The search for the first target on one shot's way, mirrored so that the shot goes right and down.
///
/// Times are compared without dividing: each is multiplied by both parts of the move.
#[derive(Data, Clone, Copy)]
struct Search {
    candidates: Mask,
    /// Which of a target's faces to use.
    way: usize,
    front: Vec2,
    back: Vec2,
    /// Neither part is less than a step.
    by: Vec2,
    /// The time of the first hit so far, or of the move's end.
    soonest: Wide,
    found: u8,
}

#[cart]
impl Search {
    #[inline(always)]
    fn begin(grid: &TargetGrid, path: Swept) -> Search {
        let (mut back, mut front, mut by) =
            (path.rect.pos, path.rect.pos + path.rect.size, path.by);
        let (mut least, mut most, mut way) = (back, front, 0);
        if by.x < Fx::ZERO {
            let left = back.x;
            least.x += by.x;
            back.x = -front.x;
            front.x = -left;
            by.x = -by.x;
            way = 1;
        } else {
            most.x += by.x;
        }
        if by.y < Fx::ZERO {
            let top = back.y;
            least.y += by.y;
            back.y = -front.y;
            front.y = -top;
            by.y = -by.y;
            way += 2;
        } else {
            most.y += by.y;
        }
        let mut candidates = grid.near(least, most);
        // Not to move is as good as to start a step further back and move that step.
        if by.x == Fx::ZERO {
            if by.y == Fx::ZERO && !path.rect.has_area() {
                candidates = candidates.and(grid.solid);
            }
            front.x -= Fx::EPSILON;
            by.x = Fx::EPSILON;
        }
        if by.y == Fx::ZERO {
            front.y -= Fx::EPSILON;
            by.y = Fx::EPSILON;
        }
        Search {
            candidates,
            way,
            front,
            back,
            by,
            soonest: Wide::product(by.x.to_bits(), by.y.to_bits()),
            found: MISSED,
        }
    }

    /// Tests the next candidate exactly.
    #[inline(always)]
    fn test(&mut self, grid: &TargetGrid) {
        let index = self.candidates.pop();
        let face = &grid.faces[(index * 4 + self.way) % (4 * MOST_TARGETS)];
        let (enter, leave) = (face.near - self.front, face.far - self.back);
        let across = |distance: Fx| Wide::product(distance.to_bits(), self.by.y.to_bits());
        let down = |distance: Fx| Wide::product(distance.to_bits(), self.by.x.to_bits());
        let (side, top) = (across(enter.x), down(enter.y));
        let meets = leave.x > Fx::ZERO
            && leave.y > Fx::ZERO
            && side.is_below(down(leave.y))
            && top.is_below(across(leave.x));
        if !meets {
            return;
        }
        let (time, rivals) = if side.is_below(top) {
            (top, face.rivals.1)
        } else {
            (side, face.rivals.0)
        };
        if time.is_below(self.soonest) {
            self.found = index as u8;
            self.soonest = time;
            self.candidates = if enter.x > Fx::ZERO || enter.y > Fx::ZERO {
                self.candidates
                    .and(grid.masks[rivals as usize % (4 * LANES)])
            } else {
                NOBODY
            };
        }
    }
}

#[cart]
impl<T: Data, const N: usize> Pool<T, N> {
    /// Finds the first target on each shot's `path`, and hands the shot to `land` with that target's
    /// index, or with `None` if it meets none. `land` moves the shot or spends it, and gives whether
    /// to keep it. Of targets that are met at once, the first in the list is given.
    ///
    /// Only the targets beside a path are tested exactly, and a frame has nine such tests for every
    /// two places in the pool, and 64 at least. If a crowd uses them up, the shots that still need some
    /// are not handed to `land`: they wait where they are for the next frame, and no hit is lost.
    #[track_caller]
    pub fn sweep(
        &mut self,
        targets: &TargetGrid,
        mut path: impl FnMut(&T) -> Swept,
        mut land: impl FnMut(&mut T, Option<usize>) -> bool,
    ) {
        let mut results = [UNDECIDED; N];
        let mut search = Search::begin(targets, Swept::default());
        search.candidates = NOBODY;
        let (mut begun, mut tests_left) = (0, const { most_tests(N) });
        // One loop for shots and tests alike, so that the proof adds them and does not multiply.
        for _ in 0..const { N + 1 + most_tests(N) } {
            if search.candidates.is_empty() {
                if begun > 0 {
                    results[begun - 1] = search.found;
                }
            } else if tests_left > 0 {
                tests_left -= 1;
                search.test(targets);
                continue;
            }
            let Some(shot) = self.get(begun) else {
                break;
            };
            search = Search::begin(targets, path(shot));
            begun += 1;
        }
        let mut seen = 0;
        self.retain(|shot| {
            let result = results[seen];
            seen += 1;
            result == UNDECIDED || land(shot, (result != MISSED).then_some(result as usize))
        });
    }
}

const fn most_tests(shots: usize) -> usize {
    if shots * TESTS_A_PAIR / 2 < MOST_TARGETS {
        MOST_TARGETS
    } else {
        shots * TESTS_A_PAIR / 2
    }
}
