//! A note's level: a straight attack, then a decay and a release that fall by ratio, as a string's do.

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{Voice, envelope_ticks};

const FULL: u32 = 1 << 24;
/// A falling note ends here, 60 dB down.
const INAUDIBLE: u32 = FULL >> 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Off,
    Attack,
    Decay,
    Release,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    stage: Stage,
    level: u32,
}

impl Envelope {
    pub const STRUCK: Self = Self {
        stage: Stage::Attack,
        level: 0,
    };

    pub fn release(&mut self) {
        if !self.is_off() {
            self.stage = Stage::Release;
        }
    }

    pub fn is_off(self) -> bool {
        self.stage == Stage::Off
    }

    /// The level, from 0 to 2^15.
    pub fn level(self) -> i32 {
        (self.level.min(FULL) >> 9) as i32
    }

    #[inline(always)]
    pub fn tick(&mut self, voice: &Voice) {
        match self.stage {
            Stage::Off => self.level = 0,
            Stage::Attack => {
                let rise = FULL.div_ceil(envelope_ticks(voice.attack));
                self.level = self.level.saturating_add(rise).min(FULL);
                if self.level == FULL {
                    self.stage = Stage::Decay;
                }
            }
            Stage::Decay => self.approach(u32::from(voice.sustain) * (FULL / 255), voice.decay),
            Stage::Release => self.approach(0, voice.release),
        }
    }

    #[inline(always)]
    fn approach(&mut self, target: u32, time: u8) {
        // To leave 1% after n ticks, each must take 1 - e^(-4.6 / n), which is near 4.6 / (n + 2.3).
        let gap = self.level.min(FULL).abs_diff(target);
        let step = (gap * 46).div_ceil(envelope_ticks(time) * 10 + 23).min(gap);
        self.level = if self.level > target {
            target + gap - step
        } else {
            self.level + step
        };
        if target == 0 && self.level < INAUDIBLE {
            *self = Self::default();
        }
    }
}
