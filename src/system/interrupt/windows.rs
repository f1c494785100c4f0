//! On Windows, a request to stop is an event of the console.
//!
//! The C library's signals would not do, since they leave no time to save when the window is closed.

use std::sync::atomic::Ordering::SeqCst;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::{ENDS_AT_ONCE, EXIT_CODE, IS_REQUESTED};

const YES: i32 = 1;

#[allow(unsafe_code, reason = "the safe wrappers return from their handler at once")]
pub fn listen() {
    // Where the handler cannot be set, an event kills the process, which results survive too.
    // SAFETY: The handler is a plain function of the right type, which Windows calls on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(handle), YES) };
}

extern "system" fn handle(event: u32) -> i32 {
    if ENDS_AT_ONCE.load(SeqCst) {
        std::process::exit(EXIT_CODE.into());
    }
    IS_REQUESTED.store(true, SeqCst);
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return YES;
    }
    // For a closed window, Windows ends the process when this returns, or else after five seconds.
    loop {
        std::thread::park();
    }
}
