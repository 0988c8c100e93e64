//! Bullets that fly courses.

use vblank_kit::prelude::*;
use vblank_kit::shooter::*;

use crate::symmetry::{VIEWS, View};

asset!(DOT: Image = Typeface::small().lettering("o"));

const FIELD: Rect = Rect::new(-200, -200, 400, 400);
const ROUND: Leg = Leg::round(DOT, fx(2.0));
const KNIFE: Leg = Leg::long(DOT, fx(1.0), fx(14.0));
const TURN: Angle = Angle::degrees(2.0);

fn ship(pos: Vec2) -> Quarry {
    Quarry::new(Circle::new(pos, fx(1.5)), 10)
}

fn ghost(pos: Vec2) -> Quarry {
    ship(pos).shielded(true)
}

fn flights<const N: usize>(bullets: &Barrage<N>) -> Vec<Flight> {
    bullets.iter().map(Flier::flight).collect()
}

#[test]
fn a_course_flies_as_the_same_steps_of_a_flight_do() {
    const COURSE: &[Leg] = &[
        ROUND
            .accelerating(Fx::ZERO, fx(-0.25))
            .curving(TURN)
            .lasting(20)
            .then_aim()
            .then_speed(fx(-1.0)),
        KNIFE
            .accelerating(fx(3.0), fx(0.5))
            .lasting(9)
            .then_turn(Angle::QUARTER)
            .tagged(7),
        KNIFE.homing(TURN).lasting(30),
    ];
    let (mut expected, target) = (Flight::new(xy(5, 5), Angle::degrees(33.0), 3), xy(-90, 40));
    let mut bullets = Barrage::<4>::default();
    assert!(bullets.fire(expected, COURSE) && !bullets.fire(expected, &[]));
    for frame in 0..59 {
        match frame {
            20 => expected = Flight::aimed(expected.pos, target, -1),
            29 => expected.curve(Angle::QUARTER),
            30.. => expected.home(target, TURN),
            _ => {}
        }
        if frame < 20 {
            expected.accelerate(0, fx(0.25));
            expected.curve(TURN);
        } else if frame < 29 {
            expected.accelerate(3, fx(0.5));
        }
        expected.advance();
        bullets.advance(FIELD, ghost(target));
        assert_eq!(flights(&bullets), [expected], "frame {frame}");
        assert_eq!(
            bullets.get(0).unwrap().tag() == 7,
            (20..29).contains(&frame)
        );
    }
    bullets.advance(FIELD, ghost(target));
    assert!(bullets.is_empty());
}

