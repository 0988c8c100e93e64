//! Sprite sheets, their frames and their animations.

use vblank_assets::Frames;
use vblank_rom::memory;

use super::Color;
use crate::asset::Recipe;
use crate::hardware::{address_of, read, transmute};
use crate::math::{Rect, Vec2};
use crate::{Data, cart};

/// Numbered frames, and tags that play them.
#[derive(Clone, Copy, Default)]
pub struct Sheet(pub(super) Option<&'static Recipe<Frames>>);

/// One frame, with its pivot.
#[derive(Clone, Copy, Default)]
pub struct Image {
    pub(super) sheet: Sheet,
    pub(super) which: Which,
}

/// How an [`Image`] was picked from its sheet.
#[derive(Clone, Copy, Default)]
pub(super) enum Which {
    #[default]
    Only,
    Number(usize),
    FirstOf(&'static str),
}

/// One tag of a sheet.
#[derive(Clone, Copy, Default)]
pub struct Animation {
    pub(super) sheet: Sheet,
    pub(super) tag: &'static str,
}

// These records are laid out by `vblank_assets::Block`.

#[derive(Data)]
struct SheetRecord {
    frames: &'static [ImageRecord],
}

#[derive(Data)]
struct ImageRecord {
    pixels: u32,
    width: u16,
    height: u16,
    pivot_x: i16,
    pivot_y: i16,
    stride: u16,
}

#[derive(Data)]
struct TagRecord {
    slots: &'static [Slot],
    slot_millis: u32,
    loops: bool,
}

#[derive(Data)]
struct Slot {
    image: Image,
    step: u16,
    frame: u16,
}

impl Sheet {
    /// The animation that a tag plays. The build fails if there is no such tag.
    pub const fn tag(self, name: &'static str) -> Animation {
        Animation {
            sheet: self,
            tag: name,
        }
    }

    /// The first frame of a tag, for a constant or a table.
    pub const fn still(self, tag: &'static str) -> Image {
        Image {
            sheet: self,
            which: Which::FirstOf(tag),
        }
    }

    /// A frame by its number, for a constant or a table.
    pub const fn numbered(self, frame: usize) -> Image {
        Image {
            sheet: self,
            which: Which::Number(frame),
        }
    }
}

#[cart]
impl Sheet {
    #[inline(always)]
    fn record(self) -> &'static SheetRecord {
        transmute(self)
    }

    /// A frame by its number.
    #[track_caller]
    pub fn frame(self, number: usize) -> Image {
        transmute(address_of(&self.record().frames[number]))
    }

    /// How many frames it has.
    #[inline(always)]
    pub fn frame_count(self) -> usize {
        self.record().frames.len()
    }
}

#[cart]
impl Image {
    #[inline(always)]
    pub(super) fn address(self) -> u32 {
        transmute(self)
    }

    /// The rectangle that its visible pixels cover when it is drawn plainly at `position`.
    pub fn bounds(self, position: Vec2) -> Rect {
        let record: &'static ImageRecord = transmute(self);
        let (x, y) = (record.pivot_x as i32, record.pivot_y as i32);
        Rect::new(-x, -y, record.width as i32, record.height as i32).moved(position.floor())
    }

    /// The pixel that is `x` right of its pivot and `y` below, or [`Color::CLEAR`] outside it. With
    /// `.pivot(0, 0)` in its recipe, those count from its top left.
    #[inline]
    pub fn get(self, x: i32, y: i32) -> Color {
        let record: &'static ImageRecord = transmute(self);
        let column = x.wrapping_add(record.pivot_x as i32) as u32;
        let row = y.wrapping_add(record.pivot_y as i32) as u32;
        if column >= record.width as u32 || row >= record.height as u32 {
            return Color::CLEAR;
        }
        let pixel: &'static Color = transmute(record.pixels + row * record.stride as u32 + column);
        *pixel
    }
}

/// Three frames of the console take exactly this many milliseconds.
const MILLIS_IN_THREE_TICKS: u32 = 50;

#[cart]
impl Animation {
    #[inline(always)]
    fn record(self) -> &'static TagRecord {
        transmute(self)
    }

    #[inline(always)]
    fn millis(self) -> u32 {
        self.record().slots.len() as u32 * self.record().slot_millis
    }

    fn slot(self, age: u32) -> &'static Slot {
        let record = self.record();
        // After this many ticks exactly fifty passes are over, so the product below cannot overflow.
        let period = 3 * self.millis();
        let age = if record.loops {
            age % period
        } else {
            age.min(period)
        };
        let passed = (age * MILLIS_IN_THREE_TICKS / (3 * record.slot_millis)) as usize;
        let count = record.slots.len();
        &record.slots[if record.loops {
            passed % count
        } else {
            passed.min(count - 1)
        }]
    }

    /// The frame that shows when the animation is `age` ticks old.
    #[inline(always)]
    pub fn at(self, age: u32) -> Image {
        self.slot(age).image
    }

    /// Which of the tag's steps shows at that age, from 0.
    #[inline(always)]
    pub fn step_at(self, age: u32) -> usize {
        self.slot(age).step as usize
    }

    /// The number, in its sheet, of the frame that shows at that age.
    #[inline(always)]
    pub fn frame_at(self, age: u32) -> usize {
        self.slot(age).frame as usize
    }

    /// The first age at which one whole pass is over.
    pub fn ticks(self) -> u32 {
        (3 * self.millis()).div_ceil(MILLIS_IN_THREE_TICKS)
    }

    /// Whether one whole pass is over at that age.
    #[inline(always)]
    pub fn is_over(self, age: u32) -> bool {
        age >= self.ticks()
    }
}

#[cart]
impl PartialEq for Image {
    #[inline(always)]
    fn eq(&self, other: &Image) -> bool {
        self.address() == other.address()
    }
}

#[cart]
impl PartialEq for Animation {
    #[inline(always)]
    fn eq(&self, other: &Animation) -> bool {
        address_of(self.record()) == address_of(other.record())
    }
}

/// Something that `draw` takes.
#[cart]
pub trait Drawable: Copy {
    /// The image to show this frame.
    fn image(self) -> Image;
}

#[cart]
impl Drawable for Image {
    #[inline(always)]
    fn image(self) -> Image {
        self
    }
}

#[cart]
impl Drawable for Animation {
    #[inline(always)]
    fn image(self) -> Image {
        self.at(read::<u32>(memory::FRAME))
    }
}
