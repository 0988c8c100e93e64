//! The settings file. A bad line costs only that line, and the file is never thrown away.

use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use vblank_rom::Button;
use vblank_rom::{decode_text, nearest};

use crate::input::{Action, Bindings, Control, Target};
use crate::storage::{read_if_present, write_durably};

const DEFAULTS: &str = include_str!("default.toml");
const VERSION: u32 = 1;
const FILE_BYTES: usize = 1 << 20;
const KEYBOARDS: [&str; 4] = ["keyboard", "keyboard-2", "keyboard-3", "keyboard-4"];
const OTHER_NAMES: [&str; 6] = [
    "version",
    "volume",
    "mute",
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
                let (settings, problems) = defaults.overlaid(&text_of(&bytes));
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
        let mut reader = Reader {
            settings: self,
            own: Vec::new(),
            problems: Vec::new(),
        };
        let (table, errors) = DeTable::parse_recoverable(text);
        let line_at = |offset: usize| text.bytes().take(offset).filter(|&b| b == b'\n').count() + 1;
        for error in errors {
            let advice = "a line should look like `a = \"X\"` or `volume = 80`";
            reader.complain(
                error.span().unwrap_or(0..0),
                format!("{}; {advice}", error.message()),
            );
        }
        let version = table.get_ref().get("version");
        match version.and_then(|value| Some((value.span(), number(value.get_ref())?))) {
            Some((span, version)) if version > VERSION => {
                let problem = format!(
                    "these settings are version {version}, and this Vblank reads up to version \
                     {VERSION}, so it is using the defaults; install a newer Vblank"
                );
                reader.problems = vec![(span.start, problem)];
            }
            _ => in_order(table.get_ref())
                .for_each(|(name, span, value)| reader.entry(name, span, value)),
        }
        let problems = reader.problems.into_iter();
        let mut problems: Vec<_> = problems
            .map(|(at, problem)| (line_at(at), problem))
            .collect();
        problems.sort_by_key(|&(line, _)| line);
        problems.dedup_by_key(|&mut (line, _)| line);
        (
            reader.settings,
            problems
                .iter()
                .map(|(line, problem)| format!("{line}: {problem}"))
                .collect(),
        )
    }
}

/// Changes one top-level value in the file, and keeps the rest as it was typed. A file that is
/// not sound TOML is left alone.
pub fn remember(path: &Path, name: &str, value: &str) -> Result<(), String> {
    let bytes = read_if_present(path, FILE_BYTES)?.unwrap_or(DEFAULTS.into());
    let text = decode_text(&bytes);
    let Ok(table) = DeTable::parse(&text) else {
        return Ok(());
    };
    let changed = match table.get_ref().get(name).map(Spanned::span) {
        Some(old) => [&text[..old.start], value, &text[old.end..]].concat(),
        None => format!("{name} = {value}\n{text}"),
    };
    write_durably(path, changed.as_bytes())
}

/// The text, without the habits of editors that TOML forbids.
fn text_of(bytes: &[u8]) -> String {
    let text = decode_text(bytes)
        .trim_end_matches('\u{1a}')
        .replace("\r\n", "\n");
    text.replace('\r', "\n")
        .replace(['“', '”'], "\"")
        .replace('\u{a0}', " ")
}

type Value<'a> = Spanned<DeValue<'a>>;

fn in_order<'a>(
    table: &'a DeTable<'a>,
) -> impl Iterator<Item = (&'a str, Range<usize>, &'a Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
        .into_iter()
        .map(|(name, value)| (&**name.get_ref(), name.span(), value))
}

fn number(value: &DeValue) -> Option<u32> {
    let integer = value.as_integer()?;
    u32::from_str_radix(integer.as_str(), integer.radix()).ok()
}

struct Reader {
    settings: Settings,
    /// The controls that this file has bound, as opposed to the defaults.
    own: Vec<Control>,
    problems: Vec<(usize, String)>,
}

impl Reader {
    fn complain(&mut self, span: Range<usize>, problem: impl Into<String>) {
        self.problems.push((span.start, problem.into()));
    }

