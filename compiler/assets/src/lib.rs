//! Pictures, fonts and maps for Vblank games, made when a ROM is built.
