//! Items that fall, and are drawn in.

use crate::math::{Fx, Rect, Vec2, fx};
use crate::pool::Pool;
use crate::video::{Batch, Image, Style};
use crate::{Data, cart};

/// An item to collect. `Kind` is the game's own, such as an enum of points and power.
///
/// A [`Pool`] of them has [`gather`](Pool::gather), [`attract_all`](Pool::attract_all) and
/// [`draw_pickups`](Pool::draw_pickups).
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::*};
/// let mut items = Pool::<Pickup<u32>, 16>::default();
/// items.push(Pickup::tossed(xy(30, 30), xy(0, -1), 50));
/// items.push(Pickup::attracted(xy(300, 10), 5));
/// let (field, ship, mut score) = (Rect::new(0, 0, 320, 224), xy(160, 200), 0);
/// while !items.is_empty() {
///     items.gather(field, Some(ship), Magnet::GENTLE, |item| score += item.kind);
/// }
/// assert_eq!(score, 5);
/// ```
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pickup<Kind> {
    /// Where it is.
    pub pos: Vec2,
    /// How far it moves in a frame, while it falls.
    pub vel: Vec2,
    /// Whether it is flying to the collector.
    pub is_attracted: bool,
    /// What it is.
    pub kind: Kind,
}

/// How pickups fall and are drawn in. Make it a `const`, from [`Magnet::GENTLE`].
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Magnet {
    /// The downward speed that they gain in a frame.
    pub gravity: Fx,
    /// The fastest that they fall.
    pub top_speed: Fx,
    /// The share of its sideways speed that each loses in a frame.
    pub drag: Fx,
    /// One that comes this near to the collector is attracted from then on.
    pub pull_radius: Fx,
    /// How fast an attracted one flies, to within 5%. It is under 128.
    pub pull_speed: Fx,
    /// One is collected when it comes this near, whatever the pull.
    pub catch_radius: Fx,
}

impl Magnet {
    /// They drift down, and are drawn in from 32 pixels.
    pub const GENTLE: Magnet = Magnet {
        gravity: fx(0.05),
        top_speed: fx(1.5),
        drag: fx(0.03),
        pull_radius: fx(32.0),
        pull_speed: fx(5.0),
        catch_radius: fx(8.0),
    };
}

#[cart]
impl<Kind: Data> Pickup<Kind> {
    /// One that is thrown out with this velocity, and falls.
    #[inline(always)]
    pub fn tossed(pos: Vec2, vel: Vec2, kind: Kind) -> Pickup<Kind> {
        Pickup {
            pos,
            vel,
            is_attracted: false,
            kind,
        }
    }

    /// One that flies straight to the collector, as a cancelled bullet does.
    #[inline(always)]
    pub fn attracted(pos: Vec2, kind: Kind) -> Pickup<Kind> {
        Pickup {
            pos,
            vel: Vec2::ZERO,
            is_attracted: true,
            kind,
        }
    }

    /// Flies toward the collector, and says whether it has been caught.
    #[inline(always)]
    fn home(&mut self, collector: Vec2, magnet: Magnet) -> bool {
        let way = collector - self.pos;
        let (run, rise) = (way.x.abs(), way.y.abs());
        // The length to within 4%, with no root, in 256ths of a pixel.
        let (long, short) = if run > rise { (run, rise) } else { (rise, run) };
        let length = ((long.to_bits() >> 16) * 246 + (short.to_bits() >> 16) * 102) as u32;
        let speed = magnet.pull_speed.to_bits() as u32;
        if length <= (speed + magnet.catch_radius.to_bits() as u32) >> 8 {
            return true;
        }
        self.pos += way * Fx::from_bits(((speed << 8) / length) as i32);
        false
    }
}

#[cart]
impl<Kind: Data, const N: usize> Pool<Pickup<Kind>, N> {
    /// Moves every pickup, hands those that reach the `collector` to `collected`, and removes them.
    /// One that falls out of the field is removed too, but one above it is left to come down.
    ///
    /// With no collector, as when the ship is lost, they all fall.
    #[track_caller]
    pub fn gather(
        &mut self,
        field: Rect,
        collector: Option<Vec2>,
        magnet: Magnet,
        mut collected: impl FnMut(&Pickup<Kind>),
    ) {
        let (ship, has_ship) = (collector.unwrap_or(Vec2::ZERO), collector.is_some());
        // With no pull, what falls on the collector is caught all the same.
        let reach = (magnet.pull_radius.max(magnet.catch_radius)).max(magnet.top_speed);
        let reach = reach.max(0).to_bits() as u32;
        self.retain(|item| {
            item.is_attracted = has_ship && (item.is_attracted || item.pos.within(ship, reach));
            if item.is_attracted {
                item.vel = Vec2::ZERO;
                let is_caught = item.home(ship, magnet);
                if is_caught {
                    collected(item);
                }
                return !is_caught;
            }
            item.vel.x *= Fx::ONE - magnet.drag;
            item.vel.y = (item.vel.y + magnet.gravity).min(magnet.top_speed);
            item.pos += item.vel;
            item.pos.x >= field.left()
                && item.pos.x <= field.right()
                && item.pos.y <= field.bottom()
        });
    }

    /// Sends every pickup flying to the collector.
    #[track_caller]
    pub fn attract_all(&mut self) {
        for item in self.iter_mut() {
            item.is_attracted = true;
        }
    }

    /// Draws each pickup as its `image`, the newest on top. The style cannot rotate, scale or clip.
    #[track_caller]
    pub fn draw_pickups(&self, style: Style, mut image: impl FnMut(&Pickup<Kind>) -> Image) {
        let mut batch = Batch::open(style);
        for item in self.iter() {
            batch.put(image(item), item.pos);
        }
        batch.close();
    }
}
