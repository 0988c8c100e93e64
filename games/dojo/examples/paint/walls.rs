//! Walls that stand behind the hero, and their timbers and windows.

use crate::colors::*;
use crate::ground::{cobbles, courses};
use crate::places::Place;
use vblank_kit::prelude::*;

#[derive(Clone, Copy)]
pub enum Wall {
    Plaster,
    Shoji,
    Panels,
    Boards,
    Masonry,
    Rock,
    /// Gold leaf, painted with clouds.
    Screen,
}

/// Four tiles each way, which repeat.
pub fn wall(place: &Place, wall: Wall) -> Picture {
    let scatter =
        |n: i32, axis| n / [1, 3][axis] % 3 * 21 + (noise(n, axis as i32, 5) * 15.0) as i32;
    let stones: Vec<_> = (0..9).map(|n| (scatter(n, 0), scatter(n, 1))).collect();
    Picture::from_fn(64, 64, |x, y| {
        let frame = match (x, y) {
            (0, _) | (4.., 0) => Some(2),
            (1..3, _) | (4.., 1..3) => Some(1),
            (3, _) | (_, 3) => Some(0),
            _ => None,
        };
        let shade = match wall {
            Wall::Plaster => frame
                .unwrap_or(4 - i32::from(y < 7 || x < 6 || dither(x, y, f64::from(y - 46) / 30.0))),
            Wall::Shoji if (x - 3) % 10 == 0 || (y - 3) % 15 == 0 => frame.unwrap_or(2),
            Wall::Shoji => frame.unwrap_or(4 - i32::from((y - 3) % 15 < 3 || (x - 3) % 10 == 1)),
            Wall::Panels => frame.unwrap_or(match (x - 4) % 15 {
                14 => 0,
                0 => 2,
                _ => 1 + i32::from(noise(x, (y + x * 7) / 14, 1) < 0.1),
            }),
            Wall::Boards => match y % 8 {
                _ if x % 32 < 3 => 2 - x % 32,
                0 => 0,
                1 | 2 => 1,
                _ => 2 - i32::from(noise((x + y * 5) / 9, y, 2) < 0.12),
            },
            Wall::Masonry => {
                let is_dark = noise((x + y / 16 % 2 * 16) / 32 % 2, y / 16, 3) < 0.4;
                let shade = courses(x, y, 32, 16);
                (shade - i32::from(shade > 1 && (is_dark || noise(x / 2, y, 4) < 0.05))).max(0)
            }
            Wall::Rock => [0, 1, 1, 2][cobbles(x, y, 64, &stones) as usize],
            Wall::Screen => {
                let cloud = |cx: i32, cy: i32, half: i32| {
                    ((x - cx).abs() - half).max(0).pow(2) + (y - cy).pow(2) < 14
                };
                let is_cloud =
                    cloud(26, 16, 12) || cloud(34, 22, 9) || cloud(44, 46, 11) || cloud(34, 52, 14);
                frame.unwrap_or(3 + i32::from(is_cloud || noise(x, y, 6) < 0.02))
            }
        };
        place.wall.at(shade as usize)
    })
}

/// A capital, over a tile of shaft that repeats.
pub fn pillar(place: &Place) -> Picture {
    let mut picture = Picture::new(16, 32);
    for (x, shade) in (2..).zip([0, 2, 3, 3, 2, 2, 2, 2, 1, 1, 1, 0]) {
        picture.fill_rect(x, 0, 1, 32, place.wall.at(shade));
    }
    let mut capital = Figure::new(16, 16);
    capital.part(
        Shape::path("M0 0 H16 V4 L13 8 H3 L0 4 Z"),
        Paint::bevel(place.wall, 1),
    );
    capital.part(Shape::rect((3, 10), 10, 2), Paint::flat(GOLD).darker());
    picture.with(&capital.picture(), 0, 0)
}

pub fn beam(place: &Place) -> Picture {
    let mut picture = Picture::new(16, 16);
    for (y, shade) in (0..).zip([0, 3, 2, 2, 2, 2, 1, 1, 0]) {
        picture.fill_rect(0, y, 16, 1, place.wall.at(shade));
    }
    picture.fill_rect(3, 4, 7, 1, place.wall.at(1));
    picture
}

/// It takes the place of a piece of wall, and the backdrop shows through it.
pub fn round_window(place: &Place) -> Picture {
    let mut picture = wall(place, place.walls[0]);
    picture.fill(Shape::circle((33, 33), 24), Color::CLEAR);
    let mut frame = Figure::new(64, 64);
    let bars = Shape::all(
        [(19, 0, 2, 64), (25, 0, 2, 64), (0, 44, 64, 2)]
            .map(|(x, y, w, h)| Shape::rect((x, y), w, h)),
    );
    frame.part(
        bars.within(Shape::circle((33, 33), 24)),
        Paint::from(place.wall.at(0)).unoutlined(),
    );
    let ring = Shape::circle((33, 33), 26).minus(Shape::circle((33, 33), 23));
    frame.part(ring, Paint::bevel(place.wall, 1));
    picture.with(&frame.picture(), 0, 0)
}

/// A window with a lamp behind it.
pub fn lit_window(place: &Place) -> Picture {
    let mut figure = Figure::new(32, 32);
    figure.part(Shape::rect((2, 5), 28, 22), Paint::bevel(place.wall, 1));
    figure.part(Shape::rect((4, 7), 24, 18), GOLD.at(2));
    figure.mark(Shape::ellipse((16, 19), 9, 8), GOLD.at(3));
    for x in [8, 13, 18, 23] {
        figure.part(Shape::rect((x, 7), 1, 18), place.wall.at(1));
    }
    figure.part(Shape::rect((4, 13), 24, 1), place.wall.at(1));
    figure.picture()
}
