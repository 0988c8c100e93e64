//! The settings file. A bad line costs only that line, and the file is never thrown away.

mod statements;
#[cfg(test)]
mod tests;

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use vblank_rom::Button;
use vblank_rom::memory::PAD_COUNT;
use vblank_rom::{decode_text, nearest};

use crate::input::{Action, Bindings, Control, Target};
use crate::storage::{read_if_present, set_aside, write_durably};
use statements::{plain, statements};

const DEFAULTS: &str = include_str!("default.toml");
const VERSION: u32 = 1;
const FILE_BYTES: usize = 1 << 20;
const MOST_PROBLEMS: usize = 1000;
const VALUES: [&str; 3] = ["version", "volume", "mute"];
/// The keyboards come first, each at its pad's place.
const SECTIONS: [&str; 7] = [
    "keyboard",
    "keyboard-2",
    "keyboard-3",
    "keyboard-4",
    "gamepad",
    "hotkeys",
    "gamepad-hotkeys",
];

/// The loudest volume, at which the sound is exactly the console's.
pub const FULL_VOLUME: u32 = 100;

/// What the file says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub volume: u32,
    pub mute: bool,
    pub bindings: Bindings,
}

impl Settings {
    /// Reads the file, or writes the defaults there if there is none. Also says what is wrong.
    pub fn load(path: &Path) -> (Self, Vec<String>) {
        let defaults = Self::default().overlaid(DEFAULTS).0;
        match read_if_present(path, FILE_BYTES) {
            Ok(Some(bytes)) => {
                let (settings, problems) = defaults.overlaid(&decode_text(&bytes));
                let named = problems
                    .iter()
                    .map(|problem| format!("{}:{problem}", path.display()));
                (settings, named.collect())
            }
            Ok(None) => (
                defaults,
                Vec::from_iter(write_durably(path, DEFAULTS.as_bytes()).err()),
            ),
            Err(problem) => (defaults, vec![problem]),
        }
    }

    /// These settings as changed by a file's text, and that text's problems, each after its line.
    fn overlaid(self, text: &str) -> (Self, Vec<String>) {
        if let Some(problem) = newer_version(text) {
            return (self, vec![problem]);
        }
        let mut reader = Reader {
            settings: self,
            own: Vec::new(),
            problem: None,
        };
        let mut problems = Vec::new();
        for statement in statements(text) {
            match (
                DeTable::parse(&statement.text),
                statement.section.as_deref(),
            ) {
                (Err(error), _) => reader.complain(format!(
                    "{}; a line should look like `a = \"X\"`, `volume = 80` or `[keyboard]`",
                    error.message()
                )),
                (Ok(table), Some(section)) if !statement.is_heading() => {
                    match SECTIONS.into_iter().find(|it| plain(it) == plain(section)) {
                        Some(section) => reader.section(section, table.get_ref()),
                        None => reader.complain("this is not used, as its section is unknown"),
                    }
                }
                (Ok(table), _) => {
                    in_order(table.get_ref()).for_each(|(name, value)| reader.entry(name, value));
                }
            }
            let problem = reader.problem.take();
            problems.extend(problem.map(|problem| format!("{}: {problem}", statement.line)));
            // Each is printed, and a file this wrong is not settings at all.
            if problems.len() == MOST_PROBLEMS {
                problems.push(format!("{}: nothing below here is read", statement.line));
                break;
            }
        }
        (reader.settings, problems)
    }
}

/// The complaint, after its line, if the text is for a later Vblank.
fn newer_version(text: &str) -> Option<String> {
    statements(text).find_map(|statement| {
        let version = &statement.text[statement.value_of("version")?];
        let version = version.parse().ok().filter(|&it: &u32| it > VERSION)?;
        Some(format!(
            "{}: these settings are version {version}, and this Vblank reads up to version \
             {VERSION}, so it is using the defaults; install a newer Vblank",
            statement.line
        ))
    })
}

/// Changes one top-level value in the file, and keeps the rest as it was typed.
pub fn remember(path: &Path, name: &str, value: &str) -> Result<(), String> {
    let bytes = read_if_present(path, FILE_BYTES)?.unwrap_or(DEFAULTS.into());
    let mut text = decode_text(&bytes).into_owned();
    if newer_version(&text).is_some() {
        return Ok(());
    }
    // The last line that sets it is the one that counts.
    let setting = statements(&text).filter_map(|it| Some((it.value_of(name)?, it)));
    match setting.last() {
        Some((old, mut statement)) => {
            statement.text.replace_range(old, value);
            text.replace_range(statement.span, &statement.text);
        }
        None => {
            let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
            text.insert_str(0, &format!("{name} = {value}{ending}"));
        }
    }
    // Some of what was typed could not be decoded, and so cannot be written back.
    if text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&bytes).is_err() {
        set_aside(path, &bytes)?;
    }
    write_durably(path, text.as_bytes())
}

