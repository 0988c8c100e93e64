//! "Closure types" and "Closure expressions".

use super::{Card, spend};
use crate::oracle::{Case, agree, compare, game, mix, refused, scripts_agree};
use vblank_kit::prelude::*;

#[derive(Data)]
struct Hand {
    card: Card,
    spot: (i32, i32),
    best: Option<i32>,
}

#[cart]
impl Hand {
    fn new(a: i32, b: i32) -> Self {
        Self {
            card: Card(a),
            spot: (a, b),
            best: None,
        }
    }

    fn total(&self) -> i32 {
        self.card.0 ^ self.spot.1
    }
}

#[cart]
fn swapped<T>(mut first: T, second: T) -> (T, T) {
    let take = || first;
    first = second;
    (take(), first)
}

#[cart]
fn same<F: Fn(i32) -> i32>(function: F) -> F {
    function
}

#[cart]
fn each(items: impl Iterator<Item = i32>, mut visit: impl FnMut(i32)) {
    items.for_each(|item| visit(item));
}

#[cart]
async fn until(is_done: impl Fn() -> bool) {
    for _ in 0..3 {
        if !is_done() {
            frame().await;
        }
    }
}

#[cart]
fn twice(once: impl FnOnce() -> i32 + Copy) -> i32 {
    mix([once(), once()])
}

#[cart]
fn is_sound(card: Card) -> bool {
    spend(card) != 12_345
}

agree! {
    // type.closure.call.fn-once
    fn a_copy_closure_that_is_called_once_is_copied(a, _b) {
        let mut count = a % 9;
        twice(move || { count += 1; count })
    }

    fn a_closure_that_borrows_mutably_is_moved_into_another(a, b) {
        let mut total = a;
        let mut add = |n: i32| total ^= n;
        add(1);
        let feed = || each([b, 4].into_iter(), add);
        feed();
        total
    }

    fn a_move_that_never_runs_is_a_capture(a, b) {
        const IS_LOUD: bool = false;
        let (mut first, mut second, mut third) = (Card(a), Card(b), Card(a ^ b));
        let asserted = || { let value = first.0; debug_assert!(is_sound(first)); value };
        let branched = || if IS_LOUD { spend(second) } else { second.0 };
        let nested = || { let value = third.0; let _later = || third; value };
        let around = || branched();
        (first, second, third) = (Card(1), Card(2), Card(3));
        mix([asserted(), around(), nested(), first.0, second.0, third.0])
    }

    fn a_mutable_reference_can_be_moved_in(a, b) {
        let (mut one, mut other) = ([a, 1], [b, 2]);
        let mut chosen = &mut one;
        let change = || { let seen = &chosen; let by = seen[1]; for cell in chosen { *cell ^= by; } };
        chosen = &mut other;
        change();
        chosen[1] += 1;
        mix([one[0], one[1], other[0], other[1]])
    }

    // type.closure.capture.precedence
    fn what_is_consumed_is_moved_when_the_closure_is_made(a, b) {
        let (mut card, mut hand) = (Card(a), Hand::new(a, b));
        let play = || spend(card);
        let discard = || spend(hand.card);
        (card, hand.card) = (Card(1), Card(2));
        let (first, second) = swapped(a, b);
        mix([play(), discard(), card.0, hand.card.0, first, second])
    }

    // type.closure.capture.copy
    fn what_is_copy_is_borrowed(a, b) {
        let mut hand = Hand::new(a, b);
        let mut step = || {
            let before = hand.spot;
            hand.spot = (before.1, hand.total());
            if let Some(best) = hand.best { hand.best = Some(best / 2) } else { hand.best = Some(before.0) }
            hand.spot
        };
        let seen = (step(), step());
        mix([seen.0.1, seen.1.1, hand.spot.0, hand.spot.1, hand.best.unwrap()])
    }

    // type.closure.capture.precision.place-projection, type.closure.capture.precision.wildcard
    fn fields_are_captured_apart(a, b) {
        let mut hand = Hand::new(a, b);
        let mut left = || { let _ = hand; hand.spot.0 ^= 5; hand.spot.0 };
        let mut right = move || { hand.spot.1 ^= 9; hand.spot.1 };
        hand.spot.1 = 3;
        mix([left(), right(), right(), hand.spot.0, hand.spot.1])
    }

    // type.closure.capture.precision.dereference-shared, type.closure.capture.precision.move-dereference
    fn a_reference_is_followed_when_the_closure_is_made(a, b) {
        let (rows, mut x, mut y) = ([[a, 1], [b, 2]], a, b);
        let (mut row, mut target) = (&rows[0], &mut x);
        let first = || row[0];
        let mut bump = || *target ^= 1;
        (row, target) = (&rows[1], &mut y);
        let mut moved = move || *target ^= 2;
        bump();
        moved();
        mix([first(), row[1], x, y])
    }

    // type.closure.traits.behavior
    fn a_closure_is_a_value(a, b) {
        let mut total = a;
        let mut next = move || { total ^= total >> 1; total };
        let mut fork = *&next;
        let scaled = |by: i32| move |number: i32| number.wrapping_mul(by);
        let small = scaled(2);
        let large = scaled(b);
        let mut chosen = if a > b { small } else { large };
        let before = same(chosen)(3);
        chosen = scaled(7);
        mix([fork(), fork(), next(), small(a), large(a), before, chosen(1)])
    }

    fn each_call_of_a_closure_has_its_own_locals(a, b) {
        let scaled = |by: &'static i32| (1..3).map(|number| number * *by);
        let small = scaled(&1);
        let large = scaled(&100);
        let mut total = b;
        each(large, |item| total ^= item);
        mix([small.sum::<i32>(), total, a])
    }

    fn closures_within_closures(a, b) {
        let (mut total, mut card, rows) = (0, Card(b), [[a, 1], [b, 2]]);
        let outer = || {
            rows.iter().for_each(|row| row.iter().for_each(|cell| total ^= *cell));
            let inner = || spend(card);
            inner()
        };
        card = Card(4);
        let found = (0..2).map(|at| &rows[at][rows.len() - 1]).find(|cell| **cell > 1);
        mix([outer(), total, card.0, *found.unwrap()])
    }
}

