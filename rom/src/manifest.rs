//! What a ROM says about itself.

use crate::{Screen, Watch, memory};
use std::fmt;

/// What a ROM says about itself, in its Vblank notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    /// A short name that is safe in a file path: see [`check_id`](crate::check_id).
    pub id: String,
    /// The name that players see.
    pub title: String,
    /// Who made it. It may be empty.
    pub author: String,
    /// The size of its picture.
    pub screen: Screen,
    /// Whether it reads the pointer.
    pub uses_pointer: bool,
    /// The values that replays hash and tools show.
    pub watches: Vec<Watch>,
    /// The game's whole state, which tests can read and set by path. It is not hashed.
    pub state: Option<Watch>,
    /// How often each loop can run.
    pub loop_bounds: Vec<LoopBound>,
    /// The places in C's loops that a `loopbound` pragma has marked.
    pub loop_marks: Vec<LoopMark>,
    /// How large each block copy or fill can be.
    pub block_sizes: Vec<BlockSize>,
    /// The cycles that the author allows each routine.
    pub budgets: Vec<Budget>,
    /// How many sprites a frame can have, if its compiler says.
    pub sprite_bound: Option<SpriteBound>,
    /// Whether the author claims that every frame fits.
    pub frame_proof: FrameProof,
    /// The art, sound and tables that it holds.
    pub assets: Vec<AssetEntry>,
    /// The bytes at the bottom of work RAM that are the stack: a multiple of 16.
    pub stack_size: u32,
    /// The named starting point that it was built to begin at, if any.
    pub start: Option<String>,
    /// Whether it was built to find bugs, at a cost in cycles that its budgets do not allow for.
    pub is_slowed: bool,
}

impl Manifest {
    /// The size of the stack unless a ROM chooses another.
    pub const DEFAULT_STACK_SIZE: u32 = 32 * 1024;

    /// A manifest with this id, which is also its title, and nothing else.
    pub fn new(id: impl Into<String>) -> Self {
        let id = id.into();
        Self {
            title: id.clone(),
            id,
            author: String::new(),
            screen: Screen::default(),
            uses_pointer: false,
            watches: Vec::new(),
            state: None,
            loop_bounds: Vec::new(),
            loop_marks: Vec::new(),
            block_sizes: Vec::new(),
            budgets: Vec::new(),
            sprite_bound: None,
            frame_proof: FrameProof::Required,
            assets: Vec::new(),
            stack_size: Self::DEFAULT_STACK_SIZE,
            start: None,
            is_slowed: false,
        }
    }

    /// What `sp` holds at power-on, when every other register holds zero. Data starts here.
    pub fn stack_top(&self) -> u32 {
        memory::RAM.start + self.stack_size
    }
}

/// Whether the author claims that every frame fits its cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameProof {
    /// Yes: a frame that might not fit is an error.
    Required,
    /// No: the ROM reads "not proven".
    Waived,
}

/// How often a loop's header can run each time that the loop is entered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoopBound {
    /// The address of the instruction by which every entry and every trip begins.
    pub header: u32,
    /// The most runs of the header.
    pub trips: u32,
    /// The loop in the source.
    pub place: Option<Place>,
    /// Whether the code enforces it, so that it is an error if the checker cannot verify it.
    pub is_enforced: bool,
}

/// An instruction that stands for a place in a source loop, whatever a compiler has made of that loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopMark {
    /// Its address.
    pub address: u32,
    /// A number that the marks of one source loop share.
    pub source_loop: u32,
    /// The most runs of the loop's body for each entry, if it begins the body. If not, it comes
    /// just before the loop.
    pub trips: Option<u32>,
}

/// The most bytes that a block copy or fill moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockSize {
    /// The address of its `ecall`.
    pub address: u32,
    /// The most that its size can be.
    pub most_bytes: u32,
    /// Whether the code enforces it, so that it is an error if the checker cannot verify it.
    pub is_enforced: bool,
}

/// The cycles that the author allows a routine, from its first instruction through its return.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    /// The routine's address.
    pub routine: u32,
    /// The most cycles that it may take.
    pub cycles: u32,
    /// Where the routine is declared. Its first instruction may be from a function inlined into it.
    pub place: Option<Place>,
}

/// The most sprites and shapes that a frame asks for, as the compiler found it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpriteBound {
    /// How many.
    pub most: u32,
    /// The most pixels that those of a known size are charged against the fill limit.
    pub fill: u32,
    /// The most whose size is not known.
    pub of_unknown_size: u32,
    /// The calls that draw many of them, each before those inside it.
    pub path: Vec<SpriteStep>,
}

impl SpriteBound {
    /// The most fill of all, if each of unknown size were the dearest that there is.
    pub fn whole_fill(&self) -> u64 {
        use crate::video::{EDGE_FILL, MAX_HEIGHT, MAX_POLYGON_POINTS, MAX_WIDTH};
        let dearest = (MAX_WIDTH + EDGE_FILL * MAX_POLYGON_POINTS) * MAX_HEIGHT;
        u64::from(self.fill) + u64::from(self.of_unknown_size) * u64::from(dearest)
    }
}

/// Calls of one function on the path that draws the most.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpriteStep {
    /// How many steps it is inside.
    pub depth: u32,
    /// Its part of the whole.
    pub sprites: u32,
    /// The function's name.
    pub routine: String,
}

/// A piece of art or sound, or a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AssetEntry {
    /// Its name in the source. It may hold any printable text, so it is not a safe file name.
    pub name: String,
    /// What it is, such as `sheet`, `map` or `song`.
    pub kind: String,
    /// Where it is.
    pub address: u32,
    /// Its size in bytes.
    pub size: u32,
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The file's path.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1, or 0 if it is not known.
    pub column: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
