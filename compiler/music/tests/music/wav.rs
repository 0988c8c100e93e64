use std::f64::consts::TAU;
use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use vblank_music::read_wav;

use crate::*;

/// A tenth of a second of a sine at half of full scale.
fn tone(
    hertz: f64,
    sample_rate: u32,
    channels: u16,
    bits: u16,
    sample_format: SampleFormat,
) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let spec = WavSpec {
        channels,
        sample_rate,
        bits_per_sample: bits,
        sample_format,
    };
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for index in (0..sample_rate / 10).flat_map(|index| (0..channels).map(move |_| index)) {
        let value = 0.5 * (TAU * hertz * f64::from(index) / f64::from(sample_rate)).sin();
        match sample_format {
            SampleFormat::Float => writer.write_sample(value as f32),
            SampleFormat::Int => {
                writer.write_sample((value * f64::from(bits - 1).exp2()).round() as i32)
            }
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

fn rises(samples: &[f64]) -> usize {
    samples
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
        .count()
}

#[test]
fn every_usual_format_plays_at_its_pitch_and_level() {
    use SampleFormat::{Float, Int};
    for (bits, format) in [(8, Int), (16, Int), (24, Int), (32, Int), (32, Float)] {
        for (rate, channels) in [
            (8_000, 1),
            (11_025, 2),
            (44_100, 2),
            (48_000, 1),
            (96_000, 2),
        ] {
            let recording = read_wav(&tone(1_000.0, rate, channels, bits, format)).unwrap();
            let (samples, _) = listen(&Score::of_recording(&recording), 6);
            assert_eq!(rises(&samples[500..4_340]), 80, "{bits} bits at {rate}");
            assert!(
                (loudness_db(&samples[500..4_340]) + 15.1).abs() < 0.3,
                "{bits} bits at {rate}"
            );
        }
    }
}

#[test]
fn what_is_too_high_to_play_does_not_fold_down() {
    let recording = read_wav(&tone(35_000.0, 96_000, 1, 16, SampleFormat::Int)).unwrap();
    assert!(
        recording.samples()[100..4_700]
            .iter()
            .all(|sample| sample.abs() < 30)
    );
}

#[test]
fn odd_chunks_and_unknown_lengths_are_read_and_a_cut_file_is_not() {
    let clean = tone(440.0, 22_050, 1, 16, SampleFormat::Int);
    let tagged = [&clean[..36], b"LIST\x03\0\0\0abc\0", &clean[36..]].concat();
    let piped = [&clean[..40], &[0xff; 4], &clean[44..]].concat();
    for file in [tagged, piped] {
        assert_eq!(read_wav(&file).unwrap(), read_wav(&clean).unwrap());
    }
    assert!((0..clean.len()).all(|length| read_wav(&clean[..length]).is_err()));
    assert!(
        read_wav(&[&clean[..20], &[2], &clean[21..]].concat())
            .unwrap_err()
            .message
            .contains("compressed")
    );
}

#[test]
fn a_recording_is_a_looping_instrument() {
    let mut files = |_: &str| Ok(tone(500.0, 44_100, 1, 16, SampleFormat::Int));
    let (score, _) = compile(
        "@hum = \"a; #b.wav\" loop=50\n@hum c'1",
        Role::Effect,
        &mut files,
    )
    .unwrap();
    assert_eq!(rises(&listen(&score, 60).0[24_010..47_050]), 480);
}

#[test]
fn a_recording_that_is_too_long_is_refused() {
    for (rate, message) in [(48_000, "would not fit"), (384_000, "export it at 48 kHz")] {
        let mut file = tone(440.0, rate, 1, 8, SampleFormat::Int);
        let data = file.windows(4).position(|name| name == b"data").unwrap();
        file[data + 4..][..4].fill(0xff);
        file.resize(17 << 20, 0);
        let error = read_wav(&file).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
