//! The program as a flat list of statements, with what can be told from its text alone.

use super::accidents::Accidents;
use super::idioms::literal;
use super::symbols::Symbols;
use crate::ast::{Command, Expr, Function, Signature, Stmt, TapeAction, TapeContent, Tree};
use crate::image::{Image, LineSearch, StoredLine};
use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::{JUNK, Place, statement};
use std::collections::{BTreeSet, HashMap};

pub type StmtId = usize;
pub type FormulaId = usize;

pub struct Entry<'a> {
    pub stmt: &'a Stmt,
    /// What a report would name.
    pub place: Place,
    /// What the state machine calls it. It is `place`, unless that would not be unique.
    pub key: Place,
    /// The index of its line.
    pub line: usize,
    /// Its index among the tree's statements; `None` for one that was added here.
    pub written: Option<usize>,
    /// An added test that skips the line once DELETE has removed it.
    pub is_guard: bool,
}

/// An expression that runs away from where it is written: a DEF FN's body or an item of DATA.
pub struct Formula<'a> {
    pub body: &'a Expr,
    pub stmt: StmtId,
    pub name: Option<Signature>,
    pub parameters: &'a [Signature],
}

pub struct Listing<'a> {
    pub image: &'a Image,
    pub model: Model,
    pub symbols: Symbols,
    pub entries: Vec<Entry<'a>>,
    pub formulas: Vec<Formula<'a>>,
    /// The address after the last line.
    pub text_end: usize,
    line_starts: Vec<StmtId>,
    search: LineSearch,
    /// The FORs and NEXTs of each counter, in order.
    loop_ends: HashMap<&'a str, Vec<StmtId>>,
    /// The addresses of the literals that the program POKEs.
    poked_literals: HashMap<*const Expr, u16>,
    pub live_literals: Vec<(u16, u16)>,
    pub accidents: Accidents,
}

