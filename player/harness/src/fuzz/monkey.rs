//! Invents input.
//!
//! Fresh noise on every frame would go nowhere, and spend half its time paused. So each game gets
//! a temperament: how long it holds things, and how fond it is of each button.

use fastrand::Rng;
use vblank_rom::{Button, Manifest, Pad, Pointer, PointerButton, Screen};
use vblank_vm::Controls;

use super::Hold;

/// Input for exactly `frames` frames.
pub(super) fn invent(game: &Manifest, frames: u64, dice: &mut Rng) -> Vec<Hold> {
    let patience = [3, 12, 40, 150][dice.usize(..4)];
    let players = [1, 1, 2, 4][dice.usize(..4)];
    let percent = Button::ALL.map(|button| match button {
        Button::Start | Button::Select => 0,
        Button::Up | Button::Down | Button::Left | Button::Right => dice.u8(15..50),
        _ => [2, 20, 50, 90][dice.usize(..4)],
    });
    let menu_period = [60, 300, 1200][dice.usize(..3)];
    let mut holds = Vec::new();
    let (mut played, mut pointer) = (0, Pointer::AWAY);
    while played < frames {
        let pads = std::array::from_fn(|player| {
            let held = Button::ALL
                .into_iter()
                .filter(|&button| player < players && dice.u8(..100) < percent[button as usize]);
            held.collect::<Pad>()
        });
        if game.uses_pointer {
            pointer = wander(pointer, game.screen, dice);
        }
        let held = Controls { pads, pointer };
        let length = dice
            .u32(1..=patience)
            .min((frames - played).try_into().unwrap_or(u32::MAX));
        // Every game gets a good chance to leave its title screen.
        let period = if played < 300 { 60 } else { menu_period };
        if dice.u32(..period) < length {
            let mut tapped = held;
            let button = if dice.u8(..4) == 0 {
                Button::Select
            } else {
                Button::Start
            };
            let player = dice.usize(..players);
            tapped.pads[player] = tapped.pads[player].with(button);
            holds.extend([(1, tapped), (length - 1, held)]);
        } else {
            holds.push((length, held));
        }
        played += u64::from(length);
    }
    holds.retain(|&(frames, _)| frames > 0);
    holds
}

/// What the pointer does next. It often stays or moves a little, so that it clicks and drags, and
/// it favours the edges, where indices go wrong.
fn wander(from: Pointer, screen: Screen, dice: &mut Rng) -> Pointer {
    let [width, height] = [screen.width(), screen.height()].map(|side| side as i32);
    let (x, y) = match (dice.u8(..10), from.position()) {
        (0, _) => return Pointer::AWAY,
        (1..3, Some(place)) => place,
        (3..5, Some((x, y))) => (x + dice.i32(-12..=12), y + dice.i32(-12..=12)),
        _ => (dice.i32(-8..width + 8), dice.i32(-8..height + 8)),
    };
    let mut pointer = Pointer::on(screen, x, y);
    for (button, percent) in PointerButton::ALL.into_iter().zip([50, 10, 3]) {
        pointer = pointer.with(button, dice.u8(..100) < percent);
    }
    let most = Pointer::MOST_NOTCHES * i32::from(dice.u8(..10) == 0);
    pointer.turning(dice.i32(-most..=most))
}
