//! What must hold for any input, with sound inputs to start from. `cargo test` damages those at
//! random, and the targets in `fuzz/targets` hand the same checks to libFuzzer.

mod execution;
mod music;
mod patch;
mod proof;
mod replay;
mod rom;
mod snapshot;
mod target;

// The seeds come from the generators that the other crates' tests use.
#[allow(dead_code, reason = "its own tests use the rest")]
#[path = "../../../rom/tests/rom/assembler.rs"]
mod assembler;
#[path = "../../../rom/tests/rom/full_image.rs"]
mod full_image;
#[path = "../../../vm/tests/console/programs.rs"]
mod programs;
#[path = "../../../rom/tests/rom/random_programs.rs"]
mod random_programs;
#[path = "../../../vm/tests/console/scenes.rs"]
mod scenes;
#[allow(dead_code, reason = "its own tests use the rest")]
#[path = "../../../vm/tests/console/support.rs"]
mod support;

pub use execution::EXECUTION;
pub use music::MUSIC;
pub use proof::PROOF;
pub use replay::REPLAY;
pub use rom::ROM;
pub use snapshot::SNAPSHOT;
pub use target::Target;

/// Lines may be broken, but nothing else in the text may steer a terminal.
#[track_caller]
fn assert_printable(text: &str) {
    for line in text.split('\n') {
        assert_eq!(vblank_rom::printable(line), line);
    }
}
