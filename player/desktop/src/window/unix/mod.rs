//! Chooses between X11 and Wayland.
//!
//! X11 comes first, even within a Wayland session. minifb keeps to itself the Wayland object that
//! could ask for fullscreen, and draws no title bar where the compositor has none, as under GNOME.

mod keysyms;
mod wayland;
mod x11;

use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{env, fs, thread};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::{Opened, System, create};
use crate::input::Event;

pub fn open(scale: usize, events: Sender<Event>) -> Opened {
    let server = x11::Server::connect();
    let on_x11 = (server.as_ref()).and_then(|_| without_wayland(|| create(scale, false)));
    // If it asks for a title bar and there is none to be had, minifb complains on standard output.
    let window = on_x11.unwrap_or_else(|| create(scale, !wayland::has_title_bars()))?;
    let display = window.display_handle().map_err(failure)?.as_raw();
    let system: Box<dyn System> = match (server, display) {
        (Some(server), RawDisplayHandle::Xlib(_)) => {
            Box::new(x11::X11::attach(server, &window, events)?)
        }
        _ => Box::new(wayland::Wayland::attach(&window, events)?),
    };
    Ok((window, system))
}

/// minifb takes Wayland whenever the environment names it, and has no option for that. The call is
/// not made if the names cannot be hidden, because another thread might be reading the environment.
#[expect(unsafe_code, reason = "changes the environment")]
fn without_wayland<T>(call: impl FnOnce() -> T) -> Option<T> {
    let names = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter();
    let hidden = Vec::from_iter(names.filter_map(|name| Some((name, env::var_os(name)?))));
    if hidden.is_empty() {
        return Some(call());
    }
    if !is_only_thread() {
        return None;
    }
    for (name, _) in &hidden {
        // SAFETY: there is no other thread, and only this one could start one.
        unsafe { env::remove_var(name) };
    }
    let result = call();
    // If the call has left a thread running, the names stay hidden.
    if is_only_thread() {
        for (name, value) in hidden {
            // SAFETY: as above.
            unsafe { env::set_var(name, value) };
        }
    }
    Some(result)
}

/// False if the system does not say. A thread that has been joined is counted for a moment more.
fn is_only_thread() -> bool {
    (0..50).any(|attempt| {
        thread::sleep(Duration::from_millis(attempt.min(10)));
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        status.lines().any(|line| line == "Threads:\t1")
    })
}

fn failure(reason: impl ToString) -> minifb::Error {
    minifb::Error::WindowCreate(reason.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_thread_is_noticed() {
        assert!(!thread::spawn(is_only_thread).join().unwrap());
    }
}
