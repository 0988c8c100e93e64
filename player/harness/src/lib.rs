//! Runs Vblank ROMs without a window, for tests.
