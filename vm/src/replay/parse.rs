//! Reads a replay's text.

use std::{collections::HashSet, io::BufRead};

use base64::{Engine, engine::general_purpose::STANDARD};
use vblank_rom::{Button, check_start, memory, nearest};

use super::{
    Allowance, Expectation, Header, Replay, ReplayError, Step,
    carried::Gatherer,
    error::Line,
    text::{MAGIC, check_heading, game_line},
};
use crate::Controls;

const HEADER_WORDS: [&str; 6] = ["game", "rom", "start", "seed", "save", "state"];
const ALLOW: &str = "allow";
const CHECK_WORDS: [&str; 2] = ["expect", "snapshot"];
const QUOTES: [char; 3] = ['"', '“', '”'];
const MAX_LINE_BYTES: usize = 1000;
const MAX_CHECKS: usize = 100_000;
const MAX_NAME_BYTES: usize = 64;

impl Replay {
    /// Reads a replay from a file's bytes, with any line ends.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::read(vblank_rom::decode_text(bytes).as_bytes())
    }

    /// Reads a replay from UTF-8, a line at a time, since the text is larger than its steps.
    pub fn read(text: impl BufRead) -> Result<Self, ReplayError> {
        let (mut text, mut piece) = (text.take(Self::MAX_BYTES as u64 + 1), Vec::new());
        let (mut reader, mut numbers, mut has_heading) = (Reader::new(), 1.., false);
        let unreadable = |cause| ReplayError::new(format!("cannot be read: {cause}"));
        while text.read_until(b'\n', &mut piece).map_err(unreadable)? > 0 {
            if text.limit() == 0 {
                let limit = Self::MAX_BYTES >> 20;
                return Err(ReplayError::new(format!(
                    "this is too large: a replay is at most {limit} MiB"
                )));
            }
            for (text, number) in lines(&String::from_utf8_lossy(&piece)).zip(&mut numbers) {
                reader.replay.is_blessed |= text.trim() == Self::BLESSED_LINE;
                match without_comment(text) {
                    "" => {}
                    content if has_heading && reader.hashes.takes(number, content)? => {}
                    content if has_heading => reader.line(Line { number, text }, content)?,
                    heading => {
                        check_heading(heading, MAGIC, Self::VERSION, "replay")?;
                        has_heading = true;
                    }
                }
            }
            piece.clear();
        }
        if !has_heading {
            return Err(ReplayError::new(format!(
                "this is empty; a replay starts with `{MAGIC} 1`"
            )));
        }
        reader.finish()
    }

    /// Checks a snapshot's name, which becomes part of a file's, and gives it in lower case.
    pub fn snapshot_name(name: &str) -> Result<String, String> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        if (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(allowed) {
            return Ok(name.to_ascii_lowercase());
        }
        Err(format!(
            "a snapshot needs a name of up to {MAX_NAME_BYTES} letters, digits, `-` and `_`, \
             such as `first-turn`"
        ))
    }
}

/// The lines up to an LF, which may end in CR too, or up to the file's end and DOS's mark for that.
fn lines(piece: &str) -> impl Iterator<Item = &str> {
    let piece = piece
        .strip_suffix('\n')
        .unwrap_or(piece.trim_end_matches('\u{1a}'));
    piece.trim_end_matches('\r').split('\r')
}

fn without_comment(text: &str) -> &str {
    let mut quoted = false;
    let comment = text.find(|c| {
        quoted ^= QUOTES.contains(&c);
        c == '#' && !quoted
    });
    text[..comment.unwrap_or(text.len())].trim()
}

/// A line must also fit as it would be written, or a recording made from it could not be read.
fn check_length(line: Line<'_>, bytes: usize) -> Result<(), ReplayError> {
    if bytes <= MAX_LINE_BYTES {
        return Ok(());
    }
    let message = format!("line {} is longer than {MAX_LINE_BYTES} bytes", line.number);
    Err(ReplayError::new(message))
}

struct Reader {
    replay: Replay,
    header_words: HashSet<&'static str>,
    snapshots: HashSet<String>,
    checks: usize,
    hashes: Gatherer,
}

impl Reader {
    fn new() -> Self {
        Self {
            replay: Replay::new(Header::default()),
            header_words: HashSet::new(),
            snapshots: HashSet::new(),
            checks: 0,
            hashes: Gatherer::default(),
        }
    }

