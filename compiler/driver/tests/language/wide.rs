//! `u64` and `i64`.

use crate::oracle::{agree, boot, game, mix};
use vblank_kit::prelude::*;

macro_rules! each_sign {
    ($($module:ident $int:ident,)*) => {$(
        mod $module {
            use super::*;

            /// Two numbers that between them are small, large, and at each edge.
            #[cart]
            #[inline(never)]
            fn operands(a: i32, b: i32) -> ($int, $int) {
                let joined = |high: i32, low: i32| (high as $int) << 32 | low as u32 as $int;
                match (a ^ b >> 1) % 3 {
                    0 => (joined(a, b), b as $int),
                    1 => (a as $int, b as u32 as $int),
                    _ => (joined(a, b), joined(b, a)),
                }
            }

            #[cart]
            #[inline(never)]
            fn hash<const N: usize>(numbers: [$int; N]) -> i32 {
                numbers.iter().fold(0, |all, it| mix([all, *it as i32, (it >> 32) as i32]))
            }

            agree! {
                fn operators(a, b) {
                    let (mut x, y) = operands(a, b);
                    let order = mix([x < y, x <= y, x > y, x >= y, x == y, x != y].map(|it| it as i32));
                    x ^= 4;
                    mix([order, hash([x & y, x | y, !x, x << (b & 63), x >> (a & 63), match (a ^ b) & 7 {
                        0 => x + y,
                        1 => x - &y,
                        2 => x * y,
                        3 => x << y,
                        4 => (a >> y) as $int,
                        5 => x % y,
                        _ => x / y,
                    }])])
                }

                fn methods(a, b) {
                    let ((x, y), amount) = (operands(a, b), b as u32);
                    let checked = [x.checked_add(y), x.checked_sub(y), x.checked_mul(y), x.checked_div(y), x.checked_rem(y)];
                    mix([
                        hash([x.wrapping_add(y), x.wrapping_sub(y), x.wrapping_mul(y), x.wrapping_neg(), x.wrapping_shr(amount)]),
                        hash([x.saturating_add(y), x.saturating_sub(y), x.saturating_mul(y), x.min(y), x.max(y), x.midpoint(y)]),
                        hash([x.rotate_left(amount), x.abs_diff(y) as $int, x.swap_bytes(), $int::from(a as u8)]),
                        hash(checked.map(|it| it.unwrap_or(77))),
                        mix([x.count_ones(), x.leading_zeros(), x.trailing_zeros()].map(|it| it as i32)),
                        i32::try_from(x).unwrap_or(5),
                        hash([u64::try_from(x as i64).unwrap_or(6) as $int, i64::try_from(x as u64).unwrap_or(7) as $int]),
                    ])
                }

                fn methods_that_can_panic(a, b) {
                    let (x, y) = operands(a, b);
                    hash([match (a ^ b) & 7 {
                        0 | 1 => x.pow(b as u32 % 5),
                        2 | 3 => x.rem_euclid(y),
                        4 => x.div_euclid(y),
                        5 => x.ilog10() as $int,
                        _ => x.isqrt(),
                    }])
                }

                fn patterns(a, b) {
                    match operands(a, b).0 {
                        0 | 1 => 1,
                        2..0x1_0000_0000 => 2,
                        $int::MAX => 3,
                        0x7f_0000_0000.. => 4,
                        _ => 5,
                    }
                }
            }
        }
    )*};
}

each_sign!(of_u64 u64, of_i64 i64,);

agree! {
    fn signs(a, b) {
        let wide = (a as i64) << 32 | b as u32 as i64;
        let top = matches!(wide as u64, 0xffff_ffff_ffff_ffff) as i32;
        mix([(-wide >> 20) as i32, (wide.abs() >> 9) as i32, wide.signum() as i32, top, ((a as i64 * b as i64) >> 16) as i32])
    }
}

#[test]
fn they_are_shown_as_rust_shows_them() {
    const NUMBERS: [i64; 6] = [0, -7, 999_999_999, -1_000_000_005, i64::MAX, i64::MIN];
    let game = game!(|_case| for number in NUMBERS {
        log!("{number} {:<14}|{number:+013} {}", number, number as u64);
    });
    let mut console = boot(game, &Default::default());
    console.run_frame(vblank_vm::Controls::NONE).unwrap();
    let lines =
        NUMBERS.map(|number| format!("{number} {number:<14}|{number:+013} {}\n", number as u64));
    assert_eq!(
        String::from_utf8(console.take_log()).unwrap(),
        lines.concat()
    );
}
