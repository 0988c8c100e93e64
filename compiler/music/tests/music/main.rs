//! Compiles texts and WAV files, and listens to them on the console's sound unit.

mod errors;
mod notation;
mod wav;

use vblank_music::{Diagnostic, Role, Score, compile};
use vblank_rom::sound::{FRAME_SAMPLES, MUSIC_START, REGISTER_BYTES, Voice};
use vblank_vm::Sound;

const TUNE: &str = include_str!("lanterns.txt");

fn try_music(text: &str) -> Result<(Score, Vec<Diagnostic>), Diagnostic> {
    compile(text, Role::Music, &mut |path| {
        Err(format!("`{path}` is missing"))
    })
}

#[track_caller]
fn music(text: &str) -> Score {
    try_music(text).unwrap_or_else(|error| panic!("{error}")).0
}

/// The left ear's samples, and the first voice's registers in each frame.
fn listen(score: &Score, frames: usize) -> (Vec<f64>, Vec<Voice>) {
    const BASE: u32 = 0x1000;
    let image = score.link(BASE);
    let memory = |address: u32| {
        image
            .get(address.wrapping_sub(BASE) as usize..)
            .unwrap_or(&[])
    };
    let (mut sound, mut registers) = (Sound::default(), [0; REGISTER_BYTES]);
    registers[MUSIC_START as usize..][..4].copy_from_slice(&BASE.to_le_bytes());
    let (mut samples, mut voices, mut out) = (Vec::new(), Vec::new(), [[0; 2]; FRAME_SAMPLES]);
    for _ in 0..frames {
        sound.run_frame(&mut registers, &memory, &mut out);
        samples.extend(out.map(|pair| f64::from(pair[0])));
        voices.push(sound.voices().next().unwrap().0);
    }
    (samples, voices)
}

fn loudness_db(samples: &[f64]) -> f64 {
    let power = samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64;
    20.0 * (power.sqrt() / 32_767.0).log10()
}
