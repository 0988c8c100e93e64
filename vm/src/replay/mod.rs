//! Replays: a game's input as text that a person can write, and the hashes that pin its output.
//!
//! A [`Replay`] is read with [`Replay::parse`], recorded with [`Replay::push`] and written with
//! `Display`. [`Hashes`] is the file beside it. Finding files and reporting on them is left to
//! `vblank-harness`.

mod allowance;
mod carried;
mod controls;
mod error;
mod expectation;
mod hash_file;
mod hashes;
mod keyframes;
mod parse;
mod script;
mod text;
mod timeline;
mod write;
mod xxh3;

pub use allowance::{Allowance, Allowed};
pub use carried::{CarriedHashes, FrameHashes};
pub use error::ReplayError;
pub use expectation::Expectation;
pub use hash_file::{Hashes, Marks, Section};
pub use hashes::{Channel, Mark, Track};
pub use script::{Header, Replay, Step, Words};
pub use timeline::{Stop, Timeline};
