//! Trackers' modules, put together from their formats' specifications.

use std::f64::consts::TAU;
use std::process::Command;

use fastrand::Rng;
use vblank_music::{FileError, ModuleOptions, read_module};
use vblank_rom::sound::{NO_LOOP, score};

use crate::*;

/// A note from 1 (C-0) or 97 for off, an instrument, a volume column, an effect and its value.
type Cell = [u8; 5];

const C5: u8 = 61;

/// Reads cells such as `61 1 0 A0F`, with a row to each comma and a channel to each bar.
fn rows(text: &str) -> Vec<Vec<Cell>> {
    let cell = |text: &str| {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let (effect, numbers) = fields.split_last().unwrap_or((&"000", &[]));
        let number = |at: usize| numbers.get(at).map_or(0, |it| it.parse().unwrap());
        let digits = |text, radix| u8::from_str_radix(text, radix).unwrap();
        [
            number(0),
            number(1),
            number(2),
            digits(&effect[..1], 36),
            digits(&effect[1..], 16),
        ]
    };
    text.split(',')
        .map(|row| row.split('|').map(cell).collect())
        .collect()
}

fn fields(fields: &[(usize, usize)]) -> Vec<u8> {
    let bytes = |&(value, size): &(usize, usize)| {
        value.to_le_bytes().into_iter().chain([0; 256]).take(size)
    };
    fields.iter().flat_map(bytes).collect()
}

/// Eight samples to the cycle: loud for 512 samples, and then half as loud for 512 that loop.
fn sine() -> Vec<i8> {
    let value =
        |index: i32| (TAU * f64::from(index) / 8.0).sin() * if index < 512 { 120.0 } else { 60.0 };
    (0..1024).map(|index| value(index).round() as i8).collect()
}

/// The second instrument has an envelope and fades, and is a little over a tone higher. The third has vibrato.
fn xm(patterns: &[Vec<Vec<Cell>>], channels: usize, is_linear: bool) -> Vec<u8> {
    let mut file = [
        &b"Extended Module: "[..],
        &[b' '; 20],
        b"\x1aFastTracker v2.00   ",
    ]
    .concat();
    let count = patterns.len();
    file.extend(fields(&[
        (0x104, 2),
        (276, 4),
        (count, 4),
        (channels, 2),
        (count, 2),
        (3, 2),
        (is_linear.into(), 2),
        (6, 2),
        (125, 2),
    ]));
    file.extend((0..256).map(|order| if order < count { order as u8 } else { 0 }));
    for rows in patterns {
        let cells = rows
            .iter()
            .flat_map(|row| (0..channels).flat_map(|at| row.get(at).copied().unwrap_or_default()));
        file.extend(
            fields(&[(9, 5), (rows.len(), 2), (5 * channels * rows.len(), 2)])
                .into_iter()
                .chain(cells),
        );
    }
    for number in 1..=3 {
        let (second, third) = (usize::from(number == 2), usize::from(number == 3));
        file.extend(fields(&[(263, 27), (1, 2), (40, 100)]));
        file.extend(fields(&[
            (0, 2),
            (64, 2),
            (4, 2),
            (32, 2),
            (10, 2),
            (48, 2),
            (30, 2),
            (16, 82),
        ]));
        file.extend(fields(&[
            (4, 2),
            (2, 6),
            (3 * second, 3),
            (8 * third, 1),
            (12 * third, 1),
            (20 * third, 1),
            (1500 * second, 24),
        ]));
        file.extend(fields(&[
            (1024, 4),
            (512, 4),
            (512, 4),
            (48, 1),
            (32 * second, 1),
            (1, 1),
            (128, 1),
            (2 * second, 24),
        ]));
        file.extend(sine().into_iter().scan(0, |last, value| {
            Some(value.wrapping_sub(std::mem::replace(last, value)) as u8)
        }));
    }
    file
}

