//! The system's Lua 5.4.

use crate::Contestant;
use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

type State = *mut c_void;

#[link(name = "liblua5.4.so.0", modifiers = "+verbatim")]
unsafe extern "C" {
    fn luaL_newstate() -> State;
    fn luaL_loadstring(state: State, source: *const c_char) -> c_int;
    fn lua_pcallk(
        state: State,
        arguments: c_int,
        results: c_int,
        handler: c_int,
        context: isize,
        continuation: *const c_void,
    ) -> c_int;
    fn lua_pushvalue(state: State, index: c_int);
    fn lua_tointegerx(state: State, index: c_int, is_number: *mut c_int) -> i64;
    fn lua_settop(state: State, index: c_int);
}

/// The source must return the function that does a round.
pub fn contestant(source: &str) -> Contestant {
    let source = CString::new(source).expect("it has no NUL");
    // SAFETY: the state is never closed, and between calls its stack holds just that function.
    unsafe {
        let state = luaL_newstate();
        assert!(!state.is_null());
        assert_eq!(luaL_loadstring(state, source.as_ptr()), 0);
        assert_eq!(lua_pcallk(state, 0, 1, 0, 0, null()), 0);
        Contestant::new("lua", move || {
            lua_pushvalue(state, 1);
            assert_eq!(lua_pcallk(state, 0, 1, 0, 0, null()), 0);
            let checksum = lua_tointegerx(state, 2, null_mut());
            lua_settop(state, 1);
            checksum as u32
        })
    }
}
