//! The four ghosts: what each aims at, and how it gets there.

use vblank_kit::prelude::*;

use crate::board::{CELL, Cell, HEADINGS, Heading, Spot, Stride, TOP_SPEED};
use crate::muncher::Muncher;
use crate::stage::Speeds;

pub const BLINKY: usize = 0;
pub const PINKY: usize = 1;
pub const INKY: usize = 2;
pub const CLYDE: usize = 3;

const CORNERS: [Cell; 4] = [
    Cell::new(25, -3),
    Cell::new(2, -3),
    Cell::new(27, 31),
    Cell::new(0, 31),
];
/// Nearer than this many cells, Clyde loses his nerve.
const CLYDES_NERVE: i32 = 8;

const DOORSTEP: Spot = Spot::midway(11);
const BOX_CENTRE: Spot = Spot::midway(14);
/// How far right of the box's centre each ghost's seat is.
const SEATS: [i32; 4] = [0, 0, -2 * CELL, 2 * CELL];
/// How far a waiting ghost bobs up and down.
const BOB: i32 = 3;
const BOX_SPEED: u32 = 40;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Mode {
    /// In the box, until the gate frees it.
    #[default]
    Waiting,
    Leaving,
    Roaming,
    /// Eaten: a pair of eyes on its way to the door.
    Returning,
    /// The eyes, from the door to its seat.
    Entering,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Ghost {
    pub spot: Spot,
    pub heading: Heading,
    pub mode: Mode,
    pub blue: bool,
    pub target: Cell,
    seat: Spot,
    /// It has just been turned round, so its next step is not its own choice.
    reversed: bool,
    stride: Stride,
}

/// The cell that a ghost makes for when it scatters.
#[cart]
pub fn corner(who: usize) -> Cell {
    CORNERS[who]
}

/// The cell that a ghost makes for when it chases.
#[cart]
pub fn quarry(who: usize, ghosts: &[Ghost; 4], muncher: &Muncher) -> Cell {
    let prey = muncher.spot.cell();
    match who {
        BLINKY => prey,
        PINKY => ahead_of(muncher, 4),
        INKY => {
            let (from, via) = (ghosts[BLINKY].spot.cell(), ahead_of(muncher, 2));
            Cell::new(2 * via.column - from.column, 2 * via.row - from.row)
        }
        _ if ghosts[CLYDE].spot.cell().distance_squared(prey) >= CLYDES_NERVE * CLYDES_NERVE => {
            prey
        }
        _ => corner(CLYDE),
    }
}

/// Facing up, "ahead" is as far to the left as it is above, as in the arcade.
#[cart]
fn ahead_of(muncher: &Muncher, cells: i32) -> Cell {
    let ahead = muncher.spot.cell().toward(muncher.heading, cells);
    if muncher.heading == Heading::Up {
        ahead.toward(Heading::Left, cells)
    } else {
        ahead
    }
}

#[cart]
fn bars_turning_up(cell: Cell) -> bool {
    matches!(cell.column, 12 | 15) && matches!(cell.row, 11 | 23)
}

#[cart]
impl Ghost {
    pub fn new(who: usize) -> Ghost {
        let seat = Spot {
            x: BOX_CENTRE.x + SEATS[who],
            y: BOX_CENTRE.y,
        };
        let (spot, heading, mode) = match who {
            BLINKY => (DOORSTEP, Heading::Left, Mode::Roaming),
            PINKY => (seat, Heading::Down, Mode::Waiting),
            _ => (seat, Heading::Up, Mode::Waiting),
        };
        Ghost {
            spot,
            heading,
            mode,
            seat,
            ..Ghost::default()
        }
    }

    pub fn is_eyes(&self) -> bool {
        matches!(self.mode, Mode::Returning | Mode::Entering)
    }

    pub fn reverse(&mut self) {
        if self.mode == Mode::Roaming {
            self.heading = self.heading.opposite();
            self.reversed = !self.reversed;
        }
    }

    pub fn be_eaten(&mut self) {
        self.blue = false;
        // One that is caught in the doorway has no need to look for the door.
        self.mode = if self.mode == Mode::Leaving {
            Mode::Entering
        } else {
            Mode::Returning
        };
    }

    /// Moves for a frame. `haste` adds to its ordinary speed.
    pub fn advance(&mut self, speeds: Speeds, haste: u32, dice: &mut Rng) {
        let speed = match self.mode {
            Mode::Waiting | Mode::Leaving => BOX_SPEED,
            Mode::Returning | Mode::Entering => TOP_SPEED,
            Mode::Roaming if self.spot.cell().is_tunnel() => speeds.tunnel,
            Mode::Roaming if self.blue => speeds.blue,
            Mode::Roaming => speeds.ghost + haste,
        };
        for _ in 0..self.stride.units(speed) {
            match self.mode {
                Mode::Waiting => self.bob(),
                Mode::Leaving => self.leave(),
                Mode::Roaming | Mode::Returning => self.roam(dice),
                Mode::Entering => self.enter(),
            }
        }
    }

    fn go(&mut self, heading: Heading) {
        self.heading = heading;
        self.spot = self.spot.stepped(heading);
    }

    fn slide_to(&mut self, x: i32) {
        self.go(if x < self.spot.x {
            Heading::Left
        } else {
            Heading::Right
        });
    }

    fn bob(&mut self) {
        let at_limit = (self.spot.y - self.seat.y) * self.heading.down() >= BOB;
        self.go(if at_limit {
            self.heading.opposite()
        } else {
            self.heading
        });
    }

    fn leave(&mut self) {
        if self.spot.x != DOORSTEP.x {
            self.slide_to(DOORSTEP.x);
            return;
        }
        self.go(Heading::Up);
        if self.spot == DOORSTEP {
            self.mode = Mode::Roaming;
            self.heading = Heading::Left;
        }
    }

    fn enter(&mut self) {
        if self.spot.y < self.seat.y {
            self.go(Heading::Down);
        } else if self.spot.x != self.seat.x {
            self.slide_to(self.seat.x);
        } else {
            self.mode = Mode::Leaving;
        }
    }

    fn roam(&mut self, dice: &mut Rng) {
        let cell = self.spot.cell();
        if self.mode == Mode::Returning {
            self.target = Cell::new(13, DOORSTEP.cell().row);
        }
        if self.spot == cell.center() && !self.reversed {
            self.heading = self.choose_exit(cell, dice);
        }
        self.reversed = false;
        self.go(self.heading);
        if self.mode == Mode::Returning && self.spot == DOORSTEP {
            self.mode = Mode::Entering;
        }
    }

    fn choose_exit(&self, cell: Cell, dice: &mut Rng) -> Heading {
        let back = self.heading.opposite();
        let (mut best, mut least) = (back, u32::MAX);
        for heading in HEADINGS {
            let next = cell.toward(heading, 1);
            let barred = heading == Heading::Up && !self.blue && bars_turning_up(cell);
            if heading == back || barred || !next.is_open() {
                continue;
            }
            let cost = if self.blue {
                dice.bits() >> 1
            } else {
                next.distance_squared(self.target) as u32
            };
            if cost < least {
                best = heading;
                least = cost;
            }
        }
        best
    }
}
