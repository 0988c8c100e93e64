//! The text of a hash file, which is read and written as a stream.
//!
//! Each channel has a section of its own, so blessing one leaves the others' lines alone. A frame
//! takes three characters, or one dot if it repeats the frame before.

use std::io::{self, BufReader, Bytes, Read, Take, Write};

use super::{Channel, Mark, Replay, ReplayError, Track, text::check_heading};
use crate::watch::Leaves;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_BITS: u32 = 6;
const REPEAT: u8 = b'.';
const FRAMES_PER_LINE: u64 = 60;
const MOST_LINE_BYTES: usize = 1000;
/// The last line, by which a file that was cut between two sections is known.
pub(super) const END: &str = "end of hashes";

/// A part of a hash file that has a mark for each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// A channel's hashes.
    Of(Channel),
    /// The watched values' own, taken in turns. They only say which of them differs.
    Turns,
}

impl Section {
    /// Every section, in the order of the file.
    pub const ALL: [Self; 4] = [
        Self::Of(Channel::Watches),
        Self::Of(Channel::Picture),
        Self::Of(Channel::Sound),
        Self::Turns,
    ];

    fn index(self) -> usize {
        match self {
            Self::Of(channel) => channel as usize,
            Self::Turns => Channel::ALL.len(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Of(channel) => channel.name(),
            Self::Turns => "turns",
        }
    }
}

/// All of a hash file but its marks, which [`marks`](Self::marks) reads as they are needed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hashes {
    /// The content hash of the ROM that last changed it, in hexadecimal.
    pub rom: Option<String>,
    /// The path of each watched value, with a hash of its whole run.
    pub watches: Vec<(String, u64)>,
    tracks: [Option<Track>; 4],
    /// The line of each section's heading.
    headings: [usize; 4],
}

impl Hashes {
    /// The first word of the file.
    pub const MAGIC: &str = "vblank-hashes";
    /// The newest version of the format. It adds the `watch` lines and [`Section::Turns`].
    pub const VERSION: u32 = 2;

    /// Reads through a hash file in UTF-8, and checks every line.
    pub fn scan(text: &mut dyn Read) -> Result<Self, ReplayError> {
        let mut lines = Lines::new(Box::new(text));
        let heading = lines.next().unwrap_or_default();
        check_heading(&heading, Self::MAGIC, Self::VERSION, "hash file")?;
        let mut hashes = Self::default();
        loop {
            let line = lines.next()?;
            if line == END {
                return match lines.next_if_any()? {
                    Some(_) => Err(lines.damaged()),
                    None => Ok(hashes),
                };
            }
            let frames = hashes.note(&line, lines.number);
            let mut marks = Marks::new(frames.ok_or_else(|| lines.damaged())?, lines);
            marks.try_for_each(|mark| mark.map(drop))?;
            lines = marks.lines;
        }
    }

    /// Takes in a line that is not marks, and says how many marks follow it.
    fn note(&mut self, line: &str, number: usize) -> Option<u64> {
        let (word, rest) = line.split_once(char::is_whitespace)?;
        let rest = rest.trim_start();
        if word == "rom" && rest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            self.rom = Some(rest.into());
            return Some(0);
        }
        let (first, hash) = rest.rsplit_once(char::is_whitespace)?;
        if word == "watch" && self.watches.len() <= Leaves::MOST {
            let hash = u64::from_str_radix(hash, 16).ok()?;
            self.watches.push((first.trim().into(), hash));
            return Some(0);
        }
        let section = Section::ALL.into_iter().find(|it| it.name() == word)?;
        let track = Track {
            frames: (first.trim().parse().ok()).filter(|&it| it <= Replay::MAX_FRAMES)?,
            whole: u128::from_str_radix(hash, 16).ok()?,
        };
        self.headings[section.index()] = number;
        let is_first = self.tracks[section.index()].replace(track).is_none();
        is_first.then_some(track.frames)
    }

    /// A section's track, if it has been blessed.
    pub fn track(&self, section: Section) -> Option<Track> {
        self.tracks[section.index()]
    }

    /// Replaces a section's track.
    pub fn set_track(&mut self, section: Section, track: Track) {
        self.tracks[section.index()] = Some(track);
    }

    /// A section's marks, given again the text that was scanned.
    pub fn marks<'a>(
        &self,
        section: Section,
        text: Box<dyn Read + 'a>,
    ) -> Result<Marks<'a>, ReplayError> {
        let mut lines = Lines::new(text);
        while lines.number < self.headings[section.index()] {
            lines.next()?;
        }
        let frames = self.track(section).map_or(0, |track| track.frames);
        Ok(Marks::new(frames, lines))
    }

    /// Writes the file. `next_mark` is asked for each mark of each section, in order.
    pub fn write(
        &self,
        out: &mut dyn Write,
        next_mark: &mut dyn FnMut(Section) -> io::Result<Mark>,
    ) -> io::Result<()> {
        writeln!(out, "{} {}", Self::MAGIC, Self::VERSION)?;
        if let Some(rom) = &self.rom {
            writeln!(out, "rom {rom}")?;
        }
        for (name, hash) in &self.watches {
            writeln!(out, "watch {name} {hash:016x}")?;
        }
        for section in Section::ALL {
            let Some(Track { frames, whole }) = self.track(section) else {
                continue;
            };
            writeln!(out, "\n{} {frames} {whole:032x}", section.name())?;
            let mut before = None;
            for frame in 1..=frames {
                let Mark(mark) = next_mark(section)?;
                let digit = |place| DIGITS[(mark >> (place * DIGIT_BITS)) as usize % DIGITS.len()];
                match before.replace(mark) == Some(mark) {
                    true => out.write_all(&[REPEAT])?,
                    false => out.write_all(&[2, 1, 0].map(digit))?,
                }
                if frame % FRAMES_PER_LINE == 0 || frame == frames {
                    out.write_all(b"\n")?;
                }
            }
        }
        writeln!(out, "\n{END}")
    }
}

