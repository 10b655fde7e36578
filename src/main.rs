fn main() -> std::process::ExitCode {
    tenfoot::cli::main()
}
