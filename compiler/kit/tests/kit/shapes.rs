//! Collisions, against an exact reference that shares no method with them.
//!
//! Each shape is the hull of some points, grown by a radius. Two shapes overlap if the hull of
//! their points' differences holds the origin, or comes within their radii of it.

use std::fmt::Debug;

use vblank_kit::Impact;
use vblank_kit::prelude::*;

type Point = (i128, i128);

fn cross(origin: Point, a: Point, b: Point) -> i128 {
    (a.0 - origin.0) * (b.1 - origin.1) - (a.1 - origin.1) * (b.0 - origin.0)
}

/// Andrew's monotone chain.
fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut whole = Vec::new();
    for _ in 0..2 {
        let mut half: Vec<Point> = Vec::new();
        for &point in &points {
            while matches!(half[..], [.., a, b] if cross(a, b, point) <= 0) {
                half.pop();
            }
            half.push(point);
        }
        half.pop();
        whole.extend(half);
        points.reverse();
    }
    whole
}

fn origin_is_within(radius: i128, a: Point, b: Point) -> bool {
    let along = (b.0 - a.0, b.1 - a.1);
    let length = along.0.pow(2) + along.1.pow(2);
    match -(a.0 * along.0 + a.1 * along.1) {
        ..=0 => a.0.pow(2) + a.1.pow(2) < radius.pow(2),
        progress if progress >= length => b.0.pow(2) + b.1.pow(2) < radius.pow(2),
        _ => cross(a, b, (0, 0)).pow(2) < radius.pow(2) * length,
    }
}

fn exact(point: Vec2) -> Point {
    (point.x.to_bits().into(), point.y.to_bits().into())
}

fn reference<A: Specimen, B: Specimen>(a: A, b: B) -> bool {
    let (first, second) = (a.points(), b.points());
    let differences = first
        .iter()
        .flat_map(|&p| second.iter().map(move |&q| exact(p - q)));
    let outline = hull(differences.collect());
    let edges = || {
        outline
            .iter()
            .copied()
            .zip(outline.iter().copied().cycle().skip(1))
    };
    let inside = outline.len() > 2 && edges().all(|(p, q)| cross(p, q, (0, 0)) > 0);
    let radius = match (a.radius(), b.radius()) {
        (None, None) => return inside,
        (r, s) => (r.unwrap_or_default() + s.unwrap_or_default()).max(Fx::EPSILON),
    };
    inside || edges().any(|(p, q)| origin_is_within(radius.to_bits().into(), p, q))
}

/// Draws numbers up to a size, on a grid. A coarse grid makes shapes touch and line up.
struct Dice {
    rng: fastrand::Rng,
    grain: i32,
    most: i32,
}

impl Dice {
    fn size(&mut self) -> Fx {
        Fx::from_bits(self.rng.i32(0..=self.most) * self.grain)
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.size() - self.size(), self.size() - self.size())
    }
}

trait Specimen: Copy + Debug {
    fn random(dice: &mut Dice) -> Self;
    fn shifted(self, by: Vec2) -> Self;
    fn points(self) -> Vec<Vec2>;
    fn radius(self) -> Option<Fx> {
        None
    }
}

impl Specimen for Circle {
    fn random(dice: &mut Dice) -> Self {
        Circle::new(dice.point(), dice.size().max(Fx::EPSILON))
    }
    fn shifted(self, by: Vec2) -> Self {
        Circle::new(self.center + by, self.radius)
    }
    fn points(self) -> Vec<Vec2> {
        vec![self.center]
    }
    fn radius(self) -> Option<Fx> {
        Some(self.radius)
    }
}

impl Specimen for Beam {
    fn random(dice: &mut Dice) -> Self {
        Beam::new(
            dice.point(),
            dice.point(),
            dice.size() / 2 * dice.rng.i32(0..2),
        )
    }
    fn shifted(self, by: Vec2) -> Self {
        Beam::new(self.from + by, self.to + by, self.radius)
    }
    fn points(self) -> Vec<Vec2> {
        vec![self.from, self.to]
    }
    fn radius(self) -> Option<Fx> {
        Some(self.radius)
    }
}

