//! Fills in the page. Only the program's name appears as itself; all else of it is in Base64.

use crate::diagnostic::printable;
use crate::{Machine, Translation};
use bas2rs_runtime::{Model, keyword::Keyword};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, Write};

const TEMPLATE: &str = include_str!("page/index.html");
const STYLES: [&str; 3] = [
    include_str!("page/page.css"),
    include_str!("page/machine.css"),
    include_str!("page/panels.css"),
];
/// Each comes after those that it imports.
const SCRIPTS: [&str; 13] = [
    include_str!("page/document.js"),
    include_str!("page/controls.js"),
    include_str!("page/game.js"),
    include_str!("page/screen.js"),
    include_str!("page/speaker.js"),
    include_str!("page/keyboard.js"),
    include_str!("page/gamepad.js"),
    include_str!("page/touch.js"),
    include_str!("page/shelves.js"),
    include_str!("page/tapes.js"),
    include_str!("page/files.js"),
    include_str!("page/source.js"),
    include_str!("page/main.js"),
];

pub fn document(translation: &Translation, module: &[u8]) -> io::Result<String> {
    let (model, machine) = match translation.machine {
        Machine::Ts2068 => (Model::Ts2068, "Timex Sinclair 2068"),
        Machine::Spectrum => (Model::Spectrum, "ZX Spectrum"),
        Machine::Zx81 => (Model::Zx81, "ZX81"),
        Machine::Ts1000 => (Model::Zx81, "Timex Sinclair 1000"),
        Machine::Ts1500 => (Model::Zx81, "Timex Sinclair 1500"),
    };
    let keywords = Keyword::ALL.iter().filter(|keyword| keyword.code(model).is_some());
    let keywords: Vec<_> = keywords.map(|keyword| keyword.spelling(model)).collect();
    let source = serde_json::json!({
        "basic": translation.basic,
        "rust": translation.rust,
        "keywords": keywords,
    });
    let values = [
        ("name", escaped(&translation.name)),
        ("model", format!("{model:?}").to_lowercase()),
        ("machine", machine.to_owned()),
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("style", STYLES.concat()),
        ("script", joined_script()),
        ("module", packed(module)?),
        ("source", packed(source.to_string().as_bytes())?),
    ];
    Ok(filled(TEMPLATE, &values))
}

/// Replaces each `{{name}}` in one pass, so that no value is taken for a part of the template.
fn filled(template: &str, values: &[(&str, String)]) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("the template closes its braces");
        let (_, value) = values.iter().find(|value| value.0 == name).expect("a known name");
        page.extend([value, rest]);
    }
    page
}

/// One module in place of many, which a page on `file://` could not import.
fn joined_script() -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    let own = lines.filter(|line| !line.starts_with("import "));
    own.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(c)),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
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
        document(&Translation { name: name.to_owned(), ..translation }, b"").unwrap()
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
