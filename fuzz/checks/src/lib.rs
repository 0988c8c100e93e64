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
