//! Measures the sound unit from its output alone.

use std::f64::consts::TAU;

use vblank_rom::sound::*;

use super::Sound;
use crate::Vectors;

const BASE: u32 = 0x1000;
const A440: u16 = 69 * 256;

#[derive(Clone)]
struct Bench {
    sound: Sound,
    registers: [u8; REGISTER_BYTES],
    memory: Vec<u8>,
}

impl Bench {
    fn new() -> Self {
        Self {
            sound: Sound::default(),
            registers: [0; REGISTER_BYTES],
            memory: Vec::new(),
        }
    }

    fn playing(voice: Voice) -> Self {
        let mut bench = Self::new();
        bench.set_voice(0, voice);
        bench
    }

    fn set(&mut self, offset: u32, bytes: &[u8]) {
        self.registers[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    fn word(&self, offset: u32) -> u32 {
        u32::from_le_bytes(*self.registers[offset as usize..].first_chunk().unwrap())
    }

    fn set_voice(&mut self, index: u32, voice: Voice) {
        self.set(VOICE_REGISTERS + index * VOICE_STRIDE, &voice.to_bytes());
    }

    fn store(&mut self, bytes: &[u8]) -> u32 {
        self.memory.extend(bytes);
        BASE + (self.memory.len() - bytes.len()) as u32
    }

    /// A score that holds one triangle note on each track. Only the last track is audible.
    fn score(&mut self, note: u8, frames: u32, loop_frame: u32, priorities: &[u8]) -> u32 {
        let mut bytes = [frames, loop_frame, 0, priorities.len() as u32]
            .map(u32::to_le_bytes)
            .concat();
        let commands = 16 + 16 * priorities.len() as u32;
        for (index, &priority) in priorities.iter().enumerate() {
            let start = commands + if index + 1 == priorities.len() { 0 } else { 2 };
            bytes.extend(
                [start, start, frames, priority.into()]
                    .map(u32::to_le_bytes)
                    .concat(),
            );
        }
        bytes.extend([
            0x84,
            255,
            0x80,
            wave::TRIANGLE,
            0x83,
            note,
            0x88,
            255,
            0x8e,
            key::STRIKE,
            0,
        ]);
        self.store(&bytes)
    }

    fn request(&mut self, slot: u32, score: u32) {
        self.set(REQUESTS + slot * request::BYTES, &score.to_le_bytes());
    }

    fn stereo(&mut self, frames: usize) -> Vec<[i16; 2]> {
        let memory = |address: u32| {
            self.memory
                .get(address.wrapping_sub(BASE) as usize..)
                .unwrap_or(&[])
        };
        let mut all = vec![[[0; 2]; FRAME_SAMPLES]; frames];
        for out in &mut all {
            self.sound.run_frame(&mut self.registers, &memory, out);
        }
        all.concat()
    }

    fn run(&mut self, frames: usize) -> Vec<f64> {
        self.stereo(frames)
            .iter()
            .map(|pair| pair[0].into())
            .collect()
    }
}

fn note(wave: u8, pitch: u16) -> Voice {
    Voice {
        wave,
        pitch,
        duty: 128,
        volume: 255,
        sustain: 255,
        key: key::STRIKE,
        ..Voice::default()
    }
}

fn hertz(samples: &[f64]) -> f64 {
    let rises: Vec<f64> = (100..samples.len() - 1)
        .filter(|&i| samples[i] < 0.0 && samples[i + 1] >= 0.0)
        .map(|i| i as f64 + samples[i] / (samples[i] - samples[i + 1]))
        .collect();
    48_000.0 * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])
}

fn peak(samples: &[f64]) -> f64 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The amplitude at one frequency, through a Hann window.
fn amplitude(samples: &[f64], hertz: f64) -> f64 {
    let length = samples.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (time, sample) in (0..).map(f64::from).zip(samples) {
        let windowed = sample * (1.0 - (TAU * time / length).cos());
        real += windowed * (TAU * hertz * time / 48_000.0).cos();
        imaginary += windowed * (TAU * hertz * time / 48_000.0).sin();
    }
    2.0 * real.hypot(imaginary) / length
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!(
        (measured / expected - 1.0).abs() <= tolerance,
        "{measured} is not near {expected}"
    );
}

