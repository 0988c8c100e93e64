//! Where the fights take place.

use vblank_kit::prelude::*;

/// The floor, inside the walls.
pub const ARENA: Rect = Rect::new(8, 24, 304, 192);
