//! Ropes, particles, the camera and timers.

use vblank_kit::prelude::*;

fn longest_link<const N: usize>(rope: &Rope<N>) -> f64 {
    let link = |pair: &[Vec2]| {
        let gap = pair[1] - pair[0];
        gap.x.to_f64().hypot(gap.y.to_f64())
    };
    let longest = rope.joints().windows(2).map(link).fold(0.0, f64::max);
    longest / (rope.length.to_f64() / (N - 1) as f64)
}

/// Runs a rope until it should be at rest, and then checks that not one bit of it moves.
fn assert_settles<const N: usize>(rope: &mut Rope<N>, frames: u32, step: impl Fn(&mut Rope<N>)) {
    (0..frames).for_each(|_| step(rope));
    let rest = *rope;
    for _ in 0..120 {
        step(rope);
        assert_eq!(rope.joints(), rest.joints());
    }
}

#[test]
fn a_rope_with_a_heavy_end_survives_ten_violent_minutes_and_comes_to_rest() {
    let mut dice = Rng::new(6);
    let mut anchor = xy(3000, 400);
    let mut rope = Rope::<9>::new(anchor, anchor + xy(0, 96), 96);
    let mut vel = Vec2::ZERO;
    for frame in 0..36_000 {
        if dice.one_in(8) {
            vel = Vec2::polar(dice.angle(), dice.range(0..40));
        }
        let world = Rect::new(0, 0, 6000, 800);
        anchor = if dice.one_in(500) {
            dice.point_in(world)
        } else {
            world.clamp(anchor + vel)
        };
        rope.hang(anchor);
        assert!(
            longest_link(&rope) < 1.05,
            "frame {frame}: {}",
            longest_link(&rope)
        );
        assert!(rope.end().near(anchor, fx(96.01)));
    }
    assert_settles(&mut rope, 1200, |rope| rope.hang(anchor.floor()));
    assert_eq!(rope.end(), anchor.floor() + xy(0, 96));
}

fn check_slack<const N: usize>(end: Vec2, length: i32) {
    let mut rope = Rope::<N>::new(Vec2::ZERO, end, length);
    assert_settles(&mut rope, 400, |rope| rope.span(Vec2::ZERO, end));
    let (sag, middle) = (rope.joints()[N / 2].y, end.y / 2);
    assert!(sag > middle + 4 && longest_link(&rope) < 1.05, "{rope:?}");
    rope.length += 20;
    assert_settles(&mut rope, 400, |rope| rope.span(Vec2::ZERO, end));
    assert!(rope.joints()[N / 2].y > sag + 4, "{rope:?}");
}

#[test]
fn a_slack_rope_sags_and_comes_to_rest() {
    check_slack::<3>(xy(40, 0), 50);
    check_slack::<12>(xy(60, 20), 100);
    check_slack::<24>(xy(-90, 0), 100);
    check_slack::<32>(xy(10, 5), 120);
}

#[test]
fn a_weight_swings_with_the_period_of_a_pendulum() {
    let mut weight = Weight::new(Vec2::polar(Angle::degrees(80.0), 100));
    weight.drag = Fx::ZERO;
    let quarter = (1..200).find(|_| {
        weight.swing(Vec2::ZERO, 100);
        weight.pos.x < 0
    });
    // 2π√(100 ÷ ¼) is 125.7 frames.
    assert!(matches!(quarter, Some(31..=32)), "{quarter:?}");
}

#[test]
fn particles_fly_as_their_burst_says_and_last_their_life() {
    let fountain = Burst {
        count: 50,
        speed: (fx(1.0), fx(2.0)),
        life: (4, 4),
        stray: Angle::degrees(10.0),
        gravity: fx(1.0),
        drag: fx(0.5),
        ..Burst::SPARKS
    };
    let mut particles = Particles::<u8, 40>::default();
    particles.emit(xy(5, 5), fountain.toward(Angle::LEFT), 7);
    assert_eq!(particles.len(), 40);
    for particle in particles.iter() {
        assert!((particle.vel.angle() - Angle::LEFT).signed().abs() <= 1822);
        assert!(particle.vel.length() > fx(0.99) && particle.vel.length() < fx(2.01));
    }
    let first = *particles.iter().next().unwrap();
    particles.update();
    let moved = particles.iter().next().unwrap().pos - first.pos;
    assert!(moved.near(first.vel / 2 + xy(0, 1), fx(0.001)));
    let stages = [0; 3].map(|_| {
        particles.update();
        particles.iter().next().map(|particle| particle.stage(8))
    });
    assert_eq!(stages, [Some(4), Some(6), None]);
}

