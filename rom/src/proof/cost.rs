//! The algebra of dearest paths. Each cost remembers the path that gave it.

use super::obstacle::Stuck;
use std::ops::Index;

/// The dearest of a set of paths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Cost {
    /// The set is empty.
    #[default]
    Never,
    /// This path is the dearest. Its cycles saturate.
    Finite(u64, PathId),
    /// No path is the dearest.
    Unbounded(Stuck),
}

impl Cost {
    pub const FREE: Self = Self::Finite(0, PathId(0));

    /// The dearer of two.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Finite(mine, _), Self::Finite(theirs, _)) if theirs > mine => other,
            (Self::Never, _) | (Self::Finite(..), Self::Unbounded(_)) => other,
            _ => self,
        }
    }
}

/// The dearest paths through a piece of code, cut wherever they make a frame call.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    /// From its start to its end, with no frame call.
    pub through: Cost,
    /// From its start through its first frame call, exit or fault.
    pub head: Cost,
    /// From just after a frame call through the next frame call, exit or fault.
    pub inner: Cost,
    /// From just after its last frame call to its end.
    pub tail: Cost,
}

impl Span {
    pub fn straight(through: Cost) -> Self {
        Self {
            through,
            ..Self::default()
        }
    }

    /// Either of two pieces of code.
    pub fn or(self, other: Self) -> Self {
        Self {
            through: self.through.or(other.through),
            head: self.head.or(other.head),
            inner: self.inner.or(other.inner),
            tail: self.tail.or(other.tail),
        }
    }

    /// Only the parts that finish inside the code.
    pub fn finished(self) -> Self {
        Self {
            through: Cost::Never,
            tail: Cost::Never,
            ..self
        }
    }

    pub fn map(self, mut change: impl FnMut(Cost) -> Cost) -> Self {
        Self {
            through: change(self.through),
            head: change(self.head),
            inner: change(self.inner),
            tail: change(self.tail),
        }
    }

    /// Whether any path reaches the end.
    pub fn passes(self) -> bool {
        self.through.or(self.tail) != Cost::Never
    }

    /// The dearest stretch that begins at the start.
    pub fn opening(self) -> Cost {
        self.through.or(self.head)
    }

    /// The dearest stretch that begins after a frame call.
    pub fn resumed(self) -> Cost {
        self.inner.or(self.tail)
    }
}

/// One of [`Paths`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PathId(u32);

/// A path, as a tree that shares its parts with others.
#[derive(Clone, Copy)]
pub(super) enum Path {
    Empty,
    Then(PathId, PathId),
    /// One thing, done at an address that is inside `depth` of its routine's loops.
    Event {
        event: Event,
        address: u32,
        depth: u8,
        cycles: u64,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Instructions,
    Transfer {
        bytes: u32,
    },
    Call {
        callee: u32,
        inside: PathId,
    },
    /// A loop's whole trips. The last, which leaves the loop, follows as events of its own.
    Trips {
        times: u32,
        trip: PathId,
    },
}

/// Every path that a [`Cost`] has named.
pub(super) struct Paths(Vec<Path>);

impl Paths {
    pub fn new() -> Self {
        Self(vec![Path::Empty])
    }

    /// Whether it holds as much memory as it should.
    pub fn is_full(&self) -> bool {
        self.0.len() > 4_000_000
    }

    fn add(&mut self, cycles: u64, path: Path) -> Cost {
        self.0.push(path);
        Cost::Finite(cycles, PathId(self.0.len() as u32 - 1))
    }

    pub fn event(&mut self, event: Event, address: u32, depth: u8, cycles: u64) -> Cost {
        self.add(
            cycles,
            Path::Event {
                event,
                address,
                depth,
                cycles,
            },
        )
    }

    /// One path and then another.
    fn sum(&mut self, first: Cost, second: Cost) -> Cost {
        match (first, second) {
            (Cost::Never, _) | (_, Cost::Never) => Cost::Never,
            (Cost::FREE, other) | (other, Cost::FREE) => other,
            (Cost::Unbounded(stuck), _) | (_, Cost::Unbounded(stuck)) => Cost::Unbounded(stuck),
            (Cost::Finite(a, first), Cost::Finite(b, second)) => {
                self.add(a.saturating_add(b), Path::Then(first, second))
            }
        }
    }

    /// One piece of code and then another.
    pub fn then(&mut self, first: Span, second: Span) -> Span {
        Span {
            through: self.sum(first.through, second.through),
            head: first.head.or(self.sum(first.through, second.head)),
            inner: first
                .inner
                .or(second.inner)
                .or(self.sum(first.tail, second.head)),
            tail: second.tail.or(self.sum(first.tail, second.through)),
        }
    }

    /// Up to `times` whole trips round the loop at `header`, or any number if it is an error.
    pub fn repeat(
        &mut self,
        trip: Span,
        times: Result<u32, Stuck>,
        header: u32,
        depth: u8,
    ) -> Span {
        // The trips with no frame call that can fit in, when `others` trips have one.
        let mut plain_trips =
            |others: u32| match (trip.through, times.map(|times| times.checked_sub(others))) {
                (_, Ok(None)) => Cost::Never,
                (Cost::Finite(each, trip), Ok(Some(times))) => {
                    let cycles = each.saturating_mul(times.into());
                    self.event(Event::Trips { times, trip }, header, depth, cycles)
                }
                (Cost::Never, _) | (_, Ok(Some(0))) => Cost::FREE,
                (_, Err(stuck)) | (Cost::Unbounded(stuck), _) => Cost::Unbounded(stuck),
            };
        let [through, beside_one, between_two] = [0, 1, 2].map(&mut plain_trips);
        let after_a_frame = self.sum(trip.tail, between_two);
        let within_one = if times == Ok(0) {
            Cost::Never
        } else {
            trip.inner
        };
        // A run may never leave, and then it reaches nothing that would carry its cost.
        let endless = match through {
            Cost::Unbounded(_) => through,
            _ => Cost::Never,
        };
        Span {
            through,
            head: endless.or(self.sum(beside_one, trip.head)),
            inner: within_one.or(self.sum(after_a_frame, trip.head)),
            tail: self.sum(trip.tail, beside_one),
        }
    }
}

impl Index<PathId> for Paths {
    type Output = Path;

    fn index(&self, id: PathId) -> &Path {
        &self.0[id.0 as usize]
    }
}
