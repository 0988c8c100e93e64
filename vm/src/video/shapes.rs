//! Rectangles, lines and polygons. Each is the part of its bounding box that is inside every one of
//! some half-planes, so one routine fills them all.

use super::canvas::{Target, place};
use super::geometry::{Area, OBLONG_EDGES, Point};
use super::scene::Item;
use super::span::{Ink, SPAN, mask};
use super::style::Style;
use crate::memory::{Memory, Record};
use fearless_simd::Simd;
use std::mem;
use vblank_rom::video::{MAX_POLYGON_POINTS, POINT_SIZE, sprite, style as bits};

type Corner = [u8; POINT_SIZE as usize];

/// The pixels where `x × per_x + y × per_y + constant ≥ 0`, measured from the entry's origin.
#[derive(Clone, Copy)]
struct HalfPlane {
    per_x: i64,
    per_y: i64,
    constant: i64,
}

/// A shape's bounding box about its origin, and the edges that it pays for. `None` if not valid.
pub(super) fn bounds(entry: Record, style: Style, memory: &Memory) -> Option<(Area, u32)> {
    Some(match style.kind() {
        bits::KIND_RECTANGLE => {
            let (width, height) = (entry.signed(sprite::WIDTH), entry.signed(sprite::HEIGHT));
            (Area::new(0, 0, width, height), 0)
        }
        bits::KIND_LINE => {
            let thickness = entry.unsigned(sprite::THICKNESS);
            let (ends, reach) = (Area::around([Point::default(), end(entry)]), thickness / 2);
            let grow = |size| {
                if thickness > 0 {
                    size + 2 * reach + 1
                } else {
                    0
                }
            };
            let (width, height) = (grow(ends.width()), grow(ends.height()));
            let area = Area::new(ends.left - reach, ends.top - reach, width, height);
            (area, OBLONG_EDGES)
        }
        _ => {
            let corners = corners(entry, memory)?;
            (
                Area::around(corners.iter().map(point)),
                corners.len() as u32,
            )
        }
    })
}

/// The area of a line or a polygon that is valid, and its edges.
pub(super) fn cover(item: &Item, entry: Record, memory: &Memory) -> (u64, u32) {
    if item.style.kind() == bits::KIND_LINE {
        let [x, y] = [end(entry).x, end(entry).y].map(|part| u64::from(part.unsigned_abs()));
        let thickness = entry.unsigned(sprite::THICKNESS) as u64;
        let sides = [(x * x + y * y).isqrt() + 1, thickness];
        return (item.area.cover(sides), OBLONG_EDGES);
    }
    // Even if it is not convex, no more than this is inside all of its edges.
    let area = corners(entry, memory).map_or(0, |corners| twice_area(corners).unsigned_abs() / 2);
    (area, entry.unsigned(sprite::CORNERS) as u32)
}

/// A line's last pixel, from its first.
fn end(entry: Record) -> Point {
    Point {
        x: entry.signed(sprite::END_X) - entry.signed(sprite::X),
        y: entry.signed(sprite::END_Y) - entry.signed(sprite::Y),
    }
}

fn corners<'m>(entry: Record, memory: &'m Memory) -> Option<&'m [Corner]> {
    let count = entry.unsigned(sprite::CORNERS) as u32;
    let bytes = memory.bytes(entry.word(sprite::SOURCE), count * POINT_SIZE)?;
    (count <= MAX_POLYGON_POINTS).then_some(bytes.as_chunks().0)
}

fn point(corner: &Corner) -> Point {
    Point {
        x: Record(corner).signed(0),
        y: Record(corner).signed(2),
    }
}

fn line_sides(entry: Record) -> [HalfPlane; 4] {
    let (x, y) = (i64::from(end(entry).x), i64::from(end(entry).y));
    let length_squared = x * x + y * y;
    // A line of one pixel points to the right.
    let x = if length_squared == 0 { 1 } else { x };
    // The thickness times the length; but the thinnest line has one pixel to each step.
    let breadth = match i128::from(entry.unsigned(sprite::THICKNESS)) {
        1 => x.abs().max(y.abs()),
        thickness => (thickness.pow(2) * i128::from(x * x + y * y)).isqrt() as i64,
    };
    let sides = [
        (x, y, 0),
        (-x, -y, length_squared),
        (-2 * y, 2 * x, breadth),
        (2 * y, -2 * x, breadth - 1),
    ];
    sides.map(|(per_x, per_y, constant)| HalfPlane {
        per_x,
        per_y,
        constant,
    })
}

fn edges(corners: &[Corner]) -> impl Iterator<Item = [(i64, i64); 2]> {
    let mut before = corners.last().map(point).unwrap_or_default();
    corners.iter().map(point).map(move |corner| {
        [mem::replace(&mut before, corner), corner].map(|end| (end.x.into(), end.y.into()))
    })
}

/// Its sign tells which way round the corners go.
fn twice_area(corners: &[Corner]) -> i64 {
    edges(corners).map(|[a, b]| a.0 * b.1 - b.0 * a.1).sum()
}

/// `None` for a polygon with no area.
fn polygon_sides(corners: &[Corner]) -> Option<Vec<HalfPlane>> {
    let winding = twice_area(corners).signum();
    let sides = edges(corners).map(|[a, b]| {
        let (per_x, per_y) = (winding * (a.1 - b.1), winding * (b.0 - a.0));
        // A pixel's centre that is on an edge belongs to the polygon on its right. An edge of no
        // length cuts nothing.
        let tie = i64::from(per_x <= 0 && a != b);
        HalfPlane {
            per_x: 2 * per_x,
            per_y: 2 * per_y,
            constant: per_x * (1 - 2 * a.0) + per_y * (1 - 2 * a.1) - tie,
        }
    });
    (winding != 0).then(|| sides.collect())
}

/// `None` if the shape covers nothing.
fn sides(style: Style, entry: Record, memory: &Memory) -> Option<Vec<HalfPlane>> {
    match style.kind() {
        bits::KIND_RECTANGLE => Some(Vec::new()),
        bits::KIND_LINE => Some(line_sides(entry).into()),
        _ => polygon_sides(corners(entry, memory)?),
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(
    item: &Item,
    entry: Record,
    memory: &Memory,
    target: &mut impl Target<S>,
) {
    let Some(sides) = sides(item.style, entry, memory) else {
        return;
    };
    let Item { origin, area, .. } = *item;
    let ink = Ink {
        keep: 0,
        ..item.style.ink(0)
    };
    for y in area.top..area.bottom {
        let mut first = i64::from(area.left - origin.x);
        let mut last = i64::from(area.right - 1 - origin.x);
        for side in &sides {
            let rest = i64::from(y - origin.y) * side.per_y + side.constant;
            // Most sides cut nothing from what is left of the row, and need no division.
            match (
                first * side.per_x + rest >= 0,
                last * side.per_x + rest >= 0,
            ) {
                (true, true) => {}
                (false, true) => first = -rest.div_euclid(side.per_x),
                (true, false) => last = rest.div_euclid(-side.per_x),
                (false, false) => {
                    last = first - 1;
                    break;
                }
            }
        }
        let (left, right) = (origin.x + first as i32, origin.x + last as i32 + 1);
        for x in (left..right).step_by(SPAN) {
            target.put::<SPAN>(place(x, y), mask(target.simd(), 0..right - x), ink);
        }
    }
}
