//! The outline's statements and those that the analysis adds, with its variables and formulas.

use super::accidents::{Accidents, arguments_pointer};
use super::idioms::{is_spelling, literal};
use super::symbols::{Symbol, SymbolSet, Symbols};
use crate::ast::{Command, Expr, Function, Signature, Stmt, TapeAction, Variable};
use crate::image::{Image, StoredLine};
use crate::outline::{Outline, constant, constant_word};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::prelude::{JUNK, Number, Place, statement};
use bas2rs_runtime::{Family, Model};
use std::collections::{BTreeSet, HashMap, HashSet};

pub type StmtId = usize;
pub type FormulaId = usize;

pub struct Listed<'a> {
    pub stmt: &'a Stmt,
    /// What a report would name.
    pub place: Place,
    /// What the state machine calls it. It is `place`, unless that would not be unique.
    pub key: Place,
    /// The index of its line.
    pub line: usize,
    /// Its step in the outline; `None` for one that was added here.
    pub written: Option<usize>,
    /// An added test that skips the line once DELETE has removed it.
    pub is_guard: bool,
}

/// An expression that runs away from where it is written: a DEF FN's body or an item of DATA.
pub struct Formula<'a> {
    pub body: &'a Expr,
    pub stmt: StmtId,
    pub parameters: &'a [Signature],
}

/// What a port assumes of the variables.
pub struct Port {
    pub named_by_answers: SymbolSet,
    pub named_by_val: SymbolSet,
    /// INPUT gives these only integers.
    pub counts: SymbolSet,
    /// Its machine code looks for them, so USR is handed them all.
    pub code_reads_variables: bool,
    /// It finds the addresses of its strings, so PEEK, POKE and USR are handed those.
    pub finds_strings: bool,
    /// The DEF FNs that must keep their arguments where the ROM does.
    pub slotted: Vec<bool>,
    /// The VALs of one digit.
    pub digit_values: HashSet<*const Expr>,
    /// These keep the ROM's arithmetic.
    pub exact: SymbolSet,
    pub is_all_exact: bool,
    /// Some expression reads these.
    pub read: SymbolSet,
    /// These strings have no DIM, and are only assigned whole.
    pub plain_strings: SymbolSet,
}

pub struct Listing<'a> {
    /// `None` for the exact Rust.
    pub port: Option<Port>,
    pub outline: &'a Outline<'a>,
    pub image: &'a Image,
    pub model: Model,
    pub symbols: Symbols,
    pub entries: Vec<Listed<'a>>,
    /// The names of the first formulas. The rest are items of DATA.
    pub functions: Vec<Signature>,
    pub formulas: Vec<Formula<'a>>,
    /// The functions that those items call.
    pub data_calls: Vec<FormulaId>,
    /// The address after the last line.
    pub text_end: usize,
    line_starts: Vec<StmtId>,
    of_steps: Vec<StmtId>,
    /// The addresses of the literals that the program POKEs.
    poked_literals: HashMap<*const Expr, u16>,
    pub live_literals: Vec<(u16, u16)>,
    pub accidents: Accidents,
    /// The variables that a FN's parameters hide for good once ON ERR has trapped an error inside it.
    pub hidden_variables: Vec<Variable<'a>>,
    /// It asks where its variables are, and so may go on to change them.
    pub finds_its_variables: bool,
    pub has_machine_code: bool,
    pub has_machine_code_in_data: bool,
    /// VAL of such a string calls machine code too.
    has_usr_in_a_string: bool,
    pub deletes_lines: bool,
    pub loads_a_program: bool,
}

