//! Windows: the messages that minifb drops or swallows, display scaling, and fullscreen.
#![expect(unsafe_code, reason = "calls the system")]

use std::cell::Cell;
use std::mem;
use std::rc::Rc;
use std::sync::mpsc::Sender;

use minifb::Key;
use vblank_rom::PointerButton::{self, Left, Middle, Right};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, GetDpiForSystem, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW, ReleaseCapture, SetCapture, TME_LEAVE,
    TRACKMOUSEEVENT, TrackMouseEvent, VK_F4,
};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, RemoveWindowSubclass, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::{KeyListener, Opened, System, create};
use crate::input::{Event, Layout};

const WM_MOUSELEAVE: u32 = 0x2a3;
/// In a key's message, whether Alt is down.
const WITH_ALT: LPARAM = 1 << 29;

pub fn open(scale: usize, events: Sender<Event>) -> Opened {
    // Left alone, Windows would stretch the window, and blur it.
    // SAFETY: neither takes a pointer.
    let dots_an_inch = unsafe {
        SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
        GetDpiForSystem()
    };
    let scaled = scale * dots_an_inch as usize / USER_DEFAULT_SCREEN_DPI as usize;
    let mut window = create(scaled.max(scale), false)?;
    window.set_input_callback(Box::new(KeyListener(events.clone())));
    let system = Win32 {
        window: window.get_window_handle(),
        listener: Rc::new(Listener {
            events,
            held: Cell::new(0),
        }),
        windowed: None,
    };
    let listener = Rc::as_ptr(&system.listener) as usize;
    // SAFETY: the window exists, and the subclass is removed before the listener is dropped.
    unsafe { SetWindowSubclass(system.window, Some(intercept), 0, listener) };
    Ok((window, Box::new(system)))
}

struct Win32 {
    window: HWND,
    listener: Rc<Listener>,
    /// In fullscreen, where to go back to.
    windowed: Option<WINDOWPLACEMENT>,
}

impl Drop for Win32 {
    fn drop(&mut self) {
        // SAFETY: the window outlives this.
        unsafe { RemoveWindowSubclass(self.window, Some(intercept), 0) };
    }
}

impl System for Win32 {
    fn poll(&mut self, _: &minifb::Window) {}

    fn layout(&self) -> Layout {
        Layout::from_fn(|key| {
            // SAFETY: it takes no pointer.
            let character = unsafe {
                let virtual_key = MapVirtualKeyW(key.scan_code, MAPVK_VSC_TO_VK);
                MapVirtualKeyW(virtual_key, MAPVK_VK_TO_CHAR)
            };
            // The top bit marks a dead key.
            char::from_u32(character & 0xffff)
        })
    }

    fn is_fullscreen(&self) -> bool {
        self.windowed.is_some()
    }

    fn set_fullscreen(&mut self, is_on: bool) -> Result<(), &'static str> {
        let window = self.window;
        // SAFETY: the window exists, and each structure is plain data that is given its size.
        unsafe {
            let style = GetWindowLongW(window, GWL_STYLE);
            if is_on && self.windowed.is_none() {
                let (mut placement, mut monitor): (WINDOWPLACEMENT, MONITORINFO) = mem::zeroed();
                placement.length = size_of_val(&placement) as u32;
                monitor.cbSize = size_of_val(&monitor) as u32;
                let nearest = MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);
                if GetWindowPlacement(window, &mut placement) == 0
                    || GetMonitorInfoW(nearest, &mut monitor) == 0
                {
                    return Err("Windows does not say how large the screen is");
                }
                self.windowed = Some(placement);
                SetWindowLongW(window, GWL_STYLE, style & !WS_OVERLAPPEDWINDOW as i32);
                place(window, monitor.rcMonitor, SWP_FRAMECHANGED);
            } else if let Some(placement) = self.windowed.take_if(|_| !is_on) {
                SetWindowLongW(window, GWL_STYLE, style | WS_OVERLAPPEDWINDOW as i32);
                SetWindowPlacement(window, &placement);
                let only_the_frame = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE;
                place(window, RECT::default(), only_the_frame);
            }
        }
        Ok(())
    }
}