    /// Finds what is meant by a name, in any letter case, or complains.
    fn choose<T: Copy>(
        &mut self,
        kind: &str,
        name: &str,
        span: Range<usize>,
        from: &[(String, T)],
    ) -> Option<T> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let found = from.iter().find(|(known, _)| plain(known) == plain(name));
        if found.is_none() {
            let near = nearest(name, from.iter().map(|(known, _)| known.as_str()));
            let (name, near) = (name.escape_debug(), near.unwrap_or_default());
            self.complain(
                span,
                format!("there is no {kind} `{name}`; the nearest name is `{near}`"),
            );
        }
        found.map(|&(_, meaning)| meaning)
    }

    fn entry(&mut self, name: &str, span: Range<usize>, value: &Value) {
        let names: Vec<_> = KEYBOARDS
            .iter()
            .chain(&OTHER_NAMES)
            .map(|&n| (n.to_owned(), n))
            .collect();
        let Some(name) = self.choose("setting", name, span.clone(), &names) else {
            return;
        };
        match (name, value.get_ref(), number(value.get_ref())) {
            ("version", _, Some(VERSION)) => {}
            ("version", ..) => self.complain(span, format!("the version must be {VERSION}")),
            ("volume", _, Some(volume @ ..=FULL_VOLUME)) => self.settings.volume = volume,
            ("volume", ..) => {
                self.complain(span, "the volume must be a whole number from 0 to 100")
            }
            ("mute", &DeValue::Boolean(mute), _) => self.settings.mute = mute,
            ("mute", ..) => self.complain(span, "mute must be true or false"),
            (_, DeValue::Table(table), _) => self.section(name, table),
            _ => self.complain(span, format!("write this as a section: [{name}]")),
        }
    }

    fn section(&mut self, section: &str, table: &DeTable) {
        let (what, targets) = if section.ends_with("hotkeys") {
            let actions =
                Action::ALL.map(|(action, name, _)| (name.to_owned(), Target::Action(action)));
            ("hotkey", actions.to_vec())
        } else {
            let pad = KEYBOARDS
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
        for (name, span, value) in in_order(table) {
            let target = self.choose(what, name, span, &targets);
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
            self.complain(
                item.span(),
                format!("give a {kind}'s name in quotes, or a list of them"),
            );
            return None;
        };
        let control = self.choose(kind, name, item.span(), named)?;
        if self.own.contains(&control) {
            let problem =
                format!("`{name}` is already bound on an earlier line; choose another {kind}");
            self.complain(item.span(), problem);
            return None;
        }
        Some(control)
    }
}

#[cfg(test)]
mod tests {
    use minifb::Key;

    use super::*;

    fn read(text: &str) -> (Settings, Vec<String>) {
        Settings::default()
            .overlaid(DEFAULTS)
            .0
            .overlaid(&text_of(text.as_bytes()))
    }

    fn target(settings: &Settings, key: Key) -> Option<Target> {
        let mut bindings = settings.bindings.iter();
        bindings
            .find(|(control, _)| *control == Control::Key(key))
            .map(|&(_, target)| target)
    }

    #[test]
    fn the_defaults_bind_everything_and_no_key_that_moves_between_layouts() {
        let (settings, problems) = read(DEFAULTS);
        assert_eq!(problems, [""; 0]);
        for (action, ..) in Action::ALL {
            assert!(
                settings
                    .bindings
                    .iter()
                    .any(|&(_, t)| t == Target::Action(action))
            );
        }
        for key in [Key::A, Key::Q, Key::W, Key::Y, Key::Z, Key::Key1] {
            assert_eq!(target(&settings, key), None);
        }
    }

    #[test]
    fn a_binding_replaces_its_default_and_takes_the_key_from_any_other() {
        let (settings, problems) =
            read("\u{feff}[Keyboard]\r\nA = “p”\r\n[keyboard-2]\r\nup = 'w'");
        assert_eq!(problems, [""; 0]);
        assert_eq!(
            target(&settings, Key::P),
            Some(Target::Button(0, Button::A))
        );
        assert_eq!(target(&settings, Key::X), None);
        assert_eq!(
            target(&settings, Key::W),
            Some(Target::Button(1, Button::Up))
        );
    }

    #[test]
    fn each_bad_line_is_named_and_the_good_ones_still_count() {
        let text =
            "volume = 300\nmute = true\n[keyboard]\nstart = \"Entr\"\nb = J\nx = \"V\"\ny = \"V\"";
        let (settings, problems) = read(text);
        let lines: Vec<_> = problems.iter().map(|problem| &problem[..2]).collect();
        assert_eq!(lines, ["1:", "4:", "5:", "7:"]);
        assert_eq!(
            problems[1],
            "4: there is no key `Entr`; the nearest name is `Enter`"
        );
        assert_eq!((settings.volume, settings.mute), (100, true));
        assert_eq!(
            target(&settings, Key::Enter),
            Some(Target::Button(0, Button::Start))
        );
        assert_eq!(
            target(&settings, Key::V),
            Some(Target::Button(0, Button::X))
        );
    }

    #[test]
    fn newer_settings_are_refused_by_name() {
        let (settings, problems) = read("version = 2\nvolume = 5");
        assert_eq!(settings.volume, 100);
        assert!(problems[0].contains("version 2"));
    }
}
