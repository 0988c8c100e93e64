//! From a voice's registers to its sound, with every change of level smoothed so that none clicks.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{FRAME_TICKS, Voice, key};

use super::envelope::Envelope;
use super::filter::{Filter, Tuning};
use super::mixer::{Bus, Gains};
use super::wave::{Oscillator, Wave};
use super::{Memory, TICK_SAMPLES};

/// Plays the notes that one set of registers describes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Generator {
    note: Note,
    /// The note before, which takes a few milliseconds to die under this one.
    fading: Note,
}

impl Generator {
    pub fn is_silent(&self) -> bool {
        self.note.is_over() && self.fading.is_over()
    }

    /// Whether it has been turned down all the way, whatever its envelope is doing.
    pub fn is_muted(&self) -> bool {
        self.note.volume == 0 && self.fading.is_over()
    }

    /// The registers in force, and the envelope's level in 255ths.
    pub fn heard(&self) -> (Voice, u8) {
        (
            self.note.registers,
            ((self.note.envelope.level() * 255) >> 15) as u8,
        )
    }

    /// Lets the note go.
    pub fn release(&mut self) {
        self.note.envelope.release();
    }

    /// Ends the note as fast as can be done without a click.
    pub fn cut(&mut self) {
        if !self.note.is_over() {
            self.fading = self.note;
            self.fading.registers.volume = 0;
        }
        self.note = Note::default();
    }

    /// Makes a frame in which the registers become `next`. `loudness` scales it, in 255ths.
    pub fn run_frame(&mut self, next: Voice, loudness: u8, memory: Memory, bus: &mut Bus) {
        let change = usize::from(next.delay).min(FRAME_TICKS - 1);
        self.render(0..change, loudness, memory, bus);
        self.change(next, loudness);
        self.render(change..FRAME_TICKS, loudness, memory, bus);
    }

    fn change(&mut self, next: Voice, loudness: u8) {
        let Note {
            registers: last,
            envelope,
            ..
        } = self.note;
        if next.key == key::STRIKE {
            self.cut();
            self.note.envelope = Envelope::STRUCK;
            self.note.volume = u16::from(next.volume) * u16::from(loudness);
        } else if (last.wave, last.sample, last.filter) != (next.wave, next.sample, next.filter) {
            self.cut();
            self.note.envelope = envelope;
        }
        if next.key == key::RELEASE {
            self.release();
        }
        self.note.registers = next.served();
    }

    fn render(&mut self, ticks: Range<usize>, loudness: u8, memory: Memory, bus: &mut Bus) {
        self.note.render(ticks.clone(), loudness, memory, bus);
        self.fading.render(ticks, 0, memory, bus);
        if self.fading.gains == Gains::default() {
            self.fading = Note::default();
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Note {
    #[serde(with = "super::voice_bytes")]
    registers: Voice,
    oscillator: Oscillator,
    filter: Filter,
    envelope: Envelope,
    /// Follows the volume register times the loudness.
    volume: u16,
    /// Where the last tick's ramp ended.
    gains: Gains,
}

impl Note {
    fn is_over(&self) -> bool {
        self.envelope.is_off() && self.gains == Gains::default()
    }

    fn render(&mut self, ticks: Range<usize>, loudness: u8, memory: Memory, bus: &mut Bus) {
        if self.is_over() || ticks.is_empty() {
            return;
        }
        let wave = Wave::of(&self.registers, memory);
        let tuning = Tuning::of(&self.registers);
        let volume = u16::from(self.registers.volume) * u16::from(loudness);
        let mut samples = [0; TICK_SAMPLES];
        for tick in ticks {
            self.envelope.tick(&self.registers);
            self.slide_volume(volume);
            let gain = (self.envelope.level() * i32::from(self.volume)) >> 16;
            let gains = Gains::new(gain, self.registers.pan, self.registers.echo);
            let more = if gains == Gains::default() && self.gains == gains {
                self.oscillator.skip(&wave)
            } else {
                let more = self.oscillator.render(&wave, &mut samples);
                if let Some(tuning) = &tuning {
                    self.filter.apply(tuning, &mut samples);
                }
                bus.add(tick, &samples, self.gains, gains);
                more
            };
            self.gains = gains;
            if !more {
                self.envelope = Envelope::default();
            }
        }
    }

    /// Most of the way in three milliseconds, and all of it within a frame.
    fn slide_volume(&mut self, target: u16) {
        let gap = self.volume.abs_diff(target);
        let step = (gap / 4 + 64).min(gap);
        self.volume = if self.volume < target {
            self.volume + step
        } else {
            self.volume - step
        };
    }
}
