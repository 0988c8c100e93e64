//! "Type coercions", and the adjustments of method calls, fields and indexing.

use crate::oracle::{agree, mix};
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy)]
struct Point {
    x: i32,
    row: [i32; 3],
}

#[derive(Data)]
struct Menu {
    items: &'static [i32],
}

#[cart]
impl Point {
    fn by_value(self) -> i32 {
        self.x
    }

    fn by_reference(&self) -> &[i32] {
        &self.row
    }

    fn changed(&mut self) -> &i32 {
        self.x ^= 1;
        &mut self.x
    }
}

#[cart]
#[inline(never)]
fn ends(items: &[i32]) -> i32 {
    mix([items.len() as i32, items[0], items[items.len() - 1]])
}

#[cart]
fn peek(number: &i32) -> i32 {
    *number
}

#[cart]
fn flip(number: &mut i32) {
    *number = !*number;
}

agree! {
    // coerce.site.let, coerce.site.argument, coerce.site.constructor, coerce.site.return
    fn at_each_site(a, b) {
        let (mut x, point) = (a, Point { x: a, row: [b, 2, a] });
        let shared: &i32 = &mut x;
        let deep: &i32 = &&&b;
        let mut slice: &[i32] = &[a, b];
        let before = ends(slice);
        slice = &point.row;
        let menu = Menu { items: &[4, 5, 6] };
        mix([*shared, *deep, before, ends(slice), ends(&point.row), ends(point.by_reference()), ends(menu.items), peek(&&a)])
    }

    // coerce.site.subexpr: arrays, repeats, parentheses and blocks
    fn within_an_expression(a, b) {
        let (short, long) = ([a], [b, 2, 3]);
        let both: [&[i32]; 2] = [&short, &long];
        let twice: [&[i32]; 2] = [&long; 2];
        let chosen: &[i32] = if a > b { &short } else { &long };
        let matched: &[i32] = match a { 0 => &long, _ => { &short } };
        let maybe: Option<&[i32]> = Some(&long);
        mix([ends(both[0]), ends(both[1]), ends(twice[1]), ends(chosen), ends(matched), ends(maybe.unwrap())])
    }

    // coerce.least-upper-bound, coerce.types.never, expr.as.coercions
    fn among_branches(a, b) {
        let (mut x, long) = (a, [b, 2, 3]);
        let either = if a > 0 { &long[1..] } else { &long };
        let shared = if b > 0 { &b } else { &mut x };
        let number: i32 = if b == 7 { return 1 } else { *shared };
        mix([ends(either), number, ends(&long as &[i32])])
    }

    // coerce.types.mut-reborrow: a `&mut` that is passed on can be used again
    fn reborrows(a, b) {
        let (mut x, mut y) = (a, b);
        let mut target = &mut x;
        flip(target);
        let seen = peek(target);
        let outer = &mut target;
        flip(outer);
        *outer = &mut y;
        flip(target);
        mix([seen, x, y])
    }

    // expr.method.candidate-receivers, expr.field.autoref-deref, expr.array.index.trait
    fn receivers_fields_and_indices(a, b) {
        let mut point = Point { x: a, row: [b, 2, a] };
        let mut once = &mut point;
        let twice = &mut once;
        twice.row[1] = *twice.changed();
        let shared = &&point;
        mix([shared.by_value(), shared.by_reference()[1], shared.x, (&&shared.row)[2], shared.row.len() as i32, *{ point }.changed(), point.x])
    }
}

// Each reference that a coercion looks through is read at once, whatever the type behind it.
agree! {
    fn a_receiver_is_found_through_references(a, b) {
        const ROWS: [&[i32]; 2] = [&[1, 2], &[3]];
        let (mut row, mut sum) = (ROWS[0], a);
        #[bound(2)]
        for number in (&row).into_iter() {
            (sum, row) = (sum ^ number, ROWS[1]);
        }
        let (name, names) = (if a > 0 { "a" } else { "bc" }, ["def", "g"]);
        #[allow(noop_method_call, suspicious_double_ref_op)]
        let cloned = name.clone().len() + names.iter().map(|it| it.clone()).map(|it| it.len()).sum::<usize>();
        mix([sum, row[0], cloned as i32, *core::iter::repeat(&b).next().unwrap()])
    }

    fn an_argument_is_coerced_before_the_next_runs(a, b) {
        let (first, mut to) = (|number: &i32, (): ()| *number, &a);
        let passed = first(&to, to = &b);
        let mut held = [&0];
        held[{ to = &a; 0 }] = &to;
        mix([passed, *held[0], *to])
    }

    fn what_is_not_data_is_coerced_too(a, b) {
        fn same<T: ?Sized>(value: &T) -> &T { value }
        fn call<'a, F: Fn() -> i32>(mut chosen: &'a F, other: &'a F) -> i32 {
            let earlier: &F = &chosen;
            chosen = other;
            mix([earlier(), chosen()])
        }
        let (mut to, make) = (&a, |number: i32| move || number);
        let (pair, kept): ((&i32, _), _) = ((&to, || 1), same::<i32>(&to));
        to = &b;
        mix([*pair.0 ^ 0, (pair.1)(), *kept ^ 0, *to, call(&make(a), &make(b))])
    }

    fn a_callee_and_a_generic_base_come_before_what_follows(a, b) {
        #[allow(unused_assignments)]
        fn once<F: FnOnce(i32) -> i32>(mut first: F, second: F) -> i32 { first({ first = second; 0 }) }
        #[allow(unused_assignments)]
        fn pick<'a, T: core::ops::Index<usize, Output = i32>>(mut from: &'a T, other: &'a T) -> i32 { from[{ from = other; 0 }] }
        let (make, mut calls) = (|number: i32| move |_: i32| number, 0);
        let mut pair = (move |by: i32| { calls += by; calls }, 1);
        (pair.0)(core::mem::replace(&mut pair.1, 5));
        mix([once(make(a), make(b)), pick(&[a], &[b]), (pair.0)(pair.1)])
    }
}
