//! The kit's tests: natively where the code allows, and on built ROMs.

mod bullets;
mod drawing;
mod editable_maps;
mod feel;
mod handles;
mod imported;
mod kernels;
mod math;
mod movers;
mod on_console;
mod pools;
mod routines;
mod saved_types;
mod shapes;
mod sound_and_saves;
mod watches;
