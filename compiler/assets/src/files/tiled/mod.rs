//! Tiled maps.

mod object;
#[cfg(feature = "tiled")]
mod reader;

use std::collections::BTreeSet;
use std::path::Path;

pub use object::Object;

use super::import;
use crate::recipe::{choices, or_reject, searched};
use crate::{Color, Picture, TileMap, reject};

/// A map from Tiled, whose tile and image layers become [`TileMap`]s and whose objects become the
/// game's own values. An infinite map is cropped to its tiles, and its objects move to match.
pub struct TiledMap {
    name: String,
    layers: Vec<Leaf>,
    scenery: Box<dyn Scenery + Send>,
    options: Options,
    /// What `flag` can ask for.
    flag_names: BTreeSet<String>,
    objects: Vec<Object>,
    whole: Object,
    background: Color,
}

/// A layer that is not a group.
struct Leaf {
    /// The name and visibility of each group round it, outermost first, and then its own.
    path: Vec<(String, bool)>,
    has_objects: bool,
    /// Whether it is of tiles or an image, or has objects that are tiles or text.
    has_pictures: bool,
    is_left_out: bool,
}

/// The pictures in a map's layers.
trait Scenery {
    /// Merges layers, given by their numbers, into one map. What is see-through in them is blended
    /// with the map's background colour if they lie `on_background`.
    #[track_caller]
    fn flatten(
        &self,
        layers: &[usize],
        on_background: bool,
        options: &Options,
    ) -> Result<TileMap, String>;

    /// A tile object, as it is flipped, stretched and turned.
    fn picture_of(&self, object: &Object) -> Result<Picture, String>;
}

#[derive(Default)]
struct Options {
    flags: Vec<(String, u8)>,
    clipped: bool,
    opaque: bool,
    without_parallax: bool,
    without_animations: bool,
    without_shapes: bool,
}

/// Reads a `.tmx` or `.tmj` file, the tile sets and templates that it names, and the classes of the
/// nearest `.tiled-project` in its folder or above.
#[track_caller]
pub fn tiled(path: impl AsRef<Path>) -> TiledMap {
    or_reject(import!("tiled", path.as_ref(), reader::load(path.as_ref())))
}

impl Leaf {
    /// Where in its path `name`, or the last part of `"group/name"`, is.
    fn depth_of(&self, name: &str) -> Option<usize> {
        let names: Vec<&str> = self.path.iter().map(|(name, _)| name.as_str()).collect();
        let ends_at = |at: usize| (0..=at).any(|from| names[from..=at].join("/") == name);
        (0..names.len()).find(|&at| name.ends_with(names[at]) && ends_at(at))
    }

    /// Whether all of its path from `depth` on is visible.
    fn shows_within(&self, depth: usize) -> bool {
        self.path[depth..].iter().all(|&(_, visible)| visible)
    }
}

impl TiledMap {
    /// Gives `bits` to every tile whose class is `name`, or whose bool property `name` is ticked.
    /// The build fails if no map that asks for `name` has such a class or property.
    #[track_caller]
    pub fn flag(mut self, name: &str, bits: u8) -> TiledMap {
        let missing = || {
            let hint = choices(name, self.flag_names.iter().map(String::as_str));
            format!(
                "no tile of {} has a class or bool property \"{name}\"; {hint}",
                self.name
            )
        };
        searched(
            name,
            self.flag_names.get(name).map(drop).ok_or_else(missing),
        );
        self.options.flags.push((name.to_owned(), bits));
        self
    }

    /// Leaves a layer or a group out of [`TiledMap::merged`] and [`TiledMap::layer`]. Its objects
    /// can still be read.
    #[track_caller]
    pub fn without(mut self, name: &str) -> TiledMap {
        for number in self.pick(name, "layer", |_| true) {
            self.layers[number].is_left_out = true;
        }
        self
    }

    /// Leaves out whatever is drawn beyond the map's edges.
    pub fn clipped(mut self) -> TiledMap {
        self.options.clipped = true;
        self
    }

    /// Leaves out all blending: layers are opaque, and each pixel is opaque or clear.
    pub fn opaque(mut self) -> TiledMap {
        self.options.opaque = true;
        self
    }

    /// Leaves out the layers' parallax, so that all move with the camera.
    pub fn without_parallax(mut self) -> TiledMap {
        self.options.without_parallax = true;
        self
    }

