//! The smallest named parts of some watches, such as `score` and `ghosts[].pos.x`.

use std::collections::HashMap;

use vblank_rom::{Field, Shape, Watch};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Variable;
use crate::Console;

/// A longer path is cut, and stands for all that is under it.
const MOST_PATH_BYTES: usize = 200;
/// The name of all the leaves past the limit.
const THE_REST: &str = "…";

/// A leaf is a number, a `bool`, an enum's variant or a pool's length. In an array or a pool, it
/// is that part of every item.
#[derive(Clone, Debug, Default)]
pub struct Leaves {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    roots: Vec<Node>,
}

/// It mirrors a shape. An enum's parts are its variants, and theirs are their fields.
#[derive(Clone, Debug, Default)]
struct Node {
    leaf: Option<usize>,
    parts: Vec<Node>,
}

impl Leaves {
    /// How many have names of their own.
    pub(crate) const MOST: usize = 4096;

    /// The leaves of these watches, in the order that they are hashed.
    pub fn new(watches: &[Watch]) -> Self {
        let mut leaves = Self::default();
        let root = |watch: &Watch| leaves.node(&joined("", &watch.name), &watch.shape);
        leaves.roots = watches.iter().map(root).collect();
        leaves
    }

    /// Their paths.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Hashes each of the leaves of the console's own watches. One with no value just now, as in
    /// an empty pool, gets 0.
    pub fn hash(&self, console: &Console, hashes: &mut Vec<u64>) {
        hashes.clear();
        hashes.resize(self.names.len(), 0);
        for (watch, root) in console.rom().manifest().watches.iter().zip(&self.roots) {
            root.hash(Variable::of(console, watch), hashes);
        }
    }

    fn node(&mut self, path: &str, shape: &Shape) -> Node {
        let leaf = match shape {
            Shape::Struct { .. } | Shape::Array { .. } | Shape::Opaque => None,
            Shape::List { .. } => Some(self.number(&joined(path, ".len"))),
            _ => Some(self.number(path)),
        };
        let parts = match shape {
            Shape::Struct { fields } => self.fields(path, fields),
            Shape::Array { element, .. } | Shape::List { element, .. } => {
                vec![self.node(&joined(path, "[]"), element)]
            }
            Shape::Enum { variants, .. } => (variants.iter())
                .map(|variant| Node {
                    leaf: None,
                    parts: self.fields(path, &variant.fields),
                })
                .collect(),
            _ => Vec::new(),
        };
        Node { leaf, parts }
    }

    fn fields(&mut self, path: &str, fields: &[Field]) -> Vec<Node> {
        let path = joined(path, ".");
        let node = |field: &Field| self.node(&joined(&path, &field.name), &field.shape);
        fields.iter().map(node).collect()
    }

    fn number(&mut self, path: &str) -> usize {
        let is_full = self.names.len() >= Self::MOST && !self.numbers.contains_key(path);
        let name = Some(path.trim()).filter(|name| !is_full && !name.is_empty());
        let name = name.unwrap_or(THE_REST);
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }
}

fn joined(path: &str, more: &str) -> String {
    let room = MOST_PATH_BYTES.saturating_sub(path.len());
    [path, &more[..more.floor_char_boundary(room)]].concat()
}

impl Node {
    fn hash(&self, variable: Variable<'_>, hashes: &mut [u64]) {
        if let Some(hash) = self.leaf.map(|leaf| &mut hashes[leaf]) {
            let number = variable.length().unwrap_or(variable).number();
            let number = number.unwrap_or(0).to_le_bytes();
            *hash = xxh3_64_with_seed(variable.variant().map_or(&number, str::as_bytes), *hash);
        }
        match variable.shape {
            Shape::Struct { fields } => self.hash_fields(variable, fields, hashes),
            Shape::Enum { variants, .. } => {
                let live = variable.live_variant();
                let mut variants = variants.iter().zip(&self.parts);
                if let Some((live, node)) =
                    variants.find(|it| live.is_some_and(|l| l.tag == it.0.tag))
                {
                    node.hash_fields(variable, &live.fields, hashes);
                }
            }
            _ => (variable.items().into_iter().flatten())
                .for_each(|item| self.parts[0].hash(item, hashes)),
        }
    }

    fn hash_fields<'a>(&self, variable: Variable<'a>, fields: &'a [Field], hashes: &mut [u64]) {
        for (field, node) in fields.iter().zip(&self.parts) {
            node.hash(variable.field(field), hashes);
        }
    }
}
