//! Input and fullscreen on X11, over a connection of our own. minifb reads every event on its
//! connection, tells keys by symbol, and loses a click that is shorter than a frame.
#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::{CStr, c_int, c_long};
use std::sync::mpsc::Sender;
use std::{mem, ptr, slice};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use vblank_rom::PointerButton;
use x11_dl::xlib::{self, Atom, Display, XEvent, Xlib};
use xkeysym::Keysym;

use super::{failure, keysyms};
use crate::input::{Event, Layout, NOTCH};
use crate::window::System;

const EVENTS: c_long = xlib::KeyPressMask
    | xlib::KeyReleaseMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask
    | xlib::EnterWindowMask
    | xlib::LeaveWindowMask
    | xlib::FocusChangeMask
    | xlib::PropertyChangeMask
    | xlib::StructureNotifyMask;

/// More than the states that a window can be in at once.
const MOST_STATES: c_long = 64;

/// A connection to the X server.
pub struct Server {
    xlib: Xlib,
    /// Open until this is dropped.
    display: *mut Display,
}

impl Server {
    pub fn connect() -> Option<Self> {
        let xlib = Xlib::open().ok()?;
        // SAFETY: minifb will ask for threads, which must come before any other call.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        (!display.is_null()).then(|| Self { xlib, display })
    }

    fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: the display is open, and the name is a C string.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    fn keysym(&self, keycode: u32) -> Keysym {
        // SAFETY: the display is open, and any keycode may be asked about.
        let keysym = unsafe { (self.xlib.XkbKeycodeToKeysym)(self.display, keycode as u8, 0, 0) };
        Keysym::new(keysym as u32)
    }

