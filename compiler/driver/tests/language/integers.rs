//! Integers of each size: operators, casts and methods.

use crate::oracle::{agree, boot, game, mix, run};
use vblank_kit::prelude::*;

macro_rules! each_width {
    ($($module:ident $int:ident,)*) => {$(
        mod $module {
            use super::*;

            agree! {
                fn operators(a, b) {
                    let (a, b) = (a as $int, b as $int);
                    let bits = mix([(a & b) as i32, (a | b) as i32, (a ^ b) as i32, !a as i32]);
                    let order = mix([(a < b) as i32, (a <= b) as i32, (a > b) as i32, (a >= b) as i32, (a != b) as i32]);
                    mix([bits, order, match (a ^ b) & 7 {
                        0 => a + b,
                        1 => a - b,
                        2 => a * b,
                        3 => a << b,
                        4 => a >> b,
                        5 => a % b,
                        _ => a / b,
                    } as i32])
                }

                fn methods(a, b) {
                    let (x, y, amount) = (a as $int, b as $int, b as u32);
                    let wrapped = [x.wrapping_add(y), x.wrapping_sub(y), x.wrapping_mul(y), x.wrapping_neg(), x.wrapping_shl(amount), x.wrapping_shr(amount)];
                    let limited = [x.saturating_add(y), x.saturating_sub(y), x.saturating_mul(y), x.min(y), x.max(y), x.clamp(3, 100), x.rotate_left(amount), x.rotate_right(amount)];
                    let checked = [x.checked_add(y), x.checked_sub(y), x.checked_mul(y), x.checked_div(y)];
                    let mut hash = mix([x.count_ones() as i32, x.leading_zeros() as i32, x.trailing_zeros() as i32, x.abs_diff(y) as i32]);
                    for each in wrapped {
                        hash = mix([hash, each as i32]);
                    }
                    for each in &limited {
                        hash = mix([hash, *each as i32]);
                    }
                    checked.iter().fold(hash, |hash, each| mix([hash, each.map_or(12_345, |each| each as i32)]))
                }

                fn methods_that_can_panic(a, b) {
                    let (x, y) = (a as $int, b as $int);
                    (match (a ^ b) & 3 {
                        0 => x.pow(b as u32 % 40),
                        1 => x.rem_euclid(y),
                        2 => x.div_euclid(y),
                        _ => x.isqrt(),
                    }) as i32
                }
            }
        }
    )*};
}

each_width!(of_i8 i8, of_u8 u8, of_i16 i16, of_u16 u16, of_i32 i32, of_u32 u32,);

agree! {
    fn a_cast_types_a_literal_through_signs(a, b) {
        let wide = [-3_000_000_000 as i64, !0xffff_ffff as u64 as i64, -(-2147483648) as i64, !-(1) as i64];
        let (mut x, mut y) = (a, b);
        ((x, y)) = (y, x);
        mix([mix(wide.map(|it| (it >> 20) as i32)), !0 as u8 as i32, -128 as i8 as i32, !0u8 as i32, x, y])
    }

    fn signs(a, b) {
        mix([a.signum(), b.unsigned_abs() as i32, (b as i8).wrapping_abs() as i32, a.is_negative() as i32, a.abs(), -b])
    }

    fn unsigned_methods(a, b) {
        let (x, y) = (a as u32, b as u32);
        let flags = x.is_multiple_of(y) as i32 + 2 * x.is_power_of_two() as i32;
        mix([flags, x.saturating_add_signed(b) as i32, x.wrapping_add_signed(b) as i32, x.div_ceil(y) as i32, y.ilog2() as i32])
    }

    fn casts(a, b) {
        let letter = (b as u8) as char;
        let widened: i32 = (a as u16).into();
        mix([a as u8 as i8 as i32, a as i8 as u16 as i32, a as i16 as u32 as i32, (a > b) as u8 as i32, letter as i32, widened, i32::from(b as i8), 97 as char as i32])
    }

    fn compound_assignment(a, b) {
        let mut x = a >> 16;
        x += b >> 16;
        x -= &3;
        x *= 5;
        x /= 3;
        x %= 1000;
        x <<= 2u8;
        x >>= 1;
        x |= 9;
        x &= !2;
        x ^= b;
        x
    }

    fn literals_take_their_type_from_afar(a, b) {
        let mut small = 200;
        let step: u8 = (a & 63) as u8;
        small += step;
        let big = 1 << (b & 7);
        (small | big) as i32
    }

    fn short_circuits(a, b) {
        let mut calls = 0;
        let both = b != 0 && { calls += 1; 100 / b > a };
        let either = a == 0 || { calls += 10; 100 % a == 0 };
        mix([calls, both as i32, (either ^ both) as i32, (!either | both) as i32])
    }

    fn fixed_point_literals(a, b) {
        (fx(1.25) * (a % 1000) + fx(-0.5) * (b % 1000)).to_bits()
    }

    fn assertions(a, b) {
        assert!(a != 7, "seven");
        assert_ne!(b, 2, "b is {b}");
        debug_assert!(a != 1);
        if a == 255 {
            unreachable!();
        }
        a ^ b
    }
}

#[test]
fn overflow_wraps_unless_the_build_is_checked() {
    let game =
        game!(|case| case.result = case.a * case.b + (case.a as u8 + 200) as i32 + (1 << case.b););
    let expected = i32::MAX.wrapping_mul(34).wrapping_add(199).wrapping_add(4);
    assert_eq!(
        run(&boot(game, &Default::default()), i32::MAX, 34),
        Ok((expected, 0))
    );
    let checked = vblank_kit::BuildOptions {
        checked: true,
        ..Default::default()
    };
    let fault = run(&boot(game, &checked), i32::MAX, 34).unwrap_err();
    assert!(
        fault.contains("arithmetic overflow") && fault.contains("integers.rs:"),
        "{fault}"
    );
}

#[test]
fn text_is_formatted_as_rust_formats_it() {
    let game = game!(|case|
        let (a, name) = (case.a, if case.b > 0 { "größe" } else { "no" });
        log!("{a} {a:5}|{a:<5}|{a:05} {a:+} {a:x} {:08b} {name:7}|{name:>7} {} {} {{}}", a as u8, a > 0, 'é');
    );
    for (a, b) in [(0, 0), (-42, 1), (i32::MIN, 0), (123_456, 1)] {
        let mut console = boot(game, &Default::default());
        let root = console.rom().manifest().state.as_ref().unwrap().address;
        console
            .poke(root, [a, b].map(i32::to_le_bytes).as_flattened())
            .unwrap();
        console.run_frame(vblank_vm::Controls::NONE).unwrap();
        let name = if b > 0 { "größe" } else { "no" };
        let expected = format!(
            "{a} {a:5}|{a:<5}|{a:05} {a:+} {a:x} {:08b} {name:7}|{name:>7} {} {} {{}}\n",
            a as u8,
            a > 0,
            'é'
        );
        assert_eq!(String::from_utf8(console.take_log()).unwrap(), expected);
    }
}

#[test]
fn a_format_leaves_the_authors_names_alone() {
    let game = game!(|case|
        let (value0, pen, out) = (case.a + 1, 2, 3);
        log!("{} {} {pen} {last}", 0, value0, last = out);
    );
    let mut console = boot(game, &Default::default());
    console.run_frame(vblank_vm::Controls::NONE).unwrap();
    assert_eq!(console.take_log(), b"0 1 2 3\n");
}
