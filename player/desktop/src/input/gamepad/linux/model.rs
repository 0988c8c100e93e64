//! What an event device has, numbered as SDL's mappings number it.

use std::ops::RangeInclusive;

use evdev::{AbsoluteAxisCode as AxisCode, Device, KeyCode};

use crate::input::Source;

const HATS: RangeInclusive<u16> = AxisCode::ABS_HAT0X.0..=AxisCode::ABS_HAT3Y.0;

#[derive(Clone, Debug)]
pub struct Axis {
    pub code: AxisCode,
    pub range: RangeInclusive<i32>,
    /// Its value when the device was opened.
    pub resting: i32,
    /// It has a dead zone or the like, which no hat has.
    pub is_analogue: bool,
}

impl Axis {
    /// Where a value lies in its range, from -1 to 1.
    pub fn position(&self, value: i32) -> f32 {
        let (least, most) = (*self.range.start() as f32, *self.range.end() as f32);
        if most > least {
            (value as f32 - least) / (most - least) * 2.0 - 1.0
        } else {
            0.0
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub name: String,
    pub serial: String,
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
    /// Both are in the order of their codes.
    pub keys: Vec<KeyCode>,
    pub axes: Vec<Axis>,
}

impl Model {
    pub fn of(device: &Device) -> Self {
        let id = device.input_id();
        let axes = device.get_absinfo().into_iter().flatten();
        let axes = axes.map(|(code, info)| Axis {
            code,
            range: info.minimum()..=info.maximum(),
            resting: info.value(),
            is_analogue: [info.fuzz(), info.flat(), info.resolution()] != [0; 3]
                && [info.minimum(), info.maximum()] != [-1, 1],
        });
        let serial = device.unique_name().filter(|it| !it.is_empty());
        Self {
            name: device.name().unwrap_or("Gamepad").to_owned(),
            serial: (serial.or(device.physical_path()).unwrap_or_default()).to_owned(),
            bus: id.bus_type().0,
            vendor: id.vendor(),
            product: id.product(),
            version: id.version(),
            keys: device.supported_keys().into_iter().flatten().collect(),
            axes: axes.collect(),
        }
    }

    /// SDL's GUID, without the checksum of the name. A device with no vendor goes by its name.
    pub fn guid(&self) -> [u8; 16] {
        let words = [
            self.bus,
            0,
            self.vendor,
            0,
            self.product,
            0,
            self.version,
            0,
        ];
        let mut guid = [0; 16];
        guid.copy_from_slice(words.map(u16::to_le_bytes).as_flattened());
        if self.vendor == 0 {
            guid[4..].fill(0);
            (guid[4..15].iter_mut().zip(self.name.bytes())).for_each(|(to, byte)| *to = byte);
        }
        guid
    }

    pub fn has(&self, key: KeyCode) -> bool {
        self.keys.contains(&key)
    }

    /// Whether its codes mean what the kernel's names for them say. With no driver of its own, a
    /// gamepad's buttons get one code after another, and that comes out right only if there are 15.
    pub fn names_its_buttons(&self) -> bool {
        let is_a_run = self.has(KeyCode::BTN_C) && self.has(KeyCode::BTN_Z);
        self.has(KeyCode::BTN_SOUTH) && (!is_a_run || self.has(KeyCode::BTN_THUMBR))
    }

    /// A joystick's and a gamepad's buttons are numbered before any keys.
    pub fn button(&self, code: KeyCode) -> Option<Source> {
        let (keys, buttons) =
            (self.keys).split_at(self.keys.partition_point(|it| *it < KeyCode::BTN_TRIGGER));
        let number = buttons.iter().chain(keys).position(|it| *it == code)?;
        Some(Source::Button(number as u32))
    }

    pub fn axis(&self, code: AxisCode) -> Option<&Axis> {
        self.axes.iter().find(|axis| axis.code == code)
    }

    /// The low and high ends of an axis. A hat is a pair of axes, and hats are numbered apart.
    pub fn ends(&self, code: AxisCode) -> [Source; 2] {
        let hat_of = |code: u16| {
            let mut pair = self.axes.iter().filter(|it| it.code.0 / 2 == code / 2);
            (HATS.contains(&code) && pair.all(|axis| !axis.is_analogue)).then_some(code / 2)
        };
        let earlier = self.axes.iter().map(|it| it.code.0);
        let earlier = earlier.filter(|&it| it < code.0).map(hat_of);
        let Some(own) = hat_of(code.0) else {
            return Source::ends_of(earlier.filter(Option::is_none).count() as u32);
        };
        let mut hats = Vec::from_iter(earlier.flatten().filter(|&hat| hat != own));
        hats.dedup();
        let directions = [[8, 2], [1, 4]][usize::from(code.0 % 2)];
        directions.map(|direction| Source::Hat(hats.len() as u32, direction))
    }
}
