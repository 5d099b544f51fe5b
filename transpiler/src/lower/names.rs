//! Every Rust name in a generated program is chosen here.

use crate::analyse::graph::Nodes;
use crate::analyse::listing::{Listing, StmtId};
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{Signature, Stmt};
use crate::diagnostic::Diagnostic;
use crate::ir::unique;
use crate::plan::Plan;
use bas2rs_runtime::{Family, charset};
use std::collections::{HashMap, HashSet};

/// What generated code itself calls or binds.
const RESERVED: &str = "zx v main state_at other_state has_run read line statement at tab stream ink paper \
    flash bright inverse over chr join narrow num counting up_to down_to gen self comma newline unset junk \
    program datum";
const MOST_WORDS: usize = 4;

pub struct Names {
    variables: Vec<String>,
    pub regions: Vec<String>,
    taken: HashSet<String>,
}

fn is_keyword(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_err()
}

fn is_snake_case(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(is_allowed)
        && !name.contains("__")
}

impl Names {
    /// `wishes` pairs a BASIC name or a line number with the Rust name that the user wants for it.
    pub fn new(plan: &Plan, wishes: &[(String, String)], warnings: &mut Vec<Diagnostic>) -> Names {
        let listing = plan.analysis.listing;
        let symbols = &listing.symbols;
        let mut names = Names {
            variables: vec![String::new(); symbols.count()],
            regions: vec![String::new(); plan.regions.list.len()],
            taken: RESERVED.split_whitespace().map(str::to_owned).collect(),
        };
        for (basic, rust) in wishes {
            if let Err(problem) = names.grant(plan, basic, rust) {
                warnings.push(
                    Diagnostic::warning(format!(
                        "`{basic}` does not get the name `{rust}`: {problem}"
                    ))
                    .with_code("unusable-name"),
                );
            }
        }
        for class in [Class::Number, Class::Array, Class::Text, Class::Loop] {
            for symbol in symbols.variables().filter(|&symbol| symbols.class(symbol) == class) {
                if names.variables[symbol].is_empty() {
                    names.variables[symbol] = names.claim(&names.stem(listing, symbol));
                }
            }
        }
        let remarks = remarks_at_calls(listing);
        for (index, region) in plan.regions.list.iter().enumerate() {
            if names.regions[index].is_empty()
                && let Some(id) = Nodes::stmt(region.head)
            {
                let place = listing.entries[id].place;
                let is_function = plan.links.is_function[index];
                let mut numbered =
                    format!("{}_{}", if is_function { "subroutine" } else { "line" }, place.line);
                if !listing.starts_line(id) {
                    numbered += &format!("_{}", place.statement);
                }
                let beside = if is_function { remarks.get(&id).copied() } else { None };
                let stem = match title(listing, id, beside) {
                    _ if plan.is_copy(index) => format!("into_{numbered}"),
                    Some(title) if names.taken.contains(&title) => {
                        format!("{title}_{}", place.line)
                    }
                    title => title.unwrap_or(numbered),
                };
                names.regions[index] = names.claim(&stem);
            }
        }
        names
    }

