//! The title screen, where the Queen swings the head to pass the time.

use crate::art::colors::{BLUE, GOLD, INK, PLUM, YELLOW};
use crate::art::geography::SHRINE_FOOT;
use crate::art::heroine::ARROW;
use crate::art::lettering::LOGO;
use crate::effects::in_hue;
use crate::fight::Fight;
use crate::layers::FRONT;
use crate::world::{Mode, sway};
use vblank_kit::prelude::*;

/// The camera's centre, from the shrine, and the Queen's place on the screen.
const VIEW: Vec2 = xy(230, -100);
const PERCH: Vec2 = xy(245, 58);
const MENU: Vec2 = xy(36, 100);
const MENU_STEP: i32 = 13;

#[cart]
pub fn set_up(fight: &mut Fight) {
    fight.begin(Mode::Normal, 0);
    set_view(fight);
    fight.boss.appear(fight.world.camera.origin() + PERCH);
}

/// Points the camera at a pretty part of the Hallow.
#[cart]
pub fn set_view(fight: &mut Fight) {
    fight.world.camera.look_at(SHRINE_FOOT + VIEW);
}

#[cart]
pub fn update(fight: &mut Fight) {
    let (origin, clock) = (fight.world.camera.origin(), fight.world.clock);
    let drift = vec2(sway(clock, 170) * 9, sway(clock, 110) * 5);
    fight.boss.rig.fly_to(origin + PERCH + drift, Fx::ONE);
    fight.boss.move_body(&mut fight.world, origin);
    fight.update_scenery();
}

/// A dark card with a gold edge, to write on.
#[cart]
pub fn card(area: Rect) {
    FRONT.rect(area, const { PLUM.at(1) });
    FRONT.border(area, INK);
    FRONT.border(area.grown(-1), const { GOLD.at(2) });
    FRONT.border(area.grown(-2), const { PLUM.at(0) });
}

#[cart]
pub fn show(fight: &Fight, chosen: Mode, best: [u32; 2]) {
    let clock = fight.world.clock;
    fight.show_land();
    fight.boss.show_body(clock);
    fight.world.effects.show();
    FRONT.draw(LOGO, vec2(98, sway(clock, 200) * 2 + 47));

    card(Rect::new(12, 93, 170, 106));
    let row = |mode: Mode| {
        let color = if mode == chosen {
            const { YELLOW.at(3) }
        } else {
            const { PLUM.at(4) }
        };
        Pen::at_point(MENU)
            .moved(0, mode as i32 * MENU_STEP)
            .color(color)
    };
    text!(row(Mode::Easy), "Easy");
    text!(row(Mode::Normal), "Normal");
    for mode in [Mode::Easy, Mode::Normal] {
        let pen = row(mode).moved(136, 0).right_aligned();
        text!(pen, "{:06}", best[mode as usize]);
    }
    let cursor = vec2(sway(clock, 40) * 2 - 11, 4 + chosen as i32 * MENU_STEP);
    in_hue(FRONT, clock / 8).draw(ARROW, MENU + cursor);
    FRONT.rect(Rect::new(20, 127, 154, 1), const { PLUM.at(3) });
    let keys = Pen::at(21, 133).color(const { BLUE.at(3) });
    text!(keys, "A\nA+DOWN\nB\nY\nX");
    text!(
        Pen::at(72, 133),
        "jump and fly\nhover\nshoot at a foe\nshoot by pad\ndrink a potion"
    );
    if clock & 32 == 0 {
        text!(Pen::at(97, 206).centered().outline(INK), "PRESS START");
    }
}
