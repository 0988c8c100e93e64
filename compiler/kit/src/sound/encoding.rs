//! Turns handles into the addresses of their scores, as the ROM is built.

use std::rc::Rc;

use vblank_data::{Blob, Constant, Data, Encoder, Form, ListedAsset, Type};
use vblank_rom::memory::SOUND_REGISTERS;
use vblank_rom::sound::{REQUESTS, request};

use super::recipes::Compiled;
use super::{Cue, Effect, EffectSource, Music, MusicSource, effect, music};
use crate::asset::{Asset, Recipe};

/// What the sounds of one build share.
#[derive(Default)]
struct Shared {
    samples: Vec<Rc<Blob>>,
    effects: u32,
}

impl Shared {
    /// Many scores play the same drums, which are large, so equal samples are stored once.
    fn sample(&mut self, owner: &str, bytes: &[u8]) -> Rc<Blob> {
        if let Some(known) = self.samples.iter().find(|known| known.bytes == bytes) {
            return known.clone();
        }
        let blob = Rc::new(Blob {
            name: format!("{owner}.sample{}", self.samples.len()),
            bytes: bytes.to_vec(),
            ..Blob::default()
        });
        self.samples.push(blob.clone());
        blob
    }

    /// The address of the next effect's request slot.
    fn next_request(&mut self) -> u32 {
        let slot = self.effects % request::SLOTS;
        self.effects += 1;
        SOUND_REGISTERS.start + REQUESTS + request::BYTES * slot
    }
}

/// The shortest score there is, which a handle's `Default` plays.
const SILENCE: &str = "once\nr64";

const fn silent<S>(make: fn() -> S) -> Recipe<S> {
    Recipe {
        name: "silence",
        folder: "",
        place: (file!(), line!(), column!()),
        make,
    }
}

static SILENT_MUSIC: Recipe<MusicSource> = silent(|| music(SILENCE));
static SILENT_EFFECT: Recipe<EffectSource> = silent(|| effect(SILENCE));

/// Puts a score and its samples in the ROM. It is shown by tools only if it is `listed`.
fn store<S>(recipe: &Recipe<S>, sound: Compiled, listed: bool, encoder: &mut Encoder) -> Constant {
    let shared = encoder.shared::<Shared>();
    let samples = sound.score.samples.iter();
    let pointers = samples.map(|(at, bytes)| (*at as u32, shared.sample(recipe.name, bytes)));
    let blob = Rc::new(Blob {
        name: recipe.name.into(),
        pointers: pointers.collect(),
        bytes: sound.score.bytes,
        ..Blob::default()
    });
    if listed {
        let warnings = sound.warnings.into_iter();
        encoder
            .warnings
            .extend(warnings.map(|warning| recipe.problem(warning)));
        encoder.assets.push(ListedAsset {
            name: recipe.name.into(),
            kind: sound.kind.into(),
            blob: blob.clone(),
        });
    }
    Constant::Address(blob)
}

impl Data for Music {
    fn __form() -> Form {
        Form::Handle(Type::of::<u32>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        let recipe = self.0.unwrap_or(&SILENT_MUSIC);
        recipe.encode(encoder, |source, encoder| {
            store(recipe, source.0, self.0.is_some(), encoder)
        })
    }

    fn __blank() -> Self {
        Self::default()
    }
}

impl Data for Effect {
    fn __form() -> Form {
        Form::Handle(Type::of::<Cue>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        let recipe = self.0.unwrap_or(&SILENT_EFFECT);
        recipe.encode(encoder, |source, encoder| {
            if let Some(refusal) = source.refusal {
                let message = format!("cannot make `{}`: {refusal}", recipe.name);
                encoder.errors.push(recipe.problem(message));
            }
            let score = store(recipe, source.sound, self.0.is_some(), encoder);
            let request = encoder.shared::<Shared>().next_request();
            Constant::Fields(vec![score, Constant::Word(request)])
        })
    }

    fn __blank() -> Self {
        Self::default()
    }
}

impl Asset for Music {
    type Source = MusicSource;
}

impl Music {
    #[doc(hidden)]
    pub const fn from_recipe(recipe: &'static Recipe<MusicSource>) -> Self {
        Self(Some(recipe))
    }
}

impl Asset for Effect {
    type Source = EffectSource;
}

impl Effect {
    #[doc(hidden)]
    pub const fn from_recipe(recipe: &'static Recipe<EffectSource>) -> Self {
        Self(Some(recipe))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::asset;

    #[test]
    fn scores_share_their_samples_and_defaults_are_not_listed() {
        asset!(BEAT: Music = music("@kick c4"));
        asset!(THUD: Effect = effect("@kick c8"));
        let mut encoder = Encoder::default();
        (BEAT, THUD, THUD, Music::default(), Effect::default()).__encode(&mut encoder);
        assert_eq!(encoder.errors, []);
        let [beat, thud] = &encoder.assets[..] else {
            panic!("{} assets are listed", encoder.assets.len());
        };
        let (at, sample) = &beat.blob.pointers[0];
        assert!(Rc::ptr_eq(sample, &thud.blob.pointers[0].1));
        assert_eq!(beat.blob.bytes[*at as usize..][..4], [0; 4]);
    }
}
