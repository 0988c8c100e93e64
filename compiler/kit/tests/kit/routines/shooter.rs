//! The shooter's routines on full pools, with everything crowded round the ship.

use vblank_kit::prelude::*;
use vblank_kit::shooter::*;

use super::{ANY, CLOSE, Probe};

asset!(DOT: Image = Typeface::small().lettering("o"));

const FIELD: Rect = Rect::new(0, 0, 320, 224);
const SHIP: Vec2 = xy(160, 112);

const ROUND: Leg = Leg::round(DOT, fx(2.0));
const LONG: Leg = Leg::long(DOT, fx(1.5), fx(10.0));
const COURSES: [&[Leg]; 5] = [
    &[LONG
        .accelerating(fx(3.0), fx(0.05))
        .curving(Angle::degrees(1.0))],
    &[LONG.homing(Angle::degrees(2.0)).bouncing()],
    &[ROUND.lasting(1).then_aim().then_speed(fx(2.0)), LONG],
    &[ROUND.flashing().lasting(1).then_turn(Angle::QUARTER), ROUND],
    &[ROUND.lasting(1).then_ring(5), LONG.bouncing()],
];

static ROUND_TRIP: Spline<40> = Spline::through(&[xy(0, 0), xy(40, 30), xy(10, 60), xy(0, 0)]);

#[derive(Data, Default)]
pub struct Stage {
    dice: Rng,
    ship: Quarry,
    touches: Touches,
    bullets: Barrage<2000>,
    items: Pool<Pickup<u8>, 512>,
    shots: Pool<Motion, 256>,
    enemies: Pool<(Rect, i32), 48>,
    darts: Pool<Swept, 16>,
    grid: TargetGrid,
    guard: Vec2,
    patrol: Script<Vec2, Rng>,
    laser: Laser,
    snakes: Pool<CurvingLaser<12>, 1>,
}

#[cart(main, id = "shooter", frame_proof = "waived")]
async fn run(stage: &mut Stage) {
    stage.patrol = Script::new(patrol);
    loop {
        stage.fill();
        run_probes(stage);
        frame().await;
    }
}

#[cart]
async fn patrol(pos: &mut Vec2, _dice: &mut Rng) {
    follow_spline(pos, &ROUND_TRIP, 3).await;
}

#[cart]
impl Stage {
    fn fill(&mut self) {
        self.ship = Quarry::new(Circle::new(SHIP, 2), 60);
        self.bullets.clear();
        for index in 0..2000 {
            let pos = SHIP + Vec2::polar(self.dice.angle(), 40);
            let shot = Flight::new(pos, self.dice.angle(), 1);
            self.bullets.fire(shot, COURSES[index % 5]);
        }
        let nobody = self.ship.shielded(true);
        self.bullets.advance(FIELD, nobody);
        self.items.clear();
        for _ in 0..512 {
            self.items
                .push(Pickup::attracted(self.dice.point_in(FIELD), 0));
        }
        let huddle = Rect::around(SHIP, xy(30, 30));
        self.enemies.clear();
        for _ in 0..48 {
            let rect = Rect::around(self.dice.point_in(huddle), xy(2, 2));
            self.enemies.push((rect, 9));
        }
        self.shots.clear();
        for _ in 0..256 {
            let shot = Flight::new(SHIP, self.dice.angle(), 40).ahead(-30);
            self.shots.push(shot.motion());
            self.darts
                .push(Rect::around(shot.pos, xy(2, 4)).swept(shot.vel()));
        }
        let shot = Flight::new(SHIP, Angle::UP, 3);
        self.laser = Laser::new(SHIP, Angle::UP, 100, 4).timed(0, 9);
        self.laser.update(self.ship);
        self.snakes
            .push(CurvingLaser::new(shot, Angle::degrees(2.0), 3));
    }

    fn before_probe(&mut self) {}

    fn after_probe(&mut self) {}
}

probes! { Stage:
    barrage_update, "a `Barrage` of 2,000: `update`", CLOSE,
        |it| it.touches = it.bullets.update(FIELD, it.ship, Style::SCREEN);
    barrage_advance, "a `Barrage` of 2,000: `advance`", CLOSE,
        |it| it.touches = it.bullets.advance(FIELD, it.ship);
    barrage_draw, "a `Barrage` of 2,000: `draw`", CLOSE, |it| it.bullets.draw(Style::SCREEN);
    barrage_cancel, "a `Barrage` of 2,000: `cancel` in a circle, into `Pickup`s", ANY,
        |it| it.bullets.cancel(|bullet| {
            let is_near = bullet.pos.near(it.ship.hitbox.center, 30);
            if is_near {
                it.items.push(Pickup::attracted(bullet.pos, 0));
            }
            is_near
        });
    barrage_fire, "`Barrage::fire`", ANY,
        |it| it.bullets.fire(Flight::new(it.ship.hitbox.center, Angle::UP, 2), COURSES[0]);
    items_gather, "512 `Pickup`s: `gather`", ANY,
        |it| it.items.gather(FIELD, Some(it.ship.hitbox.center), Magnet::GENTLE, |_| it.touches.hits += 1);
    items_attract, "512 `Pickup`s: `attract_all`", CLOSE, |it| it.items.attract_all();
    items_draw, "512 `Pickup`s: `draw_pickups`", ANY, |it| it.items.draw_pickups(Style::SCREEN, |_| DOT);
    laser_draw, "`Laser::draw`", ANY, |it| it.laser.draw(Style::SCREEN, Color::WHITE);
    snake_draw, "`CurvingLaser::draw`, 12 joints", ANY, |it| it.snakes[0].draw(Style::SCREEN, Color::WHITE);
    spline_follow, "`follow_spline`, a frame of a `Script` that awaits it", ANY,
        |it| it.patrol.resume(&mut it.guard, &mut it.dice);
    boxes_strike, "`strike` by `arrival`, 16 boxes against 48", ANY, |it| it.darts.strike(
        it.enemies.as_mut_slice(), |dart, enemy| dart.arrival(enemy.0), |_, enemy| enemy.1 -= 1);
    grid_new, "`TargetGrid::new`, 48 boxes", CLOSE,
        |it| it.grid = TargetGrid::new(it.enemies.as_slice(), |enemy| enemy.0);
    grid_each_hit, "`TargetGrid::each_hit`", ANY, |it| it.grid.each_hit(FIELD, |_| it.touches.hits += 1);
    shots_sweep, "`TargetGrid::new` and `sweep`, 256 shots against 48", ANY, |it| {
        let grid = TargetGrid::new(it.enemies.as_slice(), |enemy| enemy.0);
        it.shots.sweep(
            &grid,
            |shot| Rect::around(shot.pos, xy(2, 4)).swept(shot.vel),
            |shot, target| {
                shot.advance();
                if let Some(index) = target {
                    it.enemies[index].1 -= 1;
                }
                target.is_none() && FIELD.contains(shot.pos)
            },
        )
    };
}
