//! The rules that every ROM keeps. The writer and the reader both apply them.

use crate::check_start;
use crate::isa::INSTRUCTION_BYTES;
use crate::labels::check_label;
use crate::memory::{self, Region};
use crate::text::Grouped;
use crate::{Field, Manifest, RomError, Shape, Watch, check_id, limits};
use std::collections::BTreeSet;

const STACK_ALIGNMENT: u32 = 16;
const VARIANTS_PER_VALUE: u32 = 8;
const NAME_BYTES_PER_VALUE: u32 = 32;

/// Where a segment is, before its bytes are read.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub address: u32,
    pub size: u32,
    pub executable: bool,
}

/// Checks that every segment is in memory that a ROM may fill.
pub(super) fn memory_map(segments: &[Placement]) -> Result<(), RomError> {
    for &Placement {
        address,
        size,
        executable,
    } in segments
    {
        let home = [memory::ROM, memory::RAM, memory::PRELOADED]
            .into_iter()
            .find(|region| region.contains(address));
        let Some(home) = home.filter(|&home| home == memory::ROM || !executable) else {
            return Err(RomError::WrongLayout(address));
        };
        if !home.holds(address, size) {
            return Err(RomError::DoesNotFit(format!(
                "the segment at {address:#x} has {} bytes, and there is room for {}; make the program smaller",
                Grouped(size.into()),
                Grouped((home.end() - address).into()),
            )));
        }
    }
    Ok(())
}

/// Checks segments, which are in order of address and not empty, and gives the one that is code.
pub(super) fn layout(
    segments: &[Placement],
    entry: u32,
    manifest: &Manifest,
) -> Result<Region, RomError> {
    RomError::check_limit(segments.len(), limits::SEGMENTS, "segments")?;
    memory_map(segments)?;
    let (mut free, mut neighbour) = (manifest.stack_top(), "the stack");
    for &Placement { address, size, .. } in segments {
        if address < free {
            return Err(RomError::damaged(format!(
                "the segment at {address:#x} overlaps {neighbour}"
            )));
        }
        (free, neighbour) = (address + size, "another");
    }

    let mut executable = segments.iter().filter(|segment| segment.executable);
    let (Some(code), None) = (executable.next(), executable.next()) else {
        return Err(RomError::damaged(
            "it must have exactly one segment of code",
        ));
    };
    RomError::check_limit(code.size as usize, limits::CODE_BYTES, "bytes of code")?;
    let code = Region {
        start: code.address,
        size: code.size - code.size % INSTRUCTION_BYTES,
    };
    if !code.contains(entry) || !(code.start | entry).is_multiple_of(INSTRUCTION_BYTES) {
        return Err(RomError::damaged(format!(
            "its entry point, {entry:#x}, is not an instruction"
        )));
    }
    Ok(code)
}

/// Checks that a manifest's text is safe and that its watches can be read.
pub(super) fn manifest(manifest: &Manifest) -> Result<(), RomError> {
    check_id(&manifest.id)?;
    check_label("title", &manifest.title, limits::TITLE_LENGTH)?;
    check_label("author", &manifest.author, limits::TITLE_LENGTH)?;
    if manifest.stack_size > memory::RAM.size
        || !manifest.stack_size.is_multiple_of(STACK_ALIGNMENT)
    {
        return Err(RomError::BadManifest(format!(
            "the stack cannot have {} bytes; use a multiple of {STACK_ALIGNMENT} up to {}",
            Grouped(manifest.stack_size.into()),
            Grouped(memory::RAM.size.into()),
        )));
    }
    manifest.start.as_deref().map_or(Ok(()), check_start)?;
    let places = manifest.loop_bounds.iter().flat_map(|bound| &bound.place);
    let places = places.chain(manifest.budgets.iter().flat_map(|budget| &budget.place));
    let steps = manifest.sprite_bound.iter().flat_map(|bound| &bound.path);
    let routines = steps.map(|step| &step.routine);
    let assets = manifest
        .assets
        .iter()
        .flat_map(|asset| [&asset.name, &asset.kind]);
    for name in places
        .map(|place| &place.file)
        .chain(assets)
        .chain(routines)
    {
        check_name(name)?;
    }
    RomError::check_limit(manifest.assets.len(), limits::ASSETS, "assets")?;
    RomError::check_limit(manifest.budgets.len(), limits::PROOF_ROUTINES, "budgets")?;
    watches(&manifest.watches, limits::WATCHED_VALUES)?;
    watches(manifest.state.as_slice(), limits::STATE_VALUES)
}