#[test]
fn a_camera_follows_within_its_world() {
    let mut camera = Camera::new(xy(320, 224), Rect::new(0, 0, 3200, 200));
    camera.look_at(xy(3190, 190));
    assert_eq!(camera.origin(), xy(2880, 0));
    camera.look_at(xy(1000, 100));
    camera.follow(xy(1019, 100), xy(20, 20), fx(0.125));
    assert_eq!(camera.to_screen(xy(1000, 100)), xy(160, 100));
    for _ in 0..60 {
        camera.follow(xy(1100, 100), xy(20, 20), fx(0.125));
    }
    assert_eq!(camera.view.center().x, 1080);
}

#[test]
fn a_shake_dies_away_on_time_and_leaves_the_view_alone() {
    let mut camera = Camera::default();
    camera.shake(6, 20);
    camera.shake(1, 100);
    let origins = [0; 40].map(|_| {
        camera.update();
        camera.origin()
    });
    assert!(
        origins
            .iter()
            .all(|origin| origin.x.abs() <= 6 && origin.y.abs() <= 6)
    );
    assert!(origins.iter().any(|o| o.x >= 3) && origins.iter().any(|o| o.x <= -3));
    assert_eq!(
        (&origins[20..], camera.view),
        (&[Vec2::ZERO; 20][..], Rect::default())
    );
}

const WORLD: Rect = Rect::new(0, 0, 4000, 4000);

#[test]
fn a_followed_sprite_holds_still_on_the_screen_and_the_scenery_never_backs_up() {
    for tenths in (-39..40).filter(|tenths| *tenths != 0) {
        for (slack, share) in [(0, 0.125), (12, 0.3), (0, 1.0)] {
            let (mut camera, mut hero) = (Camera::new(xy(320, 224), WORLD), xy(2000, 2000));
            let vel = vec2(Fx::ratio(tenths, 10), Fx::ratio(tenths, -17));
            camera.look_at(hero);
            let mut places = Vec::new();
            for _ in 0..400 {
                let before = camera.origin();
                hero += vel;
                camera.follow(hero, xy(slack, slack), fx(share));
                assert!((camera.origin() - before).x * tenths >= 0);
                places.push(camera.to_screen(hero).floor());
            }
            assert!(
                places[330..].iter().all(|place| *place == places[399]),
                "{vel:?}"
            );
        }
    }
}

#[test]
fn a_camera_comes_to_rest_on_its_target_from_any_side() {
    for start in [xy(1000, 200), xy(1200, 200), xy(1100, 0)] {
        let mut camera = Camera::new(xy(320, 224), Rect::new(0, 0, 4000, 224));
        camera.look_at(start);
        (0..400).for_each(|_| camera.follow(xy(1100, 200), Vec2::ZERO, fx(0.125)));
        assert_eq!(camera.origin(), xy(940, 0));
        camera.view.pos.x = fx(77.5);
        assert_eq!(camera.origin(), xy(77, 0));
    }
}

#[test]
fn a_shake_in_a_corner_is_seen_but_shows_nothing_beyond_the_world() {
    for corner in WORLD.corners() {
        let mut camera = Camera::new(xy(320, 224), WORLD);
        camera.look_at(corner);
        camera.shake(6, 30);
        for _ in 0..10 {
            camera.update();
            assert_ne!(camera.origin(), camera.view.pos);
            assert_eq!(
                Rect::new(0, 0, 3680, 3776).clamp(camera.origin()),
                camera.origin()
            );
        }
    }
}

#[test]
fn timers_count_exactly() {
    let mut timer = Timer::new(2);
    assert_eq!([0; 3].map(|_| timer.tick()), [false, true, false]);
    let mut stop = HitStop::default();
    stop.hold(3);
    stop.hold(2);
    assert_eq!([0; 4].map(|_| stop.holds()), [true, true, true, false]);
}

#[test]
fn a_button_is_released_only_in_the_frame_that_it_comes_up() {
    let mut held = Pad::default();
    let released = [false, true, true, false, false].map(|is_down| {
        held = held.next_frame().with(Button::A, is_down);
        assert!(!held.released(Button::B));
        held.released(Button::A)
    });
    assert_eq!(released, [false, false, false, true, false]);
}
