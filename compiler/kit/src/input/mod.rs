//! What a game is told of the world: the pads, the pointer and the seed.

mod pads;
mod pointing;
mod repeat;

pub(crate) use pads::every_pad;
pub use pads::{Button, Pad, pad, seed};
pub use pointing::{Click, Pointer, pointer};
pub use repeat::Repeat;
