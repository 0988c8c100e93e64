//! Panels, menus, dialogue, name entry, fades and wipes, all in the look of one [`Theme`].
//!
//! Each that takes time is a script. It is given the game, and a function that draws what is
//! behind it in every frame. Any pad works it, and so does the pointer in a game that reads one.
//!
//! ```
//! use vblank_kit::prelude::*;
//! use vblank_kit::ui::{Dialogue, Theme};
//!
//! #[derive(Data)]
//! struct Game {
//!     gold: u32,
//! }
//!
//! #[cart]
//! fn show(game: &mut Game) {
//!     text!(4, 4, "GOLD {}", game.gold);
//! }
//!
//! #[cart]
//! async fn pay_the_toll(game: &mut Game) {
//!     let troll = Dialogue::new(&Theme::DEFAULT).speaker("Troll");
//!     if troll.ask(game, show, "One coin to cross.", ["Pay", "Leave"]).await == 0 {
//!         game.gold = game.gold.saturating_sub(1);
//!         troll.say(game, show, "Mind the third plank.").await;
//!     }
//! }
//! ```

mod dialogue;
mod menu;
mod name_entry;
mod panel;
mod theme;
mod transition;

pub use dialogue::Dialogue;
pub use menu::{Choice, Items, Menu};
pub use name_entry::NameEntry;
pub use panel::{NineSlice, Panel};
pub(crate) use theme::{FRONT, Intent, Label, blinks, sound};
pub use theme::{Theme, Words};
pub use transition::{Transition, Wipe};
