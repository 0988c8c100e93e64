//! A ROM that uses every part of the format.

use crate::assembler::CODE;
use crate::random_programs::{Style, program};
use vblank_rom::memory::{RAM, ROM, VIDEO};
use vblank_rom::{AssetEntry, Budget, Field, RomImage, Screen, Segment, Shape};
use vblank_rom::{Symbol, SymbolKind, Variant, Watch};

pub const DATA: u32 = RAM.start + 0x8000;

pub fn object(name: &str, address: u32, size: u32) -> Symbol {
    Symbol {
        name: name.into(),
        address,
        size,
        kind: SymbolKind::Object,
    }
}

pub fn watch(name: &str, shape: Shape) -> Watch {
    Watch {
        name: name.into(),
        address: DATA,
        shape,
    }
}

pub fn array(count: u32, stride: u32, element: Shape) -> Shape {
    Shape::Array {
        count,
        stride,
        element: element.into(),
    }
}

pub fn full_image() -> RomImage {
    let mut image = program(7, Style::Anything);
    image
        .segments
        .push(Segment::data(DATA, [1, 2, 3, 0, 0, 0, 0, 0]));
    image
        .segments
        .push(Segment::data(VIDEO.start + 0x401, [0, 0, 9]));
    image.symbols.insert(0, object("game", DATA, 8));
    let field = |name: &str, offset, shape| Field {
        name: name.into(),
        offset,
        shape,
    };
    let variants = vec![Variant {
        name: "Some".into(),
        tag: 1,
        fields: vec![field("0", 1, Shape::Bool)],
    }];
    let element = Shape::Enum {
        tag_bytes: 1,
        variants,
    }
    .into();
    let fields = vec![
        field(
            "pool",
            0,
            Shape::List {
                length_offset: 0,
                items_offset: 4,
                capacity: 3,
                stride: 2,
                element,
            },
        ),
        field(
            "speeds",
            12,
            array(2, 4, Shape::Fixed { fraction_bits: 16 }),
        ),
        field("brain", 20, Shape::Opaque),
    ];
    let manifest = &mut image.manifest;
    manifest.title = "Café ☆".into();
    manifest.author = "A & B".into();
    manifest.screen = Screen::Square;
    manifest.watches.push(watch(
        "boss.life",
        Shape::Int {
            bytes: 2,
            signed: true,
        },
    ));
    manifest.state = Some(watch("game", Shape::Struct { fields }));
    manifest.budgets.push(Budget {
        routine: CODE,
        cycles: 99,
        place: None,
    });
    manifest.assets.push(AssetEntry {
        name: "SHIP".into(),
        kind: "sheet".into(),
        address: ROM.start,
        size: 4,
    });
    image
}
