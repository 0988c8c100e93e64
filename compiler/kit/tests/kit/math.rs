//! The kit's numbers, against wide integers and `libm`.

use std::f64::consts::TAU;

use vblank_kit::prelude::*;

/// Bit patterns of every size, with the edges of each power of two.
fn samples() -> Vec<i32> {
    let mut dice = fastrand::Rng::with_seed(1);
    let edges = (0..31).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    let random: Vec<i32> = (0..90).map(|i| dice.i32(0..) >> (i % 30)).collect();
    let sizes = edges.chain(random).chain([i32::MAX]);
    sizes
        .flat_map(|size| [size, -size])
        .chain([i32::MIN])
        .collect()
}

fn pairs() -> Vec<(i32, i32)> {
    let all = samples();
    all.iter()
        .flat_map(|&a| all.iter().map(move |&b| (a, b)))
        .collect()
}

fn raw(x: i32, y: i32) -> Vec2 {
    vec2(Fx::from_bits(x), Fx::from_bits(y))
}

#[test]
fn products_and_quotients_round_toward_zero() {
    for (a, b) in pairs() {
        let (wide_a, wide_b) = (i64::from(a), i64::from(b));
        let (a, b) = (Fx::from_bits(a), Fx::from_bits(b));
        assert_eq!(
            (a * b).to_bits(),
            (wide_a * wide_b / 65_536) as i32,
            "{a:?} * {b:?}"
        );
        if b != 0 {
            assert_eq!(
                (a / b).to_bits(),
                ((wide_a << 16) / wide_b) as i32,
                "{a:?} / {b:?}"
            );
        }
    }
}

#[test]
fn integers_stand_on_either_side() {
    let a = fx(1.5);
    assert_eq!([a + 2, 2 + a, a - 2, 2 - a], [3.5, 3.5, -0.5, 0.5].map(fx));
    assert_eq!(
        [a * 2, 2 * a, a / 2, 3 / a, (a + 3) % 2],
        [3.0, 3.0, 0.75, 2.0, 0.5].map(fx)
    );
    assert_eq!(
        [a > 1, 2 > a, a <= 1, a + a == 3, 3 != a + a],
        [true, true, false, true, false]
    );
    assert_eq!(
        [a.min(1), a.max(2), a.clamp(-1, fx(1.25))],
        [1.0, 2.0, 1.25].map(fx)
    );
    assert_eq!(xy(1, 2) * 2 + fx(0.5) * xy(2, 4), xy(3, 6));
}

#[test]
fn an_integer_of_any_size_meets_an_fx_exactly() {
    assert!(xy(0, 0).distance(xy(150, 200)) < 100_000);
    for (bits, whole) in pairs() {
        let (number, a, b) = (Fx::from_bits(bits), i64::from(bits), i64::from(whole) << 16);
        let order = [a < b, a <= b, a == b, a >= b, a > b];
        let (x, n) = (number, whole);
        assert_eq!([x < n, x <= n, x == n, x >= n, x > n], order);
        assert_eq!([n > x, n >= x, n == x, n <= x, n < x], order);
        let check = |exact: i128, found: &dyn Fn() -> Fx| {
            if let Ok(exact) = i32::try_from(exact) {
                assert_eq!(found().to_bits(), exact, "{x:?} and {n}");
            }
        };
        let (a, b) = (i128::from(a), i128::from(b));
        check(a.min(b), &|| x.min(n));
        check(a.max(b), &|| x.max(n));
        check(a + b, &|| x + n);
        check(a - b, &|| x - n);
        if a != 0 {
            check((b << 16) / a, &|| n / x);
        }
        if b != 0 {
            check(a % b, &|| x % n);
        }
    }
}

#[test]
fn nearness_is_exact_for_any_reach() {
    assert!(xy(100, 50).near(xy(100, 2950), 30_000) && xy(0, 0).near(xy(9, 9), 100_000));
    assert_eq!(xy(0, 2900).limited(30_000), xy(0, 2900));
    assert!(Circle::new(xy(0, 0), 20_000).hits(Circle::new(xy(0, 2900), 20_000)));
    let (all, mut dice) = (samples(), fastrand::Rng::with_seed(2));
    for _ in 0..20_000 {
        let [x, y, u, v, reach] = [0; 5].map(|_| all[dice.usize(..all.len())]);
        let [across, down] = [(x, u), (y, v)].map(|(a, b)| i128::from(a) - i128::from(b));
        let expected = across.pow(2) + down.pow(2) < i128::from(reach.max(0)).pow(2);
        assert_eq!(raw(x, y).near(raw(u, v), Fx::from_bits(reach)), expected);
    }
}

#[test]
fn a_vector_of_any_size_takes_a_new_length_to_within_a_step() {
    for (x, y) in pairs()
        .into_iter()
        .step_by(5)
        .filter(|&pair| pair != (0, 0))
    {
        let (scaled, whole) = (raw(x, y).with_length(700), libm::hypot(x.into(), y.into()));
        for (found, part) in [(scaled.x, x), (scaled.y, y)] {
            let error = f64::from(found.to_bits()) - f64::from(part) / whole * 700.0 * 65_536.0;
            assert!(error.abs() < 1.1, "({x}, {y}) is out by {error}");
        }
    }
}

