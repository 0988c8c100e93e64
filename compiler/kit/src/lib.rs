//! The one crate that a Vblank game imports: `use vblank_kit::prelude::*;`.
//!
//! Code marked [`#[cart]`](cart) is compiled to the console. All other Rust in a game's crate runs
//! when the ROM is built, and makes its [assets](asset!). The manual's `language.md` says what cart
//! code may hold.

// The macros name this crate as a game does.
extern crate self as vblank_kit;

mod asset;
mod bullets;
mod collision;
mod describe;
mod feel;
mod format;
pub mod grid;
mod hardware;
pub mod input;
mod math;
#[cfg(feature = "rom")]
mod mirrors;
mod pool;
mod radix;
mod save;
mod script;
pub mod shell;
pub mod shooter;
mod sound;
mod table;
pub mod ui;
mod video;
pub mod work;
pub mod writing;

#[doc(hidden)]
pub mod __private;

pub use collision::{Arrival, Convex, Impact, Slope, Touch};
pub use format::{Format, Show, Sink};
pub use hardware::exit;
pub use prelude::*;
pub use sound::{EffectSource, MusicSource, Playable, TrackerModule};
#[cfg(feature = "rom")]
pub use vblank_compiler::{BuildError, BuildOptions, Built, Cartridge};
pub use video::{color::hex_of, turning::Perspective};

/// What most games use. It gains no new names, since one could clash with a game's own.
pub mod prelude {
    pub use crate::asset::asset;
    pub use crate::bullets::*;
    pub use crate::collision::{Beam, Circle, Hits, Polygon, Swept};
    pub use crate::collision::{Contacts, Mover, Platform, Terrain, TileGrid};
    pub use crate::feel::*;
    pub use crate::input::{Button, Pad, pad, seed};
    pub use crate::math::*;
    pub use crate::pool::*;
    pub use crate::save::{Saved, load_save, store_save};
    pub use crate::script::{Script, all, both, either, frame, race, wait};
    pub use crate::sound::{Effect, Music, Sample, play};
    pub use crate::sound::{effect, effect_file, music, music_file, tracker_module, wav};
    pub use crate::table::Table;
    pub use crate::video::*;
    pub use vblank_data::Data;
    pub use vblank_macros::{Data, cart, log, text};
}