impl<'a> Listing<'a> {
    pub fn new(image: &'a Image, tree: &'a Tree) -> Listing<'a> {
        let statements =
            tree.lines.iter().flat_map(|line| &line.statements).map(|statement| &statement.kind);
        let length: usize = image.lines.iter().map(StoredLine::size).sum();
        let mut listing = Listing {
            image,
            model: image.model,
            symbols: Symbols::collect(statements),
            entries: Vec::new(),
            formulas: Vec::new(),
            text_end: usize::from(image.model.program_start()) + length,
            line_starts: Vec::new(),
            search: LineSearch::new(image),
            loop_ends: HashMap::new(),
            poked_literals: HashMap::new(),
            live_literals: Vec::new(),
            accidents: Accidents::default(),
        };
        listing.flatten(tree);
        listing.find_poked_literals();
        listing.index();
        listing.accidents = Accidents::of(&listing);
        listing
    }

    fn flatten(&mut self, tree: &'a Tree) {
        let deletable = deletable_lines(tree);
        let mut written = 0..;
        for (index, line) in tree.lines.iter().enumerate() {
            let is_in_order = self.search.find(line.number) == index;
            let key_line = if is_in_order { line.number } else { 0x8000 | index as u16 };
            self.line_starts.push(self.entries.len());
            let entry = |stmt, number: usize, written| {
                let number = number.min(255) as u8;
                let (place, key) = (statement(line.number, number), statement(key_line, number));
                Entry { stmt, place, key, line: index, written, is_guard: false }
            };
            let is_guarded = deletable.iter().any(|range| range.contains(&line.number));
            if is_guarded {
                self.entries.push(Entry { is_guard: true, ..entry(&Stmt::Empty, 1, None) });
            }
            for (number, statement) in line.statements.iter().enumerate() {
                let mut entry = entry(&statement.kind, number + 1, written.next());
                if is_guarded && number == 0 {
                    entry.key.statement = 0;
                }
                let key = Place { statement: entry.place.statement | JUNK, ..entry.key };
                let junk = Entry { stmt: &Stmt::Nonsense, key, written: None, ..entry };
                self.entries.push(entry);
                self.entries.extend(statement.ends_in_nonsense.then_some(junk));
            }
        }
        // RETURN and NEXT need somewhere to come back to, even after the last statement.
        if let Some(last) = self
            .entries
            .last()
            .filter(|last| matches!(last.stmt, Stmt::GoSub(_) | Stmt::For { .. }))
        {
            let key = statement(last.key.line, last.key.statement.wrapping_add(1));
            self.entries.push(Entry { stmt: &Stmt::Empty, key, written: None, ..*last });
        }
    }

    fn index(&mut self) {
        for id in self.ids() {
            match self.stmt(id) {
                Stmt::For { counter, .. } | Stmt::Next(counter) => {
                    self.loop_ends.entry(counter).or_default().push(id)
                }
                Stmt::DefFn { name, parameters, body } if self.function(*name).is_none() => {
                    self.formulas.push(Formula { body, stmt: id, name: Some(*name), parameters });
                }
                Stmt::Data(items) => {
                    let computed: Vec<_> =
                        items.iter().filter(|item| !self.is_plain_datum(item)).collect();
                    let formulas = computed.into_iter().map(|body| Formula {
                        body,
                        stmt: id,
                        name: None,
                        parameters: &[],
                    });
                    self.formulas.extend(formulas);
                }
                _ => {}
            }
        }
    }

    fn find_poked_literals(&mut self) {
        let poked: BTreeSet<usize> = self
            .entries
            .iter()
            .filter_map(|entry| poked_address(entry.stmt))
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

    /// The address of a literal that must be read from memory each time.
    pub fn poked_literal(&self, expr: &Expr) -> Option<u16> {
        self.poked_literals.get(&std::ptr::from_ref(expr)).copied()
    }

    /// Whether an item of DATA can stand in a table.
    pub fn is_plain_datum(&self, item: &Expr) -> bool {
        match item {
            Expr::Number { .. } | Expr::Text { .. } => self.poked_literal(item).is_none(),
            Expr::Negate(inner) => {
                matches!(**inner, Expr::Number { .. }) && self.is_plain_datum(inner)
            }
            _ => false,
        }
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
        self.line_starts.get(self.search.find(number)).copied()
    }

    /// The line number of a jump that is written out, and so is neither looked up nor charged at run time.
    pub fn fixed_line(&self, target: &Expr) -> Option<u16> {
        let number = literal(target).filter(|_| self.poked_literal(target).is_none())?;
        number.to_word().ok().filter(|&line| line < 0xf000)
    }

    pub fn fixed_target(&self, target: &Expr) -> Option<StmtId> {
        self.find_line(self.fixed_line(target)?)
    }

    pub fn function(&self, name: Signature) -> Option<FormulaId> {
        self.formulas.iter().position(|formula| formula.name == Some(name))
    }

    pub fn data_formulas(&self) -> impl Iterator<Item = FormulaId> {
        (0..self.formulas.len()).filter(|&id| self.formulas[id].name.is_none())
    }

    fn ends_of(&self, id: StmtId) -> &[StmtId] {
        match self.stmt(id) {
            Stmt::For { counter, .. } | Stmt::Next(counter) => &self.loop_ends[counter.as_str()],
            _ => &[],
        }
    }

    fn is_for(&self, id: StmtId) -> bool {
        matches!(self.stmt(id), Stmt::For { .. })
    }

    /// The FORs that share this FOR's or NEXT's counter.
    pub fn fors_of(&self, id: StmtId) -> impl DoubleEndedIterator<Item = StmtId> {
        self.ends_of(id).iter().copied().filter(|&other| self.is_for(other))
    }

    /// The nearest FOR of the same counter above a NEXT.
    pub fn for_above(&self, next: StmtId) -> Option<StmtId> {
        let ends = self.ends_of(next);
        ends[..ends.partition_point(|&other| other < next)]
            .iter()
            .rev()
            .copied()
            .find(|&other| self.is_for(other))
    }

    fn ends_below(&self, id: StmtId) -> impl Iterator<Item = StmtId> {
        let ends = self.ends_of(id);
        ends[ends.partition_point(|&other| other <= id)..].iter().copied()
    }

    /// The NEXT after which a loop that cannot start resumes. A ZX81 misses one behind THEN.
    pub fn next_below(&self, start: StmtId) -> Option<StmtId> {
        self.nexts_below(start).find(|&next| self.model != Model::Zx81 || self.starts_line(next))
    }

    pub fn nexts_below(&self, start: StmtId) -> impl Iterator<Item = StmtId> {
        self.ends_below(start).filter(|&other| !self.is_for(other))
    }

    /// The last NEXT before the counter's next FOR.
    pub fn last_next(&self, start: StmtId) -> Option<StmtId> {
        self.ends_below(start).take_while(|&other| !self.is_for(other)).last()
    }

    /// What the ROM keeps in a FOR variable as the place to loop back to.
    pub fn loop_place(&self, start: StmtId) -> Place {
        let Place { line, statement: number, .. } = self.entries[start].key;
        match self.model {
            Model::Zx81 => statement(line.wrapping_add(1), 1),
            _ => statement(line, number.max(1).wrapping_add(1)),
        }
    }

    /// Whether the program asks where its variables are, and so may go on to change them.
    pub fn finds_its_variables(&self) -> bool {
        let pointers: &[u16] = if self.model == Model::Zx81 {
            &[16400, 16402, 16404]
        } else {
            &[23563, 23564, 23627, 23629, 23641]
        };
        self.mentions(&|expr| {
            literal(expr).and_then(|n| n.to_word().ok()).is_some_and(|n| pointers.contains(&n))
        })
    }

    pub fn is_machine_code_call(&self, expr: &Expr) -> bool {
        let Expr::Call(Function::Usr, operands) = expr else { return false };
        operands.iter().any(|address| {
            !address.is_text() && literal(address).is_none_or(|n| n.to_f64() >= 16384.0)
        })
    }

    pub fn mentions(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        self.statements().flat_map(Stmt::operands).any(|operand| operand.any(test))
    }

    pub fn loads_a_program(&self) -> bool {
        self.statements().any(|stmt| {
            matches!(
                stmt,
                Stmt::Tape { action: TapeAction::Load, content: TapeContent::Program { .. }, .. }
            )
        })
    }
}

fn poked_address(stmt: &Stmt) -> Option<u16> {
    let Stmt::Command(Command::Poke, operands) = stmt else { return None };
    literal(operands.first()?)?.to_word().ok()
}

fn deletable_lines(tree: &Tree) -> Vec<std::ops::RangeInclusive<u16>> {
    let bound = |expr: &Option<Expr>| {
        expr.as_ref().and_then(literal).and_then(|number| number.to_word().ok())
    };
    let statements = tree.lines.iter().flat_map(|line| &line.statements);
    statements
        .filter_map(|statement| match &statement.kind {
            Stmt::Delete { from, to } => {
                Some(bound(from).unwrap_or(0)..=bound(to).unwrap_or(u16::MAX))
            }
            _ => None,
        })
        .collect()
}
