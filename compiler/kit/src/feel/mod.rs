//! What gives a game its feel: particles, ropes, the camera, pauses and glides.

mod camera;
mod glides;
mod particles;
mod rope;
mod timer;
mod weight;

pub use camera::Camera;
pub use glides::{glide, glide_to, travel_to, tween};
pub use particles::{Burst, Particle, Particles};
pub use rope::Rope;
pub use timer::{HitStop, Timer};
pub use weight::Weight;
