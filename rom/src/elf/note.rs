//! The [`Manifest`] as ELF notes, one for each item, so that C files can each add their own.
//!
//! This encoding is frozen. It grows in two ways that an older reader ignores: new types of note,
//! and new fields at the end of a note. Anything that a reader must understand raises the version.

use super::wire::{Decoder, Encoder};
use crate::{AssetEntry, BlockSize, Budget, FrameProof, LoopBound, LoopMark, Manifest};
use crate::{RomError, Screen, SpriteBound, SpriteStep, Watch};

/// The version of the ROM format that this crate writes, and the latest that it reads.
pub const FORMAT_VERSION: u32 = 2;

const OWNER: &[u8] = b"Vblank\0";

// Tools give small types a meaning whoever owns them, so ours start with "VB".
const HEADER: u32 = 0x5642_0001;
const WATCH: u32 = 0x5642_0002;
const STATE: u32 = 0x5642_0003;
const LOOP_BOUND: u32 = 0x5642_0004;
const BLOCK_SIZE: u32 = 0x5642_0005;
const BUDGET: u32 = 0x5642_0006;
const ASSET: u32 = 0x5642_0007;
const LOOP_MARK: u32 = 0x5642_0008;
const SPRITE_BOUND: u32 = 0x5642_0009;
const START: u32 = 0x5642_0010;
const SLOWED: u32 = 0x5642_0011;
const POINTER: u32 = 0x5642_0012;

/// The contents of the note section.
pub(super) fn encode(manifest: &Manifest) -> Vec<u8> {
    let mut section = Encoder::default();
    let mut add = |kind: u32, contents: &mut Encoder| {
        section.words(&[OWNER.len() as u32, contents.0.len() as u32, kind]);
        for part in [OWNER, &contents.0] {
            section.0.extend(part);
            section.0.resize(section.0.len().next_multiple_of(4), 0);
        }
    };
    let note = Encoder::default;

    let mut header = note();
    header
        .words(&[
            FORMAT_VERSION,
            manifest.screen.width(),
            manifest.screen.height(),
            manifest.stack_size,
        ])
        .words(&[(manifest.frame_proof == FrameProof::Required).into()])
        .text(&manifest.id)
        .text(&manifest.title)
        .text(&manifest.author);
    add(HEADER, &mut header);

    let watches = manifest.watches.iter().map(|watch| (WATCH, watch));
    for (kind, watch) in watches.chain(manifest.state.iter().map(|state| (STATE, state))) {
        add(
            kind,
            note()
                .words(&[watch.address])
                .shape(&watch.shape)
                .text(&watch.name),
        );
    }
    for bound in &manifest.loop_bounds {
        let mut contents = note();
        contents
            .words(&[bound.header, bound.trips])
            .place(bound.place.as_ref());
        add(LOOP_BOUND, contents.words(&[bound.is_enforced.into()]));
    }
    for mark in &manifest.loop_marks {
        let (is_in_body, trips) = (mark.trips.is_some().into(), mark.trips.unwrap_or(0));
        add(
            LOOP_MARK,
            note().words(&[mark.address, mark.source_loop, is_in_body, trips]),
        );
    }
    for block in &manifest.block_sizes {
        add(
            BLOCK_SIZE,
            note().words(&[block.address, block.most_bytes, block.is_enforced.into()]),
        );
    }
    for budget in &manifest.budgets {
        add(
            BUDGET,
            note()
                .words(&[budget.routine, budget.cycles])
                .place(budget.place.as_ref()),
        );
    }
    if let Some(bound) = &manifest.sprite_bound {
        let mut contents = note();
        contents.words(&[
            bound.most,
            bound.fill,
            bound.of_unknown_size,
            bound.path.len() as u32,
        ]);
        for step in &bound.path {
            contents
                .words(&[step.depth, step.sprites])
                .text(&step.routine);
        }
        add(SPRITE_BOUND, &mut contents);
    }
    for AssetEntry {
        name,
        kind,
        address,
        size,
    } in &manifest.assets
    {
        add(
            ASSET,
            note().words(&[*address, *size]).text(name).text(kind),
        );
    }
    if let Some(start) = &manifest.start {
        add(START, note().text(start));
    }
    if manifest.is_slowed {
        add(SLOWED, &mut note());
    }
    if manifest.uses_pointer {
        add(POINTER, &mut note());
    }
    section.0
}

