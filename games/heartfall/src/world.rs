//! All that an enemy's script can see and change.

use crate::backdrop::Backdrop;
use crate::bodies::Body;
use crate::bullets::MOST_BULLETS;
use crate::difficulty::Difficulty;
use crate::hearts::MOST_HEARTS;
use crate::hero::Hero;
use crate::lasers::MOST_LASERS;
use crate::layers::HEROINE;
use crate::ribbon::Notice;
use crate::shots::Shots;
use crate::spears::Spear;
use crate::tally::Tally;
use crate::wisps::{MOST_WISPS, Wisp};
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Barrage, Laser, Pickup};

#[derive(Data, Default)]
pub struct World {
    /// Frames since the stage began.
    pub clock: u32,
    pub difficulty: Difficulty,
    pub dice: Rng,
    pub hero: Hero,
    pub tally: Tally,
    /// No wisps come while this is set.
    pub is_dangerous: bool,
    /// Nor once the last part has been played.
    pub is_over: bool,
    /// Every bullet goes at the end of this frame.
    pub is_sweeping: bool,
    pub notice: Notice,
    pub camera: Camera,
    pub backdrop: Backdrop,
    pub shots: Shots,
    pub wisps: Pool<Wisp, MOST_WISPS>,
    pub bodies: Pool<Body, 6>,
    pub spears: Pool<Spear, 16>,
    pub lasers: Pool<Laser, MOST_LASERS>,
    /// Each plays its sheet once over its life.
    pub effects: Particles<Sheet, 192>,
    pub hearts: Pool<Pickup<()>, MOST_HEARTS>,
    pub bullets: Barrage<MOST_BULLETS>,
}

#[cart]
impl World {
    pub fn update_scenery(&mut self) {
        self.effects.update();
        self.camera.update();
        self.backdrop.update();
        self.notice.update();
    }

    pub fn show_effects(&self) {
        let mut batch = Batch::open(HEROINE);
        for effect in self.effects.iter() {
            batch.put(
                effect.look.frame(effect.stage(effect.look.frame_count())),
                effect.pos,
            );
        }
        batch.close();
    }
}
