//! Firing bullets, flying them, and keeping thousands of them in a pool.

mod emitter;
mod flight;
mod motion;
mod patterns;
mod swarm;

pub use emitter::Emitter;
pub use flight::Flight;
pub use motion::Motion;
pub use swarm::{Bullet, Projectile};
