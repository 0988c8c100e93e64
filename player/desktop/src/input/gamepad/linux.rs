//! Gamepads through the kernel's event devices, which need no library.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{fs, thread};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};

use super::{Axes, DPAD_X, DPAD_Y, STICK_X, STICK_Y};
use crate::input::{Event, GamepadControl};

const SCAN_INTERVAL: Duration = Duration::from_secs(1);

/// All the gamepads that are plugged in.
pub struct Gamepads {
    found: Receiver<Option<Device>>,
    open: Vec<(Device, Translator)>,
    next_id: usize,
}

impl Gamepads {
    /// Starts to look for gamepads, on a thread, since opening a device can take many frames.
    pub fn new() -> Self {
        let (sender, found) = channel();
        thread::spawn(move || scan(&sender));
        Self {
            found,
            open: Vec::new(),
            next_id: 0,
        }
    }

    /// Adds what has happened since the last call.
    pub fn poll(&mut self, out: &mut Vec<Event>) {
        for device in self.found.try_iter().flatten() {
            let id = self.next_id;
            self.next_id += 1;
            let name = device.name().unwrap_or("Gamepad").to_owned();
            out.push(Event::GamepadConnected { id, name });
            let axes = device.get_absinfo().into_iter().flatten();
            let ranges = axes.map(|(axis, info)| (axis, info.minimum()..=info.maximum()));
            let translator = Translator::new(id, ranges.collect());
            self.open.push((device, translator));
        }
        self.open
            .retain_mut(|(device, translator)| match device.fetch_events() {
                Ok(events) => {
                    events.for_each(|event| translator.translate(event, out));
                    true
                }
                Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    true
                }
                Err(_) => {
                    out.push(Event::GamepadDisconnected { id: translator.id });
                    false
                }
            });
    }
}

/// Sends each gamepad as it appears. `None` only asks whether anyone still listens.
fn scan(found: &Sender<Option<Device>>) {
    // A name is used again after an unplugging, but with a new inode.
    let mut seen: HashMap<PathBuf, u64> = HashMap::new();
    while found.send(None).is_ok() {
        for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            let path = entry.path();
            let inode = entry.metadata().map_or(0, |metadata| metadata.ino());
            let is_event_device = entry.file_name().as_encoded_bytes().starts_with(b"event");
            if !is_event_device || seen.get(&path) == Some(&inode) {
                continue;
            }
            // Permission comes a moment after the device does, so a failure is tried again.
            let Ok(device) = Device::open(&path) else {
                continue;
            };
            seen.insert(path, inode);
            if is_gamepad(&device) && device.set_nonblocking(true).is_ok() {
                let _ = found.send(Some(device));
            }
        }
        thread::sleep(SCAN_INTERVAL);
    }
}

fn is_gamepad(device: &Device) -> bool {
    device.supported_keys().is_some_and(|keys| {
        keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER)
    })
}

/// Turns one device's raw events into the player's.
struct Translator {
    id: usize,
    ranges: Vec<(Axis, RangeInclusive<i32>)>,
    axes: Axes,
}

impl Translator {
    fn new(id: usize, ranges: Vec<(Axis, RangeInclusive<i32>)>) -> Self {
        let axes = Axes::default();
        Self { id, ranges, axes }
    }

    fn translate(&mut self, event: InputEvent, out: &mut Vec<Event>) {
        let id = self.id;
        match event.destructure() {
            EventSummary::Key(_, code, value) => {
                let down = value != 0;
                out.extend(button(code).map(|control| Event::Gamepad { id, control, down }));
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let Some(travel) = self.travel(axis, value) else {
                    return;
                };
                let directions = match axis {
                    Axis::ABS_X => STICK_X,
                    Axis::ABS_Y => STICK_Y,
                    Axis::ABS_HAT0X => DPAD_X,
                    Axis::ABS_HAT0Y => DPAD_Y,
                    _ => return self.trigger(axis, travel, out),
                };
                self.axes.moved(id, directions, travel * 2.0 - 1.0, out);
            }
            _ => {}
        }
    }

    /// Z and RZ are the triggers where the right stick has axes of its own; elsewhere they are it.
    fn trigger(&mut self, axis: Axis, travel: f32, out: &mut Vec<Event>) {
        let control = match axis {
            Axis::ABS_Z => GamepadControl::L2,
            Axis::ABS_RZ => GamepadControl::R2,
            _ => return,
        };
        if self.ranges.iter().any(|(axis, _)| *axis == Axis::ABS_RY) {
            self.axes.lean(self.id, control, travel, out);
        }
    }

