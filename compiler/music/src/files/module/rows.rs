//! The order in which a song's rows are played, and how long each lasts.

use std::collections::HashMap;

use vblank_rom::sound::SAMPLE_RATE;

use super::song::Song;
use crate::files::{FileError, refuse};

const LONGEST_MINUTES: u64 = 20;

#[derive(Clone, Copy)]
pub struct Row {
    pub order: usize,
    pub number: usize,
    /// In samples of the console's.
    pub start: u64,
    tick_length: u64,
    /// ProTracker takes up a new tempo a tick late.
    first_tick_length: u64,
    /// The ticks of one pass.
    pub speed: u32,
    /// More than one, if it is delayed.
    pub passes: u32,
}

impl Row {
    pub fn end(self) -> u64 {
        self.time_of(self.speed * self.passes)
    }

    pub fn time_of(self, tick: u32) -> u64 {
        let later = |ticks: u32| self.first_tick_length + self.tick_length * u64::from(ticks);
        self.start + tick.checked_sub(1).map_or(0, later)
    }
}

/// The rows until the song comes back to one that it has played, and which that is.
pub fn play_order(song: &Song) -> Result<(Vec<Row>, Option<usize>), FileError> {
    let (mut rows, mut played) = (Vec::<Row>::new(), HashMap::new());
    let (mut order, mut number, mut speed, mut tempo) = (0, 0, song.speed, song.tempo);
    // Each channel's pattern loop: its first row, and the passes that are left.
    let mut loops = vec![(0, 0); song.channels];
    if song.orders.is_empty() {
        return refuse("this module has no patterns in its order", "add one");
    }
    loop {
        if loops.iter().all(|&(_, left)| left == 0)
            && let Some(again) = played.insert((order, number), rows.len())
        {
            return Ok((rows, Some(again)));
        }
        let old_tempo = tempo;
        let (mut passes, mut jump, mut next_row, mut back) = (1, None, None, None);
        for (channel, (first, left)) in loops.iter_mut().enumerate() {
            let cell = song.cell(order, number, channel);
            let (high, low) = (cell.value >> 4, cell.value & 15);
            match (cell.effect, cell.value) {
                (b'F', 0) if !rows.is_empty() => return Ok((rows, None)),
                (b'F', 1..32) => speed = cell.value.into(),
                (b'F', 32..) => tempo = cell.value.into(),
                (b'B', to) => (jump, next_row) = (Some(usize::from(to)), None),
                (b'D', _) => next_row = Some(usize::from(high * 10 + low)),
                (b'E', 0x60) => *first = number,
                (b'E', 0x61..=0x6f) => {
                    *left = if *left == 0 { low } else { *left - 1 };
                    back = (*left > 0).then_some(*first).or(back);
                }
                (b'E', 0xe0..=0xef) => passes = 1 + u32::from(low),
                _ => {}
            }
        }
        // As in trackers, a tick is a whole number of samples.
        let first_tempo = if song.is_mod && song.channels == 4 {
            old_tempo
        } else {
            tempo
        };
        let [first_tick_length, tick_length] =
            [first_tempo, tempo].map(|tempo| u64::from(SAMPLE_RATE * 5 / (2 * tempo)));
        let start = rows.last().map_or(0, |last| last.end());
        let row = Row {
            order,
            number,
            start,
            tick_length,
            first_tick_length,
            speed,
            passes,
        };
        if row.end() > LONGEST_MINUTES * 60 * u64::from(SAMPLE_RATE) {
            return refuse(
                format!("this module plays for over {LONGEST_MINUTES} minutes"),
                "shorten it, or mend its pattern loops",
            );
        }
        rows.push(row);
        match back {
            Some(first) if jump.is_none() && next_row.is_none() => number = first,
            None if jump.is_none() && next_row.is_none() && number + 1 < song.rows(order) => {
                number += 1
            }
            _ => {
                let restart = if song.restart < song.orders.len() {
                    song.restart
                } else {
                    0
                };
                order = Some(jump.unwrap_or(order + 1))
                    .filter(|&next| next < song.orders.len())
                    .unwrap_or(restart);
                number = next_row.unwrap_or(0);
                loops.fill((0, 0));
            }
        }
        if number >= song.rows(order) {
            number = 0;
        }
    }
}
