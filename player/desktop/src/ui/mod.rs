//! The player's own screens, drawn over and around the game.

mod canvas;
mod damper;
mod dialogs;
pub mod font;
mod hud;
mod list;
mod memory;
mod overlay;
mod scaling;
mod theme;
mod viewer;
mod voices;

pub use canvas::{Canvas, Grid, Image, Rect};
pub use damper::dampen;
pub use dialogs::{draw_build_error, draw_help, draw_prompt, draw_stop};
pub use hud::{
    MENU_BUTTON, clock, draw_badges, draw_menu_button, draw_notices, draw_pads, draw_pointer,
    draw_seek_bar,
};
pub use list::{Cursor, Row, draw_list, thumbnail};
pub use overlay::draw_overlay;
pub use scaling::Scaling;
pub use theme::HEADER_HEIGHT;
pub use viewer::Viewer;
pub use voices::draw_voices;
