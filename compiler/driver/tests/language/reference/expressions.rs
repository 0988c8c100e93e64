//! "Expressions": what each evaluates, and in what order.

use super::Trace;
use crate::oracle::{Case, agree, mix, scripts_agree};
use std::ops::{Add, AddAssign, BitXorAssign, Index, IndexMut};
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, PartialEq)]
struct Pair {
    x: i32,
    y: i32,
}

#[derive(Data, Clone, Copy)]
enum Level {
    Low = -3,
    Mid,
    High = 300,
}

#[cart]
mod operators {
    use super::*;

    impl Add for Pair {
        type Output = Self;

        fn add(self, other: Self) -> Self {
            Self {
                x: self.x ^ other.y,
                y: other.x,
            }
        }
    }

    impl AddAssign for Pair {
        fn add_assign(&mut self, other: Self) {
            *self = *self + other;
        }
    }

    impl Index<bool> for Pair {
        type Output = i32;

        fn index(&self, is_y: bool) -> &i32 {
            if is_y { &self.y } else { &self.x }
        }
    }

    impl IndexMut<bool> for Pair {
        fn index_mut(&mut self, is_y: bool) -> &mut i32 {
            self.x ^= 64;
            if is_y { &mut self.y } else { &mut self.x }
        }
    }
}

#[cart]
fn toggle<T: BitXorAssign>(items: &mut [T; 2], value: T, trace: &mut Trace) {
    items[trace.note(1, 0)] ^= trace.note(2, value);
}

/// The inner loop never runs, which only the optimiser can see.
#[cart]
#[inline(never)]
#[allow(clippy::eq_op)]
fn stir(state: &mut [u32; 2], number: u32) {
    for _ in 0..50 {
        for step in state[1] % 2..(number ^ number) % 5 {
            state[0] = state[0] * 3 + step;
        }
    }
}

#[cart]
async fn later(number: i32) -> i32 {
    frame().await;
    number
}

#[cart]
fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

