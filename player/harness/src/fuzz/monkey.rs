//! Invents input.
//!
//! Fresh noise on every frame would go nowhere, and spend half its time paused. So each game gets
//! a temperament: how long it holds things, and how fond it is of each button.

use fastrand::Rng;
use vblank_rom::{Button, Pad};

use super::Hold;

/// Input for exactly `frames` frames.
pub(super) fn invent(frames: u64, dice: &mut Rng) -> Vec<Hold> {
    let patience = [3, 12, 40, 150][dice.usize(..4)];
    let players = [1, 1, 2, 4][dice.usize(..4)];
    let percent = Button::ALL.map(|button| match button {
        Button::Start | Button::Select => 0,
        Button::Up | Button::Down | Button::Left | Button::Right => dice.u8(15..50),
        _ => [2, 20, 50, 90][dice.usize(..4)],
    });
    let menu_period = [60, 300, 1200][dice.usize(..3)];
    let mut holds = Vec::new();
    let mut played = 0;
    while played < frames {
        let pads = std::array::from_fn(|player| {
            let held = Button::ALL
                .into_iter()
                .filter(|&button| player < players && dice.u8(..100) < percent[button as usize]);
            held.collect::<Pad>()
        });
        let length = dice
            .u32(1..=patience)
            .min((frames - played).try_into().unwrap_or(u32::MAX));
        // Every game gets a good chance to leave its title screen.
        let period = if played < 300 { 60 } else { menu_period };
        if dice.u32(..period) < length {
            let mut tapped: [Pad; 4] = pads;
            let button = if dice.u8(..4) == 0 {
                Button::Select
            } else {
                Button::Start
            };
            let player = dice.usize(..players);
            tapped[player] = tapped[player].with(button);
            holds.extend([(1, tapped), (length - 1, pads)]);
        } else {
            holds.push((length, pads));
        }
        played += u64::from(length);
    }
    holds.retain(|&(frames, _)| frames > 0);
    holds
}
