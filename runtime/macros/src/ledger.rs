//! The tables that a program's `ledger!` holds: rows of words, each about a statement or a decimal.

use proc_macro::{Literal, TokenTree};

/// A line and a statement.
pub type Place = (u16, u8);

/// `630` or `630:2`, and whatever follows.
pub fn place(text: &str) -> Option<(Place, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(text.len());
    let (line, statement) = text[..end].split_once(':').unwrap_or((&text[..end], "1"));
    Some(((line.parse().ok()?, statement.parse().ok()?), &text[end..]))
}

/// The operands of `creates`, from a word such as `3/for_i/10/2`.
fn birth(word: &str) -> String {
    let [index, name, line, statement] = word.split('/').collect::<Vec<_>>()[..] else {
        panic!("the ledger has `{word}`")
    };
    format!("{index}, {:?}, {line}, {statement}", name.replace('_', " "))
}

/// What the machine is to be told at one point.
#[derive(Clone, Default)]
pub struct Bookkeeping {
    pub at: Option<Place>,
    pub cycles: i64,
    pub polls: bool,
    pub births: Vec<String>,
}

impl Bookkeeping {
    pub fn absorb(&mut self, later: Bookkeeping) {
        self.at = later.at.or(self.at);
        self.cycles += later.cycles;
        self.births.extend(later.births);
    }
}

#[derive(Default)]
pub struct Entry {
    pub place: Option<Place>,
    pub before: Bookkeeping,
    pub before_loop: i64,
    pub inside: i64,
    pub leaving: Bookkeeping,
    pub back: Option<Place>,
    pub is_brief: bool,
    /// The most cycles that its loop takes, and the lowest address above the screen that it uses.
    pub burst: Option<i64>,
    pub high: Option<i64>,
}

pub struct Ledger {
    statements: Vec<TokenTree>,
    decimals: Vec<TokenTree>,
}

fn words(row: &TokenTree) -> String {
    row.to_string().trim_matches('"').to_owned()
}

impl Ledger {
    pub fn new(statements: Option<TokenTree>, decimals: Option<TokenTree>) -> Ledger {
        let rows = |table| {
            if let Some(TokenTree::Group(rows)) = table {
                rows.stream().into_iter().collect()
            } else {
                Vec::new()
            }
        };
        Ledger { statements: rows(statements), decimals: rows(decimals) }
    }

    /// A statement that is not in the table names itself, and takes no time.
    pub fn entry(&self, wanted: Place) -> Entry {
        let is_reached =
            |row: &TokenTree| place(&words(row)).is_some_and(|(first, _)| first <= wanted);
        let row = self.statements[..self.statements.partition_point(is_reached)]
            .last()
            .map(words)
            .unwrap_or_default();
        let found = row
            .split(' ')
            .filter_map(place)
            .find(|word| word.0 == wanted)
            .map_or("=0", |word| word.1);
        let mut entry = Entry { place: Some(wanted), ..Entry::default() };
        entry.before.at = found.starts_with('=').then_some(wanted);
        for part in found.trim_start_matches(['=', '~']).split(',') {
            let cycles =
                |digits: &str| digits.parse().unwrap_or_else(|_| panic!("the ledger has `{part}`"));
            match part.split_once('=') {
                Some(("loop", digits)) => entry.before_loop = cycles(digits),
                Some(("in", digits)) => entry.inside = cycles(digits),
                Some(("out", digits)) => entry.leaving.cycles = cycles(digits),
                Some(("burst", digits)) => entry.burst = Some(cycles(digits)),
                Some(("high", digits)) => entry.high = Some(cycles(digits)),
                Some(("makes", name)) => entry.before.births.push(birth(name)),
                Some(("made", name)) => entry.leaving.births.push(birth(name)),
                Some(("back", back)) => entry.back = place(back).map(|back| back.0),
                _ if part == "brief" => entry.is_brief = true,
                _ => entry.before.cycles = cycles(part),
            }
        }
        entry
    }

    /// What the ROM reads a decimal as, if that is not what is written.
    pub fn reading(&self, literal: &Literal) -> Option<Literal> {
        let written = self
            .decimals
            .first()
            .map(|_| literal.to_string())
            .filter(|text| text.contains(['.', 'e']))?;
        let value: f64 = written.parse().ok()?;
        let is_reached = |row: &TokenTree| {
            words(row)
                .split('=')
                .next()
                .and_then(|first| first.parse().ok())
                .is_some_and(|first: f64| first <= value)
        };
        let row = words(self.decimals[..self.decimals.partition_point(is_reached)].last()?);
        let mut exact: Literal = row
            .split(' ')
            .find_map(|word| word.strip_prefix(&written)?.strip_prefix('='))?
            .parse()
            .ok()?;
        exact.set_span(literal.span());
        Some(exact)
    }
}
