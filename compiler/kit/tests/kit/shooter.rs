//! Lasers, pickups and splines.

use vblank_kit::prelude::*;
use vblank_kit::shooter::*;

use crate::symmetry::VIEWS;

const FIELD: Rect = Rect::new(0, 0, 320, 224);

fn ship(pos: Vec2) -> Quarry {
    Quarry::new(Circle::new(pos, 1), 8)
}

#[test]
fn a_laser_warns_and_then_burns_for_its_time() {
    let touches = |quarry: Quarry| {
        let mut laser = Laser::new(xy(100, 0), Angle::DOWN, 200, 4).timed(10, 3);
        let all = [0; 21].map(|_| laser.update(quarry));
        assert!(!laser.is_done() && laser.update(quarry).hits == 0 && laser.is_done());
        let hit = (0..21).filter(|&frame| all[frame].hits == 1);
        (
            hit.collect::<Vec<_>>(),
            all.iter().map(|it| it.grazes).sum::<u32>(),
        )
    };
    assert_eq!(touches(ship(xy(104, 150))), (vec![10, 11, 12], 0));
    assert_eq!(touches(ship(xy(105, 150))), (vec![], 3));
    assert_eq!(touches(ship(xy(100, 150)).shielded(true)), (vec![], 0));
}

#[test]
fn a_sweeping_laser_jumps_nothing_within_its_reach() {
    for turn in [Angle::degrees(9.0), Angle::degrees(-9.0)] {
        for (distance, is_hit) in [(190, true), (210, false)] {
            let quarry = ship(Vec2::polar(turn * fx(4.5), distance));
            let mut laser = Laser::new(Vec2::ZERO, Angle::RIGHT, 200, 1)
                .timed(0, 30)
                .sweeping(turn);
            assert_eq!(
                (0..30).map(|_| laser.update(quarry).hits).sum::<u32>(),
                u32::from(is_hit)
            );
        }
    }
}

#[test]
fn a_curving_laser_lies_along_the_way_that_its_head_came() {
    let (mut head, turn) = (
        Flight::new(xy(100, 20), Angle::DOWN, 2),
        Angle::degrees(-1.0),
    );
    let mut snake = CurvingLaser::<10>::new(head, turn, 2).warning(5);
    assert!((0..5).all(|_| snake.update(ship(head.pos)) == Touches::default()));
    let way = [0; 70].map(|_| {
        head.curve(turn);
        head.advance();
        snake.update(ship(Vec2::ZERO));
        head.pos
    });
    assert!(snake.joints()[0] == way[69] && snake.joints()[9].near(way[69 - 32], fx(0.2)));
    let hits = |frame: usize| { snake }.update(ship(way[frame])).hits;
    assert_eq!([30, 40, 51, 62, 69].map(hits), [0, 1, 1, 1, 1]);
    assert!(!snake.has_left(FIELD) && snake.has_left(FIELD.moved(xy(0, 300))));
}

#[test]
fn a_curving_laser_from_off_the_screen_has_not_left_until_it_has_crossed() {
    let frames = |heading: Angle| {
        let mut snake =
            CurvingLaser::<6>::new(Flight::new(xy(100, -90), heading, 2), Angle::ZERO, 2);
        (0..1000).find(|_| {
            snake.update(ship(Vec2::ZERO));
            snake.has_left(FIELD)
        })
    };
    // 324 pixels to be out of sight, and 32 more for its tail.
    assert_eq!([Angle::DOWN, Angle::UP].map(frames), [Some(178), Some(599)]);
}

#[test]
fn a_pickup_is_caught_with_no_pull() {
    let magnet = Magnet {
        pull_radius: Fx::ZERO,
        ..Magnet::GENTLE
    };
    let (mut items, mut caught) = (Pool::<Pickup<i32>, 3>::default(), Vec::new());
    for aside in [0, 6, 10] {
        items.push(Pickup::tossed(xy(100 + aside, 20), Vec2::ZERO, aside));
    }
    while !items.is_empty() {
        items.gather(FIELD, Some(xy(100, 100)), magnet, |item| {
            caught.push(item.kind)
        });
    }
    assert_eq!(caught, [0, 6]);
}

#[test]
fn pickups_fall_unless_they_are_drawn_in() {
    let run = |collector: Option<Vec2>, attracts: bool| {
        let (mut items, mut caught) = (Pool::<Pickup<u8>, 3>::default(), Vec::new());
        items.push(Pickup::tossed(xy(140, 5), xy(0, -3), 0));
        items.push(Pickup::tossed(xy(20, 100), Vec2::ZERO, 1));
        items.push(Pickup::attracted(xy(300, 10), 2));
        if attracts {
            items.attract_all();
        }
        for _ in 0..400 {
            items.gather(FIELD, collector, Magnet::GENTLE, |item| {
                caught.push(item.kind)
            });
        }
        assert!(items.is_empty());
        caught
    };
    assert_eq!(run(Some(xy(160, 200)), false), [2, 0]);
    assert_eq!(run(Some(xy(160, 200)), true), [1, 0, 2]);
    assert!(run(None, true).is_empty());
}

#[test]
fn an_attracted_pickup_flies_straight_at_its_speed_from_any_side() {
    let step = |from: Vec2| {
        let mut items = Pool::<Pickup<u8>, 1>::default();
        items.push(Pickup::attracted(from, 0));
        items.gather(FIELD, Some(Vec2::ZERO), Magnet::GENTLE, |_| {});
        items[0].pos
    };
    Flight::new(Vec2::ZERO, Angle::ZERO, 90).ring(50, |way| {
        let from = way.vel();
        assert!(step(from).near(from.with_length(85), fx(0.25)), "{from:?}");
        assert!(
            VIEWS
                .iter()
                .all(|view| step(view.point(from)) == view.point(step(from)))
        );
    });
}

#[test]
fn a_spline_passes_its_points_at_an_even_speed() {
    // Long spans beside short ones, where an even step of the curve's own parameter would lurch.
    let points = [
        xy(0, 0),
        xy(250, 10),
        xy(270, 30),
        xy(260, 60),
        xy(40, 150),
        xy(0, 0),
    ];
    let path = Spline::<300>::through(&points);
    let places: Vec<_> = (0..path.length().floor())
        .map(|gone| path.at(gone))
        .collect();
    for pair in places.windows(2) {
        assert!((pair[0].distance(pair[1]) - 1).abs() < fx(0.02), "{pair:?}");
    }
    assert!(
        points
            .iter()
            .all(|point| places.iter().any(|place| place.near(*point, fx(0.6))))
    );
    assert_eq!([path.at(-5), path.at(100_000)], [Vec2::ZERO; 2]);
    assert!(
        (path.heading(0) - path.heading(path.length()))
            .signed()
            .abs()
            < 2500
    );
    for view in VIEWS {
        let seen = Spline::<300>::through(&points.map(|point| view.point(point)));
        assert!(
            (0..)
                .zip(&places)
                .all(|(gone, place)| seen.at(gone) == view.point(*place))
        );
    }
    let line = Spline::<2>::through(&[xy(0, 0), xy(30, 40)]);
    assert_eq!((line.length(), line.at(25)), (fx(50.0), xy(15, 20)));
}
