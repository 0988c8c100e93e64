//! Adobe's Glyph Bitmap Distribution Format.

use std::collections::BTreeMap;

use encoding_rs::Encoding;

use super::{Foundry, LARGEST};
use crate::{Color, Picture, Typeface};

const SAVE: &str = "mend it, or save the font again";

/// The lines of the header or of one glyph: each one's number and values, by its first word.
#[derive(Default)]
struct Fields<'a>(BTreeMap<&'a str, (usize, &'a str)>);

impl Fields<'_> {
    fn numbers<const N: usize>(&self, name: &str) -> Result<Option<[i32; N]>, String> {
        let Some(&(line, values)) = self.0.get(name) else {
            return Ok(None);
        };
        let numbers: Option<Vec<i32>> = values
            .split_whitespace()
            .take(N)
            .map(|it| it.trim_matches('"').parse().ok())
            .collect();
        let fits = |it: &[i32; N]| {
            name == "ENCODING" || it.iter().all(|it| (-LARGEST..=LARGEST).contains(it))
        };
        let numbers = numbers.and_then(|it| it.try_into().ok()).filter(fits);
        numbers.map(Some).ok_or_else(|| {
            format!("line {line} needs {N} whole numbers, of up to {LARGEST} pixels; {SAVE}")
        })
    }

    fn text(&self, name: &str) -> String {
        self.0
            .get(name)
            .map_or("", |it| it.1)
            .trim_matches('"')
            .to_uppercase()
    }
}

pub fn read(text: &str) -> Result<Typeface, String> {
    const KNOWN: [&str; 8] = [
        "FONTBOUNDINGBOX",
        "FONT_ASCENT",
        "FONT_DESCENT",
        "CHARSET_REGISTRY",
        "CHARSET_ENCODING",
        "ENCODING",
        "DWIDTH",
        "BBX",
    ];
    let split = |(number, line): (usize, _)| {
        let (word, rest) = str::split_once(line, char::is_whitespace).unwrap_or((line, ""));
        (number, word, rest.trim())
    };
    let text = text.replace("\r\n", "\n");
    let mut lines = (1..)
        .zip(text.split(['\n', '\r']).map(str::trim))
        .map(split)
        .filter(|it| !["", "COMMENT"].contains(&it.1));
    if lines.next().is_none_or(|(_, word, _)| word != "STARTFONT") {
        return Err(
            "this is not a BDF font; save it as one, or read a TTF or OTF file with `load_font`"
                .into(),
        );
    }
    let (mut header, mut fields, mut font) = (Fields::default(), Fields::default(), None);
    while let Some((line, word, rest)) = lines.next() {
        match (word, &mut font) {
            ("SIZE", _)
                if rest
                    .split_whitespace()
                    .nth(3)
                    .is_some_and(|bits| bits != "1") =>
            {
                return Err(format!(
                    "line {line} gives the font shades of grey; save it with one bit a pixel"
                ));
            }
            ("STARTCHAR", None) => {
                header = std::mem::take(&mut fields);
                let [_, height, _, bottom] = header.numbers("FONTBOUNDINGBOX")?.unwrap_or_default();
                let [ascent] = header.numbers("FONT_ASCENT")?.unwrap_or([height + bottom]);
                let [descent] = header.numbers("FONT_DESCENT")?.unwrap_or([-bottom]);
                font = Some((Foundry::new(ascent, descent)?, Charset::of(&header)?));
            }
            ("STARTCHAR", _) => fields = Fields::default(),
            ("BITMAP", Some((foundry, charset))) => {
                let [width, height, left, bottom] = fields
                    .numbers("BBX")?
                    .or(header.numbers("FONTBOUNDINGBOX")?)
                    .unwrap_or_default();
                let [advance] = fields
                    .numbers("DWIDTH")?
                    .or(header.numbers("DWIDTH")?)
                    .unwrap_or([width]);
                foundry
                    .pixels
                    .spend((width.max(0) * height.max(0)) as u64 / 4)?;
                let mut ink = Picture::new(width.max(0), height.max(0));
                for y in (0..height).filter(|_| width > 0) {
                    let (line, digits, _) = lines.next().unwrap_or((line, "", ""));
                    for x in 0..width {
                        let digit = digits
                            .as_bytes()
                            .get(x as usize / 4)
                            .and_then(|&it| char::from(it).to_digit(16));
                        let digit = digit.ok_or_else(|| {
                            format!(
                                "line {line} needs a row of {width} pixels, in hexadecimal; {SAVE}"
                            )
                        })?;
                        ink.set(
                            x,
                            y,
                            if digit << (x % 4) & 8 != 0 {
                                Color::WHITE
                            } else {
                                Color::CLEAR
                            },
                        );
                    }
                }
                let [code] = fields.numbers("ENCODING")?.unwrap_or([-1]);
                for character in charset.characters(code) {
                    foundry.add(character, &ink, (left, bottom + height), advance)?;
                }
            }
            ("ENDFONT", _) => {
                return font
                    .ok_or(format!("there are no glyphs; {SAVE}"))?
                    .0
                    .finish(0);
            }
            _ if KNOWN.contains(&word) => _ = fields.0.insert(word, (line, rest)),
            _ => {}
        }
    }
    Err("the font is cut short; copy or save it again".into())
}