impl Specimen for Rect {
    fn random(dice: &mut Dice) -> Self {
        let least = Fx::from_bits(dice.grain);
        let size = vec2(dice.size().max(least), dice.size().max(least));
        Rect {
            pos: dice.point(),
            size,
        }
    }
    fn shifted(self, by: Vec2) -> Self {
        self.moved(by)
    }
    fn points(self) -> Vec<Vec2> {
        self.corners().to_vec()
    }
}

impl Specimen for Swept {
    fn random(dice: &mut Dice) -> Self {
        let size = vec2(dice.size(), dice.size());
        Rect {
            pos: dice.point(),
            size,
        }
        .swept(dice.point())
    }
    fn shifted(self, by: Vec2) -> Self {
        self.rect.moved(by).swept(self.by)
    }
    fn points(self) -> Vec<Vec2> {
        [self.rect.corners(), self.rect.moved(self.by).corners()].concat()
    }
}

impl Specimen for Polygon<5> {
    /// Either way round, with repeated corners, and now and then with no area.
    fn random(dice: &mut Dice) -> Self {
        let count = dice.rng.usize(1..8);
        let mut outline = hull((0..count).map(|_| exact(dice.point())).collect());
        if dice.rng.bool() {
            outline.reverse();
        }
        Polygon::new(std::array::from_fn(|index| {
            let (x, y) = outline[index * outline.len() / 5];
            vec2(Fx::from_bits(x as i32), Fx::from_bits(y as i32))
        }))
    }
    fn shifted(self, by: Vec2) -> Self {
        Polygon::new(self.corners.map(|corner| corner + by))
    }
    fn points(self) -> Vec<Vec2> {
        self.corners.to_vec()
    }
}

fn is_flat(shape: impl Specimen) -> bool {
    shape.radius().is_none() && hull(shape.points().into_iter().map(exact).collect()).len() < 3
}

fn agree<A: Specimen + Hits<B>, B: Specimen + Hits<A>>() {
    let check = |a: A, b: B| {
        let expected = reference(a, b) && !(is_flat(a) && is_flat(b));
        assert_eq!(
            (a.hits(b), b.hits(a)),
            (expected, expected),
            "{a:?} and {b:?}"
        );
        expected
    };
    // Single steps of an Fx, whole pixels, a screen, and a large world.
    for (grain, most) in [(1, 5), (1 << 16, 5), (1, 100 << 16), (1, 5000 << 16)] {
        let rng = fastrand::Rng::with_seed(4);
        let mut dice = Dice { rng, grain, most };
        let (mut hits, mut grazes) = (0, 0);
        for _ in 0..400 {
            let (a, b) = (A::random(&mut dice), B::random(&mut dice));
            if !check(a, b) {
                continue;
            }
            hits += 1;
            // Slide them apart to the last step at which they overlap, and the first they do not.
            let way = Angle::turns(dice.rng.i32(0..4), 4).direction();
            let at = |distance| b.shifted(way * Fx::from_bits(distance));
            let (mut near, mut far) = (0, grain * most * 4);
            while far - near > 1 {
                let middle = near + (far - near) / 2;
                *(if a.hits(at(middle)) {
                    &mut near
                } else {
                    &mut far
                }) = middle;
            }
            grazes += u32::from(check(a, at(near)) && !check(a, at(far)));
        }
        assert!(
            (30..390).contains(&hits) && grazes >= 30,
            "{hits} hits and {grazes} grazes"
        );
    }
}

#[test]
fn circles_and_boxes_are_exact() {
    agree::<Circle, Circle>();
    agree::<Circle, Rect>();
    agree::<Rect, Rect>();
    agree::<Swept, Rect>();
}

#[test]
fn beams_are_exact() {
    agree::<Beam, Circle>();
    agree::<Beam, Rect>();
    agree::<Beam, Beam>();
}

