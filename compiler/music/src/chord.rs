//! Chords, onto which a pattern that is written over C major is moved.

use crate::cursor::Cursor;
use crate::diagnostic::Result;

/// Each kind's name, and the semitones that stand for `e`, `g` and `b`. A triad has no seventh, so
/// its `b` is the octave, which clashes with nothing.
const KINDS: [(&str, [i32; 3]); 15] = [
    ("", [4, 7, 12]),
    ("m", [3, 7, 12]),
    ("7", [4, 7, 10]),
    ("m7", [3, 7, 10]),
    ("maj7", [4, 7, 11]),
    ("6", [4, 7, 9]),
    ("m6", [3, 7, 9]),
    ("sus2", [2, 7, 12]),
    ("sus4", [5, 7, 12]),
    ("7sus4", [5, 7, 10]),
    ("dim", [3, 6, 12]),
    ("dim7", [3, 6, 9]),
    ("m7b5", [3, 6, 10]),
    ("aug", [4, 8, 12]),
    ("5", [7, 7, 12]),
];

/// The semitones above C of a note's letter, in either case.
pub fn semitones(letter: char) -> Option<i32> {
    let index = "c d ef g a b".find(letter.to_ascii_lowercase())?;
    (letter != ' ').then_some(index as i32)
}

#[derive(Clone, Copy)]
pub struct Chord {
    /// The nearest way from C: G goes down, and F sharp up.
    root: i32,
    tones: [i32; 3],
}

impl Chord {
    /// Reads a chord, if the cursor is at a capital from A to G.
    pub fn read(cursor: &mut Cursor) -> Result<Option<Self>> {
        let Some(natural) = cursor
            .peek()
            .filter(char::is_ascii_uppercase)
            .and_then(semitones)
        else {
            return Ok(None);
        };
        let start = cursor.at;
        cursor.next();
        let sharp = cursor.eat('#') || cursor.eat('+');
        let flat = !sharp && (cursor.eat('b') || cursor.eat('-'));
        let name = cursor.word();
        let Some(&(_, tones)) = KINDS.iter().find(|kind| kind.0 == name) else {
            return Err(cursor.since(start).unknown(
                "kind of chord",
                name,
                KINDS[1..].iter().map(|kind| kind.0),
            ));
        };
        let root = (natural + i32::from(sharp) - i32::from(flat) + 5).rem_euclid(12) - 5;
        Ok(Some(Self { root, tones }))
    }

    /// Where a note that is written over C major goes.
    pub fn place(self, note: i32) -> i32 {
        let written = note.rem_euclid(12);
        let tone = [4, 7, 11].iter().position(|&tone| tone == written);
        note - written + self.root + tone.map_or(written, |index| self.tones[index])
    }
}
