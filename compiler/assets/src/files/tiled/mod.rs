//! Tiled maps.

mod check;
mod layers;
mod object;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};

use layers::{Bounds, Leaf};
pub use object::Object;

use crate::recipe::{choices, read_within};
use crate::{TileMap, reject};

/// A map from Tiled, whose tile layers become [`TileMap`]s and whose objects become the game's own
/// values. An infinite map is cropped to its tiles, and its objects move to match.
pub struct TiledMap {
    name: String,
    map: ::tiled::Map,
    bounds: Bounds,
    flags: Vec<(String, u8)>,
    objects: Vec<Object>,
    whole: Object,
}

/// Reads a `.tmx` file, and the tile sets and templates that it names.
#[track_caller]
pub fn tiled(path: impl AsRef<Path>) -> TiledMap {
    match TiledMap::load(path.as_ref()) {
        Ok(map) => map,
        Err(problem) => reject(problem),
    }
}

/// A path without its `..` steps, and with Windows's separators made portable.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in Path::new(&path.to_string_lossy().replace('\\', "/")).components() {
        let undoable = matches!(tidy.components().next_back(), Some(Component::Normal(_)));
        match part {
            Component::ParentDir if undoable => _ = tidy.pop(),
            Component::CurDir => {}
            _ => tidy.push(part),
        }
    }
    tidy
}

fn read_checked(path: &Path, totals: &mut check::Totals) -> Result<Vec<u8>, String> {
    const MOST_BYTES: u64 = 16 << 20;
    let name = path.display().to_string();
    let text = String::from_utf8(read_within(path, MOST_BYTES)?)
        .map_err(|_| format!("{name} is not UTF-8 text; save it again from Tiled"))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    check::check(&text, &name, totals)?;
    Ok(text.into_bytes())
}

impl TiledMap {
    fn load(path: &Path) -> Result<TiledMap, String> {
        // The loader keeps what it has finished, so only a loop of templates reads a file this often.
        const MOST_READS: usize = 16;
        let name = path.display().to_string();
        let (reads, totals) = (RefCell::new(Vec::new()), RefCell::default());
        let reader = |file: &Path| {
            let (file, mut reads) = (tidy(file), reads.borrow_mut());
            reads.push(file.clone());
            let bytes = match reads.iter().filter(|&read| *read == file).count() {
                ..MOST_READS => read_checked(&file, &mut totals.borrow_mut()),
                _ => Err(format!("{} is its own template; detach it", file.display())),
            };
            bytes.map(Cursor::new).map_err(io::Error::other)
        };
        let loaded = ::tiled::Loader::with_reader(reader).load_tmx_map(path);
        let map = loaded.map_err(|error| match error {
            ::tiled::Error::ResourceLoadingError { path: file, err } if file == path => {
                err.to_string()
            }
            ::tiled::Error::ResourceLoadingError { err, .. } => {
                format!("{name} needs a tile set or template that cannot be read: {err}")
            }
            other => format!("{name} cannot be read ({other}); save it again from Tiled"),
        })?;
        let leaves = layers::leaves(&map);
        let bounds =
            Bounds::of(&map, &leaves).map_err(|problem| format!("in {name}, {problem}"))?;
        let origin = (
            bounds.left as f32 * map.tile_width as f32,
            bounds.top as f32 * map.tile_height as f32,
        );
        let mut objects = Vec::new();
        for leaf in &leaves {
            let found = leaf.layer.as_object_layer().into_iter();
            let found = found.flat_map(|layer| layer.objects());
            objects.extend(found.map(|object| Object::new(&name, leaf, object, origin)));
        }
        Ok(TiledMap {
            whole: Object::for_map(&name, &map, bounds),
            flags: Vec::new(),
            name,
            map,
            bounds,
            objects,
        })
    }

    /// Gives `bits` to every tile whose class is `name`, or whose bool property `name` is ticked.
    pub fn flag(mut self, name: &str, bits: u8) -> TiledMap {
        self.flags.push((name.to_owned(), bits));
        self
    }

    /// The layers that `name` picks: a layer, hidden or not, or what is visible in a group.
    #[track_caller]
    fn pick(&self, name: &str, kind: &str, wanted: impl Fn(&Leaf<'_>) -> bool) -> Vec<Leaf<'_>> {
        let mut leaves = layers::leaves(&self.map);
        leaves.retain(wanted);
        if !leaves.iter().any(|leaf| leaf.depth_of(name).is_some()) {
            let names = leaves.iter().flat_map(|leaf| leaf.path.iter());
            let hint = choices(name, names.map(|(name, _)| name.as_str()));
            reject(format!("{} has no {kind} \"{name}\"; {hint}", self.name));
        }
        leaves.retain(|leaf| {
            leaf.depth_of(name)
                .is_some_and(|at| leaf.shows_within(at + 1))
        });
        leaves
    }

    /// One tile layer, or a group's visible layers merged. Write `"group/layer"` if a name is shared.
    #[track_caller]
    pub fn layer(&self, name: &str) -> TileMap {
        self.flatten(&self.pick(name, "tile layer", |leaf| leaf.has_tiles()))
    }

    /// Every visible tile layer, merged.
    #[track_caller]
    pub fn merged(&self) -> TileMap {
        let mut leaves = layers::leaves(&self.map);
        leaves.retain(|leaf| leaf.has_tiles() && leaf.shows_within(0));
        self.flatten(&leaves)
    }

    /// The map itself, for its size in pixels and its own properties.
    pub fn whole(&self) -> &Object {
        &self.whole
    }

    /// Every object, hidden or not, for checks that span the map.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The object that one of `from`'s object properties points to.
    #[track_caller]
    pub fn linked(&self, from: &Object, property: &str) -> &Object {
        let id = from.link(property);
        match self.objects.iter().find(|object| object.id == id) {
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
        let leaves = self.pick(name, "object layer", |l| {
            l.layer.as_object_layer().is_some()
        });
        let picked = |object: &&Object| leaves.iter().any(|leaf| leaf.number == object.leaf);
        object::read_all(self.objects.iter().filter(picked), convert)
    }
}

/// Every visible tile layer, merged.
impl From<TiledMap> for TileMap {
    #[track_caller]
    fn from(map: TiledMap) -> TileMap {
        map.merged()
    }
}
