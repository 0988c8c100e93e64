//! A layer's extras: cells of several tiles, parallax and animation.

use super::geometry::Point;
use crate::memory::{Memory, Record};
use vblank_rom::Screen;
use vblank_rom::memory::FRAME;
use vblank_rom::video::{animation, cell, extras};

pub(super) struct Extras<'a> {
    record: Record<'a>,
    memory: &'a Memory,
    /// The tiles across and down a cell.
    pub span: Point,
    /// Empty if there are none, as address 0 is unmapped.
    animations: Record<'a>,
    millis: u64,
}

impl<'a> Extras<'a> {
    pub fn at(address: u32, memory: &'a Memory) -> Option<Self> {
        let record = Record(memory.bytes_from(address));
        (record.word(extras::MARK) == extras::MARKED).then(|| Extras {
            record,
            memory,
            span: Point {
                x: record.byte(extras::SPAN_X).into(),
                y: record.byte(extras::SPAN_Y).into(),
            },
            animations: Record(memory.bytes_from(record.word(extras::ANIMATIONS))),
            millis: u64::from(Record(memory.device(FRAME, 4)).word(0)) * 1000 / 60,
        })
    }

    /// Where the camera seems to be, to this layer.
    pub fn camera(&self, camera: Point, screen: Screen) -> Point {
        let centered = i32::from(self.record.byte(extras::CENTERED) != 0);
        let along = |camera: i32, origin: u32, factor: u32, side: u32| {
            let rest = self.record.signed(origin) - centered * side as i32 / 2;
            let moved = i64::from(camera - rest) * i64::from(self.record.word(factor) as i32);
            // As wide as a camera, so that sums with it cannot overflow.
            i32::from((i64::from(rest) + (moved >> 16)) as i16)
        };
        Point {
            x: along(
                camera.x,
                extras::ORIGIN_X,
                extras::PARALLAX_X,
                screen.width(),
            ),
            y: along(
                camera.y,
                extras::ORIGIN_Y,
                extras::PARALLAX_Y,
                screen.height(),
            ),
        }
    }

    /// The bits of the cell that holds a column and row of tiles, and which of its tiles is there,
    /// from 0. `cells` is that row's.
    #[inline(never)]
    pub fn tile(&self, cells: &[[u8; 4]], column: i32, row: i32) -> Option<(u32, usize)> {
        let span = self.span;
        let bits = u32::from_le_bytes(*cells.get(column.div_euclid(span.x) as usize)?);
        let (mut x, mut y) = (column.rem_euclid(span.x), row.rem_euclid(span.y));
        if bits & cell::FLIP_X != 0 {
            x = span.x - 1 - x;
        }
        if bits & cell::FLIP_Y != 0 {
            y = span.y - 1 - y;
        }
        if bits & cell::FLIP_DIAGONAL != 0 && span.x == span.y {
            (x, y) = (y, x);
        }
        Some((bits, (y * span.x + x) as usize))
    }

    /// Gives each of up to `N` cells the number that it shows now, in place of its own. As in a
    /// [batch](super::batch), each load that may miss the cache has a loop of its own.
    #[inline(never)]
    pub fn animate<const N: usize>(&self, cells: &mut [u32]) {
        if self.animations.0.is_empty() {
            return;
        }
        let played = &mut [Record(&[]); N][..cells.len()];
        for (played, cell) in played.iter_mut().zip(&*cells) {
            let address = self.animations.word(4 * (cell & cell::TILE_MASK));
            *played = Record(self.memory.bytes_from(address));
        }
        let mut heads = [0; N];
        for (head, played) in heads.iter_mut().zip(&*played) {
            *head = played.word(0);
        }
        let mut slots = [None; N];
        for ((slot, played), head) in slots.iter_mut().zip(&*played).zip(&heads) {
            let [millis, count] = [animation::MILLIS, animation::COUNT]
                .map(|at| Record(&head.to_le_bytes()).unsigned(at) as u64);
            if millis != 0 && count != 0 {
                let at = animation::SLOTS as usize + 2 * (self.millis / millis % count) as usize;
                let bytes = played.0.get(at..).and_then(<[u8]>::first_chunk);
                *slot = Some(bytes.unwrap_or(&[0; 2]));
            }
        }
        for (cell, slot) in cells.iter_mut().zip(&slots) {
            if let Some(&number) = *slot {
                *cell = *cell & !cell::TILE_MASK | u32::from(u16::from_le_bytes(number));
            }
        }
    }
}
