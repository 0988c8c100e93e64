//! Reads and sets a running game's values by path, such as `ghosts[2].mode`.
//!
//! A path starts with the name of a watch, or else of a field of the game's state. It goes on
//! through fields (`.pos`, `.0`), elements (`[3]`) and `.len`. The fields of an enum are those of
//! the variant that it holds, and a variant with one unnamed field, like `Some`, lends that
//! field's own. Letter case matters only where two names differ by nothing else.

mod compare;
mod error;
mod hash;
mod leaves;
mod literal;
mod path;
mod set;
mod value;
mod variable;

pub use compare::{Change, changes};
pub use error::WatchError;
pub(crate) use hash::hash;
pub use leaves::Leaves;
pub(crate) use literal::Literal;
pub use path::find;
pub use set::set;
pub use value::{Fixed, Value};
pub use variable::Variable;

use crate::Console;

/// Every watch's name and present value, in the ROM's order.
pub fn all(console: &Console) -> Vec<(String, Value)> {
    let mut room = variable::VALUE_BYTES;
    let watches = console.rom().manifest().watches.iter();
    watches
        .map(|watch| {
            (
                watch.name.clone(),
                Variable::of(console, watch).value_within(&mut room),
            )
        })
        .collect()
}

/// Where paths start: each field of the game's state or, if the ROM does not describe that, each watch.
pub fn roots(console: &Console) -> Vec<(&str, Variable<'_>)> {
    let manifest = console.rom().manifest();
    match &manifest.state {
        Some(state) => Variable::of(console, state).fields().collect(),
        None => (manifest.watches.iter())
            .map(|watch| (watch.name.as_str(), Variable::of(console, watch)))
            .collect(),
    }
}
