//! The `bas2rs` command.

fn main() -> std::process::ExitCode {
    bas2rs::cli::main()
}
