//! Compares the console with rustc.

use std::panic::{Location, catch_unwind, set_hook, take_hook};
use std::path::Path;
use std::sync::Once;
use std::task::{Context, Poll, Waker};
use vblank_kit::prelude::*;
use vblank_kit::{BuildOptions, Cartridge};
use vblank_rom::Rom;
use vblank_vm::{Console, Outcome, PowerOn};

/// The root of every test's game.
#[derive(Data, Default)]
pub struct Case {
    pub a: i32,
    pub b: i32,
    pub result: i32,
}

/// Defines a game whose main script runs some statements.
macro_rules! game {
    (|$case:ident| $($body:tt)*) => {{
        #[cart(main, id = "test")]
        async fn run($case: &mut $crate::oracle::Case) {
            $($body)*
        }
        cartridge()
    }};
}

/// Defines functions of two numbers, each with a test of its name that compares it with rustc's.
macro_rules! agree {
    ($(fn $name:ident($a:ident, $b:ident) $body:block)*) => {$(
        #[test]
        fn $name() {
            #[cart]
            fn function($a: i32, $b: i32) -> i32 $body
            let game = $crate::oracle::game!(|case| case.result = function(case.a, case.b););
            $crate::oracle::compare(game, |a, b| (function(a, b), 0));
        }
    )*};
}

/// The same for scripts, which must also take as many frames.
macro_rules! scripts_agree {
    ($(async fn $name:ident($case:ident) $body:block)*) => {$(
        #[test]
        fn $name() {
            #[cart]
            async fn script($case: &mut Case) $body
            let game = $crate::oracle::game!(|case| script(case).await;);
            $crate::oracle::compare(game, |a, b| {
                let mut case = Case { a, b, result: 0 };
                let frames = $crate::oracle::frames_of(script(&mut case));
                (case.result, frames)
            });
        }
    )*};
}

pub(crate) use {agree, game, scripts_agree};

/// Folds numbers into one, so that a function can return all that it found.
#[cart]
pub fn mix<const N: usize>(numbers: [i32; N]) -> i32 {
    numbers
        .into_iter()
        .fold(17i32, |hash, number| hash.wrapping_mul(1_000_003) ^ number)
}

/// Runs a script natively, and counts its frames.
pub fn frames_of(script: impl Future<Output = ()>) -> u64 {
    let mut script = std::pin::pin!(script);
    let mut context = Context::from_waker(Waker::noop());
    (0..)
        .find(|_| script.as_mut().poll(&mut context) == Poll::Ready(()))
        .unwrap()
}

pub fn build(game: Cartridge, options: &BuildOptions) -> Rom {
    Rom::parse(game.build(options).unwrap().bytes).unwrap()
}

/// What a game leaves in `result`, and how many frames it took; or its fault.
pub fn run(console: &Console, a: i32, b: i32) -> Result<(i32, u64), String> {
    let mut console = console.clone();
    let root = console.rom().manifest().state.as_ref().unwrap().address;
    console
        .poke(root, [a, b].map(i32::to_le_bytes).as_flattened())
        .unwrap();
    while console
        .run_frame(vblank_vm::Controls::NONE)
        .map_err(|fault| fault.to_string())?
        == Outcome::Frame
    {}
    let result = console.peek(root + 8, 4).unwrap().try_into().unwrap();
    Ok((i32::from_le_bytes(result), console.frame()))
}

pub fn boot(game: Cartridge, options: &BuildOptions) -> Console {
    Console::new(&build(game, options), PowerOn::default())
}

/// Wants a build to fail with a message, and to point at the first line of the caller's file that
/// starts with `code`.
#[track_caller]
pub fn refused(game: Cartridge, message: &str, code: &str) -> String {
    let error = game.build(&Default::default()).unwrap_err().to_string();
    let (_, name) = Location::caller().file().split_once("tests").unwrap();
    let source =
        std::fs::read_to_string([env!("CARGO_MANIFEST_DIR"), "/tests", name].concat()).unwrap();
    let name = Path::new(name).file_name().unwrap();
    let line = 1 + source
        .lines()
        .position(|line| line.trim().starts_with(code))
        .unwrap();
    assert!(
        error.contains(message) && error.contains("help: "),
        "{error}"
    );
    assert!(
        error.contains(&format!("{}:{line}:", name.display())) && error.contains(code),
        "{error}"
    );
    error
}

/// The bound on a frame, which must be proven.
pub fn frame_bound(game: Cartridge) -> u64 {
    let proof = vblank_rom::prove(&build(game, &Default::default()));
    assert!(proof.is_proven());
    proof.frame.figure().unwrap()
}

fn inputs() -> Vec<(i32, i32)> {
    let edges = [0, 1, -1, 2, 7, 127, -128, 255, 65_535, i32::MAX, i32::MIN];
    let mut dice = fastrand::Rng::with_seed(1);
    let mut number = move || dice.i32(..) >> dice.u32(..32);
    let pairs = edges.into_iter().flat_map(|a| edges.map(|b| (a, b)));
    pairs.chain((0..60).map(|_| (number(), number()))).collect()
}

pub fn compare(game: Cartridge, native: fn(i32, i32) -> (i32, u64)) {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        // Only this file's panics are failures. The others are the oracle's answers.
        let usual = take_hook();
        set_hook(Box::new(move |panic| {
            if !IS_ORACLE.get() {
                usual(panic)
            }
        }));
    });
    let checked = cfg!(debug_assertions);
    let builds = [(checked, None), (checked, Some("all")), (false, None)].map(|(checked, skip)| {
        let options = BuildOptions {
            checked,
            skip_pass: skip.map(String::from),
            ..Default::default()
        };
        (boot(game, &options), options)
    });
    let mut answers = 0;
    for (a, b) in inputs() {
        IS_ORACLE.set(true);
        let expected = catch_unwind(|| native(a, b)).ok();
        IS_ORACLE.set(false);
        answers += usize::from(expected.is_some());
        for (console, options) in builds
            .iter()
            .filter(|(_, options)| options.checked == checked || expected.is_some())
        {
            let found = run(console, a, b);
            assert_eq!(
                found.clone().ok(),
                expected,
                "for {a} and {b}, with {options:?}: {found:?}"
            );
        }
    }
    assert!(
        answers >= 10,
        "it panics on nearly every input, so little was compared"
    );
}

thread_local! {
    static IS_ORACLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}
