//! Projectiles, sparks and explosions.

use super::colors::*;
use vblank_kit::prelude::*;

const FRAME_MILLIS: u32 = 80;

asset!(pub BUBBLE: Sheet = projectile(bubble, FOAM));
asset!(pub BOULDER: Sheet = projectile(boulder, HIDE));
asset!(pub FIREBALL: Sheet = projectile(fireball, FOXFIRE));
asset!(pub SPARK: Sheet = projectile(spark, VOLT));

asset!(pub WATER_SPELL: Sheet = projectile(droplet, WATER));
asset!(pub EARTH_SPELL: Sheet = projectile(shard, GOLD));
asset!(pub FIRE_SPELL: Sheet = projectile(crescent, FLAME));
asset!(pub ENERGY_SPELL: Sheet = projectile(dart, STORM));

asset!(pub WATER_DUST: Sheet = dust(FOAM));
asset!(pub EARTH_DUST: Sheet = dust(HIDE));
asset!(pub FIRE_DUST: Sheet = dust(FLAME));
asset!(pub ENERGY_DUST: Sheet = dust(VOLT));
asset!(pub HERO_DUST: Sheet = dust(JADE));

asset!(pub WATER_FLARES: Sheet = flares(FOAM, FOAM));
asset!(pub EARTH_FLARES: Sheet = flares(GOLD, GOLD));
asset!(pub FIRE_FLARES: Sheet = flares(FLAME, FLAME));
// A yellow ring would pass for lightning.
asset!(pub ENERGY_FLARES: Sheet = flares(VOLT, ASH));
asset!(pub HERO_FLARES: Sheet = flares(JADE, JADE));

asset!(pub EXPLOSION: Sheet = poses(8, explosion));

/// Frames 0 to 4 fly, and 5 to 8 burst. Both are drawn round (0, 0).
fn projectile(flying: impl Fn(&mut Figure, f64), debris: Ramp) -> Frames {
    // A thick red rim shows it against the pet that fired it, whose colours it shares.
    let fly = poses(5, |phase| {
        let body = centered(50, |figure| flying(figure, phase)).picture();
        body.boxed(RUBY.at(2)).outlined(RUBY.at(2)).boxed(INK)
    });
    let burst = poses(4, |phase| {
        centered(44, |figure| splash(figure, phase, debris))
    });
    Frames::new()
        .animation("fly", FRAME_MILLIS, fly)
        .animation("burst", FRAME_MILLIS, burst)
        .once()
}

pub fn centered(size: i32, paint: impl FnOnce(&mut Figure)) -> Figure {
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
    let rock = place("M-10 -2 L-6 -9 L1 -7 L6 -9 L10 -1 L7 7 L-1 10 L-8 6 Z");
    figure.part(rock, Paint::shiny(EARTH).lighter());
    figure.shade(place("M0 1 L10 -1 L7 7 L-1 10 Z"), -1);
    figure.shade(place("M-6 -9 L1 -7 L0 1 L-10 -2 Z"), 1);
    figure.mark(
        place("M-9 3 L-3 -1 L0 1 L6 -8 L2 4 L-2 2 L-6 6 Z"),
        GOLD.at(4),
    );
}

