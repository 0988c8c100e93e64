//! Replays, and the hash files beside them.

use crate::{Target, assert_printable};
use std::sync::LazyLock;
use vblank_rom::Rom;
use vblank_test_support::full_image::full_image;
use vblank_vm::replay::{Hashes, Mark, Replay, Section, Track};

/// A text is refused in safe words, or what is read can be written and read back the same.
pub const REPLAY: Target = Target {
    name: "replay",
    check,
    seeds,
    words: &[
        "\n",
        "\r",
        " ",
        "#",
        "|",
        "[",
        "]",
        ".",
        "=",
        "-",
        "\"",
        "é",
        "\0",
        "\x1b",
        "\u{202e}",
        "0",
        "9999999999",
        "state ",
    ],
};

static GAME: LazyLock<Rom> = LazyLock::new(|| Rom::from_image(&full_image()).expect("it is sound"));

fn check(input: &[u8]) -> bool {
    check_replay(input) | check_hashes(input)
}

fn check_replay(input: &[u8]) -> bool {
    let replay = match Replay::parse(input) {
        Ok(replay) => replay,
        Err(error) => {
            assert_printable(&error.to_string());
            return false;
        }
    };
    assert!((1..=Replay::MAX_FRAMES).contains(&replay.frames()));
    let text = replay.to_string();
    let again = Replay::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(again.header, replay.header);
    assert_eq!(again.frames(), replay.frames());
    assert_eq!(again.to_string(), text);
    if let Err(error) = replay.start(&GAME) {
        assert_printable(&error.to_string());
    }
    true
}

fn check_hashes(input: &[u8]) -> bool {
    let hashes = Hashes::scan(&mut &*input);
    match &hashes {
        Ok(read) => {
            let text = rewritten(read, input);
            let again = Hashes::scan(&mut &*text).expect("what is written can be read");
            assert_eq!(rewritten(&again, &text), text);
        }
        Err(error) => assert_printable(&error.to_string()),
    }
    hashes.is_ok()
}

fn rewritten(hashes: &Hashes, text: &[u8]) -> Vec<u8> {
    let marks = Section::ALL.map(|section| hashes.marks(section, Box::new(text)).unwrap());
    let (mut marks, mut written) = (marks.into_iter().flatten(), Vec::new());
    let mut next = |_| Ok(marks.next().unwrap().unwrap());
    hashes.write(&mut written, &mut next).unwrap();
    written
}

fn seeds() -> Vec<Vec<u8>> {
    let replay = format!(
        "vblank-replay 1\ngame test\nrom {}\nstart boss\nallow lag, exit\nseed 7\nsave KQ==\n60 # a remark\n\
         3 left+a | b, start | | x\nexpect boss.life >= -1_000\nexpect speeds[1] != -0.5\n\
         expect pool.len < 0x1f\nexpect pool[0] == Some\nexpect pool[2].0 = true\nsnapshot turn\n",
        GAME.hash()
    );
    let marked = format!("\u{feff}{}", replay.replace('\n', "\r\n"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let elsewhere = "vblank-replay 1\ngame \"../a café.rom\"\nstate VkJMS1NOQVABAAAA\n1 up\n";
    let (mut hashes, mut track) = (Hashes::default(), Track::default());
    (0..70).for_each(|frame| track.push(frame));
    for section in Section::ALL {
        hashes.set_track(section, track);
    }
    hashes.rom = Some(GAME.hash().to_string());
    hashes.watches.push(("boss.life".into(), 7));
    let (mut text, mut frames) = (Vec::new(), 0_u64..);
    let mut next = |_| Ok(Mark::of((frames.next().unwrap() / 9).reverse_bits()));
    hashes.write(&mut text, &mut next).unwrap();
    vec![replay.into(), utf16, elsewhere.into(), text]
}

#[test]
fn a_damaged_replay_is_refused_or_reads_back() {
    REPLAY.try_damaged_seeds(4000);
}
