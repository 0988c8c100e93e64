//! Thousands of bullets that do things.
//!
//! The proof charges every bullet for the dearest thing that any does. So the pass over them does
//! only what is cheap, and notes those that are due for more. The next frame begins with a fixed
//! number of turns at that list, taking up where the last left off. A bullet whose turn is late waits
//! where it is, so that it neither leaves the field nor skips part of its way.

use core::slice::Iter;

use super::flier::{GRAZED, Stroke, square};
use super::leg::{Ending, MOST_PIECES};
use super::{Flier, Leg, Quarry, Touches};
use crate::bullets::Flight;
use crate::hardware::unchecked_mut;
use crate::math::{Angle, Fx, Rect, Vec2, xy};
use crate::pool::Pool;
use crate::video::{Batch, Style};
use crate::{Data, cart};

/// How far outside the field a bullet may go, so that it leaves the screen before it is removed.
const MARGIN: i32 = 16;
/// The most that a quarry's radius and graze may come to: with the largest bullet, as far as
/// the hit test sees.
const LARGEST_QUARRY: i32 = 190;

/// A frame has a turn for every so many places.
const PLACES_A_TURN: usize = 40;
/// How many pieces of a split are made in one turn.
const PIECES_A_TURN: usize = 4;

const fn most_turns(places: usize) -> usize {
    let least = 8 + MOST_PIECES as usize / PIECES_A_TURN;
    assert!(places < 1 << 16, "a Barrage holds up to 65,535 bullets");
    if places / PLACES_A_TURN < least {
        least
    } else {
        places / PLACES_A_TURN
    }
}

/// Up to `N` bullets, each flying a course of [`Leg`]s.
///
/// Every bullet moves, accelerates, curves and is hit-tested along its whole path in every frame. To
/// end a leg, to bounce or to steer at the quarry takes a *turn*, as do each four pieces of a split. A
/// frame has one turn for every 40 places, and 24 at least. If more are due, they are served in
/// rotation over the next frames. Meanwhile a bullet waits at the wall or at the end of its leg, and one
/// that is only to steer flies on.
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::*};
/// # asset!(DOT: Image = Picture::filled(4, 4, Color::WHITE));
/// const PELLET: Leg = Leg::round(DOT, fx(2.0));
/// const SHELL: &[Leg] = &[PELLET.lasting(10).then_ring(6), PELLET];
///
/// let mut bullets = Barrage::<100>::default();
/// bullets.fire(Flight::new(xy(100, 20), Angle::DOWN, 2), SHELL);
/// let ship = Quarry::new(Circle::new(xy(100, 80), 2), 8);
/// let mut touches = Touches::default();
/// for _ in 0..35 {
///     touches += bullets.advance(Rect::new(0, 0, 320, 224), ship);
/// }
/// assert_eq!((touches.hits, bullets.len()), (1, 5));
/// ```
#[derive(Data)]
pub struct Barrage<const N: usize> {
    live: Pool<Flier, N>,
    /// The indices of those that are due for a turn, of which there are `waiting`.
    queue: [u16; N],
    waiting: usize,
    /// The index of the bullet from which the next turns are given.
    resume: usize,
    clock: i32,
}

impl<const N: usize> Default for Barrage<N> {
    fn default() -> Self {
        Barrage {
            live: Pool::default(),
            queue: [0; N],
            waiting: 0,
            resume: 0,
            clock: 0,
        }
    }
}

/// What a bullet is held against.
#[derive(Data, Clone, Copy)]
struct Bounds {
    /// The walls.
    field: Rect,
    quarry: Vec2,
    /// The quarry's radius, without and with its graze, in the hit test's 2²²ths of a pixel.
    core: i32,
    halo: i32,
}

