use std::f64::consts::TAU;
use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use vblank_music::read_recording;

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
            let recording = read_recording(&tone(1_000.0, rate, channels, bits, format)).unwrap();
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
    let recording = read_recording(&tone(35_000.0, 96_000, 1, 16, SampleFormat::Int)).unwrap();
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
        assert_eq!(
            read_recording(&file).unwrap(),
            read_recording(&clean).unwrap()
        );
    }
    assert!((0..clean.len()).all(|length| read_recording(&clean[..length]).is_err()));
    assert!(
        read_recording(&[&clean[..20], &[2], &clean[21..]].concat())
            .unwrap_err()
            .message
            .contains("compressed")
    );
}

#[test]
fn a_recording_is_a_looping_instrument() {
    // The file's own loop gives way.
    let mut files = |_: &str| {
        Ok(with_loop(
            tone(500.0, 44_100, 1, 16, SampleFormat::Int),
            [0, 0, 60, 0],
        ))
    };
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
        let error = read_recording(&file).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    // A FLAC file says how many samples it has in the bits that end here.
    let mut flac = FLAC.to_vec();
    flac[22] = 0xff;
    let endless = with_loop(
        tone(440.0, 48_000, 1, 16, SampleFormat::Int),
        [0, 0, 99, u32::MAX],
    );
    for file in [flac, endless] {
        assert!(
            read_recording(&file)
                .unwrap_err()
                .message
                .contains("would not fit")
        );
    }
}

/// `tone(1_000.0, 22_050, 2, 16, Int)`, from the reference encoders. The Ogg file has the tags
/// `LOOPSTART=441` and `LOOPLENGTH=882`.
const FLAC: &[u8] = include_bytes!("tone.flac");
const OGG: &[u8] = include_bytes!("tone.ogg");

#[test]
fn flac_is_exact_and_vorbis_is_close_and_loops_by_its_tags() {
    let plain = read_recording(&tone(1_000.0, 22_050, 2, 16, SampleFormat::Int)).unwrap();
    assert_eq!(read_recording(FLAC).unwrap(), plain);
    let ogg = read_recording(OGG).unwrap();
    assert_eq!(
        (ogg.loop_start(), ogg.samples().len()),
        (Some(441), 441 + 882)
    );
    assert!(
        ogg.samples()
            .iter()
            .zip(plain.samples())
            .skip(100)
            .all(|(a, b)| a.abs_diff(*b) < 1_500)
    );
    for whole in [FLAC, OGG] {
        assert!(
            (0..whole.len())
                .step_by(97)
                .all(|length| read_recording(&whole[..length]).is_err())
        );
    }
}

#[test]
fn tags_give_times_and_files_have_trailers_and_chains() {
    // With a block of comments after its first, which describes the stream.
    let tagged = |tags: &[&str]| {
        let mut block = [0, tags.len() as u32].map(u32::to_le_bytes).concat();
        for tag in tags {
            block.extend(
                (tag.len() as u32)
                    .to_le_bytes()
                    .iter()
                    .chain(tag.as_bytes()),
            );
        }
        let mut sound = 4;
        while let [kind, a, b, c, ..] = FLAC[sound..] {
            sound += 4 + u32::from_be_bytes([0, a, b, c]) as usize;
            if kind >= 0x80 {
                break;
            }
        }
        let head = [0x84, 0, 0, block.len() as u8];
        read_recording(&[b"fLaC\0", &FLAC[5..42], &head, &block, &FLAC[sound..]].concat())
    };
    let timed = tagged(&["LOOP_START=0:00.020", "LOOP_END=0.06"]).unwrap();
    assert_eq!(
        (timed.loop_start(), timed.samples().len()),
        (Some(441), 1323)
    );
    let error = tagged(&["LOOPSTART=soon"]).unwrap_err();
    assert!(error.message.contains("LOOPSTART is \"soon\""), "{error}");

    for file in [FLAC, OGG] {
        let trailed = read_recording(&[file, b"TAG", &[b' '; 125]].concat());
        assert_eq!(trailed.unwrap(), read_recording(file).unwrap());
    }
    let whole = |file: &[u8]| vblank_music::read_recording_without_loop(file).unwrap();
    assert_eq!(
        whole(&OGG.repeat(2)).samples(),
        whole(OGG).samples().repeat(2)
    );
}

