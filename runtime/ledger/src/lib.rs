//! The ledger: the statements of a game's Rust that its reader is spared.
//!
//! The machine must be told which BASIC statement is running and what it costs. Written out, that
//! would double the length of every function. So the compiler writes the function in full, and then
//! moves those statements to a table at the end of the file. The attribute `#[basic]` puts them back.
//!
//! ```text
//! fn count(zx: &mut Machine) -> Result<()> {       fn count(zx: &mut Machine) -> Result<()> {
//!     for i in 1..=3 {                                 for i in 1..=3 {
//!         zx.at(20, 1).spend(9000);                        zx.println(i * 0.3)?;
//!         zx.println(i * 0.2999999999)?;       =>      }
//!     }                                                Ok(())
//!     Ok(())                                       }
//! }                                                count 5 { 2 { zx.at(20, 1).spend(9000); } 0.3 { 0.2999999999 } }
//! ```
//!
//! Every `{`, `;` and `}` of an item is an *anchor*, numbered from 1. An entry has the item's name, its
//! number of anchors, and pairs of a key and some code. Code with an integer for its key goes after
//! that anchor. Code with a decimal for its key replaces that decimal, which the ROM misreads.
//!
//! This crate has both ends of the format: [`Entry::locate`] for the compiler, and [`insert`] for the macro.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use std::collections::HashMap;

/// This file, for the runtime to carry with its own.
pub const SOURCE: &str = include_str!("lib.rs");

/// What the compiler prints, as `hidden!(number);`, in place of some hidden statements.
pub const MARKER: &str = "hidden";

/// What has been taken out of one item.
#[derive(Debug, Default, PartialEq)]
pub struct Entry {
    anchors: usize,
    /// Each key with its code.
    pairs: Vec<(String, String)>,
}

impl Entry {
    /// Finds the anchor of each marker in `item`, whose number is an index into `hidden`. `reading`
    /// gives what a decimal is to be replaced by.
    pub fn locate(
        item: TokenStream,
        hidden: &[String],
        reading: &impl Fn(&str) -> Option<String>,
    ) -> Entry {
        let mut entry = Entry::default();
        entry.search(item, hidden, reading);
        entry
    }

    fn search(
        &mut self,
        tokens: TokenStream,
        hidden: &[String],
        reading: &impl Fn(&str) -> Option<String>,
    ) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let Some((token, after)) = rest.split_first() {
            rest = after;
            match (token, after) {
                (
                    TokenTree::Ident(name),
                    [TokenTree::Punct(bang), TokenTree::Group(number), _, after @ ..],
                ) if name == MARKER && bang.as_char() == '!' => {
                    let index: usize = number.stream().to_string().parse().unwrap_or_default();
                    self.pairs.push((self.anchors.to_string(), hidden[index].clone()));
                    rest = after;
                }
                (TokenTree::Group(group), _) => {
                    self.anchors += usize::from(is_block(group));
                    self.search(group.stream(), hidden, reading);
                    self.anchors += usize::from(is_block(group));
                }
                (TokenTree::Literal(literal), _) => {
                    let pair =
                        reading(&literal.to_string()).map(|code| (literal.to_string(), code));
                    self.pairs.extend(pair.filter(|pair| !self.pairs.contains(pair)));
                }
                _ => self.anchors += usize::from(is_semicolon(token)),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Its text, in pieces between which a row may end.
    pub fn words(&self, name: &str) -> Vec<String> {
        let pairs = self.pairs.iter().map(|(key, code)| format!("{key} {{ {code} }}"));
        [format!("{name} {} {{", self.anchors)]
            .into_iter()
            .chain(pairs)
            .chain(["}".into()])
            .collect()
    }
}

fn is_block(group: &Group) -> bool {
    group.delimiter() == Delimiter::Brace
}

fn is_semicolon(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(sign) if sign.as_char() == ';')
}

/// Each entry of a ledger: its item's name, and the rest of it.
pub fn entries(ledger: TokenStream) -> Vec<(TokenTree, TokenStream)> {
    let tokens: Vec<TokenTree> = ledger.into_iter().collect();
    tokens.chunks(3).map(|entry| (entry[0].clone(), entry[1..].iter().cloned().collect())).collect()
}

/// The name of a function or a constant.
pub fn name_of(item: TokenStream) -> Option<TokenTree> {
    let is_keyword = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "fn" || word == "const");
    item.into_iter().skip_while(|token| !is_keyword(token)).nth(1)
}

