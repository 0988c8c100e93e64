//! Random programs, as trees of the templates in `templates.txt`, and their Rust source.

use fastrand::Rng;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// One time in this many, a program may have decoys. Most are then refused, and so not run.
const DECOY_ODDS: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Value,
    Effect,
    Statement,
    Waiting,
    Function,
    Script,
}

struct Template {
    sort: Sort,
    kind: &'static str,
    /// The code, and then each item.
    lines: Vec<&'static str>,
}

static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let mut templates = Vec::<Template>::new();
    for line in include_str!("templates.txt").lines() {
        if line.starts_with(' ') {
            templates.last_mut().unwrap().lines.push(line.trim());
        } else if !line.is_empty() && !line.starts_with('#') {
            let (head, code) = line.split_once(": ").unwrap();
            let (sort, kind) = head.split_once(' ').unwrap();
            let sort = match sort {
                "value" => Sort::Value,
                "effect" => Sort::Effect,
                "statement" => Sort::Statement,
                _ => Sort::Waiting,
            };
            let lines = vec![code];
            templates.push(Template { sort, kind, lines });
        }
    }
    templates
});

const LEAVES: [&str; 6] = ["1i32", "a", "b", "v[1]", "-7i32", "0x1234_5678i32"];
const BODY: &str = "{ let mut v = [a, b, 3]; @s let r = @e; crate::mix(r, a, b, v) }";
const SCRIPT: &str = "{ let mut v = [a, b, 3]; @s @s let r = @e; crate::mix(r, a, b, v) }";

/// A template, with something in each of its holes.
#[derive(Clone)]
pub struct Node {
    /// The hole that it is in.
    sort: Sort,
    kind: &'static str,
    lines: Vec<&'static str>,
    parts: Vec<Node>,
}

