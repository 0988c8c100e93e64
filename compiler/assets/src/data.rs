//! Colours and ramps as cart code holds them. These sit here, not in the kit, because the types do.

use std::rc::Rc;

use vblank_data::{Blob, Constant, Data, Encoder, Form, Type};
use vblank_rom::video;

use crate::{Color, Palette, PaletteBuilder, Ramp};

#[derive(Default)]
struct Shared(Option<PaletteBuilder>);

impl PaletteBuilder {
    /// The build's palette. Once anything has asked for it, it is in video memory at power-on.
    pub fn of(encoder: &mut Encoder) -> &mut PaletteBuilder {
        if encoder.shared::<Shared>().0.is_none() {
            let store = |encoder: &mut Encoder| {
                let words = PaletteBuilder::of(encoder).words().into_iter();
                let blob = Blob {
                    name: "palette".into(),
                    bytes: words.flat_map(u32::to_le_bytes).collect(),
                    ..Blob::default()
                };
                encoder.device_memory.push((video::PALETTE, Rc::new(blob)));
            };
            // It waits its turn twice, since other hooks may add colours.
            encoder.finally(move |encoder| encoder.finally(store));
        }
        encoder.shared::<Shared>().0.get_or_insert_default()
    }
}

/// Starts the build's palette from the game's own, before any art is encoded.
pub fn declare_palette(encoder: &mut Encoder, palette: Palette) {
    match PaletteBuilder::new(palette) {
        Ok(builder) => *PaletteBuilder::of(encoder) = builder,
        Err(problem) => _ = encoder.error(problem),
    }
}

/// A palette entry.
impl Data for Color {
    fn __form() -> Form {
        Form::Handle(Type::of::<u8>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        match PaletteBuilder::of(encoder).entry(*self) {
            Ok(entry) => Constant::Word(entry.into()),
            Err(problem) => encoder.error(problem),
        }
    }

    fn __blank() -> Self {
        Color::CLEAR
    }
}

/// The address of a list of its `0xRRGGBB` words, followed by its first palette entry.
impl Data for Ramp {
    fn __form() -> Form {
        Form::Handle(Type::of::<u32>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        const RECORD_SIZE: u32 = 12;
        let first = match PaletteBuilder::of(encoder).ramp_entry(*self) {
            Ok(first) => first,
            Err(_) if *self == Ramp::__blank() => 0,
            Err(problem) => return encoder.error(problem),
        };
        let record = [RECORD_SIZE, self.colors().len() as u32, first.into()];
        let words = record
            .into_iter()
            .chain(self.colors().iter().map(|c| c.hex()));
        Constant::Address(Rc::new(Blob {
            name: format!("ramp at palette entry {first}"),
            bytes: words.flat_map(u32::to_le_bytes).collect(),
            own_pointers: vec![0],
            ..Blob::default()
        }))
    }

    fn __blank() -> Self {
        Color::CLEAR.into()
    }
}
