//! Tiled's files as trees. JSON is put in the shape of the XML, so that one reader serves both.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::Event;
use serde_json::value::RawValue;

use super::Allowance;
use crate::files::rgba::Pixel;
use crate::recipe::read_within;

const MOST_BYTES: u64 = 16 << 20;
const DEEPEST: usize = 64;
const MOST_ATTRIBUTES: usize = 64;
/// The furthest that anything can be from the origin, in pixels or cells.
pub const FAR: i32 = 1 << 24;

struct File {
    path: PathBuf,
    text: String,
}

/// An element.
#[derive(Clone)]
pub struct Node {
    pub tag: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
    file: Rc<File>,
    /// Where in the file it starts.
    at: usize,
}

impl Node {
    /// Reads a file, whose outermost element must be `tag`.
    pub fn open(path: &Path, tag: &str, parts: &mut Allowance) -> Result<Node, String> {
        let text = vblank_rom::decode_text(&read_within(path, MOST_BYTES)?).replace("\r\n", "\n");
        let file = Rc::new(File {
            path: path.to_owned(),
            text,
        });
        let top = Node {
            tag: String::new(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            file: file.clone(),
            at: 0,
        };
        let root = match file.text.trim_start().chars().next() {
            Some('<') => top.read_xml(parts)?,
            Some('{') => top.read_json(tag, top.parse_json(&file.text)?, 0, parts)?,
            Some('[') if tag == "objecttypes" => {
                let types: Vec<&RawValue> = top.parse_json(&file.text)?;
                let types = types
                    .iter()
                    .map(|it| top.read_json("objecttype", it, 1, parts));
                Node {
                    children: types.collect::<Result<_, _>>()?,
                    ..top.another(tag, 0)
                }
            }
            _ => return Err(top.problem("this is neither XML nor JSON; save it again from Tiled")),
        };
        let kind = root
            .get("type")
            .filter(|_| root.tag == tag)
            .unwrap_or(&root.tag);
        if kind != tag {
            return Err(root.problem(format!("this is a {kind:.20}; name a {tag}'s file")));
        }
        Ok(root)
    }

    fn another(&self, tag: &str, at: usize) -> Node {
        Node {
            tag: tag.to_owned(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            file: self.file.clone(),
            at,
        }
    }

    /// A message that says where the element is.
    pub fn problem(&self, problem: impl Display) -> String {
        let breaks = (self.file.text.bytes().take(self.at)).filter(|&byte| byte == b'\n');
        format!(
            "{}, line {}: {problem}",
            self.file.path.display(),
            breaks.count() + 1
        )
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(own, _)| own == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn string(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// Tiled 1.9 alone wrote `class`.
    pub fn class(&self) -> &str {
        self.get("class").or(self.get("type")).unwrap_or_default()
    }

    pub fn is_set(&self, name: &str, default: bool) -> bool {
        self.get(name)
            .map_or(default, |value| !["0", "false"].contains(&value))
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>, default: T) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.get(name) else {
            return Ok(default);
        };
        let value = text.trim().parse().ok().filter(|it| range.contains(it));
        value.ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.problem(format!(
                "{name} is {text:.20?}; make it a number from {least} to {most}"
            ))
        })
    }

    /// A place or a distance, which is 0 if it is left out.
    pub fn length(&self, name: &str) -> Result<f32, String> {
        self.number(name, -FAR as f32..=FAR as f32, 0.0)
    }

    pub fn color(&self, name: &str) -> Result<Option<Pixel>, String> {
        let given = self.get(name).filter(|text| !text.is_empty());
        let wrong = |text| self.problem(format!("{name} is {text:.20?}; write it as #rrggbb"));
        given
            .map(|text| color(text).ok_or_else(|| wrong(text)))
            .transpose()
    }

    /// A file that it names, without `..` steps, and with Windows's separators made portable.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        let named = self
            .get(name)
            .filter(|text| !text.is_empty())?
            .replace('\\', "/");
        let mut tidy = PathBuf::new();
        for part in self.file.path.parent()?.join(named).components() {
            let undoable = matches!(tidy.components().next_back(), Some(Component::Normal(_)));
            match part {
                Component::ParentDir if undoable => _ = tidy.pop(),
                Component::CurDir => {}
                _ => tidy.push(part),
            }
        }
        Some(tidy)
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Node> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// The `tag`s among the children of each child that is a `group`.
    pub fn within<'a>(&'a self, group: &'a str, tag: &'a str) -> impl Iterator<Item = &'a Node> {
        self.all(group).flat_map(move |group| group.all(tag))
    }

    fn admit(&self, depth: usize, parts: &mut Allowance) -> Result<(), String> {
        if depth > DEEPEST {
            return Err(self.problem(format!(
                "things are nested over {DEEPEST} deep; ungroup some"
            )));
        }
        // Attributes are small, but enough of them would fill memory.
        let size = 1 + self.attributes.len() as u64 / 16;
        parts.spend(size).map_err(|problem| self.problem(problem))
    }

    fn read_xml(&self, parts: &mut Allowance) -> Result<Node, String> {
        let mut reader = quick_xml::Reader::from_str(&self.file.text);
        reader.config_mut().expand_empty_elements = true;
        let mut open = vec![self.another("", 0)];
        loop {
            let at = reader.buffer_position() as usize;
            let damaged = |error: &dyn Display| {
                (self.another("", at))
                    .problem(format!("{error}; mend it, or save it again from Tiled"))
            };
            let plain = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
            let unescaped =
                |text: String| unescape(&text).map(String::from).map_err(|e| damaged(&e));
            let depth = open.len();
            let parent = &mut open[depth - 1];
            match reader.read_event().map_err(|error| damaged(&error))? {
                Event::Start(element) => {
                    let mut node = self.another(&plain(element.name().as_ref()), at);
                    for attribute in element.attributes().take(MOST_ATTRIBUTES) {
                        let attribute = attribute.map_err(|error| damaged(&error))?;
                        let value = unescaped(plain(&attribute.value))?;
                        node.attributes.push((plain(attribute.key.as_ref()), value));
                    }
                    if !node.is_cell_of(parent) || depth > DEEPEST {
                        node.admit(depth, parts)?;
                    }
                    open.push(node);
                }
                Event::End(_) if depth > 1 => {
                    let node = open.remove(depth - 1);
                    let parent = &mut open[depth - 2];
                    if depth == 2 {
                        return Ok(node);
                    } else if node.is_cell_of(parent) {
                        parent.text.extend([node.get("gid").unwrap_or("0"), ","]);
                    } else {
                        parent.children.push(node);
                    }
                }
                Event::Text(text) => parent.text += &plain(&text),
                Event::CData(text) => parent.text += &plain(&text),
                Event::GeneralRef(name) => {
                    parent.text += &unescaped(format!("&{};", plain(&name)))?
                }
                Event::Eof => {
                    let end = self.another("", self.file.text.trim_end().len());
                    return Err(end.problem("the file is cut short; save it again from Tiled"));
                }
                _ => {}
            }
        }
    }

    /// The oldest layers have an element for each cell, which is kept as CSV.
    fn is_cell_of(&self, parent: &Node) -> bool {
        self.tag == "tile" && ["data", "chunk"].contains(&parent.tag.as_str())
    }

    /// Parses all or part of the file's text.
    fn parse_json<'a, T: serde_core::Deserialize<'a>>(&self, text: &'a str) -> Result<T, String> {
        serde_json::from_str(text).map_err(|error| {
            let lines = text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let at = self.offset_of(text) + lines.map(str::len).sum::<usize>();
            let error = error.to_string();
            let error = error.split(" at line").next().unwrap_or_default();
            (self.another("", at)).problem(format!(
                "{error:.200}; mend it, or save it again from Tiled"
            ))
        })
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.file.text.as_ptr().addr()
    }

    fn read_json(
        &self,
        tag: &str,
        json: &RawValue,
        depth: usize,
        parts: &mut Allowance,
    ) -> Result<Node, String> {
        let mut node = self.another(tag, self.offset_of(json.get()));
        node.admit(depth, parts)?;
        let fields: BTreeMap<String, &RawValue> = self.parse_json(json.get())?;
        parts
            .spend(fields.len() as u64 / 16)
            .map_err(|problem| node.problem(problem))?;
        for (name, value) in fields {
            let text = value.get();
            let mut child = |tag: &str, json| self.read_json(tag, json, depth + 1, parts);
            match (name.as_str(), text.as_bytes()[0]) {
                ("data", b'[') => node.text = text[1..text.len() - 1].to_owned(),
                ("data", b'"') => node.text = self.parse_json(text)?,
                // An enum's names.
                ("values", b'[') => {}
                (_, b'[') => {
                    let (group, tag) = json_list(&name);
                    let items: Vec<&RawValue> = self.parse_json(text)?;
                    let items = items.into_iter().filter(|item| item.get().starts_with('{'));
                    let items = items
                        .map(|item| child(tag, item))
                        .collect::<Result<_, _>>()?;
                    match group {
                        "" => node.children.extend(items),
                        _ => node.children.push(Node {
                            children: items,
                            ..self.another(group, node.at)
                        }),
                    }
                }
                (_, b'{') => node.children.push(child(&name, value)?),
                (_, b'"') => node.attributes.push((name, self.parse_json(text)?)),
                (_, b'n') => {}
                _ => node.attributes.push((name, text.to_owned())),
            }
        }
        Ok(node.shaped_as_xml())
    }

    /// Moves what JSON keeps in other places.
    fn shaped_as_xml(mut self) -> Node {
        if self.tag == "layer" {
            let kind = self.string("type");
            self.tag = kind.replace("tilelayer", "layer");
            let mut data = self.another("data", self.at);
            data.attributes = self.attributes.clone();
            data.text = std::mem::take(&mut self.text);
            data.children
                .extend(self.children.extract_if(.., |child| child.tag == "chunk"));
            self.children.push(data);
        }
        if self.get("image").is_some() && self.tag != "value" {
            let mut image = self.another("image", self.at);
            for (from, to) in [
                ("image", "source"),
                ("imagewidth", "width"),
                ("imageheight", "height"),
                ("transparentcolor", "trans"),
            ] {
                image
                    .attributes
                    .extend(self.get(from).map(|value| (to.into(), value.into())));
            }
            self.children.push(image);
        }
        for shape in ["ellipse", "capsule", "point"] {
            if self.tag == "object" && self.is_set(shape, false) {
                self.children.push(self.another(shape, self.at));
            }
        }
        // Before Tiled 1.2, tiles were an object with a field for each number.
        for tiles in self
            .children
            .extract_if(.., |child| child.tag == "tiles")
            .collect::<Vec<_>>()
        {
            for mut tile in tiles.children {
                let id = std::mem::replace(&mut tile.tag, "tile".into());
                tile.attributes.push(("id".into(), id));
                self.children.push(tile);
            }
        }
        self
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

/// The elements that stand for a JSON list: the one round its items, if any, and each item's.
fn json_list(name: &str) -> (&str, &str) {
    match name {
        "properties" => (name, "property"),
        "animation" => (name, "frame"),
        "polygon" | "polyline" => (name, "corner"),
        _ => ("", name.strip_suffix('s').unwrap_or(name)),
    }
}

/// Reads `#rrggbb` or `#aarrggbb`.
pub fn color(text: &str) -> Option<Pixel> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