#[test]
fn a_share_of_a_half_turn_is_clockwise() {
    assert_eq!(Angle::degrees(180.0) * fx(0.5), Angle::degrees(90.0));
    assert_eq!(Angle::degrees(-90.0) * fx(0.5), Angle::degrees(-45.0));
    assert_eq!(Angle::RIGHT.lerp(Angle::LEFT, fx(0.5)), Angle::DOWN);
    assert_eq!(
        Angle::RIGHT.toward(Angle::LEFT, Angle::QUARTER),
        Angle::DOWN
    );
}

#[test]
fn rounding_agrees_with_floats() {
    for number in samples().into_iter().map(Fx::from_bits) {
        let float = number.to_f64();
        let expected = [float.floor(), float.ceil(), (float + 0.5).floor()];
        assert_eq!(
            [number.floor(), number.ceil(), number.round()].map(f64::from),
            expected
        );
        assert_eq!(fx(float), number);
    }
}

#[test]
#[should_panic = "an Fx holds -32768 to 32767.99998"]
fn a_literal_out_of_range_is_refused() {
    fx(32_768.0);
}

#[test]
fn roots_and_lengths_are_exact() {
    for (x, y) in pairs() {
        let squared = i128::from(x).pow(2) + i128::from(y).pow(2);
        let expected = squared.isqrt().min(i32::MAX.into()) as i32;
        assert_eq!(raw(x, y).length().to_bits(), expected, "({x}, {y})");
    }
    let squares = (1..46_341).flat_map(|root| [root * root - 1, root * root]);
    for bits in samples()
        .into_iter()
        .filter(|&bits| bits >= 0)
        .chain(squares)
    {
        let expected = (i64::from(bits) << 16).isqrt() as i32;
        assert_eq!(Fx::from_bits(bits).sqrt().to_bits(), expected, "{bits}");
    }
}

#[test]
fn distances_do_not_overflow_in_a_large_world() {
    let (here, there) = (xy(100, 200), xy(18_100, 24_200));
    assert_eq!(here.distance(there), 30_000);
    assert!(!here.near(there, 8));
    assert!(here.near(xy(3100, 4200), 5001) && !here.near(xy(3100, 4200), 5000));
    assert!(here.toward(there, 5).near(xy(103, 204), fx(0.001)));
    assert_eq!(here.toward(xy(103, 204), 5), xy(103, 204));
}

#[test]
fn every_sine_is_within_two_steps() {
    for angle in (0..=u16::MAX).map(Angle::from_bits) {
        let radians = f64::from(angle.to_bits()) / 65_536.0 * TAU;
        assert!(
            (angle.sin().to_f64() - libm::sin(radians)).abs() < 1.0 / 32_768.0,
            "{angle:?}"
        );
        assert!(
            (angle.cos().to_f64() - libm::cos(radians)).abs() < 1.0 / 32_768.0,
            "{angle:?}"
        );
    }
    let headings = [Angle::RIGHT, Angle::DOWN, Angle::LEFT, Angle::UP];
    assert_eq!(
        headings.map(Angle::direction),
        [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP]
    );
}

#[test]
fn arctangents_are_within_one_step() {
    for (x, y) in pairs() {
        let exact = libm::atan2(y.into(), x.into()) / TAU * 65_536.0;
        let error = (f64::from(raw(x, y).angle().to_bits()) - exact).rem_euclid(65_536.0);
        assert!(
            error.min(65_536.0 - error) < 1.0,
            "({x}, {y}) is out by {error}"
        );
    }
    assert_eq!(xy(-7, -7).angle(), Angle::degrees(225.0));
}

#[test]
fn angles_turn_the_shorter_way() {
    let [a, b, step] = [337.5, 45.0, 45.0].map(Angle::degrees);
    assert_eq!(a.toward(b, step), Angle::degrees(22.5));
    assert_eq!(a.toward(b, step * 2), b);
    assert_eq!(b.toward(a, step), Angle::ZERO);
    assert_eq!(a.lerp(b, fx(0.5)), Angle::degrees(11.25));
    assert_eq!(
        [Angle::turns(-1, 4), Angle::turns(100_003, 4)],
        [Angle::UP; 2]
    );
    assert_eq!(
        [22.0, 23.0, 337.0, 338.0].map(|d| Angle::degrees(d).sector(8)),
        [0, 1, 7, 0]
    );
    assert_eq!(xy(3, 1).rotated(Angle::QUARTER), xy(-1, 3));
    assert_eq!(xy(3, 1).perpendicular(), xy(-1, 3));
}

