//! Drawing into the window's buffer: the game's picture, and the player's own panels and text.

use vblank_vm::Console;

use super::Scaling;
use super::font::{self, CELL_WIDTH};

/// The player's screens are laid out for this many units, and grow by whole steps with the window.
const LAYOUT_SIZE: (i32, i32) = (480, 336);

/// A colour, as `0xTTRRGGBB`, where `TT` is how much of what lies beneath shows through.
pub type Colour = u32;

/// A rectangle, in layout units unless it is said to be in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Smaller by `margin` on every side.
    pub fn inset(self, margin: i32) -> Self {
        self.centred(self.width - 2 * margin, self.height - 2 * margin)
    }

    /// A rectangle of the given size in the middle of this one.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let x = self.x + (self.width - width) / 2;
        Self::new(x, self.y + (self.height - height) / 2, width, height)
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}

/// Rows of `0x00RRGGBB` pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// The pixels, from the top left.
    pub pixels: Vec<u32>,
}

impl Image {
    /// A black image.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![0; width * height],
        }
    }

    /// A console's picture.
    pub(crate) fn of(console: &mut Console) -> Self {
        let (width, height) = console.size();
        Self {
            width,
            height,
            pixels: console.picture().to_vec(),
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The part of an area, in pixels, that is within it.
    pub(super) fn clip(&self, area: Rect) -> Rect {
        let (width, height) = (self.width as i32, self.height as i32);
        let (x, y) = (area.x.clamp(0, width), area.y.clamp(0, height));
        let (right, bottom) = (area.right().clamp(x, width), area.bottom().clamp(y, height));
        Rect::new(x, y, right - x, bottom - y)
    }

    pub(super) fn row(&mut self, y: i32, clipped: Rect) -> &mut [u32] {
        let start = y as usize * self.width + clipped.x as usize;
        &mut self.pixels[start..start + clipped.width as usize]
    }
}

/// How a window's pixels are grouped in layout units.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    scale: i32,
    /// The whole window.
    pub bounds: Rect,
}

impl Grid {
    /// For a window of these pixels.
    pub fn of(window: Rect) -> Self {
        let scale = ((window.width / LAYOUT_SIZE.0).min(window.height / LAYOUT_SIZE.1)).max(1);
        let units = |pixels: i32| (pixels + scale - 1) / scale;
        let bounds = Rect::new(0, 0, units(window.width), units(window.height));
        Self { scale, bounds }
    }

    /// The unit that a pixel is in.
    pub fn unit_at(self, (x, y): (i32, i32)) -> (i32, i32) {
        (x.div_euclid(self.scale), y.div_euclid(self.scale))
    }

    pub fn pixels(self, area: Rect) -> Rect {
        let n = self.scale;
        Rect::new(area.x * n, area.y * n, area.width * n, area.height * n)
    }
}

/// Draws on an image. Whatever falls outside it is left out.
pub struct Canvas<'a> {
    target: &'a mut Image,
    pub grid: Grid,
}

impl<'a> Canvas<'a> {
    pub fn new(target: &'a mut Image) -> Self {
        let grid = Grid::of(target.bounds());
        Self { target, grid }
    }

    /// The whole canvas.
    pub fn bounds(&self) -> Rect {
        self.grid.bounds
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        let area = self.target.clip(self.grid.pixels(area));
        let through = colour >> 24;
        for y in area.y..area.bottom() {
            let row = self.target.row(y, area);
            if through == 0 {
                row.fill(colour);
            } else {
                row.iter_mut().for_each(|p| *p = mix(colour, *p, through));
            }
        }
    }

    /// A filled rectangle without its four corner dots.
    pub fn rounded(&mut self, area: Rect, colour: Colour) {
        let Rect { x, y, width, .. } = area;
        self.fill(Rect::new(x + 1, y, width - 2, 1), colour);
        self.fill(Rect::new(x, y + 1, width, area.height - 2), colour);
        self.fill(Rect::new(x + 1, area.bottom() - 1, width - 2, 1), colour);
    }

    /// A line just inside a rounded rectangle's edge.
    pub fn outline(&mut self, area: Rect, colour: Colour) {
        for y in [area.y, area.bottom() - 1] {
            self.fill(Rect::new(area.x + 1, y, area.width - 2, 1), colour);
        }
        for x in [area.x, area.right() - 1] {
            self.fill(Rect::new(x, area.y + 1, 1, area.height - 2), colour);
        }
    }

    /// Writes a line of text, and returns where more would follow.
    pub fn text(&mut self, x: i32, y: i32, text: &str, colour: Colour) -> i32 {
        self.large_text(x, y, 1, text, colour)
    }

    pub fn large_text(&mut self, x: i32, y: i32, size: i32, text: &str, colour: Colour) -> i32 {
        text.chars().map(font::glyph).fold(x, |x, glyph| {
            for (column, row) in &glyph.dots {
                let dot = Rect::new(x + column * size, y + row * size, size, size);
                self.fill(dot, colour);
            }
            x + (glyph.width + 1) * size
        })
    }

    /// Writes a line of text that ends at `right`.
    pub fn text_to(&mut self, right: i32, y: i32, text: &str, colour: Colour) {
        self.text(right + 1 - font::width(text), y, text, colour);
    }

    /// Writes a line of text in the middle of an area.
    pub fn text_in(&mut self, area: Rect, text: &str, colour: Colour) {
        let place = area.centred(font::width(text) - 1, 7);
        self.text(place.x, place.y, text, colour);
    }

    /// Writes a line of text with its characters in even columns.
    pub fn code(&mut self, x: i32, y: i32, text: &str, colour: Colour) {
        for (column, character) in (0..).zip(text.chars()) {
            let x = x + column * CELL_WIDTH + (CELL_WIDTH - 1 - font::glyph(character).width) / 2;
            self.text(x, y, character.encode_utf8(&mut [0; 4]), colour);
        }
    }

    /// Fills the canvas with the game's picture, between black bars, and returns its place in pixels.
    pub fn screen(&mut self, picture: &Image, scaling: Scaling) -> Rect {
        let all = self.target.bounds();
        self.target.pixels.fill(0);
        scaling.draw(self.target, all, picture);
        scaling.place(all, picture)
    }

    /// Draws an image in the middle of an area.
    pub fn image(&mut self, area: Rect, image: &Image, scaling: Scaling) {
        scaling.draw(self.target, self.grid.pixels(area), image);
    }
}

/// `through` 256ths of `under`, and the rest of `over`.
pub(super) fn mix(over: u32, under: u32, through: u32) -> u32 {
    let channels =
        |mask: u32| (((over & mask) * (256 - through) + (under & mask) * through) >> 8) & mask;
    channels(0xff_00ff) | channels(0xff00)
}