/// The manifest in these note sections, if they hold one. It has yet to be validated.
pub(super) fn decode(sections: &[&[u8]]) -> Result<Option<Manifest>, RomError> {
    let mut notes = Vec::new();
    for section in sections {
        let mut section = Decoder(section);
        while !section.0.is_empty() {
            let (owner_size, size, kind) = (section.word()?, section.word()?, section.word()?);
            let (owner, contents) = (
                section.padded_bytes(owner_size)?,
                section.padded_bytes(size)?,
            );
            if owner == OWNER {
                notes.push((kind, contents));
            }
        }
    }

    // The header comes first whatever its place, as its version says how to read the others.
    let mut headers = notes.iter().filter(|(kind, _)| *kind == HEADER);
    let Some((_, header)) = headers.next() else {
        return Ok(None);
    };
    let mut manifest = decode_header(Decoder(header))?;
    if headers.next().is_some() {
        let message = "the program has two Vblank headers; use `VB_GAME` in one source file only";
        return Err(RomError::BadManifest(message.into()));
    }
    for (kind, contents) in notes {
        decode_item(kind, Decoder(contents), &mut manifest)?;
    }
    Ok(Some(manifest))
}

fn decode_header(mut note: Decoder<'_>) -> Result<Manifest, RomError> {
    match note.word()? {
        0 => return Err(RomError::damaged("its format version is 0")),
        1..=FORMAT_VERSION => {}
        newer => return Err(RomError::Newer(newer)),
    }
    let size = format!("{}x{}", note.word()?, note.word()?);
    let screen = Screen::from_name(&size).ok_or_else(|| {
        let [wide, square] = Screen::ALL;
        RomError::BadManifest(format!("there is no {size} screen; use {wide} or {square}"))
    })?;
    let stack_size = note.word()?;
    let frame_proof = match note.word()? {
        0 => FrameProof::Waived,
        _ => FrameProof::Required,
    };
    let (id, title, author) = (note.text()?, note.text()?, note.text()?);
    Ok(Manifest {
        title,
        author,
        screen,
        frame_proof,
        stack_size,
        ..Manifest::new(id)
    })
}

fn decode_item(kind: u32, mut note: Decoder<'_>, manifest: &mut Manifest) -> Result<(), RomError> {
    match kind {
        WATCH | STATE => {
            let watch = Watch {
                address: note.word()?,
                shape: note.shape(0)?,
                name: note.text()?,
            };
            if kind == WATCH {
                manifest.watches.push(watch);
            } else if manifest.state.replace(watch).is_some() {
                return Err(RomError::damaged("it describes its state twice"));
            }
        }
        LOOP_BOUND => manifest.loop_bounds.push(LoopBound {
            header: note.word()?,
            trips: note.word()?,
            place: note.place()?,
            is_enforced: note.later_flag(),
        }),
        LOOP_MARK => manifest.loop_marks.push(LoopMark {
            address: note.word()?,
            source_loop: note.word()?,
            trips: (note.word()? != 0).then_some(note.word()?),
        }),
        BLOCK_SIZE => manifest.block_sizes.push(BlockSize {
            address: note.word()?,
            most_bytes: note.word()?,
            is_enforced: note.later_flag(),
        }),
        BUDGET => manifest.budgets.push(Budget {
            routine: note.word()?,
            cycles: note.word()?,
            // C's notes, and those of version 1, end before this.
            place: note.place().unwrap_or(None),
        }),
        SPRITE_BOUND => {
            let (most, fill, of_unknown_size) = (note.word()?, note.word()?, note.word()?);
            let steps = note.word()?;
            let step = |_| {
                Ok(SpriteStep {
                    depth: note.word()?,
                    sprites: note.word()?,
                    routine: note.text()?,
                })
            };
            let path = (0..steps).map(step).collect::<Result<_, RomError>>()?;
            manifest.sprite_bound = Some(SpriteBound {
                most,
                fill,
                of_unknown_size,
                path,
            });
        }
        ASSET => manifest.assets.push(AssetEntry {
            address: note.word()?,
            size: note.word()?,
            name: note.text()?,
            kind: note.text()?,
        }),
        SLOWED => manifest.is_slowed = true,
        POINTER => manifest.uses_pointer = true,
        START => manifest.start = Some(note.text()?),
        _ => {}
    }
    Ok(())
}
