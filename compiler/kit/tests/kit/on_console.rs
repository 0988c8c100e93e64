//! What only runs on the console: drawing bullets, and scripts.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Spline, follow_spline};

asset!(PELLET: Image = Typeface::small().lettering("o"));

asset!(WALK: Sheet = Frames::from([0; 3].map(|_| Picture::filled(4, 4, Color::WHITE)))
    .tag("walk", 50, [2, 0, 2, 1]));
asset!(ROOM: Map = Tiles::new(4).tile('#', Picture::filled(4, 4, Color::WHITE)).flags(1).map("#"));

const FIELD: Rect = Rect::new(0, 0, 100, 100);

static RAMP: Spline<8> = Spline::through(&[xy(90, -56), xy(120, -16)]);

#[derive(Data, Default)]
struct Game {
    in_one_pass: bool,
    bullets: Pool<Bullet, 8>,
    hits: u32,
    cancelled_at: Vec2,
    pos: Vec2,
    size: Fx,
    finished: u8,
    shower: Shower,
    walk_frames: [usize; 5],
    reflagged: u8,
    is_same_tile: bool,
}

#[cart(main, id = "bullets-and-glides")]
async fn run(game: &mut Game) {
    for step in 0..5 {
        game.walk_frames[step] = WALK.tag("walk").frame_at(step as u32 * 3);
    }
    let wall = ROOM.tile(0, 0).flip_x(true);
    game.reflagged = wall.with_flags(0b1111_0110).flags();
    game.is_same_tile = wall.with_flags(0xff).with_flags(1) == wall;

    let hero = Circle::new(xy(50, 70), 3);
    Flight::new(xy(50, 60), Angle::RIGHT, 10)
        .ring(4, |shot| game.bullets.push(Bullet::new(shot, PELLET, 1)));
    frame().await;
    for _ in 0..5 {
        if game.in_one_pass {
            game.hits += game.bullets.update(FIELD, hero, Style::SCREEN);
        } else {
            game.bullets.advance(FIELD);
            game.hits += game.bullets.absorb(hero);
            game.bullets.draw(Style::SCREEN);
        }
        frame().await;
    }
    game.bullets.cancel(Rect::new(0, 50, 9, 20), |bullet| {
        game.cancelled_at = bullet.pos
    });

    glide(&mut game.pos, xy(10, -1), 3).await;
    game.finished += 1;
    glide_to(&mut game.pos, xy(26, -1), 4, Ease::In).await;
    game.finished += 1;
    travel_to(&mut game.pos, xy(26, 4), 2).await;
    game.finished += 1;
    tween(&mut game.size, 3, 2, Ease::Linear).await;
    game.finished += 1;
    glide(&mut game.pos, xy(4, 0), 0).await;
    glide_to(&mut game.pos, xy(90, -56), 60, Ease::Linear).await;
    follow_spline(&mut game.pos, &RAMP, -15).await;
    game.finished += 1;
    loop {
        game.shower.update();
        frame().await;
    }
}

/// Bullets that the test asks for, by setting `to_fire`.
#[derive(Data, Default)]
struct Shower {
    to_fire: u8,
    is_dead_on: bool,
    dice: Rng,
    bullets: Pool<Bullet, 256>,
    hits: u32,
    /// How many of them have a hit anywhere on their way.
    on_target: u32,
}

#[cart]
impl Shower {
    fn update(&mut self) {
        let ship = Circle::new(xy(50, 50), 1);
        for index in 0..self.to_fire {
            let shot = if self.is_dead_on {
                Flight::new(xy(50, index as i32 % 8), Angle::DOWN, 8)
            } else {
                let from = ship.center + Vec2::polar(self.dice.angle(), self.dice.range(20..45));
                let aim = Flight::aimed(from, ship.center, self.dice.range(fx(1.0)..fx(14.0)));
                aim.turned(self.dice.wobble(Angle::degrees(12.0)))
            };
            let bullet = Bullet::new(shot, PELLET, 2);
            self.on_target += bullet.hitbox().swept(bullet.vel * 200).hits(ship) as u32;
            self.bullets.push(bullet);
        }
        self.to_fire = 0;
        self.hits += self.bullets.update(FIELD, ship, Style::SCREEN);
    }
}

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| crate::routines::build(cartridge()));

