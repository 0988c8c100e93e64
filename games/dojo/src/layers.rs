//! The order in which things are drawn.

use vblank_kit::prelude::*;

pub const BEHIND: Style = Style::WORLD.priority(2);
pub const ACTORS: Style = Style::WORLD.priority(3);
pub const IN_FRONT: Style = Style::WORLD.priority(4);

/// One who has just been hit is drawn again as light, which keeps his outline and his features.
#[cart]
pub fn draw_figure(style: Style, pose: Image, feet: Vec2, is_hit: bool) {
    style.draw(pose, feet);
    if is_hit {
        style.additive().draw(pose, feet);
    }
}
