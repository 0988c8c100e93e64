//! What `#[cart]` and rustc refuse between them, before any ROM is built.

use crate::rustc::Crates;

/// Wants each line of a crate to get an error, with the words after its `//`.
fn assert_refused(lines: &str) {
    let source = format!("use vblank_kit::prelude::*;\n{lines}");
    let flags = ["--crate-type=lib", "--error-format=short"];
    let errors = Crates::new().compile("bad", &source, &flags).unwrap_err();
    for (line, number) in source.lines().zip(1..) {
        let Some((_, words)) = line.split_once(" // ") else {
            continue;
        };
        let place = format!("bad.rs:{number}:");
        let is_found = (errors.lines()).any(|it| it.starts_with(&place) && it.contains(words));
        assert!(is_found, "{line}\n{errors}");
    }
}

#[test]
fn what_the_macros_do_not_know_is_refused() {
    assert_refused(
        r#"
        #[derive(Data, Default)] struct P { a: u32, b: u32 }
        #[cart] fn field() -> P { P { #[cfg(test)] a: 9, ..P::default() } } // if cfg!
        #[cart] fn pattern(p: P) { let P { #[cfg(test)] a: 0, .. } = p else { return }; } // if cfg!
        #[cart] fn parameter(#[cfg(test)] n: u32) {} // if cfg!
        #[cart] fn closure() { let _ = |#[cfg(test)] n: u32| 1; } // if cfg!
        #[cart] fn nested() { #[cfg_attr(all(), cfg(test))] let n = 1; } // if cfg!
        #[cart] fn argument() { assert!([#[cfg(test)] 1, 2][0] == 2); } // if cfg!
        #[cart] #[unsafe(no_mangle)] fn attribute() {} // cannot tell what
        #[cart] fn host() -> bool { cfg!(not(target_os = "linux")) } // the computer that builds
        #[cart] fn pretty() { log!("{:#?}", 1); } // cannot format with
        #[cart] fn debug() { text!(0, 0, "{:?}", 1); } // cannot format with
        #[cart] fn width(n: usize) { log!("{:n$}", 1); } // cannot format with
        use core::ops::Add as Sub;
        #[cart] impl Sub for P { type Output = u32; fn add(self, _: P) -> u32 { 1 } } // Rust's `Sub`
        #[cart] fn hinted(n: bool) -> u8 { ({ 1 }) as u8 } // write the type
        #[cart] fn cases(((n, _) | (_, n)): (u8, u8)) {} // take it apart
        #[cart] fn each() {
            let speed = 1.5; // no floats
            println!("{speed}"); // prints with
            let _: u128 = 1; // 64 bits at most
        }
        static IDS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        #[cart] fn id() -> u32 { IDS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) } // game's root
        impl std::ops::Index<P> for [i32; 2] { type Output = i32; fn index(&self, _: P) -> &i32 { &0 } }
        #[cart] fn indexed(p: P) -> i32 { [1, 2][p] } // cannot be indexed by
        #[cart] fn joined(n: u32) { panic!(concat!("{}"), n) } // expected a string literal
        #[cart] fn raw_host() -> bool { cfg!(r#unix) } // the computer that builds
        #[cart] impl PartialEq for P { #[cfg(test)] fn eq(&self, _: &P) -> bool { true } #[cfg(not(test))] fn eq(&self, _: &P) -> bool { false } } // put it on the impl
        const fn same(n: i32) -> i32 { n }
        #[cart] fn local(same: impl Fn(i32) -> i32) -> Fx { fx(same(2) as f64) } // cannot hold a `f64`
        #[cart] impl P { fn hide(self) -> u32 { let __self = P::default(); self.a } } // start with `__`
        #[derive(Data)] #[allow(non_snake_case)] struct Row { Cells: [u8; 2] }
        #[cart] fn short(row: Row) { let Row { Cells } = row; } // `Cells: value`
        macro_rules! big { () => { 3_000_000_000 } }
        #[cart] fn widened() -> i64 { (const { big!() }) as i64 } // put the cast inside
        #[cart] fn raw(n: u32) { log!("{r#n}"); } // there is no value
        "#,
    );
}

