//! A first pass over each of Tiled's files.
//!
//! The `tiled` crate gives no line numbers, and trusts the sizes that a file claims. This pass
//! finds, with their lines, the faults that it would panic on, hang on or pass over.

use std::io::Read;

use base64::Engine;
use quick_xml::events::{BytesStart, Event};
use vblank_rom::video::cell;

use crate::map::MOST_CELLS;

const DEEPEST: usize = 64;
const MOST_TILES: i64 = 1 << 18;
const MOST_ELEMENTS: i64 = 1 << 17;
/// An infinite layer is kept in whole squares with this side.
const CHUNK_SIDE: i64 = 16;
const FLIPS: u32 = cell::FLIP_X | cell::FLIP_Y | cell::FLIP_DIAGONAL;

/// What a map has claimed so far, with its tile sets and templates.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    elements: i64,
    tiles: i64,
    cells: i64,
}

#[derive(Default)]
struct Checker {
    totals: Totals,
    depth: usize,
    lowest_gid: Option<i64>,
    /// The current tile set's, which its image must be larger than.
    margin: i64,
    layer: String,
    encoding: String,
    compression: String,
    infinite: bool,
    /// The size of the layer or chunk that is open.
    size: (i64, i64),
    /// The cells that it takes in memory.
    footprint: i64,
    text: String,
}

