//! Small things that messages need.

use std::path::Path;

use vblank_rom::{Grouped, printable};

/// "1 frame", "3,600 frames".
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        Grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// `text`, cut with an ellipsis if it has more than `longest` bytes.
pub fn shortened(text: &str, longest: usize) -> String {
    let end = text.floor_char_boundary(longest);
    format!(
        "{}{}",
        &text[..end],
        if end < text.len() { "…" } else { "" }
    )
}

/// "a", "a, b and c".
pub fn listed(names: impl IntoIterator<Item = String>) -> String {
    match Vec::from_iter(names).as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        names => names.concat(),
    }
}

/// The first few of these names as a list, each in backquotes.
pub fn quoted(names: &[&str]) -> String {
    const MOST: usize = 8;
    let first = names.iter().take(MOST);
    let more = (names.len() > MOST).then(|| format!("{} more", names.len() - MOST));
    listed((first.map(|name| format!("`{}`", printable(name)))).chain(more))
}

/// A path that is safe to print, whoever named the file.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
