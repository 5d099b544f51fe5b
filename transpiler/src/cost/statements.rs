//! The jobs of each kind of statement, with the searches that it causes.

use super::expressions::Counter;
use super::order::Order;
use super::tally::Tally;
use super::text::{Scans, reading};
use crate::ast::{Command, Expr, Item, Shape, Signature, Stmt, Target, Variable};
use crate::fractions::Fractions;
use crate::outline::{Outline, constant, constant_word};
use bas2rs_runtime::pace::Job;
use std::collections::{HashMap, HashSet};

/// The passes that a loop is taken to make when its bounds are not constants.
const USUAL_PASSES: f64 = 10.0;
/// How deep one DEF FN is followed into others. They may call each other without end.
const FN_DEPTH: usize = 3;

pub struct Estimator<'a> {
    outline: &'a Outline<'a>,
    order: Order,
    fractions: Fractions<'a>,
    scans: Scans,
    functions: HashMap<Signature, Tally>,
    /// The average item of DATA: a number, and a string.
    data: [Tally; 2],
}

impl<'a> Estimator<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut estimator = Estimator {
            outline,
            order: Order::new(outline),
            fractions: Fractions::new(outline, [], Fractions::has),
            scans: Scans::new(outline),
            functions: HashMap::new(),
            data: Default::default(),
        };
        for _ in 0..FN_DEPTH {
            estimator.functions = estimator.calls();
        }
        estimator.data = estimator.average_data();
        estimator
    }

    pub fn tally(&self, index: usize) -> Tally {
        let step = self.outline.steps[index];
        let mut counter = self.counter(index);
        if index == self.outline.start_of(step.line) {
            counter.tally.add(Job::Line);
        }
        let job = match step.kind {
            Stmt::Empty | Stmt::Nonsense => return counter.tally,
            Stmt::Rem(_) => Job::Rem,
            Stmt::Data(_) | Stmt::DefFn { .. } => {
                self.scans.pass(index..index + 1, &mut counter.tally);
                Job::Skip
            }
            _ => {
                reading(self.outline.image.model, step.bytes(), &mut counter.tally);
                self.action(index, &mut counter)
            }
        };
        counter.tally.add(job);
        counter.tally
    }

    fn counter(&self, index: usize) -> Counter<'_> {
        let Estimator { order, fractions, functions, outline, .. } = self;
        let statement = outline.steps[index].kind;
        Counter { order, fractions, functions, statement, tally: Tally::default() }
    }

    /// Counts all but the statement's own job, and gives that.
    fn action(&self, index: usize, counter: &mut Counter) -> Job {
        let kind = counter.statement;
        match kind {
            Stmt::Let(target, value) => {
                counter.assignment(target);
                counter.value(value);
            }
            Stmt::Read(targets) => {
                for target in targets {
                    counter.assignment(target);
                    let is_text = matches!(target, Target::Text(..));
                    counter.tally.add_share(&self.data[usize::from(is_text)], 1.0);
                }
            }
            Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items) => {
                items.iter().for_each(|item| print_item(item, counter))
            }
            Stmt::If(_) | Stmt::For { .. } | Stmt::Command(Command::Beep, _) => {
                kind.operands().into_iter().for_each(|operand| _ = counter.value(operand))
            }
            _ => kind.operands().into_iter().for_each(|operand| counter.integer(operand)),
        }
        self.searches(index, &mut counter.tally);
        self.own_job(kind)
    }

    fn own_job(&self, kind: &Stmt) -> Job {
        match kind {
            Stmt::Let(..) => Job::Let,
            Stmt::Read(_) => Job::Read,
            Stmt::Dim { .. } => Job::Dim,
            Stmt::If(_) => Job::If,
            Stmt::For { .. } => Job::For,
            Stmt::Next(name) if self.fractions.holds(Variable::number(name)) => Job::NextFraction,
            Stmt::Next(_) => Job::NextWhole,
            Stmt::GoTo(_) | Stmt::Run(_) => Job::GoTo,
            // RETURN's share is here too, since the two cannot be timed apart.
            Stmt::GoSub(_) => Job::GoSub,
            Stmt::Return => Job::Rem,
            Stmt::Print(_) | Stmt::LPrint(_) => Job::Print,
            Stmt::Input(_) => Job::Input,
            Stmt::Colour(..) => Job::Colour,
            Stmt::Graphic { shape: Shape::Plot, .. } | Stmt::Command(Command::Unplot, _) => {
                Job::Plot
            }
            Stmt::Graphic { shape: Shape::Draw, .. } => Job::Draw,
            Stmt::Command(Command::Beep, _) => Job::Beep,
            Stmt::Command(Command::Poke | Command::Out | Command::Sound, _) => Job::Poke,
            _ => Job::OtherStatement,
        }
    }

    /// The searches for a line, a statement, a variable or DATA, apart from those of its operands.
    fn searches(&self, index: usize, tally: &mut Tally) {
        let outline = self.outline;
        match outline.steps[index].kind {
            Stmt::GoTo(line) | Stmt::Run(Some(line)) => self.jump(line, tally),
            Stmt::GoSub(line) => {
                self.jump(line, tally);
                self.resume_after(index, tally);
            }
            Stmt::For { counter, .. } => self.order.search(Variable::number(counter), tally),
            Stmt::Next(counter) => {
                self.order.search(Variable::number(counter), tally);
                let start = outline.partner(index).unwrap_or(index);
                let mut going_round = Tally::default();
                going_round.add(Job::GoRound);
                self.resume_after(start, &mut going_round);
                tally.add_share(&going_round, 1.0 - 1.0 / passes(outline.steps[start].kind));
            }
            Stmt::Dim { name, is_text, bounds } => {
                self.order.search(Variable::array(name, *is_text), tally);
                tally.add_times(Job::Subscript, bounds.len());
            }
            Stmt::Restore(line) => {
                let first = line.as_ref().map_or(Some(0), constant_word);
                // A computed line is taken to be close to the RESTORE, with its DATA at hand.
                let line = first.map_or(outline.steps[index].line, |n| outline.find_line(n));
                tally.add_times(Job::PassLine, line);
                if first.is_some() {
                    let from = outline.start_of(line);
                    self.scans.pass(from..outline.next_data(from).unwrap_or(from), tally);
                }
            }
            Stmt::Graphic { colours, .. } => tally.add_times(Job::ColourItem, colours.len()),
            Stmt::Command(Command::Sound, operands) => {
                tally.add_times(Job::Poke, operands.len() / 2 - 1)
            }
            _ => {}
        }
    }

    /// A computed jump is charged when it is made.
    fn jump(&self, line: &Expr, tally: &mut Tally) {
        if let Some(number) = literal_line(line) {
            tally.add_times(Job::PassLine, self.outline.find_line(number));
        }
    }

    /// RETURN and NEXT search for the line, and then read along it to the statement.
    fn resume_after(&self, index: usize, tally: &mut Tally) {
        let line = self.outline.steps[index].line;
        tally.add_times(Job::PassLine, line);
        if self.outline.image.model.spec().syntax.has_colons {
            self.scans.pass(self.outline.start_of(line)..index + 1, tally);
        }
    }

    /// Each call searches the program from its start for the DEF FN, and then runs the body.
    fn calls(&self) -> HashMap<Signature, Tally> {
        let mut calls = HashMap::new();
        for (index, step) in self.outline.steps.iter().enumerate() {
            let Stmt::DefFn { name, body, .. } = step.kind else { continue };
            calls.entry(*name).or_insert_with(|| {
                let mut counter = self.counter(index);
                counter.value(body);
                reading(self.outline.image.model, step.bytes(), &mut counter.tally);
                self.scans.pass(0..index, &mut counter.tally);
                counter.tally
            });
        }
        calls
    }

    /// An item's share of the searches from one DATA to the next is included.
    fn average_data(&self) -> [Tally; 2] {
        let outline = self.outline;
        let restored: HashSet<usize> = (outline.kinds())
            .filter_map(|kind| if let Stmt::Restore(line) = kind { Some(line) } else { None })
            .filter_map(|line| line.as_ref().map_or(Some(0), constant_word))
            .filter_map(|number| outline.next_data(outline.landing(number)))
            .collect();
        let (mut totals, mut counts) = (<[Tally; 2]>::default(), [0.0; 2]);
        let mut previous_end = 0;
        for (index, step) in outline.steps.iter().enumerate() {
            let Stmt::Data(items) = step.kind else { continue };
            let mut shared = Tally::default();
            reading(outline.image.model, step.bytes(), &mut shared);
            shared.add(Job::FindData);
            if !restored.contains(&index) {
                self.scans.pass(previous_end..index, &mut shared);
            }
            previous_end = index + 1;
            for item in items {
                let mut counter = self.counter(index);
                counter.value(item);
                counter.tally.add(Job::DataItem);
                let class = usize::from(item.is_text());
                totals[class].add_share(&counter.tally, 1.0);
                totals[class].add_share(&shared, 1.0 / items.len() as f64);
                counts[class] += 1.0;
            }
        }
        std::array::from_fn(|class| {
            let mut average = Tally::default();
            average.add_share(&totals[class], 1.0 / f64::max(counts[class], 1.0));
            average
        })
    }
}