#[test]
fn polygons_are_exact() {
    agree::<Polygon<5>, Circle>();
    agree::<Polygon<5>, Rect>();
    agree::<Polygon<5>, Beam>();
    agree::<Polygon<5>, Polygon<5>>();
}

#[test]
fn a_fast_shot_does_not_pass_through_a_thin_target() {
    let wall = Rect {
        pos: xy(100, 0),
        size: vec2(Fx::EPSILON, 50),
    };
    let (round, square) = (Circle::new(xy(0, 20), 0), Rect::new(0, 20, 0, 0));
    assert!(round.swept(xy(3000, 7)).hits(wall) && square.swept(xy(3000, 7)).hits(wall));
    assert!(!round.swept(xy(99, 7)).hits(wall) && !square.swept(xy(99, 7)).hits(wall));
    assert!(Circle::new(xy(5, 5), 0).hits(Rect::new(0, 0, 9, 9)));
}

#[test]
fn a_placed_polygon_turns_about_its_origin() {
    let spike = Polygon::new([xy(0, -2), xy(10, 0), xy(0, 2)]).placed(xy(50, 50), Angle::DOWN);
    assert_eq!(spike.corners, [xy(52, 50), xy(50, 60), xy(48, 50)]);
    assert!(spike.contains(xy(50, 60)) && !spike.contains(xy(51, 56)));
}

#[test]
fn a_strike_spends_each_shot_on_one_target_and_a_pierce_does_not() {
    let mut shots = Pool::<i32, 4>::default();
    for shot in [10, 50, 12, 30] {
        shots.push(shot);
    }
    let touches = |shot: &i32, target: &(i32, u8)| (shot - target.0).abs() < 3;
    let mut targets = [(11, 0), (9, 0), (31, 0)];
    shots.pierce(&mut targets, touches, |_, target| target.1 += 1);
    assert_eq!(
        (targets.map(|target| target.1), shots.len()),
        ([2, 1, 1], 4)
    );
    shots.strike(&mut targets, touches, |_, target| target.1 += 10);
    assert_eq!(
        (targets.map(|target| target.1), shots.as_slice()),
        ([22, 1, 11], &[50][..])
    );
}

#[test]
fn boxes_with_no_area_never_hit_each_other() {
    let (upright, level) = (Rect::new(50, 40, 0, 20), Rect::new(40, 50, 20, 0));
    assert!(!upright.hits(level) && !upright.swept(Vec2::ZERO).hits(level));
    assert!(upright.hits(level.grown(1)) && level.grown(1).hits(upright));
}

#[test]
fn shapes_with_no_area_have_an_impact_only_where_they_hit() {
    let (upright, level) = (Rect::new(50, 40, 0, 20), Rect::new(40, 50, 20, 0));
    assert_eq!(upright.impact(Vec2::ZERO, level), None);
    assert_eq!(
        Polygon::new(upright.corners()).impact(Vec2::ZERO, level),
        None
    );
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut point = |least: i32| xy(dice.i32(least..3), dice.i32(least..3));
        let [a, b] = [0; 2].map(|_| Rect {
            pos: point(-2),
            size: point(0),
        });
        let by = point(-2);
        assert_eq!(
            a.impact(by, b).is_some(),
            a.swept(by).hits(b),
            "{a:?} {by:?} {b:?}"
        );
    }
}

#[test]
fn a_strike_hits_the_shield_and_not_what_is_behind_it() {
    let mut shots = Pool::<Motion, 1>::default();
    shots.push(Motion::new(xy(8, 40), xy(0, -30)));
    let mut targets = [(Rect::new(0, 10, 16, 16), 0), (Rect::new(0, 30, 16, 2), 0)];
    shots.strike(
        &mut targets,
        |shot, target| shot.pos.impact(shot.vel, target.0),
        |_, target| target.1 += 1,
    );
    assert_eq!((targets.map(|target| target.1), shots.len()), ([0, 1], 0));
}

