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
mod fuzz;
mod harness;
mod html;
mod profile;
mod referee;
mod replay_file;
mod saving;
mod search;
mod sprites;
mod state;
mod suite;
#[doc(hidden)]
pub mod words;

pub use buttons::Buttons;
pub use check::{CheckOptions, Coverage, Problem, Verdict};
pub use fuzz::{Dearest, Find, FuzzOptions, Slack, dearest, fuzz};
pub use harness::{Harness, is_recording};
pub use profile::{CycleReport, FunctionCycles, profile, profile_frames};
pub use replay_file::ReplayFile;
pub use search::REPORT_FOLDER;
pub use sprites::Sprite;
pub use state::Part;
pub use suite::{Checked, Job, check_all, check_replays, check_replays_with};
pub use vblank_media::{Error, GifWriter, LogText, Picture, WavWriter, read_file, write_file};
pub use vblank_rom::{Button, Pad, Pointer, PointerButton, Rom};
pub use vblank_vm::{Controls, PowerOn, replay::Channel, watch::Value};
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
