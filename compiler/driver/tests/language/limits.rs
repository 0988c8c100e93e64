//! What rustc accepts, and the compiler refuses when it builds the ROM.

use crate::oracle::{Case, game, refused};
use std::ops::{Index, IndexMut};
use vblank_kit::prelude::*;

#[test]
fn recursion_is_refused() {
    #[cart]
    fn even(number: i32) -> bool {
        number == 0 || odd(number - 1)
    }
    #[cart]
    fn odd(number: i32) -> bool {
        number != 0 && even(number - 1)
    }
    refused(
        game!(|case| case.result = even(case.a) as i32;),
        "`even` calls itself",
        "number != 0 && even",
    );
}

#[test]
fn a_destructor_is_refused() {
    #[derive(Data)]
    struct Guard(i32);
    impl Drop for Guard {
        fn drop(&mut self) {}
    }
    #[cart]
    fn guarded(number: i32) -> i32 {
        Guard(number).0
    }
    refused(
        game!(|case| case.result = guarded(case.a);),
        "`Guard` has a `Drop`",
        "Guard(number).0",
    );
}

#[test]
fn a_borrow_that_cannot_be_lent_again_is_refused() {
    #[cart]
    async fn raise(number: &mut i32) {
        frame().await;
        *number += 1;
    }
    #[cart]
    async fn pick(case: &mut Case) {
        let chosen = if case.a > 0 { &mut case.a } else { &mut case.b };
        raise(chosen).await;
    }
    refused(
        game!(|case| pick(case).await;),
        "may move or change",
        "let chosen = if",
    );

    // Other code may change the variant between two of the script's steps.
    #[cart]
    async fn inside(maybe: &mut Option<i32>) {
        if let Some(payload) = maybe {
            raise(payload).await;
        }
    }
    let game = game!(|case|
        let mut script = Script::new(async |maybe: &mut Option<i32>, _: &mut ()| inside(maybe).await);
        script.resume(&mut Some(case.a), &mut ());
    );
    refused(game, "may move or change", "if let Some(payload)");
}

#[test]
fn what_an_iterator_cannot_do_is_refused() {
    #[cart]
    fn twice(number: i32) -> bool {
        let mut cells = [[1, 2], [number, 4]].into_iter().flatten();
        cells.any(|each| each == 1) && cells.any(|each| each == 2)
    }
    #[cart]
    fn backwards(number: i32) -> i32 {
        (0..9)
            .map(|each| each ^ number)
            .skip(2)
            .next_back()
            .unwrap()
    }
    refused(
        game!(|case| case.result = twice(case.a) as i32;),
        "part-way through",
        "cells.any(",
    );
    refused(
        game!(|case| case.result = backwards(case.a);),
        "cannot go backwards",
        ".next_back()",
    );
}

#[test]
fn an_into_iterator_is_not_taken_for_what_it_looks_like() {
    #[derive(Data)]
    enum Maybe {
        Some(i32),
    }
    #[cart]
    impl IntoIterator for Maybe {
        type Item = i32;
        type IntoIter = std::ops::Range<i32>;
        fn into_iter(self) -> Self::IntoIter {
            0..3
        }
    }
    #[derive(Data, Clone, Copy)]
    struct Counter(i32);
    #[cart]
    impl Iterator for Counter {
        type Item = i32;
        fn next(&mut self) -> Option<i32> {
            Some(self.0)
        }
    }
    #[cart]
    impl IntoIterator for &Counter {
        type Item = i32;
        type IntoIter = Counter;
        fn into_iter(self) -> Counter {
            Counter(0)
        }
    }
    #[cart]
    fn by_name(number: i32) {
        for _ in Maybe::Some(number) {}
        for _ in (0..9).zip(Maybe::Some(number)) {}
    }
    #[cart]
    fn by_reference(number: i32) {
        for _ in (0..9).zip(&Counter(number)) {}
    }
    refused(
        game!(|case| by_name(case.a);),
        "items of `Maybe`",
        "for _ in (0..9).zip(Maybe",
    );
    refused(
        game!(|case| by_reference(case.a);),
        "items of `&Counter`",
        "for _ in (0..9).zip(&",
    );
}

#[test]
fn a_function_is_not_taken_for_a_constructor() {
    use std::convert::identity as Same;
    #[cart]
    fn same(number: i32) -> Option<Option<i32>> {
        Some(Some(number)).map(Same)
    }
    let error = game!(|case| same(case.a);)
        .build(&Default::default())
        .unwrap_err();
    assert!(
        error.to_string().contains("give it a name in lower case"),
        "{error}"
    );
}

