//! The heading of a replay or a hash file.

use super::ReplayError;

/// The first word of a replay.
pub(super) const MAGIC: &str = "vblank-replay";

pub(super) fn game_line(game: &str) -> String {
    if game.contains('#') || game.trim() != game {
        format!("game \"{game}\"")
    } else {
        format!("game {game}")
    }
}

/// Checks `text`, a file's first line, which must be `magic` and a version that we can read.
pub(super) fn check_heading(
    text: &str,
    magic: &str,
    newest: u32,
    kind: &str,
) -> Result<(), ReplayError> {
    let mut words = text.split_whitespace();
    let version = (words.next().filter(|word| word.eq_ignore_ascii_case(magic)))
        .and_then(|_| words.next()?.parse::<u32>().ok())
        .filter(|&version| version > 0 && words.next().is_none());
    match version {
        Some(version) if version <= newest => Ok(()),
        Some(version) => Err(ReplayError::new(format!(
            "this is a version {version} {kind}, and this Vblank reads up to version {newest}; \
             install a newer Vblank"
        ))),
        None => Err(ReplayError::new(format!(
            "this is not a {kind}, whose first line is `{magic} 1`"
        ))),
    }
}
