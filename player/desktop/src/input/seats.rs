//! Which gamepad is which of the console's pads.

use vblank_rom::memory::PAD_COUNT;

use super::GamepadInfo;

#[derive(Debug)]
struct Seat {
    /// Absent once it is unplugged.
    id: Option<usize>,
    gamepad: GamepadInfo,
}

/// Each pad's gamepad, or the last that it had.
#[derive(Debug, Default)]
pub struct Seats([Option<Seat>; PAD_COUNT]);

impl Seats {
    /// Gives a gamepad its old place, or that of one like it, or else the first that is free.
    pub fn seat(&mut self, id: usize, gamepad: GamepadInfo) -> Option<usize> {
        let likeness = |seat: &Option<Seat>| match seat {
            Some(Seat { id: Some(_), .. }) => None,
            Some(Seat { gamepad: old, .. }) if old.model == gamepad.model => {
                Some(1 + u8::from(old.serial == gamepad.serial))
            }
            _ => Some(0),
        };
        let free = (0..PAD_COUNT).filter_map(|pad| Some((pad, likeness(&self.0[pad])?)));
        let (pad, _) = free.rev().max_by_key(|&(_, likeness)| likeness)?;
        let id = Some(id);
        self.0[pad] = Some(Seat { id, gamepad });
        Some(pad)
    }

    /// Frees a gamepad's place, and returns which that was.
    pub fn unseat(&mut self, id: usize) -> Option<usize> {
        let (pad, _) = self.find(id)?;
        self.0[pad].as_mut()?.id = None;
        Some(pad)
    }

    /// The pad, id and description of each gamepad that is plugged in.
    pub fn all(&self) -> impl Iterator<Item = (usize, usize, &GamepadInfo)> {
        let seats = self.0.iter().enumerate();
        seats.filter_map(|(pad, seat)| Some((pad, seat.as_ref()?.id?, &seat.as_ref()?.gamepad)))
    }

    pub fn find(&self, id: usize) -> Option<(usize, &GamepadInfo)> {
        let (pad, _, gamepad) = self.all().find(|&(_, other, _)| other == id)?;
        Some((pad, gamepad))
    }
}
