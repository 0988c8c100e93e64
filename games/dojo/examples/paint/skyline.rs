//! The pieces of a backdrop. Everything wraps from the right edge to the left.

use vblank_kit::prelude::*;

pub const WIDTH: i32 = 512;

pub fn sky(ramp: Ramp, horizon: i32) -> Picture {
    Picture::from_fn(WIDTH, 224, |x, y| {
        ramp.dithered(x, y, f64::from(y) / f64::from(horizon))
    })
}

/// A near layer, with nothing on it yet.
pub fn glass() -> Picture {
    Picture::new(WIDTH, 272)
}

/// A number from 0 up to `count`, always the same for `n` and `seed`.
pub fn pick(n: i32, seed: u32, count: i32) -> i32 {
    (noise(n, 17, seed) * f64::from(count)) as i32
}

pub fn fill(picture: &mut Picture, shape: Shape, color: Color) {
    for shift in [-WIDTH, 0, WIDTH] {
        picture.fill(shape.clone().moved(shift, 0), color);
    }
}

/// A jagged line from 0 to 1, with a corner every `step` pixels.
pub fn crags(x: i32, step: i32, seed: u32) -> f64 {
    let line = |step: i32| {
        let corner = |n: i32| noise(n.rem_euclid(WIDTH / step), step, seed);
        let (n, along) = (
            x.div_euclid(step),
            f64::from(x.rem_euclid(step)) / f64::from(step),
        );
        corner(n) * (1.0 - along) + corner(n + 1) * along
    };
    line(step) * 0.8 + line(step / 4) * 0.16 + line(4) * 0.04
}

/// Mountains that rise up to `height` from `base`, lit from the left, and sinking into `mist`.
pub fn range(
    picture: &mut Picture,
    base: i32,
    height: i32,
    seed: u32,
    [dark, lit, mist]: [Color; 3],
) {
    let top = |x: i32| base - (crags(x, 64, seed) * f64::from(height)) as i32;
    for x in 0..WIDTH {
        for y in top(x)..picture.height() {
            let slant = x - (y - top(x)) / 2 + pick(y / 3, seed, 4);
            let faces_left = top(slant + 3) < top(slant - 3) && y - top(x) < height / 2;
            let color = match dither(x, y, f64::from(y - base) / 22.0) {
                true => mist,
                false if faces_left => lit,
                false => dark,
            };
            picture.set(x, y, color);
        }
    }
}

pub fn volcano(
    picture: &mut Picture,
    (x, y): (i32, i32),
    [dark, lit, snow, shaded_snow]: [Color; 4],
) {
    let at = |path: &str| Shape::path(path).moved(x, y);
    let cone = at("M-150 130 Q-50 70 -14 0 L-4 2 L4 0 L14 1 Q50 70 150 130 Z");
    let shade = at("M6 0 L10 22 L4 34 L22 60 L16 76 L50 130 H160 V0 Z");
    let cap = at(
        "M-50 -2 V40 L-34 36 L-30 44 L-20 32 L-14 48 L-5 33 L3 46 L11 32 L22 47 L26 34 L50 42 V-2 Z",
    );
    let cap = cone.clone().within(cap);
    fill(picture, cone.clone(), lit);
    fill(picture, cone.within(shade.clone()), dark);
    fill(picture, cap.clone(), snow);
    fill(picture, cap.within(shade), shaded_snow);
}

/// Long bands of cloud with round ends, as on a painted screen.
pub fn clouds(picture: &mut Picture, top: i32, spread: i32, seed: u32, [lit, under]: [Color; 2]) {
    for n in 0..5 {
        let (x, y) = (n * 102 + pick(n, seed, 50), top + pick(n, seed + 1, spread));
        let length = 36 + pick(n, seed + 2, 44);
        let bands = [
            (0, 0, length),
            (14, -5, length / 2),
            (length / 2, 5, length * 2 / 3),
        ];
        let cloud =
            Shape::all(bands.map(|(dx, dy, long)| Shape::rounded((x + dx, y + dy), long, 6, 3)));
        fill(picture, cloud.clone().moved(1, 2), under);
        fill(picture, cloud, lit);
    }
}

pub fn disc(picture: &mut Picture, center: (i32, i32), radius: i32, [face, halo]: [Color; 2]) {
    picture.fill_with(Shape::circle(center, radius + 9), |x, y, sky| {
        if dither(x, y, 0.5) { halo } else { sky }
    });
    picture.fill(Shape::circle(center, radius + 4), halo);
    picture.fill(Shape::circle(center, radius), face);
}

pub fn stars(picture: &mut Picture, color: Color) {
    for n in 0..70 {
        picture.set(pick(n, 31, WIDTH), pick(n, 32, 120), color);
    }
}

