//! Reads Tiled's files, by its TMX and JSON references.
//!
//! `node` parses either format into one kind of tree, and the modules beside it read that.
//! `stamps` cuts tiles from their images, and `flatten` draws layers of them into the console's.

mod cells;
mod flatten;
mod node;
mod objects;
mod outline;
mod properties;
mod props;
mod stamps;
mod tile_set;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Leaf, Object, TiledMap};
use crate::files::allowance::Allowance;
use crate::files::rgba::Pixel;
use crate::map::MOST_CELLS;
use crate::{Color, TileMap};
use cells::Placed;
use node::Node;
use properties::Classes;
use props::Prop;
use tile_set::{ImageFile, TileSet};

const MOST_PARTS: u64 = 1 << 17;
const MOST_LAYERS: usize = 1024;
/// The bits of a cell that are not flips or turns.
const GID_MASK: u32 = 0x0fff_ffff;

/// What a map shows.
#[derive(Default)]
struct Level {
    /// A tile's width and height.
    tile: (i32, i32),
    /// The top left cell, which only in an infinite map is not (0, 0).
    corner: (i32, i32),
    columns: i32,
    rows: i32,
    parallax_origin: (f32, f32),
    background: Option<Pixel>,
    sets: Vec<TileSet>,
    numbering: Numbering,
    layers: Vec<Layer>,
}

/// Which tile set starts at each number.
#[derive(Default)]
struct Numbering(BTreeMap<u32, usize>);

impl Numbering {
    /// A tile's set, and its number in that.
    fn find(&self, gid: u32) -> Option<(usize, u32)> {
        let (first, &set) = self.0.range(..=gid & GID_MASK).next_back()?;
        Some((set, (gid & GID_MASK) - first))
    }
}

struct Layer {
    name: String,
    look: Look,
    /// In the order that they are drawn.
    cells: Vec<Placed>,
    /// An image layer's, and whether it repeats across and down.
    image: Option<(ImageFile, [bool; 2])>,
    /// An object layer's tiles and texts.
    props: Vec<Prop>,
    /// Whether those are drawn from the top down, rather than in order.
    sorts_props: bool,
}

/// What a layer takes from the groups round it, with its own.
#[derive(Clone)]
struct Look {
    offset: (f32, f32),
    opacity: f64,
    /// Red, green, blue and alpha, from 0 to 1.
    tint: [f64; 4],
    parallax: [f64; 2],
    /// Empty if it is normal.
    blend: String,
}

impl Look {
    const PLAIN: Look = Look {
        offset: (0.0, 0.0),
        opacity: 1.0,
        tint: [1.0; 4],
        parallax: [1.0; 2],
        blend: String::new(),
    };

    fn with(&self, layer: &Node) -> Result<Look, String> {
        let tint = layer.color("tintcolor")?.unwrap_or([255; 4]);
        let factor = |name| layer.number(name, -256.0..=256.0, 1.0);
        // Before Tiled 0.15, an image layer was placed by its x and y.
        let is_old = layer.tag == "imagelayer" && layer.get("offsetx").is_none();
        let [x, y] = if is_old {
            ["x", "y"]
        } else {
            ["offsetx", "offsety"]
        };
        let blend = layer.get("mode").filter(|&mode| mode != "normal");
        Ok(Look {
            offset: (
                self.offset.0 + layer.length(x)?,
                self.offset.1 + layer.length(y)?,
            ),
            opacity: self.opacity * layer.number("opacity", 0.0..=1.0, 1.0)?,
            tint: [0, 1, 2, 3].map(|i| self.tint[i] * f64::from(tint[i]) / 255.0),
            parallax: [
                self.parallax[0] * factor("parallaxx")?,
                self.parallax[1] * factor("parallaxy")?,
            ],
            blend: blend.unwrap_or(&self.blend).chars().take(20).collect(),
        })
    }
}