fn holes(lines: &[&'static str]) -> Vec<char> {
    let text = lines.concat().replace("@@", "");
    let marks = text.split('@').skip(1).filter_map(|it| it.chars().next());
    marks.filter(|it| "pxesFA".contains(*it)).collect()
}

struct Generator {
    dice: Rng,
    has_decoys: bool,
}

impl Generator {
    fn node(&mut self, sort: Sort, depth: u32) -> Node {
        let (kind, lines) = match sort {
            Sort::Function => ("", vec![BODY]),
            Sort::Script => ("", vec![SCRIPT]),
            _ if depth == 0 => return Node::leaf(sort, self.dice.choice(LEAVES).unwrap()),
            _ => {
                // Calls are the likeliest, so that a program has several functions.
                let wants_call = sort <= Sort::Effect && self.dice.u32(..2) == 0;
                let fits = TEMPLATES.iter().filter(|it| {
                    (it.sort <= sort && (it.sort >= Sort::Statement) == (sort >= Sort::Statement))
                        && (self.has_decoys || !it.kind.ends_with('?'))
                        && (!wants_call || holes(&it.lines).contains(&'F'))
                });
                let template = self.dice.choice(fits.collect::<Vec<_>>()).unwrap();
                (template.kind, template.lines.clone())
            }
        };
        let parts = holes(&lines).into_iter().map(|hole| {
            let inner = match (hole, sort) {
                ('p', _) => Sort::Value,
                ('x', _) => sort,
                ('e', _) => Sort::Effect,
                ('s', Sort::Waiting | Sort::Script) => Sort::Waiting,
                ('s', _) => Sort::Statement,
                ('F', _) => Sort::Function,
                _ => Sort::Script,
            };
            let is_body = sort >= Sort::Function || inner >= Sort::Function;
            let depth = match is_body {
                true => depth - u32::from(inner >= Sort::Function),
                false => self.dice.u32(..depth),
            };
            self.node(inner, depth)
        });
        let parts = parts.collect();
        Node {
            sort,
            kind,
            lines,
            parts,
        }
    }
}

impl Node {
    /// The body of a program's outermost script.
    pub fn random(seed: u64) -> Self {
        let mut dice = Rng::with_seed(seed);
        let has_decoys = dice.u32(..DECOY_ODDS) == 0;
        Generator { dice, has_decoys }.node(Sort::Script, 2)
    }

    fn leaf(sort: Sort, value: &'static str) -> Self {
        Self {
            sort,
            kind: "",
            lines: vec![if sort <= Sort::Effect { value } else { "" }],
            parts: Vec::new(),
        }
    }

    fn all(&self) -> Vec<&Self> {
        let below = self.parts.iter().flat_map(Self::all);
        [self].into_iter().chain(below).collect()
    }

    /// How many templates it has.
    pub fn size(&self) -> usize {
        self.all().iter().filter(|it| !it.kind.is_empty()).count()
    }

    /// How many random bodies it has.
    pub fn functions(&self) -> usize {
        let all = self.all().into_iter();
        all.filter(|it| it.sort >= Sort::Function).count()
    }

    pub fn kinds(&self) -> BTreeSet<&'static str> {
        let kinds = self.all().into_iter().map(|it| it.kind);
        kinds.filter(|kind| !kind.is_empty()).collect()
    }

    /// Each tree that this one gives if one part is dropped, or makes way for a part of its own.
    pub fn smaller(&self) -> Vec<Self> {
        let mut trees = Vec::new();
        if !self.kind.is_empty() {
            trees.push(Self::leaf(self.sort, "a"));
            let is_alike = |it: &&Self| {
                let is_statement = |node: &Self| node.sort >= Sort::Statement;
                !it.kind.is_empty()
                    && it.sort <= self.sort
                    && is_statement(it) == is_statement(self)
            };
            trees.extend(self.all().into_iter().skip(1).filter(is_alike).cloned());
        }
        for (index, part) in self.parts.iter().enumerate() {
            trees.extend(part.smaller().into_iter().map(|part| {
                let mut tree = self.clone();
                tree.parts[index] = part;
                tree
            }));
        }
        trees
    }

    /// For each of its templates, a program that has only that one.
    pub fn singles(&self) -> Vec<Self> {
        let bare = |node: &Self| {
            let mut node = node.clone();
            for (part, name) in node.parts.iter_mut().zip(["a", "b"].into_iter().cycle()) {
                match part.sort >= Sort::Function {
                    true => (part.parts.iter_mut()).for_each(|it| *it = Self::leaf(it.sort, "a")),
                    false => *part = Self::leaf(part.sort, name),
                }
            }
            node
        };
        let used = self.all().into_iter().filter(|it| !it.kind.is_empty());
        let alone = |node: &Self| {
            let mut program = bare(self);
            program.parts[if node.sort <= Sort::Effect { 2 } else { 0 }] = bare(node);
            program
        };
        used.map(alone).collect()
    }

    /// The items of a module that has `async fn script(a, b) -> i32`.
    pub fn source(&self) -> String {
        let mut items = Vec::new();
        let body = self.write(&mut items, &mut 0);
        items.push(format!(
            "#[cart] pub async fn script(mut a: i32, mut b: i32) -> i32 {body}"
        ));
        items.join("\n")
    }

    fn write(&self, items: &mut Vec<String>, count: &mut u32) -> String {
        *count += 1;
        let (number, mut parts) = (count.to_string(), self.parts.iter());
        let mut lines = Vec::new();
        for line in &self.lines {
            let line = line.replace("@@", &number);
            let mut pieces = line.split('@');
            let mut text = pieces.next().unwrap().to_owned();
            for piece in pieces {
                let (hole, rest) = piece.split_at(1);
                let mut part = || parts.next().unwrap().write(items, count);
                text += &match hole {
                    " " => "@ ".to_owned(),
                    "w" if self.sort == Sort::Waiting => "frame().await;".to_owned(),
                    "w" => String::new(),
                    "s" | "F" | "A" => part(),
                    _ => format!("({})", part()),
                };
                text += rest;
            }
            lines.push(text);
        }
        for item in lines.split_off(1) {
            items.extend((!items.contains(&item)).then_some(item));
        }
        lines.remove(0)
    }
}
