//! The player's own lettering, drawn in `font.txt`: bands of glyphs, each under its character.

use std::collections::HashMap;
use std::sync::LazyLock;

/// From the top of one line of text to the top of the next.
pub const LINE_HEIGHT: i32 = 11;

/// What each character takes up where columns must line up.
pub const CELL_WIDTH: i32 = 6;

const SPACE_WIDTH: i32 = 2;
const MISSING: char = '□';

/// Characters that are shown as a plainer one, which leads its group.
const LOOK_ALIKES: &str = "aàáâãäåą AÀÁÂÃ cçćč CČ eèéêëęě EÈÉÊË iìíîï IÌÍÎÏ lł LŁ nñńň \
    oòóôõöøő OÒÓÔÕ rř sśš SŠ uùúûüůű UÚÛ yýÿ zźżž ZŽ '‘’ \"“” -–—─ |│";

/// Latin capitals, each with the Cyrillic one that has its shape.
const TWINS: &str = "AА BВ CС EЕ HН IІ KК MМ OО PР TТ XХ";

/// One character's picture.
#[derive(Debug, Default)]
pub struct Glyph {
    /// In pixels, without the gap after it.
    pub width: i32,
    /// The column and row of each pixel that is set.
    pub dots: Vec<(i32, i32)>,
}

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let mut glyphs = HashMap::<char, Glyph>::new();
    glyphs.entry(' ').or_default().width = SPACE_WIDTH;
    let lines: Vec<&str> = include_str!("font.txt").lines().collect();
    for band in lines.split(|line| line.is_empty()) {
        for (y, line) in (0..).zip(&band[1..]) {
            let characters = band[0].chars().filter(|&c| c != ' ');
            for (character, row) in characters.zip(line.split_whitespace()) {
                let glyph = glyphs.entry(character).or_default();
                glyph.width = row.len() as i32;
                let dots = row.match_indices('#').map(|(x, _)| (x as i32, y));
                glyph.dots.extend(dots);
            }
        }
    }
    glyphs
});

/// The picture of a character, or of one like it, or else a box.
pub fn glyph(character: char) -> &'static Glyph {
    GLYPHS.get(&twin(character)).unwrap_or_else(|| {
        let group = LOOK_ALIKES.split(' ').find(|g| g.contains(character));
        let blank = character.is_whitespace().then_some(' ');
        &GLYPHS[&group
            .and_then(|g| g.chars().next())
            .or(blank)
            .unwrap_or(MISSING)]
    })
}

/// Whether a character has a picture that tells it from every other on a keyboard.
pub(crate) fn has(character: char) -> bool {
    character != ' ' && GLYPHS.contains_key(&twin(character))
}

fn twin(character: char) -> char {
    let pair = TWINS.split(' ').find(|pair| pair.ends_with(character));
    pair.and_then(|it| it.chars().next()).unwrap_or(character)
}

/// How wide a line of text is, with the gap after its last letter.
pub fn width(text: &str) -> i32 {
    text.chars().map(|c| glyph(c).width + 1).sum()
}

/// The text, cut short with an ellipsis if it is wider than `room`.
pub fn shorten(text: &str, room: i32) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    format!("{}…", &text[..fitting(text, room - width("…"))])
}

/// The text as lines no wider than `room`, broken at spaces where there are any.
pub fn wrap(text: &str, room: i32) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while width(rest) > room && !rest.is_empty() {
            let fits = fitting(rest, room).max(rest.ceil_char_boundary(1));
            let end = rest[..fits].rfind(' ').filter(|&at| at > 0).unwrap_or(fits);
            lines.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
        lines.push(rest);
    }
    lines
}

/// How many bytes of the text fit.
fn fitting(text: &str, mut room: i32) -> usize {
    let overflows = |c| {
        room -= glyph(c).width + 1;
        room < 0
    };
    text.find(overflows).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ascii_character_has_a_picture_of_its_own() {
        let pictures: std::collections::HashSet<_> =
            ('!'..='~').map(|c| &GLYPHS[&c].dots).collect();
        assert_eq!(pictures.len(), 94);
        assert_eq!(glyph('é').dots, glyph('e').dots);
        assert_eq!(glyph('語').dots, glyph(MISSING).dots);
    }

    #[test]
    fn text_wraps_at_spaces_and_long_words_are_split() {
        assert_eq!(wrap("AA BB CCCCCCC", 31), ["AA BB", "CCCCC", "CC"]);
        assert_eq!(wrap("é", -5), ["é", ""]);
        assert_eq!(shorten("AAAAAA", 24), "AAA…");
    }
}