fn literal_line(line: &Expr) -> Option<u16> {
    match line {
        Expr::Number { value, .. } => value.to_word().ok(),
        Expr::Evaluated { inner, .. } => literal_line(inner),
        _ => None,
    }
}

pub fn passes(start: &Stmt) -> f64 {
    let counted = || {
        let Stmt::For { from, to, step, .. } = start else { return None };
        let value = |expr| constant(expr).map(|number| number.to_f64());
        let steps = (value(to)? - value(from)?) / step.as_ref().map_or(Some(1.0), value)?;
        Some(steps.floor().max(0.0) + 1.0)
    };
    counted().unwrap_or(USUAL_PASSES)
}

fn print_item(item: &Item, counter: &mut Counter) {
    let job = match item {
        Item::Value(value) => {
            counter.value(value);
            return counter.tally.add(Job::PrintValue);
        }
        Item::Ask { target, .. } => {
            counter.assignment(target);
            return counter.tally.add(Job::Ask);
        }
        Item::At(..) => Job::At,
        Item::Tab(_) => Job::Tab,
        Item::Colour(..) => Job::ColourItem,
        Item::Stream(_) => Job::StreamItem,
        Item::Semicolon | Item::Comma | Item::Apostrophe => Job::Separator,
    };
    item.operands().into_iter().for_each(|operand| counter.integer(operand));
    counter.tally.add(job);
}
