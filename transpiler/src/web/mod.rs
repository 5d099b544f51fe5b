//! Turns a game's WebAssembly into one HTML file that plays it, and lists such pages in an index.

mod html;
mod index;
mod markup;
mod signature;
mod suspend;

pub use html::Framing;
pub use index::{Card, Listed, PAGE, PICTURE, index};
pub use signature::{is_index, is_page, is_untouched_page};

use crate::Translation;
use anyhow::{Context, Result};

/// The page shows the translation, and plays `linked`, which is WebAssembly as `build` gives it.
pub fn page(linked: &[u8], translation: &Translation, framing: &Framing) -> Result<String> {
    let module = suspend::make_suspendable(linked).context(
        "cannot prepare the WebAssembly for a browser\n\
         `bas2rs cache clear` mends a damaged cache. Anything else is a bug in bas2rs",
    )?;
    Ok(signature::signed(html::document(translation, framing, &module)?))
}
