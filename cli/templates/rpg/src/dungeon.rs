//! One floor: its rooms, what is in them, and what the hero can see.

use crate::{FLOORS, Item};
use vblank_kit::grid::{Cell, Distances, Grid, Moves, Sight};
use vblank_kit::prelude::*;

/// There are three rooms each way, and each has a plot of this many cells.
const PLOT: Cell = Cell::new(10, 8);
pub const COLUMNS: usize = 31;
pub const ROWS: usize = 25;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Slime,
    Ghost,
    Keeper,
    Chest(Item),
    Stairs,
    Lantern,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Thing {
    pub kind: Kind,
    pub cell: Cell,
    /// Where it was before this turn.
    pub from: Cell,
    /// Only monsters have any.
    pub life: u8,
    pub is_hurt: bool,
}

#[derive(Data, Default)]
pub struct Dungeon {
    floor: Grid<bool, COLUMNS, ROWS>,
    pub known: Grid<bool, COLUMNS, ROWS>,
    pub sight: Sight<COLUMNS, ROWS>,
    scent: Distances<COLUMNS, ROWS>,
    pub hero: Thing,
    pub faces_left: bool,
    pub things: Pool<Thing, 16>,
}

#[cart]
impl Dungeon {
    pub fn dig(&mut self, seed: u32, depth: u8) {
        let mut dice = Rng::new(seed.wrapping_add(depth as u32));
        let thing = |kind, cell, life| Thing { kind, cell, from: cell, life, is_hurt: false };
        self.floor.fill(false);
        self.known.fill(false);
        self.things.clear();
        self.hero = thing(Kind::default(), Cell::new(5, 4), 0);
        for room in 0..9 {
            let middle = Cell::new(room % 3 * PLOT.x + 5, room / 3 * PLOT.y + 4);
            let (across, down) = (dice.range(2..=4), dice.range(1..=2));
            self.carve(middle - Cell::new(across, down), 2 * across + 1, 2 * down + 1);
            // Each room but the first is joined to the one on its left, or to the one above.
            if room % 3 > 0 && (room < 3 || dice.one_in(2)) {
                self.carve(middle - Cell::new(PLOT.x, 0), PLOT.x, 1);
            } else if room >= 3 {
                self.carve(middle - Cell::new(0, PLOT.y), 1, PLOT.y);
            }
            let prize = match room {
                0 if depth == 1 => Some(Kind::Keeper),
                2 | 6 => Some(Kind::Chest(if room == 2 { Item::Flare } else { Item::Tonic })),
                8 => Some(if depth == FLOORS { Kind::Lantern } else { Kind::Stairs }),
                _ => None,
            };
            self.things.extend(prize.map(|kind| thing(kind, middle + Cell::new(2, -1), 0)));
            let is_haunted = dice.range(1..=3) < depth as i32;
            let (kind, life) = if is_haunted { (Kind::Ghost, 2) } else { (Kind::Slime, 2) };
            self.things.extend((room > 0).then_some(thing(kind, middle, life)));
        }
    }

    fn carve(&mut self, corner: Cell, width: i32, height: i32) {
        for y in 0..height {
            for x in 0..width {
                self.floor[corner + Cell::new(x, y)] = true;
            }
        }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.floor.get(cell) == Some(&true)
    }

    pub fn kind_at(&self, cell: Cell) -> Option<Kind> {
        self.things.iter().find(|thing| thing.cell == cell).map(|thing| thing.kind)
    }

    pub fn begin_turn(&mut self, step: Cell) {
        self.faces_left = step.x < 0 || step.x == 0 && self.faces_left;
        for thing in self.things.iter_mut().chain([&mut self.hero]) {
            (thing.from, thing.is_hurt) = (thing.cell, false);
        }
    }

    pub fn look(&mut self) {
        self.sight.look(self.hero.cell, 6, |cell| !self.floor[cell]);
        for cell in self.floor.cells() {
            self.known[cell] |= self.sight.sees(cell);
        }
    }

    /// One search from the hero leads all that are near to him. Gives the harm that they do.
    pub fn move_monsters(&mut self) -> u8 {
        self.scent.begin(self.hero.cell);
        self.scent.advance(60, Moves::Sides, |cell| self.floor[cell]);
        let mut harm = 0;
        for index in 0..self.things.len() {
            let Thing { kind, cell, life, is_hurt, .. } = self.things[index];
            // A slime that is struck loses its turn.
            let acts = life > 0 && !(is_hurt && kind == Kind::Slime);
            match self.scent.step_from(cell, Moves::Sides).filter(|_| acts) {
                Some(next) if next == self.hero.cell => {
                    (harm, self.hero.is_hurt) = (harm + 1, true)
                }
                Some(next) if self.kind_at(next).is_none() => self.things[index].cell = next,
                _ => {}
            }
        }
        harm
    }
}

#[cart]
pub fn wound(things: &mut Pool<Thing, 16>, harm: u8, is_struck: impl Fn(Cell) -> bool) {
    things.retain(|thing| {
        thing.is_hurt = thing.life > 0 && is_struck(thing.cell);
        thing.life = thing.life.saturating_sub(harm * thing.is_hurt as u8);
        thing.life > 0 || !thing.is_hurt
    });
}
