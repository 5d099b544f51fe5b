//! Reads the file that `--names` names: a BASIC name or line, then its name in the Rust.

use super::input::{self, shown};
use anyhow::{Context, Result, bail};
use std::path::Path;

pub fn read(path: &Path) -> Result<Vec<(String, String)>> {
    let text = String::from_utf8(input::read(path)?)
        .with_context(|| format!("{} is not UTF-8 text", shown(path)))?;
    let mut names = Vec::new();
    for (row, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default();
        let words: Vec<_> = line.split([' ', '\t', '=']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] => {}
            [basic, rust] => names.push((basic.to_owned(), rust.to_owned())),
            _ => bail!(
                "{}:{}: expected two names, as in `a$ = answer` or `500 = draw_board`",
                shown(path),
                row + 1
            ),
        }
    }
    Ok(names)
}
