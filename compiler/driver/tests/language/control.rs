//! Branches, loops and patterns.

use crate::oracle::{agree, mix};
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, PartialEq, PartialOrd)]
enum Order {
    Rest,
    Walk(i8),
    Jump { height: i32, is_long: bool },
    Turn(u16, u16),
    Wait(i8),
}

#[cart]
fn order(a: i32, b: i32) -> Order {
    match a.rem_euclid(5) {
        0 => Order::Rest,
        1 => Order::Walk(b as i8),
        2 => Order::Jump {
            is_long: b & 1 == 1,
            height: b,
        },
        3 => Order::Turn(a as u16, b as u16),
        _ => Order::Wait(b as i8),
    }
}

#[cart]
fn half(number: i32) -> Option<i32> {
    (number % 2 == 0).then_some(number / 2)
}

#[cart]
fn eighth(number: i32) -> Option<i32> {
    half(half(half(number)?)?)
}

const LIMIT: i32 = 127;
const STROLL: Order = Order::Walk(1);

agree! {
    fn matches_with_guards(a, b) {
        match order(a, b) {
            STROLL => 99,
            Order::Walk(n) | Order::Wait(n) if n > 1 => n as i32,
            Order::Jump { is_long: true, height } => height,
            Order::Turn(_, y @ 1..=7) => y as i32 * 3,
            Order::Turn(x, ..) if x > 100 => -5,
            Order::Rest | Order::Jump { .. } => 4,
            _ => 6,
        }
    }

    fn matches_by_table(a, b) {
        match order(a, b) {
            Order::Walk(0) => 1,
            Order::Jump { height, .. } if height < 0 => 2,
            Order::Rest | Order::Wait(_) => 3,
            Order::Turn(x, y) => (x ^ y) as i32,
            Order::Walk(n) => n as i32,
            other => matches!(other, Order::Jump { is_long: true, .. }) as i32,
        }
    }

    fn matches_on_numbers_and_tuples(a, b) {
        let first = match a { -1 => 5, 0 | 2 => 6, 1 => 7, 7 if b > 0 => 8, n => n };
        let second = match (a, b > 0) { (..0, true) => 1, (LIMIT, _) => 2, (0..LIMIT, false) => 3, (n, _) => n };
        let third = match b as u8 as char { 'a'..='z' => 1, '\u{7}' => 2, _ => 3 };
        mix([first, second, third])
    }

    fn patterns_bind_by_reference(a, b) {
        let mut pair = (order(a, b), [a, b, 3, 4]);
        if let (Order::Jump { height, .. }, [first, .., last]) = &mut pair {
            *height ^= *first;
            *last = 9;
        }
        let (ref mut changed, _) = pair;
        if let Order::Walk(ref mut steps) = *changed {
            *steps /= 2;
        }
        let &(kept, [_, second, _, last]) = &pair;
        mix([(kept == order(a, b)) as i32, second, last])
    }

    fn if_let_chains_and_let_else(a, b) {
        let Some(x) = half(a) else { return -1 };
        if let Some(y) = half(b) && y > 0 && let None = eighth(b) { x ^ y } else if x < 0 { 1 } else { 2 }
    }

    fn question_marks(a, b) {
        mix([eighth(a).unwrap_or(-1), eighth(b & !7).unwrap()])
    }

    fn labels(a, b) {
        let mut total = 0;
        'rows: for row in 0..6 {
            for column in 0..6 {
                if column == a & 7 {
                    continue 'rows;
                }
                if row * column == b & 15 {
                    break 'rows;
                }
                if column % 2 == 1 {
                    continue;
                }
                total += row + column;
            }
        }
        'sign: {
            if a < 0 {
                break 'sign -total;
            }
            total
        }
    }

    fn bounded_loops(a, b) {
        let (mut rest, mut bits) = (a as u32, 0);
        #[bound(32)]
        while rest != 0 {
            rest /= 2;
            bits += 1;
        }
        let mut waiting = Some(b & 0xff);
        #[bound(9)]
        while let Some(number) = waiting {
            waiting = half(number).filter(|half| *half > 0);
            bits += 100;
        }
        #[bound(8)]
        loop {
            bits += 1;
            if bits % 8 == 0 {
                break bits;
            }
        }
    }

    fn derived_comparisons(a, b) {
        let (x, y) = (order(a, b), order(b, a));
        let (p, q) = ((a & 1, half(b)), (b & 1, half(a)));
        mix([(x == y) as i32, (x < y) as i32, (x >= y) as i32, (x != Order::Rest) as i32, (p <= q) as i32, (p > q) as i32, ([a, 1] == [b, 1]) as i32])
    }

    fn order_of_evaluation(a, b) {
        let (mut x, mut list) = (a >> 8, [1, 2, 3]);
        let sum = x + { x = b >> 8; x };
        let is_less = x < { x /= 5; 4 };
        x += { x /= 3; 2 };
        list[{ x += 1; 1 }] = x;
        let late;
        if a > b { late = 1 } else { late = 2 }
        (list[0], list[2]) = (list[2], list[0]);
        mix([sum, is_less as i32, x, list[0], list[1], late])
    }
}

/// So many operators that the twin declares its slots in batches.
macro_rules! long_runs {
    ($($number:literal)*) => {
        agree! {
            fn long_runs_of_arms_and_statements(a, b) {
                let mut total = match a & 63 {
                    $($number if b != $number => (b >> 8 ^ $number) * 3 + (a & $number) - $number,)*
                    _ => 0,
                };
                $(total = (total ^ $number) / 3 + (b & $number) - 1;)*
                total
            }
        }
    };
}

long_runs! {
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29
    30 31 32 33 34 35 36 37 38 39 40 41
}