#[cart]
impl Bounds {
    #[track_caller]
    fn new(field: Rect, quarry: Quarry) -> Bounds {
        let halo = quarry.hitbox.radius + quarry.graze;
        assert!(
            halo <= LARGEST_QUARRY,
            "a Quarry's radius and graze may come to 190 pixels at most"
        );
        // Where no bullet can be.
        let refuge = field.pos - xy(1024, 1024);
        Bounds {
            field,
            quarry: if quarry.is_shielded {
                refuge
            } else {
                quarry.hitbox.center
            },
            core: quarry.hitbox.radius.to_bits() << 6,
            halo: halo.to_bits() << 6,
        }
    }

    /// Says whether a bullet hits at this clearance, and counts that or its first graze.
    #[inline(always)]
    fn is_hit(&self, flier: &mut Flier, leg: &Leg, clearance: i32, touches: &mut u32) -> bool {
        if clearance < square(leg.radius + self.core) {
            *touches += HIT;
            return true;
        }
        if flier.marks >= 0 && clearance < square(leg.radius + self.halo) {
            flier.marks |= GRAZED;
            *touches += 1;
        }
        false
    }
}

/// The hits are counted above the grazes, in one register.
const HIT: u32 = 1 << 16;

/// A split that is under way.
#[derive(Data, Clone, Copy)]
struct Split {
    parent: Flier,
    left: u8,
    /// From the parent's heading to the next piece, and from each to the next, in 2³²ths of a turn.
    offset: u32,
    gap: u32,
}

#[cart]
impl Split {
    /// As many of the pieces as there is room for, placed as evenly as they all would be.
    #[inline(always)]
    fn new(parent: Flier, ending: &Ending, room: usize) -> Split {
        let count = (ending.pieces as u32).min(room as u32 + 1);
        let (offset, gap) = match ending.half_gap {
            Some(half) => (half.wrapping_mul(1_u32.wrapping_sub(count)), half << 1),
            None => (0, (count.wrapping_neg() / count).wrapping_add(1)),
        };
        let mut split = Split {
            parent,
            left: count as u8,
            offset,
            gap,
        };
        split.parent.marks &= !GRAZED;
        split
    }

    #[inline(always)]
    fn piece(&mut self) -> Flier {
        // Halves go away from zero, so that a fan's two sides match.
        let half = 0x8000 - (self.offset >> 31);
        let mut piece = self.parent;
        piece.angle += Angle::from_bits((self.offset.wrapping_add(half) >> 16) as u16);
        self.offset = self.offset.wrapping_add(self.gap);
        self.left -= 1;
        piece
    }
}

#[cart]
impl<const N: usize> Barrage<N> {
    /// Adds a bullet that will fly this course, and gives `true`. If there is no room, or the course
    /// has no legs, it gives `false`.
    pub fn fire(&mut self, shot: Flight, course: &'static [Leg]) -> bool {
        let mut flier = Flier {
            pos: shot.pos,
            speed: shot.speed,
            angle: shot.angle,
            marks: 0,
            legs: course,
            fired: self.clock,
            due: 0,
        };
        flier.begin(course, self.clock);
        !course.is_empty() && self.live.push(flier)
    }

    /// A whole frame in one pass, which is the cheapest way: [`advance`](Self::advance) and
    /// [`draw`](Self::draw).
    #[inline(never)]
    pub fn update(&mut self, field: Rect, quarry: Quarry, style: Style) -> Touches {
        let mut batch = Batch::open(style);
        let show = |flier: &Flier, leg: &Leg, clock: i32| put(&mut batch, flier, leg, clock);
        let touches = self.fly(field, quarry, |_| {}, show);
        batch.close();
        touches
    }

    /// Moves every bullet. Those that hit the quarry are removed, and so are those more than 16 pixels
    /// outside `field`, unless they bounce off it. Each bullet grazes once at most.
    ///
    /// The hit test is good to a hundredth of a pixel. Faults if the quarry's radius and graze come to
    /// more than 190.
    #[inline(never)]
    pub fn advance(&mut self, field: Rect, quarry: Quarry) -> Touches {
        self.fly(field, quarry, |_| {}, |_, _, _| {})
    }

