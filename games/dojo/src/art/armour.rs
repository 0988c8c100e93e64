//! The samurai, the lords and the shogun: lacquered plates, laced with gold.

use super::colors::*;
use super::rig::{Bones, Grip, Limb, Pose, on_side, sleeve};
use vblank_kit::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    Samurai,
    Lord,
    Shogun,
}

pub struct Armour {
    pub scale: f64,
    pub rank: Rank,
    pub plates: Ramp,
    pub cloth: Ramp,
    /// A samurai has none.
    pub cloak: Option<Ramp>,
}

const FACE_KEY: Legend = Legend::new()
    .ramp("#abc", RAVEN)
    .ramp("01234", SKIN)
    .ramp("sStT", LINEN)
    .ramp("qrR", RED)
    .ramp("kgGy", GOLD)
    .color('W', Color::WHITE);

const SHOGUN_HEAD: &str = "
    ..#####............
    .#bcccb#...........
    #abb#gyG#..........
    #ab#.#Gg#####......
    .##.#abbcccb###....
    ...#abbcb2344430...
    ..#abbbb234444430..
    ..#abbb2334444430..
    ..#abba2###3333##0.
    ..#aaa122####3###0.
    ..#a121221WR#2#R10.
    ..#a12122211232120.
    ..#aa1122333234320.
    ...#aa122332100130.
    ...#aa1222#######0.
    ....#a122##qWWWq##.
    ....#aa1##2qqqqq##.
    .....#aa#a1222210#.
    ......##aabbbba#...
    ........#aabba#....
    .........##ab#.....
    ...........##......";

impl Armour {
    pub fn draw(&self, pose: Pose) -> Picture {
        pose.render(self.scale, |figure, bones| {
            if let Some(cloth) = self.cloak {
                Armour::cloak(figure, bones, cloth, pose.flutter);
            }
            self.arm(figure, bones.arms[0], 0);
            self.leg(figure, bones.legs[0], 0);
            self.leg(figure, bones.legs[1], 1);
            self.cuirass(figure, bones.hip);
            if self.rank == Rank::Shogun {
                let face = Picture::grid(SHOGUN_HEAD, FACE_KEY);
                figure.stamp(&face, bones.head.go(0.3, 0.4));
            } else {
                self.helmet(figure, bones.head);
            }
            match pose.grip {
                Grip::Sword(degrees) => self.sword(figure, bones.arms[1][2].turn(degrees)),
                grip => bow(figure, bones, grip == Grip::DrawnBow),
            }
            self.arm(figure, bones.arms[1], 1);
        })
    }

    /// A panel of plates that hangs from a joint, with a gold hem and a seam between rows.
    fn panel(&self, figure: &mut Figure, from: Joint, half: f64, length: f64) {
        let flare = half + 1.0;
        let corners = [(-half, 0.0), (half, 0.0), (flare, length), (-flare, length)];
        figure.part(
            Shape::polygon(corners).on(from),
            Paint::bevel(self.plates, 1).lined(),
        );
        let pixel = 1.0 / self.scale;
        let hem = Shape::rect((-9.0, length - 1.4), 18, 2);
        figure.mark(hem.on(from), Paint::flat(GOLD).lighter());
        let mut down = 2.2 * pixel;
        while down < length - 2.0 {
            let seam = Shape::rect((-9.0, down), 18, pixel).on(from);
            if self.rank == Rank::Shogun {
                figure.mark(seam, Paint::flat(RED));
            } else {
                figure.mark(seam, Paint::flat(self.plates).darker());
            }
            down += 2.8 * pixel;
        }
    }

    fn cloak(figure: &mut Figure, bones: &Bones, cloth: Ramp, flutter: f64) {
        let (chest, hip) = (bones.chest, bones.hip);
        let hem = Point::new(hip.point.x - 13.0 - flutter, (hip.point.y + 9.0).min(-1.0));
        let outline = [
            chest.go(0, -3).point,
            chest.go(-6, -2).point,
            hip.go(-10.0 + flutter / 2.0, -1).point,
            hem,
            hem,
            hem + Point::new(11, 0.5),
        ];
        figure.part(Shape::blob(outline), cloth);
        figure.mark(
            Shape::rect(hem + Point::new(-9, -1.5), 30, 9),
            Paint::flat(GOLD),
        );
        figure.shade(
            Shape::line([chest.go(-5, 1).point, hem + Point::new(4, -2)]),
            -1,
        );
    }

    fn leg(&self, figure: &mut Figure, leg: Limb, side: usize) {
        let foot = Shape::limb(leg[2].go(-0.5, 0), 1.5, leg[2].go(2.6, 0.3), 1.2);
        figure.part(foot, on_side(side, RAVEN.into()));
        let trousers = Shape::limb(leg[0], 3.2, leg[1], 3.1);
        figure.part(trousers, on_side(side, self.cloth.into()));
        let greave = Shape::limb(leg[1].go(0, 1), 2.1, leg[2].go(0, -1), 1.7);
        figure.part(greave, on_side(side, Paint::shiny(self.plates)));
        figure.mark(Shape::circle(leg[1], 2.2), on_side(side, GOLD.into()));
    }

