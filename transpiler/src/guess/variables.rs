//! Names a variable of one or two letters from its prompt, its label or its role.
//!
//! Programs use a letter for several things in turn, so all of a variable's uses must agree.

use super::actions::{is_inkey, prompt};
use super::phrases::{counted, is_yes_or_no, label, says, subject};
use super::text::readable;
use crate::analyse::listing::{Listing, StmtId};
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::Colour::{Ink, Paper};
use crate::ast::{Command, Expr, Function, Item, Operator, Stmt, Target};
use crate::outline::constant;
use std::collections::{BTreeSet, HashMap};

/// All that the program does with one variable.
#[derive(Clone, Default)]
struct Uses {
    /// What each INPUT asks for, if that is plain.
    prompts: BTreeSet<Option<String>>,
    labels: BTreeSet<String>,
    roles: BTreeSet<&'static str>,
    /// The reads that have no role, and are no test, copy or update of it.
    other_reads: usize,
    /// How often it is given a value in each way, other than by INPUT or from its own.
    keys: usize,
    constants: usize,
    formulas: usize,
    loops: usize,
    data: usize,
    /// How often it is worked out from its own value.
    updates: usize,
    /// It is compared with "y" or "n".
    is_yes_or_no: bool,
    /// Its elements are told apart by number, so each may be a different thing.
    is_record: bool,
    is_array: bool,
}

/// A guess for each symbol. Those that would share a name each add their letter to it.
pub fn variables(listing: &Listing) -> Vec<Option<String>> {
    let symbols = &listing.symbols;
    let mut survey = Survey { listing, uses: vec![Uses::default(); symbols.count()] };
    listing.ids().for_each(|id| survey.statement(id));
    let mut guesses = vec![None; symbols.count()];
    let mut claims: HashMap<String, usize> = HashMap::new();
    for symbol in symbols.variables().filter(|&symbol| symbols.name(symbol).len() <= 2) {
        if let Some(name) = survey.uses[symbol].name(symbols.class(symbol)) {
            *claims.entry(name.clone()).or_default() += 1;
            guesses[symbol] = Some(name);
        }
    }
    for (symbol, guess) in guesses.iter_mut().enumerate() {
        if let Some(name) = guess
            && claims[name] > 1
        {
            *name += &format!("_{}", symbols.name(symbol));
        }
    }
    guesses
}

fn only<T: Ord>(set: &BTreeSet<T>) -> Option<&T> {
    if set.len() == 1 { set.first() } else { None }
}

impl Uses {
    fn name(&self, class: Class) -> Option<String> {
        let is_text = class == Class::Text;
        let has_other_lives = self.formulas + self.loops + self.data > 0
            || self.constants > if is_text { 0 } else { 2 }
            || (self.constants > 0
                && self.updates > 0
                && !(self.roles.is_empty() && self.prompts.is_empty()));
        if self.is_record {
            None
        } else if self.keys > 0 {
            match (has_other_lives, self.prompts.is_empty(), is_text) {
                (false, true, true) => Some("key".to_owned()),
                (false, true, false) => Some("key_code".to_owned()),
                (false, false, true) => Some("answer".to_owned()),
                _ => None,
            }
        } else if self.prompts.is_empty() {
            self.labelled(class).or_else(|| self.role())
        } else if has_other_lives {
            None
        } else {
            match only(&self.prompts) {
                _ if self.is_yes_or_no && !self.is_array => Some("answer".to_owned()),
                Some(Some(subject)) => Some(subject.clone()),
                Some(None) if self.labels.len() == 1 => self.labelled(class),
                None if is_text && !self.is_array => Some("answer".to_owned()),
                _ => None,
            }
        }
    }

    fn labelled(&self, class: Class) -> Option<String> {
        let sources = self.formulas + self.loops + self.data;
        let is_one_thing = match class {
            Class::Number => sources <= 1 && (self.loops == 0 || self.constants == 0),
            _ => sources + self.constants <= 1,
        };
        // A value that changes is not for long what it started as.
        let lasts =
            |label: &&String| self.updates == 0 || !says(label, &["start", "initial", "first"]);
        if is_one_thing { only(&self.labels).filter(lasts).cloned() } else { None }
    }

