//! Filling the sprite table: images, shapes, and batches of plain sprites.

use vblank_rom::video::{self, sprite, style};

use super::color::entry;
use super::{Color, Drawable, Image, Style};
use crate::hardware::{read, write};
use crate::math::{Angle, Fx, Rect, Vec2, xy};
use crate::{Data, cart};

const TABLE_END: u32 = video::SPRITES + video::MAX_SPRITES * sprite::SIZE;

/// Draws an image, or an animation by the console's clock, with its pivot at `position`.
#[cart]
#[inline(always)]
pub fn draw(thing: impl Drawable, position: Vec2) {
    let (x, y) = (position.x.floor(), position.y.floor());
    let source = thing.image().address();
    count_image(source, 0, 0, 0);
    put_image(x, y, 0, source);
}

/// Fills a rectangle.
#[cart]
pub fn draw_rect(rect: Rect, color: Color) {
    Style::SCREEN.rect(rect, color);
}

/// Draws a line `thickness` pixels wide.
#[cart]
pub fn draw_line(from: Vec2, to: Vec2, thickness: i32, color: Color) {
    Style::SCREEN.line(from, to, thickness, color);
}

// Each of these stands for one entry of the table. The compiler knows them by name: it counts the
// calls, works out their fill from what it knows of the arguments, and drops them.

#[cart]
fn count_image(_source: u32, _style: u32, _scale_x: u16, _scale_y: u16) {}

#[cart]
fn count_letter() {}

#[cart]
fn count_rectangle(_width: Fx, _height: Fx) {}

/// One whose size the compiler is not told.
#[cart]
fn count_sprite() {}

/// Tells the compiler that no letter is drawn until the caller's next `end_stretch`.
#[cart]
pub(super) fn begin_measuring() {}

/// Tells the compiler that letters are drawn again, even inside another pen's measuring.
#[cart]
pub(super) fn begin_writing() {}

/// Tells the compiler that all that is drawn until then is letters.
#[cart]
pub(super) fn begin_letters() {}

#[cart]
pub(super) fn end_stretch() {}

/// Takes the next entry's address. One past the table is still counted, so that the console can
/// report it as dropped.
#[cart]
#[inline(always)]
fn next_entry() -> u32 {
    let count = read::<u32>(video::SPRITE_COUNT);
    write(video::SPRITE_COUNT, count + 1);
    video::SPRITES + count * sprite::SIZE
}

#[cart]
#[inline(always)]
fn write_pair(address: u32, x: i32, y: i32) {
    write(address, x as i16);
    write(address + 2, y as i16);
}

#[cart]
#[inline(always)]
fn write_plain(at: u32, x: i32, y: i32, bits: u32, source: u32) {
    write_pair(at + sprite::X, x, y);
    write(at + sprite::STYLE, bits);
    write(at + sprite::SOURCE, source);
}

/// Adds an image that is neither transformed nor clipped.
#[cart]
#[inline(always)]
fn put_image(x: i32, y: i32, bits: u32, source: u32) {
    let at = next_entry();
    if at < TABLE_END {
        write_plain(at, x, y, bits, source);
    }
}

#[cart]
#[inline(always)]
pub(super) fn put_letter(x: i32, y: i32, bits: u32, source: u32) {
    count_letter();
    put_image(x, y, bits, source);
}

/// A rectangle's left, top, width and height in whole pixels, such that two that touch leave no gap.
#[cart]
#[inline(always)]
pub(super) fn whole_pixels(rect: Rect) -> (i32, i32, i32, i32) {
    let (x, y) = (rect.left().floor(), rect.top().floor());
    (x, y, rect.right().floor() - x, rect.bottom().floor() - y)
}

