//! `build --rom` and `--font`: a game that carries them.

use anyhow::Result;
use bas2rs_runtime::Model;
use bas2rs_runtime::rom_files::{read_font, read_rom};
use proc_macro2::Literal;
use quote::quote;
use std::path::Path;

/// `rust` as a module, inside a `main` that adds them.
pub fn carrying(
    rust: &str,
    model: Model,
    rom: Option<&Path>,
    font: Option<&Path>,
) -> Result<String> {
    let rom = rom.map(|path| read_rom(path, model)).transpose()?;
    let font = font.map(read_font).transpose()?;
    if rom.is_none() && font.is_none() {
        return Ok(rust.to_owned());
    }
    let rom = rom.iter().map(|bytes| Literal::byte_string(bytes));
    let font = font.iter().map(|bytes| Literal::byte_string(bytes));
    let carrier = quote! {
        use bas2rs_runtime::Program;
        static PROGRAM: Program = Program { #(rom: Some(#rom),)* #(font: Some(#font),)* ..game::PROGRAM };
        fn main() -> std::process::ExitCode { bas2rs_runtime::main(&PROGRAM) }
    };
    Ok(format!("mod game {{\n{rust}}}\n{carrier}\n"))
}
