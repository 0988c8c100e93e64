//! Routines that work on one thing, run on random input.

use vblank_kit::Impact;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{CurvingLaser, Laser, Quarry, Spline};

use super::{ANY, CLOSE, Probe};

const WALLS: Rect = Rect::new(-30, -30, 60, 60);
const EASES: &[Ease] = &[
    Ease::Linear,
    Ease::In,
    Ease::Out,
    Ease::InOut,
    Ease::WindUp,
    Ease::Overshoot,
];
const NO_PLATFORMS: &[Platform] = &[];
const GRID: TileGrid = TileGrid::new(16, xy(32, 48), 8);
const HEXAGON: Polygon<6> = Polygon::new([
    xy(-9, -16),
    xy(9, -16),
    xy(18, 0),
    xy(9, 16),
    xy(-9, 16),
    xy(-18, 0),
]);

static SWOOP: Spline<40> = Spline::through(&[xy(0, 0), xy(40, 30), xy(10, 60), xy(90, 20)]);

#[derive(Data, Clone, Copy, Default)]
struct Shapes {
    circle: Circle,
    rect: Rect,
    beam: Beam,
    polygon: Polygon<6>,
}

/// What probes read.
#[derive(Data, Clone, Copy, Default)]
struct Given {
    a: Fx,
    /// Never less than 1.
    b: Fx,
    share: Fx,
    ease: Ease,
    p: Vec2,
    q: Vec2,
    turn: Angle,
    one: Shapes,
    two: Shapes,
    platforms: [Platform; 2],
    impact: Impact,
}

/// What probes change.
#[derive(Data, Clone, Copy, Default)]
struct Results {
    v: Vec2,
    angle: Angle,
    flag: bool,
    dice: Rng,
    flight: Flight,
    motion: Motion,
    mover: Mover,
}

#[derive(Data)]
pub struct Bench {
    /// For each probe, a hash of all that it has given.
    pub digests: [u32; 80],
    probe: usize,
    dice: Rng,
    given: Given,
    start: Results,
    out: Results,
    camera: Camera,
    weight: Weight,
    rope: Rope<12>,
    sparks: Particles<u8, 16>,
    laser: Laser,
    snake: CurvingLaser<12>,
}

impl Default for Bench {
    fn default() -> Bench {
        Bench {
            digests: [0; 80],
            probe: 0,
            dice: Rng::default(),
            given: Given::default(),
            start: Results::default(),
            out: Results::default(),
            camera: Camera::new(xy(40, 40), WALLS),
            weight: Weight::default(),
            rope: Rope::new(Vec2::ZERO, xy(0, 50), 60),
            sparks: Particles::default(),
            laser: Laser::new(Vec2::ZERO, Angle::UP, 30, 3)
                .timed(20, 300)
                .sweeping(Angle::degrees(11.0)),
            snake: CurvingLaser::new(
                Flight::new(xy(0, -25), Angle::RIGHT, 3),
                Angle::degrees(7.0),
                2,
            ),
        }
    }
}

#[cart(main, id = "single", frame_proof = "waived")]
async fn run(bench: &mut Bench) {
    loop {
        bench.round();
        frame().await;
    }
}

#[cart]
fn terrain(column: i32, row: i32) -> Terrain {
    match (column + row * 3) & 15 {
        0 => Terrain::Solid,
        7 => Terrain::OneWay,
        _ => Terrain::Open,
    }
}

