//! The four elements, and the figures in which they differ.

use crate::art::{colors, halls, magic, pets, wizards};
use crate::audio;
use crate::flare::FlareLooks;
use crate::world::Weakness;
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Element {
    #[default]
    Water,
    Earth,
    Fire,
    Energy,
}

pub const ELEMENTS: [Element; 4] = [
    Element::Water,
    Element::Earth,
    Element::Fire,
    Element::Energy,
];

#[cart]
impl Element {
    pub fn school(self) -> &'static School {
        &SCHOOLS[self as usize]
    }

    /// The element so many places further on, going round.
    pub fn after(self, places: usize) -> Element {
        ELEMENTS[(self as usize + places) % 4]
    }
}

/// Everything that belongs to one element.
#[derive(Data)]
pub struct School {
    pub name: &'static str,
    pub pet_name: &'static str,
    pub wizard_name: &'static str,
    /// What the wizard says at the start of each phase.
    pub taunts: [&'static str; 2],
    /// What the menu says of the pet.
    pub advice: [&'static str; 2],
    pub pet_life: u32,
    /// How long the pet walks in each attack loop.
    pub walk_frames: u32,
    /// How many times the ball meets a wall in each rush.
    pub bounces: u32,
    /// The ball's top speed along each axis.
    pub rush_speed: Fx,
    pub weakness: Weakness,
    pub pet: PetLooks,
    /// The pet at half its size: from the front for the menu, and trotting for the ending.
    pub portrait: Animation,
    pub cub: Animation,
    pub wizard: WizardLooks,
    pub hall: Map,
    pub circle: Image,
    pub dust: Sheet,
    pub flares: FlareLooks,
    pub color: Color,
    /// Its two darkest shades.
    pub shadows: [Color; 2],
    pub report: Effect,
}

#[derive(Data)]
pub struct PetLooks {
    pub down: Animation,
    pub right: Animation,
    pub up: Animation,
    pub rest: Animation,
    pub curl: Animation,
    pub roll: Animation,
    pub uncurl: Animation,
}

impl PetLooks {
    const fn of(sheet: Sheet) -> PetLooks {
        PetLooks {
            down: sheet.tag("down"),
            right: sheet.tag("right"),
            up: sheet.tag("up"),
            rest: sheet.tag("rest"),
            curl: sheet.tag("curl"),
            roll: sheet.tag("roll"),
            uncurl: sheet.tag("uncurl"),
        }
    }
}

#[derive(Data)]
pub struct WizardLooks {
    pub float: Animation,
    pub cast: Animation,
    pub hurt: Image,
    pub beaten: Image,
}

impl WizardLooks {
    const fn of(sheet: Sheet) -> WizardLooks {
        WizardLooks {
            float: sheet.tag("float"),
            cast: sheet.tag("cast"),
            hurt: sheet.still("hurt"),
            beaten: sheet.still("beaten"),
        }
    }
}

static SCHOOLS: [School; 4] = [
    School {
        name: "WATER",
        pet_name: "RILL",
        wizard_name: "MAREN",
        taunts: [
            "My Rill! You will drown for that.",
            "Then let the whole sea in!",
        ],
        advice: [
            "Floods the hall, and sends the tide.",
            "Bat its bubbles back: they sting it.",
        ],
        pet_life: 300,
        walk_frames: 240,
        bounces: 4,
        rush_speed: fx(2.0),
        weakness: Weakness {
            sword: 3,
            bolt: 1,
            returned_shot: 6,
        },
        pet: PetLooks::of(pets::WATER_PET),
        portrait: pets::WATER_CUB.tag("down"),
        cub: pets::WATER_CUB.tag("right"),
        wizard: WizardLooks::of(wizards::WATER_WIZARD),
        hall: halls::WATER_HALL,
        circle: halls::CIRCLES.numbered(0),
        dust: magic::WATER_DUST,
        flares: FlareLooks::of(magic::WATER_FLARES),
        color: colors::WATER.at(4),
        shadows: [colors::WATER.at(0), colors::WATER.at(1)],
        report: audio::GURGLE,
    },
    School {
        name: "EARTH",
        pet_name: "CAIRN",
        wizard_name: "OLD TOR",
        taunts: ["I raised Cairn from a pebble!", "Down comes the mountain!"],
        advice: [
            "Shakes rocks down. Bolts glance off it.",
            "Knock the rocks at it with your sword.",
        ],
        pet_life: 400,
        walk_frames: 300,
        bounces: 3,
        rush_speed: fx(2.5),
        weakness: Weakness {
            sword: 4,
            bolt: 0,
            returned_shot: 4,
        },
        pet: PetLooks::of(pets::EARTH_PET),
        portrait: pets::EARTH_CUB.tag("down"),
        cub: pets::EARTH_CUB.tag("right"),
        wizard: WizardLooks::of(wizards::EARTH_WIZARD),
        hall: halls::EARTH_HALL,
        circle: halls::CIRCLES.numbered(1),
        dust: magic::EARTH_DUST,
        flares: FlareLooks::of(magic::EARTH_FLARES),
        color: colors::EARTH.at(4),
        shadows: [colors::EARTH.at(0), colors::EARTH.at(1)],
        report: audio::HURL,
    },
    School {
        name: "FIRE",
        pet_name: "CINDER",
        wizard_name: "BRAND",
        taunts: ["You put out my Cinder. Now burn.", "Faster, then. Keep up!"],
        advice: [
            "Sets the floor alight, and fears bolts.",
            "Cut its flames to fill your quiver.",
        ],
        pet_life: 320,
        walk_frames: 200,
        bounces: 5,
        rush_speed: fx(2.25),
        weakness: Weakness {
            sword: 2,
            bolt: 4,
            returned_shot: 1,
        },
        pet: PetLooks::of(pets::FIRE_PET),
        portrait: pets::FIRE_CUB.tag("down"),
        cub: pets::FIRE_CUB.tag("right"),
        wizard: WizardLooks::of(wizards::FIRE_WIZARD),
        hall: halls::FIRE_HALL,
        circle: halls::CIRCLES.numbered(2),
        dust: magic::FIRE_DUST,
        flares: FlareLooks::of(magic::FIRE_FLARES),
        color: colors::FLAME.at(2),
        shadows: [colors::FUR.at(0), colors::FUR.at(1)],
        report: audio::FLARE,
    },
    School {
        name: "ENERGY",
        pet_name: "VOLTA",
        wizard_name: "JOULE",
        taunts: [
            "Poor Volta. Hold still, this stings.",
            "Full power to the dynamo!",
        ],
        advice: [
            "Plants rods, and lightning joins them.",
            "Cut the rods down before they arc.",
        ],
        pet_life: 280,
        walk_frames: 180,
        bounces: 7,
        rush_speed: fx(2.625),
        weakness: Weakness {
            sword: 3,
            bolt: 2,
            returned_shot: 2,
        },
        pet: PetLooks::of(pets::ENERGY_PET),
        portrait: pets::ENERGY_CUB.tag("down"),
        cub: pets::ENERGY_CUB.tag("right"),
        wizard: WizardLooks::of(wizards::ENERGY_WIZARD),
        hall: halls::ENERGY_HALL,
        circle: halls::CIRCLES.numbered(3),
        dust: magic::ENERGY_DUST,
        flares: FlareLooks::of(magic::ENERGY_FLARES),
        color: colors::STORM.at(4),
        shadows: [colors::STORM.at(0), colors::STORM.at(1)],
        report: audio::CRACKLE,
    },
];
