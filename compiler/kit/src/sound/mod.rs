//! Music, effects and samples. docs/sound.md is the manual.

mod encoding;
mod playing;
mod recipes;

pub use playing::{Playable, play};
pub use recipes::{EffectSource, MusicSource, effect, effect_file, music, music_file, wav};

use crate::Data;
use crate::asset::Recipe;

/// A tune in the ROM, made by [`music`] or [`music_file`].
#[derive(Clone, Copy)]
pub struct Music(&'static Recipe<MusicSource>);

/// A sound effect in the ROM, made by [`effect`] or [`effect_file`].
#[derive(Clone, Copy)]
pub struct Effect(&'static Recipe<EffectSource>);

/// An effect that plays a recording, made by [`wav`].
pub type Sample = Effect;

/// What a handle is to cart code.
#[derive(Data, Clone, Copy)]
pub struct Cue {
    /// The first word of the score.
    score: &'static u32,
    /// The address of an effect's own request slot.
    request: u32,
}
