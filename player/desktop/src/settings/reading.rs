//! From the text of a settings file to what it means.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use vblank_rom::nearest;

use super::statements::{plain, statements};
use super::{DEFAULTS, FULL_VOLUME, MAPPINGS, Section, Settings, VERSION};
use crate::input::{Control, Layout, Target};
use crate::ui::Scaling;

const MOST_PROBLEMS: usize = 1000;
const VALUES: [&str; 6] = [
    "version",
    "volume",
    "mute",
    "fullscreen",
    "scaling",
    "dampen-flashes",
];

impl Settings {
    pub fn defaults() -> Self {
        let blank = Self {
            version: VERSION,
            ..Self::default()
        };
        blank.overlaid(DEFAULTS, &Layout::default()).0
    }

    /// The defaults as changed by a file's text, and that text's problems, each after its line.
    pub(super) fn read(text: &str, layout: &Layout) -> (Self, Vec<String>) {
        let mut settings = Self::defaults();
        match version_of(text) {
            Ok(version) => settings.version = version,
            Err(problem) => return (settings, vec![problem]),
        }
        if settings.depends_on_layout() {
            settings.move_first_defaults(layout);
        }
        settings.overlaid(text, layout)
    }

    /// The defaults that version 1 had among the letters go by what they type, as its names do.
    fn move_first_defaults(&mut self, layout: &Layout) {
        let mut moved = Vec::new();
        self.bindings.retain(|&(control, target)| {
            let is_letter = matches!(control.name().as_bytes(), [b'A'..=b'Z']);
            let is_old = is_letter && !matches!(target, Target::Button(1.., _));
            moved.extend((typing(control, layout).filter(|_| is_old)).map(|it| (it, target)));
            !is_old
        });
        (self.bindings).retain(|(control, _)| moved.iter().all(|(it, _)| it != control));
        self.bindings.splice(..0, moved);
    }

