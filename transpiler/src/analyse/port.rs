//! What a port assumes of its program, and which programs allow no such thing.

use super::accidents::Accidents;
use super::evident;
use super::idioms::literal;
use super::listing::{Listing, Port};
use super::start::saved;
use super::symbols::{Class, SymbolSet};
use crate::Liberty;
use crate::ast::{Expr, Function, Stmt, TapeContent, Target};
use bas2rs_runtime::model::sysvars::ts2068::ERRC;
use bas2rs_runtime::prelude::Saved;

impl Listing<'_> {
    /// Takes every liberty but those that are `kept`. It refuses a program that needs the ROM's own
    /// memory or lines, with the reason.
    pub fn into_port(mut self, kept: &[Liberty]) -> Result<Self, &'static str> {
        if kept.contains(&Liberty::Machine) {
            return Err("--keep machine asks for it");
        }
        if let Some(reason) = self.need_for_machine() {
            return Err(reason);
        }
        let denied = |liberty: fn(Option<String>) -> Liberty| {
            let mut symbols = self.symbols.empty_set();
            symbols.extend(self.symbols.variables().filter(|&symbol| {
                let name = self.symbols.spelling(symbol);
                self.symbols.class(symbol) != Class::Loop && liberty(Some(name)).is_denied_by(kept)
            }));
            symbols
        };
        let (shown, exact) = (denied(Liberty::Variables), denied(Liberty::Numbers));
        let mut counts = evident::counts(&self);
        counts.difference_with(&exact);
        let mut digit_values = evident::digit_values(&self);
        if Liberty::Answers.is_denied_by(kept) {
            counts.clear();
        }
        if !shown.is_clear() {
            digit_values.clear();
        }
        self.port = Some(Port {
            named_by_answers: &evident::named_by_answers(&self) | &shown,
            named_by_val: &evident::named_by_val(&self) | &shown,
            read: evident::read_variables(&self),
            plain_strings: self.plain_strings(),
            is_all_exact: Liberty::Numbers(None).is_denied_by(kept),
            exact,
            counts,
            digit_values,
            code_reads_variables: self.has_machine_code && self.has_code_that_loads_vars(),
        });
        self.accidents = Accidents::default();
        self.hidden_variables.clear();
        Ok(self)
    }

    fn need_for_machine(&self) -> Option<&'static str> {
        let sysvars = self.model.spec().sysvars;
        let names = |addresses: &[u16]| {
            let address = |expr: &Expr| self.model.word_of(literal(expr)?);
            self.mentions(&|expr| {
                let Expr::Call(Function::Peek, operands) = expr else { return false };
                address(&operands[0]).is_some_and(|address| addresses.contains(&address))
            })
        };
        let has_trap = self.statements().any(|stmt| matches!(stmt, Stmt::OnErrGoTo(_)));
        let retries = self.statements().any(|stmt| *stmt == Stmt::OnErrContinue);
        let needs_slots = |id: usize| {
            let formula = &self.formulas[id];
            self.called_by([formula.body]).contains(&id)
                || !formula.parameters.is_empty()
                    && formula.body.any(&|part| self.finds_arguments(part))
        };
        let slices_twice = |target: &Target| match target {
            Target::Text(_, parts) => parts.iter().rev().skip(1).any(|part| part.slice.is_some()),
            _ => false,
        };
        if names(&[sysvars.vars, sysvars.dest]) || self.accidents.makes_its_own_arguments {
            Some("it finds its variables in memory")
        } else if (0..self.functions.len()).any(needs_slots) {
            Some("a DEF FN calls itself, or leaves its arguments for machine code to find")
        } else if has_trap && (retries || names(&[ERRC])) {
            Some("its error handler asks which line failed")
        } else if self.statements().flat_map(Stmt::targets).any(slices_twice) {
            Some("it assigns to a slice of a slice")
        } else if self.accidents.loses_new_variables {
            self.accidents.defeat_of_analysis()
        } else if self.accidents.merges_from_its_tape {
            Some("it may MERGE another program into itself")
        } else {
            self.accidents.steers_itself
        }
    }

    /// Whether its REMs, its DATA or its tape hold an instruction that loads the address of the variables.
    fn has_code_that_loads_vars(&self) -> bool {
        /// The last opcode byte of LD HL,(nn), and of the same for BC, DE, IX and IY.
        const LOADS: [u8; 4] = [0x2a, 0x4b, 0x5b, 0x6b];
        let address = self.model.spec().sysvars.vars.to_le_bytes();
        let loads = |bytes: &[u8]| {
            bytes.windows(3).any(|three| LOADS.contains(&three[0]) && three[1..] == address)
        };
        let items =
            self.statements().filter(|stmt| matches!(stmt, Stmt::Data(_))).flat_map(Stmt::operands);
        let data: Vec<u8> = items.filter_map(|item| Some(literal(item)?.to_f64() as u8)).collect();
        loads(&data)
            || self.image.later_blocks.iter().any(|block| loads(block))
            || self.statements().any(|stmt| matches!(stmt, Stmt::Rem(bytes) if loads(bytes)))
    }

    /// The strings that are only ever assigned whole, and so can be any Rust value.
    fn plain_strings(&self) -> SymbolSet {
        let symbols = &self.symbols;
        let mut plain = symbols.empty_set();
        plain.extend(symbols.variables().filter(|&symbol| symbols.class(symbol) == Class::Text));
        for stmt in self.statements() {
            if let Stmt::Dim { .. } | Stmt::Tape { content: TapeContent::Data { .. }, .. } = stmt {
                symbols.assigned_by(stmt).for_each(|symbol| plain.remove(symbol));
            }
            for target in stmt.targets() {
                if matches!(target, Target::Text(_, parts) if !parts.is_empty()) {
                    plain.remove(symbols.of_target(target));
                }
            }
        }
        for (symbol, value) in saved(self) {
            if matches!(value, Saved::Characters { .. }) {
                plain.remove(symbol);
            }
        }
        plain
    }
}
