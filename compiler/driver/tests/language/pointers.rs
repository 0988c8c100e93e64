//! Function pointers, made by cart code and by the host.

use crate::oracle::{Case, agree, boot, frame_bound, game, mix, refused, run, scripts_agree};
use vblank_kit::prelude::*;

#[cart]
fn double(number: i32) -> i32 {
    number.wrapping_mul(2)
}

#[cart]
#[inline]
fn halve(halve: i32) -> i32 {
    halve / 2
}

#[cart]
fn total(numbers: &[i32], start: i32) -> i32 {
    numbers.iter().fold(start, |all, it| all ^ it)
}

#[derive(Data, Clone, Copy)]
struct Actor {
    place: i32,
    think: fn(&mut Actor, i32),
}

#[cart]
impl Actor {
    fn walk(&mut self, by: i32) {
        self.place ^= by;
        self.think = Self::rest;
    }

    fn rest(&mut self, by: i32) {
        if by & 1 == 0 {
            self.think = leap;
        }
    }
}

#[cart]
fn leap(actor: &mut Actor, by: i32) {
    (actor.place, actor.think) = (by / 3, Actor::walk);
}

/// Only the host has a pointer to this.
#[cart]
fn wake(actor: &mut Actor, _: i32) {
    *actor = Actor {
        place: 5,
        think: Actor::walk,
    };
}

impl Default for Actor {
    fn default() -> Self {
        Self {
            place: 1,
            think: wake,
        }
    }
}

const EASINGS: [fn(i32) -> i32; 3] = [double, halve, double];
static NAMED: &[(&str, Option<fn(i32) -> i32>)] = &[("half", Some(halve)), ("none", None)];
asset!(MADE: Table<fn(i32) -> i32> = Vec::from_iter(EASINGS.into_iter().rev().skip(1)));

agree! {
    fn a_pointer_is_called_where_it_is_made(a, b) {
        fn picked(n: i32) -> i32 { n ^ 5 }
        fn unpicked(n: i32) -> i32 { n >> 1 }
        #[inline(always)]
        fn pick(n: i32) -> fn(i32) -> i32 { if n > 0 { picked } else { unpicked } }
        pick(a)(b)
    }

    fn tables(a, b) {
        let named = NAMED[b as usize & 1].1.map_or(7, |ease| ease(a));
        let found = EASINGS.into_iter().enumerate().any(|(at, ease)| ease(a) == at as i32);
        mix([found as i32, EASINGS[a as u32 as usize % 4](b), named, EASINGS.iter().fold(a, |it, ease| ease(it))])
    }

    fn coercions(a, b) {
        fn negate(number: i32) -> i32 { -number }
        fn twice(change: fn(i32) -> i32, number: i32) -> i32 { change(change(number)) }
        fn choose(number: i32) -> fn(i32) -> i32 { match number { 0 => negate, 1 => return double, _ => halve } }
        let (either, all) = (if a < b { double } else { halve }, [negate, halve]);
        let sum: fn(&[i32], i32) -> i32 = total;
        mix([either(a), all[b as usize & 1](a), twice(negate, b), choose(a)(b), (halve as fn(i32) -> i32)(a), sum(&[a, 3], b), Some(a).map(either).unwrap()])
    }

    fn the_pointer_is_read_before_the_arguments(a, b) {
        let mut change: fn(i32) -> i32 = double;
        let first = change({ change = halve; a });
        let mut swap = |number| { let old = change; change = EASINGS[b as usize & 1]; old(number) };
        mix([first, swap(a), swap(b)])
    }

    fn actors_that_choose_what_they_do_next(a, b) {
        let mut actors = Pool::<Actor, 3>::default();
        actors.push(Actor::default());
        actors.push(Actor { place: b, think: leap });
        for turn in 0..5 {
            for actor in &mut actors {
                (actor.think)(actor, a >> turn);
            }
        }
        actors[0].place ^ actors[1].place / 2
    }
}

scripts_agree! {
    async fn a_script_keeps_one(case) {
        let ease = EASINGS[case.a as usize & 1];
        frame().await;
        case.result = ease(case.b);
    }
}

#[test]
fn a_recipe_can_make_a_table_of_them() {
    let game = game!(|case| case.result = MADE[case.a as usize](case.b););
    let console = boot(game, &Default::default());
    assert_eq!(
        [0, 1].map(|at| run(&console, at, 10)),
        [Ok((5, 0)), Ok((20, 0))]
    );
}