/// It flies toward the right.
fn fireball(figure: &mut Figure, phase: f64) {
    let sway = wave(phase) * 2.5;
    let tail = Shape::stroke([(0.0, 0.0), (-9.0, sway), (-19.0, -sway)], 6.5, 0.6);
    let lick = Shape::limb((0, 0), 5, (-12.0, -sway * 2.6), 0.5);
    figure.part(tail.plus(lick), Paint::glow(FOXFIRE));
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

/// Like the other three spells, it flies toward the right.
fn droplet(figure: &mut Figure, phase: f64) {
    let drop = Shape::limb((1, 0), 5, (-10.0, 2.0 * wave(phase)), 0.6);
    figure.part(drop, Paint::glow(WATER).lighter());
    figure.part(Shape::circle((1, 0), 2.2), Color::WHITE);
}

fn shard(figure: &mut Figure, phase: f64) {
    let flint = Shape::path("M9 0 L-3 5 L-7 0 L-3 -5 Z");
    figure.part(flint, Paint::bevel(GOLD, 2));
    figure.part(Shape::circle((wave(phase) - 1.0, 0.0), 2), Color::WHITE);
}

fn crescent(figure: &mut Figure, phase: f64) {
    let hollow = Shape::circle((-9.0 + wave(phase), 0.0), 7);
    figure.part(
        Shape::circle((-2, 0), 8).minus(hollow),
        Paint::glow(FLAME).lighter(),
    );
    figure.part(Shape::ellipse((2, 0), 1.6, 3), Color::WHITE);
}

fn dart(figure: &mut Figure, phase: f64) {
    let zigzag = Shape::path("M11 0 L-1 6 L0 2 L-11 3 L1 -6 L0 -2 Z");
    let side = if phase < 0.5 { 1.0 } else { -1.0 };
    figure.part(zigzag.scaled(1.0, side), Paint::glow(VOLT).lighter());
    figure.part(Shape::circle((0, 0), 2), Color::WHITE);
}

/// A ragged flash, and then drops that fly out and fall. It is dim and has no outline, so that no
/// part of it passes for a shot.
fn splash(figure: &mut Figure, phase: f64, ramp: Ramp) {
    figure.outline(Color::CLEAR);
    if phase < 0.5 {
        figure.part(
            ragged(7, 5.0 + 12.0 * phase, 14.0 + 18.0 * phase),
            ramp.at(1),
        );
        figure.erase(Shape::circle((1, 1), 3.5 + 14.0 * phase));
    }
    for i in (0..9).filter(|_| phase > 0.0) {
        let way =
            Joint::at(0, 5.0 * phase * phase).turn(f64::from(i) * 40.0 + 30.0 * noise(i, 0, 2));
        let reach = (8.0 + 12.0 * phase) * (0.6 + 0.4 * noise(i, 1, 2));
        let drop = Shape::limb((reach - 4.0, 0), 0.6, (reach, 0), 2.0 - 1.2 * phase);
        figure.part(drop.on(way), ramp.at(1));
    }
}

/// A star whose tips are all of different lengths.
fn ragged(tips: i32, inner: f64, outer: f64) -> Shape {
    Shape::polygon((0..2 * tips).map(|i| {
        let length = inner + f64::from(i % 2) * (outer - inner) * (0.35 + 0.65 * noise(i, tips, 7));
        hub((f64::from(i) + 0.6 * noise(i, 0, 9)) * 180.0 / f64::from(tips)).go(length, 0)
    }))
}

/// Light that closes in on a point before a volley, and a ring that spreads from a blow.
fn flares(ramp: Ramp, ring: Ramp) -> Frames {
    let light = Paint::glow(ramp).lighter().lighter().unoutlined();
    let gather = |figure: &mut Figure, phase: f64| {
        let reach = 34.0 * (1.0 - phase * phase);
        for i in 0..8 {
            let ray = Shape::limb((reach * 0.7, 0), 1.8, (reach + 4.0, 0), 0.5);
            figure.part(ray.on(hub(f64::from(i) * 45.0 + 50.0 * phase)), light);
        }
        let core = Shape::star((0, 0), 4, 2.0 + 5.0 * phase, 5.0 + 14.0 * phase);
        figure.part(core.on(hub(90.0 * phase)), light);
    };
    let shock = |figure: &mut Figure, phase: f64| {
        let radius = 12.0 + 28.0 * phase * (2.0 - phase);
        let hollow = Shape::circle((0, 0), radius - 4.0 + 3.8 * phase);
        let shade = ring.colors().len() as f64 * (0.99 - 0.8 * phase);
        figure.part(
            Shape::circle((0, 0), radius).minus(hollow),
            ring.at(shade as usize),
        );
        figure.outline(Color::CLEAR);
    };
    Frames::new()
        .animation(
            "gather",
            50,
            poses(8, |phase| centered(84, |figure| gather(figure, phase))),
        )
        .animation(
            "shock",
            50,
            poses(5, |phase| centered(84, |figure| shock(figure, phase))),
        )
        .once()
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

/// A flash, and then puffs of fire that fly apart, cool from below and shrink into smoke.
fn explosion(phase: f64) -> Figure {
    const COOLING: Ramp = SOOT.then(FLAME);
    let spread = 1.0 - (1.0 - phase) * (1.0 - phase) * (1.0 - phase);
    centered(72, |figure| {
        if phase < 0.3 {
            let flash = ragged(9, 7.0 + 30.0 * phase, 20.0 + 56.0 * phase);
            figure.part(flash, Paint::glow(FLAME).lighter().lighter().lighter());
        }
        for i in (0..14).filter(|_| phase > 0.0) {
            // The outer puffs come first, and are the smallest and the coolest.
            let depth = f64::from(i) / 13.0;
            let way = Joint::at(0, -9.0 * phase * phase).turn(f64::from(i) * 137.5);
            let at = way.go(spread * (24.0 - 19.0 * depth), 0).point;
            let radius = (7.0 + 6.0 * depth)
                * (1.0 - 2.0 * (phase - 0.33) * (phase - 0.33) - 0.2 * phase * noise(i, 0, 5));
            let heat = 12.0 - 12.5 * phase + 2.5 * depth;
            if radius < 1.0 {
                continue;
            }
            for (layer, share) in [(2.0, 1.0), (1.0, 0.8), (0.0, 0.5)] {
                let inset = radius * (1.0 - share) * 0.5;
                let puff = Shape::circle((at.x - inset, at.y - inset), radius * share);
                figure.part(puff, COOLING.at((heat - layer).clamp(2.0, 11.0) as usize));
            }
        }
        for i in (0..7).filter(|_| phase > 0.3) {
            let ember = hub(f64::from(i) * 51.0 + 20.0)
                .go((18.0 + 17.0 * phase) * (0.8 + 0.2 * noise(i, 1, 5)), 0);
            figure.part(Shape::circle(ember, 2.4 - 1.5 * phase), FLAME.at(4));
        }
    })
}