#[cart]
impl Style {
    /// Adds an entry with the fields that every kind has, and gives its address if there was room.
    #[inline(always)]
    fn add(self, position: Vec2, source: u32) -> Option<u32> {
        let at = next_entry();
        if at >= TABLE_END {
            return None;
        }
        write_plain(
            at,
            position.x.floor(),
            position.y.floor(),
            self.bits,
            source,
        );
        if let Some(clip) = self.clip {
            let (x, y, width, height) = whole_pixels(clip);
            write_pair(at + sprite::CLIP_X, x, y);
            write_pair(at + sprite::CLIP_WIDTH, width, height);
        }
        Some(at)
    }

    #[inline(always)]
    fn add_shape(self, kind: u32, color: Color, position: Vec2, source: u32) -> Option<u32> {
        if entry(color) == 0 {
            return None;
        }
        let colored = self.palette_offset(entry(color));
        colored.with(style::TRANSFORM, kind).add(position, source)
    }

    /// Draws an image, or an animation by the console's clock, with its pivot at `position`.
    #[inline(always)]
    pub fn draw(self, thing: impl Drawable, position: Vec2) {
        let source = thing.image().address();
        count_image(source, self.bits, self.scale_x, self.scale_y);
        let Some(at) = self.add(position, source) else {
            return;
        };
        if self.bits & style::TRANSFORM != 0 {
            write(at + sprite::ANGLE, self.angle);
            write(at + sprite::SCALE_X, self.scale_x);
            write(at + sprite::SCALE_Y, self.scale_y);
        }
    }

    /// Fills a rectangle.
    #[inline(always)]
    pub fn rect(self, rect: Rect, color: Color) {
        count_rectangle(rect.size.x, rect.size.y);
        if let Some(at) = self.add_shape(style::KIND_RECTANGLE, color, rect.pos, 0) {
            let (_, _, width, height) = whole_pixels(rect);
            write_pair(at + sprite::WIDTH, width, height);
        }
    }

    /// Draws the outermost pixels of a rectangle, as four shapes.
    pub fn border(self, rect: Rect, color: Color) {
        let (x, y, width, height) = whole_pixels(rect);
        self.rect(Rect::new(x, y, width, 1), color);
        self.rect(Rect::new(x, y + height - 1, width, 1), color);
        self.rect(Rect::new(x, y + 1, 1, height - 2), color);
        self.rect(Rect::new(x + width - 1, y + 1, 1, height - 2), color);
    }

    /// Draws a line `thickness` pixels wide, with square ends.
    #[inline(always)]
    pub fn line(self, from: Vec2, to: Vec2, thickness: i32, color: Color) {
        count_sprite();
        if let Some(at) = self.add_shape(style::KIND_LINE, color, from, 0) {
            write_pair(at + sprite::END_X, to.x.floor(), to.y.floor());
            write(at + sprite::THICKNESS, thickness.clamp(0, 0xffff) as u16);
        }
    }

    /// Fills a convex polygon of up to 64 corners. A frame's polygons have 4,096 corners in all.
    #[track_caller]
    pub fn polygon(self, corners: &[Vec2], color: Color) {
        let (used, count) = (read::<u32>(video::POINT_COUNT), corners.len() as u32);
        assert!(
            count <= video::MAX_POLYGON_POINTS && used + count <= video::MAX_POINTS,
            "a polygon has at most 64 corners, and a frame 4096"
        );
        write(video::POINT_COUNT, used + count);
        let first = video::POINTS + used * video::POINT_SIZE;
        for (i, corner) in corners
            .iter()
            .take(video::MAX_POLYGON_POINTS as usize)
            .enumerate()
        {
            let at = first + i as u32 * video::POINT_SIZE;
            write_pair(at, corner.x.floor(), corner.y.floor());
        }
        count_sprite();
        if let Some(at) = self.add_shape(style::KIND_POLYGON, color, Vec2::ZERO, first) {
            write(at + sprite::CORNERS, count as u16);
        }
    }

