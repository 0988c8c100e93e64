//! Firing bullets, flying them, and keeping thousands of them in a pool.

mod emitter;
mod flight;
mod motion;
mod patterns;

pub use emitter::Emitter;
pub use flight::Flight;
pub use motion::Motion;