#[test]
fn a_box_holds_its_top_left_edges_only() {
    let rect = Rect::new(-4, 2, 10, 20);
    assert!(rect.contains(xy(-4, 2)) && rect.contains(xy(6, 22) - raw(1, 1)));
    for outside in [xy(6, 2), xy(0, 22), xy(-4, 2) - raw(1, 0), xy(0, -30_000)] {
        assert!(!rect.contains(outside), "{outside:?}");
    }
    assert_eq!(Rect::around(xy(1, 12), rect.size), rect);
    assert_eq!(Rect::standing(rect.feet(), rect.size), rect);
    assert_eq!(
        [rect.grown(2), rect.grown(-6)],
        [Rect::new(-6, 0, 14, 24), Rect::new(1, 8, 0, 8)]
    );
}

#[test]
fn easings_have_their_shapes_and_exact_ends() {
    use Ease::*;
    let quarter_way = [0.25, 0.0625, 0.4375, 0.156_25, -0.064, 0.817];
    for (ease, expected) in [Linear, In, Out, InOut, WindUp, Overshoot]
        .into_iter()
        .zip(quarter_way)
    {
        assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|t| ease.at(fx(t))), [0, 0, 1, 1]);
        assert!(
            (ease.after(1, 4).to_f64() - expected).abs() < 0.001,
            "{ease:?}"
        );
        assert_eq!(ease.after(0, 0), 1);
    }
}

#[test]
fn random_ranges_are_even_and_keep_to_their_ends() {
    let mut dice = Rng::default();
    let (mut open, mut closed) = ([0; 6], [0; 6]);
    for _ in 0..30_000 {
        open[(dice.range(-3..3) + 3) as usize] += 1;
        closed[usize::from(dice.range(250..=255_u8) - 250)] += 1;
        let speed = dice.range(fx(0.5)..fx(0.75));
        assert!(speed >= fx(0.5) && speed < fx(0.75));
        assert!(dice.wobble(Angle::from_bits(3)).signed().abs() <= 3);
    }
    // Four standard deviations.
    assert!(
        open.iter()
            .chain(&closed)
            .all(|count| (4740..5260).contains(count))
    );
    assert_eq!(dice.clone().range(0..=u32::MAX), dice.bits());
    assert_eq!(dice.range(7..=7), 7);
    assert!((2300..2700).contains(&(0..10_000).filter(|_| dice.percent(25)).count()));
}

#[test]
#[should_panic = "empty range"]
fn an_empty_range_faults() {
    Rng::default().range(5..5);
}

#[test]
fn seeds_and_streams_do_not_share_numbers() {
    let streams = [
        Rng::new(0),
        Rng::new(1),
        Rng::new(2),
        Rng::decoration(0),
        Rng::decoration(1),
    ];
    let draws = streams
        .into_iter()
        .flat_map(|mut dice| (0..1000).map(move |_| dice.bits()));
    assert_eq!(draws.collect::<std::collections::HashSet<_>>().len(), 5000);
    assert_eq!(Rng::default(), Rng::new(0));
}

#[test]
fn a_shuffle_reaches_every_order_evenly() {
    let mut dice = Rng::new(3);
    let mut counts = std::collections::HashMap::new();
    for _ in 0..6000 {
        let mut cards = [0, 1, 2];
        dice.shuffle(&mut cards);
        *counts.entry(cards).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 6);
    assert!(
        counts.values().all(|count| (880..1120).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn numbers_are_shown_as_rust_shows_floats() {
    use vblank_kit::{Format, Show, Sink};

    #[derive(Data)]
    struct Line(Pool<u8, 40>);

    #[cart]
    impl Sink for Line {
        fn put(&mut self, byte: u8) {
            self.0.push(byte);
        }
    }

    fn shown(value: impl Show, format: Format) -> String {
        let mut line = Line(Pool::default());
        value.show(&mut line, format);
        String::from_utf8(line.0.as_slice().to_vec()).unwrap()
    }

    for number in samples()
        .into_iter()
        .map(Fx::from_bits)
        .chain([0.5, 1.5, 2.5, 0.375].map(fx))
    {
        for places in [0, 1, 2, 9] {
            let left = Format::from_macro(9, Some(places), 10, ' ', Some(0), [false; 3]);
            let expected = format!("{:<9.*}", places.into(), number.to_f64());
            assert_eq!(shown(number, left), expected);
        }
    }
    assert_eq!(shown(vec2(3, fx(-0.999)), Format::PLAIN), "(3.00, -1.00)");
    assert_eq!(widening_mul(-3, 0x4000_0001), (0x3fff_fffd, -1));
}

/// Players' replays depend on these.
#[test]
fn every_sine_and_the_random_streams_are_frozen() {
    let sines = (0..=u16::MAX).map(|bits| Angle::from_bits(bits).sin().to_bits() as u32);
    let hash = sines.fold(0_u32, |hash, sine| hash.wrapping_mul(31).wrapping_add(sine));
    assert_eq!(hash, 0xac40_0000);
    let first = |mut dice: Rng| [0; 3].map(|_| dice.bits());
    assert_eq!(first(Rng::new(7)), [0x12ea_ec12, 0xae6a_b5c2, 0x6f09_1601]);
    assert_eq!(
        first(Rng::decoration(7)),
        [0x1914_ae90, 0x376b_fa47, 0xb0fa_2aae]
    );
}
