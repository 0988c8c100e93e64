//! Named values in memory, and how their bytes are laid out.

/// A named value in memory that tests and tools read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Watch {
    /// Its path, such as `boss.life`.
    pub name: String,
    /// Where it is.
    pub address: u32,
    /// How it is laid out.
    pub shape: Shape,
}

/// How a value is laid out. Offsets are in bytes from the value's start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A little-endian integer.
    Int {
        /// Its size: 1, 2 or 4.
        bytes: u8,
        /// Whether it has a sign.
        signed: bool,
    },
    /// A byte that is 0 or 1.
    Bool,
    /// An `i32` that counts fractions.
    Fixed {
        /// How many of its bits are below the point: at most 31.
        fraction_bits: u8,
    },
    /// A struct or tuple.
    Struct {
        /// Its fields, in declared order.
        fields: Vec<Field>,
    },
    /// An enum or `Option`, whose tag is at offset 0.
    Enum {
        /// The tag's size: 1, 2 or 4, or 0 if there is only one variant.
        tag_bytes: u8,
        /// Its variants.
        variants: Vec<Variant>,
    },
    /// An array.
    Array {
        /// How many elements it has.
        count: u32,
        /// The bytes from one element to the next.
        stride: u32,
        /// Each element.
        element: Box<Shape>,
    },
    /// A pool: an array of which only the first elements are live.
    List {
        /// Where the `u32` that counts the live elements is.
        length_offset: u32,
        /// Where the first element is.
        items_offset: u32,
        /// The most elements that it can hold.
        capacity: u32,
        /// The bytes from one element to the next.
        stride: u32,
        /// Each element.
        element: Box<Shape>,
    },
    /// A pointer, handle or script. Its bytes change from build to build, so it is never hashed.
    Opaque,
}

impl Shape {
    /// Whether it is opaque, or only a container of what is, so that its contents cannot be hashed.
    pub fn is_opaque(&self) -> bool {
        let all = |fields: &[Field]| {
            !fields.is_empty() && fields.iter().all(|field| field.shape.is_opaque())
        };
        match self {
            Self::Opaque => true,
            Self::Array { element, .. } | Self::List { element, .. } => element.is_opaque(),
            Self::Struct { fields } => all(fields),
            Self::Enum { variants, .. } => {
                matches!(&variants[..], [_, some] if some.name == "Some" && all(&some.fields))
            }
            Self::Int { .. } | Self::Bool | Self::Fixed { .. } => false,
        }
    }
}

/// Part of a struct or variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// Its name, or its position in a tuple.
    pub name: String,
    /// Where it is, from the start of the whole struct or enum.
    pub offset: u32,
    /// How it is laid out.
    pub shape: Shape,
}

/// One case of an enum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// Its name.
    pub name: String,
    /// The tag that selects it, zero-extended.
    pub tag: u32,
    /// What it carries.
    pub fields: Vec<Field>,
}
