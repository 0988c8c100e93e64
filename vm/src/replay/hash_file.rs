//! The text of a hash file.
//!
//! Each channel has a section of its own, so blessing one leaves the others' lines alone. A frame
//! takes three characters, or one dot if it repeats the frame before.

use std::fmt::{self, Write};

use super::{
    Channel, Hashes, Replay, ReplayError, Track,
    hashes::MARK_BITS,
    text::{check_heading, lines},
};

const MAGIC: &str = "vblank-hashes";
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_BITS: u32 = 6;
const REPEAT: u8 = b'.';
const FRAMES_PER_LINE: usize = 60;
/// The last line, by which a file that was cut between two sections is known.
const END: &str = "end of hashes";

impl Hashes {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// Reads a hash file.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        let text = vblank_rom::decode_text(bytes);
        let mut lines = lines(&text)
            .map(|line| (line.number, line.text.trim()))
            .filter(|(_, text)| !text.is_empty());
        check_heading(
            lines.next().map_or("", |(_, text)| text),
            MAGIC,
            Self::VERSION,
            "hash file",
        )?;
        let damaged = |what: String| {
            ReplayError::new(format!(
                "{what}; restore the file, or delete it and run `vblank test --bless`"
            ))
        };
        let cut_off = || damaged("this is cut off".into());
        let mut hashes = Self::default();
        loop {
            let (number, text) = lines.next().ok_or_else(cut_off)?;
            let bad_line = |number| damaged(format!("line {number} is damaged"));
            if text == END {
                return lines
                    .next()
                    .map_or(Ok(hashes), |(number, _)| Err(bad_line(number)));
            }
            if let Some(rom) = text
                .strip_prefix("rom ")
                .filter(|rom| rom.bytes().all(|byte| byte.is_ascii_hexdigit()))
            {
                hashes.rom = Some(rom.into());
                continue;
            }
            let (channel, frames, whole) = section_heading(text).ok_or_else(|| bad_line(number))?;
            let mut marks = Vec::new();
            while marks.len() < frames {
                let (number, text) = lines.next().ok_or_else(cut_off)?;
                let end = frames.min(marks.len() + FRAMES_PER_LINE);
                read_marks(text, &mut marks, end).ok_or_else(|| bad_line(number))?;
            }
            hashes.set_track(channel, Track { marks, whole });
        }
    }
}

fn section_heading(text: &str) -> Option<(Channel, usize, u128)> {
    let words: Vec<_> = text.split_whitespace().take(4).collect();
    let [name, frames, whole] = words[..] else {
        return None;
    };
    Some((
        Channel::ALL
            .into_iter()
            .find(|channel| channel.name() == name)?,
        frames
            .parse()
            .ok()
            .filter(|&frames| frames as u64 <= Replay::MAX_FRAMES)?,
        u128::from_str_radix(whole, 16).ok()?,
    ))
}

/// Reads one line, which must bring `marks` to exactly `end` frames.
fn read_marks(text: &str, marks: &mut Vec<u32>, end: usize) -> Option<()> {
    let mut bytes = text.bytes().peekable();
    while marks.len() < end {
        let mark = match bytes.next_if_eq(&REPEAT) {
            Some(_) => *marks.last()?,
            None => (0..MARK_BITS / DIGIT_BITS).try_fold(0, |mark, _| {
                let byte = bytes.next()?;
                Some(mark << DIGIT_BITS | DIGITS.iter().position(|&digit| digit == byte)? as u32)
            })?,
        };
        marks.push(mark);
    }
    bytes.next().is_none().then_some(())
}

impl fmt::Display for Hashes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {}", Self::VERSION)?;
        if let Some(rom) = &self.rom {
            writeln!(f, "rom {rom}")?;
        }
        for channel in Channel::ALL {
            if let Some(track) = self.track(channel) {
                writeln!(f, "\n{channel} {} {:032x}", track.frames(), track.whole)?;
                write_marks(f, &track.marks)?;
            }
        }
        writeln!(f, "\n{END}")
    }
}

fn write_marks(f: &mut fmt::Formatter<'_>, marks: &[u32]) -> fmt::Result {
    let mut before = None;
    for line in marks.chunks(FRAMES_PER_LINE) {
        for &mark in line {
            if before.replace(mark) == Some(mark) {
                f.write_char(REPEAT.into())?;
                continue;
            }
            for place in (0..MARK_BITS / DIGIT_BITS).rev() {
                f.write_char(
                    DIGITS[(mark >> (place * DIGIT_BITS)) as usize % DIGITS.len()].into(),
                )?;
            }
        }
        f.write_char('\n')?;
    }
    Ok(())
}
