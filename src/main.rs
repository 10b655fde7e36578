//! The `tenfoot` program. All of its work is done in the library.

fn main() -> std::process::ExitCode {
    tenfoot::cli::main()
}
