//! SDL's table of gamepads, and the user's additions to it.

use super::model::Model;
use crate::input::Mapping;

/// Where SDL's users, and Steam, put mappings of their own.
pub const VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG";

const TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/gamepads.txt"));

/// Where a GUID has the checksum of the name, and the version.
const CHECKSUM: std::ops::Range<usize> = 2..4;
const VERSION: std::ops::Range<usize> = 12..14;

struct Entry {
    guid: [u8; 16],
    /// Of the name, where several models share a GUID.
    checksum: Option<u16>,
    mapping: Mapping,
}

impl Entry {
    /// A line is a GUID, a name and a mapping. Some are not for us.
    fn parse(line: &str) -> Result<Option<Self>, String> {
        let mut parts = line.splitn(3, ',').map(str::trim);
        let (Some(guid), Some(fields)) = (parts.next(), parts.nth(1)) else {
            return Err("it should be a GUID, a name and a mapping, with commas between".into());
        };
        let field = |name| {
            fields
                .split(',')
                .find_map(|it| it.trim().strip_prefix(name))
        };
        // This hint marks a line that goes by the buttons' labels, and not by their places.
        if field("platform:").is_some_and(|platform| platform != "Linux")
            || field("hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS").is_some()
            || ["default", "hidapi", "xinput"].contains(&guid)
        {
            return Ok(None);
        }
        let number = (guid.get(..32)).and_then(|it| u128::from_str_radix(it, 16).ok());
        let mut guid = (number.ok_or("it should begin with 32 hexadecimal digits")?).to_be_bytes();
        let in_guid = Some(u16::from_le_bytes([guid[2], guid[3]])).filter(|&it| it != 0);
        guid[CHECKSUM].fill(0);
        Ok(Some(Self {
            guid,
            checksum: in_guid.or(field("crc:").and_then(|it| u16::from_str_radix(it, 16).ok())),
            mapping: fields.parse()?,
        }))
    }
}

pub struct Database {
    own: Vec<Entry>,
}

impl Database {
    /// SDL's table under the user's own lines. Also says what is wrong with those.
    pub fn with(lines: &str) -> (Self, Vec<String>) {
        let (mut own, mut problems) = (Vec::new(), Vec::new());
        let lines = (1..).zip(lines.lines().map(str::trim));
        for (number, line) in lines.filter(|(_, it)| !it.is_empty() && !it.starts_with('#')) {
            match Entry::parse(line) {
                Ok(entry) => own.extend(entry),
                Err(why) => {
                    problems.push(format!("Line {number} of {VARIABLE} is not used: {why}"))
                }
            }
        }
        (Self { own }, problems)
    }

    pub fn find(&self, model: &Model) -> Option<Mapping> {
        let table = || Vec::from_iter(TABLE.lines().filter_map(|it| Entry::parse(it).ok()?));
        // Another version may mean another driver, which numbers the buttons differently.
        best(&self.own, model, true).or_else(|| best(&table(), model, !model.names_its_buttons()))
    }
}

/// Of equally good entries, the last counts.
fn best(entries: &[Entry], model: &Model, takes_any_version: bool) -> Option<Mapping> {
    let (guid, checksum) = (model.guid(), checksum(&model.name));
    let unversioned = |mut guid: [u8; 16]| {
        guid[VERSION].fill(0);
        guid
    };
    let fitting = entries.iter().filter(|entry| {
        entry.checksum.is_none_or(|it| it == checksum)
            && (entry.guid == guid
                || takes_any_version && unversioned(entry.guid) == unversioned(guid))
    });
    let best = fitting.max_by_key(|entry| (entry.guid == guid, entry.checksum.is_some()))?;
    Some(best.mapping.clone())
}

/// CRC-16/ARC, as SDL takes it of a name.
fn checksum(name: &str) -> u16 {
    let shift = |sum: u16, _| (sum >> 1) ^ ((sum & 1) * 0xa001);
    (name.bytes()).fold(0, |sum, byte| (0..8).fold(sum ^ u16::from(byte), shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_the_table_is_read_and_the_checksum_is_the_standard_one() {
        let entries = TABLE.lines().filter_map(|it| Entry::parse(it).expect(it));
        assert!(entries.count() > 250);
        assert_eq!(checksum("123456789"), 0xbb3d);
    }
}
