//! Where the fights take place.

use vblank_kit::prelude::*;

/// The floor, inside the walls. The back wall is as tall as a pet overhangs its hit box.
pub const ARENA: Rect = Rect::new(8, 26, 304, 178);