fn sine_sample(loop_start: u32) -> Vec<u8> {
    let header = [128, loop_start, 33_488].map(u32::to_le_bytes).concat();
    let data = (0..128).map(|i| (16_384.0 * (TAU * f64::from(i) / 128.0).sin()) as i16);
    header
        .into_iter()
        .chain(data.flat_map(i16::to_le_bytes))
        .collect()
}

#[test]
fn every_voice_plays_every_wave_within_a_cent() {
    for index in 0..8 {
        for wave in [wave::PULSE, wave::TRIANGLE, wave::SAW, wave::SAMPLE] {
            let pitch = 33 * 256 + index * 2_345;
            let mut bench = Bench::new();
            let sample = bench.store(&sine_sample(0));
            bench.set_voice(
                index.into(),
                Voice {
                    sample,
                    ..note(wave, pitch)
                },
            );
            let expected = 440.0 * ((f64::from(pitch) / 256.0 - 69.0) / 12.0).exp2();
            assert_near(hertz(&bench.run(20)), expected, 0.0005);
        }
    }
}

#[test]
fn noise_changes_sixteen_times_a_cycle() {
    let samples = Bench::playing(note(wave::NOISE, A440)).run(60);
    let changes = samples.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert_near(changes as f64, 16.0 * 440.0, 0.01);
}

#[test]
fn every_wave_follows_its_envelope() {
    for wave in wave::PULSE..=wave::SAMPLE {
        // 200 ms up, 450 ms down to a half, and 800 ms of release.
        let mut bench = Bench::new();
        let sample = bench.store(&sine_sample(0));
        let voice = Voice {
            attack: 40,
            decay: 60,
            sustain: 128,
            release: 80,
            sample,
            ..note(wave, 93 * 256)
        };
        bench.set_voice(0, voice);
        let mut samples = bench.run(60);
        bench.set_voice(
            0,
            Voice {
                key: key::RELEASE,
                ..voice
            },
        );
        samples.extend(bench.run(80));
        bench.set_voice(
            0,
            Voice {
                sample,
                ..note(wave, 93 * 256)
            },
        );
        let full = peak(&bench.run(2));
        let level = |ms: usize| peak(&samples[ms * 48 - 96..ms * 48 + 48]) / full;
        for (ms, expected) in [
            (100, 0.5),
            (200, 1.0),
            (425, 0.55),
            (900, 0.5),
            (1_400, 0.05),
        ] {
            assert_near(level(ms), expected, 0.06);
        }
        assert_eq!(level(2_300), 0.0);
    }
}

#[test]
fn a_pulse_has_its_duty_and_no_offset() {
    let samples = Bench::playing(Voice {
        duty: 64,
        ..note(wave::PULSE, A440)
    })
    .run(60);
    let high = samples.iter().filter(|&&sample| sample > 0.0).count();
    assert_near(high as f64 / 48_000.0, 0.25, 0.03);
    assert!((samples.iter().sum::<f64>() / 48_000.0).abs() < 10.0);
}

#[test]
fn a_high_saw_hardly_aliases() {
    // The 26th harmonic of 1,760 Hz folds to 2,240 Hz. A plain saw has it 28 dB down.
    let samples = Bench::playing(note(wave::SAW, 93 * 256)).run(10);
    assert!(amplitude(&samples, 2_240.0) < amplitude(&samples, 1_760.0) / 3_000.0);
}

#[test]
fn filters_fall_twelve_decibels_an_octave() {
    let gain = |filter, resonance, note_number: u16| {
        let voice = Voice {
            volume: 128,
            ..note(wave::SAMPLE, note_number * 256)
        };
        let [plain, filtered] = [0, filter].map(|filter| {
            let mut bench = Bench::new();
            bench.store(&sine_sample(0));
            bench.set_voice(
                0,
                Voice {
                    filter,
                    cutoff: 69,
                    resonance,
                    sample: BASE,
                    ..voice
                },
            );
            peak(&bench.run(10)[4_000..])
        });
        filtered / plain
    };
    assert_near(gain(filter::LOW_PASS, 0, 45), 1.0, 0.02);
    assert_near(gain(filter::LOW_PASS, 0, 69), 0.707, 0.02);
    assert_near(gain(filter::LOW_PASS, 0, 93), 1.0 / 16.0, 0.03);
    assert_near(gain(filter::HIGH_PASS, 0, 45), 1.0 / 16.0, 0.03);
    assert_near(gain(filter::BAND_PASS, 150, 69), 1.43, 0.02);
}

