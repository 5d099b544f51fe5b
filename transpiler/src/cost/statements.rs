//! The jobs of each kind of statement, with the searches that it causes.

use super::expressions::Counter;
use super::order::Order;
use super::tally::Tally;
use super::text::{Scans, reading};
use crate::ast::{Command, Expr, Item, Shape, Signature, Stmt, Target, Variable};
use crate::fractions::Fractions;
use crate::outline::{Outline, constant, constant_word};
use bas2rs_runtime::Model;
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
        if !step.kind.is_inert() && *step.kind != Stmt::Nonsense {
            reading(self.outline.image.model, step.bytes(), &mut counter.tally);
        }
        if let Some(job) = self.action(index, &mut counter) {
            counter.tally.add(job);
        }
        counter.tally
    }

    fn counter(&self, index: usize) -> Counter<'_> {
        let Estimator { order, fractions, functions, outline, .. } = self;
        let statement = outline.steps[index].kind;
        Counter { order, fractions, functions, statement, tally: Tally::default() }
    }

    /// Counts a statement's operands and searches, and gives its own job. An arm that counts
    /// its own operands returns early.
    fn action(&self, index: usize, counter: &mut Counter) -> Option<Job> {
        let (outline, kind, tally) = (self.outline, counter.statement, &mut counter.tally);
        let job = match kind {
            Stmt::Empty | Stmt::Nonsense => return None,
            Stmt::Data(_) | Stmt::DefFn { .. } => {
                self.scans.pass(index..index + 1, tally);
                return Some(Job::Skip);
            }
            Stmt::Let(target, value) => {
                counter.assignment(target);
                counter.value(value);
                return Some(Job::Let);
            }
            Stmt::Read(targets) => {
                for target in targets {
                    counter.assignment(target);
                    let is_text = matches!(target, Target::Text(..));
                    counter.tally.add_share(&self.data[usize::from(is_text)], 1.0);
                }
                return Some(Job::Read);
            }
            Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items) => {
                items.iter().for_each(|item| print_item(item, counter));
                return Some(if let Stmt::Input(_) = kind { Job::Input } else { Job::Print });
            }
            Stmt::If(_) => Job::If,
            Stmt::For { counter, .. } => {
                self.order.search(Variable::number(counter), tally);
                Job::For
            }
            Stmt::Next(name) => {
                let counter = Variable::number(name);
                self.order.search(counter, tally);
                let start = outline.partner(index).unwrap_or(index);
                let mut going_round = Tally::default();
                going_round.add(Job::GoRound);
                self.resume_after(start, &mut going_round);
                tally.add_share(
                    &going_round,
                    1.0 - 1.0 / passes(outline.image.model, outline.steps[start].kind),
                );
                if self.fractions.holds(counter) { Job::NextFraction } else { Job::NextWhole }
            }
            Stmt::GoTo(line) | Stmt::Run(Some(line)) => {
                self.jump(line, tally);
                Job::GoTo
            }
            Stmt::Run(None) => Job::GoTo,
            // RETURN's share is here too, since the two cannot be timed apart.
            Stmt::GoSub(line) => {
                self.jump(line, tally);
                self.resume_after(index, tally);
                Job::GoSub
            }
            Stmt::Rem(_) | Stmt::Return => Job::Rem,
            Stmt::Dim { name, is_text, bounds } => {
                self.order.search(Variable::array(name, *is_text), tally);
                tally.add_times(Job::Subscript, bounds.len());
                Job::Dim
            }
            Stmt::Restore(line) => {
                let first =
                    line.as_ref().map_or(Some(0), |line| constant_word(outline.image.model, line));
                // A computed line is taken to be close to the RESTORE, with its DATA at hand.
                let line = first.map_or(outline.steps[index].line, |n| outline.find_line(n));
                tally.add_times(Job::PassLine, line);
                if first.is_some() {
                    let from = outline.start_of(line);
                    self.scans.pass(from..outline.next_data(from).unwrap_or(from), tally);
                }
                Job::OtherStatement
            }
            Stmt::Colour(..) => Job::Colour,
            Stmt::Graphic { shape, colours, .. } => {
                tally.add_times(Job::ColourItem, colours.len());
                match shape {
                    Shape::Plot => Job::Plot,
                    Shape::Draw => Job::Draw,
                    Shape::Circle => Job::OtherStatement,
                }
            }
            Stmt::Command(command, operands) => command_job(*command, operands.len(), tally),
            Stmt::Stop | Stmt::Continue | Stmt::New | Stmt::Clear(_) => Job::OtherStatement,
            Stmt::List { .. } | Stmt::Delete { .. } | Stmt::Tape { .. } => Job::OtherStatement,
            Stmt::OnErrGoTo(_) | Stmt::OnErrContinue | Stmt::OnErrReset => Job::OtherStatement,
        };
        for operand in kind.operands() {
            if counter.value(operand) && !matches!(job, Job::If | Job::For | Job::Beep) {
                counter.tally.add(Job::Round);
            }
        }
        Some(job)
    }

    /// A computed jump is charged when it is made.
    fn jump(&self, line: &Expr, tally: &mut Tally) {
        if let Expr::Evaluated { inner, .. } = line {
            self.jump(inner, tally);
        } else if let Expr::Number { value, .. } = line
            && let Some(number) = self.outline.image.model.word_of(*value)
        {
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
            .filter_map(|line| {
                line.as_ref().map_or(Some(0), |line| constant_word(outline.image.model, line))
            })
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

fn command_job(command: Command, operands: usize, tally: &mut Tally) -> Job {
    use Command::*;
    match command {
        Beep => Job::Beep,
        Unplot => Job::Plot,
        Poke | Out | Sound => {
            // SOUND may have several pairs.
            tally.add_times(Job::Poke, operands / 2 - 1);
            Job::Poke
        }
        Border | Close | Cls | Copy | Disk | Open | Pause | Randomize | Reset => {
            Job::OtherStatement
        }
        Catalogue | Erase | FormatPort | Play | Spectrum => Job::OtherStatement,
        Fast | Slow | Scroll => Job::OtherStatement,
    }
}

pub fn passes(model: Model, start: &Stmt) -> f64 {
    let counted = || {
        let Stmt::For { from, to, step, .. } = start else { return None };
        let value = |expr| constant(model, expr).map(|number| number.to_f64());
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
