//! The ground and the cliffs. Both are wholly in one ramp, so that they fade together.

use super::colors::*;
use vblank_kit::prelude::*;

asset!(pub GROUND: Map = ground());
asset!(pub CLIFFS: Map = cliffs());

/// After this many pixels, each layer repeats.
pub const LOOP_HEIGHT: i32 = 384;
const WIDTH: i32 = 224;
const SLAB: (i32, i32) = (56, 64);

/// How far a pixel is from the nearest crack, and how far down and right of its slab's middle.
fn place_in_slab(x: i32, y: i32) -> (f64, f64) {
    let (mut nearest, mut second, mut slope) = (f64::MAX, f64::MAX, 0.0);
    for neighbour in 0..9 {
        let (column, row) = (
            x / SLAB.0 + neighbour % 3 - 1,
            y / SLAB.1 + neighbour / 3 - 1,
        );
        let scatter = |seed| {
            let cell = (
                column.rem_euclid(WIDTH / SLAB.0),
                row.rem_euclid(LOOP_HEIGHT / SLAB.1),
            );
            0.1 + 0.8 * noise(cell.0, cell.1, seed)
        };
        let dx = f64::from(x) - (f64::from(column) + scatter(1)) * f64::from(SLAB.0);
        let dy = f64::from(y) - (f64::from(row) + scatter(2)) * f64::from(SLAB.1);
        let distance = (dx * dx + dy * dy * 0.6).sqrt();
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, slope) = (distance, (dx * 0.6 + dy) / distance.max(1.0));
        }
    }
    (second - nearest, slope)
}

/// A sine that goes round `times` in the height of a layer.
fn ripple(y: i32, times: i32, shift: f64) -> f64 {
    wave(f64::from(y * times) / f64::from(LOOP_HEIGHT) + shift)
}

/// Slabs of rock, which float on fire. A river of it winds down the middle.
fn ground() -> Picture {
    Picture::from_fn(WIDTH, LOOP_HEIGHT, |x, y| {
        let (gap, slope) = place_in_slab(x, y);
        let river = 108.0 + ripple(y, 1, 0.0) * 44.0 + ripple(y, 3, 0.3) * 14.0;
        let heat = (1.0 - (f64::from(x) - river).abs() / 75.0).max(0.0);
        let rough = ripple(y, 23, f64::from(x) / 37.0) * 0.7;
        let inland = gap + rough - 1.2 - heat * heat * 6.0;
        HELL.at(match inland {
            ..-5.0 => 7,
            ..-2.0 => 6,
            ..0.0 if heat > 0.1 => 5,
            ..1.5 => 0,
            ..6.0 if slope < -0.2 => 3,
            ..7.0 if slope > 0.2 => 1,
            _ if noise(x / 2, y / 8, 5) < 0.05 => 1,
            _ => 2,
        })
    })
}

/// Crags that lean in from both sides, nearer than the ground.
fn cliffs() -> Picture {
    let mut picture = Picture::new(WIDTH, LOOP_HEIGHT);
    for n in 0..32 {
        let reach = 14.0 + noise(n, 0, 7) * noise(n, 1, 7) * 34.0;
        let tip = (reach, 8.0 + noise(n, 2, 7) * 10.0);
        let mut crag = Picture::new(52, 56);
        crag.fill(
            Shape::polygon([(0.0, 0.0), tip, (reach * 0.55, 34.0), (0.0, 56.0)]),
            HELL.at(0),
        );
        crag.fill(
            Shape::polygon([(0.0, 0.0), tip, (reach * 0.4, 22.0), (0.0, 26.0)]),
            HELL.at(1),
        );
        crag.fill(Shape::line([(0.0, 0.0), tip]), HELL.at(4));
        crag.fill(Shape::line([tip, (reach * 0.55, 34.0)]), HELL.at(5));
        match n % 2 {
            0 => picture.stamp_wrapped(&crag, 0, n * 12),
            _ => picture.stamp_wrapped(&crag.mirrored(), WIDTH - 4 - crag.width(), n * 12),
        };
    }
    picture
}
