//! Which picture an enemy shows.

use super::dummies::SWEEP;
use super::{Act, Body};
use crate::art::colors::{INK, RED};
use crate::art::dummies::{MOVING_DUMMY, STATIC_DUMMY, TURNS};
use crate::art::effects::GLINT;
use crate::art::fighters::{LORD, SAMURAI, SENSEI, SHOGUN, STUDENT};
use crate::art::thugs::{CLUB_THUG, THUG};
use crate::layers::{ACTORS, IN_FRONT};
use crate::roster::Kind;
use vblank_kit::prelude::*;

/// A floored enemy is faint for this long before it goes.
const FADE_FRAMES: u32 = 16;

/// An animation for each [`Act`], in order.
type Moves = [Animation; 11];

/// `attack` names its wind-up, strike and recovery, and `bow` its aiming and loosing.
const fn moves(sheet: Sheet, attack: [&'static str; 3], bow: [&'static str; 2]) -> Moves {
    [
        sheet.tag("idle"),
        sheet.tag("run"),
        sheet.tag("idle"),
        sheet.tag(attack[0]),
        sheet.tag(attack[1]),
        sheet.tag(attack[2]),
        sheet.tag(bow[0]),
        sheet.tag(bow[1]),
        sheet.tag("rise"),
        sheet.tag("reel"),
        sheet.tag("down"),
    ]
}

const FIST: [&str; 3] = ["wind up", "punch", "idle"];
const FOOT: [&str; 3] = ["wind up", "kick", "idle"];
const SWORD: [&str; 3] = ["raise", "cut", "spent"];
const LOW_SWORD: [&str; 3] = ["draw back", "low cut", "spent"];
const BOW: [&str; 2] = ["aim", "loose"];
const NO_BOW: [&str; 2] = ["idle", "idle"];

#[cart]
impl Body {
    pub fn show(&self) {
        let style = ACTORS.flash_if(self.numb.left() > 13 && !self.glanced);
        self.show_health();
        if self.kind.is_dummy() {
            let sheet = match self.kind {
                Kind::StaticDummy => STATIC_DUMMY,
                _ => MOVING_DUMMY,
            };
            let turned = (self.turn.round() + SWEEP).clamp(0, 2 * SWEEP);
            let number = (turned * (TURNS - 1) + SWEEP) / (2 * SWEEP);
            style.draw(sheet.frame(number as usize), self.feet);
            return;
        }
        let fades = self.act == Act::Floored && self.age + FADE_FRAMES > self.floored_frames();
        let style = if fades { style.translucent() } else { style };
        let pose = self.moves()[self.act as usize].at(self.age);
        style.flip_x(self.facing < 0).draw(pose, self.feet);
        if matches!(self.act, Act::WindUp | Act::Aim) && self.age < 12 {
            let brow = self.feet + xy(self.facing * 5, 3 - self.kind.breed().height);
            IN_FRONT.draw(GLINT.tag("glint").at(self.age), brow);
        }
    }

    /// Pips over the head of one who is wounded. The shogun has a bar of his own.
    fn show_health(&self) {
        let breed = self.kind.breed();
        let full = breed.health.unwrap_or(0);
        if self.health > 0 && self.health < full && self.kind != Kind::Shogun {
            let bar = Rect::standing(self.feet - xy(0, breed.height + 4), xy(full * 4 + 1, 4));
            IN_FRONT.rect(bar, INK);
            for pip in 0..self.health.min(6) {
                let place = Rect::new(1 + pip * 4, 1, 3, 2).moved(bar.pos);
                IN_FRONT.rect(place, const { RED.at(3) });
            }
        }
    }

    fn moves(&self) -> &'static Moves {
        match self.kind {
            Kind::Thug if self.has_club => &const { moves(CLUB_THUG, FIST, NO_BOW) },
            Kind::Thug => &const { moves(THUG, FIST, NO_BOW) },
            Kind::Sensei => &const { moves(SENSEI, FOOT, NO_BOW) },
            Kind::Samurai => &const { moves(SAMURAI, SWORD, BOW) },
            Kind::Lord => &const { moves(LORD, SWORD, BOW) },
            Kind::Shogun if self.cuts_low => &const { moves(SHOGUN, LOW_SWORD, NO_BOW) },
            Kind::Shogun => &const { moves(SHOGUN, SWORD, NO_BOW) },
            _ => &const { moves(STUDENT, FIST, NO_BOW) },
        }
    }
}
