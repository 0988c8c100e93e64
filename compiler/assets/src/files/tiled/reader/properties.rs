//! Custom properties, and the defaults that a project's classes give them.

use std::collections::BTreeMap;
use std::path::Path;

use super::Allowance;
use super::node::{Node, color};
use crate::Color;
use crate::files::tiled::object::{Properties, Value};
use crate::recipe::names_in;

const MOST_PROPERTIES: u64 = 1 << 19;
const DEEPEST: usize = 16;

/// Reads properties, and keeps count of them.
pub struct Classes {
    /// Each class's members.
    classes: BTreeMap<String, std::rc::Rc<[Node]>>,
    allowance: Allowance,
}

impl Classes {
    /// Those of the nearest project in the map's folder or above it.
    pub fn near(map: &Path, parts: &mut Allowance) -> Result<Classes, String> {
        let mut classes = BTreeMap::new();
        for folder in map.ancestors().skip(1) {
            let mut names = names_in(folder);
            names.retain(|name| name.ends_with(".tiled-project") && !name.starts_with('.'));
            let name = match &names[..] {
                [] => continue,
                [name] => name,
                [one, other, ..] => {
                    let map = map.display();
                    return Err(format!(
                        "{map} could take its classes from {one} or {other}; move one"
                    ));
                }
            };
            let project = Node::open(&folder.join(name), "project", parts)?;
            for class in project
                .all("propertyType")
                .filter(|it| it.string("type") == "class")
            {
                classes.insert(
                    class.string("name").into(),
                    class.all("member").cloned().collect(),
                );
            }
            // Before Tiled 1.9, objects' classes had a file of their own, which need not exist yet.
            if let Some(path) = project.path("objectTypesFile")
                && let (Some(folder), Some(name)) = (path.parent(), path.file_name())
                && names_in(folder).iter().any(|other| name == other.as_str())
            {
                for class in Node::open(&path, "objecttypes", parts)?.all("objecttype") {
                    let members = class
                        .all("property")
                        .chain(class.within("properties", "property"));
                    classes.insert(class.string("name").into(), members.cloned().collect());
                }
            }
            break;
        }
        let allowance =
            Allowance::new(MOST_PROPERTIES, "properties, with those that are inherited");
        Ok(Classes { classes, allowance })
    }

    /// What a thing of this class has until it is given its own.
    pub fn defaults(&mut self, class: &str) -> Result<Properties, String> {
        let mut properties = Properties::new();
        self.add_defaults(class, "", 0, &mut properties)?;
        Ok(properties)
    }

    /// The properties that are saved with an element.
    pub fn saved(&mut self, owner: &Node) -> Result<Properties, String> {
        let mut properties = Properties::new();
        self.add_saved(owner, "", false, &mut properties)?;
        Ok(properties)
    }

    /// Adds those that are saved with an element, over the defaults of any that are classes.
    pub fn add_own(&mut self, owner: &Node, to: &mut Properties) -> Result<(), String> {
        self.add_saved(owner, "", true, to)
    }

    pub fn inherit(&mut self, from: &Properties, to: &mut Properties) -> Result<(), String> {
        for (name, value) in from {
            self.insert(name.clone(), value.clone(), to)?;
        }
        Ok(())
    }

    fn insert(&mut self, name: String, value: Value, to: &mut Properties) -> Result<(), String> {
        self.allowance.spend(1 + name.len() as u64 / 64)?;
        to.insert(name, value);
        Ok(())
    }

    fn add_defaults(
        &mut self,
        class: &str,
        prefix: &str,
        depth: usize,
        to: &mut Properties,
    ) -> Result<(), String> {
        for member in self.classes.get(class).cloned().unwrap_or_default().iter() {
            if depth > DEEPEST {
                return Err(member.problem(format!(
                    "the class \"{class}\" holds itself; remove that member"
                )));
            }
            let name = format!("{prefix}{}", member.string("name"));
            self.add(member, name, Some(depth + 1), to)?;
        }
        Ok(())
    }

