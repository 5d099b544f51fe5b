//! Lays out a file: syn's items through prettyplease, and comments, which syn does not have.
//!
//! A comment inside a function, and each run of hidden statements, is printed as a numbered marker on
//! a row of its own. Such a row is then replaced by its comment, or left out. No other row is changed,
//! except in where its lines break.

use super::expressions::ident;
use super::reflow::{Row, WIDTH, reflow, split_strings};
use bas2rs_ledger::Entry;
use proc_macro2::Literal;
use std::collections::BTreeMap;
use syn::parse_quote;

const COMMENT: &str = "comment";

/// What the markers of one item stand for.
#[derive(Default)]
pub struct Markers {
    comments: Vec<String>,
    hidden: Vec<String>,
}

impl Markers {
    pub fn comment(&mut self, text: &str) -> syn::Stmt {
        self.comments.push(text.to_owned());
        marker(COMMENT, self.comments.len() - 1)
    }

    pub fn hide(&mut self, stmts: Vec<syn::Stmt>) -> syn::Stmt {
        let printed = unparse(parse_quote!(fn f() { #(#stmts)* }));
        let rows: Vec<Row> = reflow(printed.lines());
        let inside: Vec<&str> = rows[1..rows.len() - 1].iter().map(|row| &row.code[..]).collect();
        self.hidden.push(inside.join(" "));
        marker(bas2rs_ledger::MARKER, self.hidden.len() - 1)
    }
}

fn marker(name: &str, number: usize) -> syn::Stmt {
    let (name, number) = (ident(name), Literal::usize_unsuffixed(number));
    parse_quote!(#name!(#number);)
}

/// The number of the marker, if the row is one with this name.
fn marker_in(row: &str, name: &str) -> Option<usize> {
    row.trim_start().strip_prefix(name)?.strip_prefix("!(")?.strip_suffix(");")?.parse().ok()
}

fn unparse(item: syn::Item) -> String {
    prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items: vec![item] })
}

/// One expression, on one row.
pub fn one_row(expr: syn::Expr) -> String {
    let row: String = unparse(parse_quote!(const _: () = #expr;)).lines().map(str::trim).collect();
    row["const _: () =".len()..row.len() - 1].trim().to_owned()
}

#[derive(Default)]
pub struct File {
    pub text: String,
    indent: usize,
    /// The next row has a blank one before it.
    is_apart: bool,
    /// The entries of the items since this was last taken, each in its words.
    pub ledger: Vec<Vec<String>>,
    /// The bits of each decimal as it is written, and the value that the ROM reads it as.
    pub decimals: BTreeMap<u64, f64>,
}

impl File {
    /// Leaves a blank row before whatever comes next.
    pub fn gap(&mut self) {
        self.is_apart = !self.text.is_empty() && !self.text.ends_with("{\n");
    }

    pub fn row(&mut self, row: &str) {
        self.indented_row(0, row);
    }

    fn indented_row(&mut self, indent: usize, row: &str) {
        if std::mem::take(&mut self.is_apart) {
            self.text.push('\n');
        }
        self.text += &format!("{:1$}{row}\n", "", self.indent + indent);
    }

    fn code(&mut self, indent: usize, code: &str) {
        for (index, piece) in split_strings(code).iter().enumerate() {
            self.indented_row(indent + if index > 0 { 4 } else { 0 }, piece);
        }
    }

    pub fn comment(&mut self, text: &str) {
        self.indented_comment(0, text);
    }

    /// A long comment goes on in indented rows, which cannot be taken for the start of a BASIC line.
    fn indented_comment(&mut self, indent: usize, text: &str) {
        let mut row = String::from("// ");
        for word in harmless(text.trim_end()).split_inclusive([' ', ';', ',']) {
            if row.len() >= 20 && row.chars().count() + word.chars().count() > WIDTH {
                self.indented_row(indent, row.trim_end());
                row = "//     ".into();
            }
            row += word;
        }
        self.indented_row(indent, row.trim_end());
    }

    /// `opening`, all that `write` adds, indented, and `closing`.
    pub fn nest(&mut self, opening: &str, closing: &str, write: impl FnOnce(&mut File)) {
        self.row(opening);
        self.indent += 4;
        write(self);
        self.indent -= 4;
        self.is_apart = false;
        self.row(closing);
    }

    /// Words, as many to a row as fit.
    pub fn packed(&mut self, words: impl IntoIterator<Item = String>) {
        let mut row = String::new();
        for word in words {
            if !row.is_empty() && self.indent + row.chars().count() + word.chars().count() >= WIDTH
            {
                self.code(0, &std::mem::take(&mut row));
            }
            row += if row.is_empty() { "" } else { " " };
            row += &word;
        }
        self.code(0, &row);
    }

    pub fn item(&mut self, item: syn::Item) {
        for Row { indent, code } in reflow(unparse(item).lines()) {
            self.code(indent, &code);
        }
    }

    /// A function or a constant, whose hidden statements and misread decimals go to the ledger.
    pub fn marked_item(&mut self, name: &str, item: syn::Item, markers: &Markers) {
        let printed = unparse(item);
        let is_shown = |row: &&str| marker_in(row, bas2rs_ledger::MARKER).is_none();
        let is_code = |row: &&str| marker_in(row, COMMENT).is_none();
        self.enter(
            name,
            &printed.lines().filter(is_code).collect::<Vec<_>>().join("\n"),
            &markers.hidden,
        );
        for Row { indent, code } in reflow(printed.lines().filter(is_shown)) {
            match marker_in(&code, COMMENT) {
                Some(number) => self.indented_comment(indent, &markers.comments[number]),
                None => self.code(indent, &code),
            }
        }
    }

    /// Makes the ledger's entry for the item that comes next, if it needs one.
    pub fn enter(&mut self, name: &str, item: &str, hidden: &[String]) {
        if hidden.is_empty() && self.decimals.is_empty() {
            return;
        }
        let reading = |written: &str| {
            let is_decimal = written.contains(['.', 'e']);
            let exact = self.decimals.get(&written.parse::<f64>().ok()?.to_bits())?;
            is_decimal.then(|| format!("{exact:?}"))
        };
        let tokens = item.parse().unwrap_or_else(|_| unreachable!("prettyplease prints Rust"));
        let entry = Entry::locate(tokens, hidden, &reading);
        if !entry.is_empty() {
            self.row("#[basic]");
            self.ledger.push(entry.words(name));
        }
    }
}

/// Escapes what could end a comment, or turn it round on the screen.
fn harmless(comment: &str) -> String {
    let mut escaped = String::new();
    for c in comment.chars() {
        let is_direction = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || is_direction {
            escaped.extend(c.escape_unicode());
        } else {
            escaped.push(c);
        }
    }
    escaped
}
