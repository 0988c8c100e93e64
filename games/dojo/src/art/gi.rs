//! The hero, the students and the sensei, who all wear a gi.

use super::colors::*;
use super::rig::{Bones, Limb, Pose, on_side, sleeve};
use vblank_kit::prelude::*;

pub struct Gi {
    pub scale: f64,
    /// Small figures need thick limbs and a large head to read.
    pub bulk: f64,
    pub cloth: Ramp,
    pub belt: Ramp,
    pub head: Head,
}

#[derive(PartialEq)]
pub enum Head {
    Hero,
    Bare,
    /// With a grey topknot and a long beard, though no face.
    Elder,
}

const HEAD_KEY: Legend = Legend::new()
    .ramp("#abc", RAVEN)
    .ramp("01234", SKIN)
    .ramp("qrRP", RED)
    .color('W', Color::WHITE);

const HERO_HEAD: &str = "
    ...#.##.#...
    ..#b#cb#c##.
    .#bbbbccbbc#
    #abbbbbbbb#.
    .#rRRPPPRRq.
    #aaa23##3#0.
    .#a133W#3#0.
    .#1233W#3#0.
    ..#12333330.
    ...0122210..
    ....00000...";

impl Gi {
    pub fn draw(&self, pose: Pose) -> Picture {
        pose.render(self.scale, |figure, bones| {
            if self.head == Head::Hero {
                headband_tails(figure, bones.head, pose.flutter);
            }
            self.arm(figure, bones.arms[0], 0);
            self.leg(figure, bones.legs[0], 0);
            self.leg(figure, bones.legs[1], 1);
            self.jacket(figure, bones, pose.flutter);
            self.head(figure, bones.head);
            self.arm(figure, bones.arms[1], 1);
        })
    }

    fn leg(&self, figure: &mut Figure, leg: Limb, side: usize) {
        let foot = Shape::limb(leg[2].go(-0.3, 0), 1.5, leg[2].go(2.2, 0.3), 1.2);
        figure.part(foot, on_side(side, Paint::flat(SKIN)));
        let radii = [2.9, 2.6, 2.3].map(|radius| radius * self.bulk);
        figure.part(sleeve(leg, radii, 0.4), on_side(side, self.cloth.into()));
    }

    fn arm(&self, figure: &mut Figure, arm: Limb, side: usize) {
        if self.head == Head::Hero {
            let bare = Paint::round(SKIN).lined();
            figure.part(sleeve(arm, [2.2, 1.7, 1.5], 0.0), on_side(side, bare));
            figure.mark(Shape::circle(arm[0], 3), on_side(side, self.cloth.into()));
            figure.part(
                Shape::circle(arm[2], 2.1),
                on_side(side, Paint::round(LINEN)),
            );
        } else {
            let radii = [2.2, 2.0, 2.2].map(|radius| radius * self.bulk);
            let cloth = Paint::round(self.cloth).lined();
            figure.part(sleeve(arm, radii, 0.45), on_side(side, cloth));
            figure.part(
                Shape::circle(arm[2], 1.9 * self.bulk),
                Paint::flat(SKIN).lighter(),
            );
        }
    }

    fn jacket(&self, figure: &mut Figure, bones: &Bones, flutter: f64) {
        let hip = bones.hip;
        let body =
            Shape::path("M-3 -11 H3.5 Q5.5 -8 3.8 -2 L4.8 2 H-4.8 L-3.8 -2 Q-5.5 -8 -3 -11 Z");
        figure.part(body.scaled(self.bulk, 1).on(hip), self.cloth);
        let neck = Shape::polygon([(-0.5, -11.5), (4.0, -11.5), (2.5, -5.0)]);
        figure.mark(neck.on(hip), Paint::flat(SKIN));
        let belt = Shape::rect((-8.0, -2.4), 16, 2.0 * self.bulk);
        figure.mark(belt.on(hip), Paint::flat(self.belt));
        let tail = Shape::limb(hip.go(3, -1), 0.9, hip.go(4.5 + flutter, 4), 0.9);
        figure.part(tail, Paint::flat(self.belt).shadowless());
    }

    fn head(&self, figure: &mut Figure, head: Joint) {
        match self.head {
            Head::Hero => {
                let face = Picture::grid(HERO_HEAD, HEAD_KEY);
                let face = if self.scale > 1.5 {
                    face.doubled()
                } else {
                    face
                };
                let is_lying = head.degrees < -25.0;
                let face = face.quarter_turned(if is_lying { 3 } else { 0 });
                figure.stamp(&face, head.go(0, -0.1));
            }
            Head::Bare => {
                figure.part(Shape::circle(head.go(0.5, 1.6), 7), Paint::round(SKIN));
                let hair = Shape::path("M-9 -8 H9 V-2.5 H-2 L-4 3 H-9 Z");
                figure.mark(hair.on(head), Paint::flat(RAVEN));
            }
            Head::Elder => {
                figure.part(Shape::circle(head.go(-3.5, -3), 2), Paint::round(LINEN));
                figure.part(Shape::ellipse(head, 4.3, 4.7), Paint::round(SKIN).lighter());
                let hair = Shape::path("M-6 -6 H-1 L-2 2 H-6 Z");
                figure.mark(hair.on(head), Paint::round(LINEN));
                let beard = Shape::path("M-0.5 3 Q2 3.5 4.4 2.5 Q5.5 7 3.5 11 Q0 7 -0.5 3 Z");
                figure.part(beard.on(head), Paint::round(LINEN));
            }
        }
    }
}

fn headband_tails(figure: &mut Figure, head: Joint, flutter: f64) {
    for (droop, sway) in [(-1.0, flutter), (3.0, -flutter)] {
        let spine = [
            head.go(-4, -1),
            head.go(-8, droop / 2.0 - 1.0 + sway),
            head.go(-12, droop - sway * 1.5),
        ];
        figure.part(
            Shape::stroke(spine, 0.9, 0.7),
            Paint::flat(RED).shadowless(),
        );
    }
}
