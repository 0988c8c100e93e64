//! The Vblank console: CPU, video, sound, snapshots and replays.

mod sound;

pub use sound::Sound;
