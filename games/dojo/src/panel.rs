//! Health, keys and the score, along the top of the screen.

use crate::art::colors::{GOLD, INK, RED};
use crate::art::fixtures::KEY;
use crate::art::lettering::HEARTS;
use crate::hero::FULL_HEALTH;
use crate::solids::MOST_DOORS;
use crate::stage::Stage;
use vblank_kit::prelude::*;

const PANEL: Style = Style::SCREEN.priority(7);
/// Pixels of the shogun's bar for each point of his health.
const NOTCH: i32 = 16;

#[cart]
pub fn show(stage: &Stage) {
    let world = &stage.world;
    let throbs = world.hero.health <= 2 && world.clock & 16 != 0;
    for n in 0..FULL_HEALTH {
        let is_full = n < world.hero.health;
        let lift = (is_full && throbs) as i32;
        PANEL.draw(HEARTS.frame(is_full as usize), xy(13 + n * 13, 13 - lift));
    }
    for n in 0..stage.locks.keys_carried().min(MOST_DOORS) {
        PANEL.draw(KEY.frame(0), xy(104 + n as i32 * 14, 13));
    }
    let pen = Pen::at(312, 8).right_aligned().outline(INK);
    text!(pen, "{:06}", world.score);
    let gilt = pen.color(const { GOLD.at(3) });
    text!(gilt.moved(-52, 0), "LV {}", stage.number);
    if let Some(boss) = stage.boss() {
        let full = boss.body.kind.breed().health.unwrap_or(0);
        let bar = Rect::new(160 - full * NOTCH / 2, 208, full * NOTCH + 1, 8);
        PANEL.rect(bar.grown(1), INK);
        PANEL.border(bar.grown(1), const { GOLD.at(2) });
        for n in 0..boss.body.health.clamp(0, 16) {
            let notch = Rect::new(1 + n * NOTCH, 1, NOTCH - 1, 6).moved(bar.pos);
            PANEL.rect(notch, const { RED.at(2) });
        }
        text!(gilt.moved(-152, 187).centered(), "THE SHOGUN");
    }
}
