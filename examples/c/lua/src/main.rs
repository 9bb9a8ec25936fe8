//! Runs a Lua script from the card, or with no argument from standard input.

use std::{
    env,
    ffi::{CStr, CString, c_char, c_int, c_void},
    process::ExitCode,
    ptr,
};

type State = *mut c_void;

unsafe extern "C" {
    fn luaL_newstate() -> State;
    fn luaL_openlibs(lua: State);
    fn luaL_loadfilex(lua: State, path: *const c_char, mode: *const c_char) -> c_int;
    fn lua_pcallk(
        lua: State,
        given: c_int,
        wanted: c_int,
        on_error: c_int,
        context: isize,
        resume: usize,
    ) -> c_int;
    fn lua_tolstring(lua: State, index: c_int, length: *mut usize) -> *const c_char;
    fn lua_close(lua: State);
}

fn run(path: Option<&CStr>) -> Result<(), String> {
    // SAFETY: each call gets the live state, and a failure leaves its message on top of the stack.
    unsafe {
        let lua = luaL_newstate();
        if lua.is_null() {
            return Err("not enough memory".into());
        }
        luaL_openlibs(lua);
        let has_failed = luaL_loadfilex(lua, path.map_or(ptr::null(), CStr::as_ptr), ptr::null())
            != 0
            || lua_pcallk(lua, 0, 0, 0, 0, 0) != 0;
        let error = has_failed.then(|| match lua_tolstring(lua, -1, ptr::null_mut()) {
            text if text.is_null() => "the error is not a string".into(),
            text => CStr::from_ptr(text).to_string_lossy().into_owned(),
        });
        lua_close(lua);
        error.map_or(Ok(()), Err)
    }
}

fn main() -> ExitCode {
    #[cfg(target_os = "none")]
    let _library = std::c::start();
    let path = env::args().nth(1).and_then(|path| CString::new(path).ok());
    let Err(message) = run(path.as_deref()) else { return ExitCode::SUCCESS };
    eprintln!("lua: {message}");
    ExitCode::FAILURE
}
