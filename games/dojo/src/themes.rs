//! What lies behind each kind of place, what drifts through its air, and its tune.

use crate::art::effects::WEATHER;
use crate::scale::SCREEN;
use crate::sounds::{BATTLE_TUNE, DEPTHS_TUNE, HALL_TUNE, ROAD_TUNE};
use vblank_kit::prelude::*;

/// The near backdrop is this much taller than the screen, and slides by that as a level is climbed.
const NEAR_TRAVEL: i32 = 48;
const MOTES: i32 = 28;

#[derive(Data, Clone, Copy, Default)]
pub struct Theme {
    /// As a map's `theme` property gives it.
    pub name: &'static str,
    far: Map,
    near: Map,
    mote: Animation,
    /// In eighths of a pixel a frame.
    wind: (i32, i32),
    /// Motes that fall from the sky pass behind walls, so that it never snows indoors.
    is_outdoors: bool,
    pub tune: Music,
}

macro_rules! theme {
    ($name:literal, $mote:literal, $wind:expr, $tune:expr) => {{
        asset!(FAR: Map = load_picture(concat!("backdrops/", $name, "-far.png")));
        asset!(NEAR: Map = load_picture(concat!("backdrops/", $name, "-near.png")));
        Theme {
            name: $name,
            far: FAR,
            near: NEAR,
            mote: WEATHER.tag($mote),
            wind: $wind,
            is_outdoors: $wind.1 > 1,
            tune: $tune,
        }
    }};
}

pub const THEMES: [Theme; 9] = [
    theme!("garden", "petal", (-3, 3), ROAD_TUNE),
    theme!("hall", "dust", (1, -1), HALL_TUNE),
    theme!("grove", "bamboo", (-2, 2), ROAD_TUNE),
    theme!("temple", "maple", (-5, 3), HALL_TUNE),
    theme!("town", "rain", (-8, 26), BATTLE_TUNE),
    theme!("cellar", "firefly", (1, -1), DEPTHS_TUNE),
    theme!("forge", "ember", (2, -5), DEPTHS_TUNE),
    theme!("keep", "snow", (-4, 4), ROAD_TUNE),
    theme!("palace", "dust", (-1, 1), HALL_TUNE),
];

#[cart]
impl Theme {
    /// `depth` is how far down its level the view is, from 0 to 1.
    pub fn show(&self, origin: Vec2, depth: Fx, clock: u32) {
        slide(Layer::BACK, self.far, vec2(origin.x / 8, 0));
        slide(
            Layer::MIDDLE,
            self.near,
            vec2(origin.x / 3, depth * NEAR_TRAVEL),
        );
        let (width, height) = (SCREEN.x.floor() + 16, SCREEN.y.floor() + 16);
        let air = Style::SCREEN.priority(if self.is_outdoors { 0 } else { 5 });
        for n in 0..MOTES {
            let blown = (clock % 0x10_0000) as i32 * (3 + n % 4);
            let x = n * 97 + n * n * 13 + blown * self.wind.0 / 32 - origin.x.floor();
            let y = n * 53 + blown * self.wind.1 / 32 - origin.y.floor();
            let place = xy(x.rem_euclid(width) - 8, y.rem_euclid(height) - 8);
            let mote = self.mote.at(clock + n as u32 * 11);
            air.draw(mote, place);
        }
    }
}

#[cart]
fn slide(layer: Layer, map: Map, to: Vec2) {
    layer.show(map, Style::SCREEN);
    layer.repeat(true, false);
    layer.scroll(to);
}