fn protracker(patterns: &[Vec<Vec<Cell>>]) -> Vec<u8> {
    const PERIODS: [u16; 12] = [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453];
    let mut file = vec![0; 20];
    for number in 0..31 {
        file.extend([0; 22].into_iter().chain(match number {
            0..3 => [2, 0, 2 * number, 48, 1, 0, 1, 0],
            // The fourth does not loop, and the fifth loops its first half.
            3 => [2, 0, 0, 48, 0, 0, 0, 1],
            4 => [2, 0, 0, 48, 0, 0, 1, 0],
            _ => [0, 0, 0, 0, 0, 0, 0, 1],
        }));
    }
    file.extend([patterns.len() as u8, 0]);
    file.extend(
        (0..128)
            .map(|order| {
                if order < patterns.len() {
                    order as u8
                } else {
                    0
                }
            })
            .chain(*b"M.K."),
    );
    for rows in patterns {
        for (row, channel) in (0..256).map(|at| (at / 4, at % 4)) {
            let mut cell = rows
                .get(row)
                .and_then(|it| it.get(channel))
                .copied()
                .unwrap_or_default();
            if (row + 1, channel) == (rows.len(), 3) {
                cell[3] = 0xd;
            }
            let [note, instrument, _, effect, value] = cell;
            let period = note
                .checked_sub(37)
                .map_or(0, |it| PERIODS[usize::from(it % 12)] >> (it / 12));
            file.extend(
                period
                    .to_be_bytes()
                    .into_iter()
                    .chain([instrument << 4 | effect, value]),
            );
        }
    }
    file.extend(sine().repeat(5).into_iter().map(|it| it as u8));
    file
}

fn read(file: &[u8]) -> Result<Score, FileError> {
    read_module(file, &ModuleOptions::default())
}

fn word(score: &Score, at: u32) -> u32 {
    u32::from_le_bytes(*score.bytes[at as usize..].first_chunk().unwrap())
}

#[test]
fn notes_start_on_time_at_their_pitch_and_the_song_loops() {
    let patterns = [
        rows("61 1 000,,,, 68 1 ED2"),
        rows("49 1 F03, F96, 56 1 B01"),
    ];
    // The song's loop starts at frame 36, and the score's once the tempo is as it will stay.
    for (file, loop_frame) in [
        (xm(&patterns, 2, true), 39),
        (xm(&patterns, 2, false), 39),
        (protracker(&patterns), 42),
    ] {
        let score = read(&file).unwrap();
        assert_eq!(
            [word(&score, score::FRAMES), word(&score, score::LOOP_FRAME)],
            [loop_frame + 9, loop_frame]
        );
        let mut heard: Vec<_> = (0..)
            .zip(listen(&score, 47).1)
            .map(|(frame, voice)| (frame, voice.pitch))
            .collect();
        heard.dedup_by_key(|(_, pitch)| *pitch);
        // A tick is 1.2 frames at first.
        assert_eq!(
            heard,
            [(0, 72), (31, 79), (36, 60), (42, 67), (45, 60)]
                .map(|(frame, note)| (frame, note * 256))
        );
    }
    let once = ModuleOptions {
        once: true,
        ..ModuleOptions::default()
    };
    assert_eq!(
        word(
            &read_module(&protracker(&patterns), &once).unwrap(),
            score::LOOP_FRAME
        ),
        NO_LOOP
    );
}

/// Patterns, with a slash between them.
fn patterns(text: &str) -> Vec<Vec<Vec<Cell>>> {
    text.split('/').map(rows).collect()
}

/// Three patterns of five rows, where one place in the order names a fourth.
fn with_missing(order: usize) -> Vec<u8> {
    let mut file = xm(&patterns("61 1 000,,,,/65 1 000,,,,/68 1 000,,,,"), 2, true);
    file[80 + order] = 3;
    file
}

fn frames_once(file: &[u8]) -> u32 {
    let once = ModuleOptions {
        once: true,
        ..ModuleOptions::default()
    };
    word(&read_module(file, &once).unwrap(), score::FRAMES)
}

