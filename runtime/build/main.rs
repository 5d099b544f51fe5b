//! Only the `sources` feature needs anything built.

#[cfg(feature = "sources")]
mod sources;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build/main.rs");
    #[cfg(feature = "sources")]
    sources::write()?;
    Ok(())
}
