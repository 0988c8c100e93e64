//! Turned layers and the ground, against the same geometry in floats; and `Image::get`.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::prelude::*;
use vblank_kit::{Perspective, hex_of};

use crate::routines::build;

/// A side that is no power of two, in cells of several tiles.
const SIDE: i32 = 120;

fn color_at(x: i32, y: i32) -> u32 {
    (x.rem_euclid(SIDE) / 8 * 0x10_0000 + y.rem_euclid(SIDE) / 8 * 0x1000 + 1) as u32
}

asset!(CHECKS: Map = TileMap::cut(&Picture::from_fn(SIDE, SIDE, |x, y| rgb(color_at(x, y))), 24));
asset!(SPOT: Image = Picture::filled(2, 1, Color::WHITE).padded(3).pivot(0, 0));

#[derive(Data, Default)]
struct Game {
    is_ground: bool,
    is_straight: bool,
    degrees: i32,
    mark: Option<(Vec2, Fx)>,
    spots: u32,
    is_extreme: bool,
}

#[cart(main, id = "turning")]
async fn run(game: &mut Game) {
    Layer::MIDDLE.show(CHECKS, Style::SCREEN);
    Layer::MIDDLE.repeat(true, true);
    for y in -20..20 {
        for x in -20..20 {
            game.spots +=
                (hex_of(SPOT.get(x, y)) == Some(0xff_ffff)) as u32 * (10 * x + y + 1000) as u32;
        }
    }
    loop {
        let heading = Angle::turns(game.degrees, 360);
        let eye = Perspective {
            position: xy(500, -70),
            heading,
            ..Perspective::default()
        };
        game.mark = eye.project(eye.position + xy(30, -80));
        if game.is_straight {
            Layer::MIDDLE.straighten();
        } else if game.is_extreme && game.is_ground {
            Layer::MIDDLE.lay_flat(Perspective {
                height: Fx::int(200),
                ..eye
            });
        } else if game.is_extreme {
            Layer::MIDDLE.turn(Vec2::ZERO, Vec2::ZERO, heading, game.degrees);
        } else if game.is_ground {
            Layer::MIDDLE.lay_flat(eye);
        } else {
            Layer::MIDDLE.turn(xy(10, 20), xy(200, 100), heading, fx(1.5));
        }
        frame().await;
    }
}

fn boot() -> Harness {
    static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| build(cartridge()));
    let mut game = Harness::boot(&ROM);
    game.step();
    game
}

/// `point` gives where on the map the middle of a pixel is, and by how much rounding may miss that.
#[track_caller]
fn assert_shows(game: &mut Harness, point: impl Fn(f64, f64) -> Option<(f64, f64, f64)>) {
    let picture = game.step().picture();
    for (at, &pixel) in picture.pixels().iter().enumerate() {
        let (column, line) = (at % 320, at / 320);
        let Some((x, y, error)) = point(column as f64 + 0.5, line as f64 + 0.5) else {
            assert_eq!(pixel, 0);
            continue;
        };
        let near = |place: f64| [place - error, place + error].map(|it| it.floor() as i32);
        let is_near = near(x)
            .iter()
            .any(|&x| near(y).iter().any(|&y| color_at(x, y) == pixel));
        assert!(is_near, "({column}, {line}) should show ({x}, {y})");
    }
}

#[test]
fn a_layer_turns_clockwise_about_its_pivot_until_it_is_straightened() {
    let mut game = boot();
    for degrees in [0, 30, 90, 200] {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        assert_shows(game.set("degrees", degrees), |x, y| {
            let (x, y) = ((x - 200.0) / 1.5, (y - 100.0) / 1.5);
            Some((10.0 + x * cos + y * sin, 20.0 + y * cos - x * sin, 0.2))
        });
    }
    assert_shows(game.set("is_straight", true), |x, y| Some((x, y, 0.0)));
}

#[test]
fn the_ground_and_what_stands_on_it_are_in_one_perspective() {
    let mut game = boot();
    for degrees in [0, 45, 100, 270] {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        assert_shows(
            game.set("is_ground", true).set("degrees", degrees),
            |x, y| {
                let depth = 24.0 * 160.0 / Some(y - 64.0).filter(|&below| below > 0.0)?;
                let aside = (x - 160.0) * depth / 160.0;
                let (x, y) = (
                    500.0 + depth * cos - aside * sin,
                    -70.0 + depth * sin + aside * cos,
                );
                Some((x, y, 0.02 + depth / 2000.0))
            },
        );
        assert_eq!(
            game.variant("mark") == "Some",
            degrees == 0 || degrees == 270
        );
    }
    assert_eq!(game.point("mark.0.0"), (160.0 + 60.0, 64.0 + 48.0));
    assert_eq!(game.number("mark.0.1"), 2.0);
}

#[test]
fn an_images_pixels_are_read_from_its_pivot() {
    assert_eq!(boot().int("spots"), 1033 + 1043);
}

#[test]
fn what_is_too_small_or_too_far_to_work_out_is_clear() {
    let mut game = boot();
    assert_shows(game.set("is_extreme", true), |_, _| None);
    game.set("is_ground", true).step();
    assert!(game.pixel(0, 64) == 0 && game.pixel(0, 65) != 0);
}
