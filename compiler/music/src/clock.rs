//! Musical time, and where it falls among the console's frames.

use vblank_rom::sound::{FRAME_SAMPLES, FRAME_TICKS, SAMPLE_RATE};

/// Musical time. A whole note divides evenly into triplets, fives and 256ths.
pub type Pulses = u64;
pub const WHOLE: Pulses = 3_840;
pub const FRAMES_PER_SECOND: f64 = SAMPLE_RATE as f64 / FRAME_SAMPLES as f64;

#[derive(Clone, Copy)]
pub struct Tempo {
    /// Quarter notes a minute.
    pub rate: f64,
    /// The length of a pair of swung notes.
    pub swing_pair: Pulses,
    /// The part of that pair that its first note takes.
    pub swing: f64,
}

impl Tempo {
    /// The frames that a length takes, without swing.
    pub fn frames(self, pulses: f64) -> f64 {
        pulses / WHOLE as f64 * 4.0 * 60.0 / self.rate * FRAMES_PER_SECOND
    }

    fn frames_until(self, time: Pulses) -> f64 {
        let (pair, into) = (self.swing_pair as f64, (time % self.swing_pair) as f64);
        let swung = if into < pair / 2.0 {
            into * 2.0 * self.swing
        } else {
            pair - (pair - into) * 2.0 * (1.0 - self.swing)
        };
        self.frames(time as f64 - into + swung)
    }
}

/// A moment, to the console's tick.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Moment {
    pub frame: u32,
    pub tick: u8,
}

/// Lays a score on frames. A loop must be a whole number of them, so it is stretched by up to half
/// of one: no beat is then longer than its neighbours.
pub struct Clock {
    tempo: Tempo,
    end: Pulses,
    loop_start: Option<Pulses>,
    pub frames: u32,
    pub loop_frame: Option<u32>,
}

impl Clock {
    pub fn new(tempo: Tempo, end: Pulses, loop_start: Option<Pulses>) -> Self {
        let whole = |frames: f64| libm::ceil(frames - 1e-6) as u32;
        let loop_frame = loop_start.map(|start| libm::round(tempo.frames_until(start)) as u32);
        let frames = match loop_start.zip(loop_frame) {
            Some((start, frame)) => {
                frame
                    + (libm::round(tempo.frames_until(end) - tempo.frames_until(start)) as u32)
                        .max(1)
            }
            None => whole(tempo.frames_until(end)),
        };
        Self {
            tempo,
            end,
            loop_start,
            frames,
            loop_frame,
        }
    }

    pub fn moment(&self, time: Pulses) -> Moment {
        let until = |time| self.tempo.frames_until(time);
        let frames = match self.loop_start.zip(self.loop_frame) {
            None => until(time),
            Some((start, frame)) if time < start => until(time) / until(start) * f64::from(frame),
            Some((start, frame)) => {
                let part = (until(time) - until(start)) / (until(self.end) - until(start));
                f64::from(frame) + part * f64::from(self.frames - frame)
            }
        };
        let ticks = libm::round(frames * FRAME_TICKS as f64) as usize;
        Moment {
            frame: (ticks / FRAME_TICKS) as u32,
            tick: (ticks % FRAME_TICKS) as u8,
        }
    }
}

/// A length in words, such as "3/16 of a whole note".
pub fn in_words(length: Pulses) -> String {
    let common = (1..=WHOLE)
        .rev()
        .find(|&n| length.is_multiple_of(n) && WHOLE.is_multiple_of(n))
        .unwrap_or(1);
    format!("{}/{} of a whole note", length / common, WHOLE / common)
}
