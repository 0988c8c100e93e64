//! Aseprite files.

mod blend;
mod document;
mod render;
mod tags;

use std::collections::BTreeMap;
use std::path::Path;

use super::rgba::{Pixel, check_pixels};
use crate::frames::Slice;
use crate::recipe::{choices, read_within, warn};
use crate::{Frames, Tag};
use document::Document;

const MOST_BYTES: u64 = 16 << 20;

/// Reads every visible layer, or only the one that is named.
#[track_caller]
pub(super) fn load(path: &Path, layer: Option<&str>) -> Result<Frames, String> {
    let (bytes, name) = (read_within(path, MOST_BYTES)?, path.display().to_string());
    let in_file = |problem| format!("in {name}, {problem}");
    let document = Document::read(&bytes).map_err(in_file)?;
    let (width, height) = (
        document.width * document.aspect.0,
        document.height * document.aspect.1,
    );
    check_pixels(&name, width as u32, height as u32, document.frames.len())?;
    let alone = layer.map(|layer| find_layer(&document, layer)).transpose();
    let alone = alone.map_err(|problem| format!("{name} {problem}"))?;
    let mut renderer = render::Renderer::new(&document, alone).map_err(in_file)?;

    let (mut pictures, mut has_warned) = (Vec::new(), false);
    for (number, frame) in (1..).zip(&document.frames) {
        let source = format!("frame {number} of {name}");
        let drawn = renderer
            .frame(frame)
            .map_err(|problem| format!("in {source}, {problem}"))?;
        let is_faint = |pixel: &Pixel| (1..128).contains(&pixel[3]);
        if !has_warned && let Some(at) = drawn.pixels.iter().position(is_faint) {
            has_warned = true;
            let (x, y) = (at as i32 % drawn.width, at as i32 / drawn.width);
            warn(match renderer.faded.first() {
                Some(layer) => format!(
                    "in {source}, the layer \"{layer}\" is see-through, and pixels that are less than half opaque are \
                     left out; hide it, and read it with `aseprite_layer` to draw it in a `translucent()` style"
                ),
                None => format!(
                    "in {source}, pixels that are less than half opaque are left out, the first at ({x}, {y}); erase \
                     them, or paint them opaque on a layer of their own and draw that in a `translucent()` style"
                ),
            });
        }
        let picture = drawn.picture();
        pictures.push(
            if document.aspect == (1, 1) {
                picture
            } else {
                picture.resized(width, height)
            }
            .with_source(&source),
        );
    }
    let mut frames = Frames::from(pictures);
    add_tags(&document, &mut frames).map_err(in_file)?;
    add_slices(&document, &mut frames);
    Ok(frames)
}

/// A layer's number, by its name or `"group/name"`.
fn find_layer(document: &Document<'_>, name: &str) -> Result<usize, String> {
    let layers = &document.layers;
    let has_name = |&number: &usize| {
        let (mut rest, mut next) = (name, Some(number));
        while let Some(layer) = next.map(|number| &layers[number]) {
            match rest
                .strip_suffix(&layer.name)
                .map(|before| (before, before.strip_suffix('/')))
            {
                Some(("", _)) => return true,
                Some((_, Some(groups))) => (rest, next) = (groups, layer.group),
                _ => break,
            }
        }
        false
    };
    match (0..layers.len()).filter(has_name).collect::<Vec<_>>()[..] {
        [number] => Ok(number),
        [] => Err(format!(
            "has no layer \"{name}\"; {}",
            choices(name, layers.iter().map(|it| it.name.as_str()))
        )),
        _ => Err(format!(
            "has several layers called \"{name}\"; write \"group/{name}\", or rename one"
        )),
    }
}

/// The names, with `#1`, `#2` and so on after those that are shared.
fn told_apart<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut counts = BTreeMap::<&str, (u32, u32)>::new();
    names
        .clone()
        .for_each(|name| counts.entry(name).or_default().0 += 1);
    let numbered = |name: &'a str| {
        let (total, seen) = counts.entry(name).or_default();
        *seen += 1;
        if *total > 1 {
            format!("{name}#{seen}")
        } else {
            name.to_owned()
        }
    };
    names.map(numbered).collect()
}

fn add_tags(document: &Document<'_>, frames: &mut Frames) -> Result<(), String> {
    let mut playback = tags::Playback::new(&document.tags);
    let names = told_apart(document.tags.iter().map(|tag| tag.name.as_str()));
    for (tag, name) in document.tags.iter().zip(names) {
        let timed = |frame: usize| (frame, document.frames.get(frame).map_or(1, |it| it.millis));
        let steps = playback.order(tag)?.into_iter().map(timed).collect();
        frames.add_tag(Tag {
            name,
            steps,
            loops: tag.passes == 0,
        })?;
    }
    Ok(())
}

/// The first slice that has a pivot gives each frame its own.
fn add_slices(document: &Document<'_>, frames: &mut Frames) {
    let (across, down) = document.aspect;
    let wide = |(x, y): (i32, i32)| (x.saturating_mul(across), y.saturating_mul(down));
    let names = told_apart(document.slices.iter().map(|slice| slice.name.as_str()));
    let mut has_pivots = false;
    for (slice, name) in document.slices.iter().zip(names) {
        let is_shown = |[_, _, width, height]: [i32; 4]| width > 0 && height > 0;
        let boxes = slice.keys.iter().map(|(&frame, key)| {
            let [x, y, width, height] = key.bounds;
            let ((x, y), (width, height)) = (wide((x, y)), wide((width, height)));
            (
                frame as usize,
                is_shown(key.bounds).then_some([x, y, width, height]),
            )
        });
        frames.slices.push(Slice {
            name,
            keys: boxes.collect(),
        });
        let pivots = slice
            .keys
            .iter()
            .filter(|(_, key)| is_shown(key.bounds))
            .filter_map(|(&frame, key)| {
                let (x, y) = key.pivot?;
                Some((
                    frame as usize,
                    wide((
                        key.bounds[0].saturating_add(x),
                        key.bounds[1].saturating_add(y),
                    )),
                ))
            });
        let pivots: Vec<_> = pivots.collect();
        if !has_pivots && !pivots.is_empty() {
            has_pivots = true;
            frames.set_pivots(pivots);
        }
    }
}
