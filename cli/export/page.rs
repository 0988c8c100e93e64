//! The files of a web page.

use quick_xml::escape::escape;
use serde_json::json;
use vblank_media::Format;
use vblank_rom::{Button, Rom, cycles, sound};

use super::artwork;
use crate::sources::SOURCES;

const FOLDER: &str = "web/page/";
pub const INDEX: &str = "index.html";
const ICON: &str = "icon.png";
const PREVIEW: &str = "preview.png";
const MODULE: &str = "vblank.wasm";
pub const GAME: &str = "game.rom";
/// The script that knows what the other files should be.
pub const BOOT: &str = "boot.js";
/// A line of that script. Its number rises when older files would not work beside the new ones.
pub const VERSION_LINE: &str = "// Vblank's page, version 2.";

pub struct File {
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

/// The name of every file.
pub fn names() -> impl Iterator<Item = &'static str> {
    (sources().map(|(name, _)| name)).chain([ICON, PREVIEW, MODULE, GAME])
}

/// Whether an author may have their own version of a file. The others must agree with each other.
pub fn is_the_authors_to_change(name: &str) -> bool {
    ![BOOT, MODULE, GAME].contains(&name)
}

pub fn format_of(name: &str) -> Format {
    let formats = [
        Format::Html,
        Format::Css,
        Format::Png,
        Format::Wasm,
        Format::Rom,
    ];
    let found = formats
        .into_iter()
        .find(|it| name.ends_with(it.extension()));
    found.unwrap_or(Format::Script)
}

/// Reads `--url`, and ends it with a slash.
pub fn address(text: &str) -> Result<String, &'static str> {
    let rest = text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"));
    if rest.is_none_or(|it| it.is_empty() || it.contains(['?', '#', ' '])) {
        return Err(
            "give the whole address of the page's folder, such as https://example.com/game/",
        );
    }
    let folder = text.strip_suffix(INDEX).unwrap_or(text);
    Ok(format!("{}/", folder.trim_end_matches('/')))
}

/// Every file but those that are `kept`. The address may be empty.
pub fn files(rom: &Rom, module: Vec<u8>, address: &str, kept: &[&str]) -> Vec<File> {
    let opening = artwork::opening(rom);
    let made = [
        (MODULE, module),
        (GAME, rom.bytes().into()),
        (ICON, artwork::icon(&opening).png()),
        (PREVIEW, artwork::preview(&opening).png()),
        (INDEX, index(rom, address).into()),
    ];
    let copied = sources().filter(|(name, _)| ![INDEX, BOOT].contains(name));
    let all = (made.into_iter()).chain(copied.map(|(name, text)| (name, text.into())));
    let all = all.filter(|(name, _)| !kept.contains(name));
    let mut files = Vec::from_iter(all.map(|(name, bytes)| File { name, bytes }));
    let (name, bytes) = (BOOT, boot(rom, &files).into());
    files.push(File { name, bytes });
    files
}

fn sources() -> impl Iterator<Item = (&'static str, &'static str)> {
    (SOURCES.iter())
        .filter_map(|(path, it)| Some((path.strip_prefix(FOLDER)?, str::from_utf8(it).ok()?)))
}

fn source(name: &str) -> &'static str {
    let found = sources().find(|(each, _)| *each == name);
    found.expect("the page has that file").1
}

/// Fills each `{name}` of the template. It makes one pass, so a title may hold braces too.
fn index(rom: &Rom, address: &str) -> String {
    let manifest = rom.manifest();
    let value = |name: &str| match name {
        "title" => manifest.title.clone(),
        "author" => manifest.author.clone(),
        "description" if manifest.author.is_empty() => "Play it in your browser.".into(),
        "description" => format!("A game by {}. Play it in your browser.", manifest.author),
        "address" => address.into(),
        _ => unreachable!("the page has no field `{name}`"),
    };
    let piece = |piece: &str| match piece.split_once('}') {
        Some((name, rest)) => escape(value(name)).into_owned() + rest,
        None => piece.to_owned(),
    };
    source(INDEX).split('{').map(piece).collect()
}

/// Gives the script its `Contents`. A file's seal comes after the bytes that are measured here.
fn boot(rom: &Rom, files: &[File]) -> String {
    let measured = files.iter().filter(|it| format_of(it.name) != Format::Png);
    let measure = |File { name, bytes }: &File| {
        let measure = json!({ "size": bytes.len(), "crc": crc32fast::hash(bytes) });
        (String::from(*name), measure)
    };
    let contents = json!({
        "id": rom.manifest().id,
        "buttons": Button::ALL.map(Button::name),
        "usesPointer": rom.manifest().uses_pointer,
        "frameRate": cycles::FRAMES_PER_SECOND,
        "sampleRate": sound::SAMPLE_RATE,
        "files": serde_json::Map::from_iter(measured.map(measure)),
    });
    source(BOOT).replace(r#"JSON.parse("{contents}")"#, &contents.to_string())
}

#[cfg(test)]
mod tests {
    use vblank_rom::{RomImage, isa::Instruction};

    use super::*;

    #[test]
    fn a_title_an_author_and_an_address_put_no_markup_in_the_page() {
        let mut image = RomImage::from_code("game", [Instruction::Ebreak]);
        image.manifest.title = "</title><blink>{id}".into();
        image.manifest.author = "\"><blink>&".into();
        let address = address("https://example.com/\"><blink>/index.html").unwrap();
        let page = index(&Rom::from_image(&image).unwrap(), &address);
        assert!(page.contains("<title>&lt;/title&gt;&lt;blink&gt;{id}</title>"));
        assert!(page.contains("&quot;&gt;&lt;blink&gt;&amp;") && !page.contains("<blink"));
        assert!(page.contains("\"https://example.com/&quot;&gt;&lt;blink&gt;/preview.png\""));
    }

    #[test]
    fn the_script_has_the_version_that_an_export_looks_for() {
        assert!(source(BOOT).starts_with(VERSION_LINE));
    }
}
