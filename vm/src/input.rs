//! What the people playing give a frame.

use crate::memory::Memory;
use vblank_rom::memory::{PAD_COUNT, PADS, PADS_BEFORE, POINTER, POINTER_BEFORE, pointer};
use vblank_rom::{Manifest, Pad, Pointer};

/// What is held on each of the four pads during one frame.
pub type Pads = [Pad; PAD_COUNT];

/// All of one frame's input. Four pads convert to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Controls {
    /// The pads.
    pub pads: Pads,
    /// The pointer, which a ROM sees only if it declares that it uses one.
    pub pointer: Pointer,
}

impl From<Pads> for Controls {
    fn from(pads: Pads) -> Self {
        let pointer = Pointer::AWAY;
        Self { pads, pointer }
    }
}

impl Controls {
    /// Nothing held, and the pointer away.
    pub const NONE: Self = Self {
        pads: [Pad::NONE; PAD_COUNT],
        pointer: Pointer::AWAY,
    };

    /// Puts it in the registers, and what they held in those for the frame before.
    pub(crate) fn latch(self, manifest: &Manifest, memory: &mut Memory) {
        let words = self.pads.map(|pad| u32::from(pad.bits()).to_le_bytes());
        memory.copy(PADS_BEFORE, PADS, 4 * PAD_COUNT as u32);
        memory.set_device(PADS, words.as_flattened());
        // Any other ROM may keep what it likes at these addresses.
        if !manifest.uses_pointer {
            return;
        }
        memory.copy(POINTER_BEFORE, POINTER, pointer::SIZE);
        let mut set = |field, bytes: &[u8]| memory.set_device(POINTER + field, bytes);
        let place = self.pointer.position();
        if let Some((x, y)) = place {
            let [width, height] = [manifest.screen.width(), manifest.screen.height()];
            set(pointer::X, &(x.min(width as i32 - 1) as i16).to_le_bytes());
            set(pointer::Y, &(y.min(height as i32 - 1) as i16).to_le_bytes());
        }
        set(pointer::BUTTONS, &[self.pointer.buttons()]);
        set(pointer::WHEEL, &[self.pointer.wheel() as u8]);
        set(pointer::IS_OVER, &[place.is_some().into()]);
    }
}
