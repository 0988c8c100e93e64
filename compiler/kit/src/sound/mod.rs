//! Music, effects and samples. docs/sound.md is the manual.

mod encoding;
mod playing;
mod recipes;

pub use playing::{Playable, play};
pub use recipes::{
    EffectSource, MusicSource, TrackerModule, effect, effect_file, music, music_file,
    tracker_module, wav,
};

use crate::Data;
use crate::asset::Recipe;

/// A tune in the ROM, made by [`music`] or [`music_file`]. Its default is silent.
#[derive(Clone, Copy, Default)]
pub struct Music(Option<&'static Recipe<MusicSource>>);

/// A sound effect in the ROM, made by [`effect`] or [`effect_file`]. Its default is silent.
#[derive(Clone, Copy, Default)]
pub struct Effect(Option<&'static Recipe<EffectSource>>);

/// An effect that plays a recording, made by [`wav`].
pub type Sample = Effect;

/// What an [`Effect`] is to cart code.
#[derive(Data, Clone, Copy)]
struct Cue {
    /// The address of the score.
    score: u32,
    /// The address of its own request slot.
    request: u32,
}
