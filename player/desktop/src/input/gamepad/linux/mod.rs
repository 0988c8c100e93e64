//! Gamepads through the kernel's event devices, which need no library.

mod database;
mod guess;
mod model;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{env, fs, thread};

use evdev::{Device, EventSummary, InputEvent, KeyCode};

use super::{Axes, GamepadInfo, Mapping, hexadecimal};
use crate::input::Event;
use database::Database;
use model::Model;

const SCAN_INTERVAL: Duration = Duration::from_secs(1);

/// All the gamepads that are plugged in.
pub struct Gamepads {
    database: Database,
    found: Receiver<Option<Device>>,
    open: Vec<(Device, Translator)>,
    next_id: usize,
}

impl Gamepads {
    /// Starts to look for gamepads, on a thread, since opening a device can take many frames. Also
    /// says what is wrong with the mappings in the environment.
    pub fn new() -> (Self, Vec<String>) {
        let (sender, found) = channel();
        thread::spawn(move || scan(&sender));
        let own = env::var_os(database::VARIABLE).unwrap_or_default();
        let (database, problems) = Database::with(&own.to_string_lossy());
        let gamepads = Self {
            database,
            found,
            open: Vec::new(),
            next_id: 0,
        };
        (gamepads, problems)
    }

    /// Adds what has happened since the last call.
    pub fn poll(&mut self, out: &mut Vec<Event>) {
        for device in self.found.try_iter().flatten() {
            let translator = Translator::new(self.next_id, Model::of(&device), &self.database, out);
            self.next_id += 1;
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
    model: Model,
    mapping: Mapping,
    axes: Axes,
}

impl Translator {
    /// Also says that the gamepad has come.
    fn new(id: usize, model: Model, database: &Database, out: &mut Vec<Event>) -> Self {
        let known = database.find(&model);
        let gamepad = GamepadInfo {
            name: model.name.clone(),
            model: hexadecimal(model.guid()),
            serial: model.serial.clone(),
            is_guessed: known.is_none() && !model.names_its_buttons(),
        };
        out.push(Event::GamepadConnected { id, gamepad });
        // A trigger rests at one end of its axis.
        let mut axes = Axes::default();
        for axis in &model.axes {
            axes.moved(model.ends(axis.code), axis.position(axis.resting));
        }
        Self {
            id,
            mapping: known.unwrap_or_else(|| guess::mapping(&model)),
            model,
            axes,
        }
    }

    fn translate(&mut self, event: InputEvent, out: &mut Vec<Event>) {
        let (id, model) = (self.id, &self.model);
        let changes = match event.destructure() {
            EventSummary::Key(_, code, value) => {
                model.button(code).map(|it| vec![(it, value != 0)])
            }
            EventSummary::AbsoluteAxis(_, code, value) => (model.axis(code))
                .map(|axis| self.axes.moved(model.ends(code), axis.position(value))),
            _ => None,
        };
        for (source, down) in changes.into_iter().flatten() {
            out.push(Event::GamepadSource { id, source, down });
            let controls = self.mapping.controls(source);
            out.extend(controls.map(|control| Event::Gamepad { id, control, down }));
        }
    }
}
