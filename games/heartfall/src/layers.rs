//! The field, and the order in which things are drawn on it.

use vblank_kit::prelude::*;

pub const FIELD: Rect = Rect::new(0, 0, 216, 224);

// The layers, from the back. The backdrop is behind them all.
pub const HEARTS: Style = Style::WORLD.priority(1);
pub const SHOTS: Style = Style::WORLD.priority(2);
pub const ENEMIES: Style = Style::WORLD.priority(3);
pub const HEROINE: Style = Style::WORLD.priority(4);
pub const BULLETS: Style = Style::WORLD.priority(5);
pub const MARKS: Style = Style::WORLD.priority(6);
pub const FRONT: Style = Style::SCREEN.priority(7);
