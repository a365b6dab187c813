//! The `orogen` command.

/// The system's allocator returns large buffers at once, and page faults then take half of a build.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    orogen::cli::run(std::env::args_os())
}
