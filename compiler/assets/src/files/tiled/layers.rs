//! Tiled's tree of layers, and its tile layers flattened into maps.

use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use tiled::{ChunkData, Layer, LayerType, Map, PropertyValue, TileLayer};
use vblank_rom::video::cell;

use super::{TiledMap, tidy};
use crate::files::bitmap::try_load;
use crate::{Color, Picture, TileMap, reject};

/// A layer that is not a group.
pub(super) struct Leaf<'map> {
    pub number: usize,
    pub layer: Layer<'map>,
    /// The name and visibility of each group round it, outermost first, and then its own.
    pub path: Vec<(String, bool)>,
    /// In pixels, its groups' included.
    pub offset: (f32, f32),
}

/// Every layer, from the back.
pub(super) fn leaves(map: &Map) -> Vec<Leaf<'_>> {
    fn visit<'map>(
        layer: Layer<'map>,
        mut path: Vec<(String, bool)>,
        (x, y): (f32, f32),
        leaves: &mut Vec<Leaf<'map>>,
    ) {
        path.push((layer.name.clone(), layer.visible));
        let offset = (x + layer.offset_x, y + layer.offset_y);
        match layer.layer_type() {
            LayerType::Group(group) => {
                for inner in group.layers() {
                    visit(inner, path.clone(), offset, leaves);
                }
            }
            _ => leaves.push(Leaf {
                number: leaves.len(),
                layer,
                path,
                offset,
            }),
        }
    }
    let mut leaves = Vec::new();
    for layer in map.layers() {
        visit(layer, Vec::new(), (0.0, 0.0), &mut leaves);
    }
    leaves
}

impl Leaf<'_> {
    pub fn has_tiles(&self) -> bool {
        self.layer.as_tile_layer().is_some()
    }

    /// Where in its path `name`, or the last part of `"group/name"`, is.
    pub fn depth_of(&self, name: &str) -> Option<usize> {
        let names: Vec<&str> = self.path.iter().map(|(name, _)| name.as_str()).collect();
        (0..names.len()).find(|&at| (0..=at).any(|from| names[from..=at].join("/") == name))
    }

    /// Whether all of its path from `depth` on is visible.
    pub fn shows_within(&self, depth: usize) -> bool {
        self.path[depth..].iter().all(|&(_, visible)| visible)
    }
}

/// The cells that all of a map's layers share.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub columns: i32,
    pub rows: i32,
}

impl Bounds {
    pub fn of(map: &Map, leaves: &[Leaf<'_>]) -> Result<Bounds, String> {
        let (mut low, mut high) = ([i32::MAX; 2], [i32::MIN; 2]);
        for leaf in leaves {
            let Some(TileLayer::Infinite(layer)) = leaf.layer.as_tile_layer() else {
                continue;
            };
            let side = ChunkData::WIDTH as i32;
            for ((chunk_x, chunk_y), chunk) in layer.chunks() {
                let cells = (0..side * side).map(|i| (i % side, i / side));
                for (x, y) in cells.filter(|&(x, y)| chunk.get_tile(x, y).is_some()) {
                    let (x, y) = (chunk_x * side + x, chunk_y * side + y);
                    low = [low[0].min(x), low[1].min(y)];
                    high = [high[0].max(x), high[1].max(y)];
                }
            }
        }
        let ([left, top], [columns, rows]) = match low[0] <= high[0] {
            true => (
                low,
                [0, 1].map(|axis| i64::from(high[axis] - low[axis] + 1)),
            ),
            false => ([0, 0], [map.width, map.height].map(i64::from)),
        };
        TileMap::check_size(columns, rows)?;
        Ok(Bounds {
            left,
            top,
            columns: columns as i32,
            rows: rows as i32,
        })
    }
}

/// A tile set's number, a tile's number in it, and its flips.
type Placed = (usize, u32, u32);

/// Pictures that have been read, by file.
type Images = FxHashMap<PathBuf, Picture>;

impl TiledMap {
    /// Merges layers into one map. A cell takes the flags of all its tiles.
    #[track_caller]
    pub(super) fn flatten(&self, leaves: &[Leaf<'_>]) -> TileMap {
        let (name, width, height) = (&self.name, self.map.tile_width, self.map.tile_height);
        if width != height || ![4, 8, 16].contains(&width) {
            reject(format!(
                "{name} has {width}×{height} tiles, and the console's are 4×4, 8×8 or 16×16; \
                 change the size in Map > Map Properties"
            ));
        }
        let (size, bounds) = (width as i32, self.bounds);
        if let Some(leaf) = leaves.iter().find(|leaf| leaf.offset != (0.0, 0.0)) {
            reject(format!(
                "in {name}, the layer \"{}\" is offset by {:?}; set its offset to 0, and scroll \
                 it in the game",
                leaf.layer.name, leaf.offset
            ));
        }
        let mut map = TileMap::new(size, bounds.columns, bounds.rows);
        let (mut images, mut known) = (Images::default(), FxHashMap::<Vec<Placed>, u32>::default());
        for i in 0..bounds.columns * bounds.rows {
            let (x, y) = (
                bounds.left + i % bounds.columns,
                bounds.top + i / bounds.columns,
            );
            let (names, stack): (Vec<_>, Vec<_>) = (leaves.iter())
                .filter_map(|leaf| Some((&leaf.layer.name, placed(leaf, x, y)?)))
                .unzip();
            map.cells_mut()[i as usize] = match known.entry(stack) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let (mut merged, mut flags) = (None::<Picture>, 0);
                    for (&tile, layer) in entry.key().iter().zip(names) {
                        let (picture, own_flags) = match self.tile(tile, &mut images) {
                            Ok(tile) => tile,
                            Err(problem) => reject(format!(
                                "in {name}, cell ({x}, {y}) of the layer \"{layer}\" {problem}"
                            )),
                        };
                        merged = Some(merged.map_or(picture.clone(), |m| m.with(&picture, 0, 0)));
                        flags |= own_flags;
                    }
                    *entry.insert(merged.map_or(0, |picture| map.cell_for(&picture, flags)))
                }
            };
        }
        self.name_tiles(&mut map, &mut images);
        map
    }

