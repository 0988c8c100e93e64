//! What a manifest may say: ids and other short text.

use crate::text::{printable, steers_terminal};
use crate::{RomError, limits};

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

/// Checks the name of a starting point, which a replay must be able to hold as one word.
pub fn check_start(name: &str) -> Result<(), RomError> {
    let is_break = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && c != '_';
    if name.contains(is_break) || !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return Err(refusal("start", name, "name it as you would a function"));
    }
    check_label("start", name, limits::TITLE_LENGTH)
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

/// An id without its tag, if it has one: the dash and eight hexadecimal digits with which
/// `vblank new` ends it, so that no other game has it.
pub fn without_tag(id: &str) -> &str {
    let is_tag = |tag: &str| tag.len() == 8 && tag.bytes().all(|byte| byte.is_ascii_hexdigit());
    (id.rsplit_once('-').filter(|(_, tag)| is_tag(tag))).map_or(id, |(name, _)| name)
}