impl<'a> Listing<'a> {
    pub(super) fn without_accidents(outline: &'a Outline<'a>) -> Listing<'a> {
        let (image, model) = (outline.image, outline.image.model);
        let mut listing = Listing {
            port: None,
            outline,
            image,
            model,
            symbols: Symbols::collect(outline.steps.iter().map(|step| step.kind)),
            entries: Vec::new(),
            functions: Vec::new(),
            formulas: Vec::new(),
            data_calls: Vec::new(),
            text_end: usize::from(model.program_start())
                + image.lines.iter().map(StoredLine::size).sum::<usize>(),
            line_starts: Vec::new(),
            of_steps: Vec::new(),
            poked_literals: HashMap::new(),
            live_literals: Vec::new(),
            accidents: Accidents::default(),
            hidden_variables: hidden_variables(outline),
            finds_its_variables: false,
            has_machine_code: false,
            has_machine_code_in_data: false,
            has_usr_in_a_string: false,
            deletes_lines: outline.kinds().any(|stmt| matches!(stmt, Stmt::Delete { .. })),
            loads_a_program: outline.kinds().any(|stmt| stmt.moves_program(TapeAction::Load)),
        };
        listing.add_entries();
        listing.find_poked_literals();
        let usr = Keyword::Usr.code(model).unwrap_or_default();
        listing.has_usr_in_a_string = listing.mentions(&|expr| match expr {
            Expr::Text { bytes, .. } => bytes.contains(&usr),
            Expr::Call(Function::Chr, code) => constant_word(model, &code[0]) == Some(usr.into()),
            _ => false,
        });
        listing.find_formulas();
        listing.finds_its_variables = listing.names_variable_pointer();
        listing.has_machine_code = listing.mentions(&|expr| listing.is_machine_code_call(expr));
        listing
    }

    fn add_entries(&mut self) {
        let (outline, deletable) = (self.outline, deletable_lines(self.outline));
        for (index, line) in self.image.lines.iter().enumerate() {
            let key_line = if outline.find_line(line.number) == index {
                line.number
            } else {
                0x8000 | index as u16
            };
            self.line_starts.push(self.entries.len());
            let entry = |stmt, number: usize, written| {
                let number = number.min(255) as u8;
                let (place, key) = (statement(line.number, number), statement(key_line, number));
                Listed { stmt, place, key, line: index, written, is_guard: false }
            };
            let is_guarded = deletable.iter().any(|range| range.contains(&line.number));
            if is_guarded {
                self.entries.push(Listed { is_guard: true, ..entry(&Stmt::Empty, 1, None) });
            }
            for (number, step) in (outline.start_of(index)..outline.start_of(index + 1)).enumerate()
            {
                let mut entry = entry(outline.steps[step].kind, number + 1, Some(step));
                if is_guarded && number == 0 {
                    entry.key.statement = 0;
                }
                let key = Place { statement: entry.place.statement | JUNK, ..entry.key };
                let junk = Listed { stmt: &Stmt::Nonsense, key, written: None, ..entry };
                self.of_steps.push(self.entries.len());
                self.entries.push(entry);
                self.entries.extend(outline.steps[step].statement.ends_in_nonsense.then_some(junk));
            }
        }
        // RETURN and NEXT need somewhere to come back to, even after the last statement.
        if let Some(last) = self
            .entries
            .last()
            .filter(|last| matches!(last.stmt, Stmt::GoSub(_) | Stmt::For { .. }))
        {
            let key = statement(last.key.line, last.key.statement.wrapping_add(1));
            self.entries.push(Listed { stmt: &Stmt::Empty, key, written: None, ..*last });
        }
    }

    fn find_formulas(&mut self) {
        let mut items = Vec::new();
        for id in self.ids() {
            match self.stmt(id) {
                Stmt::DefFn { name, parameters, body } if self.function(*name).is_none() => {
                    self.functions.push(*name);
                    self.formulas.push(Formula { body, stmt: id, parameters });
                }
                Stmt::Data(all) => items.extend(
                    all.iter().filter(|item| !self.is_plain_datum(item)).map(|body| Formula {
                        body,
                        stmt: id,
                        parameters: &[],
                    }),
                ),
                _ => {}
            }
        }
        self.data_calls = self.called_by(items.iter().map(|item| item.body));
        self.has_machine_code_in_data =
            items.iter().any(|item| item.body.any(&|part| self.is_machine_code_call(part)));
        self.formulas.extend(items);
    }

    fn find_poked_literals(&mut self) {
        let poked: BTreeSet<usize> = self
            .entries
            .iter()
            .filter_map(|entry| poked_address(self.model, entry.stmt))
            .map(usize::from)
            .collect();
        if poked.is_empty() || self.text_end > 0xffff {
            return;
        }
        let mut line_address = usize::from(self.model.program_start());
        for (index, line) in self.image.lines.iter().enumerate() {
            for operand in self
                .line_statements(index)
                .flat_map(|id| self.stmt(id).operands())
                .collect::<Vec<_>>()
            {
                operand.walk(&mut |expr| {
                    let (offset, length) = match expr {
                        Expr::Number { offset: Some(offset), .. } => (offset, 5),
                        Expr::Text { bytes, offset: Some(offset) } => (offset, bytes.len()),
                        _ => return,
                    };
                    let address = line_address + 4 + offset;
                    if poked.range(address..address + length).next().is_some() {
                        self.poked_literals.insert(expr, address as u16);
                        self.live_literals.push((address as u16, length as u16));
                    }
                });
            }
            line_address += line.size();
        }
    }

    pub fn is_plain_string(&self, symbol: Symbol) -> bool {
        self.port.as_ref().is_some_and(|port| port.plain_strings[symbol])
    }

    pub fn is_digit_value(&self, expr: &Expr) -> bool {
        self.port.as_ref().is_some_and(|port| port.digit_values.contains(&std::ptr::from_ref(expr)))
    }

    /// The address of a literal that must be read from memory each time.
    pub fn poked_literal(&self, expr: &Expr) -> Option<u16> {
        self.poked_literals.get(&std::ptr::from_ref(expr)).copied()
    }

    /// Whether an item of DATA can stand in a table.
    pub fn is_plain_datum(&self, item: &Expr) -> bool {
        matches!(item, Expr::Text { .. }) && self.poked_literal(item).is_none()
            || self.datum(item).is_some()
    }

    /// The value of an item of DATA that is a number written out.
    pub fn datum(&self, item: &Expr) -> Option<Number> {
        let magnitude = if let Expr::Negate(inner) = item { inner } else { item };
        let is_poked = item.any(&|part| self.poked_literal(part).is_some());
        if is_spelling(magnitude) && !is_poked { constant(self.model, item) } else { None }
    }

    /// Whether DELETE may remove this statement.
    pub fn is_deletable(&self, id: StmtId) -> bool {
        self.entries[self.line_starts[self.entries[id].line]].is_guard
    }

    /// Whether the runtime must find a DEF FN at each call: it may be gone, and the search sets NEWPPC.
    pub fn must_look_up(&self, definition: StmtId) -> bool {
        self.is_deletable(definition) || self.accidents.has_open_jumps(false)
    }

    pub fn ids(&self) -> std::ops::Range<StmtId> {
        0..self.entries.len()
    }

    pub fn stmt(&self, id: StmtId) -> &'a Stmt {
        self.entries[id].stmt
    }

    pub fn statements(&self) -> impl Iterator<Item = &'a Stmt> {
        self.entries.iter().map(|entry| entry.stmt)
    }

    pub fn line_starts(&self) -> &[StmtId] {
        &self.line_starts
    }

    pub fn line_statements(&self, line: usize) -> std::ops::Range<StmtId> {
        self.line_starts[line]
            ..self.line_starts.get(line + 1).copied().unwrap_or(self.entries.len())
    }

    pub fn starts_line(&self, id: StmtId) -> bool {
        self.line_starts[self.entries[id].line] == id
    }

    pub fn after(&self, id: StmtId) -> Option<StmtId> {
        (id + 1 < self.entries.len()).then_some(id + 1)
    }

    pub fn next_line(&self, id: StmtId) -> Option<StmtId> {
        self.line_starts.get(self.entries[id].line + 1).copied()
    }

    /// Where GO TO `number` lands.
    pub fn find_line(&self, number: u16) -> Option<StmtId> {
        self.line_starts.get(self.outline.find_line(number)).copied()
    }

    /// The statement that the program's snapshot was running.
    pub fn resumption(&self) -> Option<StmtId> {
        let place = self.image.snapshot.as_ref()?.running?;
        self.entries.iter().position(|entry| entry.key == place && entry.place == place)
    }

    /// The line number of a jump that is written out, and so is neither looked up nor charged at run time.
    pub fn fixed_line(&self, target: &Expr) -> Option<u16> {
        if self.poked_literal(target).is_some() {
            return None;
        }
        self.model.word_of(literal(target)?).filter(|&line| line < 0xf000)
    }

    pub fn fixed_target(&self, target: &Expr) -> Option<StmtId> {
        self.find_line(self.fixed_line(target)?)
    }

    pub fn function(&self, name: Signature) -> Option<FormulaId> {
        self.functions.iter().position(|&known| known == name)
    }

    pub fn data_formulas(&self) -> std::ops::Range<FormulaId> {
        self.functions.len()..self.formulas.len()
    }

    fn step(&self, id: StmtId) -> usize {
        self.entries[id].written.unwrap_or_else(|| unreachable!("a FOR or a NEXT is written"))
    }

    /// The FORs that share this FOR's or NEXT's counter.
    pub fn fors_of(&self, id: StmtId) -> impl Iterator<Item = StmtId> {
        self.outline.loop_ends(self.step(id)).0.iter().map(|&step| self.of_steps[step])
    }

    /// For a NEXT, the nearest FOR of its counter above it; for a FOR, the first NEXT below.
    pub fn partner(&self, id: StmtId) -> Option<StmtId> {
        self.outline.partner(self.step(id)).map(|step| self.of_steps[step])
    }

    /// The NEXT after which a loop that cannot start resumes. A ZX81 misses one behind THEN.
    pub fn next_below(&self, start: StmtId) -> Option<StmtId> {
        let mut nexts =
            self.outline.nexts_below(self.step(start)).iter().map(|&step| self.of_steps[step]);
        nexts.find(|&next| self.model.spec().syntax.has_colons || self.starts_line(next))
    }

    /// The last NEXT before the counter's next FOR.
    pub fn last_next(&self, start: StmtId) -> Option<StmtId> {
        let nexts =
            self.outline.nexts_below(self.step(start)).iter().map(|&step| self.of_steps[step]);
        nexts.take_while(|&next| self.partner(next) == Some(start)).last()
    }

    /// What the ROM keeps in a FOR variable as the place to loop back to.
    pub fn loop_place(&self, start: StmtId) -> Place {
        let Place { line, statement: number, .. } = self.entries[start].key;
        match self.model.family() {
            Family::Colour => statement(line, number.max(1).wrapping_add(1)),
            Family::Zx81 => statement(line.wrapping_add(1), 1),
        }
    }

    fn names_variable_pointer(&self) -> bool {
        let sysvars = self.model.spec().sysvars;
        let arguments = arguments_pointer(self.model);
        let is_pointer = |address| {
            [sysvars.vars, sysvars.dest, sysvars.e_line].contains(&address)
                || arguments.contains(&address)
        };
        self.mentions(&|expr| {
            literal(expr).and_then(|n| self.model.word_of(n)).is_some_and(is_pointer)
        })
    }

    pub fn is_machine_code_call(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Call(Function::Usr, operands) => operands.iter().any(|address| {
                !address.is_text() && literal(address).is_none_or(|n| n.to_f64() >= 16384.0)
            }),
            Expr::Call(Function::Val | Function::ValText, _) => self.has_usr_in_a_string,
            _ => false,
        }
    }

    pub fn mentions(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        self.statements().flat_map(Stmt::operands).any(|operand| operand.any(test))
    }
}

