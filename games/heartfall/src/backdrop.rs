//! Hell, rushing by.

use crate::art::colors::{HELL, VOID};
use crate::art::effects::EMBER;
use crate::art::hell::{CLIFFS, GROUND, LOOP_HEIGHT};
use crate::layers::FIELD;
use vblank_kit::prelude::*;

const SPEED: Fx = fx(3.0);
/// She slows as she nears Zanmu, whose patterns are dense enough without it.
const VOID_SPEED: Fx = fx(1.0);
const DESCENT_FRAMES: i32 = 200;

#[derive(Data, Default)]
pub struct Backdrop {
    pub is_descending: bool,
    /// From 0 in Hell to 1 in the void.
    depth: Fx,
    travelled: Fx,
}

#[cart]
impl Backdrop {
    pub fn update(&mut self) {
        if self.is_descending {
            self.depth = self.depth.toward(1, Fx::ONE / DESCENT_FRAMES);
        }
        self.travelled = (self.travelled + SPEED.lerp(VOID_SPEED, self.depth)) % LOOP_HEIGHT;
    }

    /// `origin` is the camera's, which shakes.
    pub fn show(&self, origin: Vec2) {
        Viewport::WORLD.set_window(FIELD);
        Viewport::WORLD.look_from(origin);
        blend_ramp(HELL, VOID, self.depth);
        show_layer(Layer::BACK, GROUND, Style::WORLD, self.travelled);
        show_layer(Layer::MIDDLE, CLIFFS, Style::WORLD, self.travelled * 2);
        for n in 0..12 {
            let y = (self.travelled.floor() * 3 + n * 101) % LOOP_HEIGHT;
            Style::WORLD.draw(EMBER, xy(n * 83 % 216, y - 8));
        }
    }
}

#[cart]
pub fn show_behind_title(age: u32) {
    blend_ramp(HELL, VOID, Fx::ZERO);
    show_layer(
        Layer::BACK,
        GROUND,
        Style::SCREEN,
        Fx::int(age as i32 / 2 % LOOP_HEIGHT),
    );
    Layer::MIDDLE.hide();
}

#[cart]
fn show_layer(layer: Layer, map: Map, style: Style, travelled: Fx) {
    layer.show(map, style);
    layer.repeat(true, true);
    layer.scroll(vec2(2, -travelled));
}
