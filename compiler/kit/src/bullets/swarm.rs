//! A pool of bullets: moving, culling, hitting, cancelling and drawing them all.

use super::Flight;
use crate::collision::{Beam, Circle, Hits};
use crate::hardware::{mul_high, vacate};
use crate::math::{Fx, Rect, Scalar, Vec2};
use crate::pool::Pool;
use crate::video::{Batch, Image, Style};
use crate::{Data, cart};

/// What a [`Pool`] needs to know to look after bullets of a game's own type.
#[cart]
pub trait Projectile {
    /// Moves on by a frame.
    fn advance(&mut self);
    /// What hurts. The bullet is culled by its centre, and drawn there.
    fn hitbox(&self) -> Circle;
    /// What it looks like now.
    fn image(&self) -> Image;
}

/// A bullet that flies straight.
#[derive(Data, Clone, Copy)]
pub struct Bullet {
    /// Where it is.
    pub pos: Vec2,
    /// How far it moves in a frame.
    pub vel: Vec2,
    /// The radius of its hit box.
    pub radius: Fx,
    /// What it looks like.
    pub image: Image,
}

#[cart]
impl Bullet {
    /// The bullet that a shot fires.
    #[inline(always)]
    pub fn new(shot: Flight, image: Image, radius: impl Scalar) -> Bullet {
        Bullet {
            pos: shot.pos,
            vel: shot.vel(),
            radius: radius.to_fx(),
            image,
        }
    }
}

#[cart]
impl Projectile for Bullet {
    #[inline(always)]
    fn advance(&mut self) {
        self.pos += self.vel;
    }

    #[inline(always)]
    fn hitbox(&self) -> Circle {
        Circle::new(self.pos, self.radius)
    }

    #[inline(always)]
    fn image(&self) -> Image {
        self.image
    }
}

/// The most bullets that any pool tests exactly in one frame.
const MOST_CLOSE_CALLS: usize = 32;

/// Bullets that need an exact test, each with where it started.
type CloseCalls<T> = Pool<(Vec2, T), MOST_CLOSE_CALLS>;

/// How many bullets a pool of this capacity tests exactly in one frame.
const fn close_calls(capacity: usize) -> usize {
    match capacity {
        0..12 => capacity,
        12..960 => 12,
        960..2560 => capacity / 80,
        _ => MOST_CLOSE_CALLS,
    }
}

/// Two counts in one register: the hits, and above them minus the room for more close calls.
#[derive(Data, Clone, Copy)]
struct Tally(i32);

const CLOSE_CALL: i32 = 1 << 24;

#[cart]
impl Tally {
    #[inline(always)]
    fn hits(self) -> u32 {
        (self.0 & (CLOSE_CALL - 1)) as u32
    }

    #[inline(always)]
    fn close_calls(self, cap: usize) -> usize {
        ((self.0 >> 24) + cap as i32) as usize
    }
}

/// What a few cheap products can tell of a bullet's move.
#[derive(Data, Clone, Copy)]
enum Verdict {
    Miss,
    Hit,
    Close,
}

/// Judges a move by the distance from its end to the target, in whole square pixels.
#[cart]
#[inline(always)]
fn judge(start: Vec2, end: Circle, target: Circle) -> Verdict {
    let square = |length: i32| mul_high(length, length);
    let between = |a: Fx, b: Fx| a.to_bits().wrapping_sub(b.to_bits());
    // One step short of the size, if the number is negative.
    let size = |number: i32| number ^ (number >> 31);
    let apart = square(between(end.center.x, target.center.x))
        .wrapping_add(square(between(end.center.y, target.center.y))) as u32;
    let travel = size(between(end.center.x, start.x)) + size(between(end.center.y, start.y));
    let reach = end.radius.to_bits().wrapping_add(target.radius.to_bits());
    if apart > square(reach.wrapping_add(travel)) as u32 {
        Verdict::Miss
    } else if apart + 1 < square(reach) as u32 {
        Verdict::Hit
    } else {
        Verdict::Close
    }
}

