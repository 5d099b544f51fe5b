//! Closes up prettyplease's output, which gives each item of a long list a line to itself.
//!
//! Only line breaks and trailing commas change. It works before the comments are put in.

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

pub fn reflow(printed: &str) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for line in printed.lines() {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn closed_up(printed: &str) -> String {
        let rows = reflow(printed);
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
    fn a_comma_inside_a_string_stays() {
        assert_eq!(closed_up("f(\n    b\"a,\",\n);"), "f(b\"a,\");\n");
    }
}
