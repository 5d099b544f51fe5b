//! Closes up prettyplease's output, which gives each item of a long list a line to itself.
//!
//! Only line breaks and trailing commas change, and a string keeps its value where it is broken.

pub const WIDTH: usize = 100;
const INDENT: usize = 4;
const OPERATORS: [&str; 15] = [
    "&& ", "|| ", "& ", "| ", "+ ", "- ", "* ", "/ ", "% ", "== ", "!= ", "< ", "<= ", "> ", ">= ",
];

/// A line of code, and its indent.
pub struct Row {
    pub indent: usize,
    pub code: String,
}

impl Row {
    fn has_room(&self, more: [&str; 2]) -> bool {
        let width = |text: &str| text.chars().count();
        self.indent + width(&self.code) + width(more[0]) + width(more[1]) <= WIDTH
    }

    fn opens(&self) -> bool {
        self.code.ends_with(['(', '['])
    }

    fn closes(&self) -> bool {
        self.code.starts_with([')', ']'])
    }
}

pub fn reflow<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for line in lines {
        let code = line.trim_start();
        let row = Row { indent: line.len() - code.len(), code: code.to_owned() };
        let row = if row.closes() { close_list(&mut rows, row) } else { row };
        match rows.last_mut().and_then(|last| Some((joint(last, &row)?, last))) {
            Some((joint, last)) => last.code.extend([joint, &row.code]),
            None => rows.push(row),
        }
    }
    rows
}

/// What goes between two rows that can be one.
fn joint(first: &Row, second: &Row) -> Option<&'static str> {
    let is_test = ["if ", "while ", "} else if "].iter().any(|word| first.code.starts_with(word));
    let joint = match &second.code {
        code if code.starts_with('}') && first.code.ends_with('{') => return Some(""),
        _ if second.opens() || first.closes() => return None,
        code if code.starts_with('.') && !code.starts_with("..") => "",
        code if OPERATORS.iter().any(|operator| code.starts_with(operator)) => " ",
        code if code == "{" && is_test => return Some(" "),
        _ => return None,
    };
    first.has_room([joint, &second.code]).then_some(joint)
}

/// Packs the list that `closer` ends, and gives the last row of the result.
fn close_list(rows: &mut Vec<Row>, closer: Row) -> Row {
    let start = rows.iter().rposition(|row| row.indent <= closer.indent);
    let Some(start) = start.filter(|&start| rows[start].opens()) else { return closer };
    let inside = &rows[start + 1..];
    let is_item = |row: &Row| row.indent == closer.indent + INDENT && row.code.ends_with(',');
    if !inside.iter().all(is_item) {
        return hug_last_argument(rows, start, closer);
    }
    let items: Vec<&str> = inside.iter().map(|row| row.code.as_str()).collect();
    let line = items.join(" ");
    let line = line.trim_end_matches(',');
    if rows[start].has_room([line, &closer.code]) {
        let code = [&rows[start].code, line, &closer.code].concat();
        let indent = rows[start].indent;
        rows.truncate(start);
        return Row { indent, code };
    }
    if closer.code.starts_with(']') || rows[start].code == "(" || rows[start].code.ends_with("((") {
        for item in rows.split_off(start + 1) {
            let is_first = rows.len() == start + 1;
            match rows.last_mut().filter(|row| !is_first && row.has_room([" ", &item.code])) {
                Some(row) => row.code.extend([" ", &item.code]),
                None => rows.push(item),
            }
        }
    }
    closer
}

/// Puts the brackets of a call's only argument on the call's own lines: `f(&[` and `])`, or `f((` and `))`.
fn hug_last_argument(rows: &mut Vec<Row>, start: usize, closer: Row) -> Row {
    let outermost = rows[start + 1..].iter().filter(|row| row.indent == closer.indent + INDENT);
    let (open, close) = match outermost.map(|row| row.code.as_str()).collect::<Vec<_>>()[..] {
        ["&[", "],"] => ("&[", ']'),
        ["(", "),"] => ("(", ')'),
        _ => return closer,
    };
    rows.pop();
    rows.remove(start + 1);
    rows[start].code.push_str(open);
    rows[start + 1..].iter_mut().for_each(|row| row.indent -= INDENT);
    Row { code: format!("{close}{}", closer.code), ..closer }
}

