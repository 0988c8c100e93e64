//! `for`, and the iterators that it takes.

use crate::oracle::{agree, mix};
use vblank_kit::prelude::*;

#[cart]
fn hash(numbers: impl Iterator<Item = i32>) -> i32 {
    let mut hash = 0;
    for number in numbers {
        hash = mix([hash, number]);
    }
    hash
}

agree! {
    fn ranges(a, b) {
        let (low, high) = (a % 9, b % 9);
        let bytes = hash((250..=255u8).map(|byte| byte as i32));
        mix([hash(low..high), hash(low..=high), hash((low..high).rev()), bytes, hash((a as i8..b as i8).map(|n| n as i32))])
    }

    fn adapters(a, b) {
        let (numbers, step) = ([a, b, 3, 4, 5, 6, 7], (a & 3) as usize);
        mix([
            hash(numbers.iter().copied().step_by(step)),
            hash((0..b & 15).step_by(3).rev()),
            hash(numbers.into_iter().rev().skip((b & 15) as usize).take(3)),
            hash(numbers.iter().enumerate().rev().map(|(at, number)| at as i32 ^ number)),
            hash((10..).zip(&numbers[1..]).map(|(n, number)| n ^ number)),
            hash(numbers.iter().filter(|n| **n > 3).copied().enumerate().map(|(at, n)| at as i32 ^ n)),
        ])
    }

    fn searches(a, b) {
        let numbers = [5, a, 9, b, 5];
        let mut looks = 0;
        let any = numbers.iter().any(|number| { looks += 1; *number < 0 });
        mix([
            looks,
            any as i32,
            numbers.iter().all(|&number| number > 0) as i32,
            numbers.iter().find(|number| **number > 6).copied().unwrap_or(0),
            numbers.iter().filter(|number| **number == 5).count() as i32,
            (0..5).min_by_key(|&at| numbers[at]).unwrap() as i32,
            (0..5).max_by_key(|&at| numbers[at]).unwrap() as i32,
        ])
    }

    fn changes_in_place(a, b) {
        let (mut first, second) = ([a, 2, 3], [b, 5, 6, 7]);
        for (ours, theirs) in first.iter_mut().zip(second) {
            *ours ^= theirs;
        }
        for number in &mut first {
            *number /= 2;
        }
        for number in first {
            first[2] ^= number;
        }
        hash(first.into_iter())
    }

    fn pools(a, b) {
        let mut pool: Pool<i32, 6> = Pool::default();
        for number in 0..a & 7 {
            pool.push(number ^ b);
        }
        pool.retain(|number| *number % 3 != 0);
        for number in &mut pool {
            *number /= 2;
        }
        mix([pool.len() as i32, hash(pool.iter().rev().copied())])
    }
}