agree! {
    fn a_range_indexes_what_was_borrowed_before_it(a, b) {
        let (one, other) = ([a, 2, 3], [b, 6, 7]);
        let (mut array, mut slice): (_, &[i32]) = (&one, &one);
        let by_range = array[{ array = &other; 0..2 }][0];
        let by_number = array[1] ^ array[{ array = &one; 0 }];
        mix([by_range, by_number, slice[{ slice = &other; 1.. }][0], slice[0]])
    }

    fn a_range_with_no_end_has_none_after_a_step(a, _b) {
        let far = ((a as u32 % 9)..).step_by(1 << 28).skip(9).take(6).fold(0, |sum, n| sum ^ n);
        let many = (0u32..).step_by(1 << 29).take(7).count();
        let few = (0..=u32::MAX).take(5).skip(1).sum::<u32>();
        mix([far as i32, many as i32, few as i32])
    }

    fn a_generic_function_is_a_value(a, b) {
        mix([(0..4).fold(a, larger), (0..4).fold(b, core::cmp::max)])
    }

    fn slices_of_different_lengths_make_a_slice(a, b) {
        let rows: &[&[i32]] = &[&[a, 2], &[b], &[]];
        mix([rows[0][1], rows[1][0], rows[2].len() as i32])
    }

    // expr.operand-order
    fn operands_go_from_left_to_right(a, b) {
        let t = &mut Trace::default();
        let pair = Pair { y: t.note(1, a), x: t.note(2, b) } + Pair { x: t.note(3, 1), ..t.note(4, Pair { x: 8, y: b }) };
        let all = (t.note(5, a), [t.note(6, b), t.note(7, a)], t.note(8, 0)..t.note(9, 2), Some(t.note(10, a)));
        let least = t.note(11, a).min(t.note(12, b));
        let cell = t.note(13, [a, b])[t.note(14, 1)] ^ t.note(15, pair)[t.note(16, true)];
        let is_same = t.note(17, pair) == t.note(18, pair);
        mix([t.0, pair.x, all.1[0], all.2.end, least, cell, is_same as i32])
    }

    fn an_operand_is_read_before_the_next_runs(a, b) {
        let (mut x, mut row, mut pair) = (a, [a, b], Pair { x: a, y: b });
        let scalars = (x, { x = b; x }, x == { x ^= 1; x });
        let arrays = (row, { row[0] = 5; row });
        let sum = pair + { pair.x = 9; pair };
        let (first, second) = (pair, Pair { x: 0, y: 0 });
        let mut side = &first;
        let is_same = *side == { side = &second; second };
        pair = Pair { x: pair.y, y: pair.x };
        mix([scalars.0, scalars.1, scalars.2 as i32, arrays.0[0], arrays.1[0], sum.x, is_same as i32, side.x, pair.x, pair.y])
    }

    // expr.assign.evaluation-order, expr.assign.destructure
    fn an_assignment_takes_its_value_first(a, b) {
        let (t, mut row, mut x) = (&mut Trace::default(), [0, 1, 2], a);
        row[t.note(1, 0)] = t.note(2, a);
        row[{ x = b; 1 }] = x;
        (row[t.note(3, 2)], (x, _)) = (t.note(4, x), (row[2], t.note(5, 0)));
        _ = t.note(6, 0);
        mix([t.0, row[0], row[1], row[2], x])
    }

    // expr.compound-assign.operand-order, expr.compound-assign.primitives, expr.compound-assign.trait
    fn a_compound_assignment_does_so_only_for_primitives(a, b) {
        let (t, mut row, mut pairs) = (&mut Trace::default(), [a, b], [Pair { x: a, y: b }]);
        row[t.note(1, 0)] ^= t.note(2, b);
        row[t.note(3, 1)] ^= t.note(4, &a);
        pairs[t.note(5, 0)] += t.note(6, Pair { x: 1, y: 2 });
        pairs[0][t.note(7, true)] ^= t.note(8, 3);
        toggle(&mut row, 6, t);
        mix([t.0, row[0], row[1], pairs[0].x, pairs[0].y])
    }

    // expr.bool-logic.conditional-evaluation, expr.array.repeat-operand
    fn what_is_evaluated_at_all(a, b) {
        let t = &mut Trace::default();
        let lazy = t.note(1, a > 0) && t.note(2, b > 0) || t.note(3, a == b);
        let eager = t.note(4, a > 0) & t.note(5, b > 0) | !t.note(6, a == b);
        let (none, many) = ([t.note(7, a); 0], [t.note(8, b); 40]);
        mix([t.0, lazy as i32, eager as i32, none.len() as i32, many[39]])
    }

    // expr.place-value.place-context: naming a place checks its index, though nothing is read
    fn a_place_is_evaluated_even_if_it_is_not_read(a, b) {
        let row = [a, b];
        let _ = row[a as usize & 3];
        row[b as usize % 3];
        1
    }

    // expr.array.index.trait
    fn only_a_change_calls_index_mut(a, b) {
        let mut pair = Pair { x: a, y: b };
        let read = pair[true] ^ *&pair[false];
        pair[true] = 1;
        let ref mut changed = pair[a > b];
        *changed ^= 2;
        mix([read, pair.x, pair.y])
    }

    // expr.as.numeric, expr.as.enum, expr.as.bool-char-as-int, expr.as.u8-as-char
    fn casts(a, b) {
        let level = [Level::Low, Level::Mid, Level::High][b as usize % 3];
        mix([a as i8 as u16 as i32, a as u8 as i16 as i32, level as u8 as i32, level as i32, Level::High as i8 as i32, a as u8 as char as i32, 'é' as i8 as i32, -1i8 as u32 as i32])
    }

    // expr.loop.label.control-flow, expr.loop.label.ref
    fn a_label_is_in_scope_in_its_condition(a, b) {
        let mut total = 0;
        'outer: for _ in 0..3 {
            #[bound(9)]
            'trip: while { total += 1; if total % 4 == a & 3 { break 'trip; } if total % 3 == b & 1 { continue 'trip; } true } {
                total += 4;
            }
            if total == b {
                break 'outer;
            }
        }
        total
    }

    // expr.loop.for.intro, expr.range
    fn a_range_is_evaluated_once(a, b) {
        let (mut end, mut total, mut state) = (a & 7, 0, [a as u32, b as u32]);
        #[bound(7)]
        for mut step in 0..end {
            (end, step) = (end + 1, step + 2);
            total += step;
        }
        stir(&mut state, b as u32);
        let letters = ('\u{d7fe}'..='\u{e001}').rev().fold(0, |all, letter| mix([all, letter as i32]));
        #[bound(9)]
        for number in a as u32 / 2 * (b == 1) as u32..=u32::MAX {
            total ^= number as i32;
            if number % 8 == 7 {
                break;
            }
        }
        mix([end, total, state[0] as i32, letters, ('a'..'e').count() as i32])
    }
}