/// Breaks the string literals of a long row, with `\`.
pub fn split_strings(code: &str) -> Vec<String> {
    let (mut pieces, mut piece, mut width, mut is_quoted) = (Vec::new(), String::new(), 0, false);
    let is_long = code.chars().count() > WIDTH + 10;
    let mut characters = code.chars();
    while let Some(character) = characters.next() {
        let mut unit = String::from(character);
        if character == '\\' {
            unit.extend(characters.next());
            match &unit[..] {
                "\\x" => unit.extend(characters.by_ref().take(2)),
                "\\u" => unit.extend(characters.by_ref().take_while(|&c| c != '}').chain(['}'])),
                _ => {}
            }
        }
        // Words and the notation's `{…}` stay whole if they can.
        let room = match character {
            _ if piece.rfind('{') > piece.rfind('}') => WIDTH - 4,
            ' ' => WIDTH - 4,
            _ if character == '{' || piece.ends_with(' ') => WIDTH - 20,
            _ => WIDTH - 12,
        };
        if is_long && is_quoted && character != '"' && width >= room {
            pieces.push(std::mem::take(&mut piece) + "\\");
            width = 0;
            // Rust passes over the spaces at the start of a continued string.
            unit = unit.replace(' ', "\\x20");
        }
        is_quoted ^= character == '"';
        width += unit.chars().count();
        piece += &unit;
    }
    pieces.push(piece);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn closed_up(printed: &str) -> String {
        let rows = reflow(printed.lines());
        rows.iter().map(|row| format!("{}{}\n", " ".repeat(row.indent), row.code)).collect()
    }

    #[test]
    fn a_short_list_takes_one_line() {
        let printed =
            "zx.at(1, 2)\n    .f(\n        &[\n            a,\n            b,\n        ],\n    )?;";
        assert_eq!(closed_up(printed), "zx.at(1, 2).f(&[a, b])?;\n");
    }

    #[test]
    fn a_long_list_fills_its_lines() {
        let item = format!("b\"{}\",", "x".repeat(40));
        let printed = format!("f(\n    &[\n{}    ],\n);", format!("        {item}\n").repeat(3));
        assert_eq!(closed_up(&printed), format!("f(&[\n    {item} {item}\n    {item}\n]);\n"));
    }

    #[test]
    fn a_block_graphic_is_one_column_wide() {
        let blocks = "█".repeat(60);
        assert_eq!(closed_up(&format!("f(\n    \"{blocks}\",\n);")), format!("f(\"{blocks}\");\n"));
    }

    #[test]
    fn a_broken_string_keeps_its_spaces_and_escapes() {
        for filler in [" ", "\\\"", "\\x0E", "\\u{7f}", "█"] {
            let literal = format!("\"a{}\"", filler.repeat(300));
            let pieces = split_strings(&literal);
            let value = |origin: &str| syn::parse_str::<syn::LitStr>(origin).unwrap().value();
            assert_eq!(value(&pieces.join("\n    ")), value(&literal));
            assert!(pieces.iter().all(|piece| piece.chars().count() <= WIDTH + 10));
        }
    }

    #[test]
    fn a_string_is_broken_between_words_and_escapes() {
        for unit in ["{INVERSE 1}", "{A}", "seven "] {
            let pieces = split_strings(&format!("\"{}\"", unit.repeat(60)));
            assert!(pieces.len() > 1 && pieces[1..].iter().all(|piece| piece.starts_with(unit)));
        }
    }

    #[test]
    fn a_comma_inside_a_string_stays() {
        assert_eq!(closed_up("f(\n    b\"a,\",\n);"), "f(b\"a,\");\n");
    }
}
