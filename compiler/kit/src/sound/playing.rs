//! The cart code that starts and stops sound. It only writes registers: the console does the rest.

use vblank_rom::memory::SOUND_REGISTERS;
use vblank_rom::sound::{self, request};

use super::{Cue, Effect, Music};
use crate::cart;
use crate::hardware::{fill, read, transmute, write};

const MUSIC_START: u32 = SOUND_REGISTERS.start + sound::MUSIC_START;
const MUSIC_PLAYING: u32 = SOUND_REGISTERS.start + sound::MUSIC_PLAYING;
const MUSIC_FRAME: u32 = SOUND_REGISTERS.start + sound::MUSIC_FRAME;
const MUSIC_STOP: u32 = SOUND_REGISTERS.start + sound::MUSIC_STOP;
const MUSIC_PAUSED: u32 = SOUND_REGISTERS.start + sound::MUSIC_PAUSED;
const MUSIC_ATTENUATION: u32 = SOUND_REGISTERS.start + sound::MUSIC_ATTENUATION;
const EFFECTS_ATTENUATION: u32 = SOUND_REGISTERS.start + sound::EFFECTS_ATTENUATION;
const EFFECTS_STOP: u32 = SOUND_REGISTERS.start + sound::EFFECTS_STOP;
const EFFECTS_PLAYING: u32 = SOUND_REGISTERS.start + sound::EFFECTS_PLAYING;
const REQUESTS: u32 = SOUND_REGISTERS.start + sound::REQUESTS;
const REQUEST_BYTES: u32 = request::SLOTS * request::BYTES;
const VOICES: u32 = sound::VOICES as u32;

/// What [`play`] can start.
#[cart]
pub trait Playable {
    /// Starts it from its beginning, at the end of this frame.
    fn start(self);
}

/// Starts music, an effect or a sample. Music replaces whatever music is playing.
#[cart]
#[inline(always)]
pub fn play<S: Playable>(sound: S) {
    sound.start();
}

#[cart]
impl Playable for Music {
    fn start(self) {
        write(MUSIC_START, self.address());
        // The console sets these too, but only at the end of the frame.
        write(MUSIC_PLAYING, self.address());
        write(MUSIC_FRAME, 0u32);
        write(MUSIC_STOP, 0u16);
        write(MUSIC_PAUSED, 0u8);
    }
}

#[cart]
impl Music {
    #[inline(always)]
    fn address(self) -> u32 {
        transmute(self)
    }

    /// Starts it, unless it is playing, paused or fading out.
    pub fn keep_playing(self) {
        if !self.is_playing() {
            self.start();
        }
    }

    /// Whether this is the music, even if it is paused or fading out.
    pub fn is_playing(self) -> bool {
        read::<u32>(MUSIC_PLAYING) == self.address()
    }

    /// Whether there is any music, even if it is paused or fading out.
    pub fn any_playing() -> bool {
        read::<u32>(MUSIC_PLAYING) != 0
    }

    /// How many frames into its score the music is. It goes back when the music loops.
    pub fn position() -> u32 {
        read::<u32>(MUSIC_FRAME)
    }

    /// Ends the music.
    pub fn stop() {
        write(MUSIC_STOP, 1u16);
        write(MUSIC_PLAYING, 0u32);
        write(MUSIC_FRAME, 0u32);
    }

    /// Fades the music out over `frames`, and ends it.
    pub fn fade_out(frames: u16) {
        if Music::any_playing() {
            write(MUSIC_STOP, frames.max(1));
        }
    }

    /// Silences the music and holds its place. Effects still play.
    pub fn pause() {
        write(MUSIC_PAUSED, 1u8);
    }

    /// Carries on from where the music was paused.
    pub fn resume() {
        write(MUSIC_PAUSED, 0u8);
    }

    /// Sets the volume of all music, from 0 to 255.
    pub fn set_volume(volume: u8) {
        write(MUSIC_ATTENUATION, 255 - volume);
    }
}

#[cart]
impl Playable for Effect {
    #[inline(always)]
    fn start(self) {
        let cue = self.cue();
        write(cue.request + request::SCORE, cue.score);
        // One word clears the attenuation and the three bytes that follow it.
        write(cue.request + request::ATTENUATION, 0u32);
    }
}

#[cart]
impl Effect {
    #[inline(always)]
    fn cue(self) -> Cue {
        transmute(self)
    }

    /// Starts it at a `volume` from 0 to 255, a `pan` from -127 (left) to 127, and some
    /// `semitones` up or down.
    pub fn play_with(self, volume: u8, pan: i32, semitones: i32) {
        self.start();
        let slot = self.cue().request;
        write(slot + request::ATTENUATION, 255 - volume);
        write(slot + request::PAN, pan.clamp(-127, 127) as i8);
        write(slot + request::TRANSPOSE, semitones.clamp(-127, 127) as i8);
    }

    /// Starts it, unless it is playing.
    pub fn keep_playing(self) {
        if !self.is_playing() {
            self.start();
        }
    }

    /// Whether it is sounding, or has been asked for in this frame.
    pub fn is_playing(self) -> bool {
        let cue = self.cue();
        let score = cue.score;
        if read::<u32>(cue.request + request::SCORE) == score {
            return read::<u8>(cue.request + request::STOP) == 0;
        }
        for voice in 0..VOICES {
            if read::<u32>(EFFECTS_PLAYING + 4 * voice) == score {
                return true;
            }
        }
        false
    }

    /// Ends it.
    pub fn stop(self) {
        self.start();
        write(self.cue().request + request::STOP, 1u8);
    }

    /// Ends every effect, and forgets those that have been asked for in this frame.
    pub fn stop_all() {
        write(EFFECTS_STOP, 1u8);
        fill(EFFECTS_PLAYING, 0, 4 * VOICES);
        fill(REQUESTS, 0, REQUEST_BYTES);
    }

    /// Sets the volume of all effects, from 0 to 255.
    pub fn set_volume(volume: u8) {
        write(EFFECTS_ATTENUATION, 255 - volume);
    }
}
