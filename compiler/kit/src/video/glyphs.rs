//! What waits until all of a game's text is known: each font's characters beyond ASCII, and the
//! check that `text!` asks for none that its font lacks.

use std::any::Any;
use std::collections::BTreeSet;
use std::rc::Rc;

use vblank_assets::{Block, PaletteBuilder, Typeface};
use vblank_data::{Blob, Constant, Data, Encoder, Form, ListedAsset, Problem, Type};
use vblank_rom::art::GLYPH_TABLE;

use super::Font;
use super::encoding::{Stored, blob_of};

/// The literals of one `text!` or `log!`. Cart code only names it, so that the build meets it.
#[derive(Clone, Copy)]
pub struct Literals {
    /// All of their characters.
    pub text: &'static str,
    /// Whether it is drawn, rather than logged.
    pub is_drawn: bool,
    /// Its [`Font`], if the macro could see which that is.
    pub font: Option<&'static dyn Any>,
    /// Its file, line and column.
    pub place: (&'static str, u32, u32),
}

#[derive(Default)]
struct Shared {
    /// By their numbers.
    fonts: Vec<(Font, Rc<Stored<Typeface>>)>,
    literals: Vec<Literals>,
}

impl Data for Literals {
    fn __form() -> Form {
        Form::Handle(Type::of::<u8>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        encoder.shared::<Shared>().literals.push(*self);
        Constant::Word(0)
    }

    fn __blank() -> Self {
        Literals {
            text: "",
            is_drawn: false,
            font: None,
            place: ("", 0, 0),
        }
    }
}

pub(super) fn next_number(encoder: &mut Encoder) -> u32 {
    encoder.shared::<Shared>().fonts.len() as u32
}

/// Notes a font that is in the ROM, unless it has been noted.
pub(super) fn add_font(encoder: &mut Encoder, font: Font, stored: Rc<Stored<Typeface>>) {
    if next_number(encoder) == 0 {
        encoder.finally(finish);
    }
    let fonts = &mut encoder.shared::<Shared>().fonts;
    if !fonts.iter().any(|(_, known)| Rc::ptr_eq(known, &stored)) {
        fonts.push((font, stored));
    }
}

/// Lets the bound on fill know how large a block's letters are.
pub(super) fn note_sizes(encoder: &mut Encoder, letters: &Block) {
    let size = letters.largest_image.unwrap_or_default();
    encoder.largest_letter = encoder.largest_letter.union(size);
}

fn finish(encoder: &mut Encoder) {
    let (shared, used) = (
        std::mem::take(encoder.shared::<Shared>()),
        encoder.characters.clone(),
    );
    let mut table = Blob {
        name: "glyph table".into(),
        ..Blob::default()
    };
    for (font, stored) in &shared.fonts {
        let name = format!("{}.glyphs", font.0.name);
        match Block::glyphs(font.0.name, &stored.art, &used, PaletteBuilder::of(encoder)) {
            Ok(block) => {
                note_sizes(encoder, &block);
                let blob = blob_of(&name, &block);
                table
                    .pointers
                    .push((table.bytes.len() as u32, blob.clone()));
                table.bytes.extend([0; 4]);
                if used.iter().any(|&it| stored.art.has(it)) {
                    encoder.assets.push(ListedAsset {
                        name,
                        kind: block.kind.into(),
                        blob,
                    });
                }
            }
            Err(problem) => encoder.errors.push(font.0.problem(problem)),
        }
    }
    let pointers = vec![(0, Rc::new(table))];
    let word = Blob {
        name: "glyph table's address".into(),
        bytes: vec![0; 4],
        pointers,
        ..Blob::default()
    };
    encoder.device_memory.push((GLYPH_TABLE, Rc::new(word)));
    shared.check(used, encoder);
}

impl Shared {
    fn check(&self, mut elsewhere: BTreeSet<char>, encoder: &mut Encoder) {
        const REMEDY: &str =
            "write it another way, add it to a typeface with `glyph`, or use a font that has it";
        for literals in &self.literals {
            literals
                .text
                .chars()
                .for_each(|it| _ = elsewhere.remove(&it));
            let font = literals.font.and_then(|it| it.downcast_ref::<Font>());
            let own = self
                .fonts
                .iter()
                .find(|(known, _)| font.is_some_and(|it| std::ptr::eq(it.0, known.0)));
            let fonts = own.map_or(&self.fonts[..], std::slice::from_ref);
            if let Some(lacking) =
                lacking(fonts, literals.text.chars()).filter(|_| literals.is_drawn)
            {
                let (file, line, column) = literals.place;
                let subject = own.map_or("no font of the game has".into(), |(font, _)| {
                    format!("the font `{}` has no", font.0.name)
                });
                let place = Some((file.into(), line, column));
                encoder.errors.push(Problem {
                    message: format!("{subject} {lacking}; {REMEDY}"),
                    place,
                });
            }
        }
        // Text in a table may never be drawn.
        if let Some(lacking) = lacking(&self.fonts, elsewhere.into_iter()) {
            let message = format!(
                "the game's text has {lacking}, which no font of it has, so that would be drawn as a box; {REMEDY}"
            );
            encoder.warnings.push(Problem {
                message,
                place: None,
            });
        }
    }
}

/// Names the characters that none of the fonts has, if there are any.
fn lacking(
    fonts: &[(Font, Rc<Stored<Typeface>>)],
    text: impl Iterator<Item = char>,
) -> Option<String> {
    const MOST_NAMED: usize = 12;
    let is_lacking =
        |&it: &char| !"\r\n".contains(it) && !fonts.iter().any(|font| font.1.art.has(it));
    let lacking: BTreeSet<char> = text.filter(is_lacking).collect();
    let mut names: Vec<String> = (lacking.iter().take(MOST_NAMED))
        .map(|&it| format!("{it:?} (U+{:04X})", it as u32))
        .collect();
    names.extend(
        (lacking.len() > MOST_NAMED).then(|| format!("or {} more", lacking.len() - MOST_NAMED)),
    );
    (!names.is_empty()).then(|| names.join(", "))
}
