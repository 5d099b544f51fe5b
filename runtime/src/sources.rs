//! This crate's own files, which bas2rs compiles into its cache and copies into exported crates.

/// Each file's path in the crate, with `/` between folders, and its content.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The same for the crate of its macros.
pub static MACROS: &[(&str, &[u8])] = bas2rs_macros::own_files!();

/// A `Cargo.lock` with the versions of its dependencies that this crate was tested with.
pub static LOCK_FILE: &str = include_str!(concat!(env!("OUT_DIR"), "/lock.toml"));

/// Changes whenever `FILES` or `LOCK_FILE` does.
pub static DIGEST: &str = env!("SOURCES_DIGEST");
