//! All of a program but its functions: its variables, states and DATA, and what it tells the runtime.

use super::literals;
use super::unit::Unit;
use crate::analyse::graph::{Hub, Nodes, Way};
use crate::analyse::idioms::literal;
use crate::analyse::range::Range;
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{self, Command, Function, TapeContent};
use crate::ir::{
    self, Data, Definition, Expr, Kind, Op, Source, State, Type, Variable, routine as rt,
};
use crate::plan::storage::Storage;
use bas2rs_runtime::prelude::{Number, line};
use std::collections::{BTreeSet, HashSet};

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
        let variable = |symbol| {
            let definition = self.definition(symbol);
            let name = self.names.variable(symbol);
            let name = if let Definition::Constant { .. } = definition {
                name.to_ascii_uppercase()
            } else {
                name.to_owned()
            };
            Variable { name, spelling: symbols.spelling(symbol), definition, is_used: false }
        };
        (0..symbols.count()).map(variable).collect()
    }

    fn definition(&self, symbol: Symbol) -> Definition {
        let (plan, symbols) = (self.plan, &self.listing().symbols);
        let kind = |symbol| plan.types.kind(symbol, Storage::Field);
        if let Some(constant) = plan.layout.constants.get(&symbol) {
            let value = match (constant.range.constant_i32(), constant.written) {
                (Some(integer), _) => Expr::integer(integer),
                (_, ast::Expr::Call(Function::Pi, _)) => Expr::name("Number::PI", ir::REAL),
                (_, written) => literals::number(Number::from(constant.range.low), digits(written))
                    .into_kind(Kind::Real),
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
        let state = |function: usize| {
            let head = plan.regions.list[function].head;
            let mut places = vec![self.key_of(head)];
            // NEXT comes back to the place just after its FOR, which may lie between two lines.
            let start = Nodes::stmt(head)
                .and_then(|id| id.checked_sub(1))
                .filter(|_| !places[0].is_original);
            let start = start.filter(|&start| matches!(listing.stmt(start), ast::Stmt::For { .. }));
            places.extend(start.map(|start| listing.loop_place(start)));
            places.dedup();
            State { places, function }
        };
        (0..plan.regions.list.len())
            .filter(|&region| plan.links.is_dispatched[region])
            .map(state)
            .collect()
    }

    pub fn sources(&self) -> Vec<Source> {
        let listing = self.listing();
        let source = |id| {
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
            Source {
                place: entry.place,
                text: text.trim_matches([' ', ':']).to_owned(),
                notes: if entry.place.statement == 1 {
                    stored.comments.clone()
                } else {
                    Vec::new()
                },
                cycles: self.plan.charges.before[id],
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
        listing.ids().map(source).collect()
    }

    pub fn unreached_lines(&self) -> Vec<String> {
        let (analysis, listing) = (&self.plan.analysis, self.listing());
        let is_shown = |id| analysis.runs(id) || matches!(listing.stmt(id), ast::Stmt::Data(_));
        let unreached = (0..listing.image.lines.len())
            .filter(|&line| !listing.line_statements(line).any(is_shown));
        let with_notes = |line: usize| {
            listing.image.lines[line].comments.iter().cloned().chain([self.line_text(line)])
        };
        unreached.flat_map(with_notes).collect()
    }

    pub fn data(&self) -> Vec<Data> {
        let listing = self.listing();
        let (mut all, mut formulas, mut taken) = (Vec::new(), 0u32.., HashSet::new());
        for (index, stored) in listing.image.lines.iter().enumerate() {
            let statements = listing.line_statements(index).map(|id| listing.stmt(id));
            let written = statements
                .filter(|stmt| matches!(stmt, ast::Stmt::Data(_)))
                .flat_map(ast::Stmt::operands);
            let datum = |item| {
                self.datum(item)
                    .unwrap_or_else(|| Expr::call(rt::FORMULA, formulas.next().map(Expr::integer)))
            };
            let items: Vec<Expr> = written.map(datum).collect();
            if !items.is_empty() {
                let name =
                    ir::unique(&format!("DATA_{}", stored.number), |name| taken.contains(name));
                taken.insert(name.clone());
                let has_formula = items.iter().any(|item| item.op == Op::Routine(rt::FORMULA));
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
                });
            }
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
        let is_exact =
            range.canonical || !self.plan.layout.bytes_are_seen && value.to_f64().abs() < 30_000.0;
        Some(
            match range
                .constant_i32()
                .filter(|_| is_exact)
                .map_or_else(|| literals::number(value, digits(item)), Expr::integer)
            {
                literal if literal.is_primitive() => literal,
                call => Expr::call(rt::REAL_DATUM, [call]),
            },
        )
    }

    /// The fields of `PROGRAM`. The first of a tape's programs holds the tape and the others.
    pub fn description(&self, data: &[Data]) -> Vec<(&'static str, Expr)> {
        let (listing, options, start) =
            (self.listing(), self.settings.options, self.settings.start);
        let (image, sequels) = (listing.image, self.settings.sequels.unwrap_or_default());
        let name = |name: String| Expr::name(name, Type::Other);
        let flag = |is_set: bool| is_set.then(|| name("true".into()));
        let list = |items: Vec<Expr>| (!items.is_empty()).then(|| Expr::slice(items));
        let bytes = |bytes: &[u8]| (!bytes.is_empty()).then(|| Expr::bytes(bytes));
        let speed = |speed: f64| match speed.is_finite() {
            true => Expr::new(Op::Decimal { written: None, exact: speed }, [], Type::Float),
            false => name("f64::INFINITY".into()),
        };
        let row = |data: &Data| {
            let items = name(data.name.clone());
            Expr::tuple(vec![
                Expr::integer(data.line),
                if data.is_integers() {
                    items.then(rt::INTEGERS, []).borrowed(false)
                } else {
                    items
                },
            ])
        };
        let live = listing.live_literals.iter().map(|&(address, length)| {
            Expr::tuple(vec![Expr::integer(address), Expr::integer(length)])
        });
        let has_loader = listing.has_machine_code && image.model != bas2rs_runtime::Model::Zx81;
        let uses_tape = self.settings.sequels.is_some()
            && (has_loader || listing.statements().any(|it| matches!(it, ast::Stmt::Tape { .. })));
        let setting = self.plan.analysis.setting;
        let fields = [
            ("name", Some(Expr::str(&image.name))),
            ("model", Some(name(format!("Model::{:?}", image.model)))),
            ("start", start.map(|first| Expr::place(line(first)))),
            (
                "entrances",
                self.entrances().map(|lines| {
                    Expr::call(rt::SOME, [Expr::slice(lines.into_iter().map(Expr::integer))])
                }),
            ),
            (
                "keeps_variables",
                flag(image.from_tape || start.is_some() || !image.variables.is_empty()),
            ),
            ("draws", flag(self.draws())),
            ("zx81_frame_rate", (image.zx81_frame_rate == 60).then(|| Expr::integer(60))),
            ("speed", options.speed.map(speed)),
            ("joystick", options.joystick.as_ref().map(Expr::str)),
            ("open_variables", flag(setting.plain || listing.finds_its_variables)),
            ("calls_machine_code", flag(listing.has_machine_code)),
            ("takes_any_variables", flag(setting.plain || setting.editable)),
            ("open_jumps", flag(setting.open_jumps)),
            ("debug", flag(options.debug)),
            ("data", list(data.iter().map(row).collect())),
            ("live_literals", list(live.collect())),
            (
                "sequels",
                list(
                    sequels
                        .iter()
                        .map(|module| name(format!("{module}::PROGRAM")).borrowed(false))
                        .collect(),
                ),
            ),
            ("text", bytes(&image.text())),
            ("variables", bytes(&image.variables)),
            ("zx81_state", bytes(&image.zx81_state)),
            ("snapshot", bytes(&image.snapshot.as_ref().map_or(Vec::new(), |it| it.to_bytes()))),
            (
                "tape",
                list(
                    image
                        .later_blocks
                        .iter()
                        .filter(|_| uses_tape)
                        .map(|block| Expr::bytes(block))
                        .collect(),
                ),
            ),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// The lines at which a run may begin: the start, and where a saved game goes on.
    fn entrances(&self) -> Option<BTreeSet<u16>> {
        let analysis = &self.plan.analysis;
        let resumed = analysis
            .reached()
            .flat_map(|node| analysis.edges(node))
            .filter(|edge| edge.way == Way::Unseen);
        let starts = analysis.edges(Nodes::hub(Hub::Start)).filter(|edge| edge.way != Way::Kept);
        let nodes = starts
            .chain(resumed)
            .filter_map(|edge| edge.node())
            .filter(|&node| node != Nodes::hub(Hub::Trap));
        nodes.map(|node| Some(analysis.listing.entries[Nodes::stmt(node)?].place.line)).collect()
    }

    /// Whether a window would show it better than a terminal.
    fn draws(&self) -> bool {
        let listing = self.listing();
        let is_pictorial = |stmt: &ast::Stmt| match stmt {
            ast::Stmt::Graphic { .. } | ast::Stmt::Tape { content: TapeContent::Screen, .. } => {
                true
            }
            ast::Stmt::Command(Command::Poke, operands) => literal(&operands[0])
                .and_then(|address| address.to_word().ok())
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
