//! Grids and their searches, against the `pathfinding` crate and Rust's own collections.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use fastrand::Rng;
use pathfinding::prelude::{astar, bfs_reach, dijkstra_all};
use vblank_kit::grid::*;

const W: usize = 23;
const H: usize = 14;
const GRIDS: u64 = 1000;

/// The cost of entering each cell, or 0 for a wall.
struct Land {
    costs: Grid<u32, W, H>,
    moves: Moves,
    dice: Rng,
}

impl Land {
    fn new(seed: u64) -> Land {
        let mut dice = Rng::with_seed(seed);
        let (walls, dearest) = (dice.u32(..55), [1, 2, 9, 30][dice.usize(..4)]);
        let mut costs = Grid::default();
        costs.fill_with(|_| dice.u32(1..=dearest) * u32::from(dice.u32(..100) >= walls));
        let moves = [Moves::Sides, Moves::SidesAndCorners][dice.usize(..2)];
        Land { costs, moves, dice }
    }

    fn any_cell(&mut self) -> Cell {
        Cell::new(self.dice.i32(0..W as i32), self.dice.i32(0..H as i32))
    }

    /// It faults outside the grid, where no search may ask.
    fn cost(&self, cell: Cell) -> Option<u32> {
        Some(self.costs[cell]).filter(|&cost| cost > 0)
    }

    /// Worked out with none of the kit's geometry.
    fn exits(&self, from: Cell) -> Vec<(Cell, u32)> {
        let steps = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
        let is_move = |&(x, y): &(i32, i32)| {
            x * x + y * y == 1 || x * y != 0 && self.moves == Moves::SidesAndCorners
        };
        let cells = (steps.filter(is_move)).map(|(x, y)| Cell::new(from.x + x, from.y + y));
        let inside =
            cells.filter(|it| (0..W as i32).contains(&it.x) && (0..H as i32).contains(&it.y));
        inside.filter_map(|it| Some((it, self.cost(it)?))).collect()
    }
}

#[test]
fn routes_are_as_cheap_as_the_pathfinding_crates() {
    let (mut route, mut slow, mut found) = (Route::<W, H>::default(), Route::<W, H>::default(), 0);
    for seed in 0..GRIDS {
        let mut land = Land::new(seed);
        let (start, goal) = (land.any_cell(), land.any_cell());
        let expected = astar(&start, |&it| land.exits(it), |_| 0, |&it| it == goal);
        let cost = route.find(start, goal, land.moves, |cell| land.cost(cell));
        assert_eq!(cost, expected.map(|(_, cost)| cost), "seed {seed}");

        let (mut here, mut paid) = (start, 0);
        for next in route.cells() {
            let exit = land.exits(here).into_iter().find(|exit| exit.0 == next);
            (here, paid) = (next, paid + exit.expect("each move is allowed").1);
        }
        assert_eq!(cost, Some(paid).filter(|_| here == goal), "seed {seed}");
        found += u32::from(cost.is_some());

        slow.begin(start, goal);
        let steps = land.dice.usize(1..9);
        while !slow.advance(steps, land.moves, |cell| land.cost(cell)) {
            assert_eq!(slow.cost(), None);
        }
        assert!(slow.cost() == cost && slow.cells().eq(route.cells()));
    }
    assert!((400..900).contains(&found), "{found} had a way");
}

#[test]
fn a_route_over_open_ground_looks_at_little_of_it() {
    let mut route = Route::<80, 50>::default();
    route.begin(Cell::new(2, 3), Cell::new(70, 44));
    assert!(route.advance(68 + 41, Moves::Sides, |_| Some(1)));
    assert_eq!(route.cost(), Some(68 + 41));
    let outside = Cell::new(-1, 3);
    assert_eq!(
        route.find(outside, Cell::new(1, 1), Moves::Sides, |_| Some(1)),
        None
    );
}

#[test]
fn distances_are_the_pathfinding_crates() {
    let mut distances = Distances::<W, H>::default();
    for seed in 0..GRIDS {
        let mut land = Land::new(seed);
        let starts = Vec::from_iter((0..1 + seed % 3).map(|_| land.any_cell()));
        let exits = |from: &Option<Cell>| match *from {
            None => Vec::from_iter(starts.iter().map(|&it| (Some(it), 0))),
            Some(cell) => Vec::from_iter(land.exits(cell).iter().map(|it| (Some(it.0), 1))),
        };
        let expected: HashMap<_, _> = (dijkstra_all(&None, exits).into_iter())
            .map(|(cell, (_, moves))| (cell.unwrap(), moves))
            .collect();
        let is_open = |cell| land.cost(cell).is_some();
        if let [start] = starts[..] {
            distances.search(start, land.moves, is_open);
        } else {
            distances.begin(starts[0]);
            starts.iter().for_each(|&it| distances.add_start(it));
            while !distances.advance(1 + seed as usize % 7, land.moves, is_open) {}
        }
        assert_eq!(distances.count(), expected.len(), "seed {seed}");
        let furthest = distances.farthest().and_then(|it| distances.to(it));
        assert_eq!(furthest, expected.values().copied().max());
        for cell in land.costs.cells() {
            assert_eq!(
                distances.to(cell),
                expected.get(&cell).copied(),
                "seed {seed}"
            );
            if let Some(moves) = distances.to(cell) {
                let next = distances.step_from(cell, land.moves);
                assert_eq!(next.and_then(|it| distances.to(it)), moves.checked_sub(1));
            }
        }
    }
}

