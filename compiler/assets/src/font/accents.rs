//! The built-in fonts' accented letters, each put together from a letter and a mark.

use super::{Glyph, INK, Typeface};
use crate::Picture;

/// Where a mark goes.
#[derive(Clone, Copy)]
enum Place {
    Above,
    Below,
    /// Below, at the right.
    Tail,
    /// Beside the top right.
    After,
}

/// Each mark's place, and the letters that have it, each after the one that it is made from. The
/// marks are drawn in this order.
const MARKED: [(Place, &str); 16] = [
    (Place::Above, "AÀEÈIÌOÒUÙaàeèıìoòuù"),
    (
        Place::Above,
        "AÁCĆEÉIÍLĹNŃOÓRŔSŚUÚYÝZŹaácćeéıílĺnńoórŕsśuúyýzź",
    ),
    (
        Place::Above,
        "AÂCĈEÊGĜHĤIÎJĴOÔSŜUÛWŴYŶaâcĉeêgĝhĥıîȷĵoôsŝuûwŵyŷ",
    ),
    (Place::Above, "AÃIĨNÑOÕUŨaãıĩnñoõuũ"),
    (Place::Above, "AÄEËIÏOÖUÜYŸaäeëıïoöuüyÿ"),
    (Place::Above, "AÅUŮaåuů"),
    (Place::Above, "AĀEĒIĪOŌUŪaāeēıīoōuū"),
    (Place::Above, "AĂEĔGĞIĬOŎUŬaăeĕgğıĭoŏuŭ"),
    (Place::Above, "CĊEĖGĠIİZŻcċeėgġzż"),
    (Place::Above, "CČDĎEĚNŇRŘSŠTŤZŽcčeěnňrřsšzž"),
    (Place::Above, "OŐUŰoőuű"),
    (Place::Above, "gģ"),
    (Place::Below, "CÇSŞTŢcçsştţ"),
    (Place::Below, "GĢKĶLĻNŅRŖSȘTȚkķlļnņrŗsștț"),
    (Place::Tail, "AĄEĘIĮUŲaąeęiįuų"),
    (Place::After, "LĽdďlľtť"),
];

/// Characters that look like another, each after that one.
const ALIKE: &str = "ÐĐ-\u{ad}-–'‘'’\"“\"”,‚";

/// One font's marks.
pub struct Marks {
    grids: &'static str,
    /// The pixels between a letter and a mark above it.
    gap: i32,
}

pub const LARGE: Marks = Marks {
    grids: "
        ##. .## .##. .##.# ...... .##. .... ...... .. #..# .##.## .## .##. .## ##. ##
        .## ##. #..# #.##. ##..## #..# #### ##..## ## .##. ##.##. ##. ###. ##. .## #.
        ... ... .... ..... ...... .##. .... .####. .. .... ...... ... .... ... ... ..",
    gap: 1,
};

pub const SMALL: Marks = Marks {
    grids: "
        #.. ..# .#. .## #.# .#. ### #.# .#. #.# .#.# .# .#. ... .#. #
        .#. .#. #.# ##. ... .#. ... ### ... .#. #.#. #. ##. .#. ..# #",
    gap: 0,
};

fn pairs(text: &str) -> impl Iterator<Item = (char, char)> {
    text.chars().step_by(2).zip(text.chars().skip(1).step_by(2))
}

impl Typeface {
    /// A font with no small letters makes none, so that they take their capitals.
    pub(super) fn with_accents(mut self, marks: &Marks) -> Typeface {
        for ((place, letters), mark) in MARKED.into_iter().zip(Picture::grids(marks.grids, INK)) {
            // With no gap, a mark's own clear rows keep it from the letter.
            let mark = if marks.gap == 0 { mark } else { mark.trimmed() };
            for (plain, marked) in pairs(letters) {
                if let Some(letter) = self.glyphs.get(&plain) {
                    self.glyphs
                        .insert(marked, joined(&letter.picture, &mark, place, marks.gap));
                }
            }
        }
        for (model, like) in pairs(ALIKE) {
            let glyph = self.glyphs[&model].clone();
            self.glyphs.entry(like).or_insert(glyph);
        }
        self
    }
}

fn joined(letter: &Picture, mark: &Picture, place: Place, gap: i32) -> Glyph {
    let ((_, top, _, height), spare) = (letter.bounds(), letter.width() - mark.width());
    let (x, y) = match place {
        // A ring has no room for a gap.
        Place::Above => (
            (spare + 1).div_euclid(2),
            top - mark.height() - gap * i32::from(mark.height() < 3),
        ),
        Place::Below => (spare.div_euclid(2), top + height),
        Place::Tail => (spare, top + height),
        Place::After => {
            let inked =
                (0..letter.width()).rfind(|&x| (0..mark.height()).any(|y| letter.covers(x, y)));
            (inked.unwrap_or(0) + 2, 0)
        }
    };
    let (left, up) = ((-x).max(0), (-y).max(0));
    let (right, down) = (
        (x + mark.width() - letter.width()).max(0),
        (y + mark.height() - letter.height()).max(0),
    );
    let mut picture = letter.cropped(
        -left,
        -up,
        left + letter.width() + right,
        up + letter.height() + down,
    );
    picture.stamp(mark, left + x, up + y);
    let overhang = match place {
        Place::After => [0, up, 0, down],
        _ => [left, up, right, down],
    };
    Glyph { picture, overhang }
}
