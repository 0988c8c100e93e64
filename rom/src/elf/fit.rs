//! Says what fills a memory that a program overflows.

use crate::memory::{self, Region};
use crate::text::Grouped;
use crate::{RomError, RomImage, printable};
use std::cmp::Reverse;

const LARGEST_SHOWN: usize = 5;

/// Checks that the program fits work RAM and the ROM.
pub(super) fn check(image: &RomImage) -> Result<(), RomError> {
    let stack = ("the stack", memory::RAM.start, image.manifest.stack_size);
    let symbols = image
        .symbols
        .iter()
        .map(|symbol| (symbol.name.as_str(), symbol.address, symbol.size));
    let named: Vec<_> = symbols.chain([stack]).collect();
    let remedy = "shrink pools and arrays, or make constant data a table in the ROM";
    check_region(image, &named, memory::RAM, "work RAM", remedy)?;
    check_region(
        image,
        &named,
        memory::ROM,
        "the ROM",
        "shrink or drop some assets",
    )
}

fn check_region(
    image: &RomImage,
    named: &[(&str, u32, u32)],
    region: Region,
    memory: &str,
    remedy: &str,
) -> Result<(), RomError> {
    let segments = image
        .segments
        .iter()
        .map(|segment| (segment.address, segment.bytes.len() as u64));
    let pieces = named
        .iter()
        .map(|&(_, address, size)| (address, size.into()));
    let mut spans: Vec<(u32, u64)> = segments
        .chain(pieces)
        .filter(|span| span.0 >= region.start)
        .collect();
    spans.sort_unstable();

    // What spills over the end pushes more after it, so follow the run as far as it goes.
    let limit = u64::from(region.end());
    let mut end = limit;
    for (address, size) in spans {
        let continues = if end == limit {
            region.contains(address)
        } else {
            u64::from(address) <= end.next_multiple_of(4)
        };
        if continues {
            end = end.max(u64::from(address) + size);
        }
    }
    if end == limit {
        return Ok(());
    }

    let inside = |address: u32| address >= region.start && u64::from(address) < end;
    let mut largest: Vec<_> = named.iter().filter(|piece| inside(piece.1)).collect();
    largest.sort_by_key(|piece| Reverse(piece.2));
    let largest: Vec<_> = largest
        .iter()
        .take(LARGEST_SHOWN)
        .map(|(name, _, size)| format!("{} ({})", printable(name), Grouped((*size).into())))
        .collect();
    let largest = match largest.as_slice() {
        [] => String::new(),
        _ => format!("; the largest parts are {}", largest.join(", ")),
    };
    Err(RomError::DoesNotFit(format!(
        "the game needs {} bytes of {memory}, which has {}{largest}; {remedy}",
        Grouped(end - u64::from(region.start)),
        Grouped(region.size.into()),
    )))
}