#[test]
fn a_flood_paints_what_the_pathfinding_crate_reaches() {
    let mut flood = Flood::<u32, W, H>::default();
    for seed in 0..GRIDS {
        let mut land = Land::new(seed);
        let (start, paint) = (land.any_cell(), land.dice.u32(1..4));
        let (mut expected, mut painted, mut slowly) = (land.costs, land.costs, land.costs);
        // The patch is open, and all else is wall.
        land.costs
            .fill_with(|cell| u32::from(painted[cell] == painted[start]));
        let patch = Vec::from_iter(bfs_reach(start, |&it| {
            land.exits(it).into_iter().map(|it| it.0)
        }));
        patch.iter().for_each(|&cell| expected[cell] = paint);
        assert_eq!(
            flood.fill(&mut painted, start, paint, land.moves),
            patch.len()
        );
        flood.begin(&slowly, start, paint);
        while !flood.advance(&mut slowly, 5, land.moves) {}
        assert!(painted == expected && slowly == expected, "seed {seed}");
    }
}

/// Whether the segment between two middles passes each column, or each row, clear of every wall.
fn is_in_plain_sight(from: Cell, to: Cell, is_wall: &dyn Fn(Cell) -> bool) -> bool {
    let (across, down) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
    let length = across.abs().max(down.abs());
    (1..length as i32).map(f64::from).all(|depth| {
        let near = |nudge: f64| {
            let along = |whole: f64| (whole * depth / length + nudge).round() as i32;
            from + Cell::new(along(across), along(down))
        };
        !is_wall(near(1e-6)) || !is_wall(near(-1e-6))
    })
}

#[test]
fn what_is_seen_is_what_a_straight_line_reaches_and_sees_back() {
    let (mut sight, mut slow) = (Sight::<W, H>::default(), Sight::<W, H>::default());
    for seed in 0..GRIDS {
        let mut land = Land::new(seed);
        let (eye, radius) = (land.any_cell(), land.dice.usize(..30));
        let is_wall = |cell| land.cost(cell).is_none();
        sight.look(eye, radius, is_wall);
        slow.begin(eye, radius);
        while !slow.advance(7, is_wall) {}
        for cell in land.costs.cells() {
            let (way, is_clear) = (cell - eye, is_in_plain_sight(eye, cell, &is_wall));
            let is_near = (way.x * way.x + way.y * way.y) as usize <= radius * (radius + 1);
            assert_eq!(
                eye.sees(cell, W, is_wall),
                is_clear,
                "seed {seed}, {cell:?}"
            );
            assert_eq!(
                cell.sees(eye, W, is_wall),
                is_clear,
                "seed {seed}, {cell:?}"
            );
            let mut line = SightLine::new(eye, cell);
            assert_eq!(
                (0..W).find_map(|_| line.advance(2, is_wall)),
                Some(is_clear)
            );
            assert_eq!(slow.sees(cell), sight.sees(cell));
            if !is_wall(cell) || is_clear || !is_near {
                assert_eq!(
                    sight.sees(cell),
                    is_clear && is_near,
                    "seed {seed}, {cell:?}"
                );
            }
        }
    }
}

#[test]
fn every_wall_of_a_room_is_seen_from_inside_it() {
    let (mut sight, room) = (Sight::<W, H>::default(), Grid::<(), W, H>::default());
    let is_wall = |cell: Cell| !(3..19).contains(&cell.x) || !(2..11).contains(&cell.y);
    for eye in room.cells().filter(|&cell| !is_wall(cell)) {
        sight.look(eye, 30, is_wall);
        for cell in room.cells() {
            let is_in_room = (2..20).contains(&cell.x) && (1..12).contains(&cell.y);
            assert_eq!(sight.sees(cell), is_in_room, "{cell:?} from {eye:?}");
        }
    }
}

#[test]
fn the_queue_and_the_heap_are_rusts_with_a_limit() {
    const ROOM: usize = 16;
    let mut dice = Rng::with_seed(1);
    let (mut queue, mut their_queue) = (Queue::<u8, ROOM>::default(), VecDeque::new());
    let (mut heap, mut their_heap) = (Heap::<u8, ROOM>::default(), BinaryHeap::new());
    for turn in 0..20_000 {
        if dice.u32(..10) < [3, 7][turn / 100 % 2] {
            let (item, has_room) = (dice.u8(..40), their_queue.len() < ROOM);
            assert_eq!((queue.push(item), heap.push(item)), (has_room, has_room));
            their_queue.extend(has_room.then_some(item));
            their_heap.extend(has_room.then_some(Reverse(item)));
        } else {
            assert_eq!(queue.pop(), their_queue.pop_front());
            assert_eq!(heap.pop().map(Reverse), their_heap.pop());
        }
        assert!(queue.iter().eq(&their_queue) && heap.len() == their_heap.len());
        assert_eq!(
            (queue.front(), queue.back()),
            (their_queue.front(), their_queue.back())
        );
        assert_eq!(heap.peek(), their_heap.peek().map(|it| &it.0));
    }
}

#[test]
fn cells_convert_to_and_from_pixels() {
    use vblank_kit::xy;
    assert_eq!(Cell::containing(xy(-1, 32), 16), Cell::new(-1, 2));
    assert_eq!(Cell::new(-1, 2).corner(16), xy(-16, 32));
    assert_eq!((-(Cell::UP * 2 - Cell::LEFT)).center(10), xy(-5, 25));
}
