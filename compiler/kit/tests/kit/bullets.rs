//! Patterns, emitters and flight.

use vblank_kit::prelude::*;

fn shot() -> Flight {
    Flight::aimed(xy(50, 10), xy(50, 200), 2)
}

fn headings(shots: &[Flight]) -> Vec<i32> {
    shots
        .iter()
        .map(|shot| shot.angle.to_degrees().round() as i32)
        .collect()
}

#[test]
fn patterns_place_their_shots() {
    let (mut ring, mut odd, mut even, mut line, mut row) = (vec![], vec![], vec![], vec![], vec![]);
    shot().ring(3, |shot| ring.push(shot));
    shot().ring(0, |shot| ring.push(shot));
    shot().spread(5, Angle::degrees(60.0), |shot| odd.push(shot));
    shot().spread(2, Angle::degrees(20.0), |shot| even.push(shot));
    shot().line(3, fx(0.5), |shot| line.push(shot.vel()));
    shot().row(3, 8, |shot| row.push(shot.pos));
    assert_eq!(headings(&ring), [90, 210, 330]);
    assert_eq!(headings(&odd), [330, 30, 90, 150, 210]);
    assert_eq!((odd[2], headings(&even)), (shot(), vec![80, 100]));
    assert_eq!(line, [xy(0, 2), vec2(0, fx(2.5)), xy(0, 3)]);
    assert_eq!(row, [xy(58, 10), xy(50, 10), xy(42, 10)]);
}

#[test]
fn a_dense_ring_has_no_gap() {
    let mut ring = Vec::new();
    shot().ring(1000, |shot| ring.push(shot.angle));
    ring.push(ring[0]);
    assert!(
        ring.windows(2)
            .all(|pair| (65..=66).contains(&(pair[1] - pair[0]).to_bits()))
    );
}

#[test]
fn emitters_keep_time() {
    let fired = |mut gun: Emitter| {
        let mut shots = Vec::new();
        for frame in 0..10 {
            gun.update(|shot| shots.push((frame, headings(&[shot])[0])));
        }
        (shots, gun.is_done())
    };
    assert_eq!(
        fired(Emitter::stream(shot(), 4)),
        (vec![(0, 90), (4, 90), (8, 90)], false)
    );
    let spiral = Emitter::spiral(shot(), 1, Angle::degrees(15.0)).shots(3);
    assert_eq!(fired(spiral), (vec![(0, 90), (1, 105), (2, 120)], true));
    assert_eq!(fired(Emitter::default()), (vec![], true));
}

#[test]
fn a_curving_shot_closes_its_circle_and_a_stopped_one_keeps_its_heading() {
    let mut flight = shot();
    for _ in 0..64 * 100 {
        flight.curve(Angle::turns(1, 64));
        flight.advance();
    }
    assert!(flight.pos.near(shot().pos, fx(0.1)), "{flight:?}");
    for (goal, speed) in [(0, 0.5), (0, 0.0), (4, 1.5)] {
        flight.accelerate(goal, fx(1.5));
        assert_eq!(flight.vel(), vec2(0, fx(speed)));
    }
}

#[test]
fn a_homing_shot_turns_at_its_rate_and_arrives() {
    let (mut flight, target) = (shot(), xy(120, -60));
    flight.home(target, Angle::degrees(5.0));
    assert_eq!(headings(&[flight]), [85]);
    assert!((0..120).any(|_| {
        flight.home(target, Angle::degrees(5.0));
        flight.advance();
        flight.pos.near(target, 2)
    }));
}

