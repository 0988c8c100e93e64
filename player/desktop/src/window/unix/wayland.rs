//! Input on Wayland, through a keyboard and a pointer of our own on minifb's connection. minifb's
//! tell keys by symbol, and lose a click that is shorter than a frame.
#![expect(unsafe_code, reason = "calls C libraries")]

use std::env;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::ptr;
use std::sync::mpsc::Sender;

use libloading::Library;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use vblank_rom::PointerButton;
use wayland_client::backend::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, Axis, ButtonState, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum, delegate_noop};
use xkeysym::Keysym;

use super::failure;
use super::keysyms::{self, KEYCODE_OFFSET};
use crate::input::{Event, Layout, NOTCH};
use crate::window::System;

/// The kernel's numbers for a mouse's buttons begin here, in the console's order.
const FIRST_BUTTON: u32 = 0x110;
/// How far a finger scrolls for one notch.
const PIXELS_A_NOTCH: f64 = 15.0;
const KEYCODES: u32 = 256;
const KEYMAP_BYTES: u32 = 16 << 20;

/// Whether the compositor draws title bars.
pub fn has_title_bars() -> bool {
    // A socket that has been handed down can be used only once.
    let connection = (env::var_os("WAYLAND_SOCKET").is_none()).then(Connection::connect_to_env);
    let globals = connection.and_then(|it| registry_queue_init::<Listener>(&it.ok()?).ok());
    globals.is_some_and(|(globals, _)| {
        let mut all = globals.contents().clone_list().into_iter();
        all.any(|global| global.interface == "zxdg_decoration_manager_v1")
    })
}

pub struct Wayland {
    queue: EventQueue<Listener>,
    listener: Listener,
}

impl Wayland {
    /// Listens on a window's connection. It must be dropped before the window is.
    pub fn attach(window: &minifb::Window, events: Sender<Event>) -> Result<Self, minifb::Error> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().map_err(failure)?.as_raw()
        else {
            return Err(failure("the window is not on Wayland"));
        };
        // SAFETY: the display is the window's, which outlives this.
        let backend = unsafe { Backend::from_foreign_display(handle.display.as_ptr().cast()) };
        let connection = Connection::from_backend(backend);
        let (globals, mut queue) = registry_queue_init(&connection).map_err(failure)?;
        let handle = queue.handle();
        let seat: WlSeat = globals.bind(&handle, 5..=5, ()).map_err(failure)?;
        seat.get_keyboard(&handle, ());
        seat.get_pointer(&handle, ());
        let mut listener = Listener {
            events,
            keysyms: Vec::new(),
            notches: None,
        };
        queue.roundtrip(&mut listener).map_err(failure)?;
        Ok(Self { queue, listener })
    }
}

impl System for Wayland {
    fn poll(&mut self, _: &minifb::Window) {
        // minifb has read the socket, and closes the window if that fails.
        let _ = self.queue.dispatch_pending(&mut self.listener);
    }

    fn layout(&self) -> Layout {
        keysyms::layout(|keycode| self.listener.keysym(keycode))
    }

    fn is_fullscreen(&self) -> bool {
        false
    }

    fn set_fullscreen(&mut self, _: bool) -> Result<(), &'static str> {
        Err("Without XWayland, use your desktop's own key for fullscreen")
    }
}

struct Listener {
    events: Sender<Event>,
    /// By keycode, unshifted, in the first layout.
    keysyms: Vec<Keysym>,
    /// A wheel says how many notches it has turned just before it says how far.
    notches: Option<i32>,
}

impl Listener {
    fn keysym(&self, keycode: u32) -> Keysym {
        let keysym = self.keysyms.get(keycode as usize);
        keysym.copied().unwrap_or(Keysym::NoSymbol)
    }
}

delegate_noop!(Listener: ignore WlSeat);