    fn next_event(&self) -> Option<XEvent> {
        // SAFETY: the display is open, and an event is plain data.
        unsafe {
            let mut event = mem::zeroed();
            ((self.xlib.XPending)(self.display) > 0).then(|| {
                (self.xlib.XNextEvent)(self.display, &mut event);
                event
            })
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

pub struct X11 {
    server: Server,
    window: xlib::Window,
    state_atom: Atom,
    fullscreen_atom: Atom,
    is_fullscreen: bool,
    has_mouse: bool,
    events: Sender<Event>,
}

impl X11 {
    /// Takes a window's input over from minifb.
    pub fn attach(
        server: Server,
        window: &minifb::Window,
        events: Sender<Event>,
    ) -> Result<Self, minifb::Error> {
        let (RawDisplayHandle::Xlib(theirs), RawWindowHandle::Xlib(window)) = (
            window.display_handle().map_err(failure)?.as_raw(),
            window.window_handle().map_err(failure)?.as_raw(),
        ) else {
            return Err(failure("the window is not on X11"));
        };
        let theirs = theirs.display.ok_or_else(|| failure("it has no display"))?;
        let (theirs, window, xlib) = (theirs.as_ptr().cast(), window.window, &server.xlib);
        // SAFETY: both displays are open, and the window exists.
        unsafe {
            // Only one client may hear a window's buttons.
            (xlib.XSelectInput)(theirs, window, xlib::StructureNotifyMask);
            (xlib.XSync)(theirs, xlib::False);
            (xlib.XkbSetDetectableAutoRepeat)(server.display, xlib::True, &mut 0);
            (xlib.XSelectInput)(server.display, window, EVENTS);
            (xlib.XSync)(server.display, xlib::False);
        }
        Ok(Self {
            state_atom: server.atom(c"_NET_WM_STATE"),
            fullscreen_atom: server.atom(c"_NET_WM_STATE_FULLSCREEN"),
            server,
            window,
            is_fullscreen: false,
            has_mouse: false,
            events,
        })
    }

    fn send(&self, event: Event) {
        let _ = self.events.send(event);
    }

    fn mouse_at(&mut self, x: c_int, y: c_int) {
        self.has_mouse = true;
        self.send(Event::MouseMoved { x, y });
    }

    fn button(&mut self, event: &xlib::XButtonEvent) {
        let down = event.type_ == xlib::ButtonPress;
        let press = |button| Event::MouseButton { button, down };
        self.mouse_at(event.x, event.y);
        self.send(match event.button {
            xlib::Button1 => press(PointerButton::Left),
            xlib::Button2 => press(PointerButton::Middle),
            xlib::Button3 => press(PointerButton::Right),
            xlib::Button4 if down => Event::Wheel(-NOTCH),
            xlib::Button5 if down => Event::Wheel(NOTCH),
            _ => return,
        });
    }

    /// Nothing is said of a mouse that lies still while the window moves under it.
    fn find_mouse(&mut self) {
        let (Server { xlib, display }, [mut x, mut y]) = (&self.server, [0; 2]);
        // SAFETY: the display is open, and each answer has a place.
        let is_here = unsafe {
            #[rustfmt::skip]
            let found = (xlib.XQueryPointer)(
                *display, self.window, &mut 0, &mut 0, &mut 0, &mut 0, &mut x, &mut y, &mut 0,
            );
            found == xlib::True
        };
        if is_here {
            self.mouse_at(x, y);
        }
    }

    fn read_fullscreen(&self) -> bool {
        let Server { xlib, display } = &self.server;
        let (mut format, mut count, mut data) = (0, 0, ptr::null_mut());
        // SAFETY: the display is open. Xlib hands over 32-bit items as longs, for us to free.
        unsafe {
            #[rustfmt::skip]
            (xlib.XGetWindowProperty)(
                *display, self.window, self.state_atom, 0, MOST_STATES, xlib::False, xlib::XA_ATOM,
                &mut 0, &mut format, &mut count, &mut 0, &mut data,
            );
            if data.is_null() {
                return false;
            }
            let count = if format == 32 { count as usize } else { 0 };
            let states = slice::from_raw_parts(data.cast::<Atom>(), count);
            let is_fullscreen = states.contains(&self.fullscreen_atom);
            (xlib.XFree)(data.cast());
            is_fullscreen
        }
    }
}

impl System for X11 {
    fn poll(&mut self, _: &minifb::Window) {
        let mut has_moved = false;
        while let Some(event) = self.server.next_event() {
            match event.get_type() {
                kind @ (xlib::KeyPress | xlib::KeyRelease) => {
                    let keycode = xlib::XKeyEvent::from(event).keycode;
                    if let Some(key) = keysyms::key(keycode, self.server.keysym(keycode)) {
                        let down = kind == xlib::KeyPress;
                        self.send(Event::Key { key, down });
                    }
                }
                xlib::ButtonPress | xlib::ButtonRelease => self.button(&event.into()),
                xlib::MotionNotify => {
                    let motion = xlib::XMotionEvent::from(event);
                    self.mouse_at(motion.x, motion.y);
                }
                xlib::EnterNotify => {
                    let crossing = xlib::XCrossingEvent::from(event);
                    self.mouse_at(crossing.x, crossing.y);
                }
                xlib::LeaveNotify => {
                    self.has_mouse = false;
                    self.send(Event::MouseLeft);
                }
                xlib::FocusOut => self.send(Event::FocusLost),
                xlib::ConfigureNotify => has_moved = true,
                xlib::PropertyNotify
                    if xlib::XPropertyEvent::from(event).atom == self.state_atom =>
                {
                    self.is_fullscreen = self.read_fullscreen();
                }
                xlib::MappingNotify => {
                    // SAFETY: it is that kind of event, from a display that is open.
                    unsafe { (self.server.xlib.XRefreshKeyboardMapping)(&mut event.into()) };
                }
                _ => {}
            }
        }
        if has_moved && self.has_mouse {
            self.find_mouse();
        }
    }

    fn layout(&self) -> Layout {
        keysyms::layout(|keycode| self.server.keysym(keycode))
    }

    fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    /// The message is the one in the Extended Window Manager Hints.
    fn set_fullscreen(&mut self, is_on: bool) -> Result<(), &'static str> {
        const FROM_AN_APPLICATION: c_long = 1;
        let Server { xlib, display } = &self.server;
        let atom = self.fullscreen_atom as c_long;
        let mut message = XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: *display,
            window: self.window,
            message_type: self.state_atom,
            format: 32,
            data: [is_on.into(), atom, 0, FROM_AN_APPLICATION, 0].into(),
        });
        let hearers = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        // SAFETY: the display is open, and the message is whole.
        unsafe {
            let root = (xlib.XDefaultRootWindow)(*display);
            (xlib.XSendEvent)(*display, root, xlib::False, hearers, &mut message);
            (xlib.XFlush)(*display);
        }
        Ok(())
    }
}