fn hidden_variables<'a>(outline: &Outline<'a>) -> Vec<Variable<'a>> {
    let mut hidden = Vec::new();
    if !outline.kinds().any(|stmt| matches!(stmt, Stmt::OnErrGoTo(_))) {
        return hidden;
    }
    let (definitions, others): (Vec<&Stmt>, Vec<&Stmt>) =
        outline.kinds().partition(|stmt| matches!(stmt, Stmt::DefFn { .. }));
    for stmt in others {
        let mut used = Variable::made_by(stmt);
        for operand in stmt.operands() {
            operand.walk(&mut |part| used.extend(Variable::read_by(part)));
        }
        for variable in used {
            let is_parameter = definitions.iter().any(|stmt| variable.is_parameter_of(stmt));
            if is_parameter && !hidden.contains(&variable) {
                hidden.push(variable);
            }
        }
    }
    hidden
}

fn poked_address(model: Model, stmt: &Stmt) -> Option<u16> {
    let Stmt::Command(Command::Poke, operands) = stmt else { return None };
    model.word_of(literal(operands.first()?)?)
}

fn deletable_lines(outline: &Outline) -> Vec<std::ops::RangeInclusive<u16>> {
    let bound = |expr: &Option<Expr>| {
        expr.as_ref().and_then(literal).and_then(|number| outline.image.model.word_of(number))
    };
    outline
        .kinds()
        .filter_map(|stmt| match stmt {
            Stmt::Delete { from, to } => {
                Some(bound(from).unwrap_or(0)..=bound(to).unwrap_or(u16::MAX))
            }
            _ => None,
        })
        .collect()
}
