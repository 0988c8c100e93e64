//! A game's debug log as text that is safe to print.

use vblank_rom::steers_terminal;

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
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if steers_terminal(character) && !matches!(character, '\n' | '\t') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
