//! A game as a web page, in a folder or an archive.

use std::{error::Error, io::Write, path::Path};

use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter, time::UtcDateTime};
use vblank_media::{Format, check_output, read_file, write_output};
use vblank_rom::Rom;

use super::{page, workshop::Recipe};
use crate::{
    failure::{Failure, Outcome},
    output::remark,
};

/// It is built for size, which costs a frame a tenth more time, and spares a visitor far more.
const PLAYER: Recipe = Recipe {
    place: "web",
    manifest: r#"[workspace]
resolver = "3"
members = ["web"]

[profile.release]
codegen-units = 1
lto = true
opt-level = "z"
panic = "abort"
strip = true

[profile.release.package]
lz4_flex.opt-level = 2
vblank-vm.opt-level = "s"
xxhash-rust.opt-level = 2
"#,
    target: Some("wasm32-unknown-unknown"),
    arguments: &["--package=vblank-web", "--crate-type=cdylib"],
    flags: &[
        "-Ctarget-feature=+simd128",
        "-Clink-arg=--compress-relocations",
    ],
    product: "vblank_web.wasm",
};

const MOST_SCRIPT_BYTES: usize = 1 << 20;
/// Every file's, so that one game gives one archive: 2 January 1980, which is a zip's time in any zone.
const ZIP_TIME: i64 = 315_619_200;

/// A place where a page can be written.
pub enum Site<'a> {
    Archive(&'a Path),
    /// With the names of the files in it that the author has changed, which stay as they are.
    Folder(&'a Path, Vec<&'static str>),
}

impl<'a> Site<'a> {
    /// Finds what would stop the export: someone else's file in the way, or a missing tool.
    pub fn check(path: &'a Path) -> Outcome<Self> {
        let ending = path.extension().unwrap_or_default();
        let site = if ending.eq_ignore_ascii_case(Format::Zip.extension()) && !path.is_dir() {
            check_output(path, Format::Zip)?;
            Self::Archive(path)
        } else {
            Self::Folder(path, changed_files(path)?)
        };
        PLAYER.check_tools().map(|()| site)
    }

    pub fn write(&self, rom: &Rom, address: &str) -> Outcome {
        let module = PLAYER.build(&[])?;
        match self {
            Self::Archive(path) => {
                let archive = zip(&page::files(rom, module, address, &[]));
                let archive = archive.map_err(|error| Failure::in_file(path, error))?;
                write_output(path, Format::Zip, &archive)?;
                let path = path.display();
                remark(format_args!(
                    "wrote {path}: upload it to itch.io as an HTML game"
                ));
            }
            Self::Folder(folder, kept) => {
                // A project's build may have made one since the check.
                spare_authors_rom(folder)?;
                for page::File { name, bytes } in page::files(rom, module, address, kept) {
                    write_output(&folder.join(name), page::format_of(name), &bytes)?;
                }
                for name in kept {
                    remark(format_args!(
                        "kept your {name}; remove it to get this export's instead"
                    ));
                }
                if kept.contains(&page::INDEX) && !address.is_empty() {
                    remark(format_args!(
                        "--url has no effect, because it goes into the {} that was kept",
                        page::INDEX
                    ));
                }
                let folder = folder.display();
                remark(format_args!(
                    "wrote {folder}: put the folder on any web host"
                ));
            }
        }
        Ok(())
    }
}

/// The author's own versions of an earlier export's files. Anything else in the way is an error.
fn changed_files(folder: &Path) -> Outcome<Vec<&'static str>> {
    let boot = read_file(&folder.join(page::BOOT), MOST_SCRIPT_BYTES);
    let is_an_export = boot.is_ok_and(|it| it.starts_with(page::VERSION_LINE.as_bytes()));
    let mut changed = Vec::new();
    for name in page::names() {
        let path = folder.join(name);
        match check_output(&path, page::format_of(name)) {
            Ok(()) => {}
            Err(error) if !path.is_file() || !page::is_the_authors_to_change(name) => {
                return Err(error.into());
            }
            Err(_) if is_an_export => changed.push(name),
            Err(_) => {
                let problem = format!(
                    "its {name} is not a Vblank export's, or is a changed one of an older page; \
                     move that away, or choose another folder"
                );
                return Err(Failure::in_file(folder, problem));
            }
        }
    }
    spare_authors_rom(folder).map(|()| changed)
}

/// A ROM takes no seal, so only the files beside it can show that an export wrote it.
fn spare_authors_rom(folder: &Path) -> Outcome {
    let is_there = |name| (folder.join(name).metadata()).is_ok_and(|it| it.len() > 0);
    let is_an_exports = |name| {
        let format = page::format_of(name);
        // Other commands seal pictures and pages too.
        matches!(format, Format::Wasm | Format::Script)
            && is_there(name)
            && check_output(&folder.join(name), format).is_ok()
    };
    if !is_there(page::GAME) || page::names().any(is_an_exports) {
        return Ok(());
    }
    let problem = format!(
        "its {} is not a Vblank export's; move that away, or choose another folder",
        page::GAME
    );
    Err(Failure::in_file(folder, problem))
}

/// The files are at the top, where itch.io looks for `index.html`.
fn zip(files: &[page::File]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for file in files {
        let (mut entry, checksummer) = (archive.new_file(file.name))
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(UtcDateTime::from_unix(ZIP_TIME))
            .unix_permissions(0o644)
            .start()?;
        let mut writer = checksummer.wrap(DeflateEncoder::new(&mut entry, Compression::best()));
        writer.write_all(&file.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}
