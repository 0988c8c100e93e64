//! What the audit needs to find a cart function, and its calls, in rustc's own output.

use crate::{Position, SlotId};
use serde::{Deserialize, Serialize};

/// The argument of rustc by which the macros know that the audit is running it.
pub const AUDIT_FLAG: &str = "--cfg=vblank_audit";

/// What the audit's way into a main script is exported as, before the script's number.
pub const ROOT_PREFIX: &str = "vblank_root_";

/// Which item a twin stands for, and what it calls.
#[derive(Debug, Serialize, Deserialize)]
pub struct Origin {
    /// Its own name.
    pub name: String,
    /// What it belongs to.
    pub kind: Kind,
    /// Where its name is.
    pub at: Position,
    /// The full paths of the files that its positions number. The kit's functions have none.
    pub files: Vec<String>,
    /// Its calls. The kit's functions have none.
    pub sites: Vec<Site>,
}

/// What a function belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Kind {
    /// A module.
    Free,
    /// The type of this name.
    Inherent(String),
    /// An impl of a trait, for the type of this name.
    OfTrait(String),
    /// The trait of this name.
    Provided(String),
}

/// A place where a function is named.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Site {
    /// A call of the cart function in this slot.
    Call(Position, SlotId),
    /// The cart function in this slot, as a value.
    Value(SlotId),
    /// A call that the host makes when the ROM is built.
    Host(Position),
    /// A call of Rust's `From::from` or `Into::into`.
    Conversion(Position),
}

impl Origin {
    /// The bytes that a twin holds.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("it has only sized sequences")
    }

    /// Reads what [`Origin::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes).expect("the macros and the audit are of one version")
    }
}

/// How cargo ran rustc on a crate.
#[derive(Debug, Default)]
pub struct Compilation {
    /// The program.
    pub rustc: String,
    /// The folder that it ran in.
    pub folder: String,
    /// The path of its outputs, but for their extensions.
    pub stem: String,
    /// The crate's name.
    pub crate_name: String,
    /// The name of the crate's package.
    pub package_name: String,
    /// The folder of the crate's package.
    pub package_folder: String,
    /// The arguments that decide what the source means. A flag and its value are one.
    pub arguments: Vec<String>,
}

impl Compilation {
    /// The text that a twin holds.
    pub fn to_text(&self) -> String {
        let parts = [
            &self.rustc,
            &self.folder,
            &self.stem,
            &self.crate_name,
            &self.package_name,
            &self.package_folder,
        ];
        let parts = parts.into_iter().chain(&self.arguments);
        parts.cloned().collect::<Vec<_>>().join("\0")
    }

    /// Reads what [`Compilation::to_text`] wrote.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('\0').map(String::from);
        Some(Self {
            rustc: parts.next()?,
            folder: parts.next()?,
            stem: parts.next().filter(|stem| !stem.is_empty())?,
            crate_name: parts.next()?,
            package_name: parts.next()?,
            package_folder: parts.next()?,
            arguments: parts.collect(),
        })
    }

    /// The files of the crates that it names.
    pub fn libraries(&self) -> impl Iterator<Item = &str> {
        (self.arguments.iter())
            .filter_map(|argument| Some(argument.strip_prefix("--extern=")?.split_once('=')?.1))
    }
}
