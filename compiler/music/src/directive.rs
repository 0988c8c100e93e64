//! The lines that hold for a whole score, such as `tempo 140`.

use crate::clock::{Pulses, Tempo, WHOLE};
use crate::cursor::Cursor;
use crate::diagnostic::{Result, Span};
use crate::phrase::{HIGHEST_PRIORITY, Length};

pub const NAMES: [&str; 9] = [
    "tempo", "meter", "swing", "echo", "volume", "once", "priority", "gap", "chords",
];

#[derive(Clone, Copy)]
pub struct Echo {
    pub delay: Pulses,
    pub feedback_percent: i32,
    pub span: Span,
}

pub struct Directives {
    pub tempo: Tempo,
    pub bar: Pulses,
    pub echo: Option<Echo>,
    pub volume_percent: i32,
    pub once: bool,
    pub priority: Option<i32>,
    pub gap: i32,
}

impl Default for Directives {
    fn default() -> Self {
        let tempo = Tempo {
            rate: 120.0,
            swing_pair: WHOLE / 4,
            swing: 0.5,
        };
        Self {
            tempo,
            bar: WHOLE,
            echo: None,
            volume_percent: 100,
            once: false,
            priority: None,
            gap: 3,
        }
    }
}

impl Directives {
    /// Reads what follows the directive's `name`.
    pub fn read(&mut self, name: &str, cursor: &mut Cursor) -> Result<()> {
        cursor.more();
        match name {
            "tempo" => self.tempo.rate = cursor.decimal("tempo", 20.0..=900.0)?,
            "meter" => {
                let beats = cursor.integer("number of beats", 1..=64)?;
                cursor.eat('/');
                self.bar = beats as Pulses * length(cursor, "meter 3/4")?;
            }
            "swing" => {
                self.tempo.swing = cursor.decimal("swing", 50.0..=80.0)? / 100.0;
                if cursor.more() {
                    self.tempo.swing_pair = 2 * length(cursor, "swing 60 16")?;
                }
            }
            "echo" => {
                let span = cursor.ahead();
                let delay = length(cursor, "echo 8. 40")?;
                cursor.more();
                self.echo = Some(Echo {
                    delay,
                    feedback_percent: cursor.integer("feedback", 0..=90)?,
                    span,
                });
            }
            "volume" => self.volume_percent = cursor.integer("volume", 1..=400)?,
            "priority" => self.priority = Some(cursor.integer("priority", 0..=HIGHEST_PRIORITY)?),
            "gap" => self.gap = cursor.integer("gap", 0..=255)?,
            _ => self.once = true,
        }
        cursor.finish()
    }
}

fn length(cursor: &mut Cursor, example: &str) -> Result<Pulses> {
    let span = cursor.ahead();
    if !cursor.at_digit() {
        return Err(span.problem("a length is missing", format!("write it like `{example}`")));
    }
    Length::read(cursor)?.pulses(0, span)
}
