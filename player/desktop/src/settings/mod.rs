//! The settings file. A bad line costs only that line, and the file is never thrown away.

mod reading;
mod section;
mod statements;
#[cfg(test)]
mod tests;
mod writing;

use std::collections::BTreeMap;
use std::path::Path;

use vblank_rom::decode_text;

use crate::input::{Bindings, Control, Layout, Mapping, Target};
use crate::storage::{read_if_present, write_durably};
use crate::ui::Scaling;
pub use section::Section;
pub use writing::change;

const DEFAULTS: &str = include_str!("default.toml");
const VERSION: u32 = 2;
const FILE_BYTES: usize = 1 << 20;
/// The heading of the gamepads that the user has mapped.
const MAPPINGS: &str = "gamepad-mappings";

/// The loudest volume, at which the sound is exactly the console's.
pub const FULL_VOLUME: u32 = 100;

/// What the file says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Version 1 named a key, on X11 and Wayland, by what it types. Version 2 names it by its place.
    version: u32,
    /// The names in a file of version 1 that no key of this layout types.
    keyless: Vec<String>,
    pub volume: u32,
    pub mute: bool,
    pub fullscreen: bool,
    pub scaling: Scaling,
    pub dampen_flashes: bool,
    /// Keys are by their places, whatever the version.
    pub bindings: Bindings,
    /// By the model of gamepad.
    pub mappings: BTreeMap<String, Mapping>,
}

impl Settings {
    /// Reads the file, or writes the defaults there if there is none. Also says what is wrong.
    pub fn load(path: &Path, layout: &Layout) -> (Self, Vec<String>) {
        let problem = match read_if_present(path, FILE_BYTES) {
            Ok(Some(bytes)) => {
                let (settings, problems) = Self::read(&decode_text(&bytes), layout);
                let named = problems
                    .iter()
                    .map(|problem| format!("{}:{problem}", path.display()));
                return (settings, named.collect());
            }
            Ok(None) => write_durably(path, DEFAULTS.as_bytes()).err(),
            Err(problem) => Some(problem),
        };
        (Self::defaults(), Vec::from_iter(problem))
    }

    /// Whether another layout could give its names to other keys.
    pub fn depends_on_layout(&self) -> bool {
        self.version == 1 && cfg!(all(unix, not(target_os = "macos")))
    }

    /// What a section has for a target.
    pub fn controls(&self, section: Section, target: Target) -> impl Iterator<Item = Control> {
        let own = (self.bindings.iter())
            .filter(move |&&(control, bound)| bound == target && section.takes(control));
        own.map(|&(control, _)| control)
    }

    /// Gives a target these controls in place of what it had in that section, and takes them from
    /// whatever had them.
    pub fn bind(&mut self, section: Section, target: Target, controls: &[Control]) {
        self.bindings.retain(|&(control, bound)| {
            !(controls.contains(&control) || bound == target && section.takes(control))
        });
        (self.bindings).extend(controls.iter().map(|&control| (control, target)));
    }
}
