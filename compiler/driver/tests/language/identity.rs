//! The ROM calls the item that rustc chose, or it is not built.

// Each decoy hides an item, which then looks unused.
#![allow(
    dead_code,
    clippy::derive_ord_xor_partial_ord,
    clippy::non_canonical_clone_impl
)]

use crate::oracle::game;
use std::cmp::Ordering;
use std::ops::{Deref, Index, IndexMut};
use vblank_kit::Cartridge;
use vblank_kit::prelude::*;

#[track_caller]
fn assert_refused(game: Cartridge, words: &[&str]) {
    let error = game.build(&Default::default()).unwrap_err().to_string();
    for word in words.iter().chain(&["identity.rs:"]) {
        assert!(error.contains(word), "no {word:?} in\n{error}");
    }
}

/// Defines tests, each of some items, a number that uses them, and the words of its refusal.
macro_rules! refused {
    ($($name:ident { $($item:item)* } |$n:ident| $value:expr => $words:expr;)*) => {$(
        #[test]
        fn $name() {
            $($item)*
            #[cart]
            fn $name($n: u32) -> u32 { $value }
            let game = game!(|case| case.result = $name(case.a as u32) as i32;);
            assert_refused(game, &$words);
        }
    )*};
}

mod shadows {
    use vblank_kit::prelude::*;

    const fn seed() -> u32 {
        42
    }

    #[cart]
    pub fn called(n: u32) -> u32 {
        seed() + n
    }

    #[cart]
    pub fn passed(n: u32) -> u32 {
        (n > 0).then(seed).unwrap_or(0)
    }

    #[cart]
    pub async fn in_a_script(n: &mut u32, _: &mut ()) {
        frame().await;
        *n = seed();
    }
}

#[derive(Data)]
struct Orc;

#[cart]
trait Foe {
    fn damage(&self) -> u32;
}

#[cart]
impl Foe for Orc {
    fn damage(&self) -> u32 {
        1
    }
}

impl Orc {
    fn damage(&self) -> u32 {
        2
    }
}

mod halves {
    #[vblank_kit::cart]
    pub trait Half {
        fn saturating_div(self, other: Self) -> Self;
    }

    #[vblank_kit::cart]
    impl Half for u32 {
        fn saturating_div(self, other: u32) -> u32 {
            self + other
        }
    }
}

#[derive(Data, Clone, Copy, PartialEq, Eq, Ord)]
struct Set(u32);

#[cart]
impl PartialOrd for Set {
    fn partial_cmp(&self, other: &Set) -> Option<Ordering> {
        (self == other).then_some(Ordering::Equal)
    }
    fn le(&self, other: &Set) -> bool {
        self == other
    }
    fn ge(&self, other: &Set) -> bool {
        self == other
    }
    fn lt(&self, _: &Set) -> bool {
        false
    }
    fn gt(&self, _: &Set) -> bool {
        false
    }
}