#[test]
fn hits_and_grazes_are_those_of_the_whole_way_that_a_bullet_sweeps() {
    let (mut dice, mut seen) = (Rng::new(4), [0; 3]);
    let courses: [(&'static [Leg], Fx, i32); 2] = [(&[ROUND], fx(2.0), 0), (&[KNIFE], Fx::ONE, 6)];
    for (course, radius, reach) in courses.repeat(1500) {
        let pos = dice.point_in(Rect::new(-16, -16, 32, 32));
        let shot = Flight::new(pos, dice.angle(), dice.range(fx(-14.0)..fx(14.0)));
        let mut bullets = Barrage::<1>::default();
        bullets.fire(shot, course);
        let touches = bullets.advance(FIELD, ship(Vec2::ZERO));
        let (back, front) = (
            shot.ahead(shot.speed.min(0) - reach),
            shot.ahead(shot.speed.max(0) + reach),
        );
        let within =
            |margin: Fx| Beam::new(back.pos, front.pos, radius + margin).contains(Vec2::ZERO);
        let verdict = |blur: Fx| within(fx(1.5) + blur) as usize + within(fx(11.5) + blur) as usize;
        let found = (touches.hits * 2 + touches.grazes) as usize;
        assert!(
            (verdict(fx(-0.01))..=verdict(fx(0.01))).contains(&found),
            "{shot:?}"
        );
        assert_eq!(bullets.len(), usize::from(found < 2));
        seen[found] += 1;
    }
    assert!(seen.iter().all(|count| *count > 100), "{seen:?}");
}

#[test]
fn a_bullet_grazes_once_and_is_harmless_while_it_flashes() {
    const FLASH: &[Leg] = &[ROUND.flashing().lasting(5), ROUND];
    let mut bullets = Barrage::<2>::default();
    bullets.fire(Flight::new(xy(-20, 8), Angle::RIGHT, 1), &[ROUND]);
    bullets.fire(Flight::new(Vec2::ZERO, Angle::UP, 0), FLASH);
    let touches = [0; 40].map(|_| bullets.advance(FIELD, ship(Vec2::ZERO)));
    assert_eq!(
        touches.iter().position(|touches| touches.hits == 1),
        Some(5)
    );
    assert_eq!(touches.iter().map(|touches| touches.grazes).sum::<u32>(), 1);
}

#[test]
fn a_bullet_bounces_as_often_as_its_course_says_though_others_are_cancelled() {
    const TWICE: &[Leg] = &[ROUND.until_bounce(), ROUND.until_bounce(), ROUND];
    let mut bullets = Barrage::<3>::default();
    let (shot, mut headings) = (Flight::new(Vec2::ZERO, Angle::RIGHT, 25), Vec::new());
    bullets.fire(shot, TWICE);
    for _ in 0..60 {
        bullets.advance(FIELD, ghost(Vec2::ZERO));
        headings.extend(bullets.get(0).map(|bullet| bullet.angle));
        bullets.cancel(|_| false);
    }
    headings.dedup();
    assert_eq!(
        (headings, bullets.len()),
        (vec![Angle::RIGHT, Angle::LEFT, Angle::RIGHT], 0)
    );
}

#[test]
fn more_work_than_a_frame_has_turns_for_is_all_done_and_no_ring_is_ragged() {
    const SEEKER: &[Leg] = &[KNIFE.homing(TURN)];
    const SHELL: &[Leg] = &[
        ROUND.lasting(1).then_speed(Fx::ONE).then_ring(60),
        ROUND.tagged(1),
    ];
    let mut bullets = Barrage::<600>::default();
    for _ in 0..100 {
        bullets.fire(Flight::new(Vec2::ZERO, Angle::UP, 0), SEEKER);
    }
    for _ in 0..8 {
        bullets.fire(Flight::new(Vec2::ZERO, Angle::UP, 0), SHELL);
    }
    for _ in 0..60 {
        bullets.advance(FIELD, ghost(xy(100, 0)));
        assert_eq!(
            bullets.iter().filter(|bullet| bullet.tag() == 1).count() % 60,
            0
        );
    }
    assert_eq!(bullets.len(), 100 + 8 * 60);
    assert!(
        bullets
            .iter()
            .take(100)
            .all(|bullet| bullet.angle == Angle::RIGHT)
    );
}

#[test]
fn a_barrage_favours_no_side() {
    const COURSE: &[Leg] = &[
        KNIFE
            .accelerating(fx(7.0), fx(0.3))
            .until_bounce()
            .then_aim()
            .then_spread(4, Angle::from_bits(999)),
        KNIFE.homing(TURN).bouncing().lasting(25).then_ring(3),
        ROUND.bouncing(),
    ];
    let fly = |shot: Flight, target: Vec2| {
        let (mut bullets, mut touches) = (Barrage::<16>::default(), Touches::default());
        bullets.fire(shot, COURSE);
        (0..120).for_each(|_| touches += bullets.advance(FIELD, ship(target)));
        (flights(&bullets), touches)
    };
    let (mut dice, mut compared) = (Rng::new(2), 0);
    for view in VIEWS.repeat(15) {
        let (shot, target) = (
            Flight::new(dice.point_in(FIELD), dice.angle(), 2),
            dice.point_in(FIELD),
        );
        let ((plain, touches), seen) = (
            fly(shot, target),
            fly(view.flight(shot), view.point(target)),
        );
        assert_eq!((plain.len(), touches), (seen.0.len(), seen.1));
        assert!(
            plain
                .iter()
                .all(|flight| seen.0.contains(&view.flight(*flight)))
        );
        compared += plain.len();
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_bouncing_bullet_hits_what_lies_on_its_reflected_way() {
    const BALL: &[Leg] = &[ROUND.bouncing()];
    let room = Rect::new(0, 0, 60, 60);
    let fold = |place: f64| 60.0 - (place.rem_euclid(120.0) - 60.0).abs();
    let (mut dice, mut hits) = (Rng::new(6), 0);
    for _ in 0..3000 {
        let shot = Flight::new(dice.point_in(room), dice.angle(), dice.range(-40..40));
        let target = dice.point_in(room);
        let (mut bullets, vel) = (Barrage::<1>::default(), shot.vel());
        bullets.fire(shot, BALL);
        let is_hit = (0..4).any(|_| bullets.advance(room, ship(target)).hits > 0);
        let nearest = |frames: u32| {
            let gaps = (0..=frames * 200).map(|step| {
                let along = |start: Fx, speed: Fx| {
                    fold(start.to_f64() + speed.to_f64() * f64::from(step) / 200.0)
                };
                let x = along(shot.pos.x, vel.x) - target.x.to_f64();
                x.hypot(along(shot.pos.y, vel.y) - target.y.to_f64())
            });
            gaps.fold(f64::MAX, f64::min)
        };
        // What the last move made beyond a wall is still to be reflected.
        if is_hit {
            assert!(nearest(4) < 3.52, "{shot:?} {target:?}");
        } else {
            assert!(nearest(3) > 3.48, "{shot:?} {target:?}");
        }
        hits += u32::from(is_hit);
    }
    assert!(hits > 200, "{hits}");
}

#[test]
fn bullets_that_wait_to_bounce_skip_none_of_their_way() {
    const ONCE: &[Leg] = &[ROUND.until_bounce(), ROUND];
    let mut bullets = Barrage::<200>::default();
    while bullets.fire(Flight::new(xy(195, 0), Angle::degrees(45.0), 30), ONCE) {}
    let hits = (0..30).map(|_| bullets.advance(FIELD, ship(xy(192, 13))).hits);
    assert_eq!(hits.sum::<u32>(), 200);
}

#[test]
fn bouncers_outside_the_field_hold_up_no_other_bullet() {
    const BALL: &[Leg] = &[ROUND.bouncing()];
    const SHELL: &[Leg] = &[ROUND.lasting(3), ROUND.tagged(1)];
    let outsiders = [(Angle::LEFT, 1), (Angle::DOWN, 1), (Angle::RIGHT, 0)];
    for (heading, speed) in outsiders {
        let mut shot = Flight::new(xy(400, 0), heading, speed);
        for _side in 0..4 {
            let mut bullets = Barrage::<200>::default();
            for _ in 0..100 {
                bullets.fire(shot, BALL);
            }
            bullets.fire(Flight::new(Vec2::ZERO, Angle::UP, 1), SHELL);
            for _ in 0..4 {
                bullets.advance(FIELD, ghost(Vec2::ZERO));
            }
            assert_eq!(bullets.get(100).unwrap().tag(), 1, "{shot:?}");
            assert!(
                bullets
                    .iter()
                    .take(100)
                    .all(|ball| ball.pos == shot.pos + shot.vel() * 4)
            );
            shot = View::Turned.flight(shot);
        }
    }
}

#[test]
fn a_bullet_that_waits_for_its_turn_stays_where_its_leg_ended() {
    const BOOMERANG: &[Leg] = &[ROUND.lasting(2).then_turn(Angle::HALF), ROUND.tagged(1)];
    let mut bullets = Barrage::<400>::default();
    while bullets.fire(Flight::new(xy(190, 0), Angle::RIGHT, 4), BOOMERANG) {}
    for _ in 0..20 {
        bullets.advance(FIELD, ghost(Vec2::ZERO));
        assert!(bullets.iter().all(|bullet| bullet.pos.x <= 198));
    }
    assert_eq!(
        bullets.iter().filter(|bullet| bullet.tag() == 1).count(),
        400
    );
}

#[test]
fn a_split_with_no_room_for_all_its_pieces_is_still_even() {
    const RING: &[Leg] = &[ROUND.lasting(1).then_ring(12), ROUND];
    const FAN: &[Leg] = &[ROUND.lasting(1).then_spread(9, Angle::degrees(10.0)), ROUND];
    for (course, expected) in [(RING, [90, 180, 270, 0]), (FAN, [75, 85, 95, 105])] {
        let mut bullets = Barrage::<4>::default();
        bullets.fire(Flight::new(Vec2::ZERO, Angle::DOWN, 1), course);
        for _ in 0..2 {
            bullets.advance(FIELD, ghost(Vec2::ZERO));
        }
        let degrees = |bullet: &Flier| bullet.angle.to_degrees().round() as i32;
        assert_eq!(bullets.iter().map(degrees).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_game_is_shown_each_bullet_that_hits_and_can_tell_its_age() {
    const MARKED: &[Leg] = &[ROUND.tagged(5)];
    let (mut bullets, mut struck) = (Barrage::<2>::default(), Vec::new());
    bullets.fire(Flight::new(xy(-20, 0), Angle::RIGHT, 4), MARKED);
    for frame in 0..8 {
        bullets.advance_with(FIELD, ship(Vec2::ZERO), |bullet| {
            struck.push((frame, bullet.tag()))
        });
        bullets.fire(Flight::new(xy(50, 0), Angle::RIGHT, 1), MARKED);
    }
    let ages: Vec<_> = bullets.iter().map(|bullet| bullets.age(bullet)).collect();
    assert_eq!((struck, ages), (vec![(4, 5)], vec![7, 3]));
}
