//! The Rust Reference's rules on names, scopes, macros and attributes, each against rustc.

// Some rules are about items that are hidden, and so unused.
#![allow(dead_code, unused_imports)]

use crate::oracle::{Case, agree, boot, game, mix, run};
use vblank_kit::BuildOptions;
use vblank_kit::prelude::*;

#[cart]
mod north {
    pub const STEP: i32 = 1;

    pub fn far(n: i32) -> i32 {
        n / 2
    }

    pub fn near(n: i32) -> i32 {
        n / 3
    }

    pub(super) fn paths(n: i32) -> i32 {
        self::far(n) ^ super::south::far(n) ^ crate::names::south::near(n)
    }

    #[cfg(test)]
    pub fn chosen() -> i32 {
        1
    }

    #[cfg(not(test))]
    pub fn chosen() -> i32 {
        2
    }
}

#[cart]
mod south {
    pub const STEP: i32 = 2;

    pub fn far(n: i32) -> i32 {
        n / 5
    }

    pub fn near(n: i32) -> i32 {
        n / 7
    }

    /// It hides the kit's.
    pub fn seed() -> i32 {
        42
    }

    pub fn from(n: i32) -> i32 {
        n % 100
    }

    pub fn fx(n: i32) -> i32 {
        n % 11
    }

    pub fn rgb(red: i32, green: i32) -> i32 {
        red ^ green
    }
}

use north::*;
use south::near;

#[derive(Data, Clone, Copy)]
struct Orc(i32);

type Brute = Orc;

#[cart]
trait Foe {
    const RANK: i32;
    fn hit(self) -> i32;
    fn roar(&self) -> i32;
    fn worth(&self) -> i32 {
        self.roar() + Self::RANK
    }
}

#[cart]
impl Foe for Orc {
    const RANK: i32 = 10;
    fn hit(self) -> i32 {
        1
    }
    fn roar(&self) -> i32 {
        2
    }
}

#[cart]
impl Orc {
    const RANK: i32 = 20;
    fn hit(&self) -> i32 {
        3
    }
    fn roar(&self) -> i32 {
        4
    }
    fn r#move(n: i32) -> Self {
        Self(n / 2)
    }
}

#[cart]
fn by_bound<T: Foe>(foe: T) -> i32 {
    foe.roar() * 100 + T::RANK
}

#[derive(Data, Clone, Copy)]
#[cfg_attr(test, derive(PartialEq, core::cmp::PartialOrd))]
enum Move<T> {
    Stay,
    Walk(T),
    Jump { height: T },
}

#[derive(Data)]
struct Tagged<T> {
    id: i32,
    rest: T,
    sheet: Option<Sheet>,
}

#[cart]
impl<T> PartialEq for Tagged<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id % 2 == other.id % 2
    }
}

#[derive(Data, Clone, Copy, PartialEq)]
#[repr(u64)]
enum Flag {
    Low = 1,
    High = 1 << 31,
}

macro_rules! define {
    ($name:ident, |$argument:ident| $label:tt, $call:path, $method:ident, $body:expr) => {
        #[cart]
        fn $name($argument: i32) -> i32 {
            let x = 1000;
            let mut total = $call(x) + Orc(x).$method();
            $label: for _ in 0..3 {
                'outer: for _ in 0..3 {
                    total += 1;
                    if total % 4 == 0 {
                        continue $label;
                    }
                    if total % 5 == 0 {
                        break 'outer;
                    }
                }
                total += 10;
            }
            total ^ x ^ $body
        }
    };
}

