//! Arguments that name a file to write. A slip must not replace a file of another kind.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use clap::builder::{PathBufValueParser, TypedValueParser};

/// A kind of file that a command writes.
#[derive(Clone, Copy)]
pub struct Kind {
    name: &'static str,
    extension: &'static str,
    /// What every such file starts with.
    mark: &'static [u8],
}

pub const ROM: Kind = Kind::new("a ROM", "rom", b"\x7fELF\x01");
pub const PNG: Kind = Kind::new("a PNG", "png", b"\x89PNG");
pub const GIF: Kind = Kind::new("a GIF", "gif", b"GIF8");
pub const WAV: Kind = Kind::new("a WAV", "wav", b"RIFF");
pub const XML: Kind = Kind::new("XML", "xml", b"<?xml");
pub const REPLAY: Kind = Kind::new("a replay", "replay", b"vblank-replay");

impl Kind {
    const fn new(name: &'static str, extension: &'static str, mark: &'static [u8]) -> Self {
        Self {
            name,
            extension,
            mark,
        }
    }

    /// Takes a path that is free, or whose file is of this kind by its name or its contents.
    pub fn parser(self) -> impl TypedValueParser<Value = PathBuf> {
        PathBufValueParser::new().try_map(move |path| {
            let is_named_so =
                (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(self.extension));
            if !is_named_so && holds_data(&path) && !self.is_marked(&path) {
                return Err(format!(
                    "this file exists and is not {}; choose another name, or remove it first",
                    self.name
                ));
            }
            Ok(path)
        })
    }

    fn is_marked(self, path: &Path) -> bool {
        let mut start = vec![0; self.mark.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start == self.mark
    }
}

/// Whether writing there would lose anything. It would not in a pipe or a device.
pub fn holds_data(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0)
}
