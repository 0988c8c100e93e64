//! A pool of bullets: moving, culling, hitting, cancelling and drawing them all.

use super::Flight;
use crate::collision::{Circle, Hits};
use crate::hardware::vacate;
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

#[cart]
impl<T: Data + Projectile, const N: usize> Pool<T, N> {
    /// A whole frame in one pass, which is the cheapest way: [`advance`](Self::advance),
    /// [`absorb`](Self::absorb) and [`draw`](Self::draw). Gives how many hit the target.
    #[track_caller]
    pub fn update(&mut self, field: Rect, target: Circle, style: Style) -> u32 {
        let mut batch = Batch::open(style);
        let mut hits = 0;
        self.retain(|bullet| {
            bullet.advance();
            let hitbox = bullet.hitbox();
            if !field.contains(hitbox.center) {
                return false;
            }
            if hitbox.hits(target) {
                hits += 1;
                return false;
            }
            batch.put(bullet.image(), hitbox.center);
            true
        });
        batch.close();
        hits
    }

    /// Moves every bullet, and removes those whose centres are then outside `field`.
    #[track_caller]
    pub fn advance(&mut self, field: Rect) {
        self.retain(|bullet| {
            bullet.advance();
            field.contains(bullet.hitbox().center)
        });
    }

    /// Removes the bullets that hit `target`, and gives how many there were.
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