    /// Leaves out the tiles' animations.
    pub fn without_animations(mut self) -> TiledMap {
        self.options.without_animations = true;
        self
    }

    /// Leaves out the tiles' collision shapes.
    pub fn without_shapes(mut self) -> TiledMap {
        self.options.without_shapes = true;
        self
    }

    /// The layers that `name` picks: a layer, hidden or not, or what is visible in a group.
    #[track_caller]
    fn pick(&self, name: &str, kind: &str, wanted: impl Fn(&Leaf) -> bool) -> Vec<usize> {
        let leaves = || (0..).zip(&self.layers).filter(|(_, leaf)| wanted(leaf));
        if !leaves().any(|(_, leaf)| leaf.depth_of(name).is_some()) {
            let names = leaves().flat_map(|(_, leaf)| &leaf.path);
            let hint = choices(name, names.map(|(name, _)| name.as_str()));
            reject(format!("{} has no {kind} \"{name}\"; {hint}", self.name));
        }
        let shows = |leaf: &Leaf| {
            leaf.depth_of(name)
                .is_some_and(|at| leaf.shows_within(at + 1))
        };
        leaves()
            .filter(|(_, leaf)| shows(leaf))
            .map(|it| it.0)
            .collect()
    }

    #[track_caller]
    fn flatten(&self, mut layers: Vec<usize>, on_background: bool) -> TileMap {
        layers.retain(|&number| !self.layers[number].is_left_out);
        let map = self.scenery.flatten(&layers, on_background, &self.options);
        or_reject(map.map_err(|problem| format!("in {}, {problem}", self.name)))
    }

    /// One layer of tiles, an image or tile objects, or a group's visible layers merged. Write
    /// `"group/layer"` if a name is shared.
    #[track_caller]
    pub fn layer(&self, name: &str) -> TileMap {
        let layers = self.pick(name, "tile or image layer", |leaf| leaf.has_pictures);
        self.flatten(layers, false)
    }

    /// Every visible tile, image and tile object, merged.
    #[track_caller]
    pub fn merged(&self) -> TileMap {
        let shown = (0..)
            .zip(&self.layers)
            .filter(|(_, leaf)| leaf.shows_within(0));
        self.flatten(shown.map(|it| it.0).collect(), true)
    }

    /// The picture of one of its tile objects, flipped, stretched and turned as the editor shows it,
    /// without its layer's tint and opacity.
    #[track_caller]
    pub fn picture_of(&self, object: &Object) -> Picture {
        match self.scenery.picture_of(object) {
            Ok(picture) => picture,
            Err(problem) => object.reject(problem),
        }
    }

    /// The map itself, for its size in pixels and its own properties.
    pub fn whole(&self) -> &Object {
        &self.whole
    }

    /// The map's background colour, or [`Color::CLEAR`] if it has none.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Every object, hidden or not, for checks that span the map.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The object that one of `from`'s object properties points to.
    #[track_caller]
    pub fn linked(&self, from: &Object, property: &str) -> &Object {
        let id = from.link(property);
        match self
            .objects
            .iter()
            .find(|object| object.id == id && id != 0)
        {
            Some(object) => object,
            None => from.reject(format!("its \"{property}\" points to no object; pick one")),
        }
    }

    /// Turns every object into one of the game's own values. A property that `convert` does not
    /// read is an error, since it is most likely misspelt.
    #[track_caller]
    pub fn read_objects<T>(&self, convert: impl FnMut(&Object) -> T) -> Vec<T> {
        object::read_all(self.objects.iter(), convert)
    }

    /// As [`TiledMap::read_objects`], for one object layer or group.
    #[track_caller]
    pub fn read_layer<T>(&self, name: &str, convert: impl FnMut(&Object) -> T) -> Vec<T> {
        let layers = self.pick(name, "object layer", |leaf| leaf.has_objects);
        let picked = |object: &&Object| layers.binary_search(&object.layer).is_ok();
        object::read_all(self.objects.iter().filter(picked), convert)
    }
}

/// Every visible tile, image and tile object, merged.
impl From<TiledMap> for TileMap {
    #[track_caller]
    fn from(map: TiledMap) -> TileMap {
        map.merged()
    }
}
