//! "Destructors": how long temporaries last, and constant promotion.

use super::{Card, scribble};
use crate::oracle::{Case, agree, mix, scripts_agree};
use std::ops::RangeInclusive;
use vblank_kit::prelude::*;

const WIDTH: i32 = 320;
const TILE: i32 = 16;
const TABLE: [(i32, u8); 2] = [(5, 6), (7, 8)];
const SPOT: Spot = Spot { x: 1, y: 2 };
static ROW: [i32; 2] = [11, 12];

#[derive(Data, Clone, Copy)]
struct Spot {
    x: i32,
    y: i32,
}

#[cart]
#[inline(never)]
fn promoted(which: i32) -> &'static [i32] {
    match which {
        0 => &[WIDTH / TILE - 1, WIDTH % TILE, -(TILE << 2), !WIDTH],
        1 => &[TABLE[1].0, SPOT.y, (1, 2).1, [3, 4][0]],
        2 => &[(WIDTH > TILE) as i32, TABLE[0].1 as i32, 'a' as i32, {
            1 + 2
        }],
        3 => &[WIDTH / 3; 5],
        4 => &[const { WIDTH.pow(2) }, i32::MAX],
        5 => &ROW,
        6 => &[WIDTH / TILE, 2, 3][1..],
        _ => &[0; 3],
    }
}

#[cart]
#[inline(never)]
fn columns() -> &'static [i32; 2] {
    &[WIDTH / TILE - 1, WIDTH / TILE + 1]
}

#[cart]
#[inline(never)]
fn promoted_parts() -> (
    &'static Spot,
    &'static Option<&'static i32>,
    &'static RangeInclusive<i32>,
    &'static i32,
) {
    (
        &Spot {
            x: WIDTH / TILE,
            ..SPOT
        },
        &Some(&(WIDTH / TILE)),
        &(1..=WIDTH / TILE),
        &Card(WIDTH / TILE).0,
    )
}

#[cart]
#[inline(never)]
fn in_generic<const N: i32>() -> (&'static i32, &'static mut [i32]) {
    (&(N * 2 + 1), &mut [])
}

#[cart]
#[inline(never)]
fn made(number: i32) -> [i32; 2] {
    [number, !number]
}

#[cart]
#[inline(never)]
fn larger<'a>(a: &'a i32, b: &'a i32) -> &'a i32 {
    if a > b { a } else { b }
}

agree! {
    // destructors.scope.const-promotion
    fn a_borrowed_constant_expression_is_static(a, b) {
        let (row, parts, generic) = (promoted(a & 7), promoted_parts(), in_generic::<4>());
        let at = scribble(b) as usize;
        mix([row[at % row.len()], parts.0.x, parts.0.y, *parts.1.unwrap(), *parts.2.end(), *parts.3, *generic.0, generic.1.len() as i32])
    }

    fn a_promoted_count_keeps_its_true_bound(a, b) {
        let counts = columns();
        let side = scribble(a | 0x7_0000) as usize % 2;
        (0..counts[side]).count() as i32 ^ b
    }

    // expr.temporary, items.const.behavior: each use of a constant is a new temporary
    fn a_changed_temporary_is_a_copy(a, b) {
        let (x, mut total) = (a, 0);
        for _ in 0..3 {
            let (row, number) = (&mut [1, 2], &mut { x });
            let ref mut spot = { SPOT };
            (row[0], *number, spot.x) = (row[0] + 1, *number ^ b, spot.x + 1);
            total = mix([total, row[0], *number, spot.x]);
        }
        mix([total, x, SPOT.x])
    }

    // destructors.scope.lifetime-extension
    fn a_let_extends_its_temporaries(a, b) {
        let (plain, part) = (&made(a), &made(b)[1]);
        let (_, nested, _) = (Some(&made(a ^ 1)), [{ &made(b ^ 2) }], &made(3) as &[i32]);
        let chosen = if a > b { &made(4) } else { &made(a ^ 5) };
        let (ref left, _) = (made(b), 0);
        mix([scribble(a), plain[0], *part, nested[0][1], chosen[0], left[1]])
    }

    // destructors.scope.temporary
    fn a_temporary_lasts_for_its_statement(a, b) {
        let mut total = *larger(&made(a)[0], &made(b)[1]);
        for number in made(a).iter() {
            total ^= *number ^ scribble(b);
        }
        match larger(&(a ^ 1), &(b ^ 2)) { found => total ^= scribble(3) ^ *found }
        total
    }

    fn a_reference_may_leave_a_trip_only_if_its_target_does(a, b) {
        let (row, mut total) = (made(a), 0);
        let (mut best, mut cursor) = (&b, &b);
        for number in &row {
            let pair = (larger(best, number), &made(*number)[1]);
            total ^= *cursor ^ *pair.1;
            best = pair.0;
            let near = *number ^ 1;
            cursor = &near;
            total ^= *cursor;
            cursor = best;
        }
        mix([*best, total])
    }
}

scripts_agree! {
    async fn temporaries_outlast_frames(case) {
        let (a, b) = (case.a, case.b);
        let extended = larger(&made(a)[0], &0).abs_diff(0);
        let kept = &made(b);
        for number in made(a).iter() {
            let (first, unused) = (made(*number), made(1));
            frame().await;
            let second = made(first[1] ^ unused[0]);
            frame().await;
            case.result = mix([case.result, *number, second[1], kept[1], extended as i32]);
        }
    }
}
