//! What a port assumes of its program, and which programs allow no such thing.

use super::accidents::Accidents;
use super::evident;
use super::idioms::literal;
use super::listing::{Formula, FormulaId, Listing, Port};
use super::start::saved;
use super::steering::COMES_BACK_PAST_THE_END;
use super::symbols::{Class, SymbolSet};
use crate::Liberty;
use crate::ast::{Expr, Function, Stmt, TapeContent, Target, Variable};
use bas2rs_runtime::model::sysvars::ts2068::ERRC;
use bas2rs_runtime::prelude::Saved;

/// Whether it is a part of a string whose place can be worked out twice.
fn is_fixed_part(target: &Target) -> bool {
    let is_call = |part: &Expr| matches!(part, Expr::Call(..) | Expr::Fn(..));
    matches!(target, Target::Text(_, parts) if parts.len() == 1)
        && !target.operands().into_iter().any(|operand| operand.any(&is_call))
}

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
        let slotted: Vec<bool> = (0..self.functions.len()).map(|id| self.needs_slots(id)).collect();
        let has_string_slot = |(formula, &is_slotted): (&Formula, &bool)| {
            is_slotted && formula.parameters.iter().any(|parameter| parameter.is_text)
        };
        self.port = Some(Port {
            finds_strings: self.accidents.finds_its_arguments
                || self.peeks(&[self.model.sysvars().dest])
                || self.formulas.iter().zip(&slotted).any(has_string_slot),
            named_by_answers: &evident::named_by_answers(&self) | &shown,
            named_by_val: &evident::named_by_val(&self) | &shown,
            read: evident::read_variables(&self),
            plain_strings: self.plain_strings(&slotted),
            slotted,
            is_all_exact: Liberty::Numbers(None).is_denied_by(kept),
            exact,
            counts,
            digit_values,
            code_reads_variables: self.has_machine_code && self.has_code_that_loads_vars(),
        });
        let merges_from_its_tape = self.accidents.merges_from_its_tape;
        self.accidents = Accidents { merges_from_its_tape, ..Accidents::default() };
        self.hidden_variables.clear();
        self.finds_its_variables = false;
        Ok(self)
    }

    fn need_for_machine(&self) -> Option<&'static str> {
        let has_trap = self.statements().any(|stmt| matches!(stmt, Stmt::OnErrGoTo(_)));
        let retries = self.statements().any(|stmt| *stmt == Stmt::OnErrContinue);
        let slices_twice = |target: &Target| match target {
            Target::Text(_, parts) => parts.iter().rev().skip(1).any(|part| part.slice.is_some()),
            _ => false,
        };
        let reads_old_destination = |stmt: &Stmt| {
            let is_string_part = matches!(stmt, Stmt::Let(target, _) if is_fixed_part(target));
            let reads = |expr: &Expr| self.destination_byte(expr).is_some();
            !is_string_part && stmt.operands().into_iter().any(|operand| operand.any(&reads))
        };
        if self.peeks(&[self.model.sysvars().vars]) || self.statements().any(reads_old_destination)
        {
            Some("it finds its variables in memory")
        } else if self.keeps_address_of_simple_string() {
            Some("it finds where a string with no DIM is in memory")
        } else if self.finds_its_place_indirectly() {
            Some("it works out where it is in its listing")
        } else if has_trap && (retries || self.peeks(&[ERRC])) {
            Some("its error handler asks which line failed")
        } else if self.statements().flat_map(Stmt::targets).any(slices_twice) {
            Some("it assigns to a slice of a slice")
        } else {
            self.accidents.steers_itself.filter(|&reason| reason != COMES_BACK_PAST_THE_END)
        }
    }

    /// A port can keep its arrays where the ROM would, but not its other strings.
    fn keeps_address_of_simple_string(&self) -> bool {
        let (symbols, mut addressed) = (&self.symbols, self.symbols.empty_set());
        for stmt in self.statements().filter(|stmt| !matches!(stmt, Stmt::DefFn { .. })) {
            for operand in stmt.operands() {
                operand.walk(&mut |part| {
                    if let Expr::Fn(name, arguments) = part
                        && self.accidents.finds_its_arguments
                        && self.function(*name).is_some_and(|id| self.needs_slots(id))
                    {
                        let strings = arguments.iter().filter(|argument| argument.is_text());
                        addressed.extend(strings.filter_map(|text| symbols.read_by(text)));
                    } else if self.destination_byte(part).is_some() {
                        addressed.extend(symbols.assigned_by(stmt));
                    }
                });
            }
        }
        let dims = self.statements().filter(|stmt| matches!(stmt, Stmt::Dim { .. }));
        dims.flat_map(|dim| symbols.assigned_by(dim)).for_each(|array| addressed.remove(array));
        !addressed.is_clear()
    }

    /// Whether it names NXTLIN or the like other than in a statement's own PEEK, whose place a port knows.
    fn finds_its_place_indirectly(&self) -> bool {
        let at = self.model.sysvars();
        let is_place = |address: u16| [at.nxtlin, at.ch_add, at.ppc].contains(&address);
        let (mut named, mut peeked) = (0, 0);
        for stmt in self.statements() {
            let is_formula = matches!(stmt, Stmt::DefFn { .. } | Stmt::Data(_));
            for operand in stmt.operands() {
                operand.walk(&mut |part| {
                    if let Expr::Number { value, .. } = part {
                        named += usize::from(self.model.word_of(*value).is_some_and(is_place));
                    }
                    peeked +=
                        usize::from(!is_formula && self.peeked_address(part).is_some_and(is_place));
                });
            }
        }
        named > peeked
    }

    /// The address of a PEEK, if it is written out.
    fn peeked_address(&self, expr: &Expr) -> Option<u16> {
        let Expr::Call(Function::Peek, operands) = expr else { return None };
        self.model.word_of(literal(&operands[0])?)
    }

    fn peeks(&self, addresses: &[u16]) -> bool {
        self.mentions(&|expr| self.peeked_address(expr).is_some_and(|at| addresses.contains(&at)))
    }

    /// 0 for a PEEK of the low byte of DEST, and 1 for one of the high byte.
    pub fn destination_byte(&self, expr: &Expr) -> Option<u16> {
        let offset = self.peeked_address(expr)?.checked_sub(self.model.sysvars().dest)?;
        (offset < 2).then_some(offset)
    }

    /// Whether a DEF FN calls itself, or may look for its arguments in memory.
    fn needs_slots(&self, id: FormulaId) -> bool {
        let formula = &self.formulas[id];
        self.called_by([formula.body]).contains(&id)
            || !formula.parameters.is_empty()
                && formula.body.any(&|part| self.finds_arguments(part))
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

    /// Made-up arguments are in the slots of a DEF FN, unless there is none with a string.
    fn may_be_argument(&self, target: &Target) -> bool {
        let definitions = || self.statements().filter(|stmt| matches!(stmt, Stmt::DefFn { .. }));
        let mut parameters = self.formulas.iter().flat_map(|formula| formula.parameters);
        definitions().any(|stmt| Variable::of_target(target).is_parameter_of(stmt))
            || !parameters.any(|parameter| parameter.is_text)
    }

    /// The strings that are only ever assigned whole, and so can be any Rust value.
    fn plain_strings(&self, slotted: &[bool]) -> SymbolSet {
        let symbols = &self.symbols;
        let mut plain = symbols.empty_set();
        plain.extend(symbols.variables().filter(|&symbol| symbols.class(symbol) == Class::Text));
        for stmt in self.statements() {
            if let Stmt::Dim { .. } | Stmt::Tape { content: TapeContent::Data { .. }, .. } = stmt {
                symbols.assigned_by(stmt).for_each(|symbol| plain.remove(symbol));
            }
            if self.accidents.makes_its_own_arguments
                && let Stmt::Let(target, source @ Expr::TextVariable(_, None)) = stmt
                && self.may_be_argument(target)
            {
                let both = [symbols.of_target(target)].into_iter().chain(symbols.read_by(source));
                both.for_each(|symbol| plain.remove(symbol));
            }
            for target in stmt.targets() {
                if matches!(target, Target::Text(_, parts) if !parts.is_empty()) {
                    plain.remove(symbols.of_target(target));
                }
            }
        }
        for operand in self.statements().flat_map(Stmt::operands) {
            operand.walk(&mut |part| {
                if let Expr::Fn(name, arguments) = part
                    && self.function(*name).is_some_and(|id| slotted[id])
                {
                    let passed = arguments.iter().filter_map(|argument| symbols.read_by(argument));
                    passed.for_each(|symbol| plain.remove(symbol));
                }
            });
        }
        for (symbol, value) in saved(self) {
            if matches!(value, Saved::Characters { .. }) {
                plain.remove(symbol);
            }
        }
        plain
    }
}