define!(hygienic, |x| 'outer, south::far, roar, x / 2);

agree! {
    fn an_import_outranks_a_glob_and_a_glob_the_prelude(a, b) {
        mix([far(a), near(b), STEP, paths(a), chosen()])
    }

    fn an_import_in_a_body_outranks_the_modules(a, b) {
        let before = far(a);
        use south::{STEP, far, near as nigh, seed};
        mix([before, nigh(b), STEP, seed()])
    }

    fn a_local_hides_a_function_from_its_let_on(a, b) {
        let first = far(a);
        let far = |n: i32| far(n) ^ b;
        let rgb = |n: i32| n ^ a;
        let inner = { let far = near; far(b) };
        mix([first, far(a), inner, rgb(3)])
    }

    fn a_binding_ends_with_its_arm_branch_or_loop(a, b) {
        let arm = match a % 2 { b @ 1 => b, _ => b };
        let branch = if let Some(a) = b.checked_mul(2) && let b = a / 3 { b } else { a };
        let Some(a) = a.checked_add(1) else { return a };
        let mut total = 0;
        for b in 0..b % 3 { total += b; }
        mix([arm, branch, a, b, total])
    }

    fn fields_locals_and_labels_have_names_apart(a, b) {
        let height = 'height: { if a > b { break 'height a; } b };
        let r#height = height / 2;
        matches!(Move::Jump { height }, Move::Jump { height: r#b } if b == height / 1) as i32
            + Orc::r#move(height).0
    }

    fn a_method_is_found_by_receiver_and_then_by_impl(a, b) {
        let orc = Orc(a ^ b);
        mix([orc.hit(), (&orc).hit(), orc.roar(), orc.worth(), by_bound(orc)])
    }

    fn a_path_finds_the_types_own_item_first(a, b) {
        let orc = Brute { 0: a ^ b };
        mix([Brute::hit(&orc), Foe::roar(&orc), <Orc>::roar(&orc), <Orc as Foe>::RANK, Orc::RANK])
    }

    fn no_name_of_a_function_is_special(a, b) {
        use south::{from, fx, rgb};
        mix([from(a), fx(b), fx(14), rgb(1, 2), rgb(a, 2)])
    }

    fn a_macros_names_are_not_its_callers(a, b) {
        hygienic(a) ^ b
    }

    fn variants_can_be_imported(a, b) {
        use Move::*;
        let moves = [Stay, Walk(a), Jump { height: b }];
        match &moves[a as usize % 3] { Stay => 0, Walk(n) | Jump { height: n } => *n }
    }

    fn a_derive_counts_however_it_is_written(a, b) {
        let flag = if a > b { Flag::Low } else { Flag::High };
        let same = Tagged { id: a, rest: Orc(0), sheet: None } == Tagged { id: b, rest: Orc(1), sheet: None };
        mix([(Move::Walk(a) < Move::Walk(b)) as i32, (flag == Flag::High) as i32, same as i32])
    }

    fn lints_and_paths_change_no_macro(a, b) {
        const ROOM: usize = 13usize.next_multiple_of(4) & !1;
        #[allow(unused_parens)]
        let same = (core::matches!(a, 1 | 2));
        std::assert!(a != 7, "not {}", far(a));
        same as i32 ^ b ^ ROOM as i32 ^ cfg!(all(test, not(any()))) as i32
    }
}

#[test]
fn debug_assertions_are_on_only_in_a_checked_rom() {
    let game = game!(|case| {
        debug_assert!({
            case.result += 10;
            true
        });
        case.result += cfg!(all(test, debug_assertions)) as i32;
    });
    for (checked, result) in [(false, 0), (true, 11)] {
        let options = BuildOptions {
            checked,
            ..Default::default()
        };
        assert_eq!(run(&boot(game, &options), 0, 0), Ok((result, 0)));
    }
}

macro_rules! formats_agree {
    ($($format:literal, $value:expr;)*) => {{
        let game = game!(|_case| $(log!($format, $value);)*);
        let mut console = boot(game, &Default::default());
        console.run_frame(vblank_vm::Controls::NONE).unwrap();
        let expected = [$(format!($format, $value) + "\n"),*].concat();
        assert_eq!(String::from_utf8(console.take_log()).unwrap(), expected);
    }};
}

#[test]
fn each_format_option_means_what_it_does_in_rust() {
    formats_agree! {
        "[{0:.2}] [{0:5.1}] [{0:>7.3}] [{0:.0}] [{0:.9}] [{0:+07}]", "héllo";
        "[{0:.2}] [{0:>6}]", true;
        "[{0:.0}] [{0:3.0}] [{0:>3.1}]", 'é';
        "[{0:<06}] [{0:+6.2}] [{0:<6x}] [{0:+b}] [{0:>04X}]", -12i8;
        "[{0:x}] [{0:>20X}] [{0:+070b}] [{0:<24}]", -0x1_0000_0f00_i64;
        "[{0:x}] [{0:<20X}] [{0:b}] [{0:+024}]", 0xab_0000_0f00_u64;
        "[{0:x}] [{0:^9b}]", 5u64;
        "{:?}", [mix([1]), 2].iter().max();
    }
}

#[test]
fn a_named_value_outranks_a_local_however_it_is_spelled() {
    let game = game!(|_case| let (x, y) = (1, 2); log!("{} {x} {y }", r#x = x + 2, y = y + 2););
    let mut console = boot(game, &Default::default());
    console.run_frame(vblank_vm::Controls::NONE).unwrap();
    assert_eq!(console.take_log(), b"3 3 4\n");
}

#[derive(Data)]
struct Dial {
    turn: fn() -> i32,
}

#[cart]
impl Dial {
    fn turn(&self) -> i32 {
        2
    }
}

macro_rules! with_field {
    ($dial:ident, $field:expr, $ty:ty) => {
        #[cart]
        fn turned($dial: Dial) -> i32 {
            $field() as $ty << $dial.turn()
        }
    };
}

with_field!(dial, dial.turn, i32);

#[test]
fn a_field_that_a_macro_calls_is_no_method() {
    #[cart]
    fn one() -> i32 {
        1
    }
    assert_eq!(turned(Dial { turn: one }), 4);
    let game = game!(|case| case.result = turned(Dial { turn: one }););
    crate::oracle::compare(game, |_, _| (4, 0));
}

macro_rules! with_operands {
    ($sum:expr, $negative:expr, $low:literal, $either:pat) => {
        #[cart]
        fn grouped(n: i32) -> [i32; 6] {
            const DOUBLE: i32 = 2 * $sum;
            assert!(2 * $sum == 8);
            let kind = match n {
                $low..=0 => 1,
                picked @ $either => picked,
                _ => 0,
            };
            let length = [0u8; 2 * $sum].len() as i32;
            [
                DOUBLE,
                2 * $sum,
                length,
                $negative.pow(2),
                $low.pow(2),
                kind,
            ]
        }
    };
}

with_operands!(3 + 1, -3i32, -5i32, 1 | 2);

#[test]
fn what_a_macro_puts_in_keeps_its_grouping() {
    assert_eq!(grouped(2), [8, 8, 8, 9, 25, 2]);
    let game = crate::oracle::game!(|case| case.result = crate::oracle::mix(grouped(case.a)););
    crate::oracle::compare(game, |a, _| (crate::oracle::mix(grouped(a)), 0));
}

#[derive(Data, Clone, Copy)]
struct Cloned<T>(T, i32);

crate::oracle::agree! {
    fn a_derived_clone_copies(a, b) {
        let whole = Cloned(a, b).clone();
        whole.0 ^ whole.1
    }
}

#[derive(Data, Clone, Copy, PartialEq)]
enum Paint {
    Red,
    Blue,
}

#[allow(non_upper_case_globals)]
trait Faded {
    const Red: Paint = Paint::Blue;
}

impl Faded for Paint {}

crate::oracle::agree! {
    fn a_traits_constant_is_not_the_variant_of_its_name(a, b) {
        let paint = if a < b { Paint::Red } else { Paint::Blue };
        match paint { <Paint as Faded>::Red => 1, _ => 2 }
    }
}

const WIDTH: usize = 3;

#[cart]
fn as_wide_as_outside() -> [u8; WIDTH] {
    const WIDTH: usize = 2;
    assert!(WIDTH == 2);
    Default::default()
}

crate::oracle::agree! {
    fn a_bodys_item_does_not_hide_a_name_in_the_signature(a, b) {
        as_wide_as_outside().len() as i32 ^ a ^ b
    }
}

#[derive(Data, Clone, Copy)]
struct Metres<T> {
    count: T,
}

#[cart]
impl std::ops::Add<i32> for Metres<i32> {
    type Output = Metres<i32>;

    fn add(self, other: i32) -> Self::Output {
        let Self::Output { count } = self;
        Self::Output {
            count: count ^ other,
        }
    }
}

macro_rules! with_fragments {
    ($lent:ty, $cases:pat) => {
        #[cart]
        async fn picked(case: $lent) {
            frame().await;
            if let n @ $cases = case.a {
                case.result = n;
            }
        }
    };
}

with_fragments!(&mut Case, 0..=1 | 5..=7);

crate::oracle::scripts_agree! {
    async fn a_macros_type_and_pattern_are_whole(case) {
        picked(case).await;
    }

    async fn an_operators_output_can_be_named(case) {
        case.result = (Metres { count: case.a } + case.b).count;
    }
}

#[test]
fn a_free_function_called_default_is_cart_code() {
    mod free {
        #[vblank_kit::cart]
        pub fn default() {
            vblank_kit::prelude::log!("ran");
        }
    }
    let mut console = boot(game!(|_case| free::default();), &Default::default());
    console.run_frame(vblank_vm::Controls::NONE).unwrap();
    assert_eq!(console.take_log(), b"ran\n");
}

#[derive(Data, Clone, Copy, PartialEq)]
enum Port {
    Input,
    Output,
}

#[cart]
impl std::ops::Not for Port {
    type Output = Port;

    fn not(self) -> Port {
        match self {
            Self::Input => Self::Output,
            Self::Output => Self::Input,
        }
    }
}

agree! {
    fn a_variant_can_have_the_name_of_an_operators_type(a, _b) {
        (!if a > 0 { Port::Input } else { Port::Output }) as i32
    }
}

macro_rules! spelled {
    ($value:expr) => {
        stringify!($value).len() as i32
    };
}

macro_rules! doubled {
    ($($token:tt)*) => { 2 * $($token)* };
}

macro_rules! with_pieces {
    ($rest:pat, $sum:expr, $block:block, $label:lifetime, $metres:expr, $numbers:ty) => {
        #[cart]
        fn few() -> $numbers {
            0..3
        }

        #[cart]
        fn pieced(a: i32) -> [i32; 5] {
            let last = match &[1, 2, a][..] {
                [$rest, last] => *last,
                _ => -1,
            };
            let mut found = 0;
            $block
            $label: for number in few() {
                if $metres.count == number {
                    found = number;
                    break $label;
                }
            }
            [last, const { spelled!($sum) }, const { doubled!($sum) }, !(2 * $sum), found]
        }
    };
}

with_pieces!(.., 1 + 2, { assert!(WIDTH > 0) }, 'all, Metres { count: 2 }, impl Iterator<Item = i32>);

#[test]
fn each_piece_that_a_macro_puts_in_means_what_it_did() {
    assert_eq!(pieced(7), [7, 5, 6, !6, 2]);
    let game = game!(|case| case.result = mix(pieced(case.a)););
    crate::oracle::compare(game, |a, _| (mix(pieced(a)), 0));
}

#[derive(Data)]
struct Unique(i32);

#[cart]
const fn in_any_build(n: i32) -> i32 {
    if cfg!(debug_assertions) { n } else { n | 1 }
}

agree! {
    fn a_constant_that_is_repeated_need_not_be_copy(a, b) {
        const EMPTY: Option<Unique> = None;
        let (mut first, second) = ([EMPTY; 2], [const { Some(Unique(4)) }; 3]);
        first[a as usize & 1] = Some(Unique(in_any_build(b | 1)));
        first.into_iter().chain(second).flatten().fold(0, |all, it| mix([all, it.0]))
    }
}

#[cart]
trait Packed {
    const NEXT: i32 = 3;

    fn blank() -> i32 {
        1
    }

    fn encode(&self) -> i32 {
        Self::NEXT + Self::blank()
    }
}

#[cart]
impl<T> Packed for T {}

agree! {
    fn a_traits_items_can_have_the_names_of_the_twins_own(a, _b) {
        fn packed<T: Packed>(value: T) -> i32 { value.encode() * T::NEXT + T::blank() }
        packed(a)
    }

    fn a_bound_is_for_the_loops_in_a_place_too(a, _b) {
        fn halvings(mut n: u32) -> (usize, ()) {
            let mut count = 0;
            while n > 0 { n >>= 1; count += 1; }
            (count, ())
        }
        #[bound(32)]
        let found = [a; 33][halvings(a as u32).0];
        found
    }
}