#[test]
fn a_bounce_is_a_mirror_image() {
    let walls = Rect::new(0, 0, 100, 100);
    let mut ball = Motion::new(xy(103, -2), xy(5, -5));
    assert!(ball.bounce(walls) && !ball.bounce(walls));
    assert_eq!(ball, Motion::new(xy(97, 2), xy(-5, 5)));
    assert!(!Motion::new(xy(-20, 50), xy(1, 0)).bounce(walls));
    for (pos, before, after) in [(xy(101, 50), 45.0, 135.0), (xy(50, 101), 45.0, 315.0)] {
        let mut flight = Flight::new(pos, Angle::degrees(before), 2);
        assert!(flight.bounce(walls) && walls.contains(flight.pos));
        assert_eq!(flight.angle, Angle::degrees(after));
    }
}

#[test]
fn a_lob_lands_on_its_target() {
    let mut bomb = Motion::lobbed(xy(10, 40), xy(310, 90), fx(0.2), 70);
    for _ in 0..70 {
        bomb.fall(fx(0.2), 20);
        bomb.advance();
    }
    assert!(bomb.pos.near(xy(310, 90), fx(0.01)), "{bomb:?}");
    bomb.fall(5, 9);
    assert_eq!(bomb.vel.y, 9);
}

#[test]
fn only_so_many_split_at_once() {
    let mut pool = Pool::<u8, 8>::default();
    for size in [4, 1, 6, 8] {
        pool.push(size);
    }
    let halve = |size: &u8, pool: &mut Pool<u8, 8>| {
        pool.push(size / 2);
        pool.push(size / 2);
    };
    pool.split::<2>(|size| *size > 1, halve);
    assert_eq!(pool.as_slice(), [1, 8, 2, 2, 3, 3]);
}

#[derive(Data)]
struct Ball(Motion);

const FIELD: Rect = Rect::new(0, 0, 320, 224);

#[cart]
impl Projectile for Ball {
    fn advance(&mut self) {
        self.0.advance();
        self.0.bounce(FIELD);
    }
    fn hitbox(&self) -> Circle {
        Circle::new(self.0.pos, 2)
    }
    fn image(&self) -> Image {
        Image::default()
    }
}

#[test]
fn a_ball_that_lands_exactly_on_any_edge_is_kept() {
    let mut balls = Pool::<Ball, 4>::default();
    let shot = Flight::new(FIELD.center(), Angle::UP, 2);
    shot.ring(4, |shot| balls.push(Ball(shot.motion())));
    (0..100).for_each(|_| balls.advance(FIELD));
    assert_eq!(balls.len(), 4);
}

#[test]
fn drag_stops_a_puck_going_any_way() {
    Flight::new(Vec2::ZERO, Angle::UP, 3).ring(8, |shot| {
        let mut puck = shot.motion();
        (0..600).for_each(|_| puck.drag(fx(0.0625)));
        assert_eq!(puck.vel, Vec2::ZERO);
    });
}

#[test]
fn a_step_has_no_sign_and_a_missile_on_its_target_flies_on() {
    let mut flight = Flight::new(xy(200, 80), Angle::UP, 3);
    (0..100).for_each(|_| flight.accelerate(1, fx(-0.05)));
    flight.home(flight.pos, Angle::degrees(4.0));
    assert_eq!((flight.speed, flight.angle), (Fx::ONE, Angle::UP));
    flight.home(xy(0, 80), Angle::degrees(-4.0));
    assert_eq!(flight.angle, Angle::UP - Angle::degrees(4.0));
    flight.home(xy(200, 90), Angle::degrees(180.0));
    assert_eq!(flight.angle, Angle::DOWN);
    assert_eq!(xy(0, 0).toward(xy(60, 80), -5), xy(3, 4));
    assert_eq!(fx(-20_000.0).toward(20_000, 1), -19_999);
}

#[test]
fn a_way_of_so_many_steps_takes_so_many() {
    for (x, y, step, steps) in [(60, 80, 5, 20), (50, -120, 1, 130), (-200, -210, 2, 145)] {
        let mut pos = Vec2::ZERO;
        let taken = (1..200).find(|_| {
            pos = pos.toward(xy(x, y), step);
            pos == xy(x, y)
        });
        assert_eq!(taken, Some(steps));
    }
}
