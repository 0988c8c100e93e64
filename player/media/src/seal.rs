//! How a file shows that Vblank wrote it and that nobody has changed it since.
//!
//! It ends in a seal: a hash of all that comes before, in whatever its format has for comments.
//! The evidence travels with the file, so it holds in a fresh checkout or a restored cache.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
};

use vblank_rom::{Rom, limits};
use xxhash_rust::xxh3::Xxh3;

/// The words before the hash.
const MARK: &str = "Vblank replaces this file unless you change it: ";
const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
pub(crate) const GIF_END: &[u8] = b";";
/// The length of an archive's comment, when it has none.
const ZIP_END: &[u8] = b"\0\0";
/// The kind of a RIFF file and the count of its bytes, which leaves these out.
const RIFF_HEADER_BYTES: u64 = 8;

/// A kind of output. One never replaces a file of another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A picture.
    Png,
    /// An animation.
    Gif,
    /// Sound.
    Wav,
    /// A game. It takes no seal, since its bytes are its identity.
    Rom,
    /// A WebAssembly module.
    Wasm,
    /// An exported game.
    Executable,
    /// A page.
    Html,
    /// A JUnit report.
    Xml,
    /// A style sheet.
    Css,
    /// JavaScript.
    Script,
    /// A replay that a program made. One that a person recorded or typed has no seal.
    Replay,
    /// A coverage report.
    Lcov,
    /// An archive.
    Zip,
}

impl Format {
    /// The usual ending of its name. It is hashed into the seal, so it must not change.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Wav => "wav",
            Self::Rom => "rom",
            Self::Wasm => "wasm",
            Self::Executable => "exe",
            Self::Html => "html",
            Self::Xml => "xml",
            Self::Css => "css",
            Self::Script => "js",
            Self::Replay => "replay",
            Self::Lcov => "info",
            Self::Zip => "zip",
        }
    }

    fn seal_bytes(self) -> usize {
        self.seal(0).len()
    }

    fn is_text(self) -> bool {
        use Format::{Css, Html, Lcov, Replay, Script, Xml};
        matches!(self, Html | Xml | Css | Script | Replay | Lcov)
    }

    /// What must stay last in the file.
    fn ending(self) -> &'static [u8] {
        match self {
            Self::Png => PNG_END,
            Self::Gif => GIF_END,
            Self::Zip => ZIP_END,
            _ => b"",
        }
    }

    fn seal(self, hash: u64) -> Vec<u8> {
        let text = format!("{MARK}{hash:016x}");
        let (bytes, length) = (text.as_bytes(), text.len() as u8);
        match self {
            Self::Png => {
                let chunk = [b"tEXtComment\0", bytes].concat();
                let length = (chunk.len() as u32 - 4).to_be_bytes();
                let checksum = crc32fast::hash(&chunk).to_be_bytes();
                [&length[..], &chunk, &checksum, PNG_END].concat()
            }
            Self::Gif => [&[0x21, 0xfe, length], bytes, &[0], GIF_END].concat(),
            Self::Wav => [b"vblk", &[length, 0, 0, 0], bytes].concat(),
            // A custom section, all of which is its name.
            Self::Wasm => [&[0, length + 1, length], bytes].concat(),
            Self::Zip => [&[length, 0], bytes].concat(),
            Self::Rom => Vec::new(),
            // `codesign` refuses a program that has anything after its end.
            Self::Executable if cfg!(target_os = "macos") => Vec::new(),
            Self::Executable => text.into(),
            Self::Html | Self::Xml => format!("<!-- {text} -->\n").into(),
            Self::Css | Self::Script => format!("/* {text} */\n").into(),
            Self::Replay | Self::Lcov => format!("# {text}\n").into(),
        }
    }

    /// Seals a finished file.
    pub(crate) fn add_seal(self, file: &mut File) -> io::Result<()> {
        let length = (file.metadata()?.len()).saturating_sub(self.ending().len() as u64);
        if self == Self::Wav {
            let count = (length + self.seal_bytes() as u64).saturating_sub(RIFF_HEADER_BYTES);
            file.seek(SeekFrom::Start(4))?;
            file.write_all(&(count as u32).to_le_bytes())?;
        }
        let hash = self.hash(file, length)?;
        file.write_all(&self.seal(hash))
    }

    /// Whether a file is as Vblank left it.
    pub(crate) fn is_sealed(self, file: &mut File) -> io::Result<bool> {
        let mut tail = Vec::new();
        if self == Self::Rom {
            (file.take(limits::FILE_BYTES as u64 + 1)).read_to_end(&mut tail)?;
            return Ok(Rom::parse(tail).is_ok());
        }
        // Git gives text other line endings on Windows, which is nobody's edit.
        let is_crlf = self.is_text() && last_bytes(file, 2)? == b"\r\n";
        tail = last_bytes(file, self.seal_bytes() + usize::from(is_crlf))?;
        let length = file.metadata()?.len() - tail.len() as u64;
        tail.retain(|&byte| !is_crlf || byte != b'\r');
        Ok(has_mark(&tail) && tail == self.seal(self.hash(file, length)?))
    }

    /// Hashes the first `length` bytes, and leaves the file just after them.
    fn hash(self, file: &mut File, length: u64) -> io::Result<u64> {
        let mut hasher = Xxh3::new();
        hasher.update(self.extension().as_bytes());
        file.rewind()?;
        let mut reader = BufReader::with_capacity(1 << 16, file.take(length));
        while let block @ [_, ..] = reader.fill_buf()? {
            if self.is_text() {
                (block.split(|&byte| byte == b'\r')).for_each(|piece| hasher.update(piece));
            } else {
                hasher.update(block);
            }
            let count = block.len();
            reader.consume(count);
        }
        Ok(hasher.digest())
    }
}

/// Whether these bytes hold a seal, broken or not. Most other files are spared a hashing.
fn has_mark(bytes: &[u8]) -> bool {
    bytes.windows(MARK.len()).any(|it| it == MARK.as_bytes())
}

fn last_bytes(file: &mut File, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let start = file.metadata()?.len().saturating_sub(count as u64);
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

// RIFF chunks are aligned to two bytes.
const _: () = assert!(MARK.len().is_multiple_of(2));