struct Reader {
    name: String,
    level: Level,
    leaves: Vec<Leaf>,
    classes: Classes,
    /// The tile sets that have files of their own.
    set_files: BTreeMap<PathBuf, usize>,
    templates: BTreeMap<PathBuf, Rc<(Node, Numbering)>>,
    parts: Allowance,
    cells: Allowance,
    corners: Allowance,
}

pub(super) fn load(path: &Path) -> Result<TiledMap, String> {
    let mut parts = Allowance::new(MOST_PARTS, "objects, properties and other parts");
    let map = Node::open(path, "map", &mut parts)?;
    let orientation = map.get("orientation").unwrap_or("of no orientation");
    if orientation != "orthogonal" {
        return Err(map.problem(format!(
            "the map is {orientation:.20}, and the console's tiles lie in rows and columns; in Tiled, set \
             Map > Map Properties > Orientation to Orthogonal"
        )));
    }
    let mut reader = Reader {
        name: path.display().to_string(),
        level: Level::default(),
        leaves: Vec::new(),
        classes: Classes::near(path, &mut parts)?,
        set_files: BTreeMap::new(),
        templates: BTreeMap::new(),
        parts,
        cells: Allowance::new(MOST_CELLS as u64, "cells"),
        corners: Allowance::new(1 << 22, "corners of polygons"),
    };
    let read = reader.read(&map);
    let name = reader.name;
    let (whole, objects) = read.map_err(|problem| match problem.starts_with(&name) {
        true => problem,
        false => format!("in {name}, {problem}"),
    })?;
    let background = map.color("backgroundcolor")?.filter(|color| color[3] > 0);
    reader.level.background = background;
    let tiles = reader.level.sets.iter().flat_map(|set| set.tiles.values());
    Ok(TiledMap {
        flag_names: tiles
            .flat_map(|tile| tile.flags())
            .map(|it| it.0.to_owned())
            .collect(),
        background: background.map_or(Color::CLEAR, |[r, g, b, _]| Color::new(r, g, b)),
        layers: reader.leaves,
        scenery: Box::new(reader.level),
        options: Default::default(),
        name,
        objects,
        whole,
    })
}

impl Reader {
    /// Gives the map as an object, and its objects.
    fn read(&mut self, map: &Node) -> Result<(Object, Vec<Object>), String> {
        let side = |name| map.number(name, 0..=i32::from(u16::MAX), 0);
        self.level.tile = (side("tilewidth")?, side("tileheight")?);
        self.level.parallax_origin = (
            map.length("parallaxoriginx")?,
            map.length("parallaxoriginy")?,
        );
        self.level.numbering = self.read_sets(map)?;
        let mut object_layers = Vec::new();
        self.read_layers(map, &[], &Look::PLAIN, &mut object_layers)?;

        let level = &mut self.level;
        let order = map.string("renderorder");
        let way = |backward| if order.contains(backward) { -1 } else { 1 };
        let (across, down) = (way("left"), way("up"));
        for layer in &mut level.layers {
            layer
                .cells
                .sort_by_key(|cell| (cell.y * down, cell.x * across));
        }
        let cells = level.layers.iter().flat_map(|layer| &layer.cells);
        let (xs, ys) = (cells.clone().map(|cell| cell.x), cells.map(|cell| cell.y));
        let spans = (xs.clone().min().zip(xs.max())).zip(ys.clone().min().zip(ys.max()));
        (level.corner, level.columns, level.rows) =
            match spans.filter(|_| map.is_set("infinite", false)) {
                Some(((left, right), (top, bottom))) => {
                    ((left, top), right - left + 1, bottom - top + 1)
                }
                None => ((0, 0), side("width")?, side("height")?),
            };
        TileMap::check_size(level.columns.into(), level.rows.into())?;

        let (width, height) = (
            level.columns.saturating_mul(level.tile.0),
            level.rows.saturating_mul(level.tile.1),
        );
        let mut whole = Object {
            width,
            height,
            bounds: (0, 0, width, height),
            class: map.string("class").to_owned(),
            title: self.name.clone(),
            properties: self.classes.defaults(map.string("class"))?,
            ..Object::default()
        };
        self.classes.add_own(map, &mut whole.properties)?;
        let mut objects = Vec::new();
        for (number, layer) in object_layers {
            for object in layer.all("object") {
                objects.push(self.read_object(object, number)?);
            }
        }
        Ok((whole, objects))
    }