/// Checks a map, a tile set or a template.
pub(super) fn check(text: &str, name: &str, totals: &mut Totals) -> Result<(), String> {
    if !text.trim_start().starts_with('<') {
        return Err(format!(
            "{name} is not in Tiled's XML format; in Tiled, save maps as .tmx and tile sets as .tsx"
        ));
    }
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut checker = Checker {
        totals: *totals,
        ..Checker::default()
    };
    let mut opened_at = 0;
    loop {
        let position = reader.buffer_position();
        let outcome = match reader.read_event() {
            Ok(Event::Start(element)) => {
                opened_at = position;
                checker.open(&element)
            }
            Ok(Event::End(element)) => checker.close(element.name().as_ref()),
            Ok(Event::Text(piece)) => checker.gather(&piece),
            Ok(Event::CData(piece)) => checker.gather(&piece),
            Ok(Event::Eof) if checker.depth == 0 => {
                *totals = checker.totals;
                return Ok(());
            }
            Ok(Event::Eof) => {
                opened_at = text.trim_end().len();
                Err("the file is cut short; save it again from Tiled".into())
            }
            Ok(_) => Ok(()),
            Err(error) => {
                opened_at = position;
                Err(format!("{error}; mend it, or save it again from Tiled"))
            }
        };
        if let Err(problem) = outcome {
            let breaks = text.bytes().take(opened_at).filter(|&byte| byte == b'\n');
            return Err(format!("{name}, line {}: {problem}", breaks.count() + 1));
        }
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> String {
    let found = element.try_get_attribute(name).ok().flatten();
    found.map_or(String::new(), |a| String::from_utf8_lossy(&a.value).into())
}

/// A whole-number attribute within `least..=most`, or `least.max(0)` if it is absent.
fn number(element: &BytesStart<'_>, name: &str, least: i64, most: i64) -> Result<i64, String> {
    let text = attribute(element, name);
    match text.parse() {
        Ok(value) if (least..=most).contains(&value) => Ok(value),
        _ if text.is_empty() => Ok(least.max(0)),
        _ => Err(format!(
            "{name} is \"{text}\"; make it a whole number from {least} to {most}"
        )),
    }
}

/// A run of cells, widened to the edges of the chunks that it touches.
fn whole_chunks(start: i64, length: i64) -> i64 {
    (start.rem_euclid(CHUNK_SIDE) + length + CHUNK_SIDE - 1) / CHUNK_SIDE * CHUNK_SIDE
}

impl Checker {
    fn open(&mut self, element: &BytesStart<'_>) -> Result<(), String> {
        const FAR: i64 = 1 << 20;
        self.text.clear();
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(format!(
                "things are nested over {DEEPEST} deep; ungroup some"
            ));
        }
        self.totals.elements += 1;
        if self.totals.elements > MOST_ELEMENTS {
            return Err(format!(
                "the map has over {MOST_ELEMENTS} objects, properties and other parts; split it"
            ));
        }
        let side = |name| number(element, name, 0, u16::MAX.into());
        match element.name().as_ref() {
            b"map" => {
                let orientation = attribute(element, "orientation");
                if orientation != "orthogonal" {
                    return Err(format!(
                        "the map is {orientation}, and the console's tiles are square; in Tiled, \
                         set Map > Map Properties > Orientation to Orthogonal"
                    ));
                }
                self.infinite = attribute(element, "infinite") == "1";
            }
            b"tileset" => {
                self.totals.tiles += number(element, "tilecount", 0, MOST_TILES)?;
                if self.totals.tiles > MOST_TILES {
                    return Err(format!(
                        "the map's tile sets have over {MOST_TILES} tiles; remove some from it"
                    ));
                }
                number(element, "tilewidth", 1, u16::MAX.into())?;
                number(element, "tileheight", 1, u16::MAX.into())?;
                side("spacing")?;
                self.margin = side("margin")?;
                let first = number(element, "firstgid", 1, (!FLIPS).into())?;
                self.lowest_gid = Some(self.lowest_gid.map_or(first, |gid| gid.min(first)));
            }
            b"image" => _ = number(element, "width", std::mem::take(&mut self.margin), FAR)?,
            b"layer" => {
                self.layer = attribute(element, "name");
                self.size = (side("width")?, side("height")?);
                self.footprint = self.size.0 * self.size.1;
            }
            b"data" => {
                self.encoding = attribute(element, "encoding");
                self.compression = attribute(element, "compression");
            }
            b"chunk" => {
                let [x, y] = ["x", "y"].map(|name| number(element, name, -FAR, FAR));
                self.size = (side("width")?, side("height")?);
                self.footprint = whole_chunks(x?, self.size.0) * whole_chunks(y?, self.size.1);
            }
            _ => {}
        }
        Ok(())
    }

    fn gather(&mut self, text: &[u8]) -> Result<(), String> {
        self.text += &String::from_utf8_lossy(text);
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<(), String> {
        self.depth = self.depth.saturating_sub(1);
        if name
            != if self.infinite {
                &b"chunk"[..]
            } else {
                b"data"
            }
        {
            return Ok(());
        }
        let (layer, (width, height)) = (&self.layer, self.size);
        self.totals.cells += self.footprint;
        if self.totals.cells > MOST_CELLS {
            return Err(format!(
                "with the {width}×{height} of \"{layer}\", the layers have over {MOST_CELLS} \
                 cells, which is more than a ROM holds; make the map smaller"
            ));
        }
        let wanted = (width * height) as usize;
        let gids = self.gids(wanted);
        let gids = gids.map_err(|problem| format!("the layer \"{layer}\" {problem}"))?;
        if gids.len() != wanted {
            let amount = if gids.len() < wanted { "few" } else { "many" };
            return Err(format!(
                "the layer \"{layer}\" has too {amount} cells for its size of {width}×{height}; \
                 save the map again from Tiled"
            ));
        }
        let orphan = |gid: &u32| (1..self.lowest_gid.unwrap_or(i64::MAX)).contains(&(*gid).into());
        match gids.iter().map(|gid| gid & !FLIPS).find(orphan) {
            Some(gid) => Err(format!(
                "the layer \"{layer}\" uses tile {gid}, which is in no tile set; add the missing \
                 tile set to the map"
            )),
            None => Ok(()),
        }
    }

    /// The tile numbers of the data that has just ended, unpacking little more than is `wanted`.
    fn gids(&self, wanted: usize) -> Result<Vec<u32>, String> {
        let unknown = || {
            Err(
                "is in an unknown or old format; in Tiled, set Map > Map Properties > Tile Layer \
                 Format to CSV"
                    .to_owned(),
            )
        };
        let damaged = |error: &dyn std::fmt::Display| {
            format!("has damaged data ({error}); save the map again from Tiled")
        };
        if self.encoding == "csv" {
            let parse = |(i, field): (usize, &str)| {
                let field = field.trim();
                let problem = |_| format!("has {field:.16?} for cell {}; make it a number", i + 1);
                field.parse().map_err(problem)
            };
            return self.text.split(',').enumerate().map(parse).collect();
        } else if self.encoding != "base64" {
            return unknown();
        }
        let packed = base64::engine::general_purpose::STANDARD.decode(self.text.trim());
        let packed = &packed.map_err(|error| damaged(&error))?[..];
        let unpacker: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => Box::new(zstd::Decoder::with_buffer(packed).map_err(|e| damaged(&e))?),
            _ => return unknown(),
        };
        let mut bytes = Vec::new();
        let read = unpacker.take(wanted as u64 * 4 + 4).read_to_end(&mut bytes);
        read.map_err(|error| damaged(&error))?;
        let words = bytes.as_chunks().0.iter();
        Ok(words.map(|&word| u32::from_le_bytes(word)).collect())
    }
}
