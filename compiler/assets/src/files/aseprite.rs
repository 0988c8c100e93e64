//! Aseprite files.

use std::io::{self, Read};
use std::path::Path;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{self, AsepriteFile, LayerSelection};

use super::rgba::{Rgba, check_pixels};
use crate::picture::MOST_PIXELS;
use crate::recipe::read_within;
use crate::{Frames, Picture, Tag};

const MOST_BYTES: u64 = 16 << 20;
const MOST_CHUNKS: u64 = 1 << 18;
const MOST_FRAMES: u64 = 4096;
const MOST_LAYERS: u64 = 256;
const MOST_TAGS: u64 = 1024;
const MOST_CEL_PIXELS: u64 = 4 * MOST_PIXELS;
/// In all tags together, with their repeats played out.
const MOST_STEPS: u64 = 1 << 20;

pub(super) fn load(path: &Path) -> Result<Frames, String> {
    let (mut frames, tags) = parts(path)?;
    for tag in tags {
        frames
            .add_tag(tag)
            .map_err(|problem| format!("in {}, {problem}", path.display()))?;
    }
    Ok(frames)
}

fn damaged(name: &str, part: &str) -> String {
    format!("{name} is damaged or cut short, in {part}; save it again from Aseprite")
}

fn check_count(name: &str, count: u64, most: u64, what: &str) -> Result<(), String> {
    if count <= most {
        return Ok(());
    }
    Err(format!(
        "{name} has over {most} {what}; split it into smaller files"
    ))
}

fn parts(path: &Path) -> Result<(Frames, Vec<Tag>), String> {
    let (bytes, name) = (read_within(path, MOST_BYTES)?, path.display().to_string());
    check(&bytes, &name)?;
    let mut file = AsepriteFile::load(&bytes).map_err(|_| damaged(&name, "its cels or palette"))?;
    check_count(&name, file.tags.len() as u64, MOST_TAGS, "tags")?;
    let steps = |tag: &loader::Tag| tag.range.len() as u64 * u64::from(tag.repeat.unwrap_or(2));
    let steps = file.tags.iter().map(steps).sum();
    check_count(&name, steps, MOST_STEPS, "steps in its tags")?;
    let pictures = (0..file.frames.len()).map(|number| render(&mut file, number, &name));
    let mut frames = Frames::from(pictures.collect::<Result<Vec<Picture>, String>>()?);
    let keys = file.slices().iter().filter_map(|s| s.slice_keys.first());
    if let Some((key, pivot)) = keys.filter_map(|key| Some((key, key.pivot?))).next() {
        frames = frames.pivot(key.x.saturating_add(pivot.x), key.y.saturating_add(pivot.y));
    }
    Ok((frames, file.tags.iter().map(|t| tag(&file, t)).collect()))
}

/// Refuses what the loader would misread, or spend unbounded memory on.
fn check(bytes: &[u8], name: &str) -> Result<(), String> {
    const MAGIC: [u8; 2] = 0xa5e0_u16.to_le_bytes();
    if bytes.get(4..6) != Some(&MAGIC) {
        return Err(format!(
            "{name} is not an Aseprite file; save it as .aseprite, or read it with `load_picture`"
        ));
    }
    check_count(
        name,
        claimed_chunks(bytes),
        MOST_CHUNKS,
        "cels and other parts",
    )?;
    let raw = parse_raw_file(bytes).map_err(|_| damaged(name, "its list of frames"))?;
    let (width, height) = (raw.header.width.into(), raw.header.height.into());
    check_pixels(name, width, height, raw.frames.len())?;
    if raw.frames.len() != usize::from(raw.header.frames) || raw.frames.is_empty() {
        return Err(damaged(name, &format!("frame {}", raw.frames.len() + 1)));
    }
    check_count(name, raw.frames.len() as u64, MOST_FRAMES, "frames")?;
    let (mut layers, mut cel_pixels) = (Vec::new(), 0);
    let pixel_size = raw.header.color_depth.pixel_size().unwrap_or(0) as u64;
    for (number, frame) in (1..).zip(&raw.frames) {
        for chunk in &frame.chunks {
            if let Chunk::Layer(layer) = chunk {
                check_layer(layer).map_err(|problem| format!("in {name}, {problem}"))?;
                layers.push(layer.name);
                check_count(name, layers.len() as u64, MOST_LAYERS, "layers")?;
            } else if let Chunk::Cel(cel) = chunk {
                let layer = layers.get(usize::from(cel.layer_index));
                let layer = layer.ok_or_else(|| damaged(name, &format!("frame {number}")))?;
                let CelContent::Image(image) = &cel.content else {
                    continue;
                };
                let (width, height) = (u32::from(image.width), u32::from(image.height));
                check_pixels(
                    &format!("a cel in frame {number} of {name}"),
                    width,
                    height,
                    1,
                )?;
                cel_pixels += u64::from(width * height);
                check_count(name, cel_pixels, MOST_CEL_PIXELS, "pixels in its cels")?;
                if !holds(image, u64::from(width * height) * pixel_size) {
                    return Err(damaged(name, &format!("frame {number}, layer \"{layer}\"")));
                }
            }
        }
    }
    Ok(())
}

