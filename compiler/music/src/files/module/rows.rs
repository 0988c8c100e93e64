//! The order in which a song's rows are played, and how long each lasts.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use vblank_rom::sound::SAMPLE_RATE;

use super::song::Song;
use crate::files::{FileError, refuse};

const LONGEST_MINUTES: u64 = 20;

#[derive(Clone, Copy, PartialEq)]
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
    /// The same, at another time.
    pub fn at(self, start: u64) -> Row {
        Row { start, ..self }
    }

    pub fn end(self) -> u64 {
        self.time_of(self.speed * self.passes)
    }

    pub fn time_of(self, tick: u32) -> u64 {
        let later = |ticks: u32| self.first_tick_length + self.tick_length * u64::from(ticks);
        self.start + tick.checked_sub(1).map_or(0, later)
    }
}

/// Where a song has got to, with all that decides how it goes on.
#[derive(Hash)]
struct Cursor {
    order: usize,
    number: usize,
    speed: u32,
    tempo: u32,
    /// For each channel's pattern loop, its first row and the passes that are left.
    firsts: Vec<usize>,
    lefts: Vec<u8>,
    /// FastTracker starts the next pattern at the row that a loop last went back to.
    next_start: usize,
}

/// A song's rows, and unless it is played `once`, the one that follows the last.
pub fn play_order(song: &Song, once: bool) -> Result<(Vec<Row>, Option<usize>), FileError> {
    let Some(order) = song.order_from(0) else {
        return refuse("this module has no patterns in its order", "add one");
    };
    let mut cursor = Cursor {
        order,
        number: 0,
        speed: song.speed,
        tempo: song.tempo,
        firsts: vec![0; song.channels],
        lefts: vec![0; song.channels],
        next_start: 0,
    };
    let longest = LONGEST_MINUTES * 60 * u64::from(SAMPLE_RATE);
    let (mut rows, mut played, mut again) = (Vec::<Row>::new(), HashMap::new(), None);
    let end = |rows: &[Row]| rows.last().map_or(0, |last| last.end());
    // It can take a few passes for what carries over the song's loop to repeat as well.
    while again.is_none() && end(&rows) <= 3 * longest {
        let mut hasher = DefaultHasher::new();
        match once {
            true => (cursor.order, cursor.number, &cursor.lefts).hash(&mut hasher),
            false => cursor.hash(&mut hasher),
        }
        again = played.insert(hasher.finish(), rows.len());
        if again.is_none() {
            rows.push(cursor.play(song, end(&rows)));
        }
    }
    let mut again = again.filter(|_| !once);
    while let Some(before) = again.and_then(|it| it.checked_sub(1))
        && rows[before].at(0) == rows[rows.len() - 1].at(0)
    {
        rows.pop();
        again = Some(before);
    }
    if end(&rows) > longest {
        return refuse(
            format!("this module plays for over {LONGEST_MINUTES} minutes"),
            "shorten it, or mend its pattern loops",
        );
    }
    Ok((rows, again))
}

impl Cursor {
    /// Gives the row that it is at, and moves to the next.
    fn play(&mut self, song: &Song, start: u64) -> Row {
        let (order, number, old_tempo) = (self.order, self.number, self.tempo);
        let mut next = self.following(song);
        let cells = (0..song.channels).map(|channel| song.cell(order, number, channel));
        let delay = cells
            .clone()
            .rfind(|it| (it.effect, it.value >> 4) == (b'E', 0xe));
        let delay = delay.map_or(0, |it| u32::from(it.value & 15));
        let (mut jump, mut break_to, mut back) = (None, None, None);
        for (channel, cell) in cells.enumerate() {
            let (high, low) = (cell.value >> 4, cell.value & 15);
            match (cell.effect, cell.value) {
                (b'F', 1..32) => self.speed = cell.value.into(),
                (b'F', 32..) => self.tempo = cell.value.into(),
                (b'B', to) => (jump, break_to, self.next_start) = (Some(to.into()), Some(0), 0),
                (b'D', _) => (break_to, self.next_start) = (Some((high * 10 + low).into()), 0),
                (b'E', 0x60) => self.firsts[channel] = number,
                (b'E', 0x61..=0x6f) => {
                    let (first, left) = (self.firsts[channel], &mut self.lefts[channel]);
                    // ProTracker counts a pass each time that a delayed row is played.
                    for _ in 0..=if song.is_mod { delay } else { 0 } {
                        *left = left.checked_sub(1).unwrap_or(low);
                        back = Some(first).filter(|_| *left > 0).or(back);
                    }
                    if *left > 0 && !song.is_mod {
                        (break_to, self.next_start) = (break_to.and(back), first);
                    }
                }
                _ => {}
            }
        }
        // In a MOD, a loop comes before a jump.
        let break_to = break_to.filter(|_| back.is_none() || !song.is_mod);
        if let Some(row) = break_to {
            next = (jump.unwrap_or(order + 1), row);
        } else if let Some(first) = back {
            next = (order, first + usize::from(delay > 0));
        }
        self.go_to(song, next);
        // ProTracker passes over the row that a delayed one jumps to.
        if song.is_mod && break_to.is_some() && delay > 0 {
            let next = self.following(song);
            self.go_to(song, next);
        }
        // As in trackers, a tick is a whole number of samples.
        let first_tempo = if song.is_protracker {
            old_tempo
        } else {
            self.tempo
        };
        let [first_tick_length, tick_length] =
            [first_tempo, self.tempo].map(|tempo| u64::from(SAMPLE_RATE * 5 / (2 * tempo)));
        Row {
            order,
            number,
            start,
            tick_length,
            first_tick_length,
            speed: self.speed,
            passes: 1 + delay,
        }
    }

    /// The order and row that come next if nothing jumps.
    fn following(&mut self, song: &Song) -> (usize, usize) {
        match self.number + 1 < song.rows(self.order) {
            true => (self.order, self.number + 1),
            false => (self.order + 1, std::mem::take(&mut self.next_start)),
        }
    }

    fn go_to(&mut self, song: &Song, (order, number): (usize, usize)) {
        let found = [order, song.restart, 0]
            .into_iter()
            .find_map(|from| song.order_from(from));
        self.order = found.unwrap_or(self.order);
        self.number = if number < song.rows(self.order) {
            number
        } else {
            0
        };
    }
}
