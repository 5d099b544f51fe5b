//! Every Rust name in a generated program is chosen here.

mod starter;

pub use starter::starter_names;

use crate::analyse::graph::{NodeId, Nodes};
use crate::analyse::listing::{Listing, StmtId};
use crate::analyse::symbols::{Class, Symbol, class_and_name};
use crate::ast::{Signature, Variable};
use crate::diagnostic::Diagnostic;
use crate::guess;
use crate::ir::unique;
use crate::plan::Plan;
use crate::plan::regions::{Region, RegionId};
use std::collections::{HashMap, HashSet};

/// What generated code itself calls or binds.
const RESERVED: &str = "zx v main state_at other_state read line statement at tab stream ink paper \
    flash bright inverse over chr join narrow num counting up_to down_to gen self comma newline unset junk \
    program datum";
/// What a port calls besides.
const RESERVED_IN_PORT: &str = "int floor round sgn divide quotient modulo pow ln sin cos tan asn acs atn exp sqr \
    steps digits only_if step play run";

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
        if listing.port.is_some() {
            names.taken.extend(RESERVED_IN_PORT.split_whitespace().map(str::to_owned));
        }
        let heads = regions_by_head(plan);
        for (basic, rust) in wishes {
            if let Err(problem) = names.grant(listing, &heads, basic, rust) {
                let message = format!("`{basic}` does not get the name `{rust}`: {problem}");
                warnings.push(Diagnostic::warning(message).with_code("unusable-name"));
            }
        }
        names.name_variables(listing);
        names.name_regions(plan);
        names
    }

    fn name_variables(&mut self, listing: &Listing) {
        let symbols = &listing.symbols;
        for (symbol, guess) in guess::variables(listing).into_iter().enumerate() {
            // A name that the author spelled out stays with its own variable.
            if let Some(guess) = guess
                && self.variables[symbol].is_empty()
                && self.is_free(&guess)
                && symbols.find(Class::Number, &guess).is_none()
            {
                self.variables[symbol] = self.claim(&guess);
            }
        }
        for class in [Class::Number, Class::Array, Class::Text, Class::Loop] {
            for symbol in symbols.variables().filter(|&symbol| symbols.class(symbol) == class) {
                if self.variables[symbol].is_empty() {
                    self.variables[symbol] = self.claim(&self.stem(listing, symbol));
                }
            }
        }
    }

    fn name_regions(&mut self, plan: &Plan) {
        let listing = plan.analysis.listing;
        let titles_at_calls = guess::titles_at_calls(listing);
        for (index, region) in plan.regions.list.iter().enumerate() {
            let Some(id) = Nodes::stmt(region.head) else { continue };
            if !self.regions[index].is_empty() {
                continue;
            }
            let (place, is_function) = (listing.entries[id].place, plan.links.is_function[index]);
            let mut number = place.line.to_string();
            if !listing.starts_line(id) {
                number += &format!("_{}", place.statement);
            }
            let numbered = format!("{}_{number}", if is_function { "subroutine" } else { "line" });
            if plan.is_copy(index) {
                self.regions[index] = self.claim(&format!("into_{numbered}"));
                continue;
            }
            let mut guesses = Vec::from_iter(guess::title_of(listing, &statements(region)));
            if is_function {
                guesses.extend(titles_at_calls.get(&id).cloned());
            } else if plan.analysis.setting.start == Some(id) {
                guesses.push("start".to_owned());
            }
            guesses.extend(guess::activity(listing, &statements(region), &self.variables));
            let stem = match (guesses.iter().find(|guess| self.is_free(guess)), guesses.first()) {
                (Some(free), _) => free.clone(),
                (None, Some(best)) => format!("{best}_{number}"),
                (None, None) => numbered,
            };
            self.regions[index] = self.claim(&stem);
        }
    }

    fn grant(
        &mut self,
        listing: &Listing,
        heads: &HashMap<NodeId, RegionId>,
        basic: &str,
        rust: &str,
    ) -> Result<(), &'static str> {
        if !is_snake_case(rust) || is_keyword(rust) {
            return Err("a name is lower-case letters, digits and `_`, and no Rust keyword");
        }
        let wanted = basic.to_ascii_lowercase().replace(' ', "").replace("$()", "$");
        let slot = match wanted.parse::<u16>() {
            Ok(line) => {
                let region = listing.find_line(line).and_then(|id| heads.get(&Nodes::main(id)));
                &mut self.regions[*region.ok_or("no Rust function starts at that line")?]
            }
            Err(_) => {
                let (class, name) = class_and_name(Variable::spelled(&wanted));
                let symbols = &listing.symbols;
                let symbol = symbols.find(class, name).filter(|&s| symbols.spelling(s) == wanted);
                &mut self.variables[symbol.ok_or("the program has no such variable")?]
            }
        };
        if !self.taken.insert(rust.to_owned()) {
            return Err("that name is in use");
        }
        rust.clone_into(slot);
        Ok(())
    }

    fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(name) && !is_keyword(name)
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
        let marked = format!("{stem}_");
        let name = if !self.is_free(stem) && self.is_free(&marked) {
            marked
        } else {
            unique(stem, |name| !self.is_free(name))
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

fn regions_by_head(plan: &Plan) -> HashMap<NodeId, RegionId> {
    plan.regions.list.iter().enumerate().map(|(index, region)| (region.head, index)).collect()
}

/// A region's statements: its head, and then the rest in the order of the text.
fn statements(region: &Region) -> Vec<StmtId> {
    let head = Nodes::stmt(region.head);
    let mut ids: Vec<StmtId> = region.nodes.iter().filter_map(|&node| Nodes::stmt(node)).collect();
    ids.sort_unstable_by_key(|&id| (Some(id) != head, id));
    ids.dedup();
    ids
}