/// Songs, and how many rows of each are played as an XM and as a MOD.
const JUMPS: [(&str, [u32; 2]); 10] = [
    ("61 1 000, F00,", [3, 3]),
    ("61 1 000,, F00", [3, 3]),
    ("61 1 000, E60, E61,/,,", [8, 9]),
    ("61 1 000, E60, E61, D00/,, E61,", [12, 12]),
    ("61 1 000, D00|EE2/,,", [7, 6]),
    ("61 1 000, EE2|D00/,,", [7, 6]),
    ("61 1 000, D00|E62,/,,", [15, 9]),
    ("61 1 000, E62|D00,/,,", [15, 9]),
    ("61 1 000, E60, E61|EE1,/,,", [9, 4]),
    ("61 1 000, E60,, E62|EE1,/,,", [14, 11]),
];

#[test]
fn jumps_loops_and_delays_give_the_rows_that_openmpt_plays() {
    // A row is 7.2 frames.
    for (text, counts) in JUMPS {
        let files = [xm(&patterns(text), 2, true), protracker(&patterns(text))];
        let expected = counts.map(|rows| (rows * 72 + 5) / 10);
        assert_eq!(
            files.each_ref().map(|it| frames_once(it)),
            expected,
            "{text}"
        );
    }
    assert_eq!([0, 1, 2].map(|it| frames_once(&with_missing(it))), [72; 3]);
}

/// Songs whose speed, volume, held note and first row differ the second time.
const LOOPS: [&str; 4] = [
    "61 1 000,,,,/65 1 F03,,,,",
    "61 1 000,,, 68 1 G10,",
    "61 1 000,,,,/,, 68 1 000,, B01",
    "61 1 000,,,,, 65 1 E60,,,, 68 1 E61",
];

#[test]
fn what_carries_over_the_loop_is_heard_the_next_time() {
    let heard = |text| listen(&read(&xm(&patterns(text), 2, true)).unwrap(), 200).1;
    let [speed, volume, held, first_row] = LOOPS.map(heard);
    let notes = |voices: &[Voice], frames: [usize; 3]| frames.map(|it| voices[it].pitch / 256);
    assert_eq!(notes(&speed, [60, 80, 100]), [72, 76, 72]);
    assert_eq!([2, 38, 74].map(|it| volume[it].volume), [135, 34, 34]);
    assert_eq!(notes(&held, [40, 76, 112]), [72, 79, 79]);
    assert_eq!(notes(&first_row, [2, 110, 182]), [72, 76, 76]);
    let sinking = xm(&patterns("61 1 H01,"), 2, true);
    assert!(read(&sinking).unwrap_err().remedy.contains(".once()"));
}

#[test]
fn a_loop_that_is_not_whole_frames_keeps_time() {
    // Three rows are 21.6 frames.
    let score = read(&xm(&patterns("61 1 000, 65 1 000, 68 1 000"), 2, true)).unwrap();
    let voices = listen(&score, 1090).1;
    let starts =
        (1..1090).filter(|&at| (voices[at - 1].pitch / 256, voices[at].pitch / 256) == (79, 72));
    assert_eq!(
        starts.collect::<Vec<_>>(),
        Vec::from_iter((1..=50).map(|pass| pass * 216 / 10))
    );
}

#[test]
fn notes_samples_and_pans_follow_each_trackers_habits() {
    let voices = |text| listen(&read(&protracker(&patterns(text))).unwrap(), 28).1;
    assert_eq!(voices("61 1 308,,,")[2].pitch, 72 * 256);
    for text in ["61 1 000, 0 2 000,,", "61 1 000, 61 2 3FF,,"] {
        assert_ne!(voices(text)[2].sample, voices(text)[14].sample, "{text}");
    }
    let pan = |text| voices(text)[10].pan;
    assert_eq!(pan("61 1 801, 802,,"), pan("61 1 000,,,"));
    assert_eq!([pan("61 1 800, 840,,"), pan("61 1 800, 880,,")], [0, 127]);
    let surround = read(&protracker(&patterns("61 1 800, 8A4"))).unwrap_err();
    assert!(surround.remedy.contains(".without_effect(\"8\")"));
    // Only a sample's start is loud.
    let (samples, _) = listen(
        &read(&xm(&patterns("61 1 000, ED3,"), 2, true)).unwrap(),
        14,
    );
    let gain = loudness_db(&samples[9_000..9_800]) - loudness_db(&samples[7_000..7_800]);
    assert!((gain - 6.0).abs() < 0.5, "{gain}");
}