#[test]
fn a_call_costs_as_much_as_the_dearest_function_of_its_type() {
    #[cart]
    fn cheap(case: &mut Case) {
        case.result += 1;
    }
    #[cart]
    fn dear(case: &mut Case) {
        (0..1000).for_each(|it| case.result = mix([case.result, it]));
    }
    #[cart]
    fn dearer(number: i32) -> i32 {
        (0..9000).fold(number, |all, it| mix([all, it]))
    }
    const STEPS: [fn(&mut Case); 2] = [cheap, dear];
    let direct = frame_bound(game!(|case| frame().await; dear(case);));
    let chosen = frame_bound(game!(|case|
        let _unused: fn(i32) -> i32 = dearer;
        frame().await;
        STEPS[case.a as usize](case);
    ));
    assert!((direct..direct + 30).contains(&chosen), "{chosen} {direct}");
}

#[test]
fn the_host_may_point_only_to_cart_functions() {
    fn wrapper(number: i32) -> i32 {
        double(number) + 1
    }
    const WRAPPED: [fn(i32) -> i32; 2] = [double, wrapper];
    const CLOSURES: [fn(i32) -> i32; 1] = [|it| it + 1];
    #[cart]
    fn both(number: i32) -> i32 {
        WRAPPED[1](number)
    }
    #[cart]
    fn closure(number: i32) -> i32 {
        CLOSURES[0](number)
    }
    for (game, code) in [
        (game!(|case| both(case.a);), "WRAPPED[1]"),
        (game!(|case| closure(case.a);), "CLOSURES[0]"),
    ] {
        let error = game.build(&Default::default()).unwrap_err().to_string();
        assert!(error.contains("point to a `#[cart]`"), "{error}");
        assert!(error.contains(code), "{error}");
    }
}

mod decoys {
    use vblank_kit::prelude::*;

    fn seed() -> u32 {
        42
    }

    #[cart]
    pub fn pointed_to() -> u32 {
        let pointer: fn() -> u32 = seed;
        pointer()
    }

    #[cart]
    pub fn only_in_a_table() -> u32 {
        seed() + 1
    }
}

#[test]
fn a_pointer_leads_to_what_rust_would_call() {
    const TABLE: [fn() -> u32; 1] = [decoys::only_in_a_table];
    refused(
        game!(|_case| decoys::pointed_to();),
        "pointers only to",
        "let pointer: fn() -> u32",
    );
    refused(game!(|_case| TABLE[0]();), "Rust calls `", "seed() + 1");
}

#[test]
fn a_pointer_cannot_lead_to_its_own_caller() {
    #[cart]
    fn again(case: &mut Case) {
        AGAIN[0](case);
    }
    const AGAIN: [fn(&mut Case); 1] = [again];
    refused(game!(|case| again(case);), "running already", "AGAIN[0](");
}

#[test]
fn a_pointer_that_is_not_data_is_refused() {
    #[cart]
    fn apply(change: fn(Option<&i32>) -> i32) -> i32 {
        change(None)
    }
    #[cart]
    fn borrowing() -> i32 {
        fn first(number: Option<&i32>) -> i32 {
            *number.unwrap_or(&1)
        }
        apply(first)
    }
    #[cart]
    fn beside_a_closure() -> i32 {
        let pair: (fn(i32) -> i32, _) = (double, || 1);
        (pair.0)((pair.1)())
    }
    refused(game!(|_case| borrowing();), "cannot hold", "apply(first)");
    refused(
        game!(|_case| beside_a_closure();),
        "cannot hold",
        "let pair:",
    );
}

#[test]
fn a_parameter_may_refer_to_its_own_type() {
    #[derive(Data)]
    enum Rule {
        Not(&'static Rule),
        Is(i32),
    }
    #[cart]
    fn depth<'a>(rule: &'a Rule) -> i32 {
        match rule {
            Rule::Not(_) => -1,
            Rule::Is(number) => *number,
        }
    }
    const DEPTHS: [fn(&Rule) -> i32; 1] = [depth];
    let game = game!(|case| case.result = DEPTHS[0](&Rule::Not(&Rule::Is(2))) * DEPTHS[0](&Rule::Is(case.a)););
    assert_eq!(run(&boot(game, &Default::default()), 4, 0), Ok((-4, 0)));
}

#[test]
#[ignore = "waits ten seconds"]
fn a_function_that_neither_answers_nor_ends_is_refused() {
    fn asleep() {
        loop {
            std::thread::park();
        }
    }
    const STUCK: [fn(); 1] = [asleep];
    let error = game!(|_case| STUCK[0]();).build(&Default::default());
    assert!(error.unwrap_err().to_string().contains("point to a"));
}

#[test]
fn a_plain_function_that_calls_a_pointer_is_no_blank() {
    fn forgotten(ease: fn(i32) -> i32) -> i32 {
        ease(1)
    }
    type Trial = fn(fn(i32) -> i32) -> i32;
    const TRIALS: [Trial; 1] = [forgotten];
    let game = game!(|case|
        case.result = TRIALS[0](double);
    );
    let error = game.build(&Default::default()).unwrap_err().to_string();
    assert!(error.contains("point to a `#[cart]` function"), "{error}");
}