    fn add_saved(
        &mut self,
        owner: &Node,
        prefix: &str,
        with_defaults: bool,
        to: &mut Properties,
    ) -> Result<(), String> {
        for list in owner.all("properties") {
            // Before Tiled 1.2, JSON had a field for each.
            for (name, text) in list.attributes() {
                self.add_untyped(format!("{prefix}{name}"), text, to)?;
            }
            for property in list.all("property") {
                let name = format!("{prefix}{}", property.string("name"));
                self.add(property, name, with_defaults.then_some(0), to)?;
            }
        }
        Ok(())
    }

    /// Adds a property. One that is a class gets its defaults if there is a `depth` of classes.
    fn add(
        &mut self,
        property: &Node,
        name: String,
        depth: Option<usize>,
        to: &mut Properties,
    ) -> Result<(), String> {
        let kind = property.string("type");
        if kind == "list" {
            self.allowance.spend(1 + name.len() as u64 / 64)?;
            // A list replaces all of one that was inherited.
            let prefix = name + ".";
            let later = to.range(prefix.clone()..).map(|(name, _)| name.clone());
            for name in later
                .take_while(|it| it.starts_with(&prefix))
                .collect::<Vec<_>>()
            {
                to.remove(&name);
            }
            let mut items = property
                .all("item")
                .chain(property.all("value"))
                .enumerate();
            return items
                .try_for_each(|(number, it)| self.add(it, format!("{prefix}{number}"), depth, to));
        }
        if kind == "class" {
            self.allowance.spend(1 + name.len() as u64 / 64)?;
            let prefix = name + ".";
            if let Some(depth) = depth {
                let class = property
                    .get("propertytype")
                    .or(property.get("propertyType"));
                self.add_defaults(class.unwrap_or_default(), &prefix, depth, to)?;
            }
            self.add_saved(property, &prefix, depth.is_some(), to)?;
            return (property.all("value")).try_for_each(|it| self.add_members(it, &prefix, to));
        }
        let text = (property.get("value").or(property.get("default"))).unwrap_or(&property.text);
        let value = typed(kind, text).ok_or_else(|| {
            property.problem(format!(
                "the {kind:.20} \"{name}\" is {text:.20?}; correct it, or change its type"
            ))
        })?;
        self.insert(name, value, to)
    }

    /// Adds the members of a class as JSON has them, with no types.
    fn add_members(
        &mut self,
        value: &Node,
        prefix: &str,
        to: &mut Properties,
    ) -> Result<(), String> {
        for (name, text) in value.attributes() {
            self.add_untyped(format!("{prefix}{name}"), text, to)?;
        }
        (value.children.iter())
            .try_for_each(|it| self.add_members(it, &format!("{prefix}{}.", it.tag), to))
    }

    fn add_untyped(&mut self, name: String, text: &str, to: &mut Properties) -> Result<(), String> {
        let kinds: &[&str] = match to.get(&name) {
            Some(Value::Text(_)) => &[],
            Some(Value::Color(_)) => &["color"],
            Some(Value::Object(_)) => &["object"],
            _ if text.is_empty() => &[],
            _ => &["int", "float", "bool"],
        };
        let value = kinds.iter().find_map(|kind| typed(kind, text));
        self.insert(name, value.unwrap_or(Value::Text(text.into())), to)
    }
}

fn typed(kind: &str, text: &str) -> Option<Value> {
    let number = if text.is_empty() { "0" } else { text.trim() };
    Some(match kind {
        "bool" => Value::Bool(match number {
            "true" | "1" => true,
            "false" | "0" => false,
            _ => return None,
        }),
        "int" => Value::Int(number.parse().ok()?),
        "float" => Value::Float(number.parse().ok()?),
        "object" => Value::Object(number.parse().ok()?),
        "color" if text.is_empty() => Value::Color(Color::CLEAR),
        "color" => {
            color(text).map(|[red, green, blue, _]| Value::Color(Color::new(red, green, blue)))?
        }
        "" | "string" | "file" => Value::Text(text.into()),
        _ => return None,
    })
}