#[test]
fn bullets_move_hit_leave_and_are_drawn_alike_in_one_pass_or_three() {
    for in_one_pass in [false, true] {
        let mut game = Harness::boot(&ROM);
        game.step().set("in_one_pass", in_one_pass);
        let places =
            |game: &Harness| -> Vec<_> { game.sprites().iter().map(|it| (it.x, it.y)).collect() };
        assert_eq!(places(game.step()), [(60, 60), (40, 60), (50, 50)]);
        assert_eq!(places(game.run(4)), [(100, 60), (0, 60), (50, 10)]);
        assert_eq!(game.int("hits"), 1);
        game.step();
        assert_eq!(
            (game.point("cancelled_at"), game.int("bullets.len")),
            ((0.0, 60.0), 2)
        );
    }
}

#[test]
fn glides_take_their_time_and_arrive_exactly() {
    let mut game = Harness::boot(&ROM);
    game.run(8);
    let frames = [0; 11].map(|_| {
        game.step();
        (game.int("finished"), game.point("pos"), game.number("size"))
    });
    let expected = [
        (0, (10.0, -1.0), 0.0),
        (1, (11.0, -1.0), 0.0),
        (1, (14.0, -1.0), 0.0),
        (1, (19.0, -1.0), 0.0),
        (1, (26.0, -1.0), 0.0),
        (2, (26.0, 1.0), 0.0),
        (2, (26.0, 3.0), 0.0),
        (2, (26.0, 4.0), 0.0),
        (3, (26.0, 4.0), 1.5),
        (3, (26.0, 4.0), 3.0),
        (4, (31.0, 3.0), 3.0),
    ];
    assert_eq!(frames, expected);
}

#[test]
fn a_linear_glide_is_drawn_a_whole_pixel_further_in_each_frame() {
    let mut game = Harness::boot(&ROM);
    game.run_until(40, |game| game.point("pos").0 > 30.0);
    for gone in (1..=60).map(f64::from) {
        assert_eq!(game.point("pos"), (30.0 + gone, 4.0 - gone));
        game.step();
    }
}

#[test]
fn a_spline_is_followed_at_its_speed_to_its_very_end() {
    let mut game = Harness::boot(&ROM);
    game.run_until(100, |game| game.point("pos").0 > 90.0);
    for (x, y) in [
        (99.0, -44.0),
        (108.0, -32.0),
        (117.0, -20.0),
        (120.0, -16.0),
    ] {
        let pos = game.point("pos");
        assert!(
            (pos.0 - x).hypot(pos.1 - y) < 0.01 && game.int("finished") == 4,
            "{pos:?}"
        );
        game.step();
    }
    assert_eq!(
        (game.point("pos"), game.int("finished")),
        ((120.0, -16.0), 5)
    );
}

#[test]
fn no_bullet_jumps_the_ship_and_none_that_passes_it_hits() {
    for (count, is_dead_on) in [(8, true), (255, true), (255, false)] {
        let mut game = Harness::boot(&ROM);
        game.run(90)
            .set("shower.is_dead_on", is_dead_on)
            .set("shower.to_fire", count);
        game.run(170);
        let on_target = game.int("shower.on_target");
        assert_eq!(
            (game.int("shower.hits"), game.count("shower.bullets")),
            (on_target, 0)
        );
        assert!(if is_dead_on {
            on_target == i64::from(count)
        } else {
            (60..200).contains(&on_target)
        });
    }
}

#[test]
fn an_animation_names_its_sheets_frames_and_a_tile_takes_five_new_flags() {
    let mut game = Harness::boot(&ROM);
    game.step().expect("is_same_tile == true");
    let frames = [0, 1, 2, 3, 4].map(|step| game.int(&format!("walk_frames[{step}]")));
    assert_eq!((frames, game.int("reflagged")), ([2, 0, 2, 1, 2], 0b1_0110));
}