#[test]
fn pan_and_delay_place_a_note() {
    let out = Bench::playing(Voice {
        pan: 127,
        delay: 10,
        ..note(wave::TRIANGLE, A440)
    })
    .stereo(2);
    assert!(out.iter().all(|pair| pair[0] == 0));
    assert_eq!(out.iter().position(|pair| pair[1] != 0), Some(321));
}

#[test]
fn the_echo_repeats_and_dies() {
    let mut bench = Bench::playing(Voice {
        echo: 128,
        sustain: 0,
        attack: 10,
        decay: 20,
        ..note(wave::TRIANGLE, A440)
    });
    bench.set(ECHO_DELAY, &[100, 128]);
    let samples = bench.run(240);
    let repeat = |n: usize| peak(&samples[n * 9_600..][..4_800]);
    assert_near(repeat(1) / repeat(0), 0.5, 0.1);
    assert_near(repeat(2) / repeat(1), 0.5, 0.1);
    assert_eq!(repeat(19), 0.0);
    assert!(
        bench.sound.to_bytes()[2_000..]
            .iter()
            .all(|&byte| byte == 0)
    );
}

#[test]
fn no_change_clicks() {
    let bass = note(wave::TRIANGLE, 40 * 256);
    let changes = [
        bass,
        Voice {
            volume: 0,
            key: 0,
            ..bass
        },
        Voice {
            key: key::RELEASE,
            release: 8,
            ..bass
        },
        Voice::default(),
    ];
    for change in changes {
        let mut bench = Bench::playing(bass);
        let mut samples = bench.run(2);
        assert!(samples[1_599].abs() > 4_000.0);
        bench.set_voice(0, change);
        samples.extend(bench.run(2));
        assert!(
            samples
                .windows(2)
                .all(|pair| (pair[0] - pair[1]).abs() < 250.0),
            "{change:?}"
        );
    }
}

#[test]
fn eight_loud_voices_do_not_wrap() {
    let mut bench = Bench::new();
    (0..8).for_each(|index| bench.set_voice(index, note(wave::TRIANGLE, A440)));
    let samples = bench.run(10);
    assert_near(hertz(&samples), 440.0, 0.001);
    assert!((32_000.0..32_767.0).contains(&peak(&samples)));
}

#[test]
fn music_loops_pauses_fades_and_ends() {
    let mut bench = Bench::new();
    let (looping, once) = (
        bench.score(69, 10, 4, &[0]),
        bench.score(69, 10, NO_LOOP, &[0]),
    );
    bench.set(MUSIC_START, &looping.to_le_bytes());
    bench.run(12);
    assert_eq!(
        [MUSIC_START, MUSIC_PLAYING, MUSIC_FRAME].map(|r| bench.word(r)),
        [0, looping, 6]
    );
    bench.set(MUSIC_PAUSED, &[1]);
    assert_eq!(peak(&bench.run(9)[800..]), 0.0);
    bench.set(MUSIC_PAUSED, &[0, 128]);
    assert_near(peak(&bench.run(2)), 4_096.0, 0.03);
    assert_eq!(bench.word(MUSIC_FRAME), 8);
    bench.set(MUSIC_STOP, &[20, 0, 0, 0]);
    assert_near(peak(&bench.run(21)[7_600..8_000]), 2_048.0, 0.05);
    assert_eq!((bench.word(MUSIC_PLAYING), peak(&bench.run(1))), (0, 0.0));
    bench.set(MUSIC_START, &once.to_le_bytes());
    assert_eq!(peak(&bench.run(12)[8_800..]), 0.0);
    assert_eq!(bench.word(MUSIC_PLAYING), 0);
}