/// Takes an entry without its name, followed by its item. Gives the item in full, or `None` if it is
/// no longer the one that the entry was made for.
pub fn insert(entry_and_item: TokenStream) -> Option<TokenStream> {
    let mut tokens = entry_and_item.into_iter();
    let (anchors, TokenTree::Group(pairs)) = (tokens.next()?, tokens.next()?) else { return None };
    let item: TokenStream = tokens.collect();
    // The code has passed through a macro, whose hygiene would hide the item's own locals from it.
    let span = name_of(item.clone())?.span();
    let mut inserter = Inserter { code: HashMap::new(), anchors: 0 };
    for pair in Vec::from_iter(pairs.stream()).chunks(2) {
        let [key, TokenTree::Group(code)] = pair else { return None };
        inserter.code.entry(key.to_string()).or_default().extend(respanned(code.stream(), span));
    }
    let whole = inserter.list(item, TokenStream::new());
    (inserter.anchors.to_string() == anchors.to_string()).then_some(whole)
}

struct Inserter {
    code: HashMap<String, TokenStream>,
    anchors: usize,
}

impl Inserter {
    /// Passes an anchor, and gives the code that follows it.
    fn anchor(&mut self) -> TokenStream {
        self.anchors += 1;
        self.code.remove(&self.anchors.to_string()).unwrap_or_default()
    }

    fn list(&mut self, tokens: TokenStream, opening: TokenStream) -> TokenStream {
        let mut whole = Vec::from_iter(opening);
        for token in tokens {
            match &token {
                TokenTree::Group(group) if is_block(group) => {
                    let opening = self.anchor();
                    whole.push(regrouped(group, self.list(group.stream(), opening), group.span()));
                    whole.extend(self.anchor());
                }
                TokenTree::Group(group) => {
                    let inside = self.list(group.stream(), TokenStream::new());
                    whole.push(regrouped(group, inside, group.span()));
                }
                TokenTree::Literal(literal) => {
                    let written = literal.to_string();
                    match self.code.get(&written) {
                        Some(reading) if written.contains(['.', 'e']) => {
                            whole.extend(reading.clone())
                        }
                        _ => whole.push(token),
                    }
                }
                _ if is_semicolon(&token) => whole.extend([token].into_iter().chain(self.anchor())),
                _ => whole.push(token),
            }
        }
        whole.into_iter().collect()
    }
}

fn regrouped(group: &Group, inside: TokenStream, span: Span) -> TokenTree {
    let mut new = Group::new(group.delimiter(), inside);
    new.set_span(span);
    new.into()
}

fn respanned(tokens: TokenStream, span: Span) -> TokenStream {
    let respan = |mut token: TokenTree| match &token {
        TokenTree::Group(group) => regrouped(group, respanned(group.stream(), span), span),
        _ => {
            token.set_span(span);
            token
        }
    };
    tokens.into_iter().map(respan).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKED: &str =
        "fn f() { hidden!(0); for i in 1..3 { g([0; 2], 0.3); hidden!(1); } hidden!(2); h(2) }";
    const SHOWN: &str = "fn f() { for i in 1..3 { g([0; 2], 0.3); } h(2) }";

    fn tokens(text: &str) -> TokenStream {
        text.parse().unwrap()
    }

    fn ledger() -> String {
        let hidden = ["a();", "b(i);", "c();"].map(String::from);
        let reading = |written: &str| (written == "0.3").then(|| "0.29".to_owned());
        Entry::locate(tokens(MARKED), &hidden, &reading).words("f").join(" ")
    }

    fn restored(item: &str) -> Option<String> {
        let (_, entry) = entries(tokens(&ledger())).remove(0);
        insert(entry.into_iter().chain(tokens(item)).collect()).map(|whole| whole.to_string())
    }

    #[test]
    fn an_entry_says_where_each_piece_goes() {
        assert_eq!(ledger(), "f 6 { 1 { a(); } 0.3 { 0.29 } 4 { b(i); } 5 { c(); } }");
    }

    #[test]
    fn what_was_taken_out_goes_back() {
        let whole = "fn f() { a(); for i in 1..3 { g([0; 2], 0.29); b(i); } c(); h(2) }";
        assert_eq!(restored(SHOWN), Some(tokens(whole).to_string()));
    }

    #[test]
    fn comments_and_layout_do_not_matter() {
        let spread = SHOWN.replace("; }", "; // A comment; { of any kind.\n }");
        assert_eq!(restored(&spread), restored(SHOWN));
    }

    #[test]
    fn an_item_with_another_statement_is_refused() {
        assert_eq!(restored(&SHOWN.replace("h(2)", "h(1); h(2)")), None);
    }
}
