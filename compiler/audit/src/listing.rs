//! Reads the calls, and their places, out of the LLVM IR that rustc wrote for a crate.

use crate::refusal::{Place, real_path};
use crate::rustc::Output;
use crate::widths::Bodies;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// Part of the symbol of the kit's `is_cart`, which each cart function calls first in a listing.
const MARK: &str = "__private7is_cart";

/// What stands for the symbol in a call through a pointer.
pub(crate) const POINTER: &str = "a function pointer";

/// A call of a function.
pub(crate) struct Call<'a> {
    pub symbol: &'a str,
    pub place: Option<Place>,
}

/// A crate's functions, with their generics chosen.
pub(crate) struct Listing {
    pub crate_name: String,
    pub mir: Bodies,
    text: String,
    /// Where each function's code is in the text, by its symbol.
    bodies: FxHashMap<Box<str>, Range<usize>>,
    /// The symbols of functions' first closures, by the functions' names. A script's code is there.
    first_closures: FxHashMap<String, Vec<Box<str>>>,
    /// Where each node of debug information is in the text, by its number.
    nodes: FxHashMap<u32, Range<usize>>,
    files: FxHashMap<u32, File>,
}

struct File {
    path: Arc<Path>,
    /// Its lines that are not all ASCII, by their numbers.
    wide_lines: OnceLock<FxHashMap<u32, String>>,
}

impl File {
    /// LLVM counts a column in bytes, and a macro in letters.
    fn place(&self, line: u32, byte_column: u32) -> Place {
        let wide_lines = self.wide_lines.get_or_init(|| {
            let text = std::fs::read_to_string(&self.path).unwrap_or_default();
            let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
            (lines.filter(|it| !it.1.is_ascii()))
                .map(|(number, line)| (number, line.into()))
                .collect()
        });
        let before = wide_lines
            .get(&line)
            .and_then(|text| text.get(..byte_column.checked_sub(1)? as usize));
        Place {
            file: self.path.clone(),
            line,
            column: before.map_or(byte_column, |it| it.chars().count() as u32 + 1),
        }
    }
}

impl Listing {
    pub fn new(output: Output) -> Self {
        let text = output.llvm_ir;
        let mut listing = Self {
            crate_name: output.crate_name,
            mir: Bodies::new(&output.mir),
            text: String::new(),
            bodies: FxHashMap::default(),
            first_closures: FxHashMap::default(),
            nodes: FxHashMap::default(),
            files: FxHashMap::default(),
        };
        let (mut end, mut open) = (0, None);
        for line in text.split_inclusive('\n') {
            let start = end;
            end += line.len();
            match line.as_bytes()[0] {
                b'd' if line.starts_with("define ") => open = callee(line).map(|it| (it, end)),
                b'}' => {
                    if let Some((symbol, first)) = open.take() {
                        listing.add_function(symbol, first..start);
                    }
                }
                b'!' => listing.add_node(line, start..end),
                _ => {}
            }
        }
        Self { text, ..listing }
    }

    fn add_function(&mut self, symbol: &str, body: Range<usize>) {
        self.bodies.insert(symbol.into(), body);
        if symbol.starts_with("_RNC")
            && let name = format!("{:#}", rustc_demangle::demangle(symbol))
            && let Some(owner) = name.strip_suffix("::{closure#0}")
        {
            let closures = self.first_closures.entry(owner.into()).or_default();
            closures.push(symbol.into());
        }
    }

    fn add_node(&mut self, line: &str, at: Range<usize>) {
        let Some(id) = number(line) else { return };
        self.nodes.insert(id, at);
        if line.contains("!DIFile(") {
            let path = Path::new(&string(line, "directory: \"")).join(string(line, "filename: \""));
            let (path, wide_lines) = (real_path(&path), OnceLock::new());
            self.files.insert(id, File { path, wide_lines });
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = &str> {
        self.bodies.keys().map(AsRef::as_ref)
    }

    pub fn has_body(&self, symbol: &str) -> bool {
        self.bodies.contains_key(symbol)
    }

    fn lines(&self, symbol: &str) -> std::str::Lines<'_> {
        let body = self.bodies.get(symbol).cloned().unwrap_or_default();
        self.text[body].lines()
    }

    /// A function's calls. Another crate's function has none here, unless it is generic or inline.
    pub fn calls(&self, symbol: &str) -> impl Iterator<Item = Call<'_>> {
        let mut lines = self.lines(symbol);
        std::iter::from_fn(move || {
            let called = |line| callee(line).or(is_indirect_call(line).then_some(POINTER));
            let (line, symbol) = lines.find_map(|line| Some((line, called(line)?)))?;
            // An `invoke` goes on for a second line.
            let is_whole = !line.contains("invoke ") || line.contains("!dbg ");
            let last = if is_whole { line } else { lines.next()? };
            let place = self.place(last);
            Some(Call { symbol, place })
        })
    }

    /// Where the function's name is, if it is this crate's cart code. Scripts that share a name are
    /// not told apart, so there may be several.
    pub fn marks(&self, symbol: &str, name: &str) -> Vec<Place> {
        let closures = self.first_closures.get(name).into_iter().flatten();
        (closures.map(AsRef::as_ref).chain([symbol]))
            .filter_map(|it| {
                self.calls(it)
                    .find(|call| call.symbol.contains(MARK))?
                    .place
            })
            .collect()
    }

    /// The place just after a function's last token.
    pub fn end(&self, symbol: &str) -> Option<Place> {
        self.place(self.lines(symbol).find(|it| it.starts_with("  ret "))?)
    }

    fn place(&self, instruction: &str) -> Option<Place> {
        let node = |id| Some(&self.text[self.nodes.get(&id)?.clone()]);
        let mut location = node(field(instruction, "!dbg ")?)?;
        while let Some(caller) = field(location, "inlinedAt: ") {
            location = node(caller)?;
        }
        let scope = node(field(location, "scope: ")?)?;
        let file = self.files.get(&field(scope, "file: ")?)?;
        Some(file.place(
            field(location, "line: ")?,
            field(location, "column: ").unwrap_or(0),
        ))
    }
}

/// The `symbol` in `@symbol(`.
fn callee(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once('@')?;
    let (symbol, after) = match rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => rest.split_at(rest.find(['(', ',', ')', ' '])?),
    };
    after.starts_with('(').then_some(symbol)
}

/// Whether the line is a call of a value, as in `%x = call i32 %f(i32 %y)`.
fn is_indirect_call(line: &str) -> bool {
    let mut words = line.split(' ');
    words.any(|word| word == "call" || word == "invoke")
        && words.any(|word| word.starts_with('%') && word.contains('('))
}

/// The number, or the node's number, that the text starts with.
fn number(text: &str) -> Option<u32> {
    let mut digits = (text.trim_start_matches('!')).split(|it: char| !it.is_ascii_digit());
    digits.next()?.parse().ok()
}

fn field(line: &str, label: &str) -> Option<u32> {
    number(line.rsplit_once(label)?.1)
}

/// The string after a label. LLVM writes a backslash twice, and any other odd byte as `\C3`.
fn string(line: &str, label: &str) -> String {
    let (_, rest) = line.split_once(label).unwrap_or_default();
    let (mut rest, mut bytes) = (rest.split('"').next().unwrap_or_default(), Vec::new());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let byte = (escaped.get(..2)).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        bytes.extend(plain.bytes().chain([byte.unwrap_or(b'\\')]));
        rest = (escaped.get(if byte.is_some() { 2 } else { 1 }..)).unwrap_or_default();
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into_owned()
}
