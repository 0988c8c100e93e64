//! Loop bounds and budgets.

use crate::oracle::{Case, boot, build, frame_bound, game, mix, refused, run};
use vblank_kit::Cartridge;
use vblank_kit::prelude::*;

#[cart]
#[inline(never)]
fn spin(times: i32) -> i32 {
    let mut total = 0;
    for turn in 0..times {
        total = mix([total, turn]);
    }
    total
}

fn trips(game: Cartridge) -> Vec<u32> {
    let rom = build(
        game,
        &vblank_kit::BuildOptions {
            skip_pass: Some("all".into()),
            ..Default::default()
        },
    );
    let ours = rom
        .manifest()
        .loop_bounds
        .iter()
        .filter(|each| each.place.as_ref().unwrap().file.ends_with("bounds.rs"));
    let mut trips: Vec<_> = ours.map(|each| each.trips).collect();
    trips.sort_unstable();
    trips
}

#[test]
fn each_call_has_the_bound_of_its_own_arguments() {
    const COUNTS: [i32; 3] = [4, 40, 9];
    let game = game!(|case|
        case.result = spin(12) ^ spin(case.a.min(300)) ^ spin(COUNTS[case.b as usize]) ^ spin(case.b & 7) ^ spin(12);
    );
    assert_eq!(trips(game), [7, 12, 40, 300]);
}

#[test]
fn calls_that_multiply_with_their_depth_share_code() {
    macro_rules! levels {
        ($last:ident) => {
            #[cart]
            fn $last(number: i32, _: i32) -> i32 {
                spin(number % 9)
            }
        };
        ($this:ident $next:ident $($rest:ident)*) => {
            #[cart]
            fn $this(number: i32, dice: i32) -> i32 {
                match dice & 3 {
                    0 => $next(number * 4, dice >> 2),
                    1 => $next(number * 4 + 1, dice >> 2),
                    2 => $next(number * 4 + 2, dice >> 2),
                    _ => $next(number * 4 + 3, dice >> 2),
                }
            }
            levels!($next $($rest)*);
        };
    }
    levels!(l0 l1 l2 l3 l4 l5 l6 l7 l8 l9 l10 l11 l12 l13 l14);
    let game = game!(|case| case.result = l0(1, case.a););
    let console = boot(game, &Default::default());
    for dice in [0, 0x123_4567, -1] {
        assert_eq!(run(&console, dice, 0), Ok((l0(1, dice), 0)));
    }
}

#[test]
fn a_random_count_has_the_bound_of_its_range() {
    let game = game!(|case|
        let mut dice = Rng::new(case.a as u32);
        case.result = spin(dice.range(4..=8)) ^ spin(dice.range(0..20));
    );
    assert_eq!(trips(game), [8, 19]);
}

#[test]
fn a_loop_that_passes_its_stated_bound_faults() {
    let game = game!(|case|
        #[bound(3)]
        for _ in 0..case.a {
            case.result += 1;
        }
        #[bound(4)]
        while case.b > 0 {
            case.b -= 1;
        }
        #[bound(2)]
        loop {
            case.result += 1;
            if case.result >= 4 {
                break;
            }
        }
    );
    let console = boot(game, &Default::default());
    assert_eq!(run(&console, 3, 4), Ok((4, 0)));
    assert_eq!(run(&console, 2, 0), Ok((4, 0)));
    for (a, b, bound) in [(4, 0, 3), (3, 5, 4), (1, 0, 2)] {
        let fault = run(&console, a, b).unwrap_err();
        assert!(
            fault.contains(&format!("#[bound({bound})]")) && fault.contains("bounds.rs:"),
            "{fault}"
        );
    }
}

#[test]
fn a_loop_with_no_known_count_is_refused() {
    refused(
        game!(|case| frame().await; case.result = spin(case.a);),
        "how often this loop runs is not known",
        "for turn in 0..times",
    );
}

#[test]
fn a_script_loop_that_may_not_wait_is_refused() {
    #[cart]
    async fn idle(case: &mut Case) {
        'idle: loop {
            wait(case.a as u32).await;
            if case.b == 0 {
                break 'idle;
            }
        }
    }
    refused(
        game!(|case| idle(case).await;),
        "can go round without an `.await`",
        "'idle: loop",
    );
}

