//! A file of syn's items to text.
//!
//! syn has no comments, so each is a numbered marker until prettyplease has printed the file.

use super::expressions::{ident, integer};
use super::reflow::{Row, WIDTH, reflow};
use quote::ToTokens;
use std::cell::RefCell;

const MARKER: &str = "row_number";

/// The rows that go into the file as they are.
#[derive(Default)]
pub struct Rows(RefCell<Vec<String>>);

impl Rows {
    pub fn marker(&self, text: impl Into<String>) -> syn::Macro {
        let mut rows = self.0.borrow_mut();
        rows.push(text.into());
        let (path, tokens) =
            (ident(MARKER).into(), integer(rows.len() as i64 - 1).into_token_stream());
        syn::Macro {
            path,
            bang_token: Default::default(),
            delimiter: syn::MacroDelimiter::Paren(Default::default()),
            tokens,
        }
    }

    pub fn item(&self, text: impl Into<String>) -> syn::Item {
        syn::ItemMacro {
            attrs: Vec::new(),
            ident: None,
            mac: self.marker(text),
            semi_token: Some(Default::default()),
        }
        .into()
    }

    /// A constant whose value is a `data![…]`. prettyplease would print that macro's items as bare tokens.
    pub fn data_list(&self, head: &str, items: Vec<syn::Expr>) -> Vec<syn::Item> {
        let items: Vec<String> = items.into_iter().map(printed).collect();
        let whole = format!("{head} = data![{}];", items.join(", "));
        if whole.chars().count() <= WIDTH {
            return vec![self.item(whole)];
        }
        let mut packed: Vec<String> = Vec::new();
        for item in items {
            match packed.last_mut() {
                Some(row) if row.chars().count() + item.chars().count() + 6 <= WIDTH => {
                    *row += &format!(" {item},");
                }
                _ => packed.push(format!("{item},")),
            }
        }
        let inside =
            packed.iter().flat_map(|row| split_strings(row)).map(|row| format!("    {row}"));
        let lines = [format!("{head} = data![")].into_iter().chain(inside).chain(["];".into()]);
        lines.map(|line| self.item(line)).collect()
    }

    /// `guard` goes above each statement whose items are packed into rows.
    pub fn print(&self, items: Vec<syn::Item>, guard: Option<&str>) -> String {
        let printed = prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items });
        let (rows, mut text) = (self.0.borrow(), String::with_capacity(printed.len()));
        for Row { indent, code } in reflow(&printed) {
            if let Some(guard) = guard.filter(|_| opens_packed_items(&code)) {
                text += &format!("{:indent$}{guard}\n", "");
            }
            let number = code
                .strip_prefix(MARKER)
                .and_then(|rest| rest.strip_prefix("!(")?.strip_suffix(");"));
            let pieces = match number
                .and_then(|number| rows.get(number.replace('_', "").parse::<usize>().ok()?))
            {
                Some(row) => wrapped(&harmless(row.trim_end())),
                None => split_strings(&code),
            };
            for (index, piece) in pieces.iter().enumerate() {
                let hang = if index > 0 && !piece.starts_with("//") { 4 } else { 0 };
                text.extend(std::iter::repeat_n(
                    ' ',
                    if piece.is_empty() { 0 } else { indent + hang },
                ));
                text.extend([piece, "\n"]);
            }
        }
        text
    }
}

/// One expression, on one line.
fn printed(expr: syn::Expr) -> String {
    let items = vec![syn::parse_quote!(const _: () = #expr;)];
    let text = prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items });
    let line: String = text.lines().map(str::trim).collect();
    line["const _: () =".len()..line.len() - 1].trim().to_owned()
}

fn opens_packed_items(code: &str) -> bool {
    code.strip_prefix("zx.")
        .and_then(|call| call.strip_suffix("(("))
        .is_some_and(|name| !name.contains('('))
}

/// Escapes what could end a comment, or turn it round on the screen.
fn harmless(comment: &str) -> String {
    let is_direction = |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    comment
        .chars()
        .flat_map(|c| {
            if c.is_control() || is_direction(c) { c.escape_unicode().collect() } else { vec![c] }
        })
        .collect()
}

/// A long comment goes on in rows whose indent keeps them from being read as annotations.
fn wrapped(row: &str) -> Vec<String> {
    let Some((slashes, _)) = row.split_once(' ').filter(|(slashes, _)| slashes.starts_with("//"))
    else {
        return vec![row.into()];
    };
    let mut pieces = vec![String::new()];
    for word in row.split_inclusive([' ', ';', ',']) {
        match pieces.last_mut() {
            Some(last)
                if last.len() < 20 || last.chars().count() + word.chars().count() <= WIDTH =>
            {
                last.push_str(word)
            }
            _ => pieces.push(format!("{slashes}     {word}")),
        }
    }
    pieces.iter().map(|piece| piece.trim_end().into()).collect()
}

/// Breaks the string literals of a long row, with `\`.
fn split_strings(code: &str) -> Vec<String> {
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
        if is_long
            && is_quoted
            && character != '"'
            && width >= WIDTH - if character == ' ' { 4 } else { 12 }
        {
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

#[test]
fn a_broken_string_keeps_its_spaces_and_escapes() {
    for filler in [" ", "\\\"", "\\x0E", "\\u{7f}", "█"] {
        let literal = format!("\"a{}\"", filler.repeat(300));
        let pieces = split_strings(&literal);
        let value = |source: &str| syn::parse_str::<syn::LitStr>(source).unwrap().value();
        assert_eq!(value(&pieces.join("\n    ")), value(&literal));
        assert!(pieces.iter().all(|piece| piece.chars().count() <= WIDTH + 10));
    }
}
