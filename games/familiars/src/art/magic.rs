//! Projectiles, sparks and explosions.

use super::colors::*;
use vblank_kit::prelude::*;

const FRAME_MILLIS: u32 = 80;

asset!(pub BUBBLE: Sheet = projectile(bubble, FOAM));
asset!(pub BOULDER: Sheet = projectile(boulder, HIDE));
asset!(pub FIREBALL: Sheet = projectile(fireball, FLAME));
asset!(pub SPARK: Sheet = projectile(spark, VOLT));

asset!(pub WATER_SPELL: Sheet = spell(WATER));
asset!(pub EARTH_SPELL: Sheet = spell(GOLD));
asset!(pub FIRE_SPELL: Sheet = spell(FLAME));
asset!(pub ENERGY_SPELL: Sheet = spell(STORM));

asset!(pub WATER_DUST: Sheet = dust(FOAM));
asset!(pub EARTH_DUST: Sheet = dust(HIDE));
asset!(pub FIRE_DUST: Sheet = dust(FLAME));
asset!(pub ENERGY_DUST: Sheet = dust(VOLT));
asset!(pub HERO_DUST: Sheet = dust(JADE));

asset!(pub EXPLOSION: Sheet = poses(8, explosion));

/// Frames 0 to 4 fly, and 5 to 8 burst. Both are drawn round (0, 0).
fn projectile(flying: impl Fn(&mut Figure, f64), debris: Ramp) -> Frames {
    let fly = poses(5, |phase| centred(44, |figure| flying(figure, phase)));
    let burst = poses(4, |phase| {
        centred(44, |figure| splash(figure, phase, debris))
    });
    Frames::new()
        .animation("fly", FRAME_MILLIS, fly)
        .animation("burst", FRAME_MILLIS, burst)
        .once()
}

fn centred(size: i32, paint: impl FnOnce(&mut Figure)) -> Figure {
    let mut figure = Figure::new(size, size);
    paint(&mut figure);
    figure.warp(|point| point + Point::new(size / 2, size / 2));
    figure
}

fn hub(degrees: f64) -> Joint {
    Joint::at(0, 0).turn(degrees)
}

fn bubble(figure: &mut Figure, phase: f64) {
    let wobble = wave(phase + 0.1) * 1.2;
    figure.part(
        Shape::ellipse((0, 0), 7.0 + wobble, 7.0 - wobble),
        Paint::round(FOAM),
    );
    figure.part(
        Shape::ellipse((0.5, 0.5), 5.0 + wobble, 5.0 - wobble),
        WATER.at(2),
    );
    figure.part(Shape::arc((0, 0), 2.5, 4.5, 10, 100), WATER.at(4));
    figure.part(Shape::circle((-2, -2), 2), Color::WHITE);
}

fn boulder(figure: &mut Figure, phase: f64) {
    let place = |path| Shape::path(path).on(hub(phase * 360.0));
    let rock = place("M-9 -4 L-3 -10 L6 -8 L10 0 L6 8 L-3 10 L-9 5 Z");
    figure.part(rock, Paint::bevel(EARTH, 3).lighter());
    figure.mark(
        place("M-4 -4 L3 -5 L5 1 L-1 4 Z"),
        Paint::round(HIDE).lighter(),
    );
    figure.shade(
        Shape::line([(-7, 4), (-1, 4), (3, 8)]).on(hub(phase * 360.0)),
        -2,
    );
}

/// It flies toward the right.
fn fireball(figure: &mut Figure, phase: f64) {
    let sway = wave(phase) * 2.5;
    let tail = Shape::stroke([(0.0, 0.0), (-9.0, sway), (-19.0, -sway)], 6.5, 0.6);
    let lick = Shape::limb((0, 0), 5, (-12.0, -sway * 2.6), 0.5);
    figure.part(tail.plus(lick), Paint::glow(FLAME));
    figure.part(Shape::circle((1, 0), 3), Color::WHITE);
}