#[test]
fn a_module_can_be_made_softer() {
    let volume = |percent| {
        let options = ModuleOptions {
            volume_percent: Some(percent),
            ..ModuleOptions::default()
        };
        let score = read_module(&xm(&patterns("61 1 000"), 2, true), &options);
        score.map(|it| listen(&it, 1).1[0].volume).ok()
    };
    assert_eq!([100, 40, 101].map(volume), [Some(135), Some(54), None]);
}

#[test]
fn the_last_note_rings_on_when_the_song_loops() {
    let (samples, _) = listen(&read(&xm(&[rows(",,,, 61 1 000")], 2, true)).unwrap(), 60);
    assert!(samples[..23_000].iter().all(|&it| it == 0.0));
    assert!(loudness_db(&samples[35_000..48_000]) > -30.0);
}

#[test]
fn what_does_not_fit_is_refused_with_the_call_that_leaves_it_out() {
    let busy = "61 1 000|".repeat(10);
    let cases: [(_, _, &[usize], &[&str]); 4] = [
        (
            xm(
                &[rows(&format!("{busy},{}", "61 1 000|".repeat(8)))],
                12,
                true,
            ),
            "10 channels",
            &[9, 10],
            &[],
        ),
        (
            xm(&[rows("61 1 000,|Z10")], 2, true),
            "pattern 0, row 1, channel 2, the effect Z",
            &[],
            &["Z"],
        ),
        (
            protracker(&[rows("61 1 E00")]),
            "E0 turns on the Amiga's filter",
            &[],
            &["E0"],
        ),
        (
            xm(&[rows("61 1 E91|FFF")], 2, true),
            "two notes start in one frame",
            &[],
            &["E9"],
        ),
    ];
    for (file, message, channels, effects) in cases {
        let error = read(&file).unwrap_err();
        let call = effects
            .first()
            .map_or(format!(".without_channels(&{channels:?})"), |it| {
                format!(".without_effect({it:?})")
            });
        assert!(
            error.message.contains(message) && error.remedy.contains(&call),
            "{error}"
        );
        let without_effects = effects.iter().map(|&it| it.into()).collect();
        read_module(
            &file,
            &ModuleOptions {
                without_channels: channels.into(),
                without_effects,
                ..ModuleOptions::default()
            },
        )
        .unwrap();
    }
    let whole = xm(&[rows("61 1 000")], 2, true);
    assert!(
        (0..whole.len())
            .step_by(7)
            .all(|length| read(&whole[..length]).is_err())
    );
}

#[test]
fn a_module_past_a_limit_is_refused() {
    let offsets: Vec<_> = (1..=3)
        .map(|sample| (0..=255).map(|at| vec![[C5, sample, 0, 9, at]]).collect())
        .collect();
    let mut offsets = xm(&offsets, 1, true);
    // The last sample becomes long enough for every offset.
    let header = offsets.len() - 1024 - 40;
    offsets[header..][..15].copy_from_slice(&fields(&[(1 << 16, 12), (64, 3)]));
    offsets.resize(offsets.len() + (1 << 16), 0);
    // Ten minutes at a tempo of 1,000.
    let mut busy = xm(
        &vec![vec![rows(&"61 1 F1F|".repeat(8)).remove(0); 256]; 30],
        8,
        true,
    );
    busy[78..80].copy_from_slice(&1000u16.to_le_bytes());
    for (file, part) in [
        (vec![0; (16 << 20) + 1], "over 16 MiB"),
        (
            xm(
                &vec![vec![rows("61 1 F1F|F20").remove(0); 256]; 256],
                16,
                true,
            ),
            "over 20 minutes",
        ),
        (busy, "over 3145728 ticks"),
        (offsets, "256 that a score holds"),
    ] {
        let error = read(&file).unwrap_err();
        assert!(error.message.contains(part), "{error}");
    }
}

