//! The nine places: their colours, and what they are built of.

use crate::backdrops;
use crate::colors::*;
use crate::ground::{Cap, Fabric};
use crate::walls::Wall;
use vblank_kit::prelude::*;

/// Ramps are darkest first, but for the sky's, which runs from the top down.
pub struct Place {
    pub name: &'static str,
    pub fabric: Fabric,
    pub cap: Cap,
    pub walls: [Wall; 2],
    /// Four shades.
    pub ground: Ramp,
    /// Five shades, for all that stands behind the hero.
    pub wall: Ramp,
    pub sky: Ramp,
    /// Four shades, from the nearest hills to the furthest.
    pub haze: Ramp,
    pub leaves: Ramp,
    /// Gives the far picture and the near one.
    pub backdrop: fn(&Place) -> (Picture, Picture),
}

pub const PLACES: [Place; 9] = [
    Place {
        name: "garden",
        fabric: Fabric::Boulders,
        cap: Cap::Turf(JADE),
        walls: [Wall::Plaster, Wall::Rock],
        ground: Ramp::new(&[0x2c2238, 0x4c3c50, 0x7c6468, 0xac9080]),
        wall: Ramp::new(&[0x342840, 0x54405c, 0x74587c, 0x9c7c94, 0xbc9ca8]),
        sky: Ramp::new(&[0x6c94dc, 0x94ace8, 0xc4bcec, 0xf4c8d8, 0xffe4c8]),
        haze: Ramp::new(&[0x4c6890, 0x6880b0, 0x8c94cc, 0xb0a8dc]),
        leaves: BLOSSOM,
        backdrop: backdrops::garden,
    },
    Place {
        name: "hall",
        fabric: Fabric::Ashlar,
        cap: Cap::Boards(WOOD),
        walls: [Wall::Shoji, Wall::Panels],
        ground: Ramp::new(&[0x1c1420, 0x34283c, 0x58485c, 0x887480]),
        wall: Ramp::new(&[0x28161c, 0x40241f, 0x5c3828, 0x86603c, 0xa47c4c]),
        sky: Ramp::new(&[0x6c4030, 0x9c6038, 0xc88848, 0xe4b064, 0xf4d490]),
        haze: Ramp::new(&[0x241420, 0x341c24, 0x482828, 0x60382c]),
        leaves: JADE,
        backdrop: backdrops::hall,
    },
    Place {
        name: "grove",
        fabric: Fabric::Earth,
        cap: Cap::Turf(JADE),
        walls: [Wall::Boards, Wall::Rock],
        ground: Ramp::new(&[0x1c1c20, 0x38302c, 0x5c4834, 0x886c44]),
        wall: Ramp::new(&[0x102428, 0x1c3c38, 0x2c5844, 0x447850, 0x68985c]),
        sky: Ramp::new(&[0xe0f4c0, 0xc0e4a8, 0x9cd098, 0x80bc90, 0x68a888]),
        haze: Ramp::new(&[0x28645c, 0x387c68, 0x549878, 0x74b488]),
        leaves: JADE,
        backdrop: backdrops::grove,
    },
    Place {
        name: "temple",
        fabric: Fabric::Boulders,
        cap: Cap::Turf(GOLD),
        walls: [Wall::Plaster, Wall::Panels],
        ground: Ramp::new(&[0x28142c, 0x4c2438, 0x844044, 0xbc6c54]),
        wall: Ramp::new(&[0x30182c, 0x502438, 0x743844, 0x9c5c58, 0xb87868]),
        sky: Ramp::new(&[0x503878, 0x904c84, 0xd86c74, 0xf89c64, 0xffcc7c]),
        haze: Ramp::new(&[0x48285c, 0x68386c, 0x944c78, 0xc4687c]),
        leaves: RED,
        backdrop: backdrops::temple,
    },
    Place {
        name: "town",
        fabric: Fabric::Ashlar,
        cap: Cap::Flags(STEEL),
        walls: [Wall::Boards, Wall::Shoji],
        ground: Ramp::new(&[0x101024, 0x202440, 0x384064, 0x586890]),
        wall: Ramp::new(&[0x1c1020, 0x341c2c, 0x502c34, 0x8c4c38, 0xb46c3c]),
        sky: Ramp::new(&[0x0c0c28, 0x14183c, 0x202454, 0x30346c, 0x4c4480]),
        haze: Ramp::new(&[0x12122c, 0x1c1c3c, 0x282850, 0x383868]),
        leaves: JADE,
        backdrop: backdrops::town,
    },
    Place {
        name: "cellar",
        fabric: Fabric::Bricks,
        cap: Cap::Turf(Ramp::new(&[
            0x0a2c2c, 0x0a2c2c, 0x1c6c4c, 0x38a058, 0x7cd068,
        ])),
        walls: [Wall::Masonry, Wall::Rock],
        ground: Ramp::new(&[0x101c28, 0x28444c, 0x487070, 0x78a094]),
        wall: Ramp::new(&[0x080e18, 0x101c28, 0x182a38, 0x243c4c, 0x386070]),
        sky: Ramp::new(&[0x080e18, 0x0c2030, 0x103444, 0x184c58, 0x246c70]),
        haze: Ramp::new(&[0x080e18, 0x0c1824, 0x102430, 0x143440]),
        leaves: AZURE,
        backdrop: backdrops::cellar,
    },
    Place {
        name: "forge",
        fabric: Fabric::Plates,
        cap: Cap::Flags(STONE),
        walls: [Wall::Masonry, Wall::Rock],
        ground: Ramp::new(&[0x140c14, 0x2c2028, 0x4c3c44, 0x7c6460]),
        wall: Ramp::new(&[0x1c0810, 0x300e14, 0x481818, 0x64241c, 0x883824]),
        sky: Ramp::new(&[0x1c0810, 0x481018, 0x7c1c18, 0xb03818, 0xe06820]),
        haze: Ramp::new(&[0x1c0810, 0x2c0c14, 0x441018, 0x641818]),
        leaves: FIRE,
        backdrop: backdrops::forge,
    },
    Place {
        name: "keep",
        fabric: Fabric::Ashlar,
        cap: Cap::Turf(LINEN),
        walls: [Wall::Plaster, Wall::Masonry],
        ground: Ramp::new(&[0x181c38, 0x303c60, 0x54688c, 0x8ca0bc]),
        wall: Ramp::new(&[0x202444, 0x343c64, 0x4c5c88, 0x7484ac, 0x8c9cc0]),
        sky: Ramp::new(&[0x182458, 0x284080, 0x4064a4, 0x6890c4, 0xa0c0dc]),
        haze: Ramp::new(&[0x283868, 0x3c5488, 0x6080b4, 0xb4ccec]),
        leaves: LINEN,
        backdrop: backdrops::keep,
    },
    Place {
        name: "palace",
        fabric: Fabric::Lacquer,
        cap: Cap::Carpet,
        walls: [Wall::Screen, Wall::Panels],
        ground: Ramp::new(&[0x0c0814, 0x1c1428, 0x342440, 0xb87020]),
        wall: Ramp::new(&[0x200c20, 0x3c1428, 0x5c2430, 0x7c5428, 0x987030]),
        sky: Ramp::new(&[0x140c30, 0x281450, 0x44206c, 0x6c3080, 0xa04c88]),
        haze: Ramp::new(&[0x180c28, 0x28143c, 0x402058, 0x603474]),
        leaves: BLOSSOM,
        backdrop: backdrops::palace,
    },
];
