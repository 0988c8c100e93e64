//! Where a careful player can stand in a level, and how he gets from one such spot to another.
//!
//! It is worked out from the Tiled map alone, with jumps from a standstill at the middle of a tile.
//! The bot holds it to the truth by following it on the ROM.

use crate::support::{Point, map};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::OnceLock;
use vblank_kit::prelude::{Object, TileMap};

const SOLID: u8 = 1;
const LEDGE: u8 = 2;
const DEADLY: u8 = 4;
/// Under a stamper, beside a dummy's rods, or on a cracked slab.
const RESTLESS: u8 = 8;
const DUMMY_HEIGHT: i32 = 50;

/// A machine is at one end of its travel when the clock, modulo `period`, is `beat`.
#[derive(Clone, Copy)]
pub struct Call {
    pub period: i64,
    pub beat: i64,
}

pub struct Spot {
    pub feet: Point,
    /// Whether he can wait here.
    pub is_safe: bool,
    /// When it is here, if it is on a machine.
    pub call: Option<Call>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Walk,
    Jump,
    Drop,
    Ride,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub way: Way,
    frames: i64,
    door: Option<usize>,
}

pub struct Survey {
    pub spots: Vec<Spot>,
    size: (i32, i32),
    cells: Vec<u8>,
    doors: Vec<Option<usize>>,
    /// Each spot's number, by its column and row.
    numbers: BTreeMap<(i32, i32), usize>,
}

/// The cheapest moves from one spot to all that can be reached from it.
pub struct Routes(Vec<Option<(i64, Option<Move>)>>);

fn cell(length: f64) -> i32 {
    (length + 1600.0) as i32 / 16 - 100
}