/// How many chunks the frames' headers promise. Parsed, each takes many times its bytes.
fn claimed_chunks(bytes: &[u8]) -> u64 {
    const FILE_HEADER: usize = 128;
    const FRAME_HEADER: usize = 16;
    let (mut rest, mut total) = (bytes.get(FILE_HEADER..).unwrap_or_default(), 0);
    while let Some(header) = rest.first_chunk::<FRAME_HEADER>() {
        let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
        let (size, old_count, count) = (word(0) as usize, word(1) >> 16, word(3));
        total += u64::from(if count == 0 { old_count } else { count });
        rest = rest.get(size.max(FRAME_HEADER)..).unwrap_or_default();
    }
    total
}

fn check_layer(layer: &LayerChunk<'_>) -> Result<(), String> {
    let problem = match (layer.layer_type, layer.blend_mode) {
        (_, BlendMode::Unknown(_)) => "has an unknown blend mode; in Aseprite, set it to Normal",
        (LayerType::Normal | LayerType::Group, _) => return Ok(()),
        _ => "is a tilemap; in Aseprite, convert it to an ordinary layer",
    };
    Err(format!("the layer \"{}\" {problem}", layer.name))
}

/// Whether a cel's pixels come to exactly `size` bytes.
fn holds(image: &Image<'_>, size: u64) -> bool {
    if !image.compressed {
        return image.data.len() as u64 == size;
    }
    let mut unpacked = flate2::bufread::ZlibDecoder::new(image.data).take(size + 1);
    io::copy(&mut unpacked, &mut io::sink()).is_ok_and(|count| count == size)
}

/// Whether each layer shows: it and every group round it are visible, and it is not a reference.
fn shown(layers: &[LayerChunk<'_>]) -> Vec<bool> {
    // The loader's own constant for this flag is wrong.
    const REFERENCE: u16 = 64;
    let mut groups: Vec<bool> = Vec::new();
    let shows = |layer: &LayerChunk<'_>| {
        groups.truncate(layer.child_level.into());
        let own = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE == 0;
        groups.push(own);
        groups.iter().all(|&visible| visible)
    };
    layers.iter().map(shows).collect()
}

/// Draws one cel at a time, because the loader knows nothing of groups, cel opacity, z-indices or
/// background layers.
fn render(file: &mut AsepriteFile<'_>, number: usize, name: &str) -> Result<Picture, String> {
    const LAYER_OPACITY_IS_VALID: u32 = 1;
    let (width, height) = file.size();
    let mut rgba = vec![0; usize::from(width) * usize::from(height) * 4];
    let shown = shown(&file.file.layers);
    let cels = file.file.frames[number].cels.iter().flatten();
    let mut cels: Vec<_> = (cels.zip(file.frames[number].cels.clone()))
        .filter(|(_, cel)| shown[cel.layer_index])
        .map(|(chunk, cel)| (cel, chunk.z_index, chunk.opacity))
        .collect();
    cels.sort_by_key(|&(cel, z, _)| (cel.layer_index as i32 + i32::from(z), z));
    for (cel, _, cel_opacity) in cels {
        let layer = &file.file.layers[cel.layer_index];
        let opacity = match file.file.header.flags & LAYER_OPACITY_IS_VALID {
            0 => 255,
            _ => u32::from(layer.opacity),
        };
        file.layers[cel.layer_index].opacity = (opacity * u32::from(cel_opacity) / 255) as u8;
        if let Some(palette) = &mut file.file.palette {
            let key = &mut palette.colors[usize::from(file.file.header.transparent_index)];
            key.alpha = 255 * u8::from(layer.flags.contains(LayerFlags::BACKGROUND));
        }
        let bad = |_| {
            damaged(
                name,
                &format!("frame {}, layer \"{}\"", number + 1, layer.name),
            )
        };
        // The loader would panic on a cel that does not unpack.
        let mut trial = vec![0; usize::from(cel.size.0) * usize::from(cel.size.1) * 4];
        file.load_image(cel.image_index, &mut trial).map_err(bad)?;
        let only = (0..shown.len()).map(|index| index == cel.layer_index);
        let only = LayerSelection::Mask(only.collect());
        file.render_frame(number, &mut rgba, &only).map_err(bad)?;
    }
    let source = format!("frame {} of {name}", number + 1);
    let (width, height, pixels) = (width.into(), height.into(), rgba.as_chunks().0.to_vec());
    Ok(Rgba {
        width,
        height,
        pixels,
    }
    .picture()
    .with_source(&source))
}

fn tag(file: &AsepriteFile<'_>, tag: &loader::Tag) -> Tag {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut pass: Vec<usize> = tag.range.clone().map(usize::from).collect();
    if matches!(tag.direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let bounces = matches!(tag.direction, PingPong | PingPongReverse) && pass.len() > 1;
    let passes = tag.repeat.unwrap_or(1 + u16::from(bounces));
    let mut order = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        order.extend(&pass[usize::from(bounces)..]);
    }
    if bounces && tag.repeat.is_none() {
        order.pop();
    }
    let millis = |frame: usize| file.frames.get(frame).map_or(1, |f| f.duration.into());
    Tag {
        name: tag.name.clone(),
        steps: order.into_iter().map(|f| (f, millis(f))).collect(),
        loops: tag.repeat.is_none(),
    }
}
