//! Text that a game puts together, and text that is wrapped to a box.
//!
//! ```
//! use vblank_kit::prelude::*;
//! use vblank_kit::writing::Text;
//!
//! #[cart]
//! fn show_loot(gold: u32, age: usize) {
//!     let mut news = Text::<64>::new();
//!     write!(news, "The chest holds {gold} pieces of gold.");
//!     let column = Pen::at(0, 0).wrapped(Rect::new(20, 20, 120, 60));
//!     column.revealed(age / 2).draw(news);
//! }
//! ```

mod breaks;
mod paragraph;
mod string;

pub use paragraph::{Extent, Paragraph};
pub use string::{Filler, Text};
