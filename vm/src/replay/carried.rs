//! Hashes that travel inside a replay, so that a bug report is one file. They are the text of a
//! hash file, among the replay's lines.

use std::{
    fmt,
    io::{Cursor, Read},
    sync::Arc,
};

use super::{
    Channel, Hashes, Mark, Replay, ReplayError, Section, Track, hash_file::END, text::check_heading,
};

/// One frame's hashes, in the order of [`Channel::ALL`].
pub type FrameHashes = [u64; Channel::ALL.len()];

/// What a replay's recorder saw. Its text has been found to be sound.
#[derive(Clone, Debug)]
pub struct CarriedHashes(Arc<[u8]>);

impl CarriedHashes {
    /// The text, as a hash file would have it.
    pub fn text(&self) -> Box<dyn Read> {
        Box::new(Cursor::new(Arc::clone(&self.0)))
    }

    /// Each frame's mark in a channel.
    pub fn marks(&self, channel: Channel) -> Vec<Mark> {
        let marks = Hashes::scan(&mut self.text())
            .and_then(|hashes| hashes.marks(Section::Of(channel), self.text()));
        (marks.and_then(Iterator::collect)).expect("the text is sound")
    }
}

impl fmt::Display for CarriedHashes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl Replay {
    /// What its recorder saw, if it carries that.
    pub fn hashes(&self) -> Option<&CarriedHashes> {
        self.hashes.as_ref()
    }

    /// Makes it carry the hashes of each frame that ended, until its frames are changed.
    pub fn carry(&mut self, frames: &[FrameHashes]) {
        let mut hashes = Hashes::default();
        for channel in Channel::ALL {
            let mut track = Track::default();
            (frames.iter()).for_each(|frame| track.push(frame[channel as usize]));
            hashes.set_track(Section::Of(channel), track);
        }
        let in_channel = |channel| frames.iter().map(move |frame| frame[channel as usize]);
        let mut marks = Channel::ALL.into_iter().flat_map(in_channel).map(Mark::of);
        let mut next_mark = |_| Ok(marks.next().expect("the sections come in that order"));
        let mut text = Vec::new();
        (hashes.write(&mut text, &mut next_mark)).expect("memory takes any text");
        self.hashes = (!frames.is_empty()).then(|| CarriedHashes(text.into()));
    }
}

/// Picks the hashes' lines out of a replay's.
#[derive(Default)]
pub(super) struct Gatherer {
    first_line: Option<usize>,
    text: Vec<u8>,
    has_ended: bool,
}

impl Gatherer {
    /// Whether this line is one of theirs.
    pub fn takes(&mut self, number: usize, line: &str) -> Result<bool, ReplayError> {
        if self.first_line.is_none() && line.starts_with(Hashes::MAGIC) {
            check_heading(line, Hashes::MAGIC, Hashes::VERSION, "hash file")?;
            self.first_line = Some(number);
        }
        if self.first_line.is_none() || self.has_ended {
            return Ok(false);
        }
        self.text.extend(line.bytes().chain([b'\n']));
        self.has_ended = line == END;
        Ok(true)
    }

    pub fn finish(self) -> Result<Option<CarriedHashes>, ReplayError> {
        let Some(line) = self.first_line else {
            return Ok(None);
        };
        Hashes::scan(&mut self.text.as_slice()).map_err(|_| {
            ReplayError::new(format!(
                "the hashes that begin at line {line} are damaged or cut off; get another copy, or \
                 remove them to play without them"
            ))
        })?;
        Ok(Some(CarriedHashes(self.text.into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Controls;

    fn carrying() -> String {
        let mut replay = Replay::parse(b"vblank-replay 1\ngame toy\n2 a").unwrap();
        replay.carry(&[[1 << 46, 2 << 46, 3 << 46], [4 << 46, 2 << 46, 5 << 46]]);
        replay.to_string()
    }

    #[test]
    fn they_are_read_back_with_lines_after_them_until_the_frames_change() {
        let text = carrying().replace('\n', "\r\n") + "expect score == 1\n";
        assert!(text.starts_with("vblank-replay 2"));
        let mut replay = Replay::parse(text.as_bytes()).unwrap();
        let marks = Channel::ALL.map(|channel| replay.hashes().unwrap().marks(channel));
        assert_eq!(marks, [[1, 4], [2, 2], [3, 5]].map(|it| it.map(Mark)));
        assert_eq!(replay.steps().len(), 2);

        let mut shorter = replay.clone();
        shorter.truncate(1);
        replay.push(Controls::NONE);
        assert!(shorter.hashes().is_none() && replay.hashes().is_none());
    }

    #[test]
    fn cut_or_newer_ones_are_refused() {
        let problem = |text: String| Replay::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(
            problem(carrying().replace(END, "")).contains("begin at line 5 are damaged or cut")
        );
        assert!(problem(carrying().replace("hashes 2", "hashes 9")).contains("version 9"));
    }
}
