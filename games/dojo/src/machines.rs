//! Hanging planks, rising blocks and stampers. They have no state: the clock says where each is.

use crate::art::colors::{FIRE, INK, WOOD};
use crate::art::fixtures::{FLOOR_MARK, PLANK, RISER, STAMPER};
use crate::layers::BEHIND;
use crate::solids::Solids;
use crate::sounds::STAMP;
use crate::specks::{DUST, PUFF};
use crate::world::World;
use vblank_kit::prelude::*;

/// All three kinds are this wide.
pub const WIDTH: i32 = 48;
/// A stamper lifts this far off the floor.
pub const STAMPER_LIFT: i32 = 56;
/// It falls in this many frames, lies, and is hauled up. It waits out the rest of its period.
const DROP_FRAMES: i32 = 10;
const LIE_FRAMES: i32 = 20;
const HAUL_FRAMES: i32 = 36;
/// It shudders for this long before it falls.
const WARNING_FRAMES: i32 = 24;
pub const SHORTEST_PERIOD: i32 = 120;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Works {
    /// Hangs from the height `ceiling`, and goes `travel` away and back.
    Plank { travel: Vec2, ceiling: Fx },
    /// Rises `travel` pixels to fill its box, and sinks again.
    Riser { travel: i32 },
    /// Fills its box when it is down.
    Stamper,
}

#[derive(Data, Clone, Copy)]
pub struct Machine {
    pub works: Works,
    /// Where the map puts it.
    pub home: Rect,
    /// All that it, or its ropes, can cover.
    pub range: Rect,
    /// In frames.
    pub period: i32,
    pub head_start: i32,
}

#[cart]
impl Machine {
    fn beat(&self, clock: u32) -> i32 {
        (clock as i32 + self.head_start + self.period) % self.period
    }

    /// From 0 up to 1 and back, easing at both ends.
    fn sway(&self, beat: i32) -> Fx {
        (1 - Angle::turns(beat, self.period).cos()) / 2
    }

    /// How far its working face is from home, in whole pixels, so that a rider does not jitter.
    fn offset(&self, beat: i32) -> Vec2 {
        let offset = match self.works {
            Works::Plank { travel, .. } => {
                let sway = self.sway(beat);
                let sag = sway * (1 - sway) * travel.x.abs() / 3;
                travel * sway + vec2(0, sag)
            }
            Works::Riser { travel } => {
                // It dwells at the top and at the bottom, to be stepped on and off.
                let sunk = (self.sway(beat) * fx(1.5) - fx(0.25)).clamp(0, 1);
                vec2(0, sunk * travel)
            }
            Works::Stamper => {
                let hauled = beat - DROP_FRAMES - LIE_FRAMES;
                let lifted = if hauled < 0 {
                    1 - Ease::In.after(beat.min(DROP_FRAMES), DROP_FRAMES) / 3
                        - Fx::ratio(beat.min(DROP_FRAMES) * 2, DROP_FRAMES * 3)
                } else {
                    Ease::InOut.after(hauled.min(HAUL_FRAMES), HAUL_FRAMES)
                };
                vec2(0, lifted * -STAMPER_LIFT)
            }
        };
        (offset + vec2(Fx::HALF, Fx::HALF)).floor()
    }

    fn rect(&self, offset: Vec2) -> Rect {
        let (pos, size) = (self.home.pos, self.home.size);
        match self.works {
            Works::Plank { .. } => self.home.moved(offset),
            Works::Riser { .. } => Rect {
                pos: pos + offset,
                size: size - offset,
            },
            Works::Stamper => Rect {
                pos,
                size: size + offset,
            },
        }
    }

    pub fn update(&self, world: &mut World, solids: &mut Solids) {
        let beat = self.beat(world.clock);
        let offset = self.offset(beat);
        solids.push(Platform {
            rect: self.rect(offset),
            moved: offset - self.offset(self.beat(world.clock - 1)),
            one_way: matches!(self.works, Works::Plank { .. }),
        });
        if self.works == Works::Stamper && beat == DROP_FRAMES {
            world.splash(self.home.feet() - xy(WIDTH / 2, 0), PUFF, DUST);
            world.splash(self.home.feet() + xy(WIDTH / 2, 0), PUFF, DUST);
            if self.home.feet().near(world.hero.feet(), 110) {
                world.camera.shake(2, 8);
                play(STAMP);
            }
        }
    }

    pub fn show(&self, clock: u32) {
        let beat = self.beat(clock);
        let rect = self.rect(self.offset(beat));
        match self.works {
            Works::Plank { travel, ceiling } => {
                for inset in [4, WIDTH - 5] {
                    let hook = vec2(self.home.left() + travel.x / 2 + inset, ceiling);
                    let knot = rect.pos + xy(inset, 0);
                    BEHIND.line(hook + xy(1, 0), knot + xy(1, 0), 1, const { WOOD.at(0) });
                    BEHIND.line(hook, knot, 1, const { WOOD.at(4) });
                }
                BEHIND.draw(PLANK, rect.pos);
            }
            Works::Riser { .. } => BEHIND.clip(self.home).draw(RISER, rect.pos),
            Works::Stamper => self.show_stamper(rect, beat),
        }
    }

    /// All that it can hit is in shade. Its shadow on the marked floor grows as its fall comes near.
    fn show_stamper(&self, rect: Rect, beat: i32) {
        let floor = self.home.feet();
        let warns = beat >= self.period - WARNING_FRAMES;
        let shudder = xy((warns && beat & 2 != 0) as i32, 0);
        let color = if warns { const { FIRE.at(1) } } else { INK };
        let beneath = Rect::standing(floor, vec2(WIDTH, floor.y - rect.bottom()));
        BEHIND.translucent().rect(beneath, color);
        BEHIND.draw(FLOOR_MARK, floor);
        let width = if beat < DROP_FRAMES + LIE_FRAMES {
            WIDTH
        } else {
            WIDTH * beat / self.period
        };
        let shadow = Rect::standing(floor + xy(0, 3), xy(width, 3));
        BEHIND.rect(shadow, color);
        let face = STAMPER.frame((warns || beat < DROP_FRAMES + LIE_FRAMES) as usize);
        BEHIND.clip(self.home).draw(face, rect.feet() + shudder);
    }
}
