//! The wrapping of the player's binary files: a magic word, a version, the body and a checksum.

use xxhash_rust::xxh3::xxh3_64;

/// One kind of file.
pub struct Envelope {
    pub magic: &'static [u8; 8],
    pub version: u32,
    /// What to call it in messages.
    pub noun: &'static str,
}

impl Envelope {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let mut bytes = [self.magic, &self.version.to_le_bytes()[..], body].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// The body, or what is wrong with the file.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], String> {
        let Self {
            noun,
            version: newest,
            ..
        } = self;
        let rest = bytes
            .strip_prefix(self.magic)
            .ok_or(format!("this is not a Vblank {noun}"))?;
        let (&version, rest) = rest.split_first_chunk().ok_or_else(|| self.damaged())?;
        let version = u32::from_le_bytes(version);
        if version > *newest {
            return Err(format!(
                "this {noun} is version {version}, which needs a newer Vblank: this one reads up \
                 to version {newest}"
            ));
        }
        let (body, checksum) = rest.split_last_chunk().ok_or_else(|| self.damaged())?;
        let expected = xxh3_64(&bytes[..bytes.len() - checksum.len()]);
        if *checksum == expected.to_le_bytes() {
            Ok(body)
        } else {
            Err(self.damaged())
        }
    }

    pub fn damaged(&self) -> String {
        format!("this {} is damaged or cut off", self.noun)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Envelope = Envelope {
        magic: b"TESTFILE",
        version: 1,
        noun: "file",
    };

    #[test]
    fn any_cut_or_changed_byte_is_refused() {
        let sealed = FIRST.seal(b"body");
        assert_eq!(FIRST.open(&sealed), Ok(&b"body"[..]));
        for at in 0..sealed.len() {
            let mut changed = sealed.clone();
            changed[at] ^= 1;
            assert!(FIRST.open(&changed).is_err() && FIRST.open(&sealed[..at]).is_err());
        }
    }

    #[test]
    fn a_newer_version_is_refused_by_name() {
        let newer = Envelope {
            version: 2,
            ..FIRST
        }
        .seal(b"");
        assert!(FIRST.open(&newer).unwrap_err().contains("is version 2"));
    }
}
