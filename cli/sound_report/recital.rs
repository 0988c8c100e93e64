//! Playing one score on the sound unit alone, and measuring what comes out.

use vblank_rom::sound::*;
use vblank_rom::{Rom, memory};
use vblank_vm::Sound;

pub const FRAMES_PER_SECOND: usize = SAMPLE_RATE as usize / FRAME_SAMPLES;
/// The notation makes nothing longer, but a ROM can claim anything.
const MOST_FRAMES: usize = 20 * 60 * FRAMES_PER_SECOND;
/// How long to listen past the end, for the loop's join or the last note's ring.
const ENCORE_FRAMES: usize = 3 * FRAMES_PER_SECOND;

/// What one voice is doing in one frame.
#[derive(Clone, Copy)]
pub struct Heard {
    pub voice: Voice,
    /// The envelope's level, in 255ths.
    pub level: u8,
    /// Whether it has a pitch to speak of: noise and recordings that do not loop have none.
    pub pitched: bool,
}

pub struct Recital {
    pub frames: usize,
    pub loop_frame: Option<usize>,
    /// Each track's length as it was written.
    written: Vec<usize>,
    pub samples: Vec<[i16; 2]>,
    /// For each frame up to the end, each track's voice.
    pub heard: Vec<Vec<Heard>>,
}

impl Recital {
    /// The most frames that the recital of the score at `address` will take.
    pub fn length(rom: &Rom, address: u32) -> usize {
        let claimed = rom.read(address.wrapping_add(score::FRAMES), 4);
        let claimed = claimed.and_then(<[u8]>::first_chunk).copied();
        (claimed.map_or(0, u32::from_le_bytes) as usize).min(MOST_FRAMES) + ENCORE_FRAMES
    }

    pub fn of(rom: &Rom, address: u32) -> Self {
        let memory = |address: u32| {
            rom.memory()
                .get(address.wrapping_sub(memory::ROM.start) as usize..)
                .unwrap_or(&[])
        };
        let word = |base: u32, offset: u32| {
            memory(base.wrapping_add(offset))
                .first_chunk()
                .copied()
                .map_or(0, u32::from_le_bytes)
        };
        let frames = Self::length(rom, address) - ENCORE_FRAMES;
        let loop_frame =
            Some(word(address, score::LOOP_FRAME) as usize).filter(|&frame| frame < frames);
        let tracks = (word(address, score::TRACK_COUNT) & 0xff).min(VOICES as u32);
        let written = (0..tracks).map(|index| {
            word(
                address,
                score::TRACKS + index * track::BYTES + track::WRITTEN_FRAMES,
            ) as usize
        });
        let mut recital = Self {
            frames,
            loop_frame,
            written: written.collect(),
            samples: Vec::new(),
            heard: Vec::new(),
        };

        let (mut sound, mut registers, mut out) = (
            Sound::default(),
            [0; REGISTER_BYTES],
            [[0; 2]; FRAME_SAMPLES],
        );
        registers[MUSIC_START as usize..][..4].copy_from_slice(&address.to_le_bytes());
        for frame in 0..frames + ENCORE_FRAMES {
            sound.run_frame(&mut registers, &memory, &mut out);
            recital.samples.extend(out);
            if frame < frames {
                let heard = sound.voices().take(tracks as usize).map(|(voice, level)| {
                    let once = voice.wave == wave::SAMPLE
                        && word(voice.sample, sample::LOOP_START) == NO_LOOP;
                    Heard {
                        voice,
                        level,
                        pitched: voice.wave != wave::NOISE && !once,
                    }
                });
                recital.heard.push(heard.collect());
            }
        }
        let sounding = recital
            .samples
            .iter()
            .rposition(|&pair| pair != [0, 0])
            .map_or(0, |last| last + 1);
        recital
            .samples
            .truncate(sounding.max((frames + 1) * FRAME_SAMPLES));
        recital
    }

    pub fn outline(&self) -> String {
        let looping = self.loop_frame.map_or("once".to_owned(), |frame| {
            format!("loops to {:.2} s", seconds(frame))
        });
        let plural = if self.written.len() == 1 { "" } else { "s" };
        format!(
            "{} channel{plural}, {:.2} s, {looping}",
            self.written.len(),
            seconds(self.frames)
        )
    }

    /// The root mean square over the score's length, against full scale.
    pub fn loudness_db(&self) -> f64 {
        let samples = self.samples[..self.frames * FRAME_SAMPLES].as_flattened();
        let energy: i64 = samples.iter().map(|&sample| i64::from(sample).pow(2)).sum();
        decibels((energy as f64 / samples.len().max(1) as f64).sqrt())
    }

    pub fn peak_db(&self) -> f64 {
        decibels(
            self.samples
                .as_flattened()
                .iter()
                .map(|sample| sample.unsigned_abs())
                .max()
                .unwrap_or(0)
                .into(),
        )
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (number, &written) in (1..).zip(&self.written) {
            if written < self.frames && self.loop_frame.is_some() {
                let short = seconds(self.frames - written);
                warnings.push(format!("channel {number} ends {short:.2} s before the loop does: make the channels even"));
            }
        }
        if let Some(first) = self.samples.iter().position(clips) {
            let count = self.samples.iter().filter(|pair| clips(pair)).count();
            let at = seconds(first / FRAME_SAMPLES);
            warnings.push(format!(
                "{count} samples clip, the first at {at:.2} s: lower its `volume`, or for a module, \
                 use `tracker_module(path).volume(percent)`"
            ));
        }
        if self.clicks_at_loop() {
            warnings.push(
                "it clicks where it loops: end on a rest, or give the first note an `attack`"
                    .to_owned(),
            );
        }
        if !self.loudness_db().is_finite() {
            warnings.push("it is silent: check its volumes".to_owned());
        }
        warnings
    }

    /// Whether the join has a sharper step than the music just before it, and than the same notes
    /// had on their first pass.
    fn clicks_at_loop(&self) -> bool {
        /// Steps below this are not heard as clicks.
        const FAINT: u16 = 500;
        let sharpest = |frame: usize| {
            let start = (frame * FRAME_SAMPLES).saturating_sub(1);
            let pairs = self.samples[start..(frame + 1) * FRAME_SAMPLES].windows(2);
            pairs
                .map(|pair| {
                    pair[0][0]
                        .abs_diff(pair[1][0])
                        .max(pair[0][1].abs_diff(pair[1][1]))
                })
                .max()
                .unwrap_or(0)
        };
        self.loop_frame.is_some_and(|first| {
            let expected = sharpest(first).saturating_add(sharpest(self.frames - 1));
            sharpest(self.frames) > expected.saturating_mul(2).max(FAINT)
        })
    }
}

pub fn clips(pair: &[i16; 2]) -> bool {
    pair.iter()
        .any(|&sample| i32::from(sample).abs() > LIMITER_KNEE)
}

fn seconds(frames: usize) -> f64 {
    frames as f64 / FRAMES_PER_SECOND as f64
}

fn decibels(amplitude: f64) -> f64 {
    20.0 * (amplitude / f64::from(i16::MAX)).log10()
}
