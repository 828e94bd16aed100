/// Page faults are much of the cost of checking a large file, and this allocator causes far fewer.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    topple::cli::main()
}