/// What a font's numbers mean.
enum Charset {
    Unicode,
    /// ASCII with a yen sign and an overline, and narrow katakana.
    JisRoman,
    /// With what to set in each code to have it in that encoding.
    Other(&'static Encoding, u16),
}

impl Charset {
    fn of(header: &Fields<'_>) -> Result<Charset, String> {
        let (registry, part) = (
            header.text("CHARSET_REGISTRY"),
            header.text("CHARSET_ENCODING"),
        );
        let name = format!("{registry}-{part}");
        Ok(match registry.split('.').next().unwrap_or_default() {
            "" | "ISO10646" | "UNICODE" | "FONTSPECIFIC" | "ASCII" | "ISO646" => Charset::Unicode,
            "ISO8859" if part == "1" => Charset::Unicode,
            "JISX0201" => Charset::JisRoman,
            "JISX0208" => Charset::Other(encoding_rs::EUC_JP, 0x8080),
            "GB2312" => Charset::Other(encoding_rs::GBK, 0x8080),
            "KSC5601" | "KSX1001" => Charset::Other(encoding_rs::EUC_KR, 0x8080),
            _ => {
                let label = name.replace("ISO8859", "ISO-8859");
                let known = [&label, &part, &registry]
                    .iter()
                    .find_map(|it| Encoding::for_label(it.as_bytes()));
                let unknown = || {
                    format!(
                        "the character set {name:.40} is not known; save the font as ISO10646, which is Unicode"
                    )
                };
                Charset::Other(known.ok_or_else(unknown)?, 0)
            }
        })
    }

    /// The characters that a code's glyph stands for.
    fn characters(&self, code: i32) -> impl Iterator<Item = char> {
        /// Characters of JIS X 0208 as Windows types them, and as the standard has them.
        const JIS_TWINS: [(char, char); 7] = [
            ('\u{ff5e}', '\u{301c}'),
            ('\u{2225}', '\u{2016}'),
            ('\u{ff0d}', '\u{2212}'),
            ('\u{2015}', '\u{2014}'),
            ('\u{ffe0}', '¢'),
            ('\u{ffe1}', '£'),
            ('\u{ffe2}', '¬'),
        ];
        let own = self.character(code);
        let is_jis = matches!(self, Charset::Other(it, _) if *it == encoding_rs::EUC_JP);
        let twin = JIS_TWINS.iter().find(|it| is_jis && own == Some(it.0));
        own.into_iter().chain(twin.map(|it| it.1))
    }

    fn character(&self, code: i32) -> Option<char> {
        let (encoding, high_bits) = match (self, code) {
            (Charset::Unicode, _) => return char::from_u32(code.try_into().ok()?),
            (Charset::JisRoman, 0x5c) => return Some('¥'),
            (Charset::JisRoman, 0x7e) => return Some('‾'),
            (Charset::JisRoman, _) => (encoding_rs::SHIFT_JIS, 0),
            (&Charset::Other(encoding, high_bits), _) => (encoding, high_bits),
        };
        let bytes = (u16::try_from(code).ok()? | high_bits).to_be_bytes();
        let text = encoding.decode_without_bom_handling_and_without_replacement(
            &bytes[usize::from(bytes[0] == 0)..],
        )?;
        text.chars().next()
    }
}
