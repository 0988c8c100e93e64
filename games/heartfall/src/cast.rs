//! The enemies that think.

use crate::boss::Boss;
use crate::sinsacks::Sinsack;
use vblank_kit::prelude::*;

/// The enemies that have scripts.
#[derive(Data, Default)]
pub struct Cast {
    pub sinsacks: Pool<Sinsack, 2>,
    pub boss: Boss,
    /// How many waves have begun.
    #[watch("wave")]
    pub wave: u32,
    /// Which part of the route is being played.
    pub part: usize,
    /// The stage ends with that part.
    pub is_practice: bool,
}
