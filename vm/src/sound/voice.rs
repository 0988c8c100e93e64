//! From a voice's registers to its sound, with every change of level smoothed so that none clicks.

use std::ops::Range;

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};
use vblank_rom::sound::{FRAME_TICKS, Voice, key};

use super::envelope::Envelope;
use super::filter::{Filter, Tuning};
use super::mixer::{Bus, Gains};
use super::wave::{Oscillator, Wave};
use super::{Memory, TICK_SAMPLES};
use crate::engine::with_vectors;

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
    pub fn run_frame(
        &mut self,
        next: Voice,
        loudness: u8,
        memory: Memory,
        mut bus: Option<&mut Bus>,
    ) {
        let change = usize::from(next.delay).min(FRAME_TICKS - 1);
        self.render(0..change, loudness, memory, bus.as_deref_mut());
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

    fn render(
        &mut self,
        ticks: Range<usize>,
        loudness: u8,
        memory: Memory,
        mut bus: Option<&mut Bus>,
    ) {
        self.note
            .render(ticks.clone(), loudness, memory, bus.as_deref_mut());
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

    fn render(&mut self, ticks: Range<usize>, loudness: u8, memory: Memory, bus: Option<&mut Bus>) {
        if self.is_over() || ticks.is_empty() {
            return;
        }
        let wave = Wave::of(&self.registers, memory);
        let volume = u16::from(self.registers.volume) * u16::from(loudness);
        match bus {
            Some(bus) => {
                with_vectors!(bus.vectors, simd => self.play(simd, ticks, volume, &wave, bus))
            }
            None => self.follow_unheard(ticks.len(), volume, &wave),
        }
    }

    #[inline(always)]
    fn play<S: Simd>(
        &mut self,
        simd: S,
        ticks: Range<usize>,
        volume: u16,
        wave: &Wave,
        bus: &mut Bus,
    ) {
        let tuning = Tuning::of(&self.registers);
        let mut samples = [0; TICK_SAMPLES];
        for tick in ticks {
            let from = self.gains;
            self.follow_levels(volume);
            if from == Gains::default() && self.gains == from {
                self.pass_unheard(wave);
                continue;
            }
            if !self.oscillator.render(simd, wave, &mut samples) {
                self.envelope = Envelope::default();
            }
            if let Some(tuning) = &tuning {
                self.filter.apply(tuning, &mut samples);
            }
            bus.add(tick, &samples, from, self.gains);
        }
    }

    /// Leaves the levels as `play` would, after at least one tick. Only the last one's gains count.
    fn follow_unheard(&mut self, ticks: usize, volume: u16, wave: &Wave) {
        for _ in 1..ticks {
            let before = (self.envelope, self.volume);
            self.envelope.tick(&self.registers);
            self.slide_volume(volume);
            match wave {
                Wave::Sample(_) => self.pass_unheard(wave),
                _ if before == (self.envelope, self.volume) => break,
                _ => {}
            }
        }
        self.follow_levels(volume);
        self.pass_unheard(wave);
    }

    /// Moves the envelope, the volume and the gains on by a tick.
    #[inline(always)]
    fn follow_levels(&mut self, volume: u16) {
        self.envelope.tick(&self.registers);
        self.slide_volume(volume);
        let gain = (self.envelope.level() * i32::from(self.volume)) >> 16;
        self.gains = Gains::new(gain, self.registers.pan, self.registers.echo);
    }

    fn pass_unheard(&mut self, wave: &Wave) {
        if !self.oscillator.skip(wave) {
            self.envelope = Envelope::default();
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
