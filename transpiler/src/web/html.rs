//! Fills in the page. Only names appear as themselves; all else of the program is in Base64.

use super::markup::{escaped, filled, full_name};
use crate::Translation;
use crate::pipeline::pairing::{Origin, rust_rows};
use bas2rs_runtime::keyword::Keyword;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, Write};

const TEMPLATE: &str = include_str!("page/index.html");
const STYLES: [&str; 4] = [
    include_str!("page/theme.css"),
    include_str!("page/page.css"),
    include_str!("page/machine.css"),
    include_str!("page/panels.css"),
];
/// Each comes after those that it imports.
const SCRIPTS: &[&str] = &[
    include_str!("page/document.js"),
    include_str!("page/settings.js"),
    include_str!("page/controls.js"),
    include_str!("page/layout.js"),
    include_str!("page/game.js"),
    include_str!("page/screen.js"),
    include_str!("page/speaker.js"),
    include_str!("page/keyboard.js"),
    include_str!("page/gamepad.js"),
    include_str!("page/touch.js"),
    include_str!("page/steering.js"),
    include_str!("page/zip.js"),
    include_str!("page/storage.js"),
    include_str!("page/tapes.js"),
    include_str!("page/files.js"),
    include_str!("page/source.js"),
    include_str!("page/toolbar.js"),
    include_str!("page/main.js"),
];

/// What a page says that is not the program's own.
#[derive(Default)]
pub struct Framing<'a> {
    /// In place of the program's name.
    pub title: Option<&'a str>,
    pub is_in_site: bool,
    /// A PNG, to show until the game is started.
    pub picture: Option<&'a [u8]>,
    /// The program as a tape: the file's name and its bytes. On `file://` a link to a file would show it.
    pub tape: Option<(&'a str, &'a [u8])>,
}

pub fn document(translation: &Translation, framing: &Framing, module: &[u8]) -> io::Result<String> {
    let model = translation.machine.model();
    let home = r#"<a id="home" href="../../index.html" aria-label="All programs">←</a>"#;
    let poster = framing.picture.map(|png| {
        format!(r#"<img alt="" src="data:image/png;base64,{}">"#, BASE64_STANDARD.encode(png))
    });
    let tape = framing.tape.map(|(file, bytes)| {
        let (file, bytes) = (escaped(file), BASE64_STANDARD.encode(bytes));
        let address = format!("data:application/octet-stream;base64,{bytes}");
        let link = format!(r#"<a id="own-tape" href="{address}" download="{file}">{file}</a>"#);
        format!("<article><h2>The program</h2><p>{link}, for an emulator or a real machine.</p></article>")
    });
    let keywords: Vec<_> = Keyword::of(model).map(|keyword| keyword.spelling(model)).collect();
    let name = |Origin { program, line, .. }| format!("{program}:{line}");
    let rust =
        rust_rows(&translation.rust).into_iter().map(|(row, origin)| (row, origin.map(name)));
    let source = serde_json::json!({
        "basic": translation.basic,
        "rust": rust.collect::<Vec<_>>(),
        "keywords": keywords,
    });
    let values = [
        ("name", escaped(&translation.name)),
        ("model", format!("{model:?}").to_lowercase()),
        ("machine", full_name(translation.machine).to_owned()),
        ("title", escaped(framing.title.unwrap_or(&translation.name))),
        ("home", if framing.is_in_site { home.to_owned() } else { String::new() }),
        ("poster", poster.unwrap_or_default()),
        ("tape", tape.unwrap_or_default()),
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("style", bare_rows(&STYLES).collect::<Vec<_>>().join("\n")),
        ("script", joined_script()),
        ("module", packed(module)?),
        ("source", packed(source.to_string().as_bytes())?),
    ];
    Ok(filled(TEMPLATE, &values))
}

/// The rows without their indents, and without those that are comments. No string spans two rows.
fn bare_rows(files: &[&'static str]) -> impl Iterator<Item = &'static str> {
    let rows = files.iter().flat_map(|file| file.lines()).map(str::trim);
    let mut is_in_comment = false;
    rows.filter(move |row| {
        let is_comment = is_in_comment || row.starts_with("/*") && !row.contains("*/ ");
        is_in_comment = is_comment && !row.ends_with("*/");
        !is_comment && !row.is_empty() && !row.starts_with("//")
    })
}

/// One module in place of many, which a page on `file://` could not import.
fn joined_script() -> String {
    let lines = bare_rows(SCRIPTS);
    let own = lines.filter(|line| !line.starts_with("import "));
    own.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

fn packed(bytes: &[u8]) -> io::Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Input, Options};

    fn page_of(name: &str, listing: &str) -> String {
        let input = Input::new("game.bas", listing.as_bytes());
        let translation = crate::translate(&[input], &Options::default()).unwrap();
        let framing = Framing::default();
        document(&Translation { name: name.to_owned(), ..translation }, &framing, b"").unwrap()
    }

    #[test]
    fn a_programs_text_adds_no_markup() {
        let hostile = page_of("</title><script>\"{{script}}", "10 REM </script><!--");
        let markup = |page: &str| page.matches(['<', '>', '"']).count();
        assert_eq!(markup(&hostile), markup(&page_of("plain", "10 REM")));
        assert!(hostile.contains("<title>&#60;/title&#62;&#60;script&#62;&#34;{{script}}</title>"));
    }

    #[test]
    fn the_script_cannot_end_its_own_element() {
        let script = joined_script().to_lowercase();
        assert!(!script.contains("</script") && !script.contains("<!--"));
    }
}
