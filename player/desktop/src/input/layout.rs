//! Keys are told by their place, and named after what a US keyboard has there. A layout says what
//! the user's own keyboard has there.

use minifb::Key::{self, *};

use crate::ui::font;

/// The keys that type: each run's first scan code, its keys, and what they type in the US.
#[rustfmt::skip]
const ROWS: [(u32, &[Key], &str); 4] = [
    (2, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal], "1234567890-="),
    (16, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket], "qwertyuiop[]"),
    (30, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote], "asdfghjkl;'`"),
    (43, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash], "\\zxcvbnm,./"),
];

/// A key whose meaning depends on the layout.
#[derive(Clone, Copy, Debug)]
pub struct TypingKey {
    /// Its place.
    pub key: Key,
    /// The number that a PC's keyboard, and so Linux and Windows, give that place.
    pub scan_code: u32,
    /// What it types on a US keyboard.
    pub us: char,
}

impl TypingKey {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ROWS.into_iter().flat_map(|(first, keys, characters)| {
            ((first..).zip(keys).zip(characters.chars())).map(|((scan_code, &key), us)| Self {
                key,
                scan_code,
                us,
            })
        })
    }
}

fn us_character(key: Key) -> Option<char> {
    Some(TypingKey::all().find(|it| it.key == key)?.us)
}

/// What each key types with no modifier. The default is the US layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout(Vec<(Key, char)>);

impl Default for Layout {
    fn default() -> Self {
        Self::from_fn(|key| Some(key.us))
    }
}

impl Layout {
    /// Asks what each key types.
    pub fn from_fn(character: impl Fn(TypingKey) -> Option<char>) -> Self {
        let characters = TypingKey::all().filter_map(|it| Some((it.key, character(it)?)));
        Self(characters.collect())
    }

    fn character(&self, key: Key) -> Option<char> {
        Some(self.0.iter().find(|(it, _)| *it == key)?.1)
    }

    /// What is printed on a key that types. A keyboard whose script we cannot draw has the US
    /// characters printed too, and every top row has its digits.
    pub(crate) fn label(&self, key: Key) -> Option<char> {
        let us = us_character(key)?;
        let capital = |it: char| match it.to_uppercase() {
            mut upper if upper.len() == 1 => upper.next().unwrap_or(it),
            _ => it,
        };
        let own = self.character(key).filter(|_| !us.is_ascii_digit());
        let own = own.map(capital).filter(|&it| font::has(it));
        Some(own.unwrap_or(capital(us)))
    }

    /// The key that types what `name` does in the US. If none does, it is the key in that place,
    /// unless that one answers to another name.
    pub(crate) fn key_that_types(&self, name: Key) -> Option<Key> {
        let Some(wanted) = us_character(name) else {
            return Some(name);
        };
        let is_nameless = |it| TypingKey::all().all(|key| key.us != it);
        let found = self.0.iter().find(|(_, it)| *it == wanted);
        (found.map(|&(key, _)| key))
            .or_else(|| self.character(name).is_none_or(is_nameless).then_some(name))
    }
}

#[cfg(test)]
impl Layout {
    /// The layout whose keys type these, in the order of their scan codes.
    pub(crate) fn typed(text: &str) -> Self {
        Self(
            TypingKey::all()
                .map(|it| it.key)
                .zip(text.chars())
                .collect(),
        )
    }

    pub(crate) fn french() -> Self {
        Self::typed("&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!")
    }

    pub(crate) fn russian() -> Self {
        Self::typed("1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_what_is_printed_on_it() {
        let labels = |layout: Layout| {
            String::from_iter(TypingKey::all().map(|it| layout.label(it.key).unwrap()))
        };
        let french = "1234567890)=AZERTYUIOP^$QSDFGHJKLMÙ²*WXCVBN,;:!";
        assert_eq!(labels(Layout::french()), french);
        let russian = "1234567890-=ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЁ\\ЯЧСМИТЬБЮ.";
        assert_eq!(labels(Layout::russian()), russian);
        let german = Layout::typed("1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-");
        let expected = "1234567890ß´QWERTZUIOPÜ+ASDFGHJKLÖÄ^#YXCVBNM,.-";
        assert_eq!(labels(german), expected);
        assert_eq!(Layout::from_fn(|_| Some('ש')).label(A), Some('A'));
    }
}