    fn arm(&self, figure: &mut Figure, arm: Limb, side: usize) {
        let cloth = on_side(side, Paint::round(self.cloth).lined());
        figure.part(sleeve(arm, [2.2, 2.0, 1.7], 0.1), cloth);
        figure.mark(Shape::circle(arm[2], 3.8), on_side(side, GOLD.into()));
        figure.part(Shape::circle(arm[2], 1.6), on_side(side, SKIN.into()));
        let tilt = if side == 0 { -35 } else { 22 };
        let shoulder = arm[0].go([1.8, -1.6][side], -2.6).turn(tilt);
        self.panel(figure, shoulder, 2.2, 6.0);
    }

    fn cuirass(&self, figure: &mut Figure, hip: Joint) {
        let body = Shape::path("M-4 -11 H4 Q7 -7 4.4 -1 H-4.4 Q-6.5 -7 -4 -11 Z");
        figure.part(body.on(hip), Paint::shiny(self.plates));
        figure.mark(Shape::rect((-8.0, -11.0), 16, 1.6).on(hip), GOLD);
        let crest = Shape::star(hip.go(2.4, -6), 6, 1.5, 2.2);
        figure.mark(
            crest,
            Paint::flat(if self.plates == GOLD { RED } else { GOLD }),
        );
        for (across, tilt) in [(3.0, -22), (-3.2, 22), (0.0, 0)] {
            self.panel(figure, hip.go(across, -1.5).turn(tilt), 1.9, 6.5);
        }
        let sash = Shape::rounded((-4.8, -3.0), 9.6, 2, 1).on(hip);
        figure.part(sash, Paint::flat(LINEN));
    }

    fn helmet(&self, figure: &mut Figure, head: Joint) {
        let is_lord = self.rank == Rank::Lord;
        let neck_guard = Shape::path("M-4 -2 H4.5 L6.5 2.5 H3 L-1 4 L-7.5 4 Z");
        figure.part(neck_guard.on(head), Paint::bevel(self.plates, 1));
        figure.mark(Shape::rect((-9.0, 2.8), 18, 3).on(head), Paint::flat(GOLD));
        figure.part(
            Shape::rounded((-1.0, -1.5), 5.6, 6.2, 2).on(head),
            Paint::flat(RAVEN),
        );
        let eyes = Shape::rect((0.2, 0.0), 4.2, 1.2).on(head);
        figure.mark(eyes, if is_lord { GOLD.at(4) } else { SKIN.at(3) });
        let bowl = Shape::path("M-4.6 -0.8 Q-4.6 -6 0 -6 Q4.4 -6 4.6 -2 L6.2 -0.8 Z");
        figure.part(bowl.on(head), Paint::shiny(self.plates).shadowless());
        let wing = if is_lord {
            "M0 -2 Q7 -2 10.5 -7 L8 -6.5 L10 -10.6 L7.4 -10.6 Q5 -5 0 -4.5 Z"
        } else {
            "M0 -2 Q7 -3 8 -10.6 H6 Q5 -5.5 0 -4.5 Z"
        };
        let crest = Shape::path(wing).symmetric(0).moved(1, 0);
        figure.part(crest.on(head), Paint::bevel(GOLD, 1).lighter().shadowless());
        if is_lord {
            figure.part(
                Shape::circle(head.go(1, -6.5), 2.2),
                Paint::shiny(JADE).lined(),
            );
        }
    }

    fn sword(&self, figure: &mut Figure, hand: Joint) {
        let (length, width) = match self.rank {
            Rank::Shogun => (21.0, 0.95),
            _ => (19.0, 1.05),
        };
        let spine = [(0.0, -3.0), (0.3, -length / 2.0), (-1.2, -length)];
        let blade = Shape::stroke(spine, width, width * 0.6);
        figure.part(
            blade.on(hand),
            Paint::bevel(STEEL, 1).lighter().shadowless(),
        );
        figure.part(
            Shape::limb(hand.go(0, 3), 0.9, hand.go(0, -3), 0.9),
            Paint::flat(RAVEN),
        );
        figure.part(
            Shape::ellipse((0.0, -3.2), 2.2, 0.9).on(hand),
            Paint::flat(GOLD),
        );
    }
}

fn bow(figure: &mut Figure, bones: &Bones, is_drawn: bool) {
    let (grip, hand) = (bones.arms[0][2], bones.arms[1][2]);
    let bend = if is_drawn { -4.0 } else { -2.0 };
    let (top, bottom) = (grip.go(bend, -15), grip.go(bend, 12));
    let string = Paint::from(LINEN.at(2)).unoutlined();
    if is_drawn {
        figure.part(Shape::line([top, hand, bottom]), string);
        figure.part(Shape::line([hand, grip.go(6, 0)]), WOOD.at(4));
    } else {
        figure.part(Shape::line([top, bottom]), string);
    }
    let stave = Shape::stroke([top, grip.go(0.5, -6), grip.go(0.5, 4), bottom], 0.8, 0.8);
    figure.part(stave, Paint::flat(WOOD).lighter());
}