    /// Lets cart code ask for the first tile of each class, whether or not the map shows it yet.
    #[track_caller]
    fn name_tiles(&self, map: &mut TileMap, images: &mut Images) {
        for (number, set) in self.map.tilesets().iter().enumerate() {
            let mut classed: Vec<_> = set.tiles().filter(|t| !t.1.user_type.is_empty()).collect();
            classed.sort_by_key(|&(id, _)| id);
            for (id, tile) in classed {
                // A tile set may also hold pictures of objects, which are no use as tiles.
                if map.find_tile(&tile.user_type).is_err()
                    && let Ok((picture, flags)) = self.tile((number, id, 0), images)
                {
                    let cell = map.cell_for(&picture, flags);
                    map.name(&tile.user_type, cell);
                }
            }
        }
    }

    /// A tile's picture and flags.
    fn tile(&self, (set, id, flips): Placed, images: &mut Images) -> Result<(Picture, u8), String> {
        let set = &self.map.tilesets()[set];
        let used = format!("uses tile {id} of the tile set \"{}\"", set.name);
        let missing = || format!("{used}, which has no such tile; erase it, or restore the tile");
        let tile = set.get_tile(id).ok_or_else(missing)?;
        let image = tile
            .image
            .as_ref()
            .or(set.image.as_ref())
            .ok_or_else(missing)?;
        let whole = match images.entry(tidy(&image.source)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let loaded = try_load(entry.key());
                let loaded = loaded.map_err(|problem| format!("{used}, but {problem}"))?;
                let key = image.transparent_colour;
                entry.insert(loaded.keyed(
                    key.map_or(Color::CLEAR, |key| Color::new(key.red, key.green, key.blue)),
                ))
            }
        };
        let [x, y, width, height] = match (&tile.image, &tile.image_rect) {
            (Some(_), Some(part)) => [part.x, part.y, part.width, part.height].map(i64::from),
            (Some(_), None) => [0, 0, whole.width(), whole.height()].map(i64::from),
            (None, _) => {
                let columns = set.columns.max(1);
                let start = |at: u32, side: u32| {
                    i64::from(set.margin) + i64::from(at) * i64::from(side + set.spacing)
                };
                let (x, y) = (
                    start(id % columns, set.tile_width),
                    start(id / columns, set.tile_height),
                );
                [x, y, set.tile_width.into(), set.tile_height.into()]
            }
        };
        let size = i64::from(self.map.tile_width);
        if (width, height) != (size, size) {
            return Err(format!(
                "{used}, which is {width}×{height}; use {size}×{size} tiles in tile layers, and \
                 objects for larger things"
            ));
        }
        if x < 0 || y < 0 || x + size > whole.width().into() || y + size > whole.height().into() {
            return Err(format!(
                "{used}, which lies outside {}; reload the tile set in Tiled",
                whole.name()
            ));
        }
        let ticked = |name| tile.properties.get(name) == Some(&PropertyValue::BoolValue(true));
        let flags = (self.flags.iter())
            .filter(|(name, _)| tile.user_type == *name || ticked(name))
            .fold(0, |flags, (_, bits)| flags | bits);
        let picture = whole.cropped(x as i32, y as i32, size as i32, size as i32);
        Ok((picture.as_in_cell(flips), flags))
    }
}

fn placed(leaf: &Leaf<'_>, x: i32, y: i32) -> Option<Placed> {
    let tile = leaf.layer.as_tile_layer()?.get_tile(x, y)?;
    let flips = (u32::from(tile.flip_h) * cell::FLIP_X)
        | (u32::from(tile.flip_v) * cell::FLIP_Y)
        | (u32::from(tile.flip_d) * cell::FLIP_DIAGONAL);
    Some((tile.tileset_index(), tile.id(), flips))
}
