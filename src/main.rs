fn main() -> std::process::ExitCode {
    numbits::cli::main()
}
