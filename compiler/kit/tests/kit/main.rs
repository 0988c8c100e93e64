//! The kit's tests: natively where the code allows, and on built ROMs.

mod barrages;
mod broad_phase;
mod bullets;
mod drawing;
mod drawing_bounds;
mod editable_maps;
mod feel;
mod handles;
mod imported;
mod kernels;
mod math;
mod movers;
mod on_console;
mod pool_hits;
mod pools;
mod routines;
mod saved_types;
mod shapes;
mod shooter;
mod sound_and_saves;
mod symmetry;
mod watches;