#[test]
fn what_a_twin_would_misread_is_refused() {
    #[allow(non_upper_case_globals)]
    mod cells {
        #[derive(vblank_kit::Data, Clone, PartialEq)]
        pub struct Cell(pub i32);
        pub const Origin: Cell = Cell(0);
    }
    use cells::Cell;
    #[cart]
    fn matched(number: i32) -> i32 {
        matches!(Cell(number), cells::Origin) as i32
    }
    refused(
        game!(|case| case.result = matched(case.a);),
        "this constant",
        "matches!(Cell",
    );
}

#[test]
fn every_refusal_is_reported_at_once_and_only_once() {
    #[cart]
    fn depth(number: i32) -> i32 {
        if number == 0 { 0 } else { depth(number - 1) }
    }
    #[cart]
    fn last_of<const N: usize>(all: [i32; N]) -> Option<i32> {
        all.into_iter().map(|it| it + 1).skip(1).next_back()
    }
    #[cart]
    fn several(case: &mut Case) -> i32 {
        let deep = depth(case.a);
        let add = |it: i32| it + deep;
        case.result = add(depth(deep));
        if case.a > 0 {
            last_of([1, 2]);
            last_of([1, 2, 3]);
            return ('a'..='z').find(|_| true).map_or(0, |_| depth(1));
        } else {
            let mut letters = 'a'..'z';
            letters.next();
        }
        let mut rows = [[case.b; 2]; 2].into_iter().flatten();
        return rows.next().unwrap();
    }
    let game = game!(|case| several(case););
    let error = game.build(&Default::default()).unwrap_err().to_string();
    let found = Vec::from_iter(error.lines().filter(|it| it.starts_with("error")));
    let wanted = ["calls itself", "backwards", "`char`s", "`flatten`"];
    assert_eq!(found.len(), wanted.len(), "{error}");
    for (found, wanted) in found.iter().zip(wanted) {
        assert!(found.contains(wanted), "{error}");
    }
}

#[test]
fn index_is_not_taken_for_index_mut() {
    #[derive(Data)]
    struct Counted<T>(T, u32);
    #[cart]
    impl<T> Index<usize> for Counted<T> {
        type Output = T;
        fn index(&self, _: usize) -> &T {
            &self.0
        }
    }
    #[cart]
    impl<T> IndexMut<usize> for Counted<T> {
        fn index_mut(&mut self, _: usize) -> &mut T {
            self.1 += 1;
            &mut self.0
        }
    }
    trait Store: IndexMut<usize> {}
    impl Store for Counted<i32> {}
    #[cart]
    fn set<T: Index<usize, Output = i32> + Store>(store: &mut T) {
        store[0] = 5;
    }
    #[cart]
    fn lend(mut counted: Counted<&mut i32>) {
        let _ = i32::abs(core::mem::take::<i32>(counted[0]));
    }
    let game = game!(|case| set(&mut Counted(case.a, 0)););
    refused(game, "cannot find the `IndexMut`", "store[0] = 5");
    let game = game!(|case| lend(Counted(&mut case.a, 0)););
    refused(game, "holds a `&mut`", "let _ = i32::abs");
}

#[test]
fn a_default_that_panics_is_an_error() {
    #[derive(Data)]
    struct Key(i32);
    impl Default for Key {
        fn default() -> Self {
            panic!("there is none")
        }
    }
    let game = game!(|case| case.result = Some(Key(case.a)).unwrap_or_default().0;);
    let error = game.build(&Default::default()).unwrap_err().to_string();
    assert!(error.contains("::Key` panicked"), "{error}");
}

#[test]
fn a_guard_can_name_a_closure_on_each_side() {
    #[cart]
    fn sided(pair: (i32, i32)) -> bool {
        matches!(pair, (it, _) | (_, it) if { let is_one = move || it == 1; is_one() })
    }
    let game = game!(|case| case.result = sided((case.a, case.b)) as i32;);
    crate::oracle::compare(game, |a, b| (sided((a, b)) as i32, 0));
}

#[derive(Data, PartialEq, PartialOrd)]
enum Nest {
    Inner(&'static Nest),
    Leaf(&'static str),
}

#[test]
fn a_comparison_that_would_recurse_is_refused() {
    const NESTS: [Nest; 2] = [Nest::Leaf("a"), Nest::Inner(&Nest::Leaf("b"))];
    let equal = game!(|case|
        case.result = (NESTS[case.a as usize] == NESTS[case.b as usize]) as i32;
    );
    refused(
        equal,
        "no recursion",
        "case.result = (NESTS[case.a as usize] ==",
    );
    let less = game!(|case|
        case.result = (NESTS[case.a as usize] < NESTS[case.b as usize]) as i32;
    );
    refused(
        less,
        "no recursion",
        "case.result = (NESTS[case.a as usize] <",
    );
}