    /// The same as [`advance`](Self::advance), and shows `hit` each bullet that hits, before it is
    /// removed.
    #[track_caller]
    pub fn advance_with(
        &mut self,
        field: Rect,
        quarry: Quarry,
        hit: impl FnMut(&Flier),
    ) -> Touches {
        self.fly(field, quarry, hit, |_, _, _| {})
    }

    /// How many frames ago a bullet was fired, or the one that it split from.
    #[inline(always)]
    pub fn age(&self, bullet: &Flier) -> u32 {
        (self.clock - bullet.fired) as u32
    }

    /// Draws every bullet, the newest on top. The style cannot rotate, scale or clip.
    #[track_caller]
    pub fn draw(&self, style: Style) {
        let mut batch = Batch::open(style);
        for flier in self.live.iter() {
            put(&mut batch, flier, &flier.legs[0], self.clock);
        }
        batch.close();
    }

    /// Shows each bullet to `cancels`, and removes those for which it gives `true`. It may leave a
    /// spark or a [`Pickup`](super::Pickup) in their place.
    #[track_caller]
    pub fn cancel(&mut self, mut cancels: impl FnMut(&Flier) -> bool) {
        let (queue, resume, queued) = (&mut self.queue, &mut self.resume, self.waiting.min(N));
        let (mut seen, mut kept, mut read, mut waiting) = (0_u32, 0_u32, 0, 0);
        self.live.retain(|flier| {
            // The queue is in order, and its indices move down with their bullets.
            let is_due = read < queued && *unchecked_mut(queue, read) as u32 == seen;
            read += is_due as usize;
            seen += 1;
            if cancels(flier) {
                *resume -= ((kept as usize) < *resume) as usize;
                return false;
            }
            if is_due {
                *unchecked_mut(queue, waiting) = kept as u16;
                waiting += 1;
            }
            kept += 1;
            true
        });
        self.waiting = waiting;
    }

