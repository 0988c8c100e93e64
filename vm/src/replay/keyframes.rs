//! Snapshots along a timeline, in a fixed amount of memory.

/// The most snapshots that are kept, and the most that they may take up.
const MOST_KEYFRAMES: usize = 256;
const MOST_BYTES: usize = 24 << 20;

/// Snapshots by frame. They crowd around the present and thin out with distance from it, so the
/// recent past is quick to reach, and all of the past can be.
#[derive(Debug)]
pub struct Keyframes(Vec<(u64, Box<[u8]>)>);

impl Keyframes {
    /// Starts with the snapshot of frame 0, which is never dropped.
    pub fn new(first: Vec<u8>) -> Self {
        Self(vec![(0, first.into())])
    }

    /// The last snapshot at or before a frame.
    pub fn before(&self, frame: u64) -> (u64, &[u8]) {
        let (at, snapshot) = &self.0[self.count_through(frame) - 1];
        (*at, snapshot)
    }

    /// Adds the snapshot of the present.
    pub fn insert(&mut self, now: u64, snapshot: Vec<u8>) {
        if self.before(now).0 == now {
            return;
        }
        self.0
            .insert(self.count_through(now), (now, snapshot.into()));
        while self.0.len() > MOST_KEYFRAMES || self.bytes() > MOST_BYTES {
            // The one whose loss leaves the smallest gap for its distance.
            let loss = |&index: &usize| {
                let gap = self.0[index + 1].0 - self.0[index - 1].0;
                (gap << 20) / (self.0[index].0.abs_diff(now) + 1)
            };
            let Some(index) = (1..self.0.len() - 1).min_by_key(loss) else {
                break;
            };
            self.0.remove(index);
        }
    }

    /// Forgets a future that is not going to happen.
    pub fn truncate(&mut self, now: u64) {
        self.0.truncate(self.count_through(now));
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, snapshot)| snapshot.len()).sum()
    }

    fn count_through(&self, frame: u64) -> usize {
        self.0.partition_point(|&(at, _)| at <= frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_of_large_snapshots_fits_and_leaves_the_last_minute_close() {
        const HOUR: u64 = 216_000;
        let mut keyframes = Keyframes::new(Vec::new());
        for frame in (15..=HOUR).step_by(15) {
            keyframes.insert(frame, vec![0; 250_000]);
        }
        assert!(keyframes.bytes() <= 24 << 20);
        for (back, most_to_redo) in [(60, 15), (3600, 600)] {
            let frame = HOUR - back;
            assert!(
                frame - keyframes.before(frame).0 <= most_to_redo,
                "{back} frames back"
            );
        }
    }
}
