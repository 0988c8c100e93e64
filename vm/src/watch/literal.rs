//! Values as people type them, to compare with a variable or to store in it.

use std::cmp::Ordering;

use vblank_rom::{Shape, Variant};

use super::{Variable, error::suggestion};

/// Digits past this many places are dropped: they are far below any fixed-point number's last bit.
const MOST_PLACES: usize = 15;

/// A number, `true` or `false`, or the name of a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Literal {
    /// `digits / scale`, where the scale is a power of ten.
    Number {
        digits: i128,
        scale: i128,
    },
    Name(String),
}

/// A literal in the terms of one variable.
pub(super) enum Fitted<'a> {
    /// An integer, a `bool`, or the bits of a fixed-point number.
    Bits(i128),
    Variant(&'a Variant),
}

impl Literal {
    pub fn parse(text: &str) -> Result<Self, String> {
        let name = text.rsplit("::").next().unwrap_or(text);
        if name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            return Ok(Self::Name(name.into()));
        }
        Self::number(text).ok_or_else(|| {
            format!("`{text}` is not a value; write one like `1500`, `-2.5`, `true` or `GameOver`")
        })
    }

    fn number(text: &str) -> Option<Self> {
        let text = text.replace('_', "").to_ascii_lowercase();
        let (sign, text) = match text.strip_prefix(['-', '\u{2212}']) {
            Some(rest) => (-1, rest),
            None => (1, text.strip_prefix('+').unwrap_or(&text)),
        };
        if let Some(hex) = text.strip_prefix("0x") {
            let digits = sign * i128::from(u32::from_str_radix(hex, 16).ok()?);
            return Some(Self::Number { digits, scale: 1 });
        }
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let all_digits = whole
            .bytes()
            .chain(fraction.bytes())
            .all(|byte| byte.is_ascii_digit());
        if !all_digits || whole.trim_start_matches('0').len() > 12 {
            return None;
        }
        let fraction = &fraction[..fraction.len().min(MOST_PLACES)];
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        Some(Self::Number {
            digits: sign * digits,
            scale: 10_i128.pow(fraction.len() as u32),
        })
    }

    /// How `variable`, which is called `path`, compares with this. A number is first rounded to
    /// the variable's precision, so `0.1` equals `fx(0.1)`. Variants compare in declared order.
    pub fn compare(&self, variable: Variable<'_>, path: &str) -> Result<Option<Ordering>, String> {
        Ok(match self.fit(variable, path)? {
            Fitted::Variant(wanted) => variable
                .live_variant()
                .map(|live| live.tag.cmp(&wanted.tag)),
            Fitted::Bits(bits) => variable
                .number()
                .map(|actual| i128::from(actual).cmp(&bits)),
        })
    }

    pub(super) fn fit<'a>(&self, variable: Variable<'a>, path: &str) -> Result<Fitted<'a>, String> {
        let is = |name: &str, word: &str| name.eq_ignore_ascii_case(word);
        let needs = |what: &str| Err(format!("`{path}` is {}, so {what}", variable.kind()));
        match (variable.shape, self) {
            (Shape::Int { .. }, Self::Number { digits, scale }) if digits % scale == 0 => {
                Ok(Fitted::Bits(digits / scale))
            }
            (Shape::Int { .. }, _) => needs("it takes a whole number"),
            (Shape::Fixed { fraction_bits }, Self::Number { digits, scale }) => {
                let size = ((digits.abs() << fraction_bits.min(&31)) + scale / 2) / scale;
                Ok(Fitted::Bits(digits.signum() * size))
            }
            (Shape::Fixed { .. }, _) => needs("it takes a number"),
            (Shape::Bool, Self::Name(name)) if is(name, "true") || is(name, "false") => {
                Ok(Fitted::Bits(is(name, "true").into()))
            }
            (Shape::Bool, _) => needs("it takes `true` or `false`"),
            (Shape::Enum { variants, .. }, Self::Name(name)) => {
                let exact = variants.iter().find(|variant| variant.name == *name);
                let found =
                    exact.or_else(|| variants.iter().find(|variant| is(name, &variant.name)));
                found.map(Fitted::Variant).ok_or_else(|| {
                    let hint =
                        suggestion(name, variants.iter().map(|variant| variant.name.as_str()));
                    format!("`{path}` has no variant `{name}`{hint}")
                })
            }
            (Shape::Enum { variants, .. }, _) => {
                let example = variants.first().map_or("", |variant| &variant.name);
                needs(&format!("it takes a variant's name, such as `{example}`"))
            }
            (Shape::Struct { fields }, _) => {
                let example = fields.first().map_or("", |field| &field.name);
                needs(&format!(
                    "name one of its fields, such as `{path}.{example}`"
                ))
            }
            (Shape::Array { .. } | Shape::List { .. }, _) => needs(&format!(
                "name a part of it, such as `{path}.len` or `{path}[0]`"
            )),
            (Shape::Opaque, _) => needs("it has no value that can be written down"),
        }
    }
}