scripts_agree! {
    // expr.await.effects
    async fn an_await_may_be_part_of_any_expression(case) {
        let (a, b, mut row) = (case.a, case.b, [0; 3]);
        row[later(1).await as usize] ^= (a ^ 3) ^ later(b).await;
        let pair = Pair { x: later(a).await, y: row[1] };
        if later(a).await > b && later(b).await > 0 {
            case.result = 5;
        }
        case.result ^= mix([pair.x, later(pair.y).await, match later(a & 1).await { 0 if later(b).await > 0 => 1, _ => 2 }]);
    }
}

#[cart]
fn overwritten(mut pair: [i32; 2]) -> i32 {
    pair.copy_from_slice(&[8, 9]);
    pair[1]
}

agree! {
    fn copying_into_a_local_changes_it_and_no_copy_of_it(a, b) {
        let (mut constant, mut varying) = ([1, 2], [a, b]);
        let before = varying;
        constant.copy_from_slice(&[a & 3, b & 3]);
        varying.copy_from_slice(&[8, 9]);
        let trips = (0..constant[1].min(3)).count() as i32;
        let item = [5, 6, 7][constant[0] as usize];
        mix([trips, item, overwritten(before), before[1], varying[0]])
    }

    fn a_closure_can_copy_into_what_it_captures(a, b) {
        let mut pair = [0, 0];
        let mut set = |from: &[i32]| pair.copy_from_slice(from);
        set(&[a, b]);
        pair[0] ^ pair[1]
    }

    fn a_tuple_assignment_may_leave_parts_out(a, b) {
        let (mut first, mut last) = (b, a);
        first ^= last;
        last ^= first;
        let was = first ^ last;
        (first, .., last) = (a, 1, 2, b);
        mix([first, last, was])
    }

    fn a_sign_applies_to_a_reference(a, b) {
        let negated: i32 = -&(a / 2);
        [a > 0, b > 0].iter().any(|it| !it) as i32 + negated
    }
}

#[cart]
#[inline(always)]
fn ignore(_: i32) {}

agree! {
    fn a_changed_copy_leaves_its_source_however_many_copies_go_unused(a, b) {
        let (pair, held) = ((a ^ 2, 0), Some(b ^ 1));
        ignore(pair.0);
        ignore(pair.0);
        let mut copy = pair.0;
        copy ^= 1;
        if let Some(_first) = held {}
        if let Some(_second) = held {}
        if let Some(mut left) = held {
            left ^= 8;
            copy ^= left;
        }
        mix([copy, pair.0, held.unwrap()])
    }
}

scripts_agree! {
    async fn a_borrow_that_is_copied_into_a_slice_lasts(case) {
        let kept = case.a ^ 1;
        frame().await;
        let mut references = [&0];
        references.copy_from_slice(&[&kept]);
        let later = case.b ^ 100;
        frame().await;
        case.result = mix([*references[0], later]);
    }
}