    /// Reads the tile sets of a map or a template.
    fn read_sets(&mut self, owner: &Node) -> Result<Numbering, String> {
        let mut numbering = Numbering::default();
        for entry in owner.all("tileset") {
            let (file, mut number) = (entry.path("source"), self.level.sets.len());
            match file {
                None => self
                    .level
                    .sets
                    .push(TileSet::read(entry, &mut self.classes)?),
                Some(file) if self.set_files.contains_key(&file) => number = self.set_files[&file],
                Some(file) => {
                    let unread = |problem| {
                        format!(
                            "{} needs a tile set that cannot be read: {problem}",
                            self.name
                        )
                    };
                    let set = Node::open(&file, "tileset", &mut self.parts).map_err(unread)?;
                    self.level
                        .sets
                        .push(TileSet::read(&set, &mut self.classes)?);
                    self.set_files.insert(file, number);
                }
            }
            numbering
                .0
                .insert(entry.number("firstgid", 1..=GID_MASK, 1)?, number);
        }
        Ok(numbering)
    }

    /// Reads the layers of a map or a group, from the back, and lists those that have objects.
    fn read_layers<'a>(
        &mut self,
        group: &'a Node,
        path: &[(String, bool)],
        look: &Look,
        object_layers: &mut Vec<(usize, &'a Node)>,
    ) -> Result<(), String> {
        const KINDS: [&str; 4] = ["group", "layer", "imagelayer", "objectgroup"];
        const LONGEST_NAME: usize = 256;
        for node in group
            .children
            .iter()
            .filter(|it| KINDS.contains(&it.tag.as_str()))
        {
            let name: String = node.string("name").chars().take(LONGEST_NAME).collect();
            let path = [path, &[(name.clone(), node.is_set("visible", true))]].concat();
            let mut layer = Layer {
                name,
                look: look.with(node)?,
                cells: Vec::new(),
                image: None,
                props: Vec::new(),
                sorts_props: node.string("draworder") != "index",
            };
            match node.tag.as_str() {
                "group" => {
                    self.read_layers(node, &path, &layer.look, object_layers)?;
                    continue;
                }
                "objectgroup" => object_layers.push((self.leaves.len(), node)),
                "imagelayer" => {
                    let repeats = ["repeatx", "repeaty"].map(|name| node.is_set(name, false));
                    layer.image = ImageFile::of(node)?.map(|image| (image, repeats));
                }
                _ => self.read_cells(node, &mut layer.cells)?,
            }
            if self.leaves.len() == MOST_LAYERS {
                return Err(
                    node.problem(format!("the map has over {MOST_LAYERS} layers; merge some"))
                );
            }
            self.level.layers.push(layer);
            self.leaves.push(Leaf {
                path,
                has_objects: node.tag == "objectgroup",
                has_pictures: node.tag != "objectgroup",
                is_left_out: false,
            });
        }
        Ok(())
    }

    fn read_cells(&mut self, layer: &Node, to: &mut Vec<Placed>) -> Result<(), String> {
        for data in layer.all("data") {
            for chunk in data.all("chunk") {
                cells::read(layer, data, chunk, &mut self.cells, to)?;
            }
            // An infinite layer with nothing in it has neither chunks nor text.
            if data.child("chunk").is_none() && !data.text.trim().is_empty() {
                cells::read(layer, data, layer, &mut self.cells, to)?;
            }
        }
        match to.iter().find(|cell| self.level.numbering.find(cell.gid).is_none()) {
            Some(cell) => Err(layer.problem(format!(
                "the layer \"{}\" uses tile {}, which is in no tile set; add the missing tile set to the map",
                layer.string("name"),
                cell.gid & GID_MASK
            ))),
            None => Ok(()),
        }
    }
}
