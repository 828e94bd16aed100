fn main() -> std::process::ExitCode {
    topple::cli::main(std::env::args_os().collect()).into()
}
