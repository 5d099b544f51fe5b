//! Pairs each row of a game's Rust with its BASIC line, for the page's Source tab.
//!
//! The pairs come from the comments that quote the BASIC, so they hold for an edited crate too. A
//! row belongs to the last line that was quoted in its own block, or else in one around it:
//!
//! ```text
//! // 10 FOR i=1 TO 3     line 10
//! for i in 1..4 {        line 10
//!     // 20 CLS          line 20
//!     zx.cls()?;         line 20
//! }                      line 10
//! ```

/// The game's rows, each with its line as `PROGRAM:NUMBER`. The closing `mod support` is left out.
pub fn rust_rows(rust: &str) -> Vec<(&str, Option<String>)> {
    let mut rows: Vec<_> =
        rust.lines().take_while(|row| !row.starts_with("mod support ")).collect();
    while rows.pop_if(|row| row.trim().is_empty() || row.starts_with("///")).is_some() {}

    let (mut program, mut paired) = (0, Vec::new());
    // The indent and the number of each quoted line that is still in force, the innermost last.
    let mut quotes: Vec<(usize, u16)> = Vec::new();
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
        paired.push((row, line.map(|number| format!("{program}:{number}"))));
    }
    paired
}

/// The 630 of `630 IF` or of `630:2 LET`.
fn quoted_line(comment: &str) -> Option<u16> {
    let place = comment.split(' ').next()?;
    let (line, statement) = place.split_once(':').unwrap_or((place, "1"));
    statement.parse::<u16>().and(line.parse()).ok()
}

#[test]
fn each_row_has_the_line_that_was_last_quoted_around_it() {
    let game = [
        ("fn play() {", None),
        ("    // The listing's comment", None),
        ("    // 10 FOR i=1 TO 3", Some("0:10")),
        ("    for i in 1..4 {", Some("0:10")),
        ("        // 20:2 CLS", Some("0:20")),
        ("        zx.cls()?;", Some("0:20")),
        ("    }", Some("0:10")),
        ("}", None),
        ("", None),
        ("mod program_2 {", None),
        ("    // 10", Some("1:10")),
        ("}", None),
    ];
    let rust = game.map(|(row, _)| row).join("\n") + "\n\n/// For the machine.\nmod support {\n}\n";
    assert_eq!(rust_rows(&rust), game.map(|(row, line)| (row, line.map(String::from))));
}
