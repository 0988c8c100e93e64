//! A game's debug log as text that is safe to print.

use vblank_rom::printable;

/// Turns the log's bytes into text as they come, escaping every control code but tab and newline.
#[derive(Clone, Debug, Default)]
pub struct LogText {
    /// The start of a character that was cut in two.
    pending: Vec<u8>,
}

impl LogText {
    /// The text that these bytes complete.
    pub fn push(&mut self, bytes: &[u8]) -> String {
        self.pending.extend(bytes);
        let last = self.pending.utf8_chunks().last();
        let whole = self.pending.len() - last.map_or(0, |chunk| chunk.invalid().len());
        escaped(self.pending.drain(..whole).as_slice())
    }

    /// What is left when the log has ended.
    pub fn finish(self) -> String {
        escaped(&self.pending)
    }
}

fn escaped(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let escape = |piece: &str| {
        let words = piece.trim_end_matches(['\n', '\t']);
        format!("{}{}", printable(words), &piece[words.len()..])
    };
    text.split_inclusive(['\n', '\t']).map(escape).collect()
}
