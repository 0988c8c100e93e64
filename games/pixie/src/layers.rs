//! The order in which things are drawn.

use vblank_kit::prelude::*;

// The layers, from the back. The sky and the distance are behind them all.
pub const SCENERY: Style = Style::WORLD.priority(1);
pub const GROUND: Style = Style::WORLD.priority(2);
pub const BOSS: Style = Style::WORLD.priority(3);
/// Sparks, numbers and hearts, and the wand's shots over them.
pub const EFFECTS: Style = Style::WORLD.priority(4);
pub const SPELLS: Style = EFFECTS;
/// What is so large that it would hide the other dangers.
pub const LOOMING: Style = Style::WORLD.priority(5);
/// The gauges, the badges and all words, which must hide no shot or minion.
pub const NOTICES: Style = Style::SCREEN.priority(5);
pub const DANGERS: Style = Style::WORLD.priority(6);
/// She is drawn after the large attacks, and before the small.
pub const HEROINE: Style = DANGERS;
pub const FRONT: Style = Style::SCREEN.priority(7);
