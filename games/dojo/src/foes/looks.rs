//! Which picture an enemy shows.

use super::dummies::SWEEP;
use super::{Act, Body, School};
use crate::art::colors::{INK, RED};
use crate::art::dummies::{MOVING_DUMMY, STATIC_DUMMY, TURNS};
use crate::art::effects::{GLINT, MARKS};
use crate::art::fighters::{
    BOW_LORD, IRON_LORD, LORD, SAMURAI, SENSEI, SHOGUN, STUDENT, WIND_LORD,
};
use crate::art::thugs::{CLUB_THUG, THUG};
use crate::blows::{Guard, Line};
use crate::layers::{ACTORS, IN_FRONT, draw_figure};
use crate::roster::Kind;
use vblank_kit::prelude::*;

/// A floored enemy is faint for this long before it goes.
const FADE_FRAMES: u32 = 16;

/// An animation for each [`Act`], in order.
type Moves = [Animation; 13];

/// Its moves when it fights high, and when it fights low. `bow` names its aiming and loosing.
const fn moves(sheet: Sheet, bow: [&'static str; 2]) -> [Moves; 2] {
    [
        moves_with(sheet, ["guard", "wind up", "strike"], bow),
        moves_with(sheet, ["low guard", "low wind up", "low strike"], bow),
    ]
}

const fn moves_with(sheet: Sheet, fight: [&'static str; 3], bow: [&'static str; 2]) -> Moves {
    [
        sheet.tag("idle"),
        sheet.tag("run"),
        sheet.tag(fight[0]),
        sheet.tag(fight[1]),
        sheet.tag(fight[2]),
        sheet.tag("spent"),
        sheet.tag("reel"),
        sheet.tag(bow[0]),
        sheet.tag(bow[1]),
        sheet.tag("rise"),
        sheet.tag("wind up"),
        sheet.tag("reel"),
        sheet.tag("down"),
    ]
}

const BOW: [&str; 2] = ["aim", "loose"];
const NO_BOW: [&str; 2] = ["idle", "idle"];

#[cart]
impl Body {
    pub fn show(&self) {
        let is_hit = self.numb.left() > 13 && !self.glanced;
        self.show_health();
        if self.kind.is_dummy() {
            let sheet = match self.kind {
                Kind::StaticDummy => STATIC_DUMMY,
                _ => MOVING_DUMMY,
            };
            let turned = (self.turn.round() + SWEEP).clamp(0, 2 * SWEEP);
            let number = (turned * (TURNS - 1) + SWEEP) / (2 * SWEEP);
            draw_figure(ACTORS, sheet.frame(number as usize), self.feet, is_hit);
            return;
        }
        let fades = self.act == Act::Floored && self.age + FADE_FRAMES > self.floored_frames();
        let style = if fades { ACTORS.translucent() } else { ACTORS };
        let is_low = match self.act {
            Act::WindUp | Act::Strike => self.line == Line::Low,
            _ => self.guard == Guard::Low,
        };
        let pose = self.moves()[is_low as usize][self.act as usize].at(self.age);
        draw_figure(style.flip_x(self.facing < 0), pose, self.feet, is_hit);
        match self.act {
            Act::WindUp if self.kind != Kind::Thug => self.show_warning(),
            Act::WindUp | Act::Aim if self.age < 12 => {
                let brow = self.feet + xy(self.facing * 5, 3 - self.kind.breed().height);
                IN_FRONT.draw(GLINT.tag("glint").at(self.age), brow);
            }
            Act::Chase | Act::Glare | Act::Recover => self.show_guard(),
            _ => {}
        }
    }

    /// A mark where the blow will come, and a ring that closes on it as the blow does.
    fn show_warning(&self) {
        let (mark, height) = match self.line {
            Line::High => (MARKS.still("high"), 44),
            Line::Low => (MARKS.still("low"), 7),
            Line::Heavy => (MARKS.still("heavy"), 44),
        };
        let place = self.feet + xy(self.facing * self.kind.breed().reach / 2, -height);
        let ring = MARKS.tag("closing");
        IN_FRONT.draw(
            ring.at(self.age * ring.ticks() / self.warning.max(1)),
            place,
        );
        IN_FRONT.draw(mark, place);
    }

    fn show_guard(&self) {
        let (style, rect) = (IN_FRONT.flip_x(self.facing < 0), self.rect());
        let front = self.feet + vec2((rect.size.x / 2 + 4) * self.facing, 0);
        if matches!(self.guard, Guard::High | Guard::Full) {
            style.draw(MARKS.still("guard"), front - vec2(0, rect.size.y * 3 / 4));
        }
        if matches!(self.guard, Guard::Low | Guard::Full) {
            style.draw(MARKS.still("guard"), front - vec2(0, rect.size.y / 4));
        }
    }

    /// A bar over the head of one who is wounded. A boss has a bar of his own.
    fn show_health(&self) {
        let breed = self.kind.breed();
        let full = breed.health.unwrap_or(0);
        if self.health > 0 && self.health < full && !self.kind.is_boss() {
            let bar = Rect::standing(self.feet - xy(0, breed.height + 4), xy(full * 4 + 1, 4));
            IN_FRONT.rect(bar, INK);
            let left = Rect::new(1, 1, self.health * 4 - 1, 2).moved(bar.pos);
            IN_FRONT.rect(left, const { RED.at(3) });
        }
    }

    fn moves(&self) -> &'static [Moves; 2] {
        match (self.kind, self.school) {
            (Kind::Thug, _) if self.has_club => &const { moves(CLUB_THUG, NO_BOW) },
            (Kind::Thug, _) => &const { moves(THUG, NO_BOW) },
            (Kind::Sensei, _) => &const { moves(SENSEI, NO_BOW) },
            (Kind::Samurai, _) => &const { moves(SAMURAI, BOW) },
            (Kind::Lord, School::Bow) => &const { moves(BOW_LORD, BOW) },
            (Kind::Lord, School::Wind) => &const { moves(WIND_LORD, BOW) },
            (Kind::Lord, School::Iron) => &const { moves(IRON_LORD, BOW) },
            (Kind::Lord, _) => &const { moves(LORD, BOW) },
            (Kind::Shogun, _) => &const { moves(SHOGUN, NO_BOW) },
            _ => &const { moves(STUDENT, NO_BOW) },
        }
    }
}