#[cart]
impl<T: Data + Projectile, const N: usize> Pool<T, N> {
    /// A whole frame in one pass, which is the cheapest way: moves every bullet, removes those that
    /// hit `target` anywhere on their way or end outside `field`, and draws the rest. Gives how many
    /// hit.
    ///
    /// A bullet that ends within a frame's flight of the target needs a dearer test. If it turns out
    /// to miss, it goes to the end of the pool. A frame has one such test for every 80 places in the
    /// pool, from 12 to 32, and any more of those bullets wait where they are for the next frame.
    /// They do not jump the target, but it may move out of their way. A
    /// [`Barrage`](crate::shooter::Barrage) has no such limit.
    #[track_caller]
    pub fn update(&mut self, field: Rect, target: Circle, style: Style) -> u32 {
        let mut close = CloseCalls::<T>::default();
        let (tally, mut batch) = self.sift(Batch::open(style), field, target, &mut close);
        self.truncate(batch.count());
        let (mut hits, cap) = (tally.hits(), const { close_calls(N) });
        for index in 0..tally.close_calls(cap).min(cap) {
            let call = close.place(index);
            let end = call.1.hitbox();
            if Beam::new(call.0, end.center, end.radius).hits(target) {
                hits += 1;
            } else if field.covers(end.center) {
                batch.put(call.1.image(), end.center);
                self.push(vacate(&mut call.1));
            }
        }
        batch.close();
        hits
    }

    /// The pass itself, which sets aside the bullets that it cannot judge. As a routine of its own, it
    /// has all the registers, and needs them: so it leaves the pool's length to its caller, who can tell
    /// that from the batch.
    #[inline(never)]
    fn sift(
        &mut self,
        // First, so that it comes in the registers that it leaves in.
        mut batch: Batch,
        field: Rect,
        target: Circle,
        close: &mut CloseCalls<T>,
    ) -> (Tally, Batch) {
        let cap = const { close_calls(N) };
        let (mut tally, mut kept) = (Tally(-(cap as i32) * CLOSE_CALL), 0);
        for index in 0..self.len() {
            // On the console, which alone can draw, `vacate` leaves the item where it was too.
            let mut bullet = vacate(self.place(index));
            let start = bullet.hitbox().center;
            bullet.advance();
            let end = bullet.hitbox();
            match judge(start, end, target) {
                Verdict::Miss => {
                    if field.covers(end.center) {
                        batch.put(bullet.image(), end.center);
                        *self.place(kept) = bullet;
                        kept += 1;
                    }
                }
                Verdict::Hit => tally.0 += 1,
                Verdict::Close if tally.0 < 0 => {
                    *close.place(tally.close_calls(cap)) = (start, bullet);
                    tally.0 += CLOSE_CALL;
                }
                Verdict::Close => {
                    let waiting = vacate(self.place(index));
                    batch.put(waiting.image(), start);
                    *self.place(kept) = waiting;
                    kept += 1;
                }
            }
        }
        (tally, batch)
    }

    /// Moves every bullet, and removes those whose centres are then outside `field`. Its edges
    /// count as inside.
    #[track_caller]
    pub fn advance(&mut self, field: Rect) {
        self.retain(|bullet| {
            bullet.advance();
            field.covers(bullet.hitbox().center)
        });
    }

    /// Removes the bullets that overlap `target` where they are now, and gives how many there were.
    /// Unlike [`update`](Self::update), it does not know the way that they came.
    #[track_caller]
    pub fn absorb<Shape: Data + Copy>(&mut self, target: Shape) -> u32
    where
        Circle: Hits<Shape>,
    {
        let before = self.len();
        self.retain(|bullet| !bullet.hitbox().hits(target));
        (before - self.len()) as u32
    }

    /// Removes the bullets that hit `area`, and shows each to `cancelled`, which may leave a spark
    /// or a prize in its place. To cancel them all, loop over the pool and then `clear` it.
    #[track_caller]
    pub fn cancel<Shape: Data + Copy, R>(&mut self, area: Shape, mut cancelled: impl FnMut(&T) -> R)
    where
        Circle: Hits<Shape>,
    {
        self.retain(|bullet| {
            if bullet.hitbox().hits(area) {
                cancelled(bullet);
                return false;
            }
            true
        });
    }

    /// Draws every bullet, the newest on top.
    #[track_caller]
    pub fn draw(&self, style: Style) {
        let mut batch = Batch::open(style);
        for bullet in self.iter() {
            batch.put(bullet.image(), bullet.hitbox().center);
        }
        batch.close();
    }
}

#[cart]
impl<T: Data, const N: usize> Pool<T, N> {
    /// Takes out the first `CAP` items that are `ripe`, and hands each to `burst` with the pool, to
    /// add its pieces to. Any more stay for the next call, so the proof counts `CAP` bursts.
    #[track_caller]
    pub fn split<const CAP: usize>(
        &mut self,
        mut ripe: impl FnMut(&T) -> bool,
        mut burst: impl FnMut(&T, &mut Pool<T, N>),
    ) {
        let mut taken = Pool::<T, CAP>::default();
        self.retain(|item| {
            if ripe(item) && !taken.is_full() {
                taken.push(vacate(item));
                return false;
            }
            true
        });
        for item in taken.iter() {
            burst(item, self);
        }
    }
}
