//! Floors that are not level.

use super::{Mover, Platform, Terrain, TileGrid};
use crate::math::{Fx, Rect, Vec2};
use crate::{Data, cart};

/// A floor across a tile, no steeper than 45°. It stops a box only from above, so the tiles under
/// it and behind its high side should be solid, and its own tile open.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slope {
    /// Its height above the tile's bottom at the left edge, in pixels.
    pub left: i32,
    /// The same at the right edge.
    pub right: i32,
}

#[cart]
impl Slope {
    /// A floor from `left` pixels high to `right`. Neither is more than a tile.
    #[inline(always)]
    pub const fn new(left: i32, right: i32) -> Slope {
        Slope { left, right }
    }

    /// The y of its highest point under a box, if it is in this `tile`.
    #[inline(always)]
    fn top_under(self, tile: Rect, rect: Rect) -> Fx {
        // Measured from its low end, so that a mirrored scene rounds the same way.
        let climbed = match self.right > self.left {
            true => rect.right() - tile.left(),
            false => tile.right() - rect.left(),
        };
        let rise = (self.right - self.left).abs();
        let gained = climbed.min(tile.size.x) * rise / tile.size.x.floor();
        tile.bottom() - self.left.min(self.right) - gained
    }
}

#[cart]
impl Mover {
    /// As [`advance`](Self::advance), where `slope(column, row)` gives some tiles a sloping floor.
    ///
    /// The box rests on the highest point under it. It keeps its speed across as it climbs, and
    /// keeps to the ground as it goes down. `drop_through` does not pass a slope.
    #[track_caller]
    pub fn advance_on_slopes(
        &mut self,
        grid: TileGrid,
        platforms: &[Platform],
        terrain: impl Fn(i32, i32) -> Terrain,
        slope: impl Fn(i32, i32) -> Option<Slope>,
    ) {
        let (start, mut run) = (self.rect, grid.limit(self.vel.x));
        if !platforms.is_empty() {
            // They may carry it, push it or stop it.
            let mut trial = *self;
            trial.advance(grid, platforms, |_, _| Terrain::Open);
            run = trial.rect.left() - start.left();
        }
        let keeps_down = self.contacts.ground && self.vel.y >= Fx::ZERO && !self.drop_through;
        // A pixel more than the steepest slope gains, for rounding.
        let reach = run.abs() + 1;

        // It is lifted first, so that what a slope leads up to does not stop it.
        let mut path = start.moved(Vec2::new(run.min(0), Fx::ZERO));
        path.size.x += run.abs();
        let highest = grid.slope_top(path, start.bottom() - reach, start.bottom(), &slope);
        let mut lift = grid.limit(highest.min(start.bottom()) - start.bottom());
        let is_solid = |row: i32, column: i32| terrain(column, row) == Terrain::Solid;
        let ceiling = grid.first_stop(start.top(), lift, grid.columns(start), is_solid);
        let is_wedged = lift < Fx::ZERO && ceiling.is_some_and(|room| room > lift);
        if is_wedged {
            (lift, self.vel.x) = (Fx::ZERO, Fx::ZERO);
        }
        self.rect.pos.y += lift;
        let lifted = self.rect.bottom();

        self.advance(grid, platforms, &terrain);
        self.contacts.crushed |= is_wedged && self.rect.left() != start.left();
        self.contacts.left |= is_wedged && run < Fx::ZERO;
        self.contacts.right |= is_wedged && run > Fx::ZERO;

        // It lands on a slope that it has come down through, or follows one that has dropped away.
        let (rect, is_sinking) = (self.rect, self.vel.y >= Fx::ZERO);
        let mut lowest = rect.bottom();
        let was_on_slope = grid.slope_top(start, start.bottom(), start.bottom(), &slope) < Fx::MAX;
        if keeps_down && !self.contacts.ground {
            lowest += grid.limit((start.bottom() + reach - lowest).max(0));
        }
        let mut floor = grid.slope_top(rect, lifted.min(rect.bottom()), lowest, &slope);
        if floor < Fx::MAX || was_on_slope || lift < Fx::ZERO {
            let is_floor = |row: i32, column: i32| terrain(column, row) != Terrain::Open;
            let drop = lowest - rect.bottom();
            if drop > Fx::ZERO {
                let stop = grid.first_stop(rect.bottom(), drop, grid.columns(rect), is_floor);
                floor = floor.min(stop.map_or(Fx::MAX, |gap| rect.bottom() + gap));
                floor = floor.min(platform_top(platforms, rect, lowest));
            }
        }
        if floor < Fx::MAX && is_sinking {
            self.rect.pos.y = floor - rect.size.y;
            (self.vel.y, self.contacts.ground) = (Fx::ZERO, true);
        }
    }
}

/// The y of the highest platform under a box, down to `lowest`, or else `Fx::MAX`.
#[cart]
#[inline(always)]
fn platform_top(platforms: &[Platform], rect: Rect, lowest: Fx) -> Fx {
    let mut highest = Fx::MAX;
    for platform in platforms {
        let top = platform.rect.top();
        if super::mover::is_over(rect, platform.rect) && top >= rect.bottom() && top <= lowest {
            highest = highest.min(top);
        }
    }
    highest
}

#[cart]
impl TileGrid {
    /// The y of the highest slope under a box, from `highest` down to `lowest`, or else `Fx::MAX`.
    #[track_caller]
    fn slope_top(
        self,
        rect: Rect,
        highest: Fx,
        lowest: Fx,
        slope: impl Fn(i32, i32) -> Option<Slope>,
    ) -> Fx {
        // A slope's foot is on its tile's bottom edge.
        let (first_row, last_row) = (
            self.lane(highest.to_bits() - 1),
            self.lane(lowest.to_bits()),
        );
        let first = self.lane(rect.left().to_bits());
        let last = self.lane(rect.right().to_bits() - 1);
        let (most_columns, most_rows) = self.most_swept();
        let mut found = Fx::MAX;
        for row in 0..(last_row - first_row + 1).min(most_rows) {
            for column in 0..(last - first + 1).min(most_columns) {
                let (column, row) = (first + column, first_row + row);
                if let Some(floor) = slope(column, row) {
                    let top = floor.top_under(self.tile_rect(column, row), rect);
                    if top >= highest && top <= lowest {
                        found = found.min(top);
                    }
                }
            }
        }
        found
    }
}
