//! Structs, enums, arrays, references and constants.

use crate::oracle::{agree, mix};
use std::mem;
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default, PartialEq)]
struct Point {
    x: i16,
    tag: u8,
    y: i32,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
struct Large {
    points: [Point; 5],
    chosen: Option<Point>,
    id: (u8, i32),
}

#[derive(Data, Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Low = -3,
    Middle = 300,
    High = 7,
}

#[derive(Data)]
struct Stage {
    name: &'static str,
    speeds: &'static [i16],
    next: Option<&'static Stage>,
}

const LAST: Stage = Stage {
    name: "end",
    speeds: &[],
    next: None,
};
const STAGES: [Stage; 2] = [
    Stage {
        name: "meadow",
        speeds: &[3, -4, 5],
        next: Some(&LAST),
    },
    Stage {
        name: "cave",
        speeds: &[9],
        next: None,
    },
];
static LEVELS: [Level; 3] = [Level::Low, Level::Middle, Level::High];

#[cart]
fn point(a: i32, b: i32) -> Point {
    Point {
        y: b,
        x: a as i16,
        tag: (a ^ b) as u8,
    }
}

#[cart]
#[inline(never)]
fn changed(mut large: Large, at: usize) -> Large {
    large.points[at].y ^= 1;
    large.chosen = Some(large.points[at]);
    large
}

#[cart]
fn larger<'a>(first: &'a mut i32, second: &'a mut i32) -> &'a mut i32 {
    if *first > *second { first } else { second }
}

#[cart]
#[inline(never)]
fn promoted(is_first: bool) -> &'static [i32] {
    if is_first { &[1, 2 + 3] } else { &[7, 8, 9] }
}

#[cart]
fn total(numbers: &[i32]) -> i32 {
    numbers
        .iter()
        .fold(0, |total, number| mix([total, *number]))
}

agree! {
    fn values_are_copied(a, b) {
        let first = Large { points: [point(a, b); 5], ..Large::default() };
        let mut second = changed(first, a as usize % 5);
        let third = second;
        second.id.1 = b;
        second.points[1] = Point { tag: 1, ..second.points[2] };
        mix([(first == third) as i32, third.id.1, second.id.1, third.chosen.unwrap().y, second.points[1].x as i32, first.points[a as usize % 5].y])
    }

    fn indices_are_checked(a, b) {
        let mut grid = [[0u8; 3]; 8];
        grid[a as usize][(b & 3) as usize] = 5;
        grid.iter().position(|row| row.contains(&5)).unwrap() as i32
    }

    fn references(a, b) {
        let (mut x, mut y) = (a, b);
        *larger(&mut x, &mut y) /= 2;
        let near = &x;
        let far: &i32 = &&near;
        let mut which = &y;
        if a & 1 == 0 {
            which = far;
        }
        mix([x, y, *which, near ^ far])
    }

    fn slices(a, b) {
        let mut numbers = [a, b, 3, 4, 5, 6];
        let (low, high) = numbers.split_at_mut((a & 3) as usize);
        high.reverse();
        low.fill(b / 2);
        numbers.swap(0, 5);
        numbers[4..].copy_from_slice(&[a, 1]);
        let part = &numbers[(b & 3) as usize..=(a & 7) as usize];
        mix([total(&numbers), total(part), part.len() as i32, part.last().copied().unwrap_or(-1), numbers.contains(&7) as i32, numbers.get(b as usize).is_some() as i32])
    }

    fn constant_tables(a, b) {
        let stage = &STAGES[(a & 1) as usize];
        let mut sum = 0;
        for speed in stage.speeds {
            sum += *speed as i32;
        }
        for letter in stage.name.bytes() {
            sum += letter as i32;
        }
        let level = LEVELS[b.rem_euclid(3) as usize];
        let after = stage.next.map_or(0, |next| next.name.len());
        mix([sum, level as i32, (level < Level::High) as i32, after as i32, (stage.name == "cave") as i32, const { 6 * 7 }])
    }

    fn borrowed_constants_outlive_their_function(a, b) {
        let (first, second) = (promoted(a > 0), promoted(b > 0));
        mix([total(first), total(second)])
    }

    fn options(a, b) {
        let mut held = (a > 0).then(|| point(a, b));
        if let Some(point) = held.as_mut() {
            point.y /= 2;
        }
        let old = held.replace(point(b, a));
        let taken = held.take().and_then(|point| point.y.checked_add(1)).or(Some(3));
        mix([old.unwrap_or_default().y, taken.expect("it has a default"), held.is_none() as i32, old.is_some_and(|point| point.x > 1) as i32])
    }

    fn moves_through_mem(a, b) {
        let (mut first, mut second) = (changed(Large::default(), 1), Large { id: (1, a), ..Default::default() });
        mem::swap(&mut first, &mut second);
        let id = mem::replace(&mut first.id.1, b);
        mix([id, first.id.1, mem::take(&mut second).points[1].y, second.points[1].y])
    }
}

#[cart]
#[inline(never)]
fn sliced(which: i32) -> &'static [i32] {
    const TABLE: [i32; 2] = [40, 8];
    match which & 3 {
        0 => &[1, 2][..],
        1 => [7, 8, 9].as_slice(),
        2 => &[TABLE[0], TABLE[1] / 4],
        _ => &[(3, 4).1],
    }
}

#[cart]
fn share<const PARTS: i32>() -> i32 {
    if PARTS != 0 { total(&[100 / PARTS]) } else { 0 }
}

agree! {
    fn whatever_is_made_of_constants_outlives_its_function(a, b) {
        let (first, second) = (sliced(a), sliced(b));
        mix([total(first), total(second), share::<0>(), share::<7>()])
    }
}
