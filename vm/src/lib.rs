//! The Vblank console: CPU, video, sound, snapshots and replays.
