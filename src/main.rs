//! The `asbsim` command.

fn main() -> std::process::ExitCode {
    asbsim::command_line()
}
