//! The order in which things are drawn.

use vblank_kit::prelude::*;

pub const BEHIND: Style = Style::WORLD.priority(2);
pub const ACTORS: Style = Style::WORLD.priority(3);
pub const IN_FRONT: Style = Style::WORLD.priority(4);
