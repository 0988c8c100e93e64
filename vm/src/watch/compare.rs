//! Compares the values of two builds of a game by name, however they are laid out.

use std::{collections::HashMap, ptr};

use vblank_rom::{Field, Shape, Watch};

use super::{Value, Variable};
use crate::Console;

const MOST_CHANGES: usize = 1000;
/// The memory for the copy of one value.
const VALUE_BYTES: usize = 4096;

/// A value that two games do not agree on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Where it is, such as `bullets[12].speed`.
    pub path: String,
    /// The first game's value and the second's.
    pub values: [Value; 2],
    /// How many later items of its array or pool differ in the same part.
    pub others: u64,
}

/// What differs between `watches[0]` in `consoles[0]` and `watches[1]` in `consoles[1]`. Whatever
/// only one of them has is passed over. A watch with no name adds none to its paths.
pub fn changes<'a>(consoles: [&'a Console; 2], watches: [&'a [Watch]; 2]) -> Vec<Change> {
    let mut comparison = Comparison::default();
    for (index, old) in watches[0].iter().enumerate() {
        if let Some(new) = namesake(watches[1], index, |new| new.name == old.name) {
            let (ours, theirs) = (
                Variable::of(consoles[0], old),
                Variable::of(consoles[1], new),
            );
            comparison.part(Piece::Name(&old.name), ours, theirs);
        }
    }
    comparison.changes
}

/// It is nearly always in the same place.
fn namesake<T>(all: &[T], index: usize, is_it: impl Fn(&&T) -> bool) -> Option<&T> {
    (all.get(index).filter(&is_it)).or_else(|| all.iter().find(&is_it))
}

enum Piece<'a> {
    Name(&'a str),
    Index(usize),
}

#[derive(Default)]
struct Comparison<'a> {
    path: Vec<Piece<'a>>,
    changes: Vec<Change>,
    /// The change, if any, for each part of the first game's shapes.
    seen: HashMap<*const Shape, usize>,
}

impl<'a> Comparison<'a> {
    fn part(&mut self, piece: Piece<'a>, old: Variable<'a>, new: Variable<'a>) {
        self.path.push(piece);
        match (old.shape, new.shape) {
            (Shape::Struct { fields: ours }, Shape::Struct { fields: theirs }) => {
                self.fields((old, ours), (new, theirs));
            }
            (Shape::Enum { .. }, Shape::Enum { .. }) => {
                match (old.live_variant(), new.live_variant()) {
                    (Some(ours), Some(theirs)) if ours.name == theirs.name => {
                        self.fields((old, &ours.fields), (new, &theirs.fields));
                    }
                    (None, None) => {}
                    _ => self.report(old.shape, old, new),
                }
            }
            (Shape::Array { .. } | Shape::List { .. }, _) => self.items(old, new),
            _ if old.number().zip(new.number()).is_some_and(|(a, b)| a != b) => {
                self.report(old.shape, old, new);
            }
            _ => {}
        }
        self.path.pop();
    }

    fn fields(
        &mut self,
        (old, ours): (Variable<'a>, &'a [Field]),
        (new, theirs): (Variable<'a>, &'a [Field]),
    ) {
        for (index, field) in ours.iter().enumerate() {
            if let Some(other) = namesake(theirs, index, |other| other.name == field.name) {
                self.part(Piece::Name(&field.name), old.field(field), new.field(other));
            }
        }
    }

    fn items(&mut self, old: Variable<'a>, new: Variable<'a>) {
        // An array's length is no part of the state.
        if let (Shape::List { .. }, Some(ours), Some(theirs)) =
            (old.shape, old.length(), new.length())
            && ours.int() != theirs.int()
        {
            self.path.push(Piece::Name("len"));
            self.report(old.shape, ours, theirs);
            self.path.pop();
        }
        if let (Some(ours), Some(theirs)) = (old.items(), new.items()) {
            for (index, (old, new)) in ours.zip(theirs).enumerate() {
                self.part(Piece::Index(index), old, new);
            }
        }
    }

    #[cold]
    fn report(&mut self, shape: &Shape, old: Variable<'_>, new: Variable<'_>) {
        if let Some(&first) = self.seen.get(&ptr::from_ref(shape)) {
            self.changes[first].others += 1;
        } else if self.changes.len() < MOST_CHANGES {
            self.seen.insert(shape, self.changes.len());
            let pieces = self.path.iter().map(|piece| match piece {
                Piece::Name(name) => format!(".{name}"),
                Piece::Index(index) => format!("[{index}]"),
            });
            self.changes.push(Change {
                path: String::from_iter(pieces).trim_start_matches('.').into(),
                values: [old, new].map(|it| it.value_within(&mut { VALUE_BYTES })),
                others: 0,
            });
        }
    }
}
