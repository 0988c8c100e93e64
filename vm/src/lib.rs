//! The Vblank console: CPU, video, sound, snapshots and replays.
//!
//! Start at [`Console`]. The crate uses no files, clock, threads or floats, so a game runs the same
//! on every host, a browser included.

pub mod replay;
pub mod watch;

mod console;
mod cpu;
mod engine;
mod fault;
mod input;
mod memory;
mod observe;
mod sound;
mod video;

pub use console::{
    BadAddress, Console, FrameStats, Outcome, PowerOn, SNAPSHOT_VERSION, SnapshotError, Totals,
    snapshot_rom_hash,
};
pub use cpu::Breach;
pub use engine::{Engine, Vectors};
pub use fault::{Access, Cause, CodePlace, Fault};
pub use input::{Controls, Pads};
pub use observe::{CallPath, Executed, LoopTrips, Observer, Profile, RoutineCost};
pub use sound::Sound;
pub use vblank_rom::{Button, Pad, Pointer, PointerButton};
