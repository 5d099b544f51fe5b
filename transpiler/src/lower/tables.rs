//! All of a program but its functions: its variables, states and DATA, and what it tells the runtime.

use super::unit::Unit;
use super::{Settings, literals};
use crate::analyse::graph::{Hub, NodeId, Nodes, Way};
use crate::analyse::idioms::literal;
use crate::analyse::range::Range;
use crate::analyse::start::saved;
use crate::analyse::symbols::{Class, Symbol, SymbolSet};
use crate::ast::{self, Command, Function, TapeAction, TapeContent};
use crate::ir::{
    self, Data, Definition, Description, Expr, Kind, Op, Origin, Routine, State, Variable,
};
use crate::plan::storage::Storage;
use bas2rs_runtime::Family;
use bas2rs_runtime::prelude::Number;
use std::collections::{BTreeSet, HashMap, HashSet};

/// POKEs to CHARS and UDG, which choose the shapes of characters.
const FONT_POINTERS: [u16; 4] = [23606, 23607, 23675, 23676];

/// The digits of the last number in an expression.
fn digits(expr: &ast::Expr) -> &str {
    let mut last = "";
    expr.walk(&mut |part| {
        last = if let ast::Expr::Number { digits, .. } = part { digits } else { last }
    });
    last
}

impl Unit<'_> {
    pub fn variables(&self) -> Vec<Variable> {
        let symbols = &self.listing().symbols;
        let starts = if self.is_port() { self.starting_values() } else { HashMap::new() };
        let mut given: SymbolSet = saved(self.listing()).into_iter().map(|it| it.0).collect();
        given.extend(self.listing().statements().flat_map(|stmt| symbols.assigned_by(stmt)));
        let merges = self.listing().statements().any(|it| it.moves_program(TapeAction::Merge));
        let variable = |symbol| {
            let definition = self.definition(symbol);
            let name = self.names.variable(symbol);
            let name = if let Definition::Constant { .. } = definition {
                name.to_ascii_uppercase()
            } else {
                name.to_owned()
            };
            let (spelling, start) = (symbols.spelling(symbol), starts.get(&symbol).cloned());
            let form_shows = self.plan.types.form_shows(symbol);
            let may_exist = merges || given.contains(symbol);
            Variable { name, spelling, definition, is_used: false, may_exist, form_shows, start }
        };
        (0..symbols.count()).map(variable).collect()
    }

    fn definition(&self, symbol: Symbol) -> Definition {
        let (plan, symbols) = (self.plan, &self.listing().symbols);
        let kind = |symbol| plan.types.kind(symbol, Storage::Field);
        if let Some(constant) = plan.layout.constants.get(&symbol) {
            let written = constant.written.map(|(_, value)| value);
            let low = Number::from(constant.range.low);
            let digits = written.map_or_else(|| low.to_string(), |value| digits(value).to_owned());
            let value = match (constant.range.constant_i32(), written) {
                (Some(integer), _) => Expr::integer(integer),
                (_, Some(ast::Expr::Call(Function::Pi, _))) => {
                    Expr::new(Op::Pi, if self.is_port() { ir::FLOAT } else { ir::REAL })
                }
                _ if self.is_port() => literals::float(low, &digits),
                _ => literals::number(self.listing().model, low, &digits).into_kind(Kind::Real),
            };
            return Definition::Constant { value, is_observed: constant.is_observed };
        }
        match symbols.class(symbol) {
            Class::Number => Definition::Number(kind(symbol)),
            Class::Array => Definition::Array(
                kind(symbol),
                plan.layout.fixed_bounds.get(&symbol).cloned().unwrap_or_default(),
            ),
            Class::Text => Definition::Text,
            Class::Loop => Definition::Loop(
                symbols.find(Class::Number, symbols.name(symbol)).map_or(Kind::Int, kind),
            ),
        }
    }

    pub fn states(&self) -> Vec<State> {
        let (plan, listing) = (self.plan, self.listing());
        let entrances: HashSet<NodeId> = self.entrance_nodes().collect();
        let state = |function: usize| {
            let head = plan.regions.list[function].head;
            let mut places = vec![self.key_of(head)];
            // NEXT comes back to the place just after its FOR, which may lie between two lines.
            if let Some(start) = Nodes::stmt(head).and_then(|id| id.checked_sub(1))
                && matches!(listing.stmt(start), ast::Stmt::For { .. })
                && !places[0].is_original
            {
                places.push(listing.loop_place(start));
            }
            places.dedup();
            let is_entrance =
                entrances.contains(&head) || entrances.contains(&Nodes::hub(Hub::AnyLine));
            State { places, function, is_entrance }
        };
        (0..plan.regions.list.len())
            .filter(|&region| plan.links.is_dispatched[region])
            .map(state)
            .collect()
    }

    pub fn origins(&self) -> Vec<Origin> {
        let listing = self.listing();
        let origin = |id| {
            let (entry, stmt) = (&listing.entries[id], listing.stmt(id));
            let stored = &listing.image.lines[entry.line];
            let text = match (stmt, entry.written) {
                // They stand in full beside their own Rust.
                (ast::Stmt::Data(_), _) => "DATA …".into(),
                (ast::Stmt::DefFn { .. }, _) => "DEF FN …".into(),
                (_, step) => crate::detokenise::statements(
                    listing.model,
                    step.map_or(&[][..], |step| listing.outline.steps[step].bytes()),
                ),
            };
            Origin {
                place: entry.place,
                text: text.trim_matches([' ', ':']).to_owned(),
                notes: if entry.place.statement == 1 {
                    let above =
                        self.headings_of(entry.line).flat_map(|line| self.comments_of(line));
                    above.chain(stored.comments.iter().cloned()).collect()
                } else {
                    Vec::new()
                },
                cycles: self.plan.charges.before[id],
                remark: match stmt {
                    ast::Stmt::Rem(bytes) => crate::guess::remark(listing, bytes),
                    _ => None,
                },
                is_jump: matches!(
                    stmt,
                    ast::Stmt::Return
                        | ast::Stmt::Next(_)
                        | ast::Stmt::GoTo(_)
                        | ast::Stmt::Rem(_)
                        | ast::Stmt::Empty
                ),
            }
        };
        listing.ids().map(origin).collect()
    }

    fn is_shown(&self, line: usize) -> bool {
        let (analysis, listing) = (&self.plan.analysis, self.listing());
        let mut statements = listing.line_statements(line);
        statements.any(|id| analysis.runs(id) || matches!(listing.stmt(id), ast::Stmt::Data(_)))
    }

    /// In a port, the lines of REM just above a line that runs, which jumps to it pass over.
    fn headings_of(&self, line: usize) -> std::ops::Range<usize> {
        let starts = self.listing().line_starts();
        if !self.is_port() || !self.plan.analysis.runs(starts[line]) {
            return line..line;
        }
        (0..line).rfind(|&above| self.is_shown(above)).map_or(0, |shown| shown + 1)..line
    }

    /// What is said of a line that has no code.
    fn comments_of(&self, line: usize) -> impl Iterator<Item = String> {
        let listing = self.listing();
        let text = match listing.stmt(listing.line_statements(line).start) {
            ast::Stmt::Rem(bytes) if self.is_port() => crate::guess::remark(listing, bytes),
            _ if self.is_port() => None,
            _ => Some(self.line_text(line)),
        };
        listing.image.lines[line].comments.iter().cloned().chain(text)
    }

    pub fn unreached_lines(&self) -> Vec<String> {
        let lines = 0..self.listing().image.lines.len();
        let headings: HashSet<usize> =
            lines.clone().flat_map(|line| self.headings_of(line)).collect();
        let unreached = lines.filter(|line| !self.is_shown(*line) && !headings.contains(line));
        unreached.flat_map(|line| self.comments_of(line)).collect()
    }

    pub fn data(&self) -> Vec<Data> {
        let listing = self.listing();
        let (mut all, mut formulas, mut taken) =
            (Vec::new(), self.formula_numbers().into_iter(), HashSet::new());
        for (index, stored) in listing.image.lines.iter().enumerate() {
            let statements = listing.line_statements(index).map(|id| listing.stmt(id));
            let written = statements
                .filter(|stmt| matches!(stmt, ast::Stmt::Data(_)))
                .flat_map(ast::Stmt::operands);
            let datum = |item| {
                self.datum(item).unwrap_or_else(|| {
                    Expr::call(Routine::Formula, formulas.next().map(Expr::integer))
                })
            };
            let items: Vec<Expr> = written.map(datum).collect();
            if !items.is_empty() {
                let name =
                    ir::unique(&format!("DATA_{}", stored.number), |name| taken.contains(name));
                taken.insert(name.clone());
                let has_formula = items.iter().any(|item| item.routine() == Some(Routine::Formula));
                let comment = if has_formula {
                    self.line_text(index)
                } else {
                    format!("{} DATA", stored.number)
                };
                all.push(Data {
                    name,
                    line: stored.number,
                    comments: stored.comments.iter().cloned().chain([comment]).collect(),
                    items,
                    is_graphics: false,
                });
            }
        }
        if self.is_port() {
            self.find_graphics(&mut all);
        }
        all
    }

    fn datum(&self, item: &ast::Expr) -> Option<Expr> {
        let listing = self.listing();
        if let ast::Expr::Text { bytes, .. } = item {
            return listing.is_plain_datum(item).then(|| literals::text(listing.model, bytes));
        }
        let value = listing.datum(item)?;
        let range = Range::of(value);
        let is_exact = self.is_port()
            || range.canonical
            || !self.plan.layout.bytes_are_seen && value.to_f64().abs() < 30_000.0;
        let literal = match range.constant_i32() {
            Some(integer) if is_exact => Expr::integer(integer),
            _ if self.is_port() => return Some(literals::float(value, digits(item))),
            _ => literals::number(listing.model, value, digits(item)),
        };
        Some(if literal.is_primitive() {
            literal
        } else {
            Expr::call(Routine::RealDatum, [literal])
        })
    }

    /// The first of a tape's programs holds the tape and the others.
    pub fn description(&self) -> Description {
        let (listing, setting) = (self.listing(), self.plan.analysis.setting);
        let (image, Settings { options, start, sequels }) = (listing.image, self.settings);
        let has_loader = listing.has_machine_code && image.model.family() == Family::Colour;
        let uses_tape = sequels.is_some()
            && (has_loader
                || listing.statements().any(|stmt| matches!(stmt, ast::Stmt::Tape { .. })));
        let has_interrupts = image.snapshot.as_ref().is_some_and(|it| it.interrupt_page.is_some());
        Description {
            name: image.name.clone(),
            model: image.model,
            start,
            entrances: if self.is_port() { None } else { self.entrances().map(Vec::from_iter) },
            keeps_variables: image.from_tape || start.is_some() || !image.variables.is_empty(),
            draws: self.draws(),
            zx81_frame_rate: image.zx81_frame_rate,
            speed: options.speed,
            open_variables: setting.plain || listing.finds_its_variables || self.is_port(),
            calls_machine_code: listing.has_machine_code || has_interrupts,
            takes_any_variables: setting.plain,
            open_jumps: setting.open_jumps,
            debug: options.debug,
            hidden_numbers: self.hidden_numbers(),
            live_literals: listing.live_literals.clone(),
            sequels: sequels.unwrap_or_default().to_vec(),
            text: image.text(),
            variables: if self.is_port() { Vec::new() } else { image.variables.clone() },
            zx81_state: image.zx81_state.clone(),
            snapshot: image.snapshot.as_ref().map_or(Vec::new(), |snapshot| snapshot.to_bytes()),
            cartridge: image.cartridge.clone(),
            tape: if uses_tape { image.later_blocks.to_vec() } else { Vec::new() },
            ..Description::default()
        }
    }

    /// The lines at which a run may begin; `None` for any.
    fn entrances(&self) -> Option<BTreeSet<u16>> {
        let line = |node| Some(self.listing().entries[Nodes::stmt(node)?].place.line);
        self.entrance_nodes().map(line).collect()
    }

    /// The start, and where a saved game or a merged program goes on.
    fn entrance_nodes(&self) -> impl Iterator<Item = NodeId> {
        let analysis = &self.plan.analysis;
        let merges =
            |node| analysis.stmt(node).is_some_and(|it| it.moves_program(TapeAction::Merge));
        let resumed = analysis.reached().flat_map(move |node| {
            let is_after_merge = self.is_port() && merges(node);
            analysis.edges(node).filter(move |edge| match edge.way {
                Way::Unseen => true,
                Way::Restart => is_after_merge,
                _ => false,
            })
        });
        let starts = analysis.edges(Nodes::hub(Hub::Start)).filter(|edge| edge.way != Way::Kept);
        starts
            .chain(resumed)
            .filter_map(|edge| edge.node())
            .filter(|&node| node != Nodes::hub(Hub::Trap))
    }

    /// Whether a window would show it better than a terminal.
    fn draws(&self) -> bool {
        let listing = self.listing();
        let is_pictorial = |stmt: &ast::Stmt| match stmt {
            ast::Stmt::Graphic { .. } | ast::Stmt::Tape { content: TapeContent::Screen, .. } => {
                true
            }
            ast::Stmt::Command(Command::Poke, operands) => literal(&operands[0])
                .and_then(|address| listing.model.word_of(address))
                .is_some_and(|address| FONT_POINTERS.contains(&address)),
            _ => false,
        };
        let defines_graphics = listing.mentions(
            &|expr| matches!(expr, ast::Expr::Call(Function::Usr, name) if name[0].is_text()),
        );
        listing.model.spec().syntax.has_user_graphics
            && (defines_graphics || listing.statements().any(is_pictorial))
    }
}