#[cart]
impl Bench {
    pub fn round(&mut self) {
        // Numbers of every size, and mostly of a game's.
        let shift = self.dice.range(3..16);
        self.given.a = Fx::from_bits(self.dice.bits() as i32 >> shift);
        self.given.b = Fx::from_bits((self.dice.bits() >> (shift + 1)) as i32) + 1;
        self.given.share = self.dice.range(fx(-0.1)..fx(1.1));
        self.given.ease = self.dice.pick(EASES);
        self.given.p = self.point();
        self.given.q = self.point();
        self.given.turn = self.dice.angle();
        self.given.impact.normal = self.given.turn.direction();
        self.given.one = self.shapes();
        self.given.two = self.shapes();
        self.given.platforms = [
            Platform::solid(self.given.one.rect),
            Platform::one_way(self.given.two.rect),
        ];
        let lifted = self.given.one.rect.pos + self.point() / 8;
        self.given.platforms[0].move_to(lifted);
        self.start.dice = Rng::new(self.dice.bits());
        self.start.flight = Flight::new(self.point(), self.dice.angle(), 2);
        self.start.motion = Motion::new(self.point(), self.point() / 8);
        self.start.mover = Mover::new(Rect::around(self.point(), xy(32, 48)));
        self.start.mover.vel = self.point() / 4;
        self.probe = 0;
        run_probes(self);
    }

    fn point(&mut self) -> Vec2 {
        self.dice.point_in(Rect::new(-40, -40, 80, 80))
    }

    fn shapes(&mut self) -> Shapes {
        Shapes {
            circle: Circle::new(self.point(), self.dice.range(1..30)),
            rect: Rect::around(self.point(), self.point() / 2 + xy(21, 21)),
            beam: Beam::new(self.point(), self.point(), self.dice.range(0..9)),
            polygon: HEXAGON.placed(self.point(), self.dice.angle()),
        }
    }

    fn before_probe(&mut self) {
        self.out = self.start;
    }

    fn after_probe(&mut self) {
        let out = self.out;
        let (flight, mover, contacts) = (out.flight, out.mover, out.mover.contacts);
        for vector in [
            out.v,
            flight.pos,
            out.motion.pos,
            out.motion.vel,
            mover.rect.pos,
            mover.vel,
        ] {
            self.digest(vector.x.to_bits());
            self.digest(vector.y.to_bits());
        }
        for word in [
            out.angle.signed(),
            flight.angle.signed(),
            flight.speed.to_bits(),
        ] {
            self.digest(word);
        }
        for flag in [
            out.flag,
            contacts.ground,
            contacts.ceiling,
            contacts.left,
            contacts.right,
        ] {
            self.digest(flag as i32);
        }
        self.probe += 1;
    }

    fn digest(&mut self, word: i32) {
        let digest = &mut self.digests[self.probe];
        *digest = (*digest ^ word as u32)
            .wrapping_mul(0x0100_0193)
            .rotate_left(13);
    }

    #[inline(always)]
    fn note(&mut self, impact: Option<Impact>) {
        if let Some(impact) = impact {
            self.out.v = impact.normal;
            self.out.flight.speed = impact.time;
        }
    }

    #[inline(always)]
    fn quarry(&self) -> Quarry {
        Quarry::new(Circle::new(self.given.p, 2), 8)
    }

    /// Gives the sum of the sparks' places, so that all of their flight counts.
    fn spark(&mut self) {
        self.sparks.update();
        self.sparks.emit(
            self.given.p,
            Burst {
                count: 1,
                ..Burst::SPARKS
            },
            0,
        );
        self.out.v = self
            .sparks
            .iter()
            .fold(Vec2::ZERO, |sum, spark| sum + spark.pos);
    }
}