    /// Fills a circle, as a polygon of 32 corners.
    pub fn circle(self, center: Vec2, radius: i32, color: Color) {
        const CORNERS: usize = 32;
        const STEP: u16 = (0x1_0000 / CORNERS) as u16;
        let mut corners = [Vec2::ZERO; CORNERS];
        for (i, corner) in corners.iter_mut().enumerate() {
            let reach = Vec2::polar(Angle::from_bits(i as u16 * STEP), radius);
            *corner = center + xy(reach.x.round(), reach.y.round());
        }
        self.polygon(&corners, color);
    }
}

/// What one sprite of a [`Batch`] adds to the batch's style, laid out as the sprite table has it.
#[derive(Data, Clone, Copy)]
pub(crate) struct Pose {
    bits: u32,
    scales: u32,
}

impl Pose {
    const FULL_SIZE: u32 = sprite::SCALE_ONE * 0x1_0001;

    /// As it was drawn, whatever its angle.
    pub(crate) const UPRIGHT: Pose = Pose {
        bits: 0,
        scales: Pose::FULL_SIZE,
    };

    /// Turned to its angle.
    pub(crate) const TURNED: Pose = Pose {
        bits: style::TRANSFORM,
        scales: Pose::FULL_SIZE,
    };

    /// Turned, twice the size, and added to what is behind.
    pub(crate) const FLARING: Pose = Pose {
        bits: style::TRANSFORM | style::BLEND_ADD,
        scales: Pose::FULL_SIZE * 2,
    };
}

/// The cheapest way to draw many sprites in one style. Nothing else may be drawn while it is open.
#[derive(Data)]
#[must_use = "a batch shows nothing until it is closed"]
pub struct Batch {
    next: u32,
    bits: u32,
    count_at_open: u32,
}

#[cart]
impl Batch {
    /// Starts a batch. The style cannot rotate, scale or clip, but its viewport's window can.
    #[track_caller]
    pub fn open(style: Style) -> Batch {
        assert!(
            style.bits & (style::TRANSFORM | style::CLIP) == 0,
            "a batch's style cannot rotate, scale or clip"
        );
        let count_at_open = read::<u32>(video::SPRITE_COUNT);
        Batch {
            next: video::SPRITES + count_at_open * sprite::SIZE,
            bits: style.bits,
            count_at_open,
        }
    }

    /// Adds a sprite, with its pivot at `position`.
    #[inline(always)]
    pub fn put(&mut self, image: Image, position: Vec2) {
        if self.next < TABLE_END {
            self.fill(image, position, self.bits);
        }
        count_image(image.address(), 0, 0, 0);
        self.next += sprite::SIZE;
    }

    /// Adds a sprite that may be turned, scaled and blended as well.
    #[inline(always)]
    pub(crate) fn put_posed(&mut self, image: Image, position: Vec2, angle: Angle, pose: &Pose) {
        if self.next < TABLE_END {
            self.fill(image, position, self.bits | pose.bits);
            write(self.next + sprite::ANGLE, angle.to_bits());
            write(self.next + sprite::SCALE_X, pose.scales);
        }
        count_sprite();
        self.next += sprite::SIZE;
    }

    #[inline(always)]
    fn fill(&self, image: Image, position: Vec2, bits: u32) {
        // The top half of y's word lands in its place, which saves a shift.
        write(self.next + sprite::X, position.y.to_bits());
        write(self.next + sprite::X, position.x.floor() as i16);
        write(self.next + sprite::STYLE, bits);
        write(self.next + sprite::SOURCE, image.address());
    }

    /// How many sprites it has been given.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        ((self.next - video::SPRITES) / sprite::SIZE - self.count_at_open) as usize
    }

    /// Hands the sprites to the console.
    #[track_caller]
    pub fn close(self) {
        assert!(
            read::<u32>(video::SPRITE_COUNT) == self.count_at_open,
            "something else was drawn while a batch was open"
        );
        write(
            video::SPRITE_COUNT,
            (self.next - video::SPRITES) / sprite::SIZE,
        );
    }
}
