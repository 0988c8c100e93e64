//! The two things that a note is made of: little-endian words, and NUL-terminated UTF-8.

use crate::{Place, RomError};

/// Builds a note's contents.
#[derive(Default)]
pub(super) struct Encoder(pub Vec<u8>);

impl Encoder {
    pub fn words(&mut self, words: &[u32]) -> &mut Self {
        self.0
            .extend(words.iter().flat_map(|word| word.to_le_bytes()));
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend(text.bytes().chain([0]));
        self
    }

    pub fn place(&mut self, place: Option<&Place>) -> &mut Self {
        match place {
            Some(place) => self.words(&[place.line, place.column]).text(&place.file),
            None => self.words(&[0, 0]).text(""),
        }
    }
}

/// Takes a note's contents apart.
pub(super) struct Decoder<'a>(pub &'a [u8]);

impl<'a> Decoder<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], RomError> {
        let bytes = self.0.split_off(..count);
        bytes.ok_or_else(|| RomError::damaged("a note ends too soon"))
    }

    /// Takes bytes that are followed by padding to a whole word.
    pub fn padded_bytes(&mut self, count: u32) -> Result<&'a [u8], RomError> {
        let bytes = self.bytes(count as usize)?;
        self.bytes((count.wrapping_neg() % 4) as usize)?;
        Ok(bytes)
    }

    pub fn word(&mut self) -> Result<u32, RomError> {
        let bytes = self.bytes(4)?;
        Ok(u32::from_le_bytes(std::array::from_fn(|i| bytes[i])))
    }

    pub fn place(&mut self) -> Result<Option<Place>, RomError> {
        let (line, column, file) = (self.word()?, self.word()?, self.text()?);
        Ok((line != 0).then_some(Place { file, line, column }))
    }

    /// Takes a flag that an older writer leaves out.
    pub fn later_flag(&mut self) -> bool {
        self.word().is_ok_and(|word| word != 0)
    }

    /// Takes a word that must fit a byte.
    pub fn small(&mut self) -> Result<u8, RomError> {
        u8::try_from(self.word()?).map_err(|_| RomError::damaged("a watch has an impossible size"))
    }

    pub fn text(&mut self) -> Result<String, RomError> {
        let length = self.0.iter().take_while(|&&byte| byte != 0).count();
        let bytes = &self.bytes(length + 1)?[..length];
        String::from_utf8(bytes.into()).map_err(|_| {
            let text = crate::text::lossy_name(&bytes[..length.min(40)]);
            RomError::BadManifest(format!(
                "the name \"{text}\" is not UTF-8; save its source file as UTF-8"
            ))
        })
    }
}