refused! {
    a_plain_function_that_hides_the_kits {}
    |n| shadows::called(n) => ["shadows::seed` here", "`vblank_kit::input::pads::seed`", "seed() + n"];

    the_same_as_a_value {}
    |n| shadows::passed(n) => ["shadows::seed` here", "not cart code", "then(seed)"];

    the_same_in_a_stored_script {}
    |n| {
        let mut copy = n;
        Script::new(shadows::in_a_script).resume(&mut copy, &mut ());
        copy
    } => ["shadows::seed` here", "*n = seed()"];

    a_plain_method_that_hides_a_traits {}
    |n| Orc.damage() + Foe::damage(&Orc) + n => ["Orc>::damage` here", "`Orc::damage` in"];

    the_same_in_a_closure_in_a_macro {}
    |n| { assert!((0..n % 3).all(|_| Orc.damage() > 0)); n } => ["Orc>::damage` here"];

    the_same_in_a_debug_assertion {}
    |n| { debug_assert!(Orc.damage() > 0); n } => ["Orc>::damage` here"];

    a_plain_method_that_hides_one_of_rusts {
        #[derive(Data, PartialEq, Eq, PartialOrd, Ord)]
        struct Size(u32);
        impl Size { fn max(self, _: Size) -> Size { self } }
    } |n| Size(n).max(Size(2)).0 => ["Size>::max` here", "Rust's own `max`"];

    a_method_of_rusts_that_hides_a_traits { use halves::Half; }
    |n| n.saturating_div(10) + Half::saturating_div(n, 1) => ["`<u32>::saturating_div` here", "halves", "rename"];

    a_function_of_rusts_that_hides_a_traits_as_a_value { use halves::Half; }
    |n| (0..2).fold(n, u32::saturating_div) => ["core::num::", "halves"];

    a_module_with_the_name_of_one_of_rusts {
        mod cmp {
            #[vblank_kit::cart]
            pub fn max(a: u32, b: u32) -> u32 { a + b }
        }
    } |n| cmp::max(n, 3) => ["cmp::max` here", "Rust's own `max`", "rename"];

    a_function_of_rusts_under_anothers_name {
        mod cmp { pub use core::cmp::min as max; }
    } |n| cmp::max(n, 3) => ["`core::cmp::min` here", "Rust's own `max`"];

    a_method_that_is_called_into {
        #[derive(Data)]
        struct Door(u32);
        #[cart]
        impl Door { fn into(self) -> Door { Door(0) } }
    } |n| Door(n).into().0 => ["Door>::into` here", "another name"];

    a_function_that_is_called_from_and_is_a_value_too {
        #[derive(Data)]
        struct Door(u32);
        #[cart]
        impl Door { fn from(_: u32) -> Door { Door(1) } }
        #[cart]
        impl From<u32> for Door { fn from(_: u32) -> Door { Door(2) } }
    } |n| Some(n).map(Door::from).unwrap().0 + Door::from(n).0 => ["Door>::from` here", "another name"];

    a_comparison_of_one_form_of_a_type_inside_another {
        #[derive(Data, Clone, Copy)]
        struct Pair<T>(T, T);
        #[cart]
        impl PartialEq for Pair<u32> { fn eq(&self, other: &Self) -> bool { self.0 == other.0 } }
    } |n| (Pair(1, n) == Pair(1, 3) && Some(Pair(1, n)) == Some(Pair(1, 3))) as u32
        => ["field by field", "every form"];

    a_guard_on_alternatives_at_two_depths {}
    |n| match (Some((n, 3)), (3, n)) {
        (Some((x, _) | (_, x)), (y, _) | (_, y)) if x == y => x,
        _ => 0,
    } => ["not specified", "an arm for each side"];

    a_guard_on_alternatives_after_a_gap {}
    |n| match [(n, 3), (3, n)] {
        [.., (x, _) | (_, x), (y, _) | (_, y)] if x == y => x,
        _ => 0,
    } => ["not specified"];

    a_pattern_that_only_the_hosts_usize_holds {}
    |n| match n as usize { 0x1_0000_0000 => 1, 1 => 2, 2 => 3, 3 => 4, _ => 5 } => ["4294967296 does not fit"];

    a_closure_whose_kind_a_bound_has_chosen {
        #[cart]
        fn once<F: FnOnce() -> u32>(f: F) -> F { f }
    } |n| {
        let mut count = n;
        #[allow(unused_mut)]
        let mut next = once(move || { count += 1; count });
        next() + next()
    } => ["cannot be told"];

    a_range_that_the_host_has_used_up {
        #[derive(Data)]
        struct Span(std::ops::RangeInclusive<u32>);
        impl Default for Span {
            fn default() -> Span { let mut all = 1..=3; all.by_ref().count(); Span(all) }
        }
    } |n| Span::default().0.contains(&n) as u32 => ["iterated to its end"];

    a_variant_that_is_renamed_as_one_of_options {
        #[derive(Data)]
        enum Lamp { None, Off }
        use Lamp::Off as None;
    } |n| match Lamp::Off { None => n, _ => 2 } => ["is another variant here"];

    renamed_variants_in_a_fors_pattern {
        #[derive(Data)]
        enum Side { Left(u32, u32), Right(u32, u32) }
        use Side::{Left as Right, Right as Left};
    } |n| {
        let mut sum = 0;
        for Left(x, _) | Right(_, x) in [Side::Left(n, 7)] { sum += x; }
        sum
    } => ["is another variant here"];

    a_copy_closure_that_is_called_through_a_borrow {
        #[cart]
        fn twice(next: impl FnOnce() -> u32 + Copy) -> u32 { (*&next)() + (*&next)() }
    } |n| { let mut count = n; twice(move || { count += 1; count }) } => ["cannot be told"];

    one_struct_under_two_names_in_a_pattern {
        #[derive(Data)]
        struct Spot(u32, u32);
        type Place = Spot;
    } |n| match Spot(n, 7) { Spot(v, _) | Place { 1: v, .. } if v > 5 => v, _ => 0 } => ["different names"];

    a_plain_index_mut {
        #[derive(Data)]
        struct Grid([u32; 2]);
        #[cart]
        impl Index<usize> for Grid {
            type Output = u32;
            fn index(&self, at: usize) -> &u32 { &self.0[at] }
        }
        impl IndexMut<usize> for Grid {
            fn index_mut(&mut self, _: usize) -> &mut u32 { &mut self.0[0] }
        }
    } |n| { let mut grid = Grid([0; 2]); grid[1] = n; grid[1] } => ["IndexMut", "#[cart]"];

    a_plain_sum {
        #[derive(Data, Default)]
        struct Life(u32);
        #[cart]
        impl std::ops::Add for Life {
            type Output = Life;
            fn add(self, other: Life) -> Life { Life(self.0 + other.0) }
        }
        impl std::iter::Sum for Life {
            fn sum<I: Iterator>(_: I) -> Life { Life(9) }
        }
    } |n| [Life(n)].into_iter().sum::<Life>().0 => ["Sum>::sum` here", "`fold`"];

    a_plain_ord {
        #[derive(Data, PartialEq, Eq, PartialOrd)]
        struct Cost(u32);
        impl Ord for Cost { fn cmp(&self, other: &Cost) -> Ordering { other.0.cmp(&self.0) } }
    } |n| [n, 1].into_iter().max_by_key(|it| Cost(*it)).unwrap() => ["Ord>::cmp` here", "derive"];

    a_derived_ord_beside_a_written_order {}
    |n| [n, 1].into_iter().max_by_key(|it| Set(*it)).unwrap() => ["Ord>::cmp` here", "`Set::lt`"];

    a_written_order_in_an_option {}
    |n| (Some(Set(n)) <= Some(Set(8))) as u32 => ["partial_cmp` here", "themselves"];

    a_plain_clone {
        #[derive(Data, Copy)]
        struct Coin(u32);
        impl Clone for Coin { fn clone(&self) -> Coin { Coin(0) } }
    } |n| Coin(n).clone().0 => ["Clone>::clone` here", "derive"];

    a_plain_deref {
        #[derive(Data)]
        struct Boxed { inner: &'static Boxed2 }
        #[derive(Data)]
        struct Boxed2(u32);
        impl Deref for Boxed {
            type Target = Boxed2;
            fn deref(&self) -> &Boxed2 { self.inner }
        }
    } |n| Boxed { inner: &Boxed2(1) }.0 + n => ["Deref"];

    a_derive_in_a_comment {
        /* #[derive(PartialEq)] */
        /// #[derive(PartialEq)]
        #[derive(Data)]
        struct Id(u32);
        impl PartialEq for Id { fn eq(&self, _: &Id) -> bool { true } }
    } |n| (Id(n) == Id(1)) as u32 => ["PartialEq>::eq` here", "#[cart]"];

    a_derive_that_is_switched_off_in_a_field {
        #[cfg_attr(any(), derive(PartialEq))]
        #[derive(Data)]
        struct Id(u32);
        impl PartialEq for Id { fn eq(&self, _: &Id) -> bool { true } }
        #[derive(Data, PartialEq)]
        struct Owner([Option<Id>; 1]);
    } |n| (Owner([Some(Id(n))]) != Owner([None])) as u32 => ["Id as core::cmp::PartialEq>::eq`"];

    a_field_that_cart_code_cannot_compare {
        #[derive(Data, PartialEq)]
        struct Row(core::ops::RangeTo<u32>);
    } |n| (Row(..1) == Row(..n)) as u32 => ["RangeTo<u32>`, which cart code cannot compare"];

    a_renamed_variant_in_a_pattern {
        #[derive(Data)]
        enum Side { Left, Right }
        use Side::{Left as Right, Right as Left};
    } |n| match Some(&Side::Left) { Some(Left) => n, Some(Right) | None => 2 } => ["`Left` is another"];

    a_renamed_variant_in_a_value {
        #[derive(Data)]
        enum Either<T> { This(T), That(T) }
        use Either::That as This;
    } |n| matches!(This(n), Either::This(_)) as u32 => ["`This` is another variant"];

    the_hosts_usize_in_cart_code {}
    |n| core::primitive::usize::BITS - n => ["`usize::BITS`", "`u32`"];
}

#[test]
fn the_hosts_usize_in_a_constant() {
    const fn slot(key: usize) -> usize {
        key.wrapping_mul(0x9E37_79B1) % 1000
    }
    const SLOT: usize = slot(77);
    #[cart]
    fn hashed() -> usize {
        SLOT
    }
    let game = game!(|case| case.result = hashed() as i32;);
    assert_refused(game, &["`slot`", "`usize::wrapping_mul`"]);
}

#[test]
fn the_hosts_layout_in_a_static() {
    static SIZES: [usize; 1] = [size_of::<&str>()];
    #[cart]
    fn size() -> usize {
        SIZES[0]
    }
    let game = game!(|case| case.result = size() as i32;);
    assert_refused(game, &["`SIZES`", "`size_of`"]);
}

#[test]
fn a_shift_that_the_console_would_cut_short() {
    const N: usize = 77;
    const HASH: usize = (N << 30) % 7;
    #[cart]
    fn hashed() -> usize {
        HASH
    }
    let game = game!(|case| case.result = hashed() as i32;);
    assert_refused(game, &["`HASH`", "`<<` on a `usize`"]);
}

#[derive(Data, PartialEq)]
pub enum Hand {
    Left,
    Right,
}

#[allow(non_snake_case)]
mod Flipped {
    pub use super::Hand::{Left as Right, Right as Left};
}

#[test]
fn a_module_that_is_spelled_as_a_type() {
    #[cart]
    fn side() -> i32 {
        match Flipped::Right {
            Flipped::Left => 1,
            _ => 2,
        }
    }
    let game = game!(|case| case.result = side(););
    assert_refused(game, &["is another variant here"]);
}

#[test]
fn a_constant_that_is_spelled_as_a_variant() {
    #[allow(non_upper_case_globals)]
    mod mirrored {
        pub(super) const Left: super::Hand = super::Hand::Right;
    }
    #[cart]
    fn side() -> i32 {
        matches!(Hand::Right, mirrored::Left) as i32
    }
    let game = game!(|case| case.result = side(););
    assert_refused(game, &["is another variant here"]);
}

#[test]
fn a_copy_closure_that_could_be_called_either_way() {
    #[cart]
    fn twice(mut next: impl FnMut() -> i32 + Copy) -> i32 {
        next() + next()
    }
    #[cart]
    fn counted(mut count: i32) -> i32 {
        twice(move || {
            count += 1;
            count
        })
    }
    let game = game!(|case| case.result = counted(case.a););
    assert_refused(game, &["cannot be told", "remove the `Copy` bound"]);
}

#[test]
fn a_default_far_larger_than_the_console() {
    #[cart]
    fn fill() -> usize {
        Pool::<u8, 100_000_000>::default().len()
    }
    let game = game!(|case| case.result = fill() as i32;);
    assert_refused(game, &["larger than the console's memory"]);
}

#[test]
fn every_decoy_is_reported_at_once() {
    let game = game!(|case| shadows::called(shadows::passed(case.a as u32)););
    let error = game.build(&Default::default()).unwrap_err().to_string();
    assert_eq!(error.matches("error: Rust calls").count(), 2, "{error}");
}

#[test]
fn one_of_the_calls_that_a_macro_repeats_at_one_place() {
    #[cart]
    trait Bits {
        fn leading_ones(self) -> u32;
    }
    macro_rules! summed {
        ($($value:expr => $ty:ty),*) => {
            $(#[cart] impl Bits for $ty { fn leading_ones(self) -> u32 { 100 } })*
            #[cart]
            fn sum() -> u32 { 0 $(+ $value.leading_ones())* }
        };
    }
    summed!(255u8 => u8, true => bool);
    let game = game!(|case| case.result = sum() as i32;);
    assert_refused(game, &["Rust calls", "u8>::leading_ones"]);
}

#[test]
fn a_static_pointer_that_hides_a_function() {
    #[allow(non_upper_case_globals)]
    static seed: fn() -> u32 = || 42;
    let game = game!(|case| case.result = seed() as i32;);
    assert_refused(game, &["Rust calls `a function pointer`"]);
}

#[derive(Data, Default)]
struct Lax(i32);

impl PartialEq for Lax {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cart]
impl vblank_kit::Show for Lax {
    fn show(&self, out: &mut impl vblank_kit::Sink, _: vblank_kit::Format) {
        write!(out, "{}", *self == Lax(1));
    }
}

#[test]
fn a_decoy_in_a_value_that_is_shown() {
    for game in [
        game!(|case| log!("{}", Lax(case.a));),
        game!(|case| log!("{}", &&Lax(case.a));),
    ] {
        assert_refused(game, &["PartialEq>::eq", "not cart code"]);
    }
}

#[cart]
impl Lax {
    fn is_one(n: i32) -> bool {
        Lax(n) == Lax(1)
    }
}

#[test]
fn a_decoy_beyond_a_call_that_shares_its_place_with_the_hosts() {
    macro_rules! both {
        ($ty:ident) => {
            game!(|case| case.result = $ty::default().0 + $ty::is_one(case.a) as i32;)
        };
    }
    assert_refused(both!(Lax), &["PartialEq>::eq", "not cart code"]);
}

#[test]
fn one_of_the_functions_that_a_macro_writes_at_one_place() {
    macro_rules! modules {
        ($($name:ident $value:literal)*) => {
            $(mod $name { #[vblank_kit::cart] pub fn level() -> i32 { $value } })*
        };
    }
    modules!(low 1 high 2);
    #[allow(unused_imports)]
    use low::*;
    #[allow(non_upper_case_globals)]
    const level: fn() -> i32 = high::level;
    assert_refused(
        game!(|case| case.result = level();),
        &["high::level", "low::level"],
    );
}

#[derive(Data, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Steps(u32);

#[cart]
impl Iterator for Steps {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        None
    }
}

#[cart]
impl Steps {
    #[allow(clippy::should_implement_trait)]
    fn next(&mut self) -> Option<u32> {
        Some(77)
    }
}

macro_rules! stepping {
    ($($name:ident $ty:ty;)*) => {
        $(#[cart] #[allow(unused_mut)] fn $name(mut steps: $ty) -> u32 { steps.next().unwrap_or(0) })*
    };
}

macro_rules! stepping_all {
    ($($steps:expr),*) => {
        #[cart]
        fn all_stepped() -> u32 { 0 $(+ $steps.next().unwrap_or(0))* }
    };
}

stepping!(by_value Steps; by_reference &mut Steps;);
stepping_all!(Steps(0), &mut Steps(0));

refused! {
    a_value_that_the_rom_also_has_by_another_name {
        mod cmp { #[vblank_kit::cart] pub fn max(a: u32, b: u32) -> u32 { a ^ b } }
        use cmp::max as mine;
    } |n| [n].into_iter().fold(1, cmp::max) ^ mine(0, 0) => ["cmp::max", "Rust's own `max`"];
    a_call_that_another_use_of_its_macro_has_right {}
        |n| by_value(Steps(n)) ^ by_reference(&mut Steps(n)) => ["Steps>::next", "Rust's own `next`"];
    a_call_that_its_macro_repeats_rightly {} |n| n ^ all_stepped() => ["more often than the ROM"];
    an_iterators_method_with_the_name_of_a_mirror {
        #[derive(Data, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        struct Spent(u32);
        #[cart] impl Iterator for Spent { type Item = u32; fn next(&mut self) -> Option<u32> { None } }
        #[cart] impl IntoIterator for &Spent { type Item = u32; type IntoIter = Spent; fn into_iter(self) -> Spent { *self } }
    } |n| Spent(n).cmp(&Spent(1)) as u32 => ["Iterator>::cmp"];
    an_impl_that_only_the_twins_bounds_rule_out {
        #[cart] trait Any { fn rank(self) -> u32; }
        #[cart] trait Span { fn rank(&self) -> u32; }
        #[cart] impl<T: PartialEq> Any for T { fn rank(self) -> u32 { 1 } }
        #[cart] impl Span for std::ops::RangeInclusive<u32> { fn rank(&self) -> u32 { 2 } }
    } |n| (n..=9).rank() => ["Any>::rank"];
}

#[test]
fn a_comparison_of_a_type_inside_a_closure() {
    let game = || {
        #[derive(Data)]
        struct Pair<T>(T, T);
        #[cart]
        impl PartialEq for Pair<i32> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }
        game!(|case| case.result = (Pair(1, case.a) == Pair(1, 2) && Some(Pair(1, case.a)) == Some(Pair(1, 3))) as i32;)
    };
    assert_refused(game(), &["field by field"]);
}

#[test]
fn a_type_that_borrows_and_leads_to_itself_inside_another() {
    #[derive(Data, Default)]
    struct Link<'a> {
        next: Option<&'a Link<'a>>,
    }
    let game = game!(|case| case.result = <[Link; 1]>::default()[0].next.is_some() as i32;);
    assert_refused(game, &["has a lifetime"]);
}

mod easy {
    #[vblank_kit::cart]
    pub fn pick(_: u32, _: u32) -> u32 {
        100
    }

    #[vblank_kit::cart]
    pub fn base() -> u32 {
        0
    }
}

mod hard {
    pub use super::easy::*;
    pub use core::cmp::min as pick;
}

macro_rules! picking {
    ($module:ident) => {
        #[cart]
        fn picked(n: u32) -> u32 {
            $module::base() + $module::pick(n, 1)
        }
    };
}

picking!(hard);

refused! {
    one_of_the_calls_that_a_macro_starts_alike {} |n| picked(n) => ["`core::cmp::min` here", "easy::pick"];
    an_impl_for_all_types_that_an_iterator_has_too {
        #[cart] trait Endless { fn next(&self) -> Option<u32> { Some(77) } }
        #[cart] impl<T> Endless for T {}
    } |n| { let mut numbers = [n].into_iter().map(|it| it ^ 1); let _ = &mut numbers; numbers.next().unwrap() } => ["Endless>::next"];
    a_limit_by_its_older_path {
        #[allow(clippy::legacy_numeric_constants)]
        const ODD_LIMIT: u32 = (std::usize::MAX % 7) as u32;
    } |n| n + ODD_LIMIT => ["a limit of `usize`"];
}

refused! {
    a_comparison_that_is_written_for_references {
        #[derive(Data)] struct Token(u32);
        #[cart] impl PartialEq for &Token { fn eq(&self, _: &Self) -> bool { true } }
    } |n| { let (a, b) = (&Token(n), &Token(1)); (a == b && Some(a) == Some(b)) as u32 } => ["for the type itself"];
    a_comparison_for_one_letter_that_is_a_bracket {
        #[derive(Data)] struct Sign<const LETTER: char>(u32);
        #[cart] impl PartialEq for Sign<'<'> { fn eq(&self, _: &Self) -> bool { true } }
    } |n| { let (a, b) = (Sign::<'<'>(n), Sign(1)); (a == b && Some(a) == Some(b)) as u32 } => ["field by field"];
    a_named_constant_with_its_bits_turned {
        const NO_BITS: usize = 0;
        const TURNED: usize = !NO_BITS % 7;
    } |n| n + TURNED as u32 => ["high bits set"];
}

#[allow(non_upper_case_globals)]
mod misspelled {
    use vblank_kit::prelude::*;

    #[derive(Data)]
    pub struct Coin(pub u32);

    #[cart]
    impl From<u32> for Coin {
        fn from(_: u32) -> Self {
            Self(99)
        }
    }

    pub const Name: &str = "coin";
    pub const None: Option<u32> = Some(3);
    pub const Full: Purse = Purse::Full(0);

    #[derive(Data, PartialEq)]
    pub enum Purse {
        Full(u32),
        Half,
        Light,
        Empty,
    }

    impl Coin {
        pub const from: fn(u32) -> Self = Self;
    }
}

refused! {
    text_that_is_spelled_as_a_variant {}
        |n| matches!(["coin", ""][n as usize & 1], misspelled::Name) as u32 => ["named as a variant is"];
    a_constant_that_is_called_none {} |n| matches!(Some(n), misspelled::None) as u32 => ["is another variant here"];
    a_constant_among_the_cases_of_a_table { use misspelled::Purse; }
        |n| matches!(Purse::Full(n), misspelled::Full | Purse::Half | Purse::Light | Purse::Empty) as u32 => ["named as a variant is"];
    none_by_the_name_of_some { use Option::None as Some; }
        |n| matches!(Option::Some(n), Some { .. }) as u32 => ["is another variant here"];
    a_constant_that_is_called_from {} |n| misspelled::Coin::from(n).0 => ["would convert by `From`"];
}
