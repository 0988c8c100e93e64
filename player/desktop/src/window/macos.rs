//! macOS: the focus, which minifb has inverted, short clicks, the keys' names, and fullscreen.
#![expect(unsafe_code, reason = "calls the system")]

use std::ffi::c_void;
use std::mem;
use std::sync::mpsc::Sender;

use minifb::{MouseButton, MouseMode};
use objc2::msg_send;
use objc2::runtime::AnyObject;
use vblank_rom::PointerButton;

use super::{KeyListener, Opened, System, create};
use crate::input::{Event, Layout, NOTCH};

/// `NSWindowStyleMaskFullScreen`
const IS_FULLSCREEN: usize = 1 << 14;
/// `NSWindowCollectionBehaviorFullScreenPrimary`
const MAY_BE_FULLSCREEN: usize = 1 << 7;
/// What the US keyboard types, in the order of the system's numbers for the keys.
const BY_KEY_CODE: &[u8] = b"asdfhgzxcv\0bqweryt123465=97-80]ou[ip\rlj'k;\\,/nm.\t `";
/// Each of the console's buttons, as minifb names it and as `CGEventType` numbers its press.
const BUTTONS: [(MouseButton, u32); 3] = [
    (MouseButton::Left, 1),
    (MouseButton::Right, 3),
    (MouseButton::Middle, 25),
];

type Object = *const c_void;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: Object;
    fn TISCopyCurrentASCIICapableKeyboardLayoutInputSource() -> Object;
    fn TISGetInputSourceProperty(source: Object, key: Object) -> Object;
    safe fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key_code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        room: usize,
        length: *mut usize,
        text: *mut u16,
    ) -> i32;
    fn CFDataGetBytePtr(data: Object) -> *const u8;
    fn CFRelease(object: Object);
}

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGEventSourceCounterForEventType(source: i32, kind: u32) -> u32;
}

pub fn open(scale: usize, events: Sender<Event>) -> Opened {
    let mut window = create(scale, false)?;
    window.set_input_callback(Box::new(KeyListener(events.clone())));
    let system = AppKit {
        window: window.get_window_handle().cast(),
        events,
        had_focus: false,
        mouse: None,
        held: [false; 3],
        presses: presses(),
    };
    Ok((window, Box::new(system)))
}

/// How often each button has been pressed, anywhere on the desktop.
fn presses() -> [u32; 3] {
    BUTTONS.map(|(_, kind)| CGEventSourceCounterForEventType(0, kind))
}

struct AppKit {
    /// An `NSWindow`, which outlives this.
    window: *mut AnyObject,
    events: Sender<Event>,
    had_focus: bool,
    mouse: Option<(i32, i32)>,
    held: [bool; 3],
    presses: [u32; 3],
}

impl System for AppKit {
    fn poll(&mut self, window: &minifb::Window) {
        let send = |event| _ = self.events.send(event);
        // SAFETY: it is a window's method, with this type.
        let has_focus: bool = unsafe { msg_send![self.window, isKeyWindow] };
        let had_focus = mem::replace(&mut self.had_focus, has_focus);
        if had_focus && !has_focus {
            send(Event::FocusLost);
        }
        let mouse = window.get_unscaled_mouse_pos(MouseMode::Pass);
        let mouse =
            (mouse.filter(|_| has_focus)).map(|(x, y)| (x.floor() as i32, y.floor() as i32));
        if mem::replace(&mut self.mouse, mouse) != mouse {
            send(mouse.map_or(Event::MouseLeft, |(x, y)| Event::MouseMoved { x, y }));
        }
        let earlier = mem::replace(&mut self.presses, presses());
        for (index, button) in PointerButton::ALL.into_iter().enumerate() {
            let down = window.get_mouse_down(BUTTONS[index].0);
            if mem::replace(&mut self.held[index], down) != down {
                send(Event::MouseButton { button, down });
            } else if !down && had_focus && has_focus && earlier[index] != self.presses[index] {
                // It went down and up since the last look.
                for down in [true, false] {
                    send(Event::MouseButton { button, down });
                }
            }
        }
        if let Some((_, up)) = window.get_scroll_wheel() {
            send(Event::Wheel((-up * NOTCH as f32) as i32));
        }
    }

    fn layout(&self) -> Layout {
        const TO_DISPLAY: u16 = 3;
        const WITHOUT_DEAD_KEYS: u32 = 1;
        // SAFETY: each object is used only if it is not null, and the data while its source lives.
        unsafe {
            let source = TISCopyCurrentASCIICapableKeyboardLayoutInputSource();
            if source.is_null() {
                return Layout::default();
            }
            let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
            let layout = Layout::from_fn(|key| {
                let table = (!data.is_null()).then(|| CFDataGetBytePtr(data))?;
                let code = BY_KEY_CODE.iter().position(|&it| key.us == it.into())? as u16;
                let (mut length, mut text) = (0, [0; 4]);
                #[rustfmt::skip]
                let status = UCKeyTranslate(
                    table, code, TO_DISPLAY, 0, LMGetKbdType().into(), WITHOUT_DEAD_KEYS, &mut 0,
                    text.len(), &mut length, text.as_mut_ptr(),
                );
                char::from_u32(text[0].into()).filter(|_| status == 0 && length == 1)
            });
            CFRelease(source);
            layout
        }
    }

    fn is_fullscreen(&self) -> bool {
        // SAFETY: it is a window's method, with this type.
        let style: usize = unsafe { msg_send![self.window, styleMask] };
        style & IS_FULLSCREEN != 0
    }

    fn set_fullscreen(&mut self, is_on: bool) -> Result<(), &'static str> {
        if is_on != self.is_fullscreen() {
            // SAFETY: they are a window's methods, with these types.
            unsafe {
                let () = msg_send![self.window, setCollectionBehavior: MAY_BE_FULLSCREEN];
                let () = msg_send![self.window, toggleFullScreen: self.window];
            }
        }
        Ok(())
    }
}
