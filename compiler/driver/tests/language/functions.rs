//! Methods, generics, traits, operators and closures.

use crate::oracle::{agree, mix};
use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg};
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default, PartialEq)]
struct Mod7(i32);

#[derive(Data, Clone, Copy)]
struct Parity(i32);

#[derive(Data)]
struct Ring<T, const N: usize> {
    items: [T; N],
}

#[cart]
mod operators {
    use super::*;

    impl From<i32> for Mod7 {
        fn from(number: i32) -> Self {
            Self(number.rem_euclid(7))
        }
    }

    impl Add for Mod7 {
        type Output = Self;

        fn add(self, other: Self) -> Self::Output {
            Self::from(self.0 + other.0)
        }
    }

    impl AddAssign<i32> for Mod7 {
        fn add_assign(&mut self, other: i32) {
            *self = *self + other.into();
        }
    }

    impl Mul<Mod7> for i32 {
        type Output = Mod7;

        fn mul(self, other: Mod7) -> Mod7 {
            Mod7::from(self % 7 * other.0)
        }
    }

    impl Neg for Mod7 {
        type Output = Self;

        fn neg(self) -> Self {
            -1 * self
        }
    }

    impl PartialEq for Parity {
        fn eq(&self, other: &Self) -> bool {
            (self.0 ^ other.0) & 1 == 0
        }
    }

    impl<T, const N: usize> Index<i32> for Ring<T, N> {
        type Output = T;

        fn index(&self, at: i32) -> &T {
            &self.items[at.rem_euclid(N as i32) as usize]
        }
    }

    impl<T, const N: usize> IndexMut<i32> for Ring<T, N> {
        fn index_mut(&mut self, at: i32) -> &mut Self::Output {
            &mut self.items[at.rem_euclid(N as i32) as usize]
        }
    }
}

#[derive(Data, PartialEq)]
struct Labelled(Parity, u8);

#[cart]
trait Weigh {
    const BASE: i32;

    fn weight(&self) -> i32;

    fn doubled(&self) -> i32 {
        self.weight() * 2 + Self::BASE
    }
}

#[cart]
impl Weigh for Mod7 {
    const BASE: i32 = 100;

    fn weight(&self) -> i32 {
        self.0
    }
}

#[cart]
impl<T: Weigh, const N: usize> Weigh for Ring<T, N> {
    const BASE: i32 = N as i32;

    fn weight(&self) -> i32 {
        self.items.iter().map(|item| item.doubled()).sum()
    }
}

#[cart]
impl Mod7 {
    fn bump(&mut self) -> &mut Self {
        *self += 1;
        self
    }

    fn squared(self) -> Self {
        self.0 * self
    }
}

#[cart]
fn triple<T: Copy + Add<Output = T>>(value: T) -> T {
    value + value + value
}

#[cart]
fn heaviest(first: &impl Weigh, second: impl Into<Mod7>) -> i32 {
    first.doubled().max(Weigh::weight(&second.into()))
}

#[cart]
fn twice<T>(value: T, mut change: impl FnMut(T) -> T) -> T {
    let once = change(value);
    change(once)
}

#[cart]
#[inline(never)]
fn many(
    first: (i32, i32, i32, i32),
    second: (i32, i32, i32, i32),
    third: (i32, u8, i32),
) -> (i32, i32, i32, u8, i32) {
    (
        first.0 ^ third.2,
        first.3,
        second.1,
        third.1,
        second.3 ^ third.0,
    )
}

mod elsewhere {
    use vblank_kit::prelude::*;

    #[cart]
    pub fn flip(number: i32) -> i32 {
        !number
    }
}

use elsewhere::flip as renamed;

agree! {
    fn operators_and_methods(a, b) {
        let mut ring = Ring { items: [Mod7::default(); 3] };
        ring[a] += b;
        ring[b].bump().bump();
        ring[1] = -(3 * ring[a].squared() + ring[b]);
        mix([ring[0].0, ring[1].0, ring[2].0, (Labelled(Parity(a), 1) != Labelled(Parity(b), 1)) as i32])
    }

    fn generics_and_traits(a, b) {
        let ring = Ring { items: [a.into(), Mod7::from(b)] };
        mix([triple(a as i8 / 4) as i32, triple::<Mod7>(ring[0]).0, heaviest(&ring, b), heaviest(&ring[1], ring[0])])
    }

    fn closures(a, b) {
        let mut calls = 0;
        let halved = twice(a, |number| {
            calls += 1;
            if number < 0 {
                return number;
            }
            number / 2
        });
        let mut step = b & 15;
        let add = move |number: i32| number / 2 + step;
        step += 1000;
        let mut count = move || { calls += 10; calls };
        mix([halved, twice(a, add), step, count(), count(), calls, twice(Mod7::from(a), Mod7::squared).0])
    }

    fn modules_and_many_arguments(a, b) {
        let all = many((a, 1, 2, b), (3, a, 4, b), (5, b as u8, 6));
        mix([all.0, all.1, all.2, all.3 as i32, all.4, renamed(a), twice(b, elsewhere::flip)])
    }
}

agree! {
    fn a_copy_of_a_closure_has_its_own_captures(a, b) {
        let mut total = a;
        let mut next = move |step: i32| { total = mix([total, step]); total };
        let mut again = next;
        mix([next(b), again(1), twice(2, next), twice(3, &mut next), next(4), again(5)])
    }
}

#[test]
fn the_manual_shows_the_middle_ir_as_it_is_printed() {
    #[cart]
    fn bump(row: &mut [i32; 4], at: usize) {
        row[at] += 1;
    }
    let game = crate::oracle::game!(|case| bump(&mut [0; 4], case.a as usize););
    let printed = game.middle_ir().unwrap();
    let bump = printed
        .split("\n\n")
        .find(|body| body.starts_with("fn bump"));
    let shown: String = bump
        .unwrap()
        .lines()
        .map(|line| format!("    {line}\n"))
        .collect();
    assert!(
        include_str!("../../../../docs/compiler.md").contains(&shown),
        "{shown}"
    );
}
