//! When the X server goes away, Xlib calls `exit` from within whichever call noticed, and so does
//! AppKit on Cmd-Q. No Rust code would get to write the save, the recording or the clip.
#![expect(unsafe_code, reason = "only the C library can run code in `exit`")]

use std::cell::Cell;
use std::ffi::c_int;
use std::io::{self, Write};
use std::ptr::NonNull;
use std::sync::Once;

use crate::Player;

thread_local! {
    /// Has no destructor, so it can still be read while the process exits.
    static GUARDED: Cell<Option<NonNull<Player>>> = const { Cell::new(None) };
}

unsafe extern "C" {
    safe fn atexit(callback: extern "C" fn()) -> c_int;
}

/// Makes a call to the display. If that ends the process, the player is finished first.
pub fn guarding<T>(player: &mut Player, call: impl FnOnce() -> T) -> T {
    struct Release;
    impl Drop for Release {
        fn drop(&mut self) {
            GUARDED.set(None);
        }
    }
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| _ = atexit(finish_player));
    GUARDED.set(Some(player.into()));
    let _release = Release;
    call()
}

extern "C" fn finish_player() {
    if let Some(mut player) = GUARDED.take() {
        // SAFETY: it is set only within `guarding` on this thread, which borrows the player
        // uniquely and does not use it meanwhile.
        let player = unsafe { player.as_mut() };
        player.leave();
        for message in player.take_messages() {
            let _ = writeln!(io::stderr(), "{}", vblank_rom::printable(&message));
        }
    }
}
