//! `build --rom` and `--font`: a game that carries them.

use crate::Translation;
use anyhow::Result;
use bas2rs_runtime::rom_files::{read_font, read_rom};
use proc_macro2::Literal;
use quote::quote;
use std::path::Path;

/// The Rust to build. The translation is left as it is, since a page shows it.
pub fn carrying(
    translation: &Translation,
    rom: Option<&Path>,
    font: Option<&Path>,
) -> Result<String> {
    let rom = rom.map(|path| read_rom(path, translation.machine.model())).transpose()?;
    let font = font.map(read_font).transpose()?;
    if rom.is_none() && font.is_none() {
        return Ok(translation.rust.clone());
    }
    let rom = rom.iter().map(|bytes| Literal::byte_string(bytes));
    let font = font.iter().map(|bytes| Literal::byte_string(bytes));
    let carrier = quote! {
        use bas2rs_runtime::Program;
        static PROGRAM: Program = Program { #(rom: Some(#rom),)* #(font: Some(#font),)* ..game::PROGRAM };
        fn main() -> std::process::ExitCode { bas2rs_runtime::main(&PROGRAM) }
    };
    Ok(format!("mod game {{\n{}}}\n{carrier}\n", translation.rust))
}
