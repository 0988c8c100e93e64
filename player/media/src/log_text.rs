//! A game's debug log as text that is safe to print.

use vblank_rom::steers_terminal;

/// Far more than the log regains in a frame, so what is held back always drains.
const PACED_BYTES: usize = 8 << 10;

/// Turns the log's bytes into text as they come, escaping every control code but tab and newline.
#[derive(Clone, Debug, Default)]
pub struct LogText {
    /// What was held back, or the start of a character that was cut in two.
    pending: Vec<u8>,
}

impl LogText {
    /// The text that these bytes complete.
    pub fn push(&mut self, bytes: &[u8]) -> String {
        self.push_up_to(bytes, usize::MAX)
    }

    /// The same, but a flood is spread over later calls, so that printing it delays no frame.
    pub fn push_paced(&mut self, bytes: &[u8]) -> String {
        self.push_up_to(bytes, PACED_BYTES)
    }

    fn push_up_to(&mut self, bytes: &[u8], most: usize) -> String {
        self.pending.extend(bytes);
        let end = self.pending.len().min(most);
        let last = self.pending[..end].utf8_chunks().last();
        let whole = end - last.map_or(0, |chunk| chunk.invalid().len());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paced_flood_comes_in_small_pieces_and_whole() {
        let (flood, mut log) = ("☆".repeat(PACED_BYTES), LogText::default());
        let pieces = [log.push_paced(flood.as_bytes()), log.push_paced(&[])];
        assert_eq!(pieces.each_ref().map(String::len), [PACED_BYTES / 3 * 3; 2]);
        assert_eq!(pieces.concat() + &log.finish(), flood);
    }
}
