//! Text that comes from a ROM, and so from a stranger.

use crate::limits;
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
