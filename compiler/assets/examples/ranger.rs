//! Draws a running ranger, a slime, some ground and a logo, and saves them as one PNG.
//!
//!     cargo run -p vblank-assets --example ranger -- ranger.png

use vblank_assets::*;

const SKIN: Ramp = Ramp::of(0xeea57c);
const TUNIC: Ramp = Ramp::of(0x3a8fa8);
const GRASS: Ramp = Ramp::of(0x4f9e48);
const HAIR: Ramp = Ramp::of(0xc8502e);
const LEATHER: Ramp = Ramp::of(0x8a5638);
const LINEN: Ramp = Ramp::of(0xd8d2c4);
const STEEL: Ramp = Ramp::of(0x9aaec8);
const GOLD: Ramp = Ramp::of(0xf0b030);
const JELLY: Ramp = Ramp::of(0x3f8fe0);
const FIRE: Ramp = Ramp::new(&[0x5a1430, 0xd8342c, 0xf88a2c, 0xffd858, 0xffffff]);
const SKY: Ramp = Ramp::between(0x2c3460, 0x8c7c9c, 5);
const INK: Color = rgb(0x1c1430);
const FACE: Legend = Legend::new().color('#', INK).color('o', Color::WHITE);

/// Thigh, knee, shoulder and bounce through one stride, for the near side.
const RUN: [[f64; 4]; 4] = [
    [45.0, -15.0, -50.0, -1.0],
    [5.0, -30.0, -5.0, 1.0],
    [-40.0, -45.0, 45.0, -1.0],
    [25.0, -105.0, 0.0, 1.0],
];

fn leg(figure: &mut Figure, hip: Joint, phase: f64, paint: fn(Ramp) -> Paint) {
    let [thigh, bend, ..] = pose_at(&RUN, phase);
    let knee = hip.swing(thigh, 7);
    let ankle = knee.swing(bend, 7);
    let boot = Shape::limb(knee.go(0, 2), 2.3, ankle, 1.8);
    figure.part(Shape::limb(hip, 3, knee, 2.2), paint(LINEN));
    figure.part(
        boot.plus(Shape::ellipse((1.5, 0.5), 3.4, 1.8).on(ankle)),
        paint(LEATHER),
    );
}

fn arm(figure: &mut Figure, shoulder: Joint, phase: f64, paint: fn(Ramp) -> Paint) -> Joint {
    let elbow = shoulder.swing(pose_at(&RUN, phase)[2], 5.5);
    let hand = elbow.swing(75, 5);
    figure.part(Shape::limb(elbow, 1.6, hand, 2), paint(SKIN));
    figure.part(Shape::limb(shoulder, 2.6, elbow, 2), paint(TUNIC).lined());
    hand
}

fn ranger(phase: f64) -> Figure {
    let mut figure = Figure::new(48, 48);
    let hip = Joint::at(22, 31.0 + pose_at(&RUN, phase)[3]);
    let chest = hip.turn(10).go(0, -8);
    let head = chest.turn(-10).go(1, -9);
    let (far, flutter) = (|ramp| Paint::round(ramp).darker(), wave(phase * 2.0) * 2.0);

    let scarf = [
        (-3.0, -3.0),
        (-9.0, -3.0 + flutter),
        (-16.0, -2.0 - flutter),
    ];
    figure.part(Shape::stroke(scarf, 2, 1).on(chest), GOLD);
    let hand = arm(&mut figure, chest.go(1, -1), phase + 0.5, far);
    let blade = Shape::path("M2 -1.5 H12 L15 0 L12 1.5 H2 Z");
    figure.part(blade.on(hand), Paint::bevel(STEEL, 1).lighter());
    figure.part(Shape::rect((1, -3), 2, 6).on(hand), GOLD);
    leg(&mut figure, hip, phase + 0.5, far);
    leg(&mut figure, hip, phase, Paint::round);
    let tunic = Shape::path("M-4 -3 Q0 -5 4 -3 Q6 1 4 5 L6 11 Q0 12 -7 10 L-4 5 Z");
    figure.part(tunic.on(chest), TUNIC);
    figure.mark(Shape::rect((-8, 5), 16, 2).on(chest), LEATHER);
    figure.part(Shape::ellipse((0, -3), 5, 2).on(chest), GOLD);
    figure.part(Shape::ellipse(head, 6.5, 6), Paint::round(SKIN).lighter());
    let hair = "M-7 4 Q-10 -8 0 -8 Q8 -8 8 -1 L5 -3 L3 -1 L0 -3 L-2 0 L-3 4 Z";
    figure.part(Shape::path(hair).on(head), Paint::shiny(HAIR));
    figure.stamp(&Picture::grid("#..#\n#..#", FACE), head.go(3, 1));
    arm(&mut figure, chest.go(-1, 0), phase, Paint::round);
    figure
}

fn slime(phase: f64) -> Figure {
    let mut figure = Figure::new(48, 48);
    let body = Shape::blob([(24, 14), (36, 26), (40, 41), (24, 45), (8, 41), (12, 26)]);
    figure.part(body, Paint::shiny(JELLY));
    let eye = Picture::grid(".##.\n#o##\n####\n.##.", FACE);
    figure.stamp(&eye, (19, 32)).stamp(&eye, (31, 32));
    figure.shade(Shape::line([(22, 37), (23, 38), (26, 38), (27, 37)]), -2);
    let squash = wave(phase) * 0.15;
    figure.stretch((24, 45), 1.0 + squash, 1.0 - squash);
    figure
}

fn flame(phase: f64) -> Figure {
    let sway = wave(phase) * 3.0;
    let spine = [(24.0, 34.0), (24.0 - sway, 22.0), (24.0 + sway, 9.0)];
    let mut figure = Figure::new(48, 48);
    figure.part(Shape::stroke(spine, 9, 0.5), Paint::glow(FIRE));
    figure
}

fn ground() -> Picture {
    let earth = |seed| Picture::filled(16, 16, LEATHER.base()).speckled(LEATHER, 0.12, seed);
    let tiles = Tiles::new(16).terrain('#', |cell| {
        let tile = cell.edged(&earth(cell.variant(3) as u32), LEATHER, "");
        let turf = tile.recolored(LEATHER, GRASS);
        tile.map(
            |x, y, own| match y < 4 + (noise(x / 2, 0, 1) * 3.0) as i32 {
                true if !cell.joins(0, -1) => turf.get(x, y),
                _ => own,
            },
        )
    });
    let map = "
        ...................
        .#####..##....#####
        ###########..######";
    tiles.map(map).picture()
}

fn main() -> std::io::Result<()> {
    let cast = [poses(6, ranger), poses(3, slime), poses(3, flame)].concat();
    let logo = Typeface::large().lettering("Ranger").doubled().doubled();
    let logo = logo.gilded(GOLD).shadowed(1, 3, HAIR.at(1)).boxed(INK);
    let pangram = "Sphinx of black quartz, judge my vow!\nHOW QUICKLY DAFT JUMPING ZEBRAS VEX?";
    let mut page = Picture::gradient(304, 256, SKY);
    page.stamp(&logo, 70, 4)
        .stamp(&Picture::gallery(&cast, 6, Color::CLEAR), 0, 50)
        .stamp(&Typeface::large().lettering(pangram).outlined(INK), 20, 154)
        .stamp(&Typeface::small().lettering(pangram), 4, 184)
        .stamp(&Typeface::large().lettering("0123456789 (50%)"), 180, 186)
        .stamp(&ground(), 0, 208);
    let path = std::env::args().nth(1).unwrap_or("ranger.png".into());
    page.scaled(4).save(path)
}