    fn overlaid(self, text: &str, layout: &Layout) -> (Self, Vec<String>) {
        let mut reader = Reader {
            settings: self,
            layout,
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
                (Ok(table), Some(heading)) if !statement.is_heading() => {
                    reader.table(heading, table.get_ref());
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

/// A text that does not say is of version 1. If it is for a later Vblank, the complaint follows its line.
pub(super) fn version_of(text: &str) -> Result<u32, String> {
    statements(text).try_fold(1, |so_far, statement| {
        let place = statement.value_of(None, "version");
        match place.and_then(|place| statement.text[place].parse().ok()) {
            None | Some(0) => Ok(so_far),
            Some(version @ ..=VERSION) => Ok(version),
            Some(version) => Err(format!(
                "{}: these settings are version {version}, and this Vblank reads up to version \
                 {VERSION}, so it is using the defaults; install a newer Vblank",
                statement.line
            )),
        }
    })
}

/// What version 1 meant by a control's name.
fn typing(control: Control, layout: &Layout) -> Option<Control> {
    match control {
        Control::Key(name) => layout.key_that_types(name).map(Control::Key),
        Control::Gamepad(_) => Some(control),
    }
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

struct Reader<'a> {
    settings: Settings,
    layout: &'a Layout,
    /// What this file has bound, as opposed to the defaults.
    own: Vec<(Control, Target)>,
    /// The first thing that is wrong with the line being read.
    problem: Option<String>,
}

impl Reader<'_> {
    fn complain(&mut self, problem: impl Into<String>) {
        self.problem.get_or_insert(problem.into());
    }

    /// Finds what is meant by a name, in any letter case, or complains.
    fn choose<T: Copy>(
        &mut self,
        kind: &str,
        name: &str,
        from: &[(impl AsRef<str>, T)],
    ) -> Option<T> {
        let found = (from.iter()).find(|(known, _)| plain(known.as_ref()) == plain(name));
        if found.is_none() {
            let near = nearest(name, from.iter().map(|(known, _)| known.as_ref()));
            let (name, near) = (name.escape_debug(), near.unwrap_or_default());
            self.complain(format!(
                "there is no {kind} `{name}`; the nearest name is `{near}`"
            ));
        }
        found.map(|&(_, meaning)| meaning)
    }

    fn entry(&mut self, name: &str, value: &Value) {
        let names = Section::ALL.map(Section::name).into_iter();
        let names = Vec::from_iter(names.chain([MAPPINGS]).chain(VALUES).map(|it| (it, it)));
        let Some(name) = self.choose("setting", name, &names) else {
            return;
        };
        match (name, value.get_ref(), number(value.get_ref())) {
            ("version", _, Some(version)) if version == self.settings.version => {}
            ("version", ..) => self.complain(format!("write `version = {VERSION}`, once")),
            ("volume", _, Some(volume @ ..=FULL_VOLUME)) => self.settings.volume = volume,
            ("volume", ..) => self.complain("the volume must be a whole number from 0 to 100"),
            ("mute", &DeValue::Boolean(is_on), _) => self.settings.mute = is_on,
            ("fullscreen", &DeValue::Boolean(is_on), _) => self.settings.fullscreen = is_on,
            ("dampen-flashes", &DeValue::Boolean(is_on), _) => self.settings.dampen_flashes = is_on,
            ("mute" | "fullscreen" | "dampen-flashes", ..) => {
                self.complain(format!("{name} must be true or false"));
            }
            ("scaling", DeValue::String(word), _) => {
                let chosen = self.choose("scaling", word, &Scaling::ALL.map(|it| (it.name(), it)));
                self.settings.scaling = chosen.unwrap_or(self.settings.scaling);
            }
            ("scaling", ..) => {
                self.complain(r#"the scaling must be "whole", "fill" or "scanlines""#)
            }
            (_, DeValue::Table(table), _) => self.table(name, table),
            _ => self.complain(format!("write this as a section: [{name}]")),
        }
    }

    fn table(&mut self, heading: &str, table: &DeTable) {
        let is = |name| plain(name) == plain(heading);
        match Section::ALL.into_iter().find(|it| is(it.name())) {
            Some(section) => in_order(table).for_each(|(name, it)| self.binding(section, name, it)),
            None if is(MAPPINGS) => in_order(table).for_each(|(name, it)| self.mapping(name, it)),
            None => self.complain("this is not used, as its section is unknown"),
        }
    }

    fn mapping(&mut self, model: &str, value: &Value) {
        if model.len() != 32 || !model.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return self.complain("name the gamepad by its GUID, which is 32 hexadecimal digits");
        }
        match value.get_ref().as_str().map(str::parse) {
            Some(Ok(mapping)) => _ = self.settings.mappings.insert(plain(model), mapping),
            Some(Err(problem)) => self.complain(problem),
            None => self.complain(r#"give the mapping in quotes, like "a:b0,b:b1""#),
        }
    }

    fn binding(&mut self, section: Section, name: &str, value: &Value) {
        let what = match section {
            Section::Hotkeys | Section::GamepadHotkeys => "hotkey",
            _ => "button",
        };
        let Some(target) = self.choose(what, name, &section.targets()) else {
            return;
        };
        let items = value
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(value), |items| items);
        let mut chosen = Vec::new();
        for item in items {
            match self.control(section, target, item) {
                Ok(control) => chosen.extend(control.filter(|it| !chosen.contains(it))),
                Err(()) => return,
            }
        }
        self.settings.bind(section, target, &chosen);
        (self.own).retain(|&(control, bound)| bound != target || !section.takes(control));
        self.own.extend(chosen.iter().map(|&it| (it, target)));
    }

    /// In version 1, a good name may be that of no key in this layout.
    fn control(
        &mut self,
        section: Section,
        target: Target,
        item: &Value,
    ) -> Result<Option<Control>, ()> {
        let (kind, all) = match section.is_for_gamepads() {
            true => ("gamepad control", Control::gamepad()),
            false => ("key", Control::keys()),
        };
        let Some(name) = item.get_ref().as_str() else {
            self.complain(format!("give a {kind}'s name in quotes, or a list of them"));
            return Err(());
        };
        let named = Vec::from_iter(all.into_iter().map(|it| (it.name(), it)));
        let mut control = Some(self.choose(kind, name, &named).ok_or(())?);
        if self.settings.depends_on_layout() {
            control = control.and_then(|it| typing(it, self.layout));
            (self.settings.keyless).extend(control.is_none().then(|| format!("`{name}`")));
        }
        if (self.own.iter()).any(|&(it, bound)| Some(it) == control && bound != target) {
            let problem =
                format!("`{name}` is already bound on an earlier line; choose another {kind}");
            self.complain(problem);
            return Err(());
        }
        Ok(control)
    }
}