    fn grant(&mut self, plan: &Plan, basic: &str, rust: &str) -> Result<(), &'static str> {
        if !is_snake_case(rust) || is_keyword(rust) {
            return Err("a name is lower-case letters, digits and `_`, and no Rust keyword");
        }
        let listing = plan.analysis.listing;
        let wanted = basic.to_ascii_lowercase().replace(' ', "").replace("$()", "$");
        let slot = match wanted.parse::<u16>() {
            Ok(line) => {
                let head = listing.find_line(line).map(Nodes::main);
                let region = plan.regions.list.iter().position(|region| Some(region.head) == head);
                &mut self.regions[region.ok_or("no Rust function starts at that line")?]
            }
            Err(_) => {
                let symbol = listing
                    .symbols
                    .variables()
                    .find(|&symbol| listing.symbols.spelling(symbol) == wanted);
                &mut self.variables[symbol.ok_or("the program has no such variable")?]
            }
        };
        if !self.taken.insert(rust.to_owned()) {
            return Err("that name is in use");
        }
        rust.clone_into(slot);
        Ok(())
    }

    fn stem(&self, listing: &Listing, symbol: Symbol) -> String {
        let name = listing.symbols.name(symbol);
        match listing.symbols.class(symbol) {
            Class::Array if self.taken.contains(name) => format!("{name}_array"),
            Class::Number | Class::Array => name.to_owned(),
            Class::Text => format!("{name}_text"),
            Class::Loop => {
                let counter = listing
                    .symbols
                    .find(Class::Number, name)
                    .map_or(name, |counter| &self.variables[counter]);
                format!("{}_loop", counter.trim_end_matches('_'))
            }
        }
    }

    fn claim(&mut self, stem: &str) -> String {
        let is_free = |name: &str| !self.taken.contains(name) && !is_keyword(name);
        let marked = format!("{stem}_");
        let name = if !is_free(stem) && is_free(&marked) {
            marked
        } else {
            unique(stem, |name| !is_free(name))
        };
        self.taken.insert(name.clone());
        name
    }

    pub fn variable(&self, symbol: Symbol) -> &str {
        &self.variables[symbol]
    }

    pub fn formula(&self, name: Signature) -> String {
        self.fresh(&format!("fn_{}{}", name.letter, if name.is_text { "_text" } else { "" }))
    }

    pub fn parameter(&self, name: Signature) -> String {
        match (name.letter, name.is_text) {
            (letter, true) => format!("{letter}_text"),
            ('v', false) => "v_".to_owned(),
            (letter, false) => letter.to_string(),
        }
    }

    /// A name for a passing value, that hides none of the program's.
    pub fn fresh(&self, stem: &str) -> String {
        unique(stem, |name| self.taken.contains(name))
    }
}

/// The REM beside the first GO SUB to each subroutine that has one.
fn remarks_at_calls<'a>(listing: &Listing<'a>) -> HashMap<StmtId, &'a [u8]> {
    let remarked = listing.ids().rev().filter_map(|id| {
        let next = listing.after(id).filter(|&next| !listing.starts_line(next))?;
        let (Stmt::GoSub(line), Stmt::Rem(bytes)) = (listing.stmt(id), listing.stmt(next)) else {
            return None;
        };
        Some((listing.fixed_target(line)?, &bytes[..]))
    });
    remarked.collect()
}

/// A name from the REM that heads the code, or that stands just above it or beside its GO SUB.
fn title(listing: &Listing, start: StmtId, beside: Option<&[u8]>) -> Option<String> {
    let remark =
        |id: StmtId| if let Stmt::Rem(bytes) = listing.stmt(id) { Some(&bytes[..]) } else { None };
    let rows = if listing.starts_line(start) { 8 } else { 0 };
    let heading = (start..listing.entries.len()).take(rows).map_while(remark);
    let above =
        (0..start).rev().take(3).take_while(|&id| listing.starts_line(id)).map_while(remark);
    heading.chain(above).chain(beside).find_map(|bytes| words(listing, bytes))
}

fn words(listing: &Listing, remark: &[u8]) -> Option<String> {
    let plain = |code: u8| match listing.model.family() {
        Family::Colour => code,
        Family::Zx81 => code & !charset::INVERSE,
    };
    let letters = remark.iter().map(|&code| {
        charset::to_ascii(listing.model, plain(code)).filter(|c| (b' '..=b'~').contains(c))
    });
    // Machine code in a REM is no title.
    if letters.clone().filter(Option::is_none).count() * 4 > remark.len() {
        return None;
    }
    let text: String = letters
        .map(|c| char::from(c.unwrap_or(b' ').to_ascii_lowercase()))
        .filter(|&c| c != '\'')
        .collect();
    let phrase =
        text.split([':', ';', '(', ',']).find(|phrase| phrase.contains(char::is_alphabetic))?;
    let words = phrase
        .split(|c: char| !c.is_ascii_alphanumeric())
        .skip_while(|word| !word.starts_with(char::is_alphabetic));
    let mut words: Vec<&str> =
        words.filter(|word| (1..20).contains(&word.len())).take(MOST_WORDS).collect();
    while words.last().is_some_and(|word| {
        ["a", "the", "for", "to", "of", "and", "on", "in", "by", "with", "along"].contains(word)
    }) {
        words.pop();
    }
    Some(words.join("_")).filter(|name| name.len() > 2 && is_snake_case(name))
}
