//! The text that a person would read in a REM, a string or a PRINT.

use crate::analyse::listing::Listing;
use crate::ast::{Expr, Item, Stmt};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::{Family, charset};

/// Bytes as ASCII, with colours left out, keywords spelled, and a space for all else.
#[derive(Default)]
struct Decoded {
    text: String,
    keywords: usize,
    /// Codes that nobody types.
    strays: usize,
}

fn decode(listing: &Listing, bytes: &[u8]) -> Decoded {
    let (model, mut decoded, mut rest) = (listing.model, Decoded::default(), bytes);
    while let [code, after @ ..] = rest {
        rest = after;
        let plain = match (model.family(), *code, after) {
            (Family::Colour, 16..=21, [0..=9, after @ ..]) => {
                rest = after;
                continue;
            }
            (Family::Colour, 6 | 8 | 13 | 128..=164, _) => b' ',
            (Family::Zx81, 1..=10 | 129..=138, _) => 0,
            (Family::Zx81, 128..192, _) => code & !charset::INVERSE,
            _ => *code,
        };
        match (charset::to_ascii(model, plain), Keyword::from_code(model, plain)) {
            (_, Some(keyword)) => {
                decoded.text += &format!(" {} ", keyword.spelling(model));
                decoded.keywords += 1;
            }
            (Some(b'`'), _) => decoded.text.push('£'),
            (Some(127), _) => decoded.text.push('©'),
            (Some(ascii @ b' '..), _) => decoded.text.push(char::from(ascii)),
            _ => {
                decoded.text.push(' ');
                decoded.strays += 1;
            }
        }
    }
    decoded
}

pub fn readable(listing: &Listing, bytes: &[u8]) -> String {
    let Decoded { text, strays, .. } = decode(listing, bytes);
    let is_machine_code = strays > 4 && strays * 6 > bytes.len();
    if is_machine_code { String::new() } else { text }
}

/// What people draw rules with.
const RULES: &str = "*-=#+_~";

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A REM's words, without the signs around them.
pub fn bare_remark(listing: &Listing, bytes: &[u8]) -> Option<String> {
    let text = remark(listing, bytes).filter(|text| text.contains(char::is_alphabetic))?;
    Some(text.trim_matches(|c| c == ' ' || RULES.contains(c)).to_owned())
}

/// A REM's text, unless it is machine code, room for some, or only a rule of stars.
pub fn remark(listing: &Listing, bytes: &[u8]) -> Option<String> {
    let Decoded { text, keywords, strays } = decode(listing, bytes);
    let is_code =
        strays > 2 || strays * 12 > bytes.len() || (keywords > 3 && keywords * 3 > bytes.len());
    let mut letters = text.chars().filter(char::is_ascii_alphanumeric);
    let first = letters.next()?;
    let is_filler = letters.clone().count() > 2 && letters.all(|letter| letter == first);
    if is_code || is_filler {
        return None;
    }
    let is_rule = |word: &&str| word.len() > 1 && word.chars().all(|c| RULES.contains(c));
    let mut words: Vec<&str> = text.split_whitespace().skip_while(is_rule).collect();
    while words.last().is_some_and(is_rule) {
        words.pop();
    }
    Some(words.join(" "))
}

/// The strings that these items show, with those that an AND may hide. Strings that differ only
/// in their colours are one.
pub fn literals(listing: &Listing, items: &[Item]) -> Vec<String> {
    fn gather(listing: &Listing, value: &Expr, found: &mut Vec<String>) {
        match value {
            Expr::Text { bytes, .. } => found.push(readable(listing, bytes)),
            Expr::Binary(_, left, right) if value.is_text() => {
                gather(listing, left, found);
                gather(listing, right, found);
            }
            _ => {}
        }
    }
    let (mut found, mut goes_on) = (Vec::<String>::new(), false);
    for item in items {
        match (item, found.last_mut()) {
            (Item::Semicolon | Item::Colour(..), _) => continue,
            (Item::Value(Expr::Text { bytes, .. }), Some(last)) if goes_on => {
                *last += &readable(listing, bytes);
            }
            (Item::Value(value), _) => gather(listing, value, &mut found),
            _ => {}
        }
        goes_on = matches!(item, Item::Value(Expr::Text { .. }));
    }
    found
}

/// The words that a PRINT, LPRINT or INPUT shows, on one row.
pub fn printed(listing: &Listing, stmt: &Stmt) -> Option<String> {
    let (Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items)) = stmt else { return None };
    let text = single_spaced(&literals(listing, items).join(" "));
    if text.contains(|c: char| c.is_ascii_alphabetic()) { Some(text) } else { None }
}
