//! Rays among tiles.

use super::{Impact, Terrain, TileGrid};
use crate::math::{Fx, Vec2, Wide, xy};
use crate::{Data, cart};

/// A ray's progress along one axis. One that goes backward is seen in a mirror, where lane n is !n.
#[derive(Data, Clone, Copy)]
struct Walk {
    mirror: i32,
    length: i32,
    lane: i32,
    /// From the start to the far edge of the lane.
    distance: i32,
    /// 1 if the ray runs along the line between this lane and the one before.
    seam: i32,
}

#[cart]
impl Walk {
    #[inline(always)]
    fn new(grid: TileGrid, from: Fx, by: Fx) -> Walk {
        let mirror = by.to_bits() >> 31;
        let start = (from.to_bits() ^ mirror) - mirror;
        // From exactly on an edge, the first thing that it does is to cross it.
        let lane = grid.lane(start - (by != Fx::ZERO) as i32);
        Walk {
            mirror,
            length: by.abs().to_bits(),
            lane,
            distance: grid.edge(lane + 1).wrapping_sub(start),
            seam: (start == grid.edge(lane)) as i32,
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: TileGrid) {
        self.lane += 1;
        self.distance += grid.edge(1);
    }

    /// The lane so many further on, out of the mirror.
    #[inline(always)]
    fn ahead(self, lanes: i32) -> i32 {
        (self.lane + lanes) ^ self.mirror
    }

    /// The way back, as −1 or 1.
    #[inline(always)]
    fn back(self) -> i32 {
        !self.mirror | 1
    }
}

#[cart]
impl TileGrid {
    /// Casts a ray from `from` to `from + by`, and gives where it first enters a tile that stops it,
    /// with that tile's column and row. A one-way tile stops it only at the top edge, from above.
    ///
    /// A ray may skim a surface or a corner, but it cannot slip between two tiles that touch. One that
    /// starts in a solid tile is stopped at once.
    ///
    /// `reach` is the most pixels that `by` may be along either axis, and sets the proven cost: give a
    /// constant. Faults if the ray is longer.
    #[track_caller]
    pub fn cast(
        self,
        from: Vec2,
        by: Vec2,
        reach: i32,
        terrain: impl Fn(i32, i32) -> Terrain,
    ) -> Option<(Impact, (i32, i32))> {
        assert!(
            by.x.abs() <= reach && by.y.abs() <= reach,
            "this ray is longer than its `reach`: raise that, or shorten the ray with `limited`"
        );
        let (mut x, mut y) = (Walk::new(self, from.x, by.x), Walk::new(self, from.y, by.y));
        let stops = |column: i32, row: i32, lands: bool| {
            let tile = terrain(column, row);
            tile == Terrain::Solid || (lands && tile == Terrain::OneWay)
        };
        let (column, row) = (x.ahead(0), y.ahead(0));
        if x.distance != 0
            && y.distance != 0
            && by != Vec2::ZERO
            && stops(column, row, false)
            && stops(column - x.seam, row - y.seam, false)
        {
            let normal = -by.normalized();
            let time = Fx::ZERO;
            return Some((Impact { time, normal }, (column, row)));
        }

        for _ in 0..2 * (reach / (self.edge(1) >> 16) + 1) {
            // Which edge comes first: at a corner, both do.
            let lead =
                Wide::product(x.distance, y.length).minus(Wide::product(y.distance, x.length));
            let (across, down) = (!lead.is_positive(), !lead.is_negative());
            let (distance, length) = if across {
                (x.distance, x.length)
            } else {
                (y.distance, y.length)
            };
            if distance >= length {
                break;
            }
            let lands = down && by.y > Fx::ZERO;
            let (column, row) = (x.ahead(across as i32), y.ahead(down as i32));
            let (mut tile, mut normal) = ((column, row), xy(0, 0));
            if across && down {
                let (wall, floor) = (
                    stops(column, y.ahead(0), false),
                    stops(x.ahead(0), row, lands),
                );
                if wall && floor {
                    tile = (x.ahead(0), row);
                }
                if (wall && floor) || stops(column, row, lands) {
                    // A corner in the middle of a flat face is that face.
                    normal = xy(
                        x.back() * (wall || !floor) as i32,
                        y.back() * (floor || !wall) as i32,
                    );
                }
            } else if stops(column, row, lands) && stops(column - x.seam, row - y.seam, lands) {
                normal = xy(x.back() * across as i32, y.back() * down as i32);
            }
            if normal != Vec2::ZERO {
                let (time, normal) = (Fx::ratio(distance, length), normal.normalized());
                return Some((Impact { time, normal }, tile));
            }
            if across {
                x.step(self);
            }
            if down {
                y.step(self);
            }
        }
        None
    }
}
