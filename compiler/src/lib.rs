//! Lowers Vblank cart code and builds ROMs from it.