/// How far apart two shapes are, or how deep they overlap if it is negative, in 65,536ths.
fn separation<A: Specimen, B: Specimen>(a: A, b: B) -> f64 {
    let (first, second) = (a.points(), b.points());
    let differences = first
        .iter()
        .flat_map(|&p| second.iter().map(move |&q| exact(p - q)));
    let outline = hull(differences.collect());
    let (mut nearest, mut is_inside) = (f64::MAX, outline.len() > 2);
    for (index, &p) in outline.iter().enumerate() {
        let q = outline[(index + 1) % outline.len()];
        is_inside &= cross(p, q, (0, 0)) > 0;
        let [x, y, run, rise] = [p.0, p.1, q.0 - p.0, q.1 - p.1].map(|number| number as f64);
        let share = (-(x * run + y * rise) / (run * run + rise * rise).max(1.0)).clamp(0.0, 1.0);
        nearest = nearest.min((x + run * share).hypot(y + rise * share));
    }
    let radii = a.radius().unwrap_or_default() + b.radius().unwrap_or_default();
    (if is_inside { -nearest } else { nearest }) - f64::from(radii.to_bits())
}

/// All that a shape passes over.
#[derive(Clone, Copy, Debug)]
struct Trail<A>(A, Vec2);

impl<A: Specimen> Specimen for Trail<A> {
    fn random(dice: &mut Dice) -> Self {
        Trail(A::random(dice), dice.point())
    }
    fn shifted(self, by: Vec2) -> Self {
        Trail(self.0.shifted(by), self.1)
    }
    fn points(self) -> Vec<Vec2> {
        [self.0.points(), self.0.shifted(self.1).points()].concat()
    }
    fn radius(self) -> Option<Fx> {
        self.0.radius()
    }
}

/// Holds `impact` and `push_out` to the distance between the shapes, to within a 4,000th of a pixel.
fn meet<A: Specimen + Hits<B>, B: Specimen + Data>(
    impact: fn(A, Vec2, B) -> Option<Impact>,
    push_out: fn(A, B) -> Option<Vec2>,
) {
    const BLUR: f64 = 16.0;
    let (mut impacts, mut pushes) = (0, 0);
    for (grain, most) in [(1 << 16, 5), (1, 100 << 16), (1, 2000 << 16)] {
        let rng = fastrand::Rng::with_seed(9);
        let mut dice = Dice { rng, grain, most };
        for _ in 0..150 {
            let (a, b) = (A::random(&mut dice), B::random(&mut dice));
            let by = (b.points()[0] - a.points()[0]) * 2 + dice.point();
            let scene = format!("{a:?} by {by:?} on {b:?}");
            let (found, gap) = (impact(a, by, b), separation(a, b));
            if let Some(push) = push_out(a, b) {
                pushes += 1;
                let length = f64::from(push.length().to_bits());
                assert!((length + gap).abs() < BLUR, "{scene}: {push:?}");
                assert!(separation(a.shifted(push), b) >= 0.0, "{scene}: {push:?}");
            } else {
                assert!(!a.hits(b), "{scene}");
            }
            let Some(found) = found else {
                assert!(separation(Trail(a, by), b) > -BLUR, "{scene}");
                continue;
            };
            assert!(
                found.normal.near(found.normal.normalized(), fx(0.001)),
                "{scene}"
            );
            if gap < 0.0 {
                assert_eq!(found.time, 0, "{scene}");
                continue;
            }
            // It is clear until then, touches a step later, and the normal leads straight away.
            impacts += 1;
            let (until, later) = (by * found.time, by * (found.time + Fx::EPSILON));
            assert!(separation(Trail(a, until), b) > -2.0, "{scene}: {found:?}");
            assert!(separation(Trail(a, later), b) < BLUR, "{scene}: {found:?}");
            let backed_off = separation(a.shifted(until + found.normal * 8), b) / 65_536.0;
            assert!(backed_off > 7.95, "{scene}: {found:?}");
        }
    }
    assert!(
        impacts > 30 && pushes > 30,
        "{impacts} impacts and {pushes} pushes"
    );
}

