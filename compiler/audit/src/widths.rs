//! Refuses a constant whose value depends on the host's `usize`, which is wider than the console's.
//!
//! rustc's MIR shows how each constant is worked out. It names items loosely, so all that share a
//! last name count as one, which can refuse too much.

use crate::refusal::Refusal;
use crate::twins::{Cart, Twins};
use rustc_hash::{FxHashMap, FxHashSet};

/// What `usize` and `isize` have that gives the same for any width, where the result fits.
const ANY_WIDTH: &str = "abs abs_diff checked_div checked_ilog2 checked_rem checked_sub div_ceil \
    div_euclid ilog ilog2 ilog10 is_multiple_of is_negative is_positive is_power_of_two isqrt \
    midpoint next_multiple_of next_power_of_two pow rem_euclid saturating_sub signum \
    trailing_zeros unsigned_abs";

/// The types that have the same size on the host and on the console.
const ANY_HOST: [&str; 8] = ["u8", "i8", "u16", "i16", "u32", "i32", "bool", "char"];

/// The MIR of a function, a constant or a static.
struct Text<'a> {
    name: &'a str,
    /// Whether it runs when the crate is compiled.
    is_constant: bool,
    is_function: bool,
    lines: Vec<&'a str>,
    /// The locals that are `usize` or `isize`.
    words: Vec<&'a str>,
}

impl<'a> Text<'a> {
    /// The item that it is, or is a closure or a constant expression in.
    fn item(&self) -> &'a str {
        let ends = ["::{", "::promoted["].map(|part| self.name.find(part));
        &self.name[..ends.into_iter().flatten().min().unwrap_or(self.name.len())]
    }

    fn last_name(&self) -> &'a str {
        self.item().rsplit("::").next().unwrap_or_default()
    }

    /// The first thing in it that depends on the host.
    fn leak(&self) -> Option<String> {
        let may_leak = |line: &&&str| self.is_constant || line.contains("const core::");
        self.lines.iter().filter(may_leak).find_map(|line| {
            let member = ["usize", "isize"].iter().find_map(|ty| {
                let (before, after) = line.split_once(&format!("core::num::<impl {ty}>::"))?;
                let name = words(after).next()?;
                let is_zero = (*ty, name) == ("usize", "MIN");
                let is_same = is_zero || ANY_WIDTH.split(' ').any(|it| it == name);
                let is_hosts = self.is_constant || before.ends_with("const ");
                (is_hosts && !is_same).then(|| format!("`{ty}::{name}`"))
            });
            member.or_else(|| self.operation(line).filter(|_| self.is_constant))
        })
    }

    fn operation(&self, line: &str) -> Option<String> {
        let (result, operation) = line.split_once(" = ")?;
        if let Some(ty) = ["usize", "isize"]
            .iter()
            .find(|ty| operation.contains(&format!("::{ty}::M")))
        {
            return Some(format!("a limit of `{ty}`"));
        }
        for measure in ["size_of", "align_of", "size_of_val", "align_of_val"] {
            if let Some((_, rest)) = operation.split_once(&format!("mem::{measure}::<")) {
                let is_same = ANY_HOST.contains(&rest.split('>').next()?);
                return (!is_same).then(|| format!("`{measure}`"));
            }
        }
        // A shift loses bits in silence, where the rest of Rust's arithmetic would not compile.
        let brings_down = |it: &&str| {
            ["= Rem(", "= Div(", "= Shr("]
                .iter()
                .any(|op| it.contains(op))
        };
        if operation.starts_with("Shl(")
            && !operation.starts_with("Shl(const 1_")
            && self.words.contains(&result)
            && self.lines.iter().any(brings_down)
        {
            return Some("`<<` on a `usize`, with `/`, `%` or `>>`".into());
        }
        // The high bits that these set do no harm in a mask.
        let sets_high_bits = operation.starts_with("Not(const ") && self.words.contains(&result)
            || operation.starts_with("const -") && operation.contains(" as usize");
        let masks = |it: &&str| it.contains("BitAnd(") && words(it).any(|word| word == result);
        (sets_high_bits && !self.lines.iter().any(masks))
            .then(|| "a `usize` with its high bits set".into())
    }
}

/// The names in a line, without the text that it quotes or the memory that it shows.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split('│').next().unwrap_or_default();
    // The one quotation mark that opens no text is the `char`.
    let (mut is_quoted, mut is_escaped, mut last) = (false, false, ' ');
    let ends_word = move |it: char| {
        is_quoted ^= it == '"' && !is_escaped && (is_quoted || last != '\'');
        (is_escaped, last) = (it == '\\' && !is_escaped, it);
        is_quoted || !it.is_alphanumeric() && it != '_'
    };
    code.split(ends_word).filter(|word| !word.is_empty())
}

