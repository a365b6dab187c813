//! The `orogen` command.

fn main() -> std::process::ExitCode {
    orogen::cli::run(std::env::args_os())
}
