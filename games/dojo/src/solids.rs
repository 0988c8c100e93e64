//! What can be stood on or run into, and how many of each a level may have.

use vblank_kit::prelude::*;

pub const MOST_MACHINES: usize = 48;
pub const MOST_SLABS: usize = 64;
pub const MOST_DOORS: usize = 8;
pub const MOST_FOES: usize = 160;
/// Whatever the hero can stand on or run into in this frame, beside tiles.
pub type Solids = Pool<Platform, { MOST_MACHINES + MOST_SLABS + MOST_DOORS + MOST_FOES }>;
