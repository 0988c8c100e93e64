//! What a function's symbol says about it.

use vblank_data::named::without_letters;

pub(crate) const ITERATOR: &str = "core::iter::traits::iterator::Iterator";

/// Rust's own crates.
const RUST: [&str; 3] = ["core", "alloc", "std"];

/// The kit, and the crates whose items it offers. Their own tests compare them with Rust.
const KIT: [&str; 5] = [
    "vblank_kit",
    "vblank_assets",
    "vblank_data",
    "vblank_music",
    "vblank_rom",
];

/// How the functions start that rustc and the macros call, at a place of the author's.
const GLUE: [&str; 9] = [
    "llvm.",
    "memcmp",
    "core::fmt::",
    "core::panicking::",
    "core::ptr::drop_",
    "vblank_data::",
    "vblank_kit::__private::",
    "vblank_kit::describe::",
    "vblank_kit::radix::",
];

/// A function that rustc calls.
pub(crate) struct Symbol {
    /// Its whole name, with its generics: `<game::Orc as game::Foe>::hit::<u8>`.
    pub full: String,
    /// The same without generics: `<game::Orc as game::Foe>::hit`.
    pub path: String,
    /// The crate whose source has its code. A symbol in the older of rustc's two schemes lacks it.
    home: Option<String>,
    pub is_constructor: bool,
}

impl Symbol {
    pub fn new(mangled: &str) -> Self {
        let full = without_letters(&format!("{:#}", rustc_demangle::demangle(mangled)));
        let mut symbol = Self {
            path: without_generics(&full),
            full,
            home: None,
            is_constructor: mangled.starts_with("_RNc") || mangled.starts_with("_RINc"),
        };
        symbol.home = symbol.find_home(mangled);
        symbol
    }

    /// See "v0 Symbol Format" in the rustc book.
    fn find_home(&self, mangled: &str) -> Option<String> {
        let mut rest = mangled.strip_prefix("_R")?;
        while let Some(inner) =
            (rest.strip_prefix('I')).or_else(|| rest.strip_prefix('N')?.get(1..))
        {
            rest = inner;
        }
        // A method that its trait provides. Any other symbol starts with the path of its code.
        if rest.starts_with('Y') {
            return Some(self.trait_path()?.split("::").next()?.into());
        }
        let (_, name) = rest.split_once("Cs")?.1.split_once('_')?;
        let (length, name) = name.split_at(name.find(|it: char| !it.is_ascii_digit())?);
        let name = name.strip_prefix('_').unwrap_or(name);
        Some(name.get(..length.parse().ok()?)?.into())
    }

    /// Its own name.
    pub fn name(&self) -> &str {
        self.path.rsplit("::").next().unwrap_or_default()
    }

    /// Its path, or for a closure that of the function that it is in.
    fn function(&self) -> &str {
        let mut path = self.path.as_str();
        while let Some((outer, _)) = path.rsplit_once("::{").filter(|_| path.ends_with('}')) {
            path = outer;
        }
        path
    }

    /// Its name, or for a closure that of the function that it is in.
    pub fn function_name(&self) -> &str {
        self.function().rsplit("::").next().unwrap_or_default()
    }

    /// Whether it is a method of the type that `type_name` gives this name. The two spell a type
    /// inside a method or a closure differently, so there only its own name is compared.
    pub fn is_method_of(&self, ty: &str) -> bool {
        let ty = without_generics(&without_letters(ty));
        let own = self
            .header()
            .and_then(|it| it.rsplit_once(" as "))
            .unwrap_or_default()
            .0;
        let is_inner = own.starts_with("::") || own.contains(['{', '<']);
        own == ty || is_inner && own.rsplit("::").next() == ty.rsplit("::").next()
    }

    pub fn is_closure(&self) -> bool {
        self.path.ends_with('}')
    }

    /// What is between the angle brackets, if it is a method.
    fn header(&self) -> Option<&str> {
        let owner = self.path.strip_suffix(self.name())?.strip_suffix(">::")?;
        let (_, header) = owner.split_once('<')?;
        Some(header.strip_prefix("impl ").unwrap_or(header))
    }

    /// The trait whose method it is.
    pub fn trait_path(&self) -> Option<&str> {
        let header = self.header()?;
        let older = || Some(header.split_once(" for ")?.0);
        header.rsplit_once(" as ").map(|it| it.1).or_else(older)
    }

    /// Whether it can be a trait's method. The older scheme writes a provided one as `Trait::name`.
    pub fn may_be_of_trait(&self) -> bool {
        self.trait_path().is_some() || self.home.is_none() && self.header().is_none()
    }

    /// The last name of the type whose method it is, or `slice`, as the macros give it.
    pub fn owner(&self) -> Option<&str> {
        if self.is_closure() {
            let (ty, _) = self.function().rsplit_once(">::")?;
            return ty.split(" as ").next()?.rsplit("::").next();
        }
        let older = || Some(self.path.rsplit_once("::")?.0);
        let ty = self.header().or_else(older)?.split(" as ").next()?;
        if ty.starts_with('[') {
            return Some("slice");
        }
        ty.rsplit("::").next()
    }

    /// The crates of all the items that its name mentions.
    fn crates(&self) -> impl Iterator<Item = &str> {
        let is_outside_path = |it: char| !(it.is_alphanumeric() || it == '_' || it == ':');
        (self.full.split(is_outside_path))
            .filter_map(|path| Some(path.split_once("::")?.0))
            .filter(|name| !name.is_empty())
    }

    fn is_from_any(&self, test: impl Fn(&str) -> bool) -> bool {
        let is_named = || self.crates().next().is_some();
        (self.home.as_deref()).map_or_else(|| is_named() && self.crates().all(&test), &test)
    }

    pub fn is_from(&self, name: &str) -> bool {
        (self.home.as_deref()).map_or_else(|| self.crates().any(|it| it == name), |it| it == name)
    }

    pub fn is_from_rust(&self) -> bool {
        self.is_from_any(|name| RUST.contains(&name))
    }

    /// Whether it is Rust's or the kit's.
    pub fn is_library(&self) -> bool {
        self.is_from_any(is_library)
    }

    /// Whether it is generic over anything of the author's. If not, it can call nothing of theirs.
    pub fn mentions_author(&self) -> bool {
        !self.crates().all(is_library)
    }

    /// Whether it is called for no call in the source.
    pub fn is_glue(&self) -> bool {
        let path = self.path.trim_start_matches('<');
        GLUE.iter().any(|module| path.starts_with(module))
    }
}

fn is_library(name: &str) -> bool {
    RUST.contains(&name) || KIT.contains(&name)
}

/// Leaves out each `<...>`, but for one that holds a method's type.
fn without_generics(name: &str) -> String {
    let (mut path, mut depth) = (String::new(), 0);
    for (at, letter) in name.char_indices() {
        let is_header = at == 0 || name[at..].starts_with("<impl ");
        match letter {
            '<' if depth > 0 || !is_header => {
                depth += 1;
                path.truncate(path.strip_suffix("::").map_or(path.len(), str::len));
            }
            '>' if depth > 0 && !name[..at].ends_with('-') => depth -= 1,
            _ if depth == 0 => path.push(letter),
            _ => {}
        }
    }
    path
}
