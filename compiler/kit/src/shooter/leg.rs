//! What a bullet looks like and does, for one part of its life.

use crate::Data;
use crate::math::{Angle, Fx, fx};
use crate::video::{Image, Pose, Sheet};

/// One part of a bullet's course: its look, its shape, how it flies, and what it does at the end.
///
/// A course is a constant list of them. The bullet flies each in turn, and vanishes if the last ends.
/// Every method makes a constant, and a figure out of range fails the build.
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::Leg};
/// # asset!(GRAIN: Image = Picture::filled(8, 4, Color::WHITE));
/// const RICE: Leg = Leg::long(GRAIN, fx(2.0), fx(8.0));
/// // It flashes, slows to a stop, and then darts at the player.
/// const POUNCE: &[Leg] = &[
///     RICE.flashing().lasting(8),
///     RICE.accelerating(Fx::ZERO, fx(0.05)).lasting(50).then_aim().then_speed(fx(3.0)),
///     RICE,
/// ];
/// ```
#[derive(Data, Clone, Copy)]
pub struct Leg {
    /// One for each frame, round and round.
    pub(super) images: [Image; 16],
    pub(super) pose: Pose,
    /// In the hit test's 2²²ths of a pixel.
    pub(super) radius: i32,
    /// From the middle to the centre of either round end, in the hit test's 16,384ths of a pixel.
    pub(super) reach: i32,
    pub(super) top_speed: Fx,
    pub(super) gain: u32,
    pub(super) frames: i32,
    pub(super) curve: Angle,
    pub(super) homing: Angle,
    pub(super) bounces: bool,
    pub(super) ends_at_wall: bool,
    pub(super) tag: u8,
    pub(super) ending: Ending,
}

/// What a bullet does as a leg ends, in this order.
#[derive(Data, Clone, Copy)]
pub(super) struct Ending {
    pub aims: bool,
    pub turn: Angle,
    pub speed: Option<Fx>,
    pub pieces: u8,
    /// Half of the angle between the pieces of a fan, in 2³²ths of a turn. A ring has none.
    pub half_gap: Option<u32>,
}

/// The `frames` of a leg that does not end by the clock: half a year.
const ENDLESS: i32 = 1 << 30;
/// The `reach` of a leg that cannot hurt: it is out of reach of everything.
pub(super) const HARMLESS: i32 = -(1 << 30);
pub(super) const MOST_PIECES: u8 = 64;
/// The hit test squares these in a word.
const MOST_SIZE: Fx = fx(64.0);

impl Leg {
    /// A round bullet that flies straight on for ever. The image is not turned.
    ///
    /// # Panics
    /// If the radius is not from 0 to 64.
    pub const fn round(image: Image, radius: Fx) -> Leg {
        assert!(
            radius.to_bits() >= 0 && radius.to_bits() <= MOST_SIZE.to_bits(),
            "a bullet's radius must be from 0 to 64"
        );
        Leg {
            images: [image; 16],
            pose: Pose::UPRIGHT,
            radius: radius.to_bits() << 6,
            reach: 0,
            top_speed: Fx::ZERO,
            gain: 0,
            frames: ENDLESS,
            curve: Angle::ZERO,
            homing: Angle::ZERO,
            bounces: false,
            ends_at_wall: false,
            tag: 0,
            ending: Ending {
                aims: false,
                turn: Angle::ZERO,
                speed: None,
                pieces: 1,
                half_gap: None,
            },
        }
    }

    /// A bullet with round ends, `length` from tip to tip, like rice or a knife. Draw the image
    /// pointing right: it is turned to the heading. At twice the radius, the hit box is round.
    ///
    /// # Panics
    /// If the radius is not from 0 to 64, or the length is under twice the radius.
    pub const fn long(image: Image, radius: Fx, length: Fx) -> Leg {
        let reach = length.to_bits() / 2 - radius.to_bits();
        assert!(
            reach >= 0,
            "a long bullet's length includes its round ends, so it is twice its radius at least"
        );
        Leg {
            pose: Pose::TURNED,
            reach: reach >> 2,
            ..Leg::round(image, radius)
        }
    }

