//! Music, effects and samples for Vblank games, made when a ROM is built.
