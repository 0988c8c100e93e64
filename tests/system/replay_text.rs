//! Replays and hash files as text.

use vblank_rom::{Button, Pad};
use vblank_vm::replay::{Channel, Hashes, Mark, Replay, Section, Track};

const CLEAN: &str =
    "vblank-replay 1\ngame café.rom\nseed 7\n60\n3 left a | b\nexpect x >= 10\nsnapshot turn\n";

fn normalised(bytes: impl AsRef<[u8]>) -> String {
    Replay::parse(bytes.as_ref())
        .map_or_else(|error| error.to_string(), |replay| replay.to_string())
}

#[test]
fn a_replay_as_people_save_it_reads_like_a_clean_one() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let variants: [Vec<u8>; 11] = [
        CLEAN.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "  # why\n\n\t").into(),
        CLEAN.replace(' ', "\t").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.replace("left a", "left+a").replace("x >= 10", "x>=10").into(),
        "# mine\nVBLANK-Replay 1\nGame “café.rom”\nSEED 7\n20\n40\n3 A, Left|B\nExpect x >= 10\nSnapshot TURN".into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(normalised(bytes), CLEAN, "variant {index}");
    }
}

#[test]
fn a_mistake_gets_its_line_a_caret_and_the_nearest_name() {
    let error = |line: &str| normalised(format!("vblank-replay 1\ngame toy\n1\n{line}\n"));
    let message =
        "4:8: `lfet` is not a button; did you mean `left`?\n  4 | 30 up, lfet\n    |        ^^^^";
    assert_eq!(error("30\tup, lfet"), message);
    for (line, message) in [
        ("1 strat", "did you mean `start`?"),
        ("expcet x == 1", "did you mean `expect`?"),
        ("left 30", "start the line with a number of frames"),
        ("30left", "then a space"),
        ("1,000 left", "one number of frames"),
        ("1.5 left", "whole number of frames"),
        ("0 left", "at least 1 frame"),
        ("99999999999999999999", "24 hours"),
        ("1 a | a | a | a | a", "only four pads"),
        ("seed 3", "before the first frame"),
        ("game maze", "already a `game` line"),
        ("expect x", "as in `expect score >= 10`"),
        ("expect x => 3", "as in `expect score >= 10`"),
        ("expect x == 1,000", "`1,000` is not a value"),
        ("snapshot ../../escape", "a snapshot needs a name"),
        (
            "snapshot a\nsnapshot A",
            "an earlier snapshot has this name",
        ),
    ] {
        assert!(error(line).contains(message), "{line}: {}", error(line));
    }
    for code in ['\u{1b}', '\u{202e}'] {
        assert!(!error(&format!("1 {code}[2J")).contains(code));
    }
}

#[test]
fn a_recording_can_be_rewound() {
    let mut replay = Replay::parse(CLEAN.as_bytes()).unwrap();
    replay.truncate(63);
    assert_eq!(replay.to_string(), CLEAN);
    replay.truncate(61);
    replay.push([Pad::from(Button::Up); 4]);
    assert!(
        replay
            .to_string()
            .ends_with("60\n1 left a | b\n1 up | up | up | up\n")
    );
    assert_eq!((replay.frames(), replay.inputs().count()), (62, 62));
}

const SOUND: Section = Section::Of(Channel::Sound);

fn marks() -> impl Iterator<Item = Mark> {
    (0..150_u64).map(|frame| Mark::of((frame / 2).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

#[test]
fn a_hash_file_reads_back_and_notices_any_cut() {
    let (mut hashes, mut track, mut text) = (Hashes::default(), Track::default(), Vec::new());
    (0..150).for_each(|hash| track.push(hash));
    hashes.set_track(Section::Of(Channel::Watches), track);
    hashes.set_track(SOUND, track);
    hashes.watches.push(("boss life".into(), 7));
    let mut all = marks().chain(marks());
    hashes
        .write(&mut text, &mut |_| Ok(all.next().unwrap()))
        .unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(text.len() < 2 * 150 * 2 + 200, "{text}");
    for ending in ["\n", "\r\n", "\r", " \n\n"] {
        let text = text.replace('\n', ending);
        let read = Hashes::scan(&mut text.as_bytes()).unwrap();
        assert_eq!(
            (read.track(SOUND), &read.watches),
            (Some(track), &hashes.watches)
        );
        let read = read.marks(SOUND, Box::new(text.as_bytes())).unwrap();
        assert!(read.map(Result::unwrap).eq(marks()));
    }
    for length in 0..text.trim_end().len() {
        let cut = Hashes::scan(&mut &text.as_bytes()[..length]);
        assert!(cut.is_err(), "cut to {length}");
    }
}

#[test]
fn what_could_not_be_written_back_is_refused_or_quoted() {
    let long = "x".repeat(990);
    for (lines, expected) in [
        ("game toy\nstate # lost", "this `state` line is empty"),
        ("game \"a#\"b", "round the whole name"),
        ("game \" a.rom \"", "game \" a.rom \"\n"),
        (&format!("game \"{long}###."), "line 2 is longer"),
        (&format!("game toy\nexpect {long}=1"), "line 3 is longer"),
    ] {
        let text = normalised(format!("vblank-replay 1\n{lines}\n1\n"));
        assert!(text.contains(expected), "{lines}: {text}");
    }
}