/// Any cells at all.
fn random_rows(rng: &mut Rng, effects: u8) -> Vec<Vec<Cell>> {
    let mut cell = || {
        [
            rng.u8(37..73) * u8::from(rng.bool()),
            rng.u8(..5),
            rng.u8(..),
            rng.u8(..effects),
            rng.u8(..),
        ]
    };
    (0..8).map(|_| vec![cell(), cell()]).collect()
}

#[test]
fn damaged_modules_give_errors_or_scores() {
    let (rng, mut played) = (&mut Rng::with_seed(24), 0);
    for round in 0..400 {
        let file = match round % 2 {
            0 => xm(&[random_rows(rng, 18), random_rows(rng, 18)], 2, rng.bool()),
            _ => protracker(&[random_rows(rng, 16)]),
        };
        if let Ok(score) = read(&damaged(file, rng)) {
            listen(&score, 1);
            played += 1;
        }
    }
    assert!((100..400).contains(&played), "{played}");
}

/// Each is one channel's rows. A second channel only steers.
const FOR_BOTH: &[&str] = &[
    "61 1 000, 65 1 F00, 68 1 000",
    "61 1 308, 000, 68 1 000",
    "61 1 000,, ED3, 000, 68 1 000",
    "61 2 C20,, ED3, 000, 65 ED2,",
    "61 1 000, 65 1 E60, 68 1 E61, 56 1 000",
    "61 1 000, 65 1 D00|EE2",
    "61 1 000, 65 1 D00|E62, 68 1 000",
    "61 1 000, 65 1 E62|D00, 68 1 000",
    "61 1 000, 65 1 E60, 68 1 E61|EE1, 56 1 000",
    "61 1 801, 65 1 802, E81",
    "61 1 800, 840, 880",
    "61 1 000,, 65 2 000, 68 000, 1 000, 56 3 C20",
    "61 1 047, 047, 073, 000",
    "61 1 104, 102, 208, 203",
    "61 1 000, 68 308, 300, 300, 56 310, 504, 500",
    "61 1 448, 400, 424, 602, 000",
    "56 1 E42, 441, 408, 61 1 E40, 484",
    "61 1 C20, 746, 700, 000",
    "61 1 902, 65 1 901, 61 1 900, 000",
    "61 1 A02, A04, A30, C10, C40",
    "61 1 E14, E18, E2F, EB8, EA4",
    "61 1 E54, 000, 61 1 E5C, 000",
    "61 1 E93, 000, E92, 000",
    "61 1 EC3, 65 1 ED4, 000, 68 1 ED1",
    "61 1 A01|EE2, 65 1 000, 000",
    "61 1 000|E60, 65 1 000, 68 1 000|E62, 56 1 000",
    "61 1 F03, 65 1 000, 68 1 F09, 56 1 000",
    "61 1 F85, 65 1 000, 68 1 F50, 56 1 000",
    "61 1 000, 65 1 D01, 68 1 000",
    "61 1 000, 65 1 B01, 68 1 000",
    "61 1 800, 840, 8C0, 8FF",
    "61 1 000, 1 C10, 2 000, 65 000",
    "61 1 C10, 0 1 000, 0 2 C20, 65 000",
    "68 1 104, 104, 61 1 000",
];
/// Samples that end, and that are swapped as they play.
const FOR_MOD: &[&str] = &[
    "61 1 000,, 0 5 000,,,",
    "61 5 000,, 61 1 3FF,,,",
    "61 5 000,,,, 61 1 3FF,,,",
    "61 1 000,, 0 4 000,, 0 1 000,, 65 1 000,,",
    "49 4 000, 0 1 000,,,,",
    "61 4 000,, 0 1 000,, 65 1 000,,",
    "61 4 000,, 68 4 304, 300, 65 1 000,,",
    "49 5 000,,,,,",
];
const FOR_XM: &[&str] = &[
    "61 2 000,,, 97 000,,,, 61 2 000, K03,",
    "61 1 000, 97 000, 61 1 000, K02, C30",
    "61 3 000,,,,,",
    "61 1 48 000, 0 0 98 000, 0 0 114 000, 0 0 132 000, 0 0 152 000",
    "61 1 000, 68 0 241 000, 0 0 240 000, 0 0 164 000, 0 0 180 000, 0 0 176 000",
    "61 1 192 000, 0 0 232 000, 0 0 212 000, P40, P08",
    "61 1 G20, H20, H04, H00, G40",
    "61 2 000,, L02,, L14,",
    "61 1 R23, R00, RA2, 000",
    "61 1 T21, T00, T12, 61 1 000",
    "61 1 X1F, X10, X28, 000",
    "61 1 104, 100, 202, 200, A02, A00",
];

