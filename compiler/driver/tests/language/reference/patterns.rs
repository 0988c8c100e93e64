//! "Patterns", and "`match` expressions".

use super::{Card, Trace};
use crate::oracle::{agree, mix};
use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, PartialEq)]
enum Shape {
    Dot,
    Line(i32),
    Box { wide: i32, high: i32 },
}

#[cart]
fn shape(a: i32, b: i32) -> Shape {
    [Shape::Dot, Shape::Line(b), Shape::Box { wide: a, high: b }][a as usize % 3]
}

#[cart]
fn parameters((x, _): (i32, i32), &Card(y): &Card, [.., mut z]: [i32; 3], ref mut w: i32) -> i32 {
    (z, *w) = (z ^ 1, *w ^ 2);
    mix([x, y, z, *w])
}

const UNIT: Shape = Shape::Line(1);
const CORNER: (i32, [u8; 2]) = (7, [0, 255]);
const NAME: &str = "ab";

agree! {
    // patterns.literal, patterns.range
    fn literals_and_ranges(a, b) {
        let signed = match a as i8 { i8::MIN => 1, -127..-1 => 2, -1 => 3, ..=6 => 4, 7.. => 5 };
        let unsigned = match b as u32 { 0 => 1, 0xffff_ffff => 2, 0x8000_0000.. => 3, 1..=0x7fff_ffff => 4 };
        let byte = match (a as u8, b > 0) { (b'\x07', true) => 1, (b'a'..=b'\x7f', _) => 2, (_, false) => 3, _ => 4 };
        let table = match b as u32 { 0xffff_fffc => 1, 0xffff_fffd => 2, 0xffff_fffe => 3, 0xffff_ffff => 4, _ => 5 };
        mix([signed, unsigned, byte, table])
    }

    // patterns.const
    fn constants(a, b) {
        let name = ["ab", "a", "ac"][a as usize % 3];
        mix([matches!(shape(a, b), UNIT) as i32, matches!((a, [0, b as u8]), CORNER) as i32, matches!(name, NAME) as i32])
    }

    // patterns.ident.bare, patterns.ident.scrutinized, patterns.ident.ref, patterns.param
    fn bindings_copy_unless_they_are_ref(a, b) {
        let mut pair = (a, b);
        let (mut copy, ref mut borrowed) = pair;
        (copy, *borrowed) = (copy ^ 1, 5);
        let whole @ (first, _) = pair;
        let seen = match pair { (x, 5) => { pair.0 = 9; x } _ => 0 };
        let w = b;
        mix([copy, whole.1, first, seen, pair.0, parameters(pair, &Card(a), [1, 2, b], w), w])
    }

    // patterns.ident.binding, patterns.ref
    fn default_binding_modes(a, b) {
        let (mut x, mut both) = (a, (shape(a, b), Some(b)));
        if let (Shape::Line(n) | Shape::Box { high: n, .. }, Some(m)) = &mut both {
            (*n, *m) = (*m ^ 1, *n ^ 2);
        }
        let mut nested = (&mut x, &both);
        let (target, (_, maybe)) = &mut nested;
        **target = maybe.unwrap();
        let &&(_, copied) = &&both;
        mix([x, copied.unwrap(), (both.0 == shape(a, b)) as i32])
    }

    // patterns.rest, patterns.tuple, patterns.struct, patterns.slice
    fn parts_and_the_rest(a, b) {
        let (row, (first, .., last)) = ([a, b, 3, 4], (a, 1, 2, b));
        let slice = match &row[..b as usize % 5] { [] => 0, [x] => *x, [x, 7] => !*x, [x, .., y, 4] => x ^ y, [.., y] => *y };
        let Card { 0: number } = Card(b);
        let field = if let Shape::Box { high, wide: 2.. } = shape(a, b) { high } else { -1 };
        mix([first, last, slice, number, field])
    }

    // patterns.or, expr.match.guard.behavior, expr.match.guard.next
    fn a_guard_is_tried_for_each_way_to_match(a, b) {
        let t = &mut Trace::default();
        match (a, b) { (7, _) | (_, 7) if t.note(1, false) => {} _ => {} }
        let found = match (a, b) { (x, _) | (_, x) if t.note(x, x > 1) => x, _ => -1 };
        match ((a, b), (3, 4)) { ((x, _) | (_, x), (y, _) | (_, y)) if t.note(x ^ y, y == b) => {} _ => {} }
        match a { 0 | 1 | 2 | 7 if t.note(2, b > 0) => {} 1 | 1 | 127 if t.note(3, false) => {} _ if t.note(4, b < 0) => {} 2 => t.note(5, ()), _ => {} }
        let ((0, first) | (first, _)) = (a, b);
        mix([t.0, found, first])
    }

    // expr.match.scrutinee-behavior, expr.match.guard.bound-variables, expr.match.guard.value
    fn the_subject_is_evaluated_once(a, b) {
        let (t, mut at, mut cards) = (&mut Trace::default(), 0, [Some(Card(a)), None]);
        let first = match t.note(1, shape(a, b)) { Shape::Dot => 1, Shape::Line(0) => 2, _ => 3 };
        match cards[at] { Some(ref card) if { at = 1; card.0 > b } => {} Some(ref mut card) => card.0 = 5, None => at = 7 }
        let [moved, _] = cards;
        mix([t.0, first, at as i32, match moved { Some(card) if card.0 > 5 => 0, Some(card) => card.0, None => 1 }])
    }
}

agree! {
    fn a_guard_borrows_the_matched_place_and_not_the_name(a, b) {
        let mut kept = &0;
        match (a, b) {
            (mut first, 0) | (_, mut first) if { kept = &first; b < 3 } => {
                first ^= 7;
                mix([first, *kept])
            }
            _ => *kept,
        }
    }
}