#[test]
fn an_effect_borrows_a_voice_by_priority_and_gives_it_back() {
    let mut bench = Bench::new();
    let music = bench.score(69, 600, NO_LOOP, &[255, 9, 9, 9, 9, 9, 9, 3]);
    let [weak, strong] = [2, 3].map(|priority| bench.score(81, 10, NO_LOOP, &[priority]));
    bench.set(MUSIC_START, &music.to_le_bytes());
    bench.request(0, weak);
    assert_near(hertz(&bench.run(5)), 440.0, 0.001);
    bench.request(127, strong);
    assert_near(hertz(&bench.run(10)[800..]), 880.0, 0.001);
    assert_eq!(bench.word(EFFECTS_PLAYING + 28), strong);
    let after = bench.run(10);
    assert_near(hertz(&after[1_600..]), 440.0, 0.001);
    assert_near(peak(&after[1_600..]), 8_192.0, 0.03);
    assert_eq!(bench.word(EFFECTS_PLAYING + 28), 0);
}

/// The voice on which an effect is playing.
fn voice_of(bench: &Bench, effect: u32) -> Option<u32> {
    (0..VOICES as u32).find(|voice| bench.word(EFFECTS_PLAYING + 4 * voice) == effect)
}

#[test]
fn an_effect_makes_way_for_music_that_starts_after_it() {
    // Free voices; only a lesser channel to cover; and nowhere at all.
    let tunes: [(&[u8], _); 3] = [
        (&[255], Some(7)),
        (&[255, 6, 6, 6, 6, 3, 6, 6], Some(5)),
        (&[255, 6, 6, 6, 6, 6, 6, 6], None),
    ];
    for (priorities, voice) in tunes {
        for loop_frame in [0, NO_LOOP] {
            let mut bench = Bench::new();
            let bang = bench.score(60, 5, NO_LOOP, &[4; 7]);
            let siren = bench.score(81, 100, loop_frame, &[4]);
            let music = bench.score(69, 600, 0, priorities);
            bench.request(0, bang);
            bench.run(1);
            bench.request(0, siren);
            bench.run(20);
            assert_eq!(voice_of(&bench, siren), Some(0));
            bench.set(MUSIC_START, &music.to_le_bytes());
            let both = bench.run(15);
            assert_eq!(voice_of(&bench, siren), voice);
            assert!(amplitude(&both, 440.0) > 6_000.0);
            assert_eq!(amplitude(&both, 880.0) > 6_000.0, voice.is_some());
        }
    }
}

#[test]
fn a_looping_effect_leaves_the_music_when_a_voice_comes_free() {
    let mut bench = Bench::new();
    let music = bench.score(69, 600, 0, &[255, 3]);
    let bang = bench.score(60, 5, NO_LOOP, &[9; 6]);
    let siren = bench.score(81, 100, 0, &[4]);
    bench.set(MUSIC_START, &music.to_le_bytes());
    bench.request(0, bang);
    bench.request(1, siren);
    bench.run(1);
    assert_eq!(voice_of(&bench, siren), Some(1));
    bench.run(10);
    let both = bench.run(15);
    assert!(amplitude(&both, 440.0) > 6_000.0 && amplitude(&both, 880.0) > 6_000.0);
}

#[test]
fn an_effect_restarts_on_its_own_voice_after_its_gap_and_can_be_stopped() {
    let mut bench = Bench::new();
    let effect = bench.score(69, 10, NO_LOOP, &[4]);
    bench.memory[score::GAP as usize] = 5;
    for (again_after, lasts) in [(3, false), (6, true)] {
        bench.request(0, effect);
        bench.run(again_after);
        bench.request(0, effect);
        bench.run(9);
        assert_eq!(bench.word(EFFECTS_PLAYING + 28) == effect, lasts);
        assert_eq!(bench.word(EFFECTS_PLAYING + 24), 0);
    }
    bench.request(0, effect);
    bench.set(REQUESTS + request::STOP, &[1]);
    assert_eq!(peak(&bench.run(2)[800..]), 0.0);
}

