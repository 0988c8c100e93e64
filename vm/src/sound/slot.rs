//! One of the eight voices, and who has it.
//!
//! What an effect covers plays on unheard, so a long note comes back just where it would have been.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{SEMITONE, Voice, key, track::KEEP};

use super::Memory;
use super::mixer::Bus;
use super::track::Track;
use super::voice::Generator;

/// How a request alters an effect.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Manner {
    pub attenuation: u8,
    pub pan: i8,
    pub transpose: i8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Effect {
    pub track: Track,
    pub manner: Manner,
    /// Frames since it started.
    pub age: u32,
    /// Its score is over, and its last note is dying away.
    pub ended: bool,
}

/// The settings that hold for every voice in a frame. Loudness is in 255ths.
pub struct Levels {
    pub music: u8,
    pub effects: u8,
    pub paused: bool,
}

/// What it would cost to take a voice. The least is taken first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// It has the same track of the same effect, which starts again.
    Restart,
    Nothing,
    /// The end of an effect's last note, by its age.
    Tail(Reverse<u32>),
    /// A track, by its priority and then its age. Music counts as the youngest.
    Track(u8, Reverse<u32>),
}

impl Loss {
    /// What is lost if `wanting` covers a track of music, or `None` if it may not.
    pub fn covering(music: &Track, wanting: &Track) -> Option<Loss> {
        yields(music, wanting).then_some(Loss::Track(music.priority, Reverse(0)))
    }
}

fn yields(held: &Track, wanting: &Track) -> bool {
    held.priority != KEEP && held.priority <= wanting.priority
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Slot {
    pub music: Option<Track>,
    pub effect: Option<Effect>,
    /// Whether `below` last played the music, and not the game's own registers.
    music_below: bool,
    below: Generator,
    above: Generator,
}

impl Slot {
    pub fn heard(&self) -> (Voice, u8) {
        if self.effect.is_some() {
            self.above.heard()
        } else {
            self.below.heard()
        }
    }

    /// Gives the voice to a track of new music, or to none.
    pub fn set_music(&mut self, track: Option<Track>) {
        if self.music_below || track.is_some() {
            self.below.cut();
        }
        self.music = track;
        self.music_below = track.is_some();
    }

    /// Gives the voice to an effect, or to none.
    pub fn set_effect(&mut self, effect: Option<Effect>) {
        self.above.cut();
        self.effect = effect;
    }

    /// Carries on another voice's effect, in mid-note. Whatever effect was here is cut.
    pub fn take_effect_from(&mut self, other: &mut Slot) {
        self.set_effect(other.effect.take());
        std::mem::swap(&mut self.above, &mut other.above);
    }

    /// What would be lost if `wanting` took the voice, or `None` if it may not.
    pub fn loss(&self, wanting: &Track) -> Option<Loss> {
        match (&self.effect, &self.music) {
            (Some(Effect { track, .. }), _)
                if (track.score, track.index) == (wanting.score, wanting.index) =>
            {
                Some(Loss::Restart)
            }
            (Some(effect), _) if effect.age == 0 || effect.track.score == wanting.score => None,
            (Some(effect), _) if effect.ended => Some(Loss::Tail(Reverse(effect.age))),
            (Some(Effect { track, age, .. }), _) => {
                yields(track, wanting).then_some(Loss::Track(track.priority, Reverse(*age)))
            }
            (None, Some(track)) => Loss::covering(track, wanting),
            (None, None) => (self.music_below || self.below.is_silent()).then_some(Loss::Nothing),
        }
    }

    /// `own` is what the game has put in this voice's registers.
    pub fn run_frame(
        &mut self,
        own: Voice,
        levels: &Levels,
        memory: Memory,
        mut bus: Option<&mut Bus>,
    ) {
        let next = self.step_effect(memory);
        let turned_down = self.effect.map_or(0, |effect| effect.manner.attenuation);
        self.above.run_frame(
            next,
            scale(levels.effects, u8::MAX - turned_down),
            memory,
            bus.as_deref_mut(),
        );

        if self.music.is_none() && own.key == key::STRIKE {
            self.music_below = false;
        }
        let (next, loudness) = match (self.music_below, levels.paused) {
            (false, _) => (own, u8::MAX),
            (true, false) => (self.step_music(memory), levels.music),
            (true, true) if self.below.is_muted() => return,
            (true, true) => (self.below.heard().0, 0),
        };
        let loudness = if self.effect.is_some() { 0 } else { loudness };
        self.below.run_frame(next, loudness, memory, bus);
    }

    fn step_music(&mut self, memory: Memory) -> Voice {
        self.music
            .as_mut()
            .and_then(|track| track.step(memory))
            .unwrap_or_else(|| {
                self.music = None;
                self.below.release();
                self.below.heard().0
            })
    }

    fn step_effect(&mut self, memory: Memory) -> Voice {
        let Some(effect) = &mut self.effect else {
            return Voice::default();
        };
        effect.age = effect.age.saturating_add(1);
        let Some(voice) = effect.track.step(memory) else {
            effect.ended = true;
            self.above.release();
            if self.above.is_silent() {
                self.effect = None;
            }
            return self.above.heard().0;
        };
        let Manner { pan, transpose, .. } = effect.manner;
        Voice {
            pitch: voice
                .pitch
                .saturating_add_signed(i16::from(transpose) * SEMITONE as i16),
            pan: voice.pan.saturating_add(pan),
            ..voice
        }
    }
}

/// The product of two levels in 255ths.
pub fn scale(a: u8, b: u8) -> u8 {
    (u16::from(a) * u16::from(b) / 255) as u8
}
