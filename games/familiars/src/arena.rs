//! Where the fights take place.

use vblank_kit::prelude::*;

/// The floor, inside the walls. The back wall is as tall as a pet overhangs its hit box.
pub const ARENA: Rect = Rect::new(8, 26, 304, 178);

/// The screen down to the foot of the front wall. Only a pet may overhang the status line below it.
pub const ABOVE_STATUS: Rect = Rect::new(0, 0, 320, 212);