/// Random registers and memory, with enough sense in them to reach every path.
fn scramble(bench: &mut Bench, random: &mut fastrand::Rng) {
    bench.memory.resize_with(4_096, || match random.u8(..4) {
        0 => random.u8(..),
        1 => random.u8(0x80..=0x90),
        _ => random.u8(..6) * random.u8(..2),
    });
    let address = |random: &mut fastrand::Rng| BASE + random.u32(..4_200);
    let mut bytes = [0; Voice::BYTES];
    random.fill(&mut bytes);
    let (wave, filter, key) = (random.u8(..7), random.u8(..5), random.u8(..3));
    let voice = Voice {
        wave,
        filter,
        key,
        sample: address(random),
        ..Voice::from_bytes(bytes)
    };
    bench.set_voice(random.u32(..8), voice);
    bench.registers[random.usize(..0x14)] = random.u8(..);
    bench.registers[random.usize(..REGISTER_BYTES)] = random.u8(..);
    match random.u8(..12) {
        0 => bench.set(MUSIC_START, &address(random).to_le_bytes()),
        1 => bench.request(random.u32(..128), address(random)),
        2 => bench.set(MUSIC_STOP, &[1, 0, 0, 0, 0, 1]),
        _ => {}
    }
}

#[test]
fn a_state_restored_at_any_frame_sounds_the_same_whatever_the_registers_hold() {
    let (mut bench, mut random) = (Bench::new(), fastrand::Rng::with_seed(1));
    let mut audible = 0;
    for _ in 0..2_000 {
        scramble(&mut bench, &mut random);
        let bytes = bench.sound.to_bytes();
        let mut restored = Bench {
            sound: Sound::from_bytes(&bytes).unwrap(),
            ..bench.clone()
        };
        let out = bench.stereo(2);
        assert!(out == restored.stereo(2));
        audible += usize::from(out.iter().any(|&pair| pair != [0, 0]));
    }
    assert!(audible > 1_000, "only {audible} frames tested anything");
}

/// The hash is of what a mixer with no vectors made.
#[test]
fn every_width_of_vector_makes_the_frozen_samples_and_a_muted_unit_keeps_the_same_registers() {
    for vectors in Vectors::ALL {
        let (mut bench, mut random) = (Bench::new(), fastrand::Rng::with_seed(2));
        let (mut muted, mut hasher) = (Sound::default(), xxhash_rust::xxh3::Xxh3Default::new());
        for frame in 0..6_000 {
            if frame % 3 == 0 {
                scramble(&mut bench, &mut random);
            }
            let (mut out, mut unheard) = ([[0; 2]; FRAME_SAMPLES], bench.registers);
            let memory = |at: u32| {
                bench
                    .memory
                    .get(at.wrapping_sub(BASE) as usize..)
                    .unwrap_or(&[])
            };
            (bench.sound).run_frame_with(vectors, &mut bench.registers, &memory, Some(&mut out));
            muted.run_frame_with(vectors, &mut unheard, &memory, None);
            assert!(unheard == bench.registers && muted.voices().eq(bench.sound.voices()));
            out.as_flattened()
                .iter()
                .for_each(|it| hasher.update(&it.to_le_bytes()));
        }
        assert_eq!(hasher.digest(), 0xcd06_4532_635b_8bde, "{vectors:?}");
    }
}

#[test]
fn a_damaged_state_is_refused_or_plays_without_panic() {
    let (mut bench, mut random) = (Bench::new(), fastrand::Rng::with_seed(2));
    let mut played = 0;
    for _ in 0..2_000 {
        scramble(&mut bench, &mut random);
        bench.stereo(1);
        let mut bytes = bench.sound.to_bytes();
        assert!(Sound::from_bytes(&bytes[..bytes.len() - 1]).is_none());
        bytes[random.usize(..800)] ^= random.u8(..128);
        if let Some(sound) = Sound::from_bytes(&bytes) {
            Bench {
                sound,
                ..bench.clone()
            }
            .stereo(2);
            played += 1;
        }
    }
    assert!(played > 500);
}
