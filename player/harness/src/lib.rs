//! Runs Vblank ROMs without a window: for a game's own tests and bots, and for the `vblank`
//! command.
//!
//! [`Harness`] plays a game from a `#[test]`, and [`check_replays`] checks its replays there.
//!
//! ```no_run
//! use vblank_harness::Harness;
//!
//! let mut game = Harness::open("game.rom");
//! game.run(60).tap("start").press("left a", 300);
//! assert_eq!(game.variant("scene"), "Play");
//! game.expect("score >= 10").save_replay("replays/opening.replay");
//! ```

mod buttons;
mod check;
mod diff;
mod fuzz;
mod harness;
mod html;
mod profile;
mod replay_file;
mod run;
mod sprites;
mod state;
mod suite;
mod words;

pub use buttons::Buttons;
pub use check::{CheckOptions, Problem, Verdict};
pub use diff::{Divergence, diff};
pub use fuzz::{Find, FuzzOptions, fuzz};
pub use harness::Harness;
pub use html::escape as escape_html;
pub use profile::{CycleReport, FunctionCycles, profile};
pub use replay_file::ReplayFile;
pub use run::{Captures, run};
pub use sprites::Sprite;
pub use state::Part;
pub use suite::{Checked, Job, REPORT_FOLDER, check_all, check_replays, junit};
pub use vblank_media::{Error, GifWriter, LogText, Picture, WavWriter, read_file, write_file};
pub use vblank_rom::{Button, Pad, Rom};
pub use vblank_vm::{PowerOn, replay::Channel, watch::Value};
pub use words::counted;

use words::shortened;

/// Fails the calling test with the error's message, rather than with its debug form.
#[track_caller]
fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