fn place(window: HWND, area: RECT, flags: SET_WINDOW_POS_FLAGS) {
    let (width, height) = (area.right - area.left, area.bottom - area.top);
    // SAFETY: the system checks a window's handle.
    unsafe { SetWindowPos(window, HWND_TOP, area.left, area.top, width, height, flags) };
}

struct Listener {
    events: Sender<Event>,
    /// The masks of the mouse's buttons that are down.
    held: Cell<u8>,
}

impl Listener {
    fn send(&self, event: Event) {
        let _ = self.events.send(event);
    }

    fn moved(&self, window: HWND, place: LPARAM) {
        let [x, y] = [place, place >> 16].map(|half| (half as i16).into());
        self.send(Event::MouseMoved { x, y });
        let mut until_it_leaves = TRACKMOUSEEVENT {
            cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
            dwFlags: TME_LEAVE,
            hwndTrack: window,
            dwHoverTime: 0,
        };
        // SAFETY: the request is whole.
        unsafe { TrackMouseEvent(&mut until_it_leaves) };
    }

    /// The window keeps the mouse while a button is down, so that a drag is heard to its end.
    fn button(&self, window: HWND, place: LPARAM, button: PointerButton, down: bool) {
        self.moved(window, place);
        self.send(Event::MouseButton { button, down });
        let others = self.held.get() & !button.mask();
        self.held.set(others | (button.mask() * u8::from(down)));
        // SAFETY: the system checks a window's handle.
        unsafe {
            match (others, down) {
                (0, true) => _ = SetCapture(window),
                (0, false) => _ = ReleaseCapture(),
                _ => {}
            }
        }
    }

    fn release_buttons(&self) {
        let (held, down) = (self.held.take(), false);
        (PointerButton::ALL.into_iter())
            .filter(|button| held & button.mask() != 0)
            .for_each(|button| self.send(Event::MouseButton { button, down }));
    }

    /// Sends the keys whose scan codes minifb does not know.
    fn key(&self, details: LPARAM, down: bool) {
        let key = match details >> 16 & 0x1ff {
            0x038 => Key::LeftAlt,
            0x138 => Key::RightAlt,
            0x15b => Key::LeftSuper,
            0x15c => Key::RightSuper,
            _ => return,
        };
        self.send(Event::Key { key, down });
    }
}

/// Sees each message before minifb does.
unsafe extern "system" fn intercept(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    listener: usize,
) -> LRESULT {
    // SAFETY: `open` gave this pointer, and its listener lives as long as the subclass.
    let listener = unsafe { &*(listener as *const Listener) };
    match message {
        WM_SYSKEYDOWN if wparam == VK_F4.into() && lparam & WITH_ALT != 0 => {
            // SAFETY: the message is passed on as it came.
            return unsafe { DefWindowProcW(window, message, wparam, lparam) };
        }
        WM_KEYDOWN | WM_SYSKEYDOWN => listener.key(lparam, true),
        WM_KEYUP | WM_SYSKEYUP => listener.key(lparam, false),
        WM_KILLFOCUS => listener.send(Event::FocusLost),
        WM_MOUSEMOVE => listener.moved(window, lparam),
        WM_MOUSELEAVE => listener.send(Event::MouseLeft),
        WM_MOUSEWHEEL => listener.send(Event::Wheel(-i32::from((wparam >> 16) as i16))),
        WM_LBUTTONDOWN | WM_LBUTTONUP => {
            listener.button(window, lparam, Left, message == WM_LBUTTONDOWN);
        }
        WM_RBUTTONDOWN | WM_RBUTTONUP => {
            listener.button(window, lparam, Right, message == WM_RBUTTONDOWN);
        }
        WM_MBUTTONDOWN | WM_MBUTTONUP => {
            listener.button(window, lparam, Middle, message == WM_MBUTTONDOWN);
        }
        WM_CAPTURECHANGED => listener.release_buttons(),
        // SAFETY: this message points to the place that suits the new monitor.
        WM_DPICHANGED => place(window, unsafe { *(lparam as *const RECT) }, SWP_NOZORDER),
        _ => {}
    }
    // SAFETY: the message is passed on as it came.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}