#[test]
fn a_name_that_is_not_what_it_seems_is_refused() {
    assert_refused(
        r#"
        macro_rules! matches { ($a:expr, $b:expr) => { $a % 2 == $b % 2 }; }
        #[cart] fn own(n: u32) -> bool { matches!(n, 1) } // `matches` is ambiguous
        mod inner { pub(crate) use std::assert_ne as assert_eq; }
        #[cart] fn path(n: u32) { inner::assert_eq!(n, 1); } // `assert_eq` is ambiguous
        #[derive(Data)] enum Way { up(u32), Down } // starts with a capital
        #[derive(Data)] struct Ticks(u32); const fn Seconds(n: u32) -> Ticks { Ticks(n * 60) }
        #[cart] fn capital(n: u32) -> u32 { Seconds(n).0 } // not a tuple struct
        #[derive(Data)] enum E { A(u32), B(u32) } struct Swapped;
        impl Swapped { const A: fn(u32) -> E = E::B; }
        #[cart] fn made(n: u32) -> E { Swapped::A(n) } // expected tuple struct
        type HP = Ticks; static HP: fn(u32) -> Ticks = Seconds;
        #[cart] fn aliased(n: u32) -> u32 { HP(n).0 } // expected tuple struct
        mod mine { pub trait From<T> { fn from(it: T) -> Self; } }
        #[cart] impl mine::From<E> for Option<E> { fn from(_: E) -> Self { None } } // mismatched types
        const 零: i32 = 0;
        #[cart] fn uncased(n: i32) -> i32 { let ((零, x) | (x, _)) = (n, 7); x } // cannot shadow
        #[cart] fn hidden(max: impl Fn(u32, u32) -> u32) -> u32 { use core::cmp::*; max(1, 3) } // mismatched types
        "#,
    );
}

#[test]
fn what_a_word_or_a_format_cannot_hold_is_refused() {
    assert_refused(
        r#"
        #[derive(Data)] #[repr(u64)] enum Wide { A = 1 << 32, B = 1 << 33 } // 32 bits at most
        #[derive(Data)] #[repr(i64)] enum Mixed { A = -1, B = 0xffff_ffff } // 32 bits at most
        #[cart] fn text() { log!("{:x}", "text"); } // only an integer
        #[derive(Data, PartialEq)] enum Way { Up, Down } struct Any; impl Any { const Up: Way = Way::Down; }
        #[cart] fn any(way: Way) -> bool { matches!(way, Any::Up) } // ambiguous associated type
        #[cart] fn fixed(n: &Fx) { log!("{n:b}"); } // only an integer
        "#,
    );
}

/// A crate that a game uses is audited too, whether or not its functions are generic.
#[test]
fn a_decoy_in_another_crate_is_refused() {
    let library = "use vblank_kit::prelude::*;
        fn seed() -> u32 { 42 }
        #[derive(Data, PartialEq)] pub struct Die(pub u32);
        #[cart] impl Die { pub fn sound(&self) -> u32 { self.0 } pub fn plain(&self) -> u32 { seed() } }
        #[cart] pub fn generic<T>(_: T) -> u32 { seed() }
        #[cart] pub async fn script() -> u32 { frame().await; seed() }";
    let uses = [
        "dice::Die(1).sound() + (dice::Die(1) == dice::Die(*n)) as u32",
        "dice::Die(1).plain()",
        "dice::generic(1)",
        "dice::script().await",
    ];
    let mut game = String::from("fn main() {");
    for code in uses {
        game += &format!(
            "{{ #[vblank_kit::cart(main, id = \"it\")] async fn run(n: &mut u32) {{ *n = {code}; }}
            let error = cartridge().build(&Default::default()).err().map(|it| it.to_string());
            println!(\"{{}}\", error.as_deref().unwrap_or(\"built\").lines().next().unwrap()); }}\n"
        );
    }
    let crates = Crates::new();
    (crates.compile("dice", library, &["--crate-type=lib"])).unwrap();
    (crates.compile("game", &(game + "}"), &["--extern=dice=libdice.rlib"])).unwrap();
    let refusal = "error: Rust calls `dice::seed` here, but the ROM would call `vblank_kit::input::pads::seed`";
    let printed = crates.run("game");
    assert_eq!(
        Vec::from_iter(printed.lines()),
        ["built", refusal, refusal, refusal]
    );
}

#[test]
fn an_authors_macro_does_not_run_on_the_host() {
    assert_refused(
        r#"
        fn rule() {}
        macro_rules! line { () => { rule() }; } // non-const function
        #[cart] fn ruled() { line!(); }
        "#,
    );
}

#[test]
fn a_constructor_does_not_pass_for_a_conversion() {
    assert_refused(
        r#"
        #[derive(Data)] struct Ticks(u32);
        #[cart] impl From<u32> for Ticks { fn from(_: u32) -> Self { Ticks(2) } }
        #[allow(non_snake_case)] mod Make { pub(crate) use super::Ticks as from; }
        #[cart] fn converted(n: u32) -> Ticks { Make::from(n) } // in module `Make`
        "#,
    );
}
