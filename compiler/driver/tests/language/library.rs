//! Slices, `Option`, `Result`, `Ordering` and conversions; and that each mirror is tested and listed.

use crate::oracle::{agree, mix};
use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::path::Path;
use std::{array, fs};
use vblank_kit::prelude::*;

#[cart]
#[inline(never)]
fn hash(numbers: &[i32]) -> i32 {
    numbers.iter().fold(3, |all, it| mix([all, *it]))
}

#[cart]
fn maybe(number: Option<i32>) -> i32 {
    number.map_or(-7, |it| it ^ 99)
}

#[derive(Data, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Card {
    rank: Reverse<i8>,
    marks: [u8; 2],
}

#[derive(Data, Clone, Copy, PartialEq, Debug)]
enum Refusal {
    Odd,
    Large(i32),
}

#[cart]
fn halve(number: i32) -> Result<i32, Refusal> {
    let even = (number % 2 == 0).then_some(number).ok_or(Refusal::Odd)?;
    if even > 1000 {
        Err(even).map_err(Refusal::Large)
    } else {
        Ok(even / 2)
    }
}

#[derive(Data)]
struct Purse<'a> {
    coins: &'a mut i32,
    prices: &'a [i32],
}

#[cart]
impl Purse<'_> {
    #[inline(never)]
    fn buy(&mut self, item: usize) {
        *self.coins -= self.prices[item];
    }
}

/// Zero matches anything, but only from the left.
#[derive(Data)]
struct Wild(i32);

#[cart]
impl PartialEq for Wild {
    fn eq(&self, other: &Self) -> bool {
        self.0 == 0 || self.0 == other.0
    }
}

