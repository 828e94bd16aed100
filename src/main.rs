/// The system's allocator gives each large block back at once, so every file and every edit would
/// pay again for the page faults of a fresh one.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    topple::cli::main()
}