/// The pitch in semitones, and each ear's level, in each fifth of a frame.
fn readings(samples: &[[f64; 2]]) -> Vec<[f64; 3]> {
    let reading = |part: &[[f64; 2]]| {
        let mono: Vec<f64> = part.iter().map(|it| it[0] + it[1]).collect();
        let rises = (0..)
            .zip(mono.windows(2))
            .filter(|(_, it)| it[0] < 0.0 && it[1] >= 0.0);
        let rises: Vec<f64> = rises
            .map(|(at, it)| f64::from(at) + it[0] / (it[0] - it[1]))
            .collect();
        let [first, .., last] = rises[..] else {
            return [0.0; 3];
        };
        let cycles = &part[first as usize + 1..=last as usize];
        let [left, right] = [0, 1].map(|ear| {
            (cycles.iter().map(|it| it[ear] * it[ear]).sum::<f64>() / (last - first)).sqrt()
        });
        [
            12.0 * ((rises.len() - 1) as f64 / (last - first)).log2(),
            left,
            right,
        ]
    };
    samples
        .chunks_exact(FRAME_SAMPLES / 5)
        .map(reading)
        .collect()
}

/// What differs between OpenMPT's playing of a file and the console's, once through or as it loops.
/// The console's may be so many readings `late`.
fn difference(file: &[u8], once: bool, late: usize) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("song"), file).unwrap();
    let mut player = Command::new("openmpt123");
    player.args(["--repeat", if once { "0" } else { "3" }]);
    player.args("--batch --quiet --samplerate 48000 --no-float --filter 2 --ramping 0 --dither 0 --subsong 0 --ctl render.resampler.emulate_amiga=0 -o song.wav song".split(' '));
    assert!(
        player
            .current_dir(folder.path())
            .status()
            .expect("openmpt123")
            .success()
    );
    let theirs = hound::WavReader::open(folder.path().join("song.wav"))
        .unwrap()
        .into_samples::<i16>();
    let theirs: Vec<f64> = theirs.map(|it| it.unwrap().into()).collect();
    let theirs = theirs.as_chunks::<2>().0;

    let score = read_module(
        file,
        &ModuleOptions {
            once,
            ..ModuleOptions::default()
        },
    )
    .unwrap();
    let mut frames = word(&score, score::FRAMES) as usize;
    // OpenMPT fades out for a tenth of a second after the end.
    let their_frames = (theirs.len() - 4_800) as f64 / FRAME_SAMPLES as f64;
    if !once {
        frames = their_frames as usize;
    } else if (frames as f64 - their_frames).abs() > 1.0 {
        return Some(format!("{frames} frames, not {their_frames}"));
    }
    // Levels are compared as shares of their mean.
    let describe = |samples: &[[f64; 2]]| {
        let readings = readings(&samples[..(frames - 1).min(300) * FRAME_SAMPLES]);
        let mean = readings.iter().map(|it| it[1] + it[2]).sum::<f64>() / readings.len() as f64;
        readings
            .iter()
            .map(|it| [it[0], it[1] / mean, it[2] / mean])
            .collect::<Vec<_>>()
    };
    let (ours, theirs) = (
        describe(&listen_to_both(&score, frames.min(301)).0),
        describe(theirs),
    );
    let agree = |a: [f64; 3], b: [f64; 3], slack: f64| {
        let is_faint = a[1] + a[2] + b[1] + b[2] < 0.1;
        let is_level = |ear: usize| (a[ear] - b[ear]).abs() < (0.03 + 0.05 * b[ear]) * slack;
        is_faint || (a[0] - b[0]).abs() < 0.15 * slack && is_level(1) && is_level(2)
    };
    let mut steady = (1..theirs.len() - 1).filter(|&at| {
        [at - 1, at + 1]
            .iter()
            .all(|&near| agree(theirs[at], theirs[near], 0.3))
    });
    assert!(steady.clone().count() > theirs.len() / 4);
    // The two take different times, of up to a tick, to ramp from one level to the next.
    let wrong = steady.find(|&at| {
        let (mut like, recent) = (ours[at], &ours[at.saturating_sub(7)..=at + 1]);
        for ear in [1, 2] {
            let levels = || recent.iter().map(|it| it[ear]);
            like[ear] = theirs[at][ear].clamp(
                levels().fold(f64::MAX, f64::min),
                levels().fold(0.0, f64::max),
            );
        }
        // A reading in which a sample starts has no one pitch.
        let before = [ours[at - 1][0], like[1], like[2]];
        ![like, before]
            .iter()
            .chain(ours[at + 1..].iter().take(late))
            .any(|&it| agree(it, theirs[at], 1.0))
    });
    wrong.map(|at| {
        format!(
            "at {} ms, {:.2?}, not {:.2?}",
            at * 10 / 3,
            ours[at],
            theirs[at]
        )
    })
}