agree! {
    fn which_side_each_item_is_compared_from(a, b) {
        let (all, one) = ([Wild(a), Wild(1), Wild(a)], [Wild(b)]);
        let (first, last) = (&all[..1], &all[1..]);
        mix([all.starts_with(&one), all.ends_with(&one), all.contains(&one[0]), first == one, one == first, last == one].map(i32::from))
    }

    fn repeat_has_no_position_to_overflow(a, b) {
        let far = core::iter::repeat(a).step_by(1 << 31).take(3).fold(b, |all, it| mix([all, it]));
        far ^ core::iter::repeat(b).skip(u32::MAX as usize).nth(1).unwrap()
    }

    fn parts_of_slices(a, b) {
        let (mut numbers, from, to) = ([a, 1, 2, b, 4], a as u32 as usize % 7, b as u32 as usize % 7);
        if let Some(part) = numbers.get_mut(from..) {
            part.split_first_mut().iter_mut().for_each(|(first, _)| **first ^= 8);
            part.split_last_mut().into_iter().for_each(|(last, rest)| *last ^= rest.len() as i32);
        }
        let found = [numbers.get(from..to), numbers.get(from..=to), numbers.get(..to), numbers.get(..=to), numbers.get(..)];
        let some = &numbers[from.min(5)..];
        mix([
            maybe(some.first().copied()) ^ maybe([b].first_mut().map(|it| *it / 2)),
            mix(found.map(|part| maybe(part.map(hash)))),
            maybe(some.split_first().map(|(first, rest)| first ^ hash(rest))),
            maybe(some.split_last().map(|(last, rest)| last ^ hash(rest))),
            mix([some.starts_with(&[2]), some.ends_with(&[b, 4]), *some == [4], *some < numbers[..], some.is_sorted()].map(|it| it as i32)),
            some.cmp(&numbers[to.min(5)..]) as i32,
        ])
    }

    fn windows_and_chunks(a, b) {
        let (mut numbers, size) = ([a, 1, 2, b, 4, 5, 6], b as u32 as usize % 9);
        numbers.chunks_mut(size).skip(1).for_each(|chunk| chunk.reverse());
        numbers.chunks_exact_mut(size).for_each(|chunk| chunk[0] ^= 1);
        let join = |all, part: &[i32]| mix([all, hash(part)]);
        mix([numbers.windows(size).rev().fold(0, join), numbers.chunks(size).rev().fold(0, join), numbers.chunks_exact(size).fold(0, join)])
    }

    fn moving_items(a, b) {
        let (mut numbers, mut next): ([i32; 7], _) = (array::from_fn(|at| a ^ at as i32), b);
        numbers.rotate_left(a as u32 as usize % 9);
        numbers[1..].rotate_right(b as u32 as usize % 8);
        numbers.copy_within(1..5, a as u32 as usize % 4);
        numbers.copy_within(..2, 1);
        let before = hash(&numbers);
        numbers[5..].fill_with(|| { next /= 2; next });
        numbers[..2].clone_from_slice(&[b, 9]);
        numbers.as_mut_slice()[6] ^= 1;
        before ^ hash(&numbers)
    }

    fn sorting(a, b) {
        let numbers: [i32; 23] = array::from_fn(|at| mix([a, b, at as i32, 0]) % 9);
        let (mut all, count) = ([numbers; 6], b as u32 as usize % 24);
        all[0][..count].sort();
        all[1].sort_by(|x, y| (y / 3).cmp(&(x / 3)));
        all[2].sort_by_key(|it| (Reverse(it % 2), it / 4));
        all[3].sort_unstable();
        all[4].sort_unstable_by(|x, y| y.cmp(x));
        all[5].sort_unstable_by_key(|it| Reverse(*it));
        mix(all.map(|it| hash(it.as_slice())))
    }

    fn searching(a, b) {
        let (all, wanted) = ([-9, -1, 0, 2, 7, 100, 127, 255], a);
        let sorted = &all[..b as u32 as usize % 9];
        let found = [sorted.binary_search(&wanted), sorted.binary_search_by(|it| it.cmp(&wanted)), sorted.binary_search_by_key(&wanted, |it| it * 2)];
        mix(found.map(|it| it.unwrap_or_else(|at| at + 100) as i32)) ^ sorted.partition_point(|it| *it < wanted) as i32
    }

    fn the_rest_of_a_pattern(a, b) {
        const PATH: [i32; 3] = [4, 5, 6];
        let mut snake = [a, 2, b, 4];
        let [head, tail @ ..] = snake;
        let [_, middle @ .., _] = &mut snake;
        middle[1] ^= head;
        let ([_, _, _, _, none @ ..], [_, ahead @ ..]) = (&snake, &PATH);
        let sliced = match &snake[a as u32 as usize % 5..] {
            [2, rest @ ..] | [rest @ .., 4] => hash(rest),
            all @ [..] => all.len() as i32,
        };
        let ([_, fixed @ ..], [_, lent @ ..]) = ([7, 8, 9], [&a, &b, &head]);
        mix([hash(&fixed), lent[0] ^ lent[1], hash(&tail), hash(&snake), hash(none), hash(ahead), sliced])
    }

    fn constructors_as_functions(a, b) {
        [a, b].map(Reverse).into_iter().map(Ok::<_, ()>).flatten().min().unwrap().0
    }

    fn options(a, b) {
        let (x, y) = (a.checked_mul(3), b.checked_add(a).filter(|it| it % 2 == 0));
        let (mut first, mut second, mut third) = (x, y, y);
        *first.get_or_insert(5) ^= *second.get_or_insert_with(|| 6) ^ *x.clone().insert(2);
        first.iter_mut().for_each(|it| *it /= 2);
        let found = [x.and(y), x.xor(y), x.zip(y).map(|it| it.0 ^ it.1), third.take_if(|it| *it > 0), third, first, second];
        mix([mix(found.map(maybe)), x.map_or_else(|| 4, |it| it / 3), maybe(x.map(Some).flatten()), maybe(y.iter().next().cloned()), maybe({ y }.as_mut().copied())])
    }

    fn results(a, b) {
        let (x, y) = (halve(a), halve(b).and_then(halve));
        let code = |refusal| if let Refusal::Large(size) = refusal { size } else { 1 };
        mix([
            mix([x.is_ok(), y.is_err(), x.is_ok_and(|it| it > 0), x == y].map(|it| it as i32)),
            mix([x.ok(), y.err().map(code), x.as_ref().ok().copied()].map(maybe)),
            x.map(|it| it + 1).unwrap_or_else(code),
            y.or_else(|_| x).map_or(8, |it| it / 2) ^ y.unwrap_or_default() ^ x.unwrap_or(3),
            if a > 7 { x.unwrap() } else if b > 7 { x.ok().ok_or_else(|| 0).expect("it is even") } else { 0 },
        ])
    }

    fn orderings(a, b) {
        let card = |n: i32| Card { rank: Reverse(n as i8), marks: [(n >> 8) as u8, (n >> 16) as u8] };
        let (order, x, y) = (a.cmp(&b), card(a), card(b));
        let word = match x.cmp(&y) {
            Ordering::Less => 5,
            Ordering::Equal => 6,
            Ordering::Greater => 7,
        };
        let orders = [order.reverse(), x.rank.cmp(&y.rank).then(order), (a & 1).cmp(&0).then_with(|| order), x.partial_cmp(&y).unwrap()];
        let tests = [order.is_eq(), order.is_ne(), order.is_lt(), order.is_le(), order.is_gt(), order.is_ge(), order == Ordering::Less];
        mix([word, mix(orders.map(|it| it as i32)), mix(tests.map(|it| it as i32)), x.clone().max(y).rank.0 as i32, x.marks[0] as i32])
    }

    fn conversions(a, b) {
        let small: Option<i8> = (b as u32).try_into().ok();
        let bytes = (a as u32).to_le_bytes();
        mix([
            usize::try_from(a).map_or(-1, |it| (it / 2) as i32),
            u16::try_from(b).map_or(-1, |it| it.swap_bytes() as i32),
            maybe(small.map(|it| it as i32)) ^ maybe(i32::try_from(a as u32).ok()),
            i32::from_be_bytes(bytes),
            i16::from_le_bytes((b as i16).to_be_bytes()) as i32,
            bytes[3] as i32,
        ])
    }

    fn more_of_integers(a, b) {
        let (x, y, z) = (a as u8, b as u8, a as i16);
        mix([
            mix([a.checked_rem(b), a.checked_neg(), a.checked_shl(b as u32), a.checked_shr(b as u32)].map(maybe)),
            mix([a.midpoint(b), x.midpoint(y) as i32, z.count_zeros() as i32, a.overflowing_mul(b).1 as i32]),
            mix([a.overflowing_add(b).1, x.overflowing_sub(y).1, a.is_positive(), x.checked_sub(y).is_none_or(|it| it > 9)].map(|it| it as i32)),
            x.cast_signed() as i32 ^ z.cast_unsigned() as i32 ^ *(a..=b).start(),
            maybe(x.checked_add_signed(b as i8).map(|it| it as i32)),
            match b & 3 {
                0 => x.next_power_of_two() as i32,
                1 => x.next_multiple_of(y) as i32,
                2 => a.ilog10() as i32,
                _ => x.ilog10() as i32,
            },
        ])
    }

    fn a_struct_that_borrows(a, b) {
        let mut coins = a;
        let mut purse = Purse { coins: &mut coins, prices: &[3, b] };
        purse.buy(0);
        purse.buy(a as usize & 1);
        coins
    }

    fn functions_inside_functions(a, b) {
        fn cell(x: i32, y: i32) -> i32 {
            let mut cell = x;
            #[bound(2)]
            while cell & 3 == 3 {
                cell -= 2;
            }
            mix([cell, y])
        }
        cell(a, b) ^ [a, b].into_iter().fold(0, cell)
    }

    fn the_ends_of_a_word(a, b) {
        let least = [a as u16 as usize, b as u16 as usize].into_iter().fold(usize::MAX, usize::min);
        let most = (a as isize).max(isize::MIN);
        let lowest: i8 = -(128);
        mix([least as i32, most as i32, usize::MAX as u32 as i32, lowest as i32])
    }
}

