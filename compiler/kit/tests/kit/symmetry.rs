//! A scene that is mirrored, or turned a quarter, gives the same results mirrored or turned, to the
//! last bit. Each motion is also held to the same sum in floats.

use std::cell::Cell;

use vblank_kit::Impact;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{CurvingLaser, Laser, Quarry, Touches};

/// A way to look at a scene.
#[derive(Clone, Copy, Debug)]
pub enum View {
    Mirrored,
    Turned,
}

pub const VIEWS: [View; 2] = [View::Mirrored, View::Turned];

impl View {
    pub fn point(self, point: Vec2) -> Vec2 {
        match self {
            View::Mirrored => vec2(-point.x, point.y),
            View::Turned => vec2(-point.y, point.x),
        }
    }

    pub fn turn(self, turn: Angle) -> Angle {
        match self {
            View::Mirrored => -turn,
            View::Turned => turn,
        }
    }

    pub fn heading(self, heading: Angle) -> Angle {
        match self {
            View::Mirrored => Angle::HALF - heading,
            View::Turned => heading + Angle::QUARTER,
        }
    }

    pub fn rect(self, rect: Rect) -> Rect {
        let (a, b) = (self.point(rect.pos), self.point(rect.pos + rect.size));
        Rect {
            pos: vec2(a.x.min(b.x), a.y.min(b.y)),
            size: vec2((a.x - b.x).abs(), (a.y - b.y).abs()),
        }
    }

    pub fn flight(self, flight: Flight) -> Flight {
        Flight::new(
            self.point(flight.pos),
            self.heading(flight.angle),
            flight.speed,
        )
    }

    fn motion(self, motion: Motion) -> Motion {
        Motion::new(self.point(motion.pos), self.point(motion.vel))
    }

    fn impact(self, impact: Impact) -> Impact {
        Impact {
            normal: self.point(impact.normal),
            ..impact
        }
    }
}

const WALLS: Rect = Rect::new(-50, -30, 90, 100);

#[derive(Clone, Copy, Debug)]
struct Scene {
    p: Vec2,
    q: Vec2,
    flight: Flight,
    turn: Angle,
    walls: Rect,
    share: Fx,
    length: Fx,
}

/// Gives `check` random scenes, each with itself seen another way.
fn scenes(check: impl Fn(View, Scene, Scene)) {
    let mut dice = Rng::new(1);
    let area = Rect::new(-80, -80, 160, 160);
    for view in VIEWS.repeat(600) {
        let a = Scene {
            p: dice.point_in(area),
            q: dice.point_in(area),
            flight: Flight::new(
                dice.point_in(area),
                dice.angle(),
                dice.range(fx(-2.0)..fx(9.0)),
            ),
            turn: dice.wobble(Angle::degrees(40.0)),
            walls: WALLS,
            share: dice.range(Fx::ZERO..Fx::ONE),
            length: dice.range(Fx::EPSILON..fx(40.0)),
        };
        let b = Scene {
            p: view.point(a.p),
            q: view.point(a.q),
            flight: view.flight(a.flight),
            turn: view.turn(a.turn),
            walls: view.rect(a.walls),
            ..a
        };
        check(view, a, b);
    }
}

#[test]
fn every_direction_has_exact_mirror_images() {
    for angle in (0..=u16::MAX).map(Angle::from_bits) {
        for view in VIEWS {
            assert_eq!(
                view.heading(angle).direction(),
                view.point(angle.direction())
            );
        }
    }
}

#[test]
fn vectors_and_angles_favour_no_side() {
    let routines: [fn(Scene) -> Vec2; 9] = [
        |it| it.p * it.share,
        |it| it.p / it.length.max(1),
        |it| it.p.lerp(it.q, it.share),
        |it| it.p.toward(it.q, it.length),
        |it| it.p.limited(it.length),
        |it| it.p.rotated(it.turn),
        |it| it.q * it.p.normalized().dot(it.q),
        |it| Vec2::polar(it.p.angle().lerp(it.q.angle(), it.share), it.length),
        |it| {
            let glide = |from, to| Ease::Overshoot.between(from, to, it.length.floor(), 37);
            vec2(glide(it.p.x, it.q.x), glide(it.p.y, it.q.y))
        },
    ];
    scenes(|view, a, b| {
        for (index, routine) in routines.iter().enumerate() {
            assert_eq!(
                routine(b),
                view.point(routine(a)),
                "{index}: {view:?} {a:?}"
            );
        }
    });
}

