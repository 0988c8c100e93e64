//! A copy of a value, for showing and comparing.

use std::fmt;

/// A value that has been read from a game. It displays as Rust would write it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// An integer of any width.
    Int(i64),
    /// A `bool`.
    Bool(bool),
    /// A fixed-point number.
    Fixed(Fixed),
    /// A struct's or tuple's fields.
    Struct(Vec<(String, Value)>),
    /// An enum's variant, and its fields.
    Variant(String, Vec<(String, Value)>),
    /// An array's elements, or a pool's live items.
    List(Vec<Value>),
    /// Something that means nothing outside one build, such as an address.
    Opaque,
}

/// The number `bits / 2^fraction_bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixed {
    /// The number as the game holds it.
    pub bits: i32,
    /// How many of those bits are below the point.
    pub fraction_bits: u8,
}

/// Writes the shortest decimal that reads back as the same number.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one = 1_u128 << self.fraction_bits.min(31);
        let size = u128::from(self.bits.unsigned_abs());
        let (mut places, mut scale) = (1, 10);
        let digits = loop {
            let digits = (size * scale + one / 2) / one;
            if (digits * one + scale / 2) / scale == size {
                break digits;
            }
            (places, scale) = (places + 1, scale * 10);
        };
        let sign = if self.bits < 0 { "-" } else { "" };
        write!(f, "{sign}{}.{:0places$}", digits / scale, digits % scale)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => write!(f, "{number}"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Fixed(number) => write!(f, "{number}"),
            Self::Struct(fields) => write_fields(f, "", fields),
            Self::Variant(name, fields) if fields.is_empty() => f.write_str(name),
            Self::Variant(name, fields) => write_fields(f, name, fields),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Opaque => f.write_str("_"),
        }
    }
}

fn write_fields(f: &mut fmt::Formatter<'_>, name: &str, fields: &[(String, Value)]) -> fmt::Result {
    if fields.first().is_none_or(|(name, _)| name == "0") {
        let values: Vec<_> = fields.iter().map(|(_, value)| value.to_string()).collect();
        return write!(f, "{name}({})", values.join(", "));
    }
    let fields: Vec<_> = fields
        .iter()
        .map(|(name, value)| format!("{name}: {value}"))
        .collect();
    let space = if name.is_empty() { "" } else { " " };
    write!(f, "{name}{space}{{ {} }}", fields.join(", "))
}
