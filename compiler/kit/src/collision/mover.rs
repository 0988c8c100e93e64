//! A box that runs, jumps and lands among tiles and platforms.
//!
//! A frame's move is made across and then down, and each half is swept. The platforms' moves are
//! split the same way, so that each half is a problem on a line.

use super::{Platform, Terrain, TileGrid};
use crate::math::{Fx, Rect, Vec2};
use crate::{Data, cart};

/// A box that slides along walls, lands on floors and rides platforms.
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
        self.vel = Vec2::new(grid.limit(self.vel.x), grid.limit(self.vel.y));
        let carried = self.carried_by(platforms);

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

    /// The move of the last of the platforms that it was standing on before they moved.
    #[inline(always)]
    fn carried_by(&self, platforms: &[Platform]) -> Vec2 {
        let mut carried = Vec2::ZERO;
        if self.vel.y >= Fx::ZERO {
            for platform in platforms.iter() {
                let holds = !(platform.one_way & self.drop_through);
                if holds && rests_on(self.rect, platform.rect.moved(-platform.moved)) {
                    carried = platform.moved;
                }
            }
        }
        carried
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
            if me.left() < it.right() && it.left() < me.right() {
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
    rider.bottom() == floor.top() && rider.left() < floor.right() && floor.left() < rider.right()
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