#[test]
fn motions_agree_with_floats() {
    let float = |v: Vec2| (v.x.to_f64(), v.y.to_f64());
    let check = |found: Vec2, (x, y): (f64, f64), steps: f64| {
        let error = (found.x.to_f64() - x)
            .abs()
            .max((found.y.to_f64() - y).abs());
        assert!(error * 65_536.0 <= steps, "{found:?} is not ({x}, {y})");
    };
    scenes(|_, it, _| {
        let (p, q, share) = (float(it.p), float(it.q), it.share.to_f64());
        let part_way = |share: f64| (p.0 + (q.0 - p.0) * share, p.1 + (q.1 - p.1) * share);
        check(it.p.lerp(it.q, it.share), part_way(share), 1.0);
        let step = it.length.to_f64() / (q.0 - p.0).hypot(q.1 - p.1);
        check(it.p.toward(it.q, it.length), part_way(step.min(1.0)), 1.1);
        let frame = it.length.floor();
        let glide = |from, to| Ease::In.between(from, to, frame, 41);
        let eased = part_way((f64::from(frame) / 41.0).powi(2));
        check(
            vec2(glide(it.p.x, it.q.x), glide(it.p.y, it.q.y)),
            eased,
            0.6,
        );

        let mut puck = Motion::new(it.p, it.q);
        puck.drag(it.share);
        check(puck.vel, (q.0 * (1.0 - share), q.1 * (1.0 - share)), 1.0);
        let (sin, cos) = it.flight.angle.to_degrees().to_radians().sin_cos();
        let speed = it.flight.speed.to_f64();
        check(
            it.flight.vel(),
            (cos * speed, sin * speed),
            1.0 + 2.0 * speed.abs(),
        );
        let turned = (p.0 * cos - p.1 * sin, p.0 * sin + p.1 * cos);
        check(
            it.p.rotated(it.flight.angle),
            turned,
            1.0 + 2.0 * (p.0.abs() + p.1.abs()),
        );
    });
}

#[test]
fn flights_and_motions_favour_no_side() {
    let fly = |mut it: Scene| {
        let mut motion = Motion::lobbed(it.p, it.q, 0, 7);
        for _ in 0..12 {
            it.flight.accelerate(4, it.share);
            it.flight.curve(it.turn);
            it.flight.home(it.q, it.turn * fx(0.3));
            it.flight.advance();
            it.flight.bounce(it.walls);
            motion.drag(it.share / 4);
            motion.advance();
            motion.bounce(it.walls);
        }
        (it.flight, motion)
    };
    let fire = |it: Scene| {
        let (mut shots, count) = (Vec::new(), it.length.ceil());
        it.flight.ring(count, |shot| shots.push(shot));
        it.flight.spread(count, it.turn, |shot| shots.push(shot));
        it.flight.row(count, it.share, |shot| shots.push(shot));
        shots
    };
    let sorted = |mut shots: Vec<Flight>| {
        shots.sort_by_key(|shot| (shot.pos.x, shot.pos.y, shot.angle.to_bits()));
        shots
    };
    scenes(|view, a, b| {
        let (flight, motion) = fly(a);
        assert_eq!(fly(b), (view.flight(flight), view.motion(motion)), "{a:?}");
        let seen = fire(a).into_iter().map(|shot| view.flight(shot));
        assert_eq!(sorted(fire(b)), sorted(seen.collect()), "{a:?}");
    });
}

#[test]
fn cameras_and_ropes_favour_no_side() {
    let follow = |it: Scene| {
        let mut camera = Camera::new(xy(20, 20), it.walls);
        camera.look_at(it.p);
        (0..8).for_each(|_| camera.follow(it.q, xy(3, 3), it.share));
        camera.view
    };
    // Gravity does not turn with the scene.
    let swing = |it: Scene| {
        let mut rope = Rope::<4>::new(it.p, it.q, it.length + 20);
        rope.weight.gravity = Fx::ZERO;
        (0..3).for_each(|_| rope.hang(it.flight.pos));
        *rope.joints()
    };
    scenes(|view, a, b| {
        assert_eq!(follow(b), view.rect(follow(a)), "{a:?}");
        assert_eq!(swing(b), swing(a).map(|joint| view.point(joint)), "{a:?}");
    });
}