macro_rules! quoting {
    ($sum:expr) => {
        #[cart]
        fn quoted() -> &'static str {
            stringify!($sum)
        }
    };
}

quoting!(3 + 1);

#[test]
fn a_macros_expression_is_quoted_as_it_is() {
    assert_eq!(quoted(), "3 + 1");
}

/// The text of the Rust files in a folder and those in it.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let read = |path: std::path::PathBuf| match path.is_dir() {
        true => sources(&path),
        false => vec![(
            path.file_stem().unwrap().display().to_string(),
            fs::read_to_string(path).unwrap(),
        )],
    };
    paths.flat_map(read).collect()
}

/// `VBLANK_BLESS=1` writes the table.
#[test]
fn each_mirror_is_called_by_these_tests_and_is_in_the_manual() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let tests: String = sources(&root.join("tests/language"))
        .into_iter()
        .map(|it| it.1)
        .collect();
    let (mut rows, mut untested) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (_, source) in sources(&root.join("../kit/src/mirrors")) {
        let mut row = None;
        for line in source.lines().map(str::trim) {
            if let Some(name) = line.strip_prefix("// In the manual: ") {
                row = Some(name.to_owned()).filter(|name| name != "nothing");
            }
            let name = line
                .strip_prefix("fn ")
                .and_then(|it| it.split(['(', '<']).next());
            if let (Some(row), Some(name)) = (&row, name.filter(|it| !it.starts_with('_'))) {
                let ways = [".{}(", ".{}::<", "::{}(", "::{})"];
                if !ways
                    .iter()
                    .any(|way| tests.contains(&way.replace("{}", name)))
                {
                    untested.push(format!("{row}: {name}"));
                }
                rows.entry(row.clone()).or_default().push(name.to_owned());
            }
        }
    }
    assert!(untested.is_empty(), "{untested:#?}");
    let mut table = String::from("| of | methods |\n|---|---|\n");
    for (row, mut names) in rows {
        names.sort();
        names.dedup();
        table += &format!("| {row} | `{}` |\n", names.join(" "));
    }
    let path = root.join("../../docs/language.md");
    let manual = fs::read_to_string(&path).unwrap();
    let start = manual.find("| of | methods |").unwrap();
    let end = start + manual[start..].find("\n\n").unwrap() + 1;
    if std::env::var_os("VBLANK_BLESS").is_some() {
        return fs::write(path, [&manual[..start], &table, &manual[end..]].concat()).unwrap();
    }
    assert_eq!(manual[start..end], table);
}
