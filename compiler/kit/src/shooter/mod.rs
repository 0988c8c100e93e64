//! What a bullet-hell shooter needs, beyond the prelude: `use vblank_kit::shooter::*;`.
//!
//! A [`Barrage`] flies thousands of bullets along courses made of [`Leg`]s. It, [`Laser`] and
//! [`CurvingLaser`] threaten a [`Quarry`]. A [`TargetGrid`] finds what the player's shots hit, a
//! [`Pickup`] falls and is drawn in, and a [`Spline`] is a path to fly along.

mod barrage;
mod curving_laser;
mod flier;
mod laser;
mod leg;
mod pickup;
mod quarry;
mod spline;

pub use crate::collision::TargetGrid;
pub use barrage::Barrage;
pub use curving_laser::CurvingLaser;
pub use flier::Flier;
pub use laser::Laser;
pub use leg::Leg;
pub use pickup::{Magnet, Pickup};
pub use quarry::{Quarry, Touches};
pub use spline::{Spline, follow_spline};
