//! What goes round a game: its title, demo, pause, options and table of scores.
//!
//! Implement [`Arcade`] and await [`Shell::run`] for all of it, or await any of [`Shell`]'s other
//! scripts for one part. Their look and their words come from a [`Theme`](crate::ui::Theme).
//!
//! ```
//! use vblank_kit::prelude::*;
//! use vblank_kit::shell::{Paused, Shell, Volumes};
//! use vblank_kit::ui::Theme;
//!
//! const SHELL: Shell = Shell::new(&Theme::DEFAULT);
//!
//! #[derive(Data)]
//! struct Game {
//!     volumes: Volumes,
//! }
//!
//! #[cart]
//! fn show(_game: &mut Game) {}
//!
//! #[cart]
//! async fn play_until_quit(game: &mut Game) {
//!     loop {
//!         if pad(0).pressed(Button::Start) {
//!             let mut volumes = game.volumes;
//!             let paused = SHELL.pause(game, show, &mut volumes).await;
//!             game.volumes = volumes;
//!             if paused == Paused::Quit {
//!                 return;
//!             }
//!         }
//!         show(game);
//!         frame().await;
//!     }
//! }
//! ```

mod arcade;
mod records;
mod screens;

pub use arcade::{Arcade, Scene};
pub use records::{Initials, Records, Score, ScoreTable, Volumes};
pub use screens::{Paused, Shell};