fn check_name(name: &str) -> Result<(), RomError> {
    check_label("name", name, limits::NAME_BYTES)
}

fn watches(watches: &[Watch], most_values: usize) -> Result<(), RomError> {
    RomError::check_limit(watches.len(), limits::WATCHES, "watches")?;
    let mut names = BTreeSet::new();
    let mut values = 0_u32;
    for Watch {
        name,
        address,
        shape,
    } in watches
    {
        check_name(name)?;
        if !names.insert(name) {
            return Err(RomError::BadManifest(format!(
                "two watches are named `{name}`; rename one"
            )));
        }
        let extent = Extent::of(shape, 1)?;
        if !memory::WRITABLE.holds(*address, extent.bytes) {
            return Err(RomError::BadManifest(format!(
                "the watch `{name}` is not in RAM; watch a variable, not a constant"
            )));
        }
        values = values.saturating_add(extent.values);
    }
    RomError::check_limit(values as usize, most_values, "watched values")
}

/// How much memory a shape covers, and how much work it is to read. Both saturate.
#[derive(Clone, Copy)]
struct Extent {
    bytes: u32,
    values: u32,
}

impl Extent {
    fn of(shape: &Shape, depth: usize) -> Result<Self, RomError> {
        RomError::check_limit(depth, limits::SHAPE_DEPTH, "levels of nested types")?;
        let scalar = |bytes: u8| Self {
            bytes: bytes.into(),
            values: 1,
        };
        Ok(match *shape {
            Shape::Opaque => scalar(0),
            Shape::Bool => scalar(1),
            Shape::Int {
                bytes: bytes @ (1 | 2 | 4),
                ..
            } => scalar(bytes),
            Shape::Fixed {
                fraction_bits: 0..32,
            } => scalar(4),
            Shape::Struct { ref fields } => scalar(0).with_fields(fields, depth)?,
            Shape::Enum {
                tag_bytes: bytes @ (0 | 1 | 2 | 4),
                ref variants,
            } => {
                let mut widest = scalar(bytes);
                for variant in variants {
                    check_name(&variant.name)?;
                    let extent = scalar(bytes)
                        .with_fields(&variant.fields, depth)?
                        .named(&variant.name);
                    widest.bytes = widest.bytes.max(extent.bytes);
                    widest.values = widest.values.max(extent.values);
                }
                // Reading one means searching for its variant.
                widest.values = widest
                    .values
                    .saturating_add(variants.len() as u32 / VARIANTS_PER_VALUE);
                widest
            }
            Shape::Array {
                count,
                stride,
                ref element,
            } => scalar(0).with(0, Self::of(element, depth + 1)?.repeated(count, stride)),
            Shape::List {
                length_offset,
                items_offset,
                capacity,
                stride,
                ref element,
            } => {
                let items = Self::of(element, depth + 1)?.repeated(capacity, stride);
                items.at(items_offset).with(length_offset, scalar(4))
            }
            Shape::Int { .. } | Shape::Fixed { .. } | Shape::Enum { .. } => {
                let message = "a watch has an unusable size; watch integers of 1, 2 or 4 bytes";
                return Err(RomError::BadManifest(message.into()));
            }
        })
    }

    /// Reading a value copies its name.
    fn named(self, name: &str) -> Self {
        let extra = name.len() as u32 / NAME_BYTES_PER_VALUE;
        Self {
            values: self.values.saturating_add(extra),
            ..self
        }
    }

    fn at(self, offset: u32) -> Self {
        Self {
            bytes: self.bytes.saturating_add(offset),
            ..self
        }
    }

    fn with(self, offset: u32, part: Self) -> Self {
        Self {
            bytes: self.bytes.max(part.at(offset).bytes),
            values: self.values.saturating_add(part.values),
        }
    }

    fn with_fields(self, fields: &[Field], depth: usize) -> Result<Self, RomError> {
        fields.iter().try_fold(self, |whole, field| {
            check_name(&field.name)?;
            Ok(whole.with(
                field.offset,
                Self::of(&field.shape, depth + 1)?.named(&field.name),
            ))
        })
    }

    fn repeated(self, count: u32, stride: u32) -> Self {
        let last = count
            .checked_sub(1)
            .map(|last| self.at(last.saturating_mul(stride)));
        Self {
            bytes: last.map_or(0, |last| last.bytes),
            values: self.values.saturating_mul(count),
        }
    }
}
