//! Text that comes from a ROM, and so from a stranger.

use crate::{RomError, limits};
use std::borrow::Cow;
use std::fmt;

/// Whether a character can move a terminal's cursor, start a command or reorder what follows it.
pub fn steers_terminal(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with every control code escaped, line breaks included, so that it is safe to print.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_terminal) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::new();
    for character in text.chars() {
        if steers_terminal(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    Cow::Owned(safe)
}

/// Checks that an id is a safe file name on every host: lower-case ASCII letters, digits, `-` and
/// `_`, starting with a letter or digit, and not one of Windows' device names.
pub fn check_id(id: &str) -> Result<(), RomError> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
    let remedy =
        if !id.starts_with(is_plain) || !id.chars().all(|c| is_plain(c) || c == '-' || c == '_') {
            "use lower-case letters, digits, `-` and `_`, and start with a letter or digit".into()
        } else if id.len() > limits::ID_LENGTH {
            format!("use at most {} characters", limits::ID_LENGTH)
        } else if matches!(
            (stem, id.len() - stem.len()),
            ("con" | "prn" | "aux" | "nul", 0) | ("com" | "lpt", 1)
        ) {
            "Windows keeps that name for a device, so choose another".into()
        } else {
            return Ok(());
        };
    Err(refusal("id", id, &remedy))
}

/// Checks that text from a manifest is short and printable.
pub(crate) fn check_label(what: &str, text: &str, most_characters: usize) -> Result<(), RomError> {
    if text.contains(steers_terminal) {
        Err(refusal(
            what,
            text,
            "remove its control codes and line breaks",
        ))
    } else if text.chars().count() > most_characters {
        let remedy = format!("use at most {most_characters} characters");
        Err(refusal(what, text, &remedy))
    } else {
        Ok(())
    }
}

fn refusal(what: &str, text: &str, remedy: &str) -> RomError {
    let start: String = text.chars().take(40).collect();
    let more = if start.len() < text.len() { "…" } else { "" };
    let start = printable(&start);
    RomError::BadManifest(format!(
        "the {what} \"{start}{more}\" is not allowed; {remedy}"
    ))
}

/// The NUL-terminated name at the start of these bytes, made short and printable.
pub(crate) fn lossy_name(bytes: &[u8]) -> String {
    let bytes = &bytes[..bytes.len().min(limits::NAME_BYTES)];
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let name = String::from_utf8_lossy(name);
    let name = printable(&name);
    name[..name.floor_char_boundary(limits::NAME_BYTES)].into()
}

/// Displays a number with commas between its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grouped(pub u64);

impl fmt::Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = self.0.to_string();
        for comma in (1..digits.len()).rev().skip(2).step_by(3) {
            digits.insert(comma, ',');
        }
        f.pad(&digits)
    }
}
