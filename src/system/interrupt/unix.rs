//! On Unix, a request to stop is a signal.

use std::ffi::c_int;
use std::sync::Arc;

use signal_hook::{consts, flag};

use super::{ENDS_AT_ONCE, EXIT_CODE, IS_REQUESTED};

pub fn listen() {
    // Where a handler cannot be set, the signal kills the process, which results survive too.
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(hang_up()) {
        let _ = flag::register_conditional_shutdown(signal, EXIT_CODE.into(), ENDS_AT_ONCE.clone())
            .and_then(|_| flag::register(signal, IS_REQUESTED.clone()));
    }
    // With any handler, a write past the limit of file size is an error that names the file, and no core dump.
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Returns the signal of a closed terminal, unless it is ignored, as under `nohup`.
#[allow(unsafe_code, reason = "no safe call reads a signal's handler without replacing it")]
fn hang_up() -> Option<c_int> {
    // SAFETY: All zeros are a valid `sigaction`, and without a new action the call only fills in the present one.
    let present = unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut present);
        present
    };
    (present.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}