type Value<'a> = Spanned<DeValue<'a>>;

fn in_order<'a>(table: &'a DeTable<'a>) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
        .into_iter()
        .map(|(name, value)| (&**name.get_ref(), value))
}

fn number(value: &DeValue) -> Option<u32> {
    let integer = value.as_integer()?;
    u32::from_str_radix(integer.as_str(), integer.radix()).ok()
}

struct Reader {
    settings: Settings,
    /// The controls that this file has bound, as opposed to the defaults.
    own: Vec<Control>,
    /// The first thing that is wrong with the line being read.
    problem: Option<String>,
}

impl Reader {
    fn complain(&mut self, problem: impl Into<String>) {
        self.problem.get_or_insert(problem.into());
    }

    /// Finds what is meant by a name, in any letter case, or complains.
    fn choose<T: Copy>(&mut self, kind: &str, name: &str, from: &[(String, T)]) -> Option<T> {
        let found = from.iter().find(|(known, _)| plain(known) == plain(name));
        if found.is_none() {
            let near = nearest(name, from.iter().map(|(known, _)| known.as_str()));
            let (name, near) = (name.escape_debug(), near.unwrap_or_default());
            self.complain(format!(
                "there is no {kind} `{name}`; the nearest name is `{near}`"
            ));
        }
        found.map(|&(_, meaning)| meaning)
    }

    fn entry(&mut self, name: &str, value: &Value) {
        let names: Vec<_> = SECTIONS
            .iter()
            .chain(&VALUES)
            .map(|&n| (n.to_owned(), n))
            .collect();
        let Some(name) = self.choose("setting", name, &names) else {
            return;
        };
        match (name, value.get_ref(), number(value.get_ref())) {
            ("version", _, Some(VERSION)) => {}
            ("version", ..) => self.complain(format!("the version must be {VERSION}")),
            ("volume", _, Some(volume @ ..=FULL_VOLUME)) => self.settings.volume = volume,
            ("volume", ..) => self.complain("the volume must be a whole number from 0 to 100"),
            ("mute", &DeValue::Boolean(mute), _) => self.settings.mute = mute,
            ("mute", ..) => self.complain("mute must be true or false"),
            (_, DeValue::Table(table), _) => self.section(name, table),
            _ => self.complain(format!("write this as a section: [{name}]")),
        }
    }

    fn section(&mut self, section: &str, table: &DeTable) {
        let (what, targets) = if section.ends_with("hotkeys") {
            let actions =
                Action::ALL.map(|(action, name, _)| (name.to_owned(), Target::Action(action)));
            ("hotkey", actions.to_vec())
        } else {
            let pad = SECTIONS[..PAD_COUNT]
                .iter()
                .position(|&name| name == section)
                .unwrap_or(0);
            let buttons =
                Button::ALL.map(|button| (button.to_string(), Target::Button(pad, button)));
            ("button", buttons.to_vec())
        };
        let (kind, controls) = if section.starts_with("gamepad") {
            ("gamepad control", Control::gamepad())
        } else {
            ("key", Control::keys())
        };
        let named: Vec<_> = controls
            .iter()
            .map(|&control| (control.name(), control))
            .collect();
        for (name, value) in in_order(table) {
            let target = self.choose(what, name, &targets);
            let items = value
                .get_ref()
                .as_array()
                .map_or(std::slice::from_ref(value), |items| items);
            let chosen: Option<Vec<_>> = items
                .iter()
                .map(|item| self.control(kind, item, &named))
                .collect();
            let (Some(target), Some(chosen)) = (target, chosen) else {
                continue;
            };
            self.settings.bindings.retain(|(control, bound)| {
                !(chosen.contains(control) || *bound == target && controls.contains(control))
            });
            self.settings
                .bindings
                .extend(chosen.iter().map(|&control| (control, target)));
            self.own.extend(chosen);
        }
    }

    fn control(
        &mut self,
        kind: &str,
        item: &Value,
        named: &[(String, Control)],
    ) -> Option<Control> {
        let Some(name) = item.get_ref().as_str() else {
            self.complain(format!("give a {kind}'s name in quotes, or a list of them"));
            return None;
        };
        let control = self.choose(kind, name, named)?;
        if self.own.contains(&control) {
            let problem =
                format!("`{name}` is already bound on an earlier line; choose another {kind}");
            self.complain(problem);
            return None;
        }
        Some(control)
    }
}
