//! Layers that are turned, scaled, or laid out as ground.

use vblank_rom::video::{self, layer, turn};

use super::{Layer, screen_size};
use crate::hardware::{mul_high, read, write};
use crate::math::{Angle, Fx, Scalar, Vec2, xy};
use crate::{Data, cart};

const TABLE_SIZE: u32 = video::MAX_HEIGHT * turn::SIZE;
/// The layers' tables are at the end of the room for editable maps.
pub(super) const TABLES: u32 = video::CELLS + video::CELLS_SIZE - video::LAYER_COUNT * TABLE_SIZE;

/// At less, the screen would span more of the map than an `Fx` can.
const LEAST_SCALE: Fx = Fx::from_bits(1 << 11);

/// An eye above a flat world, for [`Layer::lay_flat`] and for placing sprites on it. Lengths are in
/// the map's pixels.
#[derive(Data, Clone, Copy, Debug, PartialEq)]
pub struct Perspective {
    /// The point of the map that it is above.
    pub position: Vec2,
    /// Which way it looks.
    pub heading: Angle,
    /// How far above the map it is.
    pub height: Fx,
    /// The first line of the screen that shows ground.
    pub horizon: i32,
    /// How far ahead a thing is when it shows at its own size. Less gives a wider view.
    pub focus: i32,
}

impl Default for Perspective {
    fn default() -> Perspective {
        Perspective {
            position: Vec2::ZERO,
            heading: Angle::UP,
            height: Fx::int(24),
            horizon: 64,
            focus: 160,
        }
    }
}

#[cart]
impl Perspective {
    /// Where a point of the map is on the screen, and the scale of a sprite that stands there.
    /// There is none for a point that is behind the eye, or far off the screen.
    pub fn project(self, point: Vec2) -> Option<(Vec2, Fx)> {
        const NEAREST: i32 = 64;
        let (offset, forward) = (point - self.position, self.heading.direction());
        let (depth, aside) = (offset.dot(forward), offset.dot(forward.perpendicular()));
        if depth <= Fx::int(self.focus) / NEAREST || aside.abs().max(self.height) / 32 > depth {
            return None;
        }
        let scale = Fx::int(self.focus) / depth;
        let middle = Vec2::new(screen_size().x / 2, Fx::int(self.horizon));
        Some((middle + Vec2::new(aside, self.height) * scale, scale))
    }
}

/// A product that is rounded down and wraps, which is cheaper than `*`.
#[cart]
#[inline(always)]
fn times(vector: Vec2, factor: i32) -> Vec2 {
    let product = |part: Fx| {
        let (high, low) = (
            mul_high(part.to_bits(), factor),
            part.to_bits().wrapping_mul(factor),
        );
        Fx::from_bits(high << 16 | (low as u32 >> 16) as i32)
    };
    Vec2::new(product(vector.x), product(vector.y))
}

#[cart]
impl Layer {
    /// Turns the layer clockwise and enlarges it, so that the map's point `pivot` is at `at` on the
    /// screen. Its scroll and its viewport's camera no longer move it. Below a scale of 1/32, it
    /// is not shown.
    #[track_caller]
    pub fn turn(self, pivot: Vec2, at: Vec2, angle: Angle, scale: impl Scalar) {
        let is_seen = scale.to_fx().abs() >= LEAST_SCALE;
        let scale = if is_seen { scale.to_fx() } else { Fx::ONE };
        let across = Vec2::new(angle.cos(), -angle.sin()) / scale;
        let down = across.perpendicular();
        // Each pixel shows what is at its middle.
        let offset = xy(1, 1) / 2 - at;
        let first = pivot + across * offset.x + down * offset.y;
        self.turn_lines(|line| is_seen.then_some((first + down * line, across)));
    }

    /// Lays the layer out as the ground that an eye sees, as in a racing game. Lines that reach
    /// further than an `Fx` can are left clear.
    #[track_caller]
    pub fn lay_flat(self, eye: Perspective) {
        let forward = eye.heading.direction();
        let right = forward.perpendicular();
        let leftmost = forward * eye.focus - right * (screen_size().x - 1) / 2;
        let height = eye.height.to_bits().wrapping_mul(2);
        let longer = |vector: Vec2| vector.x.abs().max(vector.y.abs());
        let most_scale =
            (Fx::MAX - longer(eye.position)).to_bits() / (longer(leftmost).floor() + 1);
        self.turn_lines(|line| {
            if line < eye.horizon {
                return None;
            }
            // The map's pixels to one of the screen's, at the middle of this line.
            let scale = height / (2 * (line - eye.horizon) + 1);
            if scale.abs() > most_scale {
                return None;
            }
            Some((eye.position + times(leftmost, scale), times(right, scale)))
        });
    }

    /// Gives each line of the screen the point of the map that its first pixel shows, and the step
    /// from one pixel to the next; or `None` to leave it clear. It lasts until `straighten`.
    #[track_caller]
    pub fn turn_lines(self, mut place: impl FnMut(i32) -> Option<(Vec2, Vec2)>) {
        let table = self.begin_turning();
        for line in 0..(read::<u16>(video::SCREEN_HEIGHT) as u32).min(video::MAX_HEIGHT) {
            let (start, step) = place(line as i32).unwrap_or((Vec2::ZERO, Vec2::ZERO));
            let record = table + line * turn::SIZE;
            write(record + turn::X, start);
            write(record + turn::STEP_X, step);
        }
    }

    fn begin_turning(self) -> u32 {
        assert!(
            Layer::ALL.iter().all(|each| each.room_taken().1 <= TABLES),
            "editable maps have at most 71,040 cells while a layer is turned: hide one first"
        );
        let side = |cells: i32, pixels: i32| cells * pixels <= turn::MOST_SIDE as i32;
        assert!(
            self.map().is_none_or(|map| {
                side(map.columns(), map.tile_size()) && side(map.rows(), map.tile_height())
            }),
            "a turned layer's map is at most 32,767 pixels a side"
        );
        let table = TABLES + self.number * TABLE_SIZE;
        write(self.field(layer::LINE_SCROLL), table);
        write(self.field(layer::TURNED), layer::TURNED_MARK);
        table
    }

    #[inline(always)]
    pub(super) fn is_turned(self) -> bool {
        read::<u16>(self.field(layer::TURNED)) == layer::TURNED_MARK
    }
}
