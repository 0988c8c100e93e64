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
