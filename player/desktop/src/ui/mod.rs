//! The player's own screens, drawn over and around the game.

mod canvas;
mod damper;
mod dialogs;
pub mod font;
mod hud;
mod menu;
mod overlay;
mod scaling;
mod theme;
mod viewer;

pub use canvas::{Canvas, Image, Rect};
pub use damper::dampen;
pub use dialogs::{draw_build_error, draw_help, draw_stop};
pub use hud::{draw_badges, draw_notices, draw_pads, draw_pointer, draw_seek_bar};
pub use menu::Menu;
pub use overlay::draw_overlay;
pub use scaling::Scaling;
pub use viewer::Viewer;
