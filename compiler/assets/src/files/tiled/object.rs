//! The objects of a Tiled map, and their properties.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use crate::recipe::choices;
use crate::{Color, reject};

/// An object of a Tiled map. Whatever is missing or wrong in it fails the build, with a message
/// that names the map and the object.
#[derive(Debug, Default)]
pub struct Object {
    /// Its number in Tiled.
    pub id: u32,
    /// The left of its box, in pixels, before any rotation.
    pub x: i32,
    /// The top of its box.
    pub y: i32,
    /// The width of its box: 0 for a point.
    pub width: i32,
    /// The height of its box.
    pub height: i32,
    /// Its clockwise turn.
    pub degrees: f64,
    /// Whether it is a tile that is mirrored left to right.
    pub mirrored: bool,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) points: Vec<(i32, i32)>,
    pub(super) bounds: (i32, i32, i32, i32),
    pub(super) layer: usize,
    /// Its number among its layer's objects that have a look, if it is one of them.
    pub(super) prop: Option<usize>,
    /// What to call it in a message.
    pub(super) title: String,
    pub(super) properties: Properties,
    /// Its own properties, as against its tile's and its class's.
    pub(super) own: BTreeSet<String>,
    pub(super) asked: RefCell<BTreeSet<String>>,
}

/// The members of a class are named `outer.inner`, and the items of a list `outer.0` and so on.
pub(super) type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(Arc<str>),
    Color(Color),
    Object(u32),
}

impl Object {
    /// The box round it as the editor shows it, turned or not, as (x, y, width, height).
    pub fn bounds(&self) -> (i32, i32, i32, i32) {
        self.bounds
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, or its tile's.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The corners of a polyline or polygon, in the map's pixels.
    #[track_caller]
    pub fn points(&self) -> &[(i32, i32)] {
        if self.points.is_empty() {
            self.reject("it has no path; draw it with Tiled's Insert Polygon tool");
        }
        &self.points
    }

    /// Fails the build, naming the map and this object: the hook for a game's own checks.
    #[track_caller]
    pub fn reject(&self, problem: impl Display) -> ! {
        reject(format!("{}: {problem}", self.title))
    }

    /// Fails the build because the game has no use for this object's class.
    #[track_caller]
    pub fn unknown(&self) -> ! {
        self.reject("the game does not know this class; correct it in Tiled, or add it to the game")
    }

    /// Whether it has a property. Use it for those that are optional.
    pub fn has(&self, name: &str) -> bool {
        self.asked.borrow_mut().insert(name.to_owned());
        self.properties.contains_key(name)
    }

    #[track_caller]
    fn property<'a, T>(
        &'a self,
        name: &str,
        kind: &str,
        convert: impl Fn(&'a Value) -> Option<T>,
    ) -> T {
        if !self.has(name) {
            let hint = choices(name, self.properties.keys().map(String::as_str));
            self.reject(format!(
                "it needs a property \"{name}\" that is {kind}; {hint}"
            ));
        }
        let value = &self.properties[name];
        let Some(converted) = convert(value) else {
            let found = match value {
                Value::Bool(value) => value.to_string(),
                Value::Int(value) => value.to_string(),
                Value::Float(value) => value.to_string(),
                Value::Text(text) => format!("{text:?}"),
                _ => "of another type".to_owned(),
            };
            self.reject(format!("its \"{name}\" is {found}; make it {kind}"));
        };
        converted
    }

    /// A whole-number property, which must fit the type asked for.
    #[track_caller]
    pub fn int<T: TryFrom<i32>>(&self, name: &str) -> T {
        let kind = format!("an int that fits {}", std::any::type_name::<T>());
        self.property(name, &kind, |value| match value {
            Value::Int(value) => T::try_from(*value).ok(),
            // A new property is a string until its type is changed, which is easy to forget.
            Value::Text(text) => T::try_from(text.trim().parse().ok()?).ok(),
            _ => None,
        })
    }

    /// A number property.
    #[track_caller]
    pub fn float(&self, name: &str) -> f64 {
        self.property(name, "a float", |value| {
            let number = match value {
                Value::Float(value) => f64::from(*value),
                Value::Int(value) => f64::from(*value),
                Value::Text(text) => text.trim().parse().ok()?,
                _ => return None,
            };
            number.is_finite().then_some(number)
        })
    }

    /// A bool property, which is false if it is missing.
    #[track_caller]
    pub fn bool(&self, name: &str) -> bool {
        self.has(name)
            && self.property(name, "a bool", |value| match value {
                Value::Bool(value) => Some(*value),
                _ => None,
            })
    }

    /// A string or file property.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        self.property(name, "a string", |value| match value {
            Value::Text(text) => Some(&text[..]),
            _ => None,
        })
    }

    /// A colour property.
    #[track_caller]
    pub fn color(&self, name: &str) -> Color {
        self.property(name, "a color", |value| match value {
            Value::Color(color) => Some(*color),
            _ => None,
        })
    }

    /// The value that a string property names, out of `options`.
    #[track_caller]
    pub fn choice<T: Clone>(&self, name: &str, options: &[(&str, T)]) -> T {
        let names: Vec<&str> = options.iter().map(|&(name, _)| name).collect();
        let kind = format!("one of \"{}\"", names.join("\", \""));
        self.property(name, &kind, |value| match value {
            Value::Text(text) => {
                let found = options.iter().find(|(name, _)| *name == text.trim());
                found.map(|(_, value)| value.clone())
            }
            _ => None,
        })
    }

    #[track_caller]
    pub(super) fn link(&self, name: &str) -> u32 {
        self.property(name, "an object", |value| match value {
            Value::Object(id) => Some(*id),
            // In JSON, a class's members have no types.
            Value::Int(id) => u32::try_from(*id).ok(),
            _ => None,
        })
    }
}

/// Converts objects, and refuses any property that the conversion never asked for.
#[track_caller]
pub(super) fn read_all<'a, T>(
    objects: impl Iterator<Item = &'a Object> + Clone,
    convert: impl FnMut(&Object) -> T,
) -> Vec<T> {
    let mut convert = convert;
    let values = objects.clone().map(&mut convert).collect();
    for object in objects {
        let asked = object.asked.borrow();
        let is_note = |name: &&String| name.starts_with('_');
        if let Some(unread) = object.own.difference(&asked).find(|name| !is_note(name)) {
            let hint = choices(unread, asked.iter().map(String::as_str));
            let hint = hint.replacen("it has", "it reads", 1);
            object.reject(format!(
                "the game does not read its property \"{unread}\" ({hint}); correct or remove \
                 it, or start its name with _ to keep it as a note"
            ));
        }
    }
    values
}
