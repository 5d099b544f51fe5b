//! The `bas2rs` command again, because Cargo builds only a package's own binaries for its tests.

fn main() -> std::process::ExitCode {
    bas2rs::cli::main()
}