#[test]
fn hits_and_contacts_favour_no_side() {
    let meet = |it: Scene| {
        let circle = Circle::new(it.p, it.length);
        let beam = Beam::new(it.q, it.flight.pos, it.share * 9);
        let wedge = Polygon::new([it.q, it.flight.pos, it.q / 2]);
        let (rect, by) = (Rect::around(it.q, xy(14, 14)), it.flight.vel() * 12);
        let grid = TileGrid::new(16, xy(8, 8), 8);
        let terrain = |column, row| match it
            .walls
            .grown(1)
            .contains(grid.tile_rect(column, row).center())
        {
            true => Terrain::Open,
            false => Terrain::Solid,
        };
        let hits = [
            circle.hits(beam),
            circle.hits(wedge),
            beam.hits(it.walls),
            wedge.hits(it.walls),
            rect.swept(by).hits(it.walls),
        ];
        let impacts = [
            circle.impact(by, beam),
            circle.impact(by, wedge),
            circle.impact(by, it.walls),
            rect.impact(by, it.walls),
            it.p.impact(by, wedge),
            grid.cast(it.p, by, 128, terrain).map(|hit| hit.0),
        ];
        let pushes = [
            circle.push_out(beam),
            circle.push_out(wedge),
            rect.push_out(it.walls),
        ];
        (hits, impacts, pushes)
    };
    scenes(|view, a, b| {
        let (hits, impacts, pushes) = meet(a);
        let impacts = impacts.map(|impact| impact.map(|impact| view.impact(impact)));
        let pushes = pushes.map(|push| push.map(|push| view.point(push)));
        assert_eq!(meet(b), (hits, impacts, pushes), "{view:?} {a:?}");
    });
}

#[test]
fn rebounds_and_slides_favour_no_side_and_agree_with_floats() {
    let deflect = |it: Scene| {
        let impact = Impact {
            time: it.share,
            normal: it.flight.angle.direction(),
        };
        [impact.slide(it.p), impact.rebound(it.p)]
    };
    scenes(|view, a, b| {
        assert_eq!(deflect(b), deflect(a).map(|vel| view.point(vel)), "{a:?}");
        let (sin, cos) = a.flight.angle.to_degrees().to_radians().sin_cos();
        let (x, y) = (a.p.x.to_f64(), a.p.y.to_f64());
        let inward = (x * cos + y * sin).min(0.0);
        for (found, times) in deflect(a).into_iter().zip([1.0, 2.0]) {
            let across = found.x.to_f64() - (x - times * inward * cos);
            let down = found.y.to_f64() - (y - times * inward * sin);
            assert!(across.hypot(down) < 0.02, "{a:?}");
        }
    });
}

#[test]
fn lasers_favour_no_side() {
    let burn = |it: Scene| {
        let (shot, radius) = (it.flight, it.share * 6);
        let ship = Quarry::new(Circle::new(it.p / 2, 2), it.length);
        let laser = Laser::new(shot.pos, shot.angle, 120, radius);
        let mut laser = laser.timed(2, 20).sweeping(it.turn);
        let mut snake = CurvingLaser::<5>::new(shot, it.turn * fx(0.25), radius).warning(2);
        let frames = [0; 24].map(|_| {
            (
                [laser.update(ship), snake.update(ship)],
                snake.has_left(it.walls),
            )
        });
        (frames, laser.beam().to, *snake.joints())
    };
    let seen = Cell::new([Touches::default(); 2]);
    scenes(|view, a, b| {
        let (frames, tip, joints) = burn(a);
        let joints = joints.map(|joint| view.point(joint));
        assert_eq!(burn(b), (frames, view.point(tip), joints), "{view:?} {a:?}");
        for ([straight, curving], _) in frames {
            seen.set([seen.get()[0] + straight, seen.get()[1] + curving]);
        }
    });
    assert!(
        seen.get().iter().all(|it| it.hits > 100 && it.grazes > 100),
        "{seen:?}"
    );
}
