//! The front end's devices, as the console's pads and pointer.

use std::array;
use std::ffi::c_uint;

use vblank_rom::memory::{POINTER, pointer};
use vblank_rom::{Pointer, PointerButton, Screen};
use vblank_vm::{Console, Controls};

use crate::api::*;

/// A pointer device's coordinates run from minus this to this, across the picture.
const EDGE: i32 = 0x7fff;

/// What is known of the pointer before a frame. Its place comes from the console, so that it goes
/// back with a state, and running ahead moves it only once.
#[derive(Clone, Copy)]
pub struct Pointing {
    screen: Screen,
    place: [i32; 2],
    /// A mouse stays over the picture when it is still, and a finger does not.
    pub has_mouse: bool,
}

impl Pointing {
    /// `None` for a game that reads no pointer.
    pub fn of(console: &Console, has_mouse: bool) -> Option<Self> {
        let manifest = console.rom().manifest();
        let register = |field| {
            let bytes = console.peek(POINTER + field, 2).expect("it is mapped");
            i16::from_le_bytes([bytes[0], bytes[1]]).into()
        };
        manifest.uses_pointer.then(|| Self {
            screen: manifest.screen,
            place: [pointer::X, pointer::Y].map(register),
            has_mouse,
        })
    }

    /// The pointer device gives the place. Where the front end has none, the mouse moves it.
    fn read(&mut self, state: impl Fn(c_uint, c_uint) -> i16) -> Pointer {
        let mouse = |id| i32::from(state(DEVICE_MOUSE, id));
        let touch = |id| i32::from(state(DEVICE_POINTER, id));
        let (motion, spot) = (
            [MOUSE_X, MOUSE_Y].map(mouse),
            [POINTER_X, POINTER_Y].map(touch),
        );
        let [left, right, middle] =
            [MOUSE_LEFT, MOUSE_RIGHT, MOUSE_MIDDLE].map(|id| mouse(id) != 0);
        let is_pressed = touch(POINTER_PRESSED) != 0;
        self.has_mouse |= motion != [0; 2] || left || right || middle;

        let sides = [self.screen.width(), self.screen.height()].map(|side| side as i32);
        let [x, y] = if touch(POINTER_IS_OFFSCREEN) != 0 || spot.iter().any(|&it| it < -EDGE) {
            return Pointer::AWAY;
        } else if is_pressed || spot != [0; 2] {
            array::from_fn(|axis| (spot[axis] + EDGE) * sides[axis] / (2 * EDGE))
        } else if self.has_mouse {
            array::from_fn(|axis| self.place[axis] + motion[axis])
        } else {
            return Pointer::AWAY;
        };
        // Some front ends take any of the mouse's buttons for a touch.
        Pointer::on(self.screen, x, y)
            .with(PointerButton::Left, left || is_pressed && !right && !middle)
            .with(PointerButton::Right, right)
            .with(PointerButton::Middle, middle)
            .turning(mouse(MOUSE_WHEELDOWN) - mouse(MOUSE_WHEELUP))
    }
}

/// Reads a frame's input. `state` takes a port, a device and an id.
pub fn read(
    state: impl Fn(c_uint, c_uint, c_uint) -> i16,
    pointing: Option<&mut Pointing>,
) -> Controls {
    let pad = |port| {
        let is_held = |&(id, _): &_| state(port as c_uint, DEVICE_JOYPAD, id) != 0;
        let held = (0..).zip(JOYPAD).filter(is_held);
        held.map(|(_, (button, _))| button).collect()
    };
    Controls {
        pads: array::from_fn(pad),
        pointer: pointing.map_or(Pointer::AWAY, |it| {
            it.read(|device, id| state(0, device, id))
        }),
    }
}

/// The names of every pad's buttons, for the front end's menus, and the empty record that ends them.
pub fn descriptors() -> Vec<InputDescriptor> {
    let of_port = |port| {
        (0..)
            .zip(JOYPAD)
            .map(move |(id, (_, name))| InputDescriptor {
                port,
                device: DEVICE_JOYPAD,
                index: 0,
                id,
                description: name.as_ptr(),
            })
    };
    let ports = 0..vblank_rom::memory::PAD_COUNT as c_uint;
    Vec::from_iter(ports.flat_map(of_port).chain([InputDescriptor::default()]))
}