scripts_agree! {
    async fn a_closure_outlasts_a_frame(case) {
        let adder = |a: i32| move |b: i32| a ^ b;
        let add = adder(case.a);
        let mut count = 0;
        let mut tick = || { count += 1; count };
        for number in (0..3).map(|number| add(number)).filter(|number| number % 3 != 0) {
            frame().await;
            case.result = mix([case.result, number, tick()]);
        }
    }

    async fn an_awaited_closure_sees_what_is_lent(case) {
        until(|| case.a > case.b).await;
        case.result = 1;
    }
}

agree! {
    fn a_closure_that_is_only_named_is_not_kept_alive(a, b) {
        let mut n = a & 255;
        let mut up = || n += 1;
        up();
        let before = || { let _ = up; b & 1 };
        n += 10;
        before() + n
    }
}

#[cart]
fn only_once<F: FnOnce() -> i32>(function: F) -> F {
    function
}

#[cart]
fn call_two_copies<F: FnOnce() -> i32 + Copy>(make: impl Fn() -> F) -> i32 {
    let next = make();
    next() * 1000 + next()
}

agree! {
    fn a_closure_that_a_bound_keeps_to_one_call_is_copied_for_each(a, b) {
        let (mut n, mut m) = (a & 255, b & 255);
        let next = only_once(move || { n += 1; n });
        mix([next(), next(), call_two_copies(|| move || { m += 1; m })])
    }
}

agree! {
    fn a_closure_that_another_gives_has_taken_what_is_then_replaced(a, b) {
        let (mut first, mut second, mut cards) = (a, b, [Card(a)]);
        let mut aim = &mut first;
        let make = || || { let _seen = &aim; let taken = aim; *taken ^= 1; let [card] = cards; card.0 };
        let made = make();
        (aim, cards) = (&mut second, [Card(b)]);
        *aim ^= cards[0].0 >> 1;
        mix([made(), first, second])
    }
}

#[cart]
#[inline(never)]
fn dealing(number: i32) -> Script<i32, i32> {
    let card = Some(Card(number));
    Script::new(async |dealt, _| {
        if card.is_some() {
            *dealt = 1;
        }
        if let Some(card) = card {
            *dealt = card.0;
        }
    })
}

#[test]
fn a_stored_script_owns_what_it_captures() {
    let game = game!(|case|
        let (mut first, _second) = (dealing(case.a), dealing(case.b));
        first.resume(&mut case.result, &mut 0);
    );
    compare(game, |a, _| (a, 0));
}

#[test]
fn a_stored_script_holds_no_reference_to_the_stack() {
    #[cart]
    fn showing(number: &'static i64) -> Script<i32, i32> {
        Script::new(async move |shown, _| *shown = (*number >> 32) as i32)
    }
    let game = game!(|case|
        showing(&(5 << 33)).resume(&mut case.result, &mut 0);
    );
    refused(game, "would outlive", "showing(&(5 << 33))");
}

#[test]
fn a_cloned_closure_whose_move_is_hidden_is_refused() {
    #[cart]
    fn twice(number: i32) -> i32 {
        let mut cards = [Card(number)];
        let raise = || {
            cards[0].0 += 1;
            let [card] = cards;
            card.0
        };
        raise.clone()() + raise()
    }
    let game = game!(|case| case.result = twice(case.a););
    refused(game, "cannot be told", "cards[0]");
}

#[test]
fn a_stored_script_is_lent_no_reference_to_the_stack() {
    #[cart]
    async fn keeping(found: &mut Option<&i32>, seen: &mut i32) {
        let kept = found.unwrap();
        frame().await;
        *seen = *kept;
    }
    let game = game!(|case|
        let (number, mut script) = (case.a, Script::new(keeping));
        script.resume(&mut Some(&number), &mut 0);
    );
    refused(game, "What a `Script` is lent", "script.resume(&mut Some");
}

#[test]
fn a_closure_that_an_operator_may_keep_to_one_call_runs_on_a_copy() {
    #[derive(Data)]
    struct Once;
    #[cart]
    impl<F: FnOnce() -> i32> std::ops::Add<F> for Once {
        type Output = F;

        fn add(self, function: F) -> F {
            function
        }
    }
    #[cart]
    fn twice(mut count: i32) -> i32 {
        let next = Once
            + move || {
                count += 1;
                count
            };
        next() ^ next() << 8
    }
    let game = game!(|case| case.result = twice(case.a & 7););
    compare(game, |a, _| (twice(a & 7), 0));
}
