//! The walls round each arena. Inside them it is black, but for the lines of a summoning circle.

use super::colors::*;
use vblank_kit::prelude::*;

asset!(pub WATER_HALL: Map = hall(CIRCLE_LOOKS[0], FOAM));
asset!(pub EARTH_HALL: Map = hall(CIRCLE_LOOKS[1], JADE));
asset!(pub FIRE_HALL: Map = hall(CIRCLE_LOOKS[2], FLAME));
asset!(pub ENERGY_HALL: Map = hall(CIRCLE_LOOKS[3], VOLT));

// The same circles, lit.
asset!(pub CIRCLES: Sheet = CIRCLE_LOOKS.map(|(element, points)| summoning_circle(element.at(1), points)));

/// Each element's colours, and the points of its star.
const CIRCLE_LOOKS: [(Ramp, i32); 4] = [(WATER, 9), (EARTH, 4), (FUR, 7), (STORM, 8)];
const WALL: i32 = 8;
/// Where the floor starts and ends. The score and the hearts go under the front wall.
const TOP: i32 = 26;
const BOTTOM: i32 = 204;

fn hall((element, points): (Ramp, i32), gem: Ramp) -> Picture {
    let mut hall = Picture::new(320, 224);
    let ink = element.darkest().mix(Color::BLACK, 10);
    hall.stamp(&summoning_circle(ink, points), 80, 35);
    let stone = STONE.mix(element.at(2), 28);
    let bricks = [0, 1, 2].map(|seed| brick(stone, seed));
    let pick = |x, y| &bricks[(noise(x, y, 3) * 2.99) as usize];
    for y in (TOP - 14..BOTTOM).step_by(16) {
        for x in [0, 320 - WALL] {
            hall.stamp(&pick(x, y).quarter_turned(1).mirrored(), x, y);
        }
    }
    for x in (0..=320).step_by(16) {
        // The back wall rises into the dark, a course at a time.
        for course in 1..=4 {
            let shaded = brick(
                stone.mix(Color::BLACK, [0, 35, 60, 60][course - 1]),
                x as u32 % 3,
            );
            let course = course as i32;
            hall.stamp(&shaded, x - course % 2 * 8, TOP - course * WALL);
        }
        hall.stamp(pick(x, BOTTOM), x, BOTTOM);
    }
    let stud = stud(gem);
    for x in [0, 78, 156, 234, 312] {
        hall.stamp(&stud, x, TOP - WALL).stamp(&stud, x, BOTTOM);
    }
    for y in [78, 142] {
        hall.stamp(&stud, 0, y).stamp(&stud, 320 - WALL, y);
    }
    hall
}

fn brick(stone: Ramp, seed: u32) -> Picture {
    Picture::from_fn(16, WALL, |x, y| {
        stone.at(match (x, y) {
            (15, _) | (_, 7) => 0,
            (1..6, 0) => 4,
            (0, _) | (_, 0) => 3,
            (14, _) | (_, 6) => 1,
            _ if noise(x / 2, y, seed) < 0.14 => 1,
            _ => 2,
        })
    })
}

fn stud(gem: Ramp) -> Picture {
    let mut figure = Figure::new(WALL, WALL);
    figure.part(
        Shape::rect((0, 0), WALL, WALL),
        Paint::bevel(GOLD, 1).darker(),
    );
    figure.part(Shape::circle((4, 4), 2.9), Paint::glow(gem));
    figure.picture()
}

fn summoning_circle(ink: Color, points: i32) -> Picture {
    let mut floor = Picture::new(160, 160);

    let center = Joint::at(80, 80);
    let rim = |i: i32, of: i32, radius: i32| center.turn(360 * i / of).go(0, -radius);
    for radius in [76, 64, 20] {
        let ring = Shape::circle(center, radius).minus(Shape::circle(center, radius - 1));
        floor.fill(ring, ink);
    }
    for i in 0..points {
        let across = i + if points > 4 { 2 } else { 1 };
        floor.fill(
            Shape::line([rim(i, points, 63), rim(across, points, 63)]),
            ink,
        );
    }
    for i in 0..24 {
        let corner = |n| {
            (
                (noise(i, n, 1) * 2.99) as i32 * 3 - 3,
                [-3, 3, -3, 3][n as usize],
            )
        };
        floor.fill(
            Shape::line([0, 1, 2, 3].map(corner)).on(rim(i, 24, 70)),
            ink,
        );
    }
    floor
}
