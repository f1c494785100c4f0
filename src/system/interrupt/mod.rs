//! Ctrl-C, `kill` and a closed terminal end the command at once, unless it has something to save or tidy first.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// Only the command calls this, so a program that uses the library keeps its own signals.
pub use platform::listen;

use crate::files::Cancel;

pub const EXIT_CODE: u8 = 130;

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static DELAYS: Mutex<usize> = Mutex::new(0);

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
