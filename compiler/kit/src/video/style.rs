//! How a thing is drawn, and the viewports that move and clip it.

use vblank_rom::video::{self, sprite, style, view};

use super::color::{entry, first_entry};
use super::{Color, Ramp, screen_size};
use crate::hardware::write;
use crate::math::{Angle, Fx, Rect, Scalar, Vec2};
use crate::{Data, cart};

/// How to draw a sprite, a shape, some text or a layer. Each method gives a changed copy, and those
/// that are `const` can build a constant: `const ACTORS: Style = Style::WORLD.priority(3);`
#[derive(Data, Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub(super) bits: u32,
    pub(super) angle: u16,
    pub(super) scale_x: u16,
    pub(super) scale_y: u16,
    pub(super) clip: Option<Rect>,
}

impl Style {
    /// Opaque, at priority 0, placed on the screen.
    pub const SCREEN: Style = Style {
        bits: 0,
        angle: 0,
        scale_x: sprite::SCALE_ONE as u16,
        scale_y: sprite::SCALE_ONE as u16,
        clip: None,
    };

    /// As [`Style::SCREEN`], but seen through the camera of [`Viewport::WORLD`].
    pub const WORLD: Style = Style::SCREEN.viewport(Viewport::WORLD);
}

impl Default for Style {
    fn default() -> Self {
        Style::SCREEN
    }
}

#[cart]
impl Style {
    #[inline(always)]
    pub(super) const fn with(self, mask: u32, bits: u32) -> Style {
        let bits = self.bits & !mask | bits;
        Style { bits, ..self }
    }

    /// From 0 at the back to 7 in front. Within one priority, later things cover earlier ones.
    #[track_caller]
    pub const fn priority(self, priority: u32) -> Style {
        assert!(priority < video::PRIORITY_COUNT, "priorities are 0 to 7");
        self.with(style::PRIORITY_MASK, priority << style::PRIORITY_SHIFT)
    }

    /// Moved and clipped by a viewport.
    #[inline(always)]
    pub const fn viewport(self, viewport: Viewport) -> Style {
        self.with(style::VIEW_MASK, viewport.number << style::VIEW_SHIFT)
    }

    /// Mirrored left to right about the pivot, if `flipped`.
    #[inline(always)]
    pub const fn flip_x(self, flipped: bool) -> Style {
        self.with(style::FLIP_X, flipped as u32 * style::FLIP_X)
    }

    /// Mirrored top to bottom about the pivot, if `flipped`.
    #[inline(always)]
    pub const fn flip_y(self, flipped: bool) -> Style {
        self.with(style::FLIP_Y, flipped as u32 * style::FLIP_Y)
    }

    /// Half transparent.
    #[inline(always)]
    pub const fn translucent(self) -> Style {
        self.with(style::BLEND_MASK, style::BLEND_HALF)
    }

    /// Added to what is behind, as light is.
    #[inline(always)]
    pub const fn additive(self) -> Style {
        self.with(style::BLEND_MASK, style::BLEND_ADD)
    }

    /// Taken from what is behind, as a shadow is.
    #[inline(always)]
    pub const fn subtractive(self) -> Style {
        self.with(style::BLEND_MASK, style::BLEND_SUBTRACT)
    }

    /// Among the first things to be dropped if a frame passes the fill limit.
    #[inline(always)]
    pub const fn decoration(self) -> Style {
        self.with(0, style::DECORATION)
    }

    /// With `offset` added to every pixel's palette entry.
    #[inline(always)]
    pub const fn palette_offset(self, offset: u8) -> Style {
        self.with(style::COLOUR_MASK, offset as u32)
    }

    /// Shows art that is drawn wholly in the ramp `from` in the ramp `to`. Both must be in the
    /// game's palette.
    #[inline(always)]
    pub fn recolor(self, from: Ramp, to: Ramp) -> Style {
        self.palette_offset(first_entry(to).wrapping_sub(first_entry(from)))
    }

    /// All in one colour, unless that is [`Color::CLEAR`].
    #[inline(always)]
    pub fn flash(self, color: Color) -> Style {
        self.with(style::FLASH | style::FLASH_COLOUR_MASK, flash_bits(color))
    }

    /// All white if `hit`.
    #[inline(always)]
    pub fn flash_if(self, hit: bool) -> Style {
        if hit { self.flash(Color::WHITE) } else { self }
    }

    /// Turned clockwise about the pivot.
    #[inline(always)]
    pub const fn rotate(self, angle: Angle) -> Style {
        let angle = angle.to_bits();
        Style { angle, ..self }.with(0, style::TRANSFORM)
    }

    /// Enlarged or shrunk about the pivot.
    #[inline(always)]
    pub fn scale(self, factor: impl Scalar) -> Style {
        self.stretch(factor, factor)
    }

    /// Scaled along the image's own axes, before any turn. Factors run from 0 to under 256.
    #[inline(always)]
    pub fn stretch(self, across: impl Scalar, down: impl Scalar) -> Style {
        let scale_x = scale_bits(across.to_fx());
        let scale_y = scale_bits(down.to_fx());
        let scaled = Style {
            scale_x,
            scale_y,
            ..self
        };
        scaled.with(0, style::TRANSFORM)
    }

    /// Kept inside a rectangle, which is in the same coordinates as the thing's position.
    #[inline(always)]
    pub const fn clip(self, rect: Rect) -> Style {
        let clip = Some(rect);
        Style { clip, ..self }.with(0, style::CLIP)
    }
}

#[cart]
#[inline(always)]
pub(super) fn flash_bits(color: Color) -> u32 {
    match entry(color) {
        0 => 0,
        index => style::FLASH | (index as u32) << style::FLASH_COLOUR_SHIFT,
    }
}

#[cart]
#[inline(always)]
fn scale_bits(factor: Fx) -> u16 {
    const STEP: i32 = Fx::ONE.to_bits() / sprite::SCALE_ONE as i32;
    (factor.to_bits().max(0) / STEP).min(0xffff) as u16
}

/// A camera and a window, shared by everything whose [`Style`] names it. Both last until changed.
#[derive(Data, Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    number: u32,
}

impl Viewport {
    /// Number 0, which things use unless their style says otherwise.
    pub const SCREEN: Viewport = Viewport::new(0);
    /// Number 1, which [`Style::WORLD`] uses.
    pub const WORLD: Viewport = Viewport::new(1);
}

#[cart]
impl Viewport {
    /// One of the eight viewports.
    #[track_caller]
    pub const fn new(number: u32) -> Viewport {
        assert!(number < video::VIEW_COUNT, "viewports are 0 to 7");
        Viewport { number }
    }

    #[inline(always)]
    fn set(self, field: u32, value: i32) {
        write(
            video::VIEWS + self.number * view::SIZE + field,
            value as i16,
        );
    }

    /// Puts `origin` at the screen's top left.
    pub fn look_from(self, origin: Vec2) {
        self.set(view::X, origin.x.floor());
        self.set(view::Y, origin.y.floor());
    }

    /// Hides whatever is outside this rectangle of the screen.
    pub fn set_window(self, window: Rect) {
        let beyond = screen_size() - window.pos - window.size;
        self.set(view::MARGIN_LEFT, window.pos.x.floor().max(0));
        self.set(view::MARGIN_TOP, window.pos.y.floor().max(0));
        self.set(view::MARGIN_RIGHT, beyond.x.ceil().max(0));
        self.set(view::MARGIN_BOTTOM, beyond.y.ceil().max(0));
    }
}