    fn line(&mut self, line: Line<'_>, content: &str) -> Result<(), ReplayError> {
        check_length(line, content.len())?;
        // A long comment would drown the message.
        let shown = line.text.floor_char_boundary(line.span(content).end + 80);
        let line = Line {
            text: &line.text[..shown],
            ..line
        };
        let word_end = content.find(|c| is_separator(c) || c == '@');
        let (word, rest) = content.split_at(word_end.unwrap_or(content.len()));
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            return self.hold(line, word, rest);
        }
        let known = |words: &[&'static str]| {
            words
                .iter()
                .copied()
                .find(|known| known.eq_ignore_ascii_case(word))
        };
        if word.eq_ignore_ascii_case(ALLOW) {
            return self.allow(line, rest);
        }
        // `start` is a button too, and then what follows it is more buttons, a number or nothing.
        let is_press = Button::from_name(word).is_some()
            && (self.replay.frames() > 0 && Controls::parse(rest).is_ok()
                || !rest
                    .trim_start()
                    .starts_with(|c: char| c.is_alphabetic() || c == '_'));
        if let Some(keyword) = known(&HEADER_WORDS).filter(|_| !is_press) {
            let repeats = matches!(keyword, "save" | "state");
            if !self.header_words.insert(keyword) && !repeats {
                return Err(line.error(word, format!("there is already a `{keyword}` line")));
            }
            if self.replay.frames() > 0 {
                return Err(line.error(word, format!("put `{keyword}` before the first frame")));
            }
            return self.header(line, keyword, rest.trim_start());
        }
        match known(&CHECK_WORDS) {
            Some(keyword) => self.check(line, keyword, rest.trim_start()),
            None => Err(line.error(word, unknown_word(word, content))),
        }
    }

    fn header(&mut self, line: Line<'_>, keyword: &str, value: &str) -> Result<(), ReplayError> {
        let header = &mut self.replay.header;
        let wrong = |message: &str| line.error(value, message);
        match keyword {
            "game" => {
                header.game = value.trim_matches(QUOTES).into();
                if header.game.contains(QUOTES) {
                    return Err(wrong("put double quotes round the whole name, or nowhere"));
                }
                check_length(line, game_line(&header.game).len())?;
            }
            "state" if value.is_empty() => {
                return Err(wrong(
                    "this `state` line is empty; restore it, or remove it",
                ));
            }
            "rom" if value.is_empty() || !value.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                return Err(wrong(
                    "`rom` takes a ROM's hash, in hexadecimal; the line is optional",
                ));
            }
            "rom" => header.rom = Some(value.to_ascii_lowercase()),
            "start" => {
                check_start(value).map_err(|error| wrong(&error.to_string()))?;
                header.start = Some(value.into());
            }
            "seed" => {
                header.seed = (value.replace('_', "").parse())
                    .map_err(|_| wrong("a seed is a whole number from 0 to 4294967295"))?;
            }
            _ => {
                let bytes = match keyword {
                    "save" => &mut header.save,
                    _ => header.state.get_or_insert_default(),
                };
                (STANDARD.decode_vec(value, bytes)).map_err(|_| {
                    wrong("this is damaged: it should be base64, as the player wrote it")
                })?;
                if header.save.len() > memory::SAVE.size as usize {
                    return Err(wrong("this save is larger than the console's save RAM"));
                }
            }
        }
        Ok(())
    }

    fn allow(&mut self, line: Line<'_>, names: &str) -> Result<(), ReplayError> {
        let usage = "after `allow`, write `exit`, `lag`, `drops` or `unhashed`";
        let mut words = names.split(is_separator).filter(|word| !word.is_empty());
        let first = words.next().ok_or_else(|| line.error(names, usage))?;
        for word in [first].into_iter().chain(words) {
            let is_it = |each: &Allowance| each.name().eq_ignore_ascii_case(word);
            let found = Allowance::ALL.into_iter().find(is_it);
            let allowed = &mut self.replay.header.allowed;
            *allowed = allowed.with(found.ok_or_else(|| line.error(word, usage))?);
        }
        Ok(())
    }

    fn hold(&mut self, line: Line<'_>, count: &str, buttons: &str) -> Result<(), ReplayError> {
        let room = Replay::MAX_FRAMES - self.replay.frames();
        let digits = count.replace('_', "");
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(line.error(
                count,
                "write a whole number of frames, then a space, as in `30 left`",
            ));
        }
        let frames = match digits.parse::<u32>() {
            Ok(0) => return Err(line.error(count, "hold buttons for at least 1 frame")),
            Ok(frames) if u64::from(frames) <= room => frames,
            _ => {
                let message = format!(
                    "a replay has at most {} frames: 24 hours",
                    Replay::MAX_FRAMES
                );
                return Err(line.error(count, message));
            }
        };
        let controls = Controls::in_line(line, buttons)?;
        self.replay.push_step(Step::Hold { frames, controls });
        Ok(())
    }

    fn check(&mut self, line: Line<'_>, keyword: &str, rest: &str) -> Result<(), ReplayError> {
        self.checks += 1;
        if self.checks > MAX_CHECKS {
            let message =
                format!("a replay has at most {MAX_CHECKS} `expect` and `snapshot` lines");
            return Err(line.error(rest, message));
        }
        let step = if keyword == "expect" {
            Step::Expect(Box::new(Expectation::in_line(line, rest)?))
        } else {
            let name = Replay::snapshot_name(rest).map_err(|message| line.error(rest, message))?;
            if self.replay.frames() == 0 {
                return Err(line.error(
                    rest,
                    "nothing is drawn yet; run a frame first, with a line `1`",
                ));
            }
            if !self.snapshots.insert(name.clone()) {
                return Err(line.error(rest, "an earlier snapshot has this name; choose another"));
            }
            Step::Snapshot(name.into())
        };
        check_length(line, step.to_string().len())?;
        self.replay.push_step(step);
        Ok(())
    }

    fn finish(mut self) -> Result<Replay, ReplayError> {
        self.replay.hashes = self.hashes.finish()?;
        if self.replay.header.game.is_empty() {
            return Err(ReplayError::new(
                "this replay names no game; add a line like `game maze`",
            ));
        }
        if self.replay.frames() == 0 {
            return Err(ReplayError::new(
                "this replay has no frames; add a line like `60 left`",
            ));
        }
        Ok(self.replay)
    }
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || "+,|".contains(c)
}

fn unknown_word(word: &str, content: &str) -> String {
    if Button::from_name(word).is_some() {
        return format!(
            "start the line with a number of frames, as in `1 {}`",
            word.to_lowercase()
        );
    }
    if !content.starts_with(char::is_alphabetic) {
        return "a line starts with a number of frames, a keyword, or `#` for a comment".into();
    }
    let meant = nearest(
        word,
        HEADER_WORDS.into_iter().chain(CHECK_WORDS).chain([ALLOW]),
    )
    .unwrap_or_default();
    format!("`{word}` is not a keyword or a number of frames; did you mean `{meant}`?")
}
