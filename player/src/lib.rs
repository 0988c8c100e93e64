//! The Vblank desktop player: window, sound and pads.