fn texts(mir: &str) -> Vec<Text<'_>> {
    let (mut bodies, mut is_const_fn) = (Vec::<Text>::new(), false);
    for line in mir.lines().filter(|line| !line.is_empty()) {
        // What follows a body says which statics it refers to.
        if line.starts_with([' ', '}']) || line.starts_with("alloc") && line.contains(" (") {
            let line = line.trim_start();
            let is_code = !["let ", "debug ", "Storage"]
                .iter()
                .any(|it| line.starts_with(it));
            let word = [": usize;", ": isize;"]
                .iter()
                .find_map(|it| line.strip_suffix(it));
            match bodies.last_mut() {
                Some(body) if is_code => body.lines.push(line),
                Some(body) => body.words.extend(word.and_then(|it| it.rsplit(' ').next())),
                None => {}
            }
        } else if line.starts_with("//") {
            is_const_fn = line == "// MIR FOR CTFE";
        } else {
            let function = line.strip_prefix("fn ");
            let other = line
                .trim_start_matches("const ")
                .trim_start_matches("static ");
            // An impl's name has a place in it, with a colon and a space before its end.
            let header = function.unwrap_or(other);
            let ends_name = |(at, _): &(usize, &str)| {
                header[..*at].matches("<impl at ").count() == header[..*at].matches('>').count()
            };
            let mut ends = header.match_indices(if function.is_some() { "(" } else { ": " });
            let end = ends.find(ends_name).map_or(header.len(), |(at, _)| at);
            bodies.push(Text {
                name: &header[..end],
                is_constant: function.is_none() || std::mem::take(&mut is_const_fn),
                is_function: function.is_some(),
                lines: vec![&header[end..]],
                words: Vec::new(),
            });
        }
    }
    bodies
}

/// A crate's MIR.
#[derive(Default)]
pub(crate) struct Bodies {
    all: Vec<Body>,
    /// The bodies of each item.
    parts: FxHashMap<String, Vec<usize>>,
    /// The bodies that run when the crate is compiled, by their items' last names.
    constants: FxHashMap<String, Vec<usize>>,
    /// The cart functions, by the arguments of their marks.
    marked: FxHashMap<String, Vec<String>>,
}

impl Bodies {
    pub fn new(mir: &str) -> Self {
        let mut bodies = Self::default();
        for (index, text) in texts(mir).into_iter().enumerate() {
            let (item, name) = (text.item().to_owned(), text.last_name().to_owned());
            if let Some((_, mark)) = text.lines.iter().find_map(|it| it.split_once("is_cart(")) {
                let arguments = mark.split(')').next().unwrap_or_default().to_owned();
                bodies
                    .marked
                    .entry(arguments)
                    .or_default()
                    .push(item.clone());
            }
            if text.is_constant {
                bodies
                    .constants
                    .entry(name.clone())
                    .or_default()
                    .push(index);
            }
            // Other code reaches a constant as an operand, and a static by its memory.
            let names_one = |it: &&&str| it.contains("const ") || it.contains("(static: ");
            let lines = text
                .lines
                .iter()
                .filter(|it| text.is_constant || names_one(it));
            let uses: FxHashSet<_> = lines.flat_map(|line| words(line)).collect();
            bodies.all.push(Body {
                is_constant: text.is_constant,
                is_function: text.is_function,
                is_item: text.name == item,
                leak: text.leak(),
                // A tuple struct's field is named by a number, which is no use of it.
                uses: (uses
                    .into_iter()
                    .filter(|it| !it.starts_with(char::is_numeric)))
                .map(String::from)
                .collect(),
                name,
            });
            bodies.parts.entry(item).or_default().push(index);
        }
        bodies
    }

    /// A cart function's own bodies. A macro can write many functions whose names have one place,
    /// and then `reached` tells which are the game's.
    fn of(&self, cart: &Cart, reached: &[&str]) -> Vec<usize> {
        let mark = format!(
            "const {}_u32, const {}_u32",
            cart.origin.at.line, cart.origin.at.column
        );
        let all = self.marked.get(&mark).map_or(&[][..], Vec::as_slice);
        let is_reached = |item: &&String| reached.iter().any(|path| path.ends_with(*item));
        let mut items: Vec<_> = all
            .iter()
            .filter(|it| all.len() == 1 || is_reached(it))
            .collect();
        if items.is_empty() {
            items.extend(all);
        }
        // If it is also `const`, it runs on the host only where a constant calls it.
        let is_own =
            |index: &usize| !(self.all[*index].is_function && self.all[*index].is_constant);
        (items
            .into_iter()
            .flat_map(|item| &self.parts[item])
            .copied()
            .filter(is_own))
        .collect()
    }
}

/// What is kept of a [`Text`].
struct Body {
    name: String,
    is_constant: bool,
    is_function: bool,
    /// Whether it is a whole item, and not a closure or an expression in one.
    is_item: bool,
    leak: Option<String>,
    uses: Vec<String>,
}

pub(crate) fn check(twins: &Twins, bodies: &Bodies, reached: &[&str]) -> Result<(), Box<Refusal>> {
    let mut seen = FxHashSet::default();
    for cart in twins.carts.iter().filter(|it| !it.compilation.is_empty()) {
        let mut pending = bodies.of(cart, reached);
        while let Some(index) = pending.pop() {
            let body = &bodies.all[index];
            if !seen.insert(index) {
                continue;
            }
            if let Some(leak) = &body.leak {
                return Err(refuse(cart, body, leak));
            }
            let used = body.uses.iter().filter_map(|it| bodies.constants.get(it));
            pending.extend(used.flatten().filter(|it| {
                let used = &bodies.all[**it];
                body.is_constant || used.is_item && !used.is_function
            }));
        }
    }
    Ok(())
}

fn refuse(cart: &Cart, body: &Body, leak: &str) -> Box<Refusal> {
    let (user, name) = (&cart.origin.name, &body.name);
    let subject = match user == name {
        true => format!("`{user}` has a constant that uses"),
        false => format!("`{user}` needs `{name}`, which uses"),
    };
    Refusal::new(
        format!("{subject} {leak}: it would be worked out for the host, whose `usize` is wider"),
        cart.place().as_ref(),
        "work it out in `u32` or `i32`, which the console's `usize` and `isize` equal, and cast \
         the result. Constants that share a name count as one here",
    )
}