impl Dispatch<WlRegistry, GlobalListContents> for Listener {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlKeyboard, ()> for Listener {
    fn event(
        this: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let _ = this.events.send(match event {
            wl_keyboard::Event::Keymap { fd, size, .. } => {
                return this.keysyms = read_keymap(&fd.into(), size).unwrap_or_default();
            }
            wl_keyboard::Event::Key { key, state, .. } => {
                let keycode = key.saturating_add(KEYCODE_OFFSET);
                let Some(key) = keysyms::key(keycode, this.keysym(keycode)) else {
                    return;
                };
                let down = state != WEnum::Value(KeyState::Released);
                Event::Key { key, down }
            }
            wl_keyboard::Event::Leave { .. } => Event::FocusLost,
            _ => return,
        });
    }
}

impl Dispatch<WlPointer, ()> for Listener {
    fn event(
        this: &mut Self,
        _: &WlPointer,
        event: wl_pointer::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        use wl_pointer::Event::{AxisDiscrete, Button, Enter, Leave, Motion};
        const VERTICAL: WEnum<Axis> = WEnum::Value(Axis::VerticalScroll);
        let _ = this.events.send(match event {
            Enter {
                surface_x: x,
                surface_y: y,
                ..
            }
            | Motion {
                surface_x: x,
                surface_y: y,
                ..
            } => {
                let [x, y] = [x, y].map(|it| it.floor() as i32);
                Event::MouseMoved { x, y }
            }
            Leave { .. } => Event::MouseLeft,
            Button { button, state, .. } => {
                let index = button.wrapping_sub(FIRST_BUTTON) as usize;
                let Some(&button) = PointerButton::ALL.get(index) else {
                    return;
                };
                let down = state == WEnum::Value(ButtonState::Pressed);
                Event::MouseButton { button, down }
            }
            AxisDiscrete { axis, discrete } if axis == VERTICAL => {
                return this.notches = Some(discrete);
            }
            wl_pointer::Event::Axis { axis, value, .. } if axis == VERTICAL => {
                let notches = (this.notches.take()).map_or(value / PIXELS_A_NOTCH, f64::from);
                Event::Wheel((notches * f64::from(NOTCH)) as i32)
            }
            _ => return,
        });
    }
}

/// Each keycode's first keysym, by the library that minifb has loaded already.
fn read_keymap(file: &File, size: u32) -> Option<Vec<Keysym>> {
    type Object = *mut c_void;
    type Keysyms = unsafe extern "C" fn(Object, u32, u32, u32, *mut *const u32) -> c_int;
    type Parse = unsafe extern "C" fn(Object, *const c_char, c_int, c_int) -> Object;
    type Free = unsafe extern "C" fn(Object);
    const AS_TEXT: c_int = 1;
    let mut text = vec![0; size.min(KEYMAP_BYTES) as usize];
    file.read_exact_at(&mut text, 0).ok()?;
    text.push(0);
    let text = CStr::from_bytes_until_nul(&text).ok()?;
    // SAFETY: each type is the function's prototype in `<xkbcommon/xkbcommon.h>`. An object is used
    // only if it is not null, and keysyms are copied while their keymap lives.
    unsafe {
        let library = Library::new("libxkbcommon.so.0").ok()?;
        let begin: unsafe extern "C" fn(c_int) -> Object = *library.get(b"xkb_context_new").ok()?;
        let parse: Parse = *library.get(b"xkb_keymap_new_from_string").ok()?;
        let keysyms: Keysyms = *library.get(b"xkb_keymap_key_get_syms_by_level").ok()?;
        let free_keymap: Free = *library.get(b"xkb_keymap_unref").ok()?;
        let free_context: Free = *library.get(b"xkb_context_unref").ok()?;
        let context = Some(begin(0)).filter(|it| !it.is_null())?;
        let keymap = parse(context, text.as_ptr(), AS_TEXT, 0);
        let first = |keycode| {
            let mut found = ptr::null();
            match keysyms(keymap, keycode, 0, 0, &mut found) {
                1.. => Keysym::new(*found),
                _ => Keysym::NoSymbol,
            }
        };
        let all = (!keymap.is_null()).then(|| (0..KEYCODES).map(first).collect());
        free_keymap(keymap);
        free_context(context);
        all
    }
}
