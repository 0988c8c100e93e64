//! Writes a replay's text.

use std::fmt;

use base64::{Engine, engine::general_purpose::STANDARD};
use vblank_rom::{Button, Pad};

use super::{Pads, Replay, Step, error::printable, parse::MAGIC};

/// A multiple of three, so that only the last line of base64 is padded.
const BYTES_PER_LINE: usize = 66;

/// The buttons as a replay writes them, such as `left a | right`.
pub fn pads_text(pads: Pads) -> String {
    let used = pads
        .iter()
        .rposition(|&pad| pad != Pad::NONE)
        .map_or(0, |last| last + 1);
    let words = pads[..used].iter().enumerate().flat_map(|(index, pad)| {
        (index > 0)
            .then_some("|")
            .into_iter()
            .chain(pad.buttons().map(Button::name))
    });
    words.collect::<Vec<_>>().join(" ")
}

pub(super) fn game_line(game: &str) -> String {
    if game.contains('#') || game.trim() != game {
        format!("game \"{game}\"")
    } else {
        format!("game {game}")
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hold { frames, pads } => {
                f.write_str(format!("{frames} {}", pads_text(*pads)).trim_end())
            }
            Self::Expect(expectation) => write!(f, "expect {expectation}"),
            Self::Snapshot(name) => write!(f, "snapshot {name}"),
            Self::Comment(text) => write!(f, "# {}", printable(text)),
        }
    }
}

/// The file's whole text.
impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.header;
        writeln!(f, "{MAGIC} {}\n{}", Self::VERSION, game_line(&header.game))?;
        if let Some(rom) = &header.rom {
            writeln!(f, "rom {rom}")?;
        }
        if header.seed != 0 {
            writeln!(f, "seed {}", header.seed)?;
        }
        let state = header.state.as_deref().unwrap_or_default();
        for (keyword, bytes) in [("save", header.save.as_slice()), ("state", state)] {
            for part in bytes.chunks(BYTES_PER_LINE) {
                writeln!(f, "{keyword} {}", STANDARD.encode(part))?;
            }
        }
        self.steps()
            .iter()
            .try_for_each(|step| writeln!(f, "{step}"))
    }
}
