//! Every sprite in the game. All of this runs when the ROM is built.
//!
//! Tile sets and backdrops are PNG files, since Tiled has to show them: see `examples/paint`.

mod armour;
pub mod colors;
pub mod dummies;
pub mod effects;
pub mod fighters;
pub mod fixtures;
mod gi;
pub mod lettering;
mod rig;
pub mod thugs;