    /// Shows the first four frames of a sheet in place of the image, each for four frames.
    pub const fn animated(self, sheet: Sheet) -> Leg {
        let (mut images, mut frame) = (self.images, 0);
        while frame < images.len() {
            images[frame] = sheet.numbered(frame / 4);
            frame += 1;
        }
        Leg { images, ..self }
    }

    /// A glow of twice the size that cannot hit or graze: a warning, for a bullet's first frames.
    pub const fn flashing(self) -> Leg {
        Leg {
            pose: Pose::FLARING,
            ..self.harmless()
        }
    }

    /// It cannot hit or graze.
    pub const fn harmless(self) -> Leg {
        Leg {
            reach: HARMLESS,
            ..self
        }
    }

    /// Marks the leg with a number of the game's own, for [`Flier::tag`](super::Flier::tag).
    pub const fn tagged(self, tag: u8) -> Leg {
        Leg { tag, ..self }
    }

    /// Speeds up or slows down by `step` a frame, until it flies at `speed`. A speed of 0 makes it
    /// wait, and a negative one brings it back.
    pub const fn accelerating(self, speed: Fx, step: Fx) -> Leg {
        Leg {
            top_speed: speed,
            gain: step.to_bits().unsigned_abs(),
            ..self
        }
    }

    /// Turns clockwise by so much a frame.
    pub const fn curving(self, curve: Angle) -> Leg {
        Leg { curve, ..self }
    }

    /// Turns toward the quarry, by up to so much a frame.
    pub const fn homing(self, most: Angle) -> Leg {
        let homing = Angle::from_bits(most.signed().unsigned_abs() as u16);
        Leg { homing, ..self }
    }

    /// Reflects off the field's edges.
    pub const fn bouncing(self) -> Leg {
        Leg {
            bounces: true,
            ..self
        }
    }

    /// Reflects off the first edge of the field that it reaches, and ends there.
    pub const fn until_bounce(self) -> Leg {
        Leg {
            ends_at_wall: true,
            ..self.bouncing()
        }
    }

    /// Ends after so many frames.
    ///
    /// # Panics
    /// If that is 0.
    pub const fn lasting(self, frames: u16) -> Leg {
        assert!(frames > 0, "a leg lasts for one frame at least");
        Leg {
            frames: frames as i32,
            ..self
        }
    }

    /// As it ends, heads for the quarry.
    pub const fn then_aim(mut self) -> Leg {
        self.ending.aims = true;
        self
    }

    /// As it ends, and after any aim, turns clockwise.
    pub const fn then_turn(mut self, turn: Angle) -> Leg {
        self.ending.turn = turn;
        self
    }

    /// As it ends, takes this speed at once.
    pub const fn then_speed(mut self, speed: Fx) -> Leg {
        self.ending.speed = Some(speed);
        self
    }

    /// As it ends, and after the rest, splits into a fan of `count`, `gap` apart and centred on its
    /// heading. Each piece flies the legs that follow. With no room for all, it is a narrower fan.
    ///
    /// # Panics
    /// If `count` is not from 1 to 64.
    pub const fn then_spread(self, count: u8, gap: Angle) -> Leg {
        self.then_split(count, Some(gap.signed().wrapping_mul(0x8000) as u32))
    }

    /// As it ends, and after the rest, splits into a ring of `count`, with one on its heading. Each
    /// piece flies the legs that follow. With no room for all, it is a ring of fewer.
    ///
    /// # Panics
    /// If `count` is not from 1 to 64.
    pub const fn then_ring(self, count: u8) -> Leg {
        self.then_split(count, None)
    }

    const fn then_split(mut self, pieces: u8, half_gap: Option<u32>) -> Leg {
        assert!(
            pieces >= 1 && pieces <= MOST_PIECES,
            "a bullet splits into from 1 to 64 pieces: for more, split again in the next leg"
        );
        self.ending.pieces = pieces;
        self.ending.half_gap = half_gap;
        self
    }
}