fn spark(figure: &mut Figure, phase: f64) {
    let turned = hub(phase * 90.0);
    figure.part(
        Shape::star((0, 0), 4, 4, 8).on(turned.turn(45)),
        STORM.at(4),
    );
    figure.part(
        Shape::star((0, 0), 4, 3.5, 11).on(turned),
        Paint::glow(VOLT).lighter(),
    );
}

fn spell(ramp: Ramp) -> Frames {
    let orb = |figure: &mut Figure, phase: f64| {
        figure.part(
            Shape::star((0, 0), 4, 3.5, 7).on(hub(phase * 90.0)),
            ramp.base(),
        );
        figure.part(Shape::circle((0, 0), 4.2), Paint::glow(ramp).lighter());
        figure.part(Shape::circle((0, 0), 2), Color::WHITE);
    };
    projectile(orb, ramp)
}

fn splash(figure: &mut Figure, phase: f64, ramp: Ramp) {
    if phase < 0.5 {
        let flash = Shape::star((0, 0), 8, 6.0 + 8.0 * phase, 11.0 + 16.0 * phase);
        figure.part(flash, Paint::glow(ramp).lighter());
        figure.erase(Shape::circle((0, 0), 0.1 + 24.0 * phase));
    }
    for i in 0..8 {
        let drop = hub(f64::from(i) * 45.0 + 22.0).go(9.0 + 13.0 * phase, 0);
        figure.part(Shape::circle(drop, 3.2 - 2.6 * phase), Paint::glow(ramp));
    }
}

/// A twinkle that shrinks to a dot.
fn dust(ramp: Ramp) -> Vec<Picture> {
    let key = Legend::new()
        .color('o', ramp.lightest())
        .color('+', ramp.base())
        .color('-', ramp.at(1));
    let stages = "
        ..+.. ..... ..... .....
        .+o+. ..+.. ..-.. .....
        +ooo+ .+o+. .-+-. ..-..
        .+o+. ..+.. ..-.. .....
        ..+.. ..... ..... .....";
    Picture::grids(stages, key)
}

/// A flash, a fireball that hollows out, and smoke that thins away.
fn explosion(phase: f64) -> Picture {
    let reach = 17.0 * (1.0 - (1.0 - phase) * (1.0 - phase));
    let puffs = |size: f64| {
        (0..9).map(move |i| {
            let grain = noise(i, 0, 5);
            let at = hub(f64::from(i) * 40.0 + 25.0 * grain).go(reach * (0.7 + 0.4 * grain), 0);
            Shape::circle(at, size * (0.6 + 0.6 * noise(i, 1, 5)))
        })
    };
    let cloud = centred(64, |figure| {
        if phase == 0.0 {
            figure.part(Shape::star((0, 0), 8, 6, 16), Paint::glow(VOLT).lighter());
        } else if phase < 0.3 {
            figure.part(
                Shape::star((0, 0), 9, reach + 4.0, reach + 19.0),
                FLAME.at(4),
            );
            let ball = Shape::all(puffs(10.0)).plus(Shape::circle((0, 0), reach));
            figure.part(ball, Paint::glow(FLAME).lighter().lighter());
        } else if phase < 0.55 {
            figure.part(
                Shape::circle((0, 0), 19.0 - 20.0 * phase),
                Paint::glow(FLAME),
            );
            for puff in puffs(10.0) {
                figure.part(puff, Paint::shiny(if phase < 0.45 { FLAME } else { FUR }));
            }
        } else {
            figure.part(
                Shape::all(puffs(13.0 - 6.0 * phase)),
                Paint::round(SOOT).lighter(),
            );
            for ember in puffs(9.0 - 9.0 * phase) {
                figure.part(ember, Paint::glow(FLAME));
            }
        }
    });
    cloud.picture().dissolved(((phase - 0.55) * 2.0).max(0.0))
}
