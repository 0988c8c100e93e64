//! A sheet's slices, as hit boxes.

use super::{Image, Sheet};
use crate::hardware::transmute;
use crate::math::{Rect, Vec2};
use crate::{Data, cart};

/// A named box in the frames of a sheet, as drawn with Aseprite's slice tool.
#[derive(Clone, Copy, Default)]
pub struct SheetSlice(pub(super) Option<(Sheet, &'static str)>);

/// Laid out by `encoding`.
#[derive(Data)]
struct SliceRecord {
    first_frame: u32,
    /// For each frame, an x, y, width and height from its pivot. One with no width is not there.
    boxes: &'static [[i16; 4]],
}

impl Sheet {
    /// The slice with this name, for a constant. The build fails if there is none.
    pub const fn slice(self, name: &'static str) -> SheetSlice {
        SheetSlice(Some((self, name)))
    }
}

#[cart]
impl SheetSlice {
    /// Where it is when `image` is drawn at `position`, mirrored or not. There is none in a frame
    /// that lacks it, or in one of another sheet.
    pub fn of(self, image: Image, position: Vec2, flip_x: bool) -> Option<Rect> {
        let record: &'static SliceRecord = transmute(self);
        let frame = (image.address().wrapping_sub(record.first_frame)
            / vblank_rom::video::image::SIZE) as usize;
        if frame >= record.boxes.len() || record.boxes[frame][2] == 0 {
            return None;
        }
        let [x, y, width, height] = record.boxes[frame];
        let left = if flip_x {
            -(x as i32) - width as i32
        } else {
            x as i32
        };
        Some(Rect::new(left, y as i32, width as i32, height as i32).moved(position.floor()))
    }
}
