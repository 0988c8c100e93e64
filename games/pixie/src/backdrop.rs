//! The sky, the distance, and what grows on the ground.

use crate::art::blocks::CRYSTAL;
use crate::art::colors::{DISTANCE, EARTH, GROVE, NIGHT_SKY, SKY};
use crate::art::distance::{HILLS, MOUNTAINS};
use crate::art::geography::PLANTS;
use crate::art::plants::{FLORA, SPIRES};
use crate::land::flags_at;
use crate::layers::SCENERY;
use crate::world::SCREEN;
use vblank_kit::prelude::*;

const SKY_LINES: [Color; 224] = SKY.bands();
const SHADE: u32 = 0x1c1040;
/// Where the top of the hills is on the screen, when the camera is at the top of the world.
const HILLS_TOP: i32 = 176;

#[cart]
pub fn set_up() {
    set_backdrop_lines(&SKY_LINES);
    Layer::BACK.show(MOUNTAINS, Style::SCREEN);
    Layer::BACK.repeat(true, false);
    Layer::MIDDLE.show(HILLS, Style::SCREEN);
    Layer::MIDDLE.repeat(true, false);
}

/// `gloom` goes from 0, which is day, to 1.
#[cart]
pub fn show(origin: Vec2, gloom: Fx) {
    Viewport::WORLD.look_from(origin);
    Layer::BACK.scroll(origin / 8);
    Layer::MIDDLE.scroll(origin / 3 - xy(0, HILLS_TOP));
    blend_ramp(SKY, NIGHT_SKY, gloom);
    tint_ramp(DISTANCE, SHADE, gloom * fx(0.84));
    tint_ramp(GROVE, SHADE, gloom * fx(0.78));
    tint_ramp(EARTH, SHADE, gloom * fx(0.6));

    let view = SCREEN.moved(origin).grown(88);
    for plant in PLANTS.items() {
        if view.contains(plant.root) {
            let is_crystal = flags_at(plant.root) & CRYSTAL != 0;
            let sheet = if is_crystal { SPIRES } else { FLORA };
            SCENERY.draw(sheet.frame(plant.kind as usize), plant.root);
        }
    }
}