    /// Where `value` lies in the axis's range, from 0 to 1.
    fn travel(&self, axis: Axis, value: i32) -> Option<f32> {
        let (_, range) = self.ranges.iter().find(|(other, _)| *other == axis)?;
        let (least, most) = (*range.start() as f32, *range.end() as f32);
        (most > least).then(|| (value as f32 - least) / (most - least))
    }
}

/// The second code of a pair is what the same button sends on a pad that calls itself a joystick,
/// or on one whose D-pad is four extra buttons.
fn button(code: KeyCode) -> Option<GamepadControl> {
    Some(match code {
        KeyCode::BTN_NORTH | KeyCode::BTN_TRIGGER => GamepadControl::North,
        KeyCode::BTN_EAST | KeyCode::BTN_THUMB => GamepadControl::East,
        KeyCode::BTN_SOUTH | KeyCode::BTN_THUMB2 => GamepadControl::South,
        KeyCode::BTN_WEST | KeyCode::BTN_TOP => GamepadControl::West,
        KeyCode::BTN_TL | KeyCode::BTN_TOP2 => GamepadControl::L1,
        KeyCode::BTN_TR | KeyCode::BTN_PINKIE => GamepadControl::R1,
        KeyCode::BTN_TL2 | KeyCode::BTN_BASE => GamepadControl::L2,
        KeyCode::BTN_TR2 | KeyCode::BTN_BASE2 => GamepadControl::R2,
        KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => GamepadControl::Select,
        KeyCode::BTN_START | KeyCode::BTN_BASE4 => GamepadControl::Start,
        KeyCode::BTN_THUMBL | KeyCode::BTN_BASE5 => GamepadControl::L3,
        KeyCode::BTN_THUMBR | KeyCode::BTN_BASE6 => GamepadControl::R3,
        KeyCode::BTN_MODE => GamepadControl::Home,
        KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => GamepadControl::DpadLeft,
        KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => GamepadControl::DpadRight,
        KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => GamepadControl::DpadUp,
        KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => GamepadControl::DpadDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    // The numbers are the kernel's, from `input-event-codes.h`.
    const KEY: u16 = 1;
    const ABS: u16 = 3;

    fn heard(ranges: &[(Axis, RangeInclusive<i32>)], raw: &[(u16, u16, i32)]) -> String {
        let mut translator = Translator::new(0, ranges.to_vec());
        let mut events = Vec::new();
        for &(kind, code, value) in raw {
            translator.translate(InputEvent::new(kind, code, value), &mut events);
        }
        let words = events.iter().map(|event| match event {
            Event::Gamepad { control, down, .. } => {
                format!("{}{control:?}", if *down { '+' } else { '-' })
            }
            other => panic!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_dpad_works_as_buttons_or_as_a_hat() {
        let left_then_right = "+DpadLeft -DpadLeft +DpadRight";
        let buttons = [(KEY, 0x222, 1), (KEY, 0x222, 0), (KEY, 0x223, 1)];
        assert_eq!(heard(&[], &buttons), left_then_right);
        let extra_buttons = [(KEY, 0x2c0, 1), (KEY, 0x2c0, 0), (KEY, 0x2c1, 1)];
        assert_eq!(heard(&[], &extra_buttons), left_then_right);
        let hat = [(ABS, 0x10, -1), (ABS, 0x10, 1)];
        assert_eq!(heard(&[(Axis::ABS_HAT0X, -1..=1)], &hat), left_then_right);
    }

    #[test]
    fn an_axis_is_centred_in_its_own_range_and_does_not_chatter() {
        let moves = [127, 0, 60, 70, 60, 128, 255].map(|value| (ABS, 1, value));
        let heard = heard(&[(Axis::ABS_Y, 0..=255)], &moves);
        assert_eq!(heard, "+StickUp -StickUp +StickDown");
    }

    #[test]
    fn a_right_stick_is_not_taken_for_a_trigger() {
        let z = (Axis::ABS_Z, 0..=255);
        assert_eq!(heard(std::slice::from_ref(&z), &[(ABS, 2, 255)]), "");
        assert_eq!(
            heard(&[z, (Axis::ABS_RY, 0..=255)], &[(ABS, 2, 255)]),
            "+L2"
        );
    }
}