    /// Removes every bullet.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.live.clear();
        self.waiting = 0;
    }

    /// How many bullets there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// The bullet at `index`, counting from the oldest, if there is one.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Flier> {
        self.live.get(index)
    }

    /// Each bullet, oldest first.
    #[inline(always)]
    pub fn iter(&self) -> Iter<'_, Flier> {
        self.live.iter()
    }

    #[track_caller]
    fn fly(
        &mut self,
        field: Rect,
        quarry: Quarry,
        mut hit: impl FnMut(&Flier),
        mut show: impl FnMut(&Flier, &Leg, i32),
    ) -> Touches {
        let (bounds, seen) = (Bounds::new(field, quarry), field.grown(MARGIN));
        let mut touches = self.take_turns(&bounds, quarry.hitbox.center, |flier| hit(flier));
        self.clock += 1;
        let (queue, resume, clock) = (&mut self.queue, &mut self.resume, self.clock);
        let (mut kept, mut waiting) = (0, 0);
        let mut stays = |flier: &mut Flier, kept: usize| {
            if flier.legs.is_empty() {
                return false;
            }
            let (leg, start) = (&flier.legs[0], flier.pos);
            let stroke = flier.fly(leg, clock);
            let mut is_hit = |flier: &mut Flier| {
                let clearance = stroke.clearance(leg, bounds.quarry);
                let is_hit =
                    clearance.is_some_and(|it| bounds.is_hit(flier, leg, it, &mut touches));
                if is_hit {
                    hit(flier);
                }
                is_hit
            };
            if leg.bounces {
                if is_leaving(field, start, stroke.end) {
                    flier.due = !flier.due;
                }
            } else if !seen.covers(stroke.end) {
                is_hit(flier);
                return false;
            }
            if is_hit(flier) {
                return false;
            }
            if clock >= flier.due || leg.homing != Angle::ZERO {
                *unchecked_mut(queue, waiting) = kept as u16;
                waiting += 1;
            }
            show(flier, leg, clock);
            true
        };
        self.live.retain(|flier| {
            if stays(flier, kept) {
                kept += 1;
                return true;
            }
            *resume -= (kept < *resume) as usize;
            false
        });
        self.waiting = waiting;
        Touches {
            hits: touches / HIT,
            grazes: touches % HIT,
        }
    }

    /// The place in the queue of the first bullet from `resume` on.
    #[inline(always)]
    fn first_in_turn(&self, waiting: usize) -> usize {
        let mut place = 0;
        for bit in (0..const { usize::BITS - N.leading_zeros() }).rev() {
            let further = place + (1 << bit);
            if further <= waiting && (self.queue[further - 1] as usize) < self.resume {
                place = further;
            }
        }
        place
    }

    /// Gives the hits and grazes of the bullets that bounce.
    #[inline(never)]
    fn take_turns(&mut self, walls: &Bounds, quarry: Vec2, mut hit: impl FnMut(&Flier)) -> u32 {
        let (clock, waiting) = (self.clock, self.waiting.min(N));
        let (mut next, mut unserved, mut touches) = (self.first_in_turn(waiting), waiting, 0);
        let mut split: Option<Split> = None;
        for turns_left in (0..const { most_turns(N) }).rev() {
            if let Some(under_way) = &mut split
                && under_way.left > 0
            {
                for _ in 0..PIECES_A_TURN {
                    if under_way.left > 0 {
                        self.live.push(under_way.piece());
                    }
                }
                continue;
            }
            if unserved == 0 {
                self.resume = 0;
                break;
            }
            if next == waiting {
                next = 0;
            }
            let (index, room) = (self.queue[next] as usize, self.live.room());
            next += 1;
            unserved -= 1;
            let Some(flier) = self.live.get_mut(index) else {
                continue;
            };
            let Some(leg) = flier.legs.first() else {
                continue;
            };
            // All the pieces of a split are made in one frame, or its ring would be ragged.
            let ending = &leg.ending;
            if ending.pieces as usize > 1 + turns_left * PIECES_A_TURN && flier.may_end(leg, clock)
            {
                self.resume = index;
                break;
            }
            self.resume = index + 1;
            let mut strokes = None;
            if flier.due < 0 {
                flier.due = !flier.due;
                strokes = flier.bounce(walls.field);
            }
            let is_over = if let Some((first, last)) = strokes {
                let clearance =
                    |stroke: Stroke| stroke.clearance(leg, walls.quarry).unwrap_or(i32::MAX);
                let least = clearance(first).min(clearance(last));
                if walls.is_hit(flier, leg, least, &mut touches) {
                    hit(flier);
                    flier.legs = &[];
                    continue;
                }
                if leg.ends_at_wall {
                    flier.due = clock;
                }
                // To aim as well takes another turn.
                clock >= flier.due && !ending.aims
            } else {
                flier.steer(leg, quarry, clock)
            };
            if is_over {
                flier.end_leg(ending, clock);
                let mut pieces = Split::new(*flier, ending, room);
                flier.angle = pieces.piece().angle;
                split = Some(pieces);
            }
        }
        touches
    }
}

/// Whether a move ends beyond a wall, and is going further beyond it. A bullet that waits makes no
/// move, and so is not marked twice.
#[cart]
#[inline(always)]
fn is_leaving(field: Rect, start: Vec2, end: Vec2) -> bool {
    let leaves = |start: Fx, end: Fx, least: Fx, most: Fx| {
        if end < start {
            end < least
        } else {
            end > most && end != start
        }
    };
    leaves(start.x, end.x, field.left(), field.right())
        || leaves(start.y, end.y, field.top(), field.bottom())
}

#[cart]
#[inline(always)]
fn put(batch: &mut Batch, flier: &Flier, leg: &Leg, clock: i32) {
    let image = leg.images[clock.wrapping_sub(flier.fired) as usize % 16];
    batch.put_posed(image, flier.pos, flier.angle, &leg.pose);
}
