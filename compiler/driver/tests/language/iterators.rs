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

/// Gives `None` after every third number, and then goes on.
#[derive(Data, Clone)]
struct Stutter<'a>(&'a i32, i32);

#[cart]
impl Iterator for Stutter<'_> {
    type Item = i32;

    fn next(&mut self) -> Option<Self::Item> {
        self.1 += 1;
        (self.1 % 4 != 0).then_some(self.0 ^ self.1)
    }
}

#[cart]
fn evens(numbers: &[i32]) -> impl DoubleEndedIterator<Item = &i32> + Clone {
    numbers.iter().filter(|number| *number % 2 == 0)
}

#[cart]
fn up_to(end: i32) -> impl Iterator<Item = u8> {
    0..end as u8
}

#[cart]
fn two_of(numbers: &mut impl Iterator<Item = i32>) -> i32 {
    mix([numbers.next().unwrap_or(-1), numbers.next().unwrap_or(-2)])
}

agree! {
    fn adapters_in_any_order(a, b) {
        let (numbers, n) = ([a, 8, b, 3, 4, -5, 6, 7], (a & 3) as usize);
        let all = || numbers.into_iter();
        let mut calls = 0;
        mix([
            hash(all().filter(|it| *it > 0).take(n)),
            hash(all().filter(|it| *it > 3).skip(n).step_by(2)),
            hash(all().map(|it| { calls = mix([calls, it]); it }).skip(2).take(n)),
            hash(all().inspect(|it| calls = mix([calls, *it])).step_by(3).take(n)),
            hash(all().map(|it| it / 2).enumerate().rev().map(|(at, it)| at as i32 ^ it)),
            hash(all().filter(|it| it % 2 == 0).rev().zip(1..).map(|(it, at)| it ^ at)),
            hash((0..).zip(evens(&numbers)).map(|(at, it)| it ^ at)),
            hash(all().skip_while(|it| *it < 8).take_while(|it| *it != 4)),
            hash(all().filter_map(|it| it.checked_mul(b)).rev()),
            hash(all().map_while(|it| it.checked_add(b))),
            hash(all().scan(1, |total, it| { *total ^= it; (it != 6).then_some(*total) })),
            hash(all().take(n).chain(Some(b)).chain(0..3).rev()),
            hash(all().chain([1, 2]).skip(7).take(n)),
            hash(evens(&numbers).cloned().enumerate().map(|(at, it)| at as i32 ^ it)),
            calls,
        ])
    }

    fn flattening(a, b) {
        let (grid, mut slots) = ([[a, 2], [3, b]], [Some(a), None, b.checked_neg()]);
        slots.iter_mut().flatten().for_each(|it| *it /= 2);
        let mut full = slots.iter().flatten().copied();
        mix([
            two_of(&mut full),
            hash(full),
            hash(grid.iter().flatten().copied().rev()),
            hash((0..a & 3).flat_map(|y| (y..3).map(move |x| x * 10 + y)).skip(1).take(4)),
            grid.into_iter().flatten().any(|it| it < 0) as i32,
            hash([u8::try_from(a), u8::try_from(b)].into_iter().flatten().map(|byte| byte as i32)),
        ])
    }

    fn using_up(a, b) {
        let numbers = [5, a, -9, b, 5];
        let (all, pairs) = (|| numbers.into_iter(), || numbers.into_iter().zip(0..));
        mix([
            all().min().unwrap(),
            *numbers.iter().max().unwrap(),
            pairs().min_by(|x, y| x.0.cmp(&y.0)).unwrap().1,
            pairs().max_by(|x, y| x.0.cmp(&y.0)).unwrap().1,
            all().skip_while(|it| *it > 0).last().unwrap(),
            all().reduce(|x, y| mix([x, y])).unwrap(),
            all().map(|it| it % 7).product(),
            all().map(|it| it % 7).sum(),
            all().find_map(|it| it.checked_sub(b).filter(|it| *it < 0)).unwrap_or(1),
            all().position(|it| it == b).unwrap() as i32,
            all().rposition(|it| it == a).unwrap() as i32,
            all().rfind(|it| *it < 5).unwrap(),
            all().nth(a as usize).unwrap_or(2),
            all().nth_back(b as usize).unwrap_or(3),
            all().map(|it| it).take(a as usize).len() as i32,
        ])
    }

    fn part_way_through(a, b) {
        let numbers = [a, 1, 2, b, 4, 5, 6, 7, 8, 9];
        let mut each = numbers.iter().copied().enumerate().skip(1).map(|(at, it)| at as i32 ^ it);
        let mut found = [two_of(&mut each), each.len() as i32, each.nth(a as usize & 1).unwrap(), 0, 0, 0, 0];
        found[3] = hash(each.by_ref().take(b as usize & 3));
        found[4] = each.any(|it| it < 0) as i32;
        let mut ends = numbers.iter().filter(|it| **it != 2);
        found[5] = mix([*ends.next_back().unwrap(), *ends.find(|it| **it > 0).unwrap(), hash(ends.clone().copied())]);
        let mut short = numbers.into_iter().take_while(|it| *it != 4);
        let mut rest = numbers.into_iter();
        found[6] = hash(short.by_ref()) ^ two_of(&mut short) ^ hash(rest.by_ref().zip(0..a & 3).map(|it| it.0));
        mix([mix(found), hash(each), hash(ends.rev().copied()), hash(rest)])
    }

    fn ranges_part_way_through(a, b) {
        let (mut up, mut all, mut on) = (a % 4..b % 4, a as u8 | 252..=255, 7..);
        let firsts = [up.next().unwrap_or(9), up.next_back().unwrap_or(9), two_of(&mut on), on.next().unwrap()];
        let mut hash = mix(firsts) ^ all.next_back().unwrap() as i32;
        #[bound(3)]
        while let Some(byte) = all.next() {
            hash = mix([hash, byte as i32]);
        }
        mix([hash, all.is_empty() as i32, up.start, up.end, up_to(b).map(|byte| byte as i32).sum()])
    }

    fn an_iterator_of_ones_own(a, b) {
        let mut own = Stutter(&a, b & 7);
        let mut total = two_of(&mut own) ^ own.next().unwrap_or(5);
        #[bound(3)]
        for number in &mut own {
            total = mix([total, number]);
        }
        let mut chained = own.clone().chain([8, 9]);
        mix([
            total,
            hash(own.clone().map(|it| it / 2).take(2)),
            hash((0..5).zip(own).map(|(at, it)| at ^ it)),
            two_of(&mut chained),
            two_of(&mut chained),
            two_of(&mut chained),
        ])
    }

    fn made_from_nothing(a, b) {
        use core::iter;
        let mut count = a & 7;
        mix([
            hash(iter::once(a).chain(iter::empty()).chain(iter::repeat_n(b, 2))),
            hash(iter::repeat(a).skip(9).take(3)),
            hash(iter::successors(Some(b), |it| it.checked_mul(300)).take(5)),
            hash(iter::from_fn(|| { count += 1; (count < 9).then_some(count) }).take(20)),
            hash(iter::zip([a, b], 1..).map(|(it, at)| it / at)),
            (0_u32..).take(usize::try_from(u32::MAX).unwrap()).skip(0xffff_fffd).take(10).map(|_| 1).sum(),
        ])
    }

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

    fn peeking(a, b) {
        let mut pulled = 0;
        let mut numbers = (0..a & 7).map(|it| { pulled += 1; it ^ b }).peekable();
        let first = numbers.peek().copied() == numbers.peek().copied();
        let even = numbers.next_if(|it| it & 1 == 0).unwrap_or(-1);
        if let Some(next) = numbers.peek_mut() {
            *next /= 2;
        }
        let equal = numbers.next_if_eq(&(b / 2)).is_some();
        let taken = hash(numbers.by_ref().take(2));
        let more = numbers.peek().is_some();
        let rest = hash(numbers.skip(a as usize & 1).chain([3]));
        mix([first as i32, even, equal as i32, taken, more as i32, rest, pulled])
    }

    fn runs_of_letters(a, b) {
        let (mut letters, mut runs) = (["aab", "", "éééz!"][a as u32 as usize % 3].chars().peekable(), b);
        #[bound(8)]
        while let Some(letter) = letters.next() {
            runs = mix([runs, (letters.peek() == Some(&letter)) as i32]);
        }
        runs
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
