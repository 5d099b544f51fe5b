//! Turns generated Rust into one HTML file that plays it, and lists such pages in an index.

mod html;
mod index;
mod markup;
mod signature;
mod suspend;

pub use html::{InSite, Setting};
pub use index::{Card, PAGE, PICTURE, index};
pub use signature::{is_index, is_page, is_untouched_page};

use super::target::Target;
use crate::Translation;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// The page shows the translation, and plays `rust`, which may add a ROM or a font to it.
pub fn page(translation: &Translation, rust: &str, setting: &Setting) -> Result<String> {
    let binary = super::compile_for(rust, |_| Ok(Target::web()))?;
    page_around(&fs::read(&binary.path)?, translation, setting)
}

pub fn page_of_crate(
    folder: &Path,
    translation: &Translation,
    setting: &Setting,
) -> Result<String> {
    page_around(&super::exported::web_module(folder)?, translation, setting)
}

fn page_around(linked: &[u8], translation: &Translation, setting: &Setting) -> Result<String> {
    let module = suspend::make_suspendable(linked).context(
        "cannot prepare the WebAssembly for a browser\n\
         `bas2rs cache clear` mends a damaged cache. Anything else is a bug in bas2rs",
    )?;
    Ok(signature::signed(html::document(translation, setting, &module)?))
}