probes! { Bench:
    multiply, "`Fx * Fx`", ANY, |it| it.out.v.x = it.given.a * it.given.b;
    divide, "`Fx / Fx`", ANY, |it| it.out.v.x = it.given.a / it.given.b;
    root, "`Fx::sqrt`", ANY, |it| it.out.v.x = it.given.b.sqrt();
    sine, "`Angle::sin`", ANY, |it| it.out.v.x = it.given.turn.sin();
    arctangent, "`Angle::atan2`", ANY, |it| it.out.angle = Angle::atan2(it.given.a, it.given.p.x);
    polar, "`Vec2::polar`", ANY, |it| it.out.v = Vec2::polar(it.given.turn, it.given.a);
    near, "`Vec2::near`", CLOSE, |it| it.out.flag = it.given.p.near(it.given.q, it.given.b);
    length, "`Vec2::length`", ANY, |it| it.out.v.x = vec2(it.given.a, it.given.b).length();
    normalized, "`Vec2::normalized`", ANY, |it| it.out.v = it.given.p.normalized();
    toward, "`Vec2::toward`", ANY, |it| it.out.v = it.given.p.toward(it.given.q, it.given.b);
    rotated, "`Vec2::rotated`", ANY, |it| it.out.v = it.given.p.rotated(it.given.turn);
    easing, "`Ease::at`", ANY, |it| it.out.v.x = it.given.ease.at(it.given.share);
    random_bits, "`Rng::bits`", ANY, |it| it.out.v.x = Fx::from_bits(it.out.dice.bits() as i32);
    random_range, "`Rng::range(8..120)`", ANY, |it| it.out.v.x = Fx::int(it.out.dice.range(8..120));

    aimed, "`Flight::aimed`", CLOSE, |it| it.out.flight = Flight::aimed(it.given.p, it.given.q, 2);
    fly, "`Flight::advance`", CLOSE, |it| it.out.flight.advance();
    accelerate, "`Flight::accelerate`", CLOSE, |it| it.out.flight.accelerate(it.given.a, 1);
    curve, "`Flight::curve`", CLOSE, |it| it.out.flight.curve(it.given.turn);
    home, "`Flight::home`", CLOSE, |it| it.out.flight.home(it.given.p, it.given.turn);
    rebound, "`Flight::bounce`", CLOSE, |it| it.out.flag = it.out.flight.bounce(WALLS);
    fall, "`Motion::fall`", CLOSE, |it| it.out.motion.fall(it.given.share, 3);
    drag, "`Motion::drag`", CLOSE, |it| it.out.motion.drag(it.given.share);
    bounce, "`Motion::bounce`", CLOSE, |it| it.out.flag = it.out.motion.bounce(WALLS);
    lob, "`Motion::lobbed`", CLOSE,
        |it| it.out.motion = Motion::lobbed(it.given.p, it.given.q, it.given.share, 45);

    circle_circle, "circle hits circle", CLOSE,
        |it| it.out.flag = it.given.one.circle.hits(it.given.two.circle);
    circle_box, "circle hits box", CLOSE,
        |it| it.out.flag = it.given.one.circle.hits(it.given.two.rect);
    box_box, "box hits box", CLOSE, |it| it.out.flag = it.given.one.rect.hits(it.given.two.rect);
    swept_box, "swept box hits box", CLOSE,
        |it| it.out.flag = it.given.one.rect.swept(it.given.p).hits(it.given.two.rect);
    beam_circle, "beam hits circle", CLOSE,
        |it| it.out.flag = it.given.one.beam.hits(it.given.two.circle);
    beam_box, "beam hits box", CLOSE, |it| it.out.flag = it.given.one.beam.hits(it.given.two.rect);
    beam_beam, "beam hits beam", CLOSE, |it| it.out.flag = it.given.one.beam.hits(it.given.two.beam);
    polygon_point, "hexagon contains point", CLOSE,
        |it| it.out.flag = it.given.one.polygon.contains(it.given.p);
    polygon_circle, "hexagon hits circle", CLOSE,
        |it| it.out.flag = it.given.one.polygon.hits(it.given.two.circle);
    polygon_box, "hexagon hits box", CLOSE,
        |it| it.out.flag = it.given.one.polygon.hits(it.given.two.rect);
    polygon_beam, "hexagon hits beam", CLOSE,
        |it| it.out.flag = it.given.one.polygon.hits(it.given.two.beam);
    polygon_polygon, "hexagon hits hexagon", CLOSE,
        |it| it.out.flag = it.given.one.polygon.hits(it.given.two.polygon);
    box_impact, "`impact`, box on box", ANY,
        |it| it.note(it.given.one.rect.impact(it.given.p, it.given.two.rect));
    circle_impact, "`impact`, circle on circle", ANY,
        |it| it.note(it.given.one.circle.impact(it.given.p, it.given.two.circle));
    ball_impact, "`impact`, circle on box", ANY,
        |it| it.note(it.given.one.circle.impact(it.given.p, it.given.two.rect));
    polygon_impact, "`impact`, hexagon on hexagon", ANY,
        |it| it.note(it.given.one.polygon.impact(it.given.p, it.given.two.polygon));
    ray_box, "`impact`, ray on box", ANY, |it| it.note(it.given.q.impact(it.given.p, it.given.two.rect));
    ray_beam, "`impact`, ray on beam", ANY, |it| it.note(it.given.q.impact(it.given.p, it.given.two.beam));
    ray_tiles, "`cast`, 128 pixels over 16-pixel tiles", ANY,
        |it| it.note(GRID.cast(it.given.q, it.given.p * 3, 128, terrain).map(|hit| hit.0));
    impact_rebound, "`Impact::rebound`", ANY, |it| it.out.v = it.given.impact.rebound(it.given.p);
    impact_slide, "`Impact::slide`", ANY, |it| it.out.v = it.given.impact.slide(it.given.p);
    box_push, "`push_out`, box from box", ANY,
        |it| it.out.v = it.given.one.rect.push_out(it.given.two.rect).unwrap_or(Vec2::ZERO);
    circle_push, "`push_out`, circle from circle", ANY,
        |it| it.out.v = it.given.one.circle.push_out(it.given.two.circle).unwrap_or(Vec2::ZERO);
    ball_push, "`push_out`, circle from box", ANY,
        |it| it.out.v = it.given.one.circle.push_out(it.given.two.rect).unwrap_or(Vec2::ZERO);
    polygon_push, "`push_out`, hexagon from hexagon", ANY,
        |it| it.out.v = it.given.one.polygon.push_out(it.given.two.polygon).unwrap_or(Vec2::ZERO);
    under, "`any_under`, 32×48 on 16-pixel tiles", CLOSE, |it| it.out.flag =
        GRID.any_under(it.out.mover.rect, |column, row| terrain(column, row) == Terrain::Solid);
    walk, "`Mover::advance`, the same at up to 8 pixels a frame", CLOSE,
        |it| it.out.mover.advance(GRID, NO_PLATFORMS, terrain);
    ride, "the same, with two platforms", ANY,
        |it| it.out.mover.advance(GRID, &it.given.platforms, terrain);

    camera, "`Camera::follow`, `shake` and `update`", ANY, |it| {
        it.camera.follow(it.given.p, xy(4, 4), fx(0.25));
        it.camera.shake(it.given.share * 4, 10);
        it.camera.update();
        it.out.v = it.camera.origin()
    };
    swing, "`Weight::swing`", ANY, |it| {
        it.weight.swing(it.given.p, 30);
        it.out.v = it.weight.pos
    };
    rope, "`Rope::hang`, 12 joints", ANY, |it| {
        it.rope.hang(it.given.p);
        it.out.v = it.rope.joints()[5]
    };
    sparks, "`Particles`: update and read 16, and emit one", ANY, |it| it.spark();

    glide_step, "`Ease::between`", ANY, |it| it.out.v.x =
        it.given.ease.between(it.given.p.x, it.given.p.y, it.given.q.x.floor(), 37);
    spline_at, "`Spline::at`", ANY, |it| it.out.v = SWOOP.at(it.given.share * 200);
    spline_heading, "`Spline::heading`", ANY, |it| it.out.angle = SWOOP.heading(it.given.share * 200);
    laser_update, "`Laser::update`", ANY, |it| {
        let touches = it.laser.update(it.quarry());
        it.out.v = xy(touches.hits as i32, touches.grazes as i32)
    };
    snake_update, "`CurvingLaser::update`, 12 joints", ANY, |it| {
        let touches = it.snake.update(it.quarry());
        it.out.v = xy(touches.hits as i32, touches.grazes as i32)
    };
}
