//! The bitmaps that a TrueType or OpenType font has for one size, by the EBLC and EBDT tables'
//! specification. The parser crate gives neither their advances nor their lines' height.

use ttf_parser::{Face, GlyphId, Tag};

use crate::{Color, Picture};

const SIZE_BYTES: usize = 48;
const RANGE_BYTES: usize = 8;

pub struct Strike<'a> {
    /// The pixels above and below the baseline in a line of text.
    pub ascent: i32,
    pub descent: i32,
    /// Each run of glyphs, in order: its first and last, and its index.
    ranges: Vec<(usize, usize, &'a [u8])>,
    data: &'a [u8],
}

pub struct Bitmap {
    pub ink: Picture,
    /// Its left and top, from the pen on the baseline.
    pub corner: (i32, i32),
    pub advance: i32,
}

/// A big-endian number.
fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    let bytes = bytes.get(at..)?.get(..width)?;
    Some(
        bytes
            .iter()
            .fold(0, |number, &byte| number << 8 | usize::from(byte)),
    )
}

impl<'a> Strike<'a> {
    /// The font's strike of one bit a pixel for exactly this size.
    pub fn of(face: &Face<'a>, size: u32) -> Option<Strike<'a>> {
        let table = |name: &[u8; 4]| face.raw_face().table(Tag::from_bytes(name));
        let (places, data) = [(b"EBLC", b"EBDT"), (b"bloc", b"bdat")]
            .into_iter()
            .find_map(|(places, data)| table(places).zip(table(data)))?;
        let sizes = places.get(8..)?.as_chunks::<SIZE_BYTES>().0.iter();
        let own = (sizes.take(number(places, 4, 4)?))
            .find(|it| u32::from(it[45]) == size && it[46] == 1)?;
        let list = places.get(number(own, 0, 4)?..)?;
        let ranges = list
            .as_chunks::<RANGE_BYTES>()
            .0
            .iter()
            .take(number(own, 8, 4)?);
        let ranges = ranges.take(face.number_of_glyphs().into()).map(|it| {
            Some((
                number(it, 0, 2)?,
                number(it, 2, 2)?,
                list.get(number(it, 4, 4)?..)?,
            ))
        });
        let mut ranges: Vec<_> = ranges.collect::<Option<_>>()?;
        ranges.sort_by_key(|range| range.0);
        // Fonts differ on the descender's sign, and some give only how far their glyphs reach.
        let line = |at: usize| (i32::from(own[at] as i8), i32::from(own[at + 1] as i8).abs());
        let given = [line(16), line(24)].into_iter().find(|&it| it != (0, 0));
        let (ascent, descent) = given.unwrap_or((size as i32, 0));
        Some(Strike {
            ascent,
            descent,
            ranges,
            data,
        })
    }

    /// A glyph's bitmap, unless it has none, or one that is put together from others.
    pub fn glyph(&self, id: GlyphId) -> Option<Bitmap> {
        let (format, shared, bytes) = self.find(id.0.into())?;
        let (metrics, bits) = match format {
            1 | 2 => bytes.split_at_checked(5)?,
            5 => (shared, bytes),
            6 | 7 => bytes.split_at_checked(8)?,
            _ => return None,
        };
        let &[height, width, left, top, advance] = metrics.first_chunk()?;
        let row_bits = match format {
            1 | 6 => usize::from(width).next_multiple_of(8),
            _ => width.into(),
        };
        let bits = bits.get(..(row_bits * usize::from(height)).div_ceil(8))?;
        let ink = Picture::from_fn(width.into(), height.into(), |x, y| {
            let bit = y as usize * row_bits + x as usize;
            match bits[bit / 8] << (bit % 8) & 0x80 {
                0 => Color::CLEAR,
                _ => Color::WHITE,
            }
        });
        Some(Bitmap {
            ink,
            corner: ((left as i8).into(), (top as i8).into()),
            advance: advance.into(),
        })
    }

    /// A glyph's format, the metrics that its whole range may share, and its bytes.
    fn find(&self, id: usize) -> Option<(usize, &'a [u8], &'a [u8])> {
        let before = self.ranges.partition_point(|range| range.0 <= id);
        let &(first, _, index) = self.ranges[..before].last().filter(|range| id <= range.1)?;
        let (kind, list) = (number(index, 0, 2)?, index.get(8..)?);
        let offsets = |at: usize, step: usize, width: usize| {
            Some(number(list, at, width)?..number(list, at + step, width)?)
        };
        let evenly = |place: usize| {
            let size = number(list, 0, 4)?;
            Some(size.checked_mul(place)?..size.checked_mul(place + 1)?)
        };
        let key = (id as u16).to_be_bytes();
        let span = match kind {
            1 => offsets(4 * (id - first), 4, 4),
            2 => evenly(id - first),
            3 => offsets(2 * (id - first), 2, 2),
            4 => {
                let pairs = list
                    .get(4..)?
                    .as_chunks::<4>()
                    .0
                    .get(..number(list, 0, 4)?)?;
                let place = pairs.binary_search_by(|pair| pair[..2].cmp(&key)).ok()?;
                offsets(6 + 4 * place, 4, 2)
            }
            5 => {
                let ids = list
                    .get(16..)?
                    .as_chunks::<2>()
                    .0
                    .get(..number(list, 12, 4)?)?;
                evenly(ids.binary_search(&key).ok()?)
            }
            _ => None,
        }?;
        let shared = list.get(4..).filter(|_| matches!(kind, 2 | 5));
        let bytes = self.data.get(number(index, 4, 4)?..)?.get(span)?;
        Some((number(index, 2, 2)?, shared.unwrap_or_default(), bytes))
    }
}