#[test]
#[ignore = "needs openmpt123"]
fn modules_play_as_openmpt_plays_them() {
    let mut wrong = Vec::new();
    let mut compare = |kind: &str, text: &str, file: Vec<u8>, once| {
        // A sample is swapped at the nearest tick, which may be three readings away.
        let late = if FOR_MOD.contains(&text) { 4 } else { 1 };
        wrong.extend(difference(&file, once, late).map(|it| format!("{kind} {text}: {it}")));
    };
    let song = |text| [rows(text), rows("68 1 000, 63 1 000, 58 1 000")];
    for text in [FOR_BOTH, FOR_XM].concat() {
        compare("linear", text, xm(&song(text), 2, true), true);
        compare("Amiga", text, xm(&song(text), 2, false), true);
    }
    for text in [FOR_BOTH, FOR_MOD].concat() {
        compare("MOD", text, protracker(&song(text)), true);
    }
    for (text, _) in JUMPS {
        compare("XM", text, xm(&patterns(text), 2, true), true);
        compare("MOD", text, protracker(&patterns(text)), true);
    }
    for text in LOOPS.into_iter().chain(JUMPS.map(|it| it.0)) {
        compare("looping XM", text, xm(&patterns(text), 2, true), false);
        // A MOD has no volume for the whole song.
        if !text.contains('G') {
            compare("looping MOD", text, protracker(&patterns(text)), false);
        }
    }
    for missing in 0..3 {
        compare("missing", "pattern", with_missing(missing), true);
        compare("looping, missing", "pattern", with_missing(missing), false);
    }
    // Minutes of tunes whose speed and tempo change.
    let rng = &mut Rng::with_seed(24);
    let mut row = |number| {
        vec![
            [rng.u8(56..73), 1, 0, 0, 0],
            [
                0,
                0,
                0,
                15,
                if number % 8 == 0 {
                    rng.u8(80..220)
                } else {
                    rng.u8(4..9)
                },
            ],
        ]
    };
    let patterns: Vec<Vec<_>> = (0..16).map(|_| (0..63).map(&mut row).collect()).collect();
    compare("long", "XM", xm(&patterns, 2, true), true);
    compare("long", "MOD", protracker(&patterns), true);
    assert!(wrong.is_empty(), "{wrong:#?}");
}
