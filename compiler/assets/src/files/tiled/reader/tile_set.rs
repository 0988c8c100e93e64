//! Tile sets.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::node::{FAR, Node};
use super::outline::Outline;
use super::properties::Classes;
use crate::files::rgba::Pixel;
use crate::files::tiled::object::{Properties, Value};

pub struct TileSet {
    pub name: String,
    /// Of the tiles on its sheet.
    pub size: (i32, i32),
    pub margin: i32,
    pub spacing: i32,
    /// As it was saved, or 0. The sheet itself decides.
    pub saved_columns: i32,
    /// How far its tiles are drawn from their cells.
    pub offset: (i32, i32),
    /// How many halves of its width and height a tile object's position is from its top left.
    pub anchor: (f64, f64),
    /// Whether its tiles are drawn at the size of the map's.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// A collection of pictures has none.
    pub sheet: Option<ImageFile>,
    /// Those that have anything of their own.
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ImageFile {
    pub path: PathBuf,
    /// The colour that is clear.
    pub key: Option<Pixel>,
    /// As it was saved, or zeros.
    pub size: (i32, i32),
}

pub struct Tile {
    pub class: String,
    pub properties: Properties,
    pub image: Option<ImageFile>,
    /// The x, y, width and height of its part of its own image. A size of 0 is the whole.
    pub part: [i32; 4],
    /// Each step's tile and milliseconds.
    pub animation: Vec<(u32, u32)>,
    pub shapes: Vec<Outline>,
}

impl ImageFile {
    /// The image of a tile set, tile or layer.
    pub fn of(owner: &Node) -> Result<Option<ImageFile>, String> {
        let Some(image) = owner.child("image") else {
            return Ok(None);
        };
        if image.child("data").is_some() {
            return Err(
                image.problem("this image is inside the file; save it as a PNG file, and use that")
            );
        }
        let key = image.color("trans")?;
        let size = (
            image.number("width", 0..=FAR, 0)?,
            image.number("height", 0..=FAR, 0)?,
        );
        Ok(image
            .path("source")
            .map(|path| ImageFile { path, key, size }))
    }
}

impl TileSet {
    pub fn read(set: &Node, classes: &mut Classes) -> Result<TileSet, String> {
        let side = |name| set.number(name, 0..=i32::from(u16::MAX), 0);
        let offset = |name| {
            set.child("tileoffset")
                .map_or(Ok(0), |it| it.number(name, -FAR..=FAR, 0))
        };
        let alignment = set.get("objectalignment").filter(|&it| it != "unspecified");
        let halves = |first, last| match alignment.unwrap_or("bottomleft") {
            it if it.contains(first) => 0.0,
            it if it.contains(last) => 2.0,
            _ => 1.0,
        };
        let mut tiles = BTreeMap::new();
        for tile in set.all("tile") {
            tiles.insert(
                tile.number("id", 0..=u32::MAX, 0)?,
                Tile::read(tile, classes)?,
            );
        }
        if let Some(old) = set.child("tileproperties") {
            return Err(old.problem("this JSON is from before Tiled 1.2; save it again from Tiled"));
        }
        let (size, sheet) = (
            (side("tilewidth")?, side("tileheight")?),
            ImageFile::of(set)?,
        );
        if sheet.is_some() && size.0.min(size.1) == 0 {
            return Err(
                set.problem("the tile set's tiles have no size; give tilewidth and tileheight")
            );
        }
        Ok(TileSet {
            name: set.string("name").to_owned(),
            size,
            margin: side("margin")?,
            spacing: side("spacing")?,
            saved_columns: set.number("columns", 0..=FAR, 0)?,
            offset: (offset("x")?, offset("y")?),
            anchor: (halves("left", "right"), halves("top", "bottom")),
            fits_grid: set.string("tilerendersize") == "grid",
            keeps_aspect: set.string("fillmode") == "preserve-aspect-fit",
            sheet,
            tiles,
        })
    }
}

impl Tile {
    fn read(tile: &Node, classes: &mut Classes) -> Result<Tile, String> {
        let mut properties = classes.defaults(tile.class())?;
        classes.add_own(tile, &mut properties)?;
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| tile.number(name, 0..=FAR, 0));
        let step = |step: &Node| {
            Ok((
                step.number("tileid", 0..=u32::MAX, 0)?,
                step.number("duration", 0..=u32::MAX, 0)?,
            ))
        };
        let shapes = tile
            .within("objectgroup", "object")
            .map(|it| Outline::read(it, None));
        Ok(Tile {
            class: tile.class().to_owned(),
            properties,
            image: ImageFile::of(tile)?,
            part: [x?, y?, width?, height?],
            animation: tile
                .within("animation", "frame")
                .map(step)
                .collect::<Result<_, String>>()?,
            shapes: shapes.collect::<Result<_, _>>()?,
        })
    }

    /// The names that a flag could ask for, and whether each is set.
    pub fn flags(&self) -> impl Iterator<Item = (&str, bool)> {
        let ticked = self
            .properties
            .iter()
            .filter_map(|(name, value)| match value {
                Value::Bool(is_set) => Some((name.as_str(), *is_set)),
                _ => None,
            });
        ticked.chain((!self.class.is_empty()).then_some((self.class.as_str(), true)))
    }
}