#[test]
fn a_loop_with_no_bound_runs_unproven() {
    #[cart]
    fn digits(mut number: i32) -> i32 {
        let mut count = 0;
        while number > 0 {
            (number, count) = (number / 10, count + 1);
        }
        count
    }
    let game = game!(|case| frame().await; case.result = digits(case.a););
    refused(game, "this loop has no bound", "while number > 0");
    let lenient = vblank_kit::BuildOptions {
        allow_unproven: true,
        ..Default::default()
    };
    assert_eq!(run(&boot(game, &lenient), 7_000, 0), Ok((4, 1)));

    let at_start = game!(|case| case.result = digits(case.a); frame().await;);
    assert_eq!(
        run(&boot(at_start, &Default::default()), 7_000, 0),
        Ok((4, 1))
    );
}

#[test]
fn a_loop_that_would_hang_start_up_is_refused() {
    #[cart]
    fn for_ever(case: &mut Case) {
        'ever: loop {
            case.result += 1;
            continue 'ever;
        }
    }
    #[cart]
    async fn title() {
        while !pad(0).pressed(Button::Start) {}
    }
    refused(
        game!(|case| for_ever(case); frame().await;),
        "has no bound",
        "'ever: loop",
    );
    refused(
        game!(|_case| title().await; frame().await;),
        "without an `.await`",
        "while !pad",
    );
}

#[test]
fn no_frame_is_charged_for_start_up() {
    let game = game!(|case|
        let first = spin(900_000);
        if case.a < 0 {
            return;
        }
        for _ in 0..3 {
            case.result += first;
            frame().await;
        }
    );
    assert!(frame_bound(game) < 100);
    let console = boot(game, &Default::default());
    assert_eq!(run(&console, 0, 0), Ok((spin(900_000).wrapping_mul(3), 3)));
    assert_eq!(run(&console, -1, 0), Ok((0, 0)));
}

#[test]
fn a_difference_a_guard_and_a_changed_local_bound_a_loop() {
    #[cart]
    fn natural(case: &mut Case) {
        for y in case.a - 1..=case.a + 1 {
            case.result ^= y;
        }
        let (at, reach) = (case.b as usize, case.a as usize & 3);
        for x in at.saturating_sub(reach)..(at + reach).min(5_000) {
            case.result ^= x as i32;
        }
        let (lives, mut count) = (case.a, 7);
        if lives < 10 {
            case.result ^= spin(lives);
        }
        assert!(lives >= 0 && lives <= 12);
        if case.b > 0 {
            count = 20;
        }
        case.result ^= spin(lives) ^ spin(count) ^ spin(case.b.clamp(-30, 4).unsigned_abs() as i32);
    }
    assert_eq!(trips(game!(|case| natural(case);)), [3, 6, 9, 12, 20, 30]);
}

#[test]
fn a_local_in_a_loop_over_a_chain_bounds_another() {
    let game = game!(|case| for side in (0..4).chain([9]) {
        let mut count = 7;
        if side > case.a {
            count = 20;
        }
        case.result ^= spin(count);
    });
    assert_eq!(trips(game).last(), Some(&20));
}

#[test]
fn an_iterator_that_is_assigned_costs_others_no_bound() {
    let game = game!(|case|
        let mut first = (0..4).rev();
        if case.a > 0 {
            first = (0..2).rev();
        }
        let mut second = (0..case.a & 7).peekable();
        second.peek();
        case.result = first.next().unwrap_or(0) + second.sum::<i32>();
    );
    assert_eq!(trips(game).last(), Some(&7));
}

#[test]
fn an_index_into_an_array_bounds_a_loop() {
    let game = game!(|case|
        frame().await;
        let numbers = [case.b; 16];
        for at in 0..case.a as usize {
            case.result ^= numbers[at];
        }
    );
    assert!(frame_bound(game) < 400);
}

#[test]
fn a_count_that_has_only_its_types_range_is_pointed_out() {
    let game =
        game!(|case| frame().await; for _ in 0..case.a as u8 { case.result ^= spin(9_000); });
    let error = game.build(&Default::default()).unwrap_err().to_string();
    assert!(error.contains("as many as a `u8` can count"), "{error}");
}

#[test]
fn showing_a_map_is_charged_by_its_size() {
    asset!(ROOM: Map = Tiles::new(8).tile('#', Picture::filled(8, 8, Color::WHITE)).map("##\n##").editable());
    let game = game!(|_case| frame().await; Layer::BACK.show(ROOM, Style::SCREEN););
    assert!(frame_bound(game) < 150);
}

