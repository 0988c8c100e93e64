//! The music notation, and the WAV files that it names.

use crate::{Target, assert_printable};
use vblank_music::{Diagnostic, Role, Score, compile};
use vblank_rom::decode_text;
use vblank_rom::sound::{FRAME_SAMPLES, MUSIC_START, REGISTER_BYTES};
use vblank_vm::Sound;

/// A text is refused in safe words, or its score plays. Every file that it names holds the rest of
/// the input, from the first `RIFF`.
pub const MUSIC: Target = Target {
    name: "music",
    check,
    seeds,
    words: &[
        "c", "g#", "e-8.", "r", "^", "&", "|", "[", "]", "]9", "/", "{", "$p", "$p(", "$p=c", ")",
        "@q=saw", "x:", ";", " ", "\n", "loop", "o0", ">", "k-9", "K", "~", "'", "é", "\"", "#",
        "77", "l256", ".", "=", "\x1b", "\u{202e}",
    ],
};

fn check(input: &[u8]) -> bool {
    let wav = input.windows(4).position(|magic| magic == b"RIFF");
    let (text, wav) = input.split_at(wav.unwrap_or(input.len()));
    let role = [Role::Music, Role::Effect][input.len() % 2];
    let report = |diagnostic: &Diagnostic| assert_printable(&diagnostic.to_string());
    match compile(&decode_text(text), role, &mut |_| Ok(wav.to_vec())) {
        Ok((score, warnings)) => {
            warnings.iter().for_each(report);
            play(&score);
            true
        }
        Err(error) => {
            report(&error);
            false
        }
    }
}

fn play(score: &Score) {
    const ADDRESS: u32 = 0x1000;
    let image = score.link(ADDRESS);
    let memory = |address: u32| {
        let rest = image.get(address.wrapping_sub(ADDRESS) as usize..);
        rest.unwrap_or_default()
    };
    let (mut sound, mut registers) = (Sound::default(), [0; REGISTER_BYTES]);
    registers[MUSIC_START as usize..][..4].copy_from_slice(&ADDRESS.to_le_bytes());
    for _ in 0..2 {
        sound.run_frame(&mut registers, &memory, &mut [[0; 2]; FRAME_SAMPLES]);
    }
}

/// Sixteen samples at 8 kHz.
fn wav(encoding: u16, channels: u16, bits: u16) -> Vec<u8> {
    const RATE: u32 = 8000;
    let width = channels * bits / 8;
    let data: Vec<u8> = (0..16 * width).map(|at| (at * 5 % 61) as u8).collect();
    let length = data.len() as u32;
    [
        b"RIFF".as_slice(),
        &(length + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &encoding.to_le_bytes(),
        &channels.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(width)).to_le_bytes(),
        &width.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ]
    .concat()
}

const RECORDED: &str =
    "tempo 900; echo 16 50; @hum = \"a.wav\" loop=1; a: @hum l16 c e; b: @saw lowpass=900 c16\n";

/// A score of a few frames, with a recording and an echo, linked for this address.
pub fn short_score(address: u32) -> Vec<u8> {
    let compiled = compile(RECORDED, Role::Music, &mut |_| Ok(wav(1, 1, 16)));
    compiled.expect("it is sound").0.link(address)
}

fn seeds() -> Vec<Vec<u8>> {
    let texts = [
        "meter 3/4; swing 58 16; volume 80; once\nlead: o5 l8 c4. f#! e-? g, | c'2 ^4 | # why",
        "priority 7; gap 6; @pulse12 q6 p-4 k-5 v-2 c8~c' & d16 loop {0 4 7} > c12 < {} r",
        "chords verse = Am F*2 | G7\n$p = l32 [c e / g b]2\nx: $p(verse 5 -2*2); y: K16 S? H",
        "@v = saw attack=9 decay=90 sustain=50 release=30 vibrato=20 vibrato_rate=5 bend=2\n\
         @v glide=9 bandpass=800 resonance=50 sweep=12 sweep_time=40 priority=2 c16 & e16",
        "@S = pulse duty=30 pwm=10 pwm_rate=3 transpose=0.5 level=70 arpeggio=1 echo=20; S16",
    ];
    let recorded = [wav(1, 1, 8), wav(1, 2, 24), wav(3, 1, 32), wav(3, 1, 64)];
    let recorded = recorded.map(|wav| [RECORDED.as_bytes(), &wav].concat());
    texts.map(Vec::from).into_iter().chain(recorded).collect()
}

#[test]
fn damaged_music_is_refused_or_plays() {
    MUSIC.try_damaged_seeds(1500);
}