/// A tower of `storeys` curved roofs, whose lowest is `half` wide to each side.
pub fn pagoda(
    picture: &mut Picture,
    (x, base): (i32, i32),
    half: i32,
    storeys: i32,
    [body, roof, window]: [Color; 3],
) {
    const STOREY: i32 = 20;
    fill(
        picture,
        Shape::rect((x - half + 8, base), 2 * half - 16, 272),
        body,
    );
    for storey in 0..storeys {
        let (y, half) = (base - storey * STOREY, half - storey * half / (storeys + 3));
        fill(
            picture,
            Shape::rect((x - half + 9, y - 12), 2 * half - 18, 13),
            body,
        );
        for across in (16 - half..half - 14).step_by(8) {
            if pick(across + x, storey as u32, 3) > 0 {
                fill(picture, Shape::rect((x + across - 1, y - 7), 3, 5), window);
            }
        }
        let eaves = format!(
            "M0 -9 H{} Q{} 0 {} -3 L{} 2 H0 Z",
            half - 14,
            half - 7,
            half + 3,
            half - 2
        );
        let eaves = Shape::path(&eaves).symmetric(0).moved(x, y - 12);
        fill(picture, eaves.clone().moved(0, 2), body);
        fill(picture, eaves, roof);
    }
    if storeys > 2 {
        fill(
            picture,
            Shape::rect((x - 1, base - storeys * STOREY - 14), 2, 14),
            roof,
        );
    }
}

/// A line of round treetops, and the ground below them.
pub fn woods(picture: &mut Picture, base: i32, seed: u32, [dark, lit]: [Color; 2]) {
    picture.fill_rect(0, base + 8, WIDTH, 272, dark);
    for n in 0..64 {
        let x = pick(n, seed, WIDTH);
        let y = base + n / 4 - (crags(x, 64, seed) * 26.0) as i32;
        let crown = Shape::all(
            [(0, 0, 9), (-9, 5, 7), (9, 4, 7)]
                .map(|(dx, dy, r)| Shape::circle((x + dx, y + dy), r)),
        );
        fill(picture, crown.clone(), lit);
        fill(
            picture,
            crown.moved(2, 4).plus(Shape::rect((x - 14, y + 8), 30, 40)),
            dark,
        );
    }
}

pub fn pines(picture: &mut Picture, base: i32, seed: u32, [dark, lit]: [Color; 2]) {
    picture.fill_rect(0, base, WIDTH, 272, dark);
    for n in 0..30 {
        let (x, top) = (
            n * 17 + pick(n, seed, 14),
            base - 22 - pick(n, seed + 1, 30),
        );
        for tier in (0..6).rev() {
            let (y, half) = (top + tier * 8, 4 + tier * 2);
            let bough = Shape::polygon([(x, y - 3), (x + half, y + 10), (x - half, y + 10)]);
            fill(picture, bough.clone(), if tier < 4 { lit } else { dark });
            fill(picture, bough.moved(1, 3), dark);
        }
    }
}

pub fn canes(picture: &mut Picture, count: i32, width: i32, [dark, lit]: [Color; 2]) {
    let seed = width as u32;
    for n in 0..count {
        let (x, lean) = (
            n * WIDTH / count + pick(n, seed, 24),
            pick(n, seed + 1, 25) - 12,
        );
        let cane = |width: i32| {
            Shape::polygon([
                (x + lean, 0),
                (x + lean + width, 0),
                (x + width, 272),
                (x, 272),
            ])
        };
        fill(picture, cane(width), dark);
        fill(picture, cane(width / 3), lit);
        for y in (pick(n, seed + 2, 40)..272).step_by(20 + width as usize * 4) {
            let x = x + lean * (272 - y) / 272;
            fill(picture, Shape::rect((x - 1, y), width + 2, 1), lit);
            let side = pick(y + n, seed, 2) * 2 - 1;
            for (reach, drop) in [(20, -5), (22, 5), (13, 12)]
                .into_iter()
                .filter(|_| y < 150)
            {
                let spine = [(x + side * 6, y), (x + side * reach, y + drop)];
                fill(picture, Shape::stroke(spine, 1.8, 0.3), dark);
            }
        }
    }
}

/// Rock that hangs from the top and rises from the bottom, by up to `depth`.
pub fn cavern(picture: &mut Picture, depth: f64, seed: u32, [dark, lit]: [Color; 2]) {
    let height = picture.height();
    for x in 0..WIDTH {
        let reach =
            |x: i32, seed| (crags(x, 16, seed).powi(3) * depth + crags(x, 128, seed) * 50.0) as i32;
        let (above, below) = (reach(x, seed), reach(x, seed + 1) + 20);
        picture
            .fill_rect(x, 0, 1, reach(x + 2, seed), lit)
            .fill_rect(x, 0, 1, above, dark);
        picture.fill_rect(x, height - reach(x + 2, seed + 1) - 20, 1, height, lit);
        picture.fill_rect(x, height - below, 1, below, dark);
    }
}

/// Pillars every `bay` pixels, under bracketed beams.
pub fn colonnade(
    picture: &mut Picture,
    bay: i32,
    width: i32,
    beams: &[i32],
    [dark, body, lit]: [Color; 3],
) {
    for &y in beams {
        picture
            .fill_rect(0, y, WIDTH, width / 2 + 2, dark)
            .fill_rect(0, y, WIDTH, width / 2, body);
        picture.fill_rect(0, y, WIDTH, 1, lit);
    }
    for x in (bay / 2..WIDTH).step_by(bay as usize) {
        for &y in beams {
            for step in 1..4 {
                let half = width * (6 - step) / 3;
                let block =
                    Shape::rounded((x - half, y + width / 2 + step * 4 - 3), half * 2, 4, 2);
                fill(picture, block, if step == 2 { body } else { dark });
            }
        }
        let left = x - width / 2;
        picture.fill_rect(left, 0, width, 272, dark).fill_rect(
            left + 1,
            0,
            width * 2 / 3,
            272,
            body,
        );
        picture.fill_rect(left + 2, 0, width / 6, 272, lit);
    }
}
