//! Writes a replay's text.

use std::fmt;

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    Allowance, Allowed, Replay, Step,
    error::printable,
    text::{MAGIC, game_line},
};

/// A multiple of three, so that only the last line of base64 is padded.
const BYTES_PER_LINE: usize = 66;

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hold { frames, controls } => {
                f.write_str(format!("{frames} {controls}").trim_end())
            }
            Self::Expect(expectation) => write!(f, "expect {expectation}"),
            Self::Snapshot(name) => write!(f, "snapshot {}", &**name),
            Self::Comment(text) => write!(f, "# {}", printable(text)),
        }
    }
}

/// The file's whole text.
impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.header;
        let is_plain = header.start.is_none()
            && header.allowed == Allowed::default()
            && self.hashes.is_none()
            && self.pointed_at().next().is_none();
        let version = if is_plain { 1 } else { Self::VERSION };
        writeln!(f, "{MAGIC} {version}\n{}", game_line(&header.game))?;
        if let Some(start) = &header.start {
            writeln!(f, "start {start}")?;
        }
        for allowance in Allowance::ALL {
            if header.allowed.has(allowance) {
                writeln!(f, "{allowance}")?;
            }
        }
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
            .try_for_each(|step| writeln!(f, "{step}"))?;
        if let Some(hashes) = &self.hashes {
            write!(f, "\n{hashes}")?;
        }
        if self.is_blessed {
            writeln!(f, "{}", Self::BLESSED_LINE)?;
        }
        Ok(())
    }
}
