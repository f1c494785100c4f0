//! A folder has one writer at a time. The system lets go of the lock when its holder dies, so none is ever stale.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

pub const FILE: &str = "lock";
const ATTEMPTS: usize = 10;

pub struct Lock {
    work: PathBuf,
    held: Option<Handle>,
}

impl Lock {
    /// Makes the folder `work`, and a locked file in it.
    pub fn take(work: &Path) -> io::Result<Self> {
        for _ in 0..ATTEMPTS {
            match Self::attempt(work) {
                // The last holder removed the file or the folder as it left.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                taken => return taken,
            }
        }
        Err(busy())
    }

    fn attempt(work: &Path) -> io::Result<Self> {
        match fs::create_dir(work) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            _ if !work.symlink_metadata()?.is_dir() => {
                return Err(io::Error::other(format!("{} is in the way", work.display())));
            }
            _ => {}
        }
        let path = work.join(FILE);
        let file = File::options().create(true).truncate(false).write(true).open(&path)?;
        // Some cluster file systems have no locks. Refusing them all would serve nobody.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(busy());
        }
        let held = Handle::from_file(file)?;
        if held != Handle::from_path(&path)? {
            return Err(ErrorKind::NotFound.into());
        }
        Ok(Self { work: work.to_owned(), held: Some(held) })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let removed = fs::remove_file(self.work.join(FILE));
        // Windows may keep a removed file until it is closed.
        drop(self.held.take());
        // The folder stays if the next writer is already in it, or if it holds files to recover.
        let _ = removed.and_then(|()| fs::remove_dir(&self.work));
    }
}

fn busy() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another asbsim is writing to this folder")
}