#[test]
fn an_instruments_loop_can_be_left_out() {
    let backward = with_loop(tone(500.0, 24_000, 1, 16, SampleFormat::Int), [2, 9, 99, 0]);
    let play = |text| compile(text, Role::Effect, &mut |_| Ok(backward.clone()));
    let error = play("@hum = \"a.wav\"\n@hum c1").unwrap_err();
    assert!(error.to_string().contains("`loop=none`"), "{error}");
    let (score, _) = play("@hum = \"a.wav\" loop=none level=90\n@hum c1").unwrap();
    assert!((49..=50).contains(&rises(&listen(&score, 30).0)));
}

#[test]
fn twenty_four_bits_in_four_bytes_sound_as_they_do_in_three() {
    let packed = read_recording(&tone(480.0, 48_000, 1, 24, SampleFormat::Int)).unwrap();
    let mut file = tone(480.0, 48_000, 1, 16, SampleFormat::Int)[..44].to_vec();
    (file[32], file[34]) = (4, 24);
    file[40..].fill(0xff);
    let value = |index| (0.5 * (TAU * f64::from(index) / 100.0).sin() * 8_388_608.0).round() as i32;
    let layouts: [fn(i32) -> i32; 3] = [|low| low, |low| low & 0xff_ffff, |low| low << 8];
    for layout in layouts {
        let data = (0..4_800).flat_map(|index| layout(value(index)).to_le_bytes());
        assert_eq!(
            read_recording(&file.iter().copied().chain(data).collect::<Vec<_>>()).unwrap(),
            packed
        );
    }
}

/// With a sampler chunk, whose loop has a kind, a first and a last sample, and a count.
fn with_loop(file: Vec<u8>, [kind, first, last, times]: [u32; 4]) -> Vec<u8> {
    let words = [
        60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, kind, first, last, 0, times,
    ];
    [
        &file[..],
        b"smpl",
        words.map(u32::to_le_bytes).as_flattened(),
    ]
    .concat()
}

#[test]
fn a_files_own_loop_holds_a_sample_or_a_note() {
    // Resampled up, as it is, and resampled down.
    for rate in [8_000, 24_000, 88_000] {
        let file = with_loop(
            tone(500.0, rate, 1, 16, SampleFormat::Int),
            [0, rate / 50, rate * 3 / 50 - 1, 0],
        );
        let (note, _) = compile("@hum = \"a.wav\"\n@hum c1", Role::Effect, &mut |_| {
            Ok(file.clone())
        })
        .unwrap();
        for score in [note, Score::of_recording(&read_recording(&file).unwrap())] {
            let heard = &listen(&score, 60).0[24_010..47_050];
            assert_eq!(rises(heard), 240, "{rate}");
            // A click at the seam would be steeper than the tone is.
            let peak = heard.iter().fold(0.0, |most, it| it.max(most));
            assert!(
                heard
                    .windows(2)
                    .all(|it| (it[1] - it[0]).abs() < peak * 0.07),
                "{rate}"
            );
        }
    }
    let read = |fields| {
        read_recording(&with_loop(
            tone(500.0, 24_000, 1, 16, SampleFormat::Int),
            fields,
        ))
    };
    let shape = |fields| {
        read(fields)
            .map(|it| (it.samples().len(), it.loop_start()))
            .unwrap()
    };
    assert_eq!(
        [shape([1, 100, 199, 0]), shape([0, 100, 199, 3])],
        [(300, Some(100)), (2_600, None)]
    );
    assert!(
        read([2, 100, 199, 0])
            .unwrap_err()
            .message
            .contains("backward")
    );
    assert!(
        read([0, 100, 9_999, 0])
            .unwrap_err()
            .message
            .contains("and has 2400")
    );
}

#[test]
fn damaged_recordings_give_errors_or_sound() {
    let rng = &mut fastrand::Rng::with_seed(24);
    let wav = with_loop(tone(500.0, 1_000, 1, 16, SampleFormat::Int), [0, 10, 50, 0]);
    for whole in [&wav[..], FLAC, OGG] {
        for _ in 0..150 {
            match read_recording(&damaged(whole.to_vec(), rng)) {
                Ok(recording) => {
                    assert!(recording.loop_start().unwrap_or(0) < recording.samples().len())
                }
                Err(error) => assert!(!error.remedy.is_empty()),
            }
        }
    }
}
