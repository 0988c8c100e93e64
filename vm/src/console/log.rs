//! The debug log, which no game can use to fill the host's memory or disk.

/// The most that a game can log at once, and the most that waits for the host.
const BURST: usize = 1 << 20;
/// What each frame gives back: under a megabyte a minute.
const PER_FRAME: usize = 256;
/// The most that waits for a host that has lifted the other limits.
const UNMETERED: usize = 16 << 20;
const CUT_NOTICE: &[u8] = b"\n[the log is flooded: some of it is left out]\n";

#[derive(Clone, Default)]
pub(super) struct Log {
    waiting: Vec<u8>,
    /// How much of the burst is used.
    spent: usize,
    noticed: bool,
    /// Set by a host that reads the log as data, and neither shows nor stores it.
    pub is_unmetered: bool,
}

impl Log {
    #[inline]
    pub fn push(&mut self, byte: u8) {
        if self.is_unmetered && self.waiting.len() < UNMETERED {
            self.waiting.push(byte);
        } else if self.spent < BURST && self.waiting.len() < BURST {
            self.spent += 1;
            self.waiting.push(byte);
        } else if !self.noticed {
            self.noticed = true;
            self.waiting.extend_from_slice(CUT_NOTICE);
        }
    }

    pub fn end_frame(&mut self) {
        self.spent = self.spent.saturating_sub(PER_FRAME);
        // Once one flood has drained away, the next gets a notice of its own.
        self.noticed &= self.spent > 0 || self.waiting.len() >= BURST;
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.waiting)
    }
}
