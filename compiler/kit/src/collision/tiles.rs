//! Boxes against a grid of tiles.

use crate::math::{Fx, Rect, Vec2};
use crate::{Data, cart};

/// What a tile does to a box that moves into it.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    /// Nothing.
    #[default]
    Open,
    /// Stops it from every side.
    Solid,
    /// Stops it only as it comes down on the top edge.
    OneWay,
}

/// The size of a map's tiles, and the limits that bound the cost of moving among them.
///
/// Make it a `const`. It holds no tiles: its routines ask a closure about each `(column, row)`,
/// which may be outside the map. Tile (0, 0) has its top left corner at the origin.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileGrid {
    /// A tile's side, in 65,536ths of a pixel.
    side: i32,
    /// The shift that divides by `side`, or 0 if there is none.
    shift: u32,
    most_columns: i32,
    most_rows: i32,
    /// The most tile edges that one move can reach.
    most_edges: i32,
    largest: Vec2,
    top_speed: Fx,
}

/// The most pixels that a box may measure, or move in a frame.
const MOST_PIXELS: i32 = 4096;

impl TileGrid {
    /// A grid of `tile`-pixel squares, for boxes no larger than `largest` that move up to
    /// `top_speed` pixels a frame along each axis. Tight limits make the proof cheaper, and so does a
    /// tile whose size is a power of two.
    ///
    /// # Panics
    /// If any figure is not from 1 to 4,096.
    pub const fn new(tile: i32, largest: Vec2, top_speed: i32) -> TileGrid {
        assert!(
            tile >= 1 && tile <= MOST_PIXELS,
            "a tile's size must be from 1 to 4096 pixels"
        );
        let (width, height) = (largest.x.ceil(), largest.y.ceil());
        assert!(
            width >= 1 && width <= MOST_PIXELS && height >= 1 && height <= MOST_PIXELS,
            "the largest box must be from 1 to 4096 pixels wide and high"
        );
        assert!(
            top_speed >= 1 && top_speed <= MOST_PIXELS,
            "the top speed must be from 1 to 4096 pixels a frame"
        );
        TileGrid {
            side: tile << 16,
            shift: if tile.count_ones() == 1 {
                16 + tile.trailing_zeros()
            } else {
                0
            },
            most_columns: (width + tile - 1) / tile + 1,
            most_rows: (height + tile - 1) / tile + 1,
            most_edges: top_speed / tile + 1,
            largest,
            top_speed: Fx::int(top_speed),
        }
    }
}

/// A run of columns or of rows.
#[derive(Data, Clone, Copy)]
pub(super) struct Lanes {
    first: i32,
    count: i32,
}

#[cart]
impl TileGrid {
    /// The column and row of the tile that a point is in.
    #[inline(always)]
    pub fn tile_at(self, point: Vec2) -> (i32, i32) {
        (self.lane(point.x.to_bits()), self.lane(point.y.to_bits()))
    }

    /// The column or row that a place is in. Places here are in 65,536ths.
    #[inline(always)]
    pub(super) fn lane(self, place: i32) -> i32 {
        if self.shift != 0 {
            place >> self.shift
        } else {
            // Left of the origin, lane !n mirrors lane n.
            let mirror = place >> 31;
            ((place ^ mirror) as u32 / self.side as u32) as i32 ^ mirror
        }
    }

    /// Where a column or row begins.
    #[inline(always)]
    pub(super) fn edge(self, lane: i32) -> i32 {
        lane.wrapping_mul(self.side)
    }

    /// The box that a tile fills.
    #[inline(always)]
    pub fn tile_rect(self, column: i32, row: i32) -> Rect {
        let side = Fx::from_bits(self.side);
        Rect {
            pos: Vec2::new(side * column, side * row),
            size: Vec2::new(side, side),
        }
    }

    /// Whether `test` holds for any tile that the box overlaps. They are tried row by row. Faults
    /// if the box is larger than the grid allows.
    #[track_caller]
    pub fn any_under(self, rect: Rect, mut test: impl FnMut(i32, i32) -> bool) -> bool {
        self.check_size(rect);
        let (columns, rows) = (self.columns(rect), self.rows(rect));
        for row in 0..rows.count {
            for column in 0..columns.count {
                if test(columns.first + column, rows.first + row) {
                    return true;
                }
            }
        }
        false
    }

    #[track_caller]
    pub(super) fn check_size(self, rect: Rect) {
        assert!(
            rect.size.x <= self.largest.x && rect.size.y <= self.largest.y,
            "this box is larger than its TileGrid allows: raise `largest` in TileGrid::new"
        );
    }

    /// The most columns under a box and its move, and the most rows in three moves down.
    #[inline(always)]
    pub(super) fn most_swept(self) -> (i32, i32) {
        (self.most_columns + self.most_edges, 3 * self.most_edges + 1)
    }

    /// The speed, or the grid's top speed if that is less.
    #[inline(always)]
    pub(super) fn limit(self, speed: Fx) -> Fx {
        speed.min(self.top_speed).max(-self.top_speed)
    }

    #[inline(always)]
    pub(super) fn columns(self, rect: Rect) -> Lanes {
        self.lanes(rect.left(), rect.size.x, self.most_columns)
    }

    #[inline(always)]
    pub(super) fn rows(self, rect: Rect) -> Lanes {
        self.lanes(rect.top(), rect.size.y, self.most_rows)
    }

    #[inline(always)]
    fn lanes(self, start: Fx, size: Fx, most: i32) -> Lanes {
        let first = self.lane(start.to_bits());
        let last = self.lane(start.to_bits() + (size.to_bits() - 1).max(0));
        // `check_size` makes the limit true. It is here to bound the loops.
        let count = (last - first + 1).min(most);
        Lanes { first, count }
    }

    /// How far `edge` gets on a move of `wanted` along `lanes`, if it ends against a tile that
    /// `stops(tile along the way, lane)` it. A move of 0 looks forward.
    #[track_caller]
    pub(super) fn first_stop(
        self,
        edge: Fx,
        wanted: Fx,
        lanes: Lanes,
        mut stops: impl FnMut(i32, i32) -> bool,
    ) -> Option<Fx> {
        // A move backward is a move forward in a mirror, where tile n is tile !n.
        let mirror = wanted.to_bits() >> 31;
        let start = (edge.to_bits() ^ mirror) - mirror;
        let first = self.lane(start - 1) + 1;
        let last = self.lane(start + wanted.abs().to_bits());
        for step in 0..(last - first + 1).min(self.most_edges) {
            for lane in 0..lanes.count {
                if stops((first + step) ^ mirror, lanes.first + lane) {
                    let gap = self.edge(first + step) - start;
                    return Some(Fx::from_bits((gap ^ mirror) - mirror));
                }
            }
        }
        None
    }
}
