//! The cells of tile layers.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;

use super::Allowance;
use super::node::{FAR, Node};

/// A cell that is not empty.
#[derive(Clone, Copy)]
pub struct Placed {
    pub x: i32,
    pub y: i32,
    /// The tile's number among all of the map's, and its flips.
    pub gid: u32,
}

/// Adds the cells of a layer's data, or of one chunk of it, whose place and size `area` has.
pub fn read(
    layer: &Node,
    data: &Node,
    area: &Node,
    allowance: &mut Allowance,
    to: &mut Vec<Placed>,
) -> Result<(), String> {
    let side = |name| area.number(name, 0..=i32::from(u16::MAX), 0);
    let (width, height) = (side("width")?, side("height")?);
    let (left, top) = (
        area.number("x", -FAR..=FAR, 0)?,
        area.number("y", -FAR..=FAR, 0)?,
    );
    let holder = if area.tag == "chunk" { area } else { data };
    let refuse = |problem: &dyn Display| {
        holder.problem(format!("the layer \"{}\" {problem}", layer.string("name")))
    };
    let wanted = width as usize * height as usize;
    (allowance.spend(wanted as u64))
        .map_err(|over| refuse(&format_args!("is {width}×{height}, so {over}")))?;
    let gids = decode(holder.text.trim(), data, wanted).map_err(|problem| refuse(&problem))?;
    if gids.len() != wanted {
        let amount = if gids.len() < wanted { "few" } else { "many" };
        return Err(refuse(&format_args!(
            "has too {amount} cells for its size of {width}×{height}; save the map again from Tiled"
        )));
    }
    let placed = (0..)
        .zip(gids)
        .filter(|&(_, gid)| gid & super::GID_MASK != 0);
    to.extend(placed.map(|(i, gid)| Placed {
        x: left + i % width,
        y: top + i / width,
        gid,
    }));
    Ok(())
}

/// The numbers in some data, of which little more than is `wanted` are unpacked.
fn decode(text: &str, data: &Node, wanted: usize) -> Result<Vec<u32>, String> {
    let unknown = || {
        Err("is in an unknown format; in Tiled, set Map > Map Properties > Tile Layer Format to CSV".to_owned())
    };
    let damaged =
        |error: &dyn Display| format!("has damaged data ({error}); save the map again from Tiled");
    match data.string("encoding") {
        "base64" => {}
        "" | "csv" => {
            let parse = |(i, field): (usize, &str)| {
                let field = field.trim();
                field
                    .parse()
                    .map_err(|_| format!("has {field:.16?} for cell {}; make it a number", i + 1))
            };
            return text
                .split_terminator(',')
                .take(wanted + 1)
                .enumerate()
                .map(parse)
                .collect();
        }
        _ => return unknown(),
    }
    let packed = base64::engine::general_purpose::STANDARD
        .decode(text.split_whitespace().collect::<String>());
    let packed = &packed.map_err(|error| damaged(&error))?[..];
    let unpacker: Box<dyn Read> = match data.string("compression") {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|e| damaged(&e))?)
        }
        _ => return unknown(),
    };
    let mut bytes = Vec::new();
    let read = unpacker.take(wanted as u64 * 4 + 4).read_to_end(&mut bytes);
    read.map_err(|error| damaged(&error))?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word))
        .collect())
}
