//! Chooses between X11 and Wayland.
//!
//! X11 comes first, even within a Wayland session. minifb keeps to itself the Wayland object that
//! could ask for fullscreen, and draws no title bar where the compositor has none, as under GNOME.

mod keysyms;
mod wayland;
mod x11;

use std::env;
use std::sync::mpsc::Sender;

use super::{Opened, create};
use crate::input::Event;

pub fn open(scale: usize, events: Sender<Event>) -> Opened {
    if let Some(server) = x11::Server::connect() {
        let window = without_wayland(|| create(scale, false))?;
        let system = x11::X11::attach(server, &window, events)?;
        return Ok((window, Box::new(system)));
    }
    // If it asks for a title bar and there is none to be had, minifb complains on standard output.
    let window = create(scale, !wayland::has_title_bars())?;
    let system = wayland::Wayland::attach(&window, events)?;
    Ok((window, Box::new(system)))
}

/// minifb takes Wayland whenever the environment names it, and has no option for that.
#[expect(unsafe_code, reason = "changes the environment")]
fn without_wayland<T>(call: impl FnOnce() -> T) -> T {
    let names = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter();
    let hidden = Vec::from_iter(names.filter_map(|name| Some((name, env::var_os(name)?))));
    for (name, _) in &hidden {
        // SAFETY: Rust's own readers take a lock, and `Window::open` comes before any C thread.
        unsafe { env::remove_var(name) };
    }
    let result = call();
    for (name, value) in hidden {
        // SAFETY: as above.
        unsafe { env::set_var(name, value) };
    }
    result
}

fn failure(reason: impl ToString) -> minifb::Error {
    minifb::Error::WindowCreate(reason.to_string())
}