#[test]
fn impacts_and_pushes_agree_with_the_distance_between_shapes() {
    macro_rules! pairs {
        ($($a:ty, $b:ty;)*) => {$(meet::<$a, $b>(<$a>::impact, <$a>::push_out);)*};
    }
    pairs! {
        Rect, Rect;
        Circle, Circle;
        Circle, Rect;
        Rect, Beam;
        Beam, Circle;
        Beam, Beam;
        Polygon<5>, Circle;
        Beam, Polygon<5>;
        Rect, Polygon<5>;
        Polygon<5>, Polygon<5>;
    }
}

#[test]
fn a_ray_meets_a_wall_with_no_thickness_and_what_only_touches_may_leave() {
    let wall = Beam::new(xy(10, -5), xy(10, 5), 0);
    let impact = Vec2::ZERO.impact(xy(40, 0), wall).unwrap();
    assert_eq!((impact.time, impact.normal), (fx(0.25), Vec2::LEFT));
    assert_eq!(impact.slide(xy(4, 3)), xy(0, 3));
    assert_eq!(Vec2::ZERO.impact(xy(40, 21), wall), None);
    let (ball, post) = (Circle::new(xy(3, 4), 2), Circle::new(Vec2::ZERO, 3));
    assert_eq!(
        (ball.impact(xy(1, 0), post), ball.push_out(post)),
        (None, None)
    );
    assert_eq!(
        ball.impact(xy(-1, 0), post).map(|it| it.time),
        Some(Fx::ZERO)
    );
}

#[test]
fn a_ray_among_tiles_stops_where_it_first_meets_one() {
    let mut dice = fastrand::Rng::with_seed(3);
    let mut stopped = 0;
    for grid in [8, 12].map(|tile| TileGrid::new(tile, xy(8, 8), 8)) {
        for _ in 0..1000 {
            let tiles = [0; 14].map(|_| (dice.i32(-6..6), dice.i32(-6..6)));
            let mut point = || vec2(fx(dice.f64() * 96.0), fx(dice.f64() * 96.0)) - xy(48, 48);
            let (from, by) = (point(), point() * 2);
            let terrain = |column, row| match tiles.contains(&(column, row)) {
                true => Terrain::Solid,
                false => Terrain::Open,
            };
            let each = tiles.iter().filter_map(|&(column, row)| {
                Some((from.impact(by, grid.tile_rect(column, row))?, (column, row)))
            });
            let (found, expected) = (
                grid.cast(from, by, 96, terrain),
                each.min_by_key(|it| it.0.time),
            );
            assert_eq!(
                found.map(|it| (it.0.time, it.1)),
                expected.map(|it| (it.0.time, it.1))
            );
            if expected.is_some_and(|it| it.0.time > 0) {
                stopped += 1;
                assert_eq!(found, expected);
            }
        }
    }
    assert!(stopped > 400, "{stopped}");
}

#[test]
fn a_ray_skims_a_floor_but_slips_through_no_seam() {
    let grid = TileGrid::new(8, xy(8, 8), 8);
    let terrain = |column, row| match (column, row) {
        (_, 4..) | (6, 0) | (5, 1) => Terrain::Solid,
        (-3, 2) => Terrain::OneWay,
        _ => Terrain::Open,
    };
    let normal = |from, by| grid.cast(from, by, 64, terrain).map(|hit| hit.0.normal);
    assert_eq!(normal(xy(0, 32), xy(64, 0)), None);
    assert_eq!(normal(xy(8, 0), xy(0, 64)), Some(Vec2::UP));
    assert_eq!(normal(xy(0, 24), xy(16, 16)), Some(Vec2::UP));
    assert_eq!(normal(xy(44, 4), xy(9, 9)), Some(xy(-1, -1).normalized()));
    assert_eq!(normal(xy(-20, 0), xy(0, 20)), Some(Vec2::UP));
    assert_eq!(normal(xy(-20, 30), xy(0, -30)), None);
}