    fn role(&self) -> Option<String> {
        let role = *only(&self.roles)?;
        let fits = match role {
            "byte" => self.data > 0,
            // A number that never changes may only be there to save memory.
            _ => self.constants > 1 || self.formulas + self.loops + self.data + self.updates > 0,
        };
        let assignments = self.constants + self.formulas + self.updates;
        let is_reused = self.loops > 1 || (self.loops + self.data > 0 && assignments > 0);
        let has_one_life = self.other_reads == 0 && !is_reused && self.labels.is_empty();
        if fits && has_one_life { Some(role.to_owned()) } else { None }
    }
}

struct Survey<'a> {
    listing: &'a Listing<'a>,
    uses: Vec<Uses>,
}

impl Survey<'_> {
    fn statement(&mut self, id: StmtId) {
        let (stmt, symbols) = (self.listing.stmt(id), &self.listing.symbols);
        for target in stmt.targets() {
            let is_numbered =
                target.operands().iter().any(|index| constant(self.listing.model, index).is_some());
            self.uses[symbols.of_target(target)].is_record |= is_numbered;
        }
        match stmt {
            Stmt::Let(target, value) => self.assignment(target, value),
            Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items) => self.items(id, items),
            Stmt::Colour(Ink | Paper, value) => self.operand(value, "colour"),
            Stmt::Command(Command::Border, operands) => self.operand(&operands[0], "colour"),
            Stmt::Command(Command::Beep, operands) => self.pair(operands, "duration", "pitch"),
            Stmt::Command(Command::Poke, operands) => self.pair(operands, "address", "byte"),
            _ => stmt.operands().into_iter().for_each(|operand| self.read(operand, None)),
        }
        match stmt {
            Stmt::For { counter, .. } => self.uses[symbols.get(Class::Number, counter)].loops += 1,
            Stmt::Dim { bounds, .. } if bounds.len() > 1 => {
                symbols.assigned_by(stmt).for_each(|array| self.uses[array].is_array = true);
            }
            Stmt::Read(_) => symbols.assigned_by(stmt).for_each(|read| self.uses[read].data += 1),
            _ => {}
        }
    }

    fn assignment(&mut self, target: &Target, value: &Expr) {
        let symbols = &self.listing.symbols;
        let symbol = symbols.of_target(target);
        let uses = &mut self.uses[symbol];
        match value {
            _ if is_inkey(value) => uses.keys += 1,
            Expr::Call(Function::Code, text) if is_inkey(&text[0]) => uses.keys += 1,
            Expr::Text { bytes, .. } if bytes.is_empty() => {}
            Expr::Text { .. } => uses.constants += 1,
            _ if constant(self.listing.model, value).is_some() => uses.constants += 1,
            _ if value.any(&|part| symbols.read_by(part) == Some(symbol)) => {
                uses.updates += 1;
                // A string that grows is no longer the key or the answer that it began as.
                uses.formulas += usize::from(matches!(value, Expr::Binary(..)) && value.is_text());
            }
            _ => uses.formulas += 1,
        }
        target.operands().into_iter().for_each(|index| self.read(index, None));
        if !matches!((target, value), (Target::Number(_), Expr::Variable(_))) {
            self.read(value, Some(symbol));
        }
    }

    fn items(&mut self, id: StmtId, items: &[Item]) {
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::At(row, column) => {
                    self.operand(row, "row");
                    self.operand(column, "column");
                }
                Item::Tab(column) => self.operand(column, "column"),
                Item::Colour(Ink | Paper, value) => self.operand(value, "colour"),
                _ => item.operands().into_iter().for_each(|operand| self.read(operand, None)),
            }
            match item {
                Item::Value(value) => {
                    // The label of one element is not that of its array.
                    if let Some(symbol) = self.listing.symbols.read_by(value)
                        && value.operands().is_empty()
                    {
                        let label = self.label(items, index, value.is_text());
                        self.uses[symbol].labels.extend(label);
                    }
                }
                Item::Ask { target, .. } => {
                    let prompt = prompt(self.listing, id, items, index).unwrap_or_default();
                    let asked = match is_yes_or_no(&prompt) {
                        true => Some("answer".to_owned()),
                        false => subject(&prompt),
                    };
                    let uses = &mut self.uses[self.listing.symbols.of_target(target)];
                    uses.prompts.insert(asked);
                    uses.is_array |= !target.operands().is_empty();
                }
                _ => {}
            }
        }
    }

    /// What the text beside the value at `index` calls it.
    fn label(&self, items: &[Item], index: usize, is_text: bool) -> Option<String> {
        let shows = |item: &&Item| !matches!(item, Item::Semicolon | Item::Colour(..));
        let text = |item: Option<&Item>| match item {
            Some(Item::Value(Expr::Text { bytes, .. })) => Some(readable(self.listing, bytes)),
            _ => None,
        };
        let mut earlier = items[..index].iter().rev().filter(shows);
        let before = text(earlier.next())?;
        let is_marked = before.trim_end().ends_with([':', '=']);
        let mut later = items[index + 1..].iter().filter(shows);
        let after = text(later.next()).unwrap_or_default();
        let ends_a_sentence = !matches!(later.next(), Some(Item::Value(_)))
            && after.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        if ends_a_sentence && !is_marked && !says(&before, &["is", "was", "scored"]) {
            return counted(&before, &after);
        }
        // Text between two values may belong to the first, and "Hello " is no label of a name.
        let follows_a_value = matches!(earlier.next(), Some(Item::Value(_)));
        if is_marked || (!is_text && (!follows_a_value || before.starts_with("  "))) {
            label(&before).or_else(|| counted(&before, &after))
        } else {
            None
        }
    }

    fn pair(&mut self, operands: &[Expr], first: &'static str, second: &'static str) {
        self.operand(&operands[0], first);
        self.operand(&operands[1], second);
    }

    /// An operand that gives its role to a variable, if it is that or only a little off.
    fn operand(&mut self, expr: &Expr, role: &'static str) {
        let is_small = |offset: &Expr| {
            constant(self.listing.model, offset).is_some_and(|n| n.to_f64().abs() <= 3.0)
        };
        match expr {
            Expr::Variable(name) => {
                self.uses[self.listing.symbols.get(Class::Number, name)].roles.insert(role);
            }
            Expr::Binary(Operator::Add | Operator::Subtract, left, right) if is_small(right) => {
                self.operand(left, role);
            }
            _ => self.read(expr, None),
        }
    }

    /// `assigned` is the variable that the expression is the new value of.
    fn read(&mut self, expr: &Expr, assigned: Option<Symbol>) {
        match expr {
            Expr::Call(Function::Attr | Function::Screen, place) => {
                self.pair(place, "row", "column");
            }
            Expr::Call(Function::Peek, address) => self.operand(&address[0], "address"),
            Expr::Binary(operator, left, right) if operator.opposite().is_some() => {
                if let (Some(symbol), Expr::Text { bytes, .. }) =
                    (self.listing.symbols.read_by(left), &**right)
                {
                    let text = readable(self.listing, bytes).to_ascii_lowercase();
                    self.uses[symbol].is_yes_or_no |=
                        ["y", "n", "yes", "no"].contains(&text.as_str());
                }
                for side in [left, right] {
                    if !matches!(**side, Expr::Variable(_)) {
                        self.read(side, assigned);
                    }
                }
            }
            _ => {
                if let Some(symbol) = self.listing.symbols.read_by(expr)
                    && Some(symbol) != assigned
                {
                    self.uses[symbol].other_reads += 1;
                }
                expr.operands().into_iter().for_each(|operand| self.read(operand, assigned));
            }
        }
    }
}
