//! Places and areas, in pixels.

/// The edges of a line or of a turned image.
pub(super) const OBLONG_EDGES: u32 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

/// The right and bottom are just outside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    /// The least area whose edges enclose the points.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let areas = points.into_iter().map(|p| Self::new(p.x, p.y, 0, 0));
        let around = areas.reduce(|a, b| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        });
        around.unwrap_or_default()
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.left + x, self.top + y, self.width(), self.height())
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// The pixels of an oblong at any angle, as far as they could be within this area.
    pub fn cover(self, sides: [u64; 2]) -> u64 {
        let longest = (self.width() + self.height()) as u64;
        sides[0].min(longest) * sides[1].min(longest)
    }

    pub fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }
}
