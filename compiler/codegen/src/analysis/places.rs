//! What each address points into, and whether two accesses can touch the same byte.

use super::{Interval, Ranges};
use crate::ir::{ObjectId, Parameter, SlotId, Value};

/// An offset that no allocation reaches.
pub const FAR: i64 = 1 << 40;
/// Every offset.
pub const ANYWHERE: Interval = Interval::new(-FAR, FAR);

/// The allocation that an address was made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Root {
    Slot(SlotId),
    Ram(ObjectId),
    Rom(ObjectId),
    Parameter(usize, Parameter),
    /// The address is a plain number.
    Absolute,
    /// A value of which nothing is known, such as a loaded pointer.
    Value(Value),
    /// Whatever any such value could reach.
    Unknown,
}

/// Where an address points.
#[derive(Clone, Copy)]
pub struct Place {
    pub root: Root,
    /// Two places with the same anchor are exactly their `offset`s apart.
    pub anchor: u32,
    pub offset: i32,
    /// Its distance from the root.
    pub distance: Interval,
    /// That distance is `distance.low` plus a multiple of this.
    pub stride: u32,
    /// The bytes that it may be used to reach, by the types of the arrays that it is in.
    pub confines: Interval,
    /// Whether it may instead be no address at all, as in an `Option` that is `None`.
    pub optional: bool,
}

impl Place {
    /// The anchor of a place that is at no known distance from any other.
    pub const NO_ANCHOR: u32 = u32::MAX;

    pub fn start_of(root: Root, anchor: u32) -> Self {
        Self {
            root,
            anchor,
            offset: 0,
            distance: Interval::exactly(0),
            stride: 0,
            confines: ANYWHERE,
            optional: false,
        }
    }

    pub fn moved(self, bytes: i32) -> Self {
        let distance = self.distance.plus(Interval::exactly(bytes));
        Self {
            offset: self.offset.wrapping_add(bytes),
            distance,
            ..self
        }
    }

    /// Somewhere at these distances from it.
    pub fn blurred(self, distances: Interval) -> Self {
        Self {
            anchor: Self::NO_ANCHOR,
            distance: self.distance.plus(distances),
            stride: 1,
            ..self
        }
    }
}

/// Whether memory belongs to a device.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Device {
    Yes,
    No,
    Perhaps,
}

/// The bytes that an access may touch.
#[derive(Clone, Copy)]
pub struct Span {
    pub place: Place,
    pub bytes: u32,
    pub device: Device,
    /// The address as a number.
    pub address: Interval,
}

impl Span {
    pub fn new(place: Place, address: Value, bytes: u32, device: Device, ranges: &Ranges) -> Self {
        Self {
            place,
            bytes,
            device,
            address: ranges.of(address),
        }
    }

    /// Anything that an unknown pointer reaches, or all device memory.
    pub fn unknown(device: Device) -> Self {
        let place = Place::start_of(Root::Unknown, Place::NO_ANCHOR).blurred(ANYWHERE);
        Self {
            place,
            bytes: 1,
            device,
            address: Interval::ANY,
        }
    }

    /// The same for two spans only if they are the same bytes.
    pub fn key(&self) -> (u32, i32, u32, Device) {
        (
            self.place.anchor,
            self.place.offset,
            self.bytes,
            self.device,
        )
    }

    /// What is sure of two spans with one key, that were each worked out on their own path.
    pub fn or(&self, other: &Self) -> Self {
        let (a, b) = (self.place, other.place);
        let stride = if a.distance.low == b.distance.low {
            common_divisor(a.stride, b.stride)
        } else {
            1
        };
        let place = Place {
            distance: a.distance.hull(b.distance),
            confines: a.confines.hull(b.confines),
            stride,
            ..a
        };
        Self {
            place,
            address: self.address.hull(other.address),
            ..*self
        }
    }

    fn widened(&self, starts: Interval) -> Interval {
        starts.plus(Interval::new(0, i64::from(self.bytes) - 1))
    }

    /// The distances from the root of all its bytes.
    pub fn reach(&self) -> Interval {
        let bytes = self.widened(self.place.distance);
        bytes.meet(self.place.confines).unwrap_or(bytes)
    }

    /// Whether a write to one can change the other, or be seen by it.
    pub fn conflicts(&self, other: &Self, escapes: impl Fn(Root) -> bool) -> bool {
        let (a, b) = (&self.place, &other.place);
        let devices = [self.device, other.device];
        if devices.contains(&Device::Yes) && devices.contains(&Device::No) {
            return false;
        }
        if a.anchor == b.anchor && a.anchor != Place::NO_ANCHOR {
            let apart = i64::from(b.offset.wrapping_sub(a.offset));
            return apart < self.bytes.into() && -apart < other.bytes.into();
        }
        if self
            .widened(self.address)
            .meet(other.widened(other.address))
            .is_none()
        {
            return false;
        }
        if devices.contains(&Device::Yes) {
            return true;
        }
        if a.root == b.root {
            return self.reach().meet(other.reach()).is_some() && !self.interleaves(other);
        }
        let open_to = |root, other| match root {
            Root::Rom(_) | Root::Parameter(_, Parameter::Shared(_)) => false,
            Root::Slot(_) | Root::Parameter(_, Parameter::Unique(_)) => {
                matches!(other, Root::Value(_) | Root::Unknown) && escapes(root)
            }
            Root::Ram(_) => !matches!(other, Root::Ram(_)),
            _ => true,
        };
        open_to(a.root, b.root) && open_to(b.root, a.root)
    }

    /// Whether they are different fields of elements of one size.
    fn interleaves(&self, other: &Self) -> bool {
        let stride = i64::from(common_divisor(self.place.stride, other.place.stride));
        let apart = other.place.distance.low - self.place.distance.low;
        apart.checked_rem_euclid(stride).is_some_and(|apart| {
            apart >= self.bytes.into() && apart + i64::from(other.bytes) <= stride
        })
    }
}

pub fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
