//! Searches, each on the grid that costs it most.

use vblank_kit::grid::*;
use vblank_kit::prelude::*;

use super::{CLOSE, Probe};

const W: usize = 40;
const H: usize = 28;
const MIDDLE: Cell = Cell::new(20, 14);
const CORNER: Cell = Cell::new(0, 0);

#[derive(Data, Default)]
pub struct Searches {
    /// Open, but for a wall round the corner.
    walls: Grid<bool, W, H>,
    paint: Grid<u8, W, H>,
    eye: Cell,
    is_done: bool,
    next: Option<Cell>,
    distances: Distances<W, H>,
    flood: Flood<u8, W, H>,
    route: Route<W, H>,
    sight: Sight<W, H>,
    queue: Queue<Cell, 256>,
    heap: Heap<i32, 255>,
    pool: Pool<i32, 64>,
    number: i32,
}

#[cart(main, id = "searches", frame_proof = "waived")]
async fn run(searches: &mut Searches) {
    for cell in CORNER.neighbours(Moves::SidesAndCorners) {
        if let Some(wall) = searches.walls.get_mut(cell) {
            *wall = true;
        }
    }
    loop {
        run_probes(searches);
        frame().await;
    }
}

#[cart]
impl Searches {
    fn before_probe(&mut self) {
        self.eye = MIDDLE;
        self.paint.fill(0);
        self.distances.begin(MIDDLE);
        self.route.begin(CORNER, MIDDLE);
        self.sight.begin(MIDDLE, 12);
        self.flood.begin(&self.paint, MIDDLE, 1);
        self.queue.push(MIDDLE);
        self.heap.clear();
        for number in 1..255 {
            self.heap.push(number);
        }
        self.pool.clear();
        self.pool.extend((1..64).rev());
    }

    fn after_probe(&mut self) {
        self.queue.clear();
    }
}

#[cart]
#[inline(always)]
fn cost(walls: &Grid<bool, W, H>, cell: Cell) -> Option<u32> {
    (!walls[cell]).then_some(1)
}

probes! { Searches:
    distances_search, "`Distances::search`, 40×28", CLOSE,
        |it| it.distances.search(it.eye, Moves::Sides, |cell| !it.walls[cell]);
    distances_eight, "the same, with corners", CLOSE,
        |it| it.distances.search(it.eye, Moves::SidesAndCorners, |cell| !it.walls[cell]);
    distances_advance, "`Distances::advance`, 100 steps", CLOSE,
        |it| it.is_done = it.distances.advance(100, Moves::Sides, |cell| !it.walls[cell]);
    flood_fill, "`Flood::fill`, 40×28", CLOSE,
        |it| it.flood.fill(&mut it.paint, it.eye, 1, Moves::Sides);
    flood_advance, "`Flood::advance`, 100 steps", CLOSE,
        |it| it.is_done = it.flood.advance(&mut it.paint, 100, Moves::Sides);
    route_find, "`Route::find`, 40×28", CLOSE,
        |it| it.route.find(CORNER, it.eye, Moves::Sides, |cell| cost(&it.walls, cell));
    route_advance, "`Route::advance`, 100 steps", CLOSE,
        |it| it.is_done = it.route.advance(100, Moves::Sides, |cell| cost(&it.walls, cell));
    route_eight, "the same 100, with corners", CLOSE, |it| it.is_done =
        it.route.advance(100, Moves::SidesAndCorners, |cell| cost(&it.walls, cell));
    sight_look, "`Sight::look`, radius 8 in 40×28", CLOSE,
        |it| it.sight.look(it.eye, 8, |cell| it.walls[cell]);
    sight_advance, "`Sight::advance`, 100 steps", CLOSE,
        |it| it.is_done = it.sight.advance(100, |cell| it.walls[cell]);
    cell_sees, "`Cell::sees`, reach 12", CLOSE,
        |it| it.is_done = it.eye.sees(it.eye + Cell::new(-5, 12), 12, |cell| it.walls[cell]);
    queue_push, "`Queue::push`", CLOSE, |it| it.queue.push(it.eye);
    queue_pop, "`Queue::pop`", CLOSE, |it| it.next = it.queue.pop();
    heap_push, "`Heap::push`, 255 words", CLOSE, |it| it.heap.push(it.number);
    heap_pop, "`Heap::pop`, 255 words", CLOSE, |it| it.is_done = it.heap.pop().is_some();
    pool_insert, "`Pool::insert`, 64 words", super::ANY, |it| it.pool.insert(it.number as usize, 9);
    pool_contains, "`Pool::contains`, 64 words", CLOSE, |it| it.is_done = it.pool.contains(&it.number);
    pool_sort, "`Pool::sort`, 64 words", super::ANY, |it| it.pool.sort();
}
