//! Small things that messages need.

use vblank_rom::Grouped;
use vblank_vm::replay::Channel;

/// "1 frame", "3,600 frames".
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        Grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// `text`, cut with an ellipsis if it has more than `longest` bytes.
pub(crate) fn shortened(text: &str, longest: usize) -> String {
    let end = text.floor_char_boundary(longest);
    format!(
        "{}{}",
        &text[..end],
        if end < text.len() { "…" } else { "" }
    )
}

/// "the picture", "the watches, the picture and the sound".
pub(crate) fn listed(channels: &[Channel]) -> String {
    let names: Vec<_> = channels
        .iter()
        .map(|channel| format!("the {channel}"))
        .collect();
    match names.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}
