//! A pool whose items can be referred to from one frame to the next.

use core::fmt;
use core::ops::{Index, IndexMut};
use core::slice::{Iter, IterMut};

use super::Pool;
use super::list::like_a_slice;
use crate::{Data, cart};

/// Names one item of a [`Roster`] for as long as it is there, and nothing afterwards. The default
/// names nothing. It means something only to the roster that gave it.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(u32);

impl Id {
    /// Names nothing.
    pub const NONE: Id = Id(0);
}

/// A [`Pool`] that gives each item an [`Id`]: for whatever is homed on, tied to or followed.
#[derive(Data, Clone, Copy)]
pub struct Roster<T, const N: usize> {
    items: Pool<T, N>,
    /// The id of each item. Ids are given in sequence and items keep their order, so these are
    /// sorted by age.
    ids: [u32; N],
    newest: u32,
}

impl<T: Data, const N: usize> Default for Roster<T, N> {
    fn default() -> Self {
        Roster {
            items: Pool::default(),
            ids: [0; N],
            newest: 0,
        }
    }
}

#[cart]
impl<T: Data, const N: usize> Roster<T, N> {
    /// How many items there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are no items.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Whether there is no room for another item.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.items.is_full()
    }

    /// Adds an item at the end and gives its id. A full roster stays as it is, and gives `None`.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> Option<Id> {
        let index = self.len();
        if !self.items.push(item) {
            return None;
        }
        self.newest = self.newest.wrapping_add(1).max(1);
        self.ids[index] = self.newest;
        Some(Id(self.newest))
    }

    /// Where the item is now, unless it has gone.
    pub fn index_of(&self, id: Id) -> Option<usize> {
        let age = self.newest.wrapping_sub(id.0);
        let len = self.len();
        // Count the older items, a bit at a time.
        let mut older = 0;
        for bit in (0..const { usize::BITS - N.leading_zeros() }).rev() {
            let more = older + (1 << bit);
            if more <= len && self.newest.wrapping_sub(self.ids[more - 1]) > age {
                older = more;
            }
        }
        if older < len && self.ids[older] == id.0 {
            Some(older)
        } else {
            None
        }
    }

    /// The id of the item at `index`. Faults if there is no such item.
    #[track_caller]
    pub fn id_at(&self, index: usize) -> Id {
        Id(self.ids[..self.len()][index])
    }

    /// The item, unless it has gone.
    #[inline(always)]
    pub fn get(&self, id: Id) -> Option<&T> {
        self.items.get(self.index_of(id)?)
    }

    /// The item to change, unless it has gone.
    #[inline(always)]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let index = self.index_of(id)?;
        self.items.get_mut(index)
    }

    /// The id of the item with the lowest `score`, such as the nearest, and the oldest of equals.
    /// Items that score `None` are passed over. With no item to choose, it is [`Id::NONE`].
    #[track_caller]
    pub fn lowest(&self, mut score: impl FnMut(&T) -> Option<i32>) -> Id {
        let (mut best, mut least) = (Id::NONE, i32::MAX);
        for (item, id) in self.items.iter().zip(self.ids.iter()) {
            if let Some(points) = score(item) {
                let first = best == Id::NONE;
                if first || points < least {
                    best = Id(*id);
                    least = points;
                }
            }
        }
        best
    }

    /// Takes the item out, unless it has gone already.
    #[track_caller]
    pub fn remove(&mut self, id: Id) -> Option<T> {
        let index = self.index_of(id)?;
        for later in index + 1..self.len() {
            self.ids[later - 1] = self.ids[later];
        }
        Some(self.items.remove(index))
    }

    /// Removes every item. Their ids are not given out again.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Lets `keep` change each item in turn, and removes those for which it gives `false`.
    #[track_caller]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let ids = &mut self.ids;
        let (mut seen, mut kept) = (0, 0);
        self.items.retain(|item| {
            let stays = keep(item);
            ids[kept] = ids[seen];
            seen += 1;
            kept += stays as usize;
            stays
        });
    }

    /// The items.
    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        self.items.as_slice()
    }

    /// The items, to change. Ids go with places, so do not reorder them.
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.items.as_mut_slice()
    }

    /// Each item, oldest first.
    #[inline(always)]
    pub fn iter(&self) -> Iter<'_, T> {
        self.items.iter()
    }

    /// Each item to change, oldest first.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.items.iter_mut()
    }
}

like_a_slice!(Roster);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_still_work_when_the_count_wraps() {
        let mut roster = Roster::<u8, 4> {
            newest: u32::MAX - 2,
            ..Roster::default()
        };
        let ids = [0, 1, 2, 3].map(|item| roster.push(item).unwrap());
        assert_eq!(
            ids.map(|id| roster.get(id).copied()),
            [0, 1, 2, 3].map(Some)
        );
        assert_eq!(roster.get(Id::NONE), None);
    }
}
