//! The order in which things are drawn.

use vblank_kit::prelude::*;

// The layers, from the back. The sky and the distance are behind them all.
pub const SCENERY: Style = Style::WORLD.priority(1);
pub const GROUND: Style = Style::WORLD.priority(2);
pub const BOSS: Style = Style::WORLD.priority(3);
pub const MINIONS: Style = Style::WORLD.priority(4);
pub const HEROINE: Style = Style::WORLD.priority(5);
pub const DANGERS: Style = Style::WORLD.priority(6);
pub const FRONT: Style = Style::SCREEN.priority(7);
