//! Changes the settings file, and keeps the rest of it as it was typed.

use std::fs;
use std::path::Path;

use vblank_rom::decode_text;

use super::reading::version_of;
use super::statements::statements;
use super::{DEFAULTS, FILE_BYTES, MAPPINGS, Section, Settings, VERSION};
use crate::input::Layout;
use crate::storage::{Report, read_if_present, set_aside, write_durably};

/// A new version changes what other lines mean, and a line can take a key from another or give one back.
const MOST_PASSES: usize = 5;

/// A heading, a name, and its value as text.
type Line = (Option<&'static str>, String, String);

/// Makes a change to what the file says now, which may not be what it said at the start. A file of
/// version 1 stays so for as long as that can say it, and is then rewritten to mean the same keys.
/// Version 2 cannot name a key that the layout lacks, so the old file is kept.
pub fn change(path: &Path, layout: &Layout, change: impl Fn(&mut Settings)) -> Report {
    let bytes = read_if_present(path, FILE_BYTES)?.unwrap_or(DEFAULTS.into());
    let mut text = decode_text(&bytes).into_owned();
    let refused = |why| format!("{}: this change is not kept, as {why}", path.display());
    version_of(&text).map_err(|_| refused("the file is for a newer Vblank"))?;
    let mut old = Settings::read(&text, layout).0;
    let mut new = old.clone();
    change(&mut new);
    if new == old {
        return Ok(None);
    }
    (old.volume, old.mute) = (new.volume, new.mute);
    if new != old {
        new.version = VERSION;
    }
    let is_done = (0..MOST_PASSES).any(|_| {
        let said = lines(&Settings::read(&text, layout).0);
        let is_forgotten =
            |line: &&Line| line.0 == Some(MAPPINGS) && !new.mappings.contains_key(&line.1);
        (said.iter().filter(is_forgotten)).for_each(|line| remove(&mut text, line));
        let wrong = Vec::from_iter(lines(&new).into_iter().filter(|it| !said.contains(it)));
        wrong.iter().for_each(|line| set(&mut text, line));
        wrong.is_empty()
    });
    if !is_done {
        return Err(refused("another line binds that key; delete that line"));
    }
    // Some of what was typed could not be decoded, and so cannot be written back.
    let is_garbled = text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&bytes).is_err();
    let is_upgraded = new.version != old.version;
    let copy = ((is_garbled || is_upgraded).then(|| set_aside(path, &bytes))).transpose()?;
    write_durably(path, text.as_bytes())
        .inspect_err(|_| copy.iter().for_each(|it| _ = fs::remove_file(it)))?;
    let Some(copy) = copy.filter(|_| is_upgraded) else {
        return Ok(None);
    };
    let kept = format!("the old file is kept as {}", copy.display());
    if old.keyless.is_empty() {
        return Ok(Some(format!(
            "The settings are now version {VERSION}; {kept}"
        )));
    }
    Err(format!(
        "the settings are now version {VERSION}, without {}, which no key of this layout types; {kept}",
        old.keyless.join(", ")
    ))
}

/// All that a file could say of these settings.
fn lines(settings: &Settings) -> Vec<Line> {
    let values = [
        ("volume", settings.volume.to_string()),
        ("mute", settings.mute.to_string()),
        ("fullscreen", settings.fullscreen.to_string()),
        ("scaling", format!("\"{}\"", settings.scaling.name())),
        ("dampen-flashes", settings.dampen_flashes.to_string()),
        ("version", settings.version.to_string()),
    ];
    let mut lines = Vec::from(values.map(|(name, value)| (None, name.to_owned(), value)));
    for section in Section::ALL {
        for (name, target) in section.targets() {
            let controls = settings.controls(section, target);
            let value = match &Vec::from_iter(controls.map(|it| format!("\"{}\"", it.name())))[..] {
                [one] => one.clone(),
                all => format!("[{}]", all.join(", ")),
            };
            lines.push((Some(section.name()), name.to_owned(), value));
        }
    }
    let mappings = settings.mappings.iter();
    lines.extend(mappings.map(|(model, it)| (Some(MAPPINGS), model.clone(), format!("\"{it}\""))));
    lines
}

fn remove(text: &mut String, &(section, ref name, _): &Line) {
    let setting = statements(text).filter(|it| it.value_of(section, name).is_some());
    for span in Vec::from_iter(setting.map(|it| it.span)).into_iter().rev() {
        text.replace_range(span, "");
    }
}

fn set(text: &mut String, &(section, ref name, ref value): &Line) {
    // The last line that sets it is the one that counts.
    let setting = statements(text).filter_map(|it| Some((it.value_of(section, name)?, it)));
    if let Some((old, mut statement)) = setting.last() {
        statement.text.replace_range(old, value);
        return text.replace_range(statement.span, &statement.text);
    }
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let last = statements(text).filter(|it| it.is_in(section)).last();
    let line = format!("{name} = {value}");
    match (section, last) {
        (None, _) => text.insert_str(0, &format!("{line}{ending}")),
        (_, Some(last)) => text.insert_str(last.span.end, &format!("{ending}{line}")),
        (Some(section), None) => *text += &format!("{ending}[{section}]{ending}{line}{ending}"),
    }
}
