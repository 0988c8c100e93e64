//! Thousands of bullets that do things.
//!
//! The proof charges every bullet for the dearest thing that any does. So the pass over them does
//! only what is cheap, and notes those that are due for more. The next frame begins with a fixed
//! number of turns at that list, taking up where the last left off.

use core::slice::Iter;

use super::flier::square;
use super::leg::MOST_PIECES;
use super::{Flier, Leg, Quarry, Touches};
use crate::bullets::Flight;
use crate::hardware::unchecked_mut;
use crate::math::{Angle, Rect, Vec2, xy};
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
/// rotation over the next frames, and fly on meanwhile as they were.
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
/// for _ in 0..40 {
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
    /// Where in the queue to start.
    resume: usize,
    clock: u32,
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

/// What the pass holds a bullet against. There is one for those that bounce, and one for the rest. Read
/// from memory by that index, these figures leave the registers to the bullet.
#[derive(Data, Clone, Copy)]
struct Bounds {
    /// Outside this, it bounces or is removed.
    field: Rect,
    quarry: Vec2,
    /// The quarry's radius, without and with its graze, in the hit test's 2²²ths of a pixel.
    core: i32,
    halo: i32,
}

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
            grazes: 0,
            legs: course,
            began: 0,
            due: 0,
        };
        flier.begin(course, self.clock);
        !course.is_empty() && self.live.push(flier)
    }

    /// A whole frame in one pass, which is the cheapest way: [`advance`](Self::advance) and
    /// [`draw`](Self::draw).
    #[inline(never)]
    pub fn update(&mut self, field: Rect, quarry: Quarry, style: Style) -> Touches {
        self.take_turns(field, quarry.hitbox.center);
        let mut batch = Batch::open(style);
        let touches = self.fly(field, quarry, |flier, leg, clock| {
            put(&mut batch, flier, leg, clock)
        });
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
        self.take_turns(field, quarry.hitbox.center);
        self.fly(field, quarry, |_, _, _| {})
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
        let (queue, queued) = (&mut self.queue, self.waiting.min(N));
        let (mut seen, mut kept, mut read, mut waiting) = (0_u32, 0_u32, 0, 0);
        self.live.retain(|flier| {
            // The queue is in order, and its indices move down with their bullets.
            let is_due = read < queued && *unchecked_mut(queue, read) as u32 == seen;
            read += is_due as usize;
            seen += 1;
            if cancels(flier) {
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
        mut show: impl FnMut(&Flier, &Leg, u32),
    ) -> Touches {
        let halo = quarry.hitbox.radius + quarry.graze;
        assert!(
            halo <= LARGEST_QUARRY,
            "a Quarry's radius and graze may come to 190 pixels at most"
        );
        // Where no bullet can be.
        let refuge = field.pos - xy(1024, 1024);
        let against = |field: Rect| Bounds {
            field,
            quarry: if quarry.is_shielded {
                refuge
            } else {
                quarry.hitbox.center
            },
            core: quarry.hitbox.radius.to_bits() << 6,
            halo: halo.to_bits() << 6,
        };
        let both = [against(field.grown(MARGIN)), against(field)];
        self.clock += 1;
        let (queue, clock) = (&mut self.queue, self.clock);
        // The hits are counted above the grazes, in one register.
        let (mut kept, mut waiting, mut touches) = (0, 0, 0_u32);
        self.live.retain(|flier| {
            let Some(leg) = flier.legs.first() else {
                return false;
            };
            let direction = flier.fly(leg);
            let bounds = &both[leg.bounces as usize];
            if let Some(clearance) = flier.clearance(leg, direction, bounds.quarry) {
                if clearance < square(leg.radius + bounds.core) {
                    touches += 1 << 16;
                    return false;
                }
                if flier.grazes == 0 && clearance < square(leg.radius + bounds.halo) {
                    flier.grazes = 1;
                    touches += 1;
                }
            }
            let is_due = if bounds.field.covers(flier.pos) {
                clock >= flier.due
            } else if leg.bounces {
                true
            } else {
                return false;
            };
            if is_due {
                *unchecked_mut(queue, waiting) = kept as u16;
                waiting += 1;
            }
            kept += 1_u32;
            show(flier, leg, clock);
            true
        });
        self.waiting = waiting;
        Touches {
            hits: touches >> 16,
            grazes: touches & 0xffff,
        }
    }

    fn take_turns(&mut self, field: Rect, quarry: Vec2) {
        let (clock, waiting) = (self.clock, self.waiting.min(N));
        let mut next = if self.resume < waiting {
            self.resume
        } else {
            0
        };
        // Those that are served and will not be due again leave the queue, and the rest move up.
        let (mut resume, mut unserved) = (next, waiting);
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
                resume = 0;
                break;
            }
            if next == waiting {
                next = 0;
                resume = 0;
            }
            let index = self.queue[next] as usize;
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
                break;
            }
            if flier.take_turn(leg, field, quarry, clock) {
                flier.end_leg(ending, clock);
                let mut pieces = Split {
                    parent: *flier,
                    left: ending.pieces,
                    offset: ending.first,
                    gap: ending.gap,
                };
                flier.angle = pieces.piece().angle;
                pieces.parent.grazes = 0;
                split = Some(pieces);
            }
            resume += (flier.due <= clock + 1) as usize;
        }
        self.resume = resume;
    }
}

#[cart]
#[inline(always)]
fn put(batch: &mut Batch, flier: &Flier, leg: &Leg, clock: u32) {
    let image = leg.images[(clock.wrapping_sub(flier.began) % 16) as usize];
    batch.put_posed(image, flier.pos, flier.angle, &leg.pose);
}
