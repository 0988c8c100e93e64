//! A box that runs, jumps and lands among tiles and platforms.
//!
//! A frame's move is made across and then down, and each half is swept. The platforms' moves are
//! split the same way, so that each half is a problem on a line.

use super::{Platform, Terrain, TileGrid};
use crate::math::{Fx, Rect, Vec2};
use crate::{Data, cart};

/// A box that slides along walls, lands on floors and rides platforms.
///
/// ```
/// # use vblank_kit::prelude::*;
/// const GRID: TileGrid = TileGrid::new(16, xy(16, 32), 8);
/// let mut hero = Mover::new(Rect::new(0, 0, 12, 20));
/// while !hero.contacts.ground {
///     hero.vel.y += fx(0.25);
///     hero.advance(GRID, &[], |_, row| if row < 4 { Terrain::Open } else { Terrain::Solid });
/// }
/// assert_eq!(hero.rect.bottom(), 64);
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mover {
    /// Where it is.
    pub rect: Rect,
    /// How far it tries to move in a frame.
    pub vel: Vec2,
    /// What its last move ended against.
    pub contacts: Contacts,
    /// Set this to fall through one-way tiles and platforms in the next move, which clears it.
    pub drop_through: bool,
}

/// What a [`Mover`] ran into, was pushed by or is standing on.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contacts {
    /// It is standing on something.
    pub ground: bool,
    /// Something above stopped it or pushed it.
    pub ceiling: bool,
    /// Something on its left stopped it or pushed it.
    pub left: bool,
    /// Something on its right stopped it or pushed it.
    pub right: bool,
    /// A solid platform pushed it and it had nowhere to go, so now they overlap.
    pub crushed: bool,
}

/// What the platforms underfoot add to a move.
#[derive(Data, Clone, Copy)]
struct Ride {
    carried: Vec2,
    /// The downward speed of one that the box is dropping through.
    parting: Fx,
}

/// How far the platforms let a box move along one axis.
#[derive(Data, Clone, Copy)]
struct Leeway {
    least: Fx,
    most: Fx,
    /// As `most`, with one-way platforms too. They give way rather than crush.
    most_by_any: Fx,
}

/// How a move along one axis ended.
#[derive(Data, Clone, Copy)]
struct Outcome {
    moved: Fx,
    behind: bool,
    ahead: bool,
    crushed: bool,
}

const UNHINDERED: Leeway = Leeway {
    least: Fx::MIN,
    most: Fx::MAX,
    most_by_any: Fx::MAX,
};

#[cart]
impl Mover {
    /// A mover at rest.
    #[inline(always)]
    pub fn new(rect: Rect) -> Mover {
        Mover {
            rect,
            ..Mover::default()
        }
    }

    /// Moves by `vel` for a frame, as far as `terrain(column, row)` and the platforms allow, and
    /// sets `contacts`.
    ///
    /// `vel` is first held to the grid's top speed, and loses any part that ends against something.
    /// Nothing is ever passed through, however thin. What the box overlaps already does not hold it.
    /// Faults if the box is larger than the grid allows, or a platform pushes it faster.
    #[track_caller]
    pub fn advance(
        &mut self,
        grid: TileGrid,
        platforms: &[Platform],
        terrain: impl Fn(i32, i32) -> Terrain,
    ) {
        grid.check_size(self.rect);
        let ride = self.ride(platforms);
        // It leaves a sinking lift at the lift's speed, or the lift would overtake it again.
        self.vel.y += ride.parting;
        self.vel = Vec2::new(grid.limit(self.vel.x), grid.limit(self.vel.y));
        let carried = ride.carried;

        let start = self.rect;
        let wanted = grid.limit(self.vel.x + carried.x);
        let across = self
            .leeway_across(platforms)
            .travel(grid, wanted, false, |step| {
                let edge = if step < Fx::ZERO {
                    start.left()
                } else {
                    start.right()
                };
                grid.first_stop(edge, step, grid.rows(start), |column, row| {
                    terrain(column, row) == Terrain::Solid
                })
            });
        self.rect.pos.x += across.moved;

        let turn = self.rect;
        let lands = !self.drop_through;
        // A rising platform lifts its rider by pushing, but a sinking one has to be followed.
        let wanted = grid.limit(self.vel.y + carried.y.max(0));
        let down = self
            .leeway_down(platforms)
            .travel(grid, wanted, true, |step| {
                let rising = step < Fx::ZERO;
                let edge = if rising { turn.top() } else { turn.bottom() };
                let also = if lands && !rising {
                    Terrain::OneWay
                } else {
                    Terrain::Solid
                };
                grid.first_stop(edge, step, grid.columns(turn), |row, column| {
                    let tile = terrain(column, row);
                    tile == Terrain::Solid || tile == also
                })
            });
        self.rect.pos.y += down.moved;

        self.vel = Vec2::new(across.remainder(self.vel.x), down.remainder(self.vel.y));
        self.drop_through = false;
        self.contacts = Contacts {
            ground: down.ahead,
            ceiling: down.behind,
            left: across.behind,
            right: across.ahead,
            crushed: across.crushed | down.crushed,
        };
    }

    /// Whether it is standing on this platform, now that both have moved.
    #[inline(always)]
    pub fn stands_on(&self, platform: &Platform) -> bool {
        self.contacts.ground && rests_on(self.rect, platform.rect)
    }

