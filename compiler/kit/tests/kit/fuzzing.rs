//! The fuzzer, on a game that reads the pointer.

use vblank_harness::{FuzzOptions, Rom, fuzz};
use vblank_kit::input::{Click, pointer};
use vblank_kit::prelude::*;

#[derive(Data, Default)]
struct Game {
    clicks: [u8; 12],
}

/// The last eight columns of the screen have no count.
#[cart(main, id = "clicks", screen = "128x128")]
async fn run(game: &mut Game) {
    loop {
        if pointer().pressed(Click::Right) {
            game.clicks[pointer().x() as usize / 10] += 1;
        }
        frame().await;
    }
}

#[test]
fn it_finds_a_fault_that_takes_a_click_and_keeps_only_that() {
    let rom = Rom::parse(crate::routines::build(cartridge())).unwrap();
    let find = fuzz(&rom, &FuzzOptions::default(), &|_| {})
        .unwrap()
        .unwrap();
    let [click] = Vec::from_iter(find.replay.inputs())[..] else {
        panic!("{}", find.replay);
    };
    let (x, y) = click.pointer.position().unwrap();
    assert!(x >= 120 && click.to_string() == format!("@{x},{y} right-click"));
}
