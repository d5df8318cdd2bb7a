//! The `noughts` program.

fn main() -> std::process::ExitCode {
    noughts_cli::run(std::env::args_os()).into()
}
