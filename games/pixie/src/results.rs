//! The ending, and the card that sums a fight up.

use crate::art::colors::{BLUE, INK, YELLOW};
use crate::art::head::HEAD;
use crate::art::heroine::{WINGS, WITCH};
use crate::art::lettering::{CARD, GAME_OVER, MEDALS, PRACTISED, VICTORY};
use crate::art::queen::QUEEN_WINGS;
use crate::boss::{QUEEN_VITALS, WEAK_SPOT_VITALS};
use crate::fight::{Bout, Fight};
use crate::layers::FRONT;
use crate::records::{DAMAGE_A_SECOND, Rank, par};
use crate::world::sway;
use vblank_kit::prelude::*;

/// Where on the screen the freed head flies.
const FREED: Vec2 = xy(160, 82);
const AREA: Rect = Rect::new(24, 130, 272, 78);

/// The head takes the Queen's wings, and the heroine flies beside it.
#[cart]
pub fn celebrate(fight: &mut Fight) {
    let (world, clock) = (&mut fight.world, fight.frames + fight.aftermath);
    if clock.is_multiple_of(16) {
        let pos = world.dice.point_in(world.camera.view);
        world.effects.confetti(pos, 18);
    }
    fight.aftermath += 1;
    fight.update_scenery();
    fight.show_land();
    fight.world.effects.show();
    let bob = vec2(0, sway(clock, 130) * 4);
    FRONT.draw(QUEEN_WINGS.tag("beat"), FREED + bob - xy(32, 12));
    let tilt = Angle::degrees(5.0) * sway(clock + 30, 130);
    FRONT
        .rotate(tilt)
        .draw(HEAD.tag("freed"), FREED + bob - xy(16, -6));
    let (facing_it, witch) = (FRONT.flip_x(true), FREED + xy(58, 6) - bob);
    facing_it.draw(WINGS.tag("flap"), witch);
    facing_it.draw(WITCH.tag("fly"), witch + xy(0, 9));
    FRONT.draw(VICTORY, xy(160, 15));
}

#[cart]
pub fn show(fight: &Fight, rank: Rank, may_leave: bool) {
    let (world, seconds) = (&fight.world, fight.frames / 60);
    CARD.draw(AREA, FRONT);
    let pen = Pen::at(34, 138).shadow(INK);
    let small = Pen::at(34, 194).font(Font::SMALL);
    if rank == Rank::Unranked {
        let left = (fight.boss.weak_spot.life + fight.boss.queen.life) * 100;
        let whole = WEAK_SPOT_VITALS.life + QUEEN_VITALS.life;
        FRONT.draw(GAME_OVER, xy(160, 100));
        text!(
            pen,
            "The Queen needed a new ornament.\nShe had {}% of her life left.",
            (left + whole - 1) / whole
        );
    } else {
        if fight.bout == Bout::Whole {
            text!(pen, "The head is off the hook.\nIt is keeping her wings.");
        } else {
            FRONT.draw(PRACTISED, xy(160, 100));
            text!(pen, "That was one phase.\nNow for the whole fight.");
        }
        FRONT.draw(MEDALS.frame(rank as usize), xy(264, 162));
        if rank != Rank::S {
            let most = par(rank as usize - 1, fight.bout);
            text!(
                small,
                "NEXT RANK: {}:{:02}, WHERE {} DAMAGE COUNTS AS A SECOND",
                most / 60,
                most % 60,
                DAMAGE_A_SECOND
            );
        }
    }
    text!(
        pen.moved(0, 28).color(const { BLUE.at(3) }),
        "Time {}:{:02}   Damage {}",
        seconds / 60,
        seconds % 60,
        world.hero.damage_taken
    );
    let gold = pen.moved(0, 41).color(const { YELLOW.at(3) });
    text!(gold, "Score {}", world.score);
    if may_leave && world.clock & 32 == 0 {
        text!(
            Pen::at(160, 211).centered().outline(INK),
            "PRESS A OR START"
        );
    }
}
