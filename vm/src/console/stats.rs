//! What frames cost.

/// The figures of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Its cycles, the frame call included. The first frame's include start-up.
    pub cycles: u64,
    /// How many sixtieths of a second it ran over. Start-up is not lag.
    pub lag_frames: u64,
    /// The sprites and shapes that the game asked for.
    pub sprites: u32,
    /// How much of the fill limit was used.
    pub fill: u32,
    /// The sprites and shapes that were over the table's size or the fill limit, or were not valid.
    pub dropped_sprites: u32,
}

/// The figures since power-on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Frame calls.
    pub frames: u64,
    /// Lag frames.
    pub lag_frames: u64,
    /// The most cycles in any frame but the first, which is start-up.
    pub peak_cycles: u64,
    /// The most sprites and shapes in a frame.
    pub peak_sprites: u32,
    /// The most fill in a frame.
    pub peak_fill: u32,
    /// Sprites and shapes dropped.
    pub dropped_sprites: u64,
}

impl Totals {
    /// Sums saturate, because a snapshot may hold any figures.
    pub(super) fn add(&mut self, frame: FrameStats) {
        if self.frames > 0 {
            self.peak_cycles = self.peak_cycles.max(frame.cycles);
        }
        self.frames = self.frames.saturating_add(1);
        self.lag_frames = self.lag_frames.saturating_add(frame.lag_frames);
        self.peak_sprites = self.peak_sprites.max(frame.sprites);
        self.peak_fill = self.peak_fill.max(frame.fill);
        let dropped = frame.dropped_sprites.into();
        self.dropped_sprites = self.dropped_sprites.saturating_add(dropped);
    }
}
