//! Acting on the control registers: starting and stopping music, and finding voices for effects.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use vblank_rom::sound::*;

use super::Memory;
use super::mixer::Bus;
use super::slot::{Effect, Levels, Loss, Manner, Slot, scale};
use super::track::Track;

type Registers = [u8; REGISTER_BYTES];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Fade {
    left: u16,
    frames: u16,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Driver {
    slots: [Slot; VOICES],
    fade: Option<Fade>,
}

impl Driver {
    pub fn voices(&self) -> impl Iterator<Item = (Voice, u8)> {
        self.slots.iter().map(Slot::heard)
    }

    pub fn run_frame(
        &mut self,
        registers: &mut Registers,
        memory: Memory,
        mut bus: Option<&mut Bus>,
    ) {
        let is_new_music = *field(registers, MUSIC_START) != [0; 4];
        let faded = self.control_music(registers, memory);
        self.control_effects(registers, memory);
        self.uncover_music(is_new_music, memory);
        let levels = Levels {
            music: scale(faded, u8::MAX - registers[MUSIC_ATTENUATION as usize]),
            effects: u8::MAX - registers[EFFECTS_ATTENUATION as usize],
            paused: registers[MUSIC_PAUSED as usize] != 0,
        };
        for (index, slot) in (0..).zip(&mut self.slots) {
            let own = field(registers, VOICE_REGISTERS + index * VOICE_STRIDE);
            let voice = Voice::from_bytes(*own);
            *own = voice.served().to_bytes();
            slot.run_frame(voice, &levels, memory, bus.as_deref_mut());
            let playing = slot.effect.map_or(0, |effect| effect.track.score);
            *field(registers, EFFECTS_PLAYING + 4 * index) = playing.to_le_bytes();
        }
        let (playing, frame) = self.slots[0]
            .music
            .map_or((0, 0), |track| (track.score, track.frame));
        *field(registers, MUSIC_PLAYING) = playing.to_le_bytes();
        *field(registers, MUSIC_FRAME) = frame.to_le_bytes();
    }

    /// Gives how much of the music a fade has left, in 255ths.
    fn control_music(&mut self, registers: &mut Registers, memory: Memory) -> u8 {
        let start = u32::from_le_bytes(take(registers, MUSIC_START));
        if start != 0 {
            let count = memory.byte(start, score::TRACK_COUNT);
            for (index, slot) in (0..).zip(&mut self.slots) {
                slot.set_music((index < count).then(|| Track::start(start, index, memory)));
            }
            self.fade = None;
            adopt_echo(registers, start, memory);
        }
        let frames = u16::from_le_bytes(take(registers, MUSIC_STOP));
        if frames != 0 {
            self.begin_fade(frames);
        }
        let Some(fade) = &mut self.fade else {
            return u8::MAX;
        };
        fade.left = fade.left.saturating_sub(1);
        let level = (u32::from(fade.left) * 255 / u32::from(fade.frames.max(1))) as u8;
        if fade.left == 0 {
            self.slots.iter_mut().for_each(|slot| slot.set_music(None));
            self.fade = None;
        }
        // Squared, a fade sounds even.
        scale(level, level)
    }

    /// A fade that is under way can be hurried, but is never drawn out or made louder.
    fn begin_fade(&mut self, left: u16) {
        let frames = match self.fade {
            None => left,
            Some(fade) if fade.left <= left => return,
            Some(fade) => (u32::from(left) * u32::from(fade.frames) / u32::from(fade.left)) as u16,
        };
        self.fade = Some(Fade { left, frames });
    }

    fn control_effects(&mut self, registers: &mut Registers, memory: Memory) {
        if take(registers, EFFECTS_STOP) != [0] {
            self.slots.iter_mut().for_each(|slot| slot.set_effect(None));
        }
        let mut starts = Vec::new();
        for slot in (0..request::SLOTS).map(|slot| REQUESTS + slot * request::BYTES) {
            let address = u32::from_le_bytes(take(registers, slot + request::SCORE));
            if address == 0 {
                continue;
            }
            let fields = [
                request::ATTENUATION,
                request::PAN,
                request::TRANSPOSE,
                request::STOP,
            ];
            let [[attenuation], [pan], [transpose], [stop]] =
                fields.map(|offset| take(registers, slot + offset));
            if stop == 0 {
                starts.push((
                    address,
                    Manner {
                        attenuation,
                        pan: pan as i8,
                        transpose: transpose as i8,
                    },
                ));
            } else {
                self.stop_effect(address);
            }
        }
        starts.sort_by_key(|&(address, _)| {
            let priority = memory.byte(address, score::TRACKS + track::PRIORITY);
            (Reverse(priority), memory.word(address, score::RANK))
        });
        for (address, manner) in starts {
            self.start_effect(address, manner, memory);
            if registers[ECHO_DELAY as usize] == 0 {
                adopt_echo(registers, address, memory);
            }
        }
    }

    /// Moves effects off the music. When music starts, each effect on one of its voices goes where it
    /// would have gone had the music come first. One that loops also takes any voice that comes free.
    fn uncover_music(&mut self, is_new_music: bool, memory: Memory) {
        for from in 0..VOICES {
            let (Some(effect), Some(music)) = (self.slots[from].effect, self.slots[from].music)
            else {
                continue;
            };
            let loops = memory.word(effect.track.score, score::LOOP_FRAME) != NO_LOOP;
            if !is_new_music && !loops {
                continue;
            }
            let staying = Loss::covering(&music, &effect.track);
            let others = (0..VOICES).rev().filter(|&to| to != from);
            let best = others
                .filter_map(|to| Some((self.slots[to].loss(&effect.track)?, to)))
                .filter(|(loss, _)| *loss == Loss::Nothing || (is_new_music && !effect.ended))
                .filter(|(loss, _)| staying.as_ref().is_none_or(|staying| loss < staying))
                .min_by(|a, b| a.0.cmp(&b.0));
            if let Some((_, to)) = best {
                let [old, new] = self
                    .slots
                    .get_disjoint_mut([from, to])
                    .expect("they differ");
                new.take_effect_from(old);
            } else if is_new_music && (staying.is_none() || effect.ended) {
                self.slots[from].set_effect(None);
            }
        }
    }

    fn stop_effect(&mut self, address: u32) {
        for slot in &mut self.slots {
            if slot
                .effect
                .is_some_and(|effect| effect.track.score == address)
            {
                slot.set_effect(None);
            }
        }
    }

    fn start_effect(&mut self, address: u32, manner: Manner, memory: Memory) {
        let gap = u32::from(memory.byte(address, score::GAP));
        let mut playing = self.slots.iter().filter_map(|slot| slot.effect);
        if playing.any(|effect| effect.track.score == address && effect.age < gap) {
            return;
        }
        for index in 0..memory.byte(address, score::TRACK_COUNT).min(VOICES as u8) {
            let track = Track::start(address, index, memory);
            // Music fills the voices from the first, so effects look from the last.
            let offers = self
                .slots
                .iter_mut()
                .rev()
                .filter_map(|slot| Some((slot.loss(&track)?, slot)));
            if let Some((_, slot)) = offers.min_by(|a, b| a.0.cmp(&b.0)) {
                slot.set_effect(Some(Effect {
                    track,
                    manner,
                    age: 0,
                    ended: false,
                }));
            }
        }
    }
}

fn adopt_echo(registers: &mut Registers, address: u32, memory: Memory) {
    registers[ECHO_DELAY as usize] = memory.byte(address, score::ECHO_DELAY);
    registers[ECHO_FEEDBACK as usize] = memory.byte(address, score::ECHO_FEEDBACK);
}

fn field<const N: usize>(registers: &mut Registers, offset: u32) -> &mut [u8; N] {
    registers[offset as usize..]
        .first_chunk_mut()
        .expect("every register is inside the block")
}

/// Reads a register that the console clears.
fn take<const N: usize>(registers: &mut Registers, offset: u32) -> [u8; N] {
    std::mem::replace(field(registers, offset), [0; N])
}
