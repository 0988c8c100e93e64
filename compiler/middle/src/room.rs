//! Refuses a game whose state cannot fit in work RAM.

use crate::diagnostic::Diagnostic;
use crate::types::{Ty, Types};
use vblank_rom::{Grouped, memory};

/// What is wrong with a game's state being of this type, if anything.
pub fn objection_to_root(ty: Ty, types: &Types) -> Option<Diagnostic> {
    let size = types.layout(ty).size;
    let message = format!(
        "`{}` takes {}{} bytes, and work RAM has {}",
        types.name(ty),
        if size == u32::MAX { "over " } else { "" },
        Grouped(size.into()),
        Grouped(memory::RAM.size.into()),
    );
    let help = "shrink its pools and arrays, or make what never changes a `const`";
    (size > memory::RAM.size).then(|| Diagnostic::new(message).help(help))
}
