//! Piano rolls: notes on top, then drums, then the level, in rows of twenty seconds.

use image::{Rgb, RgbImage};
use vblank_rom::sound::{FRAME_SAMPLES, HIGHEST_NOTE, MIDDLE_C, SEMITONE, VOICES};

use super::recital::{FRAMES_PER_SECOND, Heard, Recital, clips};

const ROW_FRAMES: usize = 20 * FRAMES_PER_SECOND;
const KEY: u32 = 4;
const DRUM_LANES: u32 = 10;
const LEVEL_HEIGHT: u32 = 32;
const GAP: u32 = 12;

/// In the order of the channels: yellow, cyan, pink, green, orange, violet, white, brown.
const CHANNELS: [[u8; 3]; VOICES] = [
    [255, 220, 70],
    [80, 210, 255],
    [255, 120, 190],
    [110, 230, 110],
    [255, 150, 60],
    [170, 140, 255],
    [235, 235, 235],
    [180, 130, 90],
];
const SECOND_LINE: [u8; 3] = [56, 60, 76];
const LOOP_LINE: [u8; 3] = [255, 255, 255];
const LEVEL: [u8; 3] = [110, 120, 150];
const CLIPPED: [u8; 3] = [255, 40, 40];

pub fn draw(recital: &Recital) -> RgbImage {
    let audible = |heard: &&Heard| heard.level > 8 && heard.voice.volume > 0;
    let notes = || {
        recital
            .heard
            .iter()
            .flatten()
            .filter(audible)
            .filter(|heard| heard.pitched)
            .map(note)
    };
    let (lowest, highest) = (
        notes().min().unwrap_or(MIDDLE_C) - 2,
        notes().max().unwrap_or(MIDDLE_C) + 2,
    );
    let drums_top = (highest - lowest + 1) as u32 * KEY;
    let level_bottom = drums_top + DRUM_LANES * KEY + LEVEL_HEIGHT;
    let columns = recital.frames.clamp(1, ROW_FRAMES);
    let width = (ROW_FRAMES / columns).min(12) as u32;
    let rows = recital.frames.max(1).div_ceil(ROW_FRAMES) as u32;
    let mut image = RgbImage::new(columns as u32 * width, rows * (level_bottom + GAP));
    let mut drums = Vec::new();

    for (frame, voices) in recital.heard.iter().enumerate() {
        let (left, top) = (
            (frame % ROW_FRAMES) as u32 * width,
            (frame / ROW_FRAMES) as u32 * (level_bottom + GAP),
        );
        let mut paint = |y: u32, height: u32, width: u32, color: [u8; 3]| {
            for (x, y) in (0..width).flat_map(|x| (y..y + height).map(move |y| (x, y))) {
                image.put_pixel(left + x, top + y, Rgb(color));
            }
        };
        for key in lowest..=highest {
            paint((highest - key) as u32 * KEY, KEY, width, key_color(key));
        }
        if recital.loop_frame == Some(frame) {
            paint(0, level_bottom, 1, LOOP_LINE);
        } else if frame % FRAMES_PER_SECOND == 0 {
            paint(0, level_bottom, 1, SECOND_LINE);
        }
        // The melody is drawn last, so that nothing hides it.
        for (heard, color) in voices
            .iter()
            .zip(CHANNELS)
            .rev()
            .filter(|(heard, _)| audible(heard))
        {
            let y = if heard.pitched {
                (highest - note(heard)) as u32 * KEY
            } else {
                let lane = drums
                    .iter()
                    .position(|&drum| drum == heard.voice.sample)
                    .unwrap_or(drums.len());
                if lane == drums.len() {
                    drums.push(heard.voice.sample);
                }
                drums_top + lane as u32 % DRUM_LANES * KEY
            };
            paint(
                y,
                KEY - 1,
                width,
                color.map(|part| (u32::from(part) * (u32::from(heard.level) + 65) / 320) as u8),
            );
        }
        let samples = &recital.samples[frame * FRAME_SAMPLES..][..FRAME_SAMPLES];
        let peak = samples
            .as_flattened()
            .iter()
            .map(|sample| sample.unsigned_abs())
            .max()
            .unwrap_or(0);
        let height = (u32::from(peak) * LEVEL_HEIGHT) >> 15;
        paint(
            level_bottom - height,
            height,
            width,
            if samples.iter().any(clips) {
                CLIPPED
            } else {
                LEVEL
            },
        );
    }
    image
}

fn note(heard: &Heard) -> i32 {
    ((i32::from(heard.voice.pitch) + SEMITONE / 2) / SEMITONE).min(HIGHEST_NOTE)
}

fn key_color(note: i32) -> [u8; 3] {
    match note.rem_euclid(12) {
        _ if note == MIDDLE_C => [40, 52, 96],
        0 => [42, 45, 60],
        1 | 3 | 6 | 8 | 10 => [18, 19, 26],
        _ => [28, 30, 40],
    }
}
