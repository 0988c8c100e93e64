//! All that can be stood on.

use crate::colors::*;
use crate::places::Place;
use vblank_kit::prelude::*;

/// A tile's neighbours, clockwise from the top, as Tiled's terrain sets list them.
pub const AROUND: [(i32, i32); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Fabric {
    Boulders,
    Earth,
    Ashlar,
    Bricks,
    Plates,
    Lacquer,
}

/// What lies on top of the ground.
#[derive(Clone, Copy)]
pub enum Cap {
    Turf(Ramp),
    Boards(Ramp),
    Flags(Ramp),
    Carpet,
}

/// The shade, from 0 to 3, of stones that are centered on `seeds` and repeat every `period`.
pub fn cobbles(x: i32, y: i32, period: i32, seeds: &[(i32, i32)]) -> i32 {
    let stone = |x: i32, y: i32| {
        let apart = |a: i32, b: i32| (a - b + period / 2).rem_euclid(period) - period / 2;
        let offsets = seeds
            .iter()
            .map(|seed| (apart(x, seed.0), apart(y, seed.1)));
        let nearest = offsets.min_by_key(|(dx, dy)| dx * dx * 2 + dy * dy * 3);
        nearest.map(|(dx, dy)| (x - dx, y - dy))
    };
    let ends = |dx, dy| stone(x + dx, y + dy) != stone(x, y);
    if ends(1, 0) || ends(0, 1) {
        0
    } else if ends(0, -1) {
        3
    } else if ends(0, 2) || ends(2, 0) || ends(0, 3) {
        1
    } else {
        2
    }
}

/// The shade, from 0 to 3, of blocks laid with every other course shifted by half.
pub fn courses(x: i32, y: i32, width: i32, height: i32) -> i32 {
    match ((x + y / height % 2 * width / 2) % width, y % height) {
        (x, y) if x == width - 1 || y == height - 1 => 0,
        (x, y) if y == height - 2 || x == width - 2 => 1,
        (_, 0) => 3,
        _ => 2,
    }
}

impl Fabric {
    fn shade(self, x: i32, y: i32, variant: u32) -> i32 {
        let shift = variant as i32;
        let shade = match self {
            Fabric::Boulders => cobbles(x, y, 16, &[(1, 2), (8 + shift % 2, 9 + shift / 2)]),
            Fabric::Earth => {
                let pebble = (x - 4 - shift * 3).pow(2) + (y - 11 + shift * 3).pow(2) * 2;
                let vein = (y + (wave(f64::from(x) / 16.0) * 1.6) as i32) % 8;
                match pebble {
                    ..4 => 3,
                    4..9 => 1,
                    _ => 2 - i32::from(vein == 6),
                }
            }
            Fabric::Ashlar => courses(x, y, 16, 8),
            Fabric::Bricks => courses(x, y, 8, 4),
            Fabric::Plates if x % 9 == 3 && y % 9 == 3 => 3,
            Fabric::Plates => courses(x, y, 16, 16),
            Fabric::Lacquer => match (x - 8).abs() + (y - 8).abs() {
                8 => 2,
                0 => 3,
                2 if variant == 0 => 2,
                _ => 1,
            },
        };
        shade - i32::from(shade == 2 && self != Fabric::Lacquer && noise(x / 2, y, variant) < 0.08)
    }
}

impl Cap {
    fn color(self, x: i32, y: i32, variant: u32) -> Option<Color> {
        match self {
            Cap::Turf(ramp) => {
                let depth = 4 + (noise(x / 2, 0, variant) * 3.0) as i32;
                let shade = match y {
                    0 => 4 - usize::from(noise(x, 1, variant) < 0.4),
                    1 => 3,
                    _ if y < depth - 1 => 2,
                    _ if y < depth => 1,
                    _ => 0,
                };
                (y <= depth).then(|| ramp.at(shade))
            }
            Cap::Boards(ramp) | Cap::Flags(ramp) => {
                let is_wood = matches!(self, Cap::Boards(_));
                let is_joint = x == 15 && (!is_wood || variant == 0);
                let is_grain = is_wood && y == 2 && (x + variant as i32 * 5) % 16 < 7;
                let shade = *[4, 3, 3, 2, 1, 0].get(y as usize)?;
                Some(ramp.at(if is_joint {
                    shade.min(1)
                } else {
                    shade - usize::from(is_grain)
                }))
            }
            Cap::Carpet => match y {
                0..4 => Some(RED.at([3, 2, 2, 1][y as usize])),
                4 => Some(GOLD.at(2)),
                5 => Some(GOLD.at(usize::from(x % 2 == 0))),
                _ => None,
            },
        }
    }
}

/// A tile of ground. Bit `n` of `joins` says that more ground lies at `AROUND[n]`. It darkens away
/// from the open air, which keeps the eye on the edges.
pub fn tile(place: &Place, cap: Cap, joins: u8, variant: u32) -> Picture {
    let is_open = |side: usize| joins >> side & 1 == 0;
    Picture::from_fn(16, 16, |x, y| {
        let gap = |at: i32, toward: i32| [at, 0, 15 - at][(toward + 1) as usize];
        let open = (0..8)
            .filter(|&side| is_open(side))
            .map(|side| AROUND[side]);
        let depth = open
            .map(|(dx, dy)| gap(x, dx).max(gap(y, dy)))
            .min()
            .unwrap_or(16);
        let is_side = (x == 0 && is_open(6)) || (x == 15 && is_open(2));
        let is_end = (y == 0 && is_open(0)) || (y == 15 && is_open(4));
        let cap = cap.color(x, y, variant).filter(|_| is_open(0));
        let shade = place.fabric.shade(x, y, variant);
        let shade = match cap {
            _ if is_side && is_end => return Color::CLEAR,
            Some(color) if !is_side => return color,
            _ if depth == 0 => return INK,
            _ if x == 1 && is_open(6) && shade > 0 => 3,
            _ if depth < 9 => shade,
            _ if depth < 14 => shade - 1,
            _ => i32::from(shade > 1),
        };
        place.ground.at(shade.max(0) as usize)
    })
}

/// A left end, a middle and a right end.
pub fn plank() -> Picture {
    let mut figure = Figure::new(48, 16);
    figure.part(
        Shape::rounded((1, 0), 46, 6, 1),
        Paint::bevel(WOOD, 1).lighter(),
    );
    for (x, y, length) in [(5, 2, 7), (19, 3, 9), (35, 2, 6)] {
        figure.shade(Shape::rect((x, y), length, 1), -1);
    }
    figure.part(Shape::rect((3, 2), 2, 2).symmetric(24), STEEL.at(1));
    figure.picture()
}

/// It holds a plank or a balcony out from a wall on its left.
pub fn bracket() -> Picture {
    let mut figure = Figure::new(16, 32);
    figure.part(
        Shape::path("M0 19 L11 8 H15 L0 24 Z"),
        Paint::bevel(WOOD, 1).darker(),
    );
    figure.part(Shape::rect((0, 7), 3, 20), Paint::bevel(WOOD, 1));
    figure.picture()
}

pub fn balcony() -> Picture {
    let mut figure = Figure::new(48, 16);
    for x in [5, 21, 37] {
        figure.part(Shape::rect((x, 6), 6, 5), Paint::bevel(GOLD, 1));
    }
    figure.part(Shape::rect((1, 0), 46, 7), Paint::bevel(RED, 1));
    figure.mark(Shape::rect((0, 0), 48, 2), Paint::flat(WOOD).lighter());
    figure.picture()
}

pub fn railing() -> Picture {
    let mut figure = Figure::new(48, 16);
    let dull = Paint::bevel(RED, 1).darker();
    figure.part(Shape::rect((3, 10), 42, 2), dull);
    for x in [7, 23, 39] {
        figure.part(Shape::rect((x, 5), 2, 11), dull);
    }
    figure.part(Shape::rect((3, 4), 42, 2), Paint::flat(RED));
    figure.part(Shape::rect((1, 3), 3, 13).symmetric(24), dull);
    figure.part(Shape::circle((2.5, 2.5), 1.8).symmetric(24), GOLD);
    figure.picture()
}

/// A left end, a middle and a right end, under snow if the trees are.
pub fn roof(place: &Place) -> Picture {
    let mut figure = Figure::new(48, 16);
    figure.part(Shape::rect((12, 10), 24, 6), STEEL.at(0));
    figure.part(
        Shape::path("M24 0 H6 Q5 7 0 8 L2 13 H24 Z").symmetric(24),
        Paint::flat(STEEL).darker(),
    );
    for x in (1..48).step_by(4) {
        figure.shade(Shape::rect((x, 3), 2, 8), 1);
        figure.part(
            Shape::rect((x, 11), 2, 3),
            Paint::bevel(STEEL, 1).shadowless(),
        );
    }
    let (ridge, depth) = if place.leaves == LINEN {
        (LINEN, 6)
    } else {
        (STEEL, 3)
    };
    figure.part(
        Shape::rounded((2, 0), 44, depth, 1),
        Paint::bevel(ridge, 1).lighter(),
    );
    figure.picture()
}

/// A floor of timber, with nothing under it.
pub fn joist() -> Picture {
    Picture::from_fn(16, 16, |x, y| match Cap::Boards(WOOD).color(x, y, 1) {
        Some(color) => color,
        None if y == 15 => INK,
        None if (5..11).contains(&x) && (7..13).contains(&y) => GOLD.at(1 + usize::from(y == 7)),
        None => RED.at(usize::from(y < 14)),
    })
}

/// A wall of one lacquered timber.
pub fn post() -> Picture {
    let shades = [0, 2, 2, 3, 2, 2, 2, 2, 2, 2, 1, 2, 1, 1, 1, 0];
    Picture::from_fn(16, 16, |x, _| RED.at(shades[x as usize]))
}

pub fn cargo() -> Picture {
    let mut figure = Figure::new(16, 16);
    figure.part(Shape::rect((1, 1), 14, 14), Paint::bevel(WOOD, 2));
    figure.shade(Shape::rect((4, 4), 8, 8), -1);
    figure.shade(Shape::limb((4, 12), 1, (12, 4), 1), 1);
    figure.picture()
}
