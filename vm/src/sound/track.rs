//! Following one track of a score.

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{Voice, command, score, track};

use super::Memory;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Track {
    /// The address of the score.
    pub score: u32,
    pub index: u8,
    pub priority: u8,
    /// The frame of the score that comes next.
    pub frame: u32,
    /// The offset of the next command, or `None` after the last.
    next: Option<u32>,
    /// Frames until that command.
    wait: u8,
    #[serde(with = "super::voice_bytes")]
    registers: Voice,
}

impl Track {
    pub fn start(score: u32, index: u8, memory: Memory) -> Self {
        let entry = entry(index);
        Self {
            score,
            index,
            priority: memory.byte(score, entry + track::PRIORITY),
            frame: 0,
            next: Some(memory.word(score, entry + track::START)),
            wait: 0,
            registers: Voice::default(),
        }
    }

    /// The registers for the next frame, or `None` once the score has ended.
    pub fn step(&mut self, memory: Memory) -> Option<Voice> {
        let frames = memory.word(self.score, score::FRAMES);
        if self.frame >= frames {
            let again = memory.word(self.score, score::LOOP_FRAME);
            if again >= frames {
                return None;
            }
            self.next = Some(memory.word(self.score, entry(self.index) + track::LOOP));
            (self.frame, self.wait) = (again, 0);
        }
        self.frame += 1;
        self.registers = self.registers.served();
        self.wait = self.wait.saturating_sub(1);
        if self.wait == 0 {
            self.next = self
                .next
                .and_then(|offset| self.run_commands(offset, memory));
        }
        Some(self.registers)
    }

    /// Runs a frame's commands, and gives the offset of the next frame's.
    fn run_commands(&mut self, mut offset: u32, memory: Memory) -> Option<u32> {
        for _ in 0..command::MOST_PER_FRAME {
            match *memory.bytes(self.score, offset) {
                [wait @ 1..=command::LONGEST_WAIT, ..] => {
                    self.wait = wait;
                    return Some(offset.wrapping_add(1));
                }
                [set @ command::SET..command::SAMPLE, value, ..] => {
                    let mut bytes = self.registers.to_bytes();
                    bytes[usize::from(set - command::SET)] = value;
                    self.registers = Voice::from_bytes(bytes);
                }
                [command::SAMPLE, number, ..] => {
                    let table = entry(memory.byte(self.score, score::TRACK_COUNT));
                    self.registers.sample = memory.word(self.score, table + 4 * u32::from(number));
                }
                _ => return None,
            }
            offset = offset.wrapping_add(2);
        }
        None
    }
}

fn entry(index: u8) -> u32 {
    score::TRACKS + u32::from(index) * track::BYTES
}
