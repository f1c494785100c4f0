//! A test starts the real binary through this, to send it signals while it runs.

use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::Sandbox;

/// This guard keeps a failing test from leaving its process behind.
pub struct Running(pub Option<Child>);

impl Running {
    /// `preamble` is for the shell that then becomes asbsim.
    pub fn spawn(sandbox: &Sandbox, preamble: &str, arguments: &str, output: impl Fn() -> Stdio) -> Self {
        // Under `nohup` the command would inherit an ignored SIGHUP. A handler here is reset for it instead.
        signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default()).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{preamble}\nexec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_asbsim")]);
        Self(Some(shell.current_dir(sandbox.path("")).stdout(output()).stderr(output()).spawn().unwrap()))
    }

    /// Returns once the command has opened the folder `out`, or has ended.
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let is_open =
            || std::fs::read_dir(sandbox.path("out/.asbsim-writing")).is_ok_and(|entries| entries.count() > 1);
        Self::spawn(sandbox, "", arguments, Stdio::piped).until(is_open)
    }

    /// Returns once something is so, or the command has ended.
    pub fn until(mut self, is_so: impl Fn() -> bool) -> Self {
        while !is_so() && self.0.as_mut().unwrap().try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
        self
    }

    pub fn signal(self, name: &str) -> Output {
        self.send(name).wait()
    }

    pub fn send(mut self, name: &str) -> Self {
        let child = self.0.as_mut().unwrap();
        if child.try_wait().unwrap().is_none() {
            assert!(
                Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
            );
        }
        self
    }

    pub fn wait(mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| drop(child.kill().and_then(|()| child.wait())));
    }
}

pub fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}
