//! Compiles texts and WAV files, and listens to them on the console's sound unit.

mod errors;
mod modules;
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
    let (samples, voices) = listen_to_both(score, frames);
    (samples.iter().map(|pair| pair[0]).collect(), voices)
}

fn listen_to_both(score: &Score, frames: usize) -> (Vec<[f64; 2]>, Vec<Voice>) {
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
        samples.extend(out.map(|pair| pair.map(f64::from)));
        voices.push(sound.voices().next().unwrap().0);
    }
    (samples, voices)
}

/// With a few bytes changed.
fn damaged(mut bytes: Vec<u8>, rng: &mut fastrand::Rng) -> Vec<u8> {
    for _ in 0..rng.u8(1..5) {
        // Headers come first, and matter most.
        let at = rng.usize(..bytes.len()) >> rng.u8(..4);
        bytes[at] = if rng.bool() {
            rng.u8(..)
        } else {
            [0, 1, 0x7f, 0xff][rng.usize(..4)]
        };
    }
    bytes
}

#[test]
#[cfg(target_os = "linux")]
fn files_past_a_limit_are_refused_within_512_mib() {
    let tests = [
        "modules::a_module_past_a_limit_is_refused",
        "wav::a_recording_that_is_too_long_is_refused",
    ];
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", r#"ulimit -v 524288 && exec "$0" "$@""#]);
    capped.arg(std::env::current_exe().unwrap());
    let output = capped.arg("--test-threads=1").args(tests).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("ok. 2 passed"),
        "{output:?}"
    );
}

fn loudness_db(samples: &[f64]) -> f64 {
    let power = samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64;
    20.0 * (power.sqrt() / 32_767.0).log10()
}
