//! Ctrl-C, `kill` and a closed terminal end the command at once, unless it has something to save or tidy first.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::{consts, flag};

use crate::files::Cancel;

pub const EXIT_CODE: u8 = 130;

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static DELAYS: Mutex<usize> = Mutex::new(0);

/// Only the command calls this, so a program that uses the library keeps its own signals.
pub fn listen() {
    // Where a handler cannot be set, the signal kills the process, which results survive too.
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(hang_up()) {
        let _ = flag::register_conditional_shutdown(signal, EXIT_CODE.into(), ENDS_AT_ONCE.clone())
            .and_then(|_| flag::register(signal, IS_REQUESTED.clone()));
    }
    // With any handler, a write past the limit of file size is an error that names the file, and no core dump.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Returns the signal of a closed terminal, unless it is ignored, as under `nohup`.
#[cfg(unix)]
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

/// Windows ends a process as soon as the handler of a closed console returns, so only the last checkpoint stays.
#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

pub const CANCEL: Cancel<'static> = Cancel(&|| IS_REQUESTED.load(Ordering::Relaxed));

/// While a `Delay` lives, a signal only sets `CANCEL`.
pub struct Delay(());

impl Delay {
    pub fn begin() -> Self {
        count_delays(|delays| delays + 1);
        Self(())
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        count_delays(|delays| delays - 1);
    }
}

fn count_delays(change: fn(usize) -> usize) {
    let mut delays = DELAYS.lock().unwrap_or_else(PoisonError::into_inner);
    *delays = change(*delays);
    ENDS_AT_ONCE.store(*delays == 0, Ordering::SeqCst);
}