impl Survey {
    pub fn of(level: usize) -> &'static Survey {
        static SURVEYS: [OnceLock<Survey>; 9] = [const { OnceLock::new() }; 9];
        SURVEYS[level - 1].get_or_init(|| {
            let map = (map(level).flag("solid", SOLID))
                .flag("plank", LEDGE)
                .flag("balcony", LEDGE);
            Survey::new(&map.layer("ground"), map.objects())
        })
    }

    fn new(tiles: &TileMap, objects: &[Object]) -> Survey {
        let (columns, rows) = (tiles.columns(), tiles.rows());
        let all = 0..columns * rows;
        let mut survey = Survey {
            spots: Vec::new(),
            size: (columns, rows),
            cells: (all.clone().map(|n| tiles.flags(n % columns, n / columns))).collect(),
            doors: vec![None; all.len()],
            numbers: BTreeMap::new(),
        };
        let doors = objects.iter().filter(|object| object.class() == "door");
        for (number, door) in doors.enumerate() {
            for row in door.y / 16..door.y / 16 + 4 {
                survey.doors[(row * columns + door.x / 16) as usize] = Some(number);
            }
        }
        objects.iter().for_each(|object| survey.place(object));
        for (column, row) in all.map(|n| (n % columns, n / columns)) {
            let is_clear = |up| survey.flags(column, row - up) & (SOLID | DEADLY) == 0;
            if row > 0 && survey.flags(column, row) & (SOLID | LEDGE) != 0 && (1..4).all(is_clear) {
                survey.spot(column, row);
            }
        }
        for from in 0..survey.spots.len() {
            survey.link(from);
        }
        survey
    }

    fn flags(&self, column: i32, row: i32) -> u8 {
        if column < 1 || column >= self.size.0 - 1 {
            SOLID
        } else if row < 0 || row >= self.size.1 {
            0
        } else {
            self.cells[(row * self.size.0 + column) as usize]
        }
    }

    fn mark(&mut self, (left, top): (i32, i32), (width, height): (i32, i32), flags: u8) {
        for n in 0..width * height {
            self.cells[((top + n / width) * self.size.0 + left + n % width) as usize] |= flags;
        }
    }

    fn spot(&mut self, column: i32, row: i32) -> usize {
        let is_safe = self.flags(column, row - 1) & RESTLESS == 0;
        *self.numbers.entry((column, row)).or_insert_with(|| {
            self.spots.push(Spot {
                feet: (f64::from(column * 16 + 8), f64::from(row * 16)),
                is_safe,
                call: None,
                moves: Vec::new(),
            });
            self.spots.len() - 1
        })
    }

    fn place(&mut self, object: &Object) {
        let (left, top) = (object.x / 16, object.y / 16);
        let (width, bottom) = (object.width / 16, (object.y + object.height) / 16);
        match object.class() {
            "fire" | "water" | "spikes" => self.mark((left, top), (width, 1), DEADLY),
            "slab" if object.text("footing") != "false" => {
                self.mark((left, top), (width, 1), LEDGE);
                if object.text("footing") == "cracked" {
                    self.mark((left, top - 1), (width, 1), RESTLESS);
                }
            }
            "stamper" => {
                self.mark((left, top), (width, bottom - top - 3), SOLID);
                self.mark((left, bottom - 1), (width, 1), RESTLESS);
            }
            "static dummy" => {
                self.mark((left, bottom - 3), (1, 3), SOLID);
                self.mark((left - 2, bottom - 1), (5, 1), RESTLESS);
                let head = self.spot(left, bottom - 3);
                self.spots[head].feet.1 = f64::from(bottom * 16 - DUMMY_HEIGHT);
            }
            "hanging plank" => self.machine(object, object.int("across"), object.int("down")),
            "rising block" => self.machine(object, 0, object.int("sink")),
            _ => {}
        }
    }

    fn machine(&mut self, object: &Object, across: i32, down: i32) {
        let period: i64 = object.int("period");
        let home = period - period * object.int::<i64>("phase") / 100;
        for x in [0, 16, 32].map(|inset| object.x + inset) {
            let ends = [(x, object.y), (x + across, object.y + down)].map(|(x, y)| {
                self.mark((x / 16, y / 16), (1, 1), LEDGE);
                self.spot(x / 16, y / 16)
            });
            for end in (0..2).filter(|_| ends[0] != ends[1]) {
                let beat = (home + end as i64 * period / 2) % period;
                let (from, to) = (ends[end], ends[1 - end]);
                self.spots[from].call = Some(Call { period, beat });
                self.spots[from].moves.push(Move {
                    from,
                    to,
                    way: Way::Ride,
                    frames: period / 2,
                    door: None,
                });
            }
        }
    }

    fn link(&mut self, from: usize) {
        let walks = [-2, -1, 1, 2].map(|columns| (Way::Walk, columns));
        let jumps = (-5..=5).map(|columns| (Way::Jump, columns));
        for (way, columns) in walks.into_iter().chain(jumps).chain([(Way::Drop, 0)]) {
            let found = self.attempt(from, way, columns);
            let later = found.and_then(|step| self.once_it_has_sunk(step));
            self.spots[from]
                .moves
                .extend(found.into_iter().chain(later));
        }
    }

    /// A move to the top of a machine's rise can as well be made when it is down.
    fn once_it_has_sunk(&self, step: Move) -> Option<Move> {
        let top = &self.spots[step.to];
        let to = top.moves.iter().find(|it| it.way == Way::Ride)?.to;
        let (x, y) = self.spots[to].feet;
        (x == top.feet.0 && y > top.feet.1).then_some(Move { to, ..step })
    }

    /// Plays a move out, by the hero's speed, jump and weight.
    fn attempt(&self, from: usize, way: Way, columns: i32) -> Option<Move> {
        let (mut x, mut y) = self.spots[from].feet;
        let aim = x + f64::from(columns * 16);
        let (mut fall, mut door) = (if way == Way::Jump { -6.0 } else { 0.0 }, None);
        let across = |x: f64, row| self.flags(cell(x - 6.0), row) | self.flags(cell(x + 5.9), row);
        for frame in 0..120 {
            // He takes two frames to get going.
            let next = x + (aim - x).clamp(-1.5, 1.5) * f64::from(frame > 1);
            let body = |row| across(next, cell(y - row));
            if next != x && (body(0.1) | body(12.0) | body(24.0) | body(36.0)) & SOLID == 0 {
                x = next;
            }
            let here = (cell(y - 8.0) * self.size.0 + cell(x)) as usize;
            door = door.or(self.doors.get(here).copied().flatten());
            fall = f64::min(fall + 0.28, 6.0);
            let row = cell(y + fall);
            let holds = SOLID | (LEDGE * u8::from(way != Way::Drop || frame > 0));
            if fall < 0.0 && across(x, cell(y + fall - 36.0)) & SOLID != 0 {
                fall = 0.0;
            } else if fall > 0.0 && y <= f64::from(row * 16) && across(x, row) & holds != 0 {
                (y, fall) = (f64::from(row * 16), 0.0);
                if (aim - x).abs() < 1.0 {
                    let to = *self.numbers.get(&(cell(x), row))?;
                    let risk = if way == Way::Walk { 0 } else { 20 };
                    return (to != from).then_some(Move {
                        from,
                        to,
                        way,
                        frames: frame + risk,
                        door,
                    });
                } else if way == Way::Jump && (aim - x).abs() > 10.0 {
                    return None;
                }
            } else if self.flags(cell(x), row) & DEADLY != 0 {
                return None;
            } else {
                y += fall;
            }
        }
        None
    }

    pub fn nearest(&self, (x, y): Point) -> usize {
        let gap = |spot: &usize| {
            let feet = self.spots[*spot].feet;
            ((feet.0 - x).abs() + (feet.1 - y).abs() * 2.0) as i64
        };
        (0..self.spots.len()).min_by_key(gap).expect("a floor")
    }

    /// The routes from a spot through the doors that are `open`, with no move that is `barred`.
    pub fn routes(&self, from: usize, open: &[bool], barred: &[Move]) -> Routes {
        let mut best = vec![None; self.spots.len()];
        best[from] = Some((0, None));
        let mut queue = BinaryHeap::from([Reverse((0, from))]);
        while let Some(Reverse((frames, spot))) = queue.pop() {
            for step in &self.spots[spot].moves {
                let total = frames + step.frames;
                let is_allowed = step.door.is_none_or(|door| open[door]) && !barred.contains(step);
                if is_allowed && best[step.to].is_none_or(|(known, _)| total < known) {
                    best[step.to] = Some((total, Some(*step)));
                    queue.push(Reverse((total, step.to)));
                }
            }
        }
        Routes(best)
    }

    /// Which spots have a route to `goal` through the doors that are `open`.
    pub fn leading_to(&self, goal: usize, open: &[bool]) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.spots.len()];
        let moves = self.spots.iter().flat_map(|spot| &spot.moves);
        for step in moves.filter(|step| step.door.is_none_or(|door| open[door])) {
            sources[step.to].push(step.from);
        }
        let (mut leads, mut waiting) = (vec![false; self.spots.len()], vec![goal]);
        while let Some(spot) = waiting.pop() {
            if !std::mem::replace(&mut leads[spot], true) {
                waiting.extend(&sources[spot]);
            }
        }
        leads
    }
}

impl Routes {
    pub fn frames_to(&self, spot: usize) -> Option<i64> {
        self.0[spot].map(|(frames, _)| frames)
    }

    pub fn to(&self, spot: usize) -> Vec<Move> {
        let last = |spot: usize| self.0[spot].and_then(|(_, step)| step);
        let mut moves: Vec<_> = std::iter::successors(last(spot), |step| last(step.from)).collect();
        moves.reverse();
        moves
    }
}
