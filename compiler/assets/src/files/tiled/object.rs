//! The objects of a Tiled map, and their properties.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use tiled::{ObjectAlignment, ObjectShape, Properties, PropertyValue};

use super::layers::{Bounds, Leaf};
use crate::recipe::choices;
use crate::{Color, Point, reject};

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
    name: String,
    class: String,
    points: Vec<(i32, i32)>,
    pub(super) leaf: usize,
    /// What to call it in a message.
    title: String,
    properties: BTreeMap<String, PropertyValue>,
    /// Its own properties, as against its tile's.
    own: BTreeSet<String>,
    asked: RefCell<BTreeSet<String>>,
}

/// Adds properties, naming the members of one that is a class as `outer.inner`.
fn gather(prefix: &str, from: &Properties, to: &mut BTreeMap<String, PropertyValue>) {
    for (name, value) in from {
        match value {
            PropertyValue::ClassValue { properties, .. } => {
                gather(&format!("{prefix}{name}."), properties, to);
            }
            _ => _ = to.insert(format!("{prefix}{name}"), value.clone()),
        }
    }
}

/// How many halves of its width and height a tile object's position is from its top left.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    use ObjectAlignment::*;
    let across = match alignment {
        Top | Center | Bottom => 1.0,
        TopRight | Right | BottomRight => 2.0,
        _ => 0.0,
    };
    let down = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 1.0,
        _ => 2.0,
    };
    (across, down)
}

impl Object {
    pub(super) fn new(
        map: &str,
        leaf: &Leaf<'_>,
        from: tiled::Object<'_>,
        origin: (f32, f32),
    ) -> Object {
        let mut object = Object {
            id: from.id(),
            degrees: from.rotation.into(),
            name: from.name.clone(),
            class: from.user_type.clone(),
            leaf: leaf.number,
            ..Object::default()
        };
        let mut x = from.x + leaf.offset.0 - origin.0;
        let mut y = from.y + leaf.offset.1 - origin.1;
        let (mut width, mut height) = (0.0, 0.0);
        match &from.shape {
            ObjectShape::Rect {
                width: w,
                height: h,
            }
            | ObjectShape::Ellipse {
                width: w,
                height: h,
            }
            | ObjectShape::Capsule {
                width: w,
                height: h,
            }
            | ObjectShape::Text {
                width: w,
                height: h,
                ..
            } => (width, height) = (*w, *h),
            ObjectShape::Polyline { points } | ObjectShape::Polygon { points } => {
                let place = |&point: &(f32, f32)| {
                    let at = Point::new(x, y) + Point::from(point).turned(object.degrees);
                    (at.x.round() as i32, at.y.round() as i32)
                };
                object.points = points.iter().map(place).collect();
            }
            _ => {}
        }
        gather("", &from.properties, &mut object.properties);
        object.own = object.properties.keys().cloned().collect();
        if let Some(placed) = from.get_tile() {
            let (across, down) = anchor(placed.get_tileset().object_alignment);
            (x, y) = (x - width * across / 2.0, y - height * down / 2.0);
            object.mirrored = placed.flip_h;
            if let Some(tile) = placed.get_tile() {
                gather("", &tile.properties, &mut object.properties);
                gather("", &from.properties, &mut object.properties);
                if object.class.is_empty() {
                    object.class = tile.user_type.clone();
                }
            }
        }
        [object.x, object.y, object.width, object.height] =
            [x, y, width, height].map(|value| value.round() as i32);
        let name = match object.name.as_str() {
            "" => String::new(),
            name => format!(" \"{name}\""),
        };
        let class = match object.class.as_str() {
            "" => "no class",
            class => class,
        };
        object.title = format!(
            "{map}, layer \"{}\", object {}{name} ({class}, at {}, {})",
            leaf.layer.name, object.id, from.x, from.y
        );
        object
    }

    pub(super) fn for_map(name: &str, map: &tiled::Map, bounds: Bounds) -> Object {
        let mut object = Object {
            width: bounds.columns.saturating_mul(map.tile_width as i32),
            height: bounds.rows.saturating_mul(map.tile_height as i32),
            class: map.user_type.clone(),
            title: name.to_owned(),
            ..Object::default()
        };
        gather("", &map.properties, &mut object.properties);
        object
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
        convert: impl Fn(&'a PropertyValue) -> Option<T>,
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
                PropertyValue::BoolValue(value) => value.to_string(),
                PropertyValue::IntValue(value) => value.to_string(),
                PropertyValue::FloatValue(value) => value.to_string(),
                PropertyValue::StringValue(text) => format!("{text:?}"),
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
            PropertyValue::IntValue(value) => T::try_from(*value).ok(),
            // A new property is a string until its type is changed, which is easy to forget.
            PropertyValue::StringValue(text) => T::try_from(text.trim().parse().ok()?).ok(),
            _ => None,
        })
    }

    /// A number property.
    #[track_caller]
    pub fn float(&self, name: &str) -> f64 {
        self.property(name, "a float", |value| {
            let number = match value {
                PropertyValue::FloatValue(value) => f64::from(*value),
                PropertyValue::IntValue(value) => f64::from(*value),
                PropertyValue::StringValue(text) => text.trim().parse().ok()?,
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
                PropertyValue::BoolValue(value) => Some(*value),
                _ => None,
            })
    }

    /// A string or file property.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        self.property(name, "a string", |value| match value {
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Some(&text[..]),
            _ => None,
        })
    }

    /// A colour property.
    #[track_caller]
    pub fn color(&self, name: &str) -> Color {
        self.property(name, "a color", |value| match value {
            PropertyValue::ColorValue(c) => Some(Color::new(c.red, c.green, c.blue)),
            _ => None,
        })
    }

    /// The value that a string property names, out of `options`.
    #[track_caller]
    pub fn choice<T: Clone>(&self, name: &str, options: &[(&str, T)]) -> T {
        let names: Vec<&str> = options.iter().map(|&(name, _)| name).collect();
        let kind = format!("one of \"{}\"", names.join("\", \""));
        self.property(name, &kind, |value| match value {
            PropertyValue::StringValue(text) => {
                let found = options.iter().find(|(name, _)| *name == text.trim());
                found.map(|(_, value)| value.clone())
            }
            _ => None,
        })
    }

    #[track_caller]
    pub(super) fn link(&self, name: &str) -> u32 {
        self.property(name, "an object", |value| match value {
            PropertyValue::ObjectValue(id) => Some(*id),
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
