//! Pairs each row of a game's Rust with its BASIC, for a page's Source tab and for editors.
//!
//! In the exact Rust the pairs come from the comments that quote the BASIC. A
//! row belongs to the last line that was quoted in its own block, or else in one around it:
//!
//! ```text
//! // 10 FOR i=1 TO 3     line 10
//! for i in 1..4 {        line 10
//!     // 20 CLS          line 20
//!     zx.cls()?;         line 20
//! }                      line 10
//! ```
//!
//! A port quotes nothing. Each function belongs to the first line that its doc comment names, if any.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    /// Counted from 0, among those that were compiled together.
    pub program: usize,
    pub line: u16,
    pub statement: u16,
}

/// The game's rows, each with its origin. The closing `mod support` is left out.
pub fn rust_rows(rust: &str) -> Vec<(&str, Option<Origin>)> {
    let mut rows: Vec<_> =
        rust.lines().take_while(|row| !row.starts_with("mod support ")).collect();
    while rows.pop_if(|row| row.trim().is_empty() || row.starts_with("///")).is_some() {}

    if rows.contains(&"use bas2rs_runtime::port::*;") { by_function(rows) } else { by_quote(rows) }
}

fn by_function(rows: Vec<&str>) -> Vec<(&str, Option<Origin>)> {
    let (mut program, mut paired) = (0, Vec::new());
    // The indent and the first line of the function that is open.
    let mut function: Option<(usize, u16)> = None;
    for row in rows {
        program += usize::from(row.starts_with("mod program_"));
        let (code, indent) = (row.trim_start(), row.len() - row.trim_start().len());
        if let Some(number) = first_line(code) {
            function = Some((indent, number));
        }
        paired.push((row, function.map(|(_, line)| Origin { program, line, statement: 1 })));
        if code.ends_with(['}', ',']) && function.is_some_and(|(depth, _)| depth == indent) {
            function = None;
        }
    }
    paired
}

/// The 630 of `/// Line 630.` or of `/// Lines 630 to 700.`
fn first_line(row: &str) -> Option<u16> {
    let range = row.strip_prefix("/// Lines ").or(row.strip_prefix("/// Line "))?;
    range.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn by_quote(rows: Vec<&str>) -> Vec<(&str, Option<Origin>)> {
    let (mut program, mut paired) = (0, Vec::new());
    // The indent and the number of each quoted line that is still in force, the innermost last.
    let mut quotes: Vec<(usize, (u16, u16))> = Vec::new();
    for row in rows {
        // Each later program of a tape is a module.
        program += usize::from(row.starts_with("mod program_"));
        let indent = row.len() - row.trim_start().len();
        quotes.retain(|&(depth, _)| !row.is_empty() && depth <= indent);
        let comment = row.trim_start().strip_prefix("// ");
        let line = match comment.map(quoted_line) {
            Some(Some(number)) => {
                quotes.push((indent, number));
                Some(number)
            }
            // The listing's own comment is about no one line.
            Some(None) => None,
            None => quotes.last().map(|&(_, number)| number),
        };
        paired.push((row, line.map(|(line, statement)| Origin { program, line, statement })));
    }
    paired
}

/// The line and the statement of `630 IF` or of `630:2 LET`.
fn quoted_line(comment: &str) -> Option<(u16, u16)> {
    let place = comment.split(' ').next()?;
    let (line, statement) = place.split_once(':').unwrap_or((place, "1"));
    Some((line.parse().ok()?, statement.parse().ok()?))
}

#[cfg(test)]
fn at(program: usize, line: u16, statement: u16) -> Option<Origin> {
    Some(Origin { program, line, statement })
}

#[test]
fn each_row_has_the_line_that_was_last_quoted_around_it() {
    let game = [
        ("fn play() {", None),
        ("    // The listing's comment", None),
        ("    // 10 FOR i=1 TO 3", at(0, 10, 1)),
        ("    for i in 1..4 {", at(0, 10, 1)),
        ("        // 20:2 CLS", at(0, 20, 2)),
        ("        zx.cls()?;", at(0, 20, 2)),
        ("    }", at(0, 10, 1)),
        ("}", None),
        ("", None),
        ("mod program_2 {", None),
        ("    // 10", at(1, 10, 1)),
        ("}", None),
    ];
    let rust = game.map(|(row, _)| row).join("\n") + "\n\n/// For the machine.\nmod support {\n}\n";
    assert_eq!(rust_rows(&rust), game);
}

#[test]
fn a_port_is_paired_by_its_functions_and_not_by_its_remarks() {
    let game = [
        ("use bas2rs_runtime::port::*;", None),
        ("/// Lines 100 to 120.", at(0, 100, 1)),
        ("fn sing() {", at(0, 100, 1)),
        ("    // 10 green bottles", at(0, 100, 1)),
        ("}", at(0, 100, 1)),
        ("fn mine() {}", None),
    ];
    let rust = game.map(|(row, _)| row).join("\n");
    assert_eq!(rust_rows(&rust), game);
}