    /// What the platforms that it stood on, or is about to land on, do to it.
    ///
    /// Of several, those that end highest bear it, and it goes only as far as they all do. So their
    /// order does not matter.
    #[inline(always)]
    fn ride(&self, platforms: &[Platform]) -> Ride {
        let (mut top, mut least, mut most) = (Fx::MAX, Fx::ZERO, Fx::ZERO);
        let (mut sink, mut parting) = (Fx::MAX, Fx::ZERO);
        for platform in platforms.iter() {
            let (now, moved) = (platform.rect, platform.moved);
            let before = now.moved(-moved);
            let is_riding = self.vel.y >= Fx::ZERO && rests_on(self.rect, before);
            if platform.one_way && self.drop_through {
                if is_riding {
                    parting = parting.max(moved.y);
                }
                continue;
            }
            let (floor, mut shift) = if is_riding {
                sink = sink.min(moved.y);
                (before, moved.x)
            } else if self.lands_on(platform) {
                (now, Fx::ZERO)
            } else {
                continue;
            };
            if self.vel.x == Fx::ZERO && moved.x.fraction() != Fx::ZERO {
                shift += settling(self.rect, floor, moved.x);
            }
            if now.top() < top {
                top = now.top();
                least = shift;
                most = shift;
            } else if now.top() == top {
                least = least.min(shift);
                most = most.max(shift);
            }
        }
        let down = if sink == Fx::MAX { Fx::ZERO } else { sink };
        Ride {
            carried: Vec2::new(least.max(0) + most.min(0), down),
            parting,
        }
    }

    /// Whether it would come down on the platform in this frame, with nothing else in the way.
    #[inline(always)]
    fn lands_on(&self, platform: &Platform) -> bool {
        let ahead = platform.rect.top() - self.rect.bottom();
        ahead >= platform.moved.y && ahead <= self.vel.y && is_over(self.rect, platform.rect)
    }

    #[inline(always)]
    fn leeway_across(&self, platforms: &[Platform]) -> Leeway {
        let mut leeway = UNHINDERED;
        for platform in platforms.iter() {
            let (me, it) = (self.rect, platform.rect);
            let old_top = it.top() - platform.moved.y;
            if !platform.one_way && me.top() < old_top + it.size.y && old_top < me.bottom() {
                let (ahead, behind) = (it.left() - me.right(), it.right() - me.left());
                leeway.narrow(ahead, behind, platform.moved.x);
            }
        }
        leeway
    }

    #[inline(always)]
    fn leeway_down(&self, platforms: &[Platform]) -> Leeway {
        let mut leeway = UNHINDERED;
        for platform in platforms.iter() {
            let (me, it) = (self.rect, platform.rect);
            if is_over(me, it) {
                let (ahead, behind) = (it.top() - me.bottom(), it.bottom() - me.top());
                if !platform.one_way {
                    leeway.narrow(ahead, behind, platform.moved.y);
                } else if !self.drop_through && ahead >= platform.moved.y {
                    leeway.most_by_any = leeway.most_by_any.min(ahead);
                }
            }
        }
        leeway
    }
}

#[cart]
#[inline(always)]
fn rests_on(rider: Rect, floor: Rect) -> bool {
    rider.bottom() == floor.top() && is_over(rider, floor)
}

#[cart]
#[inline(always)]
pub(super) fn is_over(rider: Rect, floor: Rect) -> bool {
    rider.left() < floor.right() && floor.left() < rider.right()
}

/// The nudge that puts a rider a whole number of pixels along its floor, and not off either end.
/// Then the two cross from pixel to pixel together, and the rider does not seem to shiver.
#[cart]
#[inline(always)]
fn settling(rider: Rect, floor: Rect, heading: Fx) -> Fx {
    let offset = rider.left() - floor.left();
    // A half goes the way that the floor does.
    let nearest = Fx::from_bits(offset.to_bits() + (heading.to_bits() >> 31)).round();
    let whole = Fx::int(nearest);
    if whole >= floor.size.x {
        whole - Fx::ONE - offset
    } else if whole <= -rider.size.x {
        whole + Fx::ONE - offset
    } else {
        whole - offset
    }
}

#[cart]
impl Leeway {
    /// Allows for a solid platform that has just `moved`, given the moves that would put the box
    /// against it from either side. Which side counts depends on where the platform was before.
    #[inline(always)]
    fn narrow(&mut self, ahead: Fx, behind: Fx, moved: Fx) {
        if ahead >= moved {
            self.most = self.most.min(ahead);
        } else if behind <= moved {
            self.least = self.least.max(behind);
        }
    }

    /// Makes as much of the `wanted` move as the platforms allow, and then the tiles. With `weight`,
    /// keeping still counts as pressing forward.
    #[track_caller]
    fn travel(
        self,
        grid: TileGrid,
        wanted: Fx,
        weight: bool,
        first_stop: impl Fn(Fx) -> Option<Fx>,
    ) -> Outcome {
        let most = self.most.min(self.most_by_any);
        let step = wanted.min(most).max(self.least);
        assert!(
            grid.limit(step) == step,
            "a platform pushed a box faster than its TileGrid allows: raise `top_speed`"
        );
        let stop = first_stop(step);
        let moved = stop.unwrap_or(step);
        let forward = wanted > moved || (wanted == moved && (weight || wanted > Fx::ZERO));
        let backward = wanted < moved || (wanted == moved && wanted < Fx::ZERO);
        let tile_ahead = stop.is_some() && step >= Fx::ZERO;
        Outcome {
            moved,
            behind: (stop.is_some() && step < Fx::ZERO) || (backward && moved == self.least),
            ahead: (tile_ahead && (forward || step > Fx::ZERO)) || (forward && moved == most),
            crushed: moved < self.least || moved > self.most,
        }
    }
}

#[cart]
impl Outcome {
    /// What is left of a speed after this move.
    #[inline(always)]
    fn remainder(self, speed: Fx) -> Fx {
        let stopped = if speed < Fx::ZERO {
            self.behind
        } else {
            self.ahead
        };
        if stopped { Fx::ZERO } else { speed }
    }
}
