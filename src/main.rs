//! The `asbsim` command is all in the library.

fn main() -> std::process::ExitCode {
    asbsim::command_line()
}