/// The marks of one section, frame by frame.
pub struct Marks<'a> {
    lines: Lines<'a>,
    /// How many are on the lines to come.
    unread: u64,
    line: Vec<Mark>,
    /// How many of the line's have been given.
    given: usize,
}

impl<'a> Marks<'a> {
    fn new(frames: u64, lines: Lines<'a>) -> Self {
        Self {
            lines,
            unread: frames,
            line: Vec::new(),
            given: 0,
        }
    }

    fn read_line(&mut self) -> Result<(), ReplayError> {
        let count = self.unread.min(FRAMES_PER_LINE);
        let marks = decode(&self.lines.next()?, self.line.last().copied());
        let marks = marks.filter(|marks| marks.len() as u64 == count);
        self.line = marks.ok_or_else(|| self.lines.damaged())?;
        (self.unread, self.given) = (self.unread - count, 0);
        Ok(())
    }
}

impl Iterator for Marks<'_> {
    type Item = Result<Mark, ReplayError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.given == self.line.len()
            && self.unread > 0
            && let Err(error) = self.read_line()
        {
            return Some(Err(error));
        }
        let mark = *self.line.get(self.given)?;
        self.given += 1;
        Some(Ok(mark))
    }
}

fn decode(line: &str, mut before: Option<Mark>) -> Option<Vec<Mark>> {
    let (mut bytes, mut marks) = (line.bytes().peekable(), Vec::new());
    while bytes.peek().is_some() {
        if bytes.next_if_eq(&REPEAT).is_none() {
            let mark = (0..Mark::BITS / DIGIT_BITS).try_fold(0, |mark, _| {
                let byte = bytes.next()?;
                Some(mark << DIGIT_BITS | DIGITS.iter().position(|&digit| digit == byte)? as u32)
            });
            before = Some(Mark(mark?));
        }
        marks.push(before?);
    }
    Some(marks)
}

/// The lines that are not blank, which may end in LF, CRLF or CR.
struct Lines<'a> {
    bytes: Bytes<BufReader<Take<Box<dyn Read + 'a>>>>,
    /// The number of the last one given.
    number: usize,
    is_after_return: bool,
}

impl<'a> Lines<'a> {
    fn new(text: Box<dyn Read + 'a>) -> Self {
        Self {
            bytes: BufReader::new(text.take(Replay::MAX_BYTES as u64)).bytes(),
            number: 0,
            is_after_return: false,
        }
    }

    fn next(&mut self) -> Result<String, ReplayError> {
        self.next_if_any()?.ok_or_else(|| damage("this is cut off"))
    }

    fn next_if_any(&mut self) -> Result<Option<String>, ReplayError> {
        let mut line = Vec::new();
        loop {
            let byte = self.bytes.next().transpose();
            let byte =
                byte.map_err(|cause| ReplayError::new(format!("cannot be read: {cause}")))?;
            let is_after_return = std::mem::replace(&mut self.is_after_return, byte == Some(b'\r'));
            match byte {
                Some(b'\n') if is_after_return => continue,
                // DOS's end mark.
                Some(0x1a) => continue,
                Some(b'\n' | b'\r') | None => self.number += 1,
                Some(_) if line.len() == MOST_LINE_BYTES => {
                    self.number += 1;
                    return Err(self.damaged());
                }
                Some(byte) => {
                    line.push(byte);
                    continue;
                }
            }
            match String::from_utf8_lossy(&line).trim() {
                "" if byte.is_none() => return Ok(None),
                "" => {}
                text => return Ok(Some(text.into())),
            }
            line.clear();
        }
    }

    fn damaged(&self) -> ReplayError {
        damage(&format!("line {} is damaged", self.number))
    }
}

fn damage(what: &str) -> ReplayError {
    let remedy = "restore the file, or delete it and run `vblank test --bless`";
    ReplayError::new(format!("{what}; {remedy}"))
}