#[test]
fn a_change_that_comes_round_again_bounds_nothing() {
    #[cart]
    fn growing(case: &mut Case) {
        let mut grown = 1;
        for _ in 0..3 {
            case.result ^= spin(grown);
            grown = case.a;
        }
    }
    #[cart]
    fn moved(case: &mut Case) {
        for moving in case.a..({
            case.a = case.b;
            case.a + 1
        }) {
            case.result ^= moving;
        }
    }
    let message = "how often this loop runs is not known";
    refused(
        game!(|case| frame().await; growing(case);),
        message,
        "for turn in",
    );
    refused(
        game!(|case| frame().await; moved(case);),
        message,
        "for moving in",
    );
}

#[test]
fn a_bound_on_a_statement_is_for_the_loops_that_it_calls() {
    let game = game!(|case|
        frame().await;
        #[bound(5)]
        let odd = (0..case.a).filter(|number| mix([*number; 9]) & 1 == 1).count();
        #[bound(8)]
        let spun = spin(case.b);
        case.result = odd as i32 ^ spun;
    );
    let console = boot(game, &Default::default());
    assert!(run(&console, 5, 8).is_ok());
    assert!(run(&console, 6, 8).unwrap_err().contains("#[bound(5)]"));
    assert!(run(&console, 5, 9).unwrap_err().contains("#[bound(8)]"));
}

#[test]
fn text_from_anywhere_is_no_longer_than_the_longest() {
    #[cart]
    #[inline(never)]
    fn spaces(text: &mut &str) -> i32 {
        text.bytes().filter(|byte| *byte == b' ').count() as i32 + (*text == text.trim()) as i32
    }
    const LONG: &str =
        "Welcome, hero! The dungeon is very deep, and the forest where you were born is burning.";
    let game = game!(|case|
        frame().await;
        let mut text = "Hello there";
        case.result = spaces(&mut text);
        text = LONG;
        case.result = case.result * 100 + spaces(&mut text);
        log!("{text}");
    );
    assert!(frame_bound(game) < 40_000);
    assert_eq!(run(&boot(game, &Default::default()), 0, 0), Ok((216, 1)));
}

#[test]
fn a_frame_is_charged_only_its_steps_of_work_that_is_spread() {
    use vblank_kit::work::{pause, spread};

    /// Tries each of 40 placements of a piece, and of the next after each.
    #[cart]
    async fn search(case: &mut Case) {
        let mut best = i32::MIN;
        for first in 0..40 {
            for second in 0..40 {
                let worth = spin(200) ^ mix([first, second, case.a]);
                if worth > best {
                    (best, case.result) = (worth, first);
                }
                pause().await;
            }
        }
    }
    let game = game!(|case| spread(case, 100, search).await;);
    let mut case = Case::default();
    let frames = crate::oracle::frames_of(spread(&mut case, 100, search));
    assert_eq!(
        run(&boot(game, &Default::default()), 0, 0),
        Ok((case.result, frames))
    );
    let at_once = frame_bound(game!(|case| frame().await; case.result = spin(200);));
    assert_eq!(frames, 16);
    assert!(frame_bound(game) < 100 * (at_once + 150));
}

#[test]
fn a_broken_budget_shows_its_dearest_loop() {
    #[cart]
    #[budget(1_000)]
    fn dear(number: i32) -> i32 {
        spin(2_048) ^ number
    }
    let error = refused(
        game!(|case| case.result = dear(case.a);),
        "1,000",
        "fn dear(",
    );
    assert!(
        error.contains("2,048 × ") && error.contains("for turn in"),
        "{error}"
    );
}

#[test]
fn a_slow_frame_is_refused_unless_the_proof_is_waived() {
    let game = game!(|case| frame().await; case.result = spin(900_000););
    refused(game, "1,000,000", "for turn in 0..times");
    let lenient = vblank_kit::BuildOptions {
        allow_unproven: true,
        ..Default::default()
    };
    assert!(game.build(&lenient).unwrap().warnings[0].contains("900,000 × "));

    #[cart(main, id = "slow", frame_proof = "waived")]
    async fn slow(case: &mut Case) {
        frame().await;
        case.result = spin(900_000);
    }
    assert!(!vblank_rom::prove(&build(cartridge(), &Default::default())).is_proven());
}

#[test]
fn a_broken_budget_is_reported_at_its_function_even_if_that_begins_in_the_kit() {
    #[cart]
    #[budget(10)]
    fn total(numbers: &Pool<i32, 50>) -> i32 {
        let mut sum = 0;
        for number in numbers {
            sum += *number;
        }
        sum
    }
    let game = game!(|case|
        let mut numbers = Pool::default();
        numbers.push(case.a);
        case.result = total(&numbers);
    );
    let error = refused(game, "its budget is 10", "fn total(");
    assert!(!error.contains("list.rs"), "{error}");
}
